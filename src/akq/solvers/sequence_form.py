"""A game as a linear program (Koller, Megiddo and von Stengel's sequence form).

A *sequence* is a player's own actions on the way to a node. A *plan* gives, for each sequence and hand,
the hand's mass times the chance that it plays that sequence. Payoffs are linear in each player's plan, so
Hero's best guarantee is a linear program, and its dual is Villain's. With the masses inside the plans,
a tiny weight is a tiny bound and not a tiny matrix entry, which HiGHS would drop.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple, cast

import numpy as np

from akq.model.numbers import ONE, ZERO, Indices, Number, Vector, filled, ratio
from akq.model.payoffs import Payoff
from akq.model.rules import HERO, PLAYERS, VILLAIN
from akq.model.strategy import Locks, Profile, exact_profile, reaches
from akq.model.tree import Node, Tree
from akq.solvers.lp.program import FIXED, FREE, NONNEGATIVE, Entries, Program, added
from akq.solvers.running_sums import Equations, ending_equations

_Endings = Callable[[int, Payoff], Equations]  # given a matchup's place and the scores


class Sequences:
    """Where one player's sequences lie in a plan: each has a run of variables, one a hand."""

    def __init__(self, tree: Tree, player: int) -> None:
        self.tree, self.player, self.hands = tree, player, tree.hands(player)
        self.mass = tree.matchups[0].mass(player, exact=True)
        self.starts = [0] * len(tree.nodes)  # by node: where the sequence that leads to it starts
        self.size = self.hands
        for node in tree.nodes:
            own = node.decided_by(player)
            for child in node.children:
                self.starts[child] = self.size if own else self.starts[node.id]
                if own:
                    self.size += self.hands

    def before(self, node: Node) -> Indices:
        """The variables for arriving at a node, by hand."""
        return self.starts[node.id] + np.arange(self.hands)

    def after(self, node: Node) -> Indices:
        """The variables for the actions at one of the player's decisions, [action, hand]."""
        run = np.arange(len(node.children) * self.hands).reshape(-1, self.hands)
        return self.starts[node.children[0]] + run

    def constraints(self, locks: Locks) -> tuple[Entries, Vector]:
        """The equations of a plan: each hand starts with its mass, which its actions then share out."""
        hands = np.arange(self.hands)
        parts, height = [_constant(hands, hands, ONE)], self.hands
        for node in self.tree.decisions_of(self.player):
            before, after = self.before(node), self.after(node)
            parts += [_constant(height + hands, before, -ONE), _constant(height + hands, after, ONE)]
            height += self.hands
            if lock := locks.get(node.id):
                # When all of a hand's actions are fixed, the last follows from the others.
                fixed = lock.fixed.copy()
                fixed[-1] &= ~lock.fixed.all(axis=0)
                _, locked_hands = fixed.nonzero()
                rows = height + np.arange(len(locked_hands))
                parts.append(_constant(rows, after[fixed], ONE))
                parts.append(Entries(rows, before[locked_hands], -lock.frequency[fixed]))
                height += len(rows)
        return added(parts), np.concatenate([self.mass, filled(height - self.hands, 0, exact=True)])

    def plan(self, profile: Profile) -> Vector:
        """The plan that some frequencies imply."""
        exact, reach = exact_profile(profile), reaches(self.tree, profile, self.player)
        plan, mass = filled(self.size, 0, exact), self.tree.matchups[0].mass(self.player, exact)
        for node in self.tree.nodes:
            plan[self.before(node)] = reach[node.id] * mass
        return plan

    def strategy(self, plan: Vector) -> Profile:
        """The frequencies that a plan implies. They are all zero where a hand never arrives."""
        return {
            node.id: ratio(plan[self.after(node)], plan[self.before(node)], ZERO)
            for node in self.tree.decisions_of(self.player)
        }


class Problem(NamedTuple):
    """One player's linear program: to hold the opponent down. Its first columns are that player's plan."""

    sequences: Sequences
    program: Program
    guarantee: Vector  # the cost to maximise
    locks: Locks


def problems(tree: Tree, locks: Locks) -> tuple[Problem, Problem]:
    """Hero's program and Villain's, each in the other's payoffs. In a zero-sum game each is the other's dual.

    In any other, each still has the shape of the other's dual, so every variable has its partner there.
    """
    hero, villain = (Sequences(tree, player) for player in PLAYERS)
    endings = cast("_Endings", cache(partial(_ending_of_plans, tree)))
    for_hero = _heros_program(hero, villain, locks, HERO, endings)
    against_villain = for_hero if tree.zero_sum else _heros_program(hero, villain, locks, VILLAIN, endings)
    program, guarantee = for_hero
    return Problem(hero, *against_villain, locks), Problem(villain, *program.dual(guarantee), locks)


def unit(tree: Tree, player: int) -> Number:
    """What the programs count a player's payoffs in: the pot, at what chips are worth to that player."""
    if tree.zero_sum:
        return tree.pot
    swings = [payoff.swing for payoff in tree.cashier.checked_down]
    return tree.pot * swings[player] * len(swings) / (swings[HERO] + swings[VILLAIN])


def _heros_program(
    hero: Sequences, villain: Sequences, locks: Locks, whose: int, endings: _Endings
) -> tuple[Program, Vector]:
    """Hero's program and guarantee, were the game zero-sum in one player's payoffs.

    Columns: Hero's plan, the running sums, and a price for each of Villain's constraints.
    Rows: one for each variable of Villain's plan, the sums' definitions, and Hero's constraints.
    """
    parts, sums = _payoffs(hero, villain, whose, endings)
    own, own_bounds = hero.constraints(locks)
    opposing, opposing_bounds = villain.constraints(locks)
    parts += [own.moved(villain.size + sums, 0), opposing.transposed().moved(0, hero.size + sums)]
    signs = np.repeat(
        [NONNEGATIVE, FREE, NONNEGATIVE, FIXED],
        [hero.size, sums + len(opposing_bounds), villain.size, sums + len(own_bounds)],
    )
    bounds = np.concatenate([filled(villain.size + sums, 0, exact=True), own_bounds])
    program = Program(added(parts), bounds, signs)
    return program, program.cost(hero.size + sums, opposing_bounds)


def _payoffs(hero: Sequences, villain: Sequences, whose: int, endings: _Endings) -> tuple[list[Entries], int]:
    """Minus what each of Villain's sequences pays Hero, and the running sums that it needs."""
    tree, parts, sums = hero.tree, [], 0
    pot = unit(tree, whose)
    for node in tree.endings:
        paid = node.payoffs[HERO] if whose == HERO else node.payoffs[VILLAIN].to_payer
        # Endings that differ only in size share their equations.
        if node.kind == "showdown":
            size = paid.swing
            scores = Payoff(paid.win / size, paid.tie / size, paid.loss / size)
        else:
            size, scores = paid.sure, Payoff(ONE, ONE, ONE)
        count, definitions, results = endings(node.matchup, scores)
        sum_columns, sum_rows = (each.size + sums + np.arange(count) for each in (hero, villain))
        columns = np.concatenate([hero.before(node), sum_columns])
        parts.append(definitions.placed(sum_rows, columns))
        parts.append(results.placed(villain.before(node), columns).scaled(-size / pot))
        sums += count
    return parts, sums


def _ending_of_plans(tree: Tree, at: int, scores: Payoff) -> Equations:
    """An ending in terms of plans, which hold the masses from before any public card."""
    first, matchup = tree.matchups[0], tree.matchups[at]
    sums, definitions, results = ending_equations(matchup, HERO, scores)
    if matchup is first:
        return Equations(sums, definitions, results)
    kept: list[Vector] = [matchup.mass(each, exact=True) / first.mass(each, exact=True) for each in PLAYERS]
    villain = kept[VILLAIN] * (matchup.chance / first.chance)
    hero = np.concatenate([kept[HERO], filled(sums, 1, exact=True)])
    return Equations(
        sums,
        definitions.scaled(hero[definitions.columns]),
        results.scaled(hero[results.columns] * villain[results.rows]),
    )


def _constant(rows: Indices, columns: Indices, value: Number) -> Entries:
    """The columns may be a table, each line of which goes with the same rows."""
    in_each_line = np.empty_like(columns)
    in_each_line[:] = rows
    return Entries(in_each_line.ravel(), columns.ravel(), np.array([value]).repeat(columns.size))
