// Drawing the streets: each one's public card and its own betting, with controls to add and remove them.
import { fill, html } from "../dom.js";
import { words } from "../store.js";
import { row } from "./field.js";
import { applies, wordsFor } from "./kinds.js";
import { deckCards } from "./pickers.js";
import {
  BETTING,
  MOST_STREETS,
  OF_AN_OUTCOME,
  outcomeCount,
  streetCount,
  withCount,
  withDeal,
  withOutcome,
  withoutOutcome,
  withoutStreet,
} from "./streets.js";
import { once, Rows, remover, write } from "./widgets.js";

/** @import { Field } from "./field.js" */
/** @import { Edit, Form } from "./form.js" */
/**
 * @typedef {object} Host
 * @property {() => Form} form
 * @property {Edit} edit
 * @property {(name: string, edit?: Edit) => Field} field Makes one.
 */

/** @param {Form} form */
const handsOf = (form) => [...new Set(deckCards(form))];

/**
 * @param {number} street
 * @param {number} number
 * @param {Host} host
 */
function outcomeRow(street, number, { form, edit, field }) {
  const prefix = `street.${street}.outcome.${number}`;
  const fields = OF_AN_OUTCOME.map((part) => field(`${prefix}.${part}`));
  const name = fill(words.lab.outcome, { number });
  const remove = remover(fill(words.lab.remove, { name }), prefix, () => edit(withoutOutcome(form(), street, number)));
  const rows = [row(fields.slice(0, -1), remove), row(fields.slice(-1))];
  return { element: html(".outcome", { role: "group", "aria-label": name }, rows), fields };
}

/**
 * @param {number} number
 * @param {Host} host
 * @param {HTMLElement} heir It gets the keyboard when only one street is left.
 */
function streetCard(number, host, heir) {
  const { form, edit, field } = host;
  const prefix = `street.${number}`;
  const deal = field(`${prefix}.deal`, (chosen) => edit(withDeal(form(), number, chosen[deal.name], handsOf(form()))));
  const addOne = () => edit(withOutcome(form(), number, handsOf(form())));
  const add = once(".key", `${prefix} add`, addOne, words.lab.add_outcome);
  const outcomes = new Rows(html(".picker"), (outcome) => outcomeRow(number, outcome, host), add);
  const listing = html(".picker", outcomes.element, html(".items", add), html("p.note", words.lab.outcomes_hint));
  const betting = BETTING.map((part) => field(`${prefix}.${part}`));
  const held = html("span.note");
  const summary = html("summary", words.lab.own_betting, held);
  const own = html(
    "details",
    summary,
    betting.map((each) => row([each])),
  );
  const name = fill(words.lab.street, { number });
  const remove = remover(fill(words.lab.remove, { name }), prefix, () => edit(withoutStreet(form(), number)));
  const top = html(".street-top", html("h3", name), remove);
  const element = html(".street", { role: "group", "aria-label": name }, top, row([deal]), listing, own);

  const show = (/** @type {Form} */ shown) => {
    const count = outcomeCount(shown, number);
    const listed = outcomes.resize(count).flatMap(({ fields }) => fields);
    for (const each of [deal, ...listed, ...betting]) each.show(shown);
    listing.hidden = count === 0;
    const set = betting.filter((each) => shown[each.name]);
    write(held, set.map((each) => `${wordsFor(each.name, shown).label} ${shown[each.name]}`).join(" · "));
    const isAlone = streetCount(shown) === 1;
    if (isAlone && document.activeElement === remove) heir.focus({ preventScroll: true });
    remove.hidden = isAlone;
    // With one street, the betting above is all that is needed.
    own.hidden = isAlone && !set.length && !own.contains(document.activeElement);
    element.hidden = own.hidden && deal.element.hidden && listing.hidden;
  };
  return { element, show };
}

/** @param {Host} host */
export function streetList(host) {
  const add = once(
    ".key",
    "add street",
    () => host.edit(withCount(streetCount(host.form()) + 1)),
    words.lab.add_street,
  );
  const streets = new Rows(html(".picker"), (number) => streetCard(number, host, add), add);
  const element = html(".picker", streets.element, html(".items", add));
  const show = (/** @type {Form} */ form) => {
    element.hidden = Boolean(form.street); // until Python has turned a link's TOML into fields
    const count = streetCount(form);
    add.hidden = count === MOST_STREETS || !applies("streets", form);
    for (const street of streets.resize(count)) street.show(form);
  };
  return { element, show };
}
