"""Separate linear programs as one, whose optima are theirs side by side."""

from collections.abc import Sequence

import numpy as np

from akq.model.numbers import Vector
from akq.solvers.lp.program import Entries, Program


class Stack:
    def __init__(self, programs: Sequence[Program]) -> None:
        self._widths = [program.width for program in programs]
        self._lefts = np.cumsum([0, *self._widths])
        tops = np.cumsum([0, *(program.height for program in programs)])
        parts = [program.matrix.moved(tops[at], self._lefts[at]) for at, program in enumerate(programs)]
        self.program = Program(
            Entries(*(np.concatenate(part) for part in zip(*parts, strict=True))),
            np.concatenate([program.bounds for program in programs]),
            self.joined([program.signs for program in programs]),
        )

    def joined(self, vectors: Sequence[Vector]) -> Vector:
        """A vector over each program's variables, as one over the stack's."""
        columns = [vector[:width] for vector, width in zip(vectors, self._widths, strict=True)]
        slacks = [vector[width:] for vector, width in zip(vectors, self._widths, strict=True)]
        return np.concatenate(columns + slacks)

    def columns(self, vector: Vector) -> list[Vector]:
        """Each program's columns of a vector over the stack's variables."""
        return np.split(vector, self._lefts[1:])[:-1]
