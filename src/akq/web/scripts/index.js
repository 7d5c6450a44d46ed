// The index, which is whole without this: here it gains how far the reader has got, and where to go on.
/** @import { Mark } from "./progress.js" */
import { keepOffline } from "./browser/offline.js";
import { card } from "./cards.js";
import { byId, fill, html, refill } from "./dom.js";
import { forget, progress } from "./progress.js";
import { page, unpack, words } from "./store.js";

const chapters = [...document.querySelectorAll(".path > li")].map((row) => {
  const link = /** @type {HTMLAnchorElement} */ (row.querySelector("a"));
  const status = /** @type {HTMLElement} */ (row.querySelector(".status"));
  return {
    row: /** @type {HTMLElement} */ (row),
    link,
    status,
    name: String(row.getAttribute("data-name")),
    file: String(link.getAttribute("href")),
    unread: status.textContent,
  };
});

/** @param {Mark} mark */
const shareRead = ({ done, number = 0, total = 1 }) => (done ? 1 : Math.max(number - 1, 0) / total);

/**
 * @param {(typeof chapters)[number]} chapter
 * @param {Mark} mark
 * @param {boolean} isNext
 */
function showChapter({ row, link, status, file, unread }, mark, isNext) {
  const begun = !mark.done && mark.step;
  link.href = begun ? `${file}#${new URLSearchParams({ v: "1", step: begun })}` : file;
  row.classList.toggle("done", Boolean(mark.done));
  row.classList.toggle("next", isNext);
  row.style.setProperty("--read", String(shareRead(mark)));
  if (mark.done) refill(status, words.progress.done);
  else refill(status, begun ? fill(words.progress.at, mark) : unread);
}

function show() {
  const said = words.progress;
  const { last, chapters: marks } = progress();
  const markOf = (/** @type {{name: string}} */ { name }) => marks[name] ?? {};
  const unfinished = chapters.filter((chapter) => !markOf(chapter).done);
  const latest = chapters.findIndex(({ name }) => name === last);
  // Someone who came in at the middle goes on from there, and is sent back for the rest at the end.
  const next = unfinished.find((chapter) => chapters.indexOf(chapter) >= latest) ?? unfinished[0];
  for (const chapter of chapters) showChapter(chapter, markOf(chapter), chapter === next);

  const begun = latest >= 0;
  const resume = next ? fill(said.resume, { title: next.link.textContent }) : said.again;
  refill(byId("resume"), begun ? resume : words.site.start).setAttribute("href", (next ?? chapters[0]).link.href);
  const count = { done: chapters.length - unfinished.length, total: chapters.length };
  refill(byId("count"), fill(begun ? said.count : words.site.beginners, count));
  const segments = chapters.map((chapter) => html("span", { style: { "--read": shareRead(markOf(chapter)) } }));
  refill(byId("meter"), begun && segments);
  byId("kept").hidden = !begun;
}

function clear() {
  forget();
  show();
  byId("resume").focus();
}

unpack().then(() => {
  const held = ["A", "K", "Q"].map((name) => card({ name, suit: "s" }, "large"));
  refill(byId("hand"), held);
  byId("clear").onclick = clear;
  // The reader may come Back to a page that the browser kept, or read on in another tab.
  addEventListener("pageshow", (event) => event.persisted && show());
  addEventListener("storage", show);
  show();
  if (page.site.lab) keepOffline();
});
