"""Rational functions of one unknown, such as the bet size B, which the solver can use in place of numbers.

Arithmetic on formulas is exact. Their order depends on B, and is settled by a `Probe`.
"""

import math
from fractions import Fraction
from typing import overload

import numpy as np
from flint import fmpz_poly

from akq.model.numbers import (
    ZERO,
    Figure,
    Number,
    Vector,
    fraction,
    is_exact,
    quotient,
    rational,
    rationals,
    terms,
)
from akq.solvers.algebra.polynomials import Factored, Polynomial, coefficients, evaluate, factored
from akq.solvers.algebra.probe import OnBreakpoint, current_probe
from akq.solvers.algebra.roots import Real, Root, ratio_at, real_roots
from akq.solvers.algebra.spelling import SYMPY

_NOT_OPERANDS = (np.ndarray, float)  # NumPy takes an array an element at a time, and a float is not exact


class NoFormula(ArithmeticError):
    """The answer is not a few rational functions of B."""


class Formula:
    """A ratio of polynomials in B or x, in lowest terms.

    Call it with a size, or an array of them, for its value. `str` gives an expression that SymPy reads.
    """

    __slots__ = ("_bottom", "_coefficients", "_letter", "_top")

    def __init__(self, top: fmpz_poly, bottom: fmpz_poly, letter: str) -> None:
        self._top, self._bottom, self._letter = top, bottom, letter
        self._coefficients: tuple[Polynomial, Polynomial] | None = None

    @classmethod
    def from_coefficients(cls, top: Polynomial, bottom: Polynomial, letter: str = "B") -> "Formula":
        return cls(fmpz_poly(list(top)), fmpz_poly(list(bottom)), letter)

    @classmethod
    def of(cls, number: Number) -> "Formula":
        """A formula as it is, or a rational as a formula that does not vary."""
        if isinstance(number, Formula):
            return number
        top, bottom = terms(number)
        return cls(fmpz_poly([top]), fmpz_poly([bottom]), "")

    def __reduce__(self) -> tuple[object, tuple[Polynomial, Polynomial, str]]:
        return Formula.from_coefficients, (*self.coefficients, self._letter)

    @property
    def letter(self) -> str:
        """What its unknown is called. A constant may have none."""
        return self._letter

    @property
    def coefficients(self) -> tuple[Polynomial, Polynomial]:
        """The numerator's and the denominator's, each from the constant term up."""
        if self._coefficients is None:
            self._coefficients = coefficients(self._top) or (0,), coefficients(self._bottom)
        return self._coefficients

    @property
    def factored(self) -> Factored:
        return factored(self._top, self._bottom)

    @property
    def varies(self) -> bool:
        return self._top.degree() > 0 or self._bottom.degree() > 0

    @property
    def slope(self) -> "Formula":
        """The derivative."""
        top = self._top.derivative() * self._bottom - self._top * self._bottom.derivative()
        return Formula.of(_reduced(top, self._bottom * self._bottom, self._letter))

    def zeros(self) -> tuple[Real, ...]:
        """The sizes at which it is 0, unless it is 0 at all of them."""
        return real_roots(coefficients(self._top)) if self.varies else ()

    def __repr__(self) -> str:
        return SYMPY.ratio(self.factored, self._letter)

    # Its values

    def at(self, size: Number) -> Number:
        """The value at a rational size."""
        top, bottom = self.coefficients
        return evaluate(top, size) / evaluate(bottom, size)

    def at_real(self, size: Real) -> Real:
        """The same, at a size that may also be irrational. At infinity it is the limit."""
        top, bottom = self.coefficients
        if isinstance(size, Root):
            return ratio_at(top, bottom, size)
        if size != math.inf:
            return self.at(size)
        if len(top) > len(bottom):
            return math.inf if top[-1] > 0 else -math.inf
        return rational(top[-1]) / bottom[-1] if len(top) == len(bottom) else ZERO

    @overload
    def __call__(self, size: Vector) -> Vector: ...
    @overload
    def __call__(self, size: Figure | Root | str) -> Figure | Root: ...
    def __call__(self, size: Vector | Figure | Root | str) -> Vector | Figure | Root:
        """The value at a size: a float for a float, floats for an array of numbers, and otherwise exact."""
        if isinstance(size, np.ndarray):
            sizes = size if is_exact(size) else size.astype(float)
            values = [self(each) for each in sizes.ravel().tolist()]
            return np.array(values, dtype=sizes.dtype).reshape(size.shape)
        if isinstance(size, (float, np.floating)):
            return self._at_float(float(size))
        value = self.at_real(size if isinstance(size, Root) else rational(Fraction(size)))
        return value if isinstance(value, Root) else fraction(value)

    def _at_float(self, size: float) -> float:
        """Rounded only at the end, since the terms of a long polynomial nearly cancel. NaN if undefined."""
        if not math.isfinite(size):
            return float(self.at_real(size)) if size == math.inf else math.nan
        try:
            return float(self.at(rational(size)))
        except ZeroDivisionError:
            return math.nan

    # Arithmetic

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Formula):
            return bool(self._top == other._top and self._bottom == other._bottom)
        return not self.varies and bool(self.at(ZERO) == other)

    def __hash__(self) -> int:
        return hash(self.coefficients if self.varies else self.at(ZERO))

    def __bool__(self) -> bool:
        return bool(self._top)

    def __neg__(self) -> "Formula":
        return Formula(-self._top, self._bottom, self._letter)

    def __add__(self, other: Number) -> Number:
        if isinstance(other, _NOT_OPERANDS):
            return NotImplemented
        if not other:
            return self
        top, bottom, letter = _parts(other)
        return _reduced(
            self._top * bottom + self._bottom * top, self._bottom * bottom, self._letter or letter
        )

    def __sub__(self, other: Number) -> Number:
        return self + -other

    def __rsub__(self, other: Number) -> Number:
        return -self + other

    def __mul__(self, other: Number) -> Number:
        if isinstance(other, _NOT_OPERANDS):
            return NotImplemented
        if not other:
            return ZERO
        top, bottom, letter = _parts(other)
        return _reduced(self._top * top, self._bottom * bottom, self._letter or letter)

    def __truediv__(self, other: Number) -> Number:
        if isinstance(other, _NOT_OPERANDS):
            return NotImplemented
        top, bottom, letter = _parts(other)
        return _reduced(self._top * bottom, self._bottom * top, self._letter or letter)

    def __rtruediv__(self, other: Number) -> Number:
        return Formula(self._bottom, self._top, self._letter) * other

    __radd__, __rmul__ = __add__, __mul__

    def __floordiv__(self, other: Number) -> Number:
        raise NoFormula(f"a geometric size is rounded, so it moves with {self._letter} in steps")

    # The rest are answered at the size being probed. With no probe, only a constant has an answer.

    def _compared_with(self, other: Number) -> Number:
        """A number with the sign of the difference."""
        if not self.varies:
            return self.at(ZERO) - other
        probe = current_probe()
        difference = self - other if other else self
        if not isinstance(difference, Formula):
            return difference
        top, bottom = difference.coefficients
        return 1 if probe.is_positive(top) == probe.is_positive(bottom) else -1

    def __lt__(self, other: Number) -> bool:
        return self._compared_with(other) < 0

    def __le__(self, other: Number) -> bool:
        return self._compared_with(other) <= 0

    def __gt__(self, other: Number) -> bool:
        return self._compared_with(other) > 0

    def __ge__(self, other: Number) -> bool:
        return self._compared_with(other) >= 0

    def __abs__(self) -> "Formula":
        return -self if self < 0 else self

    def _sampled(self) -> Number:
        try:
            return self.at(current_probe().size if self.varies else ZERO)
        except ZeroDivisionError:
            raise OnBreakpoint from None

    def __float__(self) -> float:
        return float(self._sampled())

    @property
    def numerator(self) -> int:
        top, _ = terms(self._sampled())
        return top

    @property
    def denominator(self) -> int:
        _, bottom = terms(self._sampled())
        return bottom


B, X = (Formula.from_coefficients((0, 1), (1,), letter) for letter in "Bx")


def sampled(numbers: Vector) -> Vector:
    """Formulas and rationals alike as rationals, at the size being probed."""
    return rationals(each._sampled() if isinstance(each, Formula) else each for each in numbers)


def _parts(number: Number) -> tuple[fmpz_poly, fmpz_poly, str] | tuple[int, int, str]:
    return (
        (number._top, number._bottom, number._letter) if isinstance(number, Formula) else (*terms(number), "")
    )


def _reduced(top: fmpz_poly, bottom: fmpz_poly, letter: str) -> Number:
    """In lowest terms, and as a plain rational if B cancels, since those are much faster."""
    common = top.gcd(bottom)
    if bottom.leading_coefficient() < 0:
        common = -common
    if not common.is_one():
        top, bottom = top // common, bottom // common
    if bottom.degree() > 0 or top.degree() > 0:
        return Formula(top, bottom, letter)
    return quotient(int(top[0]), int(bottom[0]))
