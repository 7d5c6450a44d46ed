"""Merging neighbours and pruning only save time: the answers are those of the whole program.

Both are made to start at sizes which the oracle, and the plain method, can check.
"""

import random
from fractions import Fraction as F

import oracle
import pytest
from examples import AWKWARD, R2, R3, random_game, random_preflop, random_river, random_stakes, varied_game
from shapes import SIZES, clutter, in_book_order, played
from test_fast import random_locks
from test_rare_lines import assert_best_replies

import akq
from akq import progress
from akq.solvers import exact, large_decks, pruning, sizes, solve
from akq.solvers.lp import lifting


def long_deck(seed):
    """A game of 20 to 40 cards, perhaps with copies, weights, gaps, raises, a deck each or a public card."""
    rng = random.Random(seed)
    cards = [f"c{number}" for number in range(rng.randint(20, 40))]
    copies = rng.choice([[1], [1], [2], [1, 1, 3]])
    keys = {"deck": " ".join(card for card in cards for _ in range(rng.choice(copies)))}
    keys["independent"] = rng.random() < 0.3
    weights = rng.choice([[1], [1], [0, 1, 1, 1, 2, 3]])
    for player, bets in (("hero", [1, 2]), ("villain", [0, 1])):
        held = cards[rng.randint(0, 3) : len(cards) - rng.randint(0, 3)]
        keys[player] = {
            "range": ", ".join(f"{card}:{weight}" for card in held if (weight := rng.choice(weights))),
            "bets": rng.sample(SIZES, rng.choice(bets)),
            "raises": rng.choice([[], [], ["100%"]]),
        }
    if seed % 8 == 7:
        blank = {"name": "blank", "chance": "3/4", "order": " ".join(cards)}
        scare = {"name": "scare", "chance": "1/4", "order": " ".join(cards[-6:] + cards[:-6])}
        keys["street"] = [{"deal": [blank, scare]}]
    return akq.build(**keys)


@pytest.fixture
def merging(monkeypatch):
    """Solves with neighbours merged, however short the deck."""

    def in_runs(game, **options):
        with monkeypatch.context() as patch:
            patch.setattr(sizes, "CARDS_A_NODE", 0)
            patch.setattr(large_decks, "FIRST_RUNS", 2)
            return akq.solve(game, method="exact", **options)

    return in_runs


@pytest.fixture
def hinted(monkeypatch):
    """Solves with the fast method's hint, however small the game."""

    def pruned(game, **options):
        with monkeypatch.context() as patch:
            patch.setattr(exact, "PRUNED_ENTRIES", 0)
            patch.setattr(exact, "PRUNED_ROWS", 0)
            return akq.solve(game, method="exact", **options)

    return pruned


@pytest.mark.parametrize("seed", range(16))
def test_merged_neighbours_give_the_whole_games_value_and_best_replies(seed, merging):
    game = long_deck(seed)
    solution = merging(game)
    assert solution.value == akq.solve(game).value
    assert_best_replies(solution)


@pytest.mark.parametrize("seed", range(4))
def test_the_oracle_cannot_exploit_merged_neighbours(seed, merging):
    game = long_deck(seed) if seed % 2 else varied_game(seed, random_stakes, base=long_deck)
    solution = merging(game)
    assert oracle.exploitability(game, solution.strategy) == 0
    assert_best_replies(solution)


@pytest.mark.parametrize("lock", ["villain fold=+10%", "hero 1-100 bet=1/3", "villain 199 call=1/2"])
def test_a_large_deck_keeps_its_locks(lock, monkeypatch):
    game = akq.load("von-neumann", deck=200)
    merged = akq.solve(game, locks=lock)
    monkeypatch.setattr(sizes, "CARDS_A_NODE", 1000)
    assert merged.value == akq.solve(game, locks=lock).value != merged.unlocked.value


def test_cuts_that_floats_cannot_see_are_found_exactly(merging, monkeypatch):
    monkeypatch.setattr(large_decks, "NOISE", 1e9)
    for game in map(long_deck, (2, 3, 4)):
        assert merging(game).value == akq.solve(game).value


def test_a_large_deck_is_as_tidy_as_when_it_is_solved_whole(monkeypatch):
    game = akq.load("kuhn", deck=250)
    merged = akq.solve(game)
    monkeypatch.setattr(sizes, "CARDS_A_NODE", 1000)
    assert all(map(in_book_order, played(merged).values()))
    assert clutter(merged) == clutter(akq.solve(game))


def test_ten_thousand_cards_are_exact_by_default():
    solution = akq.solve(akq.load("kuhn", deck=10_000))
    assert (solution.method, solution.exploitability) == ("exact", 0)
    assert abs(solution.value - F(1, 18)) < F(1, 10_000)  # the value of the continuous game


def test_the_default_gives_way_to_the_fast_method_when_the_runs_multiply(monkeypatch):
    monkeypatch.setattr(solve, "ROUNDS_CELLS", 500)
    game = akq.load("kuhn", deck=2000)
    assert akq.solve(game).method == "fast"
    assert akq.solve(game, method="exact").exploitability == 0


def test_a_river_that_takes_seconds_is_fast_by_default():
    assert akq.solve(akq.build(**R2), accuracy="1%").method == "fast"


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("build", [random_game, random_river, random_preflop])
def test_a_hint_changes_no_value(build, seed, hinted):
    game = build(seed)
    solution = hinted(game)
    assert solution.value == akq.solve(game).value
    assert_best_replies(solution)


@pytest.mark.parametrize("seed", range(6))
def test_a_hint_serves_with_stakes_and_locks(seed, hinted):
    game = varied_game(seed, random_stakes)
    assert oracle.exploitability(game, hinted(game).strategy) == 0
    game = random_game(seed, streets=1)
    rules, _ = random_locks(game, seed)
    assert hinted(game, locks=rules).value == akq.solve(game, locks=rules).value


def test_actions_that_a_poor_hint_leaves_out_are_put_back(hinted, monkeypatch):
    game, told = akq.build(**R3), []
    monkeypatch.setattr(pruning, "ACCURACY", 0.1)
    expected = akq.solve(game).value
    monkeypatch.setattr(exact, "_optimal_pair", None)
    with progress.listening(lambda status, _: told.append(status)):
        assert hinted(game).value == expected
    assert "Finding the actions that are worth a closer look" in told


@pytest.mark.parametrize("numbers", [["1/3", "2/3", 1], AWKWARD])
def test_a_wrong_guess_at_a_vertex_is_noticed(numbers, monkeypatch):
    games = [random_game(seed, numbers, streets=1) for seed in range(6)]
    expected = [akq.solve(game).value for game in games]
    monkeypatch.setattr(lifting, "ALIKE", 0.05)
    assert [akq.solve(game).value for game in games] == expected
