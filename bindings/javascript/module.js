// Finds and compiles `parlour.wasm`.

import { ParlourError } from "./instance.js";

/** @typedef {URL | string | ArrayBuffer | Uint8Array | WebAssembly.Module} Source Its address, its bytes, or it compiled. */

/** @type {WebAssembly.Module | undefined} */
let usual;

/** @param {Source} [source] */
export async function compile(source) {
  // Bundlers know this form of address, and copy the file.
  return source ? compileFrom(source) : (usual ??= await compileFrom(new URL("./parlour.wasm", import.meta.url)));
}

/** @param {Source} source */
async function compileFrom(source) {
  if (source instanceof WebAssembly.Module) return source;
  const isAddress = typeof source === "string" || source instanceof URL;
  try {
    return await WebAssembly.compile(/** @type {BufferSource} */ (isAddress ? await read(source) : source));
  } catch (error) {
    const advice = "Give its address or its bytes as `Lobby.create({wasm})`";
    throw new ParlourError("bad_request", `cannot load ${isAddress ? source : "parlour.wasm"} (${error}). ${advice}`);
  }
}

/** @param {URL | string} address */
async function read(address) {
  // Node cannot fetch a file. A variable hides its module from bundlers, which would look for it.
  const files = "node:fs/promises";
  if ("process" in globalThis && String(address).startsWith("file:")) {
    return (await import(/* webpackIgnore: true */ /* @vite-ignore */ files)).readFile(new URL(address));
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response.arrayBuffer();
}
