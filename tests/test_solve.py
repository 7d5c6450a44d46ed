"""The exact solver: published answers, closed forms, and the pair-by-pair oracle."""

from fractions import Fraction as F

import oracle
import pytest
from examples import AWKWARD, PLAIN, R3, TOY_GAMES, random_game, random_river
from hypothesis import example, given
from hypothesis import strategies as st

import akq


def bluff_and_call(solution, bet):
    strategy = solution.strategy
    return strategy["hero"]["check"]["Q"][f"bet {bet}"], strategy["villain"][f"check, bet {bet}"]["K"]["call"]


@given(st.fractions(F(1, 10**12), 3, max_denominator=10**18))
@example(F(1, 2))
@example(F(1))
@example(F(1, 10**9))
@example(F(10**6))
@example(F(1, 10**59))
@example(F(10**59))
@example(F("0.41421356237309503"))
@example(1 - F(1, 10**13))
@example(1 + F(1, 10**13))
@example(1 - F(1, 10**40))
def test_the_akq_game_matches_its_closed_form(bet):
    solution = akq.solve(akq.load("akq", bet=bet))
    paying = bet < 1
    assert bluff_and_call(solution, bet) == (paying * bet / (1 + bet), paying * (1 - bet) / (1 + bet))
    assert solution.value == paying * bet * (1 - bet) / (6 * (1 + bet))
    hero, villain = solution.strategy["hero"]["check"], solution.strategy["villain"][f"check, bet {bet}"]
    assert hero["A"][f"bet {bet}"] == hero["K"]["check"] == villain["A"]["call"] == villain["Q"]["fold"] == 1
    assert solution.exploitability == oracle.exploitability(solution.game, solution.strategy) == 0


@pytest.mark.parametrize(
    ("name", "overrides", "value"),
    [
        ("akq", {}, "1/36"),
        ("akqj", {}, "1/12"),
        ("polar", {}, "1/4"),
        ("polar", {"bet": 7}, "7/16"),  # n / (2(1 + n))
        ("kuhn", {}, "1/18"),  # Kuhn (1950)
        ("one-card", {}, "5/78"),
        ("one-card", {"deck": 100}, "1121/19800"),
        ("one-card", {"deck": 1000}, "111221/1998000"),
        ("block-bet", {}, "1/10"),  # The Mathematics of Poker, 15.2
        ("von-neumann", {}, "1/9"),
        ("three-streets", {}, "3/2"),
    ],
)
def test_published_values(name, overrides, value):
    solution = akq.solve(akq.load(name, **overrides))
    assert (solution.exact, solution.value, solution.exploitability) == (True, F(value), 0)


def both(**sizes):
    return {"hero": sizes, "villain": sizes}


@pytest.mark.parametrize(
    ("keys", "value"),
    [
        ({"deck": "K Q J", "pot": 2, **both(bets=[1], raises=[1])}, "1/18"),
        ({"deck": "A K Q", "pot": 4, **both(bets=[1, 2])}, "1/18"),
        ({"deck": "A K Q", "streets": 2, **both(bets=["25%"]), "max_raises": 0}, "11/1200"),
        ({"deck": 200, "hero": {"bets": ["1/2"]}}, "1/20"),
        ({"deck": 6, **both(bets=["50%", "100%"], raises=["100%"])}, "7/180"),
        ({"deck": 30, **both(bets=["50%", "100%"], raises=["100%"])}, "4177/115884"),
        (R3, "970530699150/97021669283"),
    ],
)
def test_values_that_other_solvers_found(keys, value):
    assert akq.solve(akq.build(**keys), method="exact").value == F(value)


def test_leduc_matches_openspiels_tests():
    assert float(akq.solve("leduc").value) == pytest.approx(0.085606424078, abs=1e-11)


def test_published_frequencies():
    assert bluff_and_call(akq.solve("polar"), 1) == (F(1, 2), F(1, 2))
    assert akq.solve("block-bet").strategy["villain"]["start"]["K"]["bet 1"] == F(2, 5)
    villain = akq.solve("kuhn").strategy["villain"]
    bluff = villain["start"]["J"]["bet 1"]
    assert 0 <= bluff <= F(1, 3)
    assert (villain["start"]["K"]["bet 1"], villain["check, bet 1"]["Q"]["call"]) == (
        3 * bluff,
        bluff + F(1, 3),
    )


def check_against_the_oracle(game):
    solution = akq.solve(game, method="exact")
    strategy = solution.strategy
    assert oracle.value(game, strategy) == solution.value
    assert oracle.exploitability(game, strategy) == solution.exploitability == 0
    for node in game.tree.decisions:
        for hand, row in strategy[oracle.NAMES[node.player]][node.name].items():
            assert sum(row.values()) == 1
            assert min(row.values()) >= 0
            if "fold" not in row:
                continue
            # Against every hand it can be dealt with, however the betting went.
            everyone = [each for each in oracle.deals(game) if each[0][node.player].name == hand]
            for end in (i + 1 for i, action in enumerate(node.line) if action.kind == "deal"):
                everyone = [
                    (hands, p) for hands, p in everyone if oracle.card_chance(game, hands, node.line[:end])
                ]
            equity = oracle.equity(game, everyone, node.line, node.player)
            assert not (equity == 1 and row["fold"])
            assert not (equity == 0 and row["call"] and not game.tree.nodes[node.children[1]].children)
    return solution


@pytest.mark.parametrize("name", TOY_GAMES)
def test_the_catalogue_against_the_oracle(name):
    assert akq.solve(name).exact
    check_against_the_oracle(akq.load(name))


@pytest.mark.parametrize("numbers", [PLAIN, AWKWARD], ids=["plain", "awkward"])
@pytest.mark.parametrize("seed", range(40))
def test_random_games_against_the_oracle(seed, numbers):
    check_against_the_oracle(random_game(seed, numbers))


@pytest.mark.parametrize("seed", range(6))
def test_random_rivers_against_the_oracle(seed):
    check_against_the_oracle(random_river(seed, classes=3))


@pytest.mark.parametrize("seed", range(15))
def test_evs_are_conditional_on_the_hand_and_line(seed):
    game = random_game(seed)
    solution = akq.solve(game)
    for node in game.tree.decisions:
        player = oracle.NAMES[node.player]
        for hand, row in solution.ev[player][node.name].items():
            for action, ev in row.items():
                expected = oracle.ev(game, solution.strategy, node, hand, action)
                if expected is None:
                    assert hand in solution.off_path[player][node.name]
                else:
                    assert ev == expected
            if solution.off_path[player].get(node.name, {}).get(hand) == "own" and None not in row.values():
                mix = solution.strategy[player][node.name][hand]
                assert sum(mix[action] * row[action] for action in row) == max(row.values())


def test_a_hand_checked_down_is_worth_its_share_of_the_pot():
    assert akq.solve(akq.load("akq", pot=200)).ev["hero"]["check"]["A"]["check"] == 100


def test_a_bluff_catcher_does_not_shove_for_no_reason():
    game = akq.build(
        board="2c2d2h3c3d",
        pot=100,
        stack=100,
        hero={"range": "KK", "bets": ["all-in"]},
        villain={"range": "AA,QQ", "bets": ["all-in"]},
    )
    solution = akq.solve(game)
    assert {row["check"] for row in solution.strategy["hero"]["check"].values()} == {1}
    assert akq.explain(solution).freedom["hero"]["check"]["KsKh"]["bet 100"] == (0, F(1, 2))


def test_an_unused_size_has_a_marked_reply_that_deters_it():
    solution = akq.solve(akq.load("polar", bet=[1, 2]))
    assert F(1, 2) <= solution.strategy["villain"]["check, bet 1"]["K"]["call"] <= F(2, 3)
    assert solution.off_path["villain"] == {"check, bet 1": {"K": "opponent"}}
    assert "Villain, after bet 1 · pot 2 · 1 to call (off the path)" in str(solution)


def test_hands_play_in_runs():
    solution = akq.solve(akq.load("akq", deck=100))
    bets = [row["bet 1/2"] for row in solution.strategy["hero"]["check"].values()]
    calls = [row["call"] for row in solution.strategy["villain"]["check, bet 1/2"].values()]
    assert bets == [1] * 30 + [0] * 60 + [1] * 10
    assert calls == sorted(calls, reverse=True)
    assert "71 to 100" in str(solution)


def test_alike_suits_play_alike():
    game = akq.load("akq", board="Ks Kh 7s 7h 2d", hero="AA, 22, QJs", villain="TT, 98s", bet="75%")
    bets = akq.solve(game).strategy["hero"]["check"]
    assert bets["QsJs"] == bets["QhJh"] == bets["QdJd"] == bets["QcJc"]


def test_the_same_input_gives_the_same_output():
    assert akq.solve("leduc").to_json() == akq.solve("leduc").to_json()


def test_a_game_with_no_choices_is_checked_down():
    game = akq.build(deck="A K Q", hero={"range": "A, K"})
    assert akq.solve(game).value == akq.solve(game, method="fast").value == F(1, 4)
    assert akq.grade(game).nash_conv == 0
    assert "Nobody has" in str(akq.explain(game))


def test_the_default_method_follows_the_size():
    assert akq.solve("river").method == "exact"
    assert akq.solve(akq.load("kuhn", deck=30_000), accuracy="1%").method == "fast"
