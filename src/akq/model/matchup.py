"""Two ranges against each other: who blocks whom and who beats whom, without listing pairs of hands.

Every hand belongs to a few *groups*: the whole range; the hands that hold each of its cards; and, in
hold'em, the hands that are the very same combo. The chance of dealing hands h and v is

    chance * mass[h] * mass[v] * (the shares of the groups that both are in, added up)

where the whole range's share is 1, a card's is -1 / its copies, and a combo's is +1 because its two cards
have taken it out twice. A sum over the opponent's hands is then a running sum over each group in order of
strength, so it costs as much as the range is long.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from akq.model.numbers import Indices, Mask, Number, Vector, filled, is_exact
from akq.model.rules import PLAYERS, opponent


class Side(NamedTuple):
    """One player's hands."""

    mass: Vector  # exact: weight x copies left, up to a constant factor
    strength: Indices
    groups: Indices  # [hand, slot]: the whole range (group 0), then each card, then a hold'em combo


class _Sweep(NamedTuple):
    """The opponent's hands, laid out by group and then by strength, and where each of ours cuts in."""

    order: Indices
    start: Indices  # these four are [slot, hand], since NumPy is slow to add along a short last axis
    weaker: Indices
    not_stronger: Indices
    end: Indices


@dataclass(frozen=True, eq=False)
class Matchup:
    sides: tuple[Side, Side]
    shares: Vector  # exact, by group
    chance: Number
    turned: tuple[str, ...] = ()  # the public cards so far

    # In what follows, `reach` is how often each of the opponent's hands gets here. It may be a stack of
    # such vectors. Each result is, for each of the player's hands, a chance of being dealt it and being here.

    def total(self, player: int, reach: Vector) -> Vector:
        """Against any hand."""
        sums, sweep, weight = self._running_sums(player, reach)
        return _add_groups(sums.take(sweep.end, -1) - sums.take(sweep.start, -1), weight)

    def edge(self, player: int, reach: Vector) -> Vector:
        """Against a worse hand, less against a better one."""
        sums, sweep, weight = self._running_sums(player, reach)
        edges = sums.take(sweep.weaker, -1)
        edges -= sums.take(sweep.start, -1)
        edges -= sums.take(sweep.end, -1)
        edges += sums.take(sweep.not_stronger, -1)
        return _add_groups(edges, weight)

    def outcomes(self, player: int, reach: Vector) -> tuple[Vector, Vector, Vector]:
        """Against a worse hand, an equal one and a better one."""
        return _split(*self._running_sums(player, reach))

    def meets(self, player: int, present: Mask) -> tuple[Mask, Mask, Mask]:
        """Whether each hand can be up against a worse, an equal and a better hand among those present."""
        sweep = self._sweeps[player]
        counts = _accumulate((present & self.held[opponent(player)]).astype(float).take(sweep.order, -1))
        weight = self.float_shares.take(self.sides[player].groups.T) * self.held[player]
        # Masses are left out, so a deal that can happen counts for far more than any rounding.
        worse, equal, better = (count > 1e-4 for count in _split(counts, sweep, weight))
        return worse, equal, better

    def faces(self, player: int, present: Mask) -> Mask:
        """Whether each hand can be up against any of the hands present."""
        worse, equal, better = self.meets(player, present)
        return worse | equal | better

    @cached_property
    def rivals(self) -> tuple[tuple[Mask, Mask, Mask], ...]:
        """By player, what `meets` says against the opponent's whole range."""
        return tuple(self.meets(player, self.held[opponent(player)]) for player in PLAYERS)

    @cached_property
    def held(self) -> tuple[Mask, ...]:
        """By player, the hands that the public cards have not used up."""
        return tuple(mass > 0 for mass in self.float_masses)

    @cached_property
    def float_masses(self) -> tuple[Vector, ...]:
        return tuple(side.mass.astype(float) for side in self.sides)

    def _running_sums(self, player: int, reach: Vector) -> tuple[Vector, _Sweep, Vector]:
        other, sweep = opponent(player), self._sweeps[player]
        if is_exact(reach):
            mass, weight = self.sides[other].mass, self._exact_weights[player]
        else:
            mass, weight = self.float_masses[other], self._float_weights[player]
        return _accumulate((mass * reach).take(sweep.order, -1)), sweep, weight

    @cached_property
    def float_shares(self) -> Vector:
        return self.shares.astype(float)

    @cached_property
    def _exact_weights(self) -> list[Vector]:
        return [self.shares.take(side.groups.T) * (side.mass * self.chance) for side in self.sides]

    @cached_property
    def _float_weights(self) -> list[Vector]:
        return [
            self.float_shares.take(side.groups.T) * (mass * float(self.chance))
            for side, mass in zip(self.sides, self.float_masses, strict=True)
        ]

    @cached_property
    def _sweeps(self) -> list[_Sweep]:
        span = 1 + max(int(side.strength.max()) for side in self.sides)
        keys = [side.groups * span + side.strength[:, None] for side in self.sides]
        sweeps = []
        for player in PLAYERS:
            theirs, groups = keys[opponent(player)], self.sides[player].groups
            order = np.argsort(theirs, axis=None, kind="stable")
            cuts = (groups * span, keys[player], keys[player] + 1, (groups + 1) * span)
            places = np.searchsorted(theirs.ravel()[order], [cut.T for cut in cuts])
            sweeps.append(_Sweep(order // theirs.shape[1], *places))
        return sweeps


def _accumulate(terms: Vector) -> Vector:
    sums = filled((*terms.shape[:-1], 1 + terms.shape[-1]), 0, is_exact(terms))
    terms.cumsum(axis=-1, out=sums[..., 1:])
    return sums


def _add_groups(sums: Vector, weight: Vector) -> Vector:
    added: Vector = (sums * weight).sum(axis=-2)
    return added


def _split(sums: Vector, sweep: _Sweep, weight: Vector) -> tuple[Vector, Vector, Vector]:
    start, weaker, not_stronger, end = (sums.take(cut, -1) for cut in sweep[1:])
    return (
        _add_groups(weaker - start, weight),
        _add_groups(not_stronger - weaker, weight),
        _add_groups(end - not_stronger, weight),
    )
