"""From a tree to a measured equilibrium, by either method."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Literal, NamedTuple

from akq import limits, progress
from akq.errors import InputError
from akq.model.alike import Merged, merge_alike
from akq.model.belief import Beliefs
from akq.model.evaluation import Evaluation
from akq.model.hopeless import without_hopeless
from akq.model.numbers import Number
from akq.model.recut import Recut
from akq.model.strategy import Locks, Profile, is_rational
from akq.model.switches import spans_of
from akq.model.tree import Tree
from akq.solvers.rare.answer import Answered, answer_rare_lines
from akq.solvers.rare.replies import TooRough
from akq.solvers.sizes import (
    ROUNDS_CELLS,
    TooManyRuns,
    check_exact_size,
    is_large_deck,
    is_quick_in_runs,
    is_quick_whole,
)

Method = Literal["exact", "fast"]
# Which equilibrium an exact one is: the book's, the limit of vanishing slips, or the book's despite a threat.
Choice = Literal["textbook", "slips", "threat"]
METHODS: tuple[Method, ...] = ("exact", "fast")
DEFAULT_ACCURACY = 1e-4  # shares of the pot
FINEST_ACCURACY = 1e-7
HEADROOM = 0.9  # of the accuracy: the rest is left for putting rare lines right
ROUGHEST = 1e-3  # that is worth putting right
ATTEMPTS = 10  # at doing so, each from a solution twice as close as the last
# A large tree gets fewer of them: four, or as many as come to this many cells, a node counting as 100.
FEWEST_ATTEMPTS, ATTEMPTED_CELLS, NODE_CELLS = 4, 1_200_000, 100
EVEN_SPANS = (50, 100, 200, 500, 1000, 2000)  # into which the fast method cuts a continuous game, in turn


class Solved(NamedTuple):
    method: Method
    evaluation: Evaluation
    beliefs: Beliefs
    exploitability: Number  # measured in the whole game, under the user's locks alone
    iterations: int = 0
    choice: Choice = "textbook"
    is_rough: bool = False  # rare lines could not be put right, so some rows are not best replies


def solve_tree(
    tree: Tree,
    locks: Locks,
    method: Method | None,
    accuracy: float = DEFAULT_ACCURACY,
    watch: Callable[[int, float], None] | None = None,
    *,
    rare_lines: bool = True,
) -> Solved:
    """An equilibrium that plays no hopeless action, and in which every row is a best reply to some range.

    Without `rare_lines`, which is quicker, only the value and the rows that are reached mean anything. The
    fast method tells `watch` its iterations and its exploitability, in pots, as it goes.

    A continuous game is answered on spans of the solver's own choosing, which the evaluation's tree has.
    """
    if tree.continuous:
        return _along_the_line(tree, locks, method, accuracy, watch, rare_lines=rare_lines)
    merged = merge_alike(tree, locks)
    in_runs = is_large_deck(tree) and is_rational(tree, locks)
    if method == "exact":
        check_exact_size(merged.tree, limits.EXACT_DECK_CELLS if in_runs else limits.EXACT_CELLS)
    game = _Game(tree, locks, merged, without_hopeless(merged.tree, merged.locks))
    if method == "exact" or not tree.decisions or (method is None and is_quick_whole(merged.tree)):
        return _in_runs(game) if in_runs else _exactly(game, rare_lines=rare_lines)
    if method is None and in_runs and is_quick_in_runs(tree):
        with suppress(TooManyRuns):
            return _in_runs(game, ROUNDS_CELLS)
    return _approximately(game, accuracy, watch, rare_lines=rare_lines)


class _Game(NamedTuple):
    tree: Tree
    locks: Locks
    merged: Merged  # which is what the solvers see
    barred: Locks  # its locks, and its hopeless actions

    def measured(self, method: Method, answered: Answered, iterations: int = 0) -> Solved:
        evaluation = Evaluation(self.tree, self.merged.spread(answered.profile))
        beliefs = self.merged.spread_beliefs(answered.beliefs)
        exploitability = evaluation.exploitability(self.locks)
        return Solved(method, evaluation, beliefs, exploitability, iterations, is_rough=answered.is_rough)


def _exactly(game: _Game, *, rare_lines: bool) -> Solved:
    from akq.solvers.exact import equilibrium

    answered, choice = _finished(game, equilibrium(game.merged.tree, game.barred), rare_lines=rare_lines)
    progress.report("Certifying")
    return _certified(game.measured("exact", answered)._replace(choice=choice))


def _in_runs(whole: _Game, most_cells: float = math.inf) -> Solved:
    """A large deck, with neighbouring cards merged, and cut finer until that makes no difference."""
    from akq.solvers.large_decks import Runs

    runs = Runs(whole.tree, whole.barred, most_cells)
    while True:
        profile = runs.equilibrium()
        game = whole._replace(merged=runs.merged, barred=runs.merged.locks)
        # Play that only deters can be in any pattern, and would need many more cuts than play put right.
        answered, choice = _finished(game, profile, rare_lines=True)
        if runs.cut_again(answered.profile, answered.beliefs):
            continue
        progress.report("Certifying")
        solved = game.measured("exact", answered)._replace(choice=choice)
        if not runs.cut_at_faults(solved.evaluation, solved.beliefs):
            return _certified(solved)


def _finished(game: _Game, profile: Profile, *, rare_lines: bool) -> tuple[Answered, Choice]:
    """An exact equilibrium with its rare lines put right, or another if it rests on an empty threat."""
    from akq.solvers.rare.exact import InFractions

    tree = game.merged.tree
    # Where values do not cancel, rare lines can decide which equilibrium is given.
    if tree.zero_sum and not rare_lines:
        return Answered(profile, {}), "textbook"
    [answered] = answer_rare_lines(tree, profile, game.barred, InFractions())
    if not answered.has_threats:
        return answered, "textbook"
    from akq.solvers.trembling import credible_equilibrium

    if credible := credible_equilibrium(tree, game.barred, answered.profile):
        return Answered(*credible), "slips"
    return answered, "threat"


def _certified(solved: Solved) -> Solved:
    if solved.exploitability != 0:
        raise ArithmeticError("the solution failed its certificate; please report this game as a bug")
    return solved


def _approximately(
    game: _Game, accuracy: float, watch: Callable[[int, float], None] | None, *, rare_lines: bool
) -> Solved:
    """The kernel's own estimate may be in single precision, so each answer is measured again here."""
    from akq.solvers.fast.cfr import Run
    from akq.solvers.fast.forests import InKernel

    tree, pot = game.merged.tree, float(game.tree.pot)
    aim = min(HEADROOM * accuracy, ROUGHEST) if rare_lines else accuracy
    run, rough = Run(tree, game.barred, aim, watch), None
    affordable = ATTEMPTED_CELLS // (tree.cells + NODE_CELLS * len(tree.nodes))
    for _ in range(min(ATTEMPTS, max(FEWEST_ATTEMPTS, affordable))):
        as_found = Answered(run.within(aim), {}, is_rough=rare_lines)
        answers = [] if rare_lines else [as_found]
        if rare_lines:
            arithmetic = InKernel(tree, run.game, run.dust)
            with suppress(TooRough):
                answers = answer_rare_lines(tree, as_found.profile, game.barred, arithmetic, aim)
        for solved in (game.measured("fast", answered, run.iterations) for answered in answers):
            # A run that is stuck short of the accuracy is content not to be made much worse.
            if solved.exploitability / pot <= max(accuracy, 2 * run.estimate if run.is_stuck else 0):
                if not solved.is_rough:
                    return solved
                rough = solved
        if run.is_stuck:
            break
        aim /= 2
    if rare_lines:
        progress.report("The fast method could not put all rare lines right. Each one says so.", notice=True)
    return rough or game.measured("fast", as_found, run.iterations)


def _along_the_line(
    tree: Tree,
    locks: Locks,
    method: Method | None,
    accuracy: float,
    watch: Callable[[int, float], None] | None,
    *,
    rare_lines: bool,
) -> Solved:
    """Exact thresholds if they can be found. Or else ever finer spans, until the answer is close enough."""
    from akq.solvers.continuous.approximate import as_ranks, evenly_cut
    from akq.solvers.continuous.exact import QUICK_CELLS, thresholds

    most_cells = limits.THRESHOLD_CELLS if method == "exact" else QUICK_CELLS
    if method != "fast" and (found := thresholds(tree, locks, most_cells, rare_lines=rare_lines)):
        progress.report("Certifying")
        evaluation, beliefs = found
        held = Recut(tree, spans_of(evaluation.tree).cuts).locks(locks)
        return _certified(Solved("exact", evaluation, beliefs, evaluation.exploitability(held)))
    if method == "exact":
        raise InputError("no exact thresholds were found within the limits. Use the fast method.", "method")
    for spans in EVEN_SPANS:
        even = evenly_cut(tree, spans)
        held = even.locks(locks)
        ranked = solve_tree(as_ranks(even.tree), held, "fast", accuracy / 2, watch, rare_lines=rare_lines)
        evaluation = Evaluation(even.tree, ranked.evaluation.profile)
        solved = ranked._replace(evaluation=evaluation, exploitability=evaluation.exploitability(held))
        if solved.exploitability <= accuracy * tree.pot or 2 * even.tree.cells > limits.EVEN_CELLS:
            break
    return solved
