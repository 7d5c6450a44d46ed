"""Building a game's tree from its rules, and refusing one that would be too large."""

from collections.abc import Callable
from functools import cache, partial
from math import prod

from akq import limits
from akq.errors import InputError
from akq.model.betting import BEFORE_PLAY, Action, Betting, Move, State
from akq.model.dealing import deal_hands, turn_card
from akq.model.matchup import Matchup
from akq.model.numbers import terms
from akq.model.payoffs import Cashier
from akq.model.rules import DEALER, HERO, Rules
from akq.model.tree import Kind, Line, Node, Tree

# A node's kind and state, the forced actions on the way there, and its moves.
_Point = tuple[Kind, State, Line, list[Move]]
_Advance = Callable[[State], _Point]  # remembered, since many lines come to the same state


def grow(rules: Rules, dealt: Matchup | None = None) -> Tree:
    """Build a game's tree, after checking that it is within the limits. Its hands may be `dealt` already."""
    betting, cashier = Betting(rules), Cashier(rules)
    advance: _Advance = cache(partial(_advance, betting))
    _check_size(rules, advance)
    nodes: list[Node] = []
    matchups = [dealt or deal_hands(rules)]
    following: dict[int, range] = {}  # the matchups that a public card can turn each one into

    def deals(state: State, matchup: int) -> list[tuple[Action, State, int]]:
        if matchup not in following:
            turned = turn_card(rules, state.street, matchups[matchup])
            following[matchup] = range(len(matchups), len(matchups) + len(turned))
            matchups.extend(turned)
        return [
            (Action("deal", DEALER, state.street, card=matchups[after].turned[-1]), state, after)
            for after in following[matchup]
        ]

    def add(state: State, line: Line, matchup: int) -> int:
        kind, state, forced, moves = advance(state)
        line += forced
        place, stakes = len(nodes), betting.stakes(state)
        point = place, kind, line, state.street, matchup, state.player, stakes
        if kind in ("fold", "showdown"):
            payoffs = (
                cashier.at_fold(stakes, state.player) if kind == "fold" else cashier.at_showdown(stakes[HERO])
            )
            nodes.append(Node(*point, payoffs=payoffs))
            return place
        nodes.append(Node(*point))  # which keeps its place while its children are added
        branches = deals(state, matchup) if kind == "deal" else [(*move, matchup) for move in moves]
        children = tuple(add(after, (*line, action), onward) for action, after, onward in branches)
        nodes[place] = Node(*point, tuple(action for action, _, _ in branches), children)
        return place

    add(BEFORE_PLAY, (), 0)
    return Tree(tuple(nodes), tuple(matchups), cashier)


def _advance(betting: Betting, state: State) -> _Point:
    """Play on to the next node."""
    forced: Line = ()
    while state.status != "folded":
        if state.status == "open":
            moves = betting.moves(state)
            if len(moves) > 1:
                return "decision", state, forced, moves
            [(only, state)] = moves
            forced += (only,)
        elif state.street == len(betting.streets) - 1:
            return "showdown", state, forced, []
        else:
            state = betting.next_street(state)
            if betting.streets[state.street].deal:
                return "deal", state, forced, []
    return "fold", state, forced, []


def _check_size(rules: Rules, advance: _Advance) -> None:
    """Count the tree without building it, and refuse one that is too large to solve."""
    hands = sum(map(len, rules.ranges))
    most = min(limits.NODES, limits.CELLS // hands)
    if rules.deck.runs_out:
        most = min(most, limits.PAIRS // prod(map(len, rules.ranges)))
    counted: dict[State, int] = {}
    longest_amount = 10**limits.AMOUNT_DIGITS

    def count(start: State, depth: int) -> int:
        if start in counted:
            return counted[start]
        if depth > limits.LINE:
            raise InputError(
                f"a hand could last more than {limits.LINE} actions. Lower it, or set a stack.", "max_raises"
            )
        kind, state, _, moves = advance(start)
        if kind == "deal":
            deal = rules.streets[state.street].deal
            total = 1 + len(deal if isinstance(deal, tuple) else rules.deck.cards) * count(state, depth + 1)
        else:
            total = 1
            for action, after in moves:
                if action.aggressive and max(terms(action.amount)) > longest_amount:
                    raise InputError(
                        f"the amounts grow past {limits.AMOUNT_DIGITS} digits. Use fewer raises or rounder "
                        "sizes, or set a stack.",
                        "raises",
                    )
                total += 1 if after.status == "folded" else count(after, depth + 1)
                if total > most:
                    break
        if total > most:
            raise InputError(
                f"the tree is too large to solve: more than {most:,} nodes, the limit with {hands:,} hands. "
                "Use fewer bets, raises or streets, fewer raises a street, a shorter stack or fewer hands.",
                syntax="The raises a street are max_raises.",
            )
        counted[start] = total
        return total

    count(BEFORE_PLAY, 0)
