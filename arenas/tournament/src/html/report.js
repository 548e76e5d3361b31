// Sorts the report's tables and steps through its sample games. The page reads well without it.

/**
 * @typedef {{seat: number | null, action: string | null, truth: string | null, events: string[], position: string,
 *   reasons?: string}} Step
 * @typedef {{story: {id: string, seats: string[], steps: Step[]}, result: string, seen: string[][][]}} Sample
 */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * Rows without a figure go last, whichever way the rest are sorted.
 * @param {HTMLElement} a
 * @param {HTMLElement} b
 * @param {number} direction
 */
function compareCells(a, b, direction) {
  if (a.dataset.text !== undefined) return direction * a.dataset.text.localeCompare(b.dataset.text ?? "");
  const [x, y] = [Number(a.dataset.value), Number(b.dataset.value)];
  return Number(Number.isNaN(x)) - Number(Number.isNaN(y)) || direction * (x - y) || 0;
}

/** @param {HTMLTableElement} table */
function makeSortable(table) {
  const headings = [...table.rows[0].cells];
  headings.forEach((heading, column) => {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    const lowestFirst = heading.matches(".name, .rank");
    button.addEventListener("click", () => {
      const descending = heading.ariaSort === null ? !lowestFirst : heading.ariaSort === "ascending";
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = descending ? "descending" : "ascending";
      const rows = [...table.tBodies[0].rows];
      rows.sort((a, b) => compareCells(a.cells[column], b.cells[column], descending ? -1 : 1));
      table.tBodies[0].append(...rows);
    });
  });
}

/**
 * What each seat is called: its agent's label, with a number for each of several copies.
 * @param {string[]} labels
 */
function namesOf(labels) {
  return labels.map((label, seat) => {
    const copies = labels.flatMap((other, at) => (other === label ? [at] : []));
    return copies.length > 1 ? `${label} #${copies.indexOf(seat) + 1}` : label;
  });
}

/**
 * Games speak of seats by number.
 * @param {string} text
 * @param {string[]} names
 */
function withNames(text, names) {
  return text.replaceAll(/\bseats \d(?:, \d)+\b|\bseat \d\b/g, (seats) =>
    seats.replace(/^seats? /, "").replaceAll(/\d/g, (seat) => names[Number(seat)] ?? `seat ${seat}`),
  );
}

/** @param {Sample[]} samples */
function startViewer(samples) {
  const game = byId("game", HTMLSelectElement);
  const seat = byId("seat", HTMLSelectElement);
  const step = byId("step", HTMLInputElement);

  function showStep() {
    const { story, result, seen } = samples[game.selectedIndex];
    const [at, viewer] = [step.valueAsNumber, seat.selectedIndex - 1];
    const [now, names] = [story.steps[at], namesOf(story.seats)];
    // An action is in its player's own names, which would contradict the truth beside it.
    const truth = viewer < 0 ? now.truth : null;
    const action = (viewer < 0 || viewer === now.seat) && truth === null ? `: ${now.action}` : " acts";
    const what = now.seat === null ? "the deal" : `${names[now.seat]}${action}`;
    byId("heading", HTMLElement).textContent = `${at} of ${step.max}, ${what}`;
    const events = viewer < 0 ? now.events : seen[viewer][at];
    const reasons = now.reasons && (viewer < 0 || viewer === now.seat) ? [`(private note) ${now.reasons}`] : [];
    const versions = truth === null ? [] : events.filter((event) => event.startsWith("(to seat"));
    /** @param {string} event */
    const item = (event) => Object.assign(document.createElement("li"), { textContent: withNames(event, names) });
    const clauses = versions.map((version) => version.split("; ").slice(1));
    const agreed = clauses[0]?.filter((clause) => clauses.every((others) => others.includes(clause))) ?? [];
    const shown = [...(truth === null ? [] : [truth]), ...agreed, ...events.filter((event) => !versions.includes(event))];
    byId("events", HTMLElement).replaceChildren(...[...reasons, ...shown].map(item));
    byId("own-events", HTMLElement).replaceChildren(...versions.map(item));
    byId("versions", HTMLElement).hidden = versions.length === 0;
    byId("result", HTMLElement).textContent = at === story.steps.length - 1 ? result : "";
    const position = viewer < 0 ? withNames(now.position, names) : "";
    Object.assign(byId("position", HTMLElement), { textContent: position, hidden: viewer >= 0 });
  }

  function showGame() {
    const { story } = samples[game.selectedIndex];
    const seats = namesOf(story.seats).map((name) => new Option(name));
    seat.replaceChildren(new Option("nobody: everything is shown"), ...seats);
    Object.assign(step, { max: String(story.steps.length - 1), value: "0" });
    showStep();
  }

  /** @param {number} by */
  function move(by) {
    step.stepUp(by);
    showStep();
  }

  game.append(...samples.map(({ story }) => new Option(`${story.id.slice(0, -12)}: ${story.seats.join(", ")}`)));
  game.addEventListener("change", showGame);
  seat.addEventListener("change", showStep);
  step.addEventListener("input", showStep);
  byId("back", HTMLElement).addEventListener("click", () => move(-1));
  byId("next", HTMLElement).addEventListener("click", () => move(1));
  byId("viewer", HTMLElement).hidden = false;
  showGame();
}

for (const table of document.querySelectorAll("table")) {
  if (table.classList.contains("sortable")) makeSortable(table);
}
/** @type {Sample[]} */
const samples = JSON.parse(byId("samples", HTMLScriptElement).text);
if (samples.length > 0) startViewer(samples);
