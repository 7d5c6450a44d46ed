"""Giving every row of an equilibrium a range, and making it a best reply to that."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from akq.model.belief import Belief, Beliefs
from akq.model.rules import PLAYERS
from akq.model.strategy import Locks, Profile
from akq.model.tree import Tree
from akq.solvers.rare.arrivals import Arrivals, Setting
from akq.solvers.rare.defence import Defence
from akq.solvers.rare.deterrence import Arithmetic
from akq.solvers.rare.finish import Finish, unanswered
from akq.solvers.rare.forest import Forest, Outline
from akq.solvers.rare.replies import TooRough, misplayed, play_best, reconcile, settle_between
from akq.solvers.rare.rows import NO_RANGE, Rows

# A line that one departure reaches is always re-solved. Lines beyond it multiply, so they are taken nearest
# first until this much work is done: a few seconds' worth.
MOST_WORK = 3_000_000


class Answered(NamedTuple):
    profile: Profile
    beliefs: Beliefs
    has_threats: bool = False  # some line is deterred by play that could not be made a best reply
    is_rough: bool = False  # some rows are not best replies


def answer_rare_lines(
    tree: Tree, profile: Profile, locks: Locks, arithmetic: Arithmetic, accuracy: float = 0.0
) -> list[Answered]:
    """An exact equilibrium stays one, and keeps its play wherever both players arrive. It has one answer.

    An approximate one, of this accuracy, may lose some of it, or be TooRough. If some rows are left that can
    only be put right at the risk of that, the answer without them comes too, and comes last.
    """
    both = [Rows(tree, player, profile, locks) for player in PLAYERS]
    setting = Setting(both, arithmetic, accuracy, defaultdict(set), defaultdict(list))
    whole = Forest(Outline(tree), np.zeros(1, np.intp))
    if not accuracy:
        _fill_gaps(setting, whole)
    ranges = [setting.arrivals(rows.player, rows.player, whole, rows.everyone(1)) for rows in setting.rows]
    every_row = [rows.unsettled(whole.sides[rows.player]) for rows in setting.rows]
    if reconcile(ranges, every_row).any():
        raise TooRough
    settle_between(ranges, every_row)
    is_complete, has_threats = _defend(ranges)

    def as_it_stands(*, is_rough: bool) -> Answered:
        hero, villain = (rows.profile() for rows in setting.rows)
        return Answered({**hero, **villain}, _beliefs(ranges, is_complete=is_complete), has_threats, is_rough)

    finish = Finish(ranges, is_complete=is_complete)
    if finish.is_enough(sparing=True):
        if not accuracy and _unsettle_misplayed(ranges):
            is_complete = False
        return [as_it_stands(is_rough=False)]
    rough = as_it_stands(is_rough=True)
    return [as_it_stands(is_rough=False), rough] if finish.is_enough(sparing=False) else [rough]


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


def _unsettle_misplayed(ranges: Sequence[Arrivals]) -> bool:
    """Where two of a player's ranges share a row, a re-solve for one can spoil a reply to the other. That
    is very rare, and such a reply then says that it was not solved. Returns whether there is any."""
    shared = (each.present & (each.rows.brought_by[each.side.places] != each.number) for each in ranges)
    if not any(rows.any() for rows in shared):
        return False
    spoilt = [misplayed(opposing) for opposing in ranges]
    for opposing, rows in zip(ranges, spoilt, strict=True):
        opposing.their_rows.settle(opposing.their_side, rows, NO_RANGE)
    return any(rows.any() for rows in spoilt)


def _beliefs(ranges: Sequence[Arrivals], *, is_complete: bool) -> Beliefs:
    """What the rows are measured against, where that is not the opponent's real range."""
    found: dict[int, list[Belief]] = defaultdict(list)
    for assumed in ranges[len(PLAYERS) :]:
        side = assumed.their_side
        hands = assumed.their_rows.against[side.places] == assumed.number
        for at in np.flatnonzero(hands.any(axis=1)).tolist():
            found[int(side.nodes[at])].append(Belief(hands[at], assumed.reach[assumed.facing[at]]))
    for real in ranges[: len(PLAYERS)]:
        hands, [anyone] = unanswered(real.their_rows, real.forest), real.start
        for at in np.flatnonzero(hands.any(axis=1)).tolist():
            found[int(real.their_side.nodes[at])].append(Belief(hands[at], anyone, solved=is_complete))
    return {at: tuple(beliefs) for at, beliefs in found.items()}
