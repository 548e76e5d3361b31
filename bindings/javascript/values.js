// Checks a caller's values. WebAssembly would take `undefined` or 0.5 for seat 0, without a word.

import { ParlourError } from "./instance.js";

/**
 * @param {string} name
 * @param {string} wanted
 * @param {unknown} value
 * @param {import("./instance.js").ErrorKind} kind
 */
function refusal(name, wanted, value, kind = "bad_request") {
  const given = typeof value === "number" || value === null || value === undefined ? value : `of type ${typeof value}`;
  return new ParlourError(kind, `\`${name}\` must be ${wanted}, and is ${given}`);
}

/**
 * @param {unknown} value
 * @param {string} name
 */
export function whole(value, name) {
  if (typeof value === "number" && Number.isInteger(value) && value >= 0) return Math.min(value, 2 ** 31 - 1);
  throw refusal(name, "a whole number", value);
}

/** @type {typeof whole} */
export const wholeOrNone = (value, name) => (value === null || value === undefined ? -1 : whole(value, name));

/**
 * @param {unknown} value
 * @param {string} name
 * @param {import("./instance.js").ErrorKind} kind
 */
export function text(value, name, kind = "bad_request") {
  if (typeof value !== "string") throw refusal(name, "a string", value, kind);
  if (value.includes("\0")) throw new ParlourError(kind, `\`${name}\` holds a NUL character`);
  return value;
}

/**
 * @param {unknown} value
 * @param {string} name
 * @returns {string}
 */
export function json(value, name) {
  let written;
  try {
    written = JSON.stringify(value);
  } catch (error) {
    throw new ParlourError("bad_request", `\`${name}\` cannot be written as JSON: ${error}`);
  }
  if (written === undefined) throw refusal(name, "JSON", value);
  return written;
}

/**
 * A setup as JSON, in which a seed is a string.
 * @param {{seed?: unknown}} setup
 */
export function withSeed(setup) {
  if (typeof setup !== "object" || setup === null || Array.isArray(setup)) throw refusal("setup", "an object", setup);
  const { seed } = setup;
  if (typeof seed === "number" && !Number.isSafeInteger(seed)) throw refusal("seed", "a string or a safe integer", seed);
  return json(typeof seed === "number" || typeof seed === "bigint" ? { ...setup, seed: String(seed) } : setup, "setup");
}

/**
 * @param {unknown} content
 * @param {string} path
 */
export async function bytesOf(content, path) {
  if (typeof content === "string") return new TextEncoder().encode(content);
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  if (content instanceof ArrayBuffer) return new Uint8Array(content);
  if (content instanceof Blob) return new Uint8Array(await content.arrayBuffer());
  throw refusal(path, "bytes, a string or a Blob", content);
}
