"""Solving a game again with something taken away, within a budget of work."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from akq.analysis.decision import Study
from akq.display.voice import DUST, voice
from akq.errors import InputError
from akq.model.alike import merge_alike
from akq.model.growth import grow
from akq.model.numbers import Mask, Number
from akq.model.payoffs import value_to
from akq.model.rules import HERO, VILLAIN, Rules
from akq.model.strategy import Lock, Locks, no_lock
from akq.model.tree import Node, Tree
from akq.solvers.solve import solve_tree

# Work is counted, not timed, so that every run says the same. Its unit is one cell (a hand at a node) of a
# small exact solve.
BUDGET = 40_000  # about half a second
RIVER_BUDGETS = 3  # a real river has more to find, and nobody expects it at once
NODE_COST = 6  # of setting up and measuring, whichever the method
EXACT_SOLVES = 10  # if the budget would not pay for so many, the fast method is used
COSTLY_CELLS = 3000  # in an exact solve of this size, each cell costs twice as much
SPAN_COST = 25  # a continuous game costs so much for each pair of nodes
FAST_CELLS, FAST_STEPS = 200, 15_000  # the cells that the fast method sets up, or iterates, for one unit

CLEAR = 5  # times its error: a worth this large is surely there, and known to a figure
NEXT_TO_NOTHING = 0.001  # of the pot


class Ban(NamedTuple):
    """Some actions taken away at one decision."""

    node: Node
    actions: Sequence[int]
    hands: Mask | None = None  # from these hands alone


class Estimate(NamedTuple):
    """Chips a hand, and the most by which an approximate solution can have them wrong."""

    chips: Number
    error: float = 0.0

    def less(self, other: "Estimate") -> "Estimate":
        return Estimate(self.chips - other.chips, self.error + other.error)

    @property
    def size(self) -> "Estimate":
        return self._replace(chips=abs(self.chips))

    @property
    def is_gain(self) -> bool:
        return self.chips > CLEAR * self.error

    def is_nothing(self, pot: Number) -> bool:
        """Whether it is nothing, or surely next to nothing. A rough one may be neither that nor a gain."""
        return abs(self.chips) <= self.error <= NEXT_TO_NOTHING * pot


def error_of(study: Study) -> float:
    """The most by which its value can be wrong. Floating point leaves some, even where none is measured."""
    return voice(study).error


class _OverBudgetError(Exception):
    """Stops a fast solve that has used up the work that was left."""


class WhatIf:
    """Other versions of a game that has no locks. Each answer is None if it would take too much work.

    So is every answer where the payoffs do not cancel: equilibria can then differ in value, and a difference
    between two of them could not be put down to what was taken away.
    """

    def __init__(self, study: Study) -> None:
        self.study = study
        self.budget = BUDGET * RIVER_BUDGETS if study.rules.deck.hole_cards > 1 else BUDGET
        self.work_left = float(self.budget)

    def value(self, player: int) -> Estimate:
        """The player's value in the game as it is."""
        return Estimate(self.study.evaluation.value_to(player), error_of(self.study))

    def worth(self, player: int, bans: Iterable[Ban]) -> Estimate | None:
        """How much less the player would make under these bans, with both players adjusting.

        If a player loses by a ban on their own play, every equilibrium makes that play, not just this one.
        """
        if not self._may_try(self.study.tree):
            return None
        locks = _as_locks(self.study.tree, bans)
        if any(lock.fixed.all(axis=0).any() for lock in locks.values()):  # a hand is left with no action
            return None
        if not self._breaks(locks):
            return self._drop(player, self.value(HERO), seat=player)
        return self._drop(player, self._solved(self.study.tree, locks), seat=player)

    def gain(self, player: int, bans: Iterable[Ban]) -> Estimate | None:
        """The same, if it is surely more than nothing."""
        worth = self.worth(player, bans)
        return worth if worth and worth.is_gain else None

    def worth_of_position(self) -> Estimate | None:
        """How much less Hero would make with the same range and sizes, but acting first."""
        rules = self.study.rules
        swapped = replace(
            rules,
            ranges=(rules.ranges[VILLAIN], rules.ranges[HERO]),
            streets=tuple(
                street._replace(sizes=(street.sizes[VILLAIN], street.sizes[HERO])) for street in rules.streets
            ),
        )
        if swapped == rules and self.study.tree.zero_sum:
            return self._drop(HERO, self.value(HERO), seat=VILLAIN)
        return self._drop(HERO, self._solved_under(swapped), seat=VILLAIN)

    def worth_of_rules(self, player: int, rules: Rules) -> Estimate | None:
        """How much less the player would make under other rules."""
        return self._drop(player, self._solved_under(rules), seat=player)

    def _solved_under(self, rules: Rules) -> Estimate | None:
        if not self._may_try(self.study.tree):
            return None
        try:
            tree = grow(rules)
        except InputError:  # it has outgrown a limit that the game itself just met
            return None
        return self._solved(tree, {})

    def _may_try(self, tree: Tree) -> bool:
        return tree.zero_sum and _fast_setup(tree) <= self.work_left

    def _drop(self, player: int, heros_value: Estimate | None, seat: int) -> Estimate | None:
        """The player's value less that of a seat in another version."""
        if heros_value is None:
            return None
        return self.value(player).less(heros_value._replace(chips=value_to(seat, heros_value.chips)))

    def _breaks(self, locks: Locks) -> bool:
        """Whether the solution takes any of the locked actions. If not, it solves the locked game too."""
        decisions = (self.study.at(self.study.tree.nodes[at]) for at in locks)
        return any(((each.mix * each.reach != 0) & locks[each.node.id].fixed).any() for each in decisions)

    def _solved(self, tree: Tree, locks: Locks) -> Estimate | None:
        """Hero's value."""
        if not self._may_try(tree):
            return None
        if tree.continuous:
            return self._by_thresholds(tree, locks)
        merged = merge_alike(tree, locks)
        if self.study.exact and EXACT_SOLVES * _exact_cost(merged.tree) <= self.budget:
            return self._exactly(merged.tree, merged.locks)
        return self._approximately(merged.tree, merged.locks)

    def _by_thresholds(self, tree: Tree, locks: Locks) -> Estimate | None:
        cost = SPAN_COST * len(tree.nodes) ** 2
        if cost > self.work_left or not self.study.exact:
            return None
        self.work_left -= cost
        try:
            return Estimate(solve_tree(tree, locks, "exact", rare_lines=False).evaluation.value)
        except InputError:  # no thresholds were found within the limits
            return None

    def _exactly(self, tree: Tree, locks: Locks) -> Estimate | None:
        """Hero's guarantee is the value, so this spends nothing on Villain's play or on choosing Hero's."""
        from akq.solvers.lp.optimise import optimum
        from akq.solvers.sequence_form import problems

        if (cost := _exact_cost(tree)) > self.work_left:
            return None
        self.work_left -= cost
        _, program, guarantee, _ = problems(tree, locks)[HERO]
        plan = optimum(program, guarantee).vertex.point
        return Estimate((plan * guarantee).sum() * tree.pot * tree.matchups[0].chance)

    def _approximately(self, tree: Tree, locks: Locks) -> Estimate | None:
        left_to_iterate = self.work_left - _fast_setup(tree)

        def charge(iterations: int, _exploitability: float) -> None:
            self.work_left = left_to_iterate - iterations * tree.cells / FAST_STEPS
            if self.work_left < 0:
                raise _OverBudgetError

        try:
            solved = solve_tree(tree, locks, "fast", watch=charge, rare_lines=False)
        except _OverBudgetError:
            return None
        return Estimate(
            solved.evaluation.value, max(2 * float(solved.exploitability), DUST * float(tree.pot))
        )


def _exact_cost(tree: Tree) -> float:
    return NODE_COST * len(tree.nodes) + tree.cells * (1 + tree.cells / COSTLY_CELLS)


def _fast_setup(tree: Tree) -> float:
    """The least that any solve costs. The fast method's iterations are charged as they are made."""
    return NODE_COST * len(tree.nodes) + tree.cells / FAST_CELLS


def _as_locks(tree: Tree, bans: Iterable[Ban]) -> Locks:
    locks: dict[int, Lock] = {}
    for node, actions, hands in bans:
        if actions:
            lock = locks.setdefault(node.id, no_lock(tree, node))
            lock.fixed[list(actions)] |= np.True_ if hands is None else hands
    return locks
