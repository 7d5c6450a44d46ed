"""What the lab makes of its form, with no server in between."""

import json
import re
from fractions import Fraction
from urllib.parse import parse_qsl

import pytest
from examples import random_game
from serving import SMALL

import akq
from akq.web.lab.form import overridden, read_form, streets_as_fields, write_form
from akq.web.lab.jobs import answer, lab_data
from akq.web.lab.link import lab_fragment
from akq.web.lab.readings import readings

LEDUC = write_form(akq.load("leduc"))
MANY = "10%, 20%, 30%, 40%, 50%, 60%"
EVERY_SIZE = {f"{name}.{sizes}": MANY for name in ("hero", "villain") for sizes in ("bets", "raises")}


def solved(form):
    status, body = answer("solve", form)
    assert status == 200, body
    return json.loads(body)


@pytest.mark.parametrize("game", [*akq.games().values(), *map(random_game, range(30))])
def test_the_form_holds_any_game_and_nothing_in_it_goes_unused(game):
    form = write_form(game)
    assert read_form(form).to_json() == game.to_json()
    assert [each for each in overridden(form) if each["unused"]] == []


def test_a_fragment_holds_the_game_the_reads_and_the_view():
    game = akq.load("leduc", set={"name": "A & B = #1 + 5%"})
    keys = dict(parse_qsl(lab_fragment(game, ["villain fold=+10%"], line="check").removeprefix("#")))
    form = {key.removeprefix("game."): text for key, text in keys.items() if key.startswith("game.")}
    assert read_form(form) == game
    assert (form["name"], form["reads"]) == (game.name, "villain fold=+10%")
    assert (keys["view"], keys["line"]) == ("exploit", "check")


def test_odd_names_survive_in_the_streets():
    turned = [{"name": "é\\♠", "chance": "1", "order": "A=K Q"}]
    game = akq.build(deck="A K Q", street=[{"hero": {"bets": [1]}}, {"deal": turned, "max_raises": 0}])
    assert read_form(write_form(game)) == game


def test_streets_in_toml_become_fields_that_say_the_same():
    toml = """
        [[street]]
        deal = "DECK"
        hero = {bets = [0.5, "75%"], raises = "2x 3x"}
        villain.bets = []
        max_raises = 0
        [[street]]
        deal = [{name = "é", chance = 0.25, order = "Q A = K"}, {name = "b", chance = "75%", order = "A K Q"}]
        [[street]]
    """
    form = {"deck": "A A K K Q Q", "villain.bets": "1", "street": toml}
    changes = streets_as_fields(form)
    assert (changes["street"], changes["street.1.villain.bets"], changes["streets"]) == ("", "none", "3")
    assert read_form({**form, **changes}) == read_form(form)
    assert readings({**form, "street": "[[street]]\npot = 2"}) == {}
    assert streets_as_fields({**SMALL, "street": "# none", "streets": "2"}) == {"street": "", "streets": "2"}


def test_a_range_is_read_exactly_and_whole_whatever_else_is_wrong():
    form = {"board": "Ks 9", "pot": "x", "hero.range": "KK:1/3, KsKh:0, AhKs:1e-7", "villain.range": "AKx"}
    [(field, reading)] = readings(form).items()
    assert field == "hero.range"
    assert {group["text"]: len(group["hands"]) for group in reading["groups"]} == {"1/3": 5, "0.0000001": 1}
    board = "2s 3s 4d 8c 8h"
    assert akq.load("river", board=board, hero=reading["tidy"]).ranges == (
        akq.load("river", board=board, hero=form["hero.range"]).ranges
    )
    assert (
        readings({"deck": "9", "hero.range": "9, 8, 7, 6, 2:3, 1:0"})["hero.range"]["tidy"] == "6 to 9, 2:3"
    )
    spans = readings({"deck": "continuous", "hero.range": "top 25%, 0 to 1/9:50%"})["hero.range"]["spans"]
    assert spans == [["3/4", "1", "1"], ["0", "1/9", "1/2"]]


@pytest.mark.parametrize("naming", ["@{}", "{}"])
def test_a_form_never_opens_a_file(tmp_path, naming):
    path = tmp_path / "range.txt"
    path.write_text("A, Q")
    form = {**SMALL, "hero.range": naming.format(path)}
    assert (answer("solve", form).status, readings(form)) == (422, {})


def test_the_game_file_keeps_locks_and_words(tmp_path):
    usual = akq.load()
    form = lab_data(akq.solve(usual, locks=["villain K call=0", "villain Q call=0"]))["form"]
    (tmp_path / "game.toml").write_bytes(answer("game.toml", form).body)
    saved = akq.load(tmp_path / "game.toml")
    assert (saved.name, saved.about, saved.source) == (usual.name, usual.about, usual.source)
    assert (solved(form)["value"], akq.solve(saved).value) == ("+1/12", Fraction(1, 12))


def test_bets_typed_after_a_preset_with_streets_are_played():
    game = solved({**LEDUC, "villain.bets": "1"})
    assert [action["label"] for action in game["nodes"][0]["actions"]] == ["check", "bet 1"]
    [remark] = [each for each in game["overridden"] if each["field"] == "villain.bets"]
    assert (remark["unused"], "street 2" in remark["message"]) == (False, True)


def test_a_shared_stack_that_neither_player_has_is_named():
    [remark] = solved({**SMALL, "stack": "9", "hero.stack": "3", "villain.stack": "4"})["overridden"]
    assert (remark["field"], remark["unused"]) == ("stack", True)


def test_betting_that_every_street_overrides_is_named():
    streets = "[[street]]\nhero.bets = [1]\n[[street]]\nhero.bets = [2]"
    [remark] = solved({**SMALL, "street": streets})["overridden"]
    assert (remark["field"], remark["unused"]) == ("hero.bets", True)


@pytest.mark.parametrize(
    ("change", "field", "cause"),
    [
        ({"pot": "-1"}, "pot", "-1"),
        ({"deck": ""}, "deck", "a deck or a board"),
        ({"hero.bets": "1/2, huge"}, "hero.bets", "huge"),
        ({"hero.bets": "all-in"}, "hero.bets", "needs a stack"),
        ({"villain.range": "J"}, "villain.range", "J"),
        ({"hero.range": "A", "villain.range": "A"}, "", "a deck for each player"),
        ({"deck": "", "board": "Ks Ks 2h 3h 4h"}, "board", "Ks"),
        ({"board": "Ks Qs 2h 3h 4h"}, "deck", "Remove one or the other"),
        ({"independent": "maybe"}, "independent", "Tick the box"),
        ({"locks": "villain K call=2"}, "locks", "more than 1"),
        ({"locks": "villain K"}, "locks", "villain K call=3/4"),
        ({"locks": "hero K call=1"}, "locks", "cannot"),
        ({"street.2.hero.bets": "0"}, "street.2.hero.bets", "positive"),
        ({"street.1.max_raises": "none"}, "street.1.max_raises", "not a number"),
        ({"street.1.deal": "outcomes", "street.1.outcome.1.name": "x"}, "street.1.deal", "no chance"),
        ({"street.1.deal": "deck", "street.1.outcome.1.name": "x"}, "street.1.deal", "does not deal"),
        ({"street.2.deal": "deck", "streets": "two"}, "streets", "not a number"),
        ({"street.2.deal": "deck", "street": "[[street]]"}, "street", "Empty this box"),
        ({"street.1.pot": "2"}, "", "nknown field"),
        ({"deck": "", "board": "-"}, "board", "pick the five"),
        ({"hero.range": "all:0"}, "hero.range", "no hand yet"),
        ({"street": "[[street]"}, "street", "TOML"),
        ({"street": "[[street]]\nhero.bets = [0]"}, "street", "positive"),
        ({"street": "[[street]]", "streets": "2"}, "streets", "street by street"),
        ({"street": '[[street]]\ndeal = "deck"', "independent": "true"}, "street", "share one deck"),
        ({**EVERY_SIZE, "max_raises": "9", "streets": "3"}, "", "fewer raises a street"),
        ({**EVERY_SIZE, "max_raises": "4"}, "", "too large"),
        ({"rake": "120%"}, "rake", "less than 100%"),
        ({"rake_cap": "3"}, "rake_cap", "needs one"),
        ({"rake": "5%", "tournament.prizes": "2, 1", "stack": "5"}, "rake", "not raked"),
        ({"tournament.prizes": "2, 1"}, "stack", "both players' stacks"),
        ({"tournament.prizes": "3, 2, 1", "stack": "5"}, "tournament.prizes", "3 prizes for 2 players"),
        ({"tournament.others": "5", "stack": "5"}, "tournament.prizes", "list the prizes"),
        ({"hero.blind": "6", "hero.stack": "5"}, "hero.blind", "above the stack"),
        ({"villain.never": "check, fold"}, "villain.never", "no action"),
        ({"deck": "holdem", "streets": "2"}, "streets", "one street"),
        ({"deck": "holdem", "board": "Ks Qs 2h 3h 4h"}, "board", "before the flop"),
        ({"deck": "continuous", "hero.range": "1/2 to 2"}, "hero.range", "outside 0 to 1"),
        ({"game": "kuhn"}, "", "nknown field"),
    ],
)
def test_a_bad_entry_names_its_field_and_advises_no_syntax_but_the_forms(change, field, cause):
    status, body = answer("solve", {**SMALL, **change})
    fault = json.loads(body)
    assert (status, fault["field"]) == (422, field)
    assert cause in fault["message"]
    if cause != "nknown field":
        assert not re.search(r"--\w| = |max_raises|akq ", fault["message"])
