"""How far each frequency may move while the strategy stays an equilibrium.

A player's equilibrium strategies are the optimal face of their linear program, hopeless actions included.
A frequency is the ratio of two of its variables, so each end of its interval is a linear-fractional program,
solved exactly by Dinkelbach's method. Hands that are alike move together.

Where payoffs do not cancel, equilibria cannot be mixed and matched. The face is then the strategies that make
an equilibrium with the one that the opponent is shown to play.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from akq import progress
from akq.analysis.decision import Study, kept
from akq.model.alike import merge_alike
from akq.model.numbers import ONE, ZERO, Indices, Number, Vector, filled, ratio
from akq.model.rules import PLAYERS, opponent
from akq.model.tree import Node
from akq.solvers.exact import optimal_faces
from akq.solvers.lp.dictionary import Dictionary
from akq.solvers.lp.factors import Sparse
from akq.solvers.lp.optimise import Face, maximise
from akq.solvers.lp.program import FIXED
from akq.solvers.nash import face_facing
from akq.solvers.sequence_form import Sequences, problems

Interval = tuple[Number, Number]
# Every interval of a tree this small is found in about a second, and of one twice the size if it is shallow.
AFFORDABLE_CELLS, FEW_DECISIONS = 1500, 4
REDUCED_CELLS = 3000  # up to which a face is reduced once. In a larger game, few intervals are asked for


class _Direction(NamedTuple):
    """A way to push a frequency."""

    sign: int
    limit: int  # past which no frequency goes


UP, DOWN = _Direction(sign=1, limit=1), _Direction(sign=-1, limit=0)


class Slide(NamedTuple):
    """A frequency that moves at a steady rate from one end of a family of equilibria to the other."""

    node: Node
    action: int
    hands: list[int]  # which are alike
    start: Number
    end: Number


class Freedom:
    """The free intervals of an exactly solved game, each worked out when first asked for."""

    def __init__(self, study: Study) -> None:
        self._merged, self._profile = merge_alike(study.tree, study.locks), study.profile

    @staticmethod
    def affordable(study: Study, cells: int = AFFORDABLE_CELLS) -> bool:
        if study.tree.continuous:  # a span that may move as a whole says nothing of where a threshold may
            return False
        shallow = len(study.tree.decisions) <= FEW_DECISIONS
        most = 2 * cells if shallow else cells
        return study.exact and merge_alike(study.tree, study.locks).tree.cells <= most

    @cached_property
    def _players(self) -> list["_Equilibria"]:
        both = problems(self._merged.tree, self._merged.locks)
        if self._merged.tree.zero_sum:
            faces = list(optimal_faces(both))
        else:
            plans = [problem.sequences.plan(self._merged.gather(self._profile)) for problem in both]
            faces = [face_facing(both, player, plans[opponent(player)]) for player in PLAYERS]
        form = Dictionary if self._merged.tree.cells <= REDUCED_CELLS else _WholeFace
        return [
            _Equilibria(problem.sequences, form(face, problem.sequences.size))
            for problem, face in zip(both, faces, strict=True)
        ]

    @property
    def work(self) -> int:
        """The effort so far: linear programs solved, times their size."""
        return sum(player.solved for player in self._players) * self._merged.tree.cells

    def prepare(self, asked: Iterable[tuple[Node, list[int]]]) -> None:
        """Settle at a stroke the many intervals that end at 0 or 1, before asking about these hands."""
        wanted = [(node, self._merged.classes[node.player][hands]) for node, hands in asked]
        for player in PLAYERS:
            self._players[player].prepare([(node, hands) for node, hands in wanted if node.player == player])

    def interval(self, node: Node, action: int, hand: int) -> Interval | None:
        """The lowest and highest frequency over the equilibria in which the hand's own play reaches the
        node, or None if there are none."""
        return self._players[node.player].interval(node, action, self._merged.classes[node.player][hand])

    def one_family(self, player: int, most: int) -> list[Slide]:
        """Every free frequency, if the player's equilibria lie on one line and at most so many move along it.

        Checks and folds are left out, since they have whatever is left.
        """
        equilibria, slides = self._players[player], []
        start, end = equilibria.far_apart()
        for node in self._merged.tree.decisions_of(player):
            before, after = equilibria.sequences.before(node), equilibria.sequences.after(node)
            first, last = (ratio(plan[after], plan[before]) for plan in (start, end))
            moves = (first != last) & (start[before] != 0) & (end[before] != 0)
            if (moves & (start[before] != end[before])).any():
                return []  # a ratio of two things that both move does not move steadily
            for action, merged in np.argwhere(moves).tolist():
                if action != node.passive:
                    hands = np.flatnonzero(self._merged.classes[player] == merged).tolist()
                    slides.append(Slide(node, action, hands, first[action, merged], last[action, merged]))
        return slides if 0 < len(slides) <= most and equilibria.all_in_line(start, end) else []


@kept
def freedom_of(study: Study) -> Freedom:
    """A study's free intervals, shared so that no linear program is solved twice."""
    return Freedom(study)


class _WholeFace:
    """What a `Dictionary` does, for a game too large for one: each cost goes to the whole program."""

    def __init__(self, face: Face, size: int) -> None:
        self._vertex, self._signs, self._size = face.vertex, face.signs.copy(), size

    @property
    def point(self) -> Vector:
        return self._vertex.point[: self._size]

    def pin(self, variables: list[int]) -> None:
        self._signs[variables] = FIXED

    def maximise(self, cost: Sparse) -> bool:
        in_full = filled(len(self._signs), 0, exact=True)
        in_full[list(cost)] = list(cost.values())
        before, self._vertex = self._vertex, maximise(Face(self._vertex, self._signs), in_full).vertex
        return self._vertex is not before


class _Equilibria:
    """One player's optimal face, and the extreme frequencies seen so far on it.

    A variable's *frequency* is its share of its parent: the sequence that leads to the same decision.
    """

    def __init__(self, sequences: Sequences, face: Dictionary | _WholeFace) -> None:
        self.sequences, self.face, self.solved = sequences, face, 0
        self.parent = np.arange(sequences.size)
        for node in sequences.tree.decisions_of(sequences.player):
            self.parent[sequences.after(node)] = sequences.before(node)
        self.mass = np.tile(sequences.mass, sequences.size // sequences.hands)
        # Both start beyond any frequency, so that the first one seen replaces them.
        self.lowest = filled(sequences.size, 2, exact=True)
        self.highest = filled(sequences.size, -1, exact=True)
        self.settled: set[tuple[int, _Direction]] = set()  # the variables that can go no further that way
        self._plan = filled(sequences.size, 0, exact=True)
        self._note_extremes()
        self._pin_unplayed()

    def prepare(self, wanted: list[tuple[Node, Indices]]) -> None:
        """Push many frequencies together: the first action of every decision, then the second, and so on."""
        by_action: dict[int, list[int]] = defaultdict(list)
        for node, hands in wanted:
            variables = self.sequences.after(node)[:, hands]
            played = self.highest[variables] > 0
            has_a_choice = played.sum(axis=0) > 1
            for action, row in enumerate(variables):
                by_action[action] += row[played[action] & has_a_choice].tolist()
        for variables_of_action in by_action.values():
            for direction in (UP, DOWN):
                self._push_together(np.unique(np.array(variables_of_action, dtype=np.intp)), direction)

    def interval(self, node: Node, action: int, hand: int) -> Interval | None:
        variables = self.sequences.after(node)[:, hand].tolist()
        played = [each for each in variables if self.highest[each] > 0]
        variable = variables[action]
        if not played:
            return None
        if variable not in played:
            return ZERO, ZERO
        if len(played) == 1:
            return ONE, ONE
        # Of two actions, each is the other's complement, and the extremes seen for one are seen for both.
        pushed = played[-1] if len(played) == 2 else variable
        for direction in (UP, DOWN):
            self._push_alone(pushed, direction)
        return self.lowest[variable], self.highest[variable]

    def far_apart(self) -> tuple[Vector, Vector]:
        """The plans at the two extremes of a cost with no pattern in it: the ends, if the face is a line."""
        cost = {variable: ONE * pow(7, variable, 1009) for variable in range(self.sequences.size)}
        self._maximise(_negated(cost))
        start = self._plan
        self._maximise(cost)
        return start, self._plan

    def all_in_line(self, start: Vector, end: Vector) -> bool:
        """Whether every plan lies on the line through these two: all variables keep step with one."""
        step = end - start
        leader = int(np.flatnonzero(step)[0])
        for variable in np.flatnonzero(self.highest > 0).tolist():
            if variable == leader:
                continue
            gap = {variable: step[leader], leader: -step[variable]}
            if any(self._maximise(cost) != _worth(cost, start) for cost in (gap, _negated(gap))):
                return False
        return True

    def _pin_unplayed(self) -> None:
        """Find every sequence that some equilibrium plays. The rest are zero throughout the face."""
        while unseen := np.flatnonzero(self.highest <= 0).tolist():
            if self._maximise({variable: 1 / self.mass[variable] for variable in unseen}) == 0:
                self.face.pin(unseen)
                return

    def _push_together(self, variables: Indices, direction: _Direction) -> None:
        """Push frequencies to their limit, for as long as one program does the work of two or more."""
        furthest = self._furthest(direction)
        short = variables[furthest[variables] != direction.limit]
        while len(short) > 1:
            # Each variable less the rest of its parent, so that the cost is greatest at the limit.
            cost: Sparse = defaultdict(int)
            for variable in short.tolist():
                weight = direction.sign / self.mass[variable]
                cost[variable] += 2 * weight
                cost[self.parent[variable]] -= weight
            self._maximise(cost)
            arrived = furthest[short] == direction.limit
            if arrived.sum() < 2:
                return
            short = short[~arrived]

    def _push_alone(self, variable: int, direction: _Direction) -> None:
        """Dinkelbach's method: seek a plan that beats the furthest frequency seen, until there is none."""
        furthest = self._furthest(direction)
        while (variable, direction) not in self.settled and furthest[variable] != direction.limit:
            cost = {
                variable: direction.sign * ONE,
                self.parent[variable]: -direction.sign * furthest[variable],
            }
            if self._maximise(cost) == 0:
                self.settled.add((variable, direction))

    def _maximise(self, cost: Sparse) -> Number:
        """Move to where this cost of the plan is greatest, and return it."""
        self.solved += 1
        progress.report(f"Finding what is free: linear program {self.solved:,}")
        if self.face.maximise(cost):
            self._note_extremes()
        return _worth(cost, self._plan)

    def _note_extremes(self) -> None:
        plan = self.face.point
        has_moved, self._plan = plan != self._plan, plan
        changed = np.flatnonzero(has_moved | has_moved[self.parent])
        reached = changed[plan[self.parent[changed]].astype(bool)]
        frequencies = plan[reached] / plan[self.parent[reached]]
        self.lowest[reached] = np.minimum(self.lowest[reached], frequencies)
        self.highest[reached] = np.maximum(self.highest[reached], frequencies)

    def _furthest(self, direction: _Direction) -> Vector:
        return self.highest if direction == UP else self.lowest


def _worth(cost: Sparse, plan: Vector) -> Number:
    return sum((weight * plan[variable] for variable, weight in cost.items()), ZERO)


def _negated(cost: Sparse) -> Sparse:
    return {variable: -weight for variable, weight in cost.items()}
