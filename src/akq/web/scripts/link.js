// What the reader is looking at, kept in the URL's fragment. docs/page.md describes the format.
import { fill } from "./dom.js";
import { page, words } from "./store.js";

/** @typedef {Record<string, string | null>} Changes Null removes a key. */
/**
 * How keys are written in the address, and read from it.
 * @typedef {object} Carrier
 * @property {(field: string) => boolean} knows Whether `game.FIELD` means anything.
 * @property {(keys: URLSearchParams) => string} write
 * @property {(text: string) => {keys: URLSearchParams, fault: string}} open
 */

const VERSION = "1";
const SETTLE_MS = 120; // browsers limit how often the address may change, and a slider moves every frame
// Where the reader is, which Back and Forward restore.
const PLACE = /^(view|step|read|risk|vary|values|line|hand)$/;
// What the reader has done, which Back and Forward leave alone.
const WORK =
  /^(seat|deal|played|drill|only|again|dealing|struck|bluff|call|size|told|map\.(bluff|call)|(guess|at)\.[\w-]+)$/;
const GAME = /^game\./;

let state = new URLSearchParams();
/** Entries in the browser's history share their work if they share this. A new link or a fresh start changes it. */
let attempt = 0;
/** @type {Map<string, {message: string, instead: string | null}>} What the page on screen could not use, by key. */
const refused = new Map();
/** @type {{draw: (opened: boolean) => void, noted: () => void}} */
let listeners;
let pending = 0;
/** Why nothing in the address could be used. It is then left as it came, until the reader moves on. */
let damage = "";
/** @type {Carrier} */
let carrier = {
  knows: () => true,
  write: query,
  open(text) {
    const keys = new URLSearchParams(text);
    return keys.get("v") === "2" ? { keys: new URLSearchParams(), fault: words.link.needs_lab } : { keys, fault: "" };
  },
};

/**
 * The lab's links carry a game, in a format of their own.
 * @param {Carrier} own
 */
export function carryWith(own) {
  carrier = own;
}

/** @param {string} key */
function known(key) {
  return GAME.test(key) ? carrier.knows(key.replace(GAME, "")) : PLACE.test(key) || WORK.test(key);
}

/**
 * @param {URLSearchParams} of
 * @param {RegExp} keys
 */
const part = (of, keys) => [...of].filter(([key]) => keys.test(key));

/**
 * Follow the address. `draw` is told whether a link has just been opened; `noted` follows a change that needs no drawing.
 * @param {typeof listeners} given
 */
export function watch(given) {
  listeners = given;
  // Not hashchange, which comes later: in between, a pending write would land on the entry that Back has gone to.
  addEventListener("popstate", arrive);
  arrive();
}

function arrive() {
  clearTimeout(pending);
  const left = state;
  ({ keys: state, fault: damage } = carrier.open(location.hash.slice(1)));
  const returning = history.state?.attempt === attempt;
  if (returning && String(part(left, GAME).sort()) === String(part(state, GAME).sort())) {
    state = changed(state, { ...noWork(), ...Object.fromEntries(part(left, WORK)) });
    write();
  } else if (!returning) {
    attempt = history.state?.attempt ?? Math.random();
    history.replaceState({ attempt }, "");
  }
  redraw(!returning);
}

/** Draw the page again, for the same link. */
export function redraw(opened = false) {
  refused.clear();
  listeners.draw(opened);
}

/** @param {string} key */
export const get = (key) => state.get(key);
export const entries = () => [...state];

/**
 * The choice that the link names. If it names none of them, that is noted and `otherwise` is given.
 * @template T
 * @template [U=undefined]
 * @param {string} key
 * @param {T[]} choices
 * @param {(choice: T) => string} nameOf
 * @param {U} [otherwise]
 * @returns {T | U}
 */
export function pick(key, choices, nameOf, otherwise) {
  const typed = state.get(key);
  if (typed === null) return /** @type {U} */ (otherwise);
  return choices.find((choice) => nameOf(choice) === typed) ?? refuse(key, /** @type {U} */ (otherwise));
}

/**
 * The names in a list that the page has. Any others are noted.
 * @param {string} key
 * @param {string[]} names
 */
export function pickAll(key, names) {
  const typed = state.get(key)?.split(";").filter(Boolean) ?? [];
  const found = typed.filter((name) => names.includes(name));
  const others = typed.filter((name) => !names.includes(name));
  if (others.length) amend(key, fill(words.link.bad_entry, { key, typed: others.join(";") }), found.join(";") || null);
  return found;
}

/**
 * Note that the page has nothing like the link's value for a key.
 * @template U
 * @param {string} key
 * @param {U} otherwise
 */
export function refuse(key, otherwise) {
  amend(key, fill(words.link.bad_value, { key, typed: state.get(key) }), null);
  return otherwise;
}

/**
 * Note that something else is shown in place of a key's value. The address keeps the value until the reader moves on.
 * @param {string} key
 * @param {string} message
 * @param {string | null} instead
 */
export function amend(key, message, instead) {
  refused.set(key, { message, instead });
}

/** What is wrong with the link as it stands, by key. */
export function faults() {
  const found = new Map([...refused].map(([key, { message }]) => [key, message]));
  if (damage) found.set("game", damage);
  for (const [key, typed] of state) {
    if (key === "v") {
      if (typed !== VERSION) found.set(key, fill(words.link.bad_version, { typed }));
    } else if (!known(key)) found.set(key, fill(words.link.bad_key, { key }));
    else if (GAME.test(key) && !page.lab) found.set("game", words.link.needs_lab);
  }
  return found;
}

/**
 * @param {URLSearchParams | string[][]} from
 * @param {Changes} changes
 */
function changed(from, changes) {
  const next = new URLSearchParams(from);
  for (const [key, value] of Object.entries(changes)) {
    if (value == null) next.delete(key);
    else next.set(key, value);
  }
  return next;
}

/** The state that is on screen: the link, less what could not be used. */
function shown() {
  const usable = [...state].filter(([key]) => known(key) && (page.lab || !GAME.test(key)));
  const repairs = Object.fromEntries([...refused].map(([key, { instead }]) => [key, instead]));
  return changed([["v", VERSION], ...usable], repairs);
}

/**
 * Slashes, commas and colons are safe in a fragment, and keep it readable. Markdown takes stars and underscores for
 * emphasis.
 * @param {URLSearchParams | string[][]} keys
 */
export function query(keys) {
  const escaped = String(new URLSearchParams(keys)).replaceAll("*", "%2A").replaceAll("_", "%5F");
  return escaped.replace(/%2F|%2C|%3A|%3B/g, decodeURIComponent);
}

/** @param {URLSearchParams} of */
const fragment = (of) => `#${carrier.write(of)}`;

function write() {
  clearTimeout(pending);
  if (damage) return;
  history.replaceState({ attempt }, "", fragment(changed([["v", VERSION]], Object.fromEntries(state))));
}

/** The changes that forget all that the reader has done. */
export const noWork = () => Object.fromEntries(part(state, WORK).map(([key]) => [key, null]));

/**
 * The fragment after some changes.
 * @param {Changes} changes
 */
export const href = (changes = {}) => fragment(changed(shown(), changes));

/**
 * Hold on to a value that the link only implied, so that it lasts when the keys that implied it change.
 * @param {string} key
 * @param {string} value
 */
export function imply(key, value) {
  if (!state.has(key)) state.set(key, value);
}

/**
 * Record a change that is already on screen.
 * @param {Changes} changes
 */
export function note(changes) {
  state = changed(state, changes);
  clearTimeout(pending);
  pending = setTimeout(write, SETTLE_MS);
  const mended = Object.keys(changes).filter((key) => refused.delete(key));
  const isGameNew = damage && Object.keys(changes).some((key) => GAME.test(key));
  if (isGameNew) damage = "";
  if (mended.length || isGameNew) listeners.noted();
}

/**
 * Make a change and redraw.
 * @param {Changes} changes
 */
export function set(changes) {
  state = shown();
  note(changes);
  redraw();
}

/**
 * Go somewhere else, in a way that the Back button undoes.
 * @param {Changes} changes
 */
export function go(changes) {
  write();
  push(changes);
}

/**
 * The same, with a clean slate. Back returns to the work that was cleared.
 * @param {Changes} changes
 */
export function startOver(changes) {
  write();
  attempt = Math.random();
  push({ ...noWork(), ...changes });
}

/** @param {Changes} changes */
function push(changes) {
  damage = "";
  state = changed(shown(), changes);
  history.pushState({ attempt }, "", fragment(state));
  redraw();
}
