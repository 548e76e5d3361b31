// Loads the picture that a game brings, and fills in whatever it leaves out.

import { capital, make, prose } from "./kit.js";
import { plainBoard } from "./plain.js";

/**
 * @import {GameOffer} from "./api.js"
 * @import {Picture} from "./kit.js"
 * @typedef {Required<Picture> & {offer: GameOffer}} Look
 */

/**
 * A picture that cannot be loaded leaves the game with the plain table.
 * @param {GameOffer} offer
 * @returns {Promise<Look>}
 */
export async function lookOf(offer) {
  const module = offer.picture.includes("table.js") && (await import(`./${offer.rules}/table.js`).catch(reportError));
  return {
    title: capital(offer.rules.replaceAll("_", " ")),
    icon: "🎲",
    pitch: offer.about,
    opponents: Array(Math.max(offer.seats - 1, 1)).fill("medium"),
    quiet: [],
    labels: {},
    truth: ({ truth }) => `In truth: ${truth}`,
    believed: "believed",
    reviews: () => true,
    board: plainBoard,
    ...module?.default,
    settings: { talk: { label: "Table talk", about: "players may say something with each move" }, ...module?.default?.settings },
    offer,
  };
}

/**
 * The look of the game that a view names, even if it has left the menu.
 * @param {GameOffer[]} games
 * @param {string} spec
 */
export function lookFor(games, spec) {
  const [rules] = spec.split(":");
  const unlisted = { name: rules, rules, about: "", how_to_play: "", labels: {}, picture: [], settings: [], agents: [] };
  return lookOf(games.find((game) => game.rules === rules) ?? { ...unlisted, seats: 0 });
}

/**
 * Only the game at the table has its styles in the page, so pictures cannot clash.
 * @param {Look} look
 */
export function addStyles({ offer }) {
  if (!offer.picture.includes("table.css")) return Promise.resolve();
  const href = `web/${offer.rules}/table.css`;
  return new Promise((done) => document.head.append(make("link", { rel: "stylesheet", href, onload: done, onerror: done })));
}

/** @param {Look} look */
export function rulesOf({ offer }) {
  const sentences = new Intl.Segmenter("en", { granularity: "sentence" }).segment(offer.how_to_play || offer.about);
  return make("ul", { className: "rules" }, ...[...sentences].map(({ segment }) => make("li", {}, prose(segment))));
}
