// The published types admit all that real games send, and refuse what they never would.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { Lobby, PACKAGE, play, setupOf } from "./native.mjs";

const USES = `
import { Lobby, ParlourError, type HatEvent, type PublicView, type Remark, type View } from "parlour";
const lobby = await Lobby.create();
const table = lobby.table({ game: "hat:fog=0.5", seats: [{}, { agent: "easy" }, { agent: "easy" }], seed: 1 });
const events: HatEvent[] = table.view(0).events;
for (const event of events) if (event.type === "claimed") event.object.toUpperCase();
table.act(0, table.view(0).legal[0]);
table.act(0, { type: "claim", object: "hat", text: "Trust me." });
lobby.opponent({ game: "kuhn", agent: "nash", seat: 0 }).observe([{ type: "your_turn", legal: ["bet", 0] }]);
// @ts-expect-error
table.act(0, { type: "fold" });
// @ts-expect-error
table.act(0, { type: "claim", object: "hat", tone: "loud" });
// @ts-expect-error
events[0].object;
// @ts-expect-error
lobby.table({ game: "hat" });
// @ts-expect-error
new ParlourError("bad_save", "").kind === "bad_luck";
`;

test("TypeScript accepts every game's views, and refuses mistakes", async (context) => {
  const lobby = await Lobby.create();
  const facts = new Set();
  for (const { name, params } of lobby.games()) {
    const others = Number(params.find((param) => param.name === "players")?.default ?? 2) - 1;
    const variants = params.flatMap((param) => param.words.map((word) => `${name}:${param.name}=${word}`));
    for (const game of [name, ...variants]) {
      let table;
      try {
        table = lobby.table(setupOf(game, [null, ...Array(others).fill("medium")]));
      } catch {
        assert.notEqual(game, name);
        continue;
      }
      for (let turn = 0; turn < 3 && !table.isOver; turn++) {
        table.advance();
        const view = table.view(0);
        facts.add(`(${JSON.stringify({ ...view, legal: view.legal.slice(0, 5) })}) satisfies View<"${name}">;`);
        play(table, 1);
      }
      play(table, 30);
      table.resign(0);
      facts.add(`(${JSON.stringify(table.view(0))}) satisfies View<"${name}">;`);
      facts.add(`(${JSON.stringify(table.publicView())}) satisfies PublicView<"${name}">;`);
      facts.add(`(${JSON.stringify(table.review(0).slice(0, 9))}) satisfies Remark[];`);
    }
  }
  const folder = mkdtempSync(join(tmpdir(), "parlour-"));
  context.after(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(PACKAGE, join(folder, "node_modules/parlour"));
  writeFileSync(join(folder, "game.mts"), USES + [...facts].join("\n"));
  const flags = ["--noEmit", "--strict", "--target", "es2022", "--module", "nodenext", "game.mts"];
  const { status, stdout } = spawnSync(`${process.env.NODE_PATH}/.bin/tsc`, flags, { cwd: folder, encoding: "utf8" });
  assert.deepEqual([status, stdout.slice(0, 2000)], [0, ""]);
});
