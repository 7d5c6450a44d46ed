// The form as plain data: one piece of text a field, kept in the link.
import { entries } from "../link.js";
import { page, words } from "../store.js";
import { kindOf, NO_BOARD } from "./kinds.js";
import { partOfStreet } from "./streets.js";

/** @typedef {Record<string, string>} Form A field that is left out is empty. */
/**
 * Change some fields, as one step for Undo. Keys typed in a burst in one field are one step between them.
 * @typedef {(changes: Form, how?: "typed" | "painted") => void} Edit
 */

export const PREFIX = "game.";
export const DESCRIPTION = ["name", "about", "source"];
const CHIPS = ["pot", "stack"];
const BETS = ["hero.bets", "villain.bets"];

/** @param {string} name */
export const isField = (name) => Object.hasOwn(words.fields, name) || partOfStreet(name) !== null;

/** @param {Form} form */
const filled = (form) => Object.entries(form).filter(([, text]) => text);

/** @returns {Form[]} The catalogue's games. */
export const presets = () => page.lab.presets;

/**
 * The same text for forms that say the same.
 * @param {Form} form
 */
export const keyOf = (form) => JSON.stringify(filled(form).sort(([one], [other]) => (one < other ? -1 : 1)));

/**
 * @param {Form} one
 * @param {Form} other
 */
export const changedFields = (one, other) =>
  Object.keys({ ...one, ...other }).filter((field) => (one[field] ?? "") !== (other[field] ?? ""));

/**
 * The fields in which two forms' rules differ. Locks and reads are no part of the rules.
 * @param {Form} one
 * @param {Form} other
 */
const differences = (one, other) =>
  changedFields(one, other).filter((field) => ![...DESCRIPTION, "locks", "reads"].includes(field));

/**
 * The preset that a form is, if nothing of the reader's own is in it.
 * @param {Form} form
 */
export function presetOf(form) {
  const preset = presets().find(({ name }) => name === form.name);
  if (!preset || form.locks || form.reads || differences(form, preset).length) return undefined;
  return DESCRIPTION.every((field) => !form[field] || form[field] === preset[field]) ? preset : undefined;
}

function linkedFields() {
  const ofGame = entries().filter(([key]) => key.startsWith(PREFIX));
  return ofGame.map(([key, text]) => [key.slice(PREFIX.length), text]).filter(([field]) => isField(field));
}

/** @returns {Form | null} */
export function linkedForm() {
  const given = linkedFields();
  if (!given.length) return null;
  const form = Object.fromEntries(given);
  return form.independent === "false" ? { ...form, independent: "" } : form;
}

/**
 * The changes that put a form in the link.
 * @param {Form} form
 * @returns {Record<string, string | null>}
 */
export function inLink(form) {
  const emptied = linkedFields().map(([field]) => [field, null]);
  // An emptied form is not to be taken for no form at all.
  const written = filled(form).length ? filled(form) : [["pot", ""]];
  return Object.fromEntries([...emptied, ...written].map(([field, text]) => [PREFIX + field, text]));
}

/**
 * The preset that a form's name says that it came from.
 * @param {Form} form
 */
export const originOf = (form) => presets().find((preset) => [preset.name, varied(preset)].includes(form.name));

/**
 * The form after some changes. A preset's words stay only while they are true of the game, as under the command's
 * overrides. The reader's own words always stay.
 * @param {Form} form
 * @param {Form} changes
 */
export function edited(form, changes) {
  const next = Object.fromEntries(filled({ ...form, ...changes }));
  if (kindOf(form) === "river" && !next.deck && !next.board?.trim()) next.board = NO_BOARD;
  const origin = originOf(form);
  if (!origin || DESCRIPTION.some((field) => field in changes)) return next;
  const [before, after] = [form, next].map((each) => describe(each, origin));
  for (const part of DESCRIPTION) {
    if ([origin[part], before[part]].includes(form[part] ?? "")) next[part] = after[part];
  }
  return next;
}

/** @param {Form} preset */
const varied = (preset) => page.lab.varied[preset.name];

/**
 * What is still true of a game that began as a preset.
 * @param {Form} form
 * @param {Form} origin
 * @returns {Form}
 */
export function describe(form, origin) {
  const changed = differences(form, origin);
  // With other amounts it is the same game, but not once a player who could not bet can.
  const isAmount = (/** @type {string} */ field) => CHIPS.includes(field) || (BETS.includes(field) && origin[field]);
  if (!changed.length) return origin;
  if (changed.includes("board") || kindOf(form) !== kindOf(origin)) return { name: "", about: "", source: "" };
  if (changed.every(isAmount)) return { ...origin, about: "" };
  return { name: varied(origin), about: "", source: "" };
}
