"""axe-core's rules, on a window 320 px wide, over every screen of the course and every other view."""

from itertools import cycle
from pathlib import Path

import pytest
from browsing import fix_the_deals, visit, watched_tab
from packed import unpacked
from playwright.sync_api import expect

import akq
from akq.web.lab.link import lab_fragment
from akq.web.lesson.course import course

pytestmark = pytest.mark.browser

AXE = Path(__file__).parent.parent / "node_modules/axe-core/axe.min.js"
AUDIT = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    const { scrollWidth, clientWidth } = document.documentElement;
    return scrollWidth > clientWidth ? [...faults, `${scrollWidth} px wide`] : faults;
}"""
PHONE = {"viewport": {"width": 320, "height": 640}, "reduced_motion": "reduce"}
THEMES = cycle(["light", "dark", "dark", "light"])  # so that questions and answers are each seen in both


def audit(tab):
    assert AXE.exists(), "Run npm ci, which fetches axe-core."
    if not tab.evaluate("'axe' in window"):
        tab.evaluate(AXE.read_text(encoding="utf-8"))
    theme = next(THEMES)
    tab.emulate_media(color_scheme=theme)
    return [f"{tab.url.partition('#')[2]}, {theme}, {fault}" for fault in tab.evaluate(AUDIT)]


def press(tab, selector):
    """By keyboard, the last such control, if there is one."""
    controls = tab.locator(f"main {selector}")
    if found := controls.count():
        controls.last.press("Enter")
    return found


def answer(tab):
    """Do whatever the screen asks. Says whether it asked anything."""
    return sum(press(tab, control) for control in (".choice", "[data-focus=show]", ".poker .action"))


@pytest.fixture
def tab(browser, site):
    with watched_tab(browser, site.as_uri(), **PHONE) as opened:
        fix_the_deals(opened)
        yield opened


@pytest.mark.parametrize("name", [chapter.name for chapter in course()])
def test_every_screen_of_a_chapter_before_and_after_it_is_answered(tab, site, name):
    path, faults = site / f"{name}.html", []
    visit(tab, path.as_uri())
    for screen in unpacked(path)["lesson"]:
        if not screen.get("extra"):
            expect(tab.locator("main h1")).to_have_text(screen["title"])
            faults += audit(tab)
            if answer(tab):
                faults += audit(tab)
            press(tab, ".pager [data-arrow=ArrowRight]")
    assert not faults, "\n".join(faults)


def test_the_general_screens(tab, site):
    path, faults = site / "akq.html", []
    visit(tab, path.as_uri())
    for screen in unpacked(path)["lesson"]:
        if screen.get("extra", True):
            tab.goto(f"{path.as_uri()}#step={screen['id']}")
            expect(tab.locator("main h1")).to_have_text(screen["title"])
            answer(tab)
            faults += audit(tab)
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    "link",
    [
        "kuhn.html#view=explore&hand=K",
        "river.html#view=explore&hand=AsAh",
        "zero-one.html#view=explore",
        "leduc.html#view=explore&line=check,+check",
        "akq.html#view=exploit",
        "akq.html#view=play&deal=Q+K",
        "jam-or-fold.html#view=play",
        "akq.html#step=nowhere",
        "rake.html#step=end",
    ],
)
def test_the_other_views(tab, site, link):
    visit(tab, f"{site.as_uri()}/{link}")
    faults = audit(tab)
    answer(tab)
    for opener in (".term", ".terms summary", ".change summary"):
        press(tab, opener)
    faults += audit(tab)
    assert not faults, "\n".join(faults)


def test_the_index_before_and_after_some_reading(tab, site):
    visit(tab, f"{site.as_uri()}/index.html")
    faults = audit(tab)
    for link in ("akq.html#step=end", "polar.html"):
        visit(tab, f"{site.as_uri()}/{link}")
    visit(tab, f"{site.as_uri()}/index.html")
    expect(tab.locator("#clear")).to_be_visible()
    faults += audit(tab) + audit(tab)
    assert not faults, "\n".join(faults)


def test_a_chapter_as_it_is_read_without_scripts(tab, site):
    visit(tab, f"{site.as_uri()}/akq.html")
    tab.evaluate("document.documentElement.classList.remove('scripted')")  # axe-core is itself a script
    faults = audit(tab)
    assert not faults, "\n".join(faults)


def test_the_lab(browser, lab_address):
    faults = []
    with watched_tab(browser, lab_address, **PHONE) as tab:
        for game in ("", *(lab_fragment(akq.load(name)) for name in ("river", "draw", "zero-one"))):
            visit(tab, f"{lab_address}{game}")
            expect(tab.locator(".lab[data-state=solved]")).to_be_visible(timeout=30_000)
            faults += audit(tab)
            tab.evaluate("document.querySelectorAll('details').forEach((part) => { part.open = true; })")
            faults += audit(tab)
    assert not faults, "\n".join(faults)
