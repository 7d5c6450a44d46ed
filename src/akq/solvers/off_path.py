"""What a hand plays at lines that its own earlier actions rule out."""

import numpy as np

from akq.model.evaluation import Prospects, back_up, best_mix
from akq.model.hopeless import even_opponent
from akq.model.numbers import Vector
from akq.model.rules import PLAYERS, opponent
from akq.model.strategy import Locks, Profile, exact_profile, reaches
from akq.model.tree import Node, Tree


def answer_off_path(tree: Tree, profile: Profile, locks: Locks) -> Profile:
    """Give each hand a best response wherever it never arrives.

    Ties, as when the opponent never arrives either, go to what does best against an opponent who mixes
    evenly. Lines that only the opponent avoids are left alone: what is played there is the deterrent.
    """
    reach = [reaches(tree, profile, player) for player in PLAYERS]
    missing = ((node.id, reach[node.player][node.id] == 0) for node in tree.decisions)
    absent = {at: hands for at, hands in missing if hands.any()}
    answered = dict(profile)
    if not absent:
        return answered

    def decide(node: Node, options: list[Vector]) -> Vector:
        best = best_mix(options, locks.get(node.id))
        answered[node.id] = np.where(absent[node.id], best, profile[node.id])
        return answered[node.id]

    even = even_opponent(tree, exact_profile(profile))
    for player, opposing in zip(PLAYERS, reversed(reach), strict=True):
        if nodes := _below(tree, [node for node in tree.decisions_of(player) if node.id in absent]):
            evenly = reaches(tree, even, opponent(player))
            back_up([Prospects(tree, each, player, nodes) for each in (opposing, evenly)], decide)
    return answered


def _below(tree: Tree, tops: list[Node]) -> tuple[Node, ...]:
    """These nodes and all below them, each once and in the tree's order."""
    nodes: list[Node] = []
    for top in tops:
        if not nodes or top.id > nodes[-1].id:
            nodes += tree.subtree(top)
    return tuple(nodes)
