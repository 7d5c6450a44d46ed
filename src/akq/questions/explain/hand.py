"""Why one hand plays as it does at one decision."""

from akq.analysis import roles
from akq.analysis.decision import Decision, kept
from akq.analysis.dominance import Ruling
from akq.analysis.odds import a_call
from akq.display.belief import belief_note
from akq.display.voice import Voice, voice
from akq.display.words import sentence, series
from akq.model.payoffs import TIE
from akq.questions.explain.accuracy import level, slack
from akq.questions.explain.forced import never, rulings_of
from akq.questions.explain.phrases import Hands, doing, equity, hands_of, joined
from akq.questions.explain.plays import Part, describe, is_locked, plain_play
from akq.questions.explain.preflop import equity_needed


def why(decision: Decision, hand: int, *, typeset: bool = False) -> str:
    """A few sentences, each true of this hand here."""
    is_assumed = decision.valued[hand] and (decision.rare or not decision.opposed[hand])
    note = belief_note(decision, voice(decision.study, typeset=typeset)) if is_assumed else ""
    return joined(account(decision, hand, typeset=typeset), note)


def account(decision: Decision, hand: int, *, typeset: bool = False) -> str:
    """The same, for a reader who has been told what range is assumed."""
    say = voice(decision.study, typeset=typeset)
    one = hands_of(decision.study.rules, decision.player, [hand])
    if not decision.valued[hand]:
        return f"{one.subject} can never be dealt here."
    caveat = (
        ""
        if decision.arrives[hand]
        else f"{one.verb('Its', 'Their')} own earlier play never brings {one.them} here."
    )
    comparison = (
        f"{one.verb('Its', 'Their')} play here is locked."
        if is_locked(decision, one)
        else _comparison(say, decision, one)
    )
    return joined(_purpose(say, decision, one), comparison, caveat)


# A page asks about every hand, so whatever costs as much as a range is long is kept.


@kept
def _rulings(decision: Decision) -> dict[int, Ruling]:
    """By hand, the last forced choice that it has here."""
    rulings = rulings_of(decision.study)
    return {hand: ruling for ruling in rulings if ruling.node.id == decision.node.id for hand in ruling.hands}


def _purpose(say: Voice, decision: Decision, one: Hands) -> str:
    [hand] = one.places
    if decision.study.rules.deck.runs_out:
        return equity_needed(say, decision, hand)
    needs = _price(decision)
    if parts := _parts(decision, one):
        it = sentence(one.it)
        subjects = [one.subject, *(f"{it} also" for _ in parts[1:])]
        said = [
            f"{subject} {describe(say, decision, part)}"
            for subject, part in zip(subjects, parts, strict=True)
        ]
        has = joined(one.has, equity(say, decision.equities[hand]), one.verb("", "on average"))
        price = f"{it} {has}, and a call needs {needs}." if needs else ""
        return joined(*said, price)
    if ruling := _rulings(decision).get(hand):
        return f"{one.subject} {never(say, ruling, one)}"
    return joined(plain_play(say, decision, one), f"A call needs {needs}." if needs else "")


@kept
def _price(decision: Decision) -> str:
    """The equity that a call needs, if it ends the betting and a fold is the alternative."""
    node, tree, say = decision.node, decision.study.tree, voice(decision.study)
    if not (node.offers("call") and node.offers("fold") and tree.ends_betting(decision.children[node.call])):
        return ""
    call = a_call(tree.cashier, node)
    if not call.is_open:
        return ""
    can_split = decision.matchup.rivals[node.player][TIE].any() or tree.cards_to_come(node)
    proviso = "if the pot is never split" if can_split and not tree.zero_sum and say.rules.tournament else ""
    return joined(say.percent(call.needs), proviso)


def _parts(decision: Decision, one: Hands) -> list[Part]:
    """Each role that a hand has, in the action where it has it most often."""
    [hand] = one.places
    mix, by_action = decision.mix[:, hand].tolist(), roles.roles(decision)[:, hand].tolist()
    found: dict[str, Part] = {}
    for action in sorted(range(len(mix)), key=lambda action: -mix[action]):
        if role := by_action[action]:
            found.setdefault(role, Part(role, None if role == roles.CATCHER else action, one))
    return sorted(found.values(), key=lambda part: part.role != roles.CATCHER)


def _comparison(say: Voice, decision: Decision, one: Hands) -> str:
    """What the hand does, beside the next best thing."""
    [hand] = one.places
    node, evs = decision.node, decision.evs[:, hand].tolist()
    played = [action for action, plays in enumerate(decision.plays[:, hand].tolist()) if plays]
    worst = min(played, key=evs.__getitem__)
    rival = max((action for action in range(len(evs)) if action != worst), key=evs.__getitem__)
    lead, same = evs[worst] - evs[rival], "the same" if decision.study.exact else "about the same"
    it, on_average = one.it, one.verb("", " on average")
    ours, other = doing(say, node, worst), doing(say, node, rival)
    if lead < -level(decision):
        return f"Yet {other} wins {say.chips(-lead)} more than {ours}, so this solution errs here."
    if len(played) > 1:
        return sentence(
            f"{series(doing(say, node, each) for each in played)} are worth {same}, so {it} can mix."
        )
    if lead > slack(decision):
        return sentence(f"{ours} wins {say.chips(lead)} more than {other}{on_average}.")
    return sentence(f"{ours} is worth {same} as {other}{on_average}.")
