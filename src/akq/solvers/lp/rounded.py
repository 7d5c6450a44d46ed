"""A linear program in floating point, as HiGHS holds and solves it."""

import sys
from typing import Literal

import numpy as np

from akq.model.numbers import Mask, Vector
from akq.solvers.lp.floats import ByColumn, Limits
from akq.solvers.lp.program import Entries

if sys.platform == "emscripten":
    from akq.solvers.lp.highs_wasm import Highs
else:
    from akq.solvers.lp.highs_native import Highs

LARGEST_ENTRY = 1e14  # HiGHS refuses matrix entries from 1e15

Method = Literal["interior", "dual", "primal", "simplex"]  # the last is whichever of the two HiGHS prefers
_OPTIONS: dict[Method, dict[str, str | int]] = {
    # "ipm" would mean HiPO wherever that is installed.
    # Carrying on from its basis is quicker by Devex than by steepest edges, which take long to set up.
    "interior": {"solver": "ipx", "simplex_strategy": 1, "simplex_dual_edge_weight_strategy": 1},
    # Substituting more of the running sums away saves up to a third of the pivots, and scaling by the largest
    # entries a sixth.
    "dual": {
        "solver": "simplex",
        "simplex_strategy": 1,
        "presolve_substitution_maxfillin": 50,
        "simplex_scale_strategy": 4,
    },
    "primal": {"solver": "simplex", "simplex_strategy": 4},
    "simplex": {"solver": "simplex", "simplex_strategy": 0},
}
# The codes of HiGHS's C interface. It calls an optimum unknown if that misses its tolerances once unscaled.
_OPTIMAL, _UNKNOWN = 7, 15
_AT_LOWER, _BASIC, _AT_UPPER, _AT_ZERO = range(4)


class RoundedProgram:
    """Limits on some columns and on a matrix's rows. A basis is over the columns and then the rows."""

    def __init__(self, matrix: Entries, columns: Limits, rows: Limits) -> None:
        self.width, self.height = len(columns.lower), len(rows.lower)
        self._basis: Mask | None = None  # of the latest optimum
        order = np.argsort(matrix.columns, kind="stable")
        by_column = ByColumn(
            starts=np.searchsorted(matrix.columns[order], np.arange(self.width + 1)).astype(np.int32),
            rows=matrix.rows[order].astype(np.int32),
            values=matrix.values[order].clip(-LARGEST_ENTRY, LARGEST_ENTRY),
        )
        self._highs = Highs(by_column, columns, rows)
        self._highs.set_option("ipm_iteration_limit", 300)

    @property
    def is_solved(self) -> bool:
        return self._basis is not None

    def limit(self, columns: Limits, rows: Limits) -> None:
        """Replace the limits, and keep the basis."""
        self._highs.set_limits(columns, rows)

    def start_from(self, basis: Mask, free: Mask) -> None:
        """Outside the basis, a row is at its upper limit, and a column at its lower unless it is `free`."""
        if self._basis is not None and np.array_equal(basis, self._basis):
            return  # and HiGHS keeps its factors
        columns, rows = np.split(basis, [self.width])
        at_rest = np.where(free, _AT_ZERO, _AT_LOWER)
        self._highs.set_basis(np.where(columns, _BASIC, at_rest), np.where(rows, _BASIC, _AT_UPPER))

    def maximise(self, cost: Vector, method: Method, most_pivots: int = 0) -> Mask | None:
        """An optimal basis, or None if HiGHS finds none."""
        highs, self._basis = self._highs, None
        # A count rather than a time, so that the same input gives the same output.
        highs.set_option("simplex_iteration_limit", most_pivots or 1000 + 20 * (self.width + self.height))
        for option, value in _OPTIONS[method].items():
            highs.set_option(option, value)
        if highs.maximise(cost) not in (_OPTIMAL, _UNKNOWN):
            return None
        basic = highs.basic_variables()
        if basic is None:
            return None
        basis = np.zeros(self.width + self.height, dtype=bool)
        basis[np.where(basic >= 0, basic, self.width - 1 - basic)] = True  # row i is listed as -1 - i
        self._basis = basis
        return basis

    def solution(self) -> tuple[Vector, Vector]:
        """At the latest optimum: the columns' values, and the reduced costs of the columns and the rows."""
        return self._highs.solution()
