"""The errors that callers may want to catch."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Something the user gave cannot be used. The message names the cause and, if it can, the fix.

    `syntax` ends the message with how a game file or the command writes that fix. The lab's form has no use
    for it.
    """

    def __init__(self, message: str, key: str | None = None, *, syntax: str = "") -> None:
        self.reason, self.key, self.syntax = message, key, syntax
        super().__init__(f"{self.plain} {syntax}" if syntax else self.plain)

    @property
    def plain(self) -> str:
        """The message without the `syntax`."""
        return f"{self.key}: {self.reason}" if self.key else self.reason


@contextmanager
def blaming(key: str) -> Iterator[None]:
    """Name the key or option that an error inside this block is about."""
    try:
        yield
    except InputError as error:
        raise InputError(error.plain, key, syntax=error.syntax) from None


def quoted(typed: object) -> str:
    """What the user typed, cut to a length that suits a message."""
    text = str(typed)
    return repr(text if len(text) <= 60 else text[:57] + "...")


def listed(choices: Iterable[str], most: int = 20) -> str:
    """The valid choices, or the first few of them."""
    names = [repr(choice) for choice in choices]
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def unknown(what: str, typed: object, choices: Iterable[str], key: str | None = None) -> InputError:
    """The error for a name that is not among the choices, suggesting the nearest."""
    from difflib import get_close_matches

    known = list(choices)
    nearest = get_close_matches(str(typed)[:60].lower(), known[:2000], n=1)
    hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
    return InputError(f"unknown {what} {quoted(typed)}.{hint} The choices are {listed(known)}.", key)
