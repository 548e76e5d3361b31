// Live play: Parlour runs the game at a `Table`, or lends an `Opponent` to a game of your own.

import { Handle, Instance, ParlourError } from "./instance.js";
import { compile } from "./module.js";
import { bytesOf, json, text, whole, wholeOrNone, withSeed } from "./values.js";

export { ParlourError };

/**
 * @import * as Json from "./types.js"
 * @import {Source} from "./module.js"
 */

/** @typedef {import("./instance.js").ErrorKind} ErrorKind */
/** @typedef {keyof Json.Games} Game */
/**
 * The game that a spec names, or any game if the spec is known only when the program runs.
 * @template {string} Spec
 * @typedef {Spec extends `${infer Name}:${string}` ? GameOf<Name> : Spec extends Game ? Spec : Game} GameOf
 */
/**
 * @template {Game} [G=Game]
 * @typedef {Json.Games[G]["event"]} GameEvent
 */
/**
 * @template {Game} [G=Game]
 * @typedef {Json.Games[G]["action"] & {text?: string}} Action With `talk=on`, its `text` is said with it.
 */
/**
 * @template {Game} [G=Game]
 * @typedef {Omit<Json.View, "events" | "legal"> & {events: GameEvent<G>[], legal: Action<G>[]}} View
 */
/**
 * @template {Game} [G=Game]
 * @typedef {Omit<Json.PublicView, "events"> & {events: GameEvent<G>[]}} PublicView
 */
/**
 * @template T
 * @template {string} Spec
 * @typedef {Omit<T, "game" | "seed"> & {game: Spec, seed?: string | number | bigint | null}} Setup
 */
/** @typedef {{name: string, version: number, about: string, rules: string, params: Json.Param[]}} GameInfo */
/** @typedef {{name: string, about: string, game: string | null, params: Json.Param[]}} AgentInfo */

/** Opens tables and opponents, which share its banks and agents. Keep one. */
export class Lobby {
  #handle;

  /**
   * Use `Lobby.create`.
   * @private
   * @param {Handle} handle
   */
  constructor(handle) {
    if (!(handle instanceof Handle)) throw new ParlourError("bad_request", "make a lobby with `await Lobby.create()`");
    this.#handle = handle;
  }

  /**
   * @param {object} [options]
   * @param {Record<string, string | ArrayBuffer | ArrayBufferView | Blob>} [options.files] Banks, models and solved
   *   policies, each under the path by which a spec names it.
   * @param {Source} [options.wasm] The file `parlour.wasm`, if it does not lie beside this module.
   */
  static async create(options = {}) {
    const { files = {}, wasm, ...others } = options ?? {};
    const [unknown] = Object.keys(others);
    if (unknown) throw new ParlourError("bad_request", `unknown option \`${unknown}\`; choose from: files, wasm`);
    const instance = await Instance.of(await compile(wasm));
    for (const [path, content] of files instanceof Map ? files : Object.entries(files ?? {})) {
      const bytes = await bytesOf(content, path);
      instance.call("file_hold", text(path, "path"), bytes, bytes.length);
    }
    return new Lobby(new Handle(instance, "lobby", instance.number("lobby_new", "{}")));
  }

  /**
   * The games on offer, with their parameters.
   * @returns {GameInfo[]}
   */
  games() {
    return this.#handle.ask("json", "games");
  }

  /**
   * The agents on offer, with their parameters. One whose `game` is null plays them all.
   * @returns {AgentInfo[]}
   */
  agents() {
    return this.#handle.ask("json", "agents");
  }

  /**
   * Deals a game. No agent moves yet.
   * @template {string} Spec
   * @param {Setup<Json.TableSetup, Spec>} setup
   * @returns {Table<GameOf<Spec>>}
   */
  table(setup) {
    return new Table(this.#handle.open("table", "new", withSeed(setup)));
  }

  /**
   * Seats an agent in a game that you run.
   * @template {string} Spec
   * @param {Setup<Json.OpponentSetup, Spec>} setup
   * @returns {Opponent<GameOf<Spec>>}
   */
  opponent(setup) {
    return new Opponent(this.#handle.open("opponent", "new", withSeed(setup)));
  }

  /**
   * The table that `save` wrote, here or in any other binding.
   * @template {Game} [G=Game]
   * @param {string} saved
   * @returns {Table<G>}
   */
  restoreTable(saved) {
    return new Table(this.#handle.open("table", "restore", text(saved, "saved", "bad_save")));
  }

  /**
   * The opponent that `save` wrote, here or in any other binding.
   * @template {Game} [G=Game]
   * @param {string} saved
   * @returns {Opponent<G>}
   */
  restoreOpponent(saved) {
    return new Opponent(this.#handle.open("opponent", "restore", text(saved, "saved", "bad_save")));
  }
}

/**
 * A game that Parlour runs. A `Lobby` makes it.
 * @template {Game} [G=Game]
 */
export class Table {
  #handle;

  /** @param {Handle} handle */
  constructor(handle) {
    this.#handle = handle;
  }

  /**
   * The seat whose turn it is, unless the game is over.
   * @returns {number | null}
   */
  get toAct() {
    const seat = this.#handle.ask("number", "to_act");
    return seat < 0 ? null : seat;
  }

  get isOver() {
    return this.toAct === null;
  }

  /**
   * What a client's `seat` may know, with its events from number `since` on.
   * @param {number} seat
   * @returns {View<G>}
   */
  view(seat, since = 0) {
    return this.#handle.ask("json", "view", whole(seat, "seat"), whole(since, "since"));
  }

  /**
   * What all seats know, with its events from number `since` on. It is fit for spectators.
   * @returns {PublicView<G>}
   */
  publicView(since = 0) {
    return this.#handle.ask("json", "public_view", whole(since, "since"));
  }

  /**
   * Plays one of the view's `legal` actions, or words as a person typed them. No agent moves.
   * @param {number} seat
   * @param {Action<G> | string} action
   * @param {number | null} [turn] With the view's `turn`, a repeat of a request that was played does nothing.
   */
  act(seat, action, turn) {
    this.#handle.ask("call", "act", whole(seat, "seat"), json(action, "action"), wholeOrNone(turn, "turn"));
  }

  /** Has one agent move, and says whether it was an agent's turn. An agent's fault forfeits the game. */
  step() {
    return this.#handle.ask("number", "step") === 1;
  }

  /** Has the agents move until it is a client's turn or the game is over. */
  advance() {
    this.#handle.ask("call", "advance");
  }

  /**
   * Ends the game, with a client's `seat` last.
   * @param {number} seat
   */
  resign(seat) {
    this.#handle.ask("call", "resign", whole(seat, "seat"));
  }

  /**
   * Changes what a client's `seat` is called.
   * @param {number} seat
   * @param {string} name
   */
  rename(seat, name) {
    this.#handle.ask("call", "rename", whole(seat, "seat"), text(name, "name"));
  }

  /**
   * Each move of a finished game, with the agents' beliefs and bluffs, for a client's `seat`.
   * @param {number} seat
   * @returns {Json.Remark[]}
   */
  review(seat) {
    return this.#handle.ask("json", "review", whole(seat, "seat"));
  }

  /**
   * The table as text. It gives the cards away.
   * @returns {string}
   */
  save() {
    return this.#handle.ask("text", "save");
  }

  /** Gives its memory back now, which the garbage collector would do later. */
  free() {
    this.#handle.free();
  }
}

/**
 * One agent in a game that you run. A `Lobby` makes it.
 * @template {Game} [G=Game]
 */
export class Opponent {
  #handle;

  /** @param {Handle} handle */
  constructor(handle) {
    this.#handle = handle;
  }

  /**
   * Takes all of its seat's `events`, or none if one cannot have happened.
   * @param {readonly Json.Games[G]["event" | "cue"][]} events
   * @param {number | null} [start] With the number of the first, events that were taken before are passed over.
   */
  observe(events, start) {
    this.#handle.ask("call", "observe", json(events, "events"), wholeOrNone(start, "start"));
    return this.status();
  }

  /**
   * The agent's action. It changes nothing: play it, then send the events that follow.
   * @returns {Action<G>}
   */
  act() {
    return this.#handle.ask("json", "act");
  }

  /**
   * How long to seem to think over that action, and what to say with it.
   * @returns {Json.Manner}
   */
  manner() {
    return this.#handle.ask("json", "manner");
  }

  /**
   * Where the game stands.
   * @returns {Json.Status}
   */
  status() {
    return this.#handle.ask("json", "status");
  }

  /**
   * The opponent as text. It holds its seat's secrets.
   * @returns {string}
   */
  save() {
    return this.#handle.ask("text", "save");
  }

  /** Gives its memory back now, which the garbage collector would do later. */
  free() {
    this.#handle.free();
  }
}
