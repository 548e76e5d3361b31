// A table for poker with fixed bets: the pot, the stakes, and three buttons that never change places or keys.

import { Felt, faceDown } from "./felt.js";
import { box, button, count, does, fill, make, nameOf, span } from "./kit.js";

/**
 * @import {Act, Beat, Typed, View} from "./kit.js"
 * @typedef {"fold" | "call" | "raise"} Bet A call of nothing is a check.
 */

const ANTE = 1;

/** @param {number} number */
const chips = (number) => count(number, "chip");

/** A game's picture extends it with `show`, and with the two methods that throw here. */
export class PokerBoard extends Felt {
  /** What a bet or a raise adds. */
  step = 1;
  /** What the game calls putting in more. Its first letter is its key. */
  raising = "Raise";
  /** The seats that have folded. @type {number[]} */
  folded = [];
  pot = make("figure", {});

  /** @param {View} view */
  constructor(view) {
    super(view);
    this.stakes = view.players.map(() => ANTE);
    for (const { things } of this.places) fill(things, faceDown());
    fill(this.middle, this.pot);
    this.drawStakes();
  }

  /**
   * The legal action, if any, that makes this bet.
   * @param {Bet} _bet
   * @param {Typed[]} _legal
   * @returns {Typed | undefined}
   */
  actionFor(_bet, _legal) {
    throw new Error("a poker game says which action is which bet");
  }

  /**
   * What a seat is known to hold, such as "a pair of kings", and a number that is higher for a better hand.
   * @param {number} _seat
   * @returns {{words: string, strength: number} | undefined}
   */
  hand(_seat) {
    throw new Error("a poker game says what a hand is worth");
  }

  get total() {
    return this.stakes.reduce((sum, stake) => sum + stake);
  }

  /** @param {number} seat */
  owed(seat) {
    return Math.max(...this.stakes) - this.stakes[seat];
  }

  drawStakes() {
    this.places.forEach(({ note }, seat) => fill(note, `${this.stakes[seat]} in the pot`));
    const heap = make("div", { className: "pot", ariaHidden: "true" }, ...Array.from({ length: this.total }, () => span("")));
    fill(this.pot, heap, span("figure", String(this.total)), make("figcaption", {}, "chips in the pot"));
  }

  /**
   * @param {number} seat
   * @param {Bet} bet
   */
  wordsFor(seat, bet) {
    const owed = this.owed(seat);
    return { fold: "Fold", call: owed ? `Call ${owed}` : "Check", raise: `${this.raising} ${this.step}` }[bet];
  }

  /**
   * @param {number} seat
   * @param {Bet} bet
   * @returns {Beat}
   */
  bet(seat, bet) {
    this.say(seat, this.wordsFor(seat, bet));
    if (bet === "fold") {
      this.folded.push(seat);
      this.places[seat].element.classList.add("out");
    } else this.stakes[seat] += this.owed(seat) + (bet === "raise" ? this.step : 0);
    this.drawStakes();
    return { pause: seat === this.view.seat ? 500 : 1100 };
  }

  /**
   * @param {View} view
   * @param {Act} act
   */
  controls({ legal, seat }, act) {
    this.highlight(seat);
    const owed = this.owed(seat);
    const buttons = /** @type {Bet[]} */ (["fold", "call", "raise"]).map((bet) => {
      const action = this.actionFor(bet, legal);
      const key = { fold: "F", call: "C", raise: this.raising[0] }[bet];
      return Object.assign(button(this.wordsFor(seat, bet), () => action && act(action), { key }), { disabled: !action });
    });
    const price = owed ? `It costs ${chips(owed)} to stay in.` : "It costs nothing to stay in.";
    const ask = make("p", { className: "ask" }, `You have ${this.hand(seat)?.words}. ${price}`);
    return box("stack", ask, box("buttons bets", ...buttons));
  }

  verdict() {
    const left = this.places.map((_, seat) => seat).filter((seat) => !this.folded.includes(seat));
    const takes = (/** @type {number} */ seat) => `${does(this.view, seat, "take")} the pot of ${chips(this.total)}`;
    const folders = new Intl.ListFormat("en").format(this.folded.map((seat) => nameOf(this.view, seat)));
    if (left.length === 1) return `${folders} folded. ${takes(left[0])}.`;
    const [best, next] = left.toSorted((a, b) => Number(this.hand(b)?.strength) - Number(this.hand(a)?.strength));
    const [winning, losing] = [this.hand(best), this.hand(next)];
    if (winning?.strength === losing?.strength) return `Both have ${winning?.words}, so the pot is split.`;
    return `${takes(best)}: ${winning?.words} beats ${losing?.words}.`;
  }

  /** @param {number} score */
  score(score) {
    return score === 0 ? "even" : `${score > 0 ? "won" : "lost"} ${chips(Math.abs(score))}`;
  }
}
