"""The shape that every range shares: entries such as `hands:weight`, between any usual separators."""

import re
from collections.abc import Iterator
from fractions import Fraction

from akq.errors import InputError, blaming, quoted
from akq.notation.numbers import read_share

EVERYTHING = ("random", "all", "any", "*")


def entries(text: str, ambiguous_comma: str) -> Iterator[tuple[str, Fraction]]:
    """Each entry's hands and weight. `[50]...[/50]` weights all that it encloses by 50%.

    `ambiguous_comma` is the pattern of a weight that may have been typed with a decimal comma.
    """
    text = " ".join(text.split())
    text = re.sub(r" ?[-–—] ?| to ", "-", text, flags=re.IGNORECASE)
    text = re.sub(r" ?: ?", ":", re.sub(r" ?([%+/])(?:(?<=/) )?", r"\1", text))
    if comma := re.search(rf"{ambiguous_comma}|\[[0-9]+,[0-9]+\]", text):
        raise InputError(
            f"{quoted(comma[0])} may hold a decimal comma. Write a weight like 0.5, or put a space after "
            "a comma that separates hands."
        )
    block: Fraction | None = None
    shares = {"": Fraction(1)}  # by what follows the hands, since a pasted range has the same few many times
    for token in re.findall(r"\[[^\]\[]*\]?|[^ ,;{}\[]+", text):
        if token.startswith("["):
            block = _bracket(token, block)
            continue
        hands, colon, weight = token.partition(":")
        if colon and block is not None:
            raise InputError(f"{quoted(token)} has a weight of its own inside a weighted [...] block.")
        if colon + weight not in shares:
            with blaming(quoted(token)):
                shares[colon + weight] = read_share(weight)
        yield hands, shares[colon + weight] if block is None else block
    if block is not None:
        raise InputError("a weighted block is never closed. Write it like [50]AA,KK[/50].")


def _bracket(token: str, block: Fraction | None) -> Fraction | None:
    """The weight in force after an opening or closing bracket."""
    if match := re.fullmatch(r"\[(/?)([0-9.]+)%?\]", token):
        weight = read_share(match[2]) / 100
        if match[1] and block == weight:
            return None
        if not match[1] and block is None:
            return weight
    raise InputError(f"{quoted(token)} is out of place. Write a weighted block like [50]AA,KK[/50].")
