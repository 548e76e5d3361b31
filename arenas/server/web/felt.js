// A green table for games of cards and dice: the others along the top, a middle, and your own place at the bottom.
// It is laid out in rows, so nothing can cover anything else at any width.

import { box, fill, make, nameTag, span } from "./kit.js";

/** @import {Child, View} from "./kit.js" */

class Place {
  name = span("");
  /** Under the name: chips, or how many cards. */
  note = span("note");
  /** Cards or dice. */
  things = box("things");
  said = box("said");
  element = box("place", box("nameplate", this.name, this.note), this.things, this.said);
}

export class Felt {
  middle = box("middle");

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.places = view.players.map(() => new Place());
    const others = [...this.places.slice(view.seat + 1), ...this.places.slice(0, view.seat)];
    this.places[view.seat].element.classList.add("own");
    const top = box(others.length > 2 ? "opposite many" : "opposite", ...others.map(({ element }) => element));
    this.element = box("baize", top, this.middle, this.places[view.seat].element);
    this.update(view);
  }

  /** @param {View} view */
  update(view) {
    this.view = view;
    this.places.forEach(({ name }, seat) => fill(name, nameTag(view, seat)));
  }

  /** @param {number | null} seat */
  highlight(seat) {
    this.places.forEach(({ element }, at) => element.classList.toggle("active", at === seat));
  }

  /**
   * @param {number} seat
   * @param {Child[]} words
   */
  say(seat, ...words) {
    fill(this.places[seat].said, span("", ...words));
    this.highlight(seat);
  }

  hush() {
    for (const { said } of this.places) fill(said);
  }
}

/**
 * @param {string} rank as its corner shows it
 * @param {string} name as it is read aloud
 */
export function playingCard(rank, name, suit = "") {
  const className = `playing-card ${/[♥♦]/.test(suit) ? "red" : ""}`;
  return make("div", { className, role: "img", ariaLabel: name }, span("", rank), suit && span("suit", suit));
}

export const faceDown = () => make("div", { className: "playing-card down", role: "img", ariaLabel: "a hidden card" });
