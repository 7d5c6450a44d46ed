"""One try at re-solving some lines: which rows may change, and whether the answer still deters."""

from typing import TypeVar

import numpy as np

from akq.model.numbers import Mask, Vector, either, ratio
from akq.model.rules import PLAYERS
from akq.solvers.rare.arrivals import MOST_FAINT, THIN, Arrivals, Quirks
from akq.solvers.rare.deterrence import Deterrence
from akq.solvers.rare.replies import best_against, reconcile, settle_between
from akq.solvers.rare.temptation import Temptation, intruders_lock

# What an approximate re-solve may let the intruder gain: with any one hand, as a share of the pot there, and
# in the whole game, as a share of the accuracy.
MOST_GAIN, MOST_ERROR = 0.002, 0.05
ATTEMPTS = 4  # at one line

Entry = TypeVar("Entry")


class Resolve:
    """One try at some lines."""

    def __init__(self, defender: Arrivals, waiting: Mask, before: Temptation) -> None:
        self.defender, self.before = defender, before
        forest, intruder = defender.forest, defender.other
        self.chances = forest.ask(forest.tops, lambda at, reach: at.total(intruder, reach), defender.start)
        present = defender.present[defender.side.at_tops]
        facing = forest.ask(forest.tops, lambda at, hands: at.faces(intruder, hands), waiting)
        to_deter = before.can_come & before.relying
        # Where there is nobody to deter, a range is still wanted.
        is_wanted = to_deter | ~(to_deter & facing).any(axis=1, keepdims=True)
        self.suspects = self.may_come = facing & is_wanted & (self.chances > 0)
        if (others := present & ~waiting).any():  # whose later rows may change too
            facing = forest.ask(forest.tops, lambda at, hands: at.faces(intruder, hands), others)
            has_more = defender.side.tops_with(defender.waiting & others[defender.side.tops])
            self.may_come = self.suspects | (to_deter & facing & has_more[:, None])
            waiting = waiting | (others & has_more[:, None])
        self.lock = intruders_lock(defender)
        self.limits = self._best_worths() + before.cost * self.chances
        self.gains = 0 * self.limits
        own_rows = self._open_to_defender(waiting, present)
        self.open_rows = _by_player(defender, own_rows, self._open_to_intruder())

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
        measured = self.open_rows[:]
        measured[defender.other] = measured[defender.other] | theirs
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
        coming = pair[defender.other].prominence * done_rows[defender.other]
        defender.their_rows.bring(assumed.side, coming, number)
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
        is_met = self.chances > MOST_FAINT * self.chances.max(axis=1, keepdims=True)
        pots = np.where(is_met, self.before.pots, np.inf)
        small: Mask = (self.gains <= MOST_GAIN * pots).all(axis=1)
        if defender.is_real:
            most_error = MOST_ERROR * defender.setting.accuracy * float(defender.forest.tree.pot)
            small &= self.gains.clip(min=0).sum(axis=1) <= most_error
        return small

    def temptation_after(self, assumed: Arrivals) -> Temptation:
        """From here on the assumed hands are taken to have come of their own accord, at no cost."""
        coming, cost = assumed.start.astype(bool), ratio(-self.gains, self.chances)
        for costs, hands in zip(cost, coming, strict=True):
            costs -= costs[hands].max() if hands.any() else 0
        cost = either(cost > 0, cost, 0 * cost)
        is_changed = self.may_come & coming.any(axis=1, keepdims=True)
        cost = either(is_changed, cost, self.before.cost)
        return self.before._replace(cost=cost, can_come=self.before.can_come | coming)


def _by_player(defender: Arrivals, own: Entry, intruders: Entry) -> list[Entry]:
    return [own if player == defender.player else intruders for player in PLAYERS]
