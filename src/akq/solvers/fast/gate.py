"""The compiled loops for rare lines: the kernel's, with the intruder also choosing which hands come.

Many lines are solved at once. A player's first decisions are then their arrivals at the lines, each with one
action that is locked at their reach. The intruder's is chosen by one more regret minimiser, across hands.
"""

# mypy: disable-error-code="no-untyped-def, no-untyped-call, untyped-decorator, call-arg, var-annotated"

import numpy as np

from akq.solvers.fast.compiling import inlined, part
from akq.solvers.fast.kernel import NEGLIGIBLE, add_regret, learn, schedule, show, sweep, turn
from akq.solvers.fast.lanes import add_transposed, gather_transposed, load, store, zeros
from akq.solvers.fast.seat import LANES

LEAST_CHANCE = 1e-3  # that the margin is divided by, while the hands that come block nearly all of a range


@inlined
def _total(seat, row):
    """The sum of a row's lanes."""
    store(seat.scratch, 0, row)
    return seat.scratch[0].sum()


@inlined
def _choose(seat, gate, line, keep_gain, keep_loss, count):
    """Send more of the hands that gain more than those that came, and fewer of the rest."""
    blocks, lines, sequences = len(seat.regret), gate.mix.shape[1], len(seat.scratch)
    gains = chances = coming = zeros(seat.scratch)
    for block in range(blocks):
        came = load(seat.fixed, block * sequences + 1 + line) * load(gate.weight, block)
        gains += came * load(gate.gain, block * lines + line)
        chances += came * load(gate.chance, block * lines + line)
    margin = _total(seat, gains) / max(_total(seat, chances), LEAST_CHANCE)
    for block in range(blocks):
        row = block * lines + line
        gain = load(gate.gain, row) - load(gate.chance, row) * margin
        add_regret(gate, row, gain, keep_gain, keep_loss, NEGLIGIBLE)
        coming += load(gate.mix, row) * load(gate.weight, block)
    whole = max(_total(seat, coming), NEGLIGIBLE**2)
    for block in range(blocks):
        row = block * lines + line
        reach = load(gate.mix, row) / whole
        store(seat.fixed, block * sequences + 1 + line, reach)
        store(gate.total, row, load(gate.total, row) + reach * count)


@part
def iterate(intruder, defender, gate, horizon, done, until):
    """Run the iterations after `done`, up to `until`, of a run that will end at `horizon`."""
    lines = gate.mix.shape[1]
    for iteration in range(done + 1, until + 1):
        keep_gain, keep_loss, count = schedule(iteration, until)
        sweep(intruder, defender, np.intp(0), len(intruder.chunks))
        for block in range(len(intruder.regret)):
            learn(intruder, block, keep_gain, keep_loss)
            for line in range(lines):
                row = block * lines + line
                store(gate.gain, row, load(intruder.scratch, 1 + line) - load(gate.limit, row))
        for line in range(lines):
            _choose(intruder, gate, line, keep_gain, keep_loss, schedule(iteration, horizon)[2])
        show(intruder, intruder.mix, count)
        turn(defender, intruder, iteration, until)


@part
def appraise(seat, other, reach, worths):
    """Add the player's worths at the endings to their sequences', given the opponent's reach.

    Both are [sequence, block, lane], flattened. So each seat's `sequence` is times its blocks.
    """
    for block in range(len(other.weight) // LANES):
        for chunk in range(len(other.chunks)):
            first = chunk * len(other.weight) + block * LANES
            gather_transposed(other.table, first, reach[block * LANES :], other.sequence, chunk * LANES)
    sweep(seat, other, np.intp(0), len(seat.chunks))
    for block in range(len(seat.weight) // LANES):
        for chunk in range(len(seat.chunks)):
            first = chunk * len(seat.weight) + block * LANES
            add_transposed(seat.table, first, worths[block * LANES :], seat.sequence, chunk * LANES)
