"""Of a continuous game's equilibria, the one that a textbook would print: in order, and with few mixes.

Each step keeps an exact equilibrium. The hands are put in the book's order span by span. A span that mixes is
then cut into one band for each action, if the opponent cannot profit by that. Last, the cuts slide as far as
they can, so that none is left where the search happened to put it.
"""

from collections.abc import Sequence

import numpy as np

from akq.model.evaluation import Prospects
from akq.model.numbers import Indices, Vector
from akq.model.recut import telling_cuts
from akq.model.rules import IN_TURN, PLAYERS, opponent
from akq.model.switches import spans_of
from akq.model.tree import Node
from akq.solvers.book import in_book_order
from akq.solvers.continuous.bands import Bands, Play
from akq.solvers.continuous.pattern import Pattern, plans
from akq.solvers.continuous.unmix import unmixed
from akq.solvers.lp.highs import Guess, Guesser
from akq.solvers.lp.optimise import only
from akq.solvers.lp.program import FIXED
from akq.solvers.lp.search import NEARLY_NONE, Search
from akq.solvers.sequence_form import Sequences

ROUNDS = 3  # the first has only the search's few spans to put in order, so it takes at least two


def tidied(play: Play, pinned: Vector) -> Play:
    """`pinned` are the cuts that the ranges and the locks need."""
    for number in range(1, ROUNDS + 1):
        for player in IN_TURN:
            play = in_order(play, player, pinned)
        play, has_slid = _settled(unmixed(play), pinned)
        if number > 1 and not has_slid:
            return play
    while has_slid:
        spans = play.tree.cells
        play, _ = _settled(play, pinned)
        has_slid = play.tree.cells < spans
    return play


def _settled(play: Play, pinned: Vector) -> tuple[Play, bool]:
    """With the cuts at an extreme of what the pattern allows, and whether that took any change."""
    pattern = Pattern(play, pinned)
    if not (tidiest := pattern.tidiest()):
        return play, False
    if pattern.is_at(tidiest):
        return pattern.play, False
    settled = pattern.exactly(tidiest)
    return settled.recut([*pinned, *telling_cuts(settled.tree, settled.profile)]), True


def in_order(play: Play, player: int, pinned: Vector, unanswered: Sequence[Node] = ()) -> Play:
    """One player's hands in the book's order, as far as they stay in equilibrium with the other's play.

    Before that comes holding down what the opponent would make by coming to the `unanswered` decisions.
    """
    tree, other, both = play.tree, opponent(player), plans(play)
    if not tree.decisions_of(player):
        return play
    bands = Bands(tree, play.locks, np.isin(spans_of(tree).cuts, pinned), [player], movable=False)
    program, sequences, signs = bands.program, bands.sequences[player], bands.program.signs.copy()
    signs[bands.shortfalls[other][:, both[other] != 0]] = FIXED
    signs[_mistakes(play, sequences)] = FIXED

    guesser = Guesser(program)
    if not (start := guesser.optimum(signs, np.zeros(program.width))):
        return play
    searches = {
        player: Search.guessed(guesser, Guess(signs, start.basis, start.values), sequences.size),
        other: Search.of(only(both[other]), len(both[other])),
    }
    searches[player] = searches[player].best(*(-bands.worth_at(node, other) for node in unanswered))
    found = in_book_order(bands.sequences, [searches[each] for each in PLAYERS], play.locks)[player]
    if np.allclose(found.point, both[player].astype(float), rtol=0, atol=NEARLY_NONE):
        return play
    plan = found.exact_vertex().point
    return play._replace(profile={**play.profile, **sequences.strategy(plan)})


def _mistakes(play: Play, sequences: Sequences) -> Indices:
    """The variables of the actions that are not best all along their spans."""
    tree, player = play.tree, sequences.player
    best = Prospects.against(tree, play.profile, player).best(play.locks)
    found = [np.zeros(0, dtype=np.intp)]
    for node in tree.decisions_of(player):
        options = np.array([best[child] for child in node.children])
        if lock := play.locks.get(node.id):
            left = 1 - lock.frequency.sum(axis=0)
            falls_short = left * options < best[node.id] - (lock.frequency * options).sum(axis=0)
            found.append(sequences.after(node)[falls_short & ~lock.fixed])
        else:
            found.append(sequences.after(node)[options < best[node.id]])
    return np.concatenate(found)
