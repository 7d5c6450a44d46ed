"""Value and frequencies along an axis, with the best size marked."""

import math
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from akq import files
from akq.display import canvas, formulas
from akq.display.voice import Voice
from akq.display.words import sentence
from akq.model.numbers import ONE, Number
from akq.questions.sweep.axes import Named
from akq.questions.sweep.axis import Axis
from akq.questions.sweep.extent import across, best_in_brief, rightmost
from akq.questions.sweep.frequency_panel import draw_frequencies
from akq.questions.sweep.phrases import (
    b_in_its_unit,
    own_sizes_win,
    voice_of,
    which_bets,
    whose_value,
)
from akq.questions.sweep.pieces import holding, joined
from akq.questions.sweep.points import Point, likeliest
from akq.questions.sweep.sized import Sized
from akq.questions.sweep.status import as_one_step
from akq.questions.sweep.survey import Survey
from akq.questions.sweep.sweep_words import question
from akq.solvers.algebra.roots import Real, between

SAMPLES = 60  # sizes at which the frequencies are drawn
MOST_JUMPS = 15  # that are also sampled on either side
JUST_INSIDE = ONE / 500  # of an interval
MOST_BETS = 2  # drawn, each above the answer to it
LONGEST_FORMULA, LONGEST_ON_ONE_LINE = 44, 28  # characters, in the value's legend
_PIECE_COLOURS = (canvas.BLUE, canvas.GREEN, canvas.PURPLE, canvas.MUTED)


class _Captions(NamedTuple):
    topic: str
    question: str


def plot_sizing(survey: Survey[Sized], path: files.AnyPath) -> Path:
    say, sized = voice_of(survey, typeset=True), survey.axis
    others = ", and the other bets keep their sizes" if sized.keeps_other_bets else ""
    pot = say.amount(say.rules.pot)
    asked = f"{which_bets(say, sized)} are {b_in_its_unit(sized)}{others}. The starting pot is {pot}."
    return _plot(survey, path, _Captions("how much to bet", asked))


def plot_sweep(survey: Survey[Named], path: files.AnyPath) -> Path:
    axis = survey.axis
    return _plot(survey, path, _Captions(f"varying {axis.name}", question(axis)))


def _plot(survey: Survey[Axis], path: files.AnyPath, captions: _Captions) -> Path:
    """Draw the value's formulas or, if there are none, the points that were solved."""
    say, axis, best = voice_of(survey, typeset=True), survey.axis, survey.peak
    right = rightmost(survey)
    if survey.exact:
        points, piece = _sampled(survey, right), holding(survey.strategies(), survey.focus)
    else:
        points, piece = [point for point in survey.points if point.size <= right], None
        right = points[-1].size
    lines = list(likeliest(points, MOST_BETS))
    title = f"{axis.rules.name or 'Game'}: {captions.topic}"
    with canvas.figure(
        path, title, _subtitle(survey, captions.question), (6.5 + 5.6 * len(lines), 6.4)
    ) as figure:
        places = figure.add_gridspec(2, 1 + len(lines), width_ratios=[1.5] + [1] * len(lines))
        panels = [figure.add_subplot(places[:, 0])]
        _value_panel(panels[0], say, survey, points, right)
        for column, line in enumerate(lines, 1):
            having = [point for point in points if line in point.exchanges]
            sizes = [point.size for point in having]
            bets, defences = zip(*(point.exchanges[line] for point in having), strict=True)
            for row, uses in enumerate((bets, defences)):
                panels.append(figure.add_subplot(places[row, column]))
                draw_frequencies(panels[-1], say, dict(zip(sizes, uses, strict=True)), piece, axis.letter)
        for axes in panels:
            axes.set(xlim=(float(axis.low), float(right)), xlabel=across(axis))
            if best.size != math.inf and survey.has_a_best:
                axes.axvline(float(best.size), color=canvas.INK, linewidth=1, linestyle=":")
    return Path(path).expanduser()


def _subtitle(survey: Survey[Axis], asked: str) -> str:
    how = "The value is drawn from exact formulas." if survey.exact else "Numerical: each dot was solved."
    locks = survey.axis.rules.locks
    return f"{asked} Locked: {'; '.join(locks)}. {how}" if locks else f"{asked} {how}"


def _sampled(survey: Survey[Axis], right: Number) -> list[Point]:
    """The solution at evenly spaced sizes, and on both sides of each known jump in the frequencies."""
    left = survey.axis.low
    step = (right - left) / SAMPLES
    sizes = [between(left + step * count, left + step * (count + 1), ONE / 2) for count in range(SAMPLES)]
    pieces = survey.strategies() if survey.covered_by(survey.strategies()) else survey.values
    jumps = [piece.high for piece in pieces[:-1] if piece.high < right]
    ends: list[Real] = [left, *jumps, right] if len(jumps) <= MOST_JUMPS else [left, right]
    for low, high in pairwise(ends):
        sizes += [between(low, high, share) for share in (JUST_INSIDE, 1 - JUST_INSIDE)]
    with as_one_step("Solving at each size to draw"):
        return [survey.sampler.point(size, rare_lines=True) for size in sorted(set(sizes))]


def _value_panel(
    axes: Axes, say: Voice, survey: Survey[Axis], points: Sequence[Point], right: Number
) -> None:
    subject = survey.axis.subject
    if survey.exact:
        _draw_formulas(axes, say, survey, right)
    else:
        sizes, values = (
            [float(point.size) for point in points],
            [float(point.values[subject]) for point in points],
        )
        axes.plot(sizes, values, "o-", markersize=4)
    axes.set(title=whose_value(survey.axis), ylabel=f"{sentence(say.unit)} a hand")
    axes.ticklabel_format(axis="y", useOffset=False)
    axes.grid(axis="y")
    if survey.has_a_best and (survey.axis.is_choice or survey.peak.size <= right):
        _mark_best(axes, say, survey, float(right))
    elif survey.own_sizes_do_better:
        own = survey.own_values[subject]
        axes.axhline(float(own), color=canvas.ORANGE, linewidth=1.5, linestyle="--")
        text = f"{canvas.wrapped(own_sizes_win(survey), 42)}\nTheir value is {say.in_full(own)}"
        _label(axes, survey, text, (float(right) / 2, float(own)), "center")


def _draw_formulas(axes: Axes, say: Voice, survey: Survey[Axis], right: Number) -> None:
    subject = survey.axis.subject
    visible = [
        piece for piece in joined(survey.values, lambda each: each.values[subject]) if piece.low < right
    ]
    written = [formulas.typeset(piece.values[subject]) for piece in visible]
    named = len(visible) <= len(_PIECE_COLOURS) and max(map(len, written)) <= LONGEST_FORMULA
    for place, (piece, formula) in enumerate(zip(visible, written, strict=True)):
        sizes = np.linspace(float(piece.low), float(min(piece.high, right)), 2 * SAMPLES)
        gap = "   " if len(formula) <= LONGEST_ON_ONE_LINE else "\n"
        label = f"{formula}{gap}for {formulas.interval(say, piece.low, piece.high, survey.axis.letter)}"
        colour = _PIECE_COLOURS[place] if named else canvas.BLUE
        axes.plot(sizes, piece.values[subject](sizes), color=colour, linewidth=3, label=label)
    if named:
        axes.legend(loc="upper left", bbox_to_anchor=(0, -0.13), fontsize=11, borderaxespad=0)


def _mark_best(axes: Axes, say: Voice, survey: Survey[Axis], right: float) -> None:
    size, value = float(survey.peak.size), float(survey.peak.values[survey.axis.subject])
    if math.isinf(value):
        value = axes.get_ylim()[1] if value > 0 else axes.get_ylim()[0]
    elif size == math.inf:
        axes.axhline(value, color=canvas.ORANGE, linewidth=1.5, linestyle="--")
    else:
        axes.plot(size, value, "o", color=canvas.ORANGE, markersize=10, zorder=5, clip_on=False)
    place = right / 2 if size == math.inf else size
    _label(
        axes, survey, "\n".join(best_in_brief(say, survey)), (place, value), canvas.side_for(place / right)
    )


def _label(axes: Axes, survey: Survey[Axis], text: str, at: tuple[float, float], side: str) -> None:
    """Write on the side that the curve never reaches: above the subject's best, and below the other's."""
    above, (low, high) = survey.axis.chooser == survey.axis.subject, axes.get_ylim()
    room = 0.16 * (high - low)
    axes.set_ylim((low, high + room) if above else (low - room, high))
    axes.annotate(
        text,
        at,
        (0, 11 if above else -11),
        textcoords="offset points",
        ha=side,
        va="bottom" if above else "top",
        weight="bold",
        bbox=canvas.HALO,
        zorder=6,
    )
