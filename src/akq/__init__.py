"""Solve poker toy games exactly, say why, grade your play, and carry the lesson to a real river.

>>> import akq
>>> akq.solve(akq.load("akq", bet="1/2")).value
Fraction(1, 36)
"""

__version__ = "0.1.0"

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from akq.errors import InputError as InputError
    from akq.results.explanation import Explanation as Explanation
    from akq.results.explanation import explain as explain
    from akq.results.game import Game as Game
    from akq.results.game import build as build
    from akq.results.game import export as export
    from akq.results.game import games as games
    from akq.results.game import load as load
    from akq.results.grade import Grade as Grade
    from akq.results.grade import grade as grade
    from akq.results.practice import Trainer as Trainer
    from akq.results.practice import play as play
    from akq.results.practice_summary import Summary as Summary
    from akq.results.simulation import Simulation as Simulation
    from akq.results.simulation import simulate as simulate
    from akq.results.sizing import Sizing as Sizing
    from akq.results.sizing import sizing as sizing
    from akq.results.solution import Solution as Solution
    from akq.results.solution import solve as solve
    from akq.web.pages import page as page
    from akq.web.server import serve as serve

# Each name is imported on first use, so that a command loads only the libraries that it needs.
_HOMES = {
    "errors": ("InputError",),
    "results.game": ("Game", "load", "build", "games", "export"),
    "results.solution": ("Solution", "solve"),
    "results.explanation": ("Explanation", "explain"),
    "results.grade": ("Grade", "grade"),
    "results.sizing": ("Sizing", "sizing"),
    "results.practice": ("Trainer", "play"),
    "results.practice_summary": ("Summary",),
    "results.simulation": ("Simulation", "simulate"),
    "web.pages": ("page",),
    "web.server": ("serve",),
}
__all__ = [name for names in _HOMES.values() for name in names]


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"akq.{home}"), name)
    raise AttributeError(f"module 'akq' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
