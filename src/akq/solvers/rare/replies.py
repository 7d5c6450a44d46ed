"""Changing rows one at a time into best replies, where that takes no re-solve."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from akq.model.evaluation import best_actions, best_mix
from akq.model.hopeless import unbeatable
from akq.model.numbers import Mask, Vector, ratio
from akq.model.rules import PLAYERS, opponent
from akq.model.strategy import Lock
from akq.solvers.rare.arrivals import ApproximateArrivals, Arrivals
from akq.solvers.rare.forest import Level, Side
from akq.solvers.rare.rows import Rows


class Tolerance(NamedTuple):
    """What a row of an approximate solution may lose, as shares of the pot."""

    most: float  # a row that loses more is eased
    eased: float  # until it loses this. The gap lets a change to one row disturb the others a little
    absent: float  # the most for a hand that never comes, which is then given a best reply


AT_FIRST = Tolerance(most=0.017, eased=0.014, absent=0.001)
AT_LAST = Tolerance(most=0.0195, eased=0.0185, absent=0.0195)  # when a change can no longer be made up for
ROUNDS = 5  # of replies to replies, before an approximate solution is taken to be too rough


class TooRough(ArithmeticError):
    """An approximate solution's rows cannot all be made best replies without spoiling it."""


class Best(NamedTuple):
    """A player's best play against a range."""

    worths: Vector  # by sequence
    free: Vector  # by decision: the worth of the best action that is not locked


def best_against(opposing: Arrivals, lock: Lock) -> Best:
    side, at_endings = opposing.their_side, opposing.appraisal.worths
    free = np.empty((len(side.nodes), at_endings.shape[1]), at_endings.dtype)
    has_frequencies = lock.frequency.any()

    def decide(level: Level, worths: Vector) -> Vector:
        least = worths.min(axis=1, keepdims=True)
        best: Vector = np.where(level.of(lock.fixed), least, worths).max(axis=1)
        free[level.decisions] = best
        if has_frequencies:
            best = best + (level.of(lock.frequency) * (worths - best[:, None])).sum(axis=1)
        return best

    return Best(side.climb(at_endings, decide), free)


def misplayed(opposing: Arrivals) -> Mask:
    """The exact rows that are measured against a range, and are no best reply to it."""
    rows, side = opposing.their_rows, opposing.their_side
    mixes, fixed = rows.mixes(side), rows.fixed(side)
    wrong: Mask = rows.against[side.places] == opposing.number

    def decide(level: Level, worths: Vector) -> Vector:
        mix, free = level.of(mixes), ~level.of(fixed)
        is_best = _columns(best_actions([_columns(worths)], _columns(free)))
        wrong[level.decisions] &= (mix.astype(bool) & free & ~is_best).any(axis=1)
        worth: Vector = (mix * worths).sum(axis=1)
        return worth

    side.climb(opposing.appraisal.worths, decide)
    return wrong


def play_best(rows: Rows, side: Side, chosen: Mask, at_endings: Vector) -> None:
    """In a tie the nuts bet, since an opponent may yet call by mistake, and other hands are passive."""
    mixes, lock, nuts_betting = rows.mixes(side), rows.lock(side), _nuts_betting(rows, side, chosen)

    def decide(level: Level, worths: Vector) -> Vector:
        if (here := chosen[level.decisions]).any():
            fixed, frequency, ties = (_columns(level.of(each))[:, here] for each in (*lock, nuts_betting))
            options = [_columns(worths)[:, here], ties]
            _columns(level.of(mixes))[:, here] = best_mix(options, Lock(fixed, frequency))
        worth: Vector = (level.of(mixes) * worths).sum(axis=1)
        return worth

    side.climb(at_endings, decide)
    rows.play(side, chosen, mixes)


def _nuts_betting(rows: Rows, side: Side, chosen: Mask) -> Vector:
    betting, nuts = np.zeros((len(side.actions), chosen.shape[1])), {}
    for at in np.flatnonzero(chosen.any(axis=1)).tolist():
        node = rows.decisions[side.places[at]]
        if node.matchup not in nuts:
            nuts[node.matchup] = unbeatable(rows.tree, node)
        betting[side.firsts[at] + np.array(node.bets, np.intp)] = nuts[node.matchup]
    return betting


def _columns(by_level: Vector) -> Vector:
    """A view by [action, decision, hand], from which a mask of rows picks a table like a decision's."""
    return by_level.swapaxes(0, 1)


def ease(opposing: Arrivals, measured: Mask, spared: Mask, tolerance: Tolerance) -> Mask:
    """Ease the measured rows that lose too much against a range, unless spared. Returns all that lost it."""
    rows, side, (at_endings, chances) = opposing.their_rows, opposing.their_side, opposing.appraisal
    mixes, fixed, losing = rows.mixes(side), rows.fixed(side), measured.copy()
    pots = chances * rows.pots[side.places, None]  # as worths
    unsettled = rows.unsettled(side) & (tolerance is AT_FIRST)  # at last, nothing is left for later
    is_absent = rows.absent(side)
    too_much = np.where(is_absent, tolerance.absent, tolerance.most) * pots
    allowed = np.where(is_absent, 0, tolerance.eased) * pots

    def decide(level: Level, worths: Vector) -> Vector:
        mix, locked, at = level.of(mixes), level.of(fixed), level.decisions
        gaps = np.where(locked, -np.inf, worths).max(axis=1, keepdims=True) - worths
        gaps[locked] = 0
        losses = np.einsum("dah,dah->dh", mix, gaps)
        losing[at] &= losses > too_much[at]
        if (here := losing[at] & ~spared[at]).any():
            old, their_gaps, their_locks = (_columns(each)[:, here] for each in (mix, gaps, locked))
            _columns(mix)[:, here] = _eased(old, their_gaps, their_locks, allowed[at][here])
        # A row that is left for later will be put right then, which the rows above must reckon with.
        is_left = unsettled[at] & (~measured[at] | (losing[at] & spared[at]))
        worth: Vector = np.einsum("dah,dah->dh", mix, worths) + losses * is_left
        return worth

    side.climb(at_endings, decide)
    rows.play(side, losing & ~spared, mixes)
    return losing


def _eased(mix: Vector, gaps: Vector, fixed: Mask, allowed: Vector) -> Vector:
    """The mix with just enough moved from its poor actions to its best, for it to lose what is allowed."""
    losses, poor = mix * gaps, gaps > allowed
    poor_losses = (losses * poor).sum(axis=0)
    kept = ratio(allowed - losses.sum(axis=0) + poor_losses, poor_losses).clip(0, 1)
    eased = np.where(poor, mix * kept, mix)
    best = np.where(fixed, np.inf, gaps).argmin(axis=0)
    eased[best, np.arange(len(best))] += (mix - eased).sum(axis=0)
    return eased


def reconcile(pair: list[Arrivals], open_rows: Sequence[Mask], *, warily: bool = False) -> Mask:
    """Have two ranges reply to each other with these rows, and renew them. Returns the tops left restless.

    To do so warily is to ease no row that comes, but to leave each that loses too much to a re-solve.
    """
    restless = np.zeros(pair[0].side.starts, dtype=bool)
    for _ in range(ROUNDS):
        restless[:] = False
        for player in PLAYERS:
            pair[:] = (each.renewed() for each in pair)
            own, opposing = pair[player], pair[opponent(player)]
            own.rows.bring(own.side, own.prominence, own.number)
            if isinstance(own, ApproximateArrivals) and isinstance(opposing, ApproximateArrivals):
                pair[own.other], eased = _keep_close(own, opposing, open_rows[player], warily=warily)
                restless |= own.side.tops_with(eased & own.present)
        if not restless.any():
            break
    return restless


def _keep_close(
    own: ApproximateArrivals, opposing: ApproximateArrivals, open_rows: Mask, *, warily: bool
) -> tuple[Arrivals, Mask]:
    """Where a row loses too much, ease it or give up the opposing range. Returns that, and the rows eased."""
    if not open_rows.any():
        return opposing, open_rows
    # Where a row's own range is given up, a re-solve will see to it.
    measured = open_rows & opposing.opposed & ~own.lingering
    is_likely = own.prominence > (0 if warily else opposing.trusted_up_to)
    spared = is_likely & own.rows.unsettled(own.side)
    losing = ease(opposing, measured, spared, AT_FIRST)
    return opposing.blamed_for(losing & spared) if (losing & spared).any() else opposing, losing & ~spared


def settle_between(pair: Sequence[Arrivals], open_rows: Sequence[Mask]) -> None:
    """Measure two ranges against each other, at those of these rows where they meet."""
    for own, rows in zip(pair, open_rows, strict=True):
        opposing = pair[own.other]
        own.rows.settle(own.side, rows & own.present & opposing.opposed, opposing.number)
