"""A profile seen one decision at a time: who arrives with what, and what each action is worth."""

from collections.abc import Callable, Collection
from functools import cached_property, wraps
from typing import TypeVar, TypeVarTuple

import numpy as np

from akq.model.belief import Belief, Beliefs
from akq.model.continuous import with_cuts
from akq.model.evaluation import Evaluation, Prospects, Worths
from akq.model.numbers import ONE, ZERO, Mask, Number, Vector, cast, filled, ratio, rationals
from akq.model.payoffs import Payoff
from akq.model.recut import Recut
from akq.model.rules import HERO, Rules, opponent
from akq.model.strategy import Locks, Profile, reaches
from akq.model.switches import spans_of
from akq.model.tree import Node

NOISE = 0.005  # in an approximate solution, a frequency this small is taken for zero
SELDOM = 0.001  # a line is rare if less than this share of the opponent's range takes it
MOST_LOSS = 0.02  # of the pot: what a row of an approximate solution may lose, and count as a best reply

Hands = Vector | list[int] | slice
Owner = TypeVar("Owner")
Result = TypeVar("Result")
Details = TypeVarTuple("Details")


def kept(work: Callable[[Owner, *Details], Result]) -> Callable[[Owner, *Details], Result]:
    """Keep a function's results on the study or decision that they are about, for as long as that lives."""
    name = f"{work.__module__}.{work.__name__}"

    @wraps(work)
    def remembering(owner: Owner, *details: *Details) -> Result:
        results: dict[tuple[*Details], Result] = vars(owner).setdefault(name, {})
        if details not in results:
            results[details] = work(owner, *details)
        return results[details]

    return remembering


def pot_share(wins: Number, ties: Number, losses: Number) -> Number | None:
    """The equity that these chances come to, or None if there is no showdown."""
    showdowns = wins + ties + losses
    return (wins + ties / 2) / showdowns if showdowns > 0 else None


class Study:
    """A game and a pair of strategies for it, with what follows from them worked out on demand."""

    def __init__(
        self,
        rules: Rules,
        evaluation: Evaluation,
        locks: Locks,
        error: float = 0.0,
        beliefs: Beliefs | None = None,
        *,
        is_rough: bool = False,
    ) -> None:
        self.rules, self.evaluation, self.locks = rules, evaluation, locks
        self.tree, self.profile, self.exact = evaluation.tree, evaluation.profile, evaluation.exact
        # What the players could gain by deviating. In a zero-sum game, the value is no further out than this.
        self.error = error
        self.beliefs = beliefs or {}  # the ranges that the solver assumed, where the real ones say nothing
        self.is_rough = is_rough  # the solver could not make every row a best reply
        self.noise = 0 if self.exact else NOISE
        self._decisions: dict[int, Decision] = {}

    def playing(self, profile: Profile) -> "Study":
        """The same game, with no locks and these strategies. A belief stays where the real range does."""
        played = Evaluation(self.tree, profile)

        def is_as_before(node: Node) -> bool:
            other = opponent(node.player)
            return np.array_equal(played.reach(other, node), self.evaluation.reach(other, node))

        beliefs = {at: held for at, held in self.beliefs.items() if is_as_before(self.tree.nodes[at])}
        return Study(self.rules, played, {}, self.error, beliefs)

    def in_floats(self, error: float) -> "Study":
        """The same play, for a question that the fast method answers to within this error."""
        profile = {at: mix.astype(float) for at, mix in self.profile.items()}
        beliefs = {
            at: tuple(belief._replace(opposing=belief.opposing.astype(float)) for belief in held)
            for at, held in self.beliefs.items()
        }
        return Study(self.rules, Evaluation(self.tree, profile), self.locks, error, beliefs)

    @property
    def cuts(self) -> list[Number]:
        """The ends of a continuous game's spans. Other games have none."""
        return spans_of(self.tree).cuts.tolist() if self.tree.continuous else []

    def cut_at(self, cuts: Collection[Number]) -> "Study":
        """The same play in a continuous game, with its spans cut at these numbers too."""
        if set(cuts) <= set(self.cuts):
            return self
        recut = Recut.finer(self.tree, cuts)
        rules = with_cuts(self.rules, spans_of(recut.tree).cuts)
        evaluation = Evaluation(recut.tree, recut.profile(self.profile))
        locks, beliefs = recut.locks(self.locks), recut.beliefs(self.beliefs)
        return Study(rules, evaluation, locks, self.error, beliefs, is_rough=self.is_rough)

    def at(self, node: Node) -> "Decision":
        if node.id not in self._decisions:
            self._decisions[node.id] = Decision(self, node)
        return self._decisions[node.id]

    def weights(self, player: int, node: Node) -> Vector:
        """The player's range at a node: the chance of each hand being held with play arriving there."""
        weights: Vector = self.evaluation.reach(player, node) * self.evaluation.prospects[player].chance(node)
        return weights

    def chance(self, node: Node) -> Number:
        """How often play arrives at a node."""
        chance: Number = self.weights(HERO, node).sum()
        return chance

    def showdown(
        self, player: int, node: Node, opposing: Vector | None = None
    ) -> tuple[Vector, Vector, Vector]:
        """By hand, the chances of winning, tying and losing if the hand were checked down from a node.

        They are against the opponent's range there, or against the reach given, and add up to the chance of
        meeting it.
        """
        if opposing is None:
            opposing = self.evaluation.reach(opponent(player), node)
        runouts = self.tree.runouts(node)
        wins, ties, losses = np.sum([matchup.outcomes(player, opposing) for matchup in runouts], axis=0)
        return wins, ties, losses

    def equity(self, player: int, node: Node, hands: Mask | None = None) -> Number | None:
        """The share of the pot that the player's range, or these hands of it, would win by checking down.

        It is None if play never brings them to the node.
        """
        reach = self.evaluation.reach(player, node)
        counted = slice(None) if hands is None else hands
        wins, ties, losses = ((chances * reach)[counted].sum() for chances in self.showdown(player, node))
        return pot_share(wins, ties, losses)


class Decision:
    """One decision of a study. Vectors are by hand, and tables by [action, hand]."""

    def __init__(self, study: Study, node: Node) -> None:
        self.study, self.node, self.player = study, node, node.player
        self.hands = study.rules.ranges[node.player]
        self.matchup = study.tree.matchup_at(node)
        self.children = [study.tree.nodes[child] for child in node.children]
        self.mix = study.profile[node.id]
        self.reach = study.evaluation.reach(node.player, node)
        self.live = self.matchup.live[node.player]  # the public cards have left a copy
        self._prospects = study.evaluation.prospects[node.player]
        self._opposing = self._prospects.opposing[node.id]

    @cached_property
    def plays(self) -> Mask:
        return (self.mix > self.study.noise) & self.live

    @cached_property
    def arrives(self) -> Mask:
        """The hands whose own earlier actions lead here."""
        return (self.reach > self.study.noise**2) & self.live

    @cached_property
    def valued(self) -> Mask:
        """The hands that have EVs here: all but those that no opponent could ever meet."""
        return self.matchup.dealt(self.player)

    @cached_property
    def meets_opponent(self) -> Mask:
        """The hands that can have an opponent here, however seldom."""
        return self._prospects.opposed(self.node)

    @cached_property
    def opposed(self) -> Mask:
        """The hands that are measured against the opponent's real range, since they meet enough of it."""
        opposed = self.meets_opponent
        for belief in self.study.beliefs.get(self.node.id, ()):
            opposed = opposed & ~belief.hands
        return opposed

    @cached_property
    def beliefs(self) -> list[Belief]:
        """What the other hands are measured against, with the belief that the most hands hold first.

        Where the solver assumed nothing, as in a strategy that is not its own, it is the whole range.
        """
        beliefs = list(self.study.beliefs.get(self.node.id, ()))
        left = self.valued & ~np.any([self.opposed, *(belief.hands for belief in beliefs)], axis=0)
        if left.any():
            beliefs.append(Belief(left, filled(len(self._opposing), 1, self.study.exact), solved=False))
        return sorted(beliefs, key=lambda belief: -belief.hands.sum())

    def facing(self, belief: Belief) -> Vector:
        """A belief's range, less the hands that all who hold it block."""
        met = self.matchup.faces(opponent(self.player), belief.hands)
        return np.where(met, belief.opposing, 0 * belief.opposing)

    @cached_property
    def opposing_share(self) -> float:
        """The share of the opponent's range that their own actions bring here."""
        other = opponent(self.player)
        mass = self.matchup.mass(other, exact=False) * self.matchup.dealt(other)
        return float(ratio(mass @ self._opposing.astype(float), mass.sum()))

    @cached_property
    def rare(self) -> bool:
        """Whether the opponent takes this line so seldom that no figure can rest on their real range."""
        return not self.opposed.any() or (not self.study.exact and self.opposing_share < SELDOM)

    @property
    def assumed(self) -> Vector:
        """The range that EVs and equities are measured against, but for hands that block it, as a reach.

        At an ordinary line it is the opponent's real reach. At a rare one only its proportions mean anything.
        """
        return self.beliefs[0].opposing if self.beliefs and not self.opposed.any() else self._opposing

    @cached_property
    def on_path(self) -> Mask:
        return self.arrives & self.opposed

    @cached_property
    def weights(self) -> Vector:
        return np.where(self.opposed, self.study.weights(self.player, self.node), 0 * self.reach)

    def as_if_reached(self, hands: Hands = slice(None)) -> Vector:
        """The weights of the range, or of a part of it. Off the path, they are what they would be on it."""
        if (on_path := self.weights[hands]).sum() > 0:
            return on_path
        if_arriving = self.matchup.mass(self.player, self.study.exact)[hands]
        if_opposed: Vector = if_arriving * self.reach[hands]
        return if_opposed if if_opposed.sum() > 0 else if_arriving

    def overall(self, hands: Hands = slice(None)) -> Vector:
        """How often the range, or a part of it, takes each action."""
        weights = self.as_if_reached(hands)
        shares: Vector = (self.mix[:, hands] * weights).sum(axis=1) / weights.sum()
        return shares

    @cached_property
    def equities(self) -> Vector:
        """Each hand's share of the pot if it were checked down against the range that its EVs are for."""
        return self.at_showdown(Payoff(ONE, ONE / 2, ZERO))

    def at_showdown(self, payoff: Payoff) -> Vector:
        """What each hand would average against that range, at a showdown that paid this."""
        win, tie, loss = cast(rationals(payoff), self.study.exact)

        def against(opposing: Vector) -> Vector:
            wins, ties, losses = self.study.showdown(self.player, self.node, opposing)
            return ratio(wins * win + ties * tie + losses * loss, wins + ties + losses)

        averages = against(self._opposing)
        for belief in self.beliefs:
            averages = np.where(belief.hands, against(belief.opposing), averages)
        return averages

    @cached_property
    def evs(self) -> Vector:
        """Net chips for the whole hand, ante included, from each action and then following the profile."""
        tree, profile, node = self.study.tree, self.study.profile, self.node

        def per_chance(worths: Worths, prospects: Prospects) -> Vector:
            return ratio(np.array([worths[child] for child in node.children]), prospects.chance(node))

        evs = per_chance(self.study.evaluation.worths[self.player], self._prospects)
        if not self.beliefs:
            return evs
        assumed = np.array([belief.opposing for belief in self.beliefs])
        prospects = Prospects(tree, reaches(tree, profile, opponent(self.player), node, assumed), self.player)
        by_belief = per_chance(prospects.following(profile), prospects)
        for place, belief in enumerate(self.beliefs):
            evs = np.where(belief.hands, by_belief[:, place], evs)
        return evs

    @cached_property
    def misplayed(self) -> Mask:
        """The hands that the solver has left without a best reply, though no lock holds them."""
        if not self.study.is_rough:
            return np.zeros_like(self.live)
        losses = self.evs.max(axis=0) - (self.evs * self.mix).sum(axis=0)
        misplayed: Mask = losses > MOST_LOSS * float(self.study.tree.cashier.worth(self.node.pot))
        lock = self.study.locks.get(self.node.id)
        return misplayed & ~lock.fixed.any(axis=0) if lock else misplayed
