"""How should both play, and what is it worth?"""

from collections.abc import Collection, Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from akq import files, progress
from akq.analysis.decision import Study
from akq.analysis.leaks import leak
from akq.analysis.medians import where_bets_change_role, where_traps_start
from akq.display.document import Document, Text
from akq.display.numbers import as_json, percent, rounded
from akq.display.report import Answer, Json
from akq.display.rows import Row
from akq.display.voice import voice
from akq.display.words import counted
from akq.errors import InputError, blaming, quoted, unknown
from akq.model.alike import merge_alike
from akq.model.continuous import with_cuts
from akq.model.numbers import Figure, Number, figure
from akq.model.recut import Recut
from akq.model.rules import NAMES, PLAYERS
from akq.model.strategy import Locks, Profile
from akq.model.switches import spans_of
from akq.notation.numbers import read_share
from akq.notation.spans import cuts_to_show
from akq.questions.focus import focus
from akq.questions.frozen import frozen
from akq.questions.game import Game, GameLike, as_game
from akq.questions.nested import Nested, nested, tidy
from akq.questions.reads.moves import NO_MOVES, Move, Moves, moves_json, moves_of
from akq.questions.solve.assumed import Assumed, assumed_ranges
from akq.questions.solve.baselines import Baseline, evs_from, read_baseline, value_told
from akq.questions.solve.decision_view import action_ranges, decision_view
from akq.questions.solve.values import Shown, result_told, which_equilibrium
from akq.solvers.solve import DEFAULT_ACCURACY, FINEST_ACCURACY, METHODS, Method, solve_tree

if TYPE_CHECKING:  # all that deals with locks is imported when there are some, so the command starts sooner
    from akq.questions.reads.resolve import Ruling

MOST_DECISIONS = 14
# Hands x nodes, up to which several exact programs over a whole game take seconds. Combos make them harder.
PROGRAM_CELLS, PROGRAM_COMBO_CELLS = 20_000, 12_000
MOST_GRIDS = 2  # decisions shown, where each takes a grid
ByLine = dict[str, dict[str, dict[str, str]]]  # by player and line, then by hand or action


@dataclass(frozen=True, eq=False, repr=False)
class Solution(Answer):
    """An equilibrium. Its numbers are Fractions if `exact`, and floats otherwise."""

    game: Game
    method: Method
    equilibrium: Shown  # which one this is, where they can differ in value
    value: Figure  # Hero's net chips or prize equity per hand, in the locked game if there are locks
    values: dict[str, Figure]  # each player's, which need not cancel with rake or prizes
    exploitability: Figure  # likewise
    accuracy: float  # asked of the fast method, as a share of the pot
    iterations: int  # that it took
    locks: tuple[str, ...]
    unlocked: "Solution | None"  # the same game without the locks, if there are any
    study: Study
    moves: Moves = NO_MOVES  # that the locks make
    method_asked: Method | None = None  # unless it was left to the game's size

    def __repr__(self) -> str:
        both = " and ".join(map(str, self.values.values()))
        worth = f"value {self.value}" if self.game.zero_sum else f"values {both}"
        return f"<Solution of {self.game.name or 'a game'}: {worth}, {self.method}>"

    @property
    def exact(self) -> bool:
        return self.method == "exact"

    @cached_property
    def stays_exact(self) -> bool:
        """Whether further questions get exact programs. A large game is solved without ever needing a whole
        one, and those could take minutes, so it gets them only if the exact method was asked for."""
        if not self.exact or self.method_asked or self.study.tree.continuous:
            return self.exact
        tree = merge_alike(self.study.tree, self.study.locks).tree
        return tree.cells <= (PROGRAM_COMBO_CELLS if tree.matchups[0].has_combos else PROGRAM_CELLS)

    @property
    def moved(self) -> tuple[Move, ...]:
        """The hands that each lock moves, at each decision."""
        return self.moves.moved

    @cached_property
    def strategy(self) -> Nested[Figure]:
        """Frequencies, by player, line, hand and action."""
        return frozen(nested(self.game, self.study.profile, figure))

    @cached_property
    def ev(self) -> Nested[Figure | None]:
        """Each action's net chips for the player, shaped like `strategy`. None for a hand never dealt."""
        return self.ev_from("net")

    def ev_from(self, baseline: str) -> Nested[Figure | None]:
        """The same as "net" chips, as "pot-share", where a fold is 0, or as the gain over a "check-down"."""
        evs = self._evs(read_baseline(baseline))
        return frozen(nested(self.game, evs, lambda ev: None if ev is None else figure(ev)))

    @cached_property
    def off_path(self) -> ByLine:
        """By player, line and hand, whose play keeps the hand from arriving: "own" or "opponent"."""
        marks: ByLine = {name: {} for name in NAMES}
        for decision in map(self.study.at, self.game.tree.decisions):
            if len(hands := np.flatnonzero(decision.live & ~decision.on_path)):
                marks[NAMES[decision.player]][decision.node.name] = {
                    decision.hands[hand].name: "opponent" if decision.arrives[hand] else "own"
                    for hand in hands
                }
        return frozen(marks)

    @cached_property
    def assumed(self) -> Assumed[Figure]:
        """By player and line, what is assumed of the opponent for the hands that meet too little of them.

        Each entry has those `hands`, and the `range` that their EVs are against, as weights by opposing hand.
        """
        return frozen(assumed_ranges(self.study, figure))

    @cached_property
    def ranges(self) -> ByLine:
        """By player, line and action, the range that takes it, in notation that other tools read."""
        written: ByLine = {name: {} for name in NAMES}
        for node in self.game.tree.decisions:
            written[NAMES[node.player]][node.name] = action_ranges(self.study.at(node))
        return frozen(written)

    @cached_property
    def leak(self) -> dict[str, Figure]:
        """What each player's strategy loses to its best response when nothing is locked."""
        played, usual = self.study.evaluation, (self.unlocked or self).study.evaluation
        return frozen({NAMES[player]: figure(leak(played, usual, player)) for player in PLAYERS})

    def cut_at(self, cuts: Collection[Number]) -> "Solution":
        """The same solution of a continuous game, with its spans cut at these numbers too."""
        if (study := self.study.cut_at(cuts)) is self.study:
            return self
        unlocked = self.unlocked and self.unlocked.cut_at(cuts)
        return replace(self, game=self.game.cut_at(cuts), study=study, unlocked=unlocked)

    def ruling(self, rules: Sequence[str]) -> "Ruling":
        """What some rules come to. They count from the equilibrium, whatever locks this solution has."""
        from akq.questions.reads.resolve import resolve

        usual = (self.unlocked or self).study
        return resolve(usual.cut_at(self.game.cuts_for(rules)), rules)

    def _evs(self, baseline: Baseline) -> Profile:
        decisions = map(self.study.at, self.game.tree.decisions)
        return {
            each.node.id: np.where(each.valued, evs_from(baseline, each), np.array(None))
            for each in decisions
        }

    def plot(self, path: files.AnyPath, *, line: str | None = None) -> Path:
        """Draw the strategy across each range, as .png, .svg or .pdf."""
        from akq.questions.solve.picture import plot_strategy

        return plot_strategy(self.study, focus(self.study, line, None, most=6).nodes, path)

    def to_rows(self, *, ev: str = "net") -> list[Row]:
        """A row for each hand and action at each decision, with the `chance` that a hand is played so."""
        study = self.study
        chances = {
            node.id: study.profile[node.id] * study.weights(node.player, node)
            for node in study.tree.decisions
        }
        columns = {"frequency": study.profile, "ev": self._evs(read_baseline(ev)), "chance": chances}
        return tidy(self.game, columns, exact=self.exact)

    def to_json(self, *, ev: str = "net") -> Json:
        baseline = read_baseline(ev)
        keys: Json = {
            "method": self.method,
            "value": as_json(self.value),
            "exploitability": as_json(self.exploitability),
        }
        if not self.game.zero_sum:
            keys["values"] = self._json_values()
            keys["equilibrium"] = self.equilibrium
            if self.unlocked:
                keys["unlocked_values"] = self.unlocked._json_values()
        if not self.exact:
            keys["iterations"] = self.iterations
            keys["rough"] = self.study.is_rough
        if self.unlocked:
            keys.update(
                locks=list(self.locks),
                moved=moves_json(self.moved),
                leak={name: as_json(amount) for name, amount in self.leak.items()},
                unlocked_value=as_json(self.unlocked.value),
                gain=as_json(self.value - self.unlocked.value),
            )
        keys.update(
            strategy=nested(self.game, self.study.profile, as_json),
            ev=nested(self.game, self._evs(baseline), as_json),
            off_path=deepcopy(self.off_path),
            assumed=assumed_ranges(self.study, as_json),
        )
        if baseline != "net":
            keys["ev_baseline"] = baseline
        if self.game.deck.grid or self.game.deck.continuous:
            keys["ranges"] = deepcopy(self.ranges)
        return self.game.answer(exact=self.exact, **keys)

    def _json_values(self) -> Json:
        return {name: as_json(value) for name, value in self.values.items()}

    def document(
        self,
        *,
        line: str | None = None,
        hand: str | None = None,
        every_line: bool = False,
        combos: bool = False,
        ranges: bool = False,
        ev: str = "net",
    ) -> Document:
        if hand is not None and self.game.deck.continuous:
            with blaming("hand"):
                finer = self.cut_at(cuts_to_show(str(hand)))
            if finer is not self:
                return finer.document(line=line, hand=hand, every_line=every_line, ranges=ranges, ev=ev)
        baseline = read_baseline(ev)
        most = MOST_GRIDS if self.game.deck.grid and hand is None else MOST_DECISIONS
        chosen = focus(self.study, line, hand, None if every_line else most)
        blocks = self.game.heading() + [Text(f"Locked: {rule}", joined=True) for rule in self.locks]
        for decision in map(self.study.at, chosen.nodes):
            one_by_one = chosen.asked(decision) if chosen.hands or combos else None
            blocks += decision_view(decision, one_by_one, ranges=ranges, ev=baseline)
        blocks += [*chosen.note(), Text(self.verdict())]
        if baseline != "net":
            blocks.append(Text(value_told(baseline, self.study), joined=True))
        if self.game.tree.decisions and not self.game.zero_sum:
            blocks.append(Text(which_equilibrium(self.equilibrium, voice(self.study)), "note", joined=True))
        if self.unlocked:
            from akq.questions.solve.locks import locks_view

            blocks += locks_view(self.study, self.unlocked.study, self.moves.told)
        return blocks

    def verdict(self) -> str:
        """The value, and how far it can be trusted."""
        result = result_told(self.study.evaluation, voice(self.study))
        if self.exact:
            within = " within the locks" if self.locks else ""
            return f"{result}. Exact: exploitability 0, so neither player can gain by deviating{within}."
        reached = self.exploitability / self.game.tree.pot
        short = f", short of the {percent(self.accuracy)} asked for" if reached > self.accuracy else ""
        return (
            f"{result}. Approximate (fast method, {counted(self.iterations, 'iteration')}): "
            f"exploitability {rounded(self.exploitability, 2)}, {percent(reached)} of the pot{short}."
        )


def solve(
    game: GameLike = "akq",
    *,
    method: Method | None = None,
    accuracy: float | Fraction | str = DEFAULT_ACCURACY,
    locks: str | Iterable[str] = (),
) -> Solution:
    """Solve a game: exactly if it is small enough, else by the fast method, unless `method` says which.

    `accuracy` is the fast method's target exploitability, as a share of the pot. Each lock is a rule such as
    `"villain K call=3/4"`, which is held, along with the game's own, while the rest is solved around it.
    """
    game, extra = as_game(game), (locks,) if isinstance(locks, str) else tuple(locks)
    _check_method(method)
    target, rules = _read_accuracy(accuracy), tuple(dict.fromkeys((*game.locks, *extra)))

    game.check_rules(rules)  # so that a mistyped rule is refused before anything is solved
    usual = _solved(game.with_locks(()), {}, method, target)
    if not rules:
        return usual
    ruling = usual.ruling(rules)
    # The locks are by the equilibrium's spans, which need not include all of the game's own.
    on_its_spans = with_cuts(game, ruling.equilibrium.cuts) if game.deck.continuous else game
    locked = _solved(on_its_spans, ruling.locks, method, target)
    if locked.method != usual.method:
        usual = _solved(game.with_locks(()), {}, locked.method, target)
    locked = locked.cut_at(usual.study.cuts)
    return replace(locked, locks=rules, unlocked=usual.cut_at(locked.study.cuts), moves=moves_of(ruling))


def solve_main_lines(game: Game, *, method: Method | None, accuracy: float | Fraction | str) -> Solution:
    """Quicker than `solve`, for when only the values and the play that is reached are wanted."""
    if game.locks:
        return solve(game, method=method, accuracy=accuracy)
    _check_method(method)
    return _solved(game, {}, method, _read_accuracy(accuracy), rare_lines=False)


def _check_method(method: object) -> None:
    if method not in (None, *METHODS):
        raise unknown("method", method, METHODS)


def _read_accuracy(typed: float | Fraction | str) -> float:
    with blaming("accuracy"):
        if not FINEST_ACCURACY <= (accuracy := float(read_share(typed))) < 1:
            raise InputError(
                f"must be from {percent(FINEST_ACCURACY)} of the pot up to 100%, not {quoted(typed)}."
            )
    return accuracy


def _solved(
    game: Game, locks: Locks, method: Method | None, accuracy: float, *, rare_lines: bool = True
) -> Solution:
    solved = solve_tree(game.tree, locks, method, accuracy, _report, rare_lines=rare_lines)
    if (reached := solved.exploitability / game.tree.pot) > accuracy:
        progress.report(
            f"The fast method stopped at an exploitability of {percent(reached)} of the pot, short of the "
            f"{percent(accuracy)} asked for. Try the exact method.",
            notice=True,
        )
    if game.deck.continuous:  # the solver has chosen the spans
        cuts = spans_of(solved.evaluation.tree).cuts
        game, locks = with_cuts(game, cuts), Recut(game.tree, cuts).locks(locks)
    error = 2 * float(solved.exploitability)
    solution = Solution(
        game=game,
        method=solved.method,
        equilibrium="fast" if solved.method == "fast" else solved.choice,
        value=figure(solved.evaluation.value),
        values=frozen({NAMES[player]: figure(solved.evaluation.value_to(player)) for player in PLAYERS}),
        exploitability=figure(solved.exploitability),
        accuracy=accuracy,
        iterations=solved.iterations,
        locks=(),
        unlocked=None,
        method_asked=method,
        study=Study(game, solved.evaluation, locks, error, solved.beliefs, is_rough=solved.is_rough),
    )
    return _with_roles_apart(solution) if game.deck.continuous and solution.exact else solution


def _with_roles_apart(solution: Solution) -> Solution:
    """Cut so that a span's role is that of every number in it. A trap is judged against the value bets."""
    solution = solution.cut_at(where_bets_change_role(solution.study))
    return solution.cut_at(where_traps_start(solution.study))


def _report(iterations: int, exploitability: float) -> None:
    progress.report(f"Iteration {iterations:,}: exploitability {percent(exploitability)} of the pot")


def as_solution(game: GameLike | Solution) -> Solution:
    """The equilibrium that a question is about. Passing one picks the method and saves solving again."""
    return game if isinstance(game, Solution) else solve(game)
