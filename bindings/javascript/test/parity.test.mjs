// One seed gives one game, in the package and natively. A save holds every move and every belief, to the last bit.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Lobby, inPackage, natively, setupOf } from "./native.mjs";

/** @import {Job} from "./native.mjs" */

const [BANK, POLICY, MODEL, DETECTOR] = [
  "bank-v1/calibrated.jsonl", "solved-v1/policy.json", "training-v1/policy/model.safetensors", "training-v1/detector/model.safetensors",
].map((file) => `tests/samples/${file}`);
const lobby = await Lobby.create({ files: Object.fromEntries([BANK, POLICY, MODEL, DETECTOR].map((path) => [path, readFileSync(path)])) });

/** @param {Job[]} jobs */
function assertAlike(jobs) {
  const theirs = natively(jobs);
  for (const [at, job] of jobs.entries()) {
    const { turns, saved } = inPackage(lobby, job);
    assert.deepEqual([turns, JSON.parse(saved)], [theirs[at].turns, JSON.parse(theirs[at].saved)], JSON.stringify(job.setup));
  }
  return theirs;
}

/** How many may sit at a game: its usual number. @param {import("../index.js").GameInfo} game */
const seatsOf = ({ params }) => Number(params.find(({ name }) => name === "players")?.default ?? 2);

test("every agent that needs no file plays every game as it does natively", () => {
  /** @type {Job[]} */
  const jobs = [];
  const refused = [];
  for (const game of lobby.games()) {
    for (const name of new Set(lobby.agents().filter((agent) => (agent.game ?? game.name) === game.name).map(({ name }) => name))) {
      const setup = setupOf(game.name, [name, null, ...Array(seatsOf(game) - 2).fill("random")]);
      try {
        lobby.table(setup);
        jobs.push({ setup, games: 2, moves: 12 });
      } catch (error) {
        assert.match(String(error), /`(library|model|policy)`|library=|model=|list its chance/, `${name} in ${game.name}`);
        refused.push(name);
      }
    }
  }
  assert.deepEqual([...new Set(refused)].sort(), ["detector", "librarian", "nash", "neural"]);
  assert.ok(assertAlike(jobs).length > 50);
});

test("so do fog, open answers, and a bank, a model and a solved policy given as bytes", () => {
  const solved = JSON.parse(readFileSync(POLICY, "utf8")).game;
  const setups = [
    setupOf("hat:fog=0.5", ["bayes", "decay", "reader", "actr"]),
    setupOf("trivia:answers=open", ["expert", "scholar", "novice"]),
    setupOf(`trivia:bank=${BANK}`, ["expert", null]),
    setupOf("leduc", [`neural:model=${MODEL}`, "hard"]),
    setupOf("hat", [`detector:model=${DETECTOR}`, "neural", "bluffer", "bayes"]),
    { ...setupOf("cheat:talk=on", ["adaptive", "liar:tell=1", null]), adaptive: { level: 1.5 } },
    setupOf(solved, [`nash:policy=${POLICY}`, null]),
  ];
  assertAlike(setups.map((setup) => ({ setup, games: 6 })));
});

test("a table that either saved is finished by the other", () => {
  const jobs = lobby.games().map((game) => ({ setup: setupOf(game.name, [null, ...Array(seatsOf(game) - 1).fill("medium")]), moves: 1 }));
  const saves = [...natively(jobs), ...jobs.map((job) => inPackage(lobby, job))];
  for (const { saved } of assertAlike(saves.map(({ saved }) => ({ saved })))) assert.ok(lobby.restoreTable(saved).isOver);
});

test("a lone opponent goes both ways too", () => {
  const table = lobby.table({ game: "hat", seats: [{}, { agent: "bayes" }, { agent: "bayes" }], seed: 18 });
  const opponent = lobby.opponent({ game: "hat:players=3", agent: "bluffer:fog=0.3", seat: 0, seed: 5n });
  assert.equal(opponent.observe(table.view(0).events).to_act, 0);
  const [{ saved }] = assertAlike([{ opponent: opponent.save() }]);
  assert.deepEqual(lobby.restoreOpponent(saved).act(), opponent.act());
});

test("the saves of the first release open", () => {
  const read = (/** @type {string} */ name) => readFileSync(`tests/samples/saves-v1/${name}.json`, "utf8");
  assertAlike([...["hat", "leduc", "trivia"].map((game) => ({ saved: read(game) })), { opponent: read("opponent") }]);
});
