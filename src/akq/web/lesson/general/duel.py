"""A hand that can only bluff, against a hand that must decide whether to catch it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from akq.analysis.decision import Decision, Study
from akq.analysis.dominance import forced_choices
from akq.model.numbers import ONE, ZERO, Mask, Number
from akq.model.strategy import no_lock
from akq.solvers.solve import solve_tree
from akq.web.lesson.general.dial import Choice, Dial


@dataclass(frozen=True)
class Duel:
    study: Study
    bluff: Dial
    call: Dial

    @property
    def dials(self) -> dict[str, Dial]:
        """By the names that they have in links and in the words."""
        return {"bluff": self.bluff, "call": self.call}

    @property
    def bet(self) -> Number:
        return self.call.own.decision.node.to_call

    @property
    def pot(self) -> Number:
        return self.bluff.own.decision.node.pot

    @property
    def price(self) -> Number:
        """How often a call must win."""
        return self.call.own.decision.node.price

    @property
    def alpha(self) -> Number:
        """How often a bluff must work."""
        return self.bet / (self.pot + self.bet)

    @property
    def balanced(self) -> bool:
        """Whether each hand mixes so as to leave the other indifferent."""
        return self.bluff.balanced and self.call.balanced

    @property
    def coupled(self) -> bool:
        """Whether each hand's best action turns on what the other does."""
        return all(
            {dial.reply(ZERO), dial.reply(ONE)} == {"passive", "active"} for dial in self.dials.values()
        )

    @cached_property
    def alone(self) -> bool:
        """Whether every other choice in the game is forced."""
        decisions = map(self.study.at, self.study.tree.decisions)
        return sum(np.count_nonzero(undecided(each) & each.valued) for each in decisions) == len(self.dials)


def undecided(decision: Decision) -> Mask:
    """The hands that still have a choice once the plainly bad actions are ruled out."""
    actions_left = np.count_nonzero(forced_choices(decision.study).open[decision.node.id], axis=0)
    several: Mask = actions_left > 1
    return several


def find_duel(study: Study) -> Duel | None:
    """A duel over a bet that can only be called or folded to, if the game is just one street.

    Where both players have one it is the likelier, unless its bettor could as well check every hand.
    """
    if len(study.rules.streets) > 1 or len(study.tree.matchups) > 1:
        return None
    one_bet = (node for node in study.tree.decisions if not node.faces_bet and len(node.bets) == 1)
    found = [duel for node in one_bet if (duel := _duel_at(study.at(node)))]
    if len(found) > 1:
        found = [duel for duel in found if _betting_gains(duel.bluff.own)] or found
    return max(found, key=lambda duel: study.chance(duel.call.own.decision.node), default=None)


def _betting_gains(bluffer: Choice) -> bool:
    study, node = bluffer.decision.study, bluffer.decision.node
    never = no_lock(study.tree, node)
    never.fixed[bluffer.active] = True
    without = solve_tree(study.tree, {node.id: never}, "exact", rare_lines=False)
    return without.evaluation.value != study.evaluation.value


def _duel_at(made: Decision) -> Duel | None:
    study, [bet] = made.study, made.node.bets
    facing = study.at(study.tree.after(made.node, bet))
    if facing.node.bets:
        return None
    beats, ties, _ = made.matchup.meets(made.player, facing.live)
    bluffer = _marginal(made, undecided(made) & made.on_path & ~beats & ~ties & _gives_up(made))
    if bluffer is None:
        return None
    is_bluffer = np.arange(len(made.hands)) == bluffer.hand
    catches = facing.matchup.faces(facing.player, is_bluffer)
    _, _, beaten = facing.matchup.meets(facing.player, made.plays[bet] & made.arrives & ~is_bluffer)
    catcher = _marginal(facing, undecided(facing) & facing.arrives & catches & beaten)
    if catcher is None:
        return None
    return Duel(study, bluff=Dial(study, bluffer, catcher), call=Dial(study, catcher, bluffer))


def _gives_up(made: Decision) -> Mask:
    """The hands that do not follow a check with a raise, which would be another way to bluff."""
    study, hands = made.study, made.live
    for node in study.tree.subtree(study.tree.after(made.node, made.node.check)):
        if node.decided_by(made.player):
            hands = hands & ~study.at(node).plays[node.bets].any(axis=0)
    return hands


def _marginal(decision: Decision, among: Mask) -> Choice | None:
    """The hand nearest to the line between putting chips in and not."""
    choices = [Choice(decision, hand) for hand in np.flatnonzero(among).tolist()]
    mixing = [choice for choice in choices if 0 < choice.solved < 1]
    active = [choice for choice in choices if choice.solved > 0]
    if active:
        return (mixing or active)[-1]
    return choices[0] if choices else None
