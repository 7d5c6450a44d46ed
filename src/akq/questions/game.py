"""Games: loading, building, listing and exporting them."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from akq import catalogue, files, limits
from akq.display import document
from akq.display.document import Document, Text
from akq.display.report import Answer, Json, Report
from akq.display.rows import Row
from akq.display.summary import heading, summary
from akq.display.words import series
from akq.errors import InputError, quoted, unknown
from akq.model.continuous import line_of, with_cuts
from akq.model.growth import grow
from akq.model.numbers import Number
from akq.model.rules import NAMES, Rules
from akq.model.tree import Tree
from akq.notation.overrides import read_overridden
from akq.notation.pio import is_pio, read_pio
from akq.notation.tables import FORMAT, Keys, is_lesson, parse_toml
from akq.notation.write_game import write_as_typed, write_game, write_toml

if TYPE_CHECKING:  # what reads rules and strategies is imported when there are some, for a quicker start
    from akq.notation.frequencies import StrategySource


@dataclass(frozen=True, repr=False)
class Game(Rules, Report):
    """A poker game that has been checked and can be solved. Get one from `load` or `build`."""

    @classmethod
    def of(cls, rules: Rules, *, like: Rules | None = None) -> "Game":
        """If the rules only vary the betting of a game that they are `like`, its deal is used again."""
        game = cls(**{field.name: getattr(rules, field.name) for field in fields(rules)})
        dealt = None
        if isinstance(like, Game) and like.deck is game.deck and like.ranges is game.ranges:
            dealt = like.tree.matchups[0]
        vars(game)["tree"] = grow(game, dealt)  # one that cannot be built is bad input, and is refused now
        game.check_rules(game.locks)
        return game

    def check_rules(self, rules: Sequence[str]) -> None:
        """Refuse any that cannot be read in this game."""
        if rules:
            from akq.notation.read_rules import read_rules

            cut = self.cut_at(self.cuts_for(rules))
            read_rules(cut, cut.tree, rules)

    def with_locks(self, locks: Iterable[str]) -> "Game":
        """The same game with these locks in place of its own."""
        locks = tuple(locks)
        return self if locks == self.locks else Game.of(replace(self, locks=locks), like=self)

    def cuts_for(self, rules: Iterable[str] = (), *strategies: "StrategySource") -> set[Fraction]:
        """Where a continuous game must be cut for some rules and strategies to be read. Others need none."""
        if not self.deck.continuous:
            return set()
        from akq.notation.frequencies import cuts_in_strategy
        from akq.notation.read_rules import cuts_in_rules

        in_strategies = (cuts_in_strategy(self, self.tree, each) for each in strategies)
        return cuts_in_rules(self.deck, rules).union(*in_strategies)

    def cut_at(self, cuts: Collection[Number]) -> "Game":
        """The same continuous game, with its spans cut at these numbers too."""
        return with_cuts(self, [*line_of(self).cuts, *cuts]) if len(cuts) else self

    @cached_property
    def tree(self) -> Tree:
        return grow(self)

    def __repr__(self) -> str:
        return f"<Game: {'; '.join(summary(self, self.tree))}>"

    def to_json(self) -> Json:
        """The keys of a game file, which `build` takes."""
        return write_game(self)

    def document(self) -> Document:
        title, *lines = summary(self, self.tree)
        rows = [["" if at else "Rules", line] for at, line in enumerate(lines)]
        rows += [[key, text] for key, text in (("Lesson", self.about), ("Source", self.source)) if text]
        rows += [["Locked", rule] for rule in self.locks]
        return [document.Table(["Game", title], rows, "ll")]

    def heading(self) -> Document:
        """The game as it was understood, to open an answer."""
        return heading(self, self.tree)

    def answer(self, *, exact: bool, **keys: Any) -> Json:
        """An answer's JSON, with the keys that every answer has."""
        return {
            "format": FORMAT,
            "exact": exact,
            **keys,
            "summary": summary(self, self.tree),
            "game": self.to_json(),
        }


GameLike = Game | files.AnyPath  # a game, a catalogue name or a path


def load(game: GameLike | Keys = "akq", **overrides: Any) -> Game:
    """A catalogue game by name, a game file by path, or a `Game`, with any of the command line's overrides.

    The overrides are `bet` and `raises` (a size or a list of them), `pot`, `stack`, `deck`, `board`, `rake`,
    `rake_cap`, `streets`, the ranges `hero` and `villain` (which may be files), and `set`, for any other
    keys: `set={"hero.bets": "75%"}`.
    """
    changes = {key: _range_in_file(value) if key in NAMES else value for key, value in overrides.items()}
    if isinstance(game, Game):
        return Game.of(read_overridden(write_as_typed(game), changes))
    if isinstance(game, Mapping):
        return Game.of(read_overridden(game, changes))
    path = _game_file(game)
    entries, notes = _parse(files.read_text(path, limits.GAME_FILE_BYTES))
    rules = read_overridden({"name": Path(path).stem, **entries}, changes)
    return Game.of(replace(rules, notes=(*notes, *rules.notes)))


def _game_file(game: files.AnyPath) -> files.AnyPath:
    """The file that a name or a path stands for."""
    if not isinstance(game, (str, os.PathLike)):
        raise InputError(f"a game is a catalogue name, a path or a Game, not {quoted(repr(game))}.")
    if isinstance(game, str) and (game in catalogue.NAMES or not os.path.lexists(game)):
        if game.lower() in catalogue.NAMES:
            return catalogue.path(game.lower())
        if not Path(game).suffix and Path(game).name == game:
            raise unknown("game", game, catalogue.NAMES)
    return game


def _parse(text: str) -> tuple[Keys, list[str]]:
    """A file's keys, and notes on anything in it that they leave out."""
    if text.lstrip().startswith(("EFG 2", "NFG 1")):
        raise InputError(
            "this is a game for Gambit. akq writes .efg files but cannot read them, since they hold no cards "
            "or bets as such. Give a .toml game file: `akq export kuhn -o mine.toml` writes one to edit."
        )
    if is_lesson(text):
        raise InputError("this is a lesson file. akq page takes it, and the other commands take its game.")
    if not is_pio(text):
        return parse_toml(text), []
    entries, unused = read_pio(text)
    return entries, [f"These PioSOLVER settings are not applied: {series(unused)}."] if unused else []


def range_file(typed: object) -> files.AnyPath | None:
    """The file that an override names in place of a range: a path, `@FILE`, or a name that ends in `.txt`."""
    if isinstance(typed, os.PathLike):
        return typed
    if isinstance(typed, str) and typed.startswith("@"):
        return typed.removeprefix("@")
    return typed if isinstance(typed, str) and typed.lower().endswith(".txt") else None


def _range_in_file(typed: object) -> object:
    path = range_file(typed)
    return typed if path is None else files.read_text(path, limits.GAME_FILE_BYTES)


def build(**keys: Any) -> Game:
    """A game from the keys of a game file: `build(deck="K Q J", pot=2, hero={"bets": [1]})`."""
    return load(keys)


def as_game(game: GameLike) -> Game:
    return game if isinstance(game, Game) else load(game)


def export(game: GameLike, path: files.AnyPath) -> Path:
    """Write a game as a game file (`.toml`) or for Gambit and OpenSpiel (`.efg`)."""
    from akq.notation.efg import write_efg

    files.check_not_input(path, [game])
    game, suffix = as_game(game), Path(path).suffix.lower()
    if suffix not in (".toml", ".efg"):
        raise InputError(f"cannot tell the format of {quoted(path)}. End its name with .toml or .efg.")
    return files.write(path, write_toml(game) if suffix == ".toml" else write_efg(game, game.tree))


@dataclass(frozen=True, eq=False)
class Catalogue(Mapping[str, Game], Answer):
    """The games that come with akq, by name, in teaching order."""

    def __getitem__(self, name: str) -> Game:
        if name not in catalogue.NAMES:
            raise KeyError(name)
        return load(name)

    def __iter__(self) -> Iterator[str]:
        return iter(catalogue.NAMES)

    def __len__(self) -> int:
        return len(catalogue.NAMES)

    def to_rows(self) -> list[Row]:
        return [
            {"name": name, "title": game.name, "about": game.about, "source": game.source}
            for name, game in self.items()
        ]

    def to_json(self) -> Json:
        listed = [
            {**row, "game": game.to_json()} for row, game in zip(self.to_rows(), self.values(), strict=True)
        ]
        return {"format": FORMAT, "games": listed}

    def document(self) -> Document:
        rows = []
        for name, game in self.items():
            rows += [[name, f"{game.name}. {game.about}"], ["", f"({game.source})"]]
        return [
            document.Table(["Game", "What it teaches (and where it comes from)"], rows, "ll"),
            Text("Solve one: akq solve kuhn. Start your own from one: akq export kuhn -o mine.toml", "note"),
            Text("Learn them as a course: akq page --all -o course", "note"),
        ]


def games() -> Catalogue:
    """The catalogue: a mapping from names to games, in teaching order."""
    return Catalogue()
