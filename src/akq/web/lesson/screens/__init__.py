"""From a lesson file's screens to the page's: checking the facts, and filling in the figures."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from akq import progress
from akq.display.report import Json
from akq.errors import InputError, blaming, listed, quoted, unknown
from akq.notation.tables import Keys, optional, table
from akq.questions.solve.solution import Solution
from akq.web.data.cards import Cards
from akq.web.lesson.file import Lesson, find_game
from akq.web.lesson.general import GENERAL_IDS
from akq.web.lesson.keys import needed, text
from akq.web.lesson.scene import USUAL, Scene, Stage
from akq.web.lesson.screens import borrowed, parts, sliding, stepping
from akq.web.lesson.versions import Versions

_ANY = ("kind", "id", "name", "title", "text", "facts")
_ASKING = ("version", "ask", "options", "tell", "picture")
_SLIDING = (*_ASKING, "label", "start", "goal", "always", "readings", "notes", "style")
_STOPS = ("vary", "from", "to", "step", "values")


class Kind(NamedTuple):
    make: Callable[[Keys, Scene], Json]
    keys: tuple[str, ...]  # besides those of any screen


KINDS = {
    "rules": Kind(borrowed.rules, ("rules", "picture")),
    "tell": Kind(parts.telling, ("version", "tell", "picture")),
    "ask": Kind(parts.asking, (*_ASKING, "reveal")),
    "strike": Kind(borrowed.strike, ("line", "tell")),
    "frequency": Kind(sliding.frequency, (*_SLIDING, *_STOPS, "reply")),
    "parameter": Kind(sliding.parameter, (*_SLIDING, *_STOPS)),
    "exploit": Kind(sliding.exploit, (*_SLIDING, "read", "values")),
    "compare": Kind(stepping.compare, (*_ASKING, "sides", "readings")),
    "walk": Kind(stepping.walk, (*_ASKING, "steps", "readings")),
    "play": Kind(borrowed.play, ("tell",)),
    "general": Kind(borrowed.general, ("tell",)),
    "end": Kind(parts.ending, (*_ASKING, "reveal", "rule")),
}


def written_screens(written: Lesson, solution: Solution) -> list[Json]:
    versions = Versions(solution, partial(find_game, lesson=written.path))
    usual = Stage(versions, written.versions, written.figures).scene(USUAL)
    with blaming("facts"):
        usual.check(written.facts)
    screens: dict[str, Json] = {}
    for number, keys in enumerate(written.screens, 1):
        titled = f" ({quoted(keys['title'])})" if "title" in keys else ""
        with blaming(f"screen {number}{titled}"), progress.during(f"Screen {number}"):
            screen = _screen(keys, usual, str(number))
            if screen["id"] in screens:
                raise InputError(
                    f"an earlier screen has the id {screen['id']!r}. Give this one another.", "id"
                )
        screens[screen["id"]] = screen
    return list(screens.values())


def _screen(keys: Keys, usual: Scene, number: str) -> Json:
    name = needed(keys, "kind", _read_kind)
    _check_keys(keys, name)
    scene = usual.named_in(keys)
    parts.check_facts(keys, scene)
    made = KINDS[name].make(keys, scene)
    screen = {"id": number, "keys": [], "lead": "", **made, **parts.prose(keys, scene)}
    if "version" in KINDS[name].keys:  # the other kinds show the cards in their own way
        screen["faceUp"] = Cards(scene.study.rules).board()
    if "title" not in screen:
        raise InputError("'title' is missing.")
    screen["id"] = optional(keys, "id", lambda typed: _read_id(typed, screen["id"]), screen["id"])
    screen["keys"] = screen["keys"] or parts.link_keys(screen)
    return {"name": screen["title"].rstrip("."), **screen}


def _check_keys(keys: Keys, name: str) -> None:
    allowed = (*_ANY, *KINDS[name].keys)
    for key in keys:
        if key not in allowed and (others := [other for other, kind in KINDS.items() if key in kind.keys]):
            raise InputError(f"the kind {name!r} has no {key!r}. That is a key of {listed(others)}.")
    table(keys, allowed)


def _read_kind(typed: object) -> str:
    if (name := text(typed).lower()) not in KINDS:
        raise unknown("kind", typed, KINDS)
    return name


def _read_id(typed: object, usual: str) -> str:
    if not re.fullmatch(r"[a-z0-9-]+", name := text(typed)):
        raise InputError(f"{quoted(name)} cannot go in a link. Use small letters, digits and hyphens.")
    if name != usual and re.fullmatch(GENERAL_IDS, name):
        raise InputError(f"{quoted(name)} belongs to one of the general screens. Choose another.")
    return name
