// Visitors to the web table, in a real Chromium. With SCREENSHOTS set to a folder, the tests also take pictures.
// With FROM_DISK set, the page's files come from the checkout, so that an edit needs no build.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

import { serve } from "./serve.mjs";

/** @import {Page} from "playwright-core" */

/** Found by NODE_PATH, which `import` ignores. @type {typeof import("playwright-core")} */
const { chromium } = createRequire(import.meta.url)("playwright-core");

const PROGRAM = process.env.PARLOUR ?? "target/debug/parlour";
export const [DESK, PHONE] = [
  { width: 1100, height: 760 },
  { width: 360, height: 640 },
];
export const NAME = process.env.SCREENSHOTS ? "Ada" : "<img src=x><b>Ada";

/** A name that is not this machine's, so that a page at it has no secure context. It leads to loopback. */
export const ELSEWHERE = "club.test";

const args = [`--host-resolver-rules=MAP ${ELSEWHERE} 127.0.0.1`, "--no-proxy-server"];
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, timeout: 300_000, args });
export const scratch = mkdtempSync(join(tmpdir(), "parlour-"));
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/**
 * A visitor of their own, whose page must raise no error and ask no other site for anything.
 * @param {import("node:test").TestContext} context
 * @param {string} address
 * @param {{width: number, height: number}} viewport
 * @param {{pace?: string, isNewcomer?: boolean}} habits only a newcomer stops to read the rules
 */
export async function visit(context, address, viewport, { pace = "instant", isNewcomer = false } = {}) {
  const reducedMotion = pace === "instant" ? "reduce" : "no-preference";
  const page = await (await browser.newContext({ viewport, reducedMotion, hasTouch: viewport !== DESK })).newPage();
  /** @type {string[]} */
  const faults = [];
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? 120_000));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security") && faults.push(message.text()));
  page.on("request", (request) => new URL(request.url()).host !== new URL(address).host && faults.push(request.url()));
  context.after(async () => {
    await page.context().close();
    assert.deepEqual(faults, []);
  });
  await page.addInitScript((chosen) => localStorage.setItem("parlour.v1.pace", chosen), pace);
  if (!isNewcomer) {
    await page.addInitScript(() => {
      const close = () => document.querySelector("dialog")?.close();
      new MutationObserver(close).observe(document, { subtree: true, attributeFilter: ["open"] });
    });
  }
  if (process.env.FROM_DISK) {
    await page.context().route("**/web/**", (route) => {
      const [, , game, file] = new URL(route.request().url()).pathname.split("/");
      const path = file ? `games/${game}/web/${file}` : `arenas/server/web/${game}`;
      return route.fulfill({ path: fileURLToPath(new URL(`../../../${path}`, import.meta.url)) });
    });
  }
  await page.goto(address);
  return page;
}

/**
 * @param {import("node:test").TestContext} context
 * @param {string[]} flags
 */
export async function start(context, flags) {
  const server = await serve(PROGRAM, flags);
  context.after(server.stop);
  return server;
}

/**
 * Checks that nothing sticks out sideways, and takes a picture if asked to.
 * @param {Page} page
 * @param {string} name
 */
export async function look(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${name} is too wide`);
  assert.doesNotMatch(await page.locator("body").innerText(), /`|undefined|NaN/, name);
}

/**
 * Waits until the page wants something new, and returns its words.
 * @param {Page} page
 */
export async function nextAsk(page) {
  const handle = await page.waitForFunction(
    () => {
      const ask = document.querySelector(".controls > :not(.muted, [data-answered])");
      for (const part of ask?.parentElement?.children ?? []) part.setAttribute("data-answered", "");
      return ask?.parentElement?.textContent;
    },
    undefined,
    { polling: 20 },
  );
  return String(await handle.jsonValue());
}

/**
 * @param {Page} page
 * @param {string} name
 */
export const press = (page, name) => page.getByRole("button", { name }).click();

/**
 * @param {Page} page
 * @param {string} text
 */
export async function enter(page, text) {
  await page.keyboard.insertText(text);
  await page.keyboard.press("Enter");
}

/**
 * What a player with a good memory would know, from their own seat's events.
 * @param {Page} page
 * @returns {Promise<string>}
 */
export function giftInHand(page) {
  return page.evaluate(async () => {
    const [[place, { token }]] = JSON.parse(String(localStorage.getItem("parlour.v1.seats")));
    const response = await fetch(`v1/tables/${place.split("/")[0]}`, { headers: { Authorization: `Bearer ${token}` } });
    /** @type {{type: string, card?: number, object?: string}[]} */
    const events = (await response.json()).events;
    return String(events.findLast(({ type, card }) => type === "turned" && card === events.at(-1)?.card)?.object);
  });
}

/**
 * Deals a game from the first screen.
 * @param {Page} page
 * @param {string} title
 * @param {string[]} others agents, or "a friend"; without any, the game's usual opponents
 * @param {Record<string, string>} houseRules
 */
export async function deal(page, title, others = [], houseRules = {}) {
  await page.locator(".game").getByText(title, { exact: true }).click();
  const seats = page.locator(".others select");
  while (others.length > 0 && (await seats.count()) < others.length) await press(page, "Add a player");
  while (others.length > 0 && (await seats.count()) > others.length) await press(page, "Remove player 2");
  for (const [at, other] of others.entries()) await seats.nth(at).selectOption(other);
  if (Object.keys(houseRules).length > 0) await page.getByText("House rules").click();
  for (const [label, value] of Object.entries(houseRules)) await page.getByLabel(label, { exact: true }).selectOption(value);
  await press(page, "Deal");
  await page.locator(".controls").waitFor({ state: "attached" });
}

/**
 * Opens a host's link as a friend, and joins.
 * @param {import("node:test").TestContext} context
 * @param {Page} host
 * @param {{pace?: string}} habits
 */
export async function befriend(context, host, habits = {}) {
  const friend = await visit(context, await host.getByLabel("Invite player 2").inputValue(), PHONE, habits);
  await friend.getByLabel("Your name").fill("Grace");
  await press(friend, "Join the game");
  await friend.locator(".controls").waitFor({ state: "attached" });
  return friend;
}

/**
 * Checks that the buttons asked for can be pressed without scrolling, and lie over no card.
 * @param {Page} page
 */
export async function assertInSight(page) {
  const faults = await page.evaluate(() => {
    const { top, bottom } = /** @type {Element} */ (document.querySelector(".controls")).getBoundingClientRect();
    const things = [...document.querySelectorAll(".card, .plate, .place")];
    const covered = things.filter((thing) => thing.getBoundingClientRect().bottom > top + 1);
    return [...(bottom > innerHeight + 1 ? ["the controls are below the fold"] : []), ...covered.map((thing) => thing.className)];
  });
  assert.deepEqual(faults, []);
}
