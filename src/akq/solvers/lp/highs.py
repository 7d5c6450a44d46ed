"""Guessing optimal bases with HiGHS. Nothing it says is trusted: a bad guess only costs exact pivots."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from akq.model.numbers import Indices, Mask, Vector
from akq.solvers.lp.floats import Limits
from akq.solvers.lp.program import FIXED, FREE, Entries, Program, is_point
from akq.solvers.lp.rounded import Method, RoundedProgram

LARGE = 10**9  # the most that a magnified value or cost may be: HiGHS reads 1e20 as infinite
NEARLY_ZERO = 1e-9
# Interior points beat the simplex method from so many rows, or from half as many with these entries.
INTERIOR_ROWS, INTERIOR_ENTRIES = 4000, 12_000
# Starting such a program afresh is quicker than carrying on for more than so many pivots, times the entries
# in a row: the denser it is, the more the interior point method is slowed.
WARM_PIVOTS = 300


class Guess(NamedTuple):
    """What seems to be a face of a program, and a vertex of it."""

    signs: Indices
    basis: Mask
    values: Vector  # of the columns, or of all the variables


class Optimum(NamedTuple):
    """What seems to be one."""

    basis: Mask
    values: Vector  # of the columns
    reduced: Vector  # costs of the columns, and then prices of the rows, were the cost at most 1 in size

    def face(self, signs: Indices) -> Guess:
        """Of all the optima that have these signs."""
        return Guess(np.where(np.abs(self.reduced) > NEARLY_ZERO, FIXED, signs), self.basis, self.values)

    def dual_face(self, program: Program, cost: Vector, dual: Program) -> Guess:
        """Of the dual's optima. Its values are these prices, and its prices are these values."""
        point = np.concatenate([self.values, program.float_bounds - program.rows_at(self.values)])
        signs = np.where(program.by_partner(np.abs(point) > NEARLY_ZERO), FIXED, dual.signs)
        prices = self.reduced[program.width :] * np.abs(as_floats(cost, program.width)).max()
        return Guess(signs, ~program.by_partner(self.basis), prices)


def guess(program: Program, cost: Vector) -> Mask:
    """A basis that seems to maximise a cost."""
    basis = _rounded(program).maximise(_scaled(cost, program.width), _from_scratch(program))
    return program.slacks if basis is None else basis


class Guesser:
    """One program, kept in HiGHS so that each search of it can carry on from the last."""

    def __init__(self, program: Program) -> None:
        self.program = program

    @cached_property
    def _rounded(self) -> RoundedProgram:
        return _rounded(self.program)

    def optimum(
        self, signs: Indices, cost: Vector, shift: Vector | float = 0.0, start: Mask | None = None
    ) -> Optimum | None:
        """With these signs and the bounds shifted: from the basis given, or else from the last optimum."""
        rounded, width = self._rounded, self.program.width
        columns, rows = limits_of(self.program, signs)
        rounded.limit(columns, Limits(rows.lower + shift, rows.upper + shift))
        if start is not None:
            rounded.start_from(start, free=signs[:width] == FREE)
        basis, afresh = None, _from_scratch(self.program)
        if start is not None or rounded.is_solved:
            density = len(self.program.matrix.values) / self.program.height
            most_pivots = int(WARM_PIVOTS * density) if afresh == "interior" else 0
            basis = rounded.maximise(_scaled(cost, width), "dual", most_pivots)
        if basis is None:
            basis = rounded.maximise(_scaled(cost, width), afresh)
        return None if basis is None else Optimum(basis, *rounded.solution())

    def maximise_in_turn(self, at: Guess, costs: Sequence[Vector]) -> Guess:
        """Maximise each cost among the optima of those before it, for as long as HiGHS can."""
        rounded, width = self._rounded, self.program.width
        for cost in costs:
            rounded.limit(*limits_of(self.program, at.signs))
            rounded.start_from(at.basis, free=at.signs[:width] == FREE)
            basis = rounded.maximise(_scaled(cost, width), "primal")
            if basis is None:
                break
            at = Optimum(basis, *rounded.solution()).face(at.signs)
            if is_point(at.signs, at.basis):
                break
        return at


def zoom(program: Program, signs: Indices, basis: Mask, point: Vector, reduced: Vector) -> Mask | None:
    """Solve again around a basis, given its point and reduced costs magnified until their faults show.

    This is iterative refinement for linear programs (Gleixner, Steffy and Wolter). Slacks need costs here,
    so each becomes a column.
    """
    width, height = program.width, program.height
    rows, zeros = np.arange(height), np.zeros(height)
    with_slacks = Entries(
        np.append(program.matrix.rows, rows),
        np.append(program.matrix.columns, width + rows),
        np.append(program.floats, np.ones(height)),
    )
    rounded = RoundedProgram(with_slacks, _limits(signs, -_clip(point)), Limits(zeros, zeros))
    rounded.start_from(np.append(basis, np.zeros(height, dtype=bool)), free=signs == FREE)
    found = rounded.maximise(np.where(signs == FIXED, 0, _clip(reduced)), "simplex")
    if found is None:
        return None
    columns, our_slacks, its_slacks = np.split(found, [width, width + height])
    return np.append(columns, our_slacks | its_slacks)


def _from_scratch(program: Program) -> Method:
    least_rows = INTERIOR_ROWS // 2 if len(program.matrix.values) >= INTERIOR_ENTRIES else INTERIOR_ROWS
    return "interior" if program.height >= least_rows else "dual"


def _rounded(program: Program) -> RoundedProgram:
    matrix = program.matrix._replace(values=program.floats)
    return RoundedProgram(matrix, *limits_of(program, program.signs))


def limits_of(program: Program, signs: Indices) -> tuple[Limits, Limits]:
    """The limits of the columns and of the rows, given these signs. A row is its bound less its slack."""
    width, bounds = program.width, program.float_bounds.clip(-LARGE, LARGE)
    lower, upper = _limits(signs, np.zeros(len(signs)))
    return Limits(lower[:width], upper[:width]), Limits(bounds - upper[width:], bounds - lower[width:])


def _scaled(cost: Vector, width: int) -> Vector:
    """As floats that are at most 1 in size."""
    floats = as_floats(cost, width)
    return floats / (np.abs(floats).max() or 1)


def as_floats(cost: Vector, width: int) -> Vector:
    """A cost of the first variables, as one of all the columns."""
    floats, nonzero = np.zeros(width), np.flatnonzero(cost[:width])
    floats[nonzero] = cost[nonzero]
    return floats


def _clip(values: Vector) -> Vector:
    floats = np.zeros(len(values))
    nonzero = values.astype(bool)
    floats[nonzero] = values[nonzero].clip(-LARGE, LARGE).astype(float)
    return floats


def _limits(signs: Indices, origin: Vector) -> Limits:
    """The limits on variables that have these signs when measured from an origin."""
    return Limits(np.where(signs == FREE, -np.inf, origin), np.where(signs == FIXED, origin, np.inf))
