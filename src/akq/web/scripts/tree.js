// Looking things up in the game's tree, and drawing it.
import { tag } from "./controls.js";
import { html } from "./dom.js";
import { page, words } from "./store.js";

/** @import { Frequencies, Game, Tag, TreeNode } from "./game.js" */

/** @returns {Game} */
export const solvedGame = () => page.game;

/** @param {TreeNode} node */
export const children = (node) => node.children.map((id) => solvedGame().nodes[id]);

/**
 * Whether a node has more than its outline. In the lab, most decisions follow the first answer.
 * @param {TreeNode} node
 */
export const isWorkedOut = (node) => node.kind !== "decision" || node.live !== undefined;

/**
 * The nodes from the root to this one, each but the last with the place of the action taken there.
 * @param {TreeNode} node
 * @returns {{node: TreeNode, taken?: number}[]}
 */
export function pathTo(node) {
  if (node.parent === null) return [{ node }];
  const parent = solvedGame().nodes[node.parent];
  return [...pathTo(parent).slice(0, -1), { node: parent, taken: children(parent).indexOf(node) }, { node }];
}

/**
 * The public cards on the way to a node.
 * @param {TreeNode} node
 */
export function turnedBefore(node) {
  return pathTo(node).flatMap(({ node: at, taken }) =>
    at.kind === "deal" && taken !== undefined ? [at.actions[taken]] : [],
  );
}

/**
 * Who acts at a node, or else what happens there.
 * @param {TreeNode} node
 */
export const actorAt = (node) => (node.kind === "decision" ? solvedGame().players[node.player] : node.title);

/**
 * One hand's frequency for each action, as text.
 * @param {{actions: Frequencies[]}} decision
 * @param {number} hand
 */
export function frequencies({ actions }, hand) {
  return actions.map((action) => action.frequencies?.[hand] ?? solvedGame().percentages[action.mix[hand]]);
}

/**
 * The same in thousandths.
 * @param {{actions: Frequencies[]}} decision
 * @param {number} hand
 */
export const mixOf = ({ actions }, hand) => actions.map((action) => action.mix[hand]);

/**
 * The whole of a tree with no public card, as nested lists that the styles join with branches.
 * @returns {HTMLElement}
 */
export function treeDiagram(node = solvedGame().nodes[0]) {
  let drawn;
  if (node.kind === "decision") {
    const limbs = children(node).map((child, action) => limb(node.actions[action], treeDiagram(child)));
    drawn = html(".fork", html(".who", actorAt(node)), html("ul", limbs));
  } else {
    drawn = html(".ending", html("b", node.title), "outcome" in node && html("span", node.outcome));
  }
  for (const check of node.forced.toReversed()) {
    const who = html(".who", solvedGame().players[check.player], html("small", words.tree.no_choice));
    drawn = html(".fork", who, html("ul", limb(check, drawn)));
  }
  return drawn;
}

/**
 * @param {Tag} action
 * @param {HTMLElement} below
 */
const limb = (action, below) => html("li", { style: { "--action": action.colour } }, tag(action), below);
