"""Links are stored in other people's pages, so each must go on opening what it showed.

released_links.json holds links copied from the site of version 0.1, each with what SHOWN read there.
"""

import json
from pathlib import Path

import pytest
from browsing import visit, watched_tab

pytestmark = pytest.mark.browser

LINKS = json.loads(Path(__file__).with_name("released_links.json").read_text(encoding="utf-8"))
# What is on screen, apart from the wording, which may change.
SHOWN = """() => {
    const all = (selector, read) => [...document.querySelectorAll(`main :is(${selector})`)].map(read);
    const parts = [".fan", ".poker", ".tree", ".strike-row", ".two-ranges", ".surface", ".exploit", ".river"];
    const chosen = ".one-hand :not(.combo[aria-pressed=false]) > .cards .card";
    const setting = (slider) => parseFloat(slider.getAttribute("aria-valuetext"));
    return [
        document.querySelector("#tabs [aria-current]").dataset.focus,
        ...parts.filter((part) => document.querySelector(`main ${part}`)),
        ...all(".slider input", (slider) => `${slider.id} at ${setting(slider)}`),
        ...all(":is(.option, .choice, .cell)[aria-pressed=true]", (button) => button.dataset.focus),
        ...all(".seat.mine .nameplate b", (seat) => seat.textContent),
        ...all(".walk [aria-current=step] .who", (place) => place.dataset.focus),
        ...all(`${chosen}, .seat.mine .card, .middle .card`, (card) => card.getAttribute("aria-label")),
        ...all(".said .tag", (move) => move.textContent),
    ];
}"""


def test_every_released_link_opens_what_it_showed(browser, site):
    lost = {}
    with watched_tab(browser, site.as_uri(), reduced_motion="reduce") as tab:
        for link, showed in LINKS.items():
            visit(tab, f"{site.as_uri()}/{link}")
            shown = tab.evaluate(SHOWN)
            lost[link] = [part for part in showed if part not in shown]
            lost[link] += tab.locator(".fault").all_inner_texts()
    assert {link: parts for link, parts in lost.items() if parts} == {}
