"""What to say of a line that the opponent seldom or never takes."""

import numpy as np

from akq.analysis.decision import SELDOM, Decision, kept
from akq.analysis.groups import grouped
from akq.display.numbers import percent
from akq.display.voice import Voice
from akq.display.words import counted, series
from akq.model.belief import Belief
from akq.model.numbers import Vector
from akq.model.rules import opponent, who
from akq.notation.ranges import name_hands

LEAST_SHARE = 1e-6  # of a range, that is worth a figure
MOST_UNBLOCKED = 0.05  # of a range, by a hand that is said to block nearly all of it
MOST_PARTS = 5  # of a range, that are named
MOST_HANDS = 3  # that are named one by one
MOST_EXCEPTIONS = 2  # beliefs that are spelled out after the first


@kept
def belief_note(decision: Decision, say: Voice) -> str:
    """That a line is rare or unreached, and what range its EVs assume. Nothing, for an ordinary line."""
    noun, sentences = say.rules.deck.noun, []
    if decision.opposed.any():
        exceptions, exception = decision.beliefs, _blocked
        if decision.opposing_share < SELDOM:
            real = _named(decision, Belief(decision.valued, decision.assumed), say)
            sentences.append(f"{_how_rare(decision)} EVs are against the {noun}s that do: {real}.")
    elif decision.beliefs:
        (main, *exceptions), exception = decision.beliefs, _instead
        tempted = "" if _is_anyone(main) or main.by_slip else f"the {noun}s most tempted to take it: "
        sentences.append(f"{_how_rare(decision)} EVs assume {tempted}{_named(decision, main, say)}.")
    else:
        return ""  # no hand can be dealt here
    sentences += [exception(decision, belief, say) for belief in exceptions[:MOST_EXCEPTIONS]]
    if len(exceptions) > MOST_EXCEPTIONS:
        sentences.append(f"Other ranges are assumed for a few more {noun}s.")
    if not all(belief.solved for belief in decision.beliefs):
        sentences.append("Play here was not solved against the whole range, so it need not be best.")
    elif misplayed := int(decision.misplayed.sum()):
        sentences.append(
            f"The fast method found no best reply here for {counted(misplayed, noun)}: where frequencies and "
            "EVs disagree, rely on neither."
        )
    return " ".join(sentences)


def _instead(decision: Decision, belief: Belief, say: Voice) -> str:
    holders = f"{who(decision.player)}'s {_holders(decision, belief)}"
    subject = "EVs" if decision.opposed.any() else "they"
    return f"For {holders}, {subject} assume {_named(decision, belief, say)} instead."


def _how_rare(decision: Decision) -> str:
    other = who(opponent(decision.player))
    if not decision.opposing_share:
        return f"{other} never takes this line."
    share = percent(decision.opposing_share) if decision.opposing_share > LEAST_SHARE else None
    return f"This line is rare: {share or 'next to none'} of {other}'s range takes it."


def _blocked(decision: Decision, belief: Belief, say: Voice) -> str:
    real = decision.assumed.astype(float)
    chances, usual = decision.matchup.total(decision.player, np.array([real, np.ones(len(real))]))
    if (chances > MOST_UNBLOCKED * decision.opposing_share * usual)[belief.hands].any():
        return _instead(decision, belief, say)
    other = who(opponent(decision.player))
    blocks, their = ("blocks", "its") if belief.hands.sum() == 1 else ("block", "their")
    extent = "nearly all" if (belief.hands & decision.meets_opponent).any() else "all"
    return (
        f"{who(decision.player)}'s {_holders(decision, belief)} {blocks} {extent} of {other}'s range here, "
        f"so {their} EVs assume {_named(decision, belief, say)}."
    )


def _holders(decision: Decision, belief: Belief) -> str:
    """`K and Q`, or `AhKh, AhQh and 9 other combos`."""
    names = [decision.hands[hand].name for hand in np.flatnonzero(belief.hands)]
    if len(names) <= MOST_HANDS:
        return series(names)
    *named, _ = names[:MOST_HANDS]
    return series([*named, counted(len(names) - len(named), f"other {decision.study.rules.deck.noun}")])


def _is_anyone(belief: Belief) -> bool:
    return bool((belief.opposing == 1).all())


def _named(decision: Decision, belief: Belief, say: Voice) -> str:
    """A range by its largest parts, best first: `K (75%) and J (25%)`."""
    other = opponent(decision.player)
    if _is_anyone(belief):
        return f"any {say.rules.deck.noun} of {who(other)}'s"
    weights = decision.matchup.mass(other, decision.study.exact) * decision.facing(belief)
    parts = {name: weights[hands].sum() / weights.sum() for name, hands in _parts(decision, weights)}
    if len(parts) == 1:
        return series(parts)
    largest = sorted(parts, key=lambda name: -parts[name])[:MOST_PARTS]
    named = [f"{name} ({say.percent(share)})" for name, share in parts.items() if name in largest]
    if rest := sum(share for name, share in parts.items() if name not in largest):
        named.append(f"others ({say.percent(rest)})")
    return series(named)


def _parts(decision: Decision, weights: Vector) -> list[tuple[str, list[int]]]:
    """The opponent's hands that have any weight: singly if they are few, else by category or in runs."""
    rules, other = decision.study.rules, opponent(decision.player)
    hands = np.flatnonzero(weights).tolist()
    if len(hands) <= MOST_HANDS:
        return [(name_hands(rules, other, [hand]), [hand]) for hand in hands]
    gaps_before = {hand: hand - place for place, hand in enumerate(hands)}
    return [(group.name, group.hands) for group in grouped(rules, other, dict(gaps_before))]
