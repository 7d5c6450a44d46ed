"""Finding a lesson: among the chapters that come with akq, by its file, or beside its game."""

import os
from dataclasses import replace
from functools import cache
from pathlib import Path

from akq import catalogue, files, limits
from akq.errors import blaming
from akq.notation.tables import is_lesson, parse_toml
from akq.questions.solve.solution import Solution
from akq.web.lesson.file import SUFFIX, Lesson, beside, read_lesson

PARTS = {name: part for part, names in catalogue.COURSE.items() for name in names}


def course() -> list[Lesson]:
    """The chapters, in order."""
    return list(map(chapter, PARTS))


@cache
def chapter(name: str) -> Lesson:
    return replace(read_lesson(beside(catalogue.path(name))), part=PARTS[name])


def lesson_named(typed: object) -> Lesson | None:
    """What stands in place of a game, if it is a lesson file or a chapter with no game of its own."""
    if isinstance(typed, str) and typed in PARTS and typed not in catalogue.NAMES:
        return chapter(typed)
    path = _file(typed)
    if path and (path.name.endswith(SUFFIX) or is_lesson(files.read_text(path, limits.GAME_FILE_BYTES))):
        return read_lesson(path)
    return None


def lesson_about(solution: Solution, source: object = None) -> Lesson | None:
    """The lesson that was written for just this game, and may be false of any other.

    It lies beside the `source`, if that is a game file, or else in the course.
    """
    path = _file(source)
    if path and beside(path).is_file():
        with blaming(str(beside(path))):
            written = read_lesson(beside(path))
    elif solution.exact and (name := _chapters_by_title().get(solution.game.name)):
        written = chapter(name)
    else:
        return None
    is_its_own = written.game.cut_at(solution.study.cuts) == solution.game.with_locks(solution.locks)
    return written if is_its_own else None


def _file(typed: object) -> Path | None:
    if not isinstance(typed, (str, os.PathLike)) or typed in catalogue.NAMES:
        return None
    path = Path(typed).expanduser()
    return path if os.path.isfile(path) else None  # noqa: PTH113 (a name that cannot be looked up is no file)


@cache
def _chapters_by_title() -> dict[str, str]:
    """By their games' titles, which spares building every game to compare it."""
    names = (name for name in PARTS if name in catalogue.NAMES)
    return {parse_toml(catalogue.path(name).read_text(encoding="utf-8"))["name"]: name for name in names}
