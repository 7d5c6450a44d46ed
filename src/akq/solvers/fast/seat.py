"""The arrays that Python shares with the compiled loops.

A *sequence* is one of a player's actions at one of their decisions. Sequence 0 is the start of the hand.
A *chunk* is as many endings, and a *block* as many hands, as there are lanes.
"""

from collections.abc import Callable
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from akq.model.numbers import Vector

LANES = 16
BARRED = -np.inf  # the regret of an action that a lock holds, which no update can change
STRONGEST = 2**31 - 1


def hand_record(precision: DTypeLike) -> np.dtype[np.void]:
    """A hand in one matchup, as the sweep reads it."""
    fields = [
        ("row", np.uint32),  # its place in the player's range
        ("strength", np.int32),
        ("high", np.uint32),  # its two cards, as rows of `Seat.sums`
        ("low", np.uint32),
        ("twin", np.uint32),  # the opponent's hand that is the very same card or combo
        ("mass", precision),
        ("high_mass", precision),  # these two are the mass times the card's share
        ("low_mass", precision),
        ("twin_mass", precision),  # the twin's mass times its share, or zero if there is none
        ("chance", precision),  # what makes a sum of opposing masses a chance, given this hand
    ]
    return np.dtype(fields, align=True)


CHUNK = np.dtype(
    [
        ("start", np.int32),  # these two bound its matchup's part of `Seat.hands`
        ("end", np.int32),
        ("contested", np.bool_),  # whether it has any showdown
    ],
    align=True,
)
DECISION = np.dtype(
    [
        ("before", np.int32),  # the sequence that leads to it
        ("first", np.int32),  # these two bound its own sequences
        ("end", np.int32),
        ("locked", np.bool_),  # whether any frequency is fixed above zero
    ],
    align=True,
)


class Array(NamedTuple):
    """What the compiled loops take an array to be. Its numbers lie side by side, in C's order."""

    dimensions: int
    dtype_in: Callable[[DTypeLike], np.dtype] = np.dtype  # given the precision


def _always(dtype: DTypeLike, dimensions: int) -> Array:
    return Array(dimensions, lambda _: np.dtype(dtype))


Flat = Annotated[Vector, Array(1)]
Rows = Annotated[Vector, Array(2)]
Tables = Annotated[Vector, Array(3)]


class Seat(NamedTuple):
    """All that the kernel knows of one player."""

    # [matchup * place]: each matchup's hands from the weakest up, then one that is STRONGEST
    hands: Annotated[Vector, Array(1, hand_record)]
    pairs: Tables  # [hand, opposing hand, 3]: chances of meeting, of winning less losing, and of a tie
    weight: Annotated[Vector, _always(np.float64, 1)]  # [hand]: its part in the player's value
    chunks: Annotated[Vector, _always(CHUNK, 1)]
    payoffs: Tables  # [chunk, 3, lane]: the swing, the sure part, and a tie's bonus over that in swings
    sequence: Annotated[Vector, _always(np.uint32, 1)]  # [chunk * lane]: the last on the way to each ending
    table: Tables  # [chunk, hand, lane]: worths after a sweep, and the player's own reach after a walk
    sums: Rows  # [card, lane]: scratch for the sweep
    decisions: Annotated[Vector, _always(DECISION, 1)]  # in the tree's order
    regret: Tables  # these six are [block, sequence, lane]
    mix: Tables  # how each hand now shares out what the locks leave free
    fixed: Tables  # the locked frequencies
    recent: Tables  # weighted reach, summed since the last measurement
    total: Annotated[Vector, _always(np.float64, 3)]  # the same since the start
    average: Tables  # the total as a mix
    scratch: Rows  # [sequence, lane]: one block's worths on the way up, and its reach on the way down


class Gate(NamedTuple):
    """Which of an intruder's hands take each of some lines, in the units of the seat."""

    regret: Tables  # these six are [block, line, lane]
    mix: Tables
    total: Tables  # weighted reach, summed since the start
    limit: Tables
    chance: Tables
    gain: Tables  # scratch: the worth of coming, less the limit
    weight: Rows  # [block, lane]
