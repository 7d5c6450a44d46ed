"""A lesson file, read as far as it can be without solving its game. docs/lessons.md has the format."""

import keyword
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from akq import files, limits
from akq.errors import InputError, blaming, quoted
from akq.notation.tables import Keys, check_format, optional, parse_toml, table
from akq.questions.game import Game, load
from akq.web.lesson import versions
from akq.web.lesson.keys import expression, items, lines, listing, needed, text
from akq.web.lesson.scene import SETTING, USUAL

SUFFIX = ".lesson.toml"
KEYS = ("format", "title", "about", "game", "facts", "figures", "versions", "terms", "screen")
T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Lesson:
    path: Path
    title: str
    about: str
    game: Game
    facts: list[str]
    figures: dict[str, str]
    versions: dict[str, Keys]
    terms: dict[str, str]
    screens: list[Keys]
    part: str = ""  # of the course, if it is a chapter

    @property
    def name(self) -> str:
        return _stem(self.path)


def read_lesson(path: files.AnyPath) -> Lesson:
    file = Path(path).expanduser()
    entries = parse_toml(files.read_text(path, limits.GAME_FILE_BYTES))
    check_format(table(entries, KEYS))
    screens = [table(screen) for screen in listing(entries, "screen", items)]
    if not 1 <= len(screens) <= limits.SCREENS:
        raise InputError(f"a lesson has from 1 to {limits.SCREENS} screens, each in a [[screen]] table.")
    with blaming("game"):
        game = find_game(entries["game"], file) if "game" in entries else _game_beside(file)
    return Lesson(
        path=file,
        title=needed(entries, "title", text),
        about=optional(entries, "about", text, ""),
        game=game,
        facts=listing(entries, "facts", lines),
        figures=_named(entries, "figures", expression),
        versions=_named(entries, "versions", lambda keys: table(keys, versions.KEYS)),
        terms=optional(entries, "terms", lambda terms: _each(table(terms), text), {}),
        screens=screens,
    )


def find_game(typed: object, lesson: Path) -> Game:
    """A game that a lesson names: a file, from the lesson's own folder; one in the catalogue; or a table."""
    if isinstance(typed, Mapping):
        return load(typed)
    name = text(typed)
    return load(lesson.parent / name if Path(name).suffix else name)


def beside(game: Path) -> Path:
    """Where a game file's lesson would be."""
    return game.with_name(game.stem + SUFFIX)


def _game_beside(lesson: Path) -> Game:
    game = lesson.with_name(f"{_stem(lesson)}.toml")
    if game == lesson or not game.is_file():
        raise InputError(
            f'name the lesson\'s game, as in game = "kuhn" or game = "mine.toml". Or call the lesson '
            f"NAME{SUFFIX}, and keep it beside NAME.toml."
        )
    return load(game)


def _stem(path: Path) -> str:
    return path.stem.removesuffix(".lesson")


def _named(entries: Keys, key: str, read: Callable[[object], T]) -> dict[str, T]:
    """A table whose keys are names that expressions will use."""
    with blaming(key):
        named = table(entries.get(key, {}))
        for name in named:
            if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII):
                raise InputError(f"{quoted(name)} cannot be a name. Use letters, digits and _.")
            if keyword.iskeyword(name) or name in (SETTING, USUAL):
                raise InputError(f"the name {quoted(name)} is taken. Choose another.")
        return _each(named, read)


def _each(entries: Keys, read: Callable[[object], T]) -> dict[str, T]:
    return {name: needed(entries, name, read) for name in entries}
