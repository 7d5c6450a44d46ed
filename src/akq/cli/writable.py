"""Refusing at the start a file that could not be written at the end of a long job."""

import os
from pathlib import Path

from akq import files
from akq.errors import InputError, quoted


def check_writable(path: str) -> None:
    """Raise what `files.write` would raise, and leave any earlier file as it is."""
    target = Path(path).expanduser()
    # These tests, unlike Path's, answer False for a name that cannot be looked up.
    if os.path.isdir(target):  # noqa: PTH112
        raise InputError(f"cannot write {quoted(path)}: it is a folder. Name a file.")
    if not os.path.exists(target):  # noqa: PTH110
        files.write(path, "").resolve().unlink()
    elif target.is_file() and not os.access(target.resolve().parent, os.W_OK):
        raise InputError(f"cannot write {quoted(path)}: its folder is read-only.")
