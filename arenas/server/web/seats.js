// What this browser remembers: its seats, so that a reload loses no game, and its owner's preferences.

import { make } from "./kit.js";

/**
 * @typedef {{seat: number, token: string}} Invitation
 * @typedef {{id: string, seat: number, token: string, invitations: Invitation[], seen: number, isNewGuest?: boolean}} Seat
 *   `id` is the table's, `seen` counts the events already shown, and a new guest has yet to move.
 */

const MOST_SEATS = 20;

/** What the browser has refused to store, which is newer than what it holds. @type {Map<string, string>} */
const fallback = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return fallback.get(key) ?? localStorage.getItem(`parlour.v1.${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`parlour.v1.${key}`, value);
    fallback.delete(key);
  } catch {
    fallback.set(key, value);
  }
}

/**
 * Newest first. Each is stored under its place: a table's id, a slash, and a seat's number.
 * @returns {Seat[]}
 */
export function allSeats() {
  /** @type {[string, Seat][]} */
  const stored = JSON.parse(recall("seats") ?? "[]");
  return stored.map(([place, seat]) => ({ ...seat, id: place.split("/")[0], seat: Number(place.split("/")[1]) }));
}

/** @param {Seat[]} seats */
function store(seats) {
  remember("seats", JSON.stringify(seats.slice(0, MOST_SEATS).map(({ id, seat, ...rest }) => [`${id}/${seat}`, rest])));
}

/**
 * @param {string} id
 * @param {number} number
 */
export const seatAt = (id, number) => allSeats().find((seat) => seat.id === id && seat.seat === number);

/** @param {Seat} seat */
const others = ({ id, seat }) => allSeats().filter((other) => other.id !== id || other.seat !== seat);

/** @param {Seat} seat */
export function keepSeat(seat) {
  store([seat, ...others(seat)]);
  return seat;
}

/** @param {Seat} seat */
export const forgetSeat = (seat) => store(others(seat));

/**
 * What the adaptive opponent has learnt of this browser's owner.
 * @param {string} rules
 * @returns {import("./kit.js").Adaptive}
 */
export const adaptiveIn = (rules) => ({ win_rate: 0.5, level: 1, games: 0, ...JSON.parse(recall(`adaptive.${rules}`) ?? "{}") });

/**
 * An old game that is opened again does not take it back.
 * @param {string} rules
 * @param {import("./kit.js").Adaptive} adaptive
 */
export function keepAdaptive(rules, adaptive) {
  if (adaptive.games > adaptiveIn(rules).games) remember(`adaptive.${rules}`, JSON.stringify(adaptive));
}

/** @param {string} placeholder */
export function nameInput(placeholder) {
  const input = make("input", { value: recall("name") ?? "", maxLength: 40, placeholder });
  input.addEventListener("input", () => remember("name", input.value));
  return input;
}
