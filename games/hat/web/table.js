// That's Not a Hat. Seats go clockwise from yours, at the bottom, so that everyone's left is the next seat up.

import { box, count, fill, icon, make, nameOf, nameTag, setting, span } from "../kit.js";
import { hatControls, saying } from "./controls.js";
import { pictureOf } from "./objects.js";

/**
 * @import {Act, Beat, Picture, Typed, View} from "../kit.js"
 * @typedef {[number, number]} Point From the table's centre, where the ring of gifts is at 1.
 */

const PENALTY_LIMIT = 3;

/** @type {Picture} */
export default {
  title: "That's Not a Hat",
  icon: "🎩",
  pitch: "Remember the gifts, pass them on, and call the bluffs.",
  opponents: ["easy", "medium", "hard"],
  settings: {
    decks: { label: "Colours", about: "how many colours the backs of the cards have" },
    fog: { label: "Opponents' fog", about: "how often an opponent's memory of two cards is clouded. Yours never is" },
    awareness: { about: "how often an opponent notices its fog" },
  },
  labels: {
    bluff: "it sounded confident, and the giver was unsure",
    bait: "it sounded hesitant, and the giver was sure",
  },
  truth: ({ truth }) => `The card was the ${truth}.`,
  believed: "thought the card was",
  board: (view) => new HatBoard(view),
};

/**
 * @param {HTMLElement} element
 * @param {Point} point
 * @param {number} shift sideways, in widths of a card
 */
function put(element, [x, y], shift = 0) {
  element.style.setProperty("--x", x.toFixed(3));
  element.style.setProperty("--y", y.toFixed(3));
  element.style.setProperty("--shift", String(shift));
  // A seat's words lie beyond its cards, so that they cover none.
  element.classList.toggle("above", y < -0.01);
  return element;
}

/** @param {number} number */
const penalty = (number) => count(number, "penalty", "penalties");

class Card {
  front = box("side front");
  back = box("side back");
  sides = box("sides", this.front, this.back);
  element = make("div", { className: "card", role: "img" }, this.sides);

  /** @param {string} object */
  turnUp(object) {
    fill(this.front, icon(pictureOf(object)), span(object.length > 8 ? "name long" : "name", object));
    this.element.classList.remove("down");
    this.element.ariaLabel = object;
    return this;
  }

  /**
   * @param {string} colour
   * @param {string} arrow
   */
  turnDown(colour, arrow) {
    fill(this.back, icon(arrow === "left" ? "↻" : "↺"), span("name", arrow)).className = `side back ${colour}`;
    this.element.classList.add("down");
    this.element.ariaLabel = `face down: ${colour} back, arrow ${arrow}`;
    // The face leaves the page as soon as the card has turned, which off the page is at once.
    const forget = () => this.element.classList.contains("down") && fill(this.front);
    const [turning] = this.sides.getAnimations();
    if (turning) turning.finished.then(forget, forget);
    else forget();
  }
}

class HatBoard {
  /** @type {Card[]} */
  cards = [];
  /** Each seat's, oldest first. @type {Card[][]} */
  gifts = [];
  /** @type {Card | undefined} */
  revealed;
  /** The claim that awaits an answer. @type {Typed | undefined} */
  claim;
  /** Back of the card that is having its last look. @type {Typed | undefined} */
  turning;
  hasBegun = false;
  /** @type {number[]} */
  penalties = [];
  /** @type {number[]} */
  earlier = [];
  pile = box("pile");
  bubble = box("bubble");
  round = box("round");

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.rounds = setting(view, "rounds")?.replace("players", String(view.players.length)) ?? "1";
    this.plates = view.players.map((_, seat) => put(box("plate"), this.spot(seat)));
    const isCrowded = view.players.length > 5 || setting(view, "gifts") === "2";
    const shop = put(box("shop", span("", "shop")), [0, 0]);
    this.element = box(
      isCrowded ? "hat crowded" : "hat",
      box("felt"),
      shop,
      this.round,
      ...this.plates,
      this.pile,
      this.bubble,
    );
    this.element.style.setProperty("--gifts", setting(view, "gifts") ?? "1");
  }

  /**
   * @param {number} seat between two seats, if it is not whole
   * @param {number} reach
   * @returns {Point}
   */
  spot(seat, reach = 1) {
    const angle = (2 * Math.PI * (seat - this.view.seat)) / this.view.players.length;
    return [-reach * Math.sin(angle), reach * Math.cos(angle)];
  }

  /** @param {View} view */
  update(view) {
    this.view = view;
    this.drawPlates();
  }

  drawPlates() {
    this.plates.forEach((plate, seat) => {
      const taken = this.penalties[seat] ?? 0;
      const marks = Array.from({ length: PENALTY_LIMIT }, (_, at) => (at < taken ? span("taken", "✕") : span("", "○")));
      const penalties = make("span", { className: "marks", role: "img", ariaLabel: penalty(taken) }, ...marks);
      const earlier = this.earlier[seat] > 0 && span("earlier", `+${this.earlier[seat]}`);
      fill(
        plate,
        nameTag(this.view, seat),
        span("", penalties, earlier),
      );
    });
  }

  /** @param {number} seat */
  layGifts(seat) {
    const gifts = this.gifts[seat];
    gifts.forEach((card, at) => put(card.element, this.spot(seat), (at - (gifts.length - 1) / 2) * 1.06));
  }

  /** @param {number} seat */
  highlight(seat) {
    this.plates.forEach((plate, at) => plate.classList.toggle("active", at === seat));
  }

  /**
   * @param {Typed} event
   * @param {Point} from
   */
  draw({ card, object }, from) {
    this.cards[card] = new Card().turnUp(object);
    this.pile.append(put(this.cards[card].element, from));
    // Its place is read, so that it travels from there.
    this.cards[card].element.getBoundingClientRect();
    return this.cards[card];
  }

  /**
   * @param {number} seat
   * @param {string} className
   * @param {string} words
   * @param {string} [tone]
   */
  speak(seat, className, words, tone) {
    this.bubble.className = `bubble ${className}`;
    // It lies over the seat's plate, so it repeats the name and the penalties.
    const taken = this.penalties[seat];
    const speaker = `${nameOf(this.view, seat)} ${"✕".repeat(taken)}${"○".repeat(PENALTY_LIMIT - taken)}`;
    fill(put(this.bubble, this.spot(seat)), words, span("tone", tone ? `${speaker} ${tone}` : speaker));
  }

  /**
   * @param {Typed} event
   * @returns {Beat}
   */
  show(event) {
    this.revealed?.element.remove();
    this.revealed = undefined;
    if (event.type !== "claimed") fill(this.bubble);
    const beat = this.play(event);
    this.drawPlates();
    return beat;
  }

  /**
   * @param {Typed} event
   * @returns {Beat}
   */
  play(event) {
    const { seat, giver, receiver } = event;
    const card = this.cards[event.card];
    switch (event.type) {
      case "round_began":
        this.earlier = this.plates.map((_, at) => (this.earlier[at] ?? 0) + (this.penalties[at] ?? 0));
        Object.assign(this, { cards: [], gifts: this.plates.map(() => []), penalties: this.plates.map(() => 0) });
        fill(this.round, this.rounds !== "1" && `Round ${event.round + 1} of ${this.rounds}`);
        fill(this.pile);
        return { pause: 300 };
      case "dealt":
        this.gifts[seat].push(this.draw(event, [0, 0]));
        this.layGifts(seat);
        return { pause: 350 };
      case "shop":
        this.draw(event, [0, 0]);
        if (this.hasBegun) return { pause: 400, isSilent: true };
        return { pause: 0, gate: "Take a good look: these cards will be turned face down." };
      case "took":
        this.hasBegun = true;
        this.gifts[seat].unshift(card);
        this.layGifts(seat);
        return { pause: 700 };
      case "turned":
        this.turning = event;
        card.element.classList.add("noticed");
        return { pause: 1700 };
      case "passing":
        if (this.turning) card.turnDown(this.turning.colour, this.turning.arrow);
        this.turning = undefined;
        this.gifts[giver].shift();
        this.layGifts(giver);
        this.highlight(giver);
        put(card.element, this.between(giver, receiver, 0.42)).classList.remove("noticed");
        card.element.classList.add("moving");
        return { pause: 800 };
      case "claimed":
        this.claim = event;
        this.highlight(receiver);
        put(card.element, this.between(giver, receiver, 0.58));
        this.speak(giver, event.tone, saying(event.object, event.tone), event.tone);
        return { pause: receiver === this.view.seat ? 0 : 1700 };
      case "accepted":
        this.gifts[seat].push(card);
        this.layGifts(seat);
        card.element.classList.remove("moving");
        this.speak(seat, "reply", "Thank you!");
        return { pause: 900 };
      case "refused":
        this.penalties[event.loser] += 1;
        this.revealed = card.turnUp(event.object);
        this.highlight(event.loser);
        card.element.classList.add("noticed");
        this.speak(seat, "reply refusal", `That's not ${saying(this.claim?.object, "noun")}!`);
        return { pause: 2600 };
      default:
        this.hasBegun = false;
        this.highlight(-1);
        return { pause: 1200 };
    }
  }

  /**
   * @param {number} giver
   * @param {number} receiver
   * @param {number} part how much of the way
   */
  between(giver, receiver, part) {
    const step = (giver + 1) % this.plates.length === receiver ? 1 : -1;
    return this.spot(giver + step * part, 0.56);
  }

  /**
   * @param {View} view
   * @param {Act} act
   */
  controls(view, act) {
    return hatControls(view, this.claim, act);
  }

  /** @param {number} score */
  score(score) {
    return penalty(Math.abs(score));
  }
}
