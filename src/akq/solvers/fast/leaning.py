"""The compiled loop for an exploit: the kernel's, with a fixed bonus for one player at each ending."""

# mypy: disable-error-code="no-untyped-def, no-untyped-call, untyped-decorator, call-arg, var-annotated"

import numpy as np

from akq.solvers.fast.compiling import part
from akq.solvers.fast.kernel import sweep, turn, walk
from akq.solvers.fast.lanes import load, store


@part
def iterate(own, other, bonus, done, until):
    """Run the iterations after `done`, up to `until`. The bonus is laid out like the player's table."""
    for iteration in range(done + 1, until + 1):
        turn(other, own, iteration, until)
        sweep(own, other, np.intp(0), len(own.chunks))
        for row in range(len(own.chunks) * len(own.weight)):
            store(own.table, row, load(own.table, row) + load(bonus, row))
        walk(own, np.intp(0), len(own.regret), iteration, until)
