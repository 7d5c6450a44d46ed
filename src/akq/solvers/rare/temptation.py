"""What it costs the intruder's hands to come to a line, and which of them must be kept off it."""

from typing import NamedTuple

import numpy as np

from akq.model.numbers import Indices, Mask, Vector, either, ratio
from akq.model.strategy import Lock
from akq.solvers.rare.arrivals import Arrivals
from akq.solvers.rare.forest import Forest, Side
from akq.solvers.rare.replies import best_against
from akq.solvers.rare.rows import NO_RANGE


class Temptation(NamedTuple):
    """How the intruder's hands stand at each of some tops."""

    cost: Vector  # the EV that each gives up on the way
    can_come: Mask  # those that no lock stops
    relying: Mask  # those whose rows on the way are measured against the defender's range
    pots: Vector  # the least pot at those rows, as a worth. Only approximate answers need it

    def at(self, tops: Indices) -> "Temptation":
        return Temptation(*(each[tops] for each in self))


def intruders_lock(defender: Arrivals) -> Lock:
    """A row that is a best reply to this very range has to stay one, so it is free to show otherwise."""
    rows, side = defender.their_rows, defender.their_side
    against = rows.against[side.places]
    return rows.lock(side, (against != NO_RANGE) & (against != defender.number))


def followed_to(before: Temptation, defender: Arrivals, lines: Forest) -> Temptation:
    """At some lines further down."""
    side, lock = defender.their_side, intruders_lock(defender)
    best = best_against(defender, lock)
    # A locked action is no choice: it is not forgone, and taking it forgoes nothing.
    actions = slice(side.starts, None)
    forgone = either(lock.fixed[actions], 0, best.free[side.owners] - best.worths[actions])
    cost = np.concatenate([before.cost, ratio(forgone, defender.appraisal.chances[side.owners])])
    can_come = np.concatenate([before.can_come, _can_take(side, lock)[actions]])
    against = defender.their_rows.against[side.places] == defender.number
    relying = side.spread(before.relying, against)
    pots = np.full(against.shape, np.inf)
    if defender.setting.accuracy:
        at_stake = defender.appraisal.chances * defender.their_rows.pots[side.places, None]
        pots = np.where(against | defender.is_real, at_stake, pots)
    followed = Temptation(
        side.descend(np.add, cost),
        side.descend(np.logical_and, can_come),
        side.descend(np.logical_or, relying),
        side.descend(np.minimum, side.spread(before.pots, pots)),
    )
    return followed.at(side.leading_to(lines.tops))


def _can_take(side: Side, lock: Lock) -> Mask:
    can_take = ~lock.fixed
    if lock.frequency.any():
        for level in side.levels:
            level.of(can_take)[:] &= level.of(lock.frequency).sum(axis=1, keepdims=True) < 1
    either_way: Mask = can_take | lock.frequency.astype(bool)
    return either_way
