// One field: its box, any controls that fill it in, and a place for what is to be said about it.
import { html } from "../dom.js";
import { words } from "../store.js";
import { isShown, NO_BOARD, NO_HANDS, wordsFor } from "./kinds.js";
import { Painter } from "./painter.js";
import { boardPicker, deckPicker, itemPicker } from "./pickers.js";
import { spanList } from "./spans.js";
import { NO_SIZES, partOfStreet } from "./streets.js";
import { howEntered, put, write } from "./widgets.js";

/** @import { Edit, Form } from "./form.js" */
/** @import { Control } from "./widgets.js" */

const LONG = ["hero.range", "villain.range", "locks", "reads", "street", "about", "source"];
/** @type {Record<string, string>} What stands for nothing in a field. Its box is left empty, ready for a paste. */
const CLEARED = { board: NO_BOARD, "hero.range": NO_HANDS, "villain.range": NO_HANDS };
const TICKED = "true";
/** @type {Record<string, string[]>} */
const USUAL_ITEMS = {
  bets: ["25%", "33%", "50%", "75%", "100%", "150%", "200%", "all-in"],
  raises: ["50%", "100%", "2x", "2.5x", "3x", "all-in"],
  never: ["check", "fold", "limp"],
};

/**
 * @param {string} name
 * @param {Edit} edit
 * @returns {Control[]}
 */
function controlsFor(name, edit) {
  if (name === "deck") return [deckPicker(edit)];
  if (name === "board") return [boardPicker(edit)];
  if (name.endsWith(".range")) return [new Painter(name, edit), spanList(name, edit)];
  const usual = USUAL_ITEMS[name.split(".").at(-1) ?? ""];
  if (!usual) return [];
  return [itemPicker(name, partOfStreet(name) ? [...usual, NO_SIZES] : usual, edit)];
}

/** @param {string} name */
function boxFor(name) {
  if (name === "independent") return html("input", { type: "checkbox" });
  if (partOfStreet(name)?.part === "deal") {
    const options = words.lab.deals.map((/** @type {string[]} */ [value, label]) => html("option", { value }, label));
    return html("select", options);
  }
  const asTyped = { spellcheck: "false", autocapitalize: "off", autocorrect: "off" };
  return LONG.includes(name) ? html("textarea", asTyped) : html("input", { type: "text", ...asTyped });
}

export class Field {
  #label;
  #controls;

  /**
   * @param {string} name
   * @param {Edit} edit
   */
  constructor(name, edit) {
    this.name = name;
    this.input = /** @type {HTMLInputElement} */ (boxFor(name));
    Object.assign(this.input, { name, id: `field-${name}` });
    this.input.setAttribute("aria-describedby", `fault-${name} remark-${name}`);
    this.input.oninput = (event) => edit({ [name]: this.#typed() }, howEntered(event));
    this.fault = html("p.fault", { id: `fault-${name}`, role: "alert" });
    this.remark = html("p.note.remark", { id: `remark-${name}` });
    this.#label = html("label", { for: this.input.id });
    this.#controls = controlsFor(name, edit);
    const [above, beside, below] = /** @type {const} */ (["above", "beside", "below"]).map((place) =>
      this.#controls.map((control) => control[place]),
    );
    // Both ranges have controls of the same names, so a screen reader needs to be told whose these are.
    const grouped = name in words.lab.whose && { role: "group", "aria-label": words.lab.whose[name] };
    this.element = html(
      ".field",
      { ...grouped },
      this.#label,
      above,
      html(".box", this.input, beside),
      below,
      this.remark,
    );
  }

  #typed() {
    if (this.input.type !== "checkbox") return this.input.value;
    return this.input.checked ? TICKED : "";
  }

  /**
   * A field that does not apply is hidden, but never while it has the keyboard.
   * @param {Form} form
   */
  show(form) {
    const text = form[this.name] ?? "";
    const { label, hint = "" } = wordsFor(this.name, form);
    write(this.#label, label);
    const isCleared = text === CLEARED[this.name] && this.input.value !== text; // unless it is being typed
    this.input.placeholder = isCleared && text === NO_HANDS ? words.lab.cleared : hint;
    this.element.hidden = !isShown(this.name, form) && document.activeElement !== this.input;
    if (this.input.type === "checkbox") this.input.checked = text === TICKED;
    else put(this.input, isCleared ? "" : text);
    // Where the styles cannot size a box to its text, no line may be hidden.
    if (this.input instanceof HTMLTextAreaElement) this.input.setAttribute("rows", String(text.split("\n").length));
    for (const control of this.#controls) control.show(form);
  }
}

/**
 * Fields side by side. What is wrong with one takes the whole width.
 * @param {Field[]} fields
 * @param {HTMLElement} [last]
 */
export const row = (fields, last) =>
  html(
    ".fields",
    fields.map(({ element }) => element),
    last,
    fields.map(({ fault }) => fault),
  );
