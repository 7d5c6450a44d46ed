"""A deterrence as a linear program: the defender's usual one, with the intruder's hands taken one by one."""

from collections.abc import Sequence

import numpy as np

from akq.model.hopeless import unbeatable
from akq.model.numbers import ONE, Vector, filled, rationals
from akq.solvers.book import SETTLED_CELLS, patternless, worth_arranging
from akq.solvers.exact import best_points, profile_of
from akq.solvers.lp.paired import complementary_pairs, improved
from akq.solvers.lp.program import FREE, NONNEGATIVE, Entries, Program, added
from akq.solvers.rare.deterrence import Deterrence, Deterrent, EmptyThreat
from akq.solvers.sequence_form import Problem, Sequences, problems, unit


def deterrents(deterrence: Deterrence) -> list[Deterrent]:
    usual = problems(deterrence.tree, deterrence.locks)
    defender, intruder = usual[deterrence.defender], usual[deterrence.intruder]
    defending, intruding = defender.sequences, intruder.sequences
    program, margin = _with_margin(deterrence, defender.program, defender.guarantee, intruding.mass)
    mirror = program
    if not deterrence.tree.zero_sum:
        mirror, _ = _with_margin(deterrence, *intruder.program.dual(intruder.guarantee), intruding.mass)
    dual, dual_margin = mirror.dual(margin)
    both = (
        defender._replace(program=program, guarantee=margin),
        intruder._replace(program=dual, guarantee=dual_margin),
    )
    costs = [margin, program.cost(0, _in_order(defending))], [dual_margin]
    if deterrence.tree.cells <= SETTLED_CELLS:
        for own, problem in zip(costs, both, strict=True):
            own.append(problem.program.cost(0, _tie_break(problem.sequences)))
    points = best_points(both, costs) if deterrence.tree.zero_sum else _deterring_points(both, costs)
    _, intrusion = points
    return [Deterrent(profile_of(both, points), intrusion[: intruding.hands] / intruding.mass)]


def _deterring_points(both: Sequence[Problem], costs: Sequence[Sequence[Vector]]) -> list[Vector]:
    defender, intruder = both
    if pair := next(complementary_pairs(defender.program, intruder.program), None):
        defence, intrusion = improved(pair, costs)
        if (defence.vertex.point * defender.guarantee).sum() >= 0:
            return [defence.vertex.point, intrusion.vertex.point]
    raise EmptyThreat


def _with_margin(
    deterrence: Deterrence, program: Program, guarantee: Vector, mass: Vector
) -> tuple[Program, Vector]:
    """The program with one more column, the margin, and the cost that maximises it.

    The usual guarantee adds up a price for each intruding hand, which is what that hand pays in pots. Here
    each has a row, which says that its worth (minus its price) and the margin together are within its limit.
    """
    tree = deterrence.tree
    hands = np.flatnonzero(deterrence.may_come)
    prices = np.flatnonzero(guarantee.astype(bool))[hands]
    per_price = mass[hands] * tree.matchups[0].chance
    rows = program.height + np.arange(len(hands))
    worths = Entries(rows, prices, -guarantee[prices] / mass[hands])
    shares = Entries(rows, np.full(len(hands), program.width), deterrence.chances[hands] / per_price)

    bounds = program.bounds.copy()
    bounds[bounds.astype(bool)] *= deterrence.defending  # all but the defender's masses are zero
    columns, slacks = np.split(program.signs, [program.width])
    widened = Program(
        added([program.matrix, worths, shares]),
        np.concatenate([bounds, deterrence.limits[hands] / per_price / unit(tree, deterrence.intruder)]),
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
