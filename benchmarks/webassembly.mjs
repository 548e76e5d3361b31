// The npm package beside the native build, by CPU time, on the same games. `cargo xtask bench npm` runs it.

import assert from "node:assert/strict";

import { Lobby, inPackage, natively, setupOf } from "../bindings/javascript/test/native.mjs";

const [TARGET, ROUNDS, SECONDS] = [1 / 3, 3, 0.25];

/** A null is a client, who reads a view before each move. @type {[string, (string | null)[]][]} */
const TABLES = [
  ["hat", ["random", "random", "random"]],
  ["hat", ["bluffer", "reader", "bayes"]],
  ["hat", ["search", "bayes", "bayes"]],
  ["hat", ["neural", "neural", "neural", "neural"]],
  ["hat", [null, "bluffer", "bayes"]],
  ["trivia", ["expert", "scholar"]],
  ["trivia:answers=open", [null, "expert"]],
  ["leduc", ["search", "nash"]],
  ["kuhn", [null, "nash"]],
  ["liars_dice", ["search", "counter"]],
  ["cheat", ["counter", "liar", "honest"]],
];

const lobby = await Lobby.create();
const rows = TABLES.map(([game, agents]) => {
  const setup = setupOf(game, agents);
  // This loads the agents and lets the engine optimise, and finds how many games take long enough to time.
  let games = 1;
  while (games < 2 || Number(inPackage(lobby, { setup, games }).cpu_seconds) < SECONDS) games *= 2;
  const ratios = Array.from({ length: ROUNDS }, () => {
    const [ours, [, theirs]] = [inPackage(lobby, { setup, games }), natively([{ setup }, { setup, games }])];
    assert.deepEqual([ours.turns, ours.saved], [theirs.turns, theirs.saved], `${game} is played differently`);
    return Number(theirs.cpu_seconds) / Number(ours.cpu_seconds);
  });
  const median = ratios.sort((a, b) => a - b)[ROUNDS >> 1];
  return { game, seats: agents.map((agent) => agent ?? "client").join(" "), games, "of native speed": Number(median.toFixed(2)) };
});
console.table(rows);
assert.ok(rows.every((row) => row["of native speed"] >= TARGET), "the package must have a third of native speed");
