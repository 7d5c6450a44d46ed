"""A game, or a solution in its place, and how its versions are to be solved."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeVar

from akq.questions.game import Game, GameLike, as_game
from akq.questions.solve.solution import Solution, solve, solve_main_lines
from akq.questions.sweep.axis import Axis
from akq.questions.sweep.curve import LARGE_TREE
from akq.questions.sweep.points import Sampler
from akq.questions.sweep.survey import Survey, survey
from akq.solvers.solve import DEFAULT_ACCURACY, Method

SLOW_CELLS = 8000  # hands x nodes, from which an exact curve takes many seconds
SLOW_SPAN_CELLS = 2000  # the same in a continuous game, counting the spans of its solution
SLOW_CHART_CELLS = 2000  # and before the flop, where every pair of hands has a number of its own
Along = TypeVar("Along", bound=Axis)


@dataclass(frozen=True)
class Request:
    """A method or an accuracy that is not given is that of the solution, if there is one."""

    given: GameLike | Solution
    method: Method | None
    accuracy: float | Fraction | str | None

    @cached_property
    def game(self) -> Game:
        given = self.given
        return given.game.with_locks(given.locks) if isinstance(given, Solution) else as_game(given)

    @property
    def solver(self) -> dict[str, Any]:
        """The options for `solve`."""
        given, method, accuracy = self.given, None, DEFAULT_ACCURACY
        if isinstance(given, Solution):
            too_slow_to_repeat = given.exact and not given.stays_exact
            method, accuracy = None if too_slow_to_repeat else given.method, given.accuracy
        return {
            "method": self.method or method,
            "accuracy": accuracy if self.accuracy is None else self.accuracy,
        }

    @cached_property
    def solution(self) -> Solution:
        """Of the game as it stands. A large tree's rare lines, which nothing here shows, are left alone."""
        is_as_given = self.method is None and self.accuracy is None and not self.game.locks
        if isinstance(self.given, Solution) and is_as_given:
            return self.given
        solution_of = solve_main_lines if len(self.game.tree.nodes) >= LARGE_TREE else solve
        return solution_of(self.game, **self.solver)

    @property
    def _slow_cells(self) -> int:
        if self.game.deck.continuous:
            return SLOW_SPAN_CELLS
        return SLOW_CHART_CELLS if self.game.deck.runs_out else SLOW_CELLS

    def survey(self, axis: Along) -> Survey[Along]:
        # A curve takes some thirty solves and is numerical anyway, so it turns to the fast method sooner.
        solution, method = self.solution, self.solver["method"]
        is_quick = solution.exact and solution.study.tree.cells <= self._slow_cells
        sampler = Sampler(axis, method or (None if is_quick else "fast"), solution.accuracy)
        return survey(sampler, solution.study, formulas=method != "fast")
