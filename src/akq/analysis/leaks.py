"""What a strategy leaks, which decisions leak it, and how it is collected.

A strategy's leak is what it loses against the opponent's equilibrium, plus what the opponent then gains by
adjusting. It is never negative, and is 0 just when the two make an equilibrium. In a zero-sum game the gain
is the player's loss too, so the leak is all that the strategy loses to its best response.
"""

from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from akq import progress
from akq.analysis.decision import Study
from akq.analysis.groups import Group, grouped, singly
from akq.model.evaluation import Evaluation, Prospects, Worths, back_up, best_actions, best_mix, value_of
from akq.model.numbers import Number, Vector, ratio
from akq.model.payoffs import Payoff
from akq.model.recut import Recut
from akq.model.rules import Rules, opponent
from akq.model.strategy import Profile, reaches
from akq.model.tree import Node, Tree

# Putting one hand right costs a pass over the tree below it. Past this much work, hands go in groups.
EXACT_HAND_BY_HAND_CELLS = 300_000
FLOAT_HAND_BY_HAND_CELLS = 6_000_000
STACKED_CELLS = 1_000_000  # in one pass that puts several of them right, each apart from the others
MOST_GROUPS = 12  # at one decision
FLOAT_DIFFERENCE = 1e-9  # frequencies that are closer than this differ only by rounding


class Mistake(NamedTuple):
    node: Node
    group: Group
    recovers: Number  # how much less the player would leak by playing the equilibrium here and only here


class Leak(NamedTuple):
    """The two parts of one."""

    lost: Number  # by the player, against the opponent's equilibrium
    offered: Number  # to the opponent, for adjusting


def leak(played: Evaluation, solved: Evaluation, player: int) -> Number:
    """Of the player's half of what is played."""
    leaked = solved.value_to(player) + played.best_value(opponent(player), {})
    leaked -= joint_value(played.tree, played.profile, solved.profile, player)
    return leaked if played.exact else max(float(leaked), 0.0)


def leak_in_parts(played: Evaluation, solved: Evaluation, player: int) -> Leak:
    lost = solved.value_to(player) - value_of(solved.prospects[player].following(played.profile))
    return Leak(lost, offered=leak(played, solved, player) - lost)


def joint_value(tree: Tree, played: Profile, equilibrium: Profile, player: int) -> Number:
    """What both make together when one player's strategy meets the other's equilibrium."""
    return 0 if tree.zero_sum else value_of(_joint_worths(tree, played, equilibrium, player))


def _joint_worths(tree: Tree, played: Profile, equilibrium: Profile, player: int) -> Worths:
    return joint_prospects(tree, equilibrium, player).following(played)


def joint_prospects(tree: Tree, equilibrium: Profile, player: int) -> Prospects:
    """The player's prospects, as if the opponent's results were theirs too."""

    def pooled(node: Node) -> Node:
        own, others = node.payoffs[player], node.payoffs[opponent(player)]
        both = Payoff(own.win + others.loss, own.tie + others.tie, own.loss + others.win)
        return node._replace(payoffs=(both, both))

    nodes = tuple(pooled(node) if node.is_ending else node for node in tree.nodes)
    return Prospects.against(replace(tree, nodes=nodes), equilibrium, player)


def counter(played: Evaluation, equilibrium: Profile, against: int) -> Profile:
    """The best response to one player that stays nearest to the equilibrium: the other player's half only.

    A continuous game must have been cut at its `switches`.
    """
    answers = {}

    def decide(node: Node, options: list[Vector]) -> Vector:
        answers[node.id] = nearest_best(equilibrium[node.id], options)
        return answers[node.id]

    back_up([played.prospects[opponent(against)]], decide)
    return answers


def nearest_best(usual: Vector, options: list[Vector]) -> Vector:
    """As much of the usual mix as is still best, or else the best action."""
    kept = usual * best_actions(options, allowed=np.ones(usual.shape, dtype=bool))
    total = kept.sum(axis=0)
    return np.where(total == 0, best_mix(options, None), ratio(kept, total))


def switches(played: Evaluation, against: int) -> list[Number]:
    """Where the best response to one player changes action within a span. Only a continuous game has any."""
    return played.prospects[opponent(against)].switches({}) if played.tree.continuous else []


def countered(solution: Study, profile: Profile, player: int) -> Study:
    """One player's half of a profile, against the best response that stays nearest to the solution.

    That may take more spans than a continuous solution has.
    """
    if solution.tree.continuous and (cuts := switches(Evaluation(solution.tree, profile), player)):
        solution, profile = solution.cut_at(cuts), Recut.finer(solution.tree, cuts).profile(profile)
    answer = counter(Evaluation(solution.tree, profile), solution.profile, player)
    return solution.playing({**profile, **answer})


def mistakes(rules: Rules, played: Evaluation, equilibrium: Profile, player: int) -> list[Mistake]:
    """Each decision where the player departs from the equilibrium, with what putting it right recovers."""
    tree, changed = played.tree, _departures(played, equilibrium, player)
    nodes_revisited = sum(len(hands) * len(tree.subtree(tree.nodes[at])) for at, hands in changed.items())
    cells_revisited = nodes_revisited * tree.cells / len(tree.nodes)
    affordable = cells_revisited <= (EXACT_HAND_BY_HAND_CELLS if played.exact else FLOAT_HAND_BY_HAND_CELLS)
    one_by_one = affordable and not tree.continuous  # whose spans are cut in places that mean nothing here

    best = played.prospects[opponent(player)].best({})
    joint = None if tree.zero_sum else _joint_worths(tree, played.profile, equilibrium, player)
    found = []
    for number, (at, keys) in enumerate(changed.items(), 1):
        progress.report(f"Grading decision {number:,} of {len(changed):,}")
        node = tree.nodes[at]
        groups = (
            singly(rules, player, list(keys)) if one_by_one else grouped(rules, player, keys, MOST_GROUPS)
        )
        corrections = [with_hands_from(played.profile[at], equilibrium[at], group.hands) for group in groups]
        replies = _best_replies(played, best, node, corrections)
        for group, corrected, reply in zip(groups, corrections, replies, strict=True):
            recovers = value_of(best) - reply
            if joint:
                recovers += _gain(played, joint, node, corrected)
            found.append(Mistake(node, group, recovers))
    return found


def _gain(played: Evaluation, worths: Worths, node: Node, mix: Vector) -> Number:
    """What a change of mix at one decision adds to the decider's worths."""
    options = np.array([worths[child] for child in node.children])
    gain: Number = (played.reach(node.player, node) * (mix - played.profile[node.id]) * options).sum()
    return gain


def with_hands_from(mix: Vector, other: Vector, hands: list[int]) -> Vector:
    """One decision's mix, with these hands playing as they do in another."""
    changed = mix.copy()
    changed[:, hands] = other[:, hands]
    return changed


def _departures(played: Evaluation, equilibrium: Profile, player: int) -> dict[int, dict[int, Hashable]]:
    """By decision, the hands that arrive and play differently. Those that differ alike have equal keys."""
    found: dict[int, dict[int, Hashable]] = {}
    for node in played.tree.decisions_of(player):
        mix, right = played.profile[node.id], equilibrium[node.id]
        differs = mix != right if played.exact else np.abs(mix - right) > FLOAT_DIFFERENCE
        arrives = (played.reach(player, node) != 0) & played.tree.matchup_at(node).live[player]
        if hands := np.flatnonzero(differs.any(axis=0) & arrives).tolist():
            found[node.id] = {hand: (*mix[:, hand], *right[:, hand]) for hand in hands}
    return found


def _best_replies(played: Evaluation, best: Worths, node: Node, mixes: list[Vector]) -> list[Number]:
    """What the opponent's best response earns if one decision is changed to each of these mixes."""
    tree, other = played.tree, opponent(node.player)
    if tree.continuous:  # the best of several averages is not the average of the best
        changed = ({**played.profile, node.id: mix} for mix in mixes)
        return [value_of(Prospects.against(tree, profile, other).best({})) for profile in changed]
    cells_below = len(tree.subtree(node)) * tree.cells // len(tree.nodes)
    step = 1 + STACKED_CELLS // cells_below
    stacks = (np.stack(mixes[start : start + step], axis=1) for start in range(0, len(mixes), step))
    return [earned for stack in stacks for earned in _stacked_replies(played, best, node, stack)]


def _stacked_replies(played: Evaluation, best: Worths, node: Node, mixes: Vector) -> Vector:
    """The same for mixes by [action, version, hand]. The rest of the tree is reused."""
    tree, other = played.tree, opponent(node.player)
    below = {each.id: played.profile[each.id] for each in tree.decisions_of(node.player, node)}
    arrived = np.broadcast_to(played.reach(node.player, node), mixes.shape[1:])
    onward = reaches(tree, {**below, node.id: mixes}, node.player, node, arrived)
    worth = Prospects(tree, onward, other).best({})[node.id]
    for parent, taken in tree.path(node):
        combine = np.maximum if parent.decided_by(other) else np.add
        for action, child in enumerate(parent.children):
            if action != taken:
                worth = combine(worth, best[child])
    earned: Vector = worth.sum(axis=-1)
    return earned
