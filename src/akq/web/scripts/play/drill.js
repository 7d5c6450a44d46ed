// A drill: the decision at which each hand starts, and the hands that the reader is dealt there.
import { anchor } from "../controls.js";
import { fill, html } from "../dom.js";
import { get, pick, refuse } from "../link.js";
import { onceOnly } from "../press.js";
import { words } from "../store.js";
import { game, spotAt } from "./hand.js";

/** @import { Decision } from "../game.js" */
/** @import { Drill } from "./play.js" */

/** The changes to the link that leave any drill. */
export const NO_DRILL = { drill: null, only: null };

/**
 * The decision that a key of the link names, as in JSON or else as people write it.
 * @param {string} key
 */
export function linkedDecision(key) {
  const typed = get(key);
  if (typed === null) return null;
  const decisions = game().nodes.filter((node) => node.kind === "decision");
  return (
    decisions.find(({ line }) => line === typed) ??
    decisions.find(({ spoken }) => spoken.includes(typed)) ??
    refuse(key, null)
  );
}

/**
 * The hands that can be dealt at a decision and go by a name: their own, or that of what they make.
 * @param {Decision} node
 * @param {string | null} only Null is every hand.
 */
function handsNamed(node, only) {
  const [{ evs }] = node.actions; // a hand that can never be dealt has none
  return game().hands[node.player].flatMap(({ name, category }, hand) =>
    evs[hand] && [null, name, category].includes(only) ? hand : [],
  );
}

/** @returns {Drill | null} */
export function linkedDrill() {
  const node = linkedDecision("drill");
  if (!node) return pick("only", [], String, null);
  const only = handsNamed(node, get("only")).length ? get("only") : refuse("only", null);
  const hands = handsNamed(node, only);
  const { own } = spotAt(node).drill;
  const arrives = hands.some((hand) => own[hand] > 0);
  const weights = own.map(() => 0);
  for (const hand of hands) weights[hand] = arrives ? own[hand] : 1;
  return { node, only, arrives, weights };
}

/** @param {Drill} drill */
const onlyShown = ({ node, only }) => game().hands[node.player].find(({ name }) => name === only)?.span?.label ?? only;

/** @param {Drill} drill */
export const drillTitle = (drill) =>
  fill(drill.only === null ? words.play.drill.title : words.play.drill.title_only, {
    place: drill.node.title,
    hands: onlyShown(drill),
  });

/**
 * Where its cards come from.
 * @param {Drill} drill
 */
export function howDealt(drill) {
  const spot = spotAt(drill.node);
  if (drill.arrives) return spot.drill.how;
  return `${fill(words.play.drill.as_if, { hands: onlyShown(drill) })} ${(spot.rescored ?? drill.node).belief}`;
}

/**
 * For the explorer: links that drill a decision with the whole range, with one hand, and with its kind.
 * @param {Decision} node
 * @param {number} hand
 */
export function drillLinks(node, hand) {
  const { name, span, category } = game().hands[node.player][hand];
  const link = (/** @type {string | null} */ only, /** @type {string} */ label) => {
    const fresh = { seat: null, deal: null, played: null, again: null };
    const changes = { view: "play", drill: node.line, only, ...fresh };
    return handsNamed(node, only).length > 0 && onceOnly(anchor(changes, { class: "quiet" }, label));
  };
  return html(
    "nav.pastes.drills",
    { "aria-label": words.play.drill.links },
    html("span.note", words.play.drill.offer),
    link(null, words.play.drill.every_hand),
    category && link(category, category),
    link(name, span?.label ?? name),
  );
}
