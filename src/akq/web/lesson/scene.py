"""One version of a lesson's game, with everything that a screen may ask of it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from akq.analysis.decision import NOISE, Study
from akq.display.voice import Voice, voice
from akq.display.words import series
from akq.errors import InputError, blaming, quoted, unknown
from akq.model.numbers import rational
from akq.model.tree import Node
from akq.notation.tables import Keys, optional
from akq.web.data.scales import steady_percents
from akq.web.lesson.figures import expression
from akq.web.lesson.figures.measures import Asked, measure
from akq.web.lesson.figures.quantity import Quantity, Unit, moving_style, shown
from akq.web.lesson.figures.spot import Spot, read_point, read_spot
from akq.web.lesson.keys import text
from akq.web.lesson.versions import Version, Versions

USUAL = "usual"  # the version that is the lesson's own game, solved
SETTING = "x"  # the figure that a slider sets
DEEPEST = 20  # names that are defined by names
_BLANK = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
_NUMBER = r"(?<![\w.,/])\d(?:[\d.,/]*\d)?(?:%|x|bb)?(?![\w%]|[.,/]\d)"
_TYPED_FIGURE = re.compile(rf"{_NUMBER}(?!-bet|-max)|[¼-¾⅐-⅞]")  # a 3-bet is a name
# A style follows the last colon that is outside a measure's brackets.
_STYLED = re.compile(r"(.*):([^:()]*)")


def with_setting(typed: str, setting: str) -> str:
    return re.sub(rf"\b{SETTING}\b", setting, typed)


@dataclass(frozen=True)
class Stage:
    """What all the scenes of a lesson share."""

    versions: Versions
    tables: Mapping[str, Keys]  # of the versions that have names
    figures: Mapping[str, str]
    scenes: dict[str, "Scene | None"] = field(default_factory=dict)  # None while one is being made

    def scene(self, name: str) -> "Scene":
        if name != USUAL and name not in self.tables:
            raise unknown("version", name, (USUAL, *self.tables))
        if name not in self.scenes:
            self.scenes[name] = None
            with blaming(f"versions.{name}"):
                keys = {} if name == USUAL else self.scene(USUAL).filled(self.tables[name])
                self.scenes[name] = Scene(self, self.versions.make(keys))
        if (scene := self.scenes[name]) is None:
            raise InputError(f"the version {quoted(name)} is defined by itself.")
        return scene


@dataclass(frozen=True)
class Scene:
    stage: Stage
    version: Version
    setting: Quantity | None = None  # of the slider, at one of its stops
    here: str | None = None  # the line of a walk's step, as typed, so that each version can follow it

    @property
    def study(self) -> Study:
        return self.version.study

    @cached_property
    def say(self) -> Voice:
        return voice(self.study, typeset=True)

    def within(self, version: str) -> "Scene":
        named = self.stage.scene(version)
        if self.setting is None and self.here is None:
            return named  # with the figures that it already knows
        return replace(named, setting=self.setting, here=self.here)

    def named_in(self, keys: Keys) -> "Scene":
        """The `version` that a table names, or else this one."""
        return optional(keys, "version", lambda typed: self.within(text(typed)), self)

    def changed(self, keys: Keys, setting: Quantity | None = None) -> "Scene":
        """A version of this one."""
        return Scene(self.stage, self.stage.versions.make(self.filled(keys), self.version), setting)

    def node(self, line: str) -> Node:
        return read_point(self.study, line, self.here)

    def spot(self, typed: str) -> Spot:
        return read_spot(self.study, typed, self.here)

    def figure(self, typed: str) -> Quantity:
        return expression.figure(typed, self)

    def holds(self, fact: str) -> bool:
        return expression.holds(fact, self)

    def check(self, facts: Iterable[str]) -> None:
        for fact in facts:
            if not self.holds(fact):
                sides = series(self.say.in_full(each.amount) for each in expression.compared(fact, self))
                raise InputError(f"{fact!r} is false in this game: its figures are {sides}.")

    def shown(self, quantity: Quantity, style: str = "") -> str:
        """A figure in a picture. As a slider moves, a percentage there keeps its decimal place."""
        if self.setting is not None and (style or moving_style(quantity.unit)) == "%":
            return steady_percents(self.say, [quantity.amount], least=1)[0]
        return self._in_words(quantity, style)

    def _in_words(self, quantity: Quantity, style: str) -> str:
        usual = "" if self.setting is None else moving_style(quantity.unit)
        return shown(quantity, style or usual, self.say)

    def words(self, typed: object) -> str:
        """Text with each `{figure}` or `{figure:style}` filled in."""
        written = text(typed)
        if number := _TYPED_FIGURE.search(_BLANK.sub(" ", written)):
            raise InputError(
                f"the figure {number[0]} is typed, in {quoted(written)}. Put a blank such as "
                "{value(hero)} in its place, so that it follows the game. If it does not depend on the game, "
                f"write {{{number[0]}}}."
            )
        return _BLANK.sub(self._blank, written)

    def filled(self, setting: Any) -> Any:
        """A version's table, with the exact figure in each blank."""
        if isinstance(setting, Mapping):
            return {key: self.filled(value) for key, value in setting.items()}
        if isinstance(setting, list):
            return list(map(self.filled, setting))
        if not isinstance(setting, str):
            return setting
        return re.sub(r"\{([^{}=]*)\}", lambda blank: str(rational(self.figure(blank[1]).amount)), setting)

    def _blank(self, match: re.Match[str]) -> str:
        if match[0] in ("{{", "}}"):
            return match[0][0]
        if match[1] is None:
            raise InputError(
                f"a {match[0]} has no partner, in {quoted(match.string)}. For a brace, type two."
            )
        if _TYPED_FIGURE.fullmatch(match[1]):
            return match[1]
        styled = _STYLED.fullmatch(match[1])
        figure, style = styled.groups() if styled else (match[1], "")
        with blaming(match[0]):
            return self._in_words(self.figure(figure), style.strip())

    # The rest is what an expression asks of its `Figures`.

    def named(self, name: str) -> Quantity:
        if name == SETTING and self.setting is not None:
            return self.setting
        if name == SETTING:
            raise InputError(
                "x is a slider's setting, and is known only in what changes as the slider moves."
            )
        if not self.stage.figures:
            raise InputError(f"unknown figure {quoted(name)}. Give it a meaning under [figures].")
        if name not in self.stage.figures:
            raise unknown("figure", name, self.stage.figures)
        if name not in self._known:
            if name in self._pending or len(self._pending) == DEEPEST:
                raise InputError(
                    f"the figure {quoted(name)} is defined by itself, or through too many others."
                )
            self._pending.add(name)
            with blaming(f"figures.{name}"):
                self._known[name] = self.figure(self.stage.figures[name])
            self._pending.remove(name)
        return self._known[name]

    def measured(self, name: str, of: str) -> Quantity:
        written = f"{name}({of})"
        if self.setting is not None:
            of = with_setting(of, str(self.setting.amount))
        if written not in self._known:
            with blaming(written):
                self._known[written] = measure(name, Asked(of, self.version, self.here))
        return self._known[written]

    def margin(self, unit: Unit) -> float:
        return NOISE * float(self.study.tree.pot) if unit == "chips" else NOISE

    @cached_property
    def _known(self) -> dict[str, Quantity]:
        return {}

    @cached_property
    def _pending(self) -> set[str]:
        return set()
