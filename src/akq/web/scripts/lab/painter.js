// A range as something to paint: the 13 by 13 grid, or a toy deck's cards.
//
// It holds the exact weight of every hand that the text names, and a stroke changes only those that it covers.
import { button } from "../controls.js";
import { announce, fill, html, narrow } from "../dom.js";
import { page, words } from "../store.js";
import { Canvas, sharedWeight } from "./canvas.js";
import { kindOf, NO_HANDS } from "./kinds.js";
import { boardCards, deckCards } from "./pickers.js";
import { readingOf, remember } from "./readings.js";
import { put, write } from "./widgets.js";

/** @import { Cell, Strokes, Weights } from "./canvas.js" */
/** @import { Edit, Form } from "./form.js" */
/** @import { Weight } from "./readings.js" */

const WHOLE = { text: "1", share: 1 };
const USUAL_PERCENTS = [100, 75, 50, 25];
const MOST_NAMED = 4;

/**
 * @param {Form} form
 * @returns {Cell[]}
 */
function cellsOf(form) {
  const kind = kindOf(form);
  if (kind === "continuous") return [];
  if (kind === "cards") return [...new Set(deckCards(form))].map(alone);
  const board = kind === "river" ? boardCards(form) : [];
  const isLive = (/** @type {string} */ combo) => !board.some((card) => combo.includes(card));
  /** @type {[string, string[]][]} */
  const grid = page.lab.grid;
  return grid.map(([name, hands]) => ({ name, hands, live: hands.filter(isLive) }));
}

/** @param {string} name A card or a combo, which is a cell by itself. */
const alone = (name) => ({ name, hands: [name], live: [name] });

/**
 * A range as a plain list, which Python then shortens.
 * @param {Cell[]} cells
 * @param {Weights} weights
 */
function listed(cells, weights) {
  const everyHand = cells.flatMap(({ hands }) => hands);
  if (sharedWeight(everyHand, weights)?.share === 1) return "";
  /** @type {(name: string, weight: Weight | undefined) => string[]} */
  const entry = (name, weight) => (weight ? [weight.share === 1 ? name : `${name}:${weight.text}`] : []);
  const entries = cells.flatMap(({ name, hands }) => {
    const shared = sharedWeight(hands, weights);
    return shared === null ? hands.flatMap((hand) => entry(hand, weights.get(hand))) : entry(name, shared);
  });
  return entries.join(", ") || NO_HANDS;
}

class Brush {
  #percent = 100;
  #buttons;
  #box;

  /** @param {string} field */
  constructor(field) {
    this.#buttons = USUAL_PERCENTS.map((each) => button(".key", `${field} ${each}`, () => this.#set(each), `${each}%`));
    const oninput = () => this.#box.validity.valid && this.#set(this.#box.valueAsNumber, true);
    const onblur = () => this.#set(this.#percent);
    const limits = { type: "number", min: 0, max: 100, step: "any", required: true, inputmode: "decimal" };
    this.#box = /** @type {HTMLInputElement} */ (
      html("input", { ...limits, "aria-label": words.lab.other_weight, oninput, onblur })
    );
    const label = html("span", { "aria-hidden": "true" }, words.lab.brush);
    const parts = [label, this.#buttons, this.#box, html("span", { "aria-hidden": "true" }, "%")];
    this.element = html(".brush", { role: "group", "aria-label": words.lab.brush }, parts);
    this.#set(this.#percent);
  }

  /** @param {number} percent */
  #set(percent, isTyped = false) {
    this.#percent = percent;
    if (!isTyped) put(this.#box, String(percent));
    for (const [at, each] of USUAL_PERCENTS.entries()) this.#buttons[at].ariaPressed = String(each === percent);
  }

  /** @returns {Weight | undefined} */
  get weight() {
    return this.#percent ? { text: `${this.#percent}%`, share: this.#percent / 100 } : undefined;
  }
}

export class Painter {
  /** @type {Form} */
  #form = {};
  /** @type {Cell[]} */
  #cells = [];
  /** @type {Weights} Those of the last text that could be read. */
  #weights = new Map();
  /** @type {"read" | "unread" | "unreadable"} */
  #state = "read";
  /** @type {{weights: Weights, paint: Weight | undefined, flattened: Set<string>} | null} */
  #stroke = null;
  /** The cell whose combos are laid out, if a press chooses one in place of painting it. */
  #opened = "";
  #field;
  #edit;
  #brush;
  #grid;
  #combos;
  #bySuit;
  #note = html("p.note");
  #summary = html("summary");

  /**
   * @param {string} field
   * @param {Edit} edit
   */
  constructor(field, edit) {
    this.#field = field;
    this.#edit = edit;
    /** @type {Strokes} */
    const strokes = {
      begin: (cell) => this.#begin(cell),
      cover: (cell) => this.#cover(cell),
      end: (kept) => this.#end(kept),
    };
    const begin = (/** @type {Cell} */ cell) => (this.#opened ? this.#open(cell.name) : this.#begin(cell));
    this.#brush = new Brush(field);
    this.#grid = new Canvas(words.lab.hands, { ...strokes, begin });
    this.#combos = new Canvas(words.lab.combos, strokes);
    this.#combos.element.classList.add("suited");
    const suits = () => this.#open(this.#opened ? "" : this.#cellToOpen().name);
    this.#bySuit = button(".key", `${field} by suit`, suits, words.lab.by_suit);
    const tools = html(
      ".items",
      button(".key", `${field} all`, () => edit({ [field]: "" }), words.lab.all_hands),
      button(".key", `${field} clear`, () => this.#commit(new Map()), words.lab.no_hand),
      this.#bySuit,
    );
    const parts = [this.#brush.element, this.#grid.element, this.#combos.element, tools, this.#note];
    this.above = html("details.painter", this.#summary, html(".picker", parts));
  }

  /** @param {Form} form */
  show(form) {
    const [kind, text] = [kindOf(form), form[this.#field] ?? ""];
    if (this.above.dataset.kind !== kind) {
      this.above.dataset.kind = kind;
      // On a phone the grid fills the screen, and a finger on it paints where it meant to scroll.
      this.above.toggleAttribute("open", kind === "cards" || !narrow.matches);
      this.#opened = "";
    }
    this.#form = form;
    this.#cells = cellsOf(form);
    this.above.hidden = !this.#cells.length;
    write(this.#summary, kind === "cards" ? words.lab.paint_cards : words.lab.paint_grid);
    this.#bySuit.hidden = kind !== "river";
    const everyHand = { groups: [{ ...WHOLE, hands: this.#cells.flatMap(({ hands }) => hands) }] };
    const reading = text.trim() ? readingOf(form, this.#field) : everyHand;
    if (reading?.groups) {
      this.#state = "read";
      this.#weights = new Map(reading.groups.flatMap((group) => group.hands.map((hand) => [hand, group])));
    } else this.#state = reading === undefined ? "unread" : "unreadable";
    this.#draw();
  }

  #draw() {
    const weights = this.#stroke?.weights ?? this.#weights;
    const opened = this.#cells.find(({ name }) => name === this.#opened);
    this.#grid.show(this.#cells, weights);
    this.#combos.show(opened?.live.map(alone) ?? [], weights);
    this.#combos.element.hidden = !opened;
    this.#bySuit.ariaPressed = String(Boolean(opened));
    for (const [at, element] of [...this.#grid.element.children].entries()) {
      element.ariaCurrent = this.#cells[at] === opened ? "true" : null;
      element.ariaDisabled = String(this.#state !== "read");
    }
    this.above.dataset.reading = this.#state;
    write(this.#note, this.#remark(weights));
  }

  /** @param {Weights} weights */
  #remark(weights) {
    if (this.#state !== "read") return words.lab[this.#state];
    if (kindOf(this.#form) === "cards") return words.lab.cards_hint;
    const live = this.#cells.flatMap((cell) => cell.live);
    const [count, all] = [live.filter((hand) => weights.has(hand)), live].map((some) =>
      some.length.toLocaleString("en"),
    );
    const hasMixed = this.#cells.some((cell) => sharedWeight(cell.live, weights) === null);
    const usual = hasMixed && !this.#bySuit.hidden ? words.lab.mixed_hint : words.lab.grid_hint;
    const advice = this.#opened ? words.lab.suits_hint : readingOf(this.#form, this.#field)?.warning || usual;
    return fill(words.lab.counted_combos, { count, all, advice });
  }

  #cellToOpen() {
    return this.#cells.find(({ live }) => sharedWeight(live, this.#weights) === null) ?? this.#cells[0];
  }

  /**
   * Lay out a cell's combos, which starts no stroke.
   * @param {string} name
   */
  #open(name) {
    this.#opened = name;
    this.#draw();
    return false;
  }

  /**
   * A stroke that starts on what already has the brush's weight rubs out.
   * @param {Cell} cell
   */
  #begin(cell) {
    if (this.#state !== "read") {
      announce(words.lab[this.#state]);
      return false;
    }
    const { weight } = this.#brush;
    const isPainted = sharedWeight(cell.live, this.#weights)?.share === weight?.share;
    this.#stroke = { weights: new Map(this.#weights), paint: isPainted ? undefined : weight, flattened: new Set() };
    this.#cover(cell);
    return true;
  }

  /** @param {Cell} cell */
  #cover({ name, hands, live }) {
    if (!this.#stroke) return;
    const { weights, paint, flattened } = this.#stroke;
    if (sharedWeight(hands, weights) === paint) return;
    if (sharedWeight(live, weights) === null) flattened.add(name);
    for (const hand of hands) {
      if (paint) weights.set(hand, paint);
      else weights.delete(hand);
    }
    this.#draw();
  }

  /** @param {boolean} kept */
  #end(kept) {
    const stroke = this.#stroke;
    this.#stroke = null;
    if (!stroke || !kept) return this.#draw();
    this.#commit(stroke.weights, [...stroke.flattened]);
  }

  /**
   * @param {Weights} weights
   * @param {string[]} flattened The cells whose combos differed, and no longer do.
   */
  #commit(weights, flattened = []) {
    const changes = { [this.#field]: listed(this.#cells, weights) };
    const groups = [...weights].map(([hand, { text, share }]) => ({ text, share, hands: [hand] }));
    const names = flattened.slice(0, MOST_NAMED).join(", ") + (flattened.length > MOST_NAMED ? "…" : "");
    const warning = names && fill(words.lab.flattened, { names });
    remember({ ...this.#form, ...changes }, this.#field, { groups, painted: true, warning });
    this.#edit(changes, "painted");
    if (warning) announce(warning);
    this.#draw();
  }
}
