// The screens with nothing to work out: the cover, the card table, the tree and the recap.
/** @import { Game } from "../game.js" */
/** @import { Cover, Drawn, Recap, Screen } from "./screens.js" */
import { card } from "../cards.js";
import { html } from "../dom.js";
import { go } from "../link.js";
import { picture } from "../pictures/picture.js";
import { pokerTable } from "../play.js";
import { handRows } from "../range.js";
import { explorerView, page } from "../store.js";
import { treeDiagram } from "../tree.js";
import { onward } from "./onward.js";

const ENDINGS_ACROSS = 3; // that fit side by side on a phone

/**
 * @param {Cover} screen
 * @returns {Drawn}
 */
export function cover({ fan, rules, picture: own }) {
  const middle = (fan.length - 1) / 2;
  const held = fan.map((face, place) => html("span", { style: { "--at": place - middle } }, card(face, "large")));
  const items = rules.map((rule) => html("li", rule));
  const stage = own ? html(".panel", picture(own)) : html(".fan", { style: { "--count": fan.length } }, held);
  return { stage, after: html("ol.numbered", items) };
}

/**
 * @param {Screen} screen
 * @returns {Drawn}
 */
export const play = (screen) => ({ stage: pokerTable(), after: screen.moral?.map((text) => html("p", text)) });

/** @returns {Drawn} */
export function tree() {
  const { nodes } = /** @type {Game} */ (page.game);
  const endings = nodes.filter((node) => !node.children.length).length;
  const look = { class: endings > ENDINGS_ACROSS && "bushy", style: { "--endings": endings } };
  return { stage: html(".panel.whole-tree", html(".tree", look, treeDiagram())) };
}

function solution() {
  const { nodes, hands } = /** @type {Game} */ (page.game);
  const decisions = nodes.filter((node) => node.kind === "decision");
  const ranges = decisions.map((node) => {
    const range = hands[node.player];
    const explore = (/** @type {number} */ hand) =>
      go({ view: explorerView(), line: node.line, hand: range[hand].name });
    return [html("span.eyebrow", node.title), handRows(node, range, [...range.keys()], null, explore)];
  });
  return html(".panel", ranges);
}

/**
 * @param {Recap} screen
 * @returns {Drawn}
 */
export function recap(screen) {
  const points = screen.points.map(({ heading, text }) => html("li", html("h2", heading), html("p", text)));
  return {
    stage: points.length ? html("ol.numbered.panel", points) : solution(),
    after: onward(),
  };
}
