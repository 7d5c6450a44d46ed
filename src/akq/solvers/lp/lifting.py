"""A vertex in exact numbers, from its values in floating point.

Most of a plan is whole hands, and a running sum differs from the one before by whole hands too. So a value is
taken to be a round number plus a remainder, and values whose remainders look alike are taken to share one.
That leaves few unknowns to eliminate. It is only a guess, but the point that it gives is checked exactly.
"""

import math

import numpy as np

from akq.model.numbers import ONE, ZERO, Indices, Mask, Vector, in_whole_units, quotient, terms
from akq.solvers.lp.factors import Factors
from akq.solvers.lp.program import Entries, Program, added
from akq.solvers.lp.vertex import Vertex

ALIKE = 1e-12  # floats this close are taken to be equal
FINEST_GRID = 1000  # round numbers have no larger denominator, or remainders would look alike by chance


def lifted(program: Program, basis: Mask, values: Vector) -> Vertex:
    """Given the columns' values. If the guess fails, the whole basis is factorised."""
    if program.suits_floats and not (point := _guessed_point(program, basis, values))[~basis].any():
        return Vertex(program, basis, point)
    return Vertex(program, basis)


def _guessed_point(program: Program, basis: Mask, values: Vector) -> Vector:
    """It meets the program's equations exactly, but may not be zero outside the basis."""
    grid = _grid(program)
    steps = np.floor((values + ALIKE) * grid)
    unknown = _unknowns(values - steps / grid)
    distinct, places = np.unique(steps, return_inverse=True)
    rounded = np.array([quotient(int(step), grid) for step in distinct.tolist()], dtype=object)[places]

    rows, columns, factors = program.matrix.only(unknown[program.matrix.columns] > 0)
    matrix = added([Entries(rows, unknown[columns], factors)])
    left = program.bounds - program.matrix.times(rounded, program.height)
    found = [ZERO] * (1 + unknown.max())
    telling = _telling_rows(program, ~basis[program.width :], unknown)
    Factors(matrix.only(telling[matrix.rows])).solve(left.tolist(), found)
    remainders = np.fromiter(found, dtype=object)
    # This saves reducing a long fraction for every entry.
    wholes, unit = in_whole_units(remainders) or (remainders, ONE)
    slacks = left - matrix.times(wholes, program.height) * np.asarray(unit)
    return np.concatenate([rounded + remainders[unknown], slacks])


def _telling_rows(program: Program, tight: Mask, unknown: Indices) -> Mask:
    """One of each set of tight rows that seem to say the same of the unknowns, as a band's rows do."""
    rows, telling = np.flatnonzero(tight), np.zeros(program.height, dtype=bool)
    fingerprints = program.rows_at(np.sin(unknown))[rows]
    telling[rows[np.unique(fingerprints, return_index=True)[1]]] = True
    return telling


def _grid(program: Program) -> int:
    """A denominator for round numbers: the bounds' own, times the matrix's if that is not too fine."""
    of_bounds = _denominator(program.bounds, program.float_bounds)
    of_matrix = _denominator(program.matrix.values, program.floats)
    return next(grid for grid in (of_bounds * of_matrix, of_bounds, 1) if grid <= FINEST_GRID)


def _denominator(exact: Vector, floats: Vector) -> int:
    _, distinct = np.unique(floats, return_index=True)
    return math.lcm(*(terms(number)[1] for number in exact[distinct[:FINEST_GRID]]))


def _unknowns(remainders: Vector) -> Indices:
    """A number for each remainder, the same for those that are alike, and 0 for those that are none."""
    order = remainders.argsort()
    numbers = np.zeros(len(order), dtype=np.intp)
    numbers[order] = np.cumsum(np.diff(remainders[order].clip(min=0), prepend=0) > ALIKE)
    return numbers
