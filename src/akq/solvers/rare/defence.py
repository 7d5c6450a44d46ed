"""Re-solving each line at which some of a range's hands have no opponent: the topmost together, and so on."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

import numpy as np

from akq.model.numbers import Indices, Mask, Vector, either, filled, ratio
from akq.model.rules import PLAYERS
from akq.model.strategy import Lock
from akq.solvers.rare.arrivals import MOST_FAINT, THIN, Arrivals, Quirks
from akq.solvers.rare.deterrence import Deterrence
from akq.solvers.rare.forest import Forest, Side
from akq.solvers.rare.replies import TooRough, best_against, reconcile, settle_between
from akq.solvers.rare.rows import NO_RANGE

# What an approximate re-solve may let the intruder gain: with any one hand, as a share of the pot there, and
# in the whole game, as a share of the accuracy.
MOST_GAIN, MOST_ERROR = 0.002, 0.05
ATTEMPTS = 4  # at one line

Entry = TypeVar("Entry")


class Temptation(NamedTuple):
    """How the intruder's hands stand at each of some tops."""

    cost: Vector  # the EV that each gives up on the way
    can_come: Mask  # those that no lock stops
    relying: Mask  # those whose rows on the way are measured against the defender's range
    pots: Vector  # the least pot at those rows, as a worth. Only approximate answers need it

    def at(self, tops: Indices) -> "Temptation":
        return Temptation(*(each[tops] for each in self))


class Defence:
    """The re-solves for one range."""

    def __init__(self, defender: Arrivals) -> None:
        self.defender = defender  # from the latest lines on
        shape = defender.side.starts, defender.forest.tree.hands(defender.other)
        cost = filled(shape, 0, defender.rows.exact)
        self.temptation = Temptation(
            cost, np.full(shape, True), np.full(shape, defender.is_real), np.full(shape, np.inf)
        )
        self._abandoned: list[int] = []  # the decisions at which a re-solve settled nothing
        self.has_threats = False  # whether that was because no best reply deters

    def lines(self) -> Iterator[Forest]:
        """The topmost decisions at which hands are waiting, each time that those before are answered."""
        while True:
            self.defender = defender = self.defender.renewed()
            nodes = defender.side.nodes[_waiting(defender).any(axis=1)].tolist()
            if not (nodes := [node for node in nodes if node not in self._abandoned]):
                return
            yield defender.forest.topmost(np.array(nodes))

    def answer(self, lines: Forest, number: int) -> Arrivals:
        """Find best replies for the waiting hands that still deter. Returns the range that they assume."""
        self.temptation = _followed(self.temptation, self.defender, lines)
        self.defender = defender = self.defender.within(lines)
        waiting = _waiting(defender)[_top_decisions(defender)]
        intruding = filled(self.temptation.cost.shape, 0, defender.rows.exact)
        left = np.arange(len(lines.tops))
        for attempt in range(ATTEMPTS):
            part = defender.within(Forest(lines.outline, lines.tops[left])) if attempt else defender
            resolve = _Resolve(part, waiting[left], self.temptation.at(left))
            assumed, is_done = resolve.attempt(attempt, number)
            intruding[left] = assumed.start
            for whole, after in zip(self.temptation, resolve.temptation_after(assumed), strict=True):
                whole[left[is_done]] = after[is_done]
            if not len(left := left[~is_done]):
                break
        else:
            raise TooRough

        is_settled = waiting & ~defender.rows.unsettled(defender.side)[_top_decisions(defender)]
        self._abandoned += lines.tops[~is_settled.any(axis=1)].tolist()
        self.has_threats |= not intruding.astype(bool).any(axis=1).all()
        return defender.setting.arrivals(number, defender.other, lines, intruding)


def _waiting(defender: Arrivals) -> Mask:
    return defender.present & defender.rows.unsettled(defender.side)


def _top_decisions(defender: Arrivals) -> Indices:
    """By top, its place among the defender's decisions."""
    side = defender.side
    order = side.nodes.argsort()
    return order[side.nodes[order].searchsorted(defender.forest.tops)]


def _intruders_lock(defender: Arrivals) -> Lock:
    """A row that is a best reply to this very range has to stay one, so it is free to show otherwise."""
    rows, side = defender.their_rows, defender.their_side
    against = rows.against[side.places]
    return rows.lock(side, (against != NO_RANGE) & (against != defender.number))


def _followed(before: Temptation, defender: Arrivals, lines: Forest) -> Temptation:
    """At some lines further down."""
    side, lock = defender.their_side, _intruders_lock(defender)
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


class _Resolve:
    """One try at some lines."""

    def __init__(self, defender: Arrivals, waiting: Mask, before: Temptation) -> None:
        self.defender, self.before = defender, before
        forest, intruder = defender.forest, defender.other
        self.chances = forest.ask(forest.tops, lambda at, reach: at.total(intruder, reach), defender.start)
        present = defender.present[_top_decisions(defender)]
        facing = forest.ask(forest.tops, lambda at, hands: at.faces(intruder, hands), waiting)
        to_deter = before.can_come & before.relying
        # Where there is nobody to deter, a range is still wanted.
        is_wanted = to_deter | ~(to_deter & facing).any(axis=1, keepdims=True)
        self.suspects = self.may_come = facing & is_wanted & (self.chances > 0)
        if (others := present & ~waiting).any():  # whose later rows may change too
            facing = forest.ask(forest.tops, lambda at, hands: at.faces(intruder, hands), others)
            has_more = defender.side.tops_with(_waiting(defender) & others[defender.side.tops])
            self.may_come = self.suspects | (to_deter & facing & has_more[:, None])
            waiting = waiting | (others & has_more[:, None])
        self.lock = _intruders_lock(defender)
        self.limits = self._best_worths() + before.cost * self.chances
        self.gains = 0 * self.limits
        self.open_rows = _by_player(
            defender, self._open_to_defender(waiting, present), self._open_to_intruder()
        )

    def _best_worths(self) -> Vector:
        return best_against(self.defender, self.lock).worths[: self.defender.side.starts]

    def _open_to_defender(self, waiting: Mask, present: Mask) -> Mask:
        rows, side = self.defender.rows, self.defender.side
        is_spare = ~present[side.tops] & rows.absent(side)
        open_rows: Mask = rows.unsettled(side) & (waiting[side.tops] | is_spare)
        return open_rows

    def _open_to_intruder(self) -> Mask:
        """A hand that comes anyway has its own work to do, unless it is a suspect that comes as residue."""
        rows, side = self.defender.their_rows, self.defender.their_side
        is_free = rows.unsettled(side) | (rows.against[side.places] == self.defender.number)
        is_idle = np.where(self.suspects[side.tops], rows.prominence[side.places] < THIN, rows.absent(side))
        open_rows: Mask = is_free & is_idle & self.may_come[side.tops]
        return open_rows

    def attempt(self, attempt: int, number: int) -> tuple[Arrivals, Mask]:
        """The range that is assumed, and the tops at which it will do. The others are left as they were."""
        defender, setting, sides = self.defender, self.defender.setting, self.defender.forest.sides
        as_it_was = [setting.rows[player].mixes(sides[player]) for player in PLAYERS]
        assumed, is_last = self._adopt(attempt, number), attempt == ATTEMPTS - 1
        theirs = defender.their_rows.against[defender.their_side.places] == defender.number
        measured = _by_player(
            defender, self.open_rows[defender.player], self.open_rows[defender.other] | theirs
        )
        pair = _by_player(defender, defender, assumed)
        is_done = ~reconcile(pair, measured, warily=is_last)
        self.defender = pair[defender.player] = pair[defender.player].renewed()
        self.gains = either(self.may_come, self._best_worths() - self.limits, self.gains)
        if setting.accuracy and not is_last:
            is_done &= self._are_small()

        done_rows = [is_done[side.tops, None] for side in sides]
        settle_between(pair, [rows & done for rows, done in zip(self.open_rows, done_rows, strict=True)])
        for player in PLAYERS:
            rows, side = setting.rows[player], sides[player]
            rows.play(side, measured[player] & ~done_rows[player], as_it_was[player])
        defender.their_rows.bring(
            assumed.side, pair[defender.other].prominence * done_rows[defender.other], number
        )
        return assumed, is_done

    def _adopt(self, attempt: int, number: int) -> Arrivals:
        defender, setting, forest = self.defender, self.defender.setting, self.defender.forest
        own_lock = defender.rows.lock(defender.side, ~self.open_rows[defender.player])
        deterrence = Deterrence(
            forest=forest,
            defender=defender.player,
            locks=_by_player(defender, own_lock, self.lock),
            defending=defender.start,
            limits=self.limits,
            may_come=self.may_come,
            chances=either(self.suspects, self.chances, 0 * self.chances),
        )
        deterrent = setting.arithmetic.deter(deterrence, attempt)
        for rows, side, mixes in zip(setting.rows, forest.sides, deterrent.mixes, strict=True):
            if len(side.nodes):
                arrives = np.logical_or.reduceat(mixes.astype(bool), side.firsts)
                rows.play(side, self.open_rows[side.player] & arrives, mixes)
        # The other intruding hands matter only where they stray from their own play, being tempted to.
        side, mixes = defender.their_side, deterrent.mixes[defender.other]
        straying = (self.may_come & ~self.suspects)[side.tops] & ~self.open_rows[defender.other]
        if straying.any():
            sequences, hands = side.sequences_of(straying).nonzero()
            setting.quirks[number].append(Quirks(side.actions[sequences], hands, mixes[sequences, hands]))
        return setting.arrivals(number, defender.other, forest, deterrent.intruding)

    def _are_small(self) -> Mask:
        defender = self.defender
        pots = np.where(
            self.chances > MOST_FAINT * self.chances.max(axis=1, keepdims=True), self.before.pots, np.inf
        )
        small: Mask = (self.gains <= MOST_GAIN * pots).all(axis=1)
        if defender.is_real:
            most_error = MOST_ERROR * defender.setting.accuracy * float(defender.forest.tree.pot)
            small &= self.gains.clip(min=0).sum(axis=1) <= most_error
        return small

    def temptation_after(self, assumed: Arrivals) -> Temptation:
        """From here on the assumed hands are taken to have come of their own accord, at no cost."""
        coming, cost = assumed.start.astype(bool), ratio(-self.gains, self.chances)
        cost -= np.array(
            [[costs[hands].max() if hands.any() else 0] for costs, hands in zip(cost, coming, strict=True)]
        )
        cost = either(cost > 0, cost, 0 * cost)
        is_changed = self.may_come & coming.any(axis=1, keepdims=True)
        before = self.before
        return Temptation(
            either(is_changed, cost, before.cost), before.can_come | coming, before.relying, before.pots
        )


def _by_player(defender: Arrivals, own: Entry, intruders: Entry) -> list[Entry]:
    return [own if player == defender.player else intruders for player in PLAYERS]
