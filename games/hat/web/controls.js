// Naming a gift, and answering a claim.

import { box, button, field, fill, form, icon, make, span } from "../kit.js";
import { pictureOf } from "./objects.js";

/** @import {Act, Typed, View} from "../kit.js" */

const SUGGESTIONS = 6;
const UNCOUNTED = new Set(["cheese", "dice", "honey", "scissors", "yarn"]);

/**
 * How a claim sounds in words.
 * @param {string} object
 * @param {string} tone anything else gives the bare noun
 */
export function saying(object, tone) {
  const noun = UNCOUNTED.has(object) ? object : `${/^([aeiou]|hour)/.test(object) ? "an" : "a"} ${object}`;
  return { confident: `It's ${noun}!`, neutral: `It's ${noun}.`, hesitant: `It's… ${noun}?` }[tone] ?? noun;
}

/**
 * @param {View} view
 * @param {Typed | undefined} claim the latest
 * @param {Act} act
 */
export function hatControls(view, claim, act) {
  if (view.legal[0].type === "claim" || !claim) return claimForm(view.legal, act);
  return box(
    "buttons",
    button("Accept: thank you!", () => act({ type: "accept" }), { key: "A", className: "primary" }),
    button(`Refuse: that's not ${saying(claim.object, "noun")}!`, () => act({ type: "refuse" }), { key: "R" }),
  );
}

/**
 * Suggestions come from the whole deck, so they are no help to memory.
 * @param {Typed[]} legal
 * @param {Act} act
 */
function claimForm(legal, act) {
  const objects = [...new Set(legal.map(({ object }) => String(object)))].toSorted();
  const tones = [...new Set(legal.map(({ tone }) => String(tone)))];
  const input = make("input", {
    required: true,
    autocomplete: "off",
    autocapitalize: "none",
    placeholder: "type its name",
  });
  const suggestions = box("suggestions");
  /** @param {string} object */
  const suggest = (object) =>
    button(span("", icon(pictureOf(object)), ` ${object}`), () => {
      input.value = object;
      input.focus();
    });
  input.addEventListener("input", () => {
    const typed = input.value.trim().toLowerCase().replace(/[!?]$/, "");
    const matches = typed ? objects.filter((object) => object.startsWith(typed)) : [];
    fill(suggestions, ...matches.slice(0, SUGGESTIONS).map(suggest));
  });
  /** @param {string} tone */
  const say = (tone) => input.reportValidity() && act(`${input.value.trim().replace(/[!?]+$/, "")} ${tone}`);
  const mark = /** @type {Record<string, string>} */ ({ confident: "!", neutral: "↵", hesitant: "?" });
  const sayings = tones.map((tone) => {
    const label = span("", make("kbd", { ariaHidden: "true" }, mark[tone]), tones.length > 1 ? tone : "Pass it");
    return button(label, () => say(tone), { className: tone === "neutral" ? "primary" : "" });
  });
  const hint =
    tones.length > 1 && make("p", { className: "muted" }, "You may lie, and sound as sure as you like.");
  const named = box("buttons", field("This gift is…", input), ...sayings);
  return form("stack", () => act(input.value), named, fill(suggestions, hint));
}
