// A continuous range as a list of spans, each with its two ends and its weight.
import { fill, html } from "../dom.js";
import { words } from "../store.js";
import { kindOf, NO_HANDS } from "./kinds.js";
import { readingOf, remember } from "./readings.js";
import { howEntered, once, put, Rows, remover, write } from "./widgets.js";

/** @import { Edit, Form } from "./form.js" */
/** @import { Control } from "./widgets.js" */

const PARTS = ["from", "to", "weight"];
const WHOLE_LINE = ["0", "1", "1"];

/** @param {string[]} span */
function written(span) {
  const [from, to, weight] = span.map((part) => part.trim());
  return `${from} to ${to}${["", "1"].includes(weight) ? "" : `:${weight}`}`;
}

/**
 * @param {string} field
 * @param {Edit} edit
 * @returns {Control}
 */
export function spanList(field, edit) {
  /** @type {Form} */
  let form = {};
  /** @type {string[][]} */
  let spans = [];
  /** @type {(next: string[][], how?: "typed") => void} */
  const change = (next, how) => {
    const changes = { [field]: next.map(written).join(", ") || NO_HANDS };
    remember({ ...form, ...changes }, field, { spans: next });
    edit(changes, how);
  };
  const row = (/** @type {number} */ number) => {
    const retype = (/** @type {Event} */ event) => {
      const typed = boxes.map(({ value }) => value);
      change(spans.with(number - 1, typed), howEntered(event));
    };
    const boxes = PARTS.map(() => /** @type {HTMLInputElement} */ (html("input", { type: "text", oninput: retype })));
    const name = fill(words.lab.span, { number });
    const element = html(
      ".fields",
      { role: "group", "aria-label": name },
      boxes.map((box, at) => html("label", html("span", words.lab.of_a_span[PARTS[at]]), box)),
      remover(fill(words.lab.remove, { name }), `${field} ${number}`, () => change(spans.toSpliced(number - 1, 1))),
    );
    return { element, boxes };
  };
  const add = once(".key", `${field} add`, () => change([...spans, WHOLE_LINE]), words.lab.add_span);
  const rows = new Rows(html(".picker"), row, add);
  const note = html("p.note");
  const above = html(".picker", rows.element, html(".items", add), note);
  const show = (/** @type {Form} */ shown) => {
    form = shown;
    above.hidden = kindOf(form) !== "continuous";
    if (above.hidden) return;
    const reading = form[field]?.trim() ? readingOf(form, field) : { spans: [WHOLE_LINE] };
    spans = reading?.spans ?? spans;
    for (const [at, { boxes }] of rows.resize(spans.length).entries()) {
      for (const [part, box] of boxes.entries()) put(box, spans[at][part]);
    }
    for (const part of [rows.element, add]) part.inert = !reading?.spans;
    const waiting = reading === undefined ? words.lab.unread_spans : words.lab.unreadable_spans;
    write(note, reading?.spans ? words.lab.spans_hint : waiting);
  };
  return { above, show };
}
