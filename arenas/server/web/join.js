// Invitations: the links that a host sends, and the screen that a guest comes to.

import { call, randomKey } from "./api.js";
import { alertLine, box, button, count, field, fill, form, make, reason, span, submitButton, timingNotice } from "./kit.js";
import { lookFor, rulesOf } from "./pictures.js";
import { allSeats, forgetSeat, keepSeat, nameInput, recall, remember, seatAt } from "./seats.js";

/**
 * @import {Menu} from "./api.js"
 * @import {View} from "./kit.js"
 * @import {Invitation, Seat} from "./seats.js"
 */

/**
 * @param {string} id
 * @param {Invitation} invitation
 */
function linkRow(id, { seat, token }) {
  const value = new URL(`#join/${id}/${seat}/${token}`, location.href).href;
  const link = make("input", { value, readOnly: true, onfocus: () => link.select() });
  const copy = button("Copy", async () => {
    link.select();
    // A page that is not on HTTPS has no `navigator.clipboard`, and only the older way.
    const copied = await (navigator.clipboard?.writeText(value).then(() => true, () => false) ?? document.execCommand("copy"));
    fill(copy, copied ? "Copied" : "Copy it by hand");
  });
  return box("row", field(`Invite player ${seat + 1}`, link), copy);
}

/** Above a table: a host's links that nobody has used; or, until their first move, a guest's way to give the seat back. */
export class Invitations {
  element = box("invitations");
  /** @type {string | undefined} */
  drawn;

  /** @param {Seat} seat */
  constructor(seat) {
    this.seat = seat;
  }

  /** @param {View} view */
  update(view) {
    const open = this.seat.invitations.filter(({ seat }) => !view.outcome && !view.joined.includes(seat));
    const mayLeave = !view.outcome && seatAt(this.seat.id, this.seat.seat)?.isNewGuest;
    const drawn = `${mayLeave} ${open.map(({ seat }) => seat)}`;
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    const [first, ...more] = open.map((invitation) => linkRow(this.seat.id, invitation));
    const summary = make("summary", {}, count(more.length, "more invitation"));
    fill(this.element, mayLeave ? this.leaveRow(view) : first, more.length > 0 && make("details", {}, summary, ...more));
  }

  /** @param {View} view */
  leaveRow({ players, seat }) {
    const words = span("muted", `You have joined as ${players[seat].name}. Was the link for someone else?`);
    const leave = button("Give it back", async () => {
      try {
        await call(`tables/${this.seat.id}/join`, { token: this.seat.token, method: "DELETE" });
        forgetSeat(this.seat);
        location.assign("./");
      } catch (error) {
        fill(words, reason(error));
      }
    });
    return box("row", words, leave);
  }
}

/**
 * @param {string} id
 * @param {string} token the invitation
 * @param {Menu} menu
 * @param {(seat: Seat) => unknown} enter
 */
export async function joinScreen(id, token, menu, enter) {
  /** @type {Pick<View, "game" | "seat" | "players">} */
  const { game, seat, players } = await call(`tables/${id}/join`, { token });
  const look = await lookFor(menu.games, game);
  const [name, alert] = [nameInput("Guest"), alertLine()];
  const key = recall("key") ?? randomKey();
  remember("key", key);
  async function join() {
    fill(alert);
    try {
      const joined = await call(`tables/${id}/join`, { token, key, body: { name: name.value.trim() || name.placeholder } });
      await enter(keepSeat({ id, ...joined, invitations: [], seen: 0, isNewGuest: true }));
    } catch (error) {
      fill(alert, reason(error));
    }
  }
  const others = new Intl.ListFormat("en").format(players.filter((_, at) => at !== seat).map((player) => player.name));
  const screen = form(
    "panel narrow",
    join,
    make("h1", {}, "A seat is waiting for you"),
    make("p", {}, `${look.title}, with ${others}.`),
    make("details", {}, make("summary", {}, "How to play"), rulesOf(look)),
    field("Your name", name),
    timingNotice(menu),
    alert,
    submitButton("Join the game"),
  );
  const own = allSeats().find((other) => other.id === id);
  if (!own) return screen;
  const warning = box(
    "panel narrow",
    make("h1", {}, "This link is for your friend"),
    make("p", {}, "You already have a seat at this table. Send the link on: it works once."),
    linkRow(id, { seat, token }),
    button("Back to your seat", () => enter(own), { className: "primary" }),
    button("Play this seat too", () => warning.replaceWith(screen)),
  );
  return warning;
}
