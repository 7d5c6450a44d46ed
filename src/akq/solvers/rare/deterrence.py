"""The small game that is solved for a line: a safe re-solve. And what each method supplies to solve it.

It follows the reach-maxmargin method of Brown and Sandholm's "Safe and Nested Subgame Solving for
Imperfect-Information Games" (2017).
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from akq.model.numbers import Mask, Vector
from akq.model.rules import opponent
from akq.model.strategy import Lock
from akq.solvers.rare.forest import Forest


class Deterrence(NamedTuple):
    """The intruder must take the line, but chooses with what hands. Each is paid its worth less its limit.

    At an equilibrium of this game the hands that come are those that lose least by coming, the defender's
    play is a best reply to them, and it makes their loss as large as it can. Since the play that it replaces
    kept every hand within its limit, so does the new.
    """

    forest: Forest  # each top is one line, and a decision of the defender's
    defender: int
    locks: Sequence[Lock]  # by player, and then by sequence
    defending: Vector  # these four are by [top, hand]. This is the defender's reach
    limits: Vector  # an intruding hand's worth here if coming cost it nothing
    may_come: Mask
    # Its chance of meeting the defender, which turns a loss of worth into one of EV. It is zero for a hand
    # that must be kept within its limit, but does not count as having taken the line.
    chances: Vector

    @property
    def intruder(self) -> int:
        return opponent(self.defender)


class Deterrent(NamedTuple):
    mixes: Sequence[Vector]  # by player and sequence. A hand's may all be zero where it does not arrive
    # The intruder's reach, by [top, hand]. It is all zero where no best reply was found that keeps them off
    # the line, which cannot happen in a zero-sum game.
    intruding: Vector


class Appraisal(NamedTuple):
    """How a player's hands stand against a range."""

    worths: Vector  # by sequence: at the endings that it leads straight to
    chances: Vector  # by decision: of meeting the range there


class Arithmetic(Protocol):
    """The work that is done in fractions by the exact method, and in the kernel by the fast one."""

    def appraise(self, forest: Forest, player: int, opposing: Vector) -> Appraisal:
        """Given the opponent's reach by sequence."""

    def deter(self, deterrence: Deterrence, attempt: int) -> Deterrent:
        """An approximate answer is closer at each attempt."""

    def work(self, forest: Forest) -> int:
        """About how many microseconds a forest's re-solves take."""
