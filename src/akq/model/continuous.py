"""The continuous deck: each player draws a number from 0 to 1, and the higher wins.

The line is cut into *spans*, which both players share, and a span serves as one hand. Strategies and ranges
are constant along a span, so whatever is summed over a span is exact. Two hands in one span never tie: each
wins half the time. What a hand earns then rises in a straight line from the span's low end to its high one.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np

from akq.model.deck import Deck, Hand, Holding, Range
from akq.model.matchup import OrderedMatchup, Side
from akq.model.numbers import ONE, Mask, Number, Vector, filled, fraction, rationals
from akq.model.payoffs import LOSS, TIE, WIN
from akq.model.rules import HERO, VILLAIN, Rules

AnyRules = TypeVar("AnyRules", bound=Rules)
_FINEST = 10**15  # denominator of a single number that is asked about
_HAIR = Fraction(1, 10 * _FINEST**2)


class Span(NamedTuple):
    low: Fraction
    high: Fraction

    def __str__(self) -> str:
        return f"{self.low} to {self.high}" if self.point is None else str(float(self.point))

    @classmethod
    def around(cls, number: Fraction) -> "Span":
        """A span so narrow that it stands for one number. Its averages are that number's own figures."""
        return cls(max(number - _HAIR, Fraction(0)), min(number + _HAIR, Fraction(1)))

    @property
    def point(self) -> Fraction | None:
        """The number that it is `around`, if it is such a span."""
        return self.low.limit_denominator(_FINEST) if 0 < self.high - self.low <= 2 * _HAIR else None


def without_hair(figure: Number) -> Number:
    """An exact figure, less the little that comes of measuring a span `around` a number in its place."""
    simple = fraction(figure).limit_denominator(_FINEST // 1000)
    return simple if abs(fraction(figure) - simple) <= 1000 * _HAIR else figure


@dataclass(frozen=True)
class ContinuousDeck(Deck):
    """Its `cards` are the spans' names. A hand's weight is the same for each number in it."""

    spans: tuple[Span, ...] = ()  # best first

    continuous = True

    @classmethod
    def cut_at(cls, cuts: Iterable[Number]) -> "ContinuousDeck":
        ends = sorted({Fraction(0), Fraction(1), *map(fraction, cuts)}, reverse=True)
        spans = tuple(Span(low, high) for high, low in pairwise(ends))
        return cls(tuple(map(str, spans)), (1,) * len(spans), independent=True, spans=spans)

    @cached_property
    def cuts(self) -> list[Fraction]:
        """The ends of the spans, from 0 up to 1."""
        return [Fraction(0), *(span.high for span in reversed(self.spans))]

    @cached_property
    def largest_denominator(self) -> int:
        """Of the cuts, but for those around a single number."""
        around = {end for span in self.spans if span.point is not None for end in span}
        return max((cut.denominator for cut in self.cuts if cut not in around), default=1)

    def span(self, hand: Hand) -> Span:
        (place,) = hand.cards
        return self.spans[place]

    def span_at(self, number: Fraction | float) -> Span:
        """The span that holds a number. At a cut, it is the one above."""
        return next(span for span in self.spans if span.low <= number)

    def hands(self, weights: Mapping[Holding, Fraction]) -> Range:
        return tuple(
            Hand(self.cards[place], weights[place,], len(self.cards) - 1 - place, (place,))
            for (place,) in sorted(weights)
        )


def line_of(rules: Rules) -> ContinuousDeck:
    """The deck of a game that is known to be continuous."""
    assert isinstance(rules.deck, ContinuousDeck)
    return rules.deck


def hand_holding(rules: Rules, player: int, number: Fraction) -> int:
    """The place in a player's range of the span that a number lies in."""
    spans = map(line_of(rules).span, rules.ranges[player])
    return next(place for place, span in enumerate(spans) if span.low <= number)


def with_cuts(rules: AnyRules, cuts: Iterable[Number]) -> AnyRules:
    """The same game on other spans. The cuts must include each place where a range's weight changes."""
    old, new = line_of(rules), ContinuousDeck.cut_at(cuts)
    above = np.searchsorted(rationals(old.cuts), rationals(span.low for span in new.spans), side="right")
    old_places = (len(old.spans) - above).tolist()

    def cut(hands: Range) -> Range:
        weights = {hand.cards: hand.weight for hand in hands}
        return new.hands(
            {(place,): weights[was,] for place, was in enumerate(old_places) if (was,) in weights}
        )

    return replace(rules, deck=new, ranges=(cut(rules.ranges[HERO]), cut(rules.ranges[VILLAIN])))


@dataclass(frozen=True, eq=False)
class SpanMatchup(OrderedMatchup):
    """A hand's mass is its chance of being dealt, and its strength is its span's place, counted from 0."""

    cuts: Vector = field(kw_only=True)  # exact, from 0 up to 1
    densities: Vector = field(kw_only=True)  # [player, span]: the chance of being dealt, per unit of width

    @classmethod
    def of(cls, cuts: Vector, weights: Vector) -> "SpanMatchup":
        """From each player's weight in each span, from the lowest up."""
        widths = np.diff(cuts)
        densities = weights / (weights @ widths)[:, None]

        def side(density: Vector) -> Side:
            held = np.flatnonzero(density)[::-1]
            return Side(density[held] * widths[held], held, np.zeros((len(held), 1), dtype=np.intp))

        sides = side(densities[HERO]), side(densities[VILLAIN])
        return cls(sides, np.array([ONE]), ONE, cuts=cuts, densities=densities)

    def overlap(self, player: int, reach: Vector) -> Vector:
        """Against a hand in the same span."""
        return super().outcomes(player, reach)[TIE]

    def outcomes(self, player: int, reach: Vector) -> tuple[Vector, Vector, Vector]:
        below, overlap, above = super().outcomes(player, reach)
        return below + overlap / 2, 0 * overlap, above + overlap / 2

    def meets(self, player: int, present: Mask) -> tuple[Mask, Mask, Mask]:
        below, overlap, above = super().meets(player, present)
        return below | overlap, np.zeros_like(overlap), above | overlap

    def results(self, hero: int, villain: int) -> dict[int, Number]:
        results = super().results(hero, villain)
        return {WIN: ONE / 2, LOSS: ONE / 2} if TIE in results else results


def along_the_line(rules: Rules) -> SpanMatchup:
    cuts = rationals(line_of(rules).cuts)
    weights = filled((len(rules.ranges), len(cuts) - 1), 0, exact=True)
    for by_span, hands in zip(weights, rules.ranges, strict=True):
        by_span[[hand.strength for hand in hands]] = rationals(hand.weight for hand in hands)
    return SpanMatchup.of(cuts, weights)
