"""The solution as formulas in B, piece by piece.

The exact solver is run with the formula B in place of a number. That gives the value and every frequency as
formulas, certified over the interval in which none of the solver's comparisons would change. The gaps to
either side are then solved in the same way, until the intervals cover every size.
"""

import math
from collections.abc import Callable, Hashable
from itertools import groupby
from typing import NamedTuple

import numpy as np

from akq import progress
from akq.model.alike import merge_alike
from akq.model.numbers import ZERO, Number, rational
from akq.model.strategy import Profile
from akq.model.tree import Tree, grow
from akq.solvers.solve import solve_tree
from akq.study.decision import Study
from akq.study.sizing.formula import B, Formula, NoFormula, OnBreakpoint, Probe, probing
from akq.study.sizing.roots import between, nearly
from akq.study.sizing.sized import Sized

MOST_CELLS = 1000  # hands x nodes, in a game that is solved in formulas
MOST_WORK = 40_000  # the same, added up over every interval solved
CHEAP_WORK = 2500  # the same, for formulas that nobody asked for
_as_formulas = np.frompyfunc(Formula.of, 1, 1)


class Piece(NamedTuple):
    """The solution for the sizes strictly between `low` and `high`. The value holds at both ends too."""

    low: Number  # a rational or a Root
    high: Number  # the same, or infinity
    value: Formula  # Hero's
    tree: Tree  # its amounts are formulas
    profile: Profile  # of formulas

    def frequencies(self, size: Number) -> Profile:
        at_size = np.frompyfunc(lambda formula: formula.at(size), 1, 1)
        return {at: at_size(mix) for at, mix in self.profile.items()}


def pieces(sized: Sized, most_work: int = MOST_WORK) -> list[Piece]:
    """The solution at every size, from the smallest up. Raises NoFormula if that is too much work."""
    found, gaps, work = [], [(ZERO, sized.largest)], 0
    while gaps:
        progress.report(f"Deriving formulas: {len(found):,} intervals so far")
        low, high = gaps.pop(0)
        piece = _within(sized, low, high, min(MOST_CELLS, most_work // 8))
        found.append(piece)
        gaps += [(a, b) for a, b in ((low, piece.low), (piece.high, high)) if a != b]
        work += (cells := _cells(piece.tree))
        if work + cells * len(gaps) > most_work:
            raise NoFormula("there would be too many pieces")
    return joined(sorted(found, key=lambda piece: piece.low), _solution)


def joined(run: list[Piece], key: Callable[[Piece], Hashable]) -> list[Piece]:
    """The pieces, with neighbours that have the same key made one."""
    groups = (list(alike) for _, alike in groupby(run, key))
    return [group[0]._replace(high=group[-1].high) for group in groups]


def piece_at_own_size(study: Study) -> Piece | None:
    """The formulas behind an exact solution, if every bet in its game is one and the same number of chips.

    The piece's profile is by the ids of the game's own tree. There is none for a size at the end of a piece,
    or for a game whose formulas are not cheap.
    """
    amounts = {a.amount for node in study.tree.decisions for a in node.actions if a.kind == "bet"}
    if len(amounts) != 1 or study.locks or not study.exact:
        return None
    sized, size = Sized(study.rules), amounts.pop()
    try:
        piece = next((p for p in pieces(sized, CHEAP_WORK) if p.low < size < p.high), None)
    except NoFormula:
        return None
    if piece is None or piece.profile.keys() != study.profile.keys():
        return None
    same = all(np.array_equal(mix, study.profile[at]) for at, mix in piece.frequencies(size).items())
    return piece if same else None


def _within(sized: Sized, low: Number, high: Number, most_cells: int) -> Piece:
    """The solution over some interval within a gap."""
    top = high if high != math.inf else 4 * nearly(low) + rational(sized.rules.pot)
    share = rational(437) / 1000  # a round size is likely to be a breakpoint
    while True:
        try:
            return _solved(sized, Probe(between(low, top, share), low, high), most_cells)
        except OnBreakpoint:
            share = share * 99 / 100


def _solved(sized: Sized, probe: Probe, most_cells: int) -> Piece:
    with probing(probe):
        tree = grow(sized.at(B))
        if _cells(tree) > most_cells:
            raise NoFormula("the game is too large for them")
        evaluation = solve_tree(tree, {}, "exact").evaluation
        value = Formula.of(evaluation.value)
    profile = {at: _as_formulas(mix) for at, mix in evaluation.profile.items()}
    return Piece(probe.low, probe.high, value, tree, profile)


def _cells(tree: Tree) -> int:
    return merge_alike(tree, {}).tree.cells


def _solution(piece: Piece) -> Hashable:
    return tuple(
        (node.name, tuple(map(str, node.actions)), *piece.profile[node.id].flat)
        for node in piece.tree.decisions
    )
