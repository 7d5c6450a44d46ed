// The line so far: each point on the way, with what was done there and what else might have been.
import { card } from "../cards.js";
import { anchor, tag } from "../controls.js";
import { html } from "../dom.js";
import { sign } from "../locks.js";
import { words } from "../store.js";
import { actorAt, children, pathTo, solvedGame } from "../tree.js";

/** @import { Deal, Decision, Forced, TreeNode } from "../game.js" */

/** @param {TreeNode} current */
export function walk(current) {
  const stops = pathTo(current).map(({ node, taken }) => [node.forced.map(forced), stop(node, taken)]);
  return html("nav", { "aria-label": words.explore.line, "data-key": "line" }, html("ol.walk", stops));
}

/** @param {Forced} action */
function forced(action) {
  return html("li.stop.forced", html(".who", solvedGame().players[action.player]), html("span.move", tag(action)));
}

/**
 * @param {TreeNode} node
 * @param {number | undefined} taken
 */
function stop(node, taken) {
  const mark = node.kind === "decision" && node.mark;
  const attributes = { class: "who", "data-focus": `node ${node.line}` };
  return html(
    "li.stop",
    { "aria-current": taken === undefined && "step", class: `is-${node.kind}` },
    anchor({ line: node.line, hand: null }, attributes, actorAt(node), mark && sign(mark)),
    "outcome" in node ? html("span.note", node.outcome) : moves(node, taken),
  );
}

/**
 * @param {Decision | Deal} node
 * @param {number | undefined} taken
 */
function moves(node, taken) {
  const move = (/** @type {TreeNode} */ { line }, /** @type {number} */ at) => {
    const action = node.actions[at];
    const face =
      action.kind === "deal" ? card(action.face, "small") : [tag(action), html("span.figure", action.overall)];
    const attributes = {
      class: at === taken ? "move taken" : "move",
      "aria-current": at === taken && "true",
      "data-focus": `move ${line}`,
    };
    return anchor({ line, hand: null }, attributes, face);
  };
  return html(".moves", children(node).map(move));
}
