"""The arithmetic of rare lines in fractions, where each line is a linear program of its own."""

import numpy as np

from akq.model.evaluation import ending_batches
from akq.model.numbers import Vector, filled
from akq.model.rules import PLAYERS, opponent
from akq.model.strategy import Lock
from akq.solvers.rare.deterrence import Appraisal, Deterrence, Deterrent
from akq.solvers.rare.forest import Forest
from akq.solvers.rare.line import Line, cut_off, deterrents, renumbered

SETTING_UP, CELL_WORK = 3000, 75  # in microseconds: what a line takes, and each hand at each of its nodes


class InFractions:
    def work(self, forest: Forest) -> int:
        hands = sum(map(forest.tree.hands, PLAYERS))
        return SETTING_UP * len(forest.tops) + CELL_WORK * hands * len(forest.nodes)

    def appraise(self, forest: Forest, player: int, opposing: Vector) -> Appraisal:
        tree, side, their_side = forest.tree, forest.sides[player], forest.sides[opponent(player)]
        worths = filled((len(side.actions), tree.hands(player)), 0, exact=True)
        arrives = np.count_nonzero(opposing, axis=1) > 0
        reached = forest.nodes[arrives[their_side.leading_to(forest.nodes)]]
        for matchup, endings in ending_batches(tree, [tree.nodes[at] for at in reached.tolist()]):
            nodes, payoffs = (
                np.array([node.id for node in endings]),
                [node.payoffs[player] for node in endings],
            )
            reach = opposing[their_side.leading_to(nodes)]
            np.add.at(worths, side.leading_to(nodes), matchup.worths(player, reach, payoffs))
        facing = opposing[their_side.leading_to(side.nodes)]
        chances = forest.ask(side.nodes, lambda at, reach: at.total(player, reach), facing)
        return Appraisal(worths, chances)

    def deter(self, deterrence: Deterrence, attempt: int) -> Deterrent:
        forest = deterrence.forest
        mixes = [filled(lock.fixed.shape, 0, exact=True) for lock in deterrence.locks]
        intruding = filled(deterrence.limits.shape, 0, exact=True)
        tables, locks = {}, {}  # by decision
        for side, mix, lock in zip(forest.sides, mixes, deterrence.locks, strict=True):
            for node, first, count in zip(side.nodes.tolist(), side.firsts, side.counts, strict=True):
                actions = slice(first, first + count)
                tables[node] = mix[actions]
                if lock.fixed[actions].any():
                    locks[node] = Lock(lock.fixed[actions], lock.frequency[actions])
        lines, tops = [], [forest.tree.nodes[node] for node in forest.tops]
        terms = deterrence.defending, deterrence.limits, deterrence.may_come, deterrence.chances
        for top, *own in zip(tops, *terms, strict=True):
            tree = cut_off(forest.tree, top)
            lines.append(Line(tree, renumbered(locks, top, tree), *own))
        for at, found in enumerate(deterrents(lines)):
            if found:
                profile, intruding[at] = found
                for node, mix in profile.items():
                    tables[tops[at].id + node][:] = mix
        return Deterrent(mixes, intruding)
