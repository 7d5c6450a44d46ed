"""Solve poker toy games exactly, say why, grade your play, and carry the lesson to a real river.

>>> import akq
>>> akq.solve(akq.load("akq", bet="1/2")).value
Fraction(1, 36)
"""

__version__ = "0.2.0"

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from akq.errors import InputError as InputError
    from akq.questions.explain.explanation import Explanation as Explanation
    from akq.questions.explain.explanation import explain as explain
    from akq.questions.exploit.exploit import Corner as Corner
    from akq.questions.exploit.exploit import Exploit as Exploit
    from akq.questions.exploit.exploit import exploit as exploit
    from akq.questions.game import Catalogue as Catalogue
    from akq.questions.game import Game as Game
    from akq.questions.game import build as build
    from akq.questions.game import export as export
    from akq.questions.game import games as games
    from akq.questions.game import load as load
    from akq.questions.grade.grade import Departure as Departure
    from akq.questions.grade.grade import Grade as Grade
    from akq.questions.grade.grade import grade as grade
    from akq.questions.practice.feedback import Feedback as Feedback
    from akq.questions.practice.result import Result as Result
    from akq.questions.practice.spot import Spot as Spot
    from akq.questions.practice.summary import Summary as Summary
    from akq.questions.practice.trainer import Trainer as Trainer
    from akq.questions.practice.trainer import play as play
    from akq.questions.reads.moves import Move as Move
    from akq.questions.simulate.simulation import Simulation as Simulation
    from akq.questions.simulate.simulation import simulate as simulate
    from akq.questions.solve.solution import Solution as Solution
    from akq.questions.solve.solution import solve as solve
    from akq.questions.sweep.comparison import Comparison as Comparison
    from akq.questions.sweep.comparison import Version as Version
    from akq.questions.sweep.result import BestSize as BestSize
    from akq.questions.sweep.result import StrategyPiece as StrategyPiece
    from akq.questions.sweep.result import Sweep as Sweep
    from akq.questions.sweep.result import ThresholdPiece as ThresholdPiece
    from akq.questions.sweep.result import ValuePiece as ValuePiece
    from akq.questions.sweep.sizing import Sizing as Sizing
    from akq.questions.sweep.sizing import sizing as sizing
    from akq.questions.sweep.sweep import sweep as sweep
    from akq.solvers.algebra.formula import Formula as Formula
    from akq.solvers.algebra.roots import Root as Root
    from akq.web.server import serve as serve
    from akq.web.site import page as page

# Each name is imported on first use, so that a command loads only the libraries that it needs.
_HOMES = {
    "errors": ("InputError",),
    "questions.game": ("Catalogue", "Game", "load", "build", "games", "export"),
    "questions.solve.solution": ("Solution", "solve"),
    "questions.reads.moves": ("Move",),
    "questions.explain.explanation": ("Explanation", "explain"),
    "questions.grade.grade": ("Grade", "Departure", "grade"),
    "questions.exploit.exploit": ("Exploit", "Corner", "exploit"),
    "questions.sweep.sizing": ("Sizing", "sizing"),
    "questions.sweep.result": ("Sweep", "BestSize", "ValuePiece", "StrategyPiece", "ThresholdPiece"),
    "questions.sweep.comparison": ("Comparison", "Version"),
    "questions.sweep.sweep": ("sweep",),
    "solvers.algebra.formula": ("Formula",),
    "solvers.algebra.roots": ("Root",),
    "questions.practice.trainer": ("Trainer", "play"),
    "questions.practice.spot": ("Spot",),
    "questions.practice.feedback": ("Feedback",),
    "questions.practice.result": ("Result",),
    "questions.practice.summary": ("Summary",),
    "questions.simulate.simulation": ("Simulation", "simulate"),
    "web.site": ("page",),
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
