// Walking the tree: the line so far, the range that acts there, one hand of it, and the reasons.
import { button, copy } from "../controls.js";
import { html } from "../dom.js";
import { get, refuse, set } from "../link.js";
import { sign } from "../locks.js";
import { drillLinks } from "../play/drill.js";
import { words } from "../store.js";
import { table } from "../tables.js";
import { isWorkedOut, solvedGame } from "../tree.js";
import { handPanel } from "./hand.js";
import { heading, rangePanel } from "./range.js";
import { walk } from "./walk.js";

/** @import { Child } from "../dom.js" */
/** @import { Choice, Decision, Game, Hand, Table, TreeNode } from "../game.js" */
/**
 * The hands of the player who is to act, and the one that is being looked at.
 * @typedef {object} Selection
 * @property {Hand[]} hands
 * @property {number[]} live The places of those that the public cards have left.
 * @property {number} chosen
 * @property {(hand: number) => void} choose
 */

const FEW_ROWS = 7; // below this many hands there is room for the reasons

export function explorer() {
  const game = solvedGame();
  const node = get("line") === null ? game.nodes[0] : (linkedNode() ?? refuse("line", game.nodes[0]));
  const { range, beside } =
    node.kind === "decision" && isWorkedOut(node) ? decision(game, node) : elsewhere(game, node);
  const hasGrid = game.hands[0][0].cell !== undefined;
  const head = html(".explorer-head", overview(game), walk(node));
  const columns = [html(".beside.of-range", range), html(".beside.of-hand", beside)];
  return html(".explorer", html(".explorer-parts", { class: hasGrid && "has-grid" }, head, columns));
}

/** The point that the link names, as in JSON or else as people write it. */
function linkedNode() {
  const [{ nodes }, typed] = [solvedGame(), get("line")];
  const isSpoken = (/** @type {TreeNode} */ node) => node.kind === "decision" && node.spoken.includes(typed ?? "");
  return nodes.find(({ line }) => line === typed) ?? nodes.find(isSpoken);
}

export const nodeOnScreen = () => linkedNode() ?? solvedGame().nodes[0];

/**
 * The hand that the link names. In a continuous game, a number names the span that it lies in.
 * @param {Decision} node
 */
function linkedHand(node) {
  const [hands, typed] = [solvedGame().hands[node.player], get("hand")];
  const number = typed ? Number(typed) : Number.NaN;
  const isNamed = (/** @type {Hand} */ { name, span }) =>
    name === typed || (span && span.low <= number && number <= span.high);
  const hand = hands.findIndex(isNamed);
  return hand >= 0 && (!isWorkedOut(node) || node.live[hand]) ? hand : undefined;
}

/** The changes that take out of the link a line or a hand that this game does not have. */
export function placeThatFits() {
  const node = nodeOnScreen();
  const holds = node.kind === "decision" && linkedHand(node) !== undefined;
  return { line: linkedNode()?.line ?? null, hand: holds ? get("hand") : null };
}

/** @param {Game} game */
function overview({ title, about, rules, locks, value, valueName, otherValues, verdict }) {
  const lines = [
    ...rules.map((line) => html("li", line)),
    ...locks.map((line) => html("li.lock", sign("locked"), line)),
  ];
  const others = otherValues.map((each) => html("div", html("dt", each.name), html("dd", each.value)));
  return html(
    "header.overview",
    html("div", html("h1", { tabindex: -1 }, title), about && html("p.lead", about), html("ul.rules", lines)),
    html(
      ".worth",
      html("span.eyebrow", valueName),
      html("b", { id: "value" }, value),
      others.length > 0 && html("dl.others", others),
      html("p.note", verdict),
    ),
  );
}

/**
 * @param {Game} game
 * @param {TreeNode} node An ending, a public card, or a decision that the lab is still working out.
 */
function elsewhere(game, node) {
  const toCome = node.kind === "deal" ? words.explore.pick_card : words.explore.working_out;
  const next = "outcome" in node ? node.outcome : toCome;
  return { range: html("section.panel.range", heading(node), html("p", next)), beside: lockReport(game) };
}

/**
 * @param {Game} game
 * @param {Decision} node
 * @returns {{range: Child, beside: Child}}
 */
function decision(game, node) {
  const hands = game.hands[node.player];
  const live = [...hands.keys()].filter((hand) => node.live[hand]);
  const chosen = get("hand") === null ? node.featured : (linkedHand(node) ?? refuse("hand", node.featured));
  /** @type {Selection} */
  const selection = { hands, live, chosen, choose: (hand) => set({ hand: hands[hand].name }) };
  const hasRoom = !node.table && live.length <= FEW_ROWS;
  return {
    range: [rangePanel(node, selection), node.table && totals(node, node.table), hasRoom && reasons(node)],
    beside: [handPanel(node, selection), drillLinks(node, chosen), lockReport(game), !hasRoom && reasons(node)],
  };
}

/**
 * @param {Decision} node
 * @param {Table} figures
 */
function totals(node, figures) {
  const paste = (/** @type {Choice} */ { label, range }) => {
    const element = button(".quiet", `copy ${label}`, () => copy(element, range ?? ""), label);
    return element;
  };
  const buttons = node.actions.filter(({ range }) => range).map(paste);
  const pastes = buttons.length > 0 && html(".pastes", html("span.note", words.explore.copy_range), buttons);
  const footnote = node.belief && html("p.note", `${words.explore.assumed} ${node.belief}`);
  return html("section.panel.totals", table(figures, node.actions), footnote, pastes);
}

/** @param {Decision} node */
function reasons(node) {
  const items = node.reasons.map((text) => html("li", text));
  return items.length > 0 && html("section.panel.why", html("h2", words.explore.why), html("ul.reasons", items));
}

/** @param {Game} game */
function lockReport({ lockReport: report }) {
  if (!report) return null;
  const { effects, changes, rest } = report;
  return html(
    "section.panel.lock-report",
    html("h2", words.locks.heading),
    html(
      "ul.reasons",
      effects.map((text) => html("li", text)),
    ),
    changes.rows.length ? table(changes) : html("p.note", words.locks.nothing),
    rest && html("p.note", rest),
  );
}
