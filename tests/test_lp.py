"""The exact linear programming, with and without the help of HiGHS."""

import random
import threading

import highspy
import numpy as np
import pytest
from examples import random_game
from gmpy2 import mpq

import akq
from akq import progress
from akq.model.numbers import rationals
from akq.solvers.lp import highs_native
from akq.solvers.lp.factors import Factors
from akq.solvers.lp.optimise import Face, dual_optimum, maximise, optimum
from akq.solvers.lp.program import Entries
from akq.solvers.lp.rounded import RoundedProgram
from akq.solvers.lp.vertex import Vertex
from akq.solvers.sequence_form import problems


@pytest.mark.parametrize("seed", range(20))
def test_factors_solve_both_ways(seed):
    rng, size = random.Random(seed), 12
    matrix = np.array([[mpq(rng.choice([0, 0, 0, 1, -1, 3]), 2) for _ in range(size)] for _ in range(size)])
    factors = Factors(Entries(*matrix.astype(bool).nonzero(), matrix[matrix.astype(bool)]))
    assert len(factors.pivots) == np.linalg.matrix_rank(matrix.astype(float))
    wanted = rationals(rng.randint(-9, 9) for _ in range(size))
    for solve, each in ((factors.solve, matrix), (factors.solve_transposed, matrix.T)):
        found = [mpq(0)] * size
        solve((each @ wanted).tolist(), found)
        assert (each @ np.array(found) == each @ wanted).all()


def test_a_singular_basis_is_completed_with_slacks():
    program = problems(akq.load("kuhn").tree, {})[0].program
    vertex = Vertex(program, np.arange(len(program.signs)) % 2 == 0)
    assert vertex.basis.sum() == program.height
    reached = program.matrix.times(vertex.point[: program.width], program.height)
    assert (reached + vertex.point[program.width :] == program.bounds).all()


@pytest.mark.parametrize("seed", range(12))
def test_exact_pivots_reach_the_same_value_when_highs_fails(seed, monkeypatch):
    game = random_game(seed, streets=1)
    expected = akq.solve(game).value
    monkeypatch.setattr(RoundedProgram, "maximise", lambda *_: None)
    assert akq.solve(game).value == expected


@pytest.mark.parametrize("seed", range(12))
def test_the_duals_optimum_is_read_off_the_primals(seed):
    hero, villain = problems(random_game(seed).tree, {})
    vertex, signs = dual_optimum(optimum(hero.program, hero.guarantee), hero.guarantee, villain.program)
    worked_out = Vertex(villain.program, vertex.basis)
    assert (worked_out.point == vertex.point).all()
    assert (maximise(Face(worked_out, villain.program.signs), villain.guarantee).signs == signs).all()


def test_an_error_in_the_thread_that_runs_highs_reaches_the_caller(monkeypatch):
    def run(_):
        raise MemoryError

    monkeypatch.setattr(highs_native, "WATCHED_ROWS", 0)
    monkeypatch.setattr(highspy.Highs, "run", run)
    with pytest.raises(MemoryError):
        akq.solve("kuhn")


def test_ctrl_c_does_not_wait_for_highs_to_check_in(monkeypatch):
    released, finished = threading.Event(), threading.Event()

    def run(_):
        released.wait(60)
        finished.set()

    def listen(status, _):
        if status.startswith("Solving the linear program"):
            raise KeyboardInterrupt

    monkeypatch.setattr(highs_native, "WATCHED_ROWS", 0)
    monkeypatch.setattr(highspy.Highs, "run", run)
    with progress.listening(listen), pytest.raises(KeyboardInterrupt):
        akq.solve("kuhn")
    assert not finished.is_set()
    released.set()
