// The package and the static site, in a real Chromium. SITE is the folder that `cargo xtask npm` filled.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { DESK, PHONE, deal, look, nextAsk, press, visit } from "../../../tests/live/web/browser.mjs";
import { Lobby, PACKAGE, natively, setupOf } from "./native.mjs";
import { host } from "./static.mjs";

/** @import {Page} from "playwright-core" */

const SITE = process.env.SITE ?? "target/npm/site";
/** @type {import("../../../arenas/server/web/api.js").Menu} */
const menu = JSON.parse(readFileSync(`${SITE}/web/menu.json`, "utf8"));

test("a bare module script and a Web Worker play the native build's game", async (context) => {
  const setup = setupOf("hat:fog=0.3", ["neural", "bluffer", "actr", "bayes"]);
  const game = `import { Lobby } from "./index.js";
    const table = (await Lobby.create()).table(${JSON.stringify(setup)});
    table.advance();`;
  const files = {
    "worker.js": `${game} postMessage(table.save());`,
    "index.html": `<script type="module">${game}
      new Worker("worker.js", { type: "module" }).onmessage = ({ data }) => (globalThis.saves = [table.save(), data]);
    </script>`,
  };
  const page = await visit(context, await host(context, PACKAGE, files), DESK);
  const [{ saved }] = natively([{ setup }]);
  assert.deepEqual(await (await page.waitForFunction("globalThis.saves")).jsonValue(), [saved, saved]);
});

test("every agent on the site's menu starts", async () => {
  const lobby = await Lobby.create();
  assert.deepEqual(menu.games.map(({ name }) => name), lobby.games().map(({ name }) => name));
  for (const { name, seats, agents } of menu.games) {
    assert.ok(agents.length > 3);
    for (const agent of agents) lobby.table(setupOf(name, Array(seats).fill(agent.name)));
  }
});

/**
 * Names a hat, or else presses one button after another until the controls have gone.
 * @param {Page} page
 */
async function move(page) {
  const words = page.getByLabel("This gift is");
  if ((await words.count()) > 0) return words.fill("hat").then(() => words.press("Enter"));
  await page.evaluate(async () => {
    const asked = document.querySelector(".controls > [data-answered]");
    for (let at = 0; asked?.isConnected; at++) {
      const buttons = document.querySelectorAll("main button:enabled");
      const primary = document.querySelector(".controls .primary:enabled");
      /** @type {HTMLElement} */ (primary ?? buttons[at % buttons.length]).click();
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  });
}

test("each game is dealt on the static site, played for a while, and reviewed", async (context) => {
  const address = await host(context, SITE);
  const page = await visit(context, address, PHONE);
  page.on("dialog", (dialog) => dialog.accept());
  await page.locator(".others select").first().waitFor();
  assert.equal(await page.getByRole("option", { name: "a friend" }).count(), 0);
  for (const title of await page.locator(".game strong").allInnerTexts()) {
    await page.goto(address);
    await deal(page, title);
    for (let moves = 0; !(await nextAsk(page)).includes("Review"); moves++) {
      await (moves < 4 ? move(page) : press(page, "Resign"));
    }
    await press(page, "Review the game");
    await page.locator(".remarks li").first().waitFor();
    await look(page, `site-${title}`);
  }
});

test("a game on the static site outlasts a reload, is listed, and is followed in a second tab", async (context) => {
  const address = await host(context, SITE);
  const page = await visit(context, address, DESK);
  await deal(page, "History Trivia");
  await nextAsk(page);
  await move(page);
  const ask = await nextAsk(page);
  await page.reload();
  assert.equal(await nextAsk(page), ask);
  const tab = await page.context().newPage();
  await tab.goto(address);
  await tab.locator(".waiting a").click();
  assert.equal(await nextAsk(tab), ask);
  await move(tab);
  assert.equal(await nextAsk(page), await nextAsk(tab));
  await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes(".table.")).forEach((key) => localStorage.setItem(key, "{")));
  await page.reload();
  await page.getByRole("alert").getByText("cannot be restored").waitFor();
});

test("the static site plays where the browser refuses storage", async (context) => {
  const page = await visit(context, await host(context, SITE), DESK);
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await deal(page, "Kuhn poker", ["adaptive"]);
  while (!(await nextAsk(page)).includes("Review")) await move(page);
  await press(page, "Review the game");
  await page.locator(".remarks li").first().waitFor();
});
