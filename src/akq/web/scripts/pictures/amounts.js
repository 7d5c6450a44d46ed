// Pictures of amounts: chips, shares and results.
import { legend } from "../controls.js";
import { html, svg } from "../dom.js";
import { block, held, key, post, shared } from "./parts.js";

/** @import { Balance, Bars, Flow, Growth, Item, Ladder, Pie, Stacks } from "./pictures.js" */

const MOST_TILT = 13; // degrees

/** @param {Stacks} data */
export function stacks({ stacks }) {
  const chips = (/** @type {Item} */ part) => block(part, { "--size": part.size });
  const named = stacks.flatMap(({ parts }) => parts).filter(({ label }) => label);
  return [
    html(
      ".pic-columns",
      stacks.map(({ label, text, parts }) => [
        html(".pic-stack", parts.map(chips), html("b.pic-figure", text)),
        html("span", label),
      ]),
    ),
    named.length > 0 && legend([...new Map(named.map((part) => [part.label, part])).values()]),
  ];
}

/** @param {Balance} data */
export function balance({ pans, tilt }) {
  const pan = (/** @type {Item} */ item) =>
    html(
      ".pic-pan",
      svg("svg", { viewBox: "0 0 100 60", preserveAspectRatio: "none" }, svg("path", { d: "M2 60 50 0 98 60" })),
      held(item),
      block(item, {}),
    );
  const sign = ["<", "=", ">"][1 - Math.sign(tilt)];
  const [left, right] = pans.map(({ label, text }) => html("div", html("b.pic-figure", text), label));
  return [
    html(".pic-scales", html(".pic-beam", { style: { "--tilt": `${tilt * MOST_TILT}deg` } }, pans.map(pan))),
    html(".pic-sides", left, html("b.pic-figure", sign), right),
  ];
}

/** @param {Pie} data */
export function pie({ slices, middle }) {
  let passed = 0;
  const slice = (/** @type {Item} */ item) => {
    const start = passed;
    passed += item.size;
    return item.size > 0 && block(item, { "--start": start, "--size": item.size });
  };
  return [html(".pic-chip", slices.map(slice), html("b", middle)), key(slices)];
}

/** @param {Bars} data */
export function bars({ bars, zero, mark }) {
  return bars.map((bar) =>
    html(
      ".pic-bar",
      html(".pic-row", held(bar, "tiny"), html("span", bar.label), html("b", bar.text)),
      html(
        ".pic-track",
        block(bar, { "--start": bar.start, "--size": bar.size }),
        zero !== null && html(".pic-zero", { style: { "--at": zero } }),
        mark && post({ ...mark, label: bar === bars.at(-1) ? mark.label : "" }),
      ),
    ),
  );
}

/** @param {Ladder} data */
export function ladder({ rungs, water }) {
  const columns = rungs.map((rung) => [
    html(".pic-stack", block(rung, { "--size": rung.size }), held(rung, "tiny"), html("b", rung.text)),
    html("span", rung.label && html("b", rung.label), rung.note),
  ]);
  return [
    html(".pic-columns", columns, html(".pic-water", { style: { "--at": water.at } })),
    html(".legend", html("span.stroke.dashed", water.label)),
  ];
}

/** @param {Flow} data */
export function flow({ stages, streams }) {
  const lanes = streams.map((stream) => {
    const { sizes, texts } = stream;
    const reach = (/** @type {number} */ size, /** @type {number} */ at) => {
      const lost = at > 0 ? sizes[at - 1] - size : 0;
      return html(
        ".pic-reach",
        { style: { "--size": size, "--lost": lost } },
        html("b", texts[at]),
        block(stream, {}),
        lost > 0 && html(".pic-spill"),
      );
    };
    return [html(".pic-row", held(stream, "tiny"), stream.label), html(".pic-lane", sizes.map(reach))];
  });
  const names = stages.map((stage) => html("span", stage));
  return [html(".pic-lane.pic-stages", names), lanes];
}

/** @param {Growth} data */
export function growth({ bet, call, pot, full, lines }) {
  const pyramids = lines.map(({ label, steps }) =>
    html(
      ".pic-pyramid",
      label && html("b", label),
      steps.map(({ text, pot: after, before, each }) => {
        const sizes = [each, before, each];
        const parts = [bet, pot, call].map((paint, at) => ({ ...paint, size: sizes[at] }));
        return [
          html(".pic-row", html("span", text), html("b", after)),
          html(".pic-step", { style: { "--size": before + 2 * each, "--at": full?.at } }, shared(parts)),
        ];
      }),
    ),
  );
  const paints = legend([bet, pot, call]);
  if (full) paints.append(html("span.stroke.dashed", full.label));
  return [pyramids, paints];
}
