"""The kernel's iterations on two cores. The arithmetic is the same as on one, and so is the answer."""

import os
import sys
from collections.abc import Callable

import numpy as np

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

    costs = np.cumsum(np.where(hero.chunks["contested"], 2, 1))  # showdowns take twice as long as folds
    middle = int(costs.searchsorted(costs[-1] / 2))
    halves = []  # of each player's two passes: the second thread's, and this one's
    for seat, other in ((villain, hero), (hero, villain)):
        spare, blocks = layout.with_own_scratch(seat), len(seat.regret)
        sweeps = (
            loops.sweep.given(spare, other, 0, middle),
            loops.sweep.given(seat, other, middle, len(costs)),
        )
        walks = loops.walk.given(spare, 0, blocks // 2), loops.walk.given(seat, blocks // 2, blocks)
        halves.append((sweeps, walks))
    with ThreadPoolExecutor(1) as second:

        def share(theirs: Callable[..., float], ours: Callable[..., float], *arguments: int) -> None:
            half = second.submit(theirs, *arguments)
            ours(*arguments)
            half.result()

        for iteration in range(done + 1, until + 1):
            for sweeps, walks in halves:
                share(*sweeps)
                share(*walks, iteration, until)
