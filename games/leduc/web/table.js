// Leduc poker: a card each, a card for all, and two rounds of betting.

import { playingCard } from "../felt.js";
import { box, fill, make } from "../kit.js";
import { PokerBoard } from "../poker.js";

/** @import {Beat, Picture, Typed, View} from "../kit.js" */

const RANKS = ["jack", "queen", "king"];
const RAISES = [2, 4];

/** @type {Picture} */
export default {
  title: "Leduc poker",
  icon: "♠️",
  pitch: "Six cards, two rounds of betting, and room to bluff.",
  opponents: ["medium"],
  truth: ({ truth }) => `Holding ${truth}.`,
  believed: "thought the other card was",
  board: (view) => new LeducBoard(view),
};

/** @param {number} card */
const rankOf = (card) => Math.floor(card / 2);

/** @param {number} card */
function face(card) {
  const [rank, suit] = [RANKS[rankOf(card)], card % 2];
  return playingCard(rank[0].toUpperCase(), `the ${rank} of ${["spades", "hearts"][suit]}`, "♠♥"[suit]);
}

class LeducBoard extends PokerBoard {
  step = RAISES[0];
  /** By seat, where known. @type {(number | undefined)[]} */
  cards = [];
  /** @type {number | undefined} */
  shared;
  board = make("figure", {}, box("playing-card absent"), make("figcaption", {}, "shared card, after this round"));

  /** @param {View} view */
  constructor(view) {
    super(view);
    this.middle.prepend(this.board);
  }

  /**
   * @param {Typed} event
   * @returns {Beat}
   */
  show({ type, seat, card, bet }) {
    if (type === "bet") return this.bet(seat, bet);
    if (type === "board") {
      Object.assign(this, { shared: card, step: RAISES[1] });
      fill(this.board, face(card), make("figcaption", {}, "shared card"));
      this.hush();
    } else {
      this.cards[seat] = card;
      fill(this.places[seat].things, face(card));
    }
    return { pause: 1100 };
  }

  /**
   * @param {string} bet
   * @param {Typed[]} legal
   */
  actionFor(bet, legal) {
    return legal.find(({ type }) => type === bet);
  }

  /** @param {number} seat */
  hand(seat) {
    const card = this.cards[seat];
    if (card === undefined) return undefined;
    const rank = rankOf(card);
    const isPair = this.shared !== undefined && rankOf(this.shared) === rank;
    return isPair ? { words: `a pair of ${RANKS[rank]}s`, strength: RANKS.length } : { words: `a ${RANKS[rank]}`, strength: rank };
  }
}
