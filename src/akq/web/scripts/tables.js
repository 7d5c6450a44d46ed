// Tables of figures. One that is too wide for its place is stacked, so that no figure is ever cut off.
import { tag } from "./controls.js";
import { html } from "./dom.js";
import { sign } from "./locks.js";
import { words } from "./store.js";
import { frequencies } from "./tree.js";

/** @import { Child } from "./dom.js" */
/** @import { Decision, Table, Tag } from "./game.js" */
/** @typedef {{head: () => Child, right: boolean}} Column */
/** @typedef {{cells: Child[], taken?: boolean}} Row The first cell names the row. */

const fitter = new ResizeObserver((resized) => {
  // Stacking changes a table's height, which an observer may not do while it is being told of changes.
  for (const { target } of resized) requestAnimationFrame(() => fit(target));
});

/** @param {Element} frame */
function fit(frame) {
  if (!frame.isConnected) return fitter.unobserve(frame);
  frame.classList.remove("stacked");
  frame.classList.toggle("stacked", frame.scrollWidth > frame.clientWidth);
}

/**
 * @param {string} selector
 * @param {Column[]} columns
 * @param {Row[]} rows
 */
function fitted(selector, columns, rows) {
  // A heading with no words would be read aloud as one.
  const head = columns.map(({ head, right }) => html(head() ? "th" : "td", { class: right && "right" }, head()));
  const row = (/** @type {Row} */ { cells, taken }) =>
    html(
      "tr",
      { class: taken && "taken" },
      cells.map((content, at) => {
        if (at === 0) return html("th", content);
        // Stacked, each figure has its column's heading above it.
        const heading = content && html("span.heading", columns[at].head());
        return html("td", { class: columns[at].right && "right" }, heading, content);
      }),
    );
  const frame = html(".fitted", html(selector, html("thead", html("tr", head)), html("tbody", rows.map(row))));
  fitter.observe(frame);
  queueMicrotask(() => fit(frame)); // by then it is on the page, and has not been painted
  return frame;
}

/**
 * A table that Python laid out.
 * @param {Table} table
 * @param {Tag[]} actions Those that its coloured columns stand for.
 */
export function table({ columns, rows }, actions = []) {
  const headed = columns.map(({ label, right, colour }) => {
    const action = actions.find((each) => each.colour === colour);
    return { head: () => (action ? tag({ ...action, label }) : label), right };
  });
  return fitted(
    "table",
    headed,
    rows.map((cells) => ({ cells })),
  );
}

/**
 * One hand's frequency and EV for each action. Where none has been taken, also its freedom and its play without locks.
 * @param {Decision} node
 * @param {number} hand
 * @param {{taken?: number, evs?: string[]}} played The action taken, and the EVs that it was scored by.
 */
export function handTable(node, hand, { taken, evs = node.actions.map((action) => action.evs[hand]) } = {}) {
  const { actions, locks } = node;
  const said = words.explore;
  const often = frequencies(node, hand).map((text, action) => [locks?.fixed[action][hand] && sign("locked"), text]);
  /** @type {{label: string, byAction: Child[]}[]} */
  const figures = [{ label: said.frequency, byAction: often }];
  if (taken === undefined && locks?.changed[hand]) {
    figures.push({ label: words.locks.without, byAction: frequencies({ actions: locks.without }, hand) });
  }
  figures.push({ label: said.ev, byAction: evs });
  if (taken === undefined && actions[0].freedom) {
    figures.push({ label: said.freedom, byAction: actions.map(({ freedom }) => freedom?.[hand]) });
  }
  const columns = [
    { head: () => "", right: false },
    ...figures.map(({ label }) => ({ head: () => label, right: true })),
  ];
  const rows = actions.map((action, at) => {
    const name = [tag(action), at === taken && html("small", words.play.yours)];
    return { cells: [name, ...figures.map(({ byAction }) => byAction[at])], taken: at === taken };
  });
  return fitted("table.hand-table", columns, rows);
}
