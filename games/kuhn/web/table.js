// Kuhn poker: a card each, and one bet.

import { playingCard } from "../felt.js";
import { capital, fill } from "../kit.js";
import { PokerBoard } from "../poker.js";

/**
 * @import {Beat, Picture, Typed, View} from "../kit.js"
 * @import {Bet} from "../poker.js"
 */

const CARDS = ["a jack", "a queen", "a king", "an ace"];
const [PASS, BET] = [0, 1];

/** @type {Record<string, Bet | undefined>} */
const BETS = { checked: "call", called: "call", bet: "raise", folded: "fold" };

/** @type {Picture} */
export default {
  title: "Kuhn poker",
  icon: "♣️",
  pitch: "Three cards and one bet: the smallest game with a bluff in it.",
  opponents: ["medium"],
  truth: ({ truth }) => `${capital(String(truth))}.`,
  board: (view) => new KuhnBoard(view),
};

class KuhnBoard extends PokerBoard {
  raising = "Bet";
  /** By seat, where known. @type {(number | undefined)[]} */
  cards = [];

  /**
   * @param {Typed} event
   * @returns {Beat}
   */
  show({ type, seat, card }) {
    const bet = BETS[type];
    if (bet) return this.bet(seat, bet);
    if (type === "won") {
      this.highlight(seat);
      return { pause: 600 };
    }
    this.cards[seat] = card;
    fill(this.places[seat].things, playingCard("JQKA"[card], CARDS[card], "♣"));
    return { pause: 1100 };
  }

  /**
   * The game has two actions: passing checks or folds, and betting bets or calls.
   * @param {Bet} bet
   * @param {Typed[]} legal
   */
  actionFor(bet, legal) {
    /** @type {Partial<Record<Bet, number>>} */
    const numbers = this.owed(this.view.seat) > 0 ? { fold: PASS, call: BET } : { call: PASS, raise: BET };
    return legal.find(({ action }) => action === numbers[bet]);
  }

  /** @param {number} seat */
  hand(seat) {
    const card = this.cards[seat];
    return card === undefined ? undefined : { words: CARDS[card], strength: card };
  }
}
