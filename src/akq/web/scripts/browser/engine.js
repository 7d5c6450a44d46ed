// The solver in this browser: fetching it, starting it, and giving it one job at a time within the limits.
import { fill } from "../dom.js";
import { keyOf } from "../lab/form.js";
import { page, words } from "../store.js";
import { Banner } from "./banner.js";
import { download, forget } from "./download.js";
import { keepOffline } from "./offline.js";
import { Process } from "./process.js";

/** @import { Form } from "../lab/form.js" */
/** @import { Job, Reply } from "../lab/transport.js" */
/** @import { Manifest, Outcome, SiteFile } from "./protocol.js" */

const OK = 200;
const START_MS = 120_000; // far longer than the slowest phone takes

/** @returns {Manifest} */
const manifest = () => page.lab.browser;

/**
 * @param {string} message
 * @returns {Reply}
 */
const failure = (message) => ({ fault: { kind: "failed", field: "", message } });

const nextPaint = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/** Why no solver can ever run on this page, if none can. */
function obstacle() {
  if (location.protocol === "file:") return "from_disk";
  return globalThis.WebAssembly && globalThis.Worker ? null : "unsupported";
}

/**
 * The answer that the site holds, if the form is a catalogue game's.
 * @param {Job} job
 * @param {Form} form
 */
async function alreadySolved(job, form) {
  const preset = page.lab.presets.find((/** @type {Form} */ each) => keyOf(each) === keyOf(form));
  const file = manifest().solved[preset?.name]?.[job];
  if (!file || location.protocol === "file:") return null;
  try {
    const packed = await download(file);
    return await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
  } catch {
    return null; // the solver may still manage, and says why if it cannot
  }
}

class Engine {
  #banner = new Banner();
  /** @type {Map<string, Promise<Blob>>} By address. A worker that replaces another needs no network. */
  #downloads = new Map();
  /** @type {Promise<Process | string> | null} The worker, or why it would not start. */
  #process = null;
  /** @type {Promise<unknown>} The last job in the queue. */
  #last = Promise.resolve();
  #waiting = 0;
  /** @type {Promise<Blob | null> | null} The latest search for an answer that the site holds. */
  #lookup = null;
  /** Called when a solver that had failed is tried again. */
  onRetry = () => {};

  /** Start behind the first view. If nothing is asked meanwhile, solve that again, to warm Python and HiGHS up. */
  async start() {
    await nextPaint();
    // A catalogue game's answer has the network and the processor to itself.
    if (await this.#lookup) await nextPaint();
    const process = await this.#running();
    keepOffline(); // only now, or it would slow the start, and fetch the same files a second time
    if (process instanceof Process && !this.#waiting) await this.#queued("solve", page.lab.form, []);
  }

  /**
   * @param {Job} job
   * @param {Form} form
   * @param {AbortSignal} [signal]
   * @returns {Promise<Reply>}
   */
  async ask(job, form, signal) {
    this.#lookup = alreadySolved(job, form);
    const body = await this.#lookup;
    if (body) return { body };
    let outcome = await this.#queued(job, form, [], signal);
    const part = typeof outcome !== "string" && outcome.kind === "lacking" && manifest().onDemand[outcome.module];
    if (part) {
      const more = await this.#fetched([part]);
      this.#banner.ready();
      if (!more) return failure(words.browser.unreachable_part);
      outcome = await this.#queued(job, form, more, signal);
    }
    if (typeof outcome === "string") return failure(outcome);
    if (outcome.kind === "full") return failure(fill(words.browser.too_large, manifest()));
    if (outcome.kind !== "answered") return failure(words.browser.failed);
    if (outcome.status === OK) return { body: outcome.body };
    return { fault: { kind: "refused", ...JSON.parse(await outcome.body.text()) } };
  }

  /**
   * @param {Job} job
   * @param {Form} form
   * @param {Blob[]} more
   * @param {AbortSignal} [signal]
   */
  async #queued(job, form, more, signal = new AbortController().signal) {
    this.#waiting += 1;
    const turn = this.#last.then(() => this.#run({ job, form, more }, signal));
    this.#last = turn;
    const outcome = await turn;
    this.#waiting -= 1;
    return outcome;
  }

  /**
   * @param {{job: Job, form: Form, more: Blob[]}} request
   * @param {AbortSignal} signal
   * @returns {Promise<Outcome | string>} Or what to tell the reader.
   */
  async #run(request, signal) {
    const process = await this.#running();
    if (typeof process === "string") return process;
    if (signal.aborted) return { kind: "stopped" };
    const deadline = AbortSignal.timeout(1000 * manifest().seconds);
    const outcome = await process.send(request, AbortSignal.any([signal, deadline]));
    if (outcome.kind === "damaged") await this.#forget(Object.values(manifest().onDemand));
    if (!process.isAlive) this.#process = this.#launch();
    return deadline.aborted && outcome.kind !== "answered" ? fill(words.lab.too_slow, manifest()) : outcome;
  }

  #running() {
    this.#process ??= this.#launch();
    return this.#process;
  }

  /** @returns {Promise<Process | string>} */
  async #launch() {
    const never = obstacle();
    if (never) {
      this.#banner.failed(words.browser[never], null);
      return words.browser[never];
    }
    const { worker, parts: files, megabytes } = manifest();
    const parts = await this.#fetched(files);
    if (!parts) return this.#giveUp("unreachable");
    this.#banner.starting();
    const process = new Process(worker.url);
    const { kind } = await process.send({ parts, megabytes }, AbortSignal.timeout(START_MS));
    if (kind === "damaged") await this.#forget(files);
    if (kind === "damaged" || kind === "unreachable") return this.#giveUp("unreachable");
    if (kind !== "ready") return this.#giveUp(kind === "unsupported" ? kind : "not_started");
    this.#banner.ready();
    return process;
  }

  /**
   * Say why there is no solver. The next job tries again.
   * @param {string} cause
   * @returns {string}
   */
  #giveUp(cause) {
    this.#process = null;
    this.#banner.failed(words.browser[cause], () => {
      this.start();
      this.onRetry();
    });
    return words.browser[cause];
  }

  /**
   * @param {SiteFile[]} files
   * @returns {Promise<Blob[] | null>}
   */
  async #fetched(files) {
    const total = files.reduce((sum, { size }) => sum + size, 0);
    let done = 0;
    const count = (/** @type {number} */ bytes) => {
      done += bytes;
      this.#banner.downloading(done, total);
    };
    const once = (/** @type {SiteFile} */ file) => {
      const blob = this.#downloads.get(file.url) ?? download(file, count);
      this.#downloads.set(file.url, blob);
      blob.catch(() => this.#downloads.delete(file.url));
      return blob;
    };
    const blobs = files.map(once);
    await Promise.allSettled(blobs); // so that no late progress hides the news of a failure
    return Promise.all(blobs).catch(() => null);
  }

  /** @param {SiteFile[]} files */
  #forget(files) {
    for (const { url } of files) this.#downloads.delete(url);
    return forget(files);
  }
}

/** @type {Engine | undefined} */
let only;

export function engine() {
  only ??= new Engine();
  return only;
}
