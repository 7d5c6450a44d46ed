"""Two ranges against each other: who blocks whom and who beats whom.

Every hand belongs to a few *groups*: the whole range; the hands that hold each of its cards; and, in
hold'em, the hands that are the very same combo. The chance of dealing hands h and v is

    chance * mass[h] * mass[v] * (the shares of the groups that both are in, added up)

where the whole range's share is 1, a card's is -1 / its copies, and a combo's is +1 because its two cards
have taken it out twice. Showdowns are decided in order of strength, or by a table (`tabled.py`), in which
one pair of hands may win, tie or lose.

Only the solvers, which turn sums over hands into equations and loops, read the `sides` or ask which kind of
matchup they have. All else asks the methods.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from akq.model.numbers import ONE, Indices, Mask, Number, Vector, cast, in_whole_units, is_exact
from akq.model.payoffs import LOSS, TIE, WIN, Payoff
from akq.model.rules import HERO, PLAYERS, VILLAIN, opponent

LONG_RANGE = 24  # hands, from which exact sums repay being put over one denominator


class Side(NamedTuple):
    """One player's hands."""

    mass: Vector  # exact: weight x copies left, up to a constant factor
    strength: Indices  # beside a table, only an order for listing them
    groups: Indices  # [hand, slot]: the whole range (group 0), then each card, then a hold'em combo


class _Cuts(NamedTuple):
    """The opponent's hands, laid out by group and then by strength, and where each of ours cuts in."""

    order: Indices
    start: Indices  # these four are [slot, hand], since NumPy is slow to add along a short last axis
    weaker: Indices
    not_stronger: Indices
    end: Indices


class _Weights(NamedTuple):
    """What multiplies the sums over each hand's groups."""

    by_slot: Vector  # [slot, hand]
    unit: Number | None = None  # of the result, if that is worked out in whole numbers


@dataclass(frozen=True, eq=False)
class Matchup(ABC):
    sides: tuple[Side, Side]
    shares: Vector  # exact, by group
    chance: Number
    turned: tuple[str, ...] = ()  # the public cards so far
    run_out: int = 0  # how many more the showdown itself deals, after all the betting

    # In what follows, `reach` is how often each of the opponent's hands gets here. It may be a stack of
    # such vectors. Each result is, for each of the player's hands, a chance of being dealt it and being here.

    @abstractmethod
    def total(self, player: int, reach: Vector) -> Vector:
        """Against any hand."""

    @abstractmethod
    def edge(self, player: int, reach: Vector) -> Vector:
        """And winning the showdown, less and losing it."""

    @abstractmethod
    def outcomes(self, player: int, reach: Vector) -> tuple[Vector, Vector, Vector]:
        """And winning the showdown, tying it and losing it."""

    def ties(self, player: int, reach: Vector) -> Vector:
        """And tying it."""
        return self.outcomes(player, reach)[TIE]

    def leads(self, player: int, reach: Vector) -> tuple[Vector, Vector, Vector]:
        """Against a hand that it is ahead of, level with and behind. An order makes those its `outcomes`."""
        return self.outcomes(player, reach)

    def worths(self, player: int, reach: Vector, payoffs: Sequence[Payoff]) -> Vector:
        """The chances times what they pay, for a stack of reaches and the payoff at each."""
        sure = [payoff.sure for payoff in payoffs]
        swings = [payoff.swing for payoff in payoffs]
        tie_bonuses = [payoff.tie - middle for payoff, middle in zip(payoffs, sure, strict=True)]
        # A fold has only the first part and a showdown for chips only the second, so each costs one sum.
        by_ending = (len(payoffs),) + (1,) * (reach.ndim - 1)
        parts = [
            chances(player, reach) * cast(np.array(amounts, dtype=object), is_exact(reach)).reshape(by_ending)
            for chances, amounts in ((self.total, sure), (self.edge, swings), (self.ties, tie_bonuses))
            if any(amounts)
        ]
        return sum(parts[1:], start=parts[0]) if parts else 0 * self.total(player, reach)

    @abstractmethod
    def meets(self, player: int, present: Mask) -> tuple[Mask, Mask, Mask]:
        """Whether each hand can win, tie and lose a showdown with some hand among those present."""

    @abstractmethod
    def results(self, hero: int, villain: int) -> dict[int, Number]:
        """Given these two hands, the chance of each result that Hero's can have: WIN, TIE or LOSS."""

    def faces(self, player: int, present: Mask) -> Mask:
        """Whether each hand can be up against any of the hands present."""
        worse, equal, better = self.meets(player, present)
        return worse | equal | better

    def dealt(self, player: int) -> Mask:
        """The hands that can be dealt along with some hand of the opponent's range."""
        worse, equal, better = self.rivals[player]
        return worse | equal | better

    def standing(self, player: int) -> Indices:
        """An order of merit for listing and comparing a player's own hands: higher is better."""
        return self.sides[player].strength

    def mass(self, player: int, exact: bool) -> Vector:
        """How likely each hand is, up to a constant factor and before any is blocked."""
        return self.sides[player].mass if exact else self.float_masses[player]

    @property
    def has_combos(self) -> bool:
        """Whether a hand blocks more than one card."""
        return bool(self.sides[HERO].groups.shape[1] > 2)

    @cached_property
    def rivals(self) -> tuple[tuple[Mask, Mask, Mask], ...]:
        """By player, what `meets` says against the opponent's whole range."""
        return tuple(self.meets(player, self.live[opponent(player)]) for player in PLAYERS)

    @cached_property
    def live(self) -> tuple[Mask, ...]:
        """By player, the hands that the public cards have not used up."""
        return tuple(mass > 0 for mass in self.float_masses)

    @cached_property
    def float_masses(self) -> tuple[Vector, ...]:
        return tuple(side.mass.astype(float) for side in self.sides)

    @cached_property
    def float_shares(self) -> Vector:
        return self.shares.astype(float)


@dataclass(frozen=True, eq=False)
class OrderedMatchup(Matchup):
    """The stronger hand always wins.

    A sum over the opponent's hands is then a running sum over each group in order of strength, so it costs as
    much as the range is long.
    """

    def total(self, player: int, reach: Vector) -> Vector:
        sums, cuts, weight = self._running_sums(player, reach)
        return _add_groups(sums.take(cuts.end, -1) - sums.take(cuts.start, -1), weight)

    def edge(self, player: int, reach: Vector) -> Vector:
        sums, cuts, weight = self._running_sums(player, reach)
        edges = sums.take(cuts.weaker, -1)
        edges -= sums.take(cuts.start, -1)
        edges -= sums.take(cuts.end, -1)
        edges += sums.take(cuts.not_stronger, -1)
        return _add_groups(edges, weight)

    def outcomes(self, player: int, reach: Vector) -> tuple[Vector, Vector, Vector]:
        return _split(*self._running_sums(player, reach))

    def meets(self, player: int, present: Mask) -> tuple[Mask, Mask, Mask]:
        cuts = self._cuts[player]
        counts = _accumulate((present & self.live[opponent(player)]).astype(float).take(cuts.order, -1))
        weight = _Weights(self.float_shares.take(self.sides[player].groups.T) * self.live[player])
        # Masses are left out, so a deal that can happen counts for far more than any rounding.
        worse, equal, better = (count > 1e-4 for count in _split(counts, cuts, weight))
        return worse, equal, better

    def results(self, hero: int, villain: int) -> dict[int, Number]:
        lead = self.sides[HERO].strength[hero] - self.sides[VILLAIN].strength[villain]
        if lead == 0:
            return {TIE: ONE}
        return {WIN if lead > 0 else LOSS: ONE}

    def _running_sums(self, player: int, reach: Vector) -> tuple[Vector, _Cuts, _Weights]:
        exact, cuts = is_exact(reach), self._cuts[player]
        if exact and (whole := self._in_whole_units[player]) and (counted := in_whole_units(reach)):
            (mass, by_slot, unit), (counts, count_unit) = whole, counted
            arriving, weights = mass * counts, _Weights(by_slot, unit * count_unit)
        else:
            arriving = self.mass(opponent(player), exact) * reach
            weights = _Weights((self._exact_weights if exact else self._float_weights)[player])
        return _accumulate(arriving.take(cuts.order, -1)), cuts, weights

    @cached_property
    def _in_whole_units(self) -> list[tuple[Vector, Vector, Number] | None]:
        """By player: the opponent's masses, the player's weights, and the unit of their product."""

        def counted(player: int) -> tuple[Vector, Vector, Number] | None:
            if len(self.sides[player].mass) < LONG_RANGE:
                return None
            masses = in_whole_units(self.sides[opponent(player)].mass)
            weights = in_whole_units(self._exact_weights[player])
            if not (masses and weights):
                return None
            (mass, mass_unit), (by_slot, weight_unit) = masses, weights
            return mass, by_slot, mass_unit * weight_unit

        return list(map(counted, PLAYERS))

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
    def _cuts(self) -> list[_Cuts]:
        span = 1 + max(int(side.strength.max()) for side in self.sides)
        keys = [side.groups * span + side.strength[:, None] for side in self.sides]
        found = []
        for player in PLAYERS:
            theirs, groups = keys[opponent(player)], self.sides[player].groups
            order = np.argsort(theirs, axis=None, kind="stable")
            bounds = (groups * span, keys[player], keys[player] + 1, (groups + 1) * span)
            places = np.searchsorted(theirs.ravel()[order], [bound.T for bound in bounds])
            found.append(_Cuts(order // theirs.shape[1], *places))
        return found


def _accumulate(terms: Vector) -> Vector:
    sums = np.zeros((*terms.shape[:-1], 1 + terms.shape[-1]), terms.dtype)
    terms.cumsum(axis=-1, out=sums[..., 1:])
    return sums


def _add_groups(sums: Vector, weight: _Weights) -> Vector:
    added: Vector = (sums * weight.by_slot).sum(axis=-2)
    return added if weight.unit is None else added * np.asarray(weight.unit)


def _split(sums: Vector, cuts: _Cuts, weight: _Weights) -> tuple[Vector, Vector, Vector]:
    start, weaker, not_stronger, end = (sums.take(cut, -1) for cut in cuts[1:])
    return (
        _add_groups(weaker - start, weight),
        _add_groups(not_stronger - weaker, weight),
        _add_groups(end - not_stronger, weight),
    )
