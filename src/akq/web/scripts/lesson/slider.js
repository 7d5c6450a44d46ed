// A slider over stops that Python worked out.
/** @import { Child } from "../dom.js" */
/** @import { Stop } from "./screens.js" */
import { fill, html } from "../dom.js";
import { amend, get, note, refuse } from "../link.js";
import { words } from "../store.js";
import { rail } from "../touch.js";

const MAGNET = 2; // stops either side of a slider's mark from which a finger or mouse lands on it
const SAME = 1e-6; // in proportion: a link's number that is this near to a stop means that stop
const NUMBER = /^(?<top>\d+\.?\d*|\.\d+)(?:\/(?<bottom>\d+)|(?<percent>%))?$/;

/**
 * `0.6`, `3/5` or `60%`. Anything else is NaN.
 * @param {string} text
 * @param {number} whole What a percentage is of.
 */
function read(text, whole) {
  const { top, bottom = 1, percent } = NUMBER.exec(text.trim())?.groups ?? {};
  return percent ? (Number(top) / 100) * whole : Number(top) / Number(bottom);
}

/**
 * The place of the least of some distances.
 * @param {number[]} distances
 */
const least = (distances) => distances.indexOf(Math.min(...distances));

/**
 * The place of the stop that is drawn nearest to a position.
 * @param {Stop[]} stops
 * @param {(at: number) => number} scale
 * @param {number} position
 */
export const nearest = (stops, scale, position) => least(stops.map((stop) => Math.abs(scale(stop.at) - position)));

/**
 * The place of the stop that the link names, however it writes the number, if there is one.
 * @param {string} key
 * @param {Stop[]} stops
 * @param {number} whole
 */
function linkedStop(key, stops, whole) {
  const typed = get(key);
  if (typed === null) return null;
  const named = stops.findIndex((stop) => stop.key === typed);
  if (named >= 0) return named;
  const wanted = read(typed, whole);
  const values = stops.map((stop) => read(stop.key, whole));
  if (!(wanted <= Math.max(...values) * (1 + SAME))) return refuse(key, null);
  const place = least(values.map((value) => Math.abs(value - wanted)));
  if (Math.abs(values[place] - wanted) > SAME * wanted) {
    amend(key, fill(words.link.nearest, { key, typed, shown: stops[place].label }), stops[place].key);
  }
  return place;
}

/**
 * `show` is called at once and on every move. `move` sets the slider from elsewhere.
 * @template {Stop} S
 * @param {{key: string, label: Child, colour?: string, stops: S[], start: number, mark: number | null, whole?: number}} spec
 * @param {(stop: S, place: number) => void} show
 */
export function slider({ key, label, colour, stops, start, mark, whole = 1 }, show) {
  const last = stops.length - 1;
  const input = /** @type {HTMLInputElement} */ (
    html("input", { type: "range", max: last, id: key, "data-focus": key })
  );
  // The longest setting sets the room for all, so that the label beside it never wraps afresh.
  const [longest] = stops.map((stop) => stop.label).sort((a, b) => b.length - a.length);
  const output = html("output", { for: key, "data-longest": longest });
  const track = rail(input);
  let byPointer = false;

  /** @param {number} place */
  function display(place) {
    input.valueAsNumber = place;
    input.style.setProperty("--filled", String(place / last));
    input.setAttribute("aria-valuetext", stops[place].heard ?? stops[place].label);
    output.textContent = stops[place].label;
    show(stops[place], place);
  }
  /** @param {number} wanted */
  function move(wanted, magnetic = false) {
    // The ends are always within reach, however near the mark.
    const drawn = magnetic && mark !== null && Math.abs(wanted - mark) <= MAGNET && wanted > 0 && wanted < last;
    const place = drawn ? mark : wanted;
    if (get(key) !== stops[place].key) note({ [key]: stops[place].key });
    display(place);
  }
  track.addEventListener("pointerdown", () => {
    byPointer = true;
  });
  input.addEventListener("keydown", () => {
    byPointer = false;
  });
  input.oninput = () => move(input.valueAsNumber, byPointer);
  display(linkedStop(key, stops, whole) ?? start);
  const attributes = { "data-key": key, style: { "--action": colour } };
  return { element: html(".slider", attributes, html("label", { for: key }, label), output, track), input, move };
}
