"""A linear program in the one form that the solver needs."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from akq.model.numbers import Indices, Mask, Number, Vector, are_rational, filled

# What values a variable may take. Negating a sign gives that of the variable's partner in the dual.
FIXED, NONNEGATIVE, FREE = -1, 0, 1
WIDEST_SPREAD = 1e6  # among a program's entries, or its bounds, if floats are to be believed


def is_point(signs: Indices, basis: Mask) -> bool:
    """Whether a face is plainly just one vertex, because nothing outside that vertex's basis may move."""
    return not (~basis & (signs != FIXED)).any()


class Entries(NamedTuple):
    """A sparse matrix."""

    rows: Indices
    columns: Indices
    values: Vector

    def moved(self, down: int, right: int) -> "Entries":
        return Entries(self.rows + down, self.columns + right, self.values)

    def placed(self, rows: Indices, columns: Indices) -> "Entries":
        """As part of a larger matrix, in these of its rows and columns."""
        return Entries(rows[self.rows], columns[self.columns], self.values)

    def scaled(self, factors: Vector | Number) -> "Entries":
        """Times one number, or one for each entry."""
        return Entries(self.rows, self.columns, self.values * np.asarray(factors))

    def only(self, kept: Mask) -> "Entries":
        return Entries(self.rows[kept], self.columns[kept], self.values[kept])

    def transposed(self) -> "Entries":
        return Entries(self.columns, self.rows, self.values)

    def times(self, vector: Vector, length: int) -> Vector:
        """This matrix, of `length` rows, times a vector."""
        used = vector.astype(bool)[self.columns]
        product = filled(length, 0, exact=True)
        np.add.at(product, self.rows[used], self.values[used] * vector[self.columns[used]])
        return product


def added(parts: list[Entries]) -> Entries:
    """The sum of several matrices, with one entry a place and no zeros."""
    rows, columns, values = (np.concatenate(part) for part in zip(*parts, strict=True))
    if not len(rows):
        return Entries(rows, columns, values)
    places = rows * (columns.max() + 1) + columns
    order = np.argsort(places, kind="stable")
    starts = np.flatnonzero(np.diff(places[order], prepend=-1))
    sums = np.add.reduceat(values[order], starts)
    nonzero = sums.astype(bool)
    kept = order[starts[nonzero]]
    return Entries(rows[kept], columns[kept], sums[nonzero])


@dataclass(frozen=True, eq=False)
class Program:
    """The constraints `matrix @ x + slack = bounds`.

    The variables are the columns and then one slack a row. Vectors over them, such as signs, costs, values
    and bases, all have that layout. A variable outside the basis is zero, whatever its sign.
    """

    matrix: Entries
    bounds: Vector
    signs: Indices

    @property
    def height(self) -> int:
        return len(self.bounds)

    @property
    def width(self) -> int:
        return len(self.signs) - self.height

    @property
    def slacks(self) -> Mask:
        return np.arange(len(self.signs)) >= self.width

    @cached_property
    def floats(self) -> Vector:
        return self.matrix.values.astype(float)

    @cached_property
    def float_bounds(self) -> Vector:
        floats, nonzero = np.zeros(self.height), self.bounds.astype(bool)
        floats[nonzero] = self.bounds[nonzero]
        return floats

    @cached_property
    def is_rational(self) -> bool:
        """Whether it has no formulas."""
        return are_rational(self.matrix.values.tolist(), self.bounds.tolist())

    @cached_property
    def suits_floats(self) -> bool:
        """Whether its numbers are plain rationals, and near enough in size for floats to tell apart."""
        if not self.is_rational:
            return False
        parts = np.abs(self.floats), np.abs(self.float_bounds[self.bounds.astype(bool)])
        return all(sizes.max() <= WIDEST_SPREAD * sizes.min() for sizes in parts)

    def rows_at(self, columns: Vector) -> Vector:
        """The matrix times some values of its columns, in floating point."""
        return np.bincount(self.matrix.rows, self.floats * columns[self.matrix.columns], self.height)

    def charged(self, prices: Vector) -> Vector:
        """What each column comes to at some prices of the rows, in floating point."""
        return np.bincount(self.matrix.columns, self.floats * prices[self.matrix.rows], self.width)

    def cost(self, start: int, values: Vector) -> Vector:
        """A cost vector that is zero but for a run of variables."""
        cost = filled(len(self.signs), 0, exact=True)
        cost[start : start + len(values)] = values
        return cost

    def dual(self, cost: Vector) -> tuple["Program", Vector]:
        """The dual of maximising `cost`, and the cost that it maximises in turn."""
        rows, columns, values = self.matrix
        dual = Program(Entries(columns, rows, -values), -cost[: self.width], -self.by_partner(self.signs))
        return dual, dual.cost(0, -self.bounds)

    def by_partner(self, vector: Vector) -> Vector:
        """A vector over the variables, as one over the dual's, where slacks and columns change places."""
        return np.roll(vector, self.height)
