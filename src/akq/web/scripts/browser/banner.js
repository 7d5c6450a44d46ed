// How the solver stands, in a strip that moves nothing else: its progress, or why there is none.
import { button } from "../controls.js";
import { fill, html, refill } from "../dom.js";
import { words } from "../store.js";

/** @import { Child } from "../dom.js" */

const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);

export class Banner {
  #element = html(".solver-banner", { id: "solver", "data-state": "starting" });

  constructor() {
    document.querySelector("main")?.before(this.#element);
  }

  /**
   * @param {number} done
   * @param {number} total
   */
  downloading(done, total) {
    const text = fill(words.browser.downloading, { done: megabytes(done), total: megabytes(total) });
    this.#show("downloading", html("label", text, html("progress", { value: done, max: total })));
  }

  starting() {
    this.#show("starting", html("label", words.browser.starting, html("progress")));
  }

  ready() {
    this.#show("ready");
  }

  /**
   * @param {string} why
   * @param {(() => void) | null} tryAgain
   */
  failed(why, tryAgain) {
    const pages = html("a", { href: "index.html" }, words.browser.solved_pages);
    const again = tryAgain && button(".quiet", "start again", tryAgain, words.lab.try_again);
    this.#show("failed", html("p", { role: "alert" }, `${why} `, pages), again);
  }

  /**
   * @param {string} state
   * @param {Child[]} children
   */
  #show(state, ...children) {
    this.#element.dataset.state = state;
    refill(this.#element, children);
  }
}
