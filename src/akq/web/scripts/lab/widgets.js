// Small parts that the form's controls share.
import { button } from "../controls.js";
import { html } from "../dom.js";

/** @import { Child } from "../dom.js" */
/** @import { Form } from "./form.js" */
/**
 * Another way to fill in a field than by typing.
 * @typedef {object} Control
 * @property {(form: Form) => void} show
 * @property {HTMLElement} [above] Where it stays still as the text grows.
 * @property {HTMLElement} [beside]
 * @property {HTMLElement} [below]
 */

/**
 * An alert is read out each time that it is written, so write it only when it changes.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Setting a box's text moves its caret, so set it only when it changes.
 * @param {HTMLInputElement} input
 * @param {string} text
 */
export function put(input, text) {
  if (input.value !== text) input.value = text;
}

/**
 * A paste, a cut or a drop is a step of its own for Undo.
 * @param {Event} event
 */
export const howEntered = (event) =>
  event instanceof InputEvent && !/Paste|Cut|Drop|Drag/.test(event.inputType) ? "typed" : undefined;

/**
 * A button that moves what is around it, so the second half of a double tap would land on something else.
 * @param {string} selector
 * @param {string} focus
 * @param {() => void} act
 * @param {Child[]} children
 */
export const once = (selector, focus, act, ...children) =>
  button(selector, focus, (event) => event.detail === 2 || act(), children);

/**
 * A button that takes a row out of a list.
 * @param {string} name What a screen reader calls it.
 * @param {string} focus
 * @param {() => void} remove
 */
export const remover = (name, focus, remove) =>
  once(".remove", focus, remove, html("span", { "aria-hidden": "true" }, "×"), html("span.unseen", name));

/**
 * A list whose rows come and go at its end. The rest stay as they are, so that typing in one is never interrupted.
 * @template {{element: HTMLElement}} Row
 */
export class Rows {
  /** @type {Row[]} */
  #made = [];
  #make;
  #heir;

  /**
   * @param {HTMLElement} element
   * @param {(number: number) => Row} make Numbers start at 1.
   * @param {HTMLElement} heir It gets the keyboard from a row that goes.
   */
  constructor(element, make, heir) {
    this.element = element;
    this.#make = make;
    this.#heir = heir;
  }

  /** @param {number} count */
  resize(count) {
    while (this.#made.length < count) this.#made.push(this.#make(this.#made.length + 1));
    for (const [at, { element }] of this.#made.entries()) {
      if (at < count) {
        if (!element.parentNode) this.element.append(element);
        continue;
      }
      if (element.contains(document.activeElement)) this.#heir.focus({ preventScroll: true });
      element.remove();
    }
    return this.#made.slice(0, count);
  }
}

/**
 * Buttons that are one stop for Tab between them. The arrow keys move among them, as they are laid out.
 * @param {HTMLElement} group A CSS grid.
 * @param {(from: HTMLElement, to: HTMLElement, event: KeyboardEvent) => void} [onMove]
 */
export function roving(group, onMove) {
  const buttons = () => [...group.querySelectorAll("button")];
  group.addEventListener("focusin", ({ target }) => {
    for (const each of buttons()) each.tabIndex = each === target ? 0 : -1;
  });
  group.addEventListener("keydown", (event) => {
    if (event.altKey || event.metaKey || !(event.target instanceof HTMLButtonElement)) return;
    const [all, columns] = [buttons(), getComputedStyle(group).gridTemplateColumns.split(" ").length];
    const at = all.indexOf(event.target);
    const [column, last] = [at % columns, all.length - 1];
    /** @type {Record<string, number>} */
    const places = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      ArrowUp: at - columns,
      ArrowDown: at + columns,
      Home: at - column,
      End: Math.min(last, at - column + columns - 1),
    };
    if (!(event.key in places)) return;
    event.preventDefault();
    const next = all[places[event.key]];
    next?.focus();
    if (next) onMove?.(event.target, next, event);
  });
  return group;
}

/**
 * Put other buttons in such a group. If it had the keyboard, the one in the same place gets it.
 * @param {HTMLElement} group
 * @param {HTMLElement[]} buttons
 */
export function restock(group, buttons) {
  const focused = [...group.children].findIndex((each) => each.contains(document.activeElement));
  for (const [at, each] of buttons.entries()) each.tabIndex = at ? -1 : 0;
  group.replaceChildren(...buttons);
  if (focused >= 0) buttons[Math.min(focused, buttons.length - 1)]?.focus({ preventScroll: true });
  return group;
}
