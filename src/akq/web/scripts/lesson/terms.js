// Poker's terms, explained on a tap where they first appear, and listed under each screen that uses them.
/** @import { Screen, Term } from "./screens.js" */
import { fill, html } from "../dom.js";
import { words } from "../store.js";

const PROSE = ":is(.intro, .outro) :is(p:not(.eyebrow, .note, .meaning), li)";

/** @param {Term} term */
const meaning = ({ term, text }) => [html("dfn", term), " ", text];

/**
 * A word that opens its meaning under its paragraph, and closes any other.
 * @param {Term} term
 * @param {string} word As the text has it.
 * @param {Element} paragraph
 */
function explained(term, word, paragraph) {
  const note = html("p.meaning", { role: "status" });
  const onclick = () => {
    const opening = element.ariaExpanded !== "true";
    for (const open of document.querySelectorAll(".term")) open.ariaExpanded = "false";
    for (const open of document.querySelectorAll(".meaning")) open.remove();
    if (!opening) return;
    element.ariaExpanded = "true";
    if (paragraph.matches("li")) paragraph.append(note);
    else paragraph.after(note);
    note.replaceChildren(...meaning(term));
    note.scrollIntoView({ block: "nearest" });
  };
  const named = { "aria-label": fill(words.lesson.term, { word }), "data-term": term.term };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (!["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    onclick();
  };
  // A real button is a box, which would let the punctuation after it fall to the next line.
  const pressable = { role: "button", tabindex: 0, "aria-expanded": "false", onclick, onkeydown };
  const element = html("span.term", { ...pressable, ...named }, word);
  return element;
}

/**
 * Mark the first use of each new term that is not yet marked.
 * @param {Screen} screen
 * @param {Element} article
 */
export function markTerms({ terms }, article) {
  const byForm = new Map(terms.flatMap((term) => term.forms.map((form) => [form, term])));
  if (!byForm.size) return;
  const longestFirst = [...byForm.keys()].sort((a, b) => b.length - a.length);
  const escaped = longestFirst.map((form) => form.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  const pattern = new RegExp(`(?<![\\w-])(${escaped.join("|")})(?![\\w-])`, "i");
  const marked = new Set([...article.querySelectorAll(".term")].map((each) => each.getAttribute("data-term")));
  for (const paragraph of article.querySelectorAll(PROSE)) {
    /** @param {string} piece */
    const mark = (piece) => {
      const term = byForm.get(piece.toLowerCase());
      if (!term?.new || marked.has(term.term)) return piece;
      marked.add(term.term);
      return explained(term, piece, paragraph);
    };
    for (const node of [...paragraph.childNodes]) {
      if (node instanceof Text) node.replaceWith(...node.data.split(pattern).map(mark));
    }
    paragraph.normalize();
  }
}

/** @param {Screen} screen */
export function termList({ terms }) {
  if (!terms.length) return null;
  const sorted = terms.toSorted((a, b) => a.term.localeCompare(b.term));
  const items = sorted.map((term) => html("div", meaning(term)));
  return html("details.terms", html("summary", words.lesson.terms), items);
}
