"""The parts that many kinds of screen share, and the kinds that are made of nothing else."""

from collections import Counter
from typing import TypeVar

from akq import limits
from akq.display.report import Json
from akq.errors import InputError, blaming, quoted
from akq.notation.tables import Keys, optional, table, truth
from akq.web.lesson.keys import each_table, inner_table, items, lines, listing, needed, paragraphs, text
from akq.web.lesson.pictures import picture
from akq.web.lesson.pictures.parts import faces
from akq.web.lesson.scene import Scene

FEWEST_CHOICES = 2
T = TypeVar("T")


def passage(keys: Keys, key: str, scene: Scene) -> list[str]:
    """Some paragraphs, filled in."""
    return listing(keys, key, lambda typed: list(map(scene.words, paragraphs(typed))))


def prose(keys: Keys, scene: Scene) -> Json:
    """Whichever of its heading and paragraphs a screen gives."""
    said: Json = {key: needed(keys, key, scene.words) for key in ("name", "title") if key in keys}
    if opening := passage(keys, "text", scene):
        said["lead"], *said["more"] = opening
    if "tell" in keys:
        said["moral"] = passage(keys, "tell", scene)
    return said


def check_facts(keys: Keys, scene: Scene) -> None:
    with blaming("facts"):
        scene.check(lines(keys.get("facts", [])))


def drawn(keys: Keys, scene: Scene, key: str = "picture") -> Json | None:
    return optional(keys, key, lambda typed: picture(table(typed), scene), None)


def link_keys(screen: Json) -> list[str]:
    """The keys of a link that hold what the reader has done on a screen."""
    uses = {"at": "frames" in screen, "guess": "options" in screen}
    return [f"{key}.{screen['id']}" for key, is_used in uses.items() if is_used]


def several(entries: list[T], key: str) -> list[T]:
    """Things to choose among."""
    if not FEWEST_CHOICES <= len(entries) <= limits.STOPS:
        raise InputError(f"give from {FEWEST_CHOICES} to {limits.STOPS}.", key)
    return entries


def question(keys: Keys, scene: Scene) -> Json:
    """The screen's question, if it has one."""
    if not keys.keys() & {"ask", "options"}:
        return {}
    ask = needed(keys, "ask", scene.words)
    needed(keys, "options", items)
    options = several(list(each_table(keys, "options", lambda option: _option(option, scene))), "options")
    [(label, count)] = Counter(option["label"] for option in options).most_common(1)
    if count > 1:
        raise InputError(f"two of them read {quoted(label)} in this game.", "options")
    if any(option["right"] for option in options) and not keys.get("facts"):
        raise InputError("an answer is marked right, so state in 'facts' what makes it so.")
    return {"ask": ask, "options": [{"key": str(at), **option} for at, option in enumerate(options, 1)]}


def _option(keys: Keys, scene: Scene) -> Json:
    inner_table(keys, ("label", "reply", "right", "cards"))
    return {
        "label": needed(keys, "label", scene.words),
        "reply": needed(keys, "reply", scene.words),
        "right": optional(keys, "right", truth, False),
        "cards": listing(keys, "cards", lambda typed: faces(text(typed), scene)),
    }


def telling(keys: Keys, scene: Scene) -> Json:
    return {"kind": "ask", "moral": [], "picture": drawn(keys, scene), "reveal": drawn(keys, scene, "reveal")}


def asking(keys: Keys, scene: Scene) -> Json:
    if "ask" not in keys:
        raise InputError("'ask' is missing. A screen with no question is of the kind 'tell'.")
    return {**telling(keys, scene), **question(keys, scene)}


def ending(keys: Keys, scene: Scene) -> Json:
    rule = needed(keys, "rule", scene.words)
    return {**telling(keys, scene), **question(keys, scene), "id": "end", "kind": "end", "rule": rule}
