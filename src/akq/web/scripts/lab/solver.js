// Keeping `page.game` and `page.lesson` up with the form, and knowing at every moment whether they are.
// A game comes in parts: first its outline and the line on screen, then whatever a view needs, then its other decisions.
import { nodeOnScreen } from "../explorer/explorer.js";
import { get } from "../link.js";
import { page } from "../store.js";
import { children, isWorkedOut, pathTo, solvedGame } from "../tree.js";
import { keyOf } from "./form.js";
import { ask, isCheapToCancel, RETRY_MS } from "./transport.js";

/** @import { Read } from "../exploit/exploit.js" */
/** @import { TreeNode } from "../game.js" */
/** @import { Form } from "./form.js" */
/** @import { Fault, Job } from "./transport.js" */
/** @typedef {{field: string, unused: boolean, message: string}} Overridden A field that others overrule. */
/**
 * How a form stands.
 * @typedef {object} Status
 * @property {"solved" | "busy" | "stale"} state
 * @property {Fault} [fault]
 * @property {number} [ms] That solving it took.
 * @property {Overridden[]} overridden
 */

const MOST_WANTED = 200; // decisions named in one request, which is more than one answer has time for

/** @param {TreeNode} node */
const isUnfinished = (node) => node.kind === "decision" && node.unfinished;

/** The decisions that the Exploit tab draws. */
function comparedNodes() {
  /** @type {Read[]} */
  const reads = page.game.reads;
  return reads.flatMap((read) => [...read.read, ...read.decisions]).map(({ node }) => solvedGame().nodes[node]);
}

/**
 * The places of the decisions still to come, with those that the reader is likeliest to open first.
 * @param {string} view
 */
function wanted(view) {
  const [{ nodes }, here] = [solvedGame(), nodeOnScreen()];
  if (view === "lab" && isUnfinished(here)) return [nodes.indexOf(here)];
  const onward = [...children(here), ...children(here).flatMap(children)];
  const near = view === "exploit" ? comparedNodes() : [...onward, ...pathTo(here).map(({ node }) => node)];
  const soonest = [...new Set([...near, ...nodes])].filter(isUnfinished).slice(0, MOST_WANTED);
  return soonest.map((node) => nodes.indexOf(node));
}

export class Solver {
  /** @type {{key: string, ms?: number, overridden: Overridden[]}} What `page.game` is the solution of. */
  #solved;
  /** The key of the form that `page.lesson` is about. */
  #taught;
  /** The view last pursued. */
  #view = "lab";
  /** @type {{key: string, control: AbortController} | null} */
  #asked = null;
  /** @type {{key: string, job: Job, fault: Fault} | null} */
  #setback = null;
  #onAnswer;

  /** @param {() => void} onAnswer For when an answer changes what is on screen. */
  constructor(onAnswer) {
    this.#solved = { key: keyOf(page.lab.form), overridden: page.lab.overridden };
    this.#taught = this.#solved.key;
    this.#onAnswer = onAnswer;
  }

  /**
   * What a view of this form cannot be drawn without. The explorer can do with the outline.
   * @param {Form} form
   * @param {string} view
   * @returns {Job | null}
   */
  lacking(form, view) {
    const key = keyOf(form);
    if (key !== this.#solved.key) return "solve";
    if (view === "lab" || view === "sweep") return null;
    if (view === "exploit") {
      if (!page.game.reads) return "reads";
      return comparedNodes().every(isWorkedOut) ? null : "decisions";
    }
    if (solvedGame().nodes.some(isUnfinished)) return "decisions";
    if (!page.game.play) return "play";
    return view === "lesson" && key !== this.#taught ? "lesson" : null;
  }

  /**
   * Send for what comes next, after a delay, and give up whatever was sent for about another form.
   * @param {Form} form
   * @param {string} view
   */
  pursue(form, view, delayMs = 0) {
    this.#view = view;
    const key = keyOf(form);
    const job = this.lacking(form, view) ?? (solvedGame().nodes.some(isUnfinished) ? "decisions" : null);
    const hasFailed = this.#setback?.key === key && this.#setback.job === job;
    if (!hasFailed) this.#setback = null;
    if (this.#asked?.key !== key) {
      this.#asked?.control.abort();
      this.#asked = null;
    }
    if (job && !this.#asked && !hasFailed) this.#send(job, form, delayMs);
  }

  /** Let the next `pursue` ask again for what failed. */
  forgive() {
    this.#setback = null;
  }

  /**
   * @param {Form} form The one last pursued.
   * @returns {Status}
   */
  status(form) {
    const fault = this.#setback?.fault;
    const { ms, overridden } = this.#solved;
    if (!this.lacking(form, this.#view)) return { state: "solved", fault, ms, overridden };
    return { state: fault ? "stale" : "busy", fault, overridden: [] };
  }

  /**
   * @param {Job} job
   * @param {Form} form
   * @param {number} delayMs
   */
  async #send(job, form, delayMs) {
    const [key, control] = [keyOf(form), new AbortController()];
    this.#asked = { key, control };
    const pause = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));
    const typingOver = pause(delayMs);
    await (isCheapToCancel() ? pause(0) : typingOver);
    if (control.signal.aborted) return;
    const start = performance.now();
    const reply = await ask(job, { ...form, ...this.#screen(job) }, control.signal);
    const data = "body" in reply && JSON.parse(await reply.body.text());
    if ("fault" in reply) await typingOver; // half a word is no mistake
    if (control.signal.aborted) return;
    this.#asked = null;
    const before = this.#seen(form);
    this.#setback = "fault" in reply ? { key, job, fault: reply.fault } : null;
    if ("body" in reply) this.#take(job, key, data, Math.round(performance.now() - start));
    if (this.#setback?.fault.kind === "absent") this.#send(job, form, RETRY_MS);
    // Drawing again would take away a selection, or a click that is half made.
    if (this.#seen(form) === before) this.pursue(form, this.#view);
    else this.#onAnswer();
  }

  /**
   * What a job is told of the screen, beside the form.
   * @param {Job} job
   * @returns {Form}
   */
  #screen(job) {
    if (job === "decisions") return { nodes: wanted(this.#view).join(" ") };
    return job === "solve" ? { line: get("line") ?? "" } : {};
  }

  /**
   * The same text for as long as nothing has come that the reader would see.
   * @param {Form} form
   */
  #seen(form) {
    const isFillingIn = this.#view === "lab" && isUnfinished(nodeOnScreen());
    return JSON.stringify([this.status(form), isFillingIn]);
  }

  /**
   * @param {Job} job
   * @param {string} key
   * @param {{overridden: Overridden[]}} data
   * @param {number} ms
   */
  #take(job, key, data, ms) {
    if (job === "solve") {
      page.game = data;
      this.#solved = { key, ms, overridden: data.overridden };
    } else if (job === "lesson") {
      page.lesson = data;
      this.#taught = key;
    } else if (job === "decisions") {
      for (const [place, rest] of Object.entries(data)) Object.assign(page.game.nodes[place], rest);
    } else {
      Object.assign(page.game, data);
    }
  }
}
