"""Pot odds and the bluff-to-value ratio, beside what the solution really does, and why they differ."""

from itertools import count
from typing import NamedTuple

from akq.analysis.bands import at_the_ends
from akq.display.voice import Voice
from akq.display.words import counted
from akq.model.numbers import Mask, Number, is_approximate, terms
from akq.model.rules import who
from akq.questions.explain.accuracy import agree, just, level
from akq.questions.explain.bet import Bet
from akq.questions.explain.phrases import equity, joined, odds_of, settled
from akq.questions.explain.step import Step, step

ROUGHLY = 0.02  # how far a ratio in whole numbers may be from the real one, in proportion
LARGEST_TERM = 15  # of a ratio that is given just as it is
_DRAWS = "But the cards to come can change who wins."


class _Catchers(NamedTuple):
    """The bluff-catchers that the price is about: those that are indifferent, if any are."""

    hands: Mask
    equity: Number
    later: Number  # what the betting after a call earns them, beside checking it down


def price_steps(say: Voice, bet: Bet) -> list[Step]:
    if not bet.call.is_open:
        return []
    catchers = _catchers(bet)
    return [_pot_odds(say, bet, catchers), *_bluff_to_value(say, bet, catchers)]


def _catchers(bet: Bet) -> _Catchers | None:
    node, facing = bet.node, bet.facing
    hands = bet.catchers & bet.indifferent
    hands = hands if hands.any() else bet.catchers
    if (share := bet.study.equity(node.player, node, hands)) is None:
        return None
    weights = facing.weights[hands]
    showdown = bet.study.tree.cashier.at_showdown(max(node.stakes))[node.player]
    later = facing.evs[node.call] - facing.at_showdown(showdown)
    return _Catchers(hands, settled(share), later=(later[hands] * weights).sum() / weights.sum())


def _each_breaks_even(bet: Bet, catchers: _Catchers) -> bool:
    """Whether every one of them has the equity that a call needs, and not just their average."""
    ends = at_the_ends(bet.facing, lambda each: each.equities)
    extremes = (pick(end[catchers.hands]) for end in ends for pick in (min, max))
    return all(agree(bet.study, share, bet.call.needs) for share in extremes)


def _pot_odds(say: Voice, bet: Bet, catchers: _Catchers | None) -> Step:
    node = bet.node
    odds = f"{'risking' if say.rules.tournament else 'calling'} {odds_of(say, bet.call)}"
    proviso = "" if bet.call_ends else " if no more chips go in"
    text = f"Pot odds: {odds} needs {equity(say, bet.call.needs)}{proviso}."
    if not catchers:
        return step("pot odds", node, None, node.call, text, price=bet.call.needs)
    hands = bet.defenders(catchers.hands)
    if agree(bet.study, catchers.equity, bet.call.needs):
        hedge = "" if _each_breaks_even(bet, catchers) else " on average"
        text += f" {hands.subject} {hands.has} {just(bet.study)} that{hedge}."
    else:
        verdict = "more" if catchers.equity > bet.call.needs else "less"
        amount = joined(say.percent(catchers.equity), hands.verb("", "on average"))
        text += f" {hands.subject} {hands.has} {verdict}: {amount}."
        if bet.study.exact and bet.call_ends and bet.indifferent[catchers.hands].all():
            text += " Split pots make up the difference, since they risk no prizes."
    if abs(catchers.later) > level(bet.facing):
        effect = "earns" if catchers.later > 0 else "costs"
        text += f" The betting after a call {effect} {hands.them} {say.chips(abs(catchers.later))}."
    return step("pot odds", node, hands, node.call, text, price=bet.call.needs, wins=catchers.equity)


class _Ratio(NamedTuple):
    bluffs: int
    value: int
    is_exact: bool


def _in_whole_numbers(ratio: Number) -> _Ratio:
    """Bluffs to value bets, in the smallest whole numbers that come close."""
    if not is_approximate(ratio) and max(terms(ratio)) <= LARGEST_TERM:
        bluffs, value = terms(ratio)
        return _Ratio(int(bluffs), int(value), is_exact=True)
    times = max(ratio, 1 / ratio)
    few = next(few for few in count(1) if abs(round(float(few * times)) / (few * times) - 1) <= ROUGHLY)
    many = round(float(few * times))
    bluffs, value = (many, few) if ratio > 1 else (few, many)
    return _Ratio(bluffs, value, is_exact=bool(ratio * value == bluffs))


def _bluff_to_value(say: Voice, bet: Bet, catchers: _Catchers | None) -> list[Step]:
    value, bluffs = bet.weights[bet.value].sum(), bet.weights[bet.bluffs].sum()
    if not value > 0:
        return []
    bettor, fair, real = who(bet.made.player), bet.call.risk / bet.call.prize, bluffs / value
    if not bluffs > 0:
        only = "no bluff that folds out a better hand" if bet.others.any() else "only value bets"
        text = f"{bettor} has {only} here."
    else:
        has, needs = _in_whole_numbers(real), _in_whole_numbers(fair)
        # Two ratios agree if the bluffs' shares of the two together do.
        is_fair = agree(bet.study, real / (1 + real), fair / (1 + fair))
        if is_fair and not bet.study.exact:
            has = needs._replace(is_exact=False)
        mixture = f"{counted(has.bluffs, 'bluff')} to {counted(has.value, 'value bet')}"
        text = joined(f"{bettor} has", "" if has.is_exact else "about", f"{mixture}:")
        if is_fair:
            text += f" {just(bet.study)} what a bluff-catcher needs to break even."
            text = joined(text, _DRAWS if bet.study.tree.cards_to_come(bet.node) else "")
        else:
            more = bool(real > fair)
            than = "more than" if more else "fewer than"
            needed = joined("" if needs.is_exact else "roughly", f"{needs.bluffs:,} to {needs.value:,}")
            compared = f"slightly {than} a" if has[:2] == needs[:2] else f"{than} the {needed} that a"
            text += f" {compared} bluff-catcher needs to break even."
            text = joined(text, _why_other_ratio(say, bet, catchers, more))
    hands = bet.bettors(bet.bluffs)
    numbers = {"textbook": fair, "ratio": real, "neither": _neither(bet)}
    return [step("bluff-to-value", bet.made.node, hands, bet.action, text, **numbers)]


def _neither(bet: Bet) -> Number:
    """The share of the bets that are not for value, and not bluffs."""
    share: Number = bet.weights[bet.others].sum() / bet.weights.sum()
    return share


def _why_other_ratio(say: Voice, bet: Bet, catchers: _Catchers | None, more: bool) -> str:
    """A reason that the figures bear out, or none."""
    if bet.others.any():
        return f"Another {say.percent(_neither(bet))} of the {bet.kind}s are neither."
    if catchers is None:
        return f"But {who(bet.node.player)} has no bluff-catcher here."
    if more and catchers.later < -level(bet.facing):
        return "The threat of more betting pays for the extra bluffs."
    if bet.study.tree.cards_to_come(bet.node):
        return _DRAWS
    if not bet.call_ends or not _each_breaks_even(bet, catchers):
        return ""
    _, ties_a_bluff, loses_to_a_bluff = bet.facing.matchup.meets(bet.node.player, bet.bluffs)
    if (catchers.hands & (ties_a_bluff | loses_to_a_bluff)).any():
        return "But the hands that break even here do not beat every bluff."
    hands = bet.defenders(catchers.hands).briefly()
    return f"But after card removal, {hands.the} {hands.do('face')} {just(bet.study)} the right mix."
