"""The rules of a game as plain data: who holds what, and who may bet how much."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

HERO, VILLAIN = 0, 1  # Hero is in position; Villain acts first
PLAYERS = (HERO, VILLAIN)
NAMES = ("hero", "villain")


def opponent(player: int) -> int:
    return 1 - player


def who(player: int) -> str:
    """`Hero` or `Villain`, for a sentence."""
    return NAMES[player].title()


class Hand(NamedTuple):
    name: str
    weight: Fraction
    strength: int  # the higher wins at showdown
    cards: tuple[int, ...]  # places in the deck: one card in a toy game, two in hold'em


Range = tuple[Hand, ...]  # best first


class Deck(NamedTuple):
    cards: tuple[str, ...]  # best first
    copies: tuple[int, ...]
    independent: bool = False  # each player draws from a deck of their own

    @property
    def counted(self) -> bool:
        """Whether this is the deck of cards 1 to n."""
        numbers = map(str, range(len(self.cards), 0, -1))
        return set(self.copies) == {1} and self.cards == tuple(numbers)


class Size(NamedTuple):
    """A bet or raise: so many chips, a share of the pot, a multiple of the bet faced, all-in or geometric."""

    kind: Literal["chips", "pot", "multiple", "all-in", "geo"]
    amount: Fraction = Fraction(0)


class Sizes(NamedTuple):
    """What one player may do on one street."""

    bets: tuple[Size, ...] = ()
    raises: tuple[Size, ...] = ()


class Outcome(NamedTuple):
    """One of a street's listed public cards."""

    name: str
    chance: Fraction
    strengths: tuple[int, ...]  # of each card in the deck, from now on


class Street(NamedTuple):
    sizes: tuple[Sizes, Sizes]  # by player
    max_raises: int = 1
    deal: Literal["deck"] | tuple[Outcome, ...] | None = None  # the public card turned before the betting


@dataclass(frozen=True, repr=False)
class Rules:
    pot: Fraction  # both antes
    deck: Deck
    ranges: tuple[Range, Range]  # by player
    streets: tuple[Street, ...]
    stack: Fraction | None = None  # each player's chips behind; None is unlimited
    board: tuple[str, ...] = ()  # five cards make it a hold'em river
    name: str = field(default="", compare=False)
    about: str = field(default="", compare=False)  # what the game teaches
    source: str = field(default="", compare=False)  # where it comes from
    removed: tuple[int, int] = field(
        default=(0, 0), compare=False
    )  # combos that the board took from each range
