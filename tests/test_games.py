"""Game files and overrides: what they mean, and how they are refused."""

from fractions import Fraction as F

import pytest
from examples import R1, R2, random_game, random_river

import akq

KUHN = 'pot = 2\ndeck = "K Q J"\n[hero]\nbets = [1]\n[villain]\nbets = [1]\n'


def actions(game, line):
    return [str(action) for action in game.tree.by_line[line].actions]


def half_street(**keys):
    return akq.build(**{"deck": "A K Q", "hero": {"bets": [1]}, **keys})


def test_raises_by_share_of_the_pot():
    game = half_street(pot=5, hero={"bets": [3]}, villain={"raises": ["50%", "75%", "100%"]})
    assert actions(game, "check, bet 3") == ["fold", "call", "raise to 17/2", "raise to 45/4", "raise to 14"]


def test_raises_by_chips_and_by_multiples():
    game = half_street(hero={"bets": [2], "raises": ["2x"]}, villain={"raises": [1, "2.5x"]}, max_raises=2)
    assert actions(game, "check, bet 2")[2:] == ["raise to 3", "raise to 5"]
    assert actions(game, "check, bet 2, raise to 3")[2:] == ["raise to 6"]
    assert actions(game, "check, bet 2, raise to 3, raise to 6") == ["fold", "call"]


def test_no_size_is_lost_and_equal_ones_merge():
    game = half_street(pot=60, stack=166, hero={"bets": [5, "50%", 10, 30, 500, "all-in"]})
    assert actions(game, "check") == ["check", "bet 5", "bet 10", "bet 30", "bet 166"]


def test_geometric_sizes_are_rounded_and_say_so():
    game = half_street(stack=10, streets=3, hero={"bets": ["geo"]})
    assert actions(game, "check")[1] == "bet 879/1000"  # (21 ** (1/3) - 1) / 2 = 0.87946
    assert actions(game, "check, check, check")[1] == "bet 1791/1000"  # (21 ** (1/2) - 1) / 2 = 1.79129
    assert actions(game, "check, check, check, check, check")[1] == "bet 10"
    assert "rounded" in str(akq.solve(game))


def test_only_rivers_have_a_minimum_raise():
    sizes = {"hero": {"bets": [10]}, "villain": {"raises": [1]}}
    assert actions(akq.build(deck=3, **sizes), "check, bet 10")[2] == "raise to 11"
    assert actions(akq.build(board="Qs Jh 2h 8d 3c", **sizes), "check, bet 10")[2] == "raise to 20"


def test_the_reference_rivers_have_their_published_shape():
    for keys, shape in ((R1, (24, 45, 1081, 1081)), (R2, (14, 25, 275, 279))):
        game = akq.build(**keys)
        decisions = len(game.tree.decisions)
        assert (decisions, len(game.tree.nodes) - decisions, *map(len, game.ranges)) == shape


def test_a_public_card_is_part_of_the_line():
    assert actions(akq.load("leduc"), "check, bet 2, call, deal K") == ["check", "bet 4"]


def test_bet_replaces_sizes_only_where_a_player_may_bet():
    game = akq.load("three-streets", bet=["1/4", "100%"])
    assert game == akq.load("three-streets", bet="1/4, 100%")
    assert "start" not in game.tree.by_line
    assert actions(game, "check, check, check") == ["check", "bet 1/4", "bet 4"]


def test_a_hand_of_weight_zero_is_left_out():
    assert (
        akq.load("akq", hero="A, K:0, Q") == akq.load("akq", hero="A, Q") == akq.load(hero={"A": 1, "Q": 1})
    )


@pytest.mark.parametrize(
    "typed", [F(1, 10), 0.1, "0.1", ".1", "1/10", " 1 / 10 ", "$0.10", "1e-1", "10^-1", "10 %"]
)
def test_numbers_are_exact_however_typed(typed):
    assert actions(akq.load("akq", bet=typed), "check")[1] == "bet 1/10"


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + KUHN,
        KUHN.replace("\n", "\r\n"),
        KUHN.replace("\n", "\r"),
        KUHN.replace("K Q J", "K, Q, J"),
        KUHN.replace('"K Q J"', '["K", "Q", "J"]'),
        KUHN.replace("[1]", '"$1.00"').replace("2", "2.0"),
        KUHN.replace("[hero]", '[hero]\nrange = "k q; j:100 %"'),
        "format = 1\n" + KUHN.replace("[hero]", '[hero]\nrange = "J+"'),
    ],
)
def test_files_as_people_save_them(text, tmp_path):
    (tmp_path / "mine.toml").write_bytes(text.encode())
    assert akq.load(tmp_path / "mine.toml") == akq.load("kuhn")


def test_accents_match_however_they_are_encoded():
    game = half_street(deck="Caf\u00e9 Th\u00e9", villain={"range": "CAFE\u0301"})
    assert [hand.name for hand in game.ranges[1]] == ["Café"]


def test_counted_decks_take_spans_either_way():
    games = [
        half_street(deck=13, villain={"range": text}) for text in ("11-13", "13 to 11", "11+", "13,12,11")
    ]
    assert {tuple(hand.name for hand in game.ranges[1]) for game in games} == {("13", "12", "11")}


@pytest.mark.parametrize(
    "game", [*akq.games().values(), *map(random_game, range(20)), *map(random_river, range(5))]
)
def test_an_exported_game_file_reads_back(game, tmp_path):
    assert akq.load(akq.export(game, tmp_path / "game.toml")) == game == akq.build(**game.to_json())


def test_every_catalogue_game_has_a_lesson_and_a_source():
    assert next(iter(akq.games())) == "akq"
    assert all(game.name and game.about and game.source for game in akq.games().values())


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"stak": 5}, "unknown key 'stak'. Did you mean 'stack'"),
        ({"hero": {"bet": [1]}}, "hero: unknown key 'bet'. Did you mean 'bets'"),
        ({"hero": {"range": "A, J"}}, "hero.range: unknown hand 'J'"),
        ({"hero": {"range": "A"}, "villain": {"range": "A"}}, "never be dealt together"),
        ({"hero": {"range": "A:0"}}, "hero.range: 'A:0' holds no hand"),
        ({"hero": {"range": "A:0,5"}}, "decimal comma"),
        ({"hero": {"bets": ["all-in"]}}, "hero.bets: 'all-in' needs a stack"),
        ({"hero": {"bets": ["2x"]}}, "is for raises"),
        ({"hero": {"bets": "1,5"}}, "has a comma"),
        ({"pot": True}, "pot: 'True' is not a number"),
        ({"deck": "AKQ"}, "Separate cards with spaces"),
        ({"deck": "K Q K"}, "copies of 'K' are apart"),
        ({"deck": "1,000"}, "has a comma"),
        ({"deck": "1 000"}, "space in a number"),
        ({"bets": [1]}, "Write hero.bets"),
        ({"hero": {"pot": 4}}, "Move it above"),
        ({"deck": 10**9}, "from 1 to 100,000"),
        ({"independent": "yes"}, "independent: must be true or false"),
        ({"board": "Qs Jh 2h 8d 3c"}, "deck: a game with a board"),
        ({"streets": 3, "street": [{}]}, "streets: says 3"),
        ({"street": [{"hero": {"range": "A"}}]}, "street 1: hero: unknown key 'range'"),
        ({"street": [{"deal": "deck"}] * 2}, "too few cards"),
        ({"street": [{"deal": [{"name": "x", "chance": "1/2", "order": "A K Q"}]}]}, "add up to 1/2"),
        ({"street": [{"deal": [{"name": "x", "chance": 1, "order": "A K"}]}]}, "must list each of"),
        ({"streets": 20, "hero": {"bets": [1, 2, 3]}}, "too large to solve"),
        (
            {"hero": {"bets": [1], "raises": [1]}, "villain": {"raises": [1]}, "max_raises": 10**9},
            "max_raises",
        ),
        ({"format": 2}, "Upgrade akq"),
    ],
)
def test_bad_games_are_refused_by_name(keys, message):
    with pytest.raises(akq.InputError, match=message):
        half_street(**keys)
