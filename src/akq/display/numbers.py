"""Numbers as people read them: the one formatter, for the terminal, the pictures and the page.

Nothing is rounded to nothing, or to certainty.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

from akq.model.numbers import Number, is_approximate, rational, terms
from akq.notation.numbers import PRINTED_DIGITS, write_decimal, write_number

SHORT = 7  # characters in a fraction that is still easier to read than a decimal
NARROW = 5  # the same, where it stands alone for a frequency
LONG = 24  # the same, where it has its decimal beside it
LARGEST_NUMERATOR = 50  # in a fraction of more than one chip
AMOUNT_PLACES, AMOUNT_LENGTH = 12, 7  # of a decimal amount that is shown whole
FLOAT_DUST = 1e-12  # what floating point leaves of a share that is really none
FINEST_SHARE = 0.001  # that is shown of an approximate solution
REMEMBERED = 4096  # texts. A page shows the same few amounts and figures many thousands of times


def rounded(number: Number, digits: int = 3) -> str:
    """At least this many significant digits, without trailing zeros."""
    return _rounded(float(number) + 0.0, digits)  # which turns -0.0 into 0.0


@lru_cache(maxsize=REMEMBERED)
def _rounded(value: float, digits: int) -> str:
    if value == 0 or not 1e-5 <= abs(value) < 1e12:
        return f"{value:.{digits}g}"
    places = max(digits - 1 - math.floor(math.log10(abs(value))), 0)
    text = f"{value:.{places}f}"
    return text.rstrip("0").rstrip(".") if places else text


def percent(share: Number) -> str:
    """`33.3%`, `0.0333%` or `>99.9%`."""
    dust = FLOAT_DUST if is_approximate(share) else 0
    if abs(share) <= dust:
        return "0%"
    text = rounded(100 * float(share))
    return ">99.9%" if text == "100" and share < 1 - dust else f"{text}%"


def is_short(number: Number, length: int = SHORT) -> bool:
    """Whether a number is exact, with a fraction of at most this length."""
    if is_approximate(number):
        return False
    return max(map(abs, terms(number))) < 10**length and len(str(number)) <= length


@lru_cache(maxsize=REMEMBERED, typed=True)
def _amount(chips: Number, are_small: bool) -> str:
    if are_small and is_short(chips):
        return str(chips)
    if (whole := write_decimal(chips, AMOUNT_PLACES)) and len(whole.lstrip("0.")) <= AMOUNT_LENGTH:
        return whole
    near = rounded(chips, PRINTED_DIGITS)
    looks_exact = len(near.replace(".", "").strip("0")) < PRINTED_DIGITS - 1
    return write_number(chips) if looks_exact else near


def as_json(number: Number | None) -> str | float | None:
    """Exact numbers are strings in JSON, and approximate ones are numbers."""
    if number is None:
        return None
    return float(number) if is_approximate(number) else str(rational(number))  # Python caps an int's digits


@dataclass(frozen=True)
class Numerals:
    """How one answer shows its numbers."""

    fractions: bool = True  # whether short fractions suit the game's frequencies and its value
    small_chips: bool = True  # whether they suit its bets, pots and EVs too
    error: float = 0.0  # in chips a hand, if the solution is approximate
    minus: str = "-"  # a page or a picture has a real minus sign

    def amount(self, chips: Number) -> str:
        """A bet, a pot or a stack, in a form that may be typed back: `1/2`, `4.125`, or `33.33` for 100/3."""
        return _amount(chips, self.small_chips)

    def chips(self, number: Number) -> str:
        """An EV or a value, in one form: `1/36` or `0.02778`."""
        return self._signs(str(number)) if self._suits_chips(number) else self.decimal(number)

    def decimal(self, number: Number, digits: int = 4) -> str:
        """The same, never as a fraction, and with no more digits than the solver's accuracy supports."""
        return self._signs(rounded(self.supported(number), digits))

    def supported(self, chips: Number) -> Number:
        """As much of a figure as the solver's accuracy supports. Within the error, that is 0."""
        if not self.error or not is_approximate(chips):
            return chips
        return round(float(chips), self._places) if abs(chips) > self.error else 0.0

    def in_full(self, number: Number) -> str:
        """A figure that an answer leads with, in both forms: `1/36 (0.0278)`."""
        if not self._suits_a_fraction(number, LONG):
            return self.decimal(number, 4 if is_approximate(number) else 6)
        _, denominator = terms(number)
        return self._signs(str(number) if denominator == 1 else f"{number} ({rounded(number)})")

    def signed(self, number: Number) -> str:
        """Chips won or lost: `+1/36`."""
        text = self.chips(number)
        return f"+{text}" if number > 0 and text != "0" else text

    def reading(self, number: Number, places: int) -> str:
        """Chips won or lost, to a fixed number of places, so that they can be compared as a slider moves."""
        return self._signs(f"{float(number):+.{places}f}") if number else self.steady(number, places)

    def steady(self, number: Number, places: int) -> str:
        """The same for an amount that is neither won nor lost, so that it needs no plus sign."""
        return self._signs(f"{round(float(number), places) + 0.0:.{places}f}")

    def column(self, numbers: Iterable[Number]) -> list[str]:
        """EVs to be compared with each other."""
        listed = list(numbers)
        return list(map(self.chips if all(map(self._suits_chips, listed)) else self.decimal, listed))

    def span(self, low: Number, high: Number) -> str:
        """`1/4 to 1/2`, or one figure if the two look the same."""
        return " to ".join(dict.fromkeys(self.column((low, high))))

    def suiting(self, numbers: Iterable[Number]) -> Self:
        """Numerals that give all of these one form: fractions only if every one of them suits that."""
        listed = list(numbers)
        return replace(
            self,
            fractions=all(self._suits_a_fraction(abs(each), SHORT) for each in listed),
            small_chips=all(map(self._suits_chips, listed)),
        )

    def percent(self, share: Number) -> str:
        """A frequency, an equity or a chance, never as a fraction."""
        if self.error and is_approximate(share) and abs(share) > FLOAT_DUST:
            if 0 < share < FINEST_SHARE / 2:
                return f"<{percent(FINEST_SHARE)}"
            if share < 1 - FINEST_SHARE / 2:
                share = round(float(share), 3)
        return self._signs(percent(share))

    def share(self, share: Number) -> str:
        """The same in one form, for a narrow column: `1/3`, or `25%` where that is as precise."""
        simple = self._suits_a_fraction(share, NARROW) and terms(100 * share)[1] != 1
        return str(share) if simple else self.percent(share)

    def frequency(self, share: Number) -> str:
        """The same in both forms: `1/3 (33.3%)`, or the percentage alone if the fraction adds nothing."""
        if self._suits_a_fraction(share, SHORT) and 0 < share < 1:
            return f"{share} ({self.percent(share)})"
        return self.percent(share)

    @cached_property
    def _places(self) -> int:
        """After the point, that the error leaves any meaning in."""
        return -math.floor(math.log10(self.error))

    def _suits_chips(self, number: Number) -> bool:
        """Nobody sees the size of 401/4 at a glance."""
        if not self.small_chips or is_approximate(number):
            return False
        if not (self._suits_a_fraction(abs(number), SHORT)):
            return False
        numerator, denominator = terms(abs(number))
        return denominator == 1 or numerator < denominator or numerator <= LARGEST_NUMERATOR

    def _suits_a_fraction(self, number: Number, length: int) -> bool:
        return self.fractions and is_short(number, length)

    def _signs(self, text: str) -> str:
        return text.replace("-", self.minus)
