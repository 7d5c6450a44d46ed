"""What every picture of a sweep shares: how far it runs, and its labels."""

import math

from akq.display import formulas
from akq.display.numbers import is_short, rounded
from akq.display.voice import Voice
from akq.model.numbers import Number, rational
from akq.model.rules import who
from akq.questions.sweep.axes import Named
from akq.questions.sweep.axis import Axis
from akq.questions.sweep.phrases import (
    share_of_pot,
)
from akq.questions.sweep.sized import Sized
from akq.questions.sweep.survey import Survey
from akq.solvers.algebra.roots import Real, Root


def rightmost(survey: Survey[Axis]) -> Number:
    """Far enough to show the best size and, if it is near, the last change of formula."""
    pot, best = float(survey.axis.scale), float(survey.peak.size)
    if not survey.axis.is_choice:
        return _rightmost_x(survey)
    wanted = 6 * pot if best == math.inf else 2 * max(pot, best)
    last_change = float(survey.values[-1].low) if survey.exact else 2.5 * pot
    if survey.exact and last_change > 0 and not survey.axis.gain(survey.values[-1].values).varies:
        wanted = min(wanted, 1.5 * last_change)  # the rest is a flat line
    with_last_change = min(1.25 * last_change, 2 * wanted)
    return min(rational(max(wanted, with_last_change)), survey.axis.largest)


def _rightmost_x(survey: Survey[Axis]) -> Number:
    """All of a curve or a grid. Otherwise, past the game's own x, the best, and any change that is near."""
    axis = survey.axis
    if axis.grid or not survey.exact:
        return max([*axis.grid, *(point.size for point in survey.points)])
    known = (axis.low + axis.scale, survey.focus, survey.peak.size)
    wanted = 2 * max(float(size) for size in known if size != math.inf)
    return min(rational(max(wanted, min(4 * float(survey.values[-1].low), 4 * wanted))), axis.largest)


def across(axis: Axis) -> str:
    """What is written under the horizontal axis."""
    if isinstance(axis, Sized):
        return f"B, in {'chips' if axis.unit == 'chips' else 'pots'}"
    assert isinstance(axis, Named)
    return f"x, {axis.unit}" if axis.unit else "x"


def best_in_brief(say: Voice, survey: Survey[Axis]) -> tuple[str, str]:
    """Where it is, and what it is worth."""
    size, value = survey.peak.size, survey.peak.values[survey.axis.subject]
    chooser = who(survey.axis.chooser)
    if math.isinf(float(value)):
        return f"Bigger is better for {chooser}", "The value has no limit"
    earned = say.decimal(float(value), 3)
    if size == math.inf:
        limit = f"tends to {formulas.in_full(say, value)}" if survey.exact else f"reaches {earned}"
        return f"Bigger is better for {chooser}", f"The value {limit}"
    if not isinstance(survey.axis, Sized):
        return f"Best for {chooser}: x {_equals(say, size, survey.exact)}", f"Value {earned}"
    if size == 0:
        return f"Best for {chooser}: the smallest bets", f"The value tends to {earned}"
    equals, share = _equals(say, size, survey.exact), share_of_pot(survey.axis, size)
    return f"Best for {chooser}: B {equals}", f"{share}, value {earned}"


def _equals(say: Voice, size: Real, exact: bool) -> str:
    """`= 1/2`, `= √2 − 1 ≈ 0.414` or `≈ 2.8`."""
    if exact and not isinstance(size, Root) and is_short(size):
        return f"= {say.amount(size)}"
    roughly, form = f"≈ {rounded(float(size))}", formulas.closed_form(say, size)
    return f"= {form} {roughly}" if form else roughly
