// A lesson's picture, of whichever kind.
import { html } from "../dom.js";
import { balance, bars, flow, growth, ladder, pie, stacks } from "./amounts.js";
import { combos, deals, ranges, strategy, tally, tree } from "./hands.js";
import { lines, prizes } from "./plots.js";

/** @import { Child } from "../dom.js" */
/** @import { Picture } from "./pictures.js" */

/** @type {Record<string, (data: never) => Child>} */
const KINDS = {
  balance,
  bars,
  combos,
  deals,
  flow,
  growth,
  ladder,
  lines,
  pie,
  prizes,
  range: strategy,
  ranges,
  stacks,
  tally,
  tree,
};

/** @param {Picture} data */
export function picture(data) {
  const { kind, alt, title, note } = data;
  // A table is left for a screen reader to walk through.
  const role = kind === "deals" ? "group" : "img";
  return html(
    "figure.picture",
    title && html("figcaption.eyebrow", title),
    html(`.pic.pic-${kind}`, { role, "aria-label": alt }, KINDS[kind](/** @type {never} */ (data))),
    note && html("p.note", note),
  );
}
