// Screens with frames that Python worked out: a slider's stops, versions to compare, or the steps of a line.
/** @import { Child } from "../dom.js" */
/** @import { Drawn, Frame, Framed, Slide } from "./screens.js" */
import { button } from "../controls.js";
import { announce, fill, html, refill, svg } from "../dom.js";
import { get, note, pick } from "../link.js";
import { picture } from "../pictures/picture.js";
import { deliberateButton } from "../press.js";
import { words } from "../store.js";
import { axes } from "./chart.js";
import { judged, reveal, withheld, writtenQuestion } from "./parts.js";
import { nearest, slider } from "./slider.js";

/** @typedef {ReturnType<typeof withheld>} Point */
/** @typedef {{stage: Child, giveUp: () => void}} Controls */

const STROKES = ["solid", "dashed", "dotted"];
const keyOf = (/** @type {Framed} */ screen) => `at.${screen.id}`;

/**
 * The reader predicts, if there is a question; then works the controls; and then is told why.
 * @template {Framed} S
 * @param {(screen: S, point: Point) => Controls} control
 * @returns {(screen: S) => Drawn}
 */
const framed = (control) => (screen) => {
  const asking = writtenQuestion(screen, { hasReply: false });
  // A link to one frame is a link to the controls, whether or not its sender guessed first.
  if (asking && !asking.chosen && get(keyOf(screen)) === null) {
    return { stage: html(".panel.written", asking.element) };
  }
  const show = () => {
    giveUp();
    point.tell();
    reveal(".moral");
  };
  const chosen = asking?.chosen;
  const guess = chosen && html("p.note", fill(words.lesson.guessed, chosen));
  const until = html(".untold", guess, deliberateButton(".quiet", "show", show, words.lesson.show));
  const point = withheld(screen, null, until, chosen ? [guess, ...judged(screen, chosen)] : []);
  const { stage, giveUp } = control(screen, point);
  return { stage: html(".panel.written", stage), after: point.element };
};

/**
 * What each frame draws and says. The longest of the words set the room for all, so nothing under them moves.
 * @param {Framed} screen
 */
function frameView({ frames }) {
  const [drawing, say] = [html(".drawing"), html("p.say")];
  const texts = new Map(frames.filter((frame) => frame.say).map((frame) => [frame.say, frame.goal]));
  const room = [...texts].map(([text, isGoal]) => html("p.room", { class: isGoal && "good", "data-text": text }));
  /** @param {Frame} frame */
  function show(frame) {
    refill(drawing, frame.picture && picture(frame.picture));
    say.textContent = frame.say;
    say.classList.toggle("good", Boolean(frame.goal));
  }
  return { drawing, say: texts.size > 0 && html(".saying", say, room), show };
}

/**
 * A tile for each reading.
 * @param {Framed} screen
 * @param {Map<number, string>} strokes Of the readings that are charted.
 */
function readingTiles({ readings }, strokes = new Map()) {
  const figures = readings.map(() => html("b"));
  const tile = (/** @type {string} */ label, /** @type {number} */ at) =>
    html(".reading", html("span", { class: strokes.has(at) && `stroke ${strokes.get(at)}` }, label), figures[at]);
  /** @param {Frame} frame */
  const show = (frame) => {
    for (const [at, figure] of figures.entries()) figure.textContent = frame.readings[at];
  };
  return { element: html(".readings", readings.map(tile)), show };
}

/**
 * Until the point is told, only as far as the slider has been.
 * @param {Slide} screen
 * @param {NonNullable<Slide["chart"]>} chart
 */
function trace({ frames, start }, chart) {
  const drawn = axes(chart, { wide: 170, narrow: 140 });
  const series = chart.series.map(({ heights }, at) => {
    const [line, dot] = [svg("path.line", { class: STROKES[at] }), svg("circle.dot", { r: 5.5 })];
    drawn.element.append(line, dot);
    /** @type {[number, number][]} */
    const points = heights.map((height, place) => [frames[place].at, height]);
    return { line, dot, points };
  });
  let [least, most] = [start, start];
  /**
   * @param {number} now
   * @param {boolean} whole
   */
  function show(now, whole) {
    [least, most] = [Math.min(least, now), Math.max(most, now)];
    for (const { line, dot, points } of series) {
      line.setAttribute("d", drawn.path(whole ? points : points.slice(least, most + 1)));
      drawn.place(dot, points[now]);
    }
  }
  return { ...drawn, show };
}

export const slide = framed((/** @type {Slide} */ screen, point) => {
  const { frames, start, mark, chart, label } = screen;
  const view = frameView(screen);
  const tiles = readingTiles(screen, new Map(chart?.series.map(({ reading }, at) => [reading, STROKES[at]])));
  const traced = chart && trace(screen, chart);
  const farEnd = start < frames.length / 2 ? frames.length - 1 : 0;
  /** With no goal, the point is made once the slider has gone half the way to its far end. */
  const hasSeen = (/** @type {number} */ place) =>
    mark === null ? 2 * Math.abs(place - start) >= Math.abs(farEnd - start) : frames[place].goal;
  /** @param {Frame} frame */
  const heard = (frame) => {
    const read = screen.readings.map((name, at) => `${name}: ${frame.readings[at]}.`);
    return [`${frame.label}.`, ...read, frame.say].join(" ");
  };
  const stops = frames.map((frame) => ({ ...frame, heard: heard(frame) }));
  const control = slider({ key: keyOf(screen), label, stops, start, mark }, (frame, place) => {
    if (hasSeen(place)) point.tell();
    view.show(frame);
    tiles.show(frame);
    traced?.show(place, point.isTold());
  });
  control.input.dataset.nextFocus = "";
  traced?.onDrag((left) => control.move(nearest(frames, traced.X, left), true));
  function giveUp() {
    control.move(mark ?? farEnd);
    control.input.focus({ preventScroll: true });
  }
  return { stage: [control.element, view.drawing, tiles.element, view.say, traced?.element], giveUp };
});

/**
 * The frame that is showing, which the link remembers. `show` is called at once and at every turn.
 * @param {Framed} screen
 * @param {(frame: Frame, place: number) => void} show
 */
function turner(screen, show) {
  const { frames } = screen;
  const linked = pick(keyOf(screen), frames, (frame) => frame.key, frames[0]);
  show(linked, frames.indexOf(linked));
  return (/** @type {number} */ place) => {
    note({ [keyOf(screen)]: frames[place].key });
    announce(`${frames[place].label}. ${frames[place].say}`);
    show(frames[place], place);
  };
}

export const compare = framed((screen, point) => {
  const { frames, readings } = screen;
  const view = frameView(screen);
  const seen = new Set();
  const body = html("tbody");
  const sides = frames.map((frame, place) => button(".choice", `side ${place}`, () => turn(place), frame.label));
  const turn = turner(screen, (frame, place) => {
    if (seen.add(frame).size === frames.length) point.tell();
    view.show(frame);
    for (const [at, side] of sides.entries()) side.ariaPressed = String(at === place);
    /** @type {(each: Frame, reading: number) => HTMLElement} */
    const cell = (each, reading) =>
      html(
        "td.right",
        { class: each === frame && "now" },
        seen.has(each) || point.isTold() ? each.readings[reading] : "?",
      );
    const row = (/** @type {string} */ label, /** @type {number} */ reading) =>
      html(
        "tr",
        html("th", { scope: "row" }, label),
        frames.map((each) => cell(each, reading)),
      );
    refill(body, readings.map(row));
  });
  const heads = frames.map((frame) => html("th.right", { scope: "col" }, frame.label));
  const table = readings.length > 0 && html("table.compared", html("thead", html("tr", html("td"), heads)), body);
  sides[1].dataset.nextFocus = "";
  function giveUp() {
    point.tell();
    turn(frames.length - 1);
    sides[frames.length - 1].focus({ preventScroll: true });
  }
  return { stage: [html(".choices", { "data-key": keyOf(screen) }, sides), view.drawing, view.say, table], giveUp };
});

export const walk = framed((screen, point) => {
  const { frames } = screen;
  const [view, tiles, last] = [frameView(screen), readingTiles(screen), frames.length - 1];
  let now = 0;
  const step = (/** @type {number} */ by) => () => frames[now + by] && turn(now + by);
  const back = button(".quiet", "step back", step(-1), words.lesson.step_back);
  const next = button(".primary", "step on", step(1));
  const where = html("span.eyebrow");
  const turn = turner(screen, (frame, place) => {
    now = place;
    if (place === last) point.tell();
    view.show(frame);
    tiles.show(frame);
    where.textContent = fill(words.lesson.count, { number: place + 1, total: frames.length, name: frame.label });
    next.textContent = place === last ? words.lesson.step_end : `${frames[place + 1].label} →`;
    back.ariaDisabled = String(place === 0);
    next.ariaDisabled = String(place === last);
  });
  next.dataset.nextFocus = "";
  function giveUp() {
    turn(last);
    back.focus({ preventScroll: true });
  }
  const buttons = html(".steps", { "data-key": keyOf(screen) }, back, next);
  return { stage: [buttons, where, view.drawing, tiles.element, view.say], giveUp };
});
