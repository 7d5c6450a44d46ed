"""The rules of a game as plain data: who holds what, and who may bet how much."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from akq.model.deck import Deck, Range
from akq.model.numbers import Number

HERO, VILLAIN = 0, 1  # Hero is in position: Villain acts first, unless blinds say otherwise
PLAYERS = (HERO, VILLAIN)
IN_TURN = (VILLAIN, HERO)
DEALER = 2  # in place of a player, for a public card
BARRABLE = ("check", "fold", "limp")  # what a game may say that a player never does
NAMES = ("hero", "villain")


def opponent(player: int) -> int:
    return 1 - player


def who(player: int) -> str:
    """`Hero` or `Villain`, for a sentence."""
    return NAMES[player].title()


class Size(NamedTuple):
    """A bet or raise: so many chips, a share of the pot, a multiple of the bet faced, all-in or geometric."""

    kind: Literal["chips", "pot", "multiple", "all-in", "geo"]
    amount: Number = Fraction(0)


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


class Seat(NamedTuple):
    """What holds for one player all through the hand."""

    stack: Fraction | None = None  # the chips behind the ante, blind included; None is unlimited
    blind: Fraction = Fraction(0)
    never: frozenset[str] = frozenset()  # of BARRABLE


class Rake(NamedTuple):
    share: Fraction  # of the pot that is won
    cap: Fraction | None = None  # in chips


class Tournament(NamedTuple):
    prizes: tuple[Fraction, ...]  # first place first
    others: tuple[Fraction, ...]  # the stacks of the players who are not in the hand


@dataclass(frozen=True, repr=False)
class Rules:
    antes: Fraction  # both together
    deck: Deck
    ranges: tuple[Range, Range]  # by player
    streets: tuple[Street, ...]
    seats: tuple[Seat, Seat] = (Seat(), Seat())  # by player
    rake: Rake | None = None
    tournament: Tournament | None = None
    minimum_raise: bool = False  # a raise is by at least the bet faced, as in hold'em
    locks: tuple[str, ...] = ()  # as typed: frequencies to hold while the rest is solved around them
    name: str = field(default="", compare=False)
    about: str = field(default="", compare=False)  # what the game teaches
    source: str = field(default="", compare=False)  # where it comes from
    removed: tuple[int, int] = field(default=(0, 0), compare=False)  # by the board, from each range
    typed_ranges: tuple[str, str] = field(default=("*", "*"), compare=False)  # which suit any deck or board
    notes: tuple[str, ...] = field(default=(), compare=False)  # on how doubtful input was taken

    @property
    def stack(self) -> Fraction | None:
        """The most that either player can put in beyond the ante: the smaller stack."""
        return min((seat.stack for seat in self.seats if seat.stack is not None), default=None)

    @cached_property
    def blinds(self) -> tuple[Fraction, Fraction]:
        """By player, as much of each blind as the other player could match."""
        most = self.stack
        hero, villain = (seat.blind if most is None else min(seat.blind, most) for seat in self.seats)
        return hero, villain

    @cached_property
    def pot(self) -> Fraction:
        """Before anyone acts: the antes and any blinds."""
        return self.antes + sum(self.blinds)

    @property
    def zero_sum(self) -> bool:
        """Whether one player wins just what the other loses."""
        return self.rake is None and (self.tournament is None or not self.tournament.others)

    @property
    def board(self) -> tuple[str, ...]:
        """A river's five cards. A toy game has none."""
        return self.deck.board
