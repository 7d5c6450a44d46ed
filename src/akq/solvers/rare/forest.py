"""Many subtrees as flat arrays, so that one NumPy call works on all the decisions of a level.

Arrays are by [decision, hand] or by [sequence, hand]. A player's first *sequences* are their arrivals at the
subtrees' *tops*, and the rest are their actions.
"""

from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from akq.model.matchup import Matchup
from akq.model.numbers import Indices, Mask, Vector
from akq.model.rules import PLAYERS
from akq.model.tree import Tree


class Outline:
    """A tree's shape, by node id. Each player's actions are numbered from 1, in the tree's order."""

    def __init__(self, tree: Tree) -> None:
        self.tree, nodes = tree, tree.nodes
        self.counts = np.array([len(node.children) for node in nodes])
        self.matchups = np.array([node.matchup for node in nodes])
        ends = list(range(1, len(nodes) + 1))
        for node in reversed(nodes):
            if node.children:
                ends[node.id] = ends[node.children[-1]]
        self.ends = np.array(ends)  # the first id after its subtree
        self.places = np.zeros(len(nodes), np.intp)  # among its player's decisions
        self.firsts = np.zeros(len(nodes), np.intp)  # its first action
        self.latest: list[Indices] = []  # by player: their last action on the way
        self.depths: list[Indices] = []  # by player: how many they have taken
        self.decisions: list[Indices] = []  # by player: ids, level by level
        for player in PLAYERS:
            self._add(player)

    def _add(self, player: int) -> None:
        own = np.array([node.id for node in self.tree.decisions_of(player)], np.intp)
        counts = self.counts[own]
        self.places[own], self.firsts[own] = np.arange(len(own)), 1 + counts.cumsum() - counts
        latest, depths = np.zeros((2, len(self.ends)), np.intp)
        ends = self.ends.tolist()
        children = [child for node in self.tree.decisions_of(player) for child in node.children]
        for action, child in enumerate(children, start=1):
            latest[child : ends[child]] = action
        np.add.at(depths, own + 1, 1)
        inner_ends = self.ends[own]
        np.subtract.at(depths, inner_ends[inner_ends < len(ends)], 1)
        depths = depths.cumsum()
        self.latest.append(latest)
        self.depths.append(depths)
        self.decisions.append(own[np.lexsort((counts, depths[own]))])


class Level(NamedTuple):
    """Some of a player's decisions that are equally deep, and have equally many actions."""

    decisions: slice
    sequences: slice
    actions: int

    def of(self, by_sequence: Vector) -> Vector:
        """A view by [decision, action, hand]."""
        return by_sequence[self.sequences].reshape(-1, self.actions, by_sequence.shape[1])


class Forest:
    """The subtrees from some nodes on, none of which is below another."""

    def __init__(self, outline: Outline, tops: Indices) -> None:
        self.outline, self.tree, self.tops = outline, outline.tree, tops  # ids, in order
        sizes = outline.ends[tops] - tops
        self.nodes = runs(tops, sizes)
        self.top_of = np.full(len(outline.ends), -1)  # by id: a place in `tops`, or -1 outside them all
        self.top_of[self.nodes] = np.arange(len(tops)).repeat(sizes)
        self.sides = [Side(self, player) for player in PLAYERS]

    def topmost(self, nodes: Indices) -> "Forest":
        """The forest from those of these nodes that are below none of the others."""
        nodes = np.sort(nodes)
        covered_until = np.maximum.accumulate(self.outline.ends[nodes])
        return Forest(self.outline, nodes[nodes >= np.append(0, covered_until[:-1])])

    def ask(self, nodes: Indices, question: Callable[[Matchup, Vector], Vector], rows: Vector) -> Vector:
        """Put a question about each of some rows to the matchup at its node."""
        matchups = self.outline.matchups[nodes]
        if not matchups.any():
            return question(self.tree.matchups[0], rows)
        order = matchups.argsort(kind="stable")
        groups = np.split(order, 1 + np.flatnonzero(np.diff(matchups[order])))
        answers = [question(self.tree.matchups[matchups[group[0]]], rows[group]) for group in groups]
        in_order: Vector = np.concatenate(answers)[order.argsort()]
        return in_order


class Side:
    """One player's decisions in a forest."""

    def __init__(self, forest: Forest, player: int) -> None:
        outline, self.player, self.starts = forest.outline, player, len(forest.tops)
        self._latest, self._top_of = outline.latest[player], forest.top_of
        own = outline.decisions[player]
        self.nodes = own[forest.top_of[own] >= 0]
        self.tops = forest.top_of[self.nodes]
        self.places = outline.places[self.nodes]
        self.matchups = outline.matchups[self.nodes]
        self.counts = outline.counts[self.nodes]
        self.firsts = self.starts + self.counts.cumsum() - self.counts
        self.owners = np.arange(len(self.nodes)).repeat(self.counts)  # by action
        # By sequence: its number in the whole tree, or 0 for an arrival.
        self.actions = np.append(
            np.zeros(self.starts, np.intp), runs(outline.firsts[self.nodes], self.counts)
        )
        self.sequences = np.full(1 + self._latest.max(), -1)  # the reverse, with -1 outside the forest
        self.sequences[self.actions[self.starts :]] = np.arange(self.starts, len(self.actions))
        self.before = self.leading_to(self.nodes)
        self._depths = outline.depths[player][self.nodes]

    @cached_property
    def levels(self) -> list[Level]:
        """From the top down."""
        kinds = list(zip(self._depths.tolist(), self.counts.tolist(), strict=True))
        bounds = [at for at, kind in enumerate(kinds) if not at or kind != kinds[at - 1]]
        firsts = [*self.firsts.tolist(), len(self.actions)]
        return [
            Level(slice(start, end), slice(firsts[start], firsts[end]), kinds[start][1])
            for start, end in pairwise([*bounds, len(kinds)])
        ]

    @cached_property
    def at_tops(self) -> Indices:
        """By top, its place among these decisions. All the tops must be the player's."""
        first = np.flatnonzero(self.before < self.starts)
        return first[self.tops[first].argsort()]

    def leading_to(self, nodes: Indices) -> Indices:
        """The player's last sequence on the way to each of some nodes."""
        sequences = self.sequences[self._latest[nodes]]
        return np.where(sequences < 0, self._top_of[nodes], sequences)

    def spread(self, by_top: Vector, by_decision: Vector) -> Vector:
        """By sequence, with each action taking its decision's entry."""
        return np.concatenate([by_top, by_decision[self.owners]])

    def sequences_of(self, rows: Mask) -> Mask:
        """The actions of some rows."""
        return self.spread(np.zeros((self.starts, rows.shape[1]), dtype=bool), rows)

    def descend(self, combine: np.ufunc, by_sequence: Vector) -> Vector:
        """Combine each entry, in place, with all those on the way to it."""
        for level in self.levels:
            entries = level.of(by_sequence)
            combine(entries, by_sequence[self.before[level.decisions], None], out=entries)
        return by_sequence

    def climb(self, at_endings: Vector, decide: Callable[[Level, Vector], Vector]) -> Vector:
        """Each sequence's whole worth, given what it earns before the player's next decision.

        `decide` is given the worths of a level's actions, and returns those of its decisions.
        """
        worths, hands = at_endings.copy(), at_endings.shape[1]
        for level in reversed(self.levels):
            decided = decide(level, level.of(worths))
            cells = self.before[level.decisions, None] * hands + np.arange(hands)
            np.add.at(worths.ravel(), cells.ravel(), decided.ravel())  # which is only fast in one dimension
        return worths

    def tops_with(self, rows: Mask) -> Mask:
        """The tops that have any of these rows under them."""
        found = np.zeros(self.starts, dtype=bool)
        found[self.tops[rows.any(axis=1)]] = True
        return found


def runs(starts: Indices, lengths: Indices) -> Indices:
    """The ranges with these starts and lengths, end to end."""
    joined: Indices = (starts - lengths.cumsum() + lengths).repeat(lengths) + np.arange(lengths.sum())
    return joined
