// How a form reaches Python and its answer comes back. Nothing else in the lab knows that there is a server.
import { words } from "../store.js";

/** @import { Form } from "./form.js" */
/** @typedef {"solve" | "decisions" | "play" | "reads" | "lesson" | "game.toml" | "page.html"} Job One of web/lab/jobs.py. */
/**
 * Why a job was not done.
 * @typedef {object} Fault
 * @property {"refused" | "failed" | "absent"} kind The form is at fault; or the solver; or there is no solver just now.
 * @property {string} field The field that it is about, or "".
 * @property {string} message
 */

const UNAVAILABLE = 503;
const FIRST_SERVER_ERROR = 500;

/**
 * @param {Job} job
 * @param {Form} form
 * @param {AbortSignal} [signal]
 * @returns {Promise<{body: Blob} | {fault: Fault}>}
 */
export async function ask(job, form, signal) {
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
