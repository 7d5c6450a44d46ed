"""HiGHS in a browser, through npm's `highs`: what `highs_native.py` offers elsewhere."""

import weakref

import highs_js  # the loaded package, which the page's worker registers under this name
import numpy as np
from pyodide.ffi import to_js

from akq.model.numbers import Indices, Vector
from akq.solvers.lp.floats import ByColumn, Limits

_MAXIMISE, _ERROR = -1, -1


class Highs:
    def __init__(self, matrix: ByColumn, columns: Limits, rows: Limits) -> None:
        width, height = len(columns.lower), len(rows.lower)
        self._columns = to_js({"kind": "range", "from": 0, "to": width - 1})
        self._rows = to_js({"kind": "range", "from": 0, "to": height - 1})
        self._has_rows = height > 0
        # The raw model returns statuses where the other throws. JavaScript never frees either.
        self._highs = highs_js.raw.createModel()
        weakref.finalize(self, self._highs.dispose)
        self.set_option("output_flag", False)
        shape = {"numCols": width, "numRows": height}
        entries = {"starts": matrix.starts, "indices": matrix.rows, "values": _floats(matrix.values)}
        program = {
            **shape,
            "sense": _MAXIMISE,
            "colCost": np.zeros(width),
            "colLower": _floats(columns.lower),
            "colUpper": _floats(columns.upper),
            "rowLower": _floats(rows.lower),
            "rowUpper": _floats(rows.upper),
            "matrix": {"format": "csc", **shape, **entries},
        }
        self._highs.passLp(to_js(program))

    def set_option(self, name: str, value: str | float) -> None:
        self._highs.setOptionValue(name, value)

    def set_limits(self, columns: Limits, rows: Limits) -> None:
        self._highs.changeColsBounds(self._columns, *map(_floats, columns))
        if self._has_rows:
            self._highs.changeRowsBounds(self._rows, *map(_floats, rows))

    def set_basis(self, columns: Indices, rows: Indices) -> None:
        statuses = {"colStatus": columns.astype(np.int32), "rowStatus": rows.astype(np.int32)}
        self._highs.setBasis(to_js(statuses))

    def maximise(self, cost: Vector) -> int:
        self._highs.changeColsCost(self._columns, _floats(cost))
        self._highs.run()
        return int(self._highs.getModelStatus())

    def basic_variables(self) -> Indices | None:
        validity = self._highs.getInfoValue("basis_validity")
        if validity.status == _ERROR or not validity.value:
            return None
        basic = self._highs.getBasicVariables()
        return None if basic.status == _ERROR else np.asarray(basic.value.to_memoryview())

    def solution(self) -> tuple[Vector, Vector]:
        solution = self._highs.getSolution().value
        duals = [solution.colDual.to_memoryview(), solution.rowDual.to_memoryview()]
        return np.asarray(solution.colValue.to_memoryview()), np.concatenate(duals)


def _floats(values: Vector) -> object:
    return to_js(np.ascontiguousarray(values, dtype=float))
