// Liar's Dice: your own dice, the bid that stands, and the count after a challenge.

import { Felt } from "../felt.js";
import { box, button, capital, count, does, fill, make, nameOf, setting, span } from "../kit.js";

/**
 * @import {Act, Beat, Picture, Typed, View} from "../kit.js"
 * @typedef {{quantity: number, face: number}} Bid
 */

const FACES = ["one", "two", "three", "four", "five", "six"];
const CHALLENGE = 0;

/** For each face, which of a three by three grid hold a pip. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @type {Picture} */
export default {
  title: "Liar's Dice",
  icon: "🎲",
  pitch: "Bid on dice that you cannot see, or call the last bid a lie.",
  opponents: ["easy", "medium"],
  settings: {
    dice: { value: "3" },
    play: { label: "Rounds", about: "once is a single round; out goes on until one player has dice left", value: "out" },
  },
  truth: ({ truth }) => `${capital(String(truth))}.`,
  board: (view) => new DiceBoard(view),
};

/** @param {Bid} bid */
const inWords = ({ quantity, face }) => count(quantity, FACES[face - 1], face === 6 ? "sixes" : undefined);

/** @param {Bid} bid */
const numberOf = ({ quantity, face }) => FACES.length * (quantity - 1) + face;

/** @param {number} [face] none for a die under its cup */
function die(face) {
  if (!face) return make("span", { className: "die hidden", role: "img", ariaLabel: "a hidden die" }, "?");
  const pips = Array.from({ length: 9 }, (_, at) => span(PIPS[face - 1].includes(at) ? "pip" : ""));
  return make("span", { className: "die", role: "img", ariaLabel: `a ${FACES[face - 1]}` }, ...pips);
}

class DiceBoard extends Felt {
  /** The faces that this seat has seen in the round, by seat. @type {number[][]} */
  faces = [];
  /** @type {(Bid & {seat: number}) | undefined} */
  bid;
  /** Once the dice have been counted. @type {{found: number, loser: number} | undefined} */
  result;
  challenger = 0;

  /** @param {View} view */
  constructor(view) {
    super(view);
    this.wild = Number(setting(view, "sides"));
    this.playsOut = setting(view, "play") === "out";
    /** How many dice each seat has. */
    this.dice = view.players.map(() => Number(setting(view, "dice")));
    this.beginRound();
  }

  beginRound() {
    Object.assign(this, { faces: this.dice.map(() => []), bid: undefined, result: undefined });
    this.hush();
    this.draw();
  }

  draw() {
    const { bid, result } = this;
    this.places.forEach(({ element, things }, seat) => {
      const faces = this.faces[seat];
      const dice = Array.from({ length: Math.max(this.dice[seat], faces.length) }, (_, at) => die(faces[at]));
      dice.forEach((each, at) => result && each.classList.add([bid?.face, this.wild].includes(faces[at]) ? "counts" : "idle"));
      fill(things, ...dice);
      element.classList.toggle("out", this.dice[seat] === 0);
      fill(this.places[seat].note, this.dice[seat] === 0 && "out");
    });
    const total = this.dice.reduce((sum, dice) => sum + dice);
    const facts = `${count(total, "die", "dice")} in play; ${inWords({ quantity: 2, face: this.wild }).slice(2)} are wild`;
    const standing = bid && box("standing", span("figure", `${bid.quantity} ×`), die(bid.face));
    const caption = make("figcaption", {}, result ? `The table has ${result.found}, counting wild dice` : facts);
    fill(this.middle, make("figure", {}, standing ?? span("figure", "No bid yet"), caption));
  }

  /**
   * @param {Typed} event
   * @returns {Beat}
   */
  show(event) {
    // A seat that is out hears no roll, so a bid may also be the first sign of a new round.
    if (this.result && ["rolled", "bid"].includes(event.type)) this.beginRound();
    const beat = this.play(event);
    this.draw();
    return beat;
  }

  /**
   * @param {Typed} event
   * @returns {Beat}
   */
  play({ type, seat, quantity, face, dice, found, loser, left }) {
    switch (type) {
      case "rolled":
        this.faces[seat].push(face);
        return { pause: 200 };
      case "bid":
        this.bid = { seat, quantity, face };
        this.say(seat, inWords(this.bid));
        return { pause: seat === this.view.seat ? 500 : 1300 };
      case "challenged":
        this.challenger = seat;
        this.say(seat, "Liar!");
        return { pause: 1200 };
      case "showed":
        this.faces[seat] = dice;
        return { pause: 700 };
      case "counted":
        this.result = { found, loser };
        this.highlight(loser);
        return { pause: 1800 };
      default: {
        this.dice[seat] = left;
        const goesOn = this.dice[this.view.seat] > 0 && this.dice.filter((each) => each > 0).length > 1;
        return { pause: 1500, ...(goesOn && { gate: this.verdict() }) };
      }
    }
  }

  /**
   * @param {View} view
   * @param {Act} act
   */
  controls({ legal, seat }, act) {
    this.highlight(seat);
    const numbered = (/** @type {number} */ number) => legal.find(({ action }) => action === number);
    const challenge = numbered(CHALLENGE);
    const liar = button("Liar!", () => challenge && act(challenge), { key: "L" });
    liar.disabled = !challenge;
    const lowest = legal.find(({ action }) => action !== CHALLENGE);
    if (!lowest) return box("stack", make("p", { className: "ask" }, "No higher bid is left."), box("buttons", liar));

    const chosen = { quantity: Math.ceil(lowest.action / FACES.length), face: ((lowest.action - 1) % FACES.length) + 1 };
    const isLegal = (/** @type {Partial<Bid>} */ change) => numbered(numberOf({ ...chosen, ...change })) !== undefined;
    /** Too few of a face become the fewest that raise the bid. @param {Partial<Bid>} change */
    const choose = (change) => {
      Object.assign(chosen, change);
      if (!isLegal({})) chosen.quantity += 1;
      refresh();
    };
    const [fewer, more] = [-1, 1].map((step) => {
      const stepper = button(step < 0 ? "−" : "+", () => choose({ quantity: chosen.quantity + step }));
      return Object.assign(stepper, { ariaLabel: step < 0 ? "Fewer dice" : "More dice", ariaKeyShortcuts: step < 0 ? "-" : "+" });
    });
    const faces = FACES.slice(0, this.wild).map((_, at) =>
      Object.assign(button(die(at + 1), () => choose({ face: at + 1 })), { ariaKeyShortcuts: String(at + 1) }),
    );
    const [quantity, words] = [make("output", { ariaLabel: "How many dice" }), span("")];
    const bid = button(words, () => act(numbered(numberOf(chosen)) ?? lowest), { key: "B", className: "primary" });
    function refresh() {
      fill(quantity, String(chosen.quantity));
      fill(words, `Bid ${inWords(chosen)}`);
      fewer.disabled = chosen.quantity === 1 || !isLegal({ quantity: chosen.quantity - 1 });
      more.disabled = !isLegal({ quantity: chosen.quantity + 1 });
      faces.forEach((each, at) => {
        each.ariaPressed = String(at + 1 === chosen.face);
        each.disabled = !isLegal({ face: at + 1 }) && !isLegal({ face: at + 1, quantity: chosen.quantity + 1 });
      });
    }
    refresh();
    return box("stack", box("buttons bidding", fewer, quantity, more, ...faces), box("buttons", bid, liar));
  }

  verdict() {
    const { bid, result, view } = this;
    if (!bid || !result) return "";
    const holds = result.loser === this.challenger;
    const outcome = `${does(view, result.loser, "lose")}${this.playsOut ? " a die" : ""}`;
    return `${nameOf(view, bid.seat)} bid ${inWords(bid)}, and the table had ${holds ? "" : "only "}${result.found}. ${outcome}.`;
  }

  /**
   * @param {number} score
   * @param {number} seat
   */
  score(score, seat) {
    if (this.playsOut) return this.dice[seat] > 0 ? `${count(this.dice[seat], "die", "dice")} left` : "out";
    return ["lost", "had no part in the challenge", "won"][Math.sign(score) + 1];
  }
}
