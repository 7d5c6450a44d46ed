"""One read, with a slider's stops from the safest exploit to the one that gains most."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import numpy as np

from akq.analysis.decision import Decision, Study
from akq.display.changes import change_rows, changed_hands
from akq.display.document import Table
from akq.display.report import Json
from akq.display.voice import Voice, voice
from akq.display.words import counted
from akq.model.numbers import ONE, ZERO, Number, rational
from akq.model.rules import opponent, who
from akq.model.tree import Node
from akq.questions.exploit.exploit import Exploit
from akq.questions.exploit.findings import Findings
from akq.questions.exploit.trade import Point
from akq.web.data.figures import link_key
from akq.web.data.ranges import bands, cells, frequencies, is_listed, table_data
from akq.web.data.scales import chips_axis
from akq.web.words import Script, words

STEPS, FEW_STEPS = 12, 4  # even steps of risk, and as many corners of the frontier besides
SMALL_CELLS = 10_000  # hands x nodes, in a game that gets all the steps
MOST_PICTURES = 3  # of each player's decisions
KEY_PLACES = 9
HEADROOM = ONE / 10


def read_data(exploit: Exploit, label: str) -> Json:
    found = exploit.findings
    say, other = voice(found.usual, typeset=True), opponent(found.player)
    said = Script(
        words("interface")["exploit"], {"player": who(found.player), "other": who(other), "unit": say.unit}
    )
    stops = [found.at(point) for point in _points(found)] if found.gains else []
    as_read = found.usual.playing(found.trade.read)
    own = _most_changed(found.usual, [stop.study for stop in stops], found.player)
    return {
        "rules": "; ".join(exploit.reads),
        "label": label,
        "title": label or said("title"),
        "lead": said("lead", rules="; ".join(exploit.reads)),
        "moved": found.moves.told,
        "read": [
            {**_before(found.usual, node, say), "after": _picture(as_read.at(node), say)}
            for node in _most_changed(found.usual, [as_read], other)
        ],
        "decisions": [_before(found.usual, node, say) for node in own],
        "stops": [_stop(stop, own, say, said) for stop in stops],
        "chart": _chart([stop.point for stop in stops], say, said) if len(stops) > 1 else None,
        "pot": float(say.pot),
        "captions": {
            **said.each("gain", "cost"),
            "risk": said("risk" if say.rules.zero_sum else "risk_leak"),
        },
        "note": _note(found, said),
    }


def _points(found: Findings) -> list[Point]:
    """Some corners of the frontier, and mixes of them at even steps of risk."""
    corners = found.frontier.points
    steps = STEPS if found.usual.tree.cells <= SMALL_CELLS else FEW_STEPS
    places = np.unique(np.linspace(0, len(corners) - 1, steps).round().astype(int))
    points = [corners[place] for place in places.tolist()]
    even = [corners[-1].risk * step / steps for step in range(1, steps)]
    for safer, bolder in pairwise(corners):
        shares = ((risk - safer.risk) / (bolder.risk - safer.risk) for risk in even)
        points += [found.trade.between(safer, bolder, share) for share in shares if 0 < share < 1]
    return sorted({_key(point.risk): point for point in points}.values(), key=lambda point: point.risk)


def _key(risk: Number) -> str:
    """As a link writes it, which is never with an exponent or a sign."""
    if isinstance(risk, float):
        return link_key(rational(round(Fraction(max(risk, 0.0)), KEY_PLACES)))
    return link_key(risk)


def _most_changed(usual: Study, others: list[Study], player: int) -> list[Node]:
    """The player's decisions where the most play differs, in the order of the tree."""

    def moved(node: Node) -> float:
        by_study = (each.at(node).weights[changed_hands(usual.at(node), each.at(node))] for each in others)
        return max((float(weights.sum()) for weights in by_study), default=0.0)

    amounts = {node.id: moved(node) for node in usual.tree.decisions_of(player)}
    most = sorted(amounts, key=amounts.__getitem__, reverse=True)[:MOST_PICTURES]
    return [usual.tree.nodes[at] for at in sorted(most) if amounts[at]]


def _before(usual: Study, node: Node, say: Voice) -> Json:
    return {"node": node.id, "before": _picture(usual.at(node), say)}


def _picture(decision: Decision, say: Voice) -> Json:
    data: Json = {"overall": list(map(say.percent, decision.overall()))}
    if decision.study.rules.deck.grid:
        return {**data, "cells": cells(decision)}
    if not is_listed(decision):
        return {**data, "bands": bands(decision)}
    return {**data, "actions": frequencies(decision, say), "arrives": decision.arrives.tolist()}


def _stop(found: Findings, decisions: list[Node], say: Voice, said: Script) -> Json:
    risk, gain, _ = found.point
    cost = max(found.cost_if_wrong, ZERO)  # which only a solver's error makes negative
    rows, left_out = change_rows(found.usual, found.study, say, found.player)
    header = ["", *said.each("hand", "equilibrium", "exploit").values()]
    gain_text, risk_text, cost_text = say.column([gain, risk, cost])
    return {
        "key": _key(risk),
        "label": risk_text,
        "at": float(risk),
        "height": float(gain),
        "figures": {"gain": gain_text, "risk": risk_text, "cost": cost_text},
        "verdict": _verdict(found, say, said),
        "after": [_picture(found.study.at(node), say) for node in decisions],
        "changes": table_data(Table(header, rows, "llll")),
        "rest": said("rest", count=counted(left_out, said("rarer"))) if left_out else "",
    }


def _verdict(found: Findings, say: Voice, said: Script) -> str:
    if found.break_even is None:
        return said("unchanged")
    if found.cost_if_wrong <= say.error:
        return said("costless" if found.usual.exact else "nearly_costless")
    return said("break_even", share=say.percent(found.break_even))


def _chart(points: list[Point], say: Voice, said: Script) -> Json:
    plain = replace(say, error=0.0)  # or the ticks would be rounded to the solver's accuracy
    risks, gains = [point.risk for point in points], [point.gain for point in points]
    return {
        "label": said("chart"),
        "x": chips_axis(plain, [ZERO, *risks], ZERO),
        "y": chips_axis(plain, [ZERO, *gains], HEADROOM),
    }


def _note(found: Findings, said: Script) -> str:
    if not found.gains:
        return said("nothing" if found.usual.exact else "nearly_nothing")
    if not found.usual.exact:
        return said("approximate")
    return said("exact" if found.frontier.is_complete else "incomplete")
