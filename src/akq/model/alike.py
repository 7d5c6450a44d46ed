"""Hands that are alike play alike: merging the combos that a river treats the same.

Two hands are alike if they have the same strength, weight and locks, and block alike hands alike. Colour
refinement finds the coarsest such classes. An equilibrium of the merged game, copied to each class's
members, is an equilibrium of the whole game, and the merged game is smaller.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from akq.model.matchup import Matchup, Side
from akq.model.numbers import Indices, Vector
from akq.model.rules import HERO, PLAYERS, VILLAIN
from akq.model.strategy import Lock, Locks, Profile
from akq.model.tree import Tree


class Merged(NamedTuple):
    tree: Tree
    locks: Locks
    classes: tuple[Indices, ...]  # by player: the merged hand that stands for each hand

    def spread(self, profile: Profile) -> Profile:
        """A profile of the merged game as a profile of the whole game."""
        return {at: mix[:, self.classes[self.tree.nodes[at].player]] for at, mix in profile.items()}


def merge_alike(tree: Tree, locks: Locks) -> Merged:
    unmerged = Merged(tree, locks, tuple(np.arange(tree.hands(player)) for player in PLAYERS))
    matchup = tree.matchups[0]
    if len(tree.matchups) > 1 or all(np.diff(side.strength).all() for side in matchup.sides):
        return unmerged  # a toy game's copies of a card are one hand already
    hands, groups = _refine(matchup, _first_colours(tree, locks))
    sides, classes, firsts = [], [], []
    for side, colours in zip(matchup.sides, np.split(hands, [tree.hands(HERO)]), strict=True):
        _, first, members, sizes = np.unique(
            colours, return_index=True, return_inverse=True, return_counts=True
        )
        order = np.argsort(first)  # keep the best hands first
        first = first[order]
        mass = side.mass[first] * sizes[order].astype(object)
        sides.append(Side(mass, side.strength[first], groups[side.groups[first]]))
        classes.append(np.argsort(order)[members])
        firsts.append(first)
    _, first, sizes = np.unique(groups, return_index=True, return_counts=True)
    shares = matchup.shares[first] / sizes.astype(object)
    kept = {at: firsts[tree.nodes[at].player] for at in locks}
    return Merged(
        replace(tree, matchups=(Matchup((sides[HERO], sides[VILLAIN]), shares, matchup.chance),)),
        {at: Lock(lock.held[:, kept[at]], lock.frequency[:, kept[at]]) for at, lock in locks.items()},
        tuple(classes),
    )


def _first_colours(tree: Tree, locks: Locks) -> Indices:
    """Hero's hands and then Villain's, told apart by player, strength, weight and locks."""
    traits: list[tuple[object, ...]] = []
    for player, side in enumerate(tree.matchups[0].sides):
        own = [lock for at, lock in locks.items() if tree.nodes[at].player == player]
        columns = [row.tolist() for lock in own for part in lock for row in part]
        traits += zip([player] * len(side.mass), side.strength.tolist(), side.mass, *columns, strict=True)
    return _number(traits)


def _number(traits: list[tuple[object, ...]] | Vector) -> Indices:
    seen: dict[object, int] = {}
    return np.array([seen.setdefault(trait, len(seen)) for trait in traits])


def _refine(matchup: Matchup, hands: Indices) -> tuple[Indices, Indices]:
    """Split the hands by their groups' colours and the groups by their members', until neither changes."""
    slots = np.concatenate([side.groups for side in matchup.sides])
    groups = _number(matchup.shares)
    groups[1:] += 1  # the whole range is like no other group
    # A multiset of colours is compared by a sum of random 64-bit words. A collision could only merge too
    # much, and every solution is measured afterwards in the whole game.
    words = np.random.default_rng(0).integers(2**63, size=(2, len(hands) + len(groups) + 1), dtype=np.uint64)
    colours = 0
    while True:
        members = words[0][groups]
        np.add.at(members, slots, words[1][hands][:, None])
        members[0] = 0  # which keeps the whole range as group 0
        groups = np.unique(members, return_inverse=True)[1]
        hands = np.unique(words[0][hands] + words[1][groups[slots]].sum(axis=1), return_inverse=True)[1]
        if colours == (colours := hands.max() + groups.max()):
            return hands, groups
