"""Where a slider stops, how an axis is marked, and how many decimals a reading needs."""

import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from akq.display.numbers import Numerals
from akq.display.report import Json
from akq.model.numbers import ONE, ZERO, Number, rational
from akq.web.data.figures import link_key

DUST = 1e-9  # what floating point leaves of a whole number
CROWDED = ONE / 10  # of a step: an even stop this near to an exact one would read the same
EXTRA_PLACES = 4  # the most that a reading gets, beyond a thousandth of the pot
TICK_DIGITS = 8  # enough for any round number on an axis
FOOTROOM = ONE / 25  # of an axis, below the lowest value


def settings(top: Number, steps: int, exactly: Iterable[Number]) -> list[Number]:
    """Even steps from zero, and the points that must be hit exactly."""
    wanted, step = set(exactly), top / steps
    inner = (step * count for count in range(1, steps))
    clear = {stop for stop in inner if all(abs(stop - point) >= CROWDED * step for point in wanted)}
    return sorted({ZERO, top} | clear | wanted)


def frequency_stops(say: Numerals, frequencies: Sequence[Number]) -> dict[Number, Json]:
    """A slider's stops, as links name them and as they are read."""
    labels = steady_percents(say, frequencies)
    return {
        frequency: {"key": link_key(frequency), "label": label, "at": float(frequency)}
        for frequency, label in zip(frequencies, labels, strict=True)
    }


def steady_percents(say: Numerals, shares: Sequence[Number], least: int = 0) -> list[str]:
    """Readings of a slider, all to one number of places. None is rounded to nothing, or to certainty."""
    points = [100 * float(share) for share in shares]
    near_an_end = (gap for each in points for gap in (each, 100 - each) if abs(gap) > DUST)
    digits = least if are_whole(points) else places(100, near_an_end)
    return [f"{say.steady(each, digits)}%" for each in points]


def are_whole(amounts: Iterable[Number]) -> bool:
    return all(abs(float(amount) - round(float(amount))) <= DUST for amount in amounts)


def places(pot: Number, differences: Iterable[Number] = ()) -> int:
    """Decimal places that show a thousandth of the pot and, within reason, each of these differences."""
    usual = max(3 - _magnitude(pot), 0)
    needed = max((-_magnitude(each) for each in differences if each), default=usual)
    return min(max(usual, needed), usual + EXTRA_PLACES)


def axis(low: Number, high: Number, ticks: Iterable[Number], label: Callable[[Number], str]) -> Json:
    marked = [{"at": float(tick), "label": label(tick)} for tick in ticks]
    return {"low": float(low), "high": float(high), "ticks": marked}


def even_axis(low: Number, high: Number, parts: int, label: Callable[[Number], str]) -> Json:
    return axis(low, high, (low + (high - low) * part / parts for part in range(parts + 1)), label)


def chips_axis(say: Numerals, values: Sequence[Number], headroom: Number) -> Json:
    return round_axis(values, headroom, lambda tick: say.decimal(tick, TICK_DIGITS))


def round_axis(values: Sequence[Number], headroom: Number, label: Callable[[Number], str]) -> Json:
    """An axis that covers some values, with room above them for flags, and round numbers for its ticks."""
    least, most = min(values), max(values)
    extent = most - least or abs(most) or ONE
    low, high = least - extent * FOOTROOM, most + extent * headroom
    power = rational(Fraction(10) ** _magnitude(extent / 2))
    step = next((power * multiple for multiple in (5, 2) if power * multiple <= extent / 2), power)
    counts = range(math.ceil(float(low / step)), math.floor(float(high / step)) + 1)
    return axis(low, high, (step * count for count in counts), label)


def _magnitude(number: Number) -> int:
    """The power of ten of a number's first digit."""
    return math.floor(math.log10(abs(number)))
