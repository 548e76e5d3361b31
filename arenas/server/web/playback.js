// Shows a seat's events one at a time, at a person's pace.

import { button, fill, make, span } from "./kit.js";
import { recall, remember } from "./seats.js";

/** @import {Beat} from "./kit.js" */

/** @type {Record<string, number>} */
const PACES = { relaxed: 1.6, normal: 1, brisk: 0.5, instant: 0 };

export class Playback {
  caption = make("p", { className: "caption", ariaLive: "polite" });
  pace = make("select", {}, ...Object.keys(PACES).map((pace) => new Option(pace)));
  /** Once the game has been given up, nothing is dwelt on. */
  isHurried = false;
  /** Ends the wait in hand. */
  release = () => {};

  /**
   * @param {HTMLElement} controls
   * @param {HTMLDialogElement} rules nothing happens while they are open
   */
  constructor(controls, rules) {
    this.controls = controls;
    this.rules = rules;
    this.pace.value = recall("pace") ?? "normal";
    this.pace.addEventListener("change", () => remember("pace", this.pace.value));
  }

  hurry() {
    this.isHurried = true;
    this.release();
  }

  /** Waits until the rules are closed, and says whether they were open. */
  async attention() {
    if (!this.rules.open) return false;
    await new Promise((resolve) => this.rules.addEventListener("close", resolve, { once: true }));
    return true;
  }

  /**
   * @param {Beat} beat
   * @param {string} line
   */
  async dwell({ pause, gate, isSilent, isOnBoard }, line) {
    fill(this.controls);
    if (!isSilent) fill(this.caption, span(isOnBoard ? "unseen" : "", line));
    if (gate) return this.wait(() => this.ask(gate));
    await this.pause(pause);
  }

  /**
   * @param {string} name
   * @param {number} seconds
   */
  async think(name, seconds) {
    fill(this.controls, make("p", { className: "muted" }, `${name} is thinking…`));
    await this.pause(1000 * seconds);
  }

  /** @param {number} milliseconds at the normal pace */
  async pause(milliseconds) {
    const time = milliseconds * (PACES[this.pace.value] ?? 1);
    if (time === 0) return;
    // What the rules covered is given its whole time again.
    do await this.wait(() => setTimeout(this.release, time));
    while (await this.attention());
  }

  /** @param {() => unknown} begin arranges for `release` to be called */
  async wait(begin) {
    if (this.isHurried) return;
    await new Promise((resolve) => {
      this.release = () => resolve(fill(this.controls));
      begin();
    });
    this.release = () => {};
  }

  /** @param {string} gate */
  ask(gate) {
    const ready = button("Ready", this.release, { className: "primary" });
    fill(this.controls, make("p", {}, gate), ready);
    ready.focus({ preventScroll: true });
  }
}
