// Cheat: your hand by rank, the pile, and the claim that lies on it.

import { Felt, faceDown, playingCard } from "../felt.js";
import { box, button, capital, count, fill, make, nameOf, setting, span } from "../kit.js";

/** @import {Act, Beat, Picture, Typed, View} from "../kit.js" */

const RANKS = ["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"];
const CORNERS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const [LET_IT_GO, DOUBT, DONE, FIRST_CARD] = [0, 1, 2, 3];
const OF_A_RANK = 4;

/** @type {Picture} */
export default {
  title: "Cheat",
  icon: "🃏",
  pitch: "Shed your cards face down, and lie about them when you dare.",
  opponents: ["easy", "medium", "hard"],
  quiet: ["passed"],
  settings: { ranks: { about: "how many ranks the deck has; fewer make a shorter game" } },
  truth: ({ truth }) => `${capital(String(truth))}.`,
  // Claims and doubts. The moves that lay one card or let a claim go would bury them.
  reviews: ({ truth, labels }) => truth !== null || labels.some((label) => label !== "fooled"),
  board: (view) => new CheatBoard(view),
};

/** @param {number} rank */
const plural = (rank) => (RANKS[rank] === "six" ? "sixes" : `${RANKS[rank]}s`);

/**
 * @param {number} number
 * @param {number} rank
 */
const inWords = (number, rank) => count(number, RANKS[rank], plural(rank));

/** @param {number} rank */
const face = (rank) => playingCard(CORNERS[rank], RANKS[rank]);

class CheatBoard extends Felt {
  /** This seat's cards, as ranks. @type {number[]} */
  hand = [];
  /** Laid in this seat's play, and not yet claimed. @type {number[]} */
  laid = [];
  /** Picked for the play, and not yet sent. @type {number[]} */
  picked = [];
  /** The game takes a play one card at a time: these actions are still to be sent. @type {number[]} */
  unsent = [];
  /** Turned up by a doubt. @type {number[]} */
  shown = [];
  claim = { seat: 0, rank: 0, count: 0 };
  due = 0;
  pile = 0;
  /** While this seat is picking cards, redraws its controls. @type {(() => void) | undefined} */
  onPick;
  /** @type {number | undefined} */
  winner;

  /** @param {View} view */
  constructor(view) {
    super(view);
    const [deck, seats] = [OF_A_RANK * Number(setting(view, "ranks")), view.players.length];
    /** How many cards each seat holds. */
    this.sizes = view.players.map((_, seat) => Math.ceil((deck - seat) / seats));
    this.draw();
  }

  draw() {
    this.places.forEach(({ note }, seat) => fill(note, count(this.sizes[seat], "card")));
    const hadFocus = document.activeElement instanceof HTMLButtonElement ? document.activeElement.value : undefined;
    const stacks = [...new Set(this.hand)].toSorted((a, b) => a - b).map((rank) => this.stack(rank));
    fill(this.places[this.view.seat].things, ...stacks);
    stacks.find(({ value }) => value === hadFocus)?.focus();
    /** @type {(caption: string, ...things: HTMLElement[]) => HTMLElement} */
    const figure = (caption, ...things) => make("figure", {}, box("things", ...things), make("figcaption", {}, caption));
    const { seat, rank } = this.claim;
    const turnedUp = this.shown.map((each) => (each === rank ? face(each) : box("false", face(each))));
    const verdict = `${nameOf(this.view, seat)} ${this.shown.every((each) => each === rank) ? "told the truth" : "lied"}`;
    const mine = [...this.laid, ...this.picked];
    fill(
      this.middle,
      figure(`${this.pile} in the pile`, this.pile > 0 ? faceDown() : box("playing-card absent")),
      turnedUp.length > 0 ? figure(verdict, ...turnedUp) : figure("are due", span("figure", plural(this.due))),
      mine.length > 0 && figure("your play", ...mine.map(face)),
    );
  }

  /**
   * The cards of one rank. Each press picks one more, and the press after the last takes them back.
   * @param {number} rank
   */
  stack(rank) {
    const [held, picked] = [this.hand, this.picked].map((cards) => cards.filter((each) => each === rank).length);
    const pick = () => {
      const hasRoom = picked < held && this.laid.length + this.picked.length < OF_A_RANK;
      this.picked = hasRoom ? [...this.picked, rank] : this.picked.filter((each) => each !== rank);
      this.onPick?.();
      this.draw();
    };
    const label = span("", face(rank), span("held", picked > 0 ? `${picked}/${held}` : `×${held}`));
    const stack = button(label, pick, { className: `rank ${rank === this.due ? "due" : ""}` });
    const state = { value: String(rank), disabled: !this.onPick, ariaPressed: String(picked > 0) };
    return Object.assign(stack, state, { ariaLabel: inWords(held, rank) });
  }

  /**
   * @param {Typed} event
   * @returns {Beat}
   */
  show(event) {
    this.onPick = undefined;
    const beat = this.play(event);
    this.draw();
    return beat;
  }

  /**
   * @param {Typed} event
   * @returns {Beat}
   */
  play({ type, seat, rank, cards, count: number, left }) {
    const isMine = seat === this.view.seat;
    switch (type) {
      case "holds":
        this.hand = [...cards];
        break;
      case "picked_up":
        this.hand.push(...cards);
        break;
      case "due":
        Object.assign(this, { due: rank, shown: [] });
        this.hush();
        this.highlight(seat);
        return { pause: isMine ? 0 : 600 };
      case "laid":
        this.laid.push(...this.hand.splice(this.hand.indexOf(rank), 1));
        this.picked = this.unsent.filter((action) => action >= FIRST_CARD).map((action) => action - FIRST_CARD);
        break;
      case "played":
        Object.assign(this, { claim: { seat, rank, count: number }, laid: [], picked: [], pile: this.pile + number });
        this.sizes[seat] = left;
        this.say(seat, inWords(number, rank));
        return { pause: isMine ? 500 : 1100 };
      case "passed":
        return { pause: 150, isSilent: true };
      case "doubted":
        this.say(seat, "Cheat!");
        return { pause: 900 };
      case "showed":
        this.shown = cards;
        return { pause: 1800 };
      case "took":
        this.sizes[seat] += number;
        this.pile = 0;
        this.highlight(seat);
        return { pause: 1300 };
      case "went_out":
        this.winner = seat;
        return { pause: 900 };
    }
    return { pause: 0, isSilent: true };
  }

  /**
   * @param {View} view
   * @param {Act} act
   */
  controls({ legal, seat }, act) {
    const send = (/** @type {number | undefined} */ action) => act({ type: "move", action });
    this.highlight(seat);
    if (legal.some(({ action }) => action === DOUBT)) return this.answer(send);

    const [element, ask, words] = [box("stack"), make("p", { className: "ask" }), span("")];
    const sendNext = async () => {
      this.onPick = undefined;
      fill(element, "Laying your cards…").classList.add("muted");
      if (!(await send(this.unsent.shift()))) offer();
    };
    const lay = () => {
      this.unsent = [...this.picked.map((rank) => FIRST_CARD + rank), DONE];
      return sendNext();
    };
    const play = button(words, lay, { key: "P", className: "primary" });
    const describe = () => {
      const cards = [...this.laid, ...this.picked];
      const isTrue = cards.every((rank) => rank === this.due);
      fill(ask, isTrue ? `Pick one to four cards, to pass off as ${plural(this.due)}.` : "That will be a lie.");
      fill(words, cards.length > 0 ? `Play as ${inWords(cards.length, this.due)}` : "Play");
      play.disabled = cards.length === 0;
    };
    const offer = () => {
      Object.assign(this, { unsent: [], onPick: describe });
      fill(element, ask, box("buttons", play)).classList.remove("muted");
      describe();
      this.draw();
    };
    if (this.unsent.length > 0) sendNext();
    else offer();
    return element;
  }

  /** @param {(action: number) => unknown} send */
  answer(send) {
    const { seat, rank, count: number } = this.claim;
    const held = this.hand.filter((each) => each === rank).length;
    const last = this.sizes[seat] === 0 ? ", to go out" : "";
    const ask = `${nameOf(this.view, seat)} claims ${inWords(number, rank)}${last}. You hold ${held || "none"}.`;
    const answers = [
      button("Let it go", () => send(LET_IT_GO), { key: "G", className: "primary" }),
      button("Cheat!", () => send(DOUBT), { key: "C" }),
    ];
    return box("stack", make("p", { className: "ask" }, ask), box("buttons", ...answers));
  }

  verdict() {
    return this.winner === undefined ? "" : `${nameOf(this.view, this.winner)} had no cards left.`;
  }

  /**
   * @param {number} _score
   * @param {number} seat
   */
  score(_score, seat) {
    return `${count(this.sizes[seat], "card")} left`;
  }
}
