"""The fast solver: against other solvers' values, the exact solver, the plain evaluator and the oracle."""

import random
from fractions import Fraction

import numpy as np
import oracle
import pytest
from examples import AWKWARD, R1, R2, R3, TOY_GAMES, random_game, random_river

import akq
from akq import progress
from akq.model.alike import merge_alike
from akq.model.evaluation import Evaluation, Prospects
from akq.model.hopeless import hopeless_actions, without_hopeless
from akq.model.rules import NAMES, PLAYERS
from akq.notation.collector import Collector
from akq.notation.read_rules import plain_locks, read_rules
from akq.solvers.fast import cfr, layout, loops

RANDOM = [(random_game, seed) for seed in range(40)] + [(random_river, seed) for seed in range(12)]


def fast(game, accuracy=1e-4, **keys):
    solution = akq.solve(game, method="fast", accuracy=accuracy, **keys)
    assert solution.exploitability <= accuracy * solution.game.tree.pot
    return solution


def assert_agrees(solution, value, slack=1e-9):
    """A profile's value is no further from the game's than the two best responses gain together."""
    assert abs(solution.value - value) <= 2 * solution.exploitability + slack


def random_locks(game, seed):
    """A few rules, each on a hand and a decision of its own, with the frequency that each holds."""
    rng, held = random.Random(seed), {}
    for node in rng.sample(game.tree.decisions, min(3, len(game.tree.decisions))):
        hand, action = rng.choice(game.ranges[node.player]).name, rng.choice(node.actions)
        held[NAMES[node.player], node.name, hand, str(action)] = Fraction(rng.randint(0, 3), 3)
    return [f"{who} {hand} {action}={f} after {line}" for (who, line, hand, action), f in held.items()], held


@pytest.mark.parametrize(
    ("keys", "value", "known_to"),
    # R1 is postflop-solver's value, run far past our accuracy. R2 and R3 come from linear programs.
    [(R1, 30.9032, 2e-4), (R2, 7.7471585, 1e-7), (R3, Fraction(970530699150, 97021669283), 1e-9)],
)
@pytest.mark.parametrize("accuracy", [1e-4, 2e-6])
def test_reference_rivers(keys, value, known_to, accuracy):
    assert_agrees(fast(akq.build(**keys), accuracy), value, known_to)


@pytest.mark.parametrize(
    ("name", "overrides", "value"),
    [
        ("kuhn", {}, Fraction(1, 18)),  # Kuhn, 1950
        ("kuhn", {"deck": 1000}, Fraction(111221, 1998000)),
        ("leduc", {}, 0.085606424078),  # OpenSpiel's tests
        ("von-neumann", {}, Fraction(1, 9)),
        *(("polar", {"bet": bet}, bet / (2 + 2 * bet)) for bet in (Fraction(1, 1000), 1, 100, 1000)),
    ],
)
def test_known_toy_values(name, overrides, value):
    assert_agrees(fast(akq.load(name, **overrides)), value)


@pytest.mark.parametrize("name", [name for name in TOY_GAMES if akq.load(name).zero_sum])
def test_catalogue_to_the_finest_accuracy(name):
    assert_agrees(fast(name, 1e-7), akq.solve(name, method="exact").value)


@pytest.mark.parametrize(("make", "seed"), RANDOM)
def test_random_games_agree_with_the_exact_solver_and_make_sense(make, seed):
    game = make(seed)
    solution = fast(game)
    assert_agrees(solution, akq.solve(game, method="exact").value)
    profile = solution.study.profile
    for mix in profile.values():
        assert mix.min() >= 0
        assert mix.sum(axis=0) == pytest.approx(1, abs=1e-12)
    for at, hopeless in hopeless_actions(game.tree).items():
        assert not profile[at][hopeless].any()


@pytest.mark.parametrize(("make", "seed"), [*RANDOM[:8], *RANDOM[-2:]])
def test_what_is_reported_is_what_the_oracle_measures(make, seed):
    game = make(seed)
    solution = fast(game, 1e-2)
    assert solution.value == pytest.approx(oracle.value(game, solution.strategy), abs=1e-10)
    assert solution.exploitability == pytest.approx(oracle.exploitability(game, solution.strategy), abs=1e-10)


@pytest.mark.parametrize(("make", "seed"), RANDOM)
def test_locks_are_held_exactly_and_solved_around(make, seed):
    game = make(seed)
    rules, held = random_locks(game, seed)
    solution = fast(game, locks=rules)
    assert_agrees(solution, akq.solve(game, method="exact", locks=rules).value)
    for (who, line, hand, action), frequency in held.items():
        row = solution.strategy[who][line][hand]
        assert row[action] == float(frequency)
        assert sum(row.values()) == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize(("precision", "within"), [(np.float32, 2e-5), (np.float64, 1e-10)])
@pytest.mark.parametrize(("make", "seed"), RANDOM)
def test_kernel_agrees_with_the_plain_evaluator(make, seed, precision, within):
    game = make(seed)
    rules = read_rules(game, game.tree, random_locks(game, seed)[0])
    tree, locks, _ = merge_alike(game.tree, plain_locks(Collector(game, game.tree), rules))
    locks, pot = without_hopeless(tree, locks), float(tree.pot)
    seats = layout.seats(tree, locks, precision)
    loops.measure(*seats, 0, 0, 0.0)
    opening = layout.profile(tree, locks, seats)
    for player in PLAYERS:
        seat, mass = seats[player], tree.matchups[0].float_masses[player]
        loops.measure(*seats, 0, 0, 0.0)
        loops.sweep(seat, seats[1 - player], 0, len(seat.chunks))
        worths = Prospects.against(tree, opening, player).endings
        for nodes, table in zip(layout._chunks(tree), seat.table, strict=True):
            swept = table[: len(mass), : len(nodes)].T * mass / mass.sum() * pot
            assert swept == pytest.approx(np.array([worths[node.id] for node in nodes]), abs=within * pot)
    loops.measure(*seats, 0, 0, 0.0)
    loops.iterate(*seats, 0, 5)
    estimate = loops.measure(*seats, 0, 5, 0.0)
    plain = Evaluation(tree, layout.profile(tree, locks, seats)).exploitability(locks)
    assert estimate == pytest.approx(plain / pot, abs=within)


@pytest.mark.parametrize(
    ("bet", "bluffs", "calls"), [("1/2", 1 / 3, 1 / 3), (1, 0, 0), (2, 0, 0), ("1e6", 0, 0), ("1e50", 0, 0)]
)
def test_akq_comes_out_as_a_coach_would_teach_it(bet, bluffs, calls):
    strategy = fast(akq.load("akq", bet=bet)).strategy
    [hero], [villain] = strategy["hero"].values(), strategy["villain"].values()
    assert (hero["A"]["check"], hero["K"]["check"], villain["A"]["call"], villain["Q"]["call"]) == (
        0,
        1,
        1,
        0,
    )
    assert 1 - hero["Q"]["check"] == pytest.approx(bluffs, abs=2e-3)
    assert villain["K"]["call"] == pytest.approx(calls, abs=2e-3)


def test_ranges_that_nearly_always_block_each_other():
    game = akq.build(
        deck="A K Q", hero={"range": "K, A:1e-9, Q:1e-9", "bets": [1]}, villain={"range": "K, A:1e-9, Q:1e-9"}
    )
    assert_agrees(fast(game), akq.solve(game, method="exact").value, 1e-6)


def test_a_rare_hand_is_played_as_well_as_a_common_one():
    game = akq.build(deck="A K Q J", hero={"range": "A:1e-30, K, Q, J", "bets": ["1/2"]})
    assert fast(game).strategy["hero"]["check"]["A"]["bet 1/2"] == 1


@pytest.mark.parametrize("seed", range(20))
def test_awkward_numbers_are_solved_or_the_shortfall_is_said(seed, monkeypatch):
    monkeypatch.setattr(cfr, "MOST_ITERATIONS", 20_000)
    game, notices = random_game(seed, AWKWARD), []
    with progress.listening(lambda text, notice: notices.append(text) if notice else None):
        solution = akq.solve(game, method="fast")
    short = solution.exploitability > 1e-4 * game.pot
    assert short == any("short of" in text for text in notices)
    assert_agrees(solution, akq.solve(game, method="exact").value, 1e-9 * game.pot)


def test_an_accuracy_out_of_reach_ends_with_a_notice(run):
    ran = run("solve", "polar", "--bet", "1e20", "--method", "fast", "--json")
    assert ran.json["exploitability"] > 1e-4
    assert "short of the 0.01% asked for" in ran.err


def test_the_answer_is_the_same_every_time_and_on_two_threads(monkeypatch):
    first, again = (fast(akq.build(**R2), 1e-3) for _ in range(2))
    monkeypatch.setattr(cfr, "THREADED_WORK", 0)
    monkeypatch.setenv("NUMBA_NUM_THREADS", "2")
    threaded = fast(akq.build(**R2), 1e-3)
    assert first.strategy == again.strategy == threaded.strategy


def test_progress_is_reported_and_can_interrupt():
    statuses = []

    def listen(text, notice):
        statuses.extend([] if notice else [text])
        if len(statuses) == 3:
            raise KeyboardInterrupt

    with progress.listening(listen), pytest.raises(KeyboardInterrupt):
        fast(akq.build(**R1))
    assert all(text.startswith("Iteration") and "exploitability" in text for text in statuses)


@pytest.mark.parametrize(("cards", "accuracy"), [(30_000, 1e-5), (100_000, 1e-4)])
def test_a_long_deck_is_not_lost_in_rounding(cards, accuracy):
    statuses = []
    with progress.listening(lambda text, _: statuses.append(text)):
        solution = fast(akq.load("kuhn", deck=cards), accuracy)
    assert solution.iterations < 1000
    assert not any("exploitability 0%" in text for text in statuses)
