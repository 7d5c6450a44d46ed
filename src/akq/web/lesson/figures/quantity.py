"""A figure with its unit, and the ways in which a lesson may show it."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from akq.display.numbers import LONG, is_short, rounded
from akq.display.voice import Voice
from akq.errors import InputError, unknown
from akq.model.numbers import Number, is_approximate, terms
from akq.web.data.scales import are_whole, places, steady_percents
from akq.web.words import spelled

Unit = Literal["chips", "share", "number"]  # prize equity goes as chips
SPREAD = 30  # a reading shows a thousandth of this many times its range
LONGEST_ODDS = 20  # on either side, in odds that are given as two whole numbers


class Quantity(NamedTuple):
    amount: Number
    unit: Unit


def shown(quantity: Quantity, style: str, say: Voice) -> str:
    """With no style, a figure is shown as the rest of the page would show it."""
    amount, unit = quantity
    if style in STYLES:
        return STYLES[style](amount, say)
    if style:
        raise unknown("style", style, STYLES)
    if unit == "number":
        return say.chips(amount) if say.fractions else say.decimal(amount, 3)
    return say.share(amount) if unit == "share" else say.chips(amount)


def moving_style(unit: Unit) -> str:
    """For a figure that changes as a slider moves, and so must not go back and forth between two forms."""
    return "%" if unit == "share" else "decimal"


def steadily(quantities: Sequence[Quantity], style: str, say: Voice) -> list[str]:
    """One reading at each stop of a slider, all to the same number of places."""
    amounts = [quantity.amount for quantity in quantities]
    style = style or moving_style(quantities[0].unit)
    if style == "%":
        return steady_percents(say, amounts)
    if style not in ("decimal", "signed"):
        return [shown(quantity, style, say) for quantity in quantities]
    digits = _places_for(amounts)
    write = say.reading if style == "signed" else say.steady
    return [write(amount, digits) for amount in amounts]


def _places_for(amounts: Sequence[Number]) -> int:
    """Enough to follow them from end to end, or to show them all exactly if that takes at most one more."""
    extent = max(amounts) - min(amounts) or max(map(abs, amounts)) or 1
    usual = places(SPREAD * extent)
    exact = (count for count in range(usual + 2) if are_whole(each * 10**count for each in amounts))
    return next(exact, usual)


def _fraction(amount: Number, say: Voice) -> str:
    if not is_short(amount, LONG):
        raise InputError(f"{rounded(amount, 6)} is no short fraction. Show it in another style.")
    return str(amount).replace("-", say.minus)


def _whole_percent(amount: Number, say: Voice) -> str:
    """Nothing is rounded to nothing, or to certainty."""
    points = round(100 * float(amount))
    return say.percent(amount) if points in (0, 100) else f"{say.steady(points, 0)}%"


def _odds(chance: Number, _: Voice) -> str:
    """Against: a chance of 1/4 is `3 to 1`."""
    if not 0 < chance < 1:
        raise InputError(f"odds need a chance between 0 and 1, not {rounded(chance)}.")
    against = (1 - chance) / chance
    if is_approximate(against) or max(terms(against)) > LONGEST_ODDS:
        return f"{rounded(against, 2)} to 1"
    return "{} to {}".format(*terms(against))


def _words(count: Number, _: Voice) -> str:
    if count < 0 or not are_whole([count]):
        raise InputError(f"only a whole number can be put in words, not {rounded(count)}.")
    return spelled(round(float(count)))


STYLES: dict[str, Callable[[Number, Voice], str]] = {
    "%": lambda amount, say: say.percent(amount),
    "whole %": _whole_percent,
    "fraction": _fraction,
    "decimal": lambda amount, say: say.decimal(amount, 3),
    "whole": lambda amount, say: say.steady(amount, 0),
    "signed": lambda amount, say: say.signed(amount),
    "odds": _odds,
    "words": _words,
}
