// Reaches the server. The static site puts bindings/javascript/site/backend.js in this file's place.

/** @import {Options} from "./api.js" */

/** Whether a seat can be given to someone in another browser. @type {boolean} */
export const HAS_FRIENDS = true;

/**
 * The reply to a request, which may be an `error`.
 * @param {string} path
 * @param {Options} options
 * @returns {Promise<any>}
 */
export function send(path, { body, token, key, method = body ? "POST" : "GET" }) {
  const headers = { ...(token && { Authorization: `Bearer ${token}` }), ...(key && { "Idempotency-Key": key }) };
  return fetch(`v1/${path}`, { method, headers, ...(body && { body: JSON.stringify(body) }) })
    .then((response) => (response.status === 204 ? null : response.json()))
    .catch(() => Promise.reject(new Error("The server cannot be reached. Try again.")));
}

/**
 * Hands `take` each view, from event number `since` on, until the game ends or the connection does.
 * @param {{id: string, token: string}} seat
 * @param {number} since
 * @param {(view: import("./kit.js").View) => void} take
 */
export function listen({ id, token }, since, take) {
  const address = new URL(`v1/tables/${id}/socket?since=${since}`, location.href).href.replace(/^http/, "ws");
  const socket = new WebSocket(address, ["parlour.v1", token]);
  socket.addEventListener("message", ({ data }) => {
    const message = JSON.parse(data);
    if (!message.error) take(message);
    if (message.error || message.outcome) socket.close();
  });
  return new Promise((resolve) => socket.addEventListener("close", resolve));
}
