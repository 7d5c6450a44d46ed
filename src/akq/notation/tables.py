"""TOML and JSON files as plain tables, with every decimal kept exact."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from akq.errors import InputError, blaming, quoted, unknown

Keys = Mapping[str, Any]  # a file, or a table within it
T = TypeVar("T")
FORMAT = 1  # of game files, strategy files and JSON output
# By how the parser's message starts, the slip that most often causes it.
_TOML_HINTS = {
    ("Invalid value", "Expected newline", "Unclosed"): (
        'Anything but a plain number needs straight quotes: "1/3", "75%", "A K Q".'
    ),
    ("Illegal character '\\n'", "Unterminated string"): (
        'Close the text with a straight quote. Text on several lines goes between """ and """.'
    ),
    ("Cannot overwrite",): "That key is already set. Is a table's header missing above it?",
    ("Cannot declare",): "A table that is repeated needs double brackets round its name.",
    ("Invalid initial character",): "A key needs a name, and a table in { } must stay on one line.",
    ("Invalid hex", "Unescaped"): "Write / in place of a backslash, or double it.",
}


class Inexact(str):
    """The text of a bare decimal in a file, as opposed to a quoted number."""

    __slots__ = ()


def parse_toml(text: str) -> Keys:
    try:
        return tomllib.loads(text, parse_float=lambda typed: Inexact(typed.replace("_", "")))
    except (ValueError, RecursionError) as error:
        hints = [hint for starts, hint in _TOML_HINTS.items() if str(error).startswith(starts)]
        raise InputError(" ".join([f"not valid TOML: {error}.", *hints])) from None


def is_lesson(text: str) -> bool:
    """Whether a file is a lesson and not a game, even if it is not valid TOML."""
    return bool(re.search(r"^[ \t]*\[\[ *screens? *\]\]", text, re.MULTILINE))


def parse_json(text: str) -> Keys:
    try:
        parsed = json.loads(text, parse_float=Inexact, parse_constant=Inexact, object_pairs_hook=_no_repeats)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON: {error}") from None
    return table(parsed)


def _no_repeats(pairs: list[tuple[str, Any]]) -> Keys:
    if len(entries := dict(pairs)) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {quoted(key)} is repeated.")
    return entries


def table(value: object, keys: Sequence[str] | None = None) -> Keys:
    """The value, which must be a table, and must have no key but these."""
    if not isinstance(value, Mapping):
        raise InputError(f"expected a table of keys and values, not {quoted(value)}.")
    for key in value:
        if keys is not None and key not in keys:
            raise unknown("key", key, keys)
    return value


def optional(entries: Keys, key: str, read: Callable[[Any], T], default: T, within: str = "") -> T:
    """What is read from a key that may be left out. An error names the key, after `within`."""
    with blaming(within + key):
        return default if entries.get(key) is None else read(entries[key])


def truth(typed: object) -> bool:
    if not isinstance(typed, bool):
        raise InputError(f"must be true or false, without quotes, not {quoted(typed)}.")
    return typed


def check_format(entries: Keys) -> None:
    if str(entries.get("format", FORMAT)).removesuffix(".0") != str(FORMAT):
        raise InputError(
            f"this akq reads format {FORMAT}, not {quoted(entries['format'])}. Upgrade akq.", "format"
        )
