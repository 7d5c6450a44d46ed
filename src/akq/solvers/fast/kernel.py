"""The compiled loops: discounted CFR, and best responses to its average strategy.

Each player's turn is two passes. The *sweep* goes over the hands in order of strength, with a *chunk* of
endings in the lanes. The *walk* goes up and down the player's own decisions, with a *block* of hands in the
lanes. They meet in the player's `table`, which is transposed on the way in and on the way out.
"""

# Numba infers these types itself, and its stubs give an intrinsic one argument too many.
# mypy: disable-error-code="no-untyped-def, no-untyped-call, untyped-decorator, call-arg, var-annotated"

import numpy as np

from akq.solvers.fast.compiling import inlined, part
from akq.solvers.fast.lanes import above, add_transposed, gather_transposed, load, store, zeros
from akq.solvers.fast.seat import BARRED, LANES, STRONGEST

TINY = 1e-30  # every free action weighs at least this, so a hand with no regrets mixes evenly
NEGLIGIBLE = 1e-12  # a smaller chance is zero, long before it could turn denormal and slow the processor

# Tuned on rivers of many shapes and on toy games. At iteration t, regrets keep x / (x + 1) of themselves.
GAIN_SCALE = 0.3  # positive regrets: x = scale * t ** 1.5
LOSS_SCALE = 2.5  # negative regrets: x = scale * t ** 0.5
AVERAGE_POWER = 3  # the iteration counts t ** power times in the average
OPTIMISM = 0.125  # how much of its latest gain an action is expected to repeat, which damps cycling

_U = np.uintp  # an unsigned index spares Numba a test for negative ones


@part
def sweep(seat, other, first_chunk, last_chunk):
    """Fill the player's table with each hand's worth at each ending, from the reach in the opponent's."""
    if len(seat.pairs):  # which a matchup in order has no need of
        _sweep_pairs(seat, other, first_chunk, last_chunk)
    else:
        _sweep_in_order(seat, other, first_chunk, last_chunk)


@inlined
def _sweep_pairs(seat, other, first_chunk, last_chunk):
    pairs = seat.pairs
    for chunk in range(first_chunk, last_chunk):
        table, reach = seat.table[chunk], other.table[chunk]
        swing, sure = load(seat.payoffs, 3 * chunk), load(seat.payoffs, 3 * chunk + 1)
        bonus = load(seat.payoffs, 3 * chunk + 2)
        for hand in range(len(pairs)):
            total = edge = ties = zeros(table)
            for theirs in range(pairs.shape[1]):
                arrives = load(reach, theirs)
                total += arrives * pairs[hand, theirs, 0]
                edge += arrives * pairs[hand, theirs, 1]
                ties += arrives * pairs[hand, theirs, 2]
            store(table, hand, total * sure + (edge + ties * bonus) * swing)


@inlined
def _sweep_in_order(seat, other, first_chunk, last_chunk):
    mine, theirs, sums = seat.hands, other.hands, seat.sums
    for chunk in range(first_chunk, last_chunk):
        table, reach = seat.table[chunk], other.table[chunk]
        start, end, contested = seat.chunks[chunk].start, seat.chunks[chunk].end, seat.chunks[chunk].contested
        for card in range(len(sums)):
            store(sums, card, 0.0)
        total, place, their_place = zeros(sums), start if contested else end, other.chunks[chunk].start
        swing, sure = load(seat.payoffs, 3 * chunk), load(seat.payoffs, 3 * chunk + 1)
        bonus, one = load(seat.payoffs, 3 * chunk + 2), zeros(sums) + 1.0
        # What a hand beats less what beats it is: all that is weaker, plus all that is no stronger, less all.
        # Its ties are the second of those less the first.
        weaker, no_stronger = one - bonus, one + bonus
        while True:
            tied, level = place, mine[_U(place)].strength
            while theirs[_U(their_place)].strength < level:
                total += _meet(theirs[_U(their_place)], reach, sums)
                their_place += 1
            if level == STRONGEST:
                break
            while mine[_U(place)].strength == level:
                hand = mine[_U(place)]
                store(table, hand.row, (total + _blocked(hand, sums)) * weaker)
                place += 1
            while theirs[_U(their_place)].strength == level:
                total += _meet(theirs[_U(their_place)], reach, sums)
                their_place += 1
            while mine[_U(tied)].strength == level:
                hand = mine[_U(tied)]
                so_far = load(table, hand.row) + total * no_stronger
                store(table, hand.row, so_far + _blocked(hand, sums) * no_stronger)
                tied += 1
        for place in range(start, end):
            hand = mine[_U(place)]
            everyone = total + _blocked(hand, sums)
            twin = load(reach, hand.twin) * hand.twin_mass  # which always ties
            worth = (everyone + twin) * sure
            if contested:
                worth += (load(table, hand.row) - everyone + twin * bonus) * swing
            store(table, hand.row, worth * hand.chance)


@inlined
def _meet(hand, reach, sums):
    """Add an opposing hand to its cards' running sums, and return what it adds to the whole range's."""
    arrives, high, low = load(reach, hand.row), hand.high, hand.low
    store(sums, high, load(sums, high) + arrives * hand.high_mass)
    store(sums, low, load(sums, low) + arrives * hand.low_mass)
    return arrives * hand.mass


@inlined
def _blocked(hand, sums):
    return load(sums, hand.high) + load(sums, hand.low)


@inlined
def _parts(decisions, at):
    decision = decisions[_U(at)]
    return decision.before, decision.first, decision.end, decision.locked


@inlined
def _collect(seat, block):
    """Start each sequence's worth as that of the endings that it leads straight to."""
    for sequence in range(len(seat.scratch)):
        store(seat.scratch, sequence, 0.0)
    for chunk in range(len(seat.chunks)):
        first = chunk * seat.table.shape[1] + block * LANES
        add_transposed(seat.table, first, seat.scratch, seat.sequence, chunk * LANES)


@inlined
def _around_locks(seat, row, first, end, free):
    """A decision's worth with its locked frequencies, given the worth of the part that is free."""
    worth = free
    for action in range(first, end):
        worth += load(seat.fixed, row + action) * (load(seat.scratch, action) - free)
    return worth


@inlined
def add_regret(seat, row, gain, keep_gain, keep_loss, least_weight):
    """Discount an action's regret, add how much better it did than the mix, and weigh it anew."""
    regret = load(seat.regret, row)
    # A loss that has all but faded stops fading, or it would turn denormal.
    regret = regret * above(regret, -TINY, keep_gain, keep_loss) + gain
    store(seat.regret, row, regret)
    hoped, least = regret + gain * OPTIMISM, above(regret, BARRED, least_weight, 0.0)
    store(seat.mix, row, above(hoped, least, hoped, least))


@inlined
def _climb(seat, block, decide, *given):
    """Walk up. `decide` gives the worth of a decision's free part, from its actions' in the scratch."""
    _collect(seat, block)
    worths, decisions, row = seat.scratch, seat.decisions, block * len(seat.scratch)
    for at in range(len(decisions) - 1, -1, -1):
        before, first, end, locked = _parts(decisions, at)
        worth = decide(seat, row, first, end, *given)
        if locked:
            worth = _around_locks(seat, row, first, end, worth)
        store(worths, before, load(worths, before) + worth)


@inlined
def _learning(seat, row, first, end, keep_gain, keep_loss):
    worth = zeros(seat.scratch)
    for action in range(first, end):
        worth += load(seat.mix, row + action) * load(seat.scratch, action)
    for action in range(first, end):
        add_regret(seat, row + action, load(seat.scratch, action) - worth, keep_gain, keep_loss, TINY)
    return worth


@inlined
def learn(seat, block, keep_gain, keep_loss):
    """Walk up, adding to every action's regret."""
    _climb(seat, block, _learning, keep_gain, keep_loss)


@inlined
def _at_best(seat, row, first, end):
    best = zeros(seat.scratch) + BARRED
    for action in range(first, end):
        worth = above(load(seat.regret, row + action), BARRED, load(seat.scratch, action), BARRED)
        best = above(worth, best, worth, best)
    return above(best, BARRED, best, 0.0)


@inlined
def _on_average(seat, row, first, end):
    worth = total = zeros(seat.scratch)
    for action in range(first, end):
        worth += load(seat.average, row + action) * load(seat.scratch, action)
        total += load(seat.average, row + action)
    return worth / above(total, 0.0, total, 1.0)


@inlined
def _value(seat, block):
    """A block's part in the player's value, after a walk up."""
    value = 0.0
    for lane in range(LANES):
        value += seat.scratch[0, lane] * seat.weight[block * LANES + lane]
    return value


@inlined
def _play(seat, block, mix, count):
    """Walk down: scale `mix` to add up to 1, add `count` times the reach to `recent`, and fill the table."""
    reach, decisions, row = seat.scratch, seat.decisions, block * len(seat.scratch)
    one = zeros(reach) + 1.0
    store(reach, 0, load(mix, row))
    for at in range(len(decisions)):
        before, first, end, locked = _parts(decisions, at)
        total = zeros(reach)
        for action in range(first, end):
            total += load(mix, row + action)
        scale = one / above(total, 0.0, total, 1.0)
        arriving = free = load(reach, before)
        if locked:
            for action in range(first, end):
                free -= arriving * load(seat.fixed, row + action)
        for action in range(first, end):
            share = load(mix, row + action) * scale
            share = above(share, NEGLIGIBLE, share, 0.0)
            store(mix, row + action, share)
            onward = free * share
            if locked:
                onward += arriving * load(seat.fixed, row + action)
            onward = above(onward, NEGLIGIBLE, onward, 0.0)
            store(reach, action, onward)
            store(seat.recent, row + action, load(seat.recent, row + action) + onward * count)
    for chunk in range(len(seat.chunks)):
        first = chunk * seat.table.shape[1] + block * LANES
        gather_transposed(seat.table, first, reach, seat.sequence, chunk * LANES)


@part
def _average(seat, keep, dust):
    for block in range(len(seat.regret)):
        _average_block(seat, block, keep, dust)


@inlined
def _average_block(seat, block, keep, dust):
    """Move the free actions' recent reach into the total, and weigh each by it."""
    decisions, row = seat.decisions, block * len(seat.scratch)
    store(seat.total, row, load(seat.total, row) * keep + load(seat.recent, row))
    store(seat.recent, row, 0.0)
    store(seat.average, row, load(seat.mix, row))
    for at in range(len(decisions)):
        first, end = row + decisions[at].first, row + decisions[at].end
        arriving = zeros(seat.total)
        for action in range(first, end):
            recent = above(load(seat.regret, action), BARRED, load(seat.recent, action), 0.0)
            total = load(seat.total, action) * keep + recent
            store(seat.total, action, total)
            store(seat.recent, action, 0.0)
            arriving += total
        for action in range(first, end):
            total, now = load(seat.total, action), load(seat.mix, action)
            # An action that is rare, and no longer played, is dust left by the early iterations.
            weight = above(total, above(now, NEGLIGIBLE, 0.0, arriving * dust), total, 0.0)
            store(seat.average, action, above(arriving, NEGLIGIBLE, weight, now))


@inlined
def schedule(iteration, until):
    """How much positive and negative regrets keep of themselves, and what the iteration counts for."""
    root = iteration**0.5
    gain, loss = GAIN_SCALE * iteration * root, LOSS_SCALE * root
    return gain / (gain + 1), loss / (loss + 1), (iteration / until) ** AVERAGE_POWER


@part
def walk(seat, first_block, last_block, iteration, until):
    """Learn from the worths in the player's table, and leave there the reach of the new mix."""
    keep_gain, keep_loss, count = schedule(iteration, until)
    for block in range(first_block, last_block):
        learn(seat, block, keep_gain, keep_loss)
        _play(seat, block, seat.mix, count)


@part
def turn(seat, other, iteration, until):
    """One player's half of an iteration."""
    sweep(seat, other, np.intp(0), len(seat.chunks))
    walk(seat, np.intp(0), len(seat.regret), iteration, until)


@part
def iterate(hero, villain, done, until):
    """Run the iterations after `done`, up to `until`."""
    for iteration in range(done + 1, until + 1):
        turn(villain, hero, iteration, until)
        turn(hero, villain, iteration, until)


@part
def show(seat, mix, count):
    """Leave the reach of a mix in the player's table."""
    for block in range(len(seat.regret)):
        _play(seat, block, mix, count)


@part
def _regret(seat, other):
    """What the player gains by a best response to the opponent's average, in place of their own."""
    show(other, other.average, 0.0)
    sweep(seat, other, np.intp(0), len(seat.chunks))
    gain = 0.0
    for block in range(len(seat.regret)):
        _climb(seat, block, _at_best)
        gain += _value(seat, block)
        _climb(seat, block, _on_average)
        gain -= _value(seat, block)
    return gain


@part
def measure(hero, villain, done, until, dust):
    """Add the iterations after `done` to the average, return its exploitability, and get ready for more."""
    keep = (done / max(until, 1)) ** AVERAGE_POWER
    _average(hero, keep, dust)
    _average(villain, keep, dust)
    both = _regret(villain, hero) + _regret(hero, villain)
    show(hero, hero.mix, 0.0)
    show(villain, villain.mix, 0.0)
    return both / 2
