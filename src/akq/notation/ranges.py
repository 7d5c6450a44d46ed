"""Ranges of either kind: a toy game's cards, or a river's combos."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from akq.errors import InputError, listed, quoted
from akq.model import holdem
from akq.model.rules import Deck, Hand, Range, Rules, who
from akq.notation.holdem_ranges import read_holdem_range, write_holdem_range
from akq.notation.toy_ranges import CardNames, read_toy_range, write_toy_range


def read_range(typed: object, deck: Deck, board: Sequence[str]) -> tuple[Range, int]:
    """A starting range, best first, and how many of its combos the board removed. None is every hand."""
    if isinstance(typed, Mapping):
        typed = [f"{hand}:{weight}" for hand, weight in typed.items()]
    text = ", ".join(map(str, typed)) if isinstance(typed, (list, tuple)) else str(typed)
    removed = 0
    if board:
        dead = {holdem.CARDS.index(card) for card in board}
        named = {combo: w for combo, w in read_holdem_range("random" if typed is None else text).items() if w}
        live = sorted(combo for combo in named if dead.isdisjoint(combo))
        if named and not live:
            raise InputError(f"the board {' '.join(board)} blocks every combo of {quoted(text)}.")
        removed = len(named) - len(live)
        ranked = zip(live, holdem.strengths(board, live), strict=True)
        hands = [Hand(holdem.combo_name(combo), named[combo], strength, combo) for combo, strength in ranked]
    else:
        weights = read_toy_range("*" if typed is None else text, CardNames(deck))
        hands = [Hand(deck.cards[i], w, len(deck.cards) - i, (i,)) for i, w in weights.items() if w]
    if not hands:
        raise InputError(f"{quoted(text)} holds no hand. Name some, or leave the range out for all of them.")
    return tuple(sorted(hands, key=lambda hand: -hand.strength)), removed


def write_range(rules: Rules, weights: Iterable[tuple[Hand, Fraction | float]], through: str = "-") -> str:
    """Hands and their weights, in notation that reads back."""
    if rules.board:
        return write_holdem_range(
            {(hand.cards[0], hand.cards[1]): w for hand, w in weights if w}, rules.board
        )
    return write_toy_range({hand.cards[0]: w for hand, w in weights if w}, rules.deck, through)


def name_hands(rules: Rules, player: int, hands: Iterable[int]) -> str:
    """Some of a player's hands, for a sentence or a row: `A, K` or `71 to 100`."""
    chosen = [rules.ranges[player][hand] for hand in hands]
    if len(chosen) == 1:
        return chosen[0].name
    return write_range(rules, ((hand, Fraction(1)) for hand in chosen), " to ")


class HandFinder:
    """Picks hands out of one player's range."""

    def __init__(self, rules: Rules, player: int) -> None:
        self.rules, self.player = rules, player
        self.by_name = {hand.name: i for i, hand in enumerate(rules.ranges[player])}

    @cached_property
    def _by_cards(self) -> Mapping[tuple[int, ...], int]:
        return {hand.cards: i for i, hand in enumerate(self.rules.ranges[self.player])}

    @cached_property
    def _card_names(self) -> CardNames:
        return CardNames(self.rules.deck)

    def among(self, text: str) -> list[int]:
        """The places in the range of the hands that `text` names, which may be none."""
        if text in self.by_name:
            return [self.by_name[text]]
        named: Mapping[tuple[int, ...], Fraction]
        if self.rules.board:
            named = {tuple(combo): weight for combo, weight in read_holdem_range(text).items()}
        else:
            named = {(card,): weight for card, weight in read_toy_range(text, self._card_names).items()}
        if any(weight not in (0, 1) for weight in named.values()):
            raise InputError(f"{quoted(text)} has weights, which mean nothing here. Name the hands alone.")
        return sorted(self._by_cards[cards] for cards, w in named.items() if w and cards in self._by_cards)

    def find(self, text: str) -> list[int]:
        if not (hands := self.among(text)):
            raise InputError(
                f"{who(self.player)} never holds {quoted(text)}. The choices are {listed(self.by_name)}."
            )
        return hands
