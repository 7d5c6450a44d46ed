"""A lesson file, read as far as it can be without solving its game. docs/lessons.md has the format."""

import keyword
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from akq import catalogue, files, limits
from akq.errors import InputError, blaming, quoted, unknown
from akq.notation.tables import Keys, check_format, optional, parse_toml, table
from akq.questions.game import Game, load
from akq.web.lesson import versions
from akq.web.lesson.keys import each_table, expression, lines, listing, needed, text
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
    _check_places(entries)
    check_format(table(entries, KEYS))
    screens = list(each_table(entries, "screen", table))
    if not 1 <= len(screens) <= limits.SCREENS:
        raise InputError(f"a lesson has from 1 to {limits.SCREENS} screens, each in a [[screen]] table.")
    with blaming("game"):
        game = find_game(entries["game"], file) if "game" in entries else _game_beside(file)
    return Lesson(
        path=file,
        title=needed(entries, "title", _fixed),
        about=optional(entries, "about", _fixed, ""),
        game=game,
        facts=listing(entries, "facts", lines),
        figures=_named(entries, "figures", expression),
        versions=_named(entries, "versions", lambda keys: table(keys, versions.KEYS)),
        terms=optional(entries, "terms", lambda terms: _each(table(terms), _fixed), {}),
        screens=screens,
    )


def _check_places(entries: Keys) -> None:
    """Under one of these headers any name will do, so a `facts` there would never be checked."""
    for header in ("figures", "versions", "terms"):
        with blaming(header):
            if strays := [key for key in table(entries.get(header, {})) if key in KEYS]:
                raise InputError(
                    f"{strays[0]!r} is a key of the lesson itself. Move it to the top of the file: "
                    "a key belongs to the last header above it."
                )
    for key in ("options", "sides", "steps", "readings", "notes", "picture"):
        if key in entries:
            raise InputError(f"{key!r} belongs to a screen. In a header, write screen.{key}.")


def _fixed(typed: object) -> str:
    """Text that is used without solving the game."""
    if blank := re.search(r"\{.*?\}", written := text(typed)):
        raise InputError(f"{quoted(blank[0])} would not be filled in. Figures go in a screen's words.")
    return written


def find_game(typed: object, lesson: Path) -> Game:
    """A game that a lesson names: a file, from the lesson's own folder; one in the catalogue; or a table."""
    if isinstance(typed, Mapping):
        return load(typed)
    name = text(typed)
    if not Path(name).suffix and name not in catalogue.NAMES:
        error = unknown("game", name, catalogue.NAMES)
        raise InputError(f"{error} For a game file, give its whole name, such as {quoted(name + '.toml')}.")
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
