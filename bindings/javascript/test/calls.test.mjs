// The package's own part: its methods, its errors and its memory.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Lobby, PACKAGE, ParlourError, play, setupOf } from "./native.mjs";

/** Bad input has no type. @type {any} */
const lobby = await Lobby.create({ files: { "empty.csv": "", "noise.bin": new Uint8Array([80, 75, 3, 4, 0, 1]) } });
const SOLO = setupOf("hat", [null, "bayes", "bayes"]);

/** @type {(kind: string, words: RegExp) => (error: any) => boolean} */
const refusal = (kind, words) => (error) => {
  assert.ok(error instanceof ParlourError, error);
  assert.match(error.message, words);
  assert.equal(error.kind, kind, error.message);
  return true;
};

test("every function of the C library is bound, and its error codes keep their kinds", () => {
  const [header, instance, index] = ["bindings/c/include/parlour_play.h", `${PACKAGE}/instance.js`, `${PACKAGE}/index.js`].map((file) => readFileSync(file, "utf8"));
  const methods = [...header.matchAll(/\*parlour_(?:lobby|table|opponent)_(\w+)\(/g)].map(([, method]) => method);
  assert.deepEqual(methods.filter((method) => !index.includes(`"${method}"`)), ["act_typed"], "`act` takes words too");
  const codes = [...header.matchAll(/#define PARLOUR_(?!PLAY)(\w+) \d+/g)].map(([, name]) => `"${name.toLowerCase()}"`);
  assert.deepEqual(/KINDS = \[([^\]]+)/.exec(instance)?.[1].match(/"\w+"/g), codes);
});

test("a game is typed, repeated, renamed, given up and reviewed", () => {
  const table = lobby.table({ game: "leduc", seats: [{ name: "Zoë 🎩" }, { agent: "random" }], seed: 7 });
  assert.equal(table.step(), false);
  table.rename(0, "Ada");
  table.act(0, "rase", 0);
  table.act(0, { type: "raise" }, 0);
  assert.deepEqual([table.publicView().lines, table.toAct], [["Ada raises."], 1]);
  table.resign(0);
  assert.deepEqual([table.isOver, table.view(0).outcome.forfeited_by, table.review(0).length], [true, 0, 1]);
});

test("a lone opponent plays a whole game, with a manner for each move", () => {
  const [table, opponent] = [lobby.table(SOLO), lobby.opponent({ game: "hat:players=3", agent: "medium", seat: 0 })];
  for (let status = opponent.status(); !status.outcome; ) {
    table.advance();
    status = opponent.observe(table.view(0).events, 0);
    if (status.to_act !== 0) continue;
    table.act(0, opponent.act());
    assert.ok(opponent.manner().seconds > 0);
  }
  assert.deepEqual(opponent.status().outcome, table.view(0).outcome);
});

test("tables without a seed are dealt differently", () => {
  const [one, other] = [0, 1].map(() => JSON.parse(lobby.table({ ...SOLO, seed: null }).save()).setup.seed);
  assert.notEqual(one, other);
});

test("bad input is refused with its kind and its cause, and the game goes on", async () => {
  const [table, freed] = [lobby.table(SOLO), lobby.table(SOLO)];
  const opponent = lobby.opponent({ game: "hat", agent: "bayes", seat: 0 });
  const [saved, circle] = [table.save(), /** @type {any} */ ({})];
  circle.self = circle;
  freed.free();
  freed.free();
  /** @type {(game: string, agent?: string) => () => unknown} */
  const deal = (game, agent = "random") => () => lobby.table(setupOf(game, [null, agent, "random"]));
  /** @type {[() => unknown, string, RegExp][]} */
  const cases = [
    [() => lobby.table(), "bad_request", /`setup` must be an object/],
    [() => lobby.table(circle), "bad_request", /cannot be written as JSON/],
    [() => lobby.table({ ...SOLO, sead: 1 }), "bad_request", /unknown field `sead`/],
    [() => lobby.table({ ...SOLO, seed: 2 ** 64 }), "bad_request", /safe integer/],
    [() => lobby.table({ ...SOLO, seed: -1 }), "bad_request", /a seed is a whole number/],
    [() => lobby.table({ ...SOLO, names: JSON.parse("[".repeat(500) + "]".repeat(500)) }), "bad_request", /./],
    [() => lobby.opponent({ game: "hat", agent: "bayes", seat: 2 ** 32 }), "bad_request", /4294967296/],
    [deal("chess"), "bad_request", /unknown game `chess`/],
    [deal("trivia:bank=absent.csv"), "bad_request", /absent.csv.*not among the `files`/],
    [deal("trivia:bank=empty.csv"), "bad_request", /empty/],
    [deal("trivia:bank=noise.bin"), "bad_request", /noise.bin.*save it as CSV/],
    [deal("hat", "exec:python3 bot.py"), "bad_request", /cannot run a program/],
    [deal("hat", "mine:plugin=libmine.so"), "bad_request", /only the bundled/],
    [deal("hat", "neural:model=noise.bin"), "agent_fault", /not a safetensors file/],
    [deal("kuhn", "nash:policy=empty.csv"), "agent_fault", /empty.csv/],
    [() => table.view(), "bad_request", /`seat` must be a whole number, and is undefined/],
    [() => table.view(0.5), "bad_request", /is 0.5/],
    [() => table.view(2 ** 32), "bad_request", /no seat/],
    [() => table.view(1), "bad_request", /an agent's/],
    [() => table.rename(0, "A\0da"), "bad_request", /NUL/],
    [() => table.act(0), "bad_request", /`action` must be JSON/],
    [() => table.act(0, "\ud800"), "bad_request", /escape|surrogate/],
    [() => table.act(0, { type: "claim", object: 2 ** 32 }), "illegal_action", /not an object/],
    [() => table.act(0, { type: "accept" }), "illegal_action", /not legal now/],
    [() => table.act(0, "hat", 9), "out_of_turn", /turn 9/],
    [() => opponent.observe([{ type: "accepted", seat: 0, card: 0 }]), "impossible_event", /event 0/],
    [() => opponent.observe({ type: "dealt" }), "bad_request", /`events` cannot be read: .* expected a sequence/],
    [() => lobby.restoreTable(null), "bad_save", /must be a string/],
    [() => lobby.restoreTable(saved.slice(0, -9)), "bad_save", /cannot be restored/],
    [() => lobby.restoreOpponent(saved), "bad_save", /parlour-table/],
    [() => freed.view(0), "bad_request", /has been freed/],
  ];
  for (const [call, kind, words] of cases) assert.throws(call, refusal(kind, words), String(call));
  assert.equal(table.save(), saved);
  assert.ok(play(table) > 0 && table.isOver);
  const create = /** @type {(options: unknown) => Promise<unknown>} */ (Lobby.create);
  await assert.rejects(create({ plugins: [] }), refusal("bad_request", /unknown option `plugins`/));
  await assert.rejects(create({ files: { bank: 7 } }), refusal("bad_request", /`bank` must be bytes/));
  await assert.rejects(create({ wasm: new Uint8Array(9) }), refusal("bad_request", /cannot load parlour.wasm/));
});

test("a damaged save is refused or played, and never ends in a fault", () => {
  for (const { name } of lobby.games()) {
    const table = lobby.table(setupOf(name, name === "hat" || name === "cheat" ? [null, "easy", "easy"] : [null, "easy"]));
    play(table, 2);
    const saved = table.save();
    for (const { index, 0: number } of [...saved.matchAll(/\d+(\.\d+)?/g)].slice(0, 40)) {
      for (const other of ["0", "255", "4294967295", "4294967296", "-1"]) {
        try {
          play(lobby.restoreTable(saved.slice(0, index) + other + saved.slice(index + number.length)), 2);
        } catch (error) {
          assert.ok(error instanceof ParlourError && error.kind !== "internal", `${error}`);
        }
      }
    }
  }
});

test("a panic says what happened, and spares the lobby and its other games", async (context) => {
  const fresh = await Lobby.create();
  const table = fresh.table(SOLO);
  const entropy = context.mock.method(crypto, "getRandomValues", () => undefined);
  // More often than the stack could bear, if each left its frames behind.
  for (let count = 0; count < 5000; count++) {
    assert.throws(() => fresh.table({ ...SOLO, seed: null }), refusal("internal", /panicked at/));
  }
  entropy.mock.restore();
  assert.ok(play(table) > 0 && play(fresh.table({ ...SOLO, seed: null })) > 0);
});

test("a file may be text, bytes or a Blob, in any encoding", async () => {
  const rows = Array.from({ length: 60 }, (_, at) => `Où est ${at}?;Café ${at};Thé ${at};Lait ${at};Sujet ${at % 5}`);
  const bank = ["question;answer;incorrect1;incorrect2;category", ...rows].join("\r\n");
  const forms = [bank, Buffer.from(bank, "latin1"), new Blob([Buffer.from(`\ufeff${bank}`, "utf16le")]), new TextEncoder().encode(bank).buffer];
  const told = [];
  for (const form of forms) {
    const table = (await Lobby.create({ files: { "quiz.csv": form } })).table(setupOf("trivia:bank=quiz.csv", [null, "expert"]));
    play(table, 4);
    told.push(table.view(0).lines.join("\n"));
  }
  assert.match(told[0], /Où est/);
  assert.equal(new Set(told).size, 1);
});

test("memory is given back", async (context) => {
  const instantiate = context.mock.method(WebAssembly, "instantiate");
  const fresh = await Lobby.create();
  const { memory } = /** @type {any} */ (await instantiate.mock.calls[0].result).exports;
  const sizes = [200, 1000].map((games) => {
    for (let count = 0; count < games; count++) {
      const table = fresh.table(SOLO);
      play(table, 1);
      assert.throws(() => table.act(1, table.save()));
      table.free();
    }
    return memory.buffer.byteLength;
  });
  assert.equal(sizes[1], sizes[0]);
});
