"""Rake, prizes, blinds, hold'em and continuous ranges in a real browser."""

import re

import pytest
from browsing import visit
from playwright.sync_api import expect

import akq

pytestmark = pytest.mark.browser


@pytest.fixture
def device():
    return {"viewport": {"width": 320, "height": 700}}


@pytest.fixture
def show(tab, folder):
    def page(game, fragment=""):
        path = folder / f"{game}.html"
        if not path.exists():
            akq.page(game, path)
        visit(tab, f"{path.as_uri()}#{fragment}")
        expect(tab.locator(".fault")).to_have_count(0)
        assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")

    return page


def test_a_raked_game_shows_both_values_and_the_houses(tab, show):
    show("rake", "view=explore")
    expect(tab.locator("#tabs a")).to_have_text(["Lesson", "Explore", "Exploit", "Play"])
    expect(tab.locator("#value")).to_have_text("−1/580")
    expect(tab.locator(".others dt")).to_have_text(["Villain", "The house"])
    expect(tab.locator(".others dd")).to_contain_text(["−23/420", "172/3045"])


def test_thresholds_lie_where_they_belong_and_a_number_picks_its_span(tab, show):
    show("zero-one", "hand=0.05")
    expect(tab.locator(".one-hand h2")).to_have_text("0 to 1/9")
    expect(tab.locator(".ticks span")).to_have_text(["0", "1/9", "7/9", "1"])
    line, bets = tab.locator(".strip.live"), tab.locator(".band[title='7/9 to 1']")
    whole, part = line.bounding_box(), bets.bounding_box()
    assert (part["x"] - whole["x"]) / whole["width"] == pytest.approx(7 / 9, abs=0.005)
    bets.click()
    expect(tab.locator(".one-hand tbody tr").last).to_contain_text("5/9 to 17/9")


def test_jam_or_fold_has_its_chart(tab, show):
    show("jam-or-fold", "line=all-in")
    expect(tab.locator(".cell:not(.empty)")).to_have_count(169)
    expect(tab.locator(".summary")).to_contain_text("37.4% call")


def test_blinds_are_posted_and_the_board_comes_only_at_a_showdown(tab, show):
    show("jam-or-fold", "seat=villain")
    expect(tab.locator(".posted")).to_have_text(["blind 0.5", "blind 1"])
    expect(tab.locator(".public .card")).to_have_count(0)
    tab.get_by_role("button", name="call 9").click()
    expect(tab.locator(".public .card")).to_have_count(5)
    expect(tab.locator(".made")).to_have_count(2)


def test_a_number_is_drawn_and_the_opponents_stays_hidden(tab, show):
    show("borel", "view=play")
    expect(tab.locator(".drawn")).to_have_text(["?", re.compile(r"^0\.\d+$")])
    tab.get_by_role("button", name="call 2").click()
    theirs, mine = map(float, tab.locator(".drawn").all_inner_texts())
    expect(tab.locator("#result")).to_have_text("You win 3." if mine > theirs else "You lose 3.")
    expect(tab.locator(".judged .sign")).to_have_text("✓" if mine > 1 / 2 else "✗")
