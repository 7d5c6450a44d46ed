"""Forced choices: the actions that can be ruled out without any arithmetic, in the order they fall.

An action is dominated if another does at least as well against every hand that can be there, whatever that
hand does next among the choices not yet ruled out, and sometimes better. Hands are compared in classes that
have the same choices left, and by whether they win, tie or lose, so no pair of hands is ever listed.

"Better" is always by the player's own payoffs, so all this holds with rake or prizes too.
"""

from collections.abc import Iterator
from itertools import permutations
from typing import Literal, NamedTuple

import numpy as np

from akq.analysis.decision import Study, kept
from akq.model.hopeless import hopeless_actions
from akq.model.numbers import Indices, Mask, Vector
from akq.model.payoffs import TIE
from akq.model.rules import opponent
from akq.model.strategy import shape
from akq.model.tree import Node

Reason = Literal[
    "cannot lose",
    "cannot win",
    "tie is raked",
    "bet gains nothing",
    "bet is free",
    "no folds",
    "never better",
]
SEARCHED_NODES = 3000  # in a larger tree, only the hopeless actions are ruled out


class Ruling(NamedTuple):
    node: Node
    action: int  # ruled out
    hands: list[int]
    better: int
    reason: Reason
    left: tuple[int, ...]  # the actions that these hands still have


class Forced(NamedTuple):
    rulings: list[Ruling]
    open: dict[int, Mask]  # by decision id, the actions left to each hand that can still get there


class _Bounds(NamedTuple):
    """What a player can get from some node on. Each is a payoff's rank, by [opposing class, result]."""

    most: Vector
    least_if_passive: Vector  # by checking and folding from there
    least_if_staying: Vector  # by checking and calling


@kept
def forced_choices(study: Study) -> Forced:
    """Only actions that the solution never takes are ruled out, so the two always agree."""
    search = _Search(study)
    if not study.locks:  # a lock can make anything right
        search.rule_out_hopeless()
        if len(study.tree.nodes) <= SEARCHED_NODES:
            search.rule_out_dominated()
    still_open = {
        node.id: search.allowed[node.id] & search.present(node.player, node) for node in study.tree.decisions
    }
    return Forced(search.rulings, still_open)


class _Search:
    def __init__(self, study: Study) -> None:
        self.study, self.tree = study, study.tree
        self.allowed = {node.id: np.ones(shape(self.tree, node), dtype=bool) for node in self.tree.decisions}
        self.rulings: list[Ruling] = []
        nets = {net for node in self.tree.endings for payoff in node.payoffs for net in payoff}
        self.rank = {net: place for place, net in enumerate(sorted(nets))}  # only their order matters

    def present(self, player: int, node: Node) -> Mask:
        """The hands whose remaining choices can bring them to a node."""
        hands = self.tree.matchup_at(node).live[player]
        for earlier, action in self.tree.path(node):
            if earlier.decided_by(player):
                hands = hands & self.allowed[earlier.id][action]
        return hands

    def rule_out(self, node: Node, action: int, hands: Mask, better: int, reason: Reason) -> None:
        """Strike an action, with one ruling for each set of choices that this leaves the hands."""
        allowed = self.allowed[node.id]
        allowed[action, hands] = False
        places = np.flatnonzero(hands)
        for alike in _classes(allowed[:, places]):
            members = places[alike].tolist()
            left = tuple(np.flatnonzero(allowed[:, members[0]]).tolist())
            self.rulings.append(Ruling(node, action, members, better, reason, left))

    def rule_out_hopeless(self) -> None:
        for at, hopeless in hopeless_actions(self.tree).items():
            node = self.tree.nodes[at]
            dealt = self.tree.matchup_at(node).dealt(node.player)
            folds, calls = hopeless[node.fold] & dealt, hopeless[node.stay] & dealt
            can_tie = np.any([each.rivals[node.player][TIE] for each in self.tree.runouts(node)], axis=0)
            self.rule_out(node, node.fold, folds, node.stay, "cannot lose")
            self.rule_out(node, node.stay, calls & ~can_tie, node.fold, "cannot win")
            self.rule_out(node, node.stay, calls & can_tie, node.fold, "tie is raked")

    def rule_out_dominated(self) -> None:
        """Work from the last decisions to the first, again and again until nothing more falls."""
        backwards = [node for node in reversed(self.tree.decisions) if not self.tree.cards_to_come(node)]
        waiting = {node.id for node in backwards}
        while waiting:
            for node in backwards:
                if node.id in waiting:
                    waiting.remove(node.id)
                    known = len(self.rulings)
                    self._compare_actions(node)
                    if len(self.rulings) > known:
                        waiting |= self._affected_by(node)

    def _affected_by(self, node: Node) -> set[int]:
        """The decisions where a ruling here may let another fall: this one, and those before and after it."""
        related = [*self.tree.subtree(node), *(branch.node for branch in self.tree.path(node))]
        return {each.id for each in related if each.kind == "decision" and not self.tree.cards_to_come(each)}

    def _compare_actions(self, node: Node) -> None:
        player, allowed = node.player, self.allowed[node.id]
        avoided = self.present(player, node) & allowed & ~self.study.at(node).plays
        if not avoided.any():
            return
        opposing = self.present(opponent(player), node)
        classes = self._opposing_classes(node, opposing)
        # [hand, opposing class, result]: whether the two can meet with that result
        meets = np.array(self.tree.matchup_at(node).meets(player, opposing & classes)).T

        def ever(holds: Mask) -> Mask:
            """The hands that can meet some class with some result of which this holds."""
            return np.asarray((meets & holds).any(axis=(1, 2)))

        examples = classes.argmax(axis=1)
        bounds = [self._bounds(self.tree.nodes[child], player, examples) for child in node.children]
        contested = meets.any(axis=(1, 2))
        for worse, better in permutations(range(len(node.actions)), 2):
            candidates = contested & allowed[worse] & allowed[better] & avoided[worse]
            if not candidates.any():
                continue
            struck, rival = bounds[worse], bounds[better]
            # The better action needs just one way of playing on that is safe whatever the hand is up against.
            safe_if_passive = ~ever(rival.least_if_passive < struck.most)
            safe_if_staying = ~ever(rival.least_if_staying < struck.most)
            can_gain = ever(rival.most > np.minimum(struck.least_if_passive, struck.least_if_staying))
            dominated = candidates & (safe_if_passive | safe_if_staying) & can_gain
            if dominated.any():
                for reason, fits in self._reasons(node, worse, better, opposing):
                    self.rule_out(node, worse, dominated & fits, better, reason)
                    dominated = dominated & ~fits

    def _opposing_classes(self, node: Node, opposing: Mask) -> Mask:
        """The opponent's hands, sorted by whether they can be here and by the choices that they have left."""
        other = opponent(node.player)
        choices = [self.allowed[reply.id] for reply in self.tree.subtree(node) if reply.decided_by(other)]
        return _classes(np.vstack([opposing, *choices]))

    def _bounds(self, node: Node, player: int, examples: Indices) -> _Bounds:
        """The player's bounds from a node, given one opposing hand as an example of each class."""
        if node.is_ending:
            ranks = np.array([[self.rank[net] for net in node.payoffs[player]]] * len(examples))
            return _Bounds(ranks, ranks, ranks)
        below = [self._bounds(self.tree.nodes[child], player, examples) for child in node.children]
        # Each of these is by [action, opposing class, result].
        most, if_passive, if_staying = map(np.array, zip(*below, strict=True))
        if node.player == player:
            return _Bounds(most.max(axis=0), if_passive[node.passive], if_staying[node.stay])
        taken = self.allowed[node.id][:, examples, np.newaxis]
        return _Bounds(
            most.max(axis=0, where=taken, initial=-1),
            if_passive.min(axis=0, where=taken, initial=len(self.rank)),
            if_staying.min(axis=0, where=taken, initial=len(self.rank)),
        )

    def _reasons(self, node: Node, worse: int, better: int, opposing: Mask) -> Iterator[tuple[Reason, Mask]]:
        """Each reason that could be given, the most telling first, with the hands of which it is true."""
        matchup, player = self.tree.matchup_at(node), node.player
        struck, preferred = node.actions[worse], node.actions[better]
        beats, ties, loses = matchup.meets(player, opposing)
        if struck.kind == "fold":
            yield "cannot lose", ~loses
        elif struck.kind == "call" and preferred.kind == "fold":
            yield "cannot win", ~beats & ~ties
            if self.study.rules.rake and self.tree.ends_betting(self.tree.after(node, worse)):
                yield "tie is raked", ~beats
        elif struck.aggressive != preferred.aggressive:
            may_fold, may_continue = self._answers(node, worse if struck.aggressive else better)
            paid_off, _, _ = matchup.meets(player, opposing & may_continue)
            _, folds_equal, folds_better = matchup.meets(player, opposing & may_fold)
            if preferred.aggressive:
                yield "bet is free", ~loses & paid_off
            elif preferred.kind == "fold":
                yield "no folds", ~beats & ~ties & ~folds_better
            else:
                yield "bet gains nothing", ~paid_off & ~folds_better & ~folds_equal
        yield "never better", np.ones(len(beats), dtype=bool)

    def _answers(self, node: Node, bet: int) -> tuple[Mask, Mask]:
        """The opposing hands that may fold to a bet, and those that may go on."""
        reply, other = self.tree.after(node, bet), opponent(node.player)
        if forced := reply.line[len(node.line) + 1 :]:
            answers, allowed = forced[:1], np.ones((1, self.tree.hands(other)), dtype=bool)
        else:
            answers, allowed = reply.actions, self.allowed[reply.id]
        folds = np.array([answer.kind == "fold" for answer in answers])
        return np.asarray(allowed[folds].any(axis=0)), np.asarray(allowed[~folds].any(axis=0))


def _classes(traits: Mask) -> Mask:
    """Sort hands by their traits, given as [trait, hand]. Returns who is in each class, as [class, hand]."""
    numbers: dict[bytes, int] = {}
    class_of = [numbers.setdefault(column.tobytes(), len(numbers)) for column in traits.T]
    members: Mask = np.equal.outer(np.arange(len(numbers)), class_of)
    return members
