"""Guessing optimal bases with HiGHS. Nothing it says is trusted: a bad guess only costs exact pivots."""

from collections.abc import Sequence
from typing import Any

import highspy
import numpy as np

from akq import progress
from akq.model.numbers import Indices, Mask, Vector
from akq.solvers.lp.program import FIXED, FREE, Program

LARGE = 10**9  # the most that a magnified value or cost may be: HiGHS reads 1e20 as infinite
LARGEST_ENTRY = 1e14  # HiGHS refuses matrix entries from 1e15
NEARLY_ZERO = 1e-9
WATCHED_ROWS = 3000  # from this size a solve reports progress and can be interrupted
_CHOSEN_SIMPLEX, _DUAL_SIMPLEX, _PRIMAL_SIMPLEX = 0, 1, 4  # values of the option simplex_strategy
# kUnknown is what HiGHS reports for an optimum that misses its tolerances once unscaled.
_USABLE = (highspy.HighsModelStatus.kOptimal, highspy.HighsModelStatus.kUnknown)
_Status = highspy.HighsBasisStatus
_STATUSES = np.array([_Status.kLower, _Status.kUpper, _Status.kZero, _Status.kBasic], dtype=object)


def guess(program: Program, costs: Sequence[Vector], start: Mask | None, *, interior: bool) -> Mask:
    """A basis that seems to maximise the first cost, then the second among its optima, and so on."""
    width, signs = program.width, program.signs
    lower, upper = _limits(signs, np.zeros(len(signs)))
    bounds = _clip(program.bounds)
    rows, columns, _ = program.matrix
    highs = _model(
        (rows, columns, program.floats), lower[:width], upper[:width], bounds - upper[width:], bounds
    )
    if not interior:  # substituting more of the running sums away saves up to a third of the pivots
        highs.setOptionValue("presolve_substitution_maxfillin", 50)
    basis = np.arange(len(signs)) >= width if start is None else start
    if start is not None:
        _start_from(highs, start[:width], start[width:], signs[:width] == FREE)
    for stage, cost in enumerate(costs):
        if stage:
            solution = highs.getSolution()
            duals = np.concatenate([solution.col_dual, solution.row_dual])
            signs = np.where(np.abs(duals) > NEARLY_ZERO, FIXED, signs)
            if not (~basis & (signs != FIXED)).any():
                break
            lower, upper = _limits(signs, np.zeros(len(signs)))
            highs.changeColsBounds(width, np.arange(width), lower[:width], upper[:width])
            highs.changeRowsBounds(len(bounds), np.arange(len(bounds)), bounds - upper[width:], bounds)
        floats = cost[:width].astype(float)
        highs.setOptionValue("solver", "ipm" if interior and not stage else "simplex")
        highs.setOptionValue(
            "simplex_strategy", _DUAL_SIMPLEX if start is None and not stage else _PRIMAL_SIMPLEX
        )
        found = _run(highs, floats / (np.abs(floats).max() or 1))
        if found is None:
            break
        basis = found
    return basis


def zoom(program: Program, signs: Indices, basis: Mask, point: Vector, reduced: Vector) -> Mask | None:
    """Solve again around a basis, given its point and reduced costs magnified until their faults show.

    This is iterative refinement for linear programs (Gleixner, Steffy and Wolter). Slacks need costs here,
    so each becomes a column.
    """
    width, height = program.width, program.height
    rows, columns, _ = program.matrix
    slacks = np.arange(height)
    matrix = (
        np.append(rows, slacks),
        np.append(columns, width + slacks),
        np.append(program.floats, [1] * height),
    )
    highs = _model(matrix, *_limits(signs, -_clip(point)), np.zeros(height), np.zeros(height))
    _start_from(highs, basis, np.zeros(height, dtype=bool), signs == FREE)
    highs.setOptionValue("simplex_strategy", _CHOSEN_SIMPLEX)
    found = _run(highs, np.where(signs == FIXED, 0, _clip(reduced)))
    if found is None:
        return None
    found[width : width + height] |= found[width + height :]  # a row's own slack stands for ours
    return found[: width + height]


def _clip(values: Vector) -> Vector:
    floats = np.zeros(len(values))
    nonzero = values.astype(bool)
    floats[nonzero] = values[nonzero].clip(-LARGE, LARGE).astype(float)
    return floats


def _limits(signs: Indices, at: Vector) -> tuple[Vector, Vector]:
    return np.where(signs == FREE, -np.inf, at), np.where(signs == FIXED, at, np.inf)


def _model(
    matrix: tuple[Indices, Indices, Vector],
    lower: Vector,
    upper: Vector,
    row_lower: Vector,
    row_upper: Vector,
) -> Any:
    rows, columns, values = matrix
    width, height = len(lower), len(row_lower)
    order = np.argsort(columns, kind="stable")
    highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
    highs.setOptionValue("output_flag", False)
    # A count rather than a time, so that the same input gives the same output.
    highs.setOptionValue("simplex_iteration_limit", 1000 + 20 * (width + height))
    highs.setOptionValue("ipm_iteration_limit", 300)
    highs.passModel(
        *(width, height, len(values), highspy.MatrixFormat.kColwise, highspy.ObjSense.kMaximize, 0.0),
        *(np.zeros(width), lower, upper, row_lower, row_upper),
        *(
            np.searchsorted(columns[order], np.arange(width)),
            rows[order],
            values[order].clip(-LARGEST_ENTRY, LARGEST_ENTRY),
        ),
        np.zeros(width, dtype=np.int32),
    )
    return highs


def _run_watched(highs: Any) -> None:
    """Run in a thread, so that this one can report progress and hear Ctrl-C, which HiGHS would swallow."""
    from concurrent.futures import ThreadPoolExecutor, wait

    steps, stop = 0, False

    def check_in(event: Any) -> None:
        nonlocal steps
        steps += 1
        event.interrupt(stop)

    highs.cbSimplexInterrupt.subscribe(check_in)
    highs.cbIpmInterrupt.subscribe(check_in)
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(highs.run)
        try:
            while wait([running], timeout=0.1).not_done:
                progress.report(f"Solving the linear program: step {steps:,}")
        finally:
            stop = True
    highs.clearCallbacks()


def _start_from(highs: Any, columns: Mask, rows: Mask, free: Mask) -> None:
    basis = highspy.HighsBasis()
    basis.col_status = _STATUSES[np.where(columns, 3, 2 * free)].tolist()
    basis.row_status = _STATUSES[np.where(rows, 3, 1)].tolist()
    basis.alien = False
    highs.setBasis(basis)


def _run(highs: Any, cost: Vector) -> Mask | None:
    """The optimal basis, over the columns and then the rows, or None if HiGHS finds none."""
    width = len(cost)
    highs.changeColsCost(width, np.arange(width), cost)
    if highs.getNumRow() < WATCHED_ROWS:
        highs.run()
    else:
        _run_watched(highs)
    if highs.getModelStatus() not in _USABLE or not highs.getInfo().basis_validity:
        return None
    status, basic = highs.getBasicVariables()
    if status == highspy.HighsStatus.kError:
        return None
    basis = np.zeros(width + len(basic), dtype=bool)
    basis[np.where(basic >= 0, basic, width - 1 - basic)] = True  # row i is listed as -1 - i
    return basis
