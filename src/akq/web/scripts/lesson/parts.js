// Questions, and the point of a screen once the reader has earned it.
/** @import { Child } from "../dom.js" */
/** @import { Asked, Option, Screen } from "./screens.js" */
import { cards } from "../cards.js";
import { announce, html, refill } from "../dom.js";
import { get, note, pickAll, refuse, set } from "../link.js";
import { deliberateButton } from "../press.js";
import { page, words } from "../store.js";
import { markTerms } from "./terms.js";

const SHORT_LABEL = 14; // letters, in answers that fit side by side

/**
 * @param {string | null} heading
 * @param {string[]} paragraphs
 * @param {Child[]} [first]
 */
export function moral(heading, paragraphs, first) {
  const texts = paragraphs.map((text) => html("p", text));
  return html(".moral", heading && html("h2", heading), first, texts);
}

/**
 * Scroll no further than it takes to show what the reader has just been told.
 * @param {string} selector
 */
export function reveal(selector) {
  document.querySelector(selector)?.scrollIntoView({ block: "nearest" });
}

/**
 * A place that shows `until`, and then the screen's point once `tell` is called. The link remembers.
 * @param {Screen & {moral: string[]}} screen
 * @param {string | null} heading
 * @param {Child} until
 * @param {Child[]} [first] What goes before the point's own paragraphs.
 */
export function withheld(screen, heading, until, first) {
  const ids = page.lesson.map((/** @type {Screen} */ each) => each.id);
  const told = pickAll("told", ids);
  const isTold = () => told.includes(screen.id);
  const element = html("div", isTold() ? moral(heading, screen.moral, first) : until);
  function tell() {
    if (isTold()) return;
    told.push(screen.id);
    note({ told: told.join(";") });
    refill(element, moral(heading, screen.moral, first));
    announce([...element.querySelectorAll("h2, p")].map((each) => each.textContent).join(" "));
    const article = element.closest("article");
    if (article) markTerms(screen, article);
  }
  return { element, isTold, tell };
}

/**
 * A question whose answer is kept in the link.
 * @template {Option} O
 * @param {Screen & {ask: string, options: O[]}} screen
 * @param {(option: O) => Child} [picture]
 * @param {(option: O) => string} [heard] What a screen reader says of a choice.
 */
export function question({ id, ask, options }, picture, heard = (option) => option.reply) {
  const key = `guess.${id}`;
  const typed = get(key);
  const named = options.find((option) => typed !== null && [option.key, ...(option.also ?? [])].includes(typed));
  const chosen = named ?? (typed === null ? null : refuse(key, null));
  /** @param {O} option */
  const choice = (option) => {
    const choose = () => {
      set({ [key]: option.key });
      announce(heard(option));
      // A prediction has no reply yet, and gives way to the controls that test it.
      reveal(document.querySelector(".ask, .moral") ? ".moral" : ".stage");
    };
    const face = [picture?.(option), option.label, option.hint && html("small", option.hint)];
    const element = deliberateButton(".choice", `${key} ${option.key}`, choose, face);
    element.setAttribute("aria-pressed", String(option === chosen));
    return element;
  };
  const choices = html(".choices", { "data-key": key }, options.map(choice));
  return { chosen, element: html(".ask", html("h2", ask), choices) };
}

/**
 * Whether an answer was right, if any is.
 * @param {Asked} screen
 * @param {Option} chosen
 */
function verdict({ options = [] }, chosen) {
  if (!options.some((option) => option.right)) return "";
  return chosen.right ? words.lesson.right : words.lesson.wrong;
}

/**
 * The verdict on an answer, and the reply to it.
 * @param {Asked} screen
 * @param {Option} chosen
 */
export function judged(screen, chosen) {
  const heading = verdict(screen, chosen);
  return [heading && html("h2", heading), html("p", chosen.reply)];
}

/**
 * A lesson file's question, if the screen has one. A prediction has no reply until it has been tested.
 * @param {Asked} screen
 */
export function writtenQuestion(screen, { hasReply = true } = {}) {
  const { ask, options } = screen;
  if (!ask || !options) return null;
  const face = (/** @type {Option} */ option) => option.cards?.length && cards(option.cards, "small");
  const heard = (/** @type {Option} */ option) => (hasReply ? `${verdict(screen, option)} ${option.reply}` : "");
  const asking = question({ ...screen, ask, options }, (option) => face(option) || null, heard);
  asking.element.classList.toggle(
    "listed",
    options.some(({ label = "" }) => label.length > SHORT_LABEL),
  );
  return asking;
}
