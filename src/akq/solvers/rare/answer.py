"""Giving every row of an equilibrium a range, and making it a best reply to that."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from akq.model.belief import Belief, Beliefs
from akq.model.numbers import Mask
from akq.model.rules import HERO, PLAYERS, opponent
from akq.model.strategy import Locks, Profile
from akq.model.tree import Tree
from akq.solvers.rare.arrivals import ApproximateArrivals, Arrivals, Setting
from akq.solvers.rare.defence import Defence
from akq.solvers.rare.deterrence import Arithmetic
from akq.solvers.rare.forest import Forest, Outline
from akq.solvers.rare.replies import AT_LAST, ROUNDS, TooRough, ease, play_best, reconcile, settle_between
from akq.solvers.rare.rows import NO_RANGE, Rows

# A line that one departure reaches is always re-solved. Lines beyond it multiply, so they are taken nearest
# first until this much work is done: a few seconds' worth.
MOST_WORK = 3_000_000


class Answered(NamedTuple):
    profile: Profile
    beliefs: Beliefs
    has_threats: bool = False  # some line is deterred by play that could not be made a best reply


def answer_rare_lines(
    tree: Tree, profile: Profile, locks: Locks, arithmetic: Arithmetic, accuracy: float = 0.0
) -> Answered:
    """An exact equilibrium stays one, and keeps its play wherever both players arrive.

    An approximate one, of this accuracy, may lose a little of it. It may also be TooRough.
    """
    both = [Rows(tree, player, profile, locks) for player in PLAYERS]
    setting = Setting(both, arithmetic, accuracy, defaultdict(set))
    whole = Forest(Outline(tree), np.zeros(1, np.intp))
    if not accuracy:
        _fill_gaps(setting, whole)
    ranges = [setting.arrivals(rows.player, rows.player, whole, rows.everyone(1)) for rows in setting.rows]
    every_row = [rows.unsettled(whole.sides[rows.player]) for rows in setting.rows]
    if reconcile(ranges, every_row).any():
        raise TooRough
    settle_between(ranges, every_row)
    is_complete, has_threats = _defend(ranges)
    _come_to_rest(ranges, is_complete=is_complete)
    hero, villain = (rows.profile() for rows in setting.rows)
    return Answered({**hero, **villain}, _beliefs(ranges, is_complete=is_complete), has_threats)


def _fill_gaps(setting: Setting, whole: Forest) -> None:
    """Give some play to the rows that have none, since their hands never arrive."""
    for rows, side in zip(setting.rows, whole.sides, strict=True):
        mixes = rows.mixes(side)
        if len(side.nodes) and (empty := ~np.logical_or.reduceat(mixes.astype(bool), side.firsts)).any():
            play_best(rows, side, empty, np.zeros(mixes.shape, dtype=object))


def _defend(ranges: list[Arrivals]) -> tuple[bool, bool]:
    """Re-solve lines, adding the ranges that are assumed. Returns whether all were, and if any threatens."""
    work_left, has_threats = MOST_WORK, False
    # The real ranges go first, so that nothing assumed can stand in the way of what they need. The list
    # grows, since a range that is assumed has unreached lines of its own.
    for arrivals in ranges:
        defence = Defence(arrivals)
        for lines in defence.lines():
            if work_left <= 0 and not arrivals.is_real:
                return False, has_threats or defence.has_threats
            ranges.append(defence.answer(lines, len(ranges)))
            work_left -= arrivals.setting.arithmetic.work(lines)
        has_threats |= defence.has_threats
    return not has_threats, has_threats


def _come_to_rest(ranges: list[Arrivals], *, is_complete: bool) -> None:
    """Have the hands that never come reply to the first range that they meet, or else to anyone.

    Where approximate ranges overlap in their residue, a reply to one disturbs the replies to another. So go
    over them again until nothing changes.
    """
    setting, replied = ranges[HERO].setting, {}
    for _ in range(ROUNDS):
        before = sum(rows.changes for rows in setting.rows)
        for number, arrivals in enumerate(ranges):
            ranges[number] = now = arrivals.renewed()
            last, changes = replied.get(number, (None, 0))
            if now is not last or now.their_rows.changed_since(changes, now.their_side, now.meets):
                _reply_to(now)
                replied[number] = now, now.their_rows.changes
        # Where a line was not re-solved, the play that is left is still what deters.
        if is_complete:
            _reply_to_anyone(setting, ranges[HERO].forest)
        if not setting.accuracy or sum(rows.changes for rows in setting.rows) == before:
            return
    raise TooRough


def _reply_to(opposing: Arrivals) -> None:
    rows, side = opposing.their_rows, opposing.their_side
    absent = rows.unsettled(side) & (rows.brought_by[side.places] == NO_RANGE) & opposing.opposed
    rows.settle(side, absent, opposing.number)
    if isinstance(opposing, ApproximateArrivals):
        measured = rows.against[side.places] == opposing.number
        lost = measured & (opposing.unblocked < opposing.faint / 2)
        rows.settle(side, lost, NO_RANGE)
        ease(opposing, measured & ~lost, lost, AT_LAST)
    elif absent.any():
        play_best(rows, side, absent, opposing.appraisal.worths)


def _reply_to_anyone(setting: Setting, whole: Forest) -> None:
    """Make the rows that meet no range best replies to all of the opponent's hands, from the bottom up."""
    left = [_unanswered(rows, whole) for rows in setting.rows]
    nodes = [side.nodes[rows.any(axis=1)] for side, rows in zip(whole.sides, left, strict=True)]
    while len(every := np.sort(np.concatenate(nodes))):
        has_more_below = np.append(every[1:], len(whole.nodes)) < whole.outline.ends[every]
        for rows in setting.rows:
            is_lowest = ~has_more_below[every.searchsorted(nodes[rows.player])]
            if is_lowest.any():
                _reply_at(setting, rows, whole.topmost(nodes[rows.player][is_lowest]))
            nodes[rows.player] = nodes[rows.player][~is_lowest]


def _reply_at(setting: Setting, rows: Rows, lines: Forest) -> None:
    other, side = opponent(rows.player), lines.sides[rows.player]
    anyone = setting.arrivals(NO_RANGE, other, lines, setting.rows[other].everyone(len(lines.tops)))
    chosen = _unanswered(rows, lines) & (side.before < side.starts)[:, None]
    if setting.accuracy:
        ease(anyone, chosen, ~chosen, AT_LAST)
    else:
        play_best(rows, side, chosen, anyone.appraisal.worths)


def _unanswered(rows: Rows, forest: Forest) -> Mask:
    side = forest.sides[rows.player]
    unanswered: Mask = rows.unsettled(side) & rows.dealt[side.matchups]
    return unanswered


def _beliefs(ranges: Sequence[Arrivals], *, is_complete: bool) -> Beliefs:
    """What the rows are measured against, where that is not the opponent's real range."""
    found: dict[int, list[Belief]] = defaultdict(list)
    for assumed in ranges[len(PLAYERS) :]:
        side = assumed.their_side
        hands = assumed.their_rows.against[side.places] == assumed.number
        for at in np.flatnonzero(hands.any(axis=1)).tolist():
            found[int(side.nodes[at])].append(Belief(hands[at], assumed.reach[assumed.facing[at]]))
    for real in ranges[: len(PLAYERS)]:
        hands, [anyone] = _unanswered(real.their_rows, real.forest), real.start
        for at in np.flatnonzero(hands.any(axis=1)).tolist():
            found[int(real.their_side.nodes[at])].append(Belief(hands[at], anyone, solved=is_complete))
    return {at: tuple(beliefs) for at, beliefs in found.items()}
