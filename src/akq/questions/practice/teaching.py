"""Which hands have little to teach, and so are dealt less often. The page goes by the same ones.

A hand is kept or thrown back at the player's first decision, by their own cards and the line alone. So being
dealt it tells them nothing of the opponent's cards, and every EV stays true.
"""

from fractions import Fraction

import numpy as np

from akq.analysis.decision import Study
from akq.model.evaluation import Prospects
from akq.model.numbers import Mask, Vector, ratio
from akq.model.rules import opponent
from akq.model.strategy import Profile, reaches
from akq.model.tree import Node
from akq.questions.practice.arrival import Arrival

ONE_IN = 5  # obvious hands, that is kept
# The lead over the next best action, as a share of the pot, that makes an action obvious. A check needs
# less, since it is what a player does who sees no reason to do anything.
CLEAR_LEAD, CLEAR_CHECK = 0.1, 0.02
OFTEN_LATER = 1 / 3  # a hand that goes on to a real decision this often is worth dealing
# A continuous game's hands are weighed, recorded, and learned by the opponent in spans no wider than these.
TENTHS = [Fraction(tenths, 10) for tenths in range(10)]
_DUST = 1e-9  # so that rounding does not settle a figure that lies on one of those bounds


class Teaching:
    """For one seat. `scored` has the opponent that the score assumes."""

    def __init__(self, solved: Study, scored: Study, seat: int) -> None:
        self.solved, self.scored, self.seat, self.tree = solved, scored, seat, solved.tree
        self._profile: Profile = {
            node.id: (solved if node.player == seat else scored).profile[node.id].astype(float)
            for node in self.tree.decisions
        }
        self._obvious = self._from(self.tree.nodes[0], np.ones(self.tree.hands(opponent(seat))))

    def obvious(self, node: Node) -> Mask:
        """The hands that have an obvious action at a decision, and seldom any other kind after it."""
        decision = self.scored.at(node)
        if decision.opposed.any():
            return self._obvious[node.id]
        if decision.beliefs and len(self.tree.decisions_of(self.seat, node)) == 1:  # and so nothing follows
            is_met = decision.matchup.faces(self.seat, decision.assumed != 0)
            return self._is_clear(node, decision.evs.astype(float)) & is_met
        return self._from(node, decision.assumed.astype(float))[node.id]

    def kept(self, node: Node) -> Vector:
        """By hand, the chance that a deal is kept if this is the seat's first decision in it."""
        return np.where(self.obvious(node), 1 / ONE_IN, 1.0)

    def share_kept(self, arrival: Arrival) -> float:
        """Of all deals. This, over a deal's own chance of being kept, is the weight that undoes the bias."""
        firsts = arrival.first_decisions.items()
        return 1 - sum(float(chances @ (1 - self.kept(self.tree.nodes[at]))) for at, chances in firsts)

    def _from(self, top: Node, opposing: Vector) -> dict[int, Mask]:
        onward = reaches(self.tree, self._profile, opponent(self.seat), top, opposing)
        prospects = Prospects(self.tree, onward, self.seat)
        worths = prospects.following(self._profile)
        obvious: dict[int, Mask] = {}
        taught: dict[int, Vector] = {}  # the chance of being there, and of a real decision from there on
        for node in reversed(prospects.nodes):
            later = [taught.pop(child) for child in node.children]
            if not node.decided_by(self.seat):
                taught[node.id] = sum(later, start=np.zeros(self.tree.hands(self.seat)))
                continue
            chance = prospects.chance(node)
            evs = ratio(np.array([worths[child] for child in node.children]), chance)
            ahead = (self._profile[node.id] * later).sum(axis=0)
            taught[node.id] = np.where(self._is_clear(node, evs), ahead, chance)
            obvious[node.id] = taught[node.id] < (OFTEN_LATER - _DUST) * chance
        return obvious

    def _is_clear(self, node: Node, evs: Vector) -> Mask:
        """The hands with which the solution takes only the best action, and that is well ahead."""
        best = evs.argmax(axis=0)
        *_, second, first = np.sort(evs, axis=0)
        needed = np.array([CLEAR_CHECK if action.kind == "check" else CLEAR_LEAD for action in node.actions])
        is_ahead = first - second > (needed[best] - _DUST) * float(self.tree.cashier.worth(node.pot))
        is_usual = self._profile[node.id][best, np.arange(len(best))] >= 1 - self.solved.noise
        clear: Mask = is_ahead & is_usual
        return clear
