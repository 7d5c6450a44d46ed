"""Exact sparse Gaussian elimination, over any field."""

from collections import defaultdict
from heapq import heapify, heappop, heappush

from akq.model.numbers import Number
from akq.solvers.lp.program import Entries

Sparse = dict[int, Number]


class Factors:
    """The LU factors of a sparse matrix, or of a largest non-singular part of it.

    Exact arithmetic needs no care for stability, so pivots are chosen for sparsity alone: the shortest row
    or column left, and the shortest line that crosses it.
    """

    def __init__(self, matrix: Entries) -> None:
        rows: dict[int, Sparse] = defaultdict(dict)
        columns: dict[int, set[int]] = defaultdict(set)
        for i, j, value in zip(*(part.tolist() for part in matrix), strict=True):
            rows[i][j] = value
            columns[j].add(i)
        self.steps: list[tuple[int, int, Number, Sparse]] = []  # row, column, pivot, the rest of the row
        self._eliminations: list[tuple[int, list[tuple[int, Number]]]] = []  # its multiples taken from others

        def lengths() -> list[tuple[int, int]]:
            """Rows go by i and columns by ~j."""
            return [(len(r), i) for i, r in rows.items() if r] + [
                (len(c), ~j) for j, c in columns.items() if c
            ]

        # Lines of one entry come first, as they cause no fill. They are most of a game's basis, so the queue
        # of longer lines is not made until they run out. A queued length may be out of date.
        singles = [at for length, at in lengths() if length == 1]
        queue: list[tuple[int, int]] = []
        while rows:
            if not singles and not queue:
                if not (queue := lengths()):
                    break
                heapify(queue)
            length, at = (1, singles.pop()) if singles else heappop(queue)
            line = rows.get(at) if at >= 0 else columns.get(~at)
            if not line:
                continue
            if len(line) > length:
                heappush(queue, (len(line), at))
                continue
            if len(line) == 1:
                [crossing] = line
            elif at >= 0:
                crossing = min(line, key=lambda j: len(columns[j]))
            else:
                crossing = min(line, key=lambda i: len(rows[i]))
            i, j = (at, crossing) if at >= 0 else (crossing, ~at)

            rest, others = rows.pop(i), columns.pop(j)
            pivot = rest.pop(j)
            others.remove(i)
            multiples = []
            for other in others:
                row = rows[other]
                multiple = row.pop(j) / pivot
                multiples.append((other, multiple))
                for k, value in rest.items():
                    if k not in row:
                        row[k] = -multiple * value
                        columns[k].add(other)
                    elif left := row[k] - multiple * value:
                        row[k] = left
                    else:
                        del row[k]
                        columns[k].remove(other)
                if len(row) == 1:
                    singles.append(other)
                elif len(row) <= length:
                    heappush(queue, (len(row), other))
            for k in rest:
                column = columns[k]
                column.remove(i)
                if len(column) == 1:
                    singles.append(~k)
                elif len(column) <= length:
                    heappush(queue, (len(column), ~k))
            self.steps.append((i, j, pivot, rest))
            if multiples:
                self._eliminations.append((i, multiples))

    def solve(self, right: list[Number], unknowns: list[Number]) -> None:
        """Fill in `unknowns`, all zero, so that `matrix @ unknowns = right`. Uses `right` up."""
        for i, multiples in self._eliminations:
            if value := right[i]:
                for other, multiple in multiples:
                    right[other] -= multiple * value
        for i, j, pivot, rest in reversed(self.steps):
            total = right[i]
            for k, value in rest.items():
                if unknowns[k]:
                    total -= value * unknowns[k]
            if total:
                unknowns[j] = total / pivot

    def solve_transposed(self, right: list[Number], unknowns: list[Number]) -> None:
        """Fill in `unknowns`, all zero, so that `unknowns @ matrix = right`. Uses `right` up."""
        for i, j, pivot, rest in self.steps:
            if right[j]:
                unknown = unknowns[i] = right[j] / pivot
                for k, value in rest.items():
                    right[k] -= value * unknown
        for i, multiples in reversed(self._eliminations):
            for other, multiple in multiples:
                if unknowns[other]:
                    unknowns[i] -= multiple * unknowns[other]
