"""The compiled loops: discounted CFR, and best responses to its average strategy.

Each player's turn is two passes. The *sweep* goes over the hands in order of strength, with sixteen endings
(a *chunk*) in the lanes. The *walk* goes up and down the player's own decisions, with sixteen hands (a
*block*) in the lanes. They meet in the player's `table`, which is transposed on the way in and out.

A *sequence* is one of a player's actions at one of their decisions. Sequence 0 is the start of the hand.
"""

# mypy: disable-error-code="no-untyped-def, no-untyped-call, untyped-decorator"

from typing import NamedTuple

import numpy as np
from numba import njit
from numba.extending import register_jitable

from akq.model.numbers import Vector
from akq.solvers.fast.lanes import LANES, above, add_transposed, copy_transposed, load, store, zeros

BARRED = -np.inf  # the regret of an action that a lock holds, which no update can change
TINY = 1e-30  # every free action weighs at least this, so a hand with no regrets mixes evenly
NEGLIGIBLE = 1e-12  # a smaller chance is zero, long before it could turn denormal and slow the processor


class Hands(NamedTuple):
    """One player's range, as the sweep reads it."""

    order: Vector  # [matchup, place]: the hands from the weakest up
    strength: Vector  # [matchup, place], and then one higher than any
    mass: Vector  # [matchup, hand]
    chance: Vector  # [matchup, hand]: the factor that makes a sum of opposing masses a chance, given the hand
    cards: Vector  # [hand, 2]: a combo's rows in `Endings.sums`. Empty in a toy game
    shares: Vector  # [hand, 2]: those cards' shares
    twin: Vector  # [hand]: the opponent's hand that is the very same card or combo
    twin_mass: Vector  # [matchup, hand]: its mass times its share, or zero if there is none
    weight: Vector  # [hand]: the hand's part in the player's value


class Endings(NamedTuple):
    """The folds and showdowns, in chunks that each have one matchup, as one player sees them."""

    matchup: Vector  # [chunk]
    contested: Vector  # [chunk]: whether it has any showdown
    showdown: Vector  # [chunk, lane]: what the better hand nets, or zero at a fold
    fold: Vector  # [chunk, lane]: what the player nets, or zero at a showdown
    sequence: Vector  # [chunk * lane]: the player's last action on the way there
    table: Vector  # [chunk, hand, lane]: worths after a sweep, and the player's own reach after a walk
    sums: Vector  # [card, lane]: scratch


class Plan(NamedTuple):
    """One player's decisions, and what has been learnt about them."""

    decisions: (
        Vector  # [decision, 4]: the sequence before, its first, one past its last, whether any is fixed
    )
    regret: Vector  # these six are [block, sequence, lane]
    mix: Vector  # how each hand shares out what the locks leave free
    fixed: Vector  # the locked frequencies
    recent: Vector  # weighted reach, summed since the last measurement
    total: Vector  # the same since the start, always in double precision
    average: Vector  # the total, less its dust, and barred as the regrets are
    scratch: Vector  # [sequence, lane]: one block's worths on the way up, and its reach on the way down


class Seat(NamedTuple):
    hands: Hands
    endings: Endings
    plan: Plan


_OPTIONS = {"_nrt": False, "error_model": "numpy"}  # nothing here allocates, so nothing need count references
_part = register_jitable(**_OPTIONS)
_inlined = register_jitable(forceinline=True, **_OPTIONS)


def _entry(function):
    try:
        return njit(function, cache=True, nogil=True, no_cfunc_wrapper=True, **_OPTIONS)
    except RuntimeError:  # Numba found no folder that it can write to, so each process compiles afresh
        return njit(function, nogil=True, no_cfunc_wrapper=True, **_OPTIONS)


@_part
def _sweep(mine, endings, theirs, reach):
    """Fill the table with each hand's worth at each ending, against an opponent who arrives so often."""
    table, sums, combos = endings.table, endings.sums, len(mine.cards) > 0
    for chunk in range(len(endings.matchup)):
        at, row, their_row = endings.matchup[chunk], chunk * table.shape[1], chunk * reach.shape[1]
        showdown, fold = load(endings.showdown, chunk), load(endings.fold, chunk)
        contested = endings.contested[chunk]
        for card in range(len(sums)):
            store(sums, card, 0.0)
        total, place, their_place = zeros(table), 0, 0
        # What a hand beats less what beats it is: all that is weaker, plus all that is no stronger, less all.
        while True:
            tied = place
            level = mine.strength[at, place if contested else mine.order.shape[1]]
            while theirs.strength[at, their_place] < level:
                total += _meet(theirs, at, their_place, reach, their_row, sums)
                their_place += 1
            if not contested or place == mine.order.shape[1]:
                break
            while mine.strength[at, place] == level:
                hand = mine.order[at, place]
                store(table, row + hand, _unblocked(total, mine.cards, hand, sums, combos))
                place += 1
            while theirs.strength[at, their_place] == level:
                total += _meet(theirs, at, their_place, reach, their_row, sums)
                their_place += 1
            for each in range(tied, place):
                hand = mine.order[at, each]
                store(
                    table,
                    row + hand,
                    load(table, row + hand) + _unblocked(total, mine.cards, hand, sums, combos),
                )
        for hand in range(mine.order.shape[1]):
            everyone = _unblocked(total, mine.cards, hand, sums, combos)
            # A twin always ties, so it matters only at a fold.
            twin = load(reach, their_row + mine.twin[hand]) * mine.twin_mass[at, hand]
            worth = (everyone + twin) * fold
            if contested:
                worth += (load(table, row + hand) - everyone) * showdown
            store(table, row + hand, worth * mine.chance[at, hand])


@_inlined
def _meet(theirs, at, place, reach, row, sums):
    """Add an opposing hand to its cards' running sums, and return what it adds to the whole range's."""
    hand = theirs.order[at, place]
    mass = load(reach, row + hand) * theirs.mass[at, hand]
    if len(theirs.cards):
        high, low = theirs.cards[hand, 0], theirs.cards[hand, 1]
        store(sums, high, load(sums, high) + mass * theirs.shares[hand, 0])
        store(sums, low, load(sums, low) + mass * theirs.shares[hand, 1])
    return mass


@_inlined
def _unblocked(total, cards, hand, sums, combos):
    return total + (load(sums, cards[hand, 0]) + load(sums, cards[hand, 1])) if combos else total


@_inlined
def _collect(endings, plan, block):
    """Start each sequence's worth as that of the endings that it leads straight to."""
    for sequence in range(len(plan.scratch)):
        store(plan.scratch, sequence, 0.0)
    for chunk in range(len(endings.matchup)):
        first = chunk * endings.table.shape[1] + block * LANES
        add_transposed(endings.table, first, plan.scratch, endings.sequence, chunk * LANES)


@_inlined
def _around_locks(plan, row, first, last, free):
    """A decision's worth with its locked frequencies, given the worth of the part that is free."""
    worth = free
    for action in range(first, last):
        worth += load(plan.fixed, row + action) * (load(plan.scratch, action) - free)
    return worth


@_part
def _learn(endings, plan, block, keep_gain, keep_loss):
    """Walk up: add to each action's regret how much better it did than the mix, and discount the result."""
    _collect(endings, plan, block)
    worths, decisions, row = plan.scratch, plan.decisions, block * len(plan.scratch)
    for at in range(len(decisions) - 1, -1, -1):
        before, first, last = decisions[at, 0], decisions[at, 1], decisions[at, 2]
        worth = zeros(worths)
        for action in range(first, last):
            worth += load(plan.mix, row + action) * load(worths, action)
        for action in range(first, last):
            regret = load(plan.regret, row + action)
            regret = regret * above(regret, 0.0, keep_gain, above(regret, -TINY, 0.0, keep_loss))
            store(plan.regret, row + action, regret + (load(worths, action) - worth))
        if decisions[at, 3]:
            worth = _around_locks(plan, row, first, last, worth)
        store(worths, before, load(worths, before) + worth)


@_part
def _respond(endings, plan, block):
    """Walk up, taking the best free action everywhere."""
    _collect(endings, plan, block)
    worths, decisions, row = plan.scratch, plan.decisions, block * len(plan.scratch)
    for at in range(len(decisions) - 1, -1, -1):
        before, first, last = decisions[at, 0], decisions[at, 1], decisions[at, 2]
        best = zeros(worths) + BARRED
        for action in range(first, last):
            worth = above(load(plan.regret, row + action), BARRED, load(worths, action), BARRED)
            best = above(worth, best, worth, best)
        best = above(best, BARRED, best, 0.0)
        if decisions[at, 3]:
            best = _around_locks(plan, row, first, last, best)
        store(worths, before, load(worths, before) + best)


@_part
def _play(endings, plan, block, weights, count):
    """Walk down: mix in proportion to the weights, add `count` times the reach to `recent`, fill the table."""
    reach, decisions, row = plan.scratch, plan.decisions, block * len(plan.scratch)
    store(reach, 0, 1.0)
    for at in range(len(decisions)):
        before, first, last, locked = decisions[at, 0], decisions[at, 1], decisions[at, 2], decisions[at, 3]
        total = zeros(reach)
        for action in range(first, last):
            weight = load(weights, row + action)
            weight = above(weight, TINY, weight, above(weight, BARRED, TINY, 0.0))
            store(reach, action, weight)
            total += weight
        scale = 1.0 / above(total, 0.0, total, 1.0)
        arriving = free = load(reach, before)
        if locked:
            for action in range(first, last):
                free -= arriving * load(plan.fixed, row + action)
        for action in range(first, last):
            share = load(reach, action) * scale
            share = above(share, NEGLIGIBLE, share, 0.0)
            store(plan.mix, row + action, share)
            onward = free * share
            if locked:
                onward += arriving * load(plan.fixed, row + action)
            onward = above(onward, NEGLIGIBLE, onward, 0.0)
            store(reach, action, onward)
            store(plan.recent, row + action, load(plan.recent, row + action) + onward * count)
    for chunk in range(len(endings.matchup)):
        first = chunk * endings.table.shape[1] + block * LANES
        copy_transposed(endings.table, first, reach, endings.sequence, chunk * LANES)


@_part
def _average(plan, block, keep, dust):
    """Move the recent reach into the total. An action that is rare and not now played counts as never."""
    total, recent, regret = plan.total, plan.recent, plan.regret
    for at in range(len(plan.decisions)):
        first, last = plan.decisions[at, 1], plan.decisions[at, 2]
        for lane in range(LANES):
            arriving = 0.0
            for action in range(first, last):
                total[block, action, lane] = total[block, action, lane] * keep + recent[block, action, lane]
                recent[block, action, lane] = 0
                arriving += total[block, action, lane]
            for action in range(first, last):
                weight = total[block, action, lane]
                if regret[block, action, lane] == BARRED:
                    weight = BARRED
                elif weight < NEGLIGIBLE or (regret[block, action, lane] <= 0 and weight < dust * arriving):
                    weight = 0.0
                plan.average[block, action, lane] = weight


@_entry
def advance(hero, villain, done, until, dust, alpha, keep_loss, gamma):
    """Run the iterations after `done` up to `until`, and return the average strategy's exploitability.

    That strategy is left in each player's `mix`.
    """
    for seat in (villain, hero):
        for block in range(len(seat.plan.regret)):
            _play(seat.endings, seat.plan, block, seat.plan.regret, 0.0)
    for iteration in range(done + 1, until + 1):
        age = (iteration - 1.0) ** alpha
        count = (iteration / until) ** gamma
        for seat, other in ((villain, hero), (hero, villain)):
            _sweep(seat.hands, seat.endings, other.hands, other.endings.table)
            for block in range(len(seat.plan.regret)):
                _learn(seat.endings, seat.plan, block, age / (age + 1), keep_loss)
                _play(seat.endings, seat.plan, block, seat.plan.regret, count)
    both = 0.0
    for seat, other in ((villain, hero), (hero, villain)):
        for block in range(len(other.plan.regret)):
            _average(other.plan, block, (done / until) ** gamma, dust)
            _play(other.endings, other.plan, block, other.plan.average, 0.0)
        _sweep(seat.hands, seat.endings, other.hands, other.endings.table)
        for block in range(len(seat.plan.regret)):
            _respond(seat.endings, seat.plan, block)
            for lane in range(LANES):
                both += seat.plan.scratch[0, lane] * seat.hands.weight[block * LANES + lane]
    return both / 2
