// The screens with nothing to work out: the cover, the card table, the tree and the recap.
import { card } from "../cards.js";
import { anchor } from "../controls.js";
import { html } from "../dom.js";
import { pokerTable } from "../play.js";
import { page } from "../store.js";
import { treeDiagram } from "../tree.js";

export function cover({ fan, rules }) {
  const held = (face, at) => html("span", { style: { "--at": at - (fan.length - 1) / 2 } }, card(face, "large"));
  return {
    stage: html(".fan", { style: { "--count": fan.length } }, fan.map(held)),
    after: html("ol.numbered", rules.map((rule) => html("li", rule))),
  };
}

export const play = () => ({ stage: pokerTable() });

export const tree = () => ({ stage: html(".panel.scroller", html(".tree", treeDiagram())) });

export function recap({ points, onward, command }) {
  const point = ([heading, text]) => html("li", html("h2", heading), html("p", text));
  const way = ({ view, label }, at) =>
    anchor({ view: page.lab && view === "explore" ? "lab" : view }, { class: `button ${at ? "quiet" : "primary"}` }, label);
  return {
    stage: points.length > 0 && html("ol.numbered.panel", points.map(point)),
    after: [html(".onward", onward.map(way)), html("p.note", command)],
  };
}
