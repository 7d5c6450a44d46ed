"""The solution at one size, as numbers that can be set beside those at any other."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from akq.analysis.decision import Study
from akq.display.numbers import rounded
from akq.errors import InputError
from akq.model.betting import ALL_IN, Action
from akq.model.numbers import Mask, Number, Vector, figure
from akq.model.rules import opponent
from akq.model.switches import spans_of
from akq.model.tree import Line, Node
from akq.notation.numbers import write_size
from akq.questions.game import Game
from akq.questions.solve.solution import solve, solve_main_lines
from akq.questions.solve.values import values_of
from akq.questions.sweep.axis import Axis
from akq.questions.sweep.sized import Bet, bets_in
from akq.solvers.algebra.formula import B
from akq.solvers.solve import Method

NUMBERS = 400  # that stand for a continuous range
AnyAxis = TypeVar("AnyAxis", bound=Axis, covariant=True)


class Use(NamedTuple):
    """How often a bet is made at one decision, or how often a player who faces it calls or raises."""

    bet: Action
    defends: bool
    all_in: bool
    node: Node | None  # in the tree at this size, unless the player has no choice
    line: Line  # so far, with B as the size of each such bet
    actions: list[int]  # those that are counted
    chance: float  # of play arriving
    overall: float
    by_hand: Vector  # NaN for a hand whose own play keeps it away
    air: Mask  # the hands that must lose any showdown

    @property
    def player(self) -> int:
        return opponent(self.bet.player) if self.defends else self.bet.player


class Exchange(NamedTuple):
    """A bet, and the answer to it."""

    bet: Use
    defence: Use


class Point(NamedTuple):
    size: Number
    values: tuple[Number, ...]  # by player
    error: float  # the solver's
    exchanges: dict[str, Exchange]  # by the name of the line that the bet ends


class Sampler(NamedTuple, Generic[AnyAxis]):
    """Solves the game at any one size."""

    axis: AnyAxis
    method: Method | None
    accuracy: float

    def study(self, size: Number, *, rare_lines: bool = False) -> Study:
        solver = solve if rare_lines else solve_main_lines
        try:
            game = Game.of(self.axis.at(figure(size)), like=self.axis.rules)
            return solver(game, method=self.method, accuracy=self.accuracy).study
        except InputError as error:
            if not self.axis.rules.locks:
                raise
            advice = "A lock must fit at every point that is solved."
            raise InputError(f"at {self.axis.letter} = {rounded(size)}, {error} {advice}") from None

    def point(self, size: Number, *, rare_lines: bool = False) -> Point:
        return point_of(self.axis, size, self.study(size, rare_lines=rare_lines))


def point_of(axis: Axis, size: Number, study: Study) -> Point:
    """What is kept of the solution at one size."""
    exchanges = {}
    for bet in bets_in(study.tree):
        if axis.is_watched(size, bet.action):
            exchange = _exchange(study, bet, tuple(axis.marked(size, action) for action in bet.line))
            exchanges[name_by_sizes(exchange.defence.line)] = exchange
    return Point(size, values_of(study.evaluation), study.error, exchanges)


def _exchange(study: Study, bet: Bet, line: Line) -> Exchange:
    matchup, is_final = study.tree.matchup_at(bet.after), study.tree.cards_to_come(bet.after) == 0

    def use(node: Node | None, actions: list[int], *, defends: bool) -> Use:
        player, at = opponent(bet.action.player) if defends else bet.action.player, node or bet.after
        frequencies = study.at(node).mix[actions].sum(axis=0).astype(float) if node else 1.0
        arrives = (study.evaluation.reach(player, at) > study.noise) & matchup.live[player]
        by_hand = np.where(study.at(node).arrives if node else arrives, frequencies, np.nan)
        beats, ties, _ = matchup.rivals[player]
        return Use(
            line[-1],
            defends,
            ALL_IN in bet.action.sizes,
            node,
            line if defends else line[:-1],
            actions,
            chance=float(study.chance(at)),
            overall=float(study.at(node).overall()[actions].sum()) if node else 1.0,
            by_hand=_along_the_line(study, player, by_hand) if study.tree.continuous else by_hand,
            air=~beats & ~ties & is_final,
        )

    chosen_at, betting = (bet.choice.node, [bet.choice.action]) if bet.choice else (None, [])
    facing = bet.answered_at
    staying = list(range(facing.stay, len(facing.actions))) if facing else []
    return Exchange(use(chosen_at, betting, defends=False), use(facing, staying, defends=True))


def _along_the_line(study: Study, player: int, by_hand: Vector) -> Vector:
    """At evenly spaced numbers, best first. Unlike the spans, those are the same at every size."""
    matchup = spans_of(study.tree)
    by_span = np.full(len(matchup.cuts) - 1, np.nan)
    by_span[matchup.standing(player)] = by_hand
    numbers = 1 - (np.arange(NUMBERS) + 1 / 2) / NUMBERS
    sampled: Vector = by_span[np.searchsorted(matchup.cuts.astype(float), numbers) - 1]
    return sampled


def action_by_size(action: Action) -> str:
    """`bet B` or `raise 100%`: a name that stays the same as B moves."""
    if not action.aggressive:
        return str(action)
    size = action.sizes[0]
    return f"{action.kind} {B if size.amount == B else write_size(size)}"


def name_by_sizes(line: Line) -> str:
    return ", ".join(map(action_by_size, line)) or "start"


def likeliest(points: Sequence[Point], most: int) -> dict[str, Exchange]:
    """The lines where B is bet most often, in the order of play, each as it is at one of the sizes."""
    exchanges = {name: exchange for point in points for name, exchange in point.exchanges.items()}

    def times_bet(name: str) -> float:
        return sum(point.exchanges[name].defence.chance for point in points if name in point.exchanges)

    chosen = sorted(exchanges, key=times_bet, reverse=True)[:most]
    return {name: exchanges[name] for name in sorted(chosen, key=lambda name: len(exchanges[name].bet.line))}
