"""One player's range on its way down a forest, and what the other player's hands can earn against it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from akq.model.numbers import Indices, Mask, Vector, ratio
from akq.model.rules import opponent
from akq.solvers.rare.deterrence import Appraisal, Arithmetic
from akq.solvers.rare.forest import Forest
from akq.solvers.rare.rows import Rows

THIN = 0.02  # a share of a range that an approximate solution may have got wrong, though it need not have
SELDOM = 0.001  # the same for the share that takes a whole line, in several steps
LIKELY = 0.1  # a hand that comes less than this often, beside the likeliest, deters little
HEAVY = 0.01  # a share of a range on a thin line that is given up only for such a hand
FAINT = 3  # times the accuracy: the share of a range that is no more than the solver's residue
MOST_FAINT = 1e-3


class Quirks(NamedTuple):
    """Hands that play in their own way when they come as part of an assumed range."""

    actions: Indices
    hands: Indices
    frequencies: Vector


class Setting(NamedTuple):
    rows: Sequence[Rows]  # by player
    arithmetic: Arithmetic
    accuracy: float  # as a share of the pot, or 0 if all is exact
    given_up: dict[int, set[int]]  # by range: the actions after which it counts as absent, though it is not
    quirks: dict[int, list[Quirks]]  # by range

    def arrivals(self, number: int, player: int, forest: Forest, start: Vector) -> "Arrivals":
        kind = ApproximateArrivals if self.accuracy else Arrivals
        return kind(self, number, player, forest, start)


def prominence(reach: Vector, mass: Vector) -> Vector:
    """How much each hand matters in each of some approximate ranges, from 0 to 1: beside the one that comes
    most often, or beside the one that is the largest part of it, whichever makes it more."""
    often, large = (each / each.max(axis=1, keepdims=True, initial=1e-300) for each in (reach, reach * mass))
    shares: Vector = np.maximum(often, large)
    return shares


@dataclass(eq=False)
class Arrivals:
    """A player's real range, or one that is assumed on some lines, as play stood when it was made."""

    setting: Setting
    number: int
    player: int
    forest: Forest
    start: Vector  # its reach, by [top, hand]

    def __post_init__(self) -> None:
        self.other = opponent(self.player)
        self.rows, self.side = self.setting.rows[self.player], self.forest.sides[self.player]
        self.their_rows, self.their_side = self.setting.rows[self.other], self.forest.sides[self.other]
        self._steps, self._made_at = self.rows.mixes(self.side), self.rows.changes
        self._steps[: self.side.starts] = self.start
        for actions, hands, frequencies in self.setting.quirks[self.number]:
            sequences = self.side.sequences[actions]
            is_here = sequences >= 0
            self._steps[sequences[is_here], hands[is_here]] = frequencies[is_here]
        self._given_up = len(self.setting.given_up[self.number])

    @property
    def is_real(self) -> bool:
        return self.number == self.player

    def renewed(self) -> Self:
        """As play stands now."""
        is_stale = self.rows.changed_since(self._made_at, self.side, self._comes[self.side.before])
        is_stale |= len(self.setting.given_up[self.number]) > self._given_up
        return replace(self) if is_stale else self

    def within(self, forest: Forest) -> "Arrivals":
        """In a part of its forest."""
        start = self.reach[self.side.leading_to(forest.tops)]
        return self.setting.arrivals(self.number, self.player, forest, start)

    @cached_property
    def reach(self) -> Vector:
        """By sequence."""
        return self.side.descend(np.multiply, self._steps.copy())

    @cached_property
    def _comes(self) -> Mask:
        return self.side.descend(np.logical_and, self._steps.astype(bool))

    @cached_property
    def facing(self) -> Indices:
        """Its sequence at each of the other's decisions."""
        return self.side.leading_to(self.their_side.nodes)

    @cached_property
    def appraisal(self) -> Appraisal:
        return self.setting.arithmetic.appraise(self.forest, self.other, self.reach)

    @cached_property
    def prominence(self) -> Vector:
        """At each of its own decisions: 0 for a hand that counts as absent, and at most 1."""
        return np.where(self._comes[self.side.before] & self.rows.dealt[self.side.matchups], 1.0, 0.0)

    @cached_property
    def present(self) -> Mask:
        return self.prominence > 0

    @property
    def waiting(self) -> Mask:
        """Its own rows that are present, and have no range to reply to."""
        return self.present & self.rows.unsettled(self.side)

    @property
    def meets(self) -> Mask:
        """The other's rows that meet any of it at all."""
        return self.appraisal.chances.astype(bool)

    @cached_property
    def opposed(self) -> Mask:
        """The other's rows that meet enough of it to be measured against it."""
        coming = self._comes[self.facing]
        return self.forest.ask(self.their_side.nodes, lambda at, hands: at.faces(self.other, hands), coming)


@dataclass(eq=False)
class ApproximateArrivals(Arrivals):
    """A range in an approximate solution, where what is left of it on a rare line cannot be trusted.

    A share of it under `faint` counts as none. One under THIN counts until it is given up.
    """

    blocking: Mask | None = None  # the other's rows for which it counts as absent elsewhere

    @property
    def faint(self) -> float:
        return min(FAINT * self.setting.accuracy, MOST_FAINT)

    @cached_property
    def _comes(self) -> Mask:
        return self.reach > 0

    @cached_property
    def prominence(self) -> Vector:
        side = self.side
        reach = self.reach[side.before] * self.rows.dealt[side.matchups]
        shares = prominence(reach, self.rows.masses[side.matchups])
        counted: Vector = shares * ((shares > self.faint) & ~self._gone[side.before, None])
        return counted

    @cached_property
    def opposed(self) -> Mask:
        opposed: Mask = (self.unblocked > self.faint) & ~self._gone[self.facing, None]
        return opposed if self.blocking is None else opposed & ~self.blocking

    @property
    def lingering(self) -> Mask:
        """Its own rows on the lines where it counts as absent, though it comes."""
        lingering: Mask = self._comes[self.side.before] & self._gone[self.side.before, None]
        return lingering

    @cached_property
    def unblocked(self) -> Vector:
        """How much of it each of the other's rows leaves, where 1 is as ever."""
        matchups = self.their_side.matchups
        shares = np.einsum("dh,dh->d", self.reach[self.facing], self.rows.masses[matchups])
        return ratio(self.appraisal.chances, shares[:, None] * self.their_rows.usual_chances[matchups])

    @property
    def trusted_up_to(self) -> Vector:
        """The prominence up to which each of the other's rows may be eased to suit it.

        A likelier hand is what deters it, and must not follow a range that is thin or nearly all blocked. But
        to give a range up spoils its own later play, the more so the more of it there is.
        """
        thinned_at = self._thinned_at[self.facing, None]
        if_thin = np.minimum(LIKELY, LIKELY / HEAVY * self._shares[thinned_at])
        return np.where(thinned_at > 0, if_thin, np.where(self.unblocked < THIN, LIKELY, np.inf))

    def blamed_for(self, rows: Mask) -> Self:
        """Given up, wherever these rows play badly against it."""
        thinned_at, is_bad = self._thinned_at[self.facing], rows.any(axis=1)
        blocking = (rows | (self.unblocked < THIN)) & (is_bad & (thinned_at == 0))[:, None]
        self.setting.given_up[self.number].update(
            self.side.actions[thinned_at[is_bad & (thinned_at > 0)]].tolist()
        )
        return replace(self, blocking=blocking if self.blocking is None else blocking | self.blocking)

    @cached_property
    def _frequencies(self) -> Vector:
        """By sequence: how often the range as a whole takes that action, once it is there."""
        side = self.side
        masses = self.rows.masses[side.matchups[side.owners]]
        taking = np.einsum("sh,sh->s", self.reach[side.starts :], masses)
        arriving = np.bincount(side.owners, taking)[side.owners]
        return np.append(np.ones(side.starts), ratio(taking, arriving))

    @cached_property
    def _shares(self) -> Vector:
        """By sequence: how much of it comes there."""
        return self.side.descend(np.multiply, self._frequencies[:, None].copy())[:, 0]

    @cached_property
    def _is_thin(self) -> Mask:
        is_thin: Mask = (self._frequencies < THIN) | (self._shares < SELDOM)
        return is_thin

    @cached_property
    def _gone(self) -> Mask:
        """The sequences at which it counts as absent."""
        leaving = self._frequencies < self.faint
        if given_up := self.setting.given_up[self.number]:
            is_given_up = np.array([action in given_up for action in self.side.actions.tolist()])
            leaving |= is_given_up & self._is_thin
        return self.side.descend(np.logical_or, leaving[:, None])[:, 0]

    @cached_property
    def _thinned_at(self) -> Indices:
        """By sequence, the latest on the way to it that is seldom taken, or 0."""
        thin = np.where(self._is_thin, np.arange(len(self._frequencies)), 0)
        return self.side.descend(np.maximum, thin[:, None])[:, 0]
