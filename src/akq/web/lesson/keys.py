"""Reading the tables of a lesson file, so that any error names the key that it is about."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from akq.errors import InputError, blaming, quoted
from akq.notation.tables import Keys, table

T = TypeVar("T")
# Those that are often added at the end of a screen, where TOML gives them to its last table.
_STRAYING = ("text", "tell", "facts", "ask", "rule", "goal", "always", "readings", "notes", "options")


def inner_table(typed: object, allowed: Sequence[str]) -> Keys:
    """A table within a screen, with no key but these."""
    for key in table(typed):
        if key in _STRAYING and key not in allowed:
            raise InputError(
                f"{key!r} is not a key of this table. If it is the screen's, move it up, to just under "
                "[[screen]]: a key belongs to the last header above it."
            )
    return table(typed, allowed)


def listing(keys: Keys, key: str, read: Callable[[Any], list[T]]) -> list[T]:
    """A list that is empty if its key is left out."""
    return needed(keys, key, read) if key in keys else []


def needed(keys: Keys, key: str, read: Callable[[Any], T]) -> T:
    if key not in keys:
        raise InputError(f"{key!r} is missing.")
    with blaming(key):
        return read(keys[key])


def text(typed: object) -> str:
    """One line of text, however it was wrapped."""
    if not isinstance(typed, str) or not typed.strip():
        raise InputError(f"must be text in quotes, not {quoted(typed)}.")
    return " ".join(typed.split())


def expression(typed: object) -> str:
    """A figure, which may be a bare number."""
    return str(typed) if type(typed) is int else text(typed)


def items(typed: object) -> list[Any]:
    """A list, or one item in place of a list of one."""
    return list(typed) if isinstance(typed, list) else [typed]


def lines(typed: object) -> list[str]:
    """Facts or rules: a list of them, or one text with one on each line."""
    return [text(line) for item in items(typed) for line in _split(item, r"\n")]


def paragraphs(typed: object) -> list[str]:
    """A list of them, or one text with a blank line after each."""
    return [text(part) for item in items(typed) for part in _split(item, r"\n\s*\n")]


def _split(typed: object, between: str) -> list[object]:
    if not isinstance(typed, str) or not typed.strip():
        return [typed]
    return [part for part in re.split(between, typed) if part.strip()]


def each_table(keys: Keys, key: str, read: Callable[[Keys], T]) -> Iterator[T]:
    """What is made of each table in a list. An error names it by its number."""
    for number, entry in enumerate(items(keys.get(key, [])), 1):
        with blaming(f"{key.removesuffix('s')} {number}"):
            if not isinstance(entry, Mapping):
                raise InputError(f'expected a table such as {{ label = "..." }}, not {quoted(entry)}.')
            made = read(entry)
        yield made
