"""One decision as a table, and as a grid or a line of bands too where the deck suits one."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import partial

import numpy as np

from akq.analysis.bands import at_the_ends
from akq.analysis.decision import Decision
from akq.analysis.groups import Group, grouped, singly
from akq.analysis.roles import hand_roles
from akq.display.bands import strip, thresholds_told
from akq.display.belief import belief_note
from akq.display.colours import colours
from akq.display.document import Cell, Document, Grid, Table, Text
from akq.display.voice import Voice, voice
from akq.model.numbers import Number, Vector
from akq.notation.ranges import write_range
from akq.questions.solve.baselines import Baseline, evs_from
from akq.questions.solve.chart import chart_note

NEVER = "·"
ASSUMED = "†"  # marks an EV that is against an assumed range
LONG_RANGES = 1200  # characters of range notation that are shown without being asked for
ALIKE_STEPS = 20  # approximate frequencies that agree in twentieths share a row


def decision_view(
    decision: Decision, hands: Sequence[int] | None = None, *, ranges: bool = False, ev: Baseline = "net"
) -> Document:
    """A decision, in groups of hands that play alike, or hand by hand for the hands given."""
    say = voice(decision.study)
    in_a_grid = bool(decision.study.rules.deck.grid) and hands is None
    blocks: Document = [Text(say.heading(decision.node) + rarity(decision), "heading")]
    if in_a_grid:
        blocks.append(grid(decision))
    if in_a_grid and decision.study.rules.deck.runs_out:
        blocks.append(Text(chart_note(decision, say)))
    if decision.study.tree.continuous and hands is None and decision.arrives.any():
        blocks.append(strip(decision, say))
        blocks += [Text(told, joined=True) for told in [thresholds_told(decision, say)] if told]
    blocks.append(table(decision, hands, ev))
    if note := belief_note(decision, say):
        blocks.append(Text(f"{ASSUMED} {note}", "note", joined=True))
    if ranges or in_a_grid:
        blocks += _ranges_to_paste(decision, say, however_long=ranges)
    return blocks


def rarity(decision: Decision) -> str:
    """What follows a decision's name if play seldom or never comes to it."""
    if not (decision.arrives & decision.meets_opponent).any():
        return " (off the path)"
    return " (rare)" if decision.rare or not decision.on_path.any() else ""


def _ranges_to_paste(decision: Decision, say: Voice, *, however_long: bool) -> Document:
    lines = []
    for action, hands in zip(decision.node.actions, _ranges_taking(decision), strict=True):
        lines.append(f"{say.action(action)}: {hands or 'none'}")
        if not however_long and sum(map(len, lines)) > LONG_RANGES:
            return [Text("Each action's range, to paste: --ranges", "note")]
    first, *others = lines
    return [Text(first, "verbatim"), *(Text(line, "verbatim", joined=True) for line in others)]


def action_ranges(decision: Decision) -> dict[str, str]:
    """The range that takes each action, in notation that other tools read."""
    return dict(zip(map(str, decision.node.actions), _ranges_taking(decision), strict=True))


def _ranges_taking(decision: Decision) -> Iterator[str]:
    weights = np.array([float(hand.weight) for hand in decision.hands]) * decision.live
    for row in (decision.mix * decision.reach).astype(float) * weights:
        yield write_range(decision.study.rules, zip(decision.hands, row.round(4).tolist(), strict=True))


def grid(decision: Decision) -> Grid:
    """Each cell of the deck's grid, split among the actions."""
    deck, actions = decision.study.rules.deck, decision.node.actions
    members = defaultdict(list)
    for hand in _present(decision):
        members[deck.cell(decision.hands[hand])].append(hand)

    def cell(name: str) -> Cell:
        return Cell(name, decision.overall(members[name]).astype(float).tolist() if name in members else [])

    legend = zip(map(voice(decision.study).action, actions), colours(actions), strict=True)
    return Grid([[cell(name) for name in row] for row in deck.grid], list(legend))


def _present(decision: Decision) -> list[int]:
    """The hands that get here, or all that could if none does."""
    present: list[int] = np.flatnonzero(
        decision.arrives if decision.arrives.any() else decision.live
    ).tolist()
    return present


def table(
    decision: Decision, hands: Sequence[int] | None, ev: Baseline = "net", *, typeset: bool = False
) -> Table:
    """A row for each of these hands, or else for each group of the range."""
    say = voice(decision.study, typeset=typeset)
    rules, notes = decision.study.rules, remarks(decision)
    evs = np.stack(at_the_ends(decision, partial(evs_from, ev)), axis=-1)
    if hands is not None:
        groups = singly(rules, decision.player, [hand for hand in hands if decision.live[hand]])
        return _by_action(say, decision, groups, evs, notes)
    if rules.deck.has_categories:
        return _by_category(
            say, decision, _groups(decision, _present(decision), notes), evs_from(ev, decision)
        )
    listed = _present(decision) if rules.deck.continuous else np.flatnonzero(decision.live).tolist()
    return _by_action(say, decision, _groups(decision, listed, notes), evs, notes)


def _groups(decision: Decision, hands: list[int], notes: list[str]) -> list[Group]:
    mix = decision.mix if decision.study.exact else (decision.mix * ALIKE_STEPS).round()
    traits = list(zip(*mix.tolist(), notes, decision.opposed.tolist(), strict=True))
    keys: dict[int, Hashable] = {hand: traits[hand] for hand in hands}
    return grouped(decision.study.rules, decision.player, keys)


def remarks(decision: Decision) -> list[str]:
    """Each hand's roles, or why it has none."""
    absent = np.where(decision.valued, "never gets here", "never dealt").tolist()
    present = (decision.arrives & decision.valued).tolist()
    return [
        role if there else why for role, there, why in zip(hand_roles(decision), present, absent, strict=True)
    ]


def _by_action(say: Voice, decision: Decision, groups: list[Group], evs: Vector, notes: list[str]) -> Table:
    """How often each group takes each action, and what each is worth to it, given [action, hand, end]."""
    actions = [say.action(action) for action in decision.node.actions]
    mixes = [decision.overall(group.hands) for group in groups]
    spans = [[_span(decision, row, group.hands) for row in evs] for group in groups]
    frequency_in = say.suiting(share for mix in mixes for share in mix).frequency
    ev_in = say.suiting(end for row in spans for span in row for end in span)
    rows = [
        [
            group.name,
            *(frequency_in(share) if share else NEVER for share in mix),
            notes[group.hands[0]] if group.alike else "averaged",
            *(ev_in.span(*span) + _mark(decision, group.hands) if span else "" for span in row),
        ]
        for group, mix, row in zip(groups, mixes, spans, strict=True)
    ]
    header = ["", *actions, "", *(f"EV {action}" for action in actions)]
    numbers = "r" * len(actions)
    shades = [None, *colours(decision.node.actions)]
    return Table(header, rows, f"l{numbers}l{numbers}", shades, fold_at=len(header) - len(actions))


def _span(decision: Decision, evs: Vector, hands: list[int]) -> tuple[Number, ...]:
    """The lowest and highest of these hands' EVs, or nothing if they have none."""
    valued = [hand for hand in hands if decision.valued[hand]]
    return (evs[valued].min(), evs[valued].max()) if valued else ()


def _mark(decision: Decision, hands: list[int]) -> str:
    unopposed = decision.valued[hands] & ~decision.opposed[hands]
    return ASSUMED if decision.rare or unopposed.any() else ""


def _by_category(say: Voice, decision: Decision, groups: list[Group], evs: Vector) -> Table:
    """How much of the range each group is, how often it takes each action, and what it earns."""
    deck = decision.study.rules.deck
    weights, earned = decision.as_if_reached(), (evs * decision.mix).sum(axis=0)
    everything = Group("whole range", [hand for group in groups for hand in group.hands])
    rows = []
    for name, hands, *_ in [*groups, everything]:
        weight = weights[hands].sum()
        part, average = "", ""
        if weight:
            part = say.percent(weight / weights.sum())
            average = say.decimal(earned[hands] @ weights[hands] / weight, 3) + _mark(decision, hands)
        shares = (say.percent(share) if share else NEVER for share in decision.overall(hands))
        rows.append([name, str(len(hands)), part, *shares, average])
    header = ["", f"{deck.noun}s", "of range", *map(say.action, decision.node.actions), "EV"]
    shades = [None, None, None, *colours(decision.node.actions)]
    return Table(header, rows, "l" + "r" * (len(header) - 1), shades)
