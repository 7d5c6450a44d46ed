// The reader's own games that something else has taken the place of. They last as long as the browser's tab.
import { keyOf, presetOf } from "./form.js";
import { store, stored } from "./storage.js";

/** @import { Form } from "./form.js" */

const STORED_AS = "akq.drafts";

/** @type {Form[]} Oldest first. */
const kept = stored(STORED_AS) ?? [];

/** @param {Form} form */
const isNew = (form) => !presetOf(form) && !kept.some((draft) => keyOf(draft) === keyOf(form));

/**
 * Keep a form that is about to be replaced, unless it can be chosen again as it is.
 * @param {Form} form
 */
export function keep(form) {
  if (!isNew(form)) return;
  kept.push(form);
  store(STORED_AS, kept);
}

/**
 * The reader's own games, oldest first, with the one in the form.
 * @param {Form} current
 */
export const ownGames = (current) => (isNew(current) ? [...kept, current] : [...kept]);
