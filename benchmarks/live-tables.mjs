// Many live tables, each with a client that moves once a second. Linux only, since it reads /proc.
//
//     node benchmarks/live-tables.mjs [--program target/release/parlour] [--tables 1000] [--seconds 60] [--out DIR]

import { readFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";

import { serve } from "../tests/live/web/serve.mjs";

const TARGET = { p99Milliseconds: 50, megabytes: 500 };
const LINE_UPS = [
  { game: "hat:fog=0.5", seats: [{}, { agent: "bayes" }, { agent: "bluffer" }, { agent: "decay" }] },
  { game: "trivia", seats: [{}, { agent: "novice" }, { agent: "scholar" }, { agent: "expert" }] },
];

const { values: options } = parseArgs({
  options: {
    program: { type: "string", default: "target/release/parlour" },
    tables: { type: "string", default: "1000" },
    seconds: { type: "string", default: "60" },
    out: { type: "string" },
  },
});
const [tables, seconds] = [Number(options.tables), Number(options.seconds)];
const limits = ["--max-rate", "1000000", "--max-tables", String(2 * tables)];
const server = await serve(String(options.program), [...limits, ...(options.out ? ["--out", options.out] : [])]);

/**
 * @param {Agent} agent
 * @param {string} path
 * @param {string} [token]
 * @param {object} [body]
 * @returns {Promise<string>}
 */
function call(agent, path, token, body) {
  return new Promise((resolve, reject) => {
    const settings = { agent, method: body ? "POST" : "GET", headers: { Authorization: `Bearer ${token}` } };
    const sent = request(new URL(path, server.url), settings, (response) => {
      let text = "";
      response.setEncoding("utf8").on("data", (chunk) => (text += chunk));
      response.on("end", () => (Number(response.statusCode) < 300 ? resolve(text) : reject(new Error(text))));
    });
    sent.on("error", reject).end(JSON.stringify(body));
  });
}

/** A client with a connection of its own. When its game ends it opens another. */
class Client {
  agent = new Agent({ keepAlive: true });
  path = "";
  token = "";
  /** @type {{turn: number, next: number, legal: object[], outcome: {ending: string} | null}} */
  view = { turn: 0, next: 0, legal: [], outcome: null };

  /** @param {object} lineUp */
  constructor(lineUp) {
    this.lineUp = lineUp;
  }

  async sitDown() {
    const { id, seats } = JSON.parse(await call(this.agent, "v1/tables", "", this.lineUp));
    Object.assign(this, { path: `v1/tables/${id}`, token: seats[0].token });
    this.view = JSON.parse(await call(this.agent, `${this.path}?wait=30`, this.token));
  }

  /** Returns once the agents have answered, and it is this client's turn again or the game is over. */
  async move() {
    const { turn, next, legal } = this.view;
    const body = { turn, action: legal[Math.floor(Math.random() * legal.length)] };
    this.view = JSON.parse(await call(this.agent, `${this.path}/actions?since=${next}&wait=30`, this.token, body));
    if (this.view.turn <= turn || this.view.outcome?.ending === "forfeited") throw new Error("a move went wrong");
  }
}

/**
 * Times `work` once a second from when it was due, so that a delay is charged to every request that it holds up.
 * @param {number} first
 * @param {() => Promise<unknown>} work
 * @param {() => Promise<unknown> | null} between
 */
async function everySecond(first, work, between = () => null) {
  const times = [];
  for (let due = first; times.length < seconds; due += 1000) {
    await sleep(Math.max(due - performance.now(), 0));
    // A timer may fire a little early.
    const start = Math.min(due, performance.now());
    await work();
    times.push(performance.now() - start);
    await between();
  }
  return times;
}

/** @param {number[][]} series */
function percentiles(series) {
  const times = series.flat().toSorted((a, b) => a - b);
  const at = (/** @type {number} */ share) => Number(times[Math.ceil(share * times.length) - 1].toFixed(1));
  return { count: times.length, p50: at(0.5), p99: at(0.99) };
}

/** In clock ticks of a hundredth of a second. */
function serverTicks() {
  const fields = readFileSync(`/proc/${server.pid}/stat`, "utf8").split(") ")[1].split(" ");
  return Number(fields[11]) + Number(fields[12]);
}

try {
  const clients = Array.from({ length: tables }, (_, at) => new Client(LINE_UPS[at % LINE_UPS.length]));
  await Promise.all(clients.map((client) => client.sitDown()));
  const [start, ticks, idler] = [performance.now() + 100, serverTicks(), new Agent({ keepAlive: true })];
  const moving = clients.map((client, at) =>
    everySecond(
      start + (1000 * at) / tables,
      () => client.move(),
      () => client.view.outcome && client.sitDown(),
    ),
  );
  // A file that takes no work shows how much of the delay is the machine's and the clients' own.
  const fetching = Array.from({ length: 50 }, (_, at) =>
    everySecond(start + 20 * at, () => call(idler, "web/plain.js")),
  );
  const [move, staticFile] = await Promise.all([moving, fetching].map((all) => Promise.all(all).then(percentiles)));
  const megabytes = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))?.[1]) / 1000;
  const cpuMillisecondsAMove = (10 * (serverTicks() - ticks)) / move.count;
  const met = move.p99 < TARGET.p99Milliseconds && megabytes < TARGET.megabytes;
  console.log(
    JSON.stringify({ tables, move, staticFile, megabytes, cpuMillisecondsAMove, load: loadavg()[0], met }, null, 2),
  );
  process.exitCode = met ? 0 : 1;
} finally {
  await server.stop();
}
