// The shell: the tabs, the view that the link names, and what is wrong with the link.
import { keepOffline } from "./browser/offline.js";
import { anchor, copy } from "./controls.js";
import { announce, byId, html, narrow, refill } from "./dom.js";
import { exploitView } from "./exploit/view.js";
import { explorer } from "./explorer/explorer.js";
import { lab } from "./lab/lab.js";
import { lesson } from "./lesson/steps.js";
import { entries, faults, get, href, imply, pick, redraw, watch } from "./link.js";
import { playView } from "./play.js";
import { explorerView, page, unpack, words } from "./store.js";

/** @type {Record<string, () => HTMLElement>} */
const VIEWS = {
  lab: () => lab().draw(),
  lesson,
  explore: explorer,
  exploit: () => (page.lab ? lab().draw() : exploitView()),
  sweep: () => lab().draw(),
  play: playView,
};
// The view that a link with no `view` is about: the first here whose keys it has.
const IMPLIED_BY = {
  lesson: /^(step|struck|bluff|call|size|told|map\..*|guess\..*|at\..*)$/,
  exploit: /^(read|risk)$/,
  sweep: /^(vary|values)$/,
  explore: /^(line|hand)$/,
  play: /^(seat|deal|played|drill|only|again|dealing)$/,
};
const NOTICE_MS = 8000;

const main = byId("main");
let place = "";
let arriving = false; // a link has been opened, and what it points at is not yet in view
let noticeTimer = 0;

function offeredViews() {
  if (page.lab) return ["lab", "exploit", "sweep", "lesson", "play"];
  const lacks = { lesson: page.lesson.length === 0, exploit: page.game.reads.length === 0 };
  return ["lesson", "explore", "exploit", "play"].filter((view) => !Reflect.get(lacks, view));
}

/** @param {string[]} offered */
function linkedView(offered) {
  // The lab and the explorer stand in for each other.
  const local = (/** @type {string} */ name) => (["lab", "explore"].includes(name) ? explorerView() : name);
  const implied = Object.entries(IMPLIED_BY)
    .filter(([, keys]) => entries().some(([key]) => keys.test(key)))
    .map(([name]) => local(name));
  const first = page.game.opensOnRead ? "exploit" : offered[0];
  const usual = implied.find((name) => offered.includes(name)) ?? first;
  const view = local(pick("view", [...offered, "lab", "explore"], String, usual));
  imply("view", view);
  return view;
}

/** @param {boolean} opened */
function draw(opened) {
  arriving ||= opened;
  const offered = offeredViews();
  const view = linkedView(offered);
  const focused = document.activeElement?.closest("[data-focus]")?.getAttribute("data-focus");
  const ready = !page.lab || lab().follow(view);
  const content = ready ? VIEWS[view]() : lab().waiting();
  // The lab keeps its own element, so that typing in it is never interrupted.
  if (content.parentNode !== main) refill(main, content);
  const tab = (/** @type {string} */ name) =>
    anchor({ view: name }, { "aria-current": name === view && "page", "data-focus": `tab ${name}` }, words.views[name]);
  refill(byId("tabs"), offered.map(tab));
  if (page.lab) {
    document.title = page.game.title;
    byId("game-name").textContent = page.game.title;
  }
  showFaults();

  // The views that share the lab's form are one place, so that going between them never interrupts typing.
  const screen = content.matches(".lab") ? "lab" : view;
  const here = view === "lesson" ? `lesson ${get("step")}` : screen;
  const moved = place !== "" && here !== place;
  place = here;
  if (moved) {
    scrollTo(0, 0);
    announce("");
  }
  if (focused || moved) restoreFocus(focused ?? "", moved);
  if (arriving) showLinkedHand();
}

/**
 * Redrawing replaces the control that had the keyboard, so hand it to that control's successor.
 * @param {string} focused
 * @param {boolean} moved
 */
function restoreFocus(focused, moved) {
  const heading = main.querySelector("h1");
  const same = document.querySelector(`[data-focus="${CSS.escape(focused)}"]:not(:disabled)`);
  const successor = same ?? main.querySelector("[data-next-focus]") ?? heading;
  const next = moved && !focused.startsWith("tab ") ? heading : successor;
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/** On a phone, the hand that a link names lies far below the top of the explorer. */
function showLinkedHand() {
  if (get("hand") !== null) main.querySelector('[data-key="hand"]')?.scrollIntoView({ block: "nearest" });
  arriving = main.querySelector('[data-state="busy"]') !== null; // the lab has yet to solve the link's game
}

function showFaults() {
  for (const old of main.querySelectorAll(".link-fault")) old.remove();
  for (const [key, message] of faults()) {
    const fault = html("p.fault.link-fault", { role: "alert" }, message);
    const cause = main.querySelector(`[data-key="${CSS.escape(key)}"]`);
    if (cause) cause.before(fault);
    else main.prepend(fault);
  }
}

/**
 * The arrow keys step through the lesson, unless a control has its own use for them.
 * @param {KeyboardEvent} event
 */
function turnPage(event) {
  const taken = event.target instanceof Element && event.target.closest("input");
  if (taken || event.altKey || event.metaKey) return;
  const way = main.querySelector(`.pager [data-arrow="${CSS.escape(event.key)}"]`);
  if (way instanceof HTMLElement) way.click();
}

/** Copy the link, and say so if it will open nothing on another computer. */
function copyLink() {
  copy(byId("copy"), new URL(href(), location.href).href);
  const needsServer = page.lab && !page.lab.browser;
  if (location.protocol !== "file:" && !needsServer) return;
  refill(byId("notice"), needsServer ? words.shell.needs_server : words.shell.needs_file);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(clearNotice, NOTICE_MS);
}

const clearNotice = () => refill(byId("notice"));

unpack().then(() => {
  byId("copy").onclick = copyLink;
  addEventListener("pointerdown", clearNotice);
  addEventListener("keydown", turnPage);
  narrow.addEventListener("change", () => redraw());
  watch({ draw, noted: showFaults });
  if (page.site?.lab && !page.lab) keepOffline(); // the lab does so itself, once it has its solver
});
