"""The screens of a lesson file in Chromium, wrong turns included."""

import time

import pytest
from browsing import copied_link, visit, watched_tab
from playwright.sync_api import expect

import akq

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert()></script><b>"
MARKED_UP = f"""title = "{MARKUP}"
game = "akq"
terms = {{ "a.(b" = "{MARKUP}" }}

[[screen]]
kind = "end"
title = "{MARKUP}"
text = "{MARKUP} a.(b"
rule = "{MARKUP}"
ask = "{MARKUP}"
options = [{{ label = "{MARKUP}", reply = "{MARKUP}" }}, {{ label = "No", reply = "No." }}]
picture = {{ kind = "bars", alt = "{MARKUP}", bars = [{{ label = "{MARKUP}", amount = 1 }}] }}
"""


@pytest.fixture
def tab(browser, site):
    with watched_tab(browser, site.as_uri(), reduced_motion="reduce") as opened:
        yield opened


def open_screen(tab, site, chapter, step):
    visit(tab, f"{(site / chapter).as_uri()}.html#step={step}")
    return tab.locator("main")


def test_a_wrong_guess_is_answered_only_once_it_has_been_tested(tab, site):
    main = open_screen(tab, site, "akq", "bluffing")
    main.get_by_role("button", name="Always").dblclick()
    expect(main).to_contain_text("Your guess: Always")
    expect(main.locator(".moral")).to_have_count(0)
    slider = main.get_by_role("slider")
    slider.press("End")
    expect(main.locator(".say")).to_contain_text("so the king always calls")
    expect(main.locator(".moral")).to_have_count(0)
    while not main.locator(".moral").count():
        slider.press("ArrowLeft")
    expect(main.locator("output")).to_have_text("33.3%")
    expect(main.locator(".moral")).to_contain_text("Not quite.")

    slider.press("Home")
    link = copied_link(tab)
    main.get_by_role("link", name="Next", exact=True).click()
    tab.go_back()
    expect(main.locator(".moral")).to_contain_text("Bluff 1/3 of the time")
    visit(tab, link)
    expect(main.locator("output")).to_have_text("0.0%")
    expect(main.locator(".moral")).to_contain_text("Not quite.")


@pytest.fixture
def phone(browser, site):
    options = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "reduced_motion": "reduce"}
    with watched_tab(browser, site.as_uri(), **options) as opened:
        yield opened


def double_tap(tab, first, then):
    """The taps are stamped a tenth of a second apart, and `then` is moved under the second."""
    first.scroll_into_view_if_needed()
    box, device, now = first.bounding_box(), tab.context.new_cdp_session(tab), time.time()
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def tap(when):
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": when})

    tap(now)
    place = f"position: fixed; z-index: 9; width: 200px; left: {point['x'] - 150}px; top: {point['y'] - 15}px"
    then.evaluate("(element, place) => { element.style.cssText = place; }", place)
    tap(now + 0.1)


def test_a_double_tap_works_nothing_that_has_just_appeared(phone, site):
    main = open_screen(phone, site, "akq", "bluffing")
    double_tap(phone, main.locator(".choice").first, main.locator(".rail"))
    expect(main.get_by_role("slider")).to_be_focused()
    expect(main.get_by_role("slider")).to_have_value("0")
    main = open_screen(phone, site, "akq", "bluffing")
    double_tap(phone, main.get_by_role("link", name="Next", exact=True), main.locator(".choice").first)
    assert "guess" not in copied_link(phone)


@pytest.mark.parametrize(("chapter", "step"), [("akq", "bluffing"), ("three-streets", "second-street")])
def test_nothing_jumps_as_a_slider_moves(phone, site, chapter, step):
    main = open_screen(phone, site, chapter, f"{step}&guess.{step}=1")
    heights = set()
    for key in ("Home", "PageUp", "PageUp", "PageUp", "PageUp", "End"):
        main.get_by_role("slider").press(key)
        heights.add(round(main.locator(".stage").bounding_box()["height"]))
    assert len(heights) == 1


def test_a_term_is_explained_where_it_first_appears_and_listed_after_that(tab, site):
    main = open_screen(tab, site, "akq", "start")
    for term, meaning in (("showdown", "nobody folds"), ("fold", "give up")):
        main.locator(f".term[data-term={term}]").click()
        expect(main.locator(".meaning")).to_contain_text(meaning)
    main.locator(".term[data-term=fold]").press("Enter")
    expect(main.locator(".meaning")).to_have_count(0)
    main = open_screen(tab, site, "akq", "bluffing")
    expect(main.locator(".term[data-term=call]")).to_have_count(0)
    main.locator(".terms summary").click()
    expect(main.get_by_text("To match the opponent’s bet, and so stay")).to_be_visible()


def test_a_comparison_tells_once_every_side_has_been_seen(tab, site):
    main = open_screen(tab, site, "polar", "sizes")
    expect(main.locator(".compared td", has_text="?")).to_have_count(4)
    main.get_by_role("button", name="Twice pot").click()
    expect(main.locator(".moral")).to_have_count(0)
    main.get_by_role("button", name="Pot", exact=True).click()
    expect(main.locator(".moral")).to_be_visible()
    expect(main.locator(".compared tbody td")).to_have_text(["25%", "33.3%", "40%", "66.7%", "50%", "33.3%"])


def test_a_walk_stops_at_both_ends(tab, site):
    main = open_screen(tab, site, "traps", "spring")
    back, onward = main.locator(".steps button").all()
    back.press("Enter")
    expect(main).to_contain_text("1 of 4 · Villain checks")
    for _ in range(5):
        onward.press("Enter")
    expect(main).to_contain_text("4 of 4 · Hero calls")
    expect(main.locator(".moral")).to_be_visible()
    back.click()
    visit(tab, copied_link(tab))
    expect(main).to_contain_text("3 of 4 · Villain raises")


def test_the_extra_screens_lead_back_to_the_end(tab, site):
    main = open_screen(tab, site, "polar", "end")
    main.get_by_role("link", name="Go further").click()
    expect(main).to_contain_text("Going further")
    main.get_by_role("link", name="Back", exact=True).click()
    expect(main.locator("h1")).to_have_text("Know both prices.")


def test_a_lessons_text_stays_text(browser, tmp_path):
    (tmp_path / "lesson.toml").write_text(MARKED_UP)
    page = akq.page(tmp_path / "lesson.toml", tmp_path / "page.html")
    with watched_tab(browser, tmp_path.as_uri()) as tab:
        visit(tab, page.as_uri())
        tab.locator("main .choice").first.click()
        tab.locator("main .term").click()
        assert tab.locator("main").inner_text().count(MARKUP) >= 7
        assert tab.locator("img, [onerror]").count() == 0
