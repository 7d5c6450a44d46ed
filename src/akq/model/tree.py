"""The public tree: every line of play, with the matchup at each point."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from akq import limits
from akq.errors import InputError
from akq.model.betting import BEFORE_PLAY, Action, Betting, Spot
from akq.model.dealing import deal_hands, turn_card
from akq.model.matchup import Matchup
from akq.model.numbers import Number
from akq.model.rules import HERO, VILLAIN, Rules, opponent

Line = tuple[Action, ...]
Kind = Literal["decision", "deal", "fold", "showdown"]


def line_name(line: Line) -> str:
    return ", ".join(map(str, line)) or "start"


class Node(NamedTuple):
    """A point where someone has a choice, a card is turned, or the hand ends. Forced checks have none."""

    id: int  # its place in `Tree.nodes`
    kind: Kind
    line: Line
    street: int
    matchup: int  # its place in `Tree.matchups`
    player: int  # who decides, or who folded
    stakes: tuple[Number, Number]  # each player's chips in the pot, ante included
    actions: tuple[Action, ...] = ()
    children: tuple[int, ...] = ()  # by action

    @property
    def name(self) -> str:
        return line_name(self.line)

    @property
    def pot(self) -> Number:
        return self.stakes[HERO] + self.stakes[VILLAIN]

    @property
    def to_call(self) -> Number:
        return self.stakes[opponent(self.player)] - self.stakes[self.player]

    @property
    def price(self) -> Number:
        """The share of the pot that a call must win to break even."""
        return self.to_call / (self.pot + self.to_call)

    def payoff(self, player: int) -> Number:
        """At a fold, what the player nets. At a showdown, what they net with the better hand."""
        stake = self.stakes[self.player]
        return -stake if self.kind == "fold" and player == self.player else stake


@dataclass(frozen=True, eq=False)
class Tree:
    nodes: tuple[Node, ...]  # depth first: the root, then each child followed by all below it
    matchups: tuple[Matchup, ...]  # the first is before any public card
    pot: Number

    def hands(self, player: int) -> int:
        return len(self.matchups[0].sides[player].mass)

    @property
    def cells(self) -> int:
        """The size of the job: every pass over the tree costs about this much."""
        return len(self.nodes) * (self.hands(HERO) + self.hands(VILLAIN))

    @cached_property
    def decisions(self) -> tuple[Node, ...]:
        return tuple(node for node in self.nodes if node.kind == "decision")

    def decisions_of(self, player: int) -> list[Node]:
        return [node for node in self.decisions if node.player == player]

    @cached_property
    def parents(self) -> dict[int, Node]:
        """By node id, for all but the root."""
        return {child: node for node in self.nodes for child in node.children}

    @cached_property
    def by_line(self) -> dict[str, Node]:
        """The decisions, by the names of their lines."""
        return {node.name: node for node in self.decisions}

    def ends_betting(self, node: Node) -> bool:
        """Whether nobody has a choice from this node on."""
        while node.kind == "deal":  # the betting is the same whichever card is turned
            node = self.nodes[node.children[0]]
        return not node.children

    def cards_to_come(self, node: Node) -> int:
        return len(self.matchups[-1].turned) - len(self.matchups[node.matchup].turned)

    def runouts(self, node: Node) -> list[Matchup]:
        """The matchups at the showdowns that can follow a node."""
        now = self.matchups[node.matchup]
        if not self.cards_to_come(node):
            return [now]
        last = (each for each in self.matchups if len(each.turned) == len(self.matchups[-1].turned))
        return [each for each in last if each.turned[: len(now.turned)] == now.turned]

    def subtree(self, node: Node) -> tuple[Node, ...]:
        """The node and all below it."""
        last = node
        while last.children:
            last = self.nodes[last.children[-1]]
        return self.nodes[node.id : last.id + 1]


def grow(rules: Rules) -> Tree:
    """Build a game's tree, after checking that it is within the limits."""
    check_size(rules)
    betting = Betting(rules)
    nodes: list[Node] = []
    matchups = [deal_hands(rules)]
    turned: dict[int, range] = {}  # the matchups that follow each one

    def add(spot: Spot, line: Line, matchup: int) -> int:
        kind, spot, forced, moves = _advance(betting, spot)
        line += forced
        branches = [(action, after, matchup) for action, after in moves]
        if kind == "deal":
            if matchup not in turned:
                following = turn_card(rules, spot.street, matchups[matchup])
                turned[matchup] = range(len(matchups), len(matchups) + len(following))
                matchups.extend(following)
            branches = [(Action("deal", matchups[m].turned[-1]), spot, m) for m in turned[matchup]]
        both = betting.pot / 2 + spot.earlier
        stakes = both + spot.wagers[HERO], both + spot.wagers[VILLAIN]
        node = Node(len(nodes), kind, line, spot.street, matchup, spot.player, stakes)
        nodes.append(node)
        if branches:
            children = tuple(add(after, (*line, action), m) for action, after, m in branches)
            nodes[node.id] = node._replace(actions=tuple(branch[0] for branch in branches), children=children)
        return node.id

    add(BEFORE_PLAY, (), 0)
    return Tree(tuple(nodes), tuple(matchups), betting.pot)


def _advance(betting: Betting, spot: Spot) -> tuple[Kind, Spot, Line, list[tuple[Action, Spot]]]:
    """Play on to the next node. Returns its kind and spot, the forced checks on the way, and its moves."""
    forced: Line = ()
    while spot.status != "folded":
        if spot.status == "open":
            moves = betting.moves(spot)
            if len(moves) > 1:
                return "decision", spot, forced, moves
            [(check, spot)] = moves
            forced += (check,)
        elif spot.street == len(betting.streets) - 1:
            return "showdown", spot, forced, []
        else:
            spot = betting.next_street(spot)
            if betting.streets[spot.street].deal:
                return "deal", spot, forced, []
    return "fold", spot, forced, []


def check_size(rules: Rules) -> None:
    """Count the tree without building it, and refuse one that is too large to solve."""
    betting = Betting(rules)
    hands = sum(map(len, rules.ranges))
    most = min(limits.NODES, limits.CELLS // hands)
    counted: dict[Spot, int] = {}
    longest_amount = 10**limits.AMOUNT_DIGITS

    def count(start: Spot, depth: int) -> int:
        if start in counted:
            return counted[start]
        if depth > limits.LINE:
            raise InputError(
                f"a hand could last more than {limits.LINE} actions. Lower it, or set a stack.", "max_raises"
            )
        kind, spot, _, moves = _advance(betting, start)
        if kind == "deal":
            deal = betting.streets[spot.street].deal
            total = 1 + len(deal if isinstance(deal, tuple) else rules.deck.cards) * count(spot, depth + 1)
        else:
            total = 1
            for action, after in moves:
                amount = action.amount
                if amount is not None and max(amount.numerator, amount.denominator) > longest_amount:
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
                "Use fewer bets, raises or streets, a lower max_raises, a shorter stack or fewer hands."
            )
        counted[start] = total
        return total

    count(BEFORE_PLAY, 0)
