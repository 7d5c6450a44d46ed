"""HiGHS through highspy. `highs_wasm.py` offers the same in a browser, and no other file speaks to HiGHS."""

import highspy
import numpy as np

from akq import progress
from akq.model.numbers import Indices, Vector
from akq.solvers.lp.floats import ByColumn, Limits

WATCHED_ROWS = 3000  # from this size a solve reports progress and can be interrupted

_STATUSES = np.array([highspy.HighsBasisStatus(code) for code in range(4)], dtype=object)


class Highs:
    """One program to maximise. Statuses are HiGHS's own codes."""

    def __init__(self, matrix: ByColumn, columns: Limits, rows: Limits) -> None:
        self._width, self._height = width, height = len(columns.lower), len(rows.lower)
        self._keep(columns, rows)
        # highspy's type stubs leave out some of its methods and their types, hence the ignores in this file.
        self._highs = highspy.Highs()  # type: ignore[no-untyped-call]
        self.set_option("output_flag", False)
        costs, offset, integers = np.zeros(width), 0.0, np.zeros(width, dtype=np.int32)
        self._highs.passModel(
            width,
            height,
            len(matrix.values),
            int(highspy.MatrixFormat.kColwise),
            int(highspy.ObjSense.kMaximize),
            offset,
            costs,
            columns.lower,
            columns.upper,
            rows.lower,
            rows.upper,
            matrix.starts[:-1],
            matrix.rows,
            matrix.values,
            integers,
        )

    def set_option(self, name: str, value: str | float) -> None:
        self._highs.setOptionValue(name, value)

    def set_limits(self, columns: Limits, rows: Limits) -> None:
        self._highs.changeColsBounds(*_changes(self._columns, columns))
        self._highs.changeRowsBounds(*_changes(self._rows, rows))  # type: ignore[attr-defined]
        self._keep(columns, rows)

    def _keep(self, columns: Limits, rows: Limits) -> None:
        self._columns, self._rows = Limits(*map(np.copy, columns)), Limits(*map(np.copy, rows))

    def set_basis(self, columns: Indices, rows: Indices) -> None:
        start = highspy.HighsBasis()
        start.col_status = _STATUSES[columns].tolist()
        start.row_status = _STATUSES[rows].tolist()
        start.alien = False
        self._highs.setBasis(start)

    def maximise(self, cost: Vector) -> int:
        """The status that the model is left in."""
        self._highs.changeColsCost(self._width, np.arange(self._width, dtype=np.int32), cost)
        if self._height < WATCHED_ROWS:
            self._highs.run()
        else:
            self._run_watched()
        return int(self._highs.getModelStatus())

    def basic_variables(self) -> Indices | None:
        """Row i is listed as -1 - i."""
        if not self._highs.getInfo().basis_validity:
            return None
        status, basic = self._highs.getBasicVariables()  # type: ignore[attr-defined]
        return None if status == highspy.HighsStatus.kError else basic

    def solution(self) -> tuple[Vector, Vector]:
        solution = self._highs.getSolution()
        values = np.fromiter(solution.col_value, float, self._width)
        return values, np.fromiter(solution.col_dual + solution.row_dual, float, self._width + self._height)

    def _run_watched(self) -> None:
        """Run in a thread, so that this one can report progress and hear Ctrl-C, which HiGHS swallows."""
        from concurrent.futures import ThreadPoolExecutor, wait

        highs, steps, stop = self._highs, 0, False

        def check_in(event: highspy.HighsCallbackEvent) -> None:
            nonlocal steps
            steps += 1
            event.interrupt(stop)

        def run() -> None:
            try:
                highs.run()
            finally:  # as highspy's own thread does: one that ends with its scheduler can deadlock on Windows
                highs.resetThreadScheduler(False)

        highs.cbSimplexInterrupt.subscribe(check_in)
        highs.cbIpmInterrupt.subscribe(check_in)
        pool = ThreadPoolExecutor(1)
        try:
            running = pool.submit(run)
            while wait([running], timeout=0.1).not_done:
                progress.report(f"Solving the linear program: step {steps:,}")
        finally:
            # HiGHS can go seconds without checking in, so on Ctrl-C it is left to stop by itself.
            stop = True
            pool.shutdown(wait=False)
        highs.clearCallbacks()  # type: ignore[no-untyped-call]
        running.result()  # raises whatever the thread did


def _changes(old: Limits, new: Limits) -> tuple[int, Vector, Vector, Vector]:
    """How many limits differ, which, and their new values. Setting all takes as long as a short solve."""
    changed = np.flatnonzero((old.lower != new.lower) | (old.upper != new.upper))
    return len(changed), changed.astype(np.int32), new.lower[changed], new.upper[changed]
