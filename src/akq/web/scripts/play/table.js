// The card table: the choice of seat, the score, the hand, and the buttons that move it on.
import { button } from "../controls.js";
import { announce, fill, html } from "../dom.js";
import { get, note, set } from "../link.js";
import { deliberateButton } from "../press.js";
import { words } from "../store.js";
import { children } from "../tree.js";
import { keysOf, linkedHand, linkedSeat, withCode } from "./address.js";
import { dealAgain, dealDrill, dealToDecision, teaches } from "./dealing.js";
import { drillTitle, howDealt, linkedDrill, NO_DRILL } from "./drill.js";
import { felt } from "./felt.js";
import { game, heldBy, outcomeOf, playOn, spotAt, verdictOn } from "./hand.js";
import { shownDown } from "./pack.js";
import { scoreOf } from "./score.js";

/** @import { Decision } from "../game.js" */
/** @import { HandInPlay, LinkedHand, Sitting } from "./play.js" */
/** @typedef {ReturnType<typeof scoreOf>} Score */

/** The hand last dealt, and how many passed with no decision just before it. */
let latest = { code: "", idle: 0 };

/** @param {Sitting} sitting */
function newHand(sitting) {
  const score = scoreOf(sitting);
  const missed = teaches() && score.takeRepeat();
  const dealt =
    (missed && dealAgain(missed)) || (sitting.drill ? dealDrill(sitting.drill) : dealToDecision(sitting.seat));
  if (!dealt) return null;
  for (const idle of dealt.idle) score.pass(idle);
  const hand = withCode(dealt.next.hand);
  score.weights.set(hand.code, dealt.next.weight);
  latest = { code: hand.code, idle: dealt.idle.length };
  return hand;
}

/** The seat, drill and hand that the link names, or a new hand. There is none if the seat has no decision. */
export function currentHand() {
  const drill = linkedDrill();
  const sitting = { seat: linkedSeat(drill), drill };
  const linked = linkedHand(sitting.seat, drill);
  if (linked) return { sitting, hand: linked };
  const hand = newHand(sitting);
  // A deal that was refused stays in the address until the reader moves on.
  if (get("deal") === null) note(keysOf(sitting.seat, hand));
  return { sitting, hand };
}

/** @param {Sitting} sitting */
function deal(sitting) {
  const hand = newHand(sitting);
  set({ ...keysOf(sitting.seat, hand), ...(!sitting.drill && NO_DRILL) });
  if (hand) announce(news(hand));
}

/**
 * @param {Score} score
 * @param {LinkedHand} hand
 * @param {Decision} node
 * @param {number} action
 */
function act(score, hand, node, action) {
  const verdict = verdictOn(node, action, hand.deal);
  const after = { ...hand, node: playOn(children(node)[action], hand.seat, hand.deal) };
  const isReplay = score.isReplay(hand);
  score.decide(hand, verdict, after);
  if (teaches() && !isReplay) score.remember(hand, node, verdict);
  latest.idle = 0;
  set(keysOf(hand.seat, after));
  announce(`${verdict.headline} ${news(after)}`);
  document.querySelector(".judged")?.scrollIntoView({ block: "nearest" });
}

/**
 * What a finished hand came to, with the winning hand if there was a showdown.
 * @param {HandInPlay} hand
 */
function ending(hand) {
  const { story, winnings } = outcomeOf(hand);
  const { winner } = hand.deal;
  if (hand.node.kind !== "showdown") return { story, result: winnings.text };
  const sentence = winner === hand.seat ? words.play.yours_wins : words.play.theirs_wins;
  const showdown =
    winner === undefined
      ? words.play.tie
      : fill(sentence, { hand: shownDown(hand.deal, winner), player: game().players[winner] });
  return { story: `${story} ${showdown}`.trim(), result: winnings.text };
}

/**
 * What has just happened, for a screen reader.
 * @param {HandInPlay} hand
 */
function news(hand) {
  if (hand.node.kind === "decision") {
    const holding = fill(words.play.holding, heldBy(hand.deal, hand.seat));
    return `${hand.isRepeat ? words.play.repeat : ""} ${holding} ${spotAt(hand.node).prompt}`.trim();
  }
  const { story, result } = ending(hand);
  return `${story} ${result}`;
}

/** @param {HandInPlay} hand */
function prompt(hand) {
  if (hand.node.kind === "decision") return spotAt(hand.node).prompt;
  const { story, result } = ending(hand);
  return [story, " ", html("b", { id: "result" }, result)];
}

/**
 * @param {Sitting} sitting
 * @param {LinkedHand} hand
 */
function buttons(sitting, hand) {
  const { node } = hand;
  if (node.kind !== "decision") {
    const again = deliberateButton(".primary", "deal", () => deal(sitting), words.play.deal);
    again.toggleAttribute("data-next-focus");
    return again;
  }
  return node.actions.map(({ kind, label, colour }, action) => {
    const text = kind === "call" ? spotAt(node).call : label;
    const element = deliberateButton(".action", `act ${label}`, () => act(scoreOf(sitting), hand, node, action), text);
    element.style.setProperty("--action", colour);
    element.toggleAttribute("data-next-focus", kind === "check" || kind === "call"); // never the fold
    return element;
  });
}

/** @param {number} seat */
function seats(seat) {
  const options = game().players.map((name, player) => {
    const option = button("", `seat ${player}`, () => player === seat || deal({ seat: player, drill: null }), name);
    option.setAttribute("aria-pressed", String(player === seat));
    return option;
  });
  return html(".switch", { role: "group", "aria-label": words.play.seat, "data-key": "seat" }, options);
}

/** @param {number} seat */
const endOfDrill = (seat) =>
  deliberateButton(".quiet", "end drill", () => deal({ seat, drill: null }), words.play.drill.end);

/** @param {Score} score */
function tally(score) {
  return html(
    ".tally",
    { id: "tally" },
    score.hands > 0 && [html("b", score.evLost), " ", html("span.note", score.tally)],
  );
}

/**
 * Where the hand has come from, or why the score has moved by more or by less than it.
 * @param {Sitting} sitting
 * @param {LinkedHand} hand
 */
function aside(sitting, hand) {
  if (scoreOf(sitting).isReplay(hand)) return words.play.replay;
  if (hand.isRepeat) return words.play.repeat;
  if (sitting.drill && hand.node === hand.start) return howDealt(sitting.drill);
  const count = latest.code === hand.code ? latest.idle : 0;
  if (count === 0) return "";
  return count === 1 ? words.play.idle_one : fill(words.play.idle_many, { count });
}

/**
 * @param {Sitting} sitting
 * @param {LinkedHand | null} hand
 */
export function cardTable(sitting, hand) {
  const { seat, drill } = sitting;
  const { locks } = game().play;
  const top = [
    html(".table-top", drill ? endOfDrill(seat) : seats(seat), tally(scoreOf(sitting))),
    drill && html("p.note.drilled", { "data-key": "drill" }, drillTitle(drill)),
    locks.length > 0 && html("p.note.locked", fill(words.play.locked, { rules: locks.join("; ") })),
  ];
  const rest = hand
    ? [
        felt(hand),
        html("p.prompt", { "data-key": "played" }, prompt(hand)),
        html(".actions", buttons(sitting, hand)),
        aside(sitting, hand) && html("p.note.aside", { class: hand.isRepeat && "repeat" }, aside(sitting, hand)),
      ]
    : html("p.panel.prompt", fill(words.play.no_decision, { player: game().players[seat] }));
  return html(".poker", { "data-key": "deal" }, top, rest);
}
