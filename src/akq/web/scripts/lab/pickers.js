// Picking the cards of a toy deck and of a board, and the items of a list such as bet sizes.
import { card } from "../cards.js";
import { button } from "../controls.js";
import { announce, fill, html } from "../dom.js";
import { words } from "../store.js";
import { kindOf, nameOf } from "./kinds.js";
import { NO_SIZES } from "./streets.js";
import { once, restock, roving, write } from "./widgets.js";

/** @import { Edit, Form } from "./form.js" */
/** @import { Control } from "./widgets.js" */

const RANKS = [..."AKQJT98765432"];
const SUITS = [..."shdc"];
const SUIT_SIGNS = "♠♥♦♣";
const BOARD_CARDS = 5;
const MOST_DRAWN = 100; // of a deck's cards

/** @param {string} deck */
const countOf = (deck) => (/^\s*\d+\s*$/.test(deck) ? Number(deck) : null);

/**
 * A toy deck's cards, best first and with their copies. One with too many to draw has none.
 * @param {Form} form
 */
export function deckCards({ deck = "" }) {
  const count = countOf(deck);
  if (count === null) {
    const names = deck.normalize().match(/[^\s,;>]+/g) ?? [];
    return names.length > MOST_DRAWN ? [] : [...names];
  }
  return count > MOST_DRAWN ? [] : Array.from({ length: count }, (_, at) => String(count - at));
}

/**
 * The cards that can be made out in a board, however much of it has been typed.
 * @param {Form} form
 */
export function boardCards({ board = "" }) {
  const found = [...board.replaceAll("10", "T").matchAll(/([2-9TJQKA])([shdc♠♥♦♣])/gi)];
  const suit = (/** @type {string} */ typed) => SUITS[SUIT_SIGNS.indexOf(typed)] ?? typed.toLowerCase();
  return [...new Set(found.map(([, rank, typed]) => rank.toUpperCase() + suit(typed)))];
}

/** @param {string} name Such as `Ks`. */
const faceOf = ([name, suit]) => card({ name, suit }, "small");

/**
 * A card goes beside its copies, or else above the first lower rank.
 * @param {string[]} cards
 * @param {string} rank
 */
function withCard(cards, rank) {
  const place = cards.findIndex((each) => RANKS.indexOf(each.toUpperCase()) >= RANKS.indexOf(rank));
  const copy = cards.find((each) => each.toUpperCase() === rank);
  if (copy) return cards.toSpliced(cards.indexOf(copy), 0, copy);
  return cards.toSpliced(place < 0 ? cards.length : place, 0, rank);
}

/**
 * @param {Edit} edit
 * @returns {Control}
 */
export function deckPicker(edit) {
  /** @type {string[]} */
  let cards = [];
  /** @type {string | undefined} */
  let picked;
  const change = (/** @type {string[]} */ next) => {
    picked = next.join(" ");
    edit({ deck: picked });
    announce(`${nameOf("deck")}: ${picked}`);
  };
  const ranks = RANKS.map((rank) => button(".key", `add ${rank}`, () => change(withCard(cards, rank)), rank));
  const offered = restock(roving(html(".ranks", { role: "group", "aria-label": words.lab.add_card })), ranks);
  const held = roving(html(".picked", { role: "group", "aria-label": words.lab.remove_card }));
  const hint = html("p.note");
  /** @type {(name: string, at: number) => HTMLElement} */
  const heldCard = (name, at) =>
    once("", `held ${at}`, () => change(cards.toSpliced(at, 1)), card({ name, suit: "" }, "small"));
  /** @type {string | undefined} */
  let drawn;
  const above = html(".picker", offered, held, hint);
  const show = (/** @type {Form} */ form) => {
    const deck = form.deck ?? "";
    above.hidden = kindOf(form) !== "cards";
    if (drawn === deck) return;
    drawn = deck;
    const count = countOf(deck);
    // A count has no cards to take out, but a lone 9 that was picked is on its way to being a deck.
    if (count === null) cards = deckCards(form);
    else cards = deck === picked ? [deck] : [];
    const hadKeyboard = held.contains(document.activeElement);
    restock(held, cards.map(heldCard));
    if (hadKeyboard && !cards.length) ranks[0].focus();
    offered.hidden = count === null && deck.trim() !== "" && !cards.length;
    write(hint, count === null ? words.lab.deck_hint : fill(words.lab.counted_deck, { count }));
    hint.hidden = offered.hidden;
  };
  return { above, show };
}

/**
 * @param {Edit} edit
 * @returns {Control}
 */
export function boardPicker(edit) {
  /** @type {string[]} */
  let board = [];
  const toggle = (/** @type {string} */ name) => {
    const next = board.includes(name)
      ? board.filter((each) => each !== name)
      : [...board.slice(0, BOARD_CARDS - 1), name];
    edit({ board: next.join(" ") });
  };
  const names = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));
  const buttons = names.map((name) => once("", `pick ${name}`, () => toggle(name), faceOf(name)));
  const pack = restock(roving(html(".pack", { role: "group", "aria-label": words.lab.pick_card })), buttons);
  const held = roving(html(".picked", { role: "group", "aria-label": words.lab.remove_card }));
  const hint = html("p.note");
  const above = html(".picker", held, pack, hint);
  const show = (/** @type {Form} */ form) => {
    above.hidden = kindOf(form) !== "river";
    const cards = boardCards(form);
    write(hint, cards.length < BOARD_CARDS ? words.lab.board_hint : words.lab.full_board);
    for (const [at, name] of names.entries()) buttons[at].ariaPressed = String(cards.includes(name));
    if (String(cards) === String(board)) return;
    board = cards;
    const hadKeyboard = held.contains(document.activeElement);
    restock(
      held,
      board.map((name) => once("", `laid ${name}`, () => toggle(name), faceOf(name))),
    );
    if (hadKeyboard && !board.length) buttons[0].focus();
  };
  return { above, show };
}

/**
 * The usual items of a list, each of which a press puts in or takes out. Whatever else is typed there stays.
 * @param {string} field
 * @param {string[]} usual
 * @param {Edit} edit
 * @returns {Control}
 */
export function itemPicker(field, usual, edit) {
  /** @type {string[]} */
  let items = [];
  const toggle = (/** @type {string} */ item) => {
    const others = item === NO_SIZES ? [] : items.filter((each) => ![item, NO_SIZES].includes(each));
    edit({ [field]: (items.includes(item) ? others : [...others, item]).join(", ") });
  };
  const buttons = usual.map((item) => once(".key", `${field} ${item}`, () => toggle(item), item));
  const hint = field.endsWith("never") ? null : words.lab[field.endsWith("bets") ? "bets_hint" : "raises_hint"];
  const below = html(".items", { hidden: true }, buttons, hint && html("p.note", hint));
  const fold = () => {
    below.hidden = !below.hidden;
    beside.ariaExpanded = String(!below.hidden);
  };
  const beside = button(".key", `pick ${field}`, fold, words.lab.pick, html("span.unseen", ` ${nameOf(field)}`));
  beside.ariaExpanded = "false";
  const show = (/** @type {Form} */ form) => {
    // A comma between digits may be a decimal one, and is left for Python to refuse.
    const parts = (form[field] ?? "").split(/;|(?<!\d),|,(?!\d)|(?<=%)\s+(?=\d)/);
    items = parts.map((part) => part.trim()).filter(Boolean);
    for (const [at, item] of usual.entries()) buttons[at].ariaPressed = String(items.includes(item));
  };
  return { beside, below, show };
}
