"""The lesson and its links in Chromium, on a desktop and on a phone."""

import re
from functools import cache

import pytest
from browsing import copied_link, visit, watched_tab
from playwright.sync_api import expect

import akq
from akq.web.lesson import lesson

pytestmark = pytest.mark.browser

# With another name, a game has no chapter, and so opens on the general screens.
VARIANTS = {
    "general": {"set": {"name": "Three cards"}},
    "tiny-bet": {"bet": "0.01"},
    "both-bet": {"game": "kuhn", "set": {"name": "Both bet"}},
    "huge-bet": {"bet": 40},
    "long-names": {"deck": "nuts middling garbage", "pot": 2250, "bet": "33%"},
}
PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}
# Each word or number that is split over two lines, or that lies outside the window or a box that hides it.
CUT_WORDS = """() => {
  const cut = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (text.parentElement.closest(".unseen, script, noscript, .card, .grid")) continue;
    for (const word of text.data.matchAll(/[^\\s-]+/g)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const [box, ...rest] = range.getClientRects();
      if (!box) continue;
      let fits = box.left >= 0 && box.right <= document.documentElement.clientWidth;
      for (let around = text.parentElement; around; around = around.parentElement) {
        const hides = getComputedStyle(around).overflowX !== "visible" || around.matches(".panel");
        if (hides) fits &&= box.right <= around.getBoundingClientRect().right + 1;
      }
      if (!fits || rest.some((other) => other.top >= box.bottom - 2)) cut.push(word[0]);
    }
  }
  return cut;
}"""


def load(name):
    return akq.load(**VARIANTS[name]) if name in VARIANTS else akq.load(name)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lessons")


@pytest.fixture(scope="module")
def address(folder):
    page = cache(lambda game: akq.page(load(game), folder / f"{game}.html").as_uri())
    return lambda fragment="", game="general": f"{page(game)}#{fragment}"


@pytest.fixture
def tab(browser, folder):
    with watched_tab(browser, folder.as_uri(), reduced_motion="reduce") as opened:
        yield opened


@pytest.fixture
def phone(browser, folder):
    with watched_tab(browser, folder.as_uri(), reduced_motion="reduce", **PHONE) as opened:
        yield opened


def turn(tab, name="Next"):
    """By keyboard, since a script's next click could come soon enough to be dropped as a double tap."""
    tab.locator(".pager").get_by_role("link", name=name, exact=True).press("Enter")


def slide(tab, key, label):
    """Move a slider to the stop that reads so, as the arrow keys would."""
    tab.locator(f"[id='{key}']").evaluate(
        """(input, label) => {
          for (let at = 0; at <= input.max && input.getAttribute("aria-valuetext") !== label; at++) {
            input.value = at;
            input.dispatchEvent(new Event("input"));
          }
        }""",
        label,
    )
    expect(tab.locator(f"output[for='{key}']")).to_have_text(label)


@pytest.mark.parametrize(
    ("game", "width"),
    [*(("general", width) for width in (390, 800, 1280)), *((game, 320) for game in VARIANTS)],
)
def test_every_screen_fits_and_each_verdict_comes_into_view(tab, address, game, width):
    def check_fit():
        assert tab.evaluate("document.documentElement.scrollWidth") <= width, screen["id"]
        assert tab.evaluate(CUT_WORDS) == [], screen["id"]

    tab.set_viewport_size({"width": width, "height": 568})
    visit(tab, address(game=game))
    for screen in lesson(akq.solve(load(game))):
        expect(tab.locator("main h1")).to_have_text(screen["title"])
        check_fit()
        if "options" in screen:
            assert tab.locator(".moral").count() == 0
            tab.locator(".choice").last.click()
            expect(tab.get_by_text(screen["options"][-1]["reply"]).first).to_be_in_viewport(ratio=0.99)
        elif screen["kind"] == "strike":
            tab.locator(".option").last.click()
            expect(tab.get_by_text(screen["rows"][-1]["choices"][-1]["reply"]).first).to_be_in_viewport(
                ratio=0.99
            )
        elif screen["kind"] in ("dial", "surface"):
            tab.get_by_role("button", name="Show me").click()
            expect(tab.locator(".moral > :first-child")).to_be_in_viewport(ratio=0.99)
        check_fit()
        assert tab.locator(".fault").count() == 0
        tab.locator(".pager > a").last.press("Enter")


@pytest.mark.parametrize("key", ["bluff", "call"])
def test_the_verdict_follows_the_slider(tab, address, key):
    visit(tab, address(f"step={key}"))
    verdict = tab.locator("#verdict")
    expect(verdict).to_have_text("0.0% is not the best. Keep looking.")
    slide(tab, key, "60.0%")
    expect(verdict).to_contain_text("60.0% is too often.")
    slide(tab, key, "33.3%")
    expect(verdict).to_have_text("No frequency does better than 33.3%.")
    slide(tab, key, "33.0%")
    expect(verdict).to_contain_text("33.0% is too seldom.")


def test_a_chase_that_stops_short_of_the_equilibrium_says_why(tab, address):
    visit(tab, address("step=surface", "akqj"))
    for player in ("Hero", "Villain"):
        tab.get_by_role("button", name=f"{player} adjusts").click(force=True)
    assert tab.locator("output").all_inner_texts() == ["100.0%", "100.0%"]
    expect(tab.locator("#verdict")).to_contain_text(
        "no equilibrium. Villain gains by calling with the queen."
    )
    assert tab.locator(".moral").count() == 0
    tab.get_by_role("button", name="Show me the equilibrium").click()
    expect(tab.locator("#verdict")).to_contain_text("at an equilibrium")
    assert tab.locator("output").all_inner_texts() == ["33.3%", "100.0%"]


@pytest.mark.parametrize(
    ("earlier", "action"),
    [
        ("tree", ".option"),
        ("strike-2", ".choice"),
        ("left", "text=Show me"),
        ("call", "text=Villain adjusts"),
        ("surface", ".choice"),
    ],
)
def test_back_then_next_loses_nothing(tab, address, earlier, action):
    visit(tab, address(f"step={earlier}"))
    title = tab.locator("main h1").inner_text()
    turn(tab)
    untouched = tab.locator("main").inner_text()
    tab.locator(action).first.click()
    worked = tab.locator("main").inner_text()
    tab.go_back()
    expect(tab.locator("main h1")).to_have_text(title)
    tab.reload()
    turn(tab)
    assert tab.locator("main").inner_text() == worked != untouched


def test_starting_over_clears_everything_and_back_undoes_it(tab, address):
    work = "struck=check:A:check&guess.left=never&bluff=0.6&told=bluff&map.call=0.5&size=1&guess.size=0.1"
    visit(tab, address(f"step=end&{work}"))
    turn(tab, "Start over")
    assert copied_link(tab) == address("v=1&step=start&view=lesson")
    tab.go_back()
    expect(tab.locator("main h1")).to_have_text("What to take to the table.")
    assert work in copied_link(tab)


def test_a_new_link_is_not_mixed_with_earlier_work(tab, address):
    visit(tab, address("step=bluff&bluff=0.6&told=bluff"))
    tab.goto(address("step=bluff"))
    expect(tab.locator("output")).to_have_text("0.0%")


@pytest.mark.parametrize(
    ("fragment", "shown"),
    [
        *(
            ("step=bluff&bluff=0.33", "33.0%"),
            ("bluff=0.60", "60.0%"),
            ("call=.6", "60.0%"),
            ("call=3/5", "60.0%"),
        ),
        *(
            ("bluff=60%25", "60.0%"),
            ("bluff=2/6", "33.3%"),
            ("bluff=0.3333333", "33.3%"),
            ("bluff=1.0", "100.0%"),
        ),
        *(
            ("step=size&size=1/2", "0.500"),
            ("size=0.6", "0.600"),
            ("size=0.41", "0.410"),
            ("size=75%25", "0.750"),
        ),
    ],
)
def test_a_link_may_write_a_number_in_any_way(tab, address, fragment, shown):
    visit(tab, address(fragment))
    assert tab.locator("output, .fault").all_inner_texts() == [shown]


@pytest.mark.parametrize(
    ("fragment", "message", "remedy"),
    [
        ("step=bluff&bluff=7", "“7”", lambda tab: slide(tab, "bluff", "10.0%")),
        ("step=bluff&bluff=1/0", "“1/0”", lambda tab: tab.get_by_text("Show me").click()),
        (
            "step=call&call=0.604",
            "The nearest one, 60.0%, is shown.",
            lambda tab: slide(tab, "call", "10.0%"),
        ),
        ("step=surface&map.call=x", "“x”", lambda tab: tab.locator("svg.chart").click()),
        ("step=bluff&told=call;nothing", "“nothing”", turn),
        ("view=nowhere&step=tree", "“nowhere”", turn),
        ("step=tree&game.pot=3", "live lab", turn),
    ],
)
def test_a_message_goes_with_its_cause(tab, address, fragment, message, remedy):
    visit(tab, address(fragment))
    expect(tab.locator(".fault")).to_contain_text(message)
    remedy(tab)
    expect(tab.locator(".fault")).to_have_count(0)


@pytest.mark.parametrize(
    ("fragment", "view"),
    [
        ("line=check,+bet+1/2", "Explore"),
        ("hand=K", "Explore"),
        ("seat=villain", "Play"),
        ("view=lab", "Explore"),
    ],
)
def test_a_link_opens_the_view_that_it_is_about(tab, address, fragment, view):
    visit(tab, address(fragment))
    assert tab.locator(".tabs [aria-current], .fault").all_inner_texts() == [view]


# Copied from the page of the first release, each with what it showed there.
RELEASED = [
    ("akq", "step=strike-2&struck=check:K:bet+1/2;check:Q:check", ["The king never bets", "Not so fast"]),
    ("akq", "step=left&guess.left=sometimes", ["how often is sometimes?"]),
    ("akq", "step=call&call=1/3&told=call", ["−0.028 a hand", "Call 1/3 of the time."]),
    ("akq", "step=surface&map.call=1&map.bluff=0", ["Hero wins +0.083"]),
    ("akq", "step=size&guess.size=0.4&size=0.414214", ["√2 − 1", "29.3%", "+0.0286", "Yes"]),
    ("akq", "step=exploit&guess.exploit=1/3", ["Safe, but it leaves chips on the table."]),
    ("akq", "step=river-bet&guess.river-bet=AhAc", ["That one bets, since worse hands will call."]),
    ("akq", "step=river-bet&guess.river-bet=8s8d", ["Yes. It is too good"]),
    ("akq", "step=river-bet&guess.river-bet=7c6c", ["That one bets!"]),
    ("akq", "step=river-call&guess.river-call=Kd9d", ["That one is an easy call."]),
    ("akq", "step=river-call&guess.river-call=KdTd", ["Yes. It beats the bluffs"]),
    ("akq", "step=river-call&guess.river-call=7c6c", ["That one is an easy fold."]),
    ("akq", "view=play&deal=Q+K&played=check,+check", ["−1/2"]),
    (
        "kuhn",
        "step=strike-2&struck=bet+1:K:fold;bet+1:J:call",
        ["You are Hero, facing a bet of 1.", "2 of 2"],
    ),
    ("kuhn", "step=strike-4&struck=start:Q:bet+1", ["You are Villain", "The queen never bets"]),
    ("kuhn", "step=bluff&bluff=0.6", ["You are Hero", "You bluff with the jack 60.0%", "−0.033 a hand"]),
    ("kuhn", "step=call&call=1/3&told=call", ["You call with the queen 33.3%"]),
    ("kuhn", "step=exploit&guess.exploit=1/3", ["Safe, but it leaves chips on the table."]),
    ("akqj", "step=call&call=0.5", ["You call with the king 50.0%", "−0.167 a hand"]),
    ("akqj", "step=size&guess.size=1.5&size=1.2", ["37.5%", "87.5%", "+0.0875", "Yes"]),
    ("polar", "step=surface&map.bluff=0.5&map.call=0.5&told=surface", ["Hero wins +0.250"]),
    ("von-neumann", "step=strike-2&struck=check:9:check", ["The 9 never checks"]),
    ("huge-bet", "step=size&guess.size=0.1&size=7/3", ["2.333"]),
    ("river", "line=check,+bet+75&hand=KhJs", ["KhJs top pair"]),
    ("leduc", "line=bet+2,+call,+deal+Q&hand=J", ["bet 2, call"]),
]


def test_released_links_open_what_they_showed(tab, address):
    for game, fragment, shown in RELEASED:
        visit(tab, address(f"v=1&{fragment}", game))
        text = " ".join(tab.locator("main").inner_text().split())
        assert [part for part in shown if part not in text] == [], (game, fragment)
        assert tab.locator(".fault").all_inner_texts() == []


def swipe(tab, selector, right, down):
    """A real finger, from a point near the start of an element."""
    tab.locator(selector).first.evaluate("(element) => element.scrollIntoView({ block: 'center' })")
    box, session = tab.locator(selector).first.bounding_box(), tab.context.new_cdp_session(tab)
    x, y = box["x"] + box["width"] * 0.4, box["y"] + box["height"] / 2
    before = tab.evaluate("scrollY")
    for step in range(11):
        point = {"x": x + right * step / 10, "y": y + down * step / 10}
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    return before


@pytest.mark.parametrize(
    ("fragment", "selector"),
    [
        ("step=bluff", ".rail"),
        ("step=surface", "svg.chart"),
        ("step=surface", ".rail"),
        ("size=1", "svg.chart"),
    ],
)
def test_a_swipe_scrolls_and_a_sideways_drag_or_a_tap_sets(phone, address, fragment, selector):
    visit(phone, address(fragment))
    output = phone.locator("output").first
    start = output.inner_text()
    before = swipe(phone, selector, 4, 90)
    expect(phone.locator("html")).not_to_have_js_property("scrollTop", before)
    assert output.inner_text() == start
    for right in (30, 0):
        visit(phone, address(fragment))
        swipe(phone, selector, right, 0)
        expect(output).not_to_have_text(start)


def test_a_link_to_a_hand_opens_at_it(phone, address):
    visit(phone, address("line=check,+bet+75&hand=KhJs", "river"))
    expect(phone.locator(".one-hand h2")).to_be_in_viewport()


def test_the_theme_is_remembered(tab, address):
    visit(tab, address())
    tab.get_by_role("button", name="Switch between light and dark").click()
    visit(tab, address(game="kuhn"))
    expect(tab.locator("html")).to_have_css("color-scheme", "dark")


def test_a_link_to_a_file_says_that_others_need_the_file(tab, address):
    visit(tab, address())
    copied_link(tab)
    expect(tab.locator("#notice")).to_have_text(re.compile("Others need the file"))


def test_lines_and_ground_are_told_apart_without_colour(tab, address):
    for fragment in ("bluff=1/3", "size=1/2"):
        visit(tab, address(fragment))
        dashes = (
            tab.locator("svg.chart")
            .last.locator(".line")
            .evaluate_all("(lines) => lines.map((line) => getComputedStyle(line).strokeDasharray)")
        )
        assert len(set(dashes)) == len(dashes) > 1
    visit(tab, address("step=surface"))
    expect(tab.locator(".striped")).to_have_css("fill", re.compile("stripes"))
