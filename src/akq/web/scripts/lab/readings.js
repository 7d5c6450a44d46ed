// What Python has made of the text in the form. Nothing here reads notation: it asks, and remembers the answers.
import { page } from "../store.js";
import { keyOf, presets } from "./form.js";
import { ask } from "./transport.js";

/** @import { Form } from "./form.js" */
/** @typedef {{text: string, share: number}} Weight Exactly, and as a number. */
/**
 * One of web/lab/readings.py.
 * @typedef {object} Reading
 * @property {(Weight & {hands: string[]})[]} [groups] A range's hands.
 * @property {string} [tidy] The same range in the fewest words.
 * @property {string[][]} [spans] A continuous range: the two ends and the weight of each entry.
 * @property {Form} [fields] What takes the place of streets in TOML.
 * @property {boolean} [painted] It was made on the grid, and its text lists the hands one by one.
 * @property {string} [warning] What the stroke that made it painted over.
 */

const READ = ["hero.range", "villain.range", "street"];

/** @type {Map<string, Reading | null>} Null for text that cannot be read. */
const known = new Map();

/**
 * All that a reading depends on.
 * @param {Form} form
 * @param {string} field
 */
const partFor = (form, field) => (field === "street" ? form : { deck: form.deck ?? "", [field]: form[field] ?? "" });

/** @type {(form: Form, field: string) => string} */
const about = (form, field) => keyOf(partFor(form, field));

/**
 * Undefined until Python has answered.
 * @param {Form} form
 * @param {string} field
 */
export const readingOf = (form, field) => known.get(about(form, field));

/**
 * A control knows what the text that it writes means, so it need not wait to be told.
 * @param {Form} form
 * @param {string} field
 * @param {Reading} reading
 */
export function remember(form, field, reading) {
  known.set(about(form, field), reading);
}

/**
 * @param {Form} form
 * @param {string} field
 * @param {Reading | undefined} reading Python's.
 */
function learn(form, field, reading) {
  const own = readingOf(form, field);
  if (own?.painted) own.tidy = reading?.tidy ?? "";
  else if (!own) known.set(about(form, field), reading ?? null);
}

/**
 * @param {Form} form
 * @param {string} field
 */
function isWanted(form, field) {
  if (!form[field]?.trim()) return false;
  const reading = readingOf(form, field);
  return reading === undefined || (reading?.painted === true && reading.tidy === undefined);
}

/**
 * The changes that say the same better: a painted range in the usual shorthand, and streets as fields.
 * @param {Form} form
 * @param {string} spared A field that has the keyboard.
 */
export function rewordings(form, spared) {
  /** @type {Form} */
  const changes = {};
  for (const field of READ.filter((each) => form[each] && each !== spared)) {
    const { painted, tidy, groups, warning, fields } = readingOf(form, field) ?? {};
    Object.assign(changes, fields);
    if (!painted || !tidy || tidy === form[field]) continue;
    changes[field] = tidy;
    remember({ ...form, [field]: tidy }, field, { groups, tidy, warning });
  }
  return changes;
}

export class Reader {
  /** @type {Set<string>} The fields that have been sent for. */
  #asked = new Set();
  #onAnswer;

  /** @param {() => void} onAnswer */
  constructor(onAnswer) {
    this.#onAnswer = onAnswer;
    for (const [at, form] of [page.lab.form, ...presets()].entries()) {
      for (const [field, reading] of Object.entries(page.lab.readings[at])) learn(form, field, reading);
    }
  }

  /**
   * Send for whatever is unread. If there is no solver to answer, the next call tries again.
   * @param {Form} form
   */
  pursue(form) {
    for (const field of READ) {
      if (!this.#asked.has(field) && isWanted(form, field)) this.#send(form, field);
    }
  }

  /**
   * @param {Form} form
   * @param {string} field
   */
  async #send(form, field) {
    this.#asked.add(field);
    const reply = await ask("readings", partFor(form, field));
    const answer = "body" in reply ? JSON.parse(await reply.body.text()) : {};
    this.#asked.delete(field);
    if ("fault" in reply && reply.fault.kind !== "refused") return;
    learn(form, field, answer[field]);
    this.#onAnswer();
  }
}
