// A picture with words, a question about it, and a lesson's last screen.
/** @import { Asking, Drawn, Ending } from "./screens.js" */
import { anchor } from "../controls.js";
import { html } from "../dom.js";
import { picture } from "../pictures/picture.js";
import { finished } from "../progress.js";
import { page, words } from "../store.js";
import { onward } from "./onward.js";
import { judged, moral, writtenQuestion } from "./parts.js";

/**
 * @param {Asking} screen
 * @returns {Drawn}
 */
export function ask(screen) {
  const asking = writtenQuestion(screen);
  const isTold = !asking || asking.chosen !== null;
  // What an answer reveals goes under the question, so that the buttons stay where the finger left them.
  const above = screen.picture && picture(screen.picture);
  const below = isTold && screen.reveal && picture(screen.reveal);
  const reply = asking?.chosen && moral(null, [], judged(screen, asking.chosen));
  const told = isTold && screen.moral.length > 0 && moral(null, screen.moral);
  return { stage: (above || asking) && html(".panel.written", above, asking?.element, reply, below), after: told };
}

/**
 * @param {Ending} screen
 * @returns {Drawn}
 */
export function end(screen) {
  const answer = writtenQuestion(screen);
  const isMarked = screen.options?.some((option) => option.right);
  if (!answer || answer.chosen?.right || (answer.chosen && !isMarked)) finished();
  const { stage, after } = ask(screen);
  const extra = page.lesson.find((/** @type {Ending} */ each) => each.extra);
  return {
    before: html(".table-rule", html("span.eyebrow", words.lesson.rule), html("p", screen.rule)),
    stage: html(".closing", stage, after),
    after: [onward(), extra && anchor({ step: extra.id }, { class: "further" }, words.lesson.further)],
  };
}
