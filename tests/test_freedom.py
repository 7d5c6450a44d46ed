"""The interval that each frequency may take across equilibria."""

from fractions import Fraction as F

import oracle
import pytest
from examples import random_game

import akq
from akq.solvers.lp import dictionary


def test_below_the_pot_every_frequency_is_unique():
    solution = akq.solve()
    for player, lines in akq.explain(solution).freedom.items():
        for line, hands in lines.items():
            for hand, row in hands.items():
                assert row == {action: (f, f) for action, f in solution.strategy[player][line][hand].items()}


@pytest.mark.parametrize(
    ("game", "place", "interval"),
    [
        (akq.load(bet=1), ("hero", "check", "Q", "bet 1"), (0, F(1, 2))),
        (akq.load(bet=2), ("villain", "check, bet 2", "A", "fold"), (0, F(1, 3))),
        (akq.load("kuhn"), ("villain", "start", "J", "bet 1"), (0, F(1, 3))),
        (akq.load("kuhn"), ("villain", "start", "K", "bet 1"), (0, 1)),
        (akq.load("kuhn"), ("villain", "check, bet 1", "Q", "call"), (F(1, 3), F(2, 3))),
        (akq.load("polar", bet=[1, 2]), ("villain", "check, bet 1", "K", "call"), (F(1, 2), F(2, 3))),
        (akq.load("three-streets"), ("hero", "check, check, check", "A", "bet 2"), None),
    ],
)
def test_known_intervals(game, place, interval):
    player, line, hand, action = place
    assert akq.explain(game).freedom[player][line][hand][action] == interval


@pytest.mark.parametrize("seed", range(12))
def test_a_lock_is_free_just_as_far_as_the_interval_goes(seed):
    game = random_game(seed, streets=1)
    solution = akq.solve(game)
    freedom = akq.explain(solution).freedom
    first = [node for node in game.tree.decisions if len(node.line) <= 1]  # each hand's first decision
    for node in first[:2]:
        player = oracle.NAMES[node.player]
        for hand, row in list(freedom[player][node.name].items())[:3]:
            action, (low, high) = list(row.items())[-1]
            for frequency in {low, high, low / 2, (high + 1) / 2}:
                locked = akq.solve(game, locks=f"{player} {hand} {action}={frequency} after {node.name}")
                assert (locked.value == solution.value) == (low <= frequency <= high)


def test_a_large_game_answers_for_what_is_asked():
    solution = akq.solve(akq.load("kuhn", deck=200))
    assert akq.explain(solution).freedom == {"hero": {}, "villain": {}}
    freedom = akq.explain(solution, line="bet 1", hand="200, 1").freedom
    assert freedom["hero"] == {
        "bet 1": {"200": {"fold": (0, 0), "call": (1, 1)}, "1": {"fold": (1, 1), "call": (0, 0)}}
    }


@pytest.mark.parametrize("stall", [0, dictionary.STALL])
@pytest.mark.parametrize("seed", range(6))
def test_a_reduced_face_has_the_intervals_of_the_whole_program(seed, stall, monkeypatch):
    game = random_game(seed, streets=1 + seed % 2)
    monkeypatch.setattr(dictionary, "STALL", stall)
    reduced = akq.explain(game).freedom
    monkeypatch.setattr("akq.analysis.freedom.REDUCED_CELLS", 0)
    assert reduced["villain"] or reduced["hero"]
    assert akq.explain(game).freedom == reduced
