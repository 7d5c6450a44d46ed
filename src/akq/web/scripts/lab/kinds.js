// What kind of game a form holds, and so which fields apply to it.
import { fill } from "../dom.js";
import { words } from "../store.js";
import { BETTING, NO_SIZES, partOfStreet, streetCount } from "./streets.js";

/** @import { Form } from "./form.js" */
/** @typedef {"cards" | "river" | "holdem" | "continuous"} Kind */

/** The board of a river whose cards have all been taken away. An empty one would make it another kind of game. */
export const NO_BOARD = "-";
/** A range that has been cleared. An empty one would be every hand. */
export const NO_HANDS = "all:0";
/** @type {Record<Kind, Form>} The cards that each kind starts with. */
const CARDS = {
  cards: { deck: "A K Q" },
  river: { board: "Ks 9s 5d 4c 2h" },
  holdem: { deck: "holdem" },
  continuous: { deck: "continuous" },
};
// These name cards or hands, so they mean nothing with another deck.
const OF_THE_DECK = ["deck", "board", "independent", "hero.range", "villain.range", "locks", "reads", "street"];
/** @type {Record<string, string[]>} The traits of a game that leave a field no use. */
const RULED_OUT_BY = {
  deck: ["river", "holdem", "continuous"],
  board: ["cards", "holdem", "continuous"],
  independent: ["river", "holdem", "continuous"],
  streets: ["river", "holdem"],
  deal: ["river", "holdem", "continuous"],
  "hero.raises": ["passive villain"],
  "villain.raises": ["passive hero"],
  max_raises: ["no raises"],
  reads: ["continuous", "locks"],
  rake: ["prizes"],
  rake_cap: ["no rake"],
  "tournament.prizes": ["rake"],
  "tournament.others": ["no prizes"],
};

/**
 * @param {Form} form
 * @returns {Kind}
 */
export function kindOf({ deck = "", board }) {
  const named = deck.toLowerCase().replace(/[^a-z0-9]/g, "");
  if (named === "holdem" || named === "continuous") return named;
  return board && !named ? "river" : "cards";
}

/** @param {Form} form */
function traitsOf(form) {
  const anywhere = (/** @type {RegExp} */ fields) => Object.keys(form).some((each) => form[each] && fields.test(each));
  return [
    // TOML may say anything, and a blind is a bet.
    anywhere(/^street$|blind$|hero\.(bets|raises)$/) ? "active hero" : "passive hero",
    anywhere(/^street$|blind$|villain\.(bets|raises)$/) ? "active villain" : "passive villain",
    anywhere(/^street$|\.raises$/) ? "raises" : "no raises",
    kindOf(form),
    form.locks ? "locks" : "no locks",
    form.rake ? "rake" : "no rake",
    form["tournament.prizes"] ? "prizes" : "no prizes",
    form["hero.blind"] || form["villain.blind"] ? "blinds" : "no blinds",
  ];
}

/**
 * @param {string} field
 * @param {Form} form
 */
export function applies(field, form) {
  const ruledOutBy = RULED_OUT_BY[field];
  return !ruledOutBy || !traitsOf(form).some((trait) => ruledOutBy.includes(trait));
}

/**
 * Whether a field is to be seen: it applies, or it holds something that no other control shows.
 * @param {string} field
 * @param {Form} form
 */
export function isShown(field, form) {
  const text = form[field] ?? "";
  if (field === "street") return text !== "";
  if (field === "streets") return text !== "" && text !== String(streetCount(form));
  if (field === "deck" && text === kindOf(form)) return applies(field, form);
  return text !== "" || applies(partOfStreet(field)?.part === "deal" ? "deal" : field, form);
}

/**
 * @param {string} field
 * @param {Form} form
 * @returns {{label: string, called?: string, hint?: string}}
 */
export function wordsFor(field, form) {
  const own = partOfStreet(field);
  if (own) {
    const usual = form[own.part] || (own.part === "max_raises" ? "1" : NO_SIZES);
    const { label, hint = fill(words.lab.as_above, { usual }) } = words.lab.of_a_street[own.part];
    return { label, hint, called: fill(words.lab.on_street, { label, number: own.street }) };
  }
  const usual = words.fields[field];
  return usual.with ? Object.assign({}, usual, ...traitsOf(form).map((trait) => usual.with[trait])) : usual;
}

/** @param {string} field */
export function nameOf(field) {
  const { called, label } = wordsFor(field, {});
  return called ?? label;
}

/**
 * The same chips and betting, with another kind of cards.
 * @param {Form} form
 * @param {Kind} kind
 * @returns {Form}
 */
export function ofKind(form, kind) {
  const carriesOver = (/** @type {string} */ field) => {
    const own = partOfStreet(field);
    if (own) return BETTING.includes(own.part) && applies("streets", CARDS[kind]);
    return !OF_THE_DECK.includes(field) && !RULED_OUT_BY[field]?.includes(kind);
  };
  const kept = Object.entries(form).filter(([field]) => carriesOver(field));
  return { ...Object.fromEntries(kept), ...CARDS[kind], name: "", about: "", source: "" };
}
