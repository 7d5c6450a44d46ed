// Striking out bad choices, and the choices that remain.
/** @import { Drawn, Remaining, Row, Screen, Strike, StrikeChoice } from "./screens.js" */
import { cards } from "../cards.js";
import { tag } from "../controls.js";
import { announce, fill, html } from "../dom.js";
import { pickAll, set } from "../link.js";
import { deliberateButton } from "../press.js";
import { page, words } from "../store.js";
import { moral, question, reveal } from "./parts.js";

const choicesOf = (/** @type {Strike} */ screen) => screen.rows.flatMap((row) => row.choices);
const keysOf = (/** @type {StrikeChoice[]} */ choices) => choices.map((choice) => choice.key);
const left = (/** @type {Row} */ row) => row.choices.filter((choice) => !choice.bad).map(tag);

/**
 * @param {Strike} screen
 * @returns {Drawn}
 */
export function strike(screen) {
  /** @type {StrikeChoice[]} */
  const inLesson = page.lesson.filter((/** @type {Screen} */ each) => each.kind === "strike").flatMap(choicesOf);
  const tried = pickAll("struck", keysOf(inLesson));
  const wasTried = (/** @type {StrikeChoice} */ choice) => tried.includes(choice.key);
  const bad = choicesOf(screen).filter((choice) => choice.bad);
  const found = bad.filter(wasTried);
  const finished = found.length === bad.length;

  /** @param {StrikeChoice[]} choices */
  function attempt(choices) {
    const kept = inLesson.filter((choice) => choice.bad && wasTried(choice)); // earlier wrong tries are dropped
    set({ struck: [...new Set(keysOf([...kept, ...choices]))].join(";") });
    announce(choices.map((choice) => choice.reply).join(" "));
    reveal(".moral");
    reveal(`[data-reply="${CSS.escape(choices[0].key)}"]`);
  }

  /** @param {Row} row */
  function hand({ name, cards: faces, choices, open }) {
    const options = choices.map((choice) => {
      const element = deliberateButton(".option", choice.key, () => attempt([choice]), tag(choice));
      element.setAttribute("aria-pressed", String(found.includes(choice)));
      element.setAttribute("aria-label", `${name}: ${choice.label}`);
      return element;
    });
    const replies = choices
      .filter(wasTried)
      .map((choice) => html("p.reply", { class: !choice.bad && "wrong", "data-reply": choice.key }, choice.reply));
    const undecided = finished && open && !replies.length && html("p.reply.open", words.lesson.undecided);
    return html(".strike-row", cards(faces, "medium"), html(".options", options), replies, undecided);
  }

  const progress = html("span.note", fill(words.lesson.found, { found: found.length, total: bad.length }));
  const settled = screen.settled.rows.map((row) => html("span", cards(row.cards, "small"), left(row)));
  return {
    before: settled.length > 0 && html(".settled", html("span.eyebrow", screen.settled.label), settled),
    stage: html(
      ".panel",
      { "data-key": "struck" },
      html(".panel-top", html("span.eyebrow", screen.place), progress),
      screen.rows.map(hand),
    ),
    after: finished
      ? moral(null, screen.moral ?? [screen.done])
      : deliberateButton(".quiet", "show", () => attempt(bad), words.lesson.show),
  };
}

/**
 * @param {Remaining} screen
 * @returns {Drawn}
 */
export function remaining(screen) {
  /** @param {Row} row */
  const hand = (row) =>
    html(
      ".left-row",
      { class: row.open && "open" },
      cards(row.cards, "small"),
      html("span.tags", left(row)),
      row.open && html("b", { title: words.lesson.undecided }, "?"),
    );
  const ranges = screen.ranges.map(({ place, rows }) => html("div", html("span.eyebrow", place), rows.map(hand)));
  const { chosen, element: asking } = question(screen);
  return { stage: html(".panel.two-ranges", ranges), after: [asking, chosen && moral(null, [chosen.reply])] };
}
