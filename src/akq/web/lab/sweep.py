"""The Sweep tab: what `akq sweep` says, and the curve. `scripts/sweep/sweep.d.ts` has the shapes."""

import math
import shlex

import numpy as np

from akq.display.document import Block, Table, Text
from akq.display.report import Json
from akq.display.voice import Voice
from akq.display.words import printable, sentence
from akq.model.numbers import ONE, Number, rational
from akq.model.rules import NAMES
from akq.questions.game import Game
from akq.questions.sweep.axis import Axis
from akq.questions.sweep.extent import across, best_in_brief, rightmost
from akq.questions.sweep.phrases import voice_of, whose_value
from akq.questions.sweep.result import Sweep
from akq.questions.sweep.survey import Survey
from akq.questions.sweep.sweep import sweep
from akq.web.data.ranges import table_data
from akq.web.data.scales import chips_axis

SAMPLES = 120  # across the chart
HEADROOM = ONE / 4  # of the values' span, for the flag
UNSET = "none"  # as the table shows a value that is empty


def sweep_data(game: Game, vary: str, typed_values: str) -> Json:
    """Values are separated by semicolons, since one may hold commas. None at all means every value."""
    vary = vary.strip()
    if vary in NAMES:
        vary = f"{vary}.range"  # the same, but that a value could otherwise name a file
    typed = [value.strip() for value in typed_values.split(";") if value.strip()]
    values = ["" if value.lower() == UNSET else value for value in typed]
    result = sweep(game, vary, values) if values else sweep(game, vary)
    command = ["akq", "sweep", "game.toml", "--vary", vary, *(["--values", *values] if values else [])]
    return {
        "blocks": [_block(block) for block in result.document()[len(game.heading()) :]],
        "curve": _curve(result.survey) if isinstance(result, Sweep) else None,
        "command": printable(shlex.join(command)),
    }


def _block(block: Block) -> Json:
    if isinstance(block, Table):
        return {"table": table_data(block)}
    assert isinstance(block, Text)
    return {"text": block.text, "style": block.style}


def _curve(survey: Survey[Axis]) -> Json:
    say, axis, right = voice_of(survey, typeset=True), survey.axis, rightmost(survey)
    if survey.exact:
        lines = _along_formulas(survey, right)
    else:
        solved = [point for point in survey.points if point.size <= right]
        lines = [[(float(point.size), float(point.values[axis.subject])) for point in solved]]
    sizes, values = zip(*(point for line in lines for point in line), strict=True)
    x = chips_axis(say, [rational(axis.low), rational(max(sizes))], headroom=0)
    return {
        "label": whose_value(axis),
        "x": {**x, "low": float(axis.low)},
        "y": chips_axis(say, [rational(min(values)), rational(max(values))], HEADROOM),
        "names": {"x": across(axis), "y": f"{sentence(say.unit)} a hand"},
        "lines": lines,
        "dotted": not survey.exact,
        "best": _best(say, survey, max(sizes)),
    }


def _along_formulas(survey: Survey[Axis], right: Number) -> list[list[tuple[float, float]]]:
    """A line for each piece, since with rake or prizes the value can jump between them."""
    lines, width = [], float(right) - float(survey.axis.low)
    for piece in (piece for piece in survey.values if piece.low < right):
        low, high = float(piece.low), float(min(piece.high, right))
        sizes = np.linspace(low, high, 2 + int(SAMPLES * (high - low) / width))
        with np.errstate(divide="ignore", invalid="ignore"):  # a formula may have a pole at an end
            values = np.broadcast_to(piece.values[survey.axis.subject](sizes), sizes.shape)
        points = zip(sizes.tolist(), values.tolist(), strict=True)
        lines.append([(size, value) for size, value in points if math.isfinite(value)])
    return lines


def _best(say: Voice, survey: Survey[Axis], right: float) -> Json | None:
    size, value = float(survey.peak.size), float(survey.peak.values[survey.axis.subject])
    if not survey.has_a_best or size > right or not math.isfinite(value):
        return None
    return {"at": [size, value], "label": best_in_brief(say, survey)[0]}
