"""What each hand is doing, in poker's words, worked out from what it beats and what calls it.

A hand that fits none of these has no role, rather than a doubtful one. Roles go by the cards and not by the
payoffs, and that of a continuous span goes by its average.

value bet       bets or raises, and wins more often than it loses against the hands that continue; or
                cannot lose
bluff           loses more often than it wins against them, and folds out a better hand; or an equal one, if
                it beats nothing that the opponent could be dealt
semi-bluff      a bluff that cards to come can improve against the hands that continue
thin bet        is called by some worse hands but more better ones, and folds out nothing better
protection bet  folds out nothing better, but does fold out hands that could split the pot or draw out
block bet       with no card to come, bets a middling hand smaller than the bet that it would face by checking
bluff-catcher   faces a bet, and beats some of the bettor's range but none of its value bets
trap            checks or calls with a hand that beats most of the range that bets next, value bets and all
"""

from typing import NamedTuple

import numpy as np

from akq.analysis.decision import Decision, kept
from akq.analysis.odds import answer_to, bet_faced
from akq.model.numbers import Mask, Number, Vector
from akq.model.rules import VILLAIN, opponent
from akq.model.tree import Node

VALUE, BLOCK, BLUFF, SEMI_BLUFF = "value bet", "block bet", "bluff", "semi-bluff"
THIN, PROTECTION, CATCHER, TRAP = "thin bet", "protection bet", "bluff-catcher", "trap"
BLUFFS = (BLUFF, SEMI_BLUFF)
_SPECK = 0.02  # in an approximate solution, a share of a range that may be noise


class Reply(NamedTuple):
    """How often each opposing hand arrives at a bet or raise and then does each thing."""

    calls: Vector
    continues: Vector  # by calling or raising
    folds: Vector


@kept
def roles(decision: Decision) -> Vector:
    """The role of each hand in each action that it takes, or "", as [action, hand]."""
    node, taken = decision.node, decision.plays & decision.on_path
    found = np.full(decision.mix.shape, "", dtype=object)
    if decision.rare:  # the opponent's real range here is only residue
        return found
    for action in np.flatnonzero(taken.any(axis=1)).tolist():
        if action in node.bets:
            found[action] = bet_roles(decision, action)
            continue
        found[action, bluff_catchers(decision)] = CATCHER
        if action == node.stay and node.bets:
            found[action, _traps(decision)] = TRAP
    return np.where(taken, found, "")


def hand_roles(decision: Decision) -> list[str]:
    """Each hand's roles at a decision, joined by commas."""
    return [", ".join(dict.fromkeys(filter(None, column))) for column in roles(decision).T.tolist()]


@kept
def reply_to(decision: Decision, bet: int) -> Reply:
    """What an approximate solution does only as noise is left out."""
    study = decision.study
    if (node := answer_to(study.tree, decision.node, bet)) is None:  # the opponent has to call
        everyone = study.evaluation.reach(opponent(decision.player), decision.node)
        return Reply(calls=everyone, continues=everyone, folds=0 * everyone)
    facing = study.at(node)
    taking = facing.reach * facing.mix * (facing.plays & facing.arrives)
    folds = taking[node.fold] if node.offers("fold") else 0 * facing.reach
    return Reply(calls=taking[node.call], continues=taking[node.call :].sum(axis=0), folds=folds)


@kept
def when_met(decision: Decision) -> dict[int, tuple[Vector, Vector, Vector]]:
    """By bet or raise, each hand's chances of winning, tying and losing against the hands that continue."""
    study, node = decision.study, decision.node
    return {bet: study.showdown(node.player, node, reply_to(decision, bet).continues) for bet in node.bets}


@kept
def bet_roles(decision: Decision, bet: int) -> Vector:
    """The role that each hand would have in this bet or raise."""
    study, node, player = decision.study, decision.node, decision.player
    reply = reply_to(decision, bet)
    wins, ties, losses = when_met(decision)[bet]
    folded_worse, folded_equal, folded_better = study.showdown(player, node, reply.folds)
    total = wins + ties + losses + folded_worse + folded_equal + folded_better
    speck = 0 if study.exact else _SPECK * total
    trace = speck / 10  # the least that counts as more than nothing
    met = wins + ties + losses > speck
    ahead_of_all = (losses + folded_better <= trace) & (wins + folded_worse > speck)
    value = ahead_of_all | (met & (wins > losses + trace))
    behind = np.where(met, wins + trace < losses, folded_worse <= folded_better + folded_equal + trace)

    # Which hands are "better" goes by the cards so far: a worse hand with outs is not bluffed by folding.
    ahead_now, _, _ = decision.matchup.leads(player, reply.continues)
    _, equal_now, better_now = decision.matchup.leads(player, reply.folds)
    folds_out_better = better_now > trace
    beats_anything, _, _ = decision.matchup.rivals[player]
    steals_a_split = (equal_now > trace) & ~beats_anything
    bluff = behind & (folds_out_better | steals_a_split)

    found = np.full(len(decision.hands), "", dtype=object)  # of two roles that fit, the later one stands
    found[~folds_out_better & (folded_better + folded_equal > trace)] = PROTECTION
    if not study.tree.cards_to_come(node):
        found[met & behind & (wins > speck)] = THIN
    found[bluff] = BLUFF
    if decision.matchup.run_out:  # any hand that is behind can draw out
        found[bluff] = SEMI_BLUFF
    elif study.tree.cards_to_come(node):
        found[bluff & (wins > ahead_now + speck)] = SEMI_BLUFF
    found[value] = VALUE
    avoided = None if study.tree.cards_to_come(node) else bet_avoided(decision)
    if avoided is not None and avoided > node.actions[bet].amount * (1 + study.noise):
        middling = (wins + folded_worse > folded_better + speck) & (losses > speck)
        found[~value & met & middling] = BLOCK
    return found


@kept
def bet_avoided(decision: Decision) -> Number | None:
    """Out of position, the average size of the bet that a check runs into. None if it runs into none."""
    node = decision.node
    if not node.offers("check") or node.player != VILLAIN:
        return None
    checked = answer_to(decision.study.tree, node, node.check)
    if checked is None or node.actions[-1].kind != "bet":  # over a blind, the amounts are not what is paid
        return None
    shares = decision.study.at(checked).overall()
    if not (betting := shares[checked.bets].sum()) > decision.study.noise:
        return None
    average: Number = sum(shares[bet] * checked.actions[bet].amount for bet in checked.bets) / betting
    return average


class BettingRange(NamedTuple):
    """How often each hand arrives and makes a bet or raise."""

    whole: Vector
    for_value: Vector


def betting_range(made: Decision, bet: int) -> BettingRange:
    """The range behind a bet or raise."""
    whole = made.reach * made.mix[bet] * (made.plays[bet] & made.arrives)
    return BettingRange(whole, for_value=whole * (bet_roles(made, bet) == VALUE))


@kept
def bluff_catchers(decision: Decision) -> Mask:
    study, faced = decision.study, bet_faced(decision.study.tree, decision.node)
    if faced is None or not decision.node.offers("fold"):
        return np.zeros(len(decision.hands), dtype=bool)
    betting = betting_range(study.at(faced.node), faced.action)
    beats_some, _, _ = decision.matchup.meets(decision.player, betting.whole != 0)
    beats_value, ties_value, loses_to_value = decision.matchup.meets(decision.player, betting.for_value != 0)
    return beats_some & loses_to_value & ~beats_value & ~ties_value


def invited(decision: Decision) -> Node | None:
    """Where the opponent may next bet if the player just checks or calls, and no card comes first."""
    tree, node = decision.study.tree, decision.children[decision.node.stay]
    while node.decided_by(decision.player) and node.offers("check"):
        node = tree.after(node, node.check)
    return node if node.decided_by(opponent(decision.player)) and not node.faces_bet else None


def invited_range(decision: Decision) -> BettingRange:
    """The range behind all the bets that are made where they are `invited`."""
    study, following = decision.study, invited(decision)
    assert following is not None
    ranges = [betting_range(study.at(following), bet) for bet in following.bets]
    return BettingRange(*np.sum(ranges, axis=0))


def _traps(decision: Decision) -> Mask:
    study, following = decision.study, invited(decision)
    if following is None or not study.at(following).overall()[following.bets].sum() > 10 * study.noise:
        return np.zeros(len(decision.hands), dtype=bool)
    whole, for_value = invited_range(decision)

    trace = 0 if study.exact else _SPECK / 10 * decision.matchup.total(decision.player, decision.assumed)

    def beats_most(opposing: Vector) -> Mask:
        wins, _, losses = study.showdown(decision.player, decision.node, opposing)
        most: Mask = wins > losses + trace
        return most

    return beats_most(whole) & beats_most(for_value)
