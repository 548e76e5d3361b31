// Answers the web table's requests inside the page, for one person. Games are kept in the browser's storage.

import { sleep } from "./kit.js";
import { Table } from "./javascript/index.js";
import { Handle, Instance, ParlourError } from "./javascript/instance.js";
import { compile } from "./javascript/module.js";
import { allSeats } from "./seats.js";

export const HAS_FRIENDS = false;

const [SEAT, SAVES] = [0, "parlour.v1.table."];
/** How many milliseconds the agents may keep the page busy before it is drawn again. */
const SLICE = 50;

const lobby = compile()
  .then(Instance.of)
  .then((instance) => new Handle(instance, "lobby", instance.number("lobby_new", "{}")));
// The first screen does not wait for it, and a failure is shown to whoever does.
lobby.catch(() => {});

/** Each with its save as this tab last found it or stored it. @type {Map<string, {table: Table, stored: string | null}>} */
const games = new Map();
let wake = () => {};
addEventListener("storage", () => wake());

/**
 * Where the browser refuses storage, or it is full, a game lasts as long as its page.
 * @param {(storage: Storage) => string | null | void} use
 */
function withStorage(use) {
  try {
    return use(localStorage) ?? null;
  } catch {
    return null;
  }
}

/**
 * Another tab may have moved, and then its save is the game.
 * @param {string} id
 */
async function tableAt(id) {
  const ready = await lobby;
  const [known, stored] = [games.get(id), withStorage((storage) => storage.getItem(SAVES + id))];
  if (known && (stored === null || stored === known.stored)) return known.table;
  if (stored === null) throw Object.assign(new Error("This browser no longer has that game."), { kind: "not_found" });
  const table = new Table(ready.open("table", "restore", stored));
  games.set(id, { table, stored });
  return table;
}

/**
 * Lets the agents move for a while, and saves the game before anything of it is shown.
 * @param {string} id
 * @param {Table} table
 */
function playOn(id, table) {
  for (const start = performance.now(); table.step() && performance.now() - start < SLICE; );
  withStorage((storage) => storage.setItem(SAVES + id, table.save()));
  games.set(id, { table, stored: withStorage((storage) => storage.getItem(SAVES + id)) });
}

/** @type {(table: Table, since: number) => any} */
const viewOf = (table, since) => ({ ...table.view(SEAT, since), stalled: false, joined: [] });

/** @param {import("./api.js").Options} options With the same `key`, a repeat opens no second table. */
async function open({ key = "", body }) {
  const [ready, id] = [await lobby, key.slice(0, 16)];
  if (!games.has(id)) {
    const listed = allSeats().map((seat) => SAVES + seat.id);
    const isForgotten = (/** @type {string} */ name) => name.startsWith(SAVES) && !listed.includes(name);
    withStorage((storage) => Object.keys(storage).filter(isForgotten).forEach((name) => storage.removeItem(name)));
    playOn(id, new Table(ready.open("table", "order", JSON.stringify(body))));
  }
  return { id, seats: [{ seat: SEAT, token: "" }] };
}

/** @type {typeof import("./api.js").call} */
async function answer(path, options = {}) {
  if (path === "menu") return (await fetch("web/menu.json")).json();
  if (path === "tables") return open(options);
  const [, id, route, since = 0] = /^tables\/(\w+)(?:\/(\w+))?(?:\?since=(\d+))?$/.exec(path) ?? [];
  const [table, { action, turn } = {}] = [await tableAt(id), /** @type {any} */ (options.body)];
  if (route === "review") return table.review(SEAT);
  if (route === "actions") table.act(SEAT, action, turn);
  else if (route === "resign") table.resign(SEAT);
  else if (route) throw new ParlourError("bad_request", "This site is for playing alone.");
  if (route) {
    playOn(id, table);
    wake();
  }
  return viewOf(table, Number(since));
}

/** @type {typeof answer} */
export const send = (path, options) =>
  answer(path, options).catch(({ kind = "internal", message }) => ({ error: { kind, message } }));

/**
 * @param {{id: string}} seat
 * @param {number} since
 * @param {(view: import("./kit.js").View) => void} take
 */
export async function listen({ id }, since, take) {
  for (let shown = -1; ; ) {
    const woken = new Promise((resolve) => (wake = () => resolve(null)));
    const table = await tableAt(id);
    if (!table.isOver && table.toAct !== SEAT) playOn(id, table);
    const view = viewOf(table, since);
    if (view.turn !== shown || view.outcome) take(view);
    if (view.outcome) return;
    [since, shown] = [view.next, view.turn];
    await (view.to_act === SEAT ? woken : sleep(0));
  }
}
