"""Figures that are read off as the reader goes from one frame of a screen to another."""

from collections.abc import Sequence
from typing import NamedTuple

from akq.display.report import Json
from akq.display.voice import Voice
from akq.errors import blaming
from akq.notation.tables import Keys, optional, truth
from akq.web.lesson.figures.quantity import Quantity, shown, steadily
from akq.web.lesson.keys import each_table, expression, inner_table, needed, text
from akq.web.lesson.scene import Scene


class Reading(NamedTuple):
    label: str
    quantities: list[Quantity]  # by frame
    texts: list[str]
    is_charted: bool


def readings(keys: Keys, scene: Scene, frames: Sequence[Scene]) -> list[Reading]:
    """The labels are the same in every frame, so they are filled in from the screen's own scene."""

    def read(entry: Keys) -> Reading:
        is_slider = frames[0].setting is not None
        inner_table(
            entry, ("label", "figure", "style", "chart") if is_slider else ("label", "figure", "style")
        )
        quantities = needed(entry, "figure", lambda typed: [at.figure(expression(typed)) for at in frames])
        style = optional(entry, "style", text, "")
        with blaming("style"):
            texts = (steadily if is_slider else _alike)(quantities, style, frames[0].say)
        label = needed(entry, "label", scene.words)
        return Reading(label, quantities, texts, optional(entry, "chart", truth, False))

    return list(each_table(keys, "readings", read))


def with_readings(frames: Sequence[Json], read: Sequence[Reading]) -> Json:
    """A screen's frames, each with its own figures, and the labels of those."""
    filled = [{**frame, "readings": [each.texts[at] for each in read]} for at, frame in enumerate(frames)]
    return {"frames": filled, "readings": [each.label for each in read]}


def _alike(quantities: Sequence[Quantity], style: str, say: Voice) -> list[str]:
    """Figures that stand side by side, in one form."""
    if not style and quantities[0].unit == "share":
        style = "%"
    suited = say.suiting(quantity.amount for quantity in quantities)
    return [shown(quantity, style, suited) for quantity in quantities]
