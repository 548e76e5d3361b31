// Opponents' manners, the adaptive opponent, table talk and response times, at the web table.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { DESK, PHONE, assertInSight, befriend, deal, look, nextAsk, press, scratch, start, visit } from "./browser.mjs";

test("an opponent thinks and then speaks, and the adaptive one remembers the last game", async (context) => {
  const page = await visit(context, (await start(context, ["--seed", "1"])).url.href, PHONE, { pace: "normal" });
  const aim = page.getByLabel("Your share of the wins");
  const choose = async () => {
    await page.locator(".game").getByText("Kuhn poker").click();
    assert.equal(await aim.isVisible(), false);
    await page.getByLabel("Player 2", { exact: true }).selectOption("adaptive");
  };
  await choose();
  await aim.selectOption("65%");
  await look(page, "adaptive-phone");
  await page.evaluate(() => {
    /** @type {string[]} */
    const seen = (Object(window).seen = []);
    const record = () => seen.push([".controls", ".voice"].map((part) => document.querySelector(part)?.textContent).join("|"));
    new MutationObserver(record).observe(document, { subtree: true, childList: true });
  });
  await press(page, "Deal");
  await press(page, "Bet 1");
  await page.locator(".ending").waitFor();
  assert.ok((await page.evaluate(() => Object(window).seen)).includes("adaptive is thinking…|"));
  assert.match(await page.locator(".voice").innerText(), /^adaptive: “.+”$/);
  await look(page, "manner-phone");
  const hasWon = (await page.locator(".ending h2").innerText()) === "You win!";
  await page.getByRole("link", { name: "New game" }).click();
  await choose();
  assert.equal(await aim.inputValue(), "0.65");
  const level = Number(/level (\d\.\d) of 3/.exec(await page.locator("main").innerText())?.[1]);
  assert.ok(hasWon ? level > 1 : level < 1, `level ${level}`);
});

test("an agent that needs the smallest table cannot be chosen for a larger one", async (context) => {
  const page = await visit(context, (await start(context, ["--game", "liars_dice:sides=3"])).url.href, DESK);
  const nash = page.locator(".others select").first().locator("option[value=nash]");
  assert.equal(await nash.isDisabled(), true);
  await press(page, "Remove player 3");
  await page.getByText("House rules").click();
  for (const select of await page.locator("details select").all()) await select.selectOption({ index: 0 });
  assert.equal(await nash.isDisabled(), false);
});

test("table talk stays text, keeps to its limit, and is there after a reload", async (context) => {
  const host = await visit(context, (await start(context, [])).url.href, DESK);
  await deal(host, "That's Not a Hat", ["a friend", "easy"], { "Table talk": "on" });
  const friend = await befriend(context, host);
  for (const page of [host, friend]) await press(page, "Ready");
  const [say, line] = [host.getByLabel("Say with your next move"), "<img src=x> really: it is ".padEnd(200, "w")];
  await say.click();
  await host.keyboard.insertText(`${line} and more`);
  await host.getByLabel("This gift is").fill("kite!");
  await host.keyboard.press("Enter");
  for (const reloads of [false, true]) {
    if (reloads) await friend.reload();
    await friend.locator(".talk li").waitFor();
    assert.equal(await friend.locator(".talk").textContent(), `Player 1: ${line}`);
    await look(friend, "talk-phone");
  }
  await host.waitForFunction(() => Object(document.querySelector(".voices input")).value === "");
  assert.equal(await friend.locator("img").count(), 0);
});

test("response times are sent only where the server records them, and every screen says so", async (context) => {
  for (const flags of [["--record-times"], []]) {
    const { url } = await start(context, ["--out", join(scratch, `times-${flags.length}`), ...flags]);
    const host = await visit(context, url.href, PHONE);
    const notices = (/** @type {typeof host} */ page) =>
      page.locator(".timing").evaluateAll((all) => all.filter((each) => each.getBoundingClientRect().bottom < innerHeight).length);
    await host.getByLabel("Your name").waitFor();
    assert.equal(await notices(host), flags.length);
    await deal(host, "Kuhn poker", ["a friend"]);
    const guest = await visit(context, await host.getByLabel("Invite player 2").inputValue(), PHONE);
    await guest.getByLabel("Your name").waitFor();
    await nextAsk(host);
    assert.deepEqual([await notices(host), await notices(guest)], [flags.length, flags.length]);
    await assertInSight(host);
    await look(host, `times-${flags.length}`);
    await host.waitForTimeout(300);
    const [request] = await Promise.all([host.waitForRequest(/actions/), press(host, "Check")]);
    const { seconds } = request.postDataJSON();
    assert.ok(flags.length > 0 ? seconds >= 0.29 : seconds === undefined, `${seconds} s`);
  }
});
