// How a form reaches Python and its answer comes back: from `akq serve`, or from a worker in this browser.
// Nothing else in the lab knows which.
import { engine } from "../browser/engine.js";
import { page, words } from "../store.js";

/** @import { Form } from "./form.js" */
/**
 * One of web/lab/jobs.py.
 * @typedef {"solve" | "decisions" | "play" | "reads" | "readings" | "lesson" | "sweep" | "game.toml" | "page.html"} Job
 */
/**
 * Why a job was not done.
 * @typedef {object} Fault
 * @property {"refused" | "failed" | "absent"} kind The form is at fault; or the solver; or there is no solver just now.
 * @property {string} field The field that it is about, or "".
 * @property {string} message
 */
/** @typedef {{body: Blob} | {fault: Fault}} Reply */

export const RETRY_MS = 1500; // while the solver is absent
const UNAVAILABLE = 503;
const FIRST_SERVER_ERROR = 500;

/**
 * Get the solver ready, once the first view is on screen.
 * @param {() => void} tryAgain For when the reader restarts a solver that would not start.
 */
export function prepare(tryAgain) {
  if (!page.lab.browser) return;
  engine().onRetry = tryAgain;
  engine().start();
}

/** A worker in the browser drops a job at once, where the server lets it run for a second. */
export const isCheapToCancel = () => Boolean(page.lab.browser);

/**
 * @param {Job} job
 * @param {Form} form
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reply>}
 */
export const ask = (job, form, signal) =>
  page.lab.browser ? engine().ask(job, form, signal) : askServer(job, form, signal);

/** @type {typeof ask} */
async function askServer(job, form, signal) {
  const headers = { "Content-Type": "application/json" };
  try {
    const response = await fetch(job, { method: "POST", headers, body: JSON.stringify(form), signal });
    if (response.ok) return { body: await response.blob() };
    if (response.status !== UNAVAILABLE) {
      const { field, message } = await response.json();
      return { fault: { kind: response.status < FIRST_SERVER_ERROR ? "refused" : "failed", field, message } };
    }
  } catch {
    // The connection broke, or whatever answered is not the lab.
  }
  return { fault: { kind: "absent", field: "", message: words.lab.offline } };
}
