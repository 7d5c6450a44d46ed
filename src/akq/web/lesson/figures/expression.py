"""Arithmetic on figures, and facts about them: `bet(bet) / pot(bet, call)`, or `0 < raked.bluff < 50%`.

Python's parser finds the structure, and this module walks it. Nothing is ever run, and only the forms named
here are understood.
"""

import ast
import operator
import re
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, Protocol

from akq import limits
from akq.errors import InputError, quoted
from akq.model.numbers import Number, is_approximate, rational, terms
from akq.notation.numbers import read_share
from akq.web.lesson.figures.quantity import Quantity, Unit

FUNCTIONS = ("min", "max", "abs")
_AS_TYPESET = str.maketrans({"−": "-", "–": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="})
# A measure's brackets hold poker, such as `hero Q bet 1/2`, which Python must not see.
_MEASURE = rf"\b(?!(?:{'|'.join(FUNCTIONS)}|and|or)\b)(?P<name>[A-Za-z]\w*) ?\((?P<of>[^()]*)\)"
_NUMBER = r"(?<![\w.])(?:\d+\.?\d*|\.\d+)(?: ?%)?"
_LONE_EQUALS = r"(?<![<>!=])=(?!=)"
_COMPARISONS: dict[type, Callable[[Number, Number], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


class Figures(Protocol):
    """What the names in an expression stand for."""

    def named(self, name: str) -> Quantity: ...
    def measured(self, name: str, of: str) -> Quantity: ...
    def within(self, version: str) -> "Figures": ...
    def margin(self, unit: Unit) -> float:
        """How far apart two approximate figures may be, and count as equal."""


class _Measure(NamedTuple):
    name: str
    of: str


class _Parsed(NamedTuple):
    text: str
    root: ast.expr
    leaves: dict[str, _Measure | Quantity]  # by the names that stand in for them


def figure(text: str, figures: Figures) -> Quantity:
    parsed = _parse(text)
    return _figure(parsed.root, parsed, figures)


def holds(text: str, figures: Figures) -> bool:
    parsed = _parse(text)
    return _holds(parsed.root, parsed, figures)


def compared(text: str, figures: Figures) -> list[Quantity]:
    """The figures that a fact compares, from left to right."""
    parsed = _parse(text)
    comparisons = (node for node in ast.walk(parsed.root) if isinstance(node, ast.Compare))
    return [_figure(side, parsed, figures) for each in comparisons for side in (each.left, *each.comparators)]


@lru_cache(maxsize=2000)
def _parse(text: str) -> _Parsed:
    if len(text) > limits.EXPRESSION:
        raise InputError(
            f"{quoted(text)} is over {limits.EXPRESSION} characters. Name its parts in [figures]."
        )
    leaves: dict[str, _Measure | Quantity] = {}

    def stand_in(match: re.Match[str]) -> str:
        name, typed = f"_{len(leaves)}", match[0]
        if match["name"]:
            leaves[name] = _Measure(match["name"].lower(), match["of"].strip())
        else:
            leaves[name] = Quantity(rational(read_share(typed)), "share" if "%" in typed else "number")
        return name

    plain = re.sub(f"{_MEASURE}|{_NUMBER}", stand_in, " ".join(text.translate(_AS_TYPESET).split()))
    try:
        root = ast.parse(re.sub(_LONE_EQUALS, "==", plain), mode="eval").body
    except (SyntaxError, ValueError):
        raise _unreadable(text) from None
    return _Parsed(text, root, leaves)


def _unreadable(text: str) -> InputError:
    return InputError(
        f"cannot read {quoted(text)}. A figure is made of numbers, names, measures such as "
        "frequency(hero Q bet), brackets and + - * /."
    )


def _figure(node: ast.expr, parsed: _Parsed, figures: Figures) -> Quantity:
    match node:
        case ast.Name(id=name):
            return _leaf(name, parsed, figures)
        case ast.Attribute(value=ast.Name(id=version), attr=name) if version not in parsed.leaves:
            return _leaf(name, parsed, figures.within(version))
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            amount, unit = _figure(operand, parsed, figures)
            return Quantity(-amount, unit)
        case ast.UnaryOp(op=ast.UAdd(), operand=operand):
            return _figure(operand, parsed, figures)
        case ast.BinOp(left=left, op=operation, right=right):
            result = _combined(
                operation, _figure(left, parsed, figures), _figure(right, parsed, figures), parsed
            )
            return _of_bounded_length(result, parsed)
        case ast.Call(func=ast.Name(id="abs"), args=[inner], keywords=[]):
            amount, unit = _figure(inner, parsed, figures)
            return Quantity(abs(amount), unit)
        case ast.Call(func=ast.Name(id="min" | "max" as which), args=[_, *_], keywords=[]):
            among = [_figure(each, parsed, figures) for each in node.args]
            amounts = [each.amount for each in among]
            return Quantity(min(amounts) if which == "min" else max(amounts), _shared_unit(*among))
        case ast.Compare():
            raise InputError(f"{quoted(parsed.text)} is a fact, where a figure is wanted.")
    raise _unreadable(parsed.text)


def _leaf(name: str, parsed: _Parsed, figures: Figures) -> Quantity:
    leaf = parsed.leaves.get(name)
    if isinstance(leaf, _Measure):
        return figures.measured(*leaf)
    if leaf is None and name.startswith("_"):  # a number's stand-in, with letters after it
        raise _unreadable(parsed.text)
    return leaf or figures.named(name)


def _combined(operation: ast.operator, left: Quantity, right: Quantity, parsed: _Parsed) -> Quantity:
    units = {left.unit, right.unit}
    match operation:
        case ast.Add():
            return Quantity(left.amount + right.amount, _shared_unit(left, right))
        case ast.Sub():
            return Quantity(left.amount - right.amount, _shared_unit(left, right))
        case ast.Mult():
            # A share of some chips is chips, and a share of 300 deals is a number of deals.
            unit: Unit = "chips" if "chips" in units else "number" if "number" in units else "share"
            return Quantity(left.amount * right.amount, unit)
        case ast.Div():
            if right.amount == 0:
                raise InputError(f"{quoted(parsed.text)} divides by zero.")
            is_a_part = len(units) == 1 and left.unit != "number"
            return Quantity(left.amount / right.amount, "share" if is_a_part else left.unit)
    raise _unreadable(parsed.text)


def _shared_unit(*quantities: Quantity) -> Unit:
    return next((each.unit for each in quantities if each.unit != "number"), "number")


def _of_bounded_length(result: Quantity, parsed: _Parsed) -> Quantity:
    """Names that square each other would double the digits at each step."""
    if not is_approximate(result.amount):
        longest = max(abs(term).bit_length() for term in terms(result.amount))
        if longest > limits.FIGURE_BITS:
            raise InputError(f"{quoted(parsed.text)} comes to a number with too many digits.")
    return result


def _holds(node: ast.expr, parsed: _Parsed, figures: Figures) -> bool:
    match node:
        case ast.BoolOp(op=operation, values=parts):
            verdicts = (_holds(part, parsed, figures) for part in parts)
            return all(verdicts) if isinstance(operation, ast.And) else any(verdicts)
        case ast.Compare(left=first, ops=signs, comparators=rest):
            if not all(type(sign) in _COMPARISONS for sign in signs):
                raise _unreadable(parsed.text)
            pairs = pairwise(_figure(side, parsed, figures) for side in (first, *rest))
            gaps = (_gap(left, right, figures) for left, right in pairs)
            return all(_COMPARISONS[type(sign)](gap, 0) for sign, gap in zip(signs, gaps, strict=True))
    raise InputError(f"{quoted(parsed.text)} is no fact. Compare two figures, with = < > <= >= or !=.")


def _gap(left: Quantity, right: Quantity, figures: Figures) -> Number:
    gap = left.amount - right.amount
    is_only_error = is_approximate(gap) and abs(gap) <= figures.margin(_shared_unit(left, right))
    return 0 if is_only_error else gap
