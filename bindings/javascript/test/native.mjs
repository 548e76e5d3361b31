// Plays the same jobs in the package and in the native build, which is `benchmarks/src/live.rs`.
// PACKAGE is the folder that `cargo xtask npm` filled, and NATIVE is the program `parlour-benchmarks`.

import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

/**
 * @typedef {{setup?: any, saved?: string, opponent?: string, games?: number, moves?: number}} Job Plays so many `games`
 *   of a `setup`, or goes on with a `saved` table, until a client has made so many `moves`; or asks a saved `opponent`.
 * @typedef {{saved: string, turns?: number, cpu_seconds?: number}} Result
 */

export const PACKAGE = resolve(process.env.PACKAGE ?? "target/npm/package");
/** @type {typeof import("../index.js")} */
export const { Lobby, ParlourError } = await import(pathToFileURL(`${PACKAGE}/index.js`).href);

/**
 * @param {Job[]} jobs
 * @returns {Result[]}
 */
export function natively(jobs) {
  const program = process.env.NATIVE ?? "target/debug/parlour-benchmarks";
  return JSON.parse(execFileSync(program, ["live"], { input: JSON.stringify(jobs), encoding: "utf8", maxBuffer: 1 << 30 }));
}

/**
 * @param {import("../index.js").Lobby} lobby
 * @param {Job} job
 * @returns {Result}
 */
export function inPackage(lobby, { setup, saved, opponent, games = 1, moves = Infinity }) {
  if (opponent) {
    const restored = lobby.restoreOpponent(opponent);
    restored.act();
    return { saved: restored.save() };
  }
  const start = process.cpuUsage();
  let [turns, table] = [0, /** @type {import("../index.js").Table | undefined} */ (undefined)];
  for (let deal = 0; deal < games; deal++) {
    table?.free();
    table = saved ? lobby.restoreTable(saved) : lobby.table({ ...setup, deal });
    turns += play(table, moves);
  }
  const { user, system } = process.cpuUsage(start);
  return { cpu_seconds: (user + system) / 1e6, turns, saved: String(table?.save()) };
}

/**
 * @param {import("../index.js").Table} table
 * @param {number} moves
 */
export function play(table, moves = Infinity) {
  for (let [made, seen] = [0, 0]; made < moves; made++) {
    table.advance();
    const seat = table.toAct;
    if (seat === null) break;
    const { legal, turn, next } = table.view(seat, seen);
    table.act(seat, legal[turn % legal.length]);
    seen = next;
  }
  return table.publicView(Number.MAX_SAFE_INTEGER).turn;
}

/**
 * @param {string} game
 * @param {(string | null)[]} agents null for a client
 */
export const setupOf = (game, agents, seed = "18") => ({ game, seats: agents.map((agent) => ({ agent })), seed });
