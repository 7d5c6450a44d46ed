// A continuous range, as bands on a line from 0 to 1.
import { mixBar } from "../controls.js";
import { html } from "../dom.js";
import { markOf } from "../locks.js";
import { along, stretchNames, stripEnds, tickMarks } from "../range.js";
import { words } from "../store.js";
import { mixOf } from "../tree.js";

/** @import { Decision, Frequencies, NumberLine, Stretch } from "../game.js" */
/** @import { Selection } from "./explorer.js" */

/**
 * There are gaps where the player's hands never come. With locks, a line lies over the hands that are held, and
 * under them is their play without the locks.
 * @param {Decision} node
 * @param {NumberLine} line
 * @param {Selection} selection
 */
export function numberLine(node, line, { hands, live, chosen, choose }) {
  const spanOf = (/** @type {number} */ hand) => /** @type {Stretch} */ (hands[hand].span);
  const present = node.arrives.includes(true) ? live.filter((hand) => node.arrives[hand]) : live;
  const bands = (/** @type {Frequencies[]} */ actions) =>
    present.map((hand) => {
      const span = spanOf(hand);
      const attributes = { style: along(span), title: span.label, onclick: () => choose(hand) };
      return html(".band", attributes, mixBar(node.actions, mixOf({ actions }, hand)));
    });
  const locked = present.filter((hand) => markOf(node, [hand]) === "locked");
  const held = locked.map((hand) => html("span.locked", { style: along(spanOf(hand)) }));
  const before = node.locks?.changed.includes(true) && html(".before", html(".strip", bands(node.locks.without)));
  const key = [locked.length > 0 && words.locks.line, before && words.locks.thin_bar].filter(Boolean).join(" ");
  return html(
    ".strips.number-line",
    { "aria-hidden": "true" },
    stripEnds(words.explore.ends_of_line),
    held.length > 0 && html(".locked-stretches", held),
    html(
      ".strip.live",
      bands(node.actions),
      stretchNames(line),
      html(".band.chosen", { style: along(spanOf(chosen)) }),
    ),
    before,
    tickMarks(line),
    key && html("p.note", key),
  );
}
