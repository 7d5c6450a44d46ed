"""Two programs, each in the shape of the other's dual, and a point of each that is complementary.

Points are *complementary* if every variable is zero wherever its partner is not. For a program and its true
dual that means that both are optimal, and for two players' programs that they are an equilibrium.

This is the quick way to find them, which may fail. One program leads, and its *mirror* is the other's dual.
The mirror's bounds are shifted until it agrees with the leader at the latest point, and it is solved. Its
prices are a point of the other program, and the leader's next point is the one most nearly complementary to
that. As soon as the mirror's basis is right, the answer is exact.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

import numpy as np

from akq import progress
from akq.model.numbers import ZERO, Indices, Mask, Vector, either, filled
from akq.solvers.lp.highs import NEARLY_ZERO, Guesser
from akq.solvers.lp.lifting import lifted
from akq.solvers.lp.optimise import Face, feasible, maximise
from akq.solvers.lp.program import FIXED, NONNEGATIVE, Program
from akq.solvers.lp.search import Search
from akq.solvers.lp.simplex import NoOptimum
from akq.solvers.lp.vertex import Vertex, infeasible

ROUNDS = 60  # in floating point, with each program leading. Nearly every game takes one or two
EXACT_ROUNDS = 8  # after those, for what floats cannot see
PARTS = 16  # into which a step may be cut

Pair = tuple[Vertex, Vertex]


def complementary_pairs(first: Program, second: Program) -> Iterator[Pair]:
    """The pair that is found with the first program leading, if any, and then that with the second."""
    if pair := _led_by(first, second):
        yield pair
    if pair := _led_by(second, first):
        yield pair[::-1]


def signs_against(program: Program, other: Program, point: Vector) -> Indices:
    """The signs that make a program's points complementary to a point of the other."""
    return np.where(other.by_partner(point.astype(bool)), FIXED, program.signs)


def are_complementary(program: Program, point: Vector, other: Program, opposing: Vector) -> bool:
    """Whether two points have the signs that they must, and no two partners are both non-zero."""
    faults = [*infeasible(point, signs_against(program, other, opposing)), *infeasible(opposing, other.signs)]
    return not faults


def face_against(vertex: Vertex, opposing: Vertex) -> Face:
    """All the points that are complementary to an opposing one, as this vertex is."""
    return Face(vertex, signs_against(vertex.program, opposing.program, opposing.point))


def improved(pair: Pair, costs: Sequence[Sequence[Vector]]) -> tuple[Face, Face]:
    """Each point in turn moved as far by its costs as it can go and stay complementary.

    The first cost of each is the one whose optimum made the other's bounds. Only the first point needs it.
    """
    (first, second), (first_costs, (_, *second_costs)) = pair, costs
    moved = _moved(face_against(first, second), first_costs)
    return moved, _moved(face_against(second, moved.vertex), second_costs)


def _moved(face: Face, costs: Sequence[Vector]) -> Face:
    start = Search.of(face, face.vertex.program.width)
    best = start.best(*costs)
    return face if best is start else face._replace(vertex=best.exact_vertex())


class _Steps:
    """The latest point. It goes straight to the nearest one until a basis comes round again.

    From then on it goes part of the way, to that or to the mirror's own, with no pattern to cycle in.
    """

    def __init__(self, start: Vector) -> None:
        self.point, self._random = start, Random(0)
        self._seen: set[bytes] = set()
        self._cycles = False

    def towards(self, nearest: Vector, in_mirror: Vector, basis: Mask) -> None:
        self._cycles |= basis.tobytes() in self._seen
        self._seen.add(basis.tobytes())
        if self._cycles:
            target, parts = self._random.choice([nearest, in_mirror]), self._random.randint(1, PARTS)
            self.point = self.point + (target - self.point) * parts / PARTS
        else:
            self.point = nearest


def _led_by(program: Program, other: Program) -> Pair | None:
    mirror, cost = other.dual(other.cost(0, -program.bounds))
    vertex, opposing = _guess(program, other, mirror, cost)
    mirrored = ~other.by_partner(opposing.basis)
    steps, solved = _Steps(filled(program.width, 0, exact=True)), None
    for _ in range(EXACT_ROUNDS):
        progress.report("Turning the solution into exact fractions")
        opposing = feasible(opposing, other.signs)
        signs = signs_against(program, other, opposing.point)
        if len(infeasible(vertex.point, signs)):
            regret = either(program.signs == NONNEGATIVE, other.by_partner(opposing.point), ZERO)
            vertex = maximise(Face(vertex, program.signs), -regret).vertex
        if not len(infeasible(vertex.point, signs)):
            return vertex, opposing
        nearest = vertex.point[: program.width]
        steps.towards(nearest, solved.point[: program.width] if solved else nearest, mirrored)
        in_mirror, in_program = (each.matrix.times(steps.point, each.height) for each in (mirror, program))
        shifted = replace(mirror, bounds=mirror.bounds + in_mirror - in_program)
        try:
            solved = maximise(Face(Vertex(shifted, mirrored), mirror.signs), cost).vertex
        except NoOptimum:
            break
        mirrored = solved.basis
        vertex, opposing = Vertex(program, mirrored), Vertex(other, ~program.by_partner(mirrored))
    return None


def _guess(program: Program, other: Program, mirror: Program, cost: Vector) -> Pair:
    """A vertex of the program and one of the other, from rounds in floating point."""
    width, in_program, in_mirror = program.width, Guesser(program), Guesser(mirror)
    steps, latest = _Steps(np.zeros(width)), None
    for _ in range(ROUNDS):
        shift = mirror.rows_at(steps.point) - program.rows_at(steps.point)
        if not (solved := in_mirror.optimum(mirror.signs, cost, shift)):
            break
        signs = program.signs.copy()
        signs[:width][np.abs(solved.reduced[:width]) > NEARLY_ZERO] = FIXED
        prices = np.where(program.signs[width:] == NONNEGATIVE, solved.reduced[width:], 0)
        nearest = in_program.optimum(signs, program.charged(prices), start=solved.basis) or solved
        latest = nearest, solved.dual_face(mirror, cost, other)
        regret = prices @ np.abs(program.float_bounds - program.rows_at(nearest.values))
        if regret <= NEARLY_ZERO * np.abs(program.float_bounds).max():
            break
        steps.towards(nearest.values, solved.values, solved.basis)
    if not latest:
        return Vertex(program, program.slacks), Vertex(other, other.slacks)
    own, opposing = latest
    return lifted(program, own.basis, own.values), lifted(other, opposing.basis, opposing.values)
