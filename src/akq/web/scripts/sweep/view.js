// The lab's Sweep tab: what to vary, which is kept in the link, and the answer for the game in the form.
import { button } from "../controls.js";
import { html, refill } from "../dom.js";
import { keyOf } from "../lab/form.js";
import { ask, RETRY_MS } from "../lab/transport.js";
import { get, go } from "../link.js";
import { words } from "../store.js";
import { answer } from "./answer.js";

/** @import { Form } from "../lab/form.js" */
/** @import { Fault } from "../lab/transport.js" */
/** @import { Swept } from "./sweep.js" */

const KEYS = ["vary", "values"];

/** @returns {Form} */
const question = () => Object.fromEntries(KEYS.map((key) => [key, get(key) ?? ""]));

/**
 * The keys that are worth offering for a game.
 * @param {Form} form
 */
function suited(form) {
  const has = (/** @type {string} */ ending) =>
    Object.keys(form).some((field) => field.endsWith(ending) && form[field]);
  /** @type {Record<string, boolean>} */
  const applies = {
    "hero.bets": has("hero.bets"),
    "villain.bets": has("villain.bets"),
    rake: !has("tournament.prizes"),
  };
  return Object.keys(words.sweep.offers).filter((key) => applies[key] ?? true);
}

export class Sweeper {
  /** @type {{key: string, control: AbortController, swept?: Swept, fault?: Fault} | null} The latest question. */
  #latest = null;
  /** The question that the boxes were last filled from. What has been typed since is left alone. */
  #filled = "";
  #inputs = KEYS.map((name) => {
    const attributes = { type: "text", name, placeholder: words.sweep.examples[name], "data-focus": name };
    return /** @type {HTMLInputElement} */ (
      html("input", { ...attributes, autocapitalize: "off", spellcheck: "false" })
    );
  });
  #offers = html(".onward", { role: "group", "aria-label": words.sweep.choose });
  #answer = html(".swept");
  #element = html(
    ".exploit.sweep",
    html("header", html("h1", { tabindex: -1 }, words.sweep.title), html("p.lead", words.sweep.lead), this.#offers),
    html(
      "form.fields",
      { onsubmit: (/** @type {Event} */ event) => this.#submit(event), autocomplete: "off" },
      this.#inputs.map((input) => html("label", html("span", words.sweep.labels[input.name]), input)),
      html("button.primary", { "data-focus": "sweep" }, words.sweep.run),
    ),
    html("p.note", words.sweep.how),
    this.#answer,
  );

  /**
   * Give up a sweep that is under way, unless it is the one that this view of this form shows.
   * @param {Form} form
   * @param {string} view
   */
  keepUp(form, view) {
    const isWanted = this.#latest?.key === this.#keyFor(form) && (view === "sweep" || this.#latest.swept);
    if (!isWanted) this.#drop();
  }

  #drop() {
    this.#latest?.control.abort();
    this.#latest = null;
  }

  /** @param {Form} form One that has been solved. */
  draw(form) {
    const asked = question();
    if (this.#filled !== JSON.stringify(asked)) {
      this.#filled = JSON.stringify(asked);
      for (const input of this.#inputs) input.value = asked[input.name];
    }
    const offer = (/** @type {string} */ vary) => {
      const element = button(".quiet", `vary ${vary}`, () => this.#ask({ vary, values: "" }), words.sweep.offers[vary]);
      element.ariaPressed = String(vary === asked.vary && !asked.values);
      return element;
    };
    refill(this.#offers, suited(form).map(offer));
    if (!this.#latest && (asked.vary || asked.values)) this.#send(form);
    this.#showAnswer();
    return this.#element;
  }

  /** @param {Form} form */
  #keyFor(form) {
    return JSON.stringify([keyOf(form), question()]);
  }

  /** @param {Event} event */
  #submit(event) {
    event.preventDefault();
    this.#ask(Object.fromEntries(this.#inputs.map(({ name, value }) => [name, value.trim()])));
  }

  /** @param {Form} asked */
  #ask({ vary, values }) {
    if (this.#latest?.fault) this.#drop(); // so that asking again tries again
    this.#filled = "";
    go({ vary: vary || null, values: values || null });
  }

  /** @param {Form} form */
  async #send(form) {
    const control = new AbortController();
    const sent = { key: this.#keyFor(form), control };
    this.#latest = sent;
    const reply = await ask("sweep", { ...form, ...question() }, control.signal);
    const outcome = "body" in reply ? { swept: JSON.parse(await reply.body.text()) } : reply;
    if (control.signal.aborted) return;
    this.#latest = { ...sent, ...outcome };
    this.#showAnswer();
    if (this.#latest.fault?.kind !== "absent") return;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    if (!control.signal.aborted) this.#send(form);
  }

  #showAnswer() {
    const { swept, fault } = this.#latest ?? {};
    this.#answer.ariaBusy = String(Boolean(this.#latest && !swept && !fault));
    if (swept) refill(this.#answer, answer(swept));
    else if (fault) refill(this.#answer, html("p.fault", { role: "alert" }, fault.message));
    else refill(this.#answer, this.#latest && html("p.waiting", { role: "status" }, words.sweep.working));
  }
}
