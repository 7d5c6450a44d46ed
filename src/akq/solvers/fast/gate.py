"""The compiled loop for a deterrence: the kernel's, with the intruder also choosing which hands come.

That choice is one more regret minimiser, across hands. It lives in sequence 0 of the intruder's seat.
"""

# mypy: disable-error-code="no-untyped-def, no-untyped-call, untyped-decorator, call-arg, var-annotated"

import numpy as np

from akq.solvers.fast.compiling import inlined, part
from akq.solvers.fast.kernel import NEGLIGIBLE, add_regret, learn, schedule, show, sweep, turn
from akq.solvers.fast.lanes import load, store, zeros

LEAST_CHANCE = 1e-3  # that the margin is divided by, while hardly any hand that counts is coming


@inlined
def _total(seat, row):
    """The sum of a row's lanes."""
    store(seat.scratch, 0, row)
    return seat.scratch[0].sum()


@inlined
def _choose(seat, gate, keep_gain, keep_loss, count):
    """Send more of the hands that gain more than those that came, and fewer of the rest."""
    blocks, sequences = len(seat.regret), len(seat.scratch)
    gains = chances = coming = zeros(seat.scratch)
    for block in range(blocks):
        came = load(seat.mix, block * sequences) * load(gate.weight, block)
        gains += came * load(gate.gain, block)
        chances += came * load(gate.chance, block)
    margin = _total(seat, gains) / max(_total(seat, chances), LEAST_CHANCE)
    for block in range(blocks):
        gain = load(gate.gain, block) - load(gate.chance, block) * margin
        add_regret(seat, block * sequences, gain, keep_gain, keep_loss, NEGLIGIBLE)
        coming += load(seat.mix, block * sequences) * load(gate.weight, block)
    whole = _total(seat, coming)
    for block in range(blocks):
        row = block * sequences
        store(seat.mix, row, load(seat.mix, row) / whole)
        store(seat.recent, row, load(seat.recent, row) + load(seat.mix, row) * count)


@part
def iterate(intruder, defender, gate, done, until):
    """Run the iterations after `done`, up to `until`."""
    for iteration in range(done + 1, until + 1):
        keep_gain, keep_loss, count = schedule(iteration, until)
        sweep(intruder, defender, np.intp(0), len(intruder.chunks))
        for block in range(len(intruder.regret)):
            learn(intruder, block, keep_gain, keep_loss)
            store(gate.gain, block, load(intruder.scratch, 0) - load(gate.limit, block))
        _choose(intruder, gate, keep_gain, keep_loss, count)
        show(intruder, intruder.mix, count)
        turn(defender, intruder, iteration, until)
