"""Running the kernel: in what precision, when to measure, and when to give up."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import DTypeLike

from akq.model.numbers import Vector
from akq.model.rules import PLAYERS
from akq.model.strategy import Locks, Profile
from akq.model.tree import Tree
from akq.solvers.fast import layout, loops, threads
from akq.solvers.fast.seat import BARRED, Seat

DUST = 3  # times the accuracy: a frequency this small is dropped, unless the action is still being played
MOST_DUST = 1e-3
# Of the pot: about the least exploitability that single precision can make out, and what each hand adds to
# that in a long running sum.
SINGLE_ROUNDING, ROUNDING_A_HAND = 5e-7, 5e-9
SINGLE_POTS = 1e9  # the largest pot that single precision takes, in starting pots

# Work is counted in hands x nodes x iterations, not by the clock, so every run stops at the same place.
THREADED_WORK = 2_000_000  # in one iteration: with less, waking a second thread costs more than it saves
BATCH_WORK = 400_000_000  # between reports, and chances to press Ctrl-C
BATCH_ITERATIONS = 1000  # as many as single precision can add up
LEAST_WORK, LEAST_ITERATIONS = 500_000_000, 10_000  # before giving up
PATIENCE = 8  # give up when the iterations have grown by this factor and the exploitability has not halved
MOST_ITERATIONS = 10_000_000

# The first iterations stray into pots that may be 10^14 times the first, and regrets of that size would take
# as long to undo. So in a deep game they are cut down to these many times their own decision's pot.
DEEP_POTS, WILD_ITERATIONS = 100, 2000
MOST_REGRET, LEAST_REGRET = 3, -30

Watch = Callable[[int, float], None]


class Seated:
    """Two seats in the kernel, and the iterations so far. In a deep game, each has its sequences' pots."""

    def __init__(self, seats: list[Seat], pots: list[Vector]) -> None:
        self.seats, self.pots, self.iterations = seats, pots, 0
        nodes = sum(len(seat.scratch) for seat in seats)
        self.work = nodes * sum(len(seat.weight) for seat in seats)
        self.work += sum(len(seat.chunks) * seat.pairs.size for seat in seats)
        self._measure = loops.measure.given(*seats)
        self._measure(0, 0, 0.0)  # which lays out the opening mixes

    def advance(self, iterate: Callable[[int, int], object], most: int, dust: float) -> float:
        """Run one batch of iterations, and return the kernel's estimate of the exploitability."""
        done = self.iterations
        is_wild = self.pots and done < WILD_ITERATIONS
        if is_wild:
            most = min(most, max(done // 4, 8))
        self.iterations += min(most, BATCH_ITERATIONS, 1 + BATCH_WORK // self.work)
        iterate(done, self.iterations)
        if is_wild:
            for pots, seat in zip(self.pots, self.seats, strict=True):
                regret = seat.regret
                regret.clip(LEAST_REGRET * pots, MOST_REGRET * pots, out=regret, where=regret > BARRED)
        return max(self._measure(done, self.iterations, dust), 0.0)


class Run:
    """The search for one game's equilibrium, which can be taken further. Accuracies are shares of the pot."""

    def __init__(self, tree: Tree, locks: Locks, accuracy: float, watch: Watch | None = None) -> None:
        seats = layout.seats(tree, locks, precision_for(tree, accuracy))
        self.game = Seated(seats, pots_if_deep(tree))
        self._tree, self._locks, self._watch = tree, locks, watch
        self._halved_at, self._halved_to, self.dust = 0, np.inf, 0.0
        self.estimate = np.inf  # of the exploitability, in the kernel's own precision

    @property
    def iterations(self) -> int:
        return self.game.iterations

    @property
    def is_stuck(self) -> bool:
        patience = max(PATIENCE * self._halved_at, LEAST_ITERATIONS, LEAST_WORK // self.game.work)
        return self.iterations >= min(patience, MOST_ITERATIONS)

    def within(self, accuracy: float) -> Profile:
        """A profile that the kernel finds to be this close, or wherever it had got to when it stuck."""
        game = self.game
        is_threaded = game.work >= THREADED_WORK and threads.is_allowed()
        hero, villain = game.seats
        iterate = (
            partial(threads.iterate, hero, villain) if is_threaded else loops.iterate.given(hero, villain)
        )
        self.dust = min(DUST * accuracy, MOST_DUST)
        while True:
            batch = _batch(self.iterations, self.estimate / accuracy)
            self.estimate = game.advance(iterate, batch, self.dust)
            if self._watch:
                self._watch(self.iterations, self.estimate)
            if self.estimate < self._halved_to / 2:
                self._halved_at, self._halved_to = self.iterations, self.estimate
            if self.estimate <= accuracy or self.is_stuck:
                return layout.profile(self._tree, self._locks, game.seats)


def pots_if_deep(tree: Tree) -> list[Vector]:
    is_deep = max(node.pot for node in tree.endings) > DEEP_POTS * tree.nodes[0].pot
    return [layout.pots(tree, player) for player in PLAYERS] if is_deep else []


def _batch(done: int, excess: float) -> int:
    """The iterations to run before measuring again, when the exploitability is `excess` times too high."""
    # It falls about as 1 / iterations^2 at best. A measurement costs about two iterations.
    growth = min(excess**0.5 - 1, 1.0)
    return max(int(done * growth), done // 40, 8)


def precision_for(tree: Tree, accuracy: float) -> DTypeLike:
    """Single, which is faster, unless its rounding or its range would get in the way."""
    matchup = tree.matchups[0]
    hero, villain = (mass.sum() for mass in matchup.float_masses)
    rounding = max(SINGLE_ROUNDING, ROUNDING_A_HAND * max(map(tree.hands, PLAYERS)))
    # Blocked hands are subtracted from the whole range, which magnifies rounding if nearly all are blocked.
    rounding *= hero * villain * float(matchup.chance)
    small = max(node.pot for node in tree.nodes) <= SINGLE_POTS * tree.nodes[0].pot
    return np.float32 if small and rounding <= accuracy else np.float64
