// What the page and every game's picture are built with; docs/server.md has the contract.
// Text only ever becomes text nodes, so a name or a question cannot become markup.

/**
 * @typedef {Node | string | false | null | undefined} Child
 * @typedef {{type: string, [field: string]: any}} Typed An event or an action.
 * @typedef {{win_rate: number, level: number, games: number}} Adaptive
 * @typedef {{ending: string, scores: number[], winners: number[], forfeited_by: number | null}} Outcome
 * @typedef {{
 *   game: string, seat: number, players: {name: string, is_agent: boolean}[], turn: number, to_act: number | null,
 *   events: Typed[], lines: string[], next: number, legal: Typed[], free_text: boolean, prompt: string | null,
 *   manners: {event: number, seat: number, seconds: number, line: string}[],
 *   talk: {event: number, seat: number, text: string}[], adaptive?: Adaptive,
 *   outcome: Outcome | null, stalled: boolean, joined: number[],
 * }} View
 * @typedef {{
 *   seat: number, line: string, truth: string | null, beliefs: {name: string, probability: number}[], labels: string[],
 * }} Remark
 * @typedef {(action: Typed | string) => Promise<boolean>} Act Says whether the move was taken.
 * @typedef {{pause: number, gate?: string, isSilent?: boolean, isOnBoard?: boolean}} Beat How long an event is dwelt
 *   on, in milliseconds; or, with a `gate`, what the person is to do before they go on. A line that is on the board
 *   already is kept for screen readers.
 * @typedef {{
 *   element: HTMLElement, show(event: Typed, line: string): Beat, update?(view: View): void,
 *   controls?(view: View, act: Act): HTMLElement, score?(score: number, seat: number): string, verdict?(): string,
 * }} Board
 * @typedef {{
 *   board(view: View): Board, title?: string, icon?: string, pitch?: string, opponents?: string[], quiet?: string[],
 *   settings?: Record<string, {label?: string, about?: string, value?: string}>, labels?: Record<string, string>,
 *   truth?(remark: Remark): string | false, believed?: string, reviews?(remark: Remark): boolean,
 * }} Picture
 */

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<Omit<HTMLElementTagNameMap[K], "style">>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

/**
 * @template {HTMLElement} T
 * @param {T} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  return element;
}

/**
 * @param {string} className
 * @param {Child[]} children
 */
export const box = (className, ...children) => make("div", { className }, ...children);

/**
 * @param {string} className
 * @param {Child[]} children
 */
export const span = (className, ...children) => make("span", { className }, ...children);

/**
 * A picture that says nothing which the text beside it does not.
 * @param {string} picture
 */
export const icon = (picture) => make("span", { className: "icon", ariaHidden: "true" }, picture);

/**
 * Ignores a press while the last one is still being carried out.
 * @param {() => unknown} work
 */
function oneAtATime(work) {
  let isBusy = false;
  return async () => {
    if (isBusy) return;
    isBusy = true;
    try {
      await work();
    } finally {
      isBusy = false;
    }
  };
}

/**
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {{key?: string, className?: string}} options `key` also presses it
 */
export function button(label, onclick, { key, className = "" } = {}) {
  const hint = key && make("kbd", { ariaHidden: "true" }, key);
  return make("button", { type: "button", className, onclick: oneAtATime(onclick), ariaKeyShortcuts: key ?? null }, hint, label);
}

/**
 * @param {string} text
 * @param {HTMLElement} control
 */
export const field = (text, control) => make("label", { className: "field" }, span("", text), control);

/**
 * @param {string} className
 * @param {() => unknown} submit
 * @param {Child[]} children
 */
export function form(className, submit, ...children) {
  const send = oneAtATime(submit);
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    send();
  };
  return make("form", { className, onsubmit }, ...children);
}

/** @param {string} label */
export const submitButton = (label) => make("button", { className: "primary" }, label);

/** @param {{records_times?: boolean}} menu */
export const timingNotice = ({ records_times: recordsTimes }) =>
  recordsTimes && make("p", { className: "muted timing" }, "This server records how long you take over each move.");

export const alertLine = () => make("p", { className: "alert", role: "alert" });

/** @param {unknown} error */
export const reason = (error) => capital(prose(error instanceof Error ? error.message : String(error)));

/**
 * The server quotes words as a terminal would.
 * @param {string} text
 */
export const prose = (text) => text.replaceAll(/`([^`]*)`/g, "“$1”");

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {number} number
 * @param {string} one
 */
export const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

/**
 * @param {View} view
 * @param {number} seat
 */
export const nameOf = (view, seat) => (seat === view.seat ? "You" : view.players[seat].name);

/**
 * A seat's name for a narrow place. Where it is cut short, the number that tells it from its namesakes stays.
 * @param {View} view
 * @param {number} seat
 */
export function nameTag(view, seat) {
  const [, stem, number] = /^(.*?)( \d+)?$/s.exec(nameOf(view, seat)) ?? [];
  return make("strong", { className: "name-tag" }, span("", stem), number && span("", number));
}

/**
 * A seat's name with a verb that agrees with it: "You win", "Ada wins".
 * @param {View} view
 * @param {number} seat
 * @param {string} verb
 */
export const does = (view, seat, verb) => `${nameOf(view, seat)} ${verb}${seat === view.seat ? "" : "s"}`;

/**
 * The value of one of the game's settings.
 * @param {View} view
 * @param {string} name
 */
export const setting = (view, name) => new RegExp(`[:,]${name}=([^,]*)`).exec(view.game)?.[1];

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
