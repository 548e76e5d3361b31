// The table of a game that has no picture: its sentences, and a button for each legal action.

import { box, button, capital, field, fill, form, make, nameOf, span, submitButton } from "./kit.js";

/** @import {Act, Board, Typed, View} from "./kit.js" */

/** With more actions than this, they get a filter in place of keys. */
const FEW = 9;

/**
 * @param {View} first
 * @returns {Board}
 */
export function plainBoard(first) {
  const players = make("ul", { className: "players", ariaLabel: "Players" });
  const story = make("ol", { className: "panel story", ariaLabel: "What you have seen", tabIndex: 0 });
  // It keeps to its last line when it is first laid out, and as it grows.
  const follow = () => story.scrollTo(0, story.scrollHeight);
  new ResizeObserver(follow).observe(story);
  /** @param {View} view */
  const update = (view) => {
    const player = (/** @type {number} */ seat) =>
      make("li", { className: seat === view.to_act ? "active" : "" }, nameOf(view, seat));
    fill(players, ...view.players.map((_, seat) => player(seat)));
  };
  update(first);
  return {
    element: box("stack", players, story),
    update,
    show(_, line) {
      story.append(make("li", {}, line));
      follow();
      return { pause: 500, isOnBoard: true };
    },
  };
}

/** @param {Typed} action */
function wordsFor({ type, name, ...fields }) {
  return capital(name ? String(name) : [type, ...Object.values(fields)].join(" ").trim());
}

/**
 * @param {View} view
 * @param {Act} act
 */
export function plainControls({ legal, free_text: takesText }, act) {
  const words = make("input", { autocomplete: "off", maxLength: 250 });
  /** @param {Typed} action */
  const play = (action) => act(takesText && words.value ? { ...action, text: words.value } : action);
  if (takesText && legal.length === 1) {
    return form("buttons", () => play(legal[0]), field(wordsFor(legal[0]), words), submitButton("Send"));
  }
  const hasKeys = legal.length <= FEW;
  const buttons = legal.map((action, at) =>
    button(wordsFor(action), () => play(action), hasKeys ? { key: String(at + 1) } : {}),
  );
  const ask = hasKeys ? make("p", { className: "ask" }, "Your move") : filter(buttons);
  return box("stack moves", takesText && field("Say", words), ask, box("buttons", ...buttons));
}

/**
 * Narrows `buttons` to those with every word typed. Enter presses the one that is left, or that is named in full.
 * @param {HTMLButtonElement[]} buttons
 */
function filter(buttons) {
  const input = make("input", { type: "search", autocomplete: "off", placeholder: "type to find" });
  const tally = span("muted", `${buttons.length} moves`);
  const typed = () => input.value.trim().toLowerCase();
  const nameOn = (/** @type {HTMLElement} */ each) => String(each.textContent).toLowerCase();
  input.addEventListener("input", () => {
    const parts = typed().split(/\s+/);
    for (const each of buttons) each.hidden = !parts.every((part) => nameOn(each).includes(part));
    fill(tally, `${buttons.filter((each) => !each.hidden).length} of ${buttons.length}`);
  });
  const choose = () => {
    const left = buttons.filter((each) => !each.hidden);
    (left.length === 1 ? left[0] : left.find((each) => nameOn(each) === typed()))?.click();
  };
  return form("row", choose, field("Your move", input), tally);
}
