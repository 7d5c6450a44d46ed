"""The two kinds of number that every pass works in: exact rationals and floats.

An exact vector is a NumPy array of objects, a floating one an array of float64, and the same code serves
both. Inside the package a rational is gmpy2's `mpq`, for speed; users are handed `Fraction`. In a
browser, which has no gmpy2, it is a `Fraction` throughout. No other file knows which.
"""

import math
import sys
from collections.abc import Iterable
from fractions import Fraction
from numbers import Rational
from operator import attrgetter
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

if sys.platform == "emscripten":
    _Rational, _FLOATS, _NOT_RATIONALS = Fraction, (float,), (int, float)
else:
    from gmpy2 import mpfr, mpq

    _Rational, _FLOATS, _NOT_RATIONALS = mpq, (float, mpfr), (int, float, Fraction)


class Number(Protocol):
    """A rational, a float, or a formula in the bet size. A pass asks only for arithmetic and an order."""

    def __add__(self, other: Any, /) -> "Number": ...
    def __radd__(self, other: Any, /) -> "Number": ...
    def __sub__(self, other: Any, /) -> "Number": ...
    def __rsub__(self, other: Any, /) -> "Number": ...
    def __mul__(self, other: Any, /) -> "Number": ...
    def __rmul__(self, other: Any, /) -> "Number": ...
    def __truediv__(self, other: Any, /) -> "Number": ...
    def __rtruediv__(self, other: Any, /) -> "Number": ...
    def __floordiv__(self, other: Any, /) -> "Number": ...
    def __neg__(self) -> "Number": ...
    def __abs__(self) -> "Number": ...
    def __lt__(self, other: Any, /) -> bool: ...
    def __le__(self, other: Any, /) -> bool: ...
    def __gt__(self, other: Any, /) -> bool: ...
    def __ge__(self, other: Any, /) -> bool: ...
    def __float__(self) -> float: ...
    def __hash__(self) -> int: ...


Vector: TypeAlias = NDArray[Any]
Mask: TypeAlias = NDArray[np.bool_]
Indices: TypeAlias = NDArray[np.intp]
Figure: TypeAlias = Fraction | float  # a number as users get it

ZERO: Number = _Rational(0)
ONE: Number = _Rational(1)


def rational(number: Number) -> Number:
    """An int, float or Fraction as the rational of exactly its value. Anything else is exact already."""
    return _Rational(number) if isinstance(number, _NOT_RATIONALS) else number


def quotient(top: int, bottom: int) -> Number:
    exact: Number = _Rational(top, bottom)
    return exact


def rationals(numbers: Iterable[Number]) -> Vector:
    return np.fromiter(map(rational, numbers), dtype=object)


def in_whole_units(exact: Vector) -> tuple[Vector, Number] | None:
    """Whole numbers of one unit, which add and multiply several times faster. None if any is a formula."""
    numbers = exact.ravel().tolist()
    if not set(map(type, numbers)) <= {_Rational, int}:
        return None
    tops, bottoms = (
        np.fromiter(map(int, map(attrgetter(term), numbers)), dtype=object)
        for term in ("numerator", "denominator")
    )
    common = math.lcm(*set(bottoms.tolist()))
    return (tops * (common // bottoms)).reshape(exact.shape), quotient(1, common)


def is_approximate(number: object) -> bool:
    """Whether a number is a float, or the `mpfr` that comes of multiplying one by a rational."""
    return isinstance(number, _FLOATS)


def are_rational(*groups: Iterable[object]) -> bool:
    """Whether none of these exact numbers is a formula."""
    return all(issubclass(kind, Rational) for numbers in groups for kind in set(map(type, numbers)))


def terms(exact: Number) -> tuple[int, int]:
    """An exact number's numerator and denominator."""
    return int(exact.numerator), int(exact.denominator)  # type: ignore[attr-defined]


def fraction(exact: Number) -> Fraction:
    return Fraction(*terms(exact))


def figure(number: Number) -> Figure:
    """A number as users get it: a Fraction if it is exact, else a float."""
    return float(number) if is_approximate(number) else fraction(number)


def is_exact(vector: Vector) -> bool:
    return bool(vector.dtype == object)


def filled(shape: int | tuple[int, ...], value: int, exact: bool) -> Vector:
    return np.full(shape, _Rational(value), dtype=object) if exact else np.full(shape, float(value))


def cast(vector: Vector, exact: bool) -> Vector:
    """A vector in the kind of number asked for."""
    if is_exact(vector) == exact:
        return vector
    return rationals(vector.ravel().tolist()).reshape(vector.shape) if exact else vector.astype(float)


def either(mask: Mask, then: Vector | Number, otherwise: Vector | Number) -> Vector:
    """`np.where`, whose own types admit no rationals."""
    return np.where(mask, np.asarray(then), np.asarray(otherwise))


def ratio(top: Vector, bottom: Vector, otherwise: Number = 0) -> Vector:
    """`top / bottom`, with `otherwise` wherever the bottom is zero."""
    empty = bottom == 0
    return either(empty, otherwise, top / np.where(empty, 1, bottom))
