"""Narrowing a face of a linear program step by step, where each step depends on what the last one found.

Every point of the face is a right answer, and the steps only choose among them. So they are taken in floating
point, which is many times faster, and only the last vertex is worked out exactly. Where floats would mislead,
every step is exact: when the numbers are far apart in size, and when they are formulas, whose interval must
end wherever a step would come out differently.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from akq import progress
from akq.model.numbers import Indices, Mask, Vector, cast
from akq.solvers.lp.highs import Guess, Guesser
from akq.solvers.lp.lifting import lifted
from akq.solvers.lp.optimise import Face, feasible, maximise_in_turn
from akq.solvers.lp.program import FIXED, is_point
from akq.solvers.lp.vertex import Vertex

NEARLY_NONE = 1e-11  # in floating point, a variable this small is zero


@dataclass(frozen=True, eq=False)
class Search:
    """What is left of a face, and one vertex of it. Only the first `size` variables are asked about."""

    whole: Indices  # the face's signs
    size: int
    guesser: Guesser
    at: Guess
    vertex: Vertex | None  # the same vertex exactly, if every step is exact

    @classmethod
    def of(cls, face: Face, size: int) -> "Search":
        vertex, signs = face
        guesser, values = Guesser(vertex.program), vertex.point[: vertex.program.width]
        if vertex.program.suits_floats:
            return cls(signs, size, guesser, Guess(signs, vertex.basis, values.astype(float)), None)
        return cls(signs, size, guesser, Guess(signs, vertex.basis, values), vertex)

    @classmethod
    def guessed(cls, guesser: Guesser, at: Guess, size: int) -> "Search":
        """Of what only seems to be a face."""
        return cls(at.signs, size, guesser, at, None)

    @cached_property
    def point(self) -> Vector:
        values = self.at.values[: self.size]
        return values if self.vertex else np.where(values > NEARLY_NONE, values, 0.0)

    @property
    def is_point(self) -> bool:
        return is_point(self.at.signs, self.at.basis)

    def allows(self, variables: Indices) -> Mask:
        """Which of these variables are not known to be zero throughout."""
        allowed: Mask = self.at.signs[variables] != FIXED
        return allowed

    def best(self, *costs: Vector) -> "Search":
        """Where the first cost is greatest, then the second, and so on. The costs may be floats."""
        wanted = [cost for cost in costs if self.allows(np.flatnonzero(cost)).any()]
        if not wanted or self.is_point:
            return self
        if not self.vertex:
            return replace(self, at=self.guesser.maximise_in_turn(self.at, wanted))
        exact_costs = [self.vertex.program.cost(0, cast(cost, exact=True)) for cost in wanted]
        vertex, signs = maximise_in_turn(Face(self.vertex, self.at.signs), exact_costs, self.guesser)
        return replace(self, at=Guess(signs, vertex.basis, vertex.point), vertex=vertex)

    def without(self, variables: Indices) -> "Search | None":
        """Where these variables are zero, or None if that is nowhere."""
        cost = np.zeros(self.size)
        cost[variables] = -1
        least = self.best(cost) if self.point[variables].any() else self
        return None if least.point[variables].any() else least.keeping_zero(variables)

    def keeping_zero(self, variables: Indices) -> "Search":
        """Where these variables, which are zero at the vertex, stay so."""
        signs = self.at.signs.copy()
        signs[variables] = FIXED
        return replace(self, at=self.at._replace(signs=signs))

    def reopened(self) -> "Search":
        """The whole face again, from this vertex."""
        return replace(self, at=self.at._replace(signs=self.whole))

    def exact_vertex(self) -> Vertex:
        """The vertex in exact numbers, or one beside it if rounding has put it just outside the face."""
        progress.report("Turning the solution into exact fractions")
        return self.vertex or feasible(
            lifted(self.guesser.program, self.at.basis, self.at.values), self.whole
        )
