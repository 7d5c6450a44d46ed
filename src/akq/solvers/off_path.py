"""What a hand plays at lines that its own earlier actions rule out."""

import numpy as np

from akq.model.evaluation import Prospects, back_up, best_mix
from akq.model.hopeless import even_opponent
from akq.model.numbers import Vector
from akq.model.rules import PLAYERS
from akq.model.strategy import Locks, Profile, exact_profile, reaches
from akq.model.tree import Node, Tree


def answer_off_path(tree: Tree, profile: Profile, locks: Locks) -> Profile:
    """Give each hand a best response wherever it never arrives.

    Ties, as when the opponent never arrives either, go to what does best against an opponent who mixes
    evenly. Lines that only the opponent avoids are left alone: what is played there is the deterrent.
    """
    answered = dict(profile)
    for player in PLAYERS:
        answered.update(_answers(tree, profile, locks, player))
    return answered


def _answers(tree: Tree, profile: Profile, locks: Locks, player: int) -> Profile:
    reach = reaches(tree, profile, player)
    absent = {node.id: reach[node.id] == 0 for node in tree.decisions_of(player)}
    answers: dict[int, Vector] = {}

    def decide(node: Node, options: list[Vector]) -> Vector:
        mix = profile[node.id]
        if absent[node.id].any():
            mix = answers[node.id] = np.where(absent[node.id], best_mix(options, locks.get(node.id)), mix)
        return mix

    if any(hands.any() for hands in absent.values()):
        even = even_opponent(tree, exact_profile(profile))
        back_up([Prospects.against(tree, each, player) for each in (profile, even)], decide)
    return answers
