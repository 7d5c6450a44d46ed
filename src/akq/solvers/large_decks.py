"""Where to cut a large deck into runs of cards that play alike.

An equilibrium plays long runs alike, so the work is to find where they end. Each round solves the game with
its runs merged. A run is then cut wherever some of its cards would do better in the whole game, or its mix
hides a threshold. A card on either side of each threshold is kept apart, so that the threshold can move.
"""

import math
from collections.abc import Iterator

import numpy as np

from akq import progress
from akq.model.belief import Beliefs
from akq.model.evaluation import Evaluation, Prospects, Worths, best_free
from akq.model.neighbours import Cards
from akq.model.numbers import Indices, Mask, Vector, cast
from akq.model.rules import PLAYERS, opponent
from akq.model.strategy import Locks, Profile, reaches
from akq.model.tree import Node, Tree
from akq.solvers.exact import equilibrium
from akq.solvers.sizes import TooManyRuns, check_exact_size

FIRST_RUNS = 12
# For so many rounds, a cut is dropped once two in a row have had no use for it. After that cuts are only
# added, so the search must end.
FORGETFUL_ROUNDS = 12
# Many ranges can be equally tempted by a rare line, so the thresholds of the one assumed need never settle.
TIDY_RARE_ROUNDS = 4
STRIDE = 3  # how many times further each cut lies, on the way into a run
NOISE = 1e-12  # of the largest pot: in floating point, a hand that loses less may be losing nothing


class Runs:
    """The latest cuts, and the game that they make. The rounds together may have `most_cells`."""

    def __init__(self, tree: Tree, locks: Locks, most_cells: float) -> None:
        self.tree, self.locks, self._cards, self._cells_left = tree, locks, Cards(tree, locks), most_cells
        # Whether a hand can lose, or win, is decided by each range's two ends.
        ends = np.concatenate([places[[0, -1]] for places in self._cards.places])
        even = np.linspace(0, self._cards.count, FIRST_RUNS + 1).astype(np.intp)
        self._lasting = _joined(self._cards.needed_cuts(), ends, ends + 1, even)
        self._recent, self._rounds, self._rare_rounds = _joined(), 0, 0
        self._latest: Profile = {}  # the last equilibrium that was solved for, card by card
        self._settled = False  # whether that needs no more cuts
        self._cut_at(self._lasting)

    def equilibrium(self) -> Profile:
        """One of the merged game."""
        tree, locks = self.merged.tree, self.merged.locks
        if self._settled:  # cuts that are made for the rare lines seldom disturb it
            profile = self.merged.gather(self._latest)
            if not Evaluation(tree, profile).exploitability(locks):
                return profile
        self._cells_left -= tree.cells
        if self._cells_left < 0:
            raise TooManyRuns
        check_exact_size(tree)
        profile = equilibrium(tree, locks)
        self._latest = self.merged.spread(profile)
        return profile

    def cut_again(self, profile: Profile, beliefs: Beliefs) -> bool:
        """Given the merged game's finished answer, make the cuts that floats show a need for, if any."""
        rounded = {at: cast(mix, exact=False) for at, mix in profile.items()}
        evaluation = Evaluation(self.tree, self.merged.spread(rounded))
        faults = _joined(*self._faults(evaluation, self.merged.spread_beliefs(beliefs)))
        reached = {at: mix for at, mix in rounded.items() if _is_reached(evaluation, self.tree.nodes[at])}
        wanted = self._tidying(faults, reached, {})
        self._settled = not self._are_new(wanted)
        if self._settled:
            self._rare_rounds, self._lasting = self._rare_rounds + 1, self._cuts
        if self._rare_rounds > TIDY_RARE_ROUNDS:
            return self._want(wanted)
        return self._want(wanted, self._tidying(faults, {at: rounded[at] for at in beliefs}, beliefs))

    def cut_at_faults(self, evaluation: Evaluation, beliefs: Beliefs) -> bool:
        """The same for what only exact numbers show, given the answer in the whole game."""
        self._settled = False
        return self._want(*self._faults(evaluation, beliefs))

    def _tidying(self, faults: Indices, profile: Profile, beliefs: Beliefs) -> Indices:
        """The cuts at the faults, and those that let the thresholds of some decisions move."""
        within, borders = _joined(faults, *self._within_mixes(profile)), self._borders(profile, beliefs)
        beside = _joined(borders - 1, borders, borders + 1)
        is_creeping = self._are_new(beside) and not self._are_new(within)
        return _joined(within, beside, *(self._strides(borders) if is_creeping else ()))

    def _are_new(self, cuts: Indices) -> bool:
        return not np.isin(cuts, self._cuts).all()

    def _want(self, *cuts: Indices) -> bool:
        """Make these cuts, unless none is new."""
        wanted = _joined(*cuts)
        if not self._are_new(wanted):
            return False
        kept = self._recent if self._rounds < FORGETFUL_ROUNDS else self._cuts
        self._cut_at(_joined(self._lasting, kept, wanted))
        self._recent = wanted
        return True

    def _cut_at(self, cuts: Indices) -> None:
        self._cuts, self.merged = cuts, self._cards.merged(cuts)
        self._rounds += 1
        progress.report(f"Placing the thresholds: round {self._rounds}, {len(cuts) - 1:,} runs of cards")

    def _borders(self, profile: Profile, beliefs: Beliefs) -> Indices:
        """Where play changes, or a range that is assumed."""
        tables = [(self.tree.nodes[at].player, mix) for at, mix in profile.items()]
        for at, held in beliefs.items():
            player = self.tree.nodes[at].player
            for belief in held:
                opposing = cast(belief.opposing, exact=False)
                tables += [(player, belief.hands), (opponent(player), opposing)]
        classes = self.merged.classes
        return _joined(*(self._cards.changes(each, table[..., classes[each]]) for each, table in tables))

    def _strides(self, borders: Indices) -> Iterator[Indices]:
        """Ever further into each run that a threshold has come up against, lest it creep a card a round."""
        steps = STRIDE ** np.arange(1, math.ceil(math.log(self._cards.count, STRIDE)))
        for at in self._cuts.searchsorted(borders).tolist():
            before, border, after = self._cuts[at - 1 : at + 2]
            yield border - steps[steps < border - before]
            yield border + steps[steps < after - border]

    def _within_mixes(self, profile: Profile) -> Iterator[Indices]:
        """Around each card at which a run that mixes would change action, if it played by a threshold."""
        for at, mix in profile.items():
            player = self.tree.nodes[at].player
            for action, run in np.argwhere((mix > 0) & (mix < 1)).tolist():
                first, end = self.merged.classes[player].searchsorted([run, run + 1])
                cards = self._cards.places[player][first:end]
                if len(cards) > 1:  # so the run is at neither end of the range
                    for share in _thresholds(*mix[action, run - 1 : run + 2]):
                        card = cards[min(int(share * len(cards)), len(cards) - 1)]
                        yield np.array([card, card + 1])

    def _faults(self, evaluation: Evaluation, beliefs: Beliefs) -> Iterator[Indices]:
        """The ends and the middle of the cards in each run whose play is not a best reply."""
        for player, hands in _Replies(evaluation, self.locks).faults(beliefs):
            wrong = self._cards.places[player][hands]
            bounds = np.unique(wrong.searchsorted(self._cuts))
            firsts, ends = wrong[bounds[:-1]], wrong[bounds[1:] - 1] + 1
            yield np.concatenate([firsts, (firsts + ends) // 2, ends])


def _is_reached(evaluation: Evaluation, node: Node) -> bool:
    return bool(evaluation.reach(opponent(node.player), node).any())


def _thresholds(above: float, frequency: float, below: float) -> list[float]:
    """How far down a run an action may start or stop, given its frequency there and in the runs beside it."""
    if frequency in (above, below):
        return []  # a band in which every card mixes alike, as card removal can require
    if min(above, below) < frequency < max(above, below):
        return [(frequency - below) / (above - below)]
    return [frequency, 1 - frequency]


def _joined(*cuts: Indices) -> Indices:
    return np.unique(np.concatenate([np.zeros(0, dtype=np.intp), *cuts]))


class _Replies:
    """Which rows of a profile are not best replies."""

    def __init__(self, evaluation: Evaluation, locks: Locks) -> None:
        self.evaluation, self.locks, self.tree = evaluation, locks, evaluation.tree

    def faults(self, beliefs: Beliefs) -> Iterator[tuple[int, Mask]]:
        """A player and some hands, for each decision and each range that is met there."""
        tree, profile, exact = self.tree, self.evaluation.profile, self.evaluation.exact
        for player in PLAYERS:
            best, noise = self.evaluation.prospects[player].best(self.locks), self._noise(player)
            for node in tree.decisions_of(player):
                yield player, self._misplayed(node, best, noise)
                for belief in (each for each in beliefs.get(node.id, ()) if each.solved):
                    opposing = reaches(tree, profile, opponent(player), node, cast(belief.opposing, exact))
                    worths = Prospects(tree, opposing, player).following(profile)
                    yield player, belief.hands & self._misplayed(node, worths, noise)

    def _noise(self, player: int) -> Vector | None:
        if self.evaluation.exact:
            return None
        largest = max(self.tree.cashier.worth(node.pot) for node in self.tree.endings)
        return NOISE * float(largest) * self.evaluation.prospects[player].chance(self.tree.nodes[0])

    def _misplayed(self, node: Node, worths: Worths, noise: Vector | None) -> Mask:
        options = np.array([worths[child] for child in node.children])
        played, lock = self.evaluation.profile[node.id].astype(bool), self.locks.get(node.id)
        if lock:
            played &= ~lock.fixed
        top = best_free(options, lock)
        misplayed: Mask = (played & (options < (top if noise is None else top - noise))).any(axis=0)
        return misplayed
