"""One decision's figures and reasons, hand by hand and for the range as a whole.

A list with an entry for each hand is in the order of the player's range. scripts/game.d.ts has the shapes.
"""

from typing import NamedTuple

from akq.analysis.bands import at_the_ends
from akq.analysis.decision import Decision, kept
from akq.analysis.freedom import Interval, freedom_of
from akq.display.bands import thresholds_told
from akq.display.belief import belief_note
from akq.display.report import Json
from akq.display.voice import Voice
from akq.model.numbers import Number
from akq.questions.explain.decisions import steps_at
from akq.questions.explain.hand import why
from akq.questions.solve import decision_view
from akq.questions.solve.chart import chart_note
from akq.web.data.line import line_data
from akq.web.data.locks import fixed_frequencies
from akq.web.data.nodes import tags
from akq.web.data.ranges import bands, cells, frequencies, is_listed, table_data
from akq.web.words import words


class Detail(NamedTuple):
    """How much a game's size leaves room for."""

    reasons: bool  # for each decision
    by_hand: bool  # a sentence on each hand, and each action's range to paste
    freedom: bool  # how far each frequency may move


def decision_data(decision: Decision, detail: Detail, say: Voice) -> Json:
    study = decision.study
    equity = None if decision.rare else study.equity(decision.player, decision.node)
    steps = steps_at(decision, equations=detail.freedom, typeset=True) if detail.reasons else []
    data: Json = {
        "actions": _actions(decision, detail, say),
        "equity": None if equity is None else say.percent(equity),
        "rarity": decision_view.rarity(decision),
        "belief": belief_note(decision, say),
        "live": decision.live.tolist(),
        "arrives": decision.arrives.tolist(),
        "remarks": decision_view.remarks(decision),
        "featured": _featured(decision),
        "reasons": [step.text for step in steps],
        "summary": _summary(decision, say),
    }
    if not is_listed(decision):
        data["bands"] = bands(decision)
        data["table"] = table_data(decision_view.table(decision, None, typeset=True))
    if study.rules.deck.continuous:
        data["numberLine"] = line_data(decision, say)
    if study.rules.deck.grid:
        data["cells"] = cells(decision)
    if detail.by_hand:
        data["why"] = [
            why(decision, hand, typeset=True) if live else "" for hand, live in enumerate(decision.live)
        ]
    return data


def _summary(decision: Decision, say: Voice) -> str:
    """What the command says under its picture of the range."""
    deck = decision.study.rules.deck
    if deck.continuous:
        return thresholds_told(decision, say)
    return chart_note(decision, say) if deck.runs_out else ""


@kept
def overall_play(decision: Decision, say: Voice) -> list[Json]:
    """Each action, with how often the whole range takes it."""
    shares = zip(tags(decision.node.actions, say), decision.overall(), strict=True)
    return [{**tag, "overall": say.percent(share)} for tag, share in shares]


def _actions(decision: Decision, detail: Detail, say: Voice) -> list[Json]:
    """The same, with how often each hand takes it and what it is worth."""
    study = decision.study
    parts = zip(overall_play(decision, say), frequencies(decision, say), _evs(decision, say), strict=True)
    actions = [{**overall, **by_hand, "evs": evs} for overall, by_hand, evs in parts]
    if detail.freedom:
        for data, spans in zip(actions, _free_intervals(decision, say), strict=True):
            data["freedom"] = spans
    if detail.by_hand and study.rules.deck.grid:
        for data, written in zip(actions, decision_view.action_ranges(decision).values(), strict=True):
            data["range"] = written
    return actions


def _evs(decision: Decision, say: Voice) -> list[tuple[str, ...]]:
    """By action and hand. The page shows one hand's EVs as a column, and a span's from end to end."""

    def column(bottoms: list[Number], tops: list[Number]) -> list[str]:
        if bottoms == tops:
            return say.column(bottoms)
        return list(map(say.suiting([*bottoms, *tops]).span, bottoms, tops))

    none = [""] * len(decision.node.actions)
    at_bottom, at_top = at_the_ends(decision, lambda each: each.evs)
    by_hand = zip(at_bottom.T.tolist(), at_top.T.tolist(), decision.valued.tolist(), strict=True)
    columns = [column(bottoms, tops) if valued else none for bottoms, tops, valued in by_hand]
    return list(zip(*columns, strict=True))


def _featured(decision: Decision) -> int:
    """The hand to show first: one that is locked, or else one that mixes, since it has the most to say."""
    locked = fixed_frequencies(decision).any(axis=0)
    mixes = decision.plays.sum(axis=0) > 1
    preferred = (
        locked & decision.arrives,
        mixes & decision.on_path,
        decision.arrives & decision.valued,
        decision.live,
    )
    return int(next(hands for hands in preferred if hands.any()).argmax())


def _free_intervals(decision: Decision, say: Voice) -> list[list[str]]:
    """By action and hand."""
    freedom, node = freedom_of(decision.study), decision.node
    freedom.prepare([(node, decision.valued.nonzero()[0].tolist())])
    return [
        [
            _span(freedom.interval(node, action, hand), say) if valued else ""
            for hand, valued in enumerate(decision.valued)
        ]
        for action in range(len(node.actions))
    ]


def _span(interval: Interval | None, say: Voice) -> str:
    said: dict[str, str] = words("interface")["explore"]
    if interval is None:
        return said["unreached"]
    least, most = interval
    return said["unique"] if least == most else said["span"].format(say.share(least), say.share(most))
