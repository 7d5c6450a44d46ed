"""Of all the equilibria, the one that a textbook would print.

Any optimal plan of Hero's makes an equilibrium with any of Villain's, so each is a search of one face. The
decisions are settled in the order of play, because which hands are ahead at one depends on what the opponent
has done so far. Each is put in order, and is then tidied wherever an equilibrium allows.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from akq.model.hopeless import unbeatable
from akq.model.neighbours import RunMatchup
from akq.model.numbers import Indices, Mask, Vector, is_exact
from akq.model.rules import HERO, PLAYERS, opponent
from akq.model.strategy import Locks
from akq.model.tree import Node, Tree
from akq.solvers.lineup import Clutter, Lineup
from akq.solvers.lp.search import Search
from akq.solvers.sequence_form import Sequences

# Up to this size, a last score with no pattern in it settles any tie that is left. The answer then does not
# depend on the path that HiGHS took, so it moves smoothly with the bet size and is the same in a browser.
TIE_BROKEN_CELLS = 20_000
SETTLED_CELLS = 1000  # in a game this small that goes for every line, however rare or deep
# In a larger game, nothing is chosen once the pot has grown this many times over. Beside such stakes HiGHS
# cannot see the first pot, and exact pivots would take minutes to arrange the twentieth raise.
LARGEST_POT = 10**6
EVEN = 1e-9  # in floating point, a hand is not ahead if it leads by less than this share of its showdowns
_PRIME = 10007
_POWERS, _HUNDREDTH_POWERS = np.array([[pow(5, step * at, _PRIME) for at in range(101)] for step in (1, 100)])


def in_book_order(sequences: Sequence[Sequences], whole: Sequence[Search], locks: Locks) -> list[Search]:
    """Each player's search of their optimal plans, narrowed to the textbook's."""
    tree, searches = sequences[HERO].tree, list(whole)
    reached: list[list[Lineup]] = [[], []]
    unreached: list[list[Lineup]] = [[], []]
    for player, nodes in _in_order_of_play(tree):
        lineups = []
        for node in nodes:
            arriving = [searches[each].point[sequences[each].before(node)] for each in PLAYERS]
            if all(hands.any() for hands in arriving):
                lineups.append(lineup_at(sequences[player], node, arriving[opponent(player)], locks))
            elif searches[player].allows(sequences[player].after(node)).any():
                unreached[player].append(lineup_at(sequences[player], node, None, locks))
        searches[player] = _Decisions(lineups, sequences[player]).with_fewest_sizes(searches[player])
        reached[player] += lineups
    for player in PLAYERS:
        search = _Decisions(reached[player], sequences[player]).with_fewest_mixes(searches[player])
        searches[player] = _Decisions(unreached[player], sequences[player]).in_order(search)
    return searches


def worth_arranging(tree: Tree) -> list[Node]:
    """The decisions at which a choice is made among the equilibria."""
    largest = LARGEST_POT * tree.nodes[0].pot
    return [node for node in tree.decisions if tree.cells <= SETTLED_CELLS or node.pot <= largest]


def _in_order_of_play(tree: Tree) -> list[tuple[int, list[Node]]]:
    """A player and some of their decisions, none of which leads to another, after all that lead to them."""
    alike = defaultdict(list)
    for node in worth_arranging(tree):
        alike[len(node.line), node.player].append(node)
    return [(player, alike[depth, player]) for depth, player in sorted(alike)]


def lineup_at(sequences: Sequences, node: Node, opposing: Vector | None, locks: Locks) -> Lineup:
    """`opposing` is the opponent's plan on arriving here, if they do."""
    tree, player = sequences.tree, node.player
    matchup = tree.matchup_at(node)
    standing = matchup.standing(player)
    # A run of cards ranks as its middle one does, so the order is the same however the deck is cut.
    is_merged = isinstance(matchup, RunMatchup)
    places = standing - standing.min() if is_merged else np.unique(standing, return_inverse=True)[1]
    nuts = unbeatable(tree, node)
    ahead = nuts | _ahead(tree, node, opposing, locks) if node.bets and opposing is not None else nuts
    return Lineup(node, sequences.after(node), 1 + places, nuts, ahead)


def _ahead(tree: Tree, node: Node, opposing: Vector, locks: Locks) -> Mask:
    """The hands that win more showdowns than they lose, against those of the opponent's that might call."""
    exact, runouts = is_exact(opposing), tree.runouts(node)
    reach = opposing / tree.matchups[0].mass(opponent(node.player), exact)
    reply = tree.after(node, node.bets[0])
    if (lock := locks.get(reply.id)) and reply.offers("call") and reply.player != node.player:
        never_calls = lock.fixed[reply.call] & (lock.frequency[reply.call] == 0)
        reach[never_calls] *= 0
    lead = np.sum([matchup.edge(node.player, reach) for matchup in runouts], axis=0)
    noise = 0 if exact else EVEN * tree.matchup_at(node).total(node.player, reach)
    ahead: Mask = lead > noise
    return ahead


class _Decisions:
    """Some of one player's decisions, and the ways to settle them. Each narrows a search."""

    def __init__(self, lineups: list[Lineup], sequences: Sequences) -> None:
        self.lineups, self.size = lineups, sequences.size
        self.tie_breaks = []
        tree = sequences.tree
        if tree.cells <= TIE_BROKEN_CELLS and not isinstance(tree.matchups[0], RunMatchup):
            self.tie_breaks.append(self._cost([patternless(each.variables) for each in lineups]))

    def in_order(self, search: Search) -> Search:
        return search.best(self._cost([each.order for each in self.lineups]), *self.tie_breaks)

    def with_tidy_traps(self, search: Search) -> Search:
        ordered = self.in_order(search)
        if not any(each.traps(ordered.point).any() for each in self.lineups):
            return ordered
        stages = zip(*(each.trap_order(ordered.point) for each in self.lineups), strict=True)
        return min(ordered, search.best(*map(self._cost, stages), *self.tie_breaks), key=self._clutter)

    def with_fewest_sizes(self, search: Search) -> Search:
        """Wherever several sizes are used, try doing without each, the largest first."""
        choices = (search.allows(each.variables).sum(axis=0) for each in self.lineups)
        if search.is_point or all(by_hand.max() <= 1 for by_hand in choices):
            return search
        best = self.with_tidy_traps(search)
        for lineup in self.lineups:
            for size in reversed(lineup.node.bets):
                used = lineup.sizes(best.point)
                if size not in used or len(used) == 1:
                    continue
                dropped = [bet for bet in lineup.node.bets if bet == size or bet not in used]
                if fewer := search.without(lineup.variables[dropped].ravel()):
                    tried = self.with_tidy_traps(fewer)
                    if self._clutter(tried) < self._clutter(best):
                        search, best = fewer, tried
        return best

    def with_fewest_mixes(self, best: Search) -> Search:
        """Putting hands in order pushes each threshold as far as it will go, which is often part of the way
        through a hand. So push them back, with no hand taking up a new action, and see which stop mixing."""
        backwards = -self._cost([each.order for each in self.lineups])
        while mixes := [variable for each in self.lineups for variable in each.mixes(best.point)]:
            unplayed = [each.variables[~each.played(best.point)] for each in self.lineups]
            loose = best.reopened().keeping_zero(np.concatenate(unplayed))
            pushed = loose.best(backwards, *self.tie_breaks)
            ended = [variable for variable in mixes if not pushed.point[variable]]
            if not ended:
                break
            tried = self.in_order(pushed.reopened().keeping_zero(np.concatenate([*unplayed, ended])))
            if self._clutter(tried) >= self._clutter(best):
                break
            best = tried
        return best

    def _cost(self, scores: Sequence[Vector]) -> Vector:
        """A score for each decision, as one cost of the plan."""
        cost = np.zeros(self.size)
        for lineup, score in zip(self.lineups, scores, strict=True):
            cost[lineup.variables] = score
        return cost

    def _clutter(self, search: Search) -> Clutter:
        counts = [each.clutter(search.point) for each in self.lineups]
        return Clutter(*map(sum, zip(*counts, strict=True)))


def patternless(variables: Indices) -> Vector:
    """5 to the power of each, modulo a prime."""
    hundreds, units = np.divmod(variables % (_PRIME - 1), 100)
    scores: Vector = _HUNDREDTH_POWERS[hundreds] * _POWERS[units] % _PRIME
    return scores
