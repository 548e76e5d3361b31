// History Trivia: the hands, the board and the question. Each category has a shape as well as a colour.

import { box, button, field, fill, form, icon, make, nameOf, span, submitButton } from "../kit.js";

/** @import {Act, Beat, Picture, Typed, View} from "../kit.js" */

const SHAPES = ["●", "▲", "■", "◆", "✚"];

/** @type {Picture} */
export default {
  title: "History Trivia",
  icon: "🏛️",
  pitch: "Answer questions, and be first to cover five categories.",
  opponents: ["easy", "medium"],
  quiet: ["refilled"],
  settings: {
    letters: { label: "Questions a card", about: "with more, a card seldom asks the same twice" },
    answers: { about: "choose among options, or type an open answer" },
    reveal: { label: "Right answer", about: "told to all, or only to the next player, who reads the card", value: "all" },
  },
  truth: ({ truth, labels }) => labels.includes("wrong") && `The right answer was “${truth}”.`,
  believed: "thought the answer was",
  board: (view) => new TriviaBoard(view),
};

/** @param {number[]} hand */
const wilds = (hand) => hand.reduce((sum, cards) => sum + Math.floor(Math.max(cards - 1, 0) / 3), 0);

/** @param {number[]} hand */
const coverage = (hand) => Math.min(hand.filter((cards) => cards > 0).length + wilds(hand), SHAPES.length);

/** @param {number} choice */
const letter = (choice) => String.fromCodePoint(65 + choice);

class TriviaBoard {
  /** @type {string[]} */
  names = [];
  /** The category on each space. @type {(number | undefined)[]} */
  cards = SHAPES.map(() => undefined);
  /** @type {HTMLButtonElement[]} */
  options = [];
  /** The space being asked about. */
  picked = -1;
  player = 0;
  handsBox = box("hands");
  spaces = SHAPES.map(() => box("space"));
  question = box("question");
  optionsBox = box("options");
  element = box("trivia", this.handsBox, box("board", ...this.spaces), this.question);
  /** Set while it is this seat's turn. @type {Act} */
  act = async () => false;

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.hands = view.players.map(() => SHAPES.map(() => 0));
  }

  /** @param {View} view */
  update(view) {
    this.view = view;
    this.drawHands();
  }

  drawHands() {
    const plates = this.hands.map((hand, seat) => {
      const chips = hand.map((cards, category) => {
        const className = `chip category-${category} ${cards > 0 ? "held" : ""}`;
        const ariaLabel = `${this.names[category]}: ${cards}`;
        return make(
          "span",
          { className, role: "img", ariaLabel, title: ariaLabel },
          SHAPES[category],
          span("", cards > 0 && String(cards)),
        );
      });
      const name = make("strong", {}, nameOf(this.view, seat));
      const wild = wilds(hand) > 0 && span("wild", `★ ${wilds(hand)} wild`);
      const heading = box("who", name, wild, span("covered", `${coverage(hand)}/5`));
      return box(seat === this.player ? "hand active" : "hand", heading, box("chips", ...chips));
    });
    fill(this.handsBox, ...plates);
  }

  /**
   * @param {number} space
   * @param {number | undefined} category
   */
  lay(space, category) {
    this.cards[space] = category;
    if (category === undefined) return fill(this.spaces[space]);
    const card = this.deckButton(category, space, () => this.act({ type: "pick", space }));
    return fill(this.spaces[space], Object.assign(card, { disabled: true }));
  }

  /**
   * @param {number} category
   * @param {number} at
   * @param {() => void} choose
   */
  deckButton(category, at, choose) {
    const label = span("face", icon(SHAPES[category]), span("", this.names[category]));
    return button(label, choose, { key: String(at + 1), className: `deck category-${category}` });
  }

  /**
   * @param {Typed} event
   * @returns {Beat}
   */
  show(event) {
    for (const each of this.element.querySelectorAll("button")) each.disabled = true;
    const beat = this.play(event);
    this.drawHands();
    return beat;
  }

  /**
   * @param {Typed} event
   * @returns {Beat}
   */
  play(event) {
    const { seat, space, category, choice, text } = event;
    switch (event.type) {
      case "deck":
        this.names[category] = text;
        return { pause: 0, isSilent: true };
      case "dealt":
        this.lay(space, category);
        return { pause: 150, isSilent: true };
      case "asked": {
        Object.assign(this, { picked: space, player: seat, options: [] });
        const asked = this.cards[space] ?? 0;
        this.spaces[space].classList.add("picked");
        this.question.className = `question category-${asked}`;
        const topic = span(
          "topic",
          `${SHAPES[asked]} ${this.names[asked]} · for ${seat === this.view.seat ? "you" : this.view.players[seat].name}`,
        );
        fill(this.question, topic, make("h2", {}, text), fill(this.optionsBox));
        return { pause: seat === this.view.seat ? 0 : 2400, isOnBoard: true };
      }
      case "offered":
        this.options[choice] = button(text, () => this.act({ type: "choose", choice }), { key: letter(choice) });
        this.optionsBox.append(Object.assign(this.options[choice], { disabled: true }));
        return { pause: this.player === this.view.seat ? 0 : 400, isSilent: true };
      case "answered":
        if (event.correct) this.hands[seat][this.cards[this.picked] ?? 0] += 1;
        this.mark(this.options[choice], text, event.correct);
        this.lay(this.picked, undefined).classList.remove("picked");
        return { pause: 1900 };
      case "revealed":
        if (this.question.querySelector(".right")) return { pause: 0, isSilent: true };
        this.mark(
          this.options.find((option) => option.lastChild?.textContent === text),
          text,
          true,
        );
        return { pause: this.player === this.view.seat ? 2600 : 1700 };
      case "refilled":
        this.lay(space, category);
        this.player = (seat + 1) % this.hands.length;
        fill(this.question);
        return { pause: 700 };
      default:
        return { pause: this.picked < 0 ? 0 : 1000, isSilent: this.picked < 0 };
    }
  }

  /**
   * @param {HTMLElement | undefined} option none for an answer in free text
   * @param {string} text
   * @param {boolean} isRight
   */
  mark(option, text, isRight) {
    const marked = option ?? this.optionsBox.appendChild(box("said", text));
    marked.classList.add(isRight ? "right" : "wrong");
    marked.append(span("verdict", isRight ? "✓ right" : "✕ wrong"));
  }

  /**
   * @param {View} view
   * @param {Act} act
   */
  controls({ legal }, act) {
    this.act = act;
    switch (legal[0].type) {
      case "pick":
        for (const card of this.spaces.flatMap((space) => [...space.querySelectorAll("button")])) card.disabled = false;
        this.spaces[0].scrollIntoView({ block: "nearest" });
        return make("p", { className: "ask" }, "Your turn: pick a card.");
      case "choose":
        for (const option of this.options) option.disabled = false;
        this.question.scrollIntoView({ block: "nearest" });
        return make("p", { className: "ask" }, "Choose your answer.");
      case "say": {
        this.question.scrollIntoView({ block: "center" });
        const input = make("input", { autocomplete: "off", maxLength: 200 });
        return form("buttons", () => act(input.value), field("Your answer", input), submitButton("Answer"));
      }
      default: {
        const decks = legal.map((action) => this.deckButton(action.category, action.category, () => act(action)));
        return box(
          "stack",
          make("p", { className: "ask" }, "Fill the empty space from any deck."),
          box("decks", ...decks),
        );
      }
    }
  }

  /**
   * @param {number} _score
   * @param {number} seat
   */
  score(_score, seat) {
    return `${coverage(this.hands[seat])} of 5 covered`;
  }
}
