// The forms that Undo and Redo lead to.
import { keyOf } from "./form.js";
import { store, stored } from "./storage.js";

/** @import { Form } from "./form.js" */
/** @typedef {"undo" | "redo"} Way */

const STORED_AS = "akq.undo";
const MOST_STEPS = 100;
const BURST_MS = 1000; // a longer pause in typing starts another step

export class Steps {
  /** @type {Record<Way, Form[]>} The nearest is last. */
  #forms = { undo: [], redo: [] };
  #burst = { field: "", at: 0 };

  /** @param {() => Form} current */
  constructor(current) {
    const earlier = stored(STORED_AS);
    if (earlier) {
      this.#forms = earlier.forms;
      if (keyOf(earlier.form) !== keyOf(current())) this.record(earlier.form);
    }
    addEventListener("pagehide", () => store(STORED_AS, { forms: this.#forms, form: current() }));
  }

  /**
   * Note the form as it was before a change.
   * @param {Form} form
   * @param {string} typedIn The field, if the change is a key typed.
   */
  record(form, typedIn = "") {
    const at = performance.now();
    const goesOn = typedIn !== "" && typedIn === this.#burst.field && at - this.#burst.at < BURST_MS;
    this.#burst = { field: typedIn, at };
    if (!goesOn) this.#forms = { undo: [...this.#forms.undo, form].slice(-MOST_STEPS), redo: [] };
  }

  /** @param {Way} way */
  has(way) {
    return this.#forms[way].length > 0;
  }

  /**
   * @param {Way} way
   * @param {Form} current
   */
  take(way, current) {
    const form = this.#forms[way].pop();
    if (form) this.#forms[way === "undo" ? "redo" : "undo"].push(current);
    this.#burst.field = "";
    return form;
  }
}

/**
 * What a key asks for, if it is one of the usual ones for these.
 * @param {KeyboardEvent} event
 * @returns {Way | undefined}
 */
export function wayOfKey({ key, code, ctrlKey, metaKey, shiftKey, altKey }) {
  if (altKey || !(ctrlKey || metaKey)) return undefined;
  // A keyboard with no Latin letters has these where an English one does.
  const letter = (/^[a-z]$/i.test(key) ? key : code.replace("Key", "")).toLowerCase();
  if (letter === "z") return shiftKey ? "redo" : "undo";
  return letter === "y" && ctrlKey ? "redo" : undefined;
}
