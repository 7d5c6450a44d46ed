"""Hold'em's cards, and what a combo makes with a river board."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations
from operator import attrgetter

from akq.model.deck import Deck, Hand, Holding, Range

RANKS, SUITS = "AKQJT98765432", "shdc"
_SPOKEN = "ace king queen jack ten nine eight seven six five four three deuce"
RANK_WORDS = dict(zip(RANKS, _SPOKEN.split(), strict=True))
CARDS = tuple(rank + suit for rank in RANKS for suit in SUITS)

Combo = Holding  # two places in CARDS, in order

# phevaluator numbers the 7,462 distinct hands from 1, the best. These are each category's last number.
_CATEGORIES = {
    10: "straight flush",
    166: "quads",
    322: "full house",
    1599: "flush",
    1609: "straight",
    2467: "trips",
    3325: "two pair",
    6185: "pair",
    7462: "high card",
}
_WORST = max(_CATEGORIES)


def combo_name(combo: Sequence[int]) -> str:
    return CARDS[combo[0]] + CARDS[combo[1]]


def class_name(combo: Sequence[int]) -> str:
    """`AA`, `AKs` or `AKo`."""
    high, low = CARDS[combo[0]], CARDS[combo[1]]
    if high[0] == low[0]:
        return high[0] + low[0]
    return high[0] + low[0] + ("s" if high[1] == low[1] else "o")


@lru_cache(maxsize=16)
def class_combos(board: tuple[str, ...] = ()) -> Mapping[str, list[Combo]]:
    """Each class's combos that miss the board."""
    classes: dict[str, list[Combo]] = defaultdict(list)
    for combo in combinations((at for at, card in enumerate(CARDS) if card not in board), 2):
        classes[class_name(combo)].append(combo)
    return dict(classes)


def _grid_name(row: int, column: int) -> str:
    """The class at a place in the 13 x 13 grid, which has the suited hands above the diagonal."""
    high, low = sorted((row, column))
    if high == low:
        return RANKS[high] + RANKS[low]
    return RANKS[high] + RANKS[low] + ("s" if row < column else "o")


GRID = tuple(tuple(_grid_name(row, column) for column in range(len(RANKS))) for row in range(len(RANKS)))


@cache
def _evaluator() -> tuple[Callable[..., int], list[int]]:
    """phevaluator, which only games with real boards load, and its number for each card."""
    from phevaluator import Card, evaluate_cards

    return evaluate_cards, [Card.to_id(card) for card in CARDS]


def strength_of(cards: Iterable[int]) -> int:
    """Of the best five among five to seven cards, given as places in CARDS. Higher is better."""
    evaluate, ids = _evaluator()
    return _WORST - evaluate(*[ids[card] for card in cards])


def strengths(board: Sequence[str], combos: Iterable[Combo]) -> list[int]:
    """Of each combo with the board. Those that differ only in suits that make no flush are evaluated once."""
    common, suits = tuple(map(CARDS.index, board)), Counter(card[1] for card in board)
    what_counts = [card if suits[card[1]] >= 3 else card[0] for card in CARDS]
    known: dict[tuple[str, str], int] = {}
    found = []
    for high, low in combos:
        kind = what_counts[high], what_counts[low]
        if kind not in known:
            known[kind] = strength_of((*common, high, low))
        found.append(known[kind])
    return found


def category_of(strength: int) -> str:
    """`flush` or `two pair`, by the rules: the board's own pairs count."""
    lasts = list(_CATEGORIES)
    return _CATEGORIES[lasts[bisect_left(lasts, _WORST - strength)]]


def made_hand(board: tuple[str, ...], combo: Combo, strength: int) -> str:
    """What a player would call this hand, giving no credit for pairs that lie on the board."""
    return _made_hand(board, combo[0] // len(SUITS), combo[1] // len(SUITS), strength)


@lru_cache(maxsize=4096)  # many boards' worth: each sentence about a range asks about every combo
def _made_hand(board: tuple[str, ...], high: int, low: int, strength: int) -> str:
    category = category_of(strength)
    shown = {RANKS.index(card[0]) for card in board}
    paired = sorted({rank for rank in (high, low) if rank in shown})
    if category == "trips" and paired:
        return "set" if high == low else "trips"
    if category not in ("trips", "two pair", "pair", "high card"):
        return category
    if high == low:
        return "overpair" if high < min(shown) else "underpair"
    if len(paired) == 2:
        return "two pair"
    if paired:
        return ("top pair", "second pair", "low pair")[min(sorted(shown).index(paired[0]), 2)]
    return "ace high" if high == 0 else "no pair"


class RiverDeck(Deck):
    """Two cards each, which make the best hand that they can with a board of five."""

    noun = "combo"
    hole_cards = 2
    has_categories = True
    categories = (
        *("straight flush", "quads", "full house", "flush", "straight", "set", "trips", "two pair"),
        *("overpair", "top pair", "second pair", "underpair", "low pair", "ace high", "no pair"),
    )
    grid = GRID

    @classmethod
    def under(cls, board: tuple[str, ...]) -> "RiverDeck":
        return cls(CARDS, (1,) * len(CARDS), board=board)

    def hands(self, weights: Mapping[Holding, Fraction]) -> Range:
        dead = {CARDS.index(card) for card in self.board}
        live = sorted(filter(dead.isdisjoint, weights))
        fields = map(combo_name, live), map(weights.get, live), strengths(self.board, live), live
        hands = map(Hand._make, zip(*fields, strict=True))
        return tuple(sorted(hands, key=attrgetter("strength"), reverse=True))

    def rank(self, card: int) -> str:
        return RANKS[card // len(SUITS)]

    def cell(self, hand: Hand) -> str:
        return class_name(hand.cards)

    def category(self, hand: Hand) -> str:
        return made_hand(self.board, hand.cards, hand.strength)
