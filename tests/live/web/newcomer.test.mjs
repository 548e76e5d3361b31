// What a newcomer meets around the game itself: rules, reloads, links, slips of the finger, and a small screen.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";

import { DESK, ELSEWHERE, PHONE, assertInSight, befriend, deal, enter, giftInHand, look, nextAsk, press, scratch, start, visit } from "./browser.mjs";

/** @import {Page} from "playwright-core" */

const HAT = "That's Not a Hat";

/**
 * Reloads, and returns all the words that the page held in each frame that it painted, or between them.
 * @param {Page} page
 * @returns {Promise<string[]>}
 */
async function framesOfAReload(page) {
  await page.addInitScript(() => {
    /** @type {string[]} */
    const frames = (Object(window).painted = []);
    const record = () => frames.push(document.querySelector("main")?.innerHTML ?? "");
    const eachFrame = () => record() && requestAnimationFrame(eachFrame);
    eachFrame();
    new MutationObserver(record).observe(document, { subtree: true, childList: true, attributes: true });
  });
  await page.reload();
  await page.locator(".card.down").waitFor();
  const cardsAppear = await page.evaluate(() => Object(window).painted.length);
  await page.waitForFunction((from) => Object(window).painted.length > from + 30, cardsAppear);
  return page.evaluate(() => Object(window).painted);
}

test("no frame after a reload holds a gift that is face down, for its giver or a friend", async (context) => {
  const habits = { pace: "brisk" };
  const host = await visit(context, (await start(context, ["--seed", "11"])).url.href, DESK, habits);
  await deal(host, HAT, ["a friend", "easy"]);
  const friend = await befriend(context, host, habits);
  const gift = new RegExp(`\\b${await giftInHand(host)}\\b`);
  for (const page of [host, friend]) {
    await page.getByRole("button", { name: "Ready" }).waitFor();
    assert.match(await page.locator("main").innerHTML(), gift);
    await press(page, "Ready");
    await page.locator(".card.down").waitFor();
    if (page === friend) await page.waitForFunction(() => !document.querySelector(".card.down .front *"));
    const frames = await framesOfAReload(page);
    assert.ok(frames.filter((frame) => frame.includes("face down")).length >= 30);
    assert.equal(frames.filter((frame) => gift.test(frame)).length, 0);
  }
});

test("the rules come before the first card, say that you may lie, and stop the game", async (context) => {
  const page = await visit(context, (await start(context, [])).url.href, PHONE, { pace: "brisk", isNewcomer: true });
  await page.getByText("How to play").click();
  await page.getByText("House rules").click();
  assert.doesNotMatch(await page.locator("main").innerText(), /_/);
  await look(page, "setup-phone-open");
  await deal(page, HAT);
  assert.match(await page.getByRole("dialog").innerText(), /\blie\b/);
  await page.waitForTimeout(1000);
  assert.equal(await page.locator(".card").count(), 0);
  await look(page, "rules-phone");
  await press(page, "Play");
  await page.getByRole("button", { name: "Ready" }).waitFor();
  await page.evaluate(() => {
    for (const name of ["Ready", "Rules"]) [...document.querySelectorAll("button")].find((each) => each.textContent === name)?.click();
  });
  await page.waitForTimeout(3000);
  assert.equal(await page.locator(".card.down").count(), 0);
  await press(page, "Play");
  await page.getByLabel("This gift is").waitFor();
  await page.reload();
  await page.getByLabel("This gift is").waitFor();
  assert.equal(await page.getByRole("dialog").count(), 0, "they open by themselves once");
});

test("a friend joins over plain HTTP by a name that is not localhost", async (context) => {
  const probe = createServer().listen(0, "127.0.0.1");
  await new Promise((resolve) => probe.on("listening", resolve));
  const { port } = Object(probe.address());
  await new Promise((resolve) => probe.close(resolve));
  const origin = `http://${ELSEWHERE}:${port}`;
  await start(context, ["--port", String(port), "--allow-origin", origin]);
  const host = await visit(context, `${origin}/`, DESK);
  assert.equal(await host.evaluate(() => isSecureContext), false);
  await deal(host, "Leduc poker", ["a friend"]);
  await press(host, "Copy");
  await host.getByRole("button", { name: "Copied" }).waitFor();
  await host.evaluate(() => document.body.appendChild(document.createElement("textarea")).focus());
  await host.keyboard.press("ControlOrMeta+V");
  assert.match(await host.locator("textarea").inputValue(), new RegExp(`^${origin}/#join/\\w+/1/\\w+$`));
  const friend = await befriend(context, host);
  await press(host, "Raise 2");
  await press(friend, "Fold");
  await host.getByText("Grace folded. You take the pot of 4 chips.").waitFor();
});

test("a host's own link takes no seat, a seat can be given back, and a dead link says so", async (context) => {
  const out = join(scratch, "links");
  const host = await visit(context, (await start(context, ["--out", out])).url.href, DESK);
  await deal(host, "Leduc poker", ["a friend"]);
  const link = await host.getByLabel("Invite player 2").inputValue();
  await host.goto(link);
  await host.getByRole("heading", { name: "This link is for your friend" }).waitFor();
  await look(host, "own-link");
  await press(host, "Back to your seat");

  const otherDevice = await befriend(context, host);
  await host.getByLabel("Invite player 2").waitFor({ state: "detached" });
  await press(otherDevice, "Give it back");
  assert.equal(await host.getByLabel("Invite player 2").inputValue(), link);

  host.once("dialog", (dialog) => dialog.accept());
  await press(host, "Resign");
  await host.getByRole("heading", { name: "You resigned" }).waitFor();
  const late = await visit(context, link, PHONE);
  await late.getByRole("alert").getByText("The game is over").waitFor();
  assert.ok(!readdirSync(out).includes("games"));
});

test("slips of the finger open no second table and lose no game", async (context) => {
  const out = join(scratch, "slips");
  const page = await visit(context, (await start(context, ["--out", out])).url.href, PHONE);
  await page.getByRole("button", { name: "Deal" }).dblclick();
  await page.getByRole("button", { name: "Ready" }).waitFor();
  assert.equal(readdirSync(join(out, "tables")).length, 1);

  page.once("dialog", (dialog) => dialog.dismiss());
  await page.getByRole("link", { name: "Parlour" }).click();
  assert.match(page.url(), /#table/);
  page.once("dialog", (dialog) => dialog.accept());
  await page.getByRole("link", { name: "Parlour" }).click();
  await page.getByRole("heading", { name: "Games in progress" }).waitFor();
  await look(page, "waiting-phone");
  await page.getByRole("link", { name: HAT }).click();
  await page.getByRole("button", { name: "Ready" }).waitFor();

  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Resign");
  await page.getByRole("heading", { name: "You resigned" }).waitFor();
  const review = page.getByRole("button", { name: "Review the game" });
  await review.scrollIntoViewIfNeeded();
  const { x, y, width, height } = Object(await review.boundingBox());
  await page.touchscreen.tap(x + width - 5, y + height / 2);
  await page.getByLabel("Show").waitFor();
  await page.touchscreen.tap(x + width - 5, y + height / 2);
  await page.waitForTimeout(500);
  assert.match(page.url(), /#table/);
  await page.getByRole("link", { name: "New game" }).click();
  await page.getByRole("button", { name: "Deal" }).waitFor();
  assert.equal(await page.getByRole("heading", { name: "Games in progress" }).count(), 0);
});

test("a move made while the connection is lost is sent when it is back, and the notice goes", async (context) => {
  const page = await visit(context, (await start(context, [])).url.href, DESK);
  await deal(page, "Leduc poker", ["a friend"]);
  await page.route("**/actions*", (route) => route.abort());
  await press(page, "Check");
  const notice = page.getByRole("alert").getByText("cannot be reached");
  await notice.waitFor();
  await page.unroute("**/actions*");
  await page.getByText("Waiting for Player 2").waitFor();
  assert.equal(await notice.count(), 0);
});

test("on a phone no name covers a card, and what is asked for is in sight, at any table", async (context) => {
  const { url } = await start(context, ["--seed", "7"]);
  const page = await visit(context, url.href, PHONE);
  const overlaps = () =>
    page.evaluate(() => {
      const [plates, cards] = [".plate", ".card"].map((kind) => [...document.querySelectorAll(kind)].map((each) => each.getBoundingClientRect()));
      /** @type {(a: DOMRect, b: DOMRect) => boolean} */
      const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      return plates.filter((plate) => [...cards, ...plates].some((other) => meet(plate, other))).length;
    });
  for (const [players, gifts] of [[3, 1], [4, 1], [5, 1], [5, 2], [6, 1], [7, 2], [8, 1], [8, 2]]) {
    await page.goto(url.href);
    const others = [...Array(players - 2).fill("trusting"), gifts === 1 ? "a friend" : "trusting"];
    await deal(page, HAT, others, { Gifts: String(gifts) });
    for (const step of ["ready", "claim"]) {
      await nextAsk(page);
      await look(page, `hat-phone-${players}-${gifts}-${step}`);
      assert.equal(await overlaps(), 0, `${players} players, ${gifts} gifts, ${step}`);
      await assertInSight(page);
      if (step === "ready") await press(page, "Ready");
      else await enter(page, "hat");
    }
  }
});

test("a game can be dealt when the browser's storage is full", async (context) => {
  const page = await visit(context, (await start(context, [])).url.href, DESK);
  await page.evaluate(() => {
    localStorage.setItem("parlour.v1.seats", "[]");
    Storage.prototype.setItem = () => {
      throw new DOMException("there is no room", "QuotaExceededError");
    };
  });
  await deal(page, "Leduc poker", ["a friend"]);
  await page.locator(".bets").waitFor();
});
