// The first screen: the games in progress, and then a new game, who plays it, and its house rules.

import { Refusal, call, randomKey } from "./api.js";
import { HAS_FRIENDS } from "./backend.js";
import {
  alertLine, box, button, capital, field, fill, form, icon, make, prose, reason, span, submitButton, timingNotice,
} from "./kit.js";
import { lookFor, lookOf, rulesOf } from "./pictures.js";
import { adaptiveIn, allSeats, forgetSeat, keepSeat, nameInput } from "./seats.js";

/**
 * @import {Menu, Setting} from "./api.js"
 * @import {View} from "./kit.js"
 * @import {Look} from "./pictures.js"
 * @import {Seat} from "./seats.js"
 */

const [FRIEND, ADAPTIVE] = ["", "adaptive"];
/** The opponents that a newcomer looks for, which go first in the list. */
const LEVELS = ["easy", "medium", "hard", ADAPTIVE];
const WIN_RATES = [0.25, 0.35, 0.5, 0.65, 0.75];

/** @param {Menu} menu */
export async function gamesInProgress({ games }) {
  /** @param {Seat} seat */
  async function row(seat) {
    /** @type {View | undefined} */
    const view = await call(`tables/${seat.id}?since=${seat.seen}`, seat).catch((error) => {
      if (error instanceof Refusal && ["not_found", "unauthorized"].includes(error.kind)) forgetSeat(seat);
    });
    if (!view || view.outcome) return [];
    const look = await lookFor(games, view.game);
    const others = view.players.filter((_, at) => at !== view.seat).map(({ name }) => name);
    const turn = view.to_act === view.seat ? "Your turn" : `Waiting for ${view.players[view.to_act ?? 0].name}`;
    const link = make("a", { href: `#table/${seat.id}/${seat.seat}` }, look.title);
    const company = others.length > 0 && ` with ${new Intl.ListFormat("en").format(others)}`;
    return [make("li", {}, icon(look.icon), span("", link, company), span("muted", turn))];
  }
  const rows = (await Promise.all(allSeats().map(row))).flat();
  const heading = make("h2", {}, "Games in progress");
  return rows.length > 0 && make("section", { className: "panel setup waiting" }, heading, make("ul", {}, ...rows));
}

/**
 * @param {Menu} menu
 * @param {(seat: Seat) => unknown} enter
 */
export async function setupScreen(menu, enter) {
  const [name, alert, details, key] = [nameInput("Player 1"), alertLine(), box(""), randomKey()];
  const looks = await Promise.all(menu.games.map(lookOf));
  let order = new Order(looks[0]);
  const choices = looks.map((look, at) => {
    const onchange = () => fill(details, (order = new Order(look)).element);
    return make(
      "label",
      { className: "game" },
      make("input", { type: "radio", name: "game", checked: at === 0, onchange }),
      icon(look.icon),
      make("strong", {}, look.offer.name === look.offer.rules ? look.title : `${look.title}: ${look.offer.name}`),
      span("muted", prose(look.pitch)),
    );
  });
  async function deal() {
    fill(alert);
    try {
      const seats = [{ name: name.value.trim() || null }, ...order.others()];
      const opened = await call("tables", { key, body: { game: order.spec(), seats, adaptive: order.adaptive() } });
      const [mine, ...invitations] = opened.seats;
      await enter(keepSeat({ id: opened.id, ...mine, invitations, seen: 0 }));
    } catch (error) {
      fill(alert, reason(error));
    }
  }
  return form(
    "panel setup",
    deal,
    make("h1", {}, "Pull up a chair"),
    timingNotice(menu),
    make("fieldset", { className: "games" }, make("legend", {}, "Game"), ...choices),
    field("Your name", name),
    fill(details, order.element),
    alert,
    submitButton("Deal"),
  );
}

/** The choices that depend on the game. */
class Order {
  /** @param {Look} look */
  constructor(look) {
    const game = (this.game = look.offer);
    const counts = game.settings.find(({ name }) => name === "players")?.values.map(Number) ?? [game.seats];
    this.fewest = Math.min(...counts) - 1;
    this.most = Math.max(...counts) - 1;
    const names = game.agents.map(({ name }) => name);
    const usual = look.opponents.filter((name) => names.includes(name));
    const pool = [usual, names, [FRIEND]].find((list) => list.length > 0) ?? [];
    const count = Math.min(Math.max(usual.length, this.fewest), this.most);
    this.chosen = Array.from({ length: count }, (_, at) => pool[at % pool.length]);
    this.rules = game.settings.filter(({ name }) => name !== "players").map((setting) => houseRule(setting, look));
    this.list = make("fieldset", { className: "others" });
    const summary = make("summary", {}, "House rules");
    const rules = this.rules.length > 0 && make("details", {}, summary, ...this.rules.map(({ row }) => row));
    const howToPlay = make("details", {}, make("summary", {}, "How to play"), rulesOf(look));
    this.known = adaptiveIn(game.rules);
    const rateOption = (/** @type {number} */ rate) =>
      new Option(`${Math.round(100 * rate)}%`, String(rate), false, rate === this.known.win_rate);
    this.winRate = make("select", { ariaLabel: "Your share of the wins" }, ...WIN_RATES.map(rateOption));
    const level = `: what the adaptive opponent aims for. It is at level ${this.known.level.toFixed(1)} of 3.`;
    this.aim = box("row", this.winRate, span("muted", make("strong", {}, "Your share of the wins"), level));
    this.element = box("stack", this.list, this.aim, howToPlay, rules);
    this.element.addEventListener("change", () => this.fit());
    this.draw();
  }

  draw() {
    const add = () => {
      this.chosen.push(this.chosen.at(-1) ?? FRIEND);
      this.draw();
      [...this.list.querySelectorAll("select")].at(-1)?.focus();
    };
    const rows = this.chosen.map((_, at) => this.row(at));
    fill(this.list, make("legend", {}, "Against"), ...rows, rows.length < this.most && button("Add a player", add));
    this.fit();
  }

  /** Offers only what goes with the other choices. */
  fit() {
    this.aim.hidden = !this.chosen.includes(ADAPTIVE);
    const isChanged = this.chosen.length + 1 !== this.game.seats || this.changedRules().length > 0;
    const unfit = this.game.agents.filter((agent) => agent.needs_defaults && isChanged).map(({ name }) => name);
    for (const option of this.list.querySelectorAll("option")) option.disabled = unfit.includes(option.value);
  }

  /** @param {number} at */
  row(at) {
    const names = this.game.agents.map(({ name }) => name);
    const inOrder = new Set([...LEVELS.filter((level) => names.includes(level)), ...names]);
    const options = [...inOrder].map((name) => new Option(name, name));
    const friend = HAS_FRIENDS && new Option("a friend", FRIEND);
    const select = make("select", { ariaLabel: `Player ${at + 2}` }, ...options, friend);
    const about = span("muted");
    const describe = () => {
      this.chosen[at] = select.value;
      const agent = this.game.agents.find(({ name }) => name === select.value);
      fill(about, capital(prose(agent?.about ?? "you get a link to send them")));
    };
    select.value = this.chosen[at];
    select.addEventListener("change", describe);
    describe();
    const remove = button("✕", () => {
      this.chosen.splice(at, 1);
      this.draw();
      this.list.querySelector("select")?.focus();
    });
    Object.assign(remove, { ariaLabel: `Remove player ${at + 2}`, disabled: this.chosen.length <= this.fewest });
    return box("row", select, about, remove);
  }

  others() {
    return this.chosen.map((agent) => (agent === FRIEND ? {} : { agent }));
  }

  adaptive() {
    return this.chosen.includes(ADAPTIVE) ? { ...this.known, win_rate: Number(this.winRate.value) } : undefined;
  }

  changedRules() {
    return this.rules.filter(({ setting, select }) => select.value !== setting.default);
  }

  spec() {
    const changed = this.changedRules();
    return `${this.game.name}:${changed.map(({ setting, select }) => `${setting.name}=${select.value}`).join(",")}`;
  }
}

/**
 * @param {Setting} setting
 * @param {Look} look
 */
function houseRule(setting, look) {
  const { label = capital(setting.name.replaceAll("_", " ")), about = setting.about, value } = look.settings[setting.name] ?? {};
  const options = setting.values.map((each) => new Option(each.replaceAll("_", " "), each));
  const select = make("select", { ariaLabel: label }, ...(setting.default ? [] : [new Option("unset", "")]), ...options);
  select.value = value && setting.values.includes(value) ? value : setting.default;
  return { setting, select, row: box("row", select, span("muted", make("strong", {}, label), `: ${prose(about)}`)) };
}
