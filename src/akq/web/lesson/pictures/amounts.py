"""Pictures that set any figures beside each other."""

import math

from akq.display.report import Json
from akq.errors import InputError
from akq.model.numbers import ZERO, Number
from akq.web.lesson.figures.quantity import Quantity
from akq.web.lesson.keys import items, needed
from akq.web.lesson.pictures.parts import ITEM_KEYS, Item, Scale, Sketch, length, script

MOST_RUNGS = 6
MOST_STAGES = 6
MOST_LINES = 3  # each with a stroke of its own
DEEPEST_BRANCH = 4
LEAST_TILT = 0.08  # so that scales which are not level never look it
FOOTING = 0.15  # of a ladder's height, under its lowest rung
TICK_ROOM = 0.08  # of a plot's height


def _marked(mark: Sketch) -> Item:
    return mark.item(signed=True)


def _gap(sketch: Sketch, first: Item, second: Item) -> float:
    """How much more the first is. What an approximate solution cannot tell apart is level."""
    gap, scene = float(first.amount - second.amount), sketch.scene
    return gap if scene.study.exact or abs(gap) > scene.margin(first.quantity.unit) else 0


def balance(sketch: Sketch) -> Json:
    left, right = pans = [sketch.one(side, ITEM_KEYS, _marked) for side in ("left", "right")]
    gap = _gap(sketch, right, left)
    room = sketch.scale([abs(gap)] if "most" in sketch.keys else [abs(gap), sketch.scene.study.tree.pot])
    tilt = math.copysign(LEAST_TILT + (1 - LEAST_TILT) * room.at(abs(gap)), gap) if gap else 0
    return {"pans": [pan.drawn(1) for pan in pans], "tilt": length(tilt)}


def bars(sketch: Sketch) -> Json:
    def read(bar: Sketch) -> tuple[Item, Number]:
        item = bar.item(signed=True)
        if "from" not in bar.keys:
            return item, ZERO
        start = bar.figure("from")
        span = script("bars")("span", start=bar.shown(start), end=item.text)
        return (item if start.amount == item.amount else item._replace(text=span)), start.amount

    def drawn(item: Item, start: Number) -> Json:
        left, right = sorted((scale.at(start), scale.at(item.amount)))
        return item.drawn(right - left, start=left)

    spans = sketch.each("bars", (*ITEM_KEYS, "from"), read)
    marks = [sketch.one("mark", ("label", "amount"), _marked)] if "mark" in sketch.keys else []
    ends = [end for item, start in spans for end in (start, item.amount)]
    scale = sketch.scale([*ends, *(mark.amount for mark in marks)])
    return {
        "bars": [drawn(item, start) for item, start in spans],
        "zero": scale.at(ZERO) if scale.low < 0 else None,
        "mark": next((_mark_on(scale, mark) for mark in marks), None),
    }


def _mark_on(scale: Scale, mark: Item) -> Json:
    return {
        "label": script("mark")("label", name=mark.look["label"], amount=mark.text),
        "at": scale.at(mark.amount),
    }


def ladder(sketch: Sketch) -> Json:
    water = sketch.one("water", ("label", "amount"), _marked)

    def read(rung: Sketch) -> tuple[Item, str]:
        gap = _gap(sketch, rung.item(signed=True), water)
        side = "level" if gap == 0 else "above" if gap > 0 else "below"
        painted = rung.having(paint={"above": "call", "level": "chips", "below": "fold"}[side])
        return painted.item(signed=True), rung.words("note", sketch.words(side, ""))

    rungs = sketch.each("rungs", (*ITEM_KEYS, "note"), read, MOST_RUNGS)
    low, high = sketch.scale([water.amount, *(item.amount for item, _ in rungs)], from_zero=False)
    if "low" not in sketch.keys:
        low = 0 if low >= 0 else low - FOOTING * (high - low)
    scale = Scale(low, high)
    return {
        "rungs": [item.drawn(scale.at(item.amount), note=note) for item, note in rungs],
        "water": _mark_on(scale, water),
    }


def lines(sketch: Sketch) -> Json:
    def read(line: Sketch) -> list[Item]:
        return [line.item(end, signed=True) for end in ("left", "right")]

    def drawn(left: Item, right: Item) -> Json:
        change = script("lines")("change", left=left.text, right=right.text)
        heights = [scale.at(left.amount), scale.at(right.amount)]
        return {**left.look, "heights": heights, "text": left.text if left.text == right.text else change}

    def mark(entry: Sketch) -> Json:
        return {"label": entry.words("label"), "at": length(entry.share("at").amount)}

    ends = sketch.phrases("ends")
    if len(ends) != 2:
        raise InputError("give two: what lies at the left, and what at the right.", "ends")
    pairs = sketch.each("lines", ("label", "left", "right", "paint"), read, MOST_LINES)
    heights = [end.quantity for pair in pairs for end in pair]
    scale = sketch.scale(height.amount for height in heights)
    bounds = [sketch.figure(key) for key in ("low", "high") if key in sketch.keys]
    return {
        "ends": ends,
        "axis": sketch.words("axis"),
        "lines": [drawn(*pair) for pair in pairs],
        "ticks": _ticks(sketch, scale, bounds or [min(heights), max(heights)]),
        "marks": sketch.each("marks", ("label", "at"), mark, MOST_LINES) if "marks" in sketch.keys else [],
    }


def _ticks(sketch: Sketch, scale: Scale, wanted: list[Quantity]) -> list[Json]:
    """Zero, and as many of these as have room."""
    ticks: list[Json] = []
    for quantity in (Quantity(ZERO, wanted[0].unit), *wanted):
        at = scale.at(quantity.amount)
        if all(abs(at - tick["at"]) > TICK_ROOM for tick in ticks):
            ticks.append({"at": at, "label": sketch.shown(quantity)})
    return ticks


def flow(sketch: Sketch) -> Json:
    stages = sketch.phrases("stages")
    if not 1 < len(stages) <= MOST_STAGES:
        raise InputError(f"give from 2 to {MOST_STAGES}.", "stages")

    def read(stream: Sketch) -> tuple[Json, list[Quantity]]:
        amounts = needed(stream.keys, "amounts", lambda typed: list(map(stream.size, items(typed))))
        if len(amounts) != len(stages):
            raise InputError(f"give one for each of the {len(stages)} stages, not {len(amounts)}.", "amounts")
        return stream.look(), amounts

    streams = sketch.each("streams", ("label", "amounts", "paint", "card"), read)
    scale = sketch.scale(each.amount for _, amounts in streams for each in amounts)
    drawn = [
        {**look, "sizes": [scale.at(each.amount) for each in amounts], "texts": [*map(sketch.shown, amounts)]}
        for look, amounts in streams
    ]
    return {"stages": stages, "streams": drawn}


def tree(sketch: Sketch) -> Json:
    return {"root": sketch.words("root", ""), "branches": _branches(sketch, DEEPEST_BRANCH)}


def _branches(fork: Sketch, room: int) -> list[Json]:
    def read(branch: Sketch) -> Json:
        data = {**branch.look(), "chance": "", "weight": 0, "result": "", "branches": []}
        if "paint" not in branch.keys:
            del data["colour"], data["texture"]
        if "chance" in branch.keys:
            chance = branch.share("chance")
            data.update(chance=branch.scene.shown(chance, "whole %"), weight=length(chance.amount))
        if "result" in branch.keys:
            data["result"] = branch.scene.shown(branch.figure("result"), branch.style or "signed")
        if "branches" in branch.keys:
            data["branches"] = _branches(branch, room - 1)
        return data

    if not room:
        raise InputError(f"a tree has room for {DEEPEST_BRANCH} levels.", "branches")
    return fork.each("branches", ("label", "chance", "result", "paint", "card", "branches"), read)
