"""Time a site's lab in Chromium, from a static server on this machine.

python benchmarks/browser.py [FOLDER]

Without a FOLDER that `akq page --all --lab` has written, the site is built first.
"""

import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from browsing import chromium
from examples import R1, R2
from hosting import STARTED, hosting

import akq
from akq.web.lab.link import lab_fragment

RUNS = 5
SOLVED = '.lab[data-state="solved"] #value'
GAMES = {
    **{f"`{name}`": akq.load(name) for name in ("akq", "kuhn", "rake", "river", "leduc", "jam-or-fold")},
    "R2": akq.build(**R2),
    "R1": akq.build(**R1),
}
# By the page's own clock, which starts with its request: when each of some selectors first matches.
WATCH = """(selectors) => {
    window.seen = {};
    new MutationObserver(() => {
        for (const each of selectors) if (document.querySelector(each)) seen[each] ??= performance.now();
    }).observe(document, { subtree: true, childList: true, attributes: true });
}"""
# From a key in the form to the next frame with the new solution.
EDIT = """async ([pot, solved]) => {
    const [input, start] = [document.querySelector("form [name=pot]"), performance.now()];
    input.value = pot;
    input.dispatchEvent(new InputEvent("input", { bubbles: true }));
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector(solved));
    return performance.now() - start;
}"""


def opening(tab, host, fragment=""):
    """Seconds until the first view is solved, and until the solver has started."""
    tab.goto("about:blank")
    tab.goto(f"{host.home}lab.html{fragment}")
    tab.wait_for_selector(STARTED, state="attached")
    tab.wait_for_selector(SOLVED)
    seen = tab.evaluate("seen")
    return seen[SOLVED] / 1000, seen[STARTED] / 1000


def new_tab(browser, **options):
    tab = browser.new_page(**options)
    tab.set_default_timeout(120_000)
    tab.add_init_script(f"({WATCH})({[SOLVED, STARTED]})")
    return tab


def first_visits(browser, host):
    print("| First visit to | Solved on screen | Solver started | Fetched to start |\n|---|---|---|---|")
    links = {f"a link to `{name}`": lab_fragment(akq.load(name)) for name in ("leduc", "jam-or-fold")}
    for name, fragment in {"the lab": "", **links}.items():
        tab, host.sent = new_tab(browser, service_workers="block"), 0
        solved, started = opening(tab, host, fragment)
        print(f"| {name} | {solved:.2f} s | {started:.1f} s | {host.sent / 1e6:.1f} MB |", flush=True)
        tab.close()


def later_visits(tab, host):
    opening(tab, host)
    tab.evaluate("navigator.serviceWorker.ready.then(() => {})")
    solved, started = map(statistics.median, zip(*(opening(tab, host) for _ in range(3)), strict=True))
    print(f"| the lab again, cached | {solved:.2f} s | {started:.1f} s | |\n", flush=True)


def edits(tab, host):
    print("| Game | From an edit to its solution on screen |\n|---|---|")
    for name, game in GAMES.items():
        tab.goto(f"{host.home}lab.html{lab_fragment(game)}")
        tab.wait_for_selector(SOLVED)
        pots = [str(game.antes + game.pot * step / 10) for step in range(1, RUNS + 1)]
        taken = statistics.median(tab.evaluate(EDIT, [pot, SOLVED]) for pot in pots)
        print(f"| {name} | {taken:,.0f} ms |", flush=True)


def measure(folder):
    with hosting(folder) as host, chromium() as browser:
        first_visits(browser, host)
        tab = new_tab(browser)
        later_visits(tab, host)
        edits(tab, host)


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(Path(sys.argv[1]))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            measure(akq.page(path=scratch, all=True, lab=True).parent)
