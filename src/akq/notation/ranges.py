"""Ranges of any kind: a toy game's cards, a river's combos, the classes before the flop, or spans."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import cached_property, partial
from typing import NamedTuple

from akq.errors import InputError, listed, quoted
from akq.model.continuous import ContinuousDeck
from akq.model.deck import Deck, Hand, Holding, Range
from akq.model.holdem import RiverDeck
from akq.model.preflop import PreflopDeck
from akq.model.rules import Rules, who
from akq.notation.holdem_ranges import read_class_range, read_holdem_range, write_holdem_range
from akq.notation.numbers import write_weight
from akq.notation.overlaps import Clash, Weighed
from akq.notation.spans import read_span_range, write_span_range
from akq.notation.toy_ranges import CardNames, read_toy_range, write_toy_range

Reader = Callable[[str], Weighed[Holding]]
MOST_CLASHES = 3  # that are spelled out


class TypedRange(NamedTuple):
    text: str
    hands: Range
    removed: int  # by the board
    notes: list[str]  # on which weight was taken, where the text leaves a doubt


def _reader(deck: Deck, *, loosely: bool = False) -> Reader:
    """What reads this deck's notation. Read `loosely`, any part of a continuous span names all of it."""
    if isinstance(deck, ContinuousDeck):
        return partial(read_span_range, deck=deck, loosely=loosely)
    if isinstance(deck, RiverDeck):
        return read_holdem_range
    if isinstance(deck, PreflopDeck):
        return read_class_range
    names = CardNames(deck)

    def read(text: str) -> Weighed[Holding]:
        weights, clashes = read_toy_range(text, names)
        return Weighed({(card,): weight for card, weight in weights.items()}, clashes)

    return read


def range_text(typed: object) -> str:
    """A range that may be a list, or a table of weights. None is every hand."""
    if isinstance(typed, Mapping):
        typed = [f"{hand}:{weight}" for hand, weight in typed.items()]
    if isinstance(typed, (list, tuple)):
        typed = ", ".join(map(str, typed))
    return "*" if typed is None else str(typed)


def read_range(typed: object, deck: Deck, player: int) -> TypedRange:
    """A player's starting range."""
    text = range_text(typed)
    weights, clashes = _reader(deck)(text)
    named = {holding: weight for holding, weight in weights.items() if weight}
    if not named:
        raise InputError(f"{quoted(text)} holds no hand. Name some, or leave the range out for all of them.")
    if not (hands := deck.hands(named)):
        raise InputError(f"the board {' '.join(deck.board)} blocks every {deck.noun} of {quoted(text)}.")
    removed = len(named) - sum(map(len, map(deck.holdings, hands)))
    notes = [_clash_note(player, clash) for clash in clashes[:MOST_CLASHES]]
    if more := len(clashes) - len(notes):
        notes.append(
            f"{who(player)}'s range has {more:,} more such overlaps. The later entry is taken in each."
        )
    return TypedRange(text, hands, removed, notes)


def _clash_note(player: int, clash: Clash) -> str:
    overruled, taken = (entry.typed + write_weight(entry.weight) for entry in clash)
    return f"In {who(player)}'s range, {overruled} and {taken} overlap. The later, {taken}, is taken there."


def write_range(
    rules: Rules, weights: Iterable[tuple[Hand, Fraction | float]], *, for_reading: bool = False
) -> str:
    """Hands and their weights, as other tools take them or spaced `for_reading`. Either reads back,
    though the second may round the ends of a continuous span."""
    holdings = {cards: weight for hand, weight in weights if weight for cards in rules.deck.holdings(hand)}
    if isinstance(rules.deck, ContinuousDeck):
        return write_span_range(holdings, rules.deck, rounding=for_reading)
    if isinstance(rules.deck, (RiverDeck, PreflopDeck)):
        return write_holdem_range(holdings, rules.deck.board, ", " if for_reading else ",")
    return write_toy_range(
        {card: weight for (card,), weight in holdings.items()}, rules.deck, " to " if for_reading else "-"
    )


def name_hands(rules: Rules, player: int, hands: Iterable[int]) -> str:
    """Some of a player's hands, for a sentence or a row: `A, K` or `71 to 100`."""
    chosen = [rules.ranges[player][hand] for hand in hands]
    if len(chosen) == 1 and not rules.deck.continuous:
        return chosen[0].name
    return write_range(rules, ((hand, 1.0) for hand in chosen), for_reading=True)


class HandFinder:
    """Picks hands out of one player's range. Unless `loosely`, continuous spans must be named whole."""

    def __init__(self, rules: Rules, player: int, *, loosely: bool = True) -> None:
        self.rules, self.player, self.loosely = rules, player, loosely
        self.by_name = {hand.name: i for i, hand in enumerate(rules.ranges[player])}

    @cached_property
    def _by_cards(self) -> Mapping[Holding, int]:
        return {hand.cards: i for i, hand in enumerate(self.rules.ranges[self.player])}

    @cached_property
    def _read(self) -> Reader:
        return _reader(self.rules.deck, loosely=self.loosely)

    def among(self, text: str) -> list[int]:
        """The places in the range of the hands that `text` names, which may be none."""
        if text in self.by_name:
            return [self.by_name[text]]
        named = self._read(text).weights
        if any(weight not in (0, 1) for weight in named.values()):
            raise InputError(f"{quoted(text)} has weights, which mean nothing here. Name the hands alone.")
        return sorted(self._by_cards[cards] for cards, w in named.items() if w and cards in self._by_cards)

    def find(self, text: str) -> list[int]:
        if not (hands := self.among(text)):
            raise InputError(
                f"{who(self.player)} never holds {quoted(text)}. The choices are {listed(self.by_name)}."
            )
        return hands
