"""Reading and writing users' files."""

import io
import json
import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from akq.errors import InputError, quoted

AnyPath = str | os.PathLike[str]


def read_text(path: AnyPath, most_bytes: int) -> str:
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(most_bytes + 1)
        if len(data) > most_bytes:
            raise InputError(f"{quoted(path)} is larger than the limit of {most_bytes:,} bytes.")
        # UTF-8, or the UTF-16 that PowerShell's `>` writes.
        return io.TextIOWrapper(io.BytesIO(data), encoding=json.detect_encoding(data)).read()
    except OSError as error:
        raise InputError(f"cannot read {quoted(path)}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError(f"{quoted(path)} is not UTF-8 text. Save it with the UTF-8 encoding.") from None


def write(path: AnyPath, content: str | bytes | Iterable[str]) -> Path:
    """Write a file whole or not at all: after a failure or Ctrl-C, the earlier file is untouched."""
    chunks = [content] if isinstance(content, (str, bytes)) else content
    named = Path(path).expanduser()
    try:
        device = named.exists() and not named.is_file()  # such as /dev/stdout, which cannot be replaced
        target = named if device else named.resolve()
        draft = target if device else target.with_name(f".akq-{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("wb") as file:
                file.writelines(chunk if isinstance(chunk, bytes) else chunk.encode() for chunk in chunks)
            if not device:
                if target.exists():
                    shutil.copymode(target, draft)
                draft.replace(target)
        finally:
            if not device:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {quoted(path)}: {error.strerror}.") from None
    return named


def users_cache() -> Path:
    """Where akq keeps what it can make or fetch again. A user with no home has none: a RuntimeError."""
    caches = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache"
    return Path(caches, "akq")


def check_not_input(path: AnyPath, inputs: Iterable[object]) -> None:
    """Refuse to write over a file that the same job reads, by whatever name. Other inputs are passed over."""
    target = Path(path).expanduser()
    for source in inputs:
        if isinstance(source, (str, os.PathLike)) and _same_file(Path(source).expanduser(), target):
            raise InputError(
                f"cannot write {quoted(path)}: it is also an input, and would be lost. Name another file."
            )


def _same_file(one: Path, other: Path) -> bool:
    # These tests, unlike Path's, answer False for a name that cannot be looked up.
    return os.path.isfile(one) and os.path.isfile(other) and one.samefile(other)  # noqa: PTH113


def check_writable(path: AnyPath) -> None:
    """Refuse before a long job what `write` would refuse after it. Any earlier file is left as it is."""
    target = Path(path).expanduser()
    # These tests, unlike Path's, answer False for a name that cannot be looked up.
    if os.path.isdir(target):  # noqa: PTH112
        raise InputError(f"cannot write {quoted(path)}: it is a folder. Name a file.")
    if not os.path.exists(target):  # noqa: PTH110
        write(path, "").resolve().unlink()
    elif target.is_file() and not os.access(target.resolve().parent, os.W_OK):
        raise InputError(f"cannot write {quoted(path)}: its folder is read-only.")
