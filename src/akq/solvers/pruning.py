"""The optimal faces of a large game's programs, found with a hint from the fast method.

An action that one equilibrium plays is a best reply to every other. So each player's program can do without
the actions that lose against a close approximation, and at first without the rows of the opponent's. The hint
only saves pivots: actions are put back until the two players' guarantees meet.
"""

import math

import numpy as np

from akq import progress
from akq.model.evaluation import Evaluation, best_free
from akq.model.numbers import Vector, ratio
from akq.model.rules import HERO, opponent
from akq.solvers.book import lineup_at
from akq.solvers.fast.cfr import Run
from akq.solvers.lp.highs import Guess, Guesser, as_floats
from akq.solvers.lp.program import FIXED, FREE
from akq.solvers.lp.search import Search
from akq.solvers.sequence_form import Problem

# These are shares of the pot.
ACCURACY = 1e-6  # of the hint
MOST_LOSSES = (1e-4, 1e-3, 1e-2, math.inf)  # of the actions that a player keeps, in turn
HARMLESS = 3e-3  # an opposing action that loses more is left out at first
# Play that is in the book's order tempts few of the actions left out, and is near what will be chosen. So the
# first solve leans towards it: this much beside the guarantee, and less at each later decision.
LEANING, FADING = 1e-3, 0.3
SAME_VALUE = 1e-11  # of the most that could be won


def pruned_faces(both: tuple[Problem, Problem]) -> list[Search] | None:
    """A search of what seems to be each player's, unless HiGHS fails."""
    progress.report("Finding the actions that are worth a closer look")
    tree, locks = both[HERO].sequences.tree, both[HERO].locks
    hint = Evaluation(tree, Run(tree, locks, ACCURACY).within(ACCURACY))
    losses = [_losses(problem, hint) for problem in both]
    hero, villain = (_Pruned(problem, losses) for problem in both)
    if not (hero.start(hint) and villain.start(hint)):
        return None
    every_deal = 1 / float(tree.matchups[0].chance)
    for most_loss in MOST_LOSSES:
        if abs(hero.guarantee(most_loss) + villain.guarantee(most_loss)) <= SAME_VALUE * every_deal:
            return [hero.search(), villain.search()]
    return None


class _Pruned:
    """One player's program, with only some of their actions."""

    def __init__(self, problem: Problem, losses: list[Vector]) -> None:
        self.problem, self.program, self.guesser = problem, problem.program, Guesser(problem.program)
        player = problem.sequences.player
        self.losses, self.opposing_losses = losses[player], losses[opponent(player)]
        self.cost = as_floats(problem.guarantee, self.program.width)

    def start(self, hint: Evaluation) -> bool:
        """Find a vertex that is nearly optimal."""
        signs = self._signs(MOST_LOSSES[0])
        relaxed = signs.copy()
        relaxed[self.program.width + np.flatnonzero(self.opposing_losses > HARMLESS)] = FREE
        cost = self.cost / np.abs(self.cost).max() + LEANING * _order(self.problem, hint)
        self.guesser.optimum(relaxed, cost)
        if found := self.guesser.optimum(signs, cost):
            self.at = Guess(signs, found.basis, found.values)
        return found is not None

    def guarantee(self, most_loss: float) -> float:
        """The best with the actions that lose no more than this."""
        self.at = self.guesser.maximise_in_turn(self.at._replace(signs=self._signs(most_loss)), [self.cost])
        return float(self.cost @ self.at.values)

    def search(self) -> Search:
        return Search.guessed(self.guesser, self.at, self.problem.sequences.size)

    def _signs(self, most_loss: float) -> Vector:
        signs = self.program.signs.copy()
        signs[np.flatnonzero(self.losses > most_loss)] = FIXED
        return signs


def _losses(problem: Problem, hint: Evaluation) -> Vector:
    """For each variable of a plan, the pots that its hand gives up by playing so."""
    sequences, locks, tree = problem.sequences, problem.locks, hint.tree
    prospects = hint.prospects[sequences.player]
    best, losses = prospects.best(locks), np.zeros(sequences.size)
    pot = prospects.chance(tree.nodes[0]) * float(tree.pot)
    for node in tree.decisions_of(sequences.player):
        options, lock = np.array([best[child] for child in node.children]), locks.get(node.id)
        forgone = best_free(options, lock) - options
        if lock:
            forgone[lock.fixed] = 0  # since a locked action is no choice
        losses[sequences.after(node)] = losses[sequences.before(node)] + ratio(forgone, pot)
    return losses


def _order(problem: Problem, hint: Evaluation) -> Vector:
    """A score for the book's order at every decision, at most 1 in size."""
    sequences, tree = problem.sequences, hint.tree
    other, scores = opponent(sequences.player), np.zeros(problem.program.width)
    for node in tree.decisions_of(sequences.player):
        opposing = hint.reach(other, node) * tree.matchups[0].mass(other, exact=False)
        lineup = lineup_at(sequences, node, opposing, problem.locks)
        scores[lineup.variables] = lineup.order * FADING ** (len(node.line) // 2)
    return scores / (np.abs(scores).max() or 1)
