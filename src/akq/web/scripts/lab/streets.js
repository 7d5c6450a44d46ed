// The streets in a form. Each has fields of its own, such as `street.2.hero.bets` and `street.2.outcome.1.chance`.

/** @import { Form } from "./form.js" */

export const MOST_STREETS = 20;
export const BETTING = ["hero.bets", "villain.bets", "hero.raises", "villain.raises", "max_raises"];
export const OF_AN_OUTCOME = ["name", "chance", "order"];
/** An empty field would mean the sizes of every street. */
export const NO_SIZES = "none";
/** The deal of a street that lists them. */
export const OUTCOMES = "outcomes";
const FIELD = /^street\.([1-9]\d?)\.(outcome\.[1-9]\d{0,4}\.)?(.+)$/;

/** @param {string} field */
export function partOfStreet(field) {
  const [, street, outcome, part] = FIELD.exec(field) ?? [];
  const parts = outcome ? OF_AN_OUTCOME : ["deal", ...BETTING];
  return parts.includes(part) && Number(street) <= MOST_STREETS ? { street: Number(street), part } : null;
}

/**
 * The filled fields of a numbered list, such as `street` or `street.2.outcome`.
 * @param {Form} form
 * @param {string} list
 */
function members(form, list) {
  const fields = Object.keys(form).filter((field) => form[field] && field.startsWith(`${list}.`));
  return fields.map((field) => {
    const [number, ...rest] = field.slice(list.length + 1).split(".");
    return { field, number: Number(number), rest: rest.join(".") };
  });
}

/** @param {{number: number}[]} listed */
const highest = (listed) => listed.reduce((most, { number }) => Math.max(most, number), 1);

/**
 * The changes that empty a list.
 * @param {Form} form
 * @param {string} list
 * @returns {Form}
 */
const emptied = (form, list) => Object.fromEntries(members(form, list).map(({ field }) => [field, ""]));

/**
 * The changes that take one out of a list, and move up those after it.
 * @param {Form} form
 * @param {string} list
 * @param {number} gone
 */
function without(form, list, gone) {
  const changes = emptied(form, list);
  for (const { field, number, rest } of members(form, list)) {
    if (number !== gone) changes[`${list}.${number > gone ? number - 1 : number}.${rest}`] = form[field];
  }
  return changes;
}

/** @param {Form} form */
export function streetCount(form) {
  const stated = /^\d+$/.test(form.streets) ? Number(form.streets) : 1;
  return Math.min(MOST_STREETS, Math.max(stated, highest(members(form, "street"))));
}

/** @param {number} count */
export const withCount = (count) => ({ streets: count > 1 ? String(count) : "" });

/**
 * @param {Form} form
 * @param {number} street
 */
export const withoutStreet = (form, street) => ({
  ...without(form, "street", street),
  ...withCount(streetCount(form) - 1),
});

/**
 * @param {Form} form
 * @param {number} street
 */
export function outcomeCount(form, street) {
  const listed = members(form, `street.${street}.outcome`);
  if (!listed.length && form[`street.${street}.deal`] !== OUTCOMES) return 0;
  return Math.min(highest(listed), listed.length + 1); // a link may number one 99,999
}

/**
 * The changes that give a street another kind of public card. A list starts with two outcomes.
 * @param {Form} form
 * @param {number} street
 * @param {string} deal
 * @param {string[]} cards The deck's, best first.
 */
export function withDeal(form, street, deal, cards) {
  let changes = { ...emptied(form, `street.${street}.outcome`), [`street.${street}.deal`]: deal };
  if (deal !== OUTCOMES) return changes;
  // In the second, the worst hand has made its draw.
  for (const order of [cards, [...cards.slice(-1), ...cards.slice(0, -1)]]) {
    changes = { ...changes, ...withOutcome({ ...form, ...changes }, street, order) };
  }
  return changes;
}

/**
 * @param {Form} form
 * @param {number} street
 * @param {string[]} order
 */
export function withOutcome(form, street, order) {
  const list = `street.${street}.outcome`;
  const listed = members(form, list);
  const number = listed.length ? highest(listed) + 1 : 1;
  const names = listed.filter(({ rest }) => rest === "name").map(({ field }) => form[field]);
  let free = number;
  while (names.includes(`card${free}`)) free += 1;
  const added = { [`${list}.${number}.name`]: `card${free}`, [`${list}.${number}.order`]: order.join(" ") };
  return { ...added, ...evened(form, list, number) };
}

/**
 * @param {Form} form
 * @param {number} street
 * @param {number} outcome
 */
export function withoutOutcome(form, street, outcome) {
  const [list, left] = [`street.${street}.outcome`, outcomeCount(form, street) - 1];
  if (left < 1) return withDeal(form, street, "", []);
  return { ...without(form, list, outcome), ...evened(form, list, left) };
}

/**
 * The changes that keep even chances even among another number of outcomes. Any others are the reader's to settle.
 * @param {Form} form
 * @param {string} list
 * @param {number} count
 * @returns {Form}
 */
function evened(form, list, count) {
  const chances = members(form, list).filter(({ rest }) => rest === "chance");
  if (chances.some(({ field }) => form[field] !== `1/${chances.length}`)) return {};
  return Object.fromEntries(Array.from({ length: count }, (_, at) => [`${list}.${at + 1}.chance`, `1/${count}`]));
}
