"""What each part of a range does at a decision: the value bets, the bluffs and the rest."""

from typing import NamedTuple

import numpy as np

from akq.analysis import roles
from akq.analysis.decision import Decision, Study
from akq.display.voice import Voice
from akq.display.words import sentence, series
from akq.model.numbers import Mask, Number, Vector, is_exact
from akq.questions.explain.accuracy import is_reached
from akq.questions.explain.phrases import (
    DUST,
    Hands,
    equity,
    hands_of,
    joined,
    named,
    often,
    settled,
    size_of,
)
from akq.questions.explain.preflop import chart_steps, edge_steps
from akq.questions.explain.purposes import (
    LONGEST_ASIDE,
    why_betting,
    why_catching,
    why_checking,
    why_trapping,
)
from akq.questions.explain.step import Step, step

WIDE_GAP = 0.3  # in equity
_AKQ_CARDS = {roles.VALUE: "ace", roles.CATCHER: "king", roles.BLUFF: "queen"}
_PURPOSES = {
    roles.VALUE: "for value",
    roles.BLUFF: "as a bluff",
    roles.SEMI_BLUFF: "as a semi-bluff",
    roles.THIN: "thinly",
    roles.PROTECTION: "for protection",
    roles.BLOCK: "as a block",
    roles.TRAP: "as a trap",
}


class Part(NamedTuple):
    """Hands that have one role in one action."""

    role: str
    action: int | None  # a bluff-catcher is one whatever it does
    hands: Hands


class Play(NamedTuple):
    """What some hands do, and the same without its reason, for a reader who has been given that already."""

    step: Step
    reason: str
    bare: str

    @property
    def share(self) -> Number:
        """How much of the range it is about."""
        return self.step.numbers.get("share", 1)


class Description(NamedTuple):
    """What follows the name of some hands that have a role."""

    claim: str
    reason: str
    sequel: str = ""  # a sentence

    def __str__(self) -> str:
        return joined(f"{self.claim}: {self.reason}.", self.sequel)

    @property
    def bare(self) -> str:
        return joined(f"{self.claim}.", self.sequel)


def plays(say: Voice, decision: Decision) -> list[Play]:
    """The bets and traps, from the largest bet down, and then the other hands from the best down."""
    if decision.study.rules.deck.runs_out:
        edges = edge_steps(say, decision) if is_reached(decision) else []
        return [Play(each, each.text, each.text) for each in (*chart_steps(say, decision), *edges)]
    parts = _parts(decision)
    leading = [_with_a_role(say, decision, part) for part in parts if part.role != roles.CATCHER]
    others = [(part.hands, _with_a_role(say, decision, part)) for part in parts if part.role == roles.CATCHER]
    others += [(hands, _with_no_role(say, decision, hands)) for hands in _without_roles(decision)]
    return leading + [play for _, play in sorted(others, key=lambda each: each[0].places[0])]


def _with_a_role(say: Voice, decision: Decision, part: Part) -> Play:
    role, action, hands = part
    subject, said = hands.subject, describe(say, decision, part)
    if role in _AKQ_CARDS and _is_like_akq(decision.study):
        said = said._replace(claim=f"{said.claim}, like the AKQ game's {_AKQ_CARDS[role]}")
    found = step(
        role, decision.node, hands, action, f"{subject} {said}", share=_share(decision, hands, action)
    )
    return Play(found, said.reason, f"{subject} {said.bare}")


def _with_no_role(say: Voice, decision: Decision, hands: Hands) -> Play:
    numbers = {"share": _share(decision, hands, None)} if is_reached(decision) else {}
    text = joined(
        plain_play(say, decision, hands), "That play is locked." if is_locked(decision, hands) else ""
    )
    return Play(step("play", decision.node, hands, None, text, **numbers), "", text)


def _parts(decision: Decision) -> list[Part]:
    rules, found = decision.study.rules, roles.roles(decision)
    parts = [
        Part(role, action, hands_of(rules, decision.player, found[action] == role))
        for action in reversed(range(len(found)))
        for role in dict.fromkeys(found[action].tolist())
        if role in _PURPOSES
    ]
    if (catchers := (found == roles.CATCHER).any(axis=0)).any():
        parts.append(Part(roles.CATCHER, None, hands_of(rules, decision.player, catchers)))
    return parts


def _is_like_akq(study: Study) -> bool:
    """Whether this is a river with one bet and one reply."""
    return study.rules.deck.has_categories and [len(node.actions) for node in study.tree.decisions] == [2, 2]


def _without_roles(decision: Decision) -> list[Hands]:
    """Those that always take each action, those that mix, and those that call when they do not raise."""
    node, has_role = decision.node, roles.roles(decision) != ""
    there = decision.on_path if is_reached(decision) else decision.arrives & decision.valued
    plain = there & ~has_role.any(axis=0)
    mixes = decision.plays.sum(axis=0) > 1
    groups = [*(plain & plays & ~mixes for plays in decision.plays), plain & mixes]
    if node.offers("call"):
        groups.append(there & ~plain & decision.plays[node.call] & ~has_role[node.call])
    parts = [part for group in groups if group.any() for part in _split_at_a_gap(decision, group)]
    return [hands_of(decision.study.rules, decision.player, part) for part in parts]


def _split_at_a_gap(decision: Decision, hands: Mask) -> list[Mask]:
    """A flush and ace high may both check, but an average of the two would describe neither."""
    equities = decision.equities.astype(float)
    levels = np.unique(equities[hands])
    gaps = np.diff(levels)
    if not is_reached(decision) or decision.study.tree.continuous or gaps.max(initial=0) < WIDE_GAP:
        return [hands]
    low, high = levels[gaps.argmax() :][:2]
    is_bridged = ((low < equities) & (equities < high) & decision.on_path).any()
    if decision.node.faces_bet and not is_bridged:  # they are simply the top of the range, or the bottom
        return [hands]
    stronger = equities > low
    return [hands & stronger, hands & ~stronger]


def _frequency(decision: Decision, hands: Hands, action: int) -> Number:
    """How often some hands take an action, on average."""
    if len(hands.places) == 1:
        return settled(decision.mix[action, hands.places[0]])
    return settled(decision.overall(hands.places)[action])


def _share(decision: Decision, hands: Hands, action: int | None) -> Number:
    """How much of the range these hands are, counting only the times that they take any action given."""
    part = decision.weights if action is None else decision.weights * decision.mix[action]
    share: Number = part[hands.places].sum() / decision.weights.sum()
    return share


def plain_play(say: Voice, decision: Decision, hands: Hands) -> str:
    """`With 50% equity, K always checks.`"""
    reason = "" if is_locked(decision, hands) else why_checking(decision, hands)
    conduct = _conduct(say, decision, hands) + reason
    equities, weights = decision.equities[hands.places], decision.weights[hands.places]
    if len(equities) > 1 and not is_reached(decision):
        return f"{hands.subject} {conduct}."
    share = equities[0] if len(equities) == 1 else (equities * weights).sum() / weights.sum()
    is_spread = decision.study.tree.continuous and not hands.is_one and 0 < settled(share) < 1
    hedge = "on average" if is_spread else _on_average(equities)
    return f"With {joined(equity(say, share), hedge)}, {hands.the} {conduct}."


def is_locked(decision: Decision, hands: Hands) -> bool:
    lock = decision.study.locks.get(decision.node.id)
    return lock is not None and bool(lock.fixed[:, hands.places].any(axis=0).all())


def _on_average(shares: Vector) -> str:
    """To follow one figure that stands for several, unless they are all the same."""
    if len(shares) == 1:
        return ""
    return "on average" if shares.max() - shares.min() > (0 if is_exact(shares) else DUST) else ""


def _who_folds(decision: Decision, hands: Hands) -> str:
    """`: K never folds, and Q always folds`, where some hands differ like that and have short names."""
    if len(hands.places) == 1:
        return ""
    folds: Mask = decision.plays[decision.node.fold]
    mixes: Mask = decision.plays.sum(axis=0) > 1
    clauses = []
    for how_often, chosen in (("never", ~folds), ("always", folds & ~mixes)):
        some = hands._replace(places=[hand for hand in hands.places if chosen[hand]])
        if 0 < len(some.places) < len(hands.places) and len(str(some)) <= LONGEST_ASIDE:
            clauses.append(f"{some.the} {how_often} {some.do('fold')}")
    return f": {', and '.join(clauses)}" if clauses else ""


def _conduct(say: Voice, decision: Decision, hands: Hands) -> str:
    """`always folds`, or `calls 1/3 and raises 1/6 of the time`. A bet with a role is told apart."""
    node = decision.node
    plays = decision.plays[:, hands.places]
    played = np.flatnonzero(plays.any(axis=1)).tolist()
    if len(played) == 1:
        return f"always {hands.take(say, node, played[0])}"
    roleless = (plays & (roles.roles(decision)[:, hands.places] == "")).any(axis=1)
    active = [
        each
        for each in played
        if node.actions[each].kind not in ("check", "fold") and (each not in node.bets or roleless[each])
    ]
    if not active:
        return f"never {hands.do('call')}"
    doings = [hands.take(say, node, action) for action in active]
    shares = [say.share(_frequency(decision, hands, action)) for action in active]
    if any(size_of(say, node, action) for action in active):  # keep an amount apart from its frequency
        return series(f"{does} ({share} of the time)" for does, share in zip(doings, shares, strict=True))
    return f"{series(map(joined, doings, shares))} of the time"


def describe(say: Voice, decision: Decision, part: Part) -> Description:
    """What some hands do, and what gives them their role."""
    role, action, hands = part
    if action is None:
        are = hands.verb("is a bluff-catcher", "are bluff-catchers")
        conduct = _conduct(say, decision, hands) + _who_folds(decision, hands)
        return Description(are, why_catching(decision, hands), f"{sentence(hands.it)} {conduct}.")
    does = f"{hands.take(say, decision.node, action)} {_PURPOSES[role]}"
    if role in roles.BLUFFS and named(say, decision.node, action) == "bet":
        does = hands.do(role)
    if (decision.plays[:, hands.places].sum(axis=0) == 1).all():
        does = f"always {does}"
    else:
        frequency = often(say, _frequency(decision, hands, action))
        does = joined(does, frequency, _on_average(decision.mix[action, hands.places]))
    if role == roles.TRAP:
        return Description(does, why_trapping(say, decision, hands))
    return Description(does, why_betting(say, decision, hands, action, role))
