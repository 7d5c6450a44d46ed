"""How large a game the exact method takes: by default, and at all.

The default is exact up to about a second's work, which is told from the kind of game and never from a clock.
"""

from akq import limits
from akq.errors import InputError
from akq.model.rules import HERO, PLAYERS, VILLAIN
from akq.model.tree import Tree

# The cells of a game that is solved whole in that time. Two cards a hand make the program harder, and a table
# of showdowns makes it dense.
TOY_CELLS, RIVER_CELLS, TABLED_CELLS = 20_000, 16_000, 12_000
CARDS_A_NODE = 20  # from which the rounds with neighbours merged cost less than the whole program
# Such a deck's time goes on the certificate, which grows with its cells, and on the rounds. They come to
# about so many cells for each pair of nodes, since a larger tree also has more thresholds.
DECK_CELLS, ROUNDS_CELLS, CELLS_A_PAIR = 300_000, 30_000, 100


class TooManyRuns(ArithmeticError):
    """A large deck's rounds have come to more cells than they were allowed."""


def is_quick_whole(tree: Tree) -> bool:
    """Whether the game's own program is soon solved."""
    matchup = tree.matchups[0]
    if not matchup.has_combos:
        return tree.cells <= TOY_CELLS
    # With rake or prizes the program takes several rounds.
    return tree.cells <= (RIVER_CELLS if tree.zero_sum and not matchup.run_out else TABLED_CELLS)


def is_large_deck(tree: Tree) -> bool:
    """Whether each hand is one card of so many that neighbours are worth merging."""
    is_long = max(map(tree.hands, PLAYERS)) >= CARDS_A_NODE * len(tree.nodes)
    return is_long and not tree.matchups[0].has_combos and not tree.continuous


def is_quick_in_runs(tree: Tree) -> bool:
    """Whether a large deck is likely to be soon solved. Uneven weights can still make it need many runs."""
    return tree.cells <= DECK_CELLS and CELLS_A_PAIR * len(tree.nodes) ** 2 <= ROUNDS_CELLS


def check_exact_size(tree: Tree, most_cells: int = limits.EXACT_CELLS) -> None:
    sizes = [(tree.cells, "hands x nodes", most_cells)]
    if tree.matchups[0].run_out:
        pairs = len(tree.nodes) * tree.hands(HERO) * tree.hands(VILLAIN)
        sizes.append((pairs, "pairs of hands x nodes", limits.EXACT_PAIRS))
    for size, unit, most in sizes:
        if size > most:
            raise InputError(
                f"this game is too large to solve exactly: {size:,} {unit}, and the limit is {most:,}. Use "
                "the fast method.",
                "method",
            )
