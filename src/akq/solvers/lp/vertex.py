"""A basis in exact arithmetic: its point, its reduced costs, and the simplex step to the next."""

from functools import cached_property

import numpy as np

from akq.model.numbers import ONE, ZERO, Indices, Mask, Vector, filled
from akq.solvers.lp.factors import Factors
from akq.solvers.lp.program import FIXED, FREE, NONNEGATIVE, Entries, Program


class Vertex:
    """The basic solution of a basis. If the basis is singular, slacks replace its dependent columns."""

    def __init__(self, program: Program, basis: Mask) -> None:
        self.program = program
        rows, columns, values = program.matrix
        inside = basis[columns] & ~basis[program.width + rows]
        self._factors = Factors(Entries(rows[inside], columns[inside], values[inside]))
        self.basis = np.arange(len(basis)) >= program.width
        self.basis[[program.width + step[0] for step in self._factors.steps]] = False
        self.basis[[step[1] for step in self._factors.steps]] = True
        loose = self.basis[program.width + rows] & self.basis[columns]
        self._loose_rows = Entries(rows[loose], columns[loose], values[loose])
        outside = ~self.basis[columns]
        self._outside_columns = Entries(columns[outside], rows[outside], values[outside])

    @cached_property
    def point(self) -> Vector:
        """The value of every variable."""
        return self._solve(self.program.bounds)

    def _solve(self, right: Vector) -> Vector:
        width, height = self.program.width, self.program.height
        unknowns = [ZERO] * width
        self._factors.solve(right.tolist(), unknowns)
        columns = np.fromiter(unknowns, dtype=object, count=width)
        slacks = np.where(self.basis[width:], right - self._loose_rows.times(columns, height), ZERO)
        return np.concatenate([columns, slacks])

    def reduced(self, cost: Vector) -> Vector:
        """How fast `cost` grows with each variable outside the basis."""
        width, height = self.program.width, self.program.height
        loose = np.where(self.basis[width:], cost[width:], ZERO)
        right = cost[:width] - self._loose_rows.transposed().times(loose, width)
        unknowns = loose.tolist()
        self._factors.solve_transposed(right.tolist(), unknowns)
        prices = np.fromiter(unknowns, dtype=object, count=height)
        reduced, outside = filled(len(cost), 0, exact=True), ~self.basis
        charged = np.concatenate([self._outside_columns.times(prices, width), prices])
        reduced[outside] = cost[outside] - charged[outside]
        return reduced

    def pivot(self, cost: Vector, signs: Indices, *, carefully: bool) -> "Vertex":
        """One step of the primal simplex method, towards feasibility first and then towards more `cost`.

        Stepping `carefully` is Bland's rule, which is slow but cannot cycle.
        """
        point, program = self.point, self.program
        if len(wrong := infeasible(point, signs)):
            cost = filled(len(cost), 0, exact=True)
            cost[wrong] = np.where(point[wrong] < 0, ONE, -ONE)
        reduced = self.reduced(cost)
        candidates = improving(reduced, signs)
        if not len(candidates):
            raise ArithmeticError("the linear program is infeasible")
        entering = candidates[0 if carefully else np.abs(reduced[candidates].astype(float)).argmax()]

        step = program.cost(entering, np.array([ONE if reduced[entering] > 0 else -ONE]))
        rate = -self._solve(
            program.matrix.times(step[: program.width], program.height) + step[program.width :]
        )
        blocking = [
            (-point[i] / rate[i], i)
            for i in np.flatnonzero(rate.astype(bool) & (signs != FREE)).tolist()
            if (point[i] * rate[i] < 0 if point[i] else signs[i] == FIXED or rate[i] < 0)
        ]
        if not blocking:
            raise ArithmeticError("the linear program is unbounded")
        basis = self.basis.copy()
        basis[entering], basis[min(blocking)[1]] = True, False
        return Vertex(program, basis)


def infeasible(point: Vector, signs: Indices) -> Indices:
    """The variables whose values their signs do not allow."""
    at = np.flatnonzero(point.astype(bool) & (signs != FREE))
    return at[_wrong_side(-point[at], signs[at])]


def improving(reduced: Vector, signs: Indices) -> Indices:
    """The variables that could move so as to gain."""
    at = np.flatnonzero(reduced.astype(bool) & (signs != FIXED))
    return at[_wrong_side(reduced[at], signs[at])]


def _wrong_side(values: Vector, signs: Indices) -> Mask:
    wrong: Mask = signs != NONNEGATIVE
    wrong[~wrong] = values[~wrong] > 0
    return wrong
