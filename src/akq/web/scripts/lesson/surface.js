// Both sliders on one map, with each player's best reply to the other.
/** @import { DialName, Drawn, Surface } from "./screens.js" */
import { button } from "../controls.js";
import { html, narrow, refill, svg } from "../dom.js";
import { map } from "./map.js";
import { reveal, withheld } from "./parts.js";
import { nearest, slider } from "./slider.js";

/** @type {DialName[]} */
const NAMES = ["bluff", "call"];
const OTHER = /** @type {const} */ ({ bluff: "call", call: "bluff" });
const DEGREES = { bluff: { more: 0, less: 180 }, call: { more: -90, less: 90 } };
const START = 0.75;
const LAP = 4; // adjustments, after which the point is made

/**
 * @template T
 * @param {(name: DialName) => T} make
 */
const each = (make) => ({ bluff: make("bluff"), call: make("call") });

/**
 * @param {Surface} screen
 * @returns {Drawn}
 */
export function surface(screen) {
  const { dials } = screen;
  const chart = map(screen);
  const [arrows, dot] = [svg("g"), svg("circle.dot", { r: 8 })];
  chart.element.append(arrows, dot);
  const figures = each((name) => html("b", { id: `wins-${NAMES.indexOf(name)}` }));
  const verdict = html("p.verdict", { id: "verdict" });
  const point = withheld(screen, null, null);
  const places = each(() => 0);
  let adjustments = 0;
  let ready = false; // each slider shows itself as it is made, and the first cannot know where the second is

  const stopOf = (/** @type {DialName} */ name) => dials[name].stops[places[name]];
  const lastOf = (/** @type {DialName} */ name) => dials[name].stops.length - 1;

  /**
   * Which way a player gains by moving, if any.
   * @param {DialName} name
   */
  function wish(name) {
    const { reply } = stopOf(OTHER[name]);
    if (reply === "active" && places[name] < lastOf(name)) return "more";
    return reply === "passive" && places[name] > 0 ? "less" : null;
  }

  function show() {
    const wishes = NAMES.flatMap((name) => {
      const way = wish(name);
      return way ? [{ text: dials[name][way], degrees: DEGREES[name][way] }] : [];
    });
    const leaks = NAMES.flatMap((name) => dials[name].leaks[stopOf(name).zone] ?? []);
    const position = `${chart.X(stopOf("bluff").at)}px ${chart.Y(stopOf("call").at)}px`;
    dot.style.translate = position;
    arrows.style.translate = position;
    const arrow = (/** @type {{degrees: number}} */ { degrees }) =>
      svg("path.arrow", { d: "M14 0H40M33-6 40 0 33 6", transform: `rotate(${degrees})` });
    refill(arrows, wishes.map(arrow));

    if (wishes.length) verdict.textContent = wishes.map(({ text }) => text).join(" ");
    else verdict.textContent = leaks.length ? [screen.stuck, ...leaks].join(" ") : screen.atRest;
    verdict.classList.toggle("good", !leaks.length);
    giveUp.toggleAttribute("hidden", !leaks.length);
    if (!leaks.length) point.tell();
    const reading = screen.readings[screen.cells[places.bluff][places.call]];
    for (const name of NAMES) {
      adjusters[name].setAttribute("aria-disabled", String(wish(name) === null));
      figures[name].textContent = reading[name];
    }
  }

  /** @param {DialName} name */
  function adjust(name) {
    const way = wish(name);
    if (way === null) return;
    sliders[name].move(way === "more" ? lastOf(name) : 0);
    adjustments += 1;
    if (adjustments === LAP) point.tell();
  }

  function settle() {
    for (const name of NAMES) sliders[name].move(dials[name].mark);
    adjusters.bluff.focus({ preventScroll: true });
    reveal(".moral");
  }

  const giveUp = button(".quiet", "reset", settle, screen.show);
  const adjusters = each((name) => {
    const element = button(".action", `adjust ${name}`, () => adjust(name), dials[name].adjust);
    element.style.setProperty("--action", dials[name].colour);
    return element;
  });
  const sliders = each((name) => {
    const start = nearest(dials[name].stops, Number, START);
    return slider({ ...dials[name], key: `map.${name}`, start }, (_, place) => {
      places[name] = place;
      if (ready) show();
    });
  });
  ready = true;
  show();
  chart.onDrag((x, y) => {
    sliders.bluff.move(nearest(dials.bluff.stops, chart.X, x), true);
    sliders.call.move(nearest(dials.call.stops, chart.Y, y), true);
  });

  const wins = NAMES.map((name) => html("span", dials[name].wins, " ", figures[name]));
  const sides = NAMES.map((name) =>
    html("span.ground", { class: `is-${name}`, style: { "--action": dials[name].colour } }, dials[name].side),
  );
  // On a phone the buttons must be under the map, or the dot would move out of sight.
  const turns = [html(".pair", adjusters.bluff, adjusters.call), verdict];
  return {
    stage: html(
      ".panel.surface",
      html(".panel-top", wins),
      html("figure", chart.element, html(".legend", sides)),
      narrow.matches && turns,
      html(".pair", sliders.bluff.element, sliders.call.element),
    ),
    after: [!narrow.matches && turns, point.element, giveUp, screen.note && html("p.note", screen.note)],
  };
}
