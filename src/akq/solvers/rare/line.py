"""Deterrences as linear programs: the defender's usual one, with the intruder's hands taken one by one."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from akq.model.hopeless import unbeatable
from akq.model.numbers import ONE, Mask, Vector, filled, rationals
from akq.model.rules import opponent
from akq.model.strategy import Locks, Profile
from akq.model.tree import Node, Tree
from akq.solvers.book import SETTLED_CELLS, patternless, worth_arranging
from akq.solvers.exact import best_points, profile_of
from akq.solvers.lp.paired import complementary_pairs, improved
from akq.solvers.lp.program import FREE, NONNEGATIVE, Entries, Program, added
from akq.solvers.lp.stack import Stack
from akq.solvers.sequence_form import Problem, Sequences, problems, unit

Entry = TypeVar("Entry")


class Line(NamedTuple):
    """One top's part of a `Deterrence`."""

    tree: Tree  # from the defender's decision on
    locks: Locks
    defending: Vector
    limits: Vector
    may_come: Mask
    chances: Vector

    @property
    def defender(self) -> int:
        return self.tree.nodes[0].player

    @property
    def intruder(self) -> int:
        return opponent(self.defender)


def cut_off(tree: Tree, top: Node) -> Tree:
    """The part of a tree from a node on, as a tree of its own."""
    nodes = (
        node._replace(id=node.id - top.id, children=tuple(child - top.id for child in node.children))
        for node in tree.subtree(top)
    )
    return Tree(tuple(nodes), tree.matchups, tree.cashier)


def renumbered(table: Mapping[int, Entry], top: Node, cut: Tree) -> dict[int, Entry]:
    return {node.id: table[top.id + node.id] for node in cut.decisions if top.id + node.id in table}


class _Posed(NamedTuple):
    """The defender's problem and the intruder's, and what each maximises in turn."""

    both: tuple[Problem, Problem]
    costs: tuple[list[Vector], list[Vector]]


def deterrents(lines: Sequence[Line]) -> list[tuple[Profile, Vector] | None]:
    """For each, the frequencies and the intruder's reach, unless no best reply is found that deters."""
    posed = [_posed(line) for line in lines]
    if lines[0].tree.zero_sum:
        points = [points for batch in _batches(posed) for points in _best_points_together(batch)]
    else:
        points = [_deterring_points(*each) for each in posed]
    return [_played(each.both, found) if found else None for each, found in zip(posed, points, strict=True)]


def _played(both: Sequence[Problem], points: Sequence[Vector]) -> tuple[Profile, Vector]:
    (_, intruder), (_, intrusion) = both, points
    return profile_of(both, points), intrusion[: intruder.sequences.hands] / intruder.sequences.mass


def _posed(line: Line) -> _Posed:
    usual = problems(line.tree, line.locks)
    defender, intruder = usual[line.defender], usual[line.intruder]
    defending, intruding = defender.sequences, intruder.sequences
    program, margin = _with_margin(line, defender.program, defender.guarantee, intruding.mass)
    mirror = program
    if not line.tree.zero_sum:
        mirror, _ = _with_margin(line, *intruder.program.dual(intruder.guarantee), intruding.mass)
    dual, dual_margin = mirror.dual(margin)
    both = (
        defender._replace(program=program, guarantee=margin),
        intruder._replace(program=dual, guarantee=dual_margin),
    )
    costs = [margin, program.cost(0, _in_order(defending))], [dual_margin]
    if line.tree.cells <= SETTLED_CELLS:
        for own, problem in zip(costs, both, strict=True):
            own.append(problem.program.cost(0, _tie_break(problem.sequences)))
    return _Posed(both, costs)


def _batches(posed: Sequence[_Posed]) -> list[list[_Posed]]:
    """A small program takes longer to set up than to solve, so neighbours go together."""
    batches: list[list[_Posed]] = []
    room = 0
    for each in posed:
        defender, _ = each.both
        cells = defender.sequences.tree.cells if defender.program.suits_floats else SETTLED_CELLS + 1
        if cells > room:
            batches.append([])
            room = SETTLED_CELLS
        batches[-1].append(each)
        room -= cells
    return batches


def _best_points_together(batch: Sequence[_Posed]) -> list[list[Vector]]:
    """As one program, in which each has rows and columns of its own."""
    (defender, intruder), costs = batch[0]
    if len(batch) == 1:
        return [best_points((defender, intruder), costs)]
    programs = zip(*([problem.program for problem in each.both] for each in batch), strict=True)
    stacks = [Stack(own) for own in programs]
    costs_by_player = zip(*(each.costs for each in batch), strict=True)
    joined = [
        [stack.joined(turn) for turn in zip(*own, strict=True)]
        for stack, own in zip(stacks, costs_by_player, strict=True)
    ]
    both = [
        problem._replace(program=stack.program, guarantee=own[0])
        for problem, stack, own in zip((defender, intruder), stacks, joined, strict=True)
    ]
    parts = [stack.columns(point) for stack, point in zip(stacks, best_points(both, joined), strict=True)]
    return [list(points) for points in zip(*parts, strict=True)]


def _deterring_points(both: Sequence[Problem], costs: Sequence[Sequence[Vector]]) -> list[Vector]:
    defender, intruder = both
    if pair := next(complementary_pairs(defender.program, intruder.program), None):
        defence, intrusion = improved(pair, costs)
        if (defence.vertex.point * defender.guarantee).sum() >= 0:
            return [defence.vertex.point, intrusion.vertex.point]
    return []


def _with_margin(line: Line, program: Program, guarantee: Vector, mass: Vector) -> tuple[Program, Vector]:
    """The program with one more column, the margin, and the cost that maximises it.

    The usual guarantee adds up a price for each intruding hand, which is what that hand pays in pots. Here
    each has a row, which says that its worth (minus its price) and the margin together are within its limit.
    """
    tree = line.tree
    hands = np.flatnonzero(line.may_come)
    prices = np.flatnonzero(guarantee.astype(bool))[hands]
    per_price = mass[hands] * tree.matchups[0].chance
    rows = program.height + np.arange(len(hands))
    worths = Entries(rows, prices, -guarantee[prices] / mass[hands])
    shares = Entries(rows, np.full(len(hands), program.width), line.chances[hands] / per_price)

    bounds = program.bounds.copy()
    bounds[bounds.astype(bool)] *= line.defending  # all but the defender's masses are zero
    columns, slacks = np.split(program.signs, [program.width])
    widened = Program(
        added([program.matrix, worths, shares]),
        np.concatenate([bounds, line.limits[hands] / per_price / unit(tree, line.intruder)]),
        np.concatenate([columns, [FREE], slacks, np.full(len(hands), NONNEGATIVE)]),
    )
    return widened, widened.cost(program.width, np.array([ONE]))


def _in_order(sequences: Sequences) -> Vector:
    """A charge on putting chips in, higher the weaker the hand. The nuts are paid for it."""
    tree, cost = sequences.tree, filled(sequences.size, 0, exact=True)
    for node in (each for each in worth_arranging(tree) if each.player == sequences.player):
        _, better_hands = np.unique(-tree.matchup_at(node).standing(node.player), return_inverse=True)
        charges = np.where(unbeatable(tree, node), -1, 1 + better_hands)
        cost[sequences.after(node)] -= np.outer(np.arange(len(node.actions)), charges).astype(object)
    return cost


def _tie_break(sequences: Sequences) -> Vector:
    """A charge that settles any tie that is left, so that the answer moves smoothly with the bet size."""
    return -rationals(patternless(np.arange(sequences.size)).tolist())
