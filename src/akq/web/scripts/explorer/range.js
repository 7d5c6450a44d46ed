// The explorer's panel on the whole range: rows for a few hands, a strip for many, and a grid where the deck has one.
import { cards } from "../cards.js";
import { legend } from "../controls.js";
import { fill, html } from "../dom.js";
import { badge, markOf } from "../locks.js";
import { grid, handRows, strip, stripEnds } from "../range.js";
import { words } from "../store.js";
import { rail } from "../touch.js";
import { solvedGame, turnedBefore } from "../tree.js";
import { numberLine } from "./line.js";

/** @import { Band, Decision, TreeNode } from "../game.js" */
/** @import { Selection } from "./explorer.js" */

/**
 * Whether each hand gets a row of its own.
 * @param {Decision} node
 */
const isListed = (node) => !node.bands;

/**
 * Where play stands, beside the cards that are face up.
 * @param {TreeNode} node
 */
export function heading(node) {
  const { rarity, equity } = node.kind === "decision" ? node : { rarity: "", equity: null };
  const facts = html("p.note", fill(words.explore.facts, node), equity && fill(words.explore.equity, { equity }));
  const board = [...solvedGame().board, ...turnedBefore(node).map(({ face }) => face)];
  return html(
    "header",
    html("div", html("h2", node.title, rarity && html("span.rarity", rarity)), facts),
    board.length > 0 && html(".face-up", html("span.eyebrow", words.explore.board), cards(board, "small")),
  );
}

/**
 * @param {Decision} node
 * @param {Selection} selection
 */
export function rangePanel(node, selection) {
  const { hands, live, chosen, choose } = selection;
  const key = legend(
    node.actions,
    node.actions.map(({ overall }) => overall),
  );
  const summary = node.summary && html("p.summary", node.summary);
  let picture;
  if (node.numberLine) {
    const chooser = isListed(node) ? handRows(node, hands, live, chosen, choose) : handSlider(selection, "rtl");
    picture = [numberLine(node, node.numberLine, selection), summary, chooser];
  } else if (isListed(node)) {
    const hasBars = node.locks?.changed.includes(true);
    picture = [handRows(node, hands, live, chosen, choose), hasBars && html("p.note", words.locks.thin_bar)];
  } else if (node.cells) {
    const marks = new Set(live.flatMap((hand) => markOf(node, [hand]) ?? []));
    key.append(...[...marks].map(badge));
    picture = [cellGrid(node, selection), summary, strips(node, selection)];
  } else {
    picture = [strips(node, selection), handSlider(selection)];
  }
  return html("section.panel.range", heading(node), key, picture);
}

/**
 * @param {Decision} node
 * @param {Selection} selection
 */
function cellGrid(node, { hands, live, chosen, choose }) {
  const members = Map.groupBy(live, (hand) => hands[hand].cell);
  const inCell = (/** @type {string} */ name) => members.get(name) ?? [];
  return grid(node, {
    chosen: hands[chosen].cell,
    choose: (name) => choose(inCell(name).find((hand) => node.arrives[hand]) ?? inCell(name)[0]),
    mark: (name) => markOf(node, inCell(name)),
  });
}

/**
 * The strip. With locks, a line over the hands that are held, and under it the same hands without the locks.
 * @param {Decision} node
 * @param {Selection} selection
 */
function strips(node, selection) {
  const { actions, locks, bands = [] } = node;
  const hasChanged = locks?.changed.includes(true);
  const isLocked = node.mark === "locked";
  const key = [isLocked && words.locks.line, hasChanged && words.locks.thin_bar].filter(Boolean).join(" ");
  return html(
    ".strips",
    isLocked && lockedStretches(node, bands),
    strip({ actions, bands }, selection),
    locks && hasChanged && html(".before", strip({ actions, bands: locks.bands })),
    stripEnds(solvedGame().rangeEnds),
    key && html("p.note", key),
  );
}

/**
 * @param {Decision} node
 * @param {Band[]} bands
 */
function lockedStretches(node, bands) {
  const everyHand = [...node.live.keys()];
  const stretch = (/** @type {Band} */ { first, last, weight }) =>
    html("span", { class: markOf(node, everyHand.slice(first, last + 1)), style: { flex: `${weight} 0 0` } });
  return html(".locked-stretches", { "aria-hidden": "true" }, bands.map(stretch));
}

/**
 * @param {Selection} selection
 * @param {"ltr" | "rtl"} direction From the best hand to the worst.
 */
function handSlider({ hands, live: bestFirst, chosen, choose }, direction = "ltr") {
  const live = direction === "ltr" ? bestFirst : bestFirst.toReversed();
  const input = /** @type {HTMLInputElement} */ (
    html("input", {
      type: "range",
      max: live.length - 1,
      value: live.indexOf(chosen),
      "aria-label": direction === "ltr" ? words.explore.hand : words.explore.hand_rising,
      "aria-valuetext": hands[chosen].name,
      "data-focus": "hand slider",
    })
  );
  input.onchange = () => choose(live[input.valueAsNumber]);
  return html(".slider.bare", rail(input));
}
