// The first screen: the games in progress, and then a new game, who plays it, and its house rules.

import { Refusal, call, randomKey } from "./api.js";
import { HAS_FRIENDS } from "./backend.js";
import { alertLine, box, button, capital, field, fill, form, icon, make, prose, reason, span, submitButton } from "./kit.js";
import { lookFor, lookOf, rulesOf } from "./pictures.js";
import { allSeats, forgetSeat, keepSeat, nameInput } from "./seats.js";

/**
 * @import {GameOffer, Menu, Setting} from "./api.js"
 * @import {View} from "./kit.js"
 * @import {Look} from "./pictures.js"
 * @import {Seat} from "./seats.js"
 */

const FRIEND = "";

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
 * @param {GameOffer[]} games
 * @param {(seat: Seat) => unknown} enter
 */
export async function setupScreen(games, enter) {
  const [name, alert, details, key] = [nameInput("Player 1"), alertLine(), box(""), randomKey()];
  const looks = await Promise.all(games.map(lookOf));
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
      const opened = await call("tables", { key, body: { game: order.spec(), seats } });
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
    this.element = box("stack", this.list, howToPlay, rules);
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
  }

  /** @param {number} at */
  row(at) {
    const options = this.game.agents.map(({ name }) => new Option(name, name));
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

  spec() {
    const changed = this.rules.filter(({ setting, select }) => select.value !== setting.default);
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
