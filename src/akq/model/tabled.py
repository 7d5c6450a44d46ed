"""A matchup by table, for showdowns that cards still to be dealt will decide."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from akq.model.matchup import Matchup
from akq.model.numbers import ONE, Indices, Mask, Number, Vector, filled, is_exact
from akq.model.payoffs import RESULTS
from akq.model.rules import HERO, opponent


@dataclass(frozen=True, eq=False, kw_only=True)
class TabledMatchup(Matchup):
    """The chance of dealing two hands, and of a result, is chance * both masses * the table's entry * unit.

    A pair's three entries, times the unit, add up to the shares of the groups that both hands are in.
    """

    table: Indices  # [Hero's result, Hero's hand, Villain's hand]
    unit: Number

    def table_of(self, player: int) -> Indices:
        """[the player's result, the player's hand, the opponent's hand]"""
        return self.table if player == HERO else self.table[::-1].swapaxes(1, 2)

    def total(self, player: int, reach: Vector) -> Vector:
        return self._chances(player, reach, self.table_of(player).sum(axis=0))

    def edge(self, player: int, reach: Vector) -> Vector:
        wins, _, losses = self.table_of(player)
        return self._chances(player, reach, wins - losses)

    def outcomes(self, player: int, reach: Vector) -> tuple[Vector, Vector, Vector]:
        wins, ties, losses = (self._chances(player, reach, counts) for counts in self.table_of(player))
        return wins, ties, losses

    def leads(self, player: int, reach: Vector) -> tuple[Vector, Vector, Vector]:
        """A hand is ahead of another if it wins more boards than it loses."""
        wins, ties, losses = self.table_of(player)
        deals, sides = wins + ties + losses, (wins > losses, wins == losses, wins < losses)
        ahead, level, behind = (self._chances(player, reach, np.where(side, deals, 0)) for side in sides)
        return ahead, level, behind

    def meets(self, player: int, present: Mask) -> tuple[Mask, Mask, Mask]:
        wins, ties, losses = (present.astype(float) @ counts.T > 0 for counts in self.table_of(player))
        return wins, ties, losses

    def results(self, hero: int, villain: int) -> dict[int, Number]:
        counts = self.table[:, hero, villain].tolist()
        return {result: ONE * counts[result] / sum(counts) for result in RESULTS if counts[result]}

    def _chances(self, player: int, reach: Vector, counts: Indices) -> Vector:
        """The counts of [hand, opposing hand], added up over the opposing hands that arrive."""
        exact = is_exact(reach)
        arriving = self.mass(opponent(player), exact) * reach
        if exact:
            products = [_exact_product(row, counts) for row in arriving.reshape(-1, arriving.shape[-1])]
            sums = np.array(products, dtype=object).reshape(*arriving.shape[:-1], len(counts))
            chances: Vector = sums * self._exact_weights[player]
        else:
            chances = arriving @ counts.T * self.float_masses[player] * float(self.chance * self.unit)
        return chances

    @cached_property
    def _exact_weights(self) -> list[Vector]:
        return [side.mass * (self.chance * self.unit) for side in self.sides]


def _exact_product(arriving: Vector, counts: Indices) -> Vector:
    """`counts @ arriving`. Few hands mix, so most arrive in equal amounts and are added as plain integers."""
    alike: dict[Number, list[int]] = {}
    for hand in np.flatnonzero(arriving.astype(bool)).tolist():
        alike.setdefault(arriving[hand], []).append(hand)
    product = filled(len(counts), 0, exact=True)
    for amount, hands in alike.items():
        product = product + counts[:, hands].sum(axis=1).astype(object) * np.asarray(amount)
    return product
