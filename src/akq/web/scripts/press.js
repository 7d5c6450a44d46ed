// Some controls take each other's place, so the second half of a double click would land on the wrong one.
import { button } from "./controls.js";

/** @import { Child } from "./dom.js" */

// Not every browser counts the taps of a finger, so a double tap is also known by its time and place.
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 30;

/** @param {MouseEvent} click */
const byKeyboard = (click) => click.detail === 0;

/**
 * @param {MouseEvent} first
 * @param {MouseEvent} second
 */
function isDouble(first, second) {
  const apart = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  const quick = second.timeStamp - first.timeStamp < DOUBLE_TAP_MS;
  return second.detail > 1 || (quick && apart < DOUBLE_TAP_PIXELS);
}

/**
 * Drop the rest of a double click, wherever it lands: the page may have scrolled under it.
 * @param {MouseEvent} first
 * @param {string} [spared] A selector for what may be pressed again at once.
 */
function dropRepeatsOf(first, spared) {
  const watch = new AbortController();
  const onNext = (/** @type {MouseEvent} */ next) => {
    const isSpared = spared && next.target instanceof Element && next.target.closest(spared);
    const isClick = next.type === "click";
    if (isDouble(first, next) && !isSpared && !(isClick && byKeyboard(next))) {
      next.stopPropagation();
      // To cancel a pointerdown would hide the mousedown, which is what moves the focus.
      if (next.type !== "pointerdown") next.preventDefault();
    } else if (isClick) watch.abort();
  };
  // A slider moves as soon as it is pressed, with no click.
  for (const type of /** @type {const} */ (["pointerdown", "mousedown", "click"])) {
    addEventListener(type, onNext, { capture: true, signal: watch.signal });
  }
}

/**
 * Make a control act once for a double click.
 * @param {HTMLElement} element
 * @param {string} [spared] A selector for what may be pressed again at once.
 */
export function onceOnly(element, spared) {
  element.addEventListener("click", (click) => byKeyboard(click) || dropRepeatsOf(click, spared));
  return element;
}

/**
 * A button that acts once for a double click, or for a key that is held down.
 * @param {string} selector
 * @param {string} focus
 * @param {() => void} act
 * @param {Child} label
 * @returns {HTMLElement}
 */
export function deliberateButton(selector, focus, act, label) {
  const element = onceOnly(button(selector, focus, act, label));
  element.addEventListener("keydown", (key) => {
    if (key.repeat && key.key === "Enter") key.preventDefault();
  });
  return element;
}
