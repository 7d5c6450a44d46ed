"""Who sits across the table: a fixed strategy, or one that adapts to what it sees."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from akq.model.evaluation import Evaluation
from akq.model.numbers import Vector, ratio
from akq.model.rules import opponent
from akq.model.strategy import Profile, reaches
from akq.model.tree import Node, Tree
from akq.study.decision import Decision, Study
from akq.study.groups import Group, grouped
from akq.study.leaks import counter

MOST_CLASSES = 8
PRIOR_HANDS = 4  # the equilibrium counts as this many sightings of each class of hand at each decision
DOUBT = 0.1  # how readily a hidden hand is believed to have left the equilibrium
HALF_TRUST_HANDS, MOST_TRUST = 20, 0.8  # how fast, and how far, play moves to the best response
RETHINK_CELLS = 100_000  # a tree with k times as many cells is rethought every k hands


class Seen(NamedTuple):
    """All that the opponent knows of a finished hand."""

    seat: int  # the player's
    ending: Node
    own: int  # the opponent's hand
    shown: int | None  # the player's, if there was a showdown


class Opponent:
    """Plays its half of a profile, whichever seat the player takes."""

    def __init__(self, solution: Study, profile: Profile) -> None:
        self.solution, self.profile = solution, profile
        self._answers: dict[int, Study] = {}

    def answered(self, seat: int) -> Study:
        """The opponent as it plays now, against a best response from the player's seat."""
        if self.profile is self.solution.profile:
            return self.solution
        if seat not in self._answers:
            self._answers[seat] = countered(self.solution, self.profile, opponent(seat))
        return self._answers[seat]

    def observe(self, seen: Seen) -> None:
        """A fixed strategy learns nothing."""

    def rethink(self, seat: int) -> None:
        """Nor does it change between hands."""


class Adaptive(Opponent):
    """Counts what the player does, and moves from the equilibrium towards the best response to that."""

    def __init__(self, solution: Study) -> None:
        solution = in_floats(solution)
        super().__init__(solution, solution.profile)
        self.tree = solution.tree
        self.hands_seen, self._thought_at = [0, 0], [0, 0]  # by the player's seat
        self._counts: dict[int, Vector] = {}  # by decision id: [action, hand]
        self._classes: dict[int, list[Group]] = {}
        self._model = dict(solution.profile)  # how the player is believed to play

    def observe(self, seen: Seen) -> None:
        self.hands_seen[seen.seat] += 1
        taken = decisions_on_line(self.tree, seen.ending, seen.seat)
        belief = self._belief(seen, taken)
        for node, action in taken:
            usual = self.solution.profile[node.id]
            if node.id not in self._counts:
                self._counts[node.id] = np.zeros_like(usual)
                self._classes[node.id] = classes(self.solution.at(node))
            self._counts[node.id][action] += belief
            self._model[node.id] = model = usual.copy()
            # A river has too many hands to learn one by one, so each stands for its class.
            for _, hands, _ in self._classes[node.id]:
                counts = self._counts[node.id][:, hands].sum(axis=1, keepdims=True)
                model[:, hands] = (PRIOR_HANDS * usual[:, hands] + counts) / (PRIOR_HANDS + counts.sum())

    def rethink(self, seat: int) -> None:
        hands, other = self.hands_seen[seat], opponent(seat)
        if hands - self._thought_at[seat] <= self.tree.cells // RETHINK_CELLS:
            return
        usual = self.solution.profile
        best = counter(Evaluation(self.tree, self._model), usual, seat)
        trust = min(hands / (hands + HALF_TRUST_HANDS), MOST_TRUST)
        # Weighting by reach is the same as choosing one of the two strategies at the start of each hand.
        arrives, blend = reaches(self.tree, best or usual, other), {}
        for node in self.tree.decisions_of(other):
            bold = trust * arrives[node.id]
            share = ratio(bold, bold + (1 - trust) * self.solution.evaluation.reach(other, node))
            blend[node.id] = usual[node.id] + share * (best[node.id] - usual[node.id])
        self.profile, self._thought_at[seat] = {**self.profile, **blend}, hands
        self._answers.pop(seat, None)

    def _belief(self, seen: Seen, taken: list[tuple[Node, int]]) -> Vector:
        """The chance that the player held each hand. One that was not shown is inferred from its actions."""
        if seen.shown is not None:
            return _only(seen.shown, self.tree.hands(seen.seat))
        own = _only(seen.own, self.tree.hands(opponent(seen.seat)))
        belief = self.tree.matchups[seen.ending.matchup].total(seen.seat, own).clip(min=0)
        for node, action in taken:
            belief *= (1 - DOUBT) * self._model[node.id][action] + DOUBT / len(node.actions)
        return ratio(belief, belief.sum())


def _only(hand: int, hands: int) -> Vector:
    return np.where(np.arange(hands) == hand, 1.0, 0.0)


def decisions_on_line(tree: Tree, node: Node, player: int) -> list[tuple[Node, int]]:
    """The player's decisions on the way to a node, the latest first, each with the action taken."""
    found = []
    while parent := tree.parents.get(node.id):
        if parent.kind == "decision" and parent.player == player:
            found.append((parent, parent.children.index(node.id)))
        node = parent
    return found


def classes(decision: Decision) -> list[Group]:
    """A range in a few classes: hand by hand if it is short, else by made hand or by the actions taken."""
    keys: dict[int, Hashable] = {
        h: tuple(decision.plays[:, h]) for h in np.flatnonzero(decision.held).tolist()
    }
    return grouped(decision.study.rules, decision.player, keys, MOST_CLASSES)


def in_floats(study: Study) -> Study:
    if not study.exact:
        return study
    profile = {at: mix.astype(float) for at, mix in study.profile.items()}
    return Study(study.rules, Evaluation(study.tree, profile), {})


def countered(solution: Study, profile: Profile, player: int) -> Study:
    """One player's half of a profile, against the best response that stays nearest to the solution."""
    answer = counter(Evaluation(solution.tree, profile), solution.profile, player)
    return Study(solution.rules, Evaluation(solution.tree, {**profile, **answer}), {})
