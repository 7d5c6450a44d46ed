"""Dealing the hands and turning public cards: the matchup that each runout leaves."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import chain

import numpy as np

from akq.errors import InputError
from akq.model.continuous import along_the_line
from akq.model.deck import Range
from akq.model.matchup import Matchup, OrderedMatchup, Side
from akq.model.numbers import ONE, ZERO, Number, Vector, quotient, rational
from akq.model.preflop import before_the_flop
from akq.model.rules import HERO, VILLAIN, Rules


def deal_hands(rules: Rules) -> Matchup:
    """The matchup before any public card."""
    if rules.deck.continuous:
        return along_the_line(rules)
    matchup = before_the_flop(rules.ranges) if rules.deck.runs_out else _matchup(rules, (), ONE)
    if not (everything := _all_deals(matchup)):
        cause = (
            "Hero's range and Villain's can never be dealt together: every pair of hands needs the same card."
        )
        if rules.deck.hole_cards > 1:
            raise InputError(f"{cause} Widen a range.")
        raise InputError(
            f"{cause} Widen a range, add copies or have a deck for each player.",
            syntax="For that, write independent = true.",
        )
    return replace(matchup, chance=1 / everything)


def _all_deals(matchup: Matchup) -> Number:
    """What every pair of hands weighs together: by group, its share times both players' mass in it."""
    heros, villains = (np.zeros(len(matchup.shares), object) for _ in matchup.sides)
    for in_group, side in zip((heros, villains), matchup.sides, strict=True):
        np.add.at(in_group, side.groups, side.mass[:, None])
    deals: Number = (heros * villains).dot(matchup.shares)
    return deals


def turn_card(rules: Rules, street: int, before: Matchup) -> list[Matchup]:
    """The matchup after each public card that this street can turn."""
    deal, deck = rules.streets[street].deal, rules.deck
    if isinstance(deal, tuple):
        chances = [(outcome.name, rational(outcome.chance)) for outcome in deal]
    else:
        gone = from_deck(rules, before.turned)
        # As if the public card were dealt first: the hands' masses then account for the cards they hold.
        unseen = sum(deck.copies) - 2 - gone.total()
        left = zip(deck.cards, deck.copies, strict=True)
        chances = [(card, ONE * (copies - gone[card]) / unseen) for card, copies in left]
    after = (_matchup(rules, (*before.turned, name), before.chance * p) for name, p in chances if p)
    return [matchup for matchup in after if _possible(matchup)]


def _possible(matchup: Matchup) -> bool:
    return bool(matchup.dealt(HERO).any())


def from_deck(rules: Rules, turned: tuple[str, ...]) -> Counter[str]:
    """The public cards that came from the deck, and so can pair a hand."""
    deals = [street.deal for street in rules.streets if street.deal]
    return Counter(card for card, deal in zip(turned, deals, strict=False) if deal == "deck")


def _matchup(rules: Rules, turned: tuple[str, ...], chance: Number) -> Matchup:
    deck, gone = rules.deck, from_deck(rules, turned)
    paired = np.array([gone.get(card, 0) for card in deck.cards])
    left = np.array(deck.copies) - paired
    deals = [street.deal for street in rules.streets if street.deal]
    order = None  # the strengths that the latest listed outcome gave the cards
    for name, deal in zip(turned, deals, strict=False):
        if isinstance(deal, tuple):
            order = np.array(next(outcome.strengths for outcome in deal if outcome.name == name))
    combos: dict[tuple[int, ...], int] = {}

    def side(hands: Range) -> Side:
        _, weights, strengths, holdings = zip(*hands, strict=True)
        cards = np.fromiter(chain.from_iterable(holdings), np.intp).reshape(len(hands), -1)
        mass = _masses(weights, left[cards].prod(axis=1).tolist())
        strength = np.array(strengths) if order is None else order[cards[:, 0]]
        strength += paired[cards[:, 0]] * (len(deck.cards) + 1)  # a pair beats every card
        groups = [np.zeros(len(hands), dtype=np.intp)]
        if not deck.independent:
            groups.extend(1 + cards.T)
        if deck.hole_cards > 1:
            same = [combos.setdefault(holding, len(combos)) for holding in holdings]
            groups.append(1 + len(deck.cards) + np.array(same))
        return Side(mass, strength, np.column_stack(groups))

    sides = side(rules.ranges[HERO]), side(rules.ranges[VILLAIN])
    card_shares = [quotient(-1, copies) if copies else ZERO for copies in left.tolist()]
    shares = np.array([ONE, *card_shares] + [ONE] * len(combos), dtype=object)
    return OrderedMatchup(sides, shares, chance, turned)


def _masses(weights: Sequence[Fraction], copies: list[int]) -> Vector:
    """Each weight, as a share of the largest, times its copies."""
    # Fractions are slow to convert and even to hash, and the hands of one entry of a range share theirs.
    kinds = list(zip(map(id, weights), copies, strict=True))
    distinct = {kind: rational(weight) for kind, weight in dict(zip(kinds, weights, strict=True)).items()}
    largest = max(distinct.values())
    masses = {kind: weight / largest * kind[1] for kind, weight in distinct.items()}
    return np.fromiter(map(masses.get, kinds), object)
