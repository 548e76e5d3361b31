// Each game's table is played to the end.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { DESK, NAME, PHONE, assertInSight, befriend, deal, enter, giftInHand, look, nextAsk, press, scratch, start, visit } from "./browser.mjs";

test("That's Not a Hat is played to the end by keyboard, and reviewed", async (context) => {
  const page = await visit(context, (await start(context, ["--seed", "11"])).url.href, DESK);
  await page.getByLabel("Your name").fill(NAME);
  await page.getByLabel("Player 3", { exact: true }).selectOption("liar");
  await look(page, "setup");
  await page.getByLabel("Your name").press("Enter");
  await page.waitForURL(/#table/);
  await page.getByRole("button", { name: "Ready" }).waitFor();
  assert.equal(await page.locator(".card:not(.down)").count(), 5);
  const gift = String(await page.locator(".card").last().getAttribute("aria-label"));
  await page.keyboard.press("Enter");
  await page.getByLabel("This gift is").fill("xylophone");
  await page.keyboard.press("Enter");
  await page.getByRole("alert").getByText("“xylophone” is not an object").waitFor();
  await page.reload();
  await nextAsk(page);
  assert.equal(await page.locator(".caption").textContent(), "", "a reload shows nothing again");
  await page.keyboard.insertText(gift.slice(0, 2));
  await look(page, "hat-claim");
  await enter(page, `${gift.slice(2)}!`);
  let answers = 0;
  for (let ask = await nextAsk(page); !ask.includes("Review"); ask = await nextAsk(page)) {
    if (ask.includes("This gift is")) await enter(page, answers < 6 ? await giftInHand(page) : "hat?");
    else {
      assert.equal(await page.locator(".card.down .front *").count(), 0, "a hidden face is not in the page");
      if (++answers === 2) await look(page, "hat");
      await page.keyboard.press(answers % 5 === 0 ? "r" : "a");
    }
  }
  assert.ok(answers > 1);
  assert.equal(await page.getByRole("img", { name: "3 penalties" }).count(), 1);
  await press(page, "Review the game");
  await page.locator(".remarks").getByText(`${NAME} confidently tells`).waitFor();
  assert.ok((await page.locator(".belief").count()) > 0);
  assert.match(await page.locator(".beliefs h3").first().innerText(), /^\w+ thought the card was$/);
  for (const score of await page.locator(".scores li").allInnerTexts()) assert.match(score, /\w: \d penalt(y|ies)$/);
  assert.equal(await page.locator("img, b").count(), 0);
  await page.locator(".ending").evaluate((ending) => ending.scrollIntoView());
  await look(page, "review");
});

test("History Trivia is played to the end on a phone", async (context) => {
  const page = await visit(context, (await start(context, ["--seed", "2"])).url.href, PHONE);
  await page.getByText("History Trivia", { exact: true }).click();
  await page.getByLabel("Player 2", { exact: true }).selectOption("expert");
  await look(page, "setup-phone");
  await press(page, "Deal");
  await page.locator(".trivia").waitFor();
  let answers = 0;
  for (let ask = await nextAsk(page); !ask.includes("Review"); ask = await nextAsk(page)) {
    if (ask.includes("Choose") && ++answers === 3) await look(page, "trivia-phone");
    if (ask.includes("Fill")) assert.equal(await page.locator(".options .right").count(), 1, "the answer is shown");
    await page.locator("main button:enabled").first().click();
  }
  assert.ok(answers >= 4);
  assert.equal(await page.locator(".covered", { hasText: "5/5" }).count(), 1);
  await press(page, "Review the game");
  await page.locator(".remarks").waitFor();
  const wrong = page.locator(".remarks li", { has: page.locator(".label", { hasText: "wrong" }) });
  assert.ok((await wrong.count()) > 0);
  for (const row of await wrong.all()) assert.match(await row.locator(".truth").innerText(), /^The right answer was “.+”/);
  await wrong.first().scrollIntoViewIfNeeded();
  await look(page, "review-phone");
});

test("a friend joins by link, wilds win, and the game outlives a restart", async (context) => {
  const bank = join(scratch, "bank.jsonl");
  const question = (/** @type {number} */ n) => ({
    question: `&lt;i&gt;Say&lt;/i&gt; ${n}`,
    answer: `${n}`,
    category: `Kind ${n % 5}`,
  });
  writeFileSync(bank, Array.from({ length: 300 }, (_, n) => JSON.stringify(question(n))).join("\n"));
  const flags = ["--game", `trivia:bank=${bank}`, "--out", join(scratch, "out")];
  const server = await start(context, flags);
  const host = await visit(context, server.url.href, DESK);
  await press(host, "Remove player 3");
  await host.getByLabel("Player 2", { exact: true }).selectOption("a friend");
  await press(host, "Deal");
  const friend = await befriend(context, host);
  await host.locator(".hand", { hasText: "Grace" }).waitFor();
  assert.equal(await host.getByLabel("Invite player 2").count(), 0);

  await server.stop();
  await host.getByRole("alert").getByText("cannot be reached").waitFor();
  await start(context, [...flags, "--port", server.url.port]);
  await host.getByRole("alert").getByText("cannot be reached").waitFor({ state: "detached" });

  // The host takes four cards of one kind, for a wild, and then three other kinds. The friend never scores.
  for (const [turn, key] of ["1", "1", "1", "1", "2", "3", "4"].entries()) {
    for (const page of turn < 6 ? [host, friend] : [host]) {
      await nextAsk(page);
      await page.keyboard.press(page === host ? key : "5");
      await nextAsk(page);
      const asked = String(await page.locator(".question h2").textContent());
      if (page === host && turn === 5) await look(page, "trivia");
      await enter(page, page === host ? asked.replace("<i>Say</i> ", "") : "no idea");
      if ((await nextAsk(page)).includes("Fill")) await page.keyboard.press(page === host ? "1" : "5");
    }
  }
  await host.getByRole("heading", { name: "You win!" }).waitFor();
  await friend.getByRole("heading", { name: "Player 1 wins" }).waitFor();
  assert.equal(await friend.locator(".wild").textContent(), "★ 1 wild");
});

test("cards flip and travel on a full table at phone width", async (context) => {
  const page = await visit(context, (await start(context, ["--seed", "3"])).url.href, PHONE, { pace: "brisk" });
  for (let added = 0; added < 4; added += 1) await press(page, "Add a player");
  await press(page, "Deal");
  await page.getByRole("button", { name: "Ready" }).waitFor();
  await look(page, "hat-phone");
  const moved = await page.evaluateHandle(() => {
    const properties = new Set();
    addEventListener("transitionrun", (event) => properties.add(event.propertyName));
    return properties;
  });
  await press(page, "Ready");
  await page.getByLabel("This gift is").waitFor();
  await page.waitForFunction((properties) => properties.has("transform") && properties.has("top"), moved);
  await look(page, "hat-phone-claim");
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Resign");
  await page.getByRole("heading", { name: "You resigned" }).waitFor();
});

test("Leduc shows the pot, the price and why it was won, and a key keeps its meaning", async (context) => {
  const host = await visit(context, (await start(context, ["--seed", "5"])).url.href, DESK);
  await deal(host, "Leduc poker", ["a friend"]);
  const friend = await befriend(context, host);
  /** @type {[import("playwright-core").Page, string, string[], number][]} */
  const bets = [
    [host, "c", ["Check", "Raise 2"], 2],
    [friend, "r", ["Check", "Raise 2"], 2],
    [host, "r", ["Fold", "Call 2", "Raise 2"], 4],
    [friend, "c", ["Fold", "Call 2"], 8],
    [host, "r", ["Check", "Raise 4"], 10],
    [friend, "c", ["Fold", "Call 4", "Raise 4"], 14],
  ];
  for (const [at, [page, key, offered, pot]] of bets.entries()) {
    await nextAsk(page);
    const labels = await page.locator(".bets > :enabled").evaluateAll((all) => all.map((each) => each.lastChild?.textContent));
    assert.deepEqual([labels, await page.locator(".figure").innerText()], [offered, String(pot)]);
    assert.equal(await page.getByRole("img", { name: "a hidden card" }).count(), 1);
    if (at === 1) assert.equal(await page.locator(".caption").innerText(), "Player 1 checks.");
    if (at >= 4) await look(page, page === host ? "leduc" : "leduc-phone");
    await assertInSight(page);
    await page.keyboard.press(key);
  }
  const verdict = await host.locator(".why").innerText();
  const won = await host.getByRole("heading", { level: 2, name: /win/ }).innerText();
  assert.match(verdict, /^(You take|Grace takes) the pot of 18 chips: a .+ beats a \w+\.$/);
  assert.equal(verdict.startsWith("You"), won === "You win!");
  assert.match(await host.locator(".scores").innerText(), /won 9 chips[^]*lost 9 chips/);
  await look(host, "leduc-end");
});

/**
 * The first screen of a server whose one game seems to bring no picture.
 * @param {import("node:test").TestContext} context
 * @param {string} game
 */
async function withoutPicture(context, game) {
  const { url } = await start(context, ["--seed", "11", "--game", game]);
  const page = await visit(context, new URL("openapi.json", url).href, PHONE);
  await page.route("**/v1/menu", async (route) => {
    const menu = await (await route.fetch()).json();
    menu.games[0].picture = [];
    await route.fulfill({ json: menu });
  });
  await page.goto(url.href);
  return page;
}

test("the plain table takes free text", async (context) => {
  const page = await withoutPicture(context, "trivia:answers=open,players=2");
  await deal(page, "Trivia");
  await nextAsk(page);
  await page.keyboard.press("1");
  await nextAsk(page);
  await enter(page, "<b>no idea");
  await page.locator(".story").getByText('answers "<b>no idea", which is wrong').waitFor();
});

test("a plugin's game is played with only its rules, and with the manual's picture", async (context) => {
  const read = (/** @type {string} */ path) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");
  const picture = /^```js\r?\n(.*?)^```/ms.exec(read("docs/server.md"))?.[1];
  const pictured = `\n\nclass Drawn(Mine):\n    """The same."""\n\n    picture = ${JSON.stringify({ "table.js": picture })}\n`;
  const plugin = join(scratch, "game.py");
  writeFileSync(plugin, read("plugins/examples/python/game.py") + pictured);
  const { url } = await start(context, ["--plugin", plugin]);
  for (const title of ["Mine", "Last word"]) {
    const page = await visit(context, url.href, DESK, { isNewcomer: true });
    await deal(page, title, ["random"]);
    await press(page, "Play");
    await page.locator("main > :is(.stack, .panel)").getByText(/Player 1 rolls a \d/).waitFor();
    assert.equal(await page.locator(".story").count(), title === "Mine" ? 1 : 0);
    await look(page, `plugin-${title.length}`);
    await press(page, "Claim 6");
    await press(page, "Review the game");
    await page.locator(".remarks").getByText("Player 1 claims a 6.").waitFor();
  }
});

test("a game without a picture is played at the plain table, among hundreds of actions", async (context) => {
  const page = await withoutPicture(context, "hat:label=plain");
  await deal(page, "Hat: plain");
  await nextAsk(page);
  assert.equal(await page.locator(".moves button").count(), 330);
  await look(page, "plain-phone");
  await assertInSight(page);
  await page.keyboard.insertText("kite");
  assert.equal(await page.locator(".moves button:visible").count(), 3);
  await enter(page, " hesi");
  await page.locator(".story").getByText(/hesitantly tells .* the kite/).first().waitFor();
  for (let ask = await nextAsk(page); !ask.includes("Review"); ask = await nextAsk(page)) {
    if (ask.includes("Refuse")) await page.keyboard.press("2");
    else await page.locator(".moves button").first().click();
  }
  await press(page, "Review the game");
  await page.locator(".remarks li").first().waitFor();
});

test("Kuhn poker calls a pass a check or a fold, and says which card won", async (context) => {
  const host = await visit(context, (await start(context, ["--seed", "1"])).url.href, PHONE);
  await deal(host, "Kuhn poker", ["a friend"]);
  const friend = await befriend(context, host);
  await press(host, "Check");
  await press(friend, "Bet 1");
  await host.getByText("It costs 1 chip to stay in.").waitFor();
  assert.deepEqual(await host.locator(".bets > :enabled").allInnerTexts(), ["Fold", "Call 1"]);
  await look(host, "kuhn-phone");
  await press(host, "Call 1");
  const verdict = await host.locator(".why").innerText();
  assert.match(verdict, /^(You take|Grace takes) the pot of 4 chips: a (king|queen) beats a (queen|jack)\.$/);
  assert.equal(verdict.startsWith("You"), (await host.locator(".ending h2").innerText()) === "You win!");
  await press(host, "Review the game");
  await host.locator(".remarks").waitFor();
  await look(host, "kuhn-review");
});

for (const [size, viewport, others] of /** @type {const} */ ([["", DESK, 2], ["-phone", PHONE, 5]])) {
  test(`Liar's Dice is played out against ${others}, and each count is of the dice that are shown`, async (context) => {
    const page = await visit(context, (await start(context, ["--seed", "4"])).url.href, viewport);
    await deal(page, "Liar's Dice", Array(others).fill("counter"));
    let [counts, turns] = [0, 0];
    for (let ask = await nextAsk(page); !ask.includes("Review"); ask = await nextAsk(page)) {
      if (ask.includes("Ready")) {
        assert.equal(await page.locator(".die.counts").count(), Number(/had (?:only )?(\d+)/.exec(ask)?.[1]));
        if (++counts === 1) await look(page, `dice-count${size}`);
        await press(page, "Ready");
        continue;
      }
      assert.equal(await page.locator(".opposite .pip").count(), 0, "no other seat's die is in the page");
      if (++turns === 2) await look(page, `dice${size}`);
      await assertInSight(page);
      if (turns === 1) for (const key of ["3", "+"]) await page.keyboard.press(key);
      if (turns === 1) assert.match(await page.locator(".controls .primary").innerText(), /Bid 2 threes$/);
      const mayChallenge = await page.getByRole("button", { name: "Liar!" }).isEnabled();
      await page.keyboard.press(mayChallenge && (turns % 3 === 0 || !ask.includes("Bid")) ? "l" : "b");
    }
    assert.ok(counts >= 2);
    assert.equal(await page.locator(".scores li", { hasText: "left" }).count(), 1);
  });

  test(`Cheat is played to the end against ${others}, with the hand that the game dealt`, async (context) => {
    const page = await visit(context, (await start(context, ["--seed", "6"])).url.href, viewport);
    await deal(page, "Cheat", Array(others).fill("liar"), { Ranks: others > 2 ? "13" : "7" });
    let [plays, answers] = [0, 0];
    const numbers = async (/** @type {string} */ selector) =>
      (await page.locator(selector).allInnerTexts()).reduce((sum, text) => sum + Number(/\d+/.exec(text)?.[0]), 0);
    for (let ask = await nextAsk(page); !ask.includes("Review"); ask = await nextAsk(page)) {
      assert.equal(await numbers(".held"), await numbers(".own .note"));
      assert.equal(await numbers(".note, .middle figure:first-child figcaption"), others > 2 ? 52 : 28);
      if (ask.includes("Let it go")) {
        if (++answers === 6) await look(page, `cheat-answer${size}`);
        await page.keyboard.press(answers % 7 === 0 ? "c" : "g");
        continue;
      }
      // It lies with two cards at first, and then only when it must.
      const picks = plays < 2 ? [".rank >> nth=0", ".rank >> nth=-1"] : [(await page.locator(".due").count()) ? ".due" : ".rank >> nth=0"];
      for (const pick of picks) await page.locator(pick).click();
      if (++plays === 2) await look(page, `cheat${size}`);
      await assertInSight(page);
      await page.keyboard.press("p");
    }
    assert.ok(plays >= 2 && answers >= 4);
    assert.equal(await page.locator(".scores li", { hasText: ": 0 cards left" }).count(), 1);
    await press(page, "Review the game");
    await page.locator(".remarks").scrollIntoViewIfNeeded();
    await look(page, `cheat-review${size}`);
  });
}
