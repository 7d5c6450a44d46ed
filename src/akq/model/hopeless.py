"""Actions that no opponent can make right, which the solvers never play.

There are two: folding a hand that cannot lose, and making a call that ends the betting with a hand that
must lose. Both are judged against the opponent's whole starting range, on every card to come. An earlier
call with the worst hand is not hopeless, since it can set up a bluff.
"""

import numpy as np

from akq.model.numbers import Mask
from akq.model.rules import PLAYERS
from akq.model.strategy import Lock, Locks, Profile, even_profile, no_lock
from akq.model.tree import Tree

_FOLD, _CALL = 0, 1  # the first two actions of a player who faces a bet


def hopeless_actions(tree: Tree) -> dict[int, Mask]:
    """For each decision that has any, the hopeless actions, [action, hand]."""
    can_lose: dict[tuple[int, tuple[str, ...]], Mask] = {}
    can_share: dict[tuple[int, tuple[str, ...]], Mask] = {}
    for at in {node.matchup for node in tree.nodes if node.kind == "showdown"}:
        matchup = tree.matchups[at]
        for player in PLAYERS:
            worse, equal, better = matchup.rivals[player]
            for cards in range(len(matchup.turned) + 1):
                key = player, matchup.turned[:cards]
                can_lose[key] = can_lose.get(key, False) | better
                can_share[key] = can_share.get(key, False) | worse | equal

    hopeless = {}
    for node in tree.decisions:
        if node.actions[0].kind == "fold":
            key = node.player, tree.matchups[node.matchup].turned
            mask = np.zeros((len(node.actions), tree.hands(node.player)), dtype=bool)
            mask[_FOLD] = ~can_lose[key]
            mask[_CALL] = (
                can_lose[key] & ~can_share[key] & tree.ends_betting(tree.nodes[node.children[_CALL]])
            )
            if mask.any():
                hopeless[node.id] = mask
    return hopeless


def without_hopeless(tree: Tree, locks: Locks) -> Locks:
    """The locks, with each hopeless action held at zero as well, unless a lock could make it right."""
    barred = dict(locks)
    for at, hopeless in hopeless_actions(tree).items():
        node = tree.nodes[at]
        lock = locks.get(at) or no_lock(tree, node)
        if locks:
            # A hopeless action is always worse than its partner, folding than calling and calling than
            # folding, so long as the partner is free and the hand is not made to misplay afterwards.
            hopeless[[_FOLD, _CALL]] &= ~lock.held[[_CALL, _FOLD]]
            for later in tree.subtree(tree.nodes[node.children[_CALL]]):
                if later.player == node.player and later.id in locks:
                    hopeless[_FOLD] &= ~locks[later.id].held.any(axis=0)
        barred[at] = Lock(lock.held | hopeless, lock.frequency)
    return barred


def even_opponent(tree: Tree, exact: bool) -> Profile:
    """Mixing evenly over all that is not hopeless: the opponent whose mistakes settle every tie.

    Users' locks do not bind this opponent, so that the nuts still bet when a lock says nobody will call.
    """
    even = dict(even_profile(tree, {}, exact))
    for at, hopeless in hopeless_actions(tree).items():
        free = np.where(hopeless, 0 * even[at], even[at])
        even[at] = free / free.sum(axis=0)
    return even
