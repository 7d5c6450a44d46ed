"""Screens whose frames the reader turns by pressing: versions to compare, and the steps of a line."""

from collections.abc import Callable
from dataclasses import replace

from akq.display.report import Json
from akq.errors import blaming
from akq.notation.tables import Keys, optional, table
from akq.web.lesson.keys import each_table, lines, needed, text
from akq.web.lesson.scene import Scene
from akq.web.lesson.screens.parts import drawn, question, several
from akq.web.lesson.screens.readings import readings

_FRAME_KEYS = ("label", "say", "facts", "version", "picture")
_BOTH_RANGES = {"kind": "ranges", "line": "here"}


def compare(keys: Keys, scene: Scene) -> Json:
    def side(entry: Keys) -> Scene:
        return _in_its_version(table(entry, _FRAME_KEYS), scene)

    return {"kind": "compare", **_frames(keys, "sides", scene, side)}


def walk(keys: Keys, scene: Scene) -> Json:
    def step(entry: Keys) -> Scene:
        played = _in_its_version(table(entry, ("line", *_FRAME_KEYS)), scene)
        return replace(played, here=needed(entry, "line", lambda typed: played.node(text(typed))))

    return {"kind": "walk", **_frames({"picture": _BOTH_RANGES, **keys}, "steps", scene, step)}


def _in_its_version(entry: Keys, scene: Scene) -> Scene:
    return optional(entry, "version", lambda typed: scene.within(text(typed)), scene)


def _frames(keys: Keys, key: str, scene: Scene, scene_of: Callable[[Keys], Scene]) -> Json:
    scenes = []

    def frame(entry: Keys) -> Json:
        scenes.append(own := scene_of(entry))
        with blaming("facts"):
            own.check(lines(entry.get("facts", [])))
        return {
            "key": str(len(scenes)),
            "label": needed(entry, "label", own.words),
            "say": optional(entry, "say", own.words, ""),
            "picture": drawn(entry if "picture" in entry else keys, own),
        }

    frames = several(list(each_table(keys, key, frame)), key)
    read = readings(keys, scene, scenes)
    for at, each in enumerate(frames):
        each["readings"] = [reading.texts[at] for reading in read]
    return {"moral": [], **question(keys, scene), "frames": frames, "readings": [each.label for each in read]}
