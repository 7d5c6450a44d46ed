"""The lessons that come with akq."""

from dataclasses import replace
from functools import cache

from akq import catalogue
from akq.notation.tables import parse_toml
from akq.questions.game import Game, load
from akq.web.lesson.file import Lesson, beside, read_lesson

PARTS = {name: part for part, names in catalogue.COURSE.items() for name in names}


def course() -> list[Lesson]:
    """The chapters, in order."""
    return [chapter(name) for name in PARTS if beside(catalogue.path(name)).exists()]


@cache
def chapter(name: str) -> Lesson:
    return replace(read_lesson(beside(catalogue.path(name))), part=PARTS[name])


def chapter_about(game: Game) -> Lesson | None:
    """The chapter that was written for just this game. It may be false of any other."""
    names = (name for name in PARTS if name in catalogue.NAMES and beside(catalogue.path(name)).exists())
    return next(
        (chapter(name) for name in names if _title_of(name) == game.name and load(name) == game), None
    )


@cache
def _title_of(name: str) -> str:
    """Reading only this spares building every game of the course."""
    return str(parse_toml(catalogue.path(name).read_text(encoding="utf-8"))["name"])
