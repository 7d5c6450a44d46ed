"""What a lesson can measure in a game as it is played. docs/lessons.md lists them."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from akq.analysis.decision import Study, kept, pot_share
from akq.analysis.freedom import Freedom
from akq.analysis.leaks import countered, leak
from akq.errors import InputError, unknown
from akq.model.continuous import Span, line_of, without_hair
from akq.model.evaluation import Prospects, value_of
from akq.model.numbers import Number, Vector, cast, rational, rationals
from akq.model.rules import NAMES, opponent, who
from akq.model.tree import Node
from akq.notation.lines import read_player
from akq.web.lesson.figures.quantity import Quantity, Unit
from akq.web.lesson.figures.spot import Spot, read_point, read_spot
from akq.web.lesson.versions import Version

NEVER = "play never comes there with those hands, so there is nothing to measure."


class Asked(NamedTuple):
    """A measure's brackets, and the game that they are about."""

    text: str
    version: Version
    here: str | None

    @property
    def study(self) -> Study:
        return self.version.study

    @property
    def solved(self) -> Study:
        return self.version.solved

    @property
    def spot(self) -> Spot:
        return read_spot(self.study, self.text, self.here)

    @property
    def point(self) -> Node:
        return read_point(self.study, self.text.removeprefix("after "), self.here)

    @property
    def player(self) -> int:
        return read_player(self.text)


def measure(name: str, asked: Asked) -> Quantity:
    if name not in MEASURES:
        raise unknown("measure", name, MEASURES)
    work, unit = MEASURES[name]
    amount = work(asked)
    if isinstance(amount, float):
        return Quantity(amount, unit)
    return Quantity(rational(without_hair(amount) if asked.study.tree.continuous else amount), unit)


def _average(figures: Vector, weights: Vector) -> Number:
    if not weights.any():
        raise InputError(NEVER)
    average: Number = (figures * weights).sum() / weights.sum()
    return average


def _with_an_action(spot: Spot) -> Spot:
    if not spot.actions:
        raise InputError("name an action, as in 'hero Q bet'.")
    return spot


def _weights_if_reached(spot: Spot) -> Vector:
    """Of the spot's own hands. At a decision, those that play never brings are taken as if it did."""
    weights: Vector = spot.weights * spot.hands
    if weights.any() or not spot.hands.any():
        return weights
    if _is_own_decision(spot):
        weights[spot.hands] = spot.decision.as_if_reached(spot.hands)
        return weights
    if_they_came: Vector = spot.reach * spot.hands * spot.decision.matchup.total(spot.player, spot.rivals)
    return if_they_came


def _is_own_decision(spot: Spot) -> bool:
    """Then the solver has assumed a range for the opponent, wherever the real one says nothing."""
    return spot.node.decided_by(spot.player) and bool(spot.against.all())


def _frequency(asked: Asked) -> Number:
    spot = _with_an_action(asked.spot)
    return _average(spot.taking, _weights_if_reached(spot))


def _share(asked: Asked) -> Number:
    spot = asked.spot
    return _average(spot.hands, spot.weights * spot.taking)


def _chance(asked: Asked) -> Number:
    if not asked.text.lower().startswith(NAMES):
        return asked.study.chance(asked.point)
    spot = asked.spot
    chance: Number = (spot.weights * spot.taking * spot.hands).sum()
    return chance


def _combos(asked: Asked) -> Number:
    spot = asked.spot
    study, deck = spot.study, spot.study.rules.deck
    if deck.continuous:
        raise InputError("a continuous range has no combos. Use share.")
    counts = rationals(
        hand.weight * len(deck.holdings(hand)) * math.prod(deck.copies[card] for card in hand.cards)
        for hand in study.rules.ranges[spot.player]
    )
    present = cast(counts, study.exact) * spot.reach * spot.taking * spot.hands
    total: Number = (present if spot.against.all() else present * _unblocked(spot)).sum()
    return total


def _unblocked(spot: Spot) -> Vector:
    """By hand, the share of its combos that the opposing cards leave."""
    study, matchup = spot.study, spot.study.tree.matchups[0]
    if study.rules.deck.runs_out:
        raise InputError("before the flop, combos cannot be counted against a hand. Use share.")
    rival_mass = (matchup.mass(opponent(spot.player), study.exact) * spot.rivals).sum()
    if_none_blocked = matchup.mass(spot.player, study.exact) * rival_mass * np.asarray(matchup.chance)
    left: Vector = matchup.total(spot.player, spot.rivals) / if_none_blocked
    return cast(left, study.exact)


def _equity(asked: Asked) -> Number:
    spot = asked.spot
    if _is_own_decision(spot):
        return _average(spot.decision.equities, _weights_if_reached(spot) * spot.taking)
    arriving = spot.reach if (spot.reach * spot.hands).any() else 1
    counted = arriving * spot.taking * spot.hands
    outcomes = spot.study.showdown(spot.player, spot.node, spot.opposing)
    equity = pot_share(*((chances * counted).sum() for chances in outcomes))
    if equity is None:
        raise InputError(NEVER)
    return equity


def _ev(asked: Asked) -> Number:
    spot = asked.spot
    if len(spot.actions) > 1:
        raise InputError("there are several sizes. Name one, as in 'hero Q bet 1/2'.")
    if spot.actions and _is_own_decision(spot):
        return _average(spot.decision.evs[spot.actions[0]], _weights_if_reached(spot))
    study, node = spot.study, spot.node
    opposing = study.evaluation.prospects[spot.player].opposing
    prospects = Prospects(
        study.tree, {at: reach * spot.against for at, reach in opposing.items()}, spot.player
    )
    worths = prospects.following(study.profile)[node.children[spot.actions[0]] if spot.actions else node.id]
    counted = (spot.reach if (spot.reach * spot.hands).any() else 1) * spot.hands
    if not (chance := (prospects.chance(node) * counted).sum()):
        raise InputError(NEVER)
    ev: Number = (worths * counted).sum() / chance
    return ev


def _guarantee(asked: Asked) -> Number:
    return countered(asked.solved, asked.study.profile, asked.player).evaluation.value_to(asked.player)


def _gain(asked: Asked) -> Number:
    """Over playing the equilibrium against the same opponent."""
    study, player, usual = asked.study, asked.player, asked.solved.profile
    unadjusted = value_of(study.evaluation.prospects[player].following(usual))
    return study.evaluation.value_to(player) - unadjusted


def _bet(asked: Asked) -> Number:
    wagers = [action.amount for action in asked.point.line if action.aggressive]
    if not wagers:
        raise InputError("nobody has bet in that line. Name one with a bet, as in bet(check, bet).")
    return wagers[-1]


def _stack(asked: Asked) -> Number:
    stack = asked.study.rules.seats[asked.player].stack
    if stack is None:
        raise InputError(f"{who(asked.player)}'s stack is unlimited.")
    return stack


def _payoff(asked: Asked, result: str) -> Number:
    spot = asked.spot
    if not spot.node.is_ending:
        raise InputError(
            "the hand is not over there. Name a line that ends it, as in 'hero after bet, call'."
        )
    amount: Number = getattr(spot.node.payoffs[spot.player], result)
    return amount


@kept
def _freedom(study: Study) -> Freedom:
    return Freedom(study)


def _free_interval(asked: Asked) -> tuple[Number, Number]:
    spot = _with_an_action(asked.spot)
    if not Freedom.affordable(asked.solved):
        raise InputError("this game is too large, or continuous, so its free intervals are not known.")
    hands = np.flatnonzero(spot.hands).tolist()
    if len(hands) != 1 or len(spot.actions) != 1:
        raise InputError("name one hand and one action, as in 'hero Q bet 1/2'.")
    interval = _freedom(asked.solved).interval(spot.node, spot.actions[0], hands[0])
    if interval is None:
        raise InputError("no equilibrium brings that hand there.")
    return interval


def _spans(asked: Asked) -> list[Span]:
    spot = asked.spot
    rules = spot.study.rules
    if not rules.deck.continuous:
        raise InputError("only a continuous game has thresholds.")
    present = np.flatnonzero(spot.hands & (spot.reach * spot.taking > spot.study.noise))
    if not len(present):
        raise InputError(NEVER)
    return [line_of(rules).span(rules.ranges[spot.player][hand]) for hand in present]


MEASURES: dict[str, tuple[Callable[[Asked], Number], Unit]] = {
    "frequency": (_frequency, "share"),
    "share": (_share, "share"),
    "chance": (_chance, "share"),
    "combos": (_combos, "number"),
    "equity": (_equity, "share"),
    "ev": (_ev, "chips"),
    "lowest": (lambda asked: min(_free_interval(asked)), "share"),
    "highest": (lambda asked: max(_free_interval(asked)), "share"),
    "bottom": (lambda asked: min(span.low for span in _spans(asked)), "number"),
    "top": (lambda asked: max(span.high for span in _spans(asked)), "number"),
    "wins": (lambda asked: _payoff(asked, "win"), "chips"),
    "loses": (lambda asked: -_payoff(asked, "loss"), "chips"),
    "value": (lambda asked: asked.study.evaluation.value_to(asked.player), "chips"),
    "guarantee": (_guarantee, "chips"),
    "gain": (_gain, "chips"),
    "leak": (lambda asked: leak(asked.study.evaluation, asked.solved.evaluation, asked.player), "chips"),
    "stack": (_stack, "chips"),
    "pot": (lambda asked: asked.point.pot, "chips"),
    "bet": (_bet, "chips"),
    "choices": (lambda asked: len(asked.point.actions), "number"),
}
