"""Screens whose frames the reader turns by pressing: versions to compare, and the steps of a line."""

from collections.abc import Callable
from dataclasses import replace

from akq.display.report import Json
from akq.errors import blaming
from akq.notation.tables import Keys, optional
from akq.web.lesson.keys import each_table, inner_table, needed, text
from akq.web.lesson.scene import Scene
from akq.web.lesson.screens.parts import check_facts, drawn, question, several
from akq.web.lesson.screens.readings import readings, with_readings

_FRAME_KEYS = ("label", "say", "facts", "version", "picture")
_BOTH_RANGES = {"kind": "ranges", "line": "here"}


def compare(keys: Keys, scene: Scene) -> Json:
    def side(entry: Keys) -> Scene:
        return scene.named_in(inner_table(entry, _FRAME_KEYS))

    return {"kind": "compare", **_frames(keys, "sides", scene, side)}


def walk(keys: Keys, scene: Scene) -> Json:
    def step(entry: Keys) -> Scene:
        played = scene.named_in(inner_table(entry, ("line", *_FRAME_KEYS)))
        line = needed(entry, "line", text)
        with blaming("line"):
            played.node(line)  # which refuses a line that the game lacks
        return replace(played, here=line)

    return {"kind": "walk", **_frames({"picture": _BOTH_RANGES, **keys}, "steps", scene, step)}


def _frames(keys: Keys, key: str, scene: Scene, scene_of: Callable[[Keys], Scene]) -> Json:
    scenes = []

    def frame(entry: Keys) -> Json:
        scenes.append(own := scene_of(entry))
        check_facts(entry, own)
        return {
            "key": str(len(scenes)),
            "label": needed(entry, "label", own.words),
            "say": optional(entry, "say", own.words, ""),
            "picture": drawn(entry if "picture" in entry else keys, own),
        }

    frames = several(list(each_table(keys, key, frame)), key)
    return {"moral": [], **question(keys, scene), **with_readings(frames, readings(keys, scene, scenes))}
