"""A deck of single cards with runs of neighbours merged, each run playing as one hand.

To every hand outside it, a run is just what its cards are together. Only against itself is it a stand-in:
there it counts as a tie. So the merged game is near the whole one, and is the same wherever the runs are
single cards.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from akq.model.alike import Merged
from akq.model.matchup import Matchup, OrderedMatchup, Side
from akq.model.numbers import ONE, ZERO, Indices, Vector, filled, ratio
from akq.model.rules import HERO, PLAYERS, VILLAIN
from akq.model.strategy import Lock, Locks
from akq.model.tree import Tree


class RunMatchup(OrderedMatchup):
    """Its hands are runs, and the strength of each is that of its middle card."""


class _Totals(NamedTuple):
    """One matchup, card by card. The sums are over all the cards before each."""

    strength: Indices
    masses: list[Vector]  # sums, by player
    blocked: Vector  # sums of both masses times the card's share, which is negative


class Cards:
    """The cards that either player holds, best first. A *cut* is the place of a card that starts a run."""

    def __init__(self, tree: Tree, locks: Locks) -> None:
        self.tree, self.locks = tree, locks
        hero, villain = (-side.strength for side in tree.matchups[0].sides)
        held = np.union1d(hero, villain)
        self.count = len(held)
        self.places = [np.searchsorted(held, each) for each in (hero, villain)]  # by player and hand
        self._totals = [self._added_up(matchup) for matchup in tree.matchups]

    def needed_cuts(self) -> Indices:
        """Where a lock changes, or a public card parts two neighbours."""
        cuts = [1 + np.flatnonzero(np.abs(np.diff(totals.strength)) > 1) for totals in self._totals]
        for at, lock in self.locks.items():
            cuts += [self.changes(self.tree.nodes[at].player, table) for table in lock]
        return np.unique(np.concatenate(cuts))

    def changes(self, player: int, table: Vector) -> Indices:
        """The cuts on either side of each change in a table whose last axis is a player's hands."""
        differs = np.atleast_2d(table[..., 1:] != table[..., :-1]).any(axis=0)
        places = self.places[player]
        return np.concatenate([places[:-1][differs] + 1, places[1:][differs]])

    def merged(self, cuts: Indices) -> Merged:
        """The game whose runs lie between these cuts, which are in order and include both ends."""
        runs, firsts, classes = [], [], []
        for places in self.places:
            run_of_hand = np.searchsorted(cuts, places, side="right") - 1
            held, first, members = np.unique(run_of_hand, return_index=True, return_inverse=True)
            runs.append(held)
            firsts.append(first)
            classes.append(members)
        # Masses that straddle 1 keep a card and a run of thousands both within sight of floating point.
        scale = int(np.sqrt(np.diff(cuts).max()))
        matchups = (
            _merged_matchup(matchup, totals, cuts, runs, scale)
            for matchup, totals in zip(self.tree.matchups, self._totals, strict=True)
        )
        locks = {
            at: Lock(*(table[:, firsts[self.tree.nodes[at].player]] for table in lock))
            for at, lock in self.locks.items()
        }
        return Merged(replace(self.tree, matchups=tuple(matchups)), locks, tuple(classes))

    def _added_up(self, matchup: Matchup) -> _Totals:
        strength, shares = np.zeros(self.count, dtype=np.intp), filled(self.count, 0, exact=True)
        masses = filled((len(PLAYERS), self.count), 0, exact=True)
        for side, places, mass in zip(matchup.sides, self.places, masses, strict=True):
            strength[places], mass[places] = side.strength, side.mass
            if side.groups.shape[1] > 1:
                shares[places] = matchup.shares[side.groups[:, 1]]
        ranks = np.unique(strength, return_inverse=True)[1]
        return _Totals(ranks, list(map(_sums, masses)), _sums(masses[HERO] * masses[VILLAIN] * shares))


def _sums(terms: Vector) -> Vector:
    return np.concatenate([[ZERO], terms.cumsum()])


def _merged_matchup(
    matchup: Matchup, totals: _Totals, cuts: Indices, runs: list[Indices], scale: int
) -> RunMatchup:
    """`runs` are those that each player holds. Each run is a group, as a card is."""
    masses = [np.diff(sums[cuts]) for sums in totals.masses]
    shares = ratio(np.diff(totals.blocked[cuts]), masses[HERO] * masses[VILLAIN], ZERO)
    strength = totals.strength[(cuts[:-1] + cuts[1:]) // 2]
    slots = matchup.sides[HERO].groups.shape[1]
    hero, villain = (
        Side(mass[held] / scale, strength[held], np.column_stack([0 * held, 1 + held])[:, :slots])
        for mass, held in zip(masses, runs, strict=True)
    )
    chance = matchup.chance * scale * scale
    return RunMatchup((hero, villain), np.concatenate([[ONE], shares]), chance, matchup.turned)
