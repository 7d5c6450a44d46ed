"""The explorer in a real browser: locks, rare lines, public cards, colours and small screens."""

import io
from itertools import combinations

import numpy as np
import pytest
from browsing import visit
from matplotlib.image import imread
from playwright.sync_api import expect

import akq

pytestmark = pytest.mark.browser

SIZES = {"bets": ["33%", "75%", "150%"], "raises": ["50%", "100%", "200%"]}
GAMES = {
    "locked": lambda: akq.solve(locks="villain K call=0"),
    "locked-river": lambda: akq.solve("river", locks="villain KJ call=0"),
    "locked-long": lambda: akq.solve(akq.load("kuhn", deck=40), locks="hero 30-20 call=0"),
    "unreached": lambda: akq.solve(locks="hero * bet=0"),
    "leduc": lambda: akq.solve("leduc"),
    "sizes": lambda: akq.solve(akq.build(deck="A K Q", hero=SIZES, villain=SIZES)),
    "wide-river": lambda: akq.solve(
        akq.build(
            pot=22.5,
            board="Ks 9s 5d 4c 2h",
            hero={"range": "TT+, AK, 87s, 76s", **SIZES},
            villain={"range": "KQ, KJ, 55, 98s, QJs", **SIZES},
        )
    ),
}


@pytest.fixture
def show(tab, folder):
    def page(game, fragment=""):
        path = folder / f"{game}.html"
        if not path.exists():
            akq.page(GAMES[game](), path)
        visit(tab, f"{path.as_uri()}#view=explore&{fragment}")
        expect(tab.locator(".fault")).to_have_count(0)

    return page


def marked(tab, selector, mark):
    found = tab.locator(f"{selector}:has([aria-label={mark}])").evaluate_all(
        "(all) => all.map((e) => e.dataset.focus)"
    )
    return [name.split()[-1] for name in found]


def rows(table):
    return [row.split("\t") for row in table.locator("tbody tr").all_inner_texts()]


def test_locked_and_changed_hands_are_marked(tab, show):
    show("locked")
    assert (marked(tab, ".hand-row", "locked"), marked(tab, ".hand-row", "changed")) == ([], ["Q"])
    show("locked", "line=check,+bet+1/2")
    assert (marked(tab, ".hand-row", "locked"), marked(tab, ".hand-row", "changed")) == (["K"], [])
    assert [row[:3] for row in rows(tab.locator(".hand-table"))] == [
        ["fold", "100%", "2/3"],
        ["call", "0%", "1/3"],
    ]
    expect(tab.locator(".hand-table tr:has([aria-label=locked]) th")).to_have_text("call")
    show("locked-river", "line=check,+bet+75")
    assert marked(tab, ".cell", "locked") == ["KJs", "KJo"]
    show("locked-long", "line=bet+1")
    assert tab.locator(".locked-stretches .locked").count() == 11


@pytest.mark.parametrize("game", ["locked", "locked-river"])
def test_the_page_says_of_locks_what_the_command_says(tab, show, game):
    show(game)
    blocks = GAMES[game]().document()
    start = [getattr(block, "text", "") for block in blocks].index("What the locks change")
    changes, *sentences = blocks[start + 1 :]
    report = tab.locator(".lock-report")
    assert rows(report) == changes.rows
    shown = [text.replace("−", "-") for text in report.locator("li").all_inner_texts()]
    assert shown == [block.text for block in sentences if block.style == "plain"]
    assert any("Hero risks" in text for text in shown)


def test_an_unreached_line_says_so_and_what_its_evs_assume(tab, show):
    show("unreached")
    expect(tab.locator(".rarity")).to_have_count(0)
    show("unreached", "line=check,+bet+1/2")
    expect(tab.locator(".range h2")).to_contain_text("off the path")
    expect(tab.locator(".range header")).not_to_contain_text("equity")
    expect(tab.locator(".one-hand .reason")).to_contain_text("Hero never")


def test_the_turned_card_is_marked_and_lies_on_the_board(tab, show):
    show("leduc", "line=bet+2,+call")
    expect(tab.locator(".face-up")).to_have_count(0)
    tab.locator(".is-deal").get_by_role("link", name="Q").click()
    for _ in range(2):
        expect(tab.locator(".face-up").get_by_role("img")).to_have_accessible_name("Q of diamonds")
        expect(tab.locator(".is-deal .move[aria-current]")).to_have_accessible_name("Q of diamonds")
        tab.locator(".stop[aria-current] .move").first.click()
    expect(tab.locator(".range:has(.face-up) h2")).to_have_text("Showdown")


@pytest.mark.parametrize(
    ("game", "fragment"),
    [("locked-river", "line=check,+bet+75"), ("wide-river", ""), ("wide-river", "line=check,+bet+135/8")],
)
def test_a_rivers_grid_is_above_the_fold(tab, show, game, fragment):
    show(game, fragment)
    expect(tab.locator(".grid")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("width", [320, 390, 768])
@pytest.mark.parametrize(
    ("game", "fragment"),
    [
        ("wide-river", "line=check,+bet+135/8"),
        ("locked-river", "line=check,+bet+75"),
        ("locked-long", ""),
        ("locked", "line=check,+bet+1/2"),
        ("leduc", "line=bet+2,+raise+to+4,+call,+deal+K,+bet+4"),
    ],
)
def test_nothing_is_cut_off_on_a_small_screen(tab, show, width, game, fragment):
    tab.set_viewport_size({"width": width, "height": 700})
    show(game, fragment)
    cut = "(all) => all.filter((e) => e.scrollWidth > e.clientWidth + 1).map((e) => e.innerText)"
    assert tab.locator("html, .panel, .fitted, .tag, .stop").evaluate_all(cut) == []


@pytest.mark.parametrize(("game", "hand"), [("wide-river", "AsKh"), ("leduc", "J")])
def test_a_link_to_a_hand_opens_at_it(tab, show, game, hand):
    tab.set_viewport_size({"width": 390, "height": 700})
    show(game, f"line=check&hand={hand}")
    expect(tab.locator(".one-hand h2")).to_be_in_viewport(ratio=1)
    expect(tab.locator(".hand-table")).to_be_in_viewport(ratio=1)


def cielab(srgb):
    """CIE 1976 L*a*b* under D65, in which a distance of about 2 can just be seen."""
    linear = np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    to_xyz = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
    xyz = to_xyz @ linear / to_xyz.sum(axis=1)
    x, y, z = np.where(xyz > (6 / 29) ** 3, np.cbrt(xyz), xyz / (3 * (6 / 29) ** 2) + 4 / 29)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def swatches(tab):
    """The pixels inside each swatch of the legend, as they are painted."""
    picture = imread(io.BytesIO(tab.screenshot()))[:, :, :3]
    places = (
        "(all) => all.map((e) => e.getBoundingClientRect()).map((box) => [box.x, box.y + box.height / 2])"
    )
    corners = np.round(tab.locator(".range .legend .tag").evaluate_all(places)).astype(int)
    return [picture[middle - 4 : middle + 3, left + 3 : left + 10] for left, middle in corners]


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("vision", ["none", "protanopia", "deuteranopia", "tritanopia"])
def test_actions_stay_apart_under_chromiums_simulation_of_colour_blindness(tab, show, scheme, vision):
    tab.emulate_media(color_scheme=scheme)
    for fragment, kinds in (("", "check bet bet bet"), ("line=bet+3/4", "fold call raise raise raise")):
        show("sizes", fragment)
        tab.context.new_cdp_session(tab).send("Emulation.setEmulatedVisionDeficiency", {"type": vision})
        seen = [cielab(np.median(pixels, axis=(0, 1))) for pixels in swatches(tab)]
        for (kind, colour), (other_kind, other) in combinations(zip(kinds.split(), seen, strict=True), 2):
            least = 10 if kind == other_kind else 20
            assert np.linalg.norm(colour - other) > least, (kind, other_kind)


def test_actions_stay_apart_with_no_colour_at_all(tab, show):
    show("sizes", "line=bet+3/4")
    tab.add_style_tag(content="[data-texture] { --action: #555 !important }")
    for one, other in combinations(swatches(tab), 2):
        assert np.abs(one - other).max() > 0.15


@pytest.mark.parametrize(("game", "line"), [("locked", "bet 1/2"), ("wide-river", "check, bet 16.875")])
def test_a_link_may_write_a_line_as_its_heading_does(tab, show, game, line):
    show(game, f"line={line}")
    expect(tab.locator(".range h2")).to_contain_text(f"Villain, after {line}")
    expect(tab.locator(".link-fault")).to_have_count(0)


def test_a_link_may_write_a_line_by_the_games_sizes(tab, show):
    show("wide-river", "line=bet+75%25,+raise+100%25")
    expect(tab.locator(".range h2")).to_contain_text("Villain, after bet 16.875, raise to 73.125")


def test_a_rivers_totals_are_one_table_on_a_laptop(tab, show):
    show("wide-river", "")
    expect(tab.locator(".totals thead")).to_be_visible()
