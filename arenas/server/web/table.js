// A seat at a table: lays out the board, feeds it events, and asks for moves.

import { call, follow, insist } from "./api.js";
import { Invitations } from "./join.js";
import { alertLine, button, field, fill, make, reason, timingNotice } from "./kit.js";
import { addStyles, lookFor, rulesOf } from "./pictures.js";
import { plainControls } from "./plain.js";
import { Playback } from "./playback.js";
import { ending } from "./review.js";
import { keepAdaptive, keepSeat, recall, remember, seatAt } from "./seats.js";
import { Voices } from "./voices.js";

/**
 * @import {Menu} from "./api.js"
 * @import {Board, View} from "./kit.js"
 * @import {Look} from "./pictures.js"
 * @import {Seat} from "./seats.js"
 * @typedef {{main: HTMLElement, tools: HTMLElement, brand: HTMLElement}} Frame
 */

const LOST = "The server cannot be reached. Trying again…";

/**
 * Plays at a table. It rejects if the table goes, or its picture throws.
 * @param {Seat} seat
 * @param {Menu} menu
 * @param {Frame} frame
 */
export async function sitDown(seat, menu, frame) {
  const view = await call(`tables/${seat.id}`, seat);
  const look = await lookFor(menu.games, view.game);
  await addStyles(look);
  const table = new Table(seat, look, view, menu, frame);
  const wait = menu.limits ? `${Math.ceil(menu.limits.max_idle / 60)} min ` : "";
  const warning = `Leave this game? It will wait ${wait}for you, under “Games in progress”.`;
  frame.brand.onclick = () => table.isOver || confirm(warning);
  const [hear, lose] = [table.hear.bind(table), table.lose.bind(table)];
  await Promise.all([follow(seat, view, hear, lose), table.failure]);
}

class Table {
  /** @type {View[]} */
  inbox = [];
  isShowing = false;
  isOver = false;
  /** The turn that the controls are for. */
  askedTurn = -1;
  controls = make("section", { className: "controls", ariaLabel: "Your move", tabIndex: -1 });
  /** Why the last move was refused. */
  alert = alertLine();
  /** Why the game waits. */
  notice = alertLine();
  rules = make("dialog", { className: "panel" });
  playback = new Playback(this.controls, this.rules);
  resign = button("Resign", () => confirm("Give up this game?") && this.post("resign", {}));
  /** @type {(error: unknown) => void} */
  fail = () => {};
  /** Rejects if the picture throws. */
  failure = new Promise((_, reject) => (this.fail = reject));

  /**
   * @param {Seat} seat
   * @param {Look} look
   * @param {View} view
   * @param {Menu} menu
   * @param {Frame} frame
   */
  constructor(seat, look, view, menu, { main, tools }) {
    this.seat = seat;
    this.look = look;
    /** @type {Board} */
    this.board = look.board(view);
    this.invitations = new Invitations(seat);
    this.voices = new Voices(view);
    this.recordsTimes = menu.records_times;
    // What was seen before a reload is laid out off the page, so that no frame shows a card that has since been hidden.
    this.shown = Math.min(seat.seen, view.next);
    this.shownAtLoad = this.shown;
    view.events.slice(0, this.shown).forEach((event, at) => {
      this.board.show(event, view.lines[at]);
      this.voices.talk(view, at);
    });

    document.title = `${look.title} · Parlour`;
    const close = button("Play", () => this.rules.close(), { className: "primary" });
    fill(this.rules, make("h2", { tabIndex: -1, autofocus: true }, look.title), rulesOf(look), close);
    const rules = button("Rules", () => this.rules.showModal());
    fill(tools, field("Pace", this.playback.pace), rules, this.resign, this.rules);
    const heading = make("h1", { className: "unseen" }, look.title);
    const below = [this.voices.element, this.playback.caption, this.notice, this.alert, this.controls];
    fill(main, heading, timingNotice(menu), this.invitations.element, this.board.element, ...below);
    const read = `rules.${look.offer.rules}`;
    this.rules.addEventListener("close", () => remember(read, "read"));
    if (!recall(read) && !view.outcome) this.rules.showModal();
  }

  lose() {
    fill(this.notice, LOST);
  }

  /** @param {View} view */
  hear(view) {
    fill(this.notice, view.stalled && "The server is waiting for an opponent or its disk. The game goes on when it can.");
    this.isOver = view.outcome !== null;
    if (view.outcome?.ending === "forfeited") this.playback.hurry();
    if (view.adaptive && view.seat === 0) keepAdaptive(this.look.offer.rules, view.adaptive);
    this.invitations.update(view);
    this.inbox.push(view);
    if (!this.isShowing) this.showInbox(view).catch(this.fail);
  }

  /** @param {View} latest */
  async showInbox(latest) {
    this.isShowing = true;
    for (let next = this.inbox.shift(); next; next = this.inbox.shift()) {
      this.board.update?.((latest = next));
      await this.showEvents(latest);
    }
    this.isShowing = false;
    this.settle(latest);
  }

  /** @param {View} view */
  async showEvents(view) {
    const { events, lines, next } = view;
    while (this.shown < next) {
      await this.playback.attention();
      const at = events.length - (next - this.shown);
      if (!this.look.quiet.includes(events[at].type)) await this.showManner(view);
      const reading = this.voices.talk(view, this.shown);
      const beat = this.board.show(events[at], lines[at]);
      this.shown += 1;
      fill(this.alert);
      // An event counts as seen at once, so that a reload cannot play it again; at a gate, once the person goes on.
      if (!beat.gate) this.markSeen();
      await this.playback.dwell({ ...beat, pause: beat.pause + reading }, lines[at]);
      this.markSeen();
    }
  }

  /** @param {View} view */
  async showManner(view) {
    const manner = view.manners.find(({ event }) => event === this.shown);
    if (!manner) return;
    this.voices.hush();
    await this.playback.think(view.players[manner.seat].name, manner.seconds);
    this.voices.remark(view, manner);
  }

  markSeen() {
    this.amend({ seen: Math.max(this.shown, seatAt(this.seat.id, this.seat.seat)?.seen ?? 0) });
  }

  /**
   * Another tab may be at the same seat, so what is stored is read afresh.
   * @param {Partial<Seat>} change
   */
  amend(change) {
    const kept = seatAt(this.seat.id, this.seat.seat);
    if (kept) keepSeat({ ...kept, ...change });
  }

  /** @param {View} view */
  settle(view) {
    if (view.outcome) {
      if (this.controls.querySelector(".ending")) return;
      this.resign.remove();
      this.voices.input.remove();
      const review = () => call(`tables/${this.seat.id}/review`, this.seat);
      fill(this.controls, ending(view, view.outcome, this.board, this.look, review));
      this.controls.focus({ preventScroll: true });
      this.controls.scrollIntoView({ block: "nearest" });
    } else if (view.to_act !== view.seat) {
      fill(this.controls, make("p", { className: "muted" }, `Waiting for ${view.players[view.to_act ?? 0].name}…`));
    } else if (view.turn !== this.askedTurn) {
      this.askedTurn = view.turn;
      // A move that was first offered before a reload has no true time.
      const [isTimed, offered] = [this.recordsTimes && this.shown > this.shownAtLoad, performance.now()];
      const time = () => isTimed && { seconds: Math.round(performance.now() - offered) / 1000 };
      /** @type {import("./kit.js").Act} */
      const act = (move) => {
        this.voices.hush();
        return this.voices.accompany(view, move, (action) => this.post("actions", { turn: view.turn, action, ...time() }));
      };
      fill(this.controls, this.board.controls?.(view, act) ?? plainControls(view, act));
      if (document.activeElement === this.voices.input) return;
      (this.controls.querySelector("input") ?? this.controls).focus({ preventScroll: true });
    }
  }

  /**
   * The result arrives by the socket, in order with everything else.
   * @param {string} route
   * @param {object} body
   */
  async post(route, body) {
    fill(this.alert);
    this.amend({ isNewGuest: false });
    try {
      const path = `tables/${this.seat.id}/${route}?since=${this.shown}`;
      await insist(path, { token: this.seat.token, body }, () => this.lose());
      return true;
    } catch (error) {
      fill(this.alert, reason(error));
      return false;
    } finally {
      if (this.notice.textContent === LOST) fill(this.notice);
    }
  }
}
