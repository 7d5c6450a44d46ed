"""The strategies while they are being put right, with the range that each row is measured against."""

from functools import cached_property

import numpy as np

from akq.model.numbers import Mask, Vector, cast, either, filled
from akq.model.rules import opponent
from akq.model.strategy import Lock, Locks, Profile, exact_profile
from akq.model.tree import Tree
from akq.solvers.rare.forest import Side

NO_RANGE = -1  # the real ranges are numbered by player, and those that are assumed come after


class Rows:
    """One player's. A row is *settled* once it has a range to reply to. No re-solve changes it then.

    Its arrays cover the whole tree, and its methods a forest's part of that.
    """

    def __init__(self, tree: Tree, player: int, profile: Profile, locks: Locks) -> None:
        self.tree, self.player, self.exact = tree, player, exact_profile(profile)
        self.decisions, hands = tree.decisions_of(player), tree.hands(player)
        self._mix = np.concatenate([self.everyone(1), *(profile[node.id] for node in self.decisions)])
        self._lock = Lock(np.zeros(self._mix.shape, dtype=bool), filled(self._mix.shape, 0, self.exact))
        self._actions: dict[int, slice] = {}  # by node id
        first = 1
        for node in self.decisions:
            self._actions[node.id] = actions = slice(first, first + len(node.children))
            first = actions.stop
            if lock := locks.get(node.id):
                self._lock.fixed[actions] = lock.fixed
                self._lock.frequency[actions][lock.fixed] = cast(lock.frequency[lock.fixed], self.exact)

        shape = len(self.decisions), hands
        self.dealt = np.array([matchup.dealt(player) for matchup in tree.matchups])  # by [matchup, hand]
        self.against = np.full(shape, NO_RANGE)
        self.brought_by = np.full(shape, NO_RANGE)  # the first of the player's own ranges to come here
        self.prominence = np.zeros(shape)  # in that range
        self.changes = 0  # so far
        self._changed_at = np.zeros(shape, dtype=int)  # that count, at the row's latest

    @cached_property
    def pots(self) -> Vector:
        """By decision, in the unit of the payoffs."""
        return np.array([float(self.tree.cashier.worth(node.pot)) for node in self.decisions])

    @cached_property
    def masses(self) -> Vector:
        """By [matchup, hand], as shares of the range."""
        masses = np.array([matchup.mass(self.player, exact=False) for matchup in self.tree.matchups])
        shares: Vector = masses / masses.sum(axis=1, keepdims=True).clip(min=np.finfo(float).tiny)
        return shares

    @cached_property
    def usual_chances(self) -> Vector:
        """By [matchup, hand]: of meeting the opponent's whole range."""
        anyone = np.ones(self.tree.hands(opponent(self.player)))
        chances = np.array([matchup.total(self.player, anyone) for matchup in self.tree.matchups])
        return np.where(self.dealt, chances, 0)

    def everyone(self, tops: int) -> Vector:
        """The whole range, at each of so many tops."""
        return filled((tops, self.tree.hands(self.player)), 1, self.exact)

    def profile(self) -> Profile:
        mix = self._mix.copy()
        return {at: mix[actions] for at, actions in self._actions.items()}

    def mixes(self, side: Side) -> Vector:
        """A copy, by sequence."""
        return self._mix[side.actions]

    def unsettled(self, side: Side) -> Mask:
        unsettled: Mask = self.against[side.places] == NO_RANGE
        return unsettled

    def absent(self, side: Side) -> Mask:
        """The rows that no range brings."""
        absent: Mask = self.brought_by[side.places] == NO_RANGE
        return absent

    def fixed(self, side: Side) -> Mask:
        """What the locks fix, by sequence."""
        return self._lock.fixed[side.actions]

    def lock(self, side: Side, holding: Mask | None = None) -> Lock:
        """The locks by sequence, with some rows held as they are too."""
        lock = Lock(*(part[side.actions] for part in self._lock))
        if holding is None or not holding.any():
            return lock
        held = side.sequences_of(holding)
        return Lock(lock.fixed | held, either(held, self.mixes(side), lock.frequency))

    def play(self, side: Side, rows: Mask, mixes: Vector) -> None:
        """Change some rows."""
        if rows.any():
            self.changes += 1
            sequences, hands = side.sequences_of(rows).nonzero()
            self._mix[side.actions[sequences], hands] = mixes[sequences, hands]
            decisions, hands = rows.nonzero()
            self._changed_at[side.places[decisions], hands] = self.changes

    def changed_since(self, changes: int, side: Side, rows: Mask) -> bool:
        """Whether any of these rows has changed since there had been so many changes."""
        return self.changes > changes and bool((self._changed_at[side.places][rows] > changes).any())

    def settle(self, side: Side, rows: Mask, against: int) -> None:
        self.against[side.places] = np.where(rows, against, self.against[side.places])

    def bring(self, side: Side, prominence: Vector, by: int) -> None:
        """Note where a range now comes, unless another has come there first."""
        before = self.brought_by[side.places]
        others = (before != by) & (before != NO_RANGE)
        self.brought_by[side.places] = np.where(others, before, np.where(prominence > 0, by, NO_RANGE))
        self.prominence[side.places] = np.where(others, self.prominence[side.places], prominence)
