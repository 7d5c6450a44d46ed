"""The page in a real browser, opened from disk."""

from fractions import Fraction

import pytest
from browsing import copied_link, visit, watched_tab
from playwright.sync_api import expect

import akq

pytestmark = pytest.mark.browser

MARKUP = "</script><b>"
GAMES = {
    "akq": akq.load(),
    "river": akq.load("river"),
    "leduc": akq.load("leduc"),
    "long": akq.load("kuhn", deck=40),
    "idle": akq.build(deck="A K"),
    "markup": akq.build(name=MARKUP, about=MARKUP, deck='<b &lt "q"', hero={"bets": [0.5]}),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    for name, game in GAMES.items():
        akq.page(game, folder / f"{name}.html")
    return folder.as_uri()


@pytest.fixture
def tab(browser, folder):
    with watched_tab(browser, folder, reduced_motion="reduce") as opened:
        yield opened


@pytest.fixture
def show(tab, folder):
    return lambda fragment="", game="akq": visit(tab, f"{folder}/{game}.html#{fragment}")


def rows(tab):
    return [row.split("\t") for row in tab.locator(".hand-table tbody tr").all_inner_texts()]


def test_a_link_of_format_1_still_opens(tab, show):
    """Links are stored in other people's pages. These must never change their meaning."""
    show("v=1&view=lesson&step=bluff&bluff=0.6")
    assert tab.locator("output, #ev-0, #ev-1, #reply, #worst").all_inner_texts() == [
        *("60.0%", "So the king calls.", "−0.500", "−0.250", "−0.017 a hand")
    ]
    show("v=1&step=surface&map.bluff=1/3&map.call=0.9&told=surface")
    assert tab.locator("#wins-0, #wins-1").all_inner_texts() == ["+0.028", "−0.028"]
    show("v=1&step=size&guess.size=0.1&size=0.25")
    assert tab.locator(".reading b").all_inner_texts() == ["20%", "60%", "+0.0250"]
    show("v=1&step=strike-1&struck=check,+bet+1/2:A:fold")
    expect(tab.get_by_role("button", name="A: fold")).to_have_attribute("aria-pressed", "true")
    show("v=1&view=explore&line=check,+bet+1/2&hand=K")
    assert rows(tab) == [["fold", "2/3", "−1/2", "unique"], ["call", "1/3", "−1/2", "unique"]]
    show("v=1&view=play&seat=villain&deal=Q+K&played=check,+bet+1/2,+call")
    expect(tab.locator("#result")).to_have_text("You win 1.")
    assert tab.locator(".fault").count() == 0


@pytest.mark.parametrize(
    ("fragment", "game", "clicks"),
    [
        ("step=strike-2", "akq", ["[aria-label='K: bet 1/2']", "[aria-label='Q: check']"]),
        ("step=call", "akq", ["text=Show me", "input"]),
        ("step=surface", "akq", ["svg.chart", "text=Villain adjusts"]),
        ("step=size", "akq", [".choice", "svg.chart"]),
        ("step=river-bet", "akq", [".choice"]),
        ("view=play", "leduc", ["role=button[name='Villain']"]),
        ("view=explore", "river", [".move >> text=bet", ".cell >> text=KJo", ".combo >> nth=2"]),
    ],
)
def test_a_copied_link_opens_what_the_sender_saw(tab, show, fragment, game, clicks):
    show(fragment, game)
    before = tab.locator("main").inner_text()
    for selector in clicks:
        tab.locator(selector).first.click()
    seen = tab.locator("main").inner_text()
    visit(tab, copied_link(tab))
    assert tab.locator("main").inner_text() == seen != before


@pytest.mark.parametrize(("game", "hand"), [("river", "AsKh"), ("leduc", "Q"), ("long", "17")])
def test_the_explorer_shows_pythons_figures(tab, show, game, hand):
    def number(text):
        return Fraction(text.replace("−", "-").removesuffix("%")) / (100 if "%" in text else 1)

    solution = akq.solve(GAMES[game])
    for line, hands in list(solution.strategy["hero"].items())[:3]:
        show(f"view=explore&line={line}&hand={hand}", game)
        shown = {action: (number(often), number(ev)) for action, often, ev, *_ in rows(tab)}
        assert list(shown) == list(hands[hand])
        for action, figures in shown.items():
            expected = hands[hand][action], solution.ev["hero"][line][hand][action]
            assert figures == pytest.approx(expected, rel=5e-3)


def test_the_point_of_indifference_can_be_found_by_keyboard_alone(tab, show):
    show("step=left")
    tab.keyboard.press("ArrowRight")
    expect(tab.locator("main h1")).to_have_text("How often should you bluff?")
    tab.keyboard.press("Tab")
    expect(tab.locator("#bluff")).to_be_focused()
    for _ in range(34):
        assert tab.locator(".moral").count() == 0
        tab.keyboard.press("ArrowRight")
    expect(tab.locator("#reply")).to_have_text("The king is indifferent.")
    expect(tab.locator(".moral h2")).to_have_text("Bluff 1/3 of the time.")
    tab.go_back()
    expect(tab.locator("main h1")).to_have_text("One decision each is left.")


def test_the_grid_moves_with_the_arrow_keys(tab, show):
    show("hand=AsAh", "river")
    tab.locator(".cell[aria-pressed=true]").focus()
    for key in ("ArrowRight", "ArrowDown"):
        tab.keyboard.press(key)
    expect(tab.locator(".cell[aria-pressed=true]")).to_have_text("KK")


@pytest.mark.parametrize(
    ("fragment", "cause", "beside"),
    [
        ("step=bluff&bluff=7", "7", ".slider"),
        ("view=explore&line=limp", "limp", "nav"),
        ("view=explore&hand=%3Cb%3E", "<b>", ".one-hand"),
        ("view=play&deal=A+A", "A A", ".poker"),
        ("view=play&v=3", "3", ".play"),
        ("step=nowhere", "nowhere", ".lesson"),
        ("colour=red", "colour", ".lesson"),
        ("game.deck=13", "live lab", ".lesson"),
    ],
)
def test_a_bad_link_is_explained_beside_its_cause_and_kept(tab, show, fragment, cause, beside):
    show(fragment)
    expect(tab.locator(f".fault:has(+ {beside})")).to_contain_text(cause)
    assert set(fragment.split("&")) <= set(tab.url.partition("#")[2].split("&"))


def test_names_stay_text(tab, show):
    for fragment in ("view=explore", "view=play", "step=strike-1", "step=bluff", ""):
        show(fragment, "markup")
        assert tab.title() == tab.locator("#game-name").inner_text() == MARKUP
        assert tab.locator("#game-name *, h1 *, .eyebrow *, .lead :not(.term), .rules li *").count() == 0
    expect(tab.locator(".numbered")).to_contain_text('<b, &lt, "q"')
