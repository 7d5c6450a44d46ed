// How far the reader has got in the course, kept in their own browser.
import { withStorage } from "./storage.js";

/** @typedef {{step?: string, number?: number, total?: number, done?: boolean}} Mark Of one chapter. */
/** @typedef {{last?: string, chapters: Record<string, Mark>}} Progress */

// Sites on one host share their storage, so each keeps its own under the name of its folder.
const KEY = `akq.progress ${new URL(".", location.href).pathname}`;
/** Only a chapter of a site has one. */
const chapter = () => document.body.dataset.chapter;

/** @returns {Progress} */
export function progress() {
  const kept = withStorage((storage) => JSON.parse(storage.getItem(KEY) ?? "null"));
  return kept?.chapters?.constructor === Object ? kept : { chapters: {} };
}

/** @param {Mark} change */
function mark(change) {
  const name = chapter();
  if (!name) return;
  const { chapters } = progress();
  chapters[name] = { ...chapters[name], ...change };
  withStorage((storage) => storage.setItem(KEY, JSON.stringify({ last: name, chapters })));
}

/**
 * The reader is on a screen of the chapter's path.
 * @param {{id: string}} screen
 * @param {number} number From 1.
 * @param {number} total
 */
export const reached = (screen, number, total) => mark({ step: screen.id, number, total });

export const finished = () => mark({ done: true });

export const forget = () => withStorage((storage) => storage.removeItem(KEY));
