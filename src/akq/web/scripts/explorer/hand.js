// The explorer's panel on one hand.
import { cards } from "../cards.js";
import { button, mixBar } from "../controls.js";
import { html } from "../dom.js";
import { badge, markOf, sign } from "../locks.js";
import { words } from "../store.js";
import { handTable } from "../tables.js";
import { mixOf, solvedGame } from "../tree.js";

/** @import { Decision } from "../game.js" */
/** @import { Selection } from "./explorer.js" */

/**
 * @param {Decision} node
 * @param {Selection} selection
 */
export function handPanel(node, selection) {
  const { hands, chosen } = selection;
  const { name, span, category, cards: faces } = hands[chosen];
  const caption = [category, node.remarks[chosen]].filter(Boolean).join(" · ");
  const title = html("div", html("h2", span?.label ?? name), html("p.note", caption));
  const mark = markOf(node, [chosen]);
  const reason = node.why?.[chosen] ?? node.belief; // a hand's reason ends with any range that is assumed
  return html(
    "section.panel.one-hand",
    { "data-key": "hand" },
    html("header", !span && cards(faces, "medium"), title, mark && badge(mark)),
    handTable(node, chosen),
    reason && html("p.reason", reason),
    combos(node, selection),
    html("p.note", notes(node)),
  );
}

/**
 * The other hands in the chosen one's cell of the grid.
 * @param {Decision} node
 * @param {Selection} selection
 */
function combos(node, { hands, live, chosen, choose }) {
  const { cell } = hands[chosen];
  const combo = (/** @type {number} */ hand) => {
    const mark = markOf(node, [hand]);
    const face = [cards(hands[hand].cards, "tiny"), mixBar(node.actions, mixOf(node, hand)), mark && sign(mark)];
    const element = button(".combo", `combo ${hand}`, () => choose(hand), face);
    element.ariaPressed = String(hand === chosen);
    element.classList.toggle("absent", !node.arrives[hand]);
    return element;
  };
  const siblings = live.filter((hand) => cell && hands[hand].cell === cell);
  return siblings.length > 1 && html(".combos", siblings.map(combo));
}

/** @param {Decision} node */
function notes({ unfinished }) {
  const { evNote, freedomNote } = solvedGame();
  return `${evNote} ${unfinished ? words.notes.finding_freedom : freedomNote}`;
}
