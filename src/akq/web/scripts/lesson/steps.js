// The lesson's frame: which screen is showing, its words, and the way to the next.
/** @import { Drawn, Screen } from "./screens.js" */
import { cards } from "../cards.js";
import { anchor } from "../controls.js";
import { fill, html } from "../dom.js";
import { get, imply, noWork, pick, startOver } from "../link.js";
import { forgetScores } from "../play/score.js";
import { onceOnly } from "../press.js";
import { reached } from "../progress.js";
import { page, words } from "../store.js";
import { ask, end } from "./ask.js";
import { dial } from "./dial.js";
import { exploit } from "./exploit.js";
import { compare, slide, walk } from "./frames.js";
import { cover, play, recap, tree } from "./opening.js";
import { illustrate } from "./print.js";
import { river } from "./river.js";
import { size } from "./size.js";
import { remaining, strike } from "./strike.js";
import { surface } from "./surface.js";
import { markTerms, termList } from "./terms.js";

/** @type {Record<string, (screen: any) => Drawn>} Each is given only screens of its own kind. */
const KINDS = {
  ...{ cover, play, tree, strike, remaining, dial, surface, size, exploit, river, recap },
  ...{ ask, slide, compare, walk, end },
};

addEventListener("beforeprint", illustrate, { once: true });

/**
 * The screen that the link names, or else the first whose controls it sets.
 * @param {Screen[]} screens
 */
function linkedScreen(screens) {
  const implied = screens.find((screen) => screen.keys.some((key) => get(key) !== null));
  const screen = pick("step", screens, (each) => each.id, implied ?? screens[0]);
  imply("step", screen.id);
  return screen;
}

/**
 * `3 of 14 · The tree`.
 * @param {Screen[]} screens
 * @param {Screen} screen
 */
function counted(screens, screen) {
  return fill(words.lesson.count, { number: screens.indexOf(screen) + 1, total: screens.length, name: screen.name });
}

export function lesson() {
  /** @type {Screen[]} */
  const screens = page.lesson;
  if (!screens.length) return html("p.waiting", words.lesson.none);
  const screen = linkedScreen(screens);
  // A chapter's own screens are one path, and the extra ones another.
  const path = screens.filter((each) => each.extra === screen.extra);
  if (!screen.extra) reached(screen, path.indexOf(screen) + 1, path.length);
  const { before, stage, after } = KINDS[screen.kind](screen);
  const intro = html(
    ".intro",
    html("p.eyebrow", screen.extra && `${words.lesson.extra} · `, screen.eyebrow ?? counted(path, screen)),
    html("h1", { tabindex: -1 }, screen.title),
    screen.lead && html("p.lead", screen.lead),
    screen.more?.map((paragraph) => html("p", paragraph)),
    screen.faceUp?.length
      ? html(".held", html("span.eyebrow", words.explore.board), cards(screen.faceUp, "medium"))
      : null,
    before,
  );
  const outro = html(".outro", screen.body && html("p", screen.body), after, termList(screen));
  const article = html("article.screen", { class: `is-${screen.kind}` }, intro, html(".stage", stage), outro);
  markTerms(screen, article);
  const exit = screen.extra ? screens.findLast((each) => !each.extra) : undefined;
  return html(".lesson", article, pager(path, path.indexOf(screen), exit));
}

/**
 * @param {Screen[]} screens
 * @param {number} now
 * @param {Screen} [exit] Where a path of extra screens leads, at either end.
 */
function pager(screens, now, exit) {
  const said = words.lesson;
  const dots = screens.map((screen, place) => {
    const name = counted(screens, screen);
    const state = { class: place < now && "done", "aria-current": place === now && "step" };
    return anchor({ step: screen.id }, { ...state, "aria-label": name, title: name, tabindex: -1 });
  });
  /**
   * @param {Screen | undefined} to
   * @param {string} label
   * @param {string} style
   * @param {string} arrow The key that presses it.
   */
  const towards = (to, label, style, arrow) =>
    to && anchor({ step: to.id }, { class: `button ${style}`, "data-focus": label, "data-arrow": arrow }, label);
  const back = towards(screens[now - 1] ?? exit, said.back, "quiet", "ArrowLeft");
  const next = towards(
    screens[now + 1] ?? exit,
    screens[now].kind === "cover" ? said.start : said.next,
    "primary",
    "ArrowRight",
  );
  const afresh = (/** @type {Record<string, string | null>} */ changes) => {
    forgetScores();
    startOver(changes);
  };
  const again = () =>
    anchor({ ...noWork(), step: screens[0].id }, { class: "button quiet", follow: afresh }, said.again);
  const ways = [back ?? html("span"), html(".dots", dots), next ?? again()];
  // On a phone the next screen opens at its top, with its own controls under the finger.
  return onceOnly(html("nav.pager", { "aria-label": said.steps }, ways), ".pager");
}
