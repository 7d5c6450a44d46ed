"""After the re-solves: replies for the hands that never come, and a last look at every approximate row."""

import numpy as np

from akq.model.numbers import Mask
from akq.model.rules import HERO, opponent
from akq.solvers.rare.arrivals import ApproximateArrivals, Arrivals
from akq.solvers.rare.forest import Forest
from akq.solvers.rare.replies import AT_LAST, ROUNDS, ease, play_best
from akq.solvers.rare.rows import NO_RANGE, Rows


class Finish:
    """A hand that never comes replies to the first range that it meets, or else to anyone."""

    def __init__(self, ranges: list[Arrivals], *, is_complete: bool) -> None:
        self.ranges, self.is_complete = ranges, is_complete
        self.setting, self.whole = ranges[HERO].setting, ranges[HERO].forest
        self._is_sparing = self._has_spared = False
        self._replied: dict[Arrivals, int] = {}  # the other's count of changes, once all had replied

    def is_enough(self, *, sparing: bool) -> bool:
        """Whether every row is then a best reply. The rows of hands that do come may be spared.

        Where approximate ranges overlap in their residue, a reply to one disturbs the replies to another. So
        this goes over them again until nothing changes.
        """
        self._is_sparing, self._has_spared = sparing, False
        for _ in range(ROUNDS):
            before = self._changes
            for number, arrivals in enumerate(self.ranges):
                self.ranges[number] = arrivals.renewed()
                if not self._is_answered(self.ranges[number]):
                    self._reply_to(self.ranges[number])
            # Where a line was not re-solved, the play that is left is still what deters.
            if self.is_complete:
                self._reply_to_anyone()
            if self._has_spared:
                return False
            if not self.setting.accuracy or self._changes == before:
                return True
        return False

    @property
    def _changes(self) -> int:
        return sum(rows.changes for rows in self.setting.rows)

    def _is_answered(self, opposing: Arrivals) -> bool:
        if opposing not in self._replied:
            return False
        return not opposing.their_rows.changed_since(
            self._replied[opposing], opposing.their_side, opposing.meets
        )

    def _reply_to(self, opposing: Arrivals) -> None:
        rows, side = opposing.their_rows, opposing.their_side
        chosen = rows.unsettled(side) & rows.absent(side) & opposing.opposed
        rows.settle(side, chosen, opposing.number)
        if isinstance(opposing, ApproximateArrivals):
            measured = rows.against[side.places] == opposing.number
            is_lost = measured & (opposing.unblocked < opposing.faint / 2)
            rows.settle(side, is_lost, NO_RANGE)
            chosen = measured & ~is_lost
        self._reply(opposing, chosen)

    def _reply(self, opposing: Arrivals, chosen: Mask) -> None:
        rows, side = opposing.their_rows, opposing.their_side
        if chosen.any() and rows.exact:
            play_best(rows, side, chosen, opposing.appraisal.worths)
        elif chosen.any():
            spared = ~rows.absent(side) & self._is_sparing
            if (ease(opposing, chosen, spared, AT_LAST) & spared).any():
                self._has_spared = True
                return
        self._replied[opposing] = rows.changes

    def _reply_to_anyone(self) -> None:
        """Make the rows that meet no range best replies to all opposing hands, from the bottom up."""
        whole, both = self.whole, self.setting.rows
        nodes = [whole.sides[rows.player].nodes[unanswered(rows, whole).any(axis=1)] for rows in both]
        while len(every := np.sort(np.concatenate(nodes))):
            has_more_below = np.append(every[1:], len(whole.nodes)) < whole.outline.ends[every]
            for rows in both:
                own = nodes[rows.player]
                is_lowest = ~has_more_below[every.searchsorted(own)]
                if is_lowest.any():
                    self._reply_at(rows, whole.topmost(own[is_lowest]))
                nodes[rows.player] = own[~is_lowest]

    def _reply_at(self, rows: Rows, lines: Forest) -> None:
        other, side = opponent(rows.player), lines.sides[rows.player]
        everyone = self.setting.rows[other].everyone(len(lines.tops))
        is_top = side.before < side.starts
        anyone = self.setting.arrivals(NO_RANGE, other, lines, everyone)
        self._reply(anyone, unanswered(rows, lines) & is_top[:, None])


def unanswered(rows: Rows, forest: Forest) -> Mask:
    """The rows that can be dealt, and have no range."""
    side = forest.sides[rows.player]
    left: Mask = rows.unsettled(side) & rows.dealt[side.matchups]
    return left
