// What is said at a table: each opponent's line, and where the game has table talk, all of that and a field to join in.

import { box, fill, make, nameOf, setting } from "./kit.js";

/** @import {Typed, View} from "./kit.js" */

/** The server counts characters, and a field counts UTF-16 units, so what the field takes is never too long. */
const LONGEST_LINE = 200;

export class Voices {
  line = make("p", { className: "voice" });
  log = make("ol", { className: "talk", role: "log", ariaLabel: "Table talk", tabIndex: 0 });
  input = make("input", {
    ariaLabel: "Say with your next move",
    placeholder: "Say something with your next move",
    maxLength: LONGEST_LINE,
    autocomplete: "off",
  });

  /** @param {View} view */
  constructor(view) {
    this.hasTalk = setting(view, "talk") === "on";
    this.element = box("voices", this.line, this.hasTalk && this.log, this.hasTalk && this.input);
    // Enter gives the keys back to the game.
    this.input.addEventListener("keydown", ({ key }) => key === "Enter" && this.input.blur());
  }

  /**
   * @param {View} view
   * @param {{seat: number, line: string}} manner
   */
  remark(view, { seat, line }) {
    fill(this.line, make("strong", {}, nameOf(view, seat)), `: “${line}”`);
  }

  hush() {
    fill(this.line);
  }

  /**
   * Shows the talk that comes with event number `event`, and returns the milliseconds that it takes to read.
   * @param {View} view
   * @param {number} event
   */
  talk(view, event) {
    const said = view.talk.filter((each) => each.event === event);
    const row = (/** @type {View["talk"][0]} */ { seat, text }) =>
      make("li", {}, make("strong", {}, nameOf(view, seat)), ": ", make("bdi", {}, text));
    const rows = said.map(row);
    this.log.append(...rows);
    if (said.length > 0) requestAnimationFrame(() => this.log.scrollTo(0, rows[0].offsetTop));
    return said.reduce((time, { seat, text }) => time + (seat === view.seat ? 0 : 600 + 30 * text.length), 0);
  }

  /**
   * Sends a move with what is in the field, and clears that if the move is taken.
   * @param {View} view
   * @param {Typed | string} action
   * @param {(action: Typed | string) => Promise<boolean>} send
   */
  async accompany(view, action, send) {
    const text = this.input.value.trim();
    if (!text || view.free_text) return send(action);
    const isTaken = await send(typeof action === "string" ? `${action}: ${text}` : { ...action, text });
    if (isTaken && this.input.value.trim() === text) this.input.value = "";
    return isTaken;
  }
}
