"""The kernel's iterations on two cores. The arithmetic is the same as on one, and so is the answer."""

import os
import sys

import numpy as np

from akq.model.rules import HERO, VILLAIN, opponent
from akq.solvers.fast import layout, loops
from akq.solvers.fast.seat import Seat


def is_allowed() -> bool:
    """Whether there is a second core to use."""
    if chosen := os.environ.get("NUMBA_NUM_THREADS"):
        return chosen.strip() != "1"
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0)) > 1
    return sys.platform != "emscripten" and (os.cpu_count() or 1) > 1


def iterate(hero: Seat, villain: Seat, done: int, until: int) -> None:
    """Do what `loops.iterate` does, handing half of each sweep and each walk to a second thread."""
    from concurrent.futures import ThreadPoolExecutor

    seats = hero, villain
    spares = [layout.with_own_scratch(seat) for seat in seats]
    costs = np.cumsum(np.where(hero.chunks["contested"], 2, 1))  # showdowns take twice as long as folds
    middle = int(costs.searchsorted(costs[-1] / 2))
    with ThreadPoolExecutor(1) as second:
        for iteration in range(done + 1, until + 1):
            for player in (VILLAIN, HERO):
                seat, other, blocks = seats[player], seats[opponent(player)], len(seats[player].regret)
                half = second.submit(loops.sweep, spares[player], other, 0, middle)
                loops.sweep(seat, other, middle, len(costs))
                half.result()
                half = second.submit(loops.walk, spares[player], 0, blocks // 2, iteration, until)
                loops.walk(seat, blocks // 2, blocks, iteration, until)
                half.result()
