// Where a lesson leads once it is over.
import { anchor } from "../controls.js";
import { fill, html } from "../dom.js";
import { explorerView, page, words } from "../store.js";

/** The next chapter or, after the last, the index. */
function nextChapter() {
  const { after } = page.site;
  const label = after ? fill(words.onward.next, after) : words.onward.index;
  return html("a.button.primary", { href: after?.file ?? "index.html" }, label);
}

/** A link to the lab where there is one, and otherwise how to start one. */
function changeGame() {
  const said = words.onward;
  if (page.lab) return anchor({ view: "lab" }, { class: "button quiet" }, said.change);
  if (page.site?.change) return html("a.button.quiet", { href: page.site.change }, said.change);
  const how = page.site ? [html("p", said.how), html("code", page.site.command)] : html("p", said.how_alone);
  return html("details.change", html("summary.button.quiet", said.change), how);
}

export function onward() {
  const said = words.onward;
  return html(
    ".onward",
    page.site && nextChapter(),
    anchor({ view: explorerView() }, { class: `button ${page.site ? "quiet" : "primary"}` }, said.explore),
    anchor({ view: "play" }, { class: "button quiet" }, said.play),
    changeGame(),
  );
}
