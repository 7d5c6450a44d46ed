"""Running the kernel: when to measure, and when to stop."""

from collections.abc import Iterator

import numpy as np

from akq import progress
from akq.model.strategy import Locks, Profile
from akq.model.tree import Tree
from akq.solvers.fast import kernel, layout
from akq.text.numbers import percent

TUNE = [1.5, 0.5, 4.0]
DUST = 10
MOST_ITERATIONS = 200_000


def approximations(tree: Tree, locks: Locks, accuracy: float) -> Iterator[tuple[Profile, int]]:
    """Each profile that the kernel finds within `accuracy`, a share of the pot, with its iterations."""
    seats = layout.seats(tree, locks, np.float32)
    done = 0
    while done < MOST_ITERATIONS:
        until = done + min(10 + done // 10, 1000)
        estimate = kernel.advance(*seats, done, until, DUST * accuracy, *TUNE)
        done = until
        progress.report(f"Iteration {done:,}: exploitability {percent(max(estimate, 0))} of the pot")
        if estimate <= accuracy or done >= MOST_ITERATIONS:
            yield layout.profile(tree, locks, seats), done
