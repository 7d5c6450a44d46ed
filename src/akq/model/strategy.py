"""Strategies, and frequencies held fixed within them."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from akq.model.numbers import Mask, Vector, are_rational, cast, filled, is_exact, ratio
from akq.model.tree import Node, Tree

# Both players' strategies: for each decision's id, how often each hand takes each action, [action, hand].
Profile = Mapping[int, Vector]


class Lock(NamedTuple):
    """The frequencies held fixed at one decision."""

    fixed: Mask  # [action, hand]
    frequency: Vector  # exact, and zero where not fixed

    def around(self, mix: Vector) -> Vector:
        """The fixed frequencies, with the rest shared out in proportion to `mix`, or evenly if that is 0."""
        exact = is_exact(mix)
        frequency = filled(mix.shape, 0, exact)
        frequency[self.fixed] = cast(self.frequency[self.fixed], exact)
        free = np.where(self.fixed, 0 * mix, mix)
        evenly = cast(np.where(self.fixed, 0.0, 1.0), exact)
        free = np.where(free.sum(axis=0) == 0, evenly, free)
        left = 1 - frequency.sum(axis=0)
        mixed: Vector = frequency + ratio(free, free.sum(axis=0)) * left
        return mixed


Locks = Mapping[int, Lock]  # by decision id


def shape(tree: Tree, node: Node) -> tuple[int, int]:
    return len(node.actions), tree.hands(node.player)


def no_lock(tree: Tree, node: Node) -> Lock:
    return Lock(np.zeros(shape(tree, node), dtype=bool), filled(shape(tree, node), 0, exact=True))


def with_locks(profile: Profile, locks: Locks) -> Profile:
    """A profile changed at the locks and nowhere else."""
    return {at: locks[at].around(mix) if at in locks else mix for at, mix in profile.items()}


def even_profile(tree: Tree, locks: Locks, exact: bool) -> Profile:
    """Every hand mixes evenly over the actions that the locks leave free."""
    even = {node.id: filled(shape(tree, node), 1, exact) / len(node.actions) for node in tree.decisions}
    return with_locks(even, locks)


def exact_profile(profile: Profile) -> bool:
    return not profile or is_exact(next(iter(profile.values())))


def is_rational(tree: Tree, locks: Locks) -> bool:
    """Whether a game has no formulas, so that floating point can stand in for its numbers."""
    amounts = [amount for node in tree.endings for payoff in node.payoffs for amount in payoff]
    chances = [matchup.chance for matchup in tree.matchups]
    masses = (side.mass for side in tree.matchups[0].sides)
    return are_rational(amounts, chances, *masses, *(lock.frequency[lock.fixed] for lock in locks.values()))


def reaches(
    tree: Tree, profile: Profile, player: int, root: Node | None = None, start: Vector | None = None
) -> dict[int, Vector]:
    """By node id, how often the player's own actions bring each hand there.

    They count from the beginning, or from `root`, where every hand is present unless `start` says how often.
    """
    nodes = tree.subtree(root) if root else tree.nodes
    reach = {nodes[0].id: filled(tree.hands(player), 1, exact_profile(profile)) if start is None else start}
    for node in nodes:
        own = node.decided_by(player)
        for action, child in enumerate(node.children):
            reach[child] = reach[node.id] * profile[node.id][action] if own else reach[node.id]
    return reach
