// The end of a game: who won, and then what everyone was really thinking.

import { alertLine, box, button, field, fill, make, nameOf, prose, reason, span } from "./kit.js";

/**
 * @import {Board, Outcome, Remark, View} from "./kit.js"
 * @import {Look} from "./pictures.js"
 */

const BELIEFS_SHOWN = 3;

/** For this many milliseconds after a tap, nothing may move under the finger. */
const DOUBLE_TAP = 600;

/** The labels of an answer to a claim, in any game. */
const ANSWERS = {
  fooled: "a false claim was accepted",
  "good call": "a false claim was doubted",
  "bad call": "a true claim was doubted",
};

/**
 * @param {View} view
 * @param {Outcome} outcome
 */
function headline({ players, seat }, { winners, forfeited_by: forfeiter }) {
  if (forfeiter === seat) return "You resigned";
  if (forfeiter !== null) return `${players[forfeiter].name} ${players[forfeiter].is_agent ? "forfeits" : "resigned"}`;
  if (winners.length === players.length) return players.length > 1 ? "It is a draw" : "The game is over";
  if (winners.includes(seat)) return winners.length > 1 ? "You share the win!" : "You win!";
  const names = new Intl.ListFormat("en").format(winners.map((winner) => players[winner].name));
  return `${names} ${winners.length > 1 ? "share the win" : "wins"}`;
}

/**
 * @param {View} view
 * @param {Outcome} outcome
 * @param {Board} board
 * @param {Look} look
 * @param {() => Promise<Remark[]>} fetchReview
 */
export function ending(view, outcome, board, look, fetchReview) {
  const order = view.players.map((_, seat) => seat).toSorted((a, b) => outcome.scores[b] - outcome.scores[a]);
  const scores = order.map((seat) => {
    const name = make("strong", {}, outcome.winners.includes(seat) && "★ ", nameOf(view, seat));
    const score = board.score?.(outcome.scores[seat], seat) ?? `score ${outcome.scores[seat]}`;
    return make("li", {}, name, `: ${score}`);
  });
  const [alert, review] = [alertLine(), box("stack")];
  const open = button(
    "Review the game",
    async () => {
      fill(alert);
      try {
        fill(review, ...reviewOf(view, look, (await fetchReview()).filter(look.reviews)));
        // It keeps its place, so that "New game" does not slide under a finger.
        open.disabled = true;
        review.querySelector("select")?.focus({ preventScroll: true });
        setTimeout(() => review.scrollIntoView({ block: "nearest" }), DOUBLE_TAP);
      } catch (error) {
        fill(alert, reason(error));
      }
    },
    { className: "primary" },
  );
  return box(
    "panel ending stack",
    make("h2", {}, headline(view, outcome)),
    outcome.forfeited_by === null && board.verdict && make("p", { className: "why" }, board.verdict()),
    outcome.ending === "truncated" &&
      make("p", { className: "muted" }, "The game reached its cap, and is scored as it stood."),
    outcome.forfeited_by === null && make("ul", { className: "scores" }, ...scores),
    box("buttons", open, make("a", { className: "button", href: "./" }, "New game")),
    alert,
    review,
  );
}

/**
 * @param {View} view
 * @param {Look} look
 * @param {Remark[]} remarks
 */
function reviewOf(view, look, remarks) {
  /** @type {Record<string, string>} */
  const meanings = { ...ANSWERS, ...look.offer.labels, ...look.labels };
  const labels = [...new Set(remarks.flatMap((remark) => remark.labels))];
  /** @type {[string, (remark: Remark) => boolean][]} */
  const filters = [["every move", () => true]];
  view.players.forEach(({ name }, seat) => filters.push([name, (remark) => remark.seat === seat]));
  labels.forEach((label) => filters.push([label, (remark) => remark.labels.includes(label)]));
  const options = filters.map(([name, keeps]) => new Option(`${name} (${remarks.filter(keeps).length})`));
  const [select, list] = [make("select", {}, ...options), make("ol", { className: "remarks" })];
  const draw = () =>
    fill(list, ...remarks.flatMap((each, at) => (filters[select.selectedIndex][1](each) ? [row(view, look, each, at)] : [])));
  select.addEventListener("change", draw);
  const key = labels
    .filter((label) => meanings[label])
    .map((label) => span("", span("label", label), ` ${prose(meanings[label])}`));
  return [field("Show", select), box("key muted", ...key), draw()];
}

/**
 * @param {View} view
 * @param {Look} look
 * @param {Remark} remark
 * @param {number} at
 */
function row(view, look, remark, at) {
  const { seat, line, truth, beliefs, labels } = remark;
  const likely = beliefs.filter(({ probability }) => probability >= 0.005);
  const bars = likely.slice(0, BELIEFS_SHOWN).map(({ name, probability }) => {
    const meter = make("meter", { value: probability, ariaHidden: "true" });
    return box("belief", span("", name, name === truth && " ✓"), meter, span("", `${Math.round(100 * probability)}%`));
  });
  const said = make("p", { className: "facts" }, span("", line), ...labels.map((label) => span("label", label)));
  const told = truth !== null && look.truth(remark);
  const heading = make("h3", { className: "muted" }, `${view.players[seat].name} ${look.believed}`);
  const believed = bars.length > 0 && make("section", { className: "beliefs" }, heading, ...bars);
  const move = box("", said, told && make("p", { className: "truth muted" }, told));
  return make("li", {}, span("number muted", String(at + 1)), move, believed);
}
