"""The course as a whole, in a real browser: the reader's progress, the way on, and reading it all at once."""

import shutil

import pytest
from browsing import visit, watched_tab
from packed import unpacked
from playwright.sync_api import expect

from akq.web.lesson.course import course

pytestmark = pytest.mark.browser

FIRST, SECOND, *_, LAST = course()
REFUSE_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Blocked", "SecurityError"); },
});"""


@pytest.fixture
def tab(browser, site):
    with watched_tab(browser, "file:", reduced_motion="reduce") as opened:
        yield opened


@pytest.fixture
def show(tab, site):
    def open_link(link, folder=site):
        visit(tab, f"{folder.as_uri()}/{link}")
        if link == "index.html":
            tab.wait_for_selector("#hand .card")

    return open_link


def titles(site, chapter):
    return [
        each["title"] for each in unpacked(site / f"{chapter.name}.html")["lesson"] if not each.get("extra")
    ]


def tab_to(tab, selector):
    """As someone with no mouse would."""
    for _ in range(60):
        tab.keyboard.press("Tab")
        if tab.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return
    pytest.fail(f"Tab never reaches {selector}")


def test_a_chapter_is_read_and_left_by_keyboard_alone_and_the_index_remembers(tab, show, site):
    show("index.html")
    tab_to(tab, "#resume")
    tab.keyboard.press("Enter")
    for title in titles(site, FIRST):
        expect(tab.locator("main h1")).to_have_text(title)
        tab.keyboard.press("ArrowRight")
    right = [option.get("right") for option in FIRST.screens[-1]["options"]].index(True)
    tab_to(tab, f".choice:nth-child({right + 1})")
    tab.keyboard.press("Enter")
    tab_to(tab, f".onward [href='{SECOND.name}.html']")
    tab.keyboard.press("Enter")
    for title in titles(site, SECOND)[:2]:
        expect(tab.locator("main h1")).to_have_text(title)
        tab.keyboard.press("ArrowRight")

    show("index.html")
    assert tab.locator(".status").all_inner_texts()[:2] == ["Finished", f"Screen 3 of {len(SECOND.screens)}"]
    expect(tab.locator("#count")).to_have_text(f"1 of {len(course())} chapters finished.")
    tab.get_by_role("link", name=f"Continue: {SECOND.title}").click()
    expect(tab.locator("main h1")).to_have_text(titles(site, SECOND)[2])


def test_progress_belongs_to_one_site_and_can_be_cleared(tab, show, site, tmp_path):
    shutil.copy(site / "index.html", tmp_path)
    show(f"{SECOND.name}.html")
    show("index.html", tmp_path)
    expect(tab.locator("#resume")).to_have_text("Start the course")
    show("index.html")
    expect(tab.locator("#resume")).to_have_text(f"Continue: {SECOND.title}")
    tab.get_by_role("button", name="Clear it").click()
    expect(tab.locator("#resume")).to_have_text("Start the course")
    assert tab.evaluate("localStorage.length") == 0


@pytest.mark.parametrize("kept", [None, "{", "3", '{"chapters": []}'])
def test_storage_that_is_refused_or_garbled_breaks_nothing(tab, show, site, kept):
    garble = f"Storage.prototype.getItem = () => {kept!r};"
    tab.add_init_script(REFUSE_STORAGE if kept is None else garble)
    show(f"{FIRST.name}.html#step=end")
    expect(tab.locator("main h1")).to_have_text(titles(site, FIRST)[-1])
    show("index.html")
    expect(tab.locator("#resume")).to_have_text("Start the course")


def test_the_last_chapter_leads_to_the_index_and_says_how_to_change_its_game(tab, show):
    show(f"{LAST.name}.html#step=end&guess.end=1")
    expect(tab.locator(".onward .primary")).to_have_attribute("href", "index.html")
    tab.locator(".change summary").click()
    expect(tab.locator(".change code")).to_have_text(f"akq serve {LAST.name}")


@pytest.mark.parametrize(("scripts", "medium"), [(False, "screen"), (False, "print"), (True, "print")])
def test_the_whole_chapter_shows_without_scripts_and_on_paper(browser, site, scripts, medium):
    options = {
        "java_script_enabled": scripts,
        "color_scheme": "dark",
        "viewport": {"width": 320, "height": 640},
    }
    with watched_tab(browser, "file:", **options) as tab:
        tab.goto((site / f"{SECOND.name}.html").as_uri())
        if scripts:
            tab.wait_for_selector("main h1")
            expect(tab.locator(".transcript")).to_be_hidden()
        tab.emulate_media(media=medium)
        expect(tab.locator("main")).to_be_hidden()
        numbered = [f"{number}. {title}" for number, title in enumerate(titles(site, SECOND), 1)]
        assert tab.locator("h2:visible").all_inner_texts() == [*numbered, "Terms"]


def test_pictures_are_drawn_for_printing(tab, show):
    show(f"{SECOND.name}.html")
    for _ in range(2):
        tab.pdf()
    assert tab.locator(".transcript .picture").count() == tab.locator(".described").count() > 0
