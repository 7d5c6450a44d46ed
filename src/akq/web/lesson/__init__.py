"""The lesson: one idea a screen, from a lesson file or else from the game's structure.

`scripts/lesson/screens.d.ts` has the shape of each screen.
"""

from akq import catalogue
from akq.display.report import Json
from akq.questions.solve.solution import Solution
from akq.web.lesson.file import Lesson
from akq.web.lesson.general import general_screens
from akq.web.lesson.screens import written_screens
from akq.web.lesson.terms import with_terms


def lesson(solution: Solution, written: Lesson | None = None) -> list[Json]:
    """The screens in order, each with an `id` for links and a `kind` that says how it is drawn."""
    if written is None:
        return with_terms(general_screens(solution), {})
    screens = written_screens(written, solution)
    if written.part and written.name in catalogue.NAMES:
        # A catalogue game's general screens stay on its page, off the chapter's path, since links name them.
        taken = {screen["id"] for screen in screens}
        screens += [{**each, "extra": True} for each in general_screens(solution) if each["id"] not in taken]
    return with_terms(screens, written.terms)
