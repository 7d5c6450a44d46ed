"""A lesson's pictures. docs/pictures.md has each kind's keys, and scripts/pictures/pictures.d.ts its data."""

from collections.abc import Callable

from akq.display.report import Json
from akq.errors import InputError, unknown
from akq.notation.tables import Keys, optional
from akq.web.lesson.keys import inner_table, needed, text
from akq.web.lesson.pictures import amounts, hands, money, plans
from akq.web.lesson.pictures.parts import Sketch
from akq.web.lesson.scene import Scene

COMMON_KEYS = ("kind", "alt", "title", "note", "version", "style")
KINDS: dict[str, tuple[Callable[[Sketch], Json], tuple[str, ...]]] = {
    "balance": (amounts.balance, ("left", "right", "most")),
    "bars": (amounts.bars, ("bars", "mark", "low", "high")),
    "combos": (hands.combos, ("holding", "rows")),
    "deals": (hands.deals, ("player", "against")),
    "flow": (amounts.flow, ("stages", "streams", "most")),
    "growth": (money.growth, ("lines", "most")),
    "ladder": (amounts.ladder, ("rungs", "water", "above", "level", "below", "low", "high")),
    "lines": (amounts.lines, ("ends", "axis", "lines", "marks", "low", "high")),
    "pie": (money.pie, ("slices", "middle")),
    "prizes": (money.prizes, ("line",)),
    "range": (plans.strategy, ("line", "view", "rows", "marks")),
    "ranges": (plans.ranges, ("line",)),
    "stacks": (money.stacks, ("stacks", "most")),
    "tally": (hands.tally, ("cards", "rows", "price", "price_label", "most")),
    "tree": (amounts.tree, ("root", "branches")),
}


def picture(keys: Keys, scene: Scene) -> Json:
    """What scripts/pictures/picture.js draws."""
    kind = needed(keys, "kind", text)
    if kind not in KINDS:
        raise unknown("kind of picture", kind, KINDS, "kind")
    draw, own_keys = KINDS[kind]
    inner_table(keys, (*COMMON_KEYS, *own_keys))
    sketch = Sketch(keys, scene.named_in(keys), optional(keys, "style", text, ""))
    said = {key: sketch.words(key) for key in ("alt", "title", "note") if key in keys}
    data = {"kind": kind, **draw(sketch), **said}
    if "alt" not in data:
        raise InputError("'alt' is missing. Say what the picture shows, for a reader who cannot see it.")
    return data
