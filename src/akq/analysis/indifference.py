"""The equation behind a mix: which opposing hand it leaves indifferent, and why only this frequency does."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from akq.analysis.decision import Decision
from akq.model.evaluation import Prospects, Worths
from akq.model.numbers import ONE, Mask, Number, Vector, filled
from akq.model.rules import opponent
from akq.model.strategy import reaches
from akq.model.tree import Node


class Balance(NamedTuple):
    """With the mixing hands taking their action at frequency f, the opposing `hand` gains

        f * if_taken + (1 - f) * if_not + rest * from_rest = 0

    from playing `action` instead of `instead_of` at `node`. `rest` is how likely the rest of the range is
    there, counting the mixing hands as 1.
    """

    node: Node
    hand: int
    hands: list[int]  # it, and the others that the mix leaves indifferent in the same way
    action: int
    instead_of: int
    if_taken: Number
    if_not: Number
    rest: Number
    from_rest: Number


class _Outlook(NamedTuple):
    """The opponent's view of the game against some part of a range, or against a stack of them."""

    prospects: Prospects
    worths: Worths

    def gains(self, node: Node, action: int, instead_of: int) -> Vector:
        """By hand, what one action is worth over another."""
        gains: Vector = self.worths[node.children[action]] - self.worths[node.children[instead_of]]
        return gains


class _Tie(NamedTuple):
    """Opposing hands for which two actions are worth the same, but would not be at another frequency."""

    node: Node
    action: int
    instead_of: int
    hands: Mask
    mixing: Mask  # those of them that take both
    either: _Outlook


def balance(decision: Decision, mixing: Mask, taken: int) -> Balance | None:
    """What hands that share one exact mix hold in balance by taking an action as often as they do."""
    if not (tie := _firmest(_ties(decision, mixing, taken))):
        return None
    evaluation, other = decision.study.evaluation, opponent(decision.player)
    frequency = decision.mix[taken, mixing.argmax()]
    hands = np.flatnonzero(tie.mixing if tie.mixing.any() else tie.hands).tolist()
    hand = hands[0]
    whole = _Outlook(evaluation.prospects[other], evaluation.worths[other])
    unit, chance_if_not = tie.either.prospects.chance(tie.node)[:, hand]
    if_taken, if_not = tie.either.gains(tie.node, tie.action, tie.instead_of)[:, hand]
    chance = whole.prospects.chance(tie.node)[hand]
    gain = whole.gains(tie.node, tie.action, tie.instead_of)[hand]
    rest = chance - frequency * unit - (1 - frequency) * chance_if_not
    from_rest = gain - frequency * if_taken - (1 - frequency) * if_not
    return Balance(
        tie.node,
        hand,
        hands,
        tie.action,
        tie.instead_of,
        if_taken=if_taken / unit,
        if_not=if_not / unit,
        rest=rest / unit,
        from_rest=from_rest / rest if rest else from_rest,
    )


def _either(decision: Decision, mixing: Mask, taken: int, root: Node) -> _Outlook:
    """Against the mixing hands alone, if they always took their action and if they never did, as a stack.

    It is from some node on, which is the decision or on the way to it.
    """
    study, player = decision.study, decision.player
    mix = decision.mix[:, mixing.argmax()]
    always = filled(len(mix), 0, exact=True)
    always[taken] = ONE
    never = mix * (1 - always) / (1 - mix[taken])
    arriving = np.stack([study.evaluation.reach(player, root) * mixing] * 2)
    by_action = np.column_stack([always, never])[:, :, np.newaxis]
    onward = reaches(study.tree, {**study.profile, decision.node.id: by_action}, player, root, arriving)
    prospects = Prospects(study.tree, onward, opponent(player))
    return _Outlook(prospects, prospects.following(study.profile))


def _ties(decision: Decision, mixing: Mask, taken: int) -> Iterator[_Tie]:
    @cache
    def either_from(root: int) -> _Outlook:
        return _either(decision, mixing, taken, decision.study.tree.nodes[root])

    for node in _affected(decision, taken):
        facing = decision.study.at(node)
        for instead_of, action in combinations(range(len(node.actions)), 2):  # calling or folding is first
            pair, played = (node, action, instead_of), facing.plays[[action, instead_of]]
            level = facing.on_path & played.any(axis=0) & (facing.evs[action] == facing.evs[instead_of])
            if not level.any():
                continue
            either = either_from(min(node.id, decision.node.id))  # the earlier of the two
            if_taken, if_not = either.gains(*pair)
            tied = level & (if_taken != if_not)
            if tied.any():
                yield _Tie(*pair, hands=tied, mixing=tied & played.all(axis=0), either=either)


def _firmest(ties: Iterator[_Tie]) -> _Tie | None:
    """The first tie at which a hand really mixes, or else the first of all."""
    first = None
    for tie in ties:
        if tie.mixing.any():
            return tie
        first = first or tie
    return first


def _affected(decision: Decision, taken: int) -> list[Node]:
    """The opponent's decisions after this action or on the way to it, the nearest first."""
    tree, node = decision.study.tree, decision.node
    related = [*tree.subtree(decision.children[taken]), *(branch.node for branch in tree.path(node))]
    theirs = [each for each in related if each.decided_by(opponent(node.player))]
    return sorted(theirs, key=lambda each: (abs(len(each.line) - len(node.line)), -len(each.line)))
