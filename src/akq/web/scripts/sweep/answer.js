// Drawing a sweep: the value's curve, and then what the command says.
import { html, svg } from "../dom.js";
import { axes } from "../lesson/chart.js";
import { words } from "../store.js";
import { table } from "../tables.js";

/** @import { Curve, Swept } from "./sweep.js" */

const CHART_SIZE = { wide: 300, narrow: 220, width: 640 };
/** @type {Record<string, string>} By the styles of display/document.py. */
const ELEMENTS = { title: "p.finding", heading: "h2", item: "p.item", note: "p.note" };

/** @param {Swept} swept */
export function answer({ blocks, curve, command }) {
  const drawn = blocks.map((block) =>
    "table" in block ? table(block.table) : html(ELEMENTS[block.style] ?? "p", block.text),
  );
  const again = html("p.note", `${words.sweep.command} `, html("code", command));
  return [curve && html("section.panel", html("h2", curve.label), chart(curve)), html("section.panel", drawn, again)];
}

/** @param {Curve} curve */
function chart(curve) {
  const { element, path, X, Y, flag } = axes(curve, CHART_SIZE, curve.names);
  const dot = (/** @type {number[]} */ [x, y], r = 3.5) => svg("circle.dot", { cx: X(x), cy: Y(y), r });
  element.append(...curve.lines.map((line) => svg("path.line", { d: path(line), class: curve.dotted && "thin" })));
  if (curve.dotted) element.append(...curve.lines.flat().map((point) => dot(point)));
  if (curve.best) element.append(flag(curve.best.at, curve.best.label, "over"), dot(curve.best.at, 6));
  return element;
}
