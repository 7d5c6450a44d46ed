"""The lessons' pictures: the manual's examples, their figures against the oracle, and their errors."""

import json
import re
from fractions import Fraction
from functools import cache
from pathlib import Path

import oracle
import pytest
from browsing import visit, watched_tab

import akq
from akq.errors import InputError
from akq.notation.tables import parse_toml
from akq.web.lesson.pictures import KINDS, picture
from akq.web.lesson.scene import Stage
from akq.web.lesson.versions import Versions

MANUAL = (Path(__file__).parent.parent / "docs/pictures.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"^```toml\n# (\S+)\.lesson\.toml\n(.*?)^```$", MANUAL, re.DOTALL | re.MULTILINE)
EXAMPLES = [(game, parse_toml(block)["screen"]["picture"]) for game, block in BLOCKS]
SPILLS = """figure => [...figure.querySelectorAll("*")].filter(each => {
    const box = each.getBoundingClientRect();
    return box.left < 0 || box.right > innerWidth;
}).length"""
COUNTED = ("deals", "ranges", "combos", "tally")  # from vectors, which a fast solution has as floats
VERSIONS = {"timid": {"play": "hero bet=0"}}
solved = cache(akq.solve)


@cache
def scene(game):
    return Stage(Versions(solved(game), akq.load), VERSIONS, {}).scene("usual")


def drawn(game, kind, **keys):
    return picture({"kind": kind, "alt": "A picture.", **keys}, scene(game))


def example(kind):
    game, keys = next(each for each in EXAMPLES if each[1]["kind"] == kind)
    return picture(keys, scene(game))


def number(text):
    return Fraction(text.replace("−", "-"))


def entry(amount, **keys):
    return {"label": "Some", "amount": amount, **keys}


def test_the_manual_has_an_example_of_every_kind():
    assert {keys["kind"] for _, keys in EXAMPLES} == set(KINDS)


@pytest.mark.parametrize("game", ["akq", "kuhn", "draw", "rake", "bubble", "traps"])
@pytest.mark.parametrize("player", [0, 1])
def test_each_deal_is_worth_what_the_oracle_finds(game, player):
    solution = solved(game)
    rules, strategy = solution.game, solution.strategy
    table = drawn(game, "deals", player=oracle.NAMES[player], style="fraction")
    shown = {tuple(face["name"] for [face] in row["cards"]): row["figures"][-1] for row in table["rows"]}
    expected = {
        (hands[player].name, hands[1 - player].name): oracle.walk(
            rules, strategy, rules.tree.nodes[0], [(hands, 1)], None, player
        )
        for hands, _ in oracle.deals(rules)
    }
    assert {deal: number(text) for deal, text in shown.items()} == expected
    assert number(table["footer"][-1]) == oracle.value(rules, strategy, player)


@pytest.mark.parametrize(("game", "keys"), [each for each in EXAMPLES if each[1]["kind"] in COUNTED])
def test_a_fast_solution_is_drawn_too(game, keys):
    fast = Stage(Versions(akq.solve(game, method="fast"), akq.load), {}, {}).scene("usual")
    assert json.loads(json.dumps(picture(keys, fast))).keys() == picture(keys, scene(game)).keys()


def test_deals_derive_the_value_of_the_akq_game():
    table = drawn("akq", "deals", against="timid")
    assert [row["figures"][1] for row in table["rows"]] == ["+1/6", "0", "0", "0", "−1/6", "+1/6"]
    assert table["rows"][0]["endings"] == ["bet 1/2, fold (2/3): +1/2", "bet 1/2, call (1/3): +1"]
    assert table["footer"] == ["Average", "+1/36", "+1/36"]


def test_what_is_left_of_a_range_is_what_the_oracle_brings_there():
    solution = solved("three-streets")
    rules = solution.game
    prior = {hands[0].name: chance for hands, chance in oracle.deals(rules)}
    for node in rules.tree.nodes:
        hero, _ = drawn("three-streets", "ranges", line=node.name)["ranges"]
        arriving = {hands[0].name: p for hands, p in oracle.arrivals(rules, solution.strategy, node, 1)}
        expected = [float(arriving.get(name, 0) / chance) for name, chance in prior.items()]
        assert [hand["size"] for hand in hero["hands"]] == pytest.approx(expected, abs=1e-4)


def test_a_continuous_range_is_outlined_from_the_worst_hand_up():
    hero, _ = drawn("zero-one", "ranges", line="bet")["ranges"]
    widths, heights = zip(*hero["columns"], strict=True)
    assert heights == (1, 0, 0, 1)
    assert [width / sum(widths) for width in widths] == pytest.approx([1 / 9, 4 / 9, 2 / 9, 2 / 9], abs=1e-4)


def test_prizes_are_those_of_every_order_of_finishing():
    points = example("prizes")["points"]
    assert [point["chips"] for point in points] == ["0", "10", "30"]
    for point in points[1:]:
        chips = int(point["chips"])
        worth, *_ = oracle.icm((chips, 30 - chips, 15), (65, 35))
        assert float(point["prize"]) == pytest.approx(float(worth), abs=0.05)


def test_the_pot_grows_as_the_oracle_counts_it():
    rules = solved("geometric").game
    line = scene("geometric").node("bet 25%, call, all-in, call").line
    [pyramid] = drawn("geometric", "growth", lines=[{"line": "bet 25%, call, all-in, call"}])["lines"]
    pots = [sum(oracle.chips_put_in(rules, line[:end])[0]) for end in (0, 3, len(line))]
    assert [number(step["pot"].split()[-1]) for step in pyramid["steps"]] == pots
    widths = [step["before"] + 2 * step["each"] for step in pyramid["steps"]]
    assert widths == pytest.approx([float(pot / pots[-1]) for pot in pots], abs=1e-3)


def test_the_combos_left_are_those_that_can_be_dealt():
    rows = example("combos")["rows"]
    left = {
        "".join(face["name"] + face["suit"] for face in combo["cards"])
        for row in rows
        for combo in row["combos"]
        if not combo["struck"]
    }
    dealt = oracle.deals(solved("river-blockers").game)
    assert left == {villain.name for (hero, villain), _ in dealt if hero.name == "AhJd"}
    assert [row["text"] for row in rows] == ["2 of 7 left", "18 of 18 left"]


def test_the_bluffs_of_a_tally_reach_the_price():
    tally = example("tally")
    assert [item["text"] for item in tally["rows"][0]["items"]] == ["3 (75%)", "1 (25%)"]
    assert (tally["slots"], tally["price"]) == (6, {"label": "a call needs 25%", "at": 0.75})


def test_scales_are_level_only_at_indifference():
    def tilt(left, right):
        return drawn("akq", "balance", left=entry(left), right=entry(right), most=1)["tilt"]

    assert example("balance")["tilt"] == 0
    assert (tilt(-1, 0), tilt(5, 0)) == (1, -1)
    assert 0.05 < tilt(0, "1/1000") < tilt(0, "1/2")


def test_a_scale_keeps_still_but_cuts_nothing_short():
    def bar(amount):
        [only] = drawn("akq", "bars", bars=[entry(amount)], low=-1, high=3)["bars"]
        return only["start"], only["size"]

    assert [bar(1), bar(-1), bar(7)] == [(0.25, 0.25), (0, 0.25), (0.125, 0.875)]


def test_a_rung_is_told_by_its_side_of_the_water():
    rungs = [entry(amount) for amount in (3, 2, 1)]
    ladder = drawn("akq", "ladder", rungs=rungs, water=entry(2), above="dry", below="wet")
    assert [rung["note"] for rung in ladder["rungs"]] == ["dry", "", "wet"]


@pytest.mark.parametrize(
    ("game", "keys", "message"),
    [
        ("akq", {"kind": "pies"}, "kind: unknown kind of picture 'pies'. Did you mean 'pie'?"),
        ("akq", {"kind": "deals"}, "'alt' is missing."),
        ("akq", {"kind": "pie", "slice": []}, "unknown key 'slice'. Did you mean 'slices'?"),
        ("akq", {"kind": "pie", "slices": []}, "slices: there is room for from 1 to 12, not 0."),
        ("akq", {"kind": "pie", "slices": [entry(0)]}, "slices: they are all zero"),
        ("akq", {"kind": "pie", "slices": [entry(1), entry(-1)]}, "slice 2: amount: '-1' is −1, and cannot"),
        ("akq", {"kind": "bars", "bars": [{"amount": 1}]}, "bar 1: 'label' is missing."),
        ("akq", {"kind": "bars", "bars": [entry(1, paint="red")]}, "bar 1: paint: unknown paint 'red'."),
        ("akq", {"kind": "bars", "bars": [entry(1, card="Z")]}, "bar 1: card: unknown card 'Z'."),
        (
            "akq",
            {"kind": "bars", "bars": [entry(1, label="Wins 25%")]},
            "bar 1: label: the figure 25% is typed",
        ),
        ("akq", {"kind": "tally", "cards": [{"card": "A", "count": 99}]}, "a row has room for 52 cards"),
        (
            "akq",
            {"kind": "tree", "branches": [{"label": "A", "chance": 2}]},
            "chance: must be between 0 and 1",
        ),
        ("akq", {"kind": "range", "line": "bet, call"}, "line: nobody has a choice there."),
        ("akq", {"kind": "range", "line": "bet", "view": "grid"}, "view: unknown view of this range 'grid'."),
        ("akq", {"kind": "prizes", "line": "bet"}, "this game has no prizes."),
        ("bubble", {"kind": "prizes", "line": "start"}, "line: nobody faces a bet there."),
        ("zero-one", {"kind": "deals"}, "a table of deals needs a toy deck"),
        ("river-blockers", {"kind": "combos", "holding": "KhQd"}, "holding: nobody can hold 'KhQd'"),
    ],
)
def test_errors_name_the_key_and_the_cause(game, keys, message):
    with pytest.raises(InputError, match=re.escape(message)):
        picture(keys, scene(game))


@pytest.mark.browser
def test_every_example_is_drawn_within_a_phone_and_is_named(browser, tmp_path):
    screens = [
        f'[versions.game{at}]\ngame = "{game}"\n'
        f'[[screen]]\nkind = "tell"\ntitle = "A picture"\nversion = "game{at}"\n{block}'
        for at, (game, block) in enumerate(BLOCKS, 1)
    ]
    lesson = tmp_path / "all.lesson.toml"
    lesson.write_text('title = "All"\ngame = "akq"\n' + "".join(screens), encoding="utf-8")
    page = akq.page(lesson, tmp_path / "all.html")
    with watched_tab(browser, tmp_path.as_uri(), viewport={"width": 320, "height": 640}) as tab:
        for at, (game, keys) in enumerate(EXAMPLES, 1):
            visit(tab, f"{page.as_uri()}#step={at}")
            drawing = tab.locator("main").get_by_label(picture(keys, scene(game))["alt"], exact=True)
            assert drawing.bounding_box()["height"] > 60, keys["kind"]
            assert drawing.evaluate(SPILLS) == 0, keys["kind"]
            assert not re.search("undefined|NaN|null", drawing.inner_html()), keys["kind"]
