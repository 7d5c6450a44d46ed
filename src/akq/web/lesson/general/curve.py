"""A duel at every size of its bet, and the sizes that are worth seeing."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from akq.model.numbers import ONE, ZERO, Number
from akq.model.payoffs import value_to
from akq.questions.sweep.best import best_size
from akq.questions.sweep.pieces import Piece, pieces
from akq.questions.sweep.sized import Sized
from akq.solvers.algebra.formula import Formula, NoFormula
from akq.solvers.algebra.roots import Real, nearly
from akq.web.lesson.general.duel import Duel

SPANS = (ONE * 3 / 2, ONE * 3, ONE * 6, ONE * 15, ONE * 30)  # the largest size on the slider, in pots
BEYOND = ONE * 5 / 4  # the slider goes this much further than the last size worth seeing
SQUEEZE = 4  # times as far as that, which the charts may go for the sake of the game's own bet
UNBOUNDED = 2  # pots that are worth seeing, if no size is best


@dataclass(frozen=True)
class Curve:
    duel: Duel
    sized: Sized
    pieces: list[Piece]

    def piece_at(self, size: Number) -> int:
        return max(place for place, piece in enumerate(self.pieces) if piece.low <= size)

    @cached_property
    def formulas(self) -> list[dict[str, Formula]]:
        """By piece, each dial's frequency and the bettor's value."""
        choices = {name: dial.own for name, dial in self.duel.dials.items()}
        return [
            {
                **{
                    name: piece.profile[choice.decision.node.id][choice.active, choice.hand]
                    for name, choice in choices.items()
                },
                "value": Formula.of(value_to(self.duel.bluff.own.player, piece.value)),
            }
            for piece in self.pieces
        ]

    def at(self, size: Number) -> dict[str, Number]:
        return {name: formula.at(size) for name, formula in self.formulas[self.piece_at(size)].items()}

    @cached_property
    def best(self) -> Real:
        """The smallest size that earns the most. It may be zero or infinite."""
        return best_size(self.sized, self.pieces).size

    @property
    def peak(self) -> Real | None:
        return None if self.best in (0, math.inf) else self.best

    @cached_property
    def idle(self) -> list[dict[str, Formula]]:
        """The formulas of the last pieces, in which a bet earns no more than a bet of nothing does."""
        checked_down = self.at(ZERO)["value"]
        return list(takewhile(lambda each: each["value"] == checked_down, reversed(self.formulas)))

    @property
    def end(self) -> Real | None:
        """The size from which betting earns nothing, if a smaller one earns something."""
        return self.pieces[-len(self.idle)].low if 0 < len(self.idle) < len(self.pieces) else None

    @cached_property
    def landmarks(self) -> list[Number]:
        return [nearly(size) for size in (self.peak, self.end) if size is not None]

    @cached_property
    def top(self) -> Number:
        """The largest size on the slider."""
        return self._span_of([*self.landmarks, self.duel.bet])

    @property
    def charted(self) -> Number:
        """The largest size on the charts. Going as far as a huge bet would squeeze the peak out of sight."""
        close = self._span_of(self.landmarks)
        return close if self.landmarks and close * SQUEEZE < self.top else self.top

    def _span_of(self, sizes: list[Number]) -> Number:
        pot = self.duel.pot
        least = UNBOUNDED * pot if self.best == math.inf else ZERO
        wanted = max([least, *sizes]) * BEYOND
        round_span = next((span * pot for span in SPANS if span * pot >= wanted), wanted)
        return min(round_span, self.sized.largest)

    @property
    def shape(self) -> str:
        """The key of the words that describe it."""
        if self.peak is None:
            return "useless" if self.best == 0 else "unbounded"
        if self.peak == self.sized.largest:
            return "all_in"
        falls = self.at(self.top)["value"] < self.at(nearly(self.peak))["value"]
        return "peak" if falls else "plateau"


def find_curve(duel: Duel) -> Curve | None:
    """In a game whose only bet is the duel's."""
    if len(duel.study.tree.decisions) != len(duel.dials):
        return None
    sized = Sized(duel.study.rules)
    try:
        found = pieces(sized)
    except NoFormula:
        return None
    # A raise that the stack rules out at the game's own size may come back at a smaller one.
    same_tree = all(len(piece.tree.nodes) == len(duel.study.tree.nodes) for piece in found)
    return Curve(duel, sized, found) if same_tree else None
