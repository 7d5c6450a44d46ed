"""What gives hands their role: whom they fold out, whom they meet, and how they fare against them."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from akq.analysis import roles
from akq.analysis.decision import Decision, kept, pot_share
from akq.display.voice import Voice
from akq.display.words import sentence, series
from akq.model.numbers import Mask, Vector
from akq.model.payoffs import WIN
from akq.model.rules import opponent, who
from akq.questions.explain.accuracy import is_reached
from akq.questions.explain.phrases import Hands, equity, hands_of, settled

OFTEN_AHEAD = 1 / 3  # in equity
LONGEST_ASIDE = 24  # characters of the opponent's hands that a sentence stops to name
MOST_COMBOS = 36  # that have a chance of so short a name
SHORT_RANGE = 13  # against more hands, naming them for each of ours would cost the square of the range


class _Against:
    """One part of the opponent's range, given as a reach, and how a decision's hands fare against it."""

    def __init__(self, decision: Decision, reach: Vector) -> None:
        self.decision, self.reach = decision, reach

    @cached_property
    def meets(self) -> tuple[Mask, Mask, Mask]:
        """The decision's hands that can be up against a worse, an equal and a better hand of this part."""
        return self.decision.matchup.meets(self.decision.player, self.reach != 0)

    def is_met(self, hands: Hands) -> bool:
        return bool(self._is_met[hands.places].any())

    @cached_property
    def _is_met(self) -> Mask:
        return np.asarray(np.any(self.meets, axis=0))

    @cached_property
    def _outcomes(self) -> Vector:
        decision = self.decision
        return np.array(decision.study.showdown(decision.player, decision.node, self.reach))

    def fare(self, say: Voice, hands: Hands, action: int) -> str:
        """`beats`, `loses to` or `has 80% equity against`, for hands that take an action."""
        weights = self.decision.reach[hands.places] * self.decision.mix[action, hands.places]
        share = settled(pot_share(*(self._outcomes[:, hands.places] * weights).sum(axis=1)) or 0)
        if share in (0, 1):
            return hands.do("beat") if share else f"{hands.do('lose')} to"
        return f"{hands.has} {equity(say, share)} against"

    def results(self, hands: Hands) -> tuple[Mask, Mask, Mask]:
        """Those of this part that are ahead of, level with and behind any of some hands, so far."""
        ours = np.zeros(len(self.decision.hands), dtype=bool)
        ours[hands.places] = True
        ahead, level, behind = np.array(self.decision.matchup.meets(opponent(hands.player), ours)) & (
            self.reach != 0
        )
        return ahead, level, behind

    def picked(self, hands: Hands, pick: Callable[[Mask, Mask, Mask], Mask]) -> Hands | None:
        """The hands picked from the `results`, if there are any and they have a short name."""
        if hands.is_one and len(self.reach) > SHORT_RANGE:
            return None
        picked = hands_of(hands.rules, opponent(hands.player), pick(*self.results(hands)))
        if hands.rules.deck.has_categories and len(picked.places) > MOST_COMBOS:
            return None
        return picked if 0 < len(str(picked)) <= LONGEST_ASIDE else None

    def overlaps(self, hands: Hands) -> bool:
        """Whether one of several hands is also in this part of the opponent's range."""
        if hands.is_one:
            return False
        theirs = hands_of(hands.rules, opponent(hands.player), self.reach != 0)
        return not set(hands.names).isdisjoint(theirs.names)

    def aside(self, hands: Hands) -> str:
        """` (A and K)`: all that these hands can meet."""
        met = self.picked(hands, lambda ahead, level, behind: ahead | level | behind)
        return f" ({met})" if met else ""


class _Replies(NamedTuple):
    calls: _Against
    raises: _Against
    continues: _Against
    folds: _Against


@kept
def _replies(decision: Decision) -> dict[int, _Replies]:
    found = {}
    for bet in decision.node.bets:
        calls, continues, folds = roles.reply_to(decision, bet)
        reaches = calls, continues - calls, continues, folds
        found[bet] = _Replies(*(_Against(decision, reach) for reach in reaches))
    return found


def why_betting(say: Voice, decision: Decision, hands: Hands, bet: int, role: str) -> str:
    folds, met = _replies(decision)[bet].folds, _when_met(say, decision, hands, bet)
    if role in roles.BLUFFS:
        _, _, folds_better = folds.meets
        unnamed = "better hands" if folds_better[hands.places].all() else "hands that are at least as good"
        victims = folds.picked(hands, lambda ahead, level, _: ahead | level)
        return f"{hands.it} can fold out {victims.the if victims else unnamed}, and {met}"
    if role == roles.PROTECTION:
        threat = "could draw out or tie" if decision.study.tree.cards_to_come(decision.node) else "would tie"
        return f"{hands.it} can fold out hands that {threat}, though no better one, and {met}"
    if role == roles.THIN:
        return f"no better hand folds, but some worse ones continue. {sentence(hands.it)} {met}"
    if role == roles.BLOCK:
        return f"{_after_a_check(say, decision)}. {sentence(hands.it)} {met}"
    if not _replies(decision)[bet].continues.is_met(hands):
        return f"{hands.it} {met}, but any mistaken call would pay {hands.them} off"
    return f"{hands.it} {met}"


def _when_met(say: Voice, decision: Decision, hands: Hands, bet: int) -> str:
    """`beats Villain's calls (K)`."""
    replies = _replies(decision)[bet]
    kinds = {"calls": replies.calls, "raises": replies.raises}
    meeting = [kind for kind, against in kinds.items() if against.is_met(hands)]
    if not meeting:
        return f"{hands.verb('is', 'are')} never called"
    theirs = f"{who(opponent(hands.player))}'s {series(meeting)}{replies.continues.aside(hands)}"
    return f"{replies.continues.fare(say, hands, bet)} {theirs}"


def _after_a_check(say: Voice, decision: Decision) -> str:
    checked, size = decision.children[decision.node.check], roles.bet_avoided(decision)
    assert size is not None, "a block bet avoids a larger one"
    theirs = decision.study.at(checked)
    sizes = (theirs.plays & theirs.on_path)[checked.bets].any(axis=1).sum()
    amount = say.amount(size) if sizes == 1 and decision.study.exact else f"{say.chips(size)} on average"
    return f"a check could run into a bet of {amount}"


def why_checking(decision: Decision, hands: Hands) -> str:
    """`: no worse hand would call a bet`, if they always check, are often ahead, and that is so."""
    node, places = decision.node, hands.places
    if not node.offers("check") or decision.plays[node.bets][:, places].any() or not is_reached(decision):
        return ""
    if decision.study.tree.cards_to_come(node) or not decision.on_path[places].all():
        return ""
    paid_off = any(_replies(decision)[bet].continues.meets[WIN][places].any() for bet in node.bets)
    return (
        ""
        if paid_off or not decision.equities[places].min() > OFTEN_AHEAD
        else ": no worse hand would call a bet"
    )


@kept
def _invited_bets(decision: Decision) -> _Against:
    return _Against(decision, roles.invited_range(decision).whole)


def why_trapping(say: Voice, decision: Decision, hands: Hands) -> str:
    bets, other = _invited_bets(decision), who(opponent(decision.player))
    fares, following = bets.fare(say, hands, decision.node.stay), roles.invited(decision)
    assert following, "a trap invites a bet"
    kind = following.actions[-1].kind
    return f"{hands.it} {hands.do('let')} {other} {kind}, and {fares} those {kind}s{bets.aside(hands)}"


@kept
def _faced_bets(decision: Decision) -> tuple[_Against, _Against]:
    """The value bets, and the others."""
    made, bet = next(decision.study.tree.path(decision.node))
    whole, for_value = roles.betting_range(decision.study.at(made), bet)
    return _Against(decision, for_value), _Against(decision, whole - for_value)


def why_catching(decision: Decision, hands: Hands) -> str:
    value, others = _faced_bets(decision)
    _, ties, loses = others.meets
    unnamed = "some of the rest" if (ties | loses)[hands.places].any() else "all the rest"
    beaten = others.picked(hands, lambda ahead, level, behind: behind & ~level & ~ahead)
    bettors = value.aside(hands)
    if value.overlaps(hands) or others.overlaps(hands):  # "2 to 9 beat 2" would read as false
        beaten, bettors = None, ""
    so_far = "so far " if decision.study.tree.cards_to_come(decision.node) else ""
    to_value = f"{hands.do('lose')} to every value bet{bettors}"
    return f"{so_far}{hands.it} {to_value} but {hands.do('beat')} {beaten.the if beaten else unnamed}"
