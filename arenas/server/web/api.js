// The server's API, as /openapi.json describes it.

import { sleep } from "./kit.js";

/**
 * @import {View} from "./kit.js"
 * @typedef {{name: string, about: string, default: string, values: string[]}} Setting
 * @typedef {{name: string, about: string, settings: Setting[]}} Offer
 * @typedef {Offer & {
 *   rules: string, how_to_play: string, labels: Record<string, string>, picture: string[], seats: number,
 *   agents: Offer[],
 * }} GameOffer
 * @typedef {{games: GameOffer[], limits: {max_idle: number}}} Menu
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
export async function call(path, { body, token, key, method = body ? "POST" : "GET" } = {}) {
  const headers = { ...(token && { Authorization: `Bearer ${token}` }), ...(key && { "Idempotency-Key": key }) };
  const reply = await fetch(`v1/${path}`, { method, headers, ...(body && { body: JSON.stringify(body) }) })
    .then((response) => (response.status === 204 ? null : response.json()))
    .catch(() => Promise.reject(new Error("The server cannot be reached. Try again.")));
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
    await listen(`v1/tables/${id}/socket?since=${latest.next}`, token, take);
    if (latest.outcome) return;
    // A browser hides why a socket was refused, so a plain request follows it. Without sockets, this polls.
    await sleep(POLL);
    take(await insist(`tables/${id}?since=${latest.next}`, { token }, onBreak));
  }
}

/**
 * @param {string} path
 * @param {string} token
 * @param {(view: View) => void} take
 */
function listen(path, token, take) {
  const socket = new WebSocket(new URL(path, location.href).href.replace(/^http/, "ws"), ["parlour.v1", token]);
  socket.addEventListener("message", ({ data }) => {
    const message = JSON.parse(data);
    if (!message.error) take(message);
    if (message.error || message.outcome) socket.close();
  });
  return new Promise((resolve) => socket.addEventListener("close", resolve));
}
