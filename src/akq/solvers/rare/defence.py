"""Re-solving each line at which some of a range's hands have no opponent: the topmost together, and so on."""

from collections.abc import Iterator

import numpy as np

from akq.model.numbers import filled
from akq.solvers.rare.arrivals import Arrivals
from akq.solvers.rare.forest import Forest
from akq.solvers.rare.replies import TooRough
from akq.solvers.rare.resolve import ATTEMPTS, Resolve
from akq.solvers.rare.temptation import Temptation, followed_to


class Defence:
    """The re-solves for one range."""

    def __init__(self, defender: Arrivals) -> None:
        self.defender = defender  # from the latest lines on
        shape = defender.side.starts, defender.forest.tree.hands(defender.other)
        cost = filled(shape, 0, defender.rows.exact)
        can_come, relying = np.full(shape, True), np.full(shape, defender.is_real)
        self.temptation = Temptation(cost, can_come, relying, np.full(shape, np.inf))
        self._abandoned: list[int] = []  # the decisions at which a re-solve settled nothing
        self.has_threats = False  # whether that was because no best reply deters

    def lines(self) -> Iterator[Forest]:
        """The topmost decisions at which hands are waiting, each time that those before are answered."""
        while True:
            self.defender = defender = self.defender.renewed()
            nodes = defender.side.nodes[defender.waiting.any(axis=1)].tolist()
            if not (nodes := [node for node in nodes if node not in self._abandoned]):
                return
            yield defender.forest.topmost(np.array(nodes))

    def answer(self, lines: Forest, number: int) -> Arrivals:
        """Find best replies for the waiting hands that still deter. Returns the range that they assume."""
        self.temptation = followed_to(self.temptation, self.defender, lines)
        self.defender = defender = self.defender.within(lines)
        waiting = defender.waiting[defender.side.at_tops]
        intruding = filled(self.temptation.cost.shape, 0, defender.rows.exact)
        left = np.arange(len(lines.tops))
        for attempt in range(ATTEMPTS):
            part = defender.within(Forest(lines.outline, lines.tops[left])) if attempt else defender
            resolve = Resolve(part, waiting[left], self.temptation.at(left))
            assumed, is_done = resolve.attempt(attempt, number)
            intruding[left] = assumed.start
            for whole, after in zip(self.temptation, resolve.temptation_after(assumed), strict=True):
                whole[left[is_done]] = after[is_done]
            if not len(left := left[~is_done]):
                break
        else:
            raise TooRough

        is_settled = waiting & ~defender.rows.unsettled(defender.side)[defender.side.at_tops]
        self._abandoned += lines.tops[~is_settled.any(axis=1)].tolist()
        self.has_threats |= not intruding.astype(bool).any(axis=1).all()
        return defender.setting.arrivals(number, defender.other, lines, intruding)
