"""How long jobs say what they are doing, to whoever listens."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str, bool], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(status: str, *, notice: bool = False) -> None:
    """Pass on a status, which the next one replaces, or a notice, which is shown at once and stays."""
    if listener := _listener.get():
        listener(status, notice)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Send the reports made inside this block to `listener`."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def during(step: str) -> Iterator[None]:
    """Report one step of a job, and keep its name before any status from inside this block."""
    report(step)
    outer = _listener.get()

    def prefixed(status: str, notice: bool) -> None:
        if outer:
            outer(status if notice else f"{step} · {status}", notice)

    with listening(prefixed):
        yield
