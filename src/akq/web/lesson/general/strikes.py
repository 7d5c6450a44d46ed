"""Striking out the bad choices, one decision a screen, and the choices that are left."""

import numpy as np

from akq.analysis.decision import Decision, Study
from akq.analysis.dominance import Ruling, forced_choices
from akq.display.report import Json
from akq.errors import InputError
from akq.model.hopeless import hopeless_actions
from akq.model.numbers import ZERO
from akq.model.rules import opponent, who
from akq.model.tree import Node
from akq.questions.explain.forced import reason_for
from akq.questions.explain.phrases import doing, hands_of
from akq.web.lesson.general.dial import Dial
from akq.web.lesson.general.duel import Duel, undecided
from akq.web.lesson.general.narrator import Narrator
from akq.web.words import spelled

MOST_DECISIONS = 4  # in a game that is gone through like this


def screens(narrator: Narrator) -> list[Json]:
    study = narrator.study
    if len(study.tree.decisions) > MOST_DECISIONS:
        return []
    return [_screen(narrator, decision, number) for decision, number in _numbered(study).items()]


def screen_at(narrator: Narrator, node: Node) -> Json:
    decision, numbers = narrator.study.at(node), _numbered(narrator.study)
    if decision not in numbers:
        raise InputError("no choice there can be ruled out without arithmetic.")
    return _screen(narrator, decision, numbers[decision])


def _numbered(study: Study) -> dict[Decision, int]:
    """The decisions with something to strike out."""
    in_order = dict.fromkeys(study.at(ruling.node) for ruling in forced_choices(study).rulings)
    numbered = enumerate(in_order, 1)  # before any is left out, since links know a screen by its number
    return {decision: number for number, decision in numbered if _rulings(decision)}


def _hands(decision: Decision) -> list[int]:
    """The hands that can still be here, and meet an opponent."""
    can_arrive = forced_choices(decision.study).open[decision.node.id].any(axis=0)
    hands: list[int] = np.flatnonzero(can_arrive & decision.valued).tolist()
    return hands


def _rulings(decision: Decision) -> dict[tuple[int, int], Ruling]:
    """By [action, hand], why each of those hands' bad choices is ruled out."""
    here = (each for each in forced_choices(decision.study).rulings if each.node.id == decision.node.id)
    hands = _hands(decision)
    return {(ruling.action, hand): ruling for ruling in here for hand in ruling.hands if hand in hands}


def _screen(narrator: Narrator, decision: Decision, number: int) -> Json:
    node, rulings, rows = decision.node, _rulings(decision), _rows(narrator, decision)
    said = narrator.script(
        "strike", player=who(node.player), other=who(opponent(node.player)), count=spelled(len(rulings))
    )
    if node.line and (wager := node.line[-1]).aggressive:
        title = said(f"title_{wager.kind}", amount=narrator.say.amount(wager.amount))
    else:  # with blinds, the first to act may be behind, and may only raise
        title = said("title_betting" if node.offers("bet") else "title_acting")
    # Any other choice is bad only against an opponent who has dropped their own bad ones.
    hopeless = hopeless_actions(decision.study.tree).get(node.id)
    all_hopeless = hopeless is not None and all(hopeless[choice] for choice in rulings)
    how_many = "one" if len(rulings) == 1 else "several"
    return {
        "id": f"strike-{number}",
        "kind": "strike",
        "keys": ["struck"],
        "name": said("name"),
        "title": title,
        "lead": said(f"{how_many}_hopeless" if all_hopeless else how_many),
        "place": narrator.say.place(node),
        "rows": rows,
        "settled": {"label": said("settled"), "rows": _settled_replies(narrator, decision)},
        "done": said("done" if any(row["open"] for row in rows) else "all_forced"),
    }


def _settled_replies(narrator: Narrator, decision: Decision) -> list[Json]:
    """The opponent's hands that have only one way left to answer this decision's one bet."""
    study, node = decision.study, decision.node
    if node.faces_bet or len(node.bets) != 1:
        return []
    [bet] = node.bets
    return [row for row in _rows(narrator, study.at(study.tree.after(node, bet))) if not row["open"]]


def _rows(narrator: Narrator, decision: Decision) -> list[Json]:
    say, node = narrator.say, decision.node
    rulings, still_open = _rulings(decision), undecided(decision)

    def reply(action: int, hand: int) -> str:
        said = narrator.script("struck", hand=narrator.cards.spoken(node.player, hand))
        if ruling := rulings.get((action, hand)):
            subject = hands_of(decision.study.rules, node.player, [hand])
            return said(
                "right", does=subject.take(say, node, action), reason=reason_for(say, ruling, subject)
            )
        return said("open" if still_open[hand] else "only", doing=doing(say, node, action))

    def choices(hand: int) -> list[Json]:
        return [
            {
                **tag,
                "key": f"{node.name}:{decision.hands[hand].name}:{node.actions[action]}",
                "bad": (action, hand) in rulings,
                "reply": reply(action, hand),
            }
            for action, tag in enumerate(narrator.tags(decision))
        ]

    return [
        {
            "cards": narrator.cards.held(node.player, hand),
            "name": decision.hands[hand].name,
            "open": bool(still_open[hand]),
            "choices": choices(hand),
        }
        for hand in _hands(decision)
    ]


def remaining(narrator: Narrator, duel: Duel) -> Json:
    said = narrator.script("remaining")
    lead = [said("lead")]
    if duel.coupled:
        lead.append(said("coupled"))
    if not duel.alone:
        lead.append(said("among"))
    decisions = [dial.own.decision for dial in duel.dials.values()]
    return {
        "id": "left",
        "kind": "remaining",
        "keys": ["guess.left"],
        **said.each("name", "ask"),
        "title": said("title_alone" if duel.alone else "title_among"),
        "lead": " ".join(lead),
        "options": [
            {"key": answer, "label": said.within(answer)("label"), "reply": said.within(answer)(verdict)}
            for answer, verdict in _verdicts(duel.bluff).items()
        ],
        "ranges": [
            {"place": narrator.say.place(each.node), "rows": _rows(narrator, each)} for each in decisions
        ],
    }


def _verdicts(bluff: Dial) -> dict[str, str]:
    """For each answer to "should it ever bluff?", the key of the reply."""
    low, high = bluff.safe
    if_safe = "right" if low > 0 else "harmless"
    verdicts = {"never": "right", "sometimes": if_safe, "always": if_safe}
    if low > 0:
        verdicts["never"] = "unpaid" if bluff.reply(ZERO) == "passive" else "too_seldom"
    if low == 1:
        verdicts["sometimes"] = "too_seldom"
    if high == 0:
        verdicts["sometimes"] = "too_often"
    if high < 1:
        verdicts["always"] = "too_often"
    return verdicts
