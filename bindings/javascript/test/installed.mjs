// The packed file as a user meets it: installed outside the checkout, run by Node, and bundled for a browser.
// `cargo xtask release-check npm` runs this, with the file in PACKED and the bundler in VITE.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { DESK, scratch, visit } from "../../../tests/live/web/browser.mjs";
import { host } from "./static.mjs";

const { PACKED = "", VITE = "" } = process.env;
const SCORES = /^Scores: .*-3/m;
/** @type {(program: string, ...words: string[]) => string} */
const run = (program, ...words) => execFileSync(program, words, { cwd: scratch, encoding: "utf8" });

const examples = [...readFileSync("docs/javascript.md", "utf8").matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
const [example] = examples;
writeFileSync(join(scratch, "package.json"), "{}");
writeFileSync(join(scratch, "game.mjs"), example);
run("npm", "install", "--offline", "--no-audit", "--no-fund", PACKED);

test("the packed file, which is gzipped, is under 1.5 MB", (context) => {
  context.diagnostic(`${statSync(PACKED).size} bytes`);
  assert.ok(statSync(PACKED).size < 1_500_000);
});

test("the manual's game has at most 15 lines, and Node plays it", () => {
  assert.ok(example.trimEnd().split("\n").length <= 15);
  assert.match(run(process.execPath, "game.mjs"), SCORES);
});

test("Node plays the manual's lone opponent", () => {
  writeFileSync(join(scratch, "opponent.mjs"), examples.find((code) => code.includes("lobby.opponent")) ?? "");
  assert.match(run(process.execPath, "opponent.mjs"), /^(fold|call|raise) 3$/m);
});

test("the README links to no file that the package lacks", () => {
  const readme = readFileSync(join(scratch, "node_modules/parlour/README.md"), "utf8");
  assert.doesNotMatch(readme, /\]\((?!#|https:)/);
  assert.ok(readme.includes(example) && readme.includes("`docs/frontends.md`"));
});

test("a browser plays the manual's game, once Vite has bundled it", async (context) => {
  const log = "<script>console.log = (...words) => (globalThis.last = words.join(' '))</script>";
  writeFileSync(join(scratch, "index.html"), `${log}<script type="module" src="game.mjs"></script>`);
  run(VITE, "build", "--base", "./", "--target", "es2022");
  const page = await visit(context, await host(context, join(scratch, "dist")), DESK);
  await page.waitForFunction("globalThis.last?.startsWith('Scores')");
  assert.match(await page.evaluate("last"), SCORES);
});
