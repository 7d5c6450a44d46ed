"""One street's betting: which actions a player has, and where each leads."""

from itertools import groupby
from operator import itemgetter
from typing import Literal, NamedTuple

from akq.errors import InputError
from akq.model.numbers import ONE, ZERO, Number, rational, terms
from akq.model.rules import HERO, NAMES, VILLAIN, Rules, Size, opponent, who

GEO_STEPS = 1000  # a geometric size is rounded to 0.1% of the pot
ALL_IN = Size("all-in")


class Action(NamedTuple):
    kind: Literal["check", "bet", "raise", "call", "fold", "deal"]
    player: int  # who takes it, or DEALER
    street: int
    amount: Number = ZERO  # of a bet or raise: the player's chips on this street afterwards
    sizes: tuple[Size, ...] = ()  # the sizes that come to this amount
    card: str = ""  # that a deal turns
    forced: bool = False  # the player has no other choice
    limp: bool = False  # a call of just the blind, which leaves that player an option

    def __str__(self) -> str:
        """Its name in JSON and in strategy files."""
        return self.named(str(self.amount))

    def named(self, amount: str) -> str:
        """`check`, `deal K` or `raise to 5/2`, with the amount written as given."""
        if self.aggressive:
            return f"bet {amount}" if self.kind == "bet" else f"raise to {amount}"
        return f"deal {self.card}" if self.kind == "deal" else self.kind

    @property
    def aggressive(self) -> bool:
        return self.kind in ("bet", "raise")


class State(NamedTuple):
    """All that the betting to come depends on."""

    street: int
    status: Literal["open", "closed", "folded"]
    player: int = VILLAIN  # who is to act, or who folded
    earlier: Number = ZERO  # each player's chips from earlier streets, antes aside
    wagers: tuple[Number, Number] = (ZERO, ZERO)  # on this street, by player
    raises: int = 0
    answering: bool = False  # the opponent has acted on this street, so a check or a call closes it


BEFORE_PLAY = State(-1, "closed")
Move = tuple[Action, State]  # an action, and what follows it


class Betting:
    """The betting rules of one game."""

    def __init__(self, rules: Rules) -> None:
        self.streets = rules.streets
        self.antes = rational(rules.antes)
        self.blinds = rational(rules.blinds[HERO]), rational(rules.blinds[VILLAIN])
        self.never = [seat.never for seat in rules.seats]
        self.stack = None if rules.stack is None else rational(rules.stack)
        self.minimum_raise = rules.minimum_raise

    def next_street(self, state: State) -> State:
        """The start of the street after a closed one. Players who are all-in have no more to do."""
        if state is BEFORE_PLAY:
            first = HERO if self.blinds[HERO] < self.blinds[VILLAIN] else VILLAIN
            return State(0, "closed" if min(self.blinds) == self.stack else "open", first, wagers=self.blinds)
        earlier = state.earlier + state.wagers[HERO]
        return State(state.street + 1, "closed" if earlier == self.stack else "open", earlier=earlier)

    def stakes(self, state: State) -> tuple[Number, Number]:
        """Each player's chips in the pot, ante included."""
        both = self.antes / 2 + state.earlier
        return both + state.wagers[HERO], both + state.wagers[VILLAIN]

    def moves(self, state: State) -> list[Move]:
        """Each action at an open state, from the most passive to the largest."""
        moves = [*self._plain_moves(state), *self._wagers(state)]
        if not moves:
            raise InputError(
                f"this leaves {who(state.player)} with no action on street {state.street + 1}. Allow one of "
                "them, or give a size to bet or raise.",
                f"{NAMES[state.player]}.never",
            )
        if len(moves) == 1:
            [(only, after)] = moves
            return [(only._replace(forced=True), after)]
        return moves

    def _plain_moves(self, state: State) -> list[Move]:
        """The folds, checks and calls that the player is allowed."""
        street, _, player, earlier, wagers, raises, answering = state
        never, other = self.never[player], opponent(player)
        faced = wagers[other]
        all_in = earlier + faced == self.stack
        if faced != wagers[player]:
            kind: Literal["check", "call"] = "call"
            may_stay = answering or all_in or "limp" not in never
            may_fold = "fold" not in never
        else:
            kind, may_stay = "check", "check" not in never
            may_fold = not may_stay and "fold" not in never
        moves = []
        if may_fold:
            moves.append((Action("fold", player, street), State(street, "folded", player, earlier, wagers)))
        if may_stay and (answering or all_in):
            moves.append(
                (Action(kind, player, street), State(street, "closed", player, earlier, (faced, faced)))
            )
        elif may_stay:
            after = State(street, "open", other, earlier, (faced, faced), raises, answering=True)
            moves.append((Action(kind, player, street, limp=kind == "call"), after))
        return moves

    def _wagers(self, state: State) -> list[Move]:
        """The bets or raises that the player's sizes come to, with equal amounts merged."""
        street, _, player, earlier, wagers, raises, _ = state
        other = opponent(player)
        faced = wagers[other]
        amounts = sorted(
            ((self._amount(size, state), size) for size in self._sizes(state)), key=itemgetter(0)
        )
        moves = []
        for amount, equal in groupby(amounts, key=itemgetter(0)):
            if amount > faced:
                named = [size for _, size in equal]
                if earlier + amount == self.stack:
                    named.append(ALL_IN)
                action = Action("raise" if faced else "bet", player, street, amount, tuple(named))
                after = (amount, faced) if player == HERO else (faced, amount)
                raised = raises + 1 if faced else 0
                moves.append((action, State(street, "open", other, earlier, after, raised, answering=True)))
        return moves

    def _sizes(self, state: State) -> tuple[Size, ...]:
        street = self.streets[state.street]
        own, faced = street.sizes[state.player], state.wagers[opponent(state.player)]
        if not faced:
            return own.bets
        if state.raises >= street.max_raises:
            return ()
        # Opening the betting over a blind is a raise, which people may well list among the bets.
        over_a_blind = state.street == 0 and faced == max(self.blinds)
        return own.raises or (own.bets if over_a_blind else ())

    def _amount(self, size: Size, state: State) -> Number:
        """The player's total on this street after a bet or raise of this size."""
        faced = state.wagers[opponent(state.player)]
        pot = self.antes + 2 * (state.earlier + faced)  # after calling
        most = None if self.stack is None else self.stack - state.earlier
        streets_left = len(self.streets) - state.street
        if size.kind == "chips":
            amount = faced + rational(size.amount)
        elif size.kind == "pot":
            amount = faced + rational(size.amount) * pot
        elif size.kind == "multiple":
            amount = faced * rational(size.amount)
        else:
            assert most is not None, "all-in and geometric sizes need a stack"
            amount = most
            if size.kind == "geo" and streets_left > 1:
                amount = faced + geometric_share(1 + 2 * (most - faced) / pot, streets_left) * pot
        if self.minimum_raise:
            last_raise = max(faced - state.wagers[state.player], max(self.blinds))
            amount = max(amount, faced + last_raise)
        return amount if most is None else min(amount, most)


def geometric_share(growth: Number, streets: int) -> Number:
    """The share of the pot that, bet and called on each street, multiplies the pot by `growth`."""
    scaled, _ = terms(growth * GEO_STEPS**streets // 1)
    # The share is (growth^(1/streets) - 1) / 2. An integer root counts half steps, so the rounding is exact.
    half_steps = _whole_root(scaled, streets) - GEO_STEPS
    return ONE * max((half_steps + 1) // 2, 1) / GEO_STEPS


def _whole_root(number: int, degree: int) -> int:
    """Rounded down, and found a binary digit at a time."""
    root = 0
    for place in reversed(range(number.bit_length() // degree + 1)):
        larger = root + (1 << place)
        if larger**degree <= number:
            root = larger
    return root
