"""What strategies earn, and the best reply to one. Written once, for exact and floating numbers alike.

A hand's *worth* at a node is its net chips from there, times the chance that it is dealt and that the
opponent and the public cards come this way. Worths add: the root's, over all hands, make the value.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import numpy as np

from akq.model.matchup import Matchup
from akq.model.numbers import Mask, Number, Vector, filled, is_exact
from akq.model.payoffs import value_to
from akq.model.rules import HERO, PLAYERS, VILLAIN, opponent
from akq.model.strategy import Lock, Locks, Profile, reaches
from akq.model.switches import BestResponse, best_along
from akq.model.tree import Node, Tree

Worths = dict[int, Vector]  # by node id, then by hand
FLOAT_TIE = 1e-12  # in floating point, worths this close in proportion are equal
_BATCH = 8000  # numbers in one batch: enough to hide NumPy's overhead, and few enough to stay in the cache


def value_of(worths: Worths) -> Number:
    """The player's net chips per hand: the worths at the root, added up."""
    value: Number = worths[0].sum()
    return value


def ending_batches(tree: Tree, nodes: Sequence[Node]) -> Iterator[tuple[Matchup, list[Node]]]:
    """The folds and showdowns among these nodes, in batches of one kind and matchup."""
    alike: dict[tuple[int, str], list[Node]] = defaultdict(list)
    for node in nodes:
        if node.is_ending:
            alike[node.matchup, node.kind].append(node)
    step = 1 + _BATCH // (tree.hands(HERO) + tree.hands(VILLAIN))
    for (at, _), endings in alike.items():
        for start in range(0, len(endings), step):
            yield tree.matchups[at], endings[start : start + step]


class Prospects:
    """What one player's hands can earn against an opponent who arrives at each node so often.

    Its `nodes` are those that worths are wanted for, with all below them: by default, all that are reached.
    A stack of opponents, as [opponent, hand], may be met at once by `following`, or by `best` with no locks.
    """

    def __init__(
        self, tree: Tree, opposing: dict[int, Vector], player: int, nodes: Sequence[Node] = ()
    ) -> None:
        self.tree, self.opposing, self.player = tree, opposing, player
        self.nodes = nodes or tree.subtree(tree.nodes[min(opposing)])
        self.exact = is_exact(opposing[self.nodes[0].id])

    @classmethod
    def against(cls, tree: Tree, profile: Profile, player: int) -> "Prospects":
        """The player's prospects against the opponent's half of a profile."""
        return cls(tree, reaches(tree, profile, opponent(player)), player)

    def chance(self, node: Node) -> Vector:
        """What divides a worth at this node to make an EV: the chance of getting here by others' doing."""
        return self.tree.matchup_at(node).total(self.player, self.opposing[node.id])

    def opposed(self, node: Node) -> Mask:
        """The hands that have any opponent at this node: where `chance` is not zero."""
        return self.tree.matchup_at(node).faces(self.player, self.opposing[node.id] != 0)

    @cached_property
    def endings(self) -> dict[int, Vector]:
        """The worths at each fold and showdown."""
        worths: Worths = {}
        for matchup, batch in ending_batches(self.tree, self.nodes):
            opposing = np.array([self.opposing[node.id] for node in batch])
            stacked = matchup.worths(self.player, opposing, [node.payoffs[self.player] for node in batch])
            worths.update(zip((node.id for node in batch), stacked, strict=True))
        return worths

    def following(self, profile: Profile) -> Worths:
        """The worths if the player follows their half of `profile`."""
        is_stack = self.opposing[self.nodes[0].id].ndim > 1
        return back_up([self], lambda node, _: profile[node.id][:, None] if is_stack else profile[node.id])[0]

    def best(self, locks: Locks) -> Worths:
        """The worths if the player does the best that the locks allow."""
        if self.tree.continuous:
            return self._best_along(locks).worths

        def decide(node: Node, options: list[Vector]) -> Vector:
            if node.id in locks:
                return best_mix(options, locks[node.id])
            chosen: Mask = np.equal.outer(np.arange(len(node.actions)), options[0].argmax(axis=0))
            return chosen

        return back_up([self], decide)[0]

    def switches(self, locks: Locks) -> list[Number]:
        """In a continuous game, the numbers within spans at which that play changes action."""
        return self._best_along(locks).switches

    def _best_along(self, locks: Locks) -> BestResponse:
        return best_along(self.tree, self.nodes, self.player, self.opposing, self.endings, locks)


def back_up(against: Sequence[Prospects], decide: Callable[[Node, list[Vector]], Vector]) -> list[Worths]:
    """Work one player's worths back from the endings to the root, against each of several opponents.

    At each of the player's decisions, `decide` is given the worths by [action, hand] against each opponent,
    and returns the mix to play.
    """
    player = against[0].player
    worths = [dict(each.endings) for each in against]
    for node in reversed(against[0].nodes):
        if node.children:
            options = [np.array([worth[child] for child in node.children]) for worth in worths]
            if node.decided_by(player):
                mix = decide(node, options)
                options = [option * mix for option in options]
            for worth, option in zip(worths, options, strict=True):
                worth[node.id] = option.sum(axis=0)
    return worths


def best_actions(options: Sequence[Vector], allowed: Mask) -> Mask:
    """The allowed actions that are worth most against the first opponent, with ties left to the next."""
    for worth in options:
        top = np.where(allowed, worth, worth.min(axis=0)).max(axis=0)
        allowed = allowed & (worth >= (top if is_exact(worth) else top - FLOAT_TIE * np.abs(top)))
    return allowed


def best_free(options: Vector, lock: Lock | None) -> Vector:
    """By hand, the most that any action is worth which the lock leaves free."""
    free = np.where(lock.fixed, options.min(axis=0), options) if lock else options
    best: Vector = free.max(axis=0)
    return best


def best_mix(options: Sequence[Vector], lock: Lock | None) -> Vector:
    """Give all that the lock leaves free to the best action, or to the most passive of the best."""
    actions, hands = options[0].shape
    best = best_actions(options, ~lock.fixed if lock else np.ones((actions, hands), dtype=bool))
    mix = filled((actions, hands), 0, is_exact(options[0]))
    mix[best.argmax(axis=0), np.arange(hands)] += 1
    return lock.around(mix) if lock and lock.frequency.any() else mix


class Evaluation:
    """A profile and what it earns. Each part is worked out when first asked for."""

    def __init__(self, tree: Tree, profile: Profile) -> None:
        self.tree, self.profile = tree, profile
        self.prospects = [Prospects.against(tree, profile, player) for player in PLAYERS]
        self.exact = self.prospects[HERO].exact

    def reach(self, player: int, node: Node) -> Vector:
        """How often the player's own actions bring each hand to this node."""
        return self.prospects[opponent(player)].opposing[node.id]

    @cached_property
    def worths(self) -> list[Worths]:
        """By player, when both follow the profile."""
        return [prospects.following(self.profile) for prospects in self.prospects]

    @cached_property
    def value(self) -> Number:
        """Hero's net chips per hand."""
        return value_of(self.prospects[HERO].following(self.profile))

    def value_to(self, player: int) -> Number:
        """The player's own net chips per hand."""
        if player == HERO or self.tree.zero_sum:
            return value_to(player, self.value)
        return value_of(self.worths[player])

    def best_value(self, player: int, locks: Locks) -> Number:
        """The player's own net chips per hand from a best response."""
        return value_of(self.prospects[player].best(locks))

    def exploitability(self, locks: Locks) -> Number:
        """Half of what the two players could gain by deviating alone. Zero exactly at an equilibrium."""
        both = self.best_value(HERO, locks) + self.best_value(VILLAIN, locks)
        if not self.tree.zero_sum:
            both -= self.value_to(HERO) + self.value_to(VILLAIN)
        return both / 2 if self.exact else max(float(both) / 2, 0.0)
