// Cells of hands that are painted with a weight, by mouse, finger or keyboard.
import { fill, html } from "../dom.js";
import { words } from "../store.js";
import { restock, roving, write } from "./widgets.js";

/** @import { Weight } from "./readings.js" */
/** @typedef {Map<string, Weight>} Weights By hand. One that is left out has none. */
/**
 * @typedef {object} Cell
 * @property {string} name
 * @property {string[]} hands All that painting it changes.
 * @property {string[]} live Those that the board leaves, which are all that it shows.
 */
/**
 * @typedef {object} Strokes What is done with a stroke.
 * @property {(cell: Cell) => boolean} begin Whether a stroke starts here.
 * @property {(cell: Cell) => void} cover
 * @property {(kept: boolean) => void} end
 */

const CLICK_MS = 500; // within which a click follows its press
const STRIDE = 6; // pixels between the points of a quick drag that are looked under

/**
 * The weight that some hands share: undefined if they have none, and null if they differ.
 * @param {string[]} hands
 * @param {Weights} weights
 */
export function sharedWeight(hands, weights) {
  const first = weights.get(hands[0]);
  return hands.every((hand) => weights.get(hand)?.share === first?.share) ? first : null;
}

/** @param {number} share Only a whole weight is shown as 100%. */
const percent = (share) => `${Number((100 * share).toPrecision(share > 0.999 && share < 1 ? 6 : 3))}%`;

export class Canvas {
  /** @type {Cell[]} */
  #cells = [];
  /** @type {PointerEvent | null} The last of a drag. */
  #drag = null;
  /** When a pointer was last lifted. Its press has been dealt with, and a click may be still to come. */
  #liftedAt = -Infinity;
  /** Shift and the arrow keys are making a stroke. */
  #sweeping = false;
  #strokes;

  /**
   * @param {string} label
   * @param {Strokes} strokes
   */
  constructor(label, strokes) {
    this.#strokes = strokes;
    this.element = html(".canvas", {
      role: "group",
      "aria-label": label,
      "aria-description": words.lab.paint_keys,
      onpointerdown: (/** @type {PointerEvent} */ event) => this.#press(event),
      onpointermove: (/** @type {PointerEvent} */ event) => this.#move(event),
      onpointerup: (/** @type {PointerEvent} */ event) => this.#release(event, true),
      onpointercancel: (/** @type {PointerEvent} */ event) => this.#release(event, false),
      onclick: (/** @type {MouseEvent} */ event) => this.#click(event),
      onkeydown: () => {
        this.#liftedAt = -Infinity;
      },
      onkeyup: (/** @type {KeyboardEvent} */ event) => event.shiftKey || this.#endSweep(),
      onfocusout: (/** @type {FocusEvent} */ event) => this.#cellAt(event.relatedTarget) || this.#endSweep(),
    });
    roving(this.element, (from, to, event) => event.shiftKey && this.#sweep(from, to));
  }

  /**
   * @param {Cell[]} cells
   * @param {Weights} weights
   */
  show(cells, weights) {
    const names = (/** @type {Cell[]} */ some) => String(some.map(({ name }) => name));
    if (names(cells) !== names(this.#cells)) {
      const made = cells.map(({ name }) => html("button", { type: "button" }, name, " ", html("small")));
      restock(this.element, made);
      this.element.style.setProperty("--letters", String(Math.max(0, ...cells.map(({ name }) => name.length))));
    }
    this.#cells = cells;
    for (const [at, { name, live }] of cells.entries()) {
      const element = /** @type {HTMLElement} */ (this.element.children[at]);
      const shares = live.map((hand) => weights.get(hand)?.share ?? 0);
      const mean = shares.reduce((sum, share) => sum + share, 0) / (live.length || 1);
      const isMixed = sharedWeight(live, weights) === null;
      const weight = percent(isMixed ? mean : (shares[0] ?? 0));
      element.style.setProperty("--share", String(Math.min(mean, 1)));
      element.ariaPressed = isMixed ? "mixed" : String(mean > 0);
      element.title = fill(isMixed ? words.lab.mixed_cell : words.lab.cell, { name, weight });
      element.ariaLabel = element.title;
      write(/** @type {Element} */ (element.lastElementChild), weight);
    }
  }

  /** @param {EventTarget | null} target */
  #cellAt(target) {
    return this.#cells[[...this.element.children].findIndex((each) => target instanceof Node && each.contains(target))];
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const cell = this.#cellAt(event.target);
    if (!cell || event.button !== 0 || this.#drag) return;
    if (!this.#strokes.begin(cell)) return;
    this.#drag = event;
    this.element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (this.#drag?.pointerId !== event.pointerId) return;
    const { clientX: x, clientY: y } = this.#drag;
    const [across, down] = [event.clientX - x, event.clientY - y];
    const steps = Math.ceil(Math.hypot(across, down) / STRIDE);
    for (let step = 1; step <= steps; step++) {
      const cell = this.#cellAt(document.elementFromPoint(x + (across * step) / steps, y + (down * step) / steps));
      if (cell) this.#strokes.cover(cell);
    }
    this.#drag = event;
  }

  /**
   * @param {PointerEvent} event
   * @param {boolean} kept Not if the browser has taken the fingers to zoom.
   */
  #release(event, kept) {
    this.#liftedAt = event.timeStamp;
    if (this.#drag?.pointerId !== event.pointerId) return;
    this.#drag = null;
    this.#strokes.end(kept);
  }

  /** @param {MouseEvent} event From a key or a screen reader, unless a press came first. */
  #click(event) {
    const cell = this.#cellAt(event.target);
    this.#endSweep();
    const followsPress = event.timeStamp - this.#liftedAt < CLICK_MS;
    if (cell && !followsPress && this.#strokes.begin(cell)) this.#strokes.end(true);
  }

  /**
   * @param {HTMLElement} from
   * @param {HTMLElement} to
   */
  #sweep(from, to) {
    this.#sweeping ||= this.#strokes.begin(this.#cellAt(from));
    if (this.#sweeping) this.#strokes.cover(this.#cellAt(to));
  }

  #endSweep() {
    if (!this.#sweeping) return;
    this.#sweeping = false;
    this.#strokes.end(true);
  }
}
