// Pictures of a whole range at one decision.
import { cards } from "./cards.js";
import { button, mixBar } from "./controls.js";
import { html } from "./dom.js";
import { badge, markOf, sign } from "./locks.js";
import { words } from "./store.js";
import { frequencies, mixOf } from "./tree.js";

/** @import { Band, Cell, Decision, Hand, NumberLine, Stretch, Tag } from "./game.js" */
/** @import { Mark } from "./locks.js" */

const GRID_SIDE = 13;
/** @type {Record<string, number>} */
const GRID_KEYS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -GRID_SIDE, ArrowDown: GRID_SIDE };

/**
 * Hand by hand. Under a hand that the locks have changed, a thin bar is its play without them.
 * @param {Decision} node
 * @param {Hand[]} hands
 * @param {number[]} shown
 * @param {number | null} chosen
 * @param {(hand: number) => void} choose
 */
export function handRows(node, hands, shown, chosen, choose) {
  const { actions, locks } = node;
  const row = (/** @type {number} */ hand) => {
    const [texts, mark] = [frequencies(node, hand), markOf(node, [hand])];
    const { span, cards: faces } = hands[hand];
    const before = locks?.changed[hand] && html(".before", mixBar(actions, mixOf({ actions: locks.without }, hand)));
    const element = button(
      ".hand-row",
      `hand ${hands[hand].name}`,
      () => choose(hand),
      span ? html("span.span-name", span.label) : cards(faces, "small"),
      html(".bars", mixBar(actions, mixOf(node, hand), texts), before),
      html("span.role", node.remarks[hand], mark && badge(mark)),
      html(
        "span.unseen",
        actions.map(({ label }, action) => `${label} ${texts[action]}. `),
      ),
    );
    element.ariaPressed = String(hand === chosen);
    element.classList.toggle("absent", !node.arrives[hand]);
    return element;
  };
  return html(".hand-rows", shown.map(row));
}

/**
 * The range from best to worst, each band as wide as its share and split among the actions.
 * @param {{actions: Tag[], bands: Band[]}} range
 * @param {{hands: Hand[], chosen: number, choose: (hand: number) => void}} [choosing]
 */
export function strip({ actions, bands }, choosing) {
  const whole = bands.reduce((sum, { weight }) => sum + weight, 0);
  let passed = 0;
  const column = (/** @type {Band} */ { first, last, weight, mix }) => {
    const element = html(".band", { style: { flex: `${weight} 0 0`, "--left": passed / whole } }, mixBar(actions, mix));
    passed += weight;
    if (choosing) {
      const { hands, chosen, choose } = choosing;
      element.title = first === last ? hands[first].name : `${hands[first].name} – ${hands[last].name}`;
      element.classList.toggle("chosen", chosen >= first && chosen <= last);
      element.onclick = () => choose(first);
    }
    return element;
  };
  return html(".strip", { class: choosing && "live", "aria-hidden": "true" }, bands.map(column));
}

/** @param {string[]} ends */
export function stripEnds([left, right] = words.explore.ends) {
  return html(".strip-ends", html("span", left), html("span", right));
}

/**
 * What places an element on the line from 0 to 1.
 * @param {Stretch} stretch
 */
export const along = ({ low, high }) => ({ "--left": low, "--width": high - low });

/** @param {NumberLine} line */
export const stretchNames = ({ stretches }) =>
  stretches.map((each) => html(".named", { style: along(each) }, html("span.caption", each.label)));

/** @param {NumberLine} line */
export const tickMarks = ({ ticks }) =>
  html(
    ".ticks",
    ticks.map(({ at, label, row }) => html("div", { style: { "--left": at, "--row": row } }, html("span", label))),
  );

/**
 * A river's 13 by 13 grid. If it can be chosen from, it is one stop for Tab, and the arrow keys move within it.
 * @param {{actions: Tag[], cells?: Cell[]}} range
 * @param {{chosen?: string, choose: (cell: string) => void, mark: (cell: string) => Mark | undefined}} [choosing]
 */
export function grid({ actions, cells = [] }, choosing) {
  /** @returns {HTMLElement} */
  const cell = (/** @type {Cell} */ { name, mix }) => {
    if (!mix.length) return html(".cell.empty", name);
    const face = [mixBar(actions, mix), html("span.name", name)];
    if (!choosing) return html(".cell", face);
    const mark = choosing.mark(name);
    const element = button(".cell", `cell ${name}`, () => choosing.choose(name), face, mark && sign(mark));
    element.tabIndex = -1;
    element.ariaPressed = String(name === choosing.chosen);
    return element;
  };
  const elements = cells.map(cell);
  if (!choosing) return html(".grid", { "aria-hidden": "true" }, elements);
  const buttons = elements.filter((element) => element instanceof HTMLButtonElement);
  const stop = buttons.find((element) => element.ariaPressed === "true") ?? buttons[0];
  stop?.setAttribute("tabindex", "0");
  const onkeydown = (/** @type {KeyboardEvent} */ event) => moveWithin(elements, event);
  return html(".grid", { role: "group", "aria-label": words.explore.grid, onkeydown }, elements);
}

/**
 * Choose the next cell that has a hand in it, in an arrow key's direction.
 * @param {HTMLElement[]} cells
 * @param {KeyboardEvent} event
 */
function moveWithin(cells, event) {
  const step = GRID_KEYS[event.key];
  if (!step) return;
  event.preventDefault();
  let at = cells.indexOf(/** @type {HTMLElement} */ (event.target)) + step;
  while (cells[at]?.classList.contains("empty")) at += step;
  cells[at]?.focus();
  cells[at]?.click();
}
