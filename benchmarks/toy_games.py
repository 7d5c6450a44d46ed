"""Time akq's exact solver beside OpenSpiel's floating-point LP, and Gambit 17's exact LP if it is installed.

    python benchmarks/toy_games.py

akq's time is the whole warm `akq.solve` of a freshly built game, choice of equilibrium and certificate
included. The peers read the same game as `.efg`, and their loading is not counted.
"""

import sys
import tempfile
import time
from fractions import Fraction
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import pyspiel
from open_spiel.python.algorithms import sequence_form_lp

import akq

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from examples import R1, R2, R3

RUNS = 5  # for akq and OpenSpiel alike
HALF_POT = {"bets": ["1/2"]}
TWO_SIZES = {"bets": ["50%", "100%"], "raises": ["100%"]}
SHAPES = {
    "W1": {"hero": HALF_POT},
    "W2": {"hero": HALF_POT, "villain": HALF_POT},
    "W3": {"hero": TWO_SIZES, "villain": TWO_SIZES},
}
SMALL, LARGE = {"W1": 50, "W2": 13, "W3": 6}, {"W1": 200, "W2": 100, "W3": 30}
KUHN_DECKS = (1000, 10_000, 100_000)
OTHER_BOARDS = ("9c 9d 6s 5s Kh", "Ad Td 7d 4c 2d")


def best_of(runs, prepare, solve):
    """The least CPU time of several runs, each on a fresh input, and the value found."""
    times = []
    for _ in range(runs):
        game = prepare()
        start = time.process_time()
        value = solve(game)
        times.append(time.process_time() - start)
    return min(times), value


def open_spiel(path):
    return best_of(
        RUNS,
        lambda: pyspiel.load_efg_game(path.read_text()),
        lambda game: sequence_form_lp.solve_zero_sum_game(game)[0],
    )


def gambit(path):
    import pygambit

    def solve(game):
        return Fraction(pygambit.nash.lp_solve(game, rational=True).equilibrium.payoffs["Hero"])

    return best_of(1, lambda: pygambit.read_efg(str(path)), solve)


def compare(shape, cards, peers, folder):
    def build():
        return akq.build(deck=cards, **SHAPES[shape])

    ours, value = best_of(RUNS, build, lambda game: akq.solve(game, method="exact").value)
    path = akq.export(build(), Path(folder, f"{shape}-{cards}.efg"))
    cells = []
    for peer in (open_spiel, gambit):
        if peer not in peers:
            cells.append("not run")
            continue
        theirs, found = peer(path)
        assert abs(found - value) <= (0 if peer is gambit else 1e-6), (peer.__name__, found, value)
        cells.append(f"{theirs:.3g} s ({theirs / ours:.1f}x)")
    print(f"| {shape}-{cards} | {value} | {1000 * ours:.1f} ms | {' | '.join(cells)} |", flush=True)


def alone():
    """Games that no peer here solves exactly in reasonable time."""
    games = {f"Kuhn, {cards:,} cards": partial(akq.load, "kuhn", deck=cards) for cards in KUHN_DECKS}
    games |= {f"{shape}-10,000": partial(akq.build, deck=10_000, **SHAPES[shape]) for shape in ("W1", "W3")}
    games["Leduc"] = partial(akq.load, "leduc")
    rivers = {"R3": R3, "R2": R2, "R1": R1}
    rivers |= {f"R2 on {board}": R2 | {"board": board} for board in OTHER_BOARDS}
    games |= {name: partial(akq.build, **keys) for name, keys in rivers.items()}
    print("\n| Game | akq, exact |\n|---|---|")
    for name, build in games.items():
        seconds, _ = best_of(2, build, partial(akq.solve, method="exact"))
        print(f"| {name} | {seconds:.2g} s |", flush=True)


def main():
    print("| Game | Value | akq, exact | OpenSpiel, float | Gambit, exact |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for shape in SHAPES:
            compare(
                shape, SMALL[shape], [open_spiel, gambit] if find_spec("pygambit") else [open_spiel], folder
            )
            compare(shape, LARGE[shape], [open_spiel], folder)
    alone()


if __name__ == "__main__":
    main()
