"""A face of a linear program, reduced once so that many costs can be maximised over it, exactly.

Each variable in the basis is written in terms of the few outside it that may move: Chvátal's *dictionary*.
Whether a vertex is optimal can then be read off, and a pivot touches only the rows that it changes. Running
sums make the rows as long as a range, so this suits a small game.
"""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from akq.model.numbers import ONE, ZERO, Number, Vector
from akq.solvers.lp.factors import Sparse
from akq.solvers.lp.optimise import Face
from akq.solvers.lp.program import FIXED, FREE

STALL = 50  # pivots that gain nothing, after which Bland's rule takes over, since it cannot cycle


class Dictionary:
    """Only the first `size` variables are asked about. None of them is free, and no cost is unbounded."""

    def __init__(self, face: Face, size: int) -> None:
        vertex, signs = face
        self._size, self._values = size, vertex.point.tolist()
        self._free = set(np.flatnonzero(signs == FREE).tolist())
        self._rows: dict[int, Sparse] = {}  # by basic variable: how fast it grows with each outside the basis
        self._columns: dict[int, set[int]] = defaultdict(set)  # the rows that each of those is in
        rates = _rates(face)
        for variable in np.flatnonzero(vertex.basis & (signs != FREE)).tolist():
            if rates[variable]:
                self._write(variable, rates[variable].terms)
        self.pin(np.flatnonzero(vertex.basis & (signs == FIXED)).tolist())

    @property
    def point(self) -> Vector:
        return np.fromiter(self._values, dtype=object, count=self._size)

    def pin(self, variables: list[int]) -> None:
        """Keep these variables at zero, which is where they are."""
        for variable in variables:
            if row := self._rows.get(variable):
                self._exchange(min(row, key=self._crowding), variable)
            self._rows.pop(variable, None)
            for other in self._columns.pop(variable, ()):
                del self._rows[other][variable]

    def maximise(self, cost: Sparse) -> bool:
        """Move to where this cost is greatest, and say whether the point has changed."""
        gains: Sparse = {}
        for variable, weight in cost.items():
            if variable in self._rows:
                _add(gains, self._rows[variable], weight)
            elif variable in self._columns:
                _add(gains, {variable: ONE}, weight)
        has_moved, stalled = False, 0
        while improving := [each for each, gain in gains.items() if gain > 0 or each in self._free]:
            entering = min(improving, key=self._crowding) if stalled < STALL else min(improving)
            step, leaving = self._first_to_block(entering, ONE if gains[entering] > 0 else -ONE)
            if step:
                self._move(entering, step)
            has_moved, stalled = has_moved or bool(step), 0 if step else stalled + 1
            _add(gains, self._exchange(entering, leaving), gains.pop(entering))
        return has_moved

    def _crowding(self, variable: int) -> int:
        """A pivot on a variable that few rows have is quick, and keeps the rows short."""
        return len(self._columns[variable])

    def _first_to_block(self, entering: int, way: Number) -> tuple[Number, int]:
        """How far a variable can go one way before another reaches zero, and the first that does."""
        rates = ((way * self._rows[each][entering], each) for each in self._columns[entering])
        room, leaving = min((self._values[each] / -rate, each) for rate, each in rates if rate < 0)
        return way * room, leaving

    def _move(self, entering: int, step: Number) -> None:
        self._values[entering] += step
        for variable in self._columns[entering]:
            self._values[variable] += step * self._rows[variable][entering]

    def _exchange(self, entering: int, leaving: int) -> Sparse:
        """Swap two variables' places, and return the row of the one that enters the basis."""
        old = self._rows.pop(leaving)
        for variable in old:
            self._columns[variable].remove(leaving)
        pivot = old.pop(entering)
        new = {leaving: 1 / pivot} | {variable: -rate / pivot for variable, rate in old.items()}
        for other in self._columns.pop(entering):
            row = self._rows[other]
            _add(row, new, row.pop(entering))
            for variable in new:
                if variable in row:
                    self._columns[variable].add(other)
                else:
                    self._columns[variable].discard(other)
        if entering not in self._free:  # a free variable's row would constrain nothing
            self._write(entering, new)
        return new

    def _write(self, variable: int, row: Sparse) -> None:
        self._rows[variable] = dict(row)
        for each in row:
            self._columns[each].add(variable)


def _add(row: Sparse, other: Sparse, times: Number) -> None:
    for variable, rate in other.items():
        if total := row.get(variable, ZERO) + times * rate:
            row[variable] = total
        else:
            row.pop(variable, None)


@dataclass(slots=True)
class _Sum:
    """Multiples of some variables. It has enough arithmetic to stand in for a bound, beside plain zeros."""

    terms: Sparse

    def __bool__(self) -> bool:
        return bool(self.terms)

    def __rmul__(self, factor: Number) -> "_Sum":
        return _Sum({variable: factor * rate for variable, rate in self.terms.items()})

    def __truediv__(self, divisor: Number) -> "_Sum":
        return self.__rmul__(1 / divisor)

    def __add__(self, other: "_Sum | Number") -> "_Sum":
        return self._plus(other, ONE)

    __radd__ = __add__

    def __sub__(self, other: "_Sum | Number") -> "_Sum":
        return self._plus(other, -ONE)

    def __rsub__(self, zero: Number) -> "_Sum":
        return self.__rmul__(-ONE)

    def _plus(self, other: "_Sum | Number", times: Number) -> "_Sum":
        if not isinstance(other, _Sum):
            return self
        terms = dict(self.terms)
        _add(terms, other.terms, times)
        return _Sum(terms)


def _rates(face: Face) -> Vector:
    """By basic variable, how fast it grows with each that may move. One solve finds them all."""
    vertex, signs = face
    program = vertex.program
    steps = program.cost(0, np.array([]))
    for variable in np.flatnonzero(~vertex.basis & (signs != FIXED)).tolist():
        steps[variable] = _Sum({variable: -ONE})
    in_columns, in_slacks = np.split(steps, [program.width])
    return vertex.solve(program.matrix.times(in_columns, program.height) + in_slacks)
