// Pictures of hands: how many there are, how they play, and what becomes of them.
import { cards, chips } from "../cards.js";
import { legend, mixBar, tag } from "../controls.js";
import { html } from "../dom.js";
import { along, grid, stretchNames, strip, stripEnds, tickMarks } from "../range.js";
import { block, held, key, partOf, post, shared } from "./parts.js";

/** @import { Branch, Combos, Deals, Item, Ranges, Strategy, Tally, Tree } from "./pictures.js" */

/** @param {Tally} data */
export function tally({ slots, rows, price }) {
  const run = (/** @type {Item} */ item) =>
    Array.from({ length: Math.max(Math.ceil(item.size), 1) }, (_, at) =>
      html("div", partOf(item.cards, Math.min(item.size - at, 1)), block(item, {})),
    );
  // Empty places keep the picture one size, however the cards wrap.
  const dealt = (/** @type {Item[]} */ items) => {
    const placed = items.flatMap(run);
    return Array.from({ length: slots }, (_, at) => placed[at] ?? html("div"));
  };
  return rows.map(({ label, items }) =>
    html(
      ".pic-count",
      label && html("b", label),
      html(".pic-dealt", { style: { "--slots": slots } }, dealt(items)),
      html(".pic-track", shared(items), price && post(price)),
      key(items),
    ),
  );
}

/** @param {Strategy} data */
export function strategy({ actions, overall, rows, cells, marks, line, bands, ends }) {
  const listed = rows?.map((row) =>
    html(
      ".pic-hand",
      html(".pic-row", held(row), row.label && html("span", row.label, html("small", row.note))),
      mixBar(actions, row.mix, row.texts),
    ),
  );
  const squares = cells && grid({ actions, cells });
  for (const cell of squares?.children ?? []) cell.classList.toggle("pic-marked", marks?.includes(cell.textContent));
  const spans = line?.stretches.map((span, at) =>
    html(".band", { style: along(span) }, mixBar(actions, line.mixes[at])),
  );
  return [
    listed && html(".pic-hands", listed),
    squares,
    line && html(".strips.number-line", stripEnds(ends), html(".strip", spans, stretchNames(line)), tickMarks(line)),
    bands && html(".strips", strip({ actions, bands }), stripEnds(ends)),
    legend(actions, overall),
  ];
}

/** @param {Ranges} data */
export function ranges({ ranges, ends, board, pot }) {
  const [hero, villain] = ranges.map(({ label, hands, columns }) => {
    const few = hands?.map(({ cards, size, text }) => html("div", partOf(cards, size), text));
    const many = columns?.map(([width, size]) => html("span", { style: { flex: width, "--size": size } }));
    return html(
      ".pic-seat",
      html("b", label),
      few && html(".pic-dealt", { style: { "--slots": few.length } }, few),
      many && [html(".pic-skyline", many), stripEnds(ends)],
    );
  });
  return [villain, html(".pic-table", held({ cards: board }), chips(pot)), hero];
}

/** @param {Tree} data */
export function tree({ root, branches }) {
  /** @returns {HTMLElement} */
  const limb = (/** @type {Branch} */ branch) =>
    html(
      "li",
      { style: { "--weight": branch.weight } },
      html(
        ".pic-row",
        branch.chance && html("span.pic-chance", branch.chance),
        held(branch, "tiny"),
        branch.colour ? tag(branch) : html("span", branch.label),
        html("b", branch.result),
      ),
      branch.branches.length > 0 && html("ul", branch.branches.map(limb)),
    );
  return [root && html("b", root), html("ul", branches.map(limb))];
}

/** @param {Deals} data */
export function deals({ header, rows, footer }) {
  const figures = (/** @type {string[]} */ texts) => texts.map((text) => html("td.right", text));
  const [who, ...columns] = header;
  const [average, ...averages] = footer;
  const body = rows.map((row) => {
    const hands = row.cards.map((faces) => cards(faces, "tiny"));
    const endings = row.endings.map((ending) => html("li", ending));
    return html(
      "tr",
      html("th", { scope: "row" }, html(".pic-deal", hands, html("ul", endings))),
      figures(row.figures),
    );
  });
  const heads = columns.map((column) => html("th.right", column));
  return html(
    "table",
    html("thead", html("tr", html("th", who), heads)),
    html("tbody", body),
    html("tfoot", html("tr", html("th", { scope: "row" }, average), figures(averages))),
  );
}

/** @param {Combos} data */
export function combos({ label, holding, rows }) {
  const groups = rows.map((row) => {
    const tiles = row.combos.map(({ cards: faces, struck, text }) =>
      html("div", { class: struck && "pic-struck" }, cards(faces, "tiny"), text),
    );
    return html("div", html(".pic-row", html("span", row.label), html("b", row.text)), html(".pic-tiles", tiles));
  });
  return [html(".pic-row", cards(holding, "medium"), html("span", label)), groups];
}
