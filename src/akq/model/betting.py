"""One street's betting: which actions a player has, and where each leads."""

from itertools import groupby
from operator import itemgetter
from typing import Literal, NamedTuple

from gmpy2 import iroot

from akq.model.numbers import ONE, ZERO, Number, rational
from akq.model.rules import HERO, VILLAIN, Rules, Size, opponent

GEO_STEPS = 1000  # a geometric size is rounded to 0.1% of the pot
ALL_IN = Size("all-in")


class Action(NamedTuple):
    kind: Literal["check", "bet", "raise", "call", "fold", "deal"]
    amount: Number = None  # chips put in on this street, or the name of the card dealt
    sizes: tuple[Size, ...] = ()  # the sizes that come to this amount

    def __str__(self) -> str:
        if self.amount is None:
            return self.kind
        return f"{'raise to' if self.kind == 'raise' else self.kind} {self.amount}"

    @property
    def aggressive(self) -> bool:
        return self.kind in ("bet", "raise")


CHECK, CALL, FOLD = Action("check"), Action("call"), Action("fold")


class Spot(NamedTuple):
    """All that the betting to come depends on."""

    street: int
    status: Literal["open", "closed", "folded"]
    player: int = VILLAIN  # who is to act, or who folded
    earlier: Number = ZERO  # each player's chips from earlier streets, antes aside
    wagers: tuple[Number, Number] = (ZERO, ZERO)  # on this street, by player
    raises: int = 0


BEFORE_PLAY = Spot(-1, "closed")


class Betting:
    """The betting rules of one game."""

    def __init__(self, rules: Rules) -> None:
        self.streets = rules.streets
        self.pot = rational(rules.pot)
        self.stack = None if rules.stack is None else rational(rules.stack)
        self.minimum_raise = bool(rules.board)

    def next_street(self, spot: Spot) -> Spot:
        """The start of the street after a closed one. Players who are all-in have no more to do."""
        earlier = spot.earlier + spot.wagers[HERO]
        return Spot(spot.street + 1, "closed" if earlier == self.stack else "open", earlier=earlier)

    def moves(self, spot: Spot) -> list[tuple[Action, Spot]]:
        """Each action at an open spot, from the most passive to the largest, with the spot that follows."""
        street, _, player, earlier, wagers, raises = spot
        rules, other = self.streets[street], opponent(player)
        faced = wagers[other]
        if faced:
            moves = [
                (FOLD, Spot(street, "folded", player, earlier, wagers)),
                (CALL, Spot(street, "closed", player, earlier, (faced, faced))),
            ]
            sizes = rules.sizes[player].raises if raises < rules.max_raises else ()
            raises += 1
        else:
            moves = [(CHECK, Spot(street, "closed" if player == HERO else "open", other, earlier))]
            sizes = rules.sizes[player].bets
        amounts = sorted(((self._amount(size, spot), size) for size in sizes), key=itemgetter(0))
        for amount, equal in groupby(amounts, key=itemgetter(0)):
            if amount > faced:
                named = [size for _, size in equal] + [ALL_IN] * (earlier + amount == self.stack)
                action = Action("raise" if faced else "bet", amount, tuple(named))
                after = (amount, faced) if player == HERO else (faced, amount)
                moves.append((action, Spot(street, "open", other, earlier, after, raises)))
        return moves

    def _amount(self, size: Size, spot: Spot) -> Number:
        """The player's total on this street after a bet or raise of this size."""
        faced = spot.wagers[opponent(spot.player)]
        pot = self.pot + 2 * (spot.earlier + faced)  # after calling
        most = None if self.stack is None else self.stack - spot.earlier
        streets_left = len(self.streets) - spot.street
        if size.kind == "chips":
            amount = faced + rational(size.amount)
        elif size.kind == "pot":
            amount = faced + rational(size.amount) * pot
        elif size.kind == "multiple":
            amount = faced * rational(size.amount)
        elif size.kind == "geo" and streets_left > 1:
            amount = faced + geometric_share(1 + 2 * (most - faced) / pot, streets_left) * pot
        else:
            amount = most
        if self.minimum_raise:
            amount = max(amount, 2 * faced - spot.wagers[spot.player])
        return amount if most is None else min(amount, most)


def geometric_share(growth: Number, streets: int) -> Number:
    """The share of the pot that, bet and called on each street, multiplies the pot by `growth`."""
    # The share is (growth^(1/streets) - 1) / 2. An integer root counts half steps, so the rounding is exact.
    half_steps = iroot(growth * GEO_STEPS**streets // 1, streets)[0] - GEO_STEPS
    return ONE * max((half_steps + 1) // 2, 1) / GEO_STEPS
