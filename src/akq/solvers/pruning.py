"""The optimal faces of a large game's programs, found with a hint from the fast method.

An action that one equilibrium plays is a best reply to every other. So each player's program can do without
the actions that lose against a close approximation, and at first without the rows of the opponent's. The hint
only saves pivots: actions are put back until neither player has any regret.
"""

import math

import numpy as np

from akq import progress
from akq.model.evaluation import Evaluation, best_free
from akq.model.numbers import Indices, Vector, ratio
from akq.model.payoffs import Payoff
from akq.model.rules import HERO, opponent
from akq.solvers.book import lineup_at
from akq.solvers.fast.cfr import Run
from akq.solvers.lp.highs import Guess, Guesser, as_floats
from akq.solvers.lp.program import FIXED, FREE
from akq.solvers.lp.search import Search
from akq.solvers.sequence_form import Problem, unit

ACCURACY = 1e-6  # of the hint, as a share of the pot. So are the losses
# The most that an action which is kept may lose, in each round. With rake or prizes, each player's answer
# depends on the other's, so a round can be worth repeating.
MOST_LOSSES = (
    1e-4,
    1e-3,
    1e-3,
    1e-3,
    1e-2,
    1e-2,
    math.inf,
    math.inf,
)
HARMLESS = 3e-3  # an opposing action that loses more is left out at first
RELAXED_ROWS = 20_000  # in a larger program, putting those back would cost more than was saved
# Play that is in the book's order tempts few of the actions left out, and is near what will be chosen. So the
# first solve leans towards it: this much beside the guarantee, and less at each later decision.
LEANING, FADING = 1e-3, 0.3
NO_REGRET = 1e-12  # in floating point


def pruned_faces(both: tuple[Problem, Problem]) -> list[Search] | None:
    """A search of each player's best plans, from vertices that seem to be an equilibrium, if any is found."""
    progress.report("Finding the actions that are worth a closer look")
    tree, locks = both[HERO].sequences.tree, both[HERO].locks
    hint = Evaluation(tree, Run(tree, locks, ACCURACY).within(ACCURACY))
    losses = [_losses(problem, hint) for problem in both]
    hero, villain = (_Pruned(problem, hint, losses[problem.sequences.player]) for problem in both)
    if not (hero.start(villain, hint) and villain.start(hero, hint)):
        return None
    every_deal = 1 / float(tree.matchups[0].chance)
    for most_loss in MOST_LOSSES:
        hero.answer(villain, most_loss)
        regret = villain.answer(hero, most_loss) - hero.guarantee @ hero.values
        if regret <= NO_REGRET * every_deal:
            return [hero.search(), villain.search()]
    return None


class _Pruned:
    """One player's program, with only some of their actions."""

    def __init__(self, problem: Problem, hint: Evaluation, losses: Vector) -> None:
        self.problem, self.program, self.losses = problem, problem.program, losses
        self.guesser, self.guarantee = Guesser(self.program), as_floats(problem.guarantee, self.program.width)
        self.values = as_floats(problem.sequences.plan(hint.profile), self.program.width)

    def start(self, other: "_Pruned", hint: Evaluation) -> bool:
        """Find a vertex that is nearly the answer to the other's plan."""
        signs, cost = self._signs(MOST_LOSSES[0]), self._cost(other)
        leaning = cost / np.abs(cost).max() + LEANING * _order(self.problem, hint)
        if self.program.height <= RELAXED_ROWS:
            relaxed = signs.copy()
            relaxed[self.program.width + np.flatnonzero(other.losses > HARMLESS)] = FREE
            self.guesser.optimum(relaxed, leaning)
        if found := self.guesser.optimum(signs, leaning):
            self.at = Guess(signs, found.basis, found.values)
        return found is not None

    def answer(self, other: "_Pruned", most_loss: float) -> float:
        """Move to the plan that leaves the two players the least regret, of those whose actions lose no more
        than this. Returns that regret, plus the other's guarantee."""
        cost = self._cost(other)
        self.at = self.guesser.maximise_in_turn(self.at._replace(signs=self._signs(most_loss)), [cost])
        self.values = self.at.values
        return -float(cost @ self.values)

    def search(self) -> Search:
        return Search.guessed(self.guesser, self.at, self.problem.sequences.size)

    def _cost(self, other: "_Pruned") -> Vector:
        """The guarantee, and what both players together earn against the other's plan: nothing, for chips."""
        sequences, opposing, cost = self.problem.sequences, other.problem.sequences, self.guarantee.copy()
        tree, first = sequences.tree, sequences.tree.matchups[0]
        player, mass = sequences.player, first.mass(sequences.player, exact=False)
        for node in tree.endings:
            own = np.array(node.payoffs[player]) / unit(tree, player)
            paid = np.array(node.payoffs[opposing.player].to_payer) / unit(tree, opposing.player)
            reach = other.values[opposing.before(node)] / first.mass(opposing.player, exact=False)
            [worths] = tree.matchup_at(node).worths(player, reach[np.newaxis], [Payoff(*(own - paid))])
            cost[sequences.before(node)] += worths / mass / float(first.chance)
        return cost

    def _signs(self, most_loss: float) -> Indices:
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
