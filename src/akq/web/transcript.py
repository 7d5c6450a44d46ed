"""A lesson as it is read with no JavaScript, or on paper: every screen's words at once."""

from collections.abc import Sequence
from typing import NamedTuple

from akq.display.report import Json

ROWS = 5  # evenly spaced stops of a slider, in the table that stands for it


class Picture(NamedTuple):
    """Its words, and the keys that lead from the lesson to its data, by which it is drawn for printing."""

    words: str
    path: list[int | str]


class Step(NamedTuple):
    """Of a walk, a side of a comparison, or a stop of a slider."""

    label: str
    say: str
    readings: list[str]
    picture: Picture | None = None


class Answer(NamedTuple):
    label: str
    reply: str
    right: bool = False


class Passage(NamedTuple):
    """One screen, in reading order."""

    title: str
    opening: list[str]
    rules: list[str]
    rule: str  # for the table
    picture: Picture | None
    ask: str
    answers: list[Answer]
    columns: list[str]  # of the steps' readings
    slider: str  # its label, if the steps are its stops
    steps: list[Step]
    reveal: Picture | None
    closing: list[str]


def passages(screens: Sequence[Json]) -> list[Passage]:
    return [_passage(screen, place) for place, screen in enumerate(screens) if not screen.get("extra")]


def glossary(screens: Sequence[Json]) -> list[tuple[str, str]]:
    on_the_path = (screen for screen in screens if not screen.get("extra"))
    terms = {(each["term"], each["text"]) for screen in on_the_path for each in screen["terms"]}
    return sorted(terms, key=lambda term: term[0].lower())


def _passage(screen: Json, place: int) -> Passage:
    frames, is_slider = screen.get("frames", []), screen["kind"] == "slide"
    if is_slider:
        steps = [_step(frames[at], None) for at in _telling_stops(screen)]
        at = screen["start"] if screen["mark"] is None else screen["mark"]
        setting = f"{screen['label']}: {frames[at]['label']}"
        reveal = _picture(frames[at], [place, "frames", at], "picture", setting)
    else:
        steps = [
            _step(each, _picture(each, [place, "frames", at], "picture")) for at, each in enumerate(frames)
        ]
        reveal = _picture(screen, [place], "reveal")
    struck = [choice["reply"] for row in screen.get("rows", []) for choice in row["choices"] if choice["bad"]]
    points = [f"{point['heading']} {point['text']}" for point in screen.get("points", [])]
    opening = [screen["lead"], *screen.get("more", []), screen.get("body")]
    closing = [*struck, screen.get("done"), screen.get("found"), *screen.get("moral", []), *points]
    return Passage(
        title=screen["title"],
        opening=list(filter(None, opening)),
        rules=screen.get("rules", []),
        rule=screen.get("rule", ""),
        picture=_picture(screen, [place], "picture"),
        ask=screen.get("ask", ""),
        answers=list(map(_answer, screen.get("options", []))),
        columns=screen["readings"] if frames else [],
        slider=screen["label"] if is_slider else "",
        steps=steps,
        reveal=reveal,
        closing=list(filter(None, closing)),
    )


def _telling_stops(slider: Json) -> list[int]:
    """Some from end to end, and the one that the reader is to find."""
    last = len(slider["frames"]) - 1
    even = {round(last * row / (ROWS - 1)) for row in range(ROWS)}
    return sorted(even if slider["mark"] is None else even | {slider["mark"]})


def _step(frame: Json, picture: Picture | None) -> Step:
    return Step(frame["label"], frame["say"], frame["readings"], picture)


def _answer(option: Json) -> Answer:
    label = option.get("label") or " ".join(card["name"] + card["suit"] for card in option["cards"])
    return Answer(label, option["reply"], option.get("right", False))


def _picture(holder: Json, path: list[int | str], key: str, setting: str = "") -> Picture | None:
    if not (drawn := holder.get(key)):
        return None
    said = [setting, *map(drawn.get, ("title", "alt", "note"))]
    return Picture(" · ".join(filter(None, said)), [*path, key])
