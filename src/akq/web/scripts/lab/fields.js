// The form's fields, laid out in rows and sections.
import { html } from "../dom.js";
import { words } from "../store.js";
import { Field, row } from "./field.js";
import { DESCRIPTION } from "./form.js";
import { applies, nameOf } from "./kinds.js";
import { streetList } from "./streetlist.js";
import { write } from "./widgets.js";

/** @import { Edit, Form } from "./form.js" */

// A field that another brings into use comes after it, so that nothing moves under the reader's hand.
const GAME_ROWS = [
  ["deck"],
  ["board"],
  ["independent"],
  ["pot", "stack"],
  ["hero.bets"],
  ["villain.bets"],
  ["hero.raises"],
  ["villain.raises"],
  ["max_raises"],
  ["hero.range"],
  ["villain.range"],
];
const STREET_ROWS = [["streets"], ["street"]];
const RULE_ROWS = [["locks"], ["reads"]];
const STAKE_ROWS = [
  ["hero.blind", "villain.blind"],
  ["hero.stack", "villain.stack"],
  ["hero.never"],
  ["villain.never"],
  ["rake", "tournament.prizes"],
  ["rake_cap", "tournament.others"],
];

/** Some rows that fold away. Closed, it still names what is set in it. */
class Section {
  #held = html("span.note");

  /**
   * @param {string} title
   * @param {(field: string) => boolean} has
   * @param {HTMLElement[]} rows
   */
  constructor(title, has, rows) {
    this.has = has;
    this.element = html("details.section", html("summary", title, this.#held), rows);
  }

  /** @param {Form} form */
  setIn(form) {
    return Object.keys(form).filter((field) => form[field] && this.has(field));
  }

  /** @param {Form} form */
  show(form) {
    const set = this.setIn(form).filter((field) => !field.includes(".outcome."));
    write(this.#held, set.map(nameOf).join(" · "));
  }
}

export class Fields {
  /** @type {Map<string, Field>} With those of every street that has been drawn. */
  #byName = new Map();
  /** @type {Form} */
  #form = {};
  #parts;
  #streets;
  #stakes;

  /** @param {Edit} edit */
  constructor(edit) {
    const field = (/** @type {string} */ name, onEdit = edit) => {
      const made = new Field(name, onEdit);
      this.#byName.set(name, made);
      return made;
    };
    const rows = (/** @type {string[][]} */ names) => names.map((each) => row(each.map((name) => field(name))));
    const list = streetList({ form: () => this.#form, edit, field });
    this.#streets = new Section(words.lab.more, (name) => name.startsWith("street"), [
      ...rows(STREET_ROWS),
      list.element,
    ]);
    this.#stakes = new Section(words.lab.stakes, (name) => STAKE_ROWS.flat().includes(name), rows(STAKE_ROWS));
    const description = new Section(words.lab.description, () => false, rows(DESCRIPTION.map((name) => [name])));
    this.elements = [
      rows(GAME_ROWS),
      this.#streets.element,
      rows(RULE_ROWS),
      this.#stakes.element,
      description.element,
    ];
    this.#parts = [...this.#byName.values(), list, this.#streets, this.#stakes];
  }

  /** Those that are in the form. */
  all() {
    return [...this.#byName.values()].filter(({ element }) => element.closest("form"));
  }

  /** @param {string} name */
  named(name) {
    return this.all().find((field) => field.name === name);
  }

  /** @param {Form} form */
  show(form) {
    this.#form = form;
    for (const part of this.#parts) part.show(form);
    const streets = this.#streets;
    streets.element.hidden = !applies("streets", form) && !streets.setIn(form).length;
  }

  /**
   * Leave nothing that shapes this game out of sight.
   * @param {Form} form
   */
  reveal(form) {
    for (const section of [this.#streets, this.#stakes]) {
      if (section.setIn(form).length) section.element.setAttribute("open", "");
    }
  }
}
