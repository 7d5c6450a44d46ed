"""The lesson: one idea a screen, from a lesson file or else from the game's structure.

`scripts/lesson/screens.d.ts` has the shape of each screen.
"""

from akq.display.report import Json
from akq.questions.solve.solution import Solution
from akq.web.lesson.file import Lesson
from akq.web.lesson.general import general_screens


def lesson(solution: Solution, written: Lesson | None = None) -> list[Json]:
    """The screens in order, each with an `id` for links and a `kind` that says how it is drawn."""
    return general_screens(solution)
