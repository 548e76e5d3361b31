// The C library as a WebAssembly instance: its memory, its errors, and what it takes to go on after a trap.

/** @typedef {import("./types.js").ErrorKind | "internal"} ErrorKind */

/** In the order of their codes in `parlour_play.h`, from 1. @type {ErrorKind[]} */
const KINDS = [
  "bad_request", "out_of_turn", "illegal_action", "impossible_event", "bad_save", "agent_fault", "agent_unavailable",
  "internal", "broken_game",
];

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** Why a call was refused. The game is as it was, unless the `kind` is `internal` or `broken_game`. */
export class ParlourError extends Error {
  name = "ParlourError";

  /**
   * @param {ErrorKind} kind
   * @param {string} message
   */
  constructor(kind, message) {
    super(message);
    /** What a program may act on. */
    this.kind = kind;
  }
}

export class Instance {
  /** @type {any} */
  #exports;
  /** Where a call leaves its result. */
  #out = 0;
  /** @type {string | undefined} */
  #panic;

  /** @param {WebAssembly.Module} module */
  static async of(module) {
    const instance = new Instance();
    /** @type {Record<string, (at: number, length: number) => unknown>} */
    const parlour = {
      fill_at_random: (at, length) => Boolean(globalThis.crypto?.getRandomValues(instance.#bytes(at, length))),
      report_panic: (at, length) => (instance.#panic = decoder.decode(instance.#bytes(at, length))),
    };
    instance.#exports = (await WebAssembly.instantiate(module, { parlour })).exports;
    instance.#exports.parlour_start();
    instance.#out = instance.#exports.parlour_bytes_new(8);
    return instance;
  }

  /**
   * Calls `parlour_NAME`, and throws the error that it returns. Text and bytes are lent to it for the call.
   * @param {string} name
   * @param {(number | string | Uint8Array)[]} values
   */
  call(name, ...values) {
    const [exports, top] = [this.#exports, this.#exports.__stack_pointer.value];
    /** @type {[number, number][]} */
    const lent = [];
    let error;
    try {
      error = exports[`parlour_${name}`](...values.map((it) => (typeof it === "number" ? it : this.#lend(it, lent))));
    } catch (thrown) {
      if (thrown instanceof ParlourError) throw thrown;
      // A trap unwinds nothing, so the stack is put back here. Only what the call was changing is lost.
      exports.__stack_pointer.value = top;
      const cause = this.#panic ?? String(thrown);
      this.#panic = undefined;
      throw new ParlourError("internal", `a fault in Parlour itself: ${cause}`);
    } finally {
      for (const [at, length] of lent) exports.parlour_bytes_free(at, length);
    }
    if (!error) return;
    const [code, message] = [exports.parlour_error_code(error), this.#read(exports.parlour_error_message(error))];
    exports.parlour_error_free(error);
    throw new ParlourError(KINDS[code - 1] ?? "internal", message);
  }

  /**
   * Calls a function whose last argument is the place for a number or a handle.
   * @param {string} name
   * @param {(number | string)[]} values
   */
  number(name, ...values) {
    this.call(name, ...values, this.#out);
    return new DataView(this.#exports.memory.buffer).getInt32(this.#out, true);
  }

  /**
   * @param {string} name
   * @param {(number | string)[]} values
   */
  text(name, ...values) {
    const at = this.number(name, ...values);
    const text = this.#read(at);
    this.#exports.parlour_string_free(at);
    return text;
  }

  /**
   * @param {string} name
   * @param {(number | string)[]} values
   */
  json(name, ...values) {
    return JSON.parse(this.text(name, ...values));
  }

  /**
   * @param {string | Uint8Array} value
   * @param {[number, number][]} lent
   */
  #lend(value, lent) {
    const bytes = typeof value === "string" ? encoder.encode(value) : value;
    // One more byte, which is zero, ends the text.
    const at = bytes.length < 2 ** 31 - 1 && this.#exports.parlour_bytes_new(bytes.length + 1);
    if (!at) throw new ParlourError("bad_request", `there is no room for ${bytes.length} bytes`);
    lent.push([at, bytes.length + 1]);
    this.#bytes(at, bytes.length).set(bytes);
    return at;
  }

  /** @param {number} at */
  #read(at) {
    const rest = this.#bytes(at);
    return decoder.decode(rest.subarray(0, rest.indexOf(0)));
  }

  /**
   * A view lasts only until the memory grows. An address above 2 GiB arrives as a negative number.
   * @param {number} at
   * @param {number} [length]
   */
  #bytes(at, length) {
    return new Uint8Array(this.#exports.memory.buffer, at >>> 0, length);
  }
}

/** @type {FinalizationRegistry<() => void>} */
const forgotten = new FinalizationRegistry((free) => free());

/** A lobby, table or opponent in the instance's memory. */
export class Handle {
  #pointer;
  #kind;
  /** @type {ParlourError | undefined} */
  #failure;

  /**
   * @param {Instance} instance
   * @param {string} kind
   * @param {number} pointer
   */
  constructor(instance, kind, pointer) {
    this.instance = instance;
    this.#kind = kind;
    this.#pointer = pointer;
    forgotten.register(this, freeing(instance, kind, pointer), this);
  }

  get pointer() {
    if (!this.#pointer) throw new ParlourError("bad_request", `this ${this.#kind} has been freed`);
    return this.#pointer;
  }

  /**
   * Calls the C function for this handle.
   * @param {"call" | "number" | "text" | "json"} returning
   * @param {string} method
   * @param {(number | string)[]} values
   * @returns {any}
   */
  ask(returning, method, ...values) {
    if (this.#failure) throw this.#failure;
    try {
      return this.instance[returning](`${this.#kind}_${method}`, this.pointer, ...values);
    } catch (error) {
      // It may be half changed, so it is neither used nor freed.
      if (error instanceof ParlourError && error.kind === "internal") {
        this.#failure = error;
        forgotten.unregister(this);
      }
      throw error;
    }
  }

  /**
   * Has this lobby make a table or an opponent.
   * @param {string} kind
   * @param {string} way such as `new` or `restore`
   * @param {string} from a setup or a save
   */
  open(kind, way, from) {
    return new Handle(this.instance, kind, this.instance.number(`${kind}_${way}`, this.pointer, from));
  }

  free() {
    if (forgotten.unregister(this)) freeing(this.instance, this.#kind, this.#pointer)();
    this.#pointer = 0;
  }
}

/** It must not hold the handle, which would then never be collected. @type {(instance: Instance, kind: string, pointer: number) => () => void} */
const freeing = (instance, kind, pointer) => () => instance.call(`${kind}_free`, pointer);
