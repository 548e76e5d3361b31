// The server's API, as /openapi.json describes it.

import { listen, send } from "./backend.js";
import { sleep } from "./kit.js";

/**
 * @import {View} from "./kit.js"
 * @typedef {{name: string, about: string, default: string, values: string[]}} Setting
 * @typedef {{name: string, about: string, settings: Setting[], needs_defaults?: boolean}} Offer
 * @typedef {Offer & {
 *   rules: string, how_to_play: string, labels: Record<string, string>, picture: string[], seats: number,
 *   agents: Offer[],
 * }} GameOffer
 * @typedef {{games: GameOffer[], limits?: {max_idle: number}, records_times?: boolean}} Menu The static site has no limits.
 * @typedef {{body?: object, token?: string, key?: string, method?: string}} Options A `body` makes it a POST.
 */

const [POLL, LONGEST_RETRY] = [500, 4000];

/** The server's considered no, as opposed to a failure to reach it. */
export class Refusal extends Error {
  /** @param {{kind: string, message: string}} error */
  constructor({ kind, message }) {
    super(message);
    this.kind = kind;
  }
}

/**
 * @param {string} path
 * @param {Options} options
 * @returns {Promise<any>}
 */
export async function call(path, options = {}) {
  const reply = await send(path, options);
  if (reply?.error) throw new Refusal(reply.error);
  return reply;
}

/**
 * Sends a request that is safe to repeat, until the server answers it.
 * @param {string} path
 * @param {Options} options
 * @param {() => void} onBreak
 */
export async function insist(path, options, onBreak) {
  for (let retry = 250; ; retry = Math.min(2 * retry, LONGEST_RETRY)) {
    try {
      return await call(path, options);
    } catch (error) {
      if (error instanceof Refusal && error.kind !== "too_many") throw error;
      onBreak();
    }
    await sleep(retry);
  }
}

export function randomKey() {
  return [...crypto.getRandomValues(new Uint32Array(5))].map((word) => word.toString(16).padStart(8, "0")).join("");
}

/**
 * Hands `hear` each view of a seat until the game is over. After a break it catches up from the last event heard.
 * @param {{id: string, token: string}} seat
 * @param {View} latest
 * @param {(view: View) => void} hear
 * @param {() => void} onBreak
 */
export async function follow({ id, token }, latest, hear, onBreak) {
  /** @param {View} view */
  const take = (view) => hear((latest = view));
  take(latest);
  while (!latest.outcome) {
    await listen({ id, token }, latest.next, take);
    if (latest.outcome) return;
    // A browser hides why a socket was refused, so a plain request follows it. Without sockets, this polls.
    await sleep(POLL);
    take(await insist(`tables/${id}?since=${latest.next}`, { token }, onBreak));
  }
}
