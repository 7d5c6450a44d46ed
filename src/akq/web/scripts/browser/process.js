// One Web Worker, which takes one message at a time and can be made to drop it.

/** @import { Outcome, Task, Setup } from "./protocol.js" */

const GRACE_MS = 1000; // for Python to notice that it should stop, which is cheaper than a new worker
const SURVIVED = ["ready", "answered", "lacking", "stopped"];

export class Process {
  #worker;
  isAlive = true;

  /** @param {string} script */
  constructor(script) {
    this.#worker = new Worker(script, { type: "module" });
  }

  /**
   * @param {Setup | Omit<Task, "ticket">} message
   * @param {AbortSignal} signal
   * @returns {Promise<Outcome>}
   */
  async send(message, signal) {
    const ticket = URL.createObjectURL(new Blob());
    /** @type {PromiseWithResolvers<Outcome>} */
    const { promise, resolve } = Promise.withResolvers();
    const stop = () => {
      URL.revokeObjectURL(ticket);
      setTimeout(resolve, GRACE_MS, { kind: "killed" });
    };
    signal.addEventListener("abort", stop);
    this.#worker.onmessage = ({ data }) => resolve(data);
    this.#worker.onerror = (event) => resolve({ kind: event instanceof ErrorEvent ? "crashed" : "unreachable" });
    this.#worker.postMessage({ ...message, ticket });
    const outcome = await promise;
    signal.removeEventListener("abort", stop);
    URL.revokeObjectURL(ticket);
    if (!SURVIVED.includes(outcome.kind)) {
      this.#worker.terminate();
      this.isAlive = false;
    }
    return outcome;
  }
}
