// The ground of the map of both frequencies. Python gives the four corners; everything between is their blend.
/** @import { Point } from "./chart.js" */
/** @import { Surface } from "./screens.js" */
import { svg } from "../dom.js";
import { axes } from "./chart.js";

const LEVELS = 7; // of shading, either side of the game's value
const SHORE = 0.012; // of each side's greatest height: the ground that is left unshaded along the game's value
const COLUMNS = 400;

/**
 * The outline of the ground that is so far above the game's value (side 1) or below it (side -1).
 * @param {Surface["corners"]} corners
 * @param {number} side
 * @param {number} level
 */
function region({ never, always }, side, level) {
  /** @type {Point[][]} One for each unbroken run of columns. */
  const shapes = [];
  /** @type {Point[]} */
  let shape = [];
  for (let column = 0; column <= COLUMNS; column++) {
    const x = column / COLUMNS;
    const atBottom = side * (never.passive + x * (always.passive - never.passive)) - level;
    const atTop = side * (never.active + x * (always.active - never.active)) - level;
    if (atBottom <= 0 && atTop <= 0) {
      shape = [];
      continue;
    }
    if (!shape.length) shapes.push(shape);
    const crossing = atBottom / (atBottom - atTop);
    shape.unshift([x, atBottom > 0 ? 0 : crossing]);
    shape.push([x, atTop > 0 ? 1 : crossing]);
  }
  return shapes;
}

/** Stripes, which tell the caller's ground from the bettor's without colour. */
function stripes() {
  const tile = { id: "stripes", width: 7, height: 7, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" };
  return svg("pattern", tile, svg("rect.stripe", { width: 1.5, height: 7 }));
}

/** @param {Surface} screen */
export function map({ chart, corners, dials }) {
  const drawn = axes(chart, { wide: 380, narrow: 260 }, { x: dials.bluff.label, y: dials.call.label });
  const { element, X, Y, path } = drawn;
  for (const rule of element.querySelectorAll(".rule")) rule.remove();
  const heights = [corners.never, corners.always].flatMap(({ passive, active }) => [passive, active]);
  const gap = Math.max(...heights.map(Math.abs)) / LEVELS;
  /**
   * @param {number} side
   * @param {number} level
   */
  function outline(side, level) {
    const shore = SHORE * Math.max(0, ...heights.map((height) => side * height));
    const shapes = region(corners, side, shore + gap * level);
    return shapes.map((shape) => `${path(shape)}Z`).join("");
  }
  for (let level = 0; level < LEVELS; level++) {
    element.append(
      svg("path.shade", { d: outline(1, level), style: { "--action": dials.bluff.colour } }),
      svg("path.shade", { d: outline(-1, level), style: { "--action": dials.call.colour } }),
    );
  }
  const [x, y] = [dials.bluff, dials.call].map((dial) => dial.stops[dial.mark].at);
  element.append(
    stripes(),
    svg("path.striped", { d: outline(-1, 0) }),
    svg("path.frame", { d: `M${X(0)} ${Y(0)}H${X(1)}V${Y(1)}H${X(0)}Z` }),
    svg("path.guide", { d: `M${X(x)} ${Y(0)}V${Y(1)}M${X(0)} ${Y(y)}H${X(1)}` }),
    svg("circle.ring", { cx: X(x), cy: Y(y), r: 11 }),
  );
  return drawn;
}
