// Pictures on axes. The lines stretch to the room, and the lettering is laid over them at its own size.
import { html, svg } from "../dom.js";
import { post, shared } from "./parts.js";

/** @import { Child } from "../dom.js" */
/** @import { Lines, Point, Prizes } from "./pictures.js" */

const DASHES = ["", "dashed", "dotted"];

/**
 * @param {Point[]} points
 * @param {string} classes
 * @param {string} [colour]
 */
function path(points, classes, colour) {
  const d = `M${points.map(([x, y]) => `${x} ${1 - y}`).join("L")}`;
  return svg("path", { d, class: classes, style: { "--action": colour } });
}

/**
 * @param {string} selector
 * @param {Point} point
 * @param {Child} text
 */
const placed = (selector, [x, y], text = "") => html(selector, { style: { "--x": x, "--y": y } }, text);

/**
 * @param {Child} paths
 * @param {Child[]} lettering
 */
const plot = (paths, ...lettering) =>
  html(".pic-plot", svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, paths), lettering);

/** @type {(left: number, right: number) => Point[]} */
const across = (left, right) => [
  [0, left],
  [1, right],
];

/** @param {Lines} data */
export function lines({ ends, axis, lines, ticks, marks }) {
  const paths = [
    ticks.map(({ at }) => path(across(at, at), "rule")),
    lines.map(({ heights: [left, right], colour }, at) => path(across(left, right), `line ${DASHES[at]}`, colour)),
  ];
  const crossings = marks.map(({ at }) =>
    lines.map(({ heights: [left, right] }) => placed(".pic-dot", [at, left + at * (right - left)])),
  );
  const names = lines.map(({ label, text, colour }, at) =>
    html(".pic-row", html("span.stroke", { class: DASHES[at], style: { "--action": colour } }, label), html("b", text)),
  );
  const heights = ticks.map(({ at, label }) => placed(".pic-y", [0, at], label));
  return [
    plot(paths, heights, marks.map(post), crossings),
    html(
      ".strip-ends",
      ends.map((end) => html("span", end)),
    ),
    html(".pic-axis", axis),
    names,
  ];
}

/** @param {Prizes} data */
export function prizes({ curve, points, axes, prices }) {
  const [lose, , win] = points.map(({ at }) => at);
  const corner = (/** @type {Point} */ [x, y]) => path([...across(y, y).with(1, [x, y]), [x, 0]], "guide");
  const paths = [points.map(({ at }) => corner(at)), path([lose, win], "line thin dashed"), path(curve, "line")];
  const lettering = points.map(({ label, at, chips, prize }) => [
    placed(".pic-y", at, prize),
    placed(".pic-x", at, chips),
    placed(".pic-dot", at),
    placed(".pic-name", at, label),
  ]);
  const bars = prices.map(({ label, items }) => [html(".pic-row", label), shared(items)]);
  return [html(".note", axes[1]), plot(paths, lettering), html(".pic-axis", axes[0]), bars];
}
