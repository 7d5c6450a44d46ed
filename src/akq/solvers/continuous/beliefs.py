"""On a line that the opponent never takes, a range of theirs to which the play there is a best reply.

The play is the equilibrium's own, which deters the line. Of the ranges that would make it right at every
number, the one assumed is that of the hands which give up least by coming.
"""

from dataclasses import replace

import numpy as np

from akq.model.belief import Belief, Beliefs
from akq.model.evaluation import Evaluation
from akq.model.numbers import Number, Vector, filled
from akq.model.rules import opponent
from akq.model.strategy import Lock, reaches
from akq.model.switches import spans_of
from akq.model.tree import Node
from akq.solvers.continuous.bands import Bands, Play
from akq.solvers.continuous.pattern import plans
from akq.solvers.lp.highs import Guesser
from akq.solvers.lp.program import FIXED, NONNEGATIVE, Entries, Program, added
from akq.solvers.lp.vertex import Vertex, infeasible
from akq.solvers.rare.line import cut_off, renumbered


def beliefs(play: Play) -> Beliefs:
    """Hands that never come have replied to anyone. Those that do have no belief where no range will do."""
    evaluation, tree = Evaluation(play.tree, play.profile), play.tree
    found: dict[int, tuple[Belief, ...]] = {}
    for top in tree.decisions:
        other = opponent(top.player)
        is_unanswered = top.id not in found and not evaluation.reach(other, top).any()
        if not (is_unanswered and evaluation.reach(top.player, top).any()):
            continue
        if (assumed := _making_it_right(play, top, evaluation)) is None:
            continue
        onward = reaches(tree, play.profile, other, top, assumed)
        for node in tree.decisions_of(top.player, top):
            if onward[node.id].any() and (coming := evaluation.reach(top.player, node) != 0).any():
                found[node.id] = (Belief(coming, onward[node.id]),)
    for node in tree.decisions:
        opposing = evaluation.reach(opponent(node.player), node)
        absent = evaluation.reach(node.player, node) == 0
        if absent.any() and not opposing.any():
            found[node.id] = (*found.get(node.id, ()), Belief(absent, filled(len(opposing), 1, exact=True)))
    return found


def _making_it_right(play: Play, top: Node, evaluation: Evaluation) -> Vector | None:
    """The opponent's reach. They play on as they would have, and only the hands that they start with vary."""
    tree, player, other = cut_off(play.tree, top), top.player, opponent(top.player)
    profile, locks = renumbered(play.profile, top, tree), renumbered(play.locks, top, tree)
    for node in tree.decisions_of(other):
        locks[node.id] = Lock(np.ones(profile[node.id].shape, dtype=bool), profile[node.id])
    bands = Bands(tree, locks, np.ones(len(spans_of(tree).cuts), dtype=bool), [other])

    plan = plans(Play(tree, locks, profile))[player].reshape(-1, tree.hands(player))
    played = (plan * evaluation.reach(player, top)).ravel() != 0
    signs = bands.program.signs.copy()
    signs[bands.shortfalls[player][:, played]] = FIXED
    signs[bands.surpluses[other]] = NONNEGATIVE
    # Only the proportions matter, so the range is made small enough for any one span to supply all of it.
    starting, masses = bands.plans[other][: tree.hands(other)], bands.sequences[other].mass
    program = _adding_up(replace(bands.program, signs=signs), starting, masses.min())

    guess = Guesser(program).optimum(program.signs, -_given_up(play, top, evaluation))
    if not guess or len(infeasible(point := Vertex(program, guess.basis).point, program.signs)):
        return None
    shares = point[starting] / masses
    reach: Vector = shares / shares.max()
    return reach


def _adding_up(program: Program, columns: Vector, amount: Number) -> Program:
    total = Entries(np.full(len(columns), program.height), columns, filled(len(columns), 1, exact=True))
    bounds = np.concatenate([program.bounds, np.array([amount])])
    return Program(added([program.matrix, total]), bounds, np.append(program.signs, FIXED))


def _given_up(play: Play, top: Node, evaluation: Evaluation) -> Vector:
    """The EV that each of the opponent's hands forgoes on the way to a node."""
    other = opponent(top.player)
    best = evaluation.prospects[other].best(play.locks)
    forgone = np.zeros(play.tree.hands(other))
    for node, action in play.tree.path(top):
        if node.decided_by(other):
            forgone += (best[node.id] - best[node.children[action]]).astype(float)
    per_hand: Vector = forgone / spans_of(play.tree).mass(other, exact=False)
    return per_hand
