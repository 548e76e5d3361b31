// Chooses the screen by the address. A token is only ever in the fragment, which no server is sent.

import { call } from "./api.js";
import { joinScreen } from "./join.js";
import { alertLine, fill, make, reason } from "./kit.js";
import { seatAt } from "./seats.js";
import { gamesInProgress, setupScreen } from "./setup.js";
import { sitDown } from "./table.js";

const [main, tools, brand] = ["main", "tools", "brand"].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));

/** @type {Promise<import("./api.js").Menu>} */
const asked = call("menu");

async function route() {
  const menu = await asked;
  const [, screen, id, number, invitation] = /^#(table|join)\/(\w+)\/(\d)(?:\/(\w+))?$/.exec(location.hash) ?? [];
  const seat = seatAt(id, Number(number));
  if (seat) await sitDown(seat, menu, { main, tools, brand });
  else if (screen === "join") fill(main, await joinScreen(id, invitation, menu, enter));
  else if (screen) throw new Error("This browser has no seat at that table. Ask for an invitation link.");
  else fill(main, ...(await Promise.all([gamesInProgress(menu), setupScreen(menu, enter)])));
}

/**
 * Goes to a table without loading the page again, which would lose the seat where the browser refuses storage.
 * @param {import("./seats.js").Seat} seat
 */
function enter({ id, seat }) {
  history[location.hash ? "replaceState" : "pushState"](null, "", `#table/${id}/${seat}`);
  scrollTo(0, 0);
  return route().catch(giveUp);
}

/** @param {unknown} error */
function giveUp(error) {
  fill(tools);
  brand.onclick = null;
  const again = make("a", { href: "./" }, "Start a new game");
  fill(main, make("section", { className: "panel narrow" }, fill(alertLine(), reason(error)), again));
}

/** @param {KeyboardEvent} event */
function pressShortcut(event) {
  const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const buttons = [...document.querySelectorAll("button")].filter((each) => !each.disabled);
  const target = buttons.find((each) => each.ariaKeyShortcuts === event.key.toUpperCase());
  if (!target || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  target.click();
}

/** What the first click of a double click landed on. @type {Element | null | undefined} */
let pressed;

/**
 * The second half of a double click or tap must not press whatever has taken the first one's place.
 * @param {MouseEvent} event
 */
function dropStrayClick(event) {
  const control = event.target instanceof Element ? event.target.closest("a, button") : null;
  if (event.detail <= 1) pressed = control;
  else if (control && control !== pressed) {
    event.preventDefault();
    event.stopPropagation();
  }
}

addEventListener("keydown", pressShortcut);
addEventListener("click", dropStrayClick, { capture: true });
addEventListener("hashchange", () => location.reload());
route().catch(giveUp);
