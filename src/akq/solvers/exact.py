"""The exact solver: each player's equilibrium plans, and of those the one that a textbook would print."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from akq import progress
from akq.model.numbers import Vector
from akq.model.rules import HERO, VILLAIN
from akq.model.strategy import Locks, Profile
from akq.model.tree import Tree
from akq.solvers.book import in_book_order
from akq.solvers.lp.highs import Guesser
from akq.solvers.lp.optimise import Face, dual_optimum, maximise, only, optimum
from akq.solvers.lp.paired import Pair, are_complementary, face_against
from akq.solvers.lp.search import Search
from akq.solvers.lp.simplex import NoOptimum
from akq.solvers.lp.vertex import Vertex
from akq.solvers.nash import equilibrium_pair, signs_facing
from akq.solvers.sequence_form import Problem, problems

PRUNED_ENTRIES, PRUNED_ROWS = 25_000, 2000  # with both, the fast method's hint saves more than it costs

_Choose = Callable[[Sequence[Search]], Sequence[Search]]  # narrows each player's search


def equilibrium(tree: Tree, locks: Locks) -> Profile:
    """An exact equilibrium under the locks. A hand's frequencies are all zero where it never arrives."""
    both = problems(tree, locks)

    def by_the_book(searches: Sequence[Search]) -> list[Search]:
        progress.report("Choosing among the equilibria")
        return in_book_order([problem.sequences for problem in both], searches, locks)

    hinted = _with_a_hint(both)
    if tree.zero_sum:
        hero, villain = (hinted and _checked(hinted, by_the_book)) or _optimal_pair(both, by_the_book)
        return profile_of(both, [hero.point, villain.point])
    first = (hinted and _checked(hinted, choose=list)) or equilibrium_pair(both)
    hero, villain = _chosen(both, [face_against(*first), face_against(*first[::-1])], by_the_book)
    # Each plan makes an equilibrium with the other player's first one, which does not make them a pair.
    if not _is_equilibrium(hero, villain):
        plan = hero.point[: both[HERO].sequences.size]
        facing = Face(first[VILLAIN], signs_facing(both, VILLAIN, plan))
        _, villain = _chosen(both, [only(plan), facing], by_the_book)
    return profile_of(both, [hero.point, villain.point])


def best_points(both: Sequence[Problem], costs: Sequence[Sequence[Vector]]) -> list[Vector]:
    """Each player's best plan by their costs, in a zero-sum game. The first must be the guarantee."""

    def by_costs(searches: Sequence[Search]) -> list[Search]:
        return [search.best(*own[1:]) for search, own in zip(searches, costs, strict=True)]

    return [vertex.point for vertex in _optimal_pair(both, by_costs)]


def _with_a_hint(both: tuple[Problem, Problem]) -> list[Search] | None:
    program = both[HERO].program
    is_large = len(program.matrix.values) >= PRUNED_ENTRIES and program.height >= PRUNED_ROWS
    if not (is_large and program.suits_floats):
        return None
    from akq.solvers.pruning import pruned_faces

    return pruned_faces(both)


def _optimal_pair(both: Sequence[Problem], choose: _Choose) -> Pair:
    """The faces that HiGHS finds are trusted until the last vertices are worked out. If those are no
    equilibrium, the choice is made again from faces that are exact."""
    hero, villain = both
    guesser, signs = Guesser(hero.program), hero.program.signs
    if not (hero.program.suits_floats and (best := guesser.optimum(signs, hero.guarantee))):
        return _chosen(both, optimal_faces(both), choose)
    dual = best.dual_face(hero.program, hero.guarantee, villain.program)
    searches = [
        Search.guessed(guesser, best.face(signs), hero.sequences.size),
        Search.guessed(Guesser(villain.program), dual, villain.sequences.size),
    ]
    if pair := _checked(searches, choose):
        return pair
    face = maximise(Face(Vertex(hero.program, best.basis), signs), hero.guarantee)
    return _chosen(both, [face, dual_optimum(face, hero.guarantee, villain.program)], choose)


def _checked(guessed: Sequence[Search], choose: _Choose) -> Pair | None:
    """The vertices that are chosen from what only seem to be the faces, if they are an equilibrium."""
    with suppress(NoOptimum):
        hero, villain = (search.exact_vertex() for search in choose(guessed))
        if _is_equilibrium(hero, villain):
            return hero, villain
    return None


def _chosen(both: Sequence[Problem], faces: Sequence[Face], choose: _Choose) -> Pair:
    searches = [Search.of(face, problem.sequences.size) for problem, face in zip(both, faces, strict=True)]
    hero, villain = (search.exact_vertex() for search in choose(searches))
    return hero, villain


def _is_equilibrium(hero: Vertex, villain: Vertex) -> bool:
    return are_complementary(hero.program, hero.point, villain.program, villain.point)


def optimal_faces(both: Sequence[Problem]) -> tuple[Face, Face]:
    """Each player's plans with the best guarantee, in a zero-sum game."""
    hero, villain = both
    face = optimum(hero.program, hero.guarantee)
    return face, dual_optimum(face, hero.guarantee, villain.program)


def profile_of(both: Sequence[Problem], plans: Sequence[Vector]) -> Profile:
    hero, villain = (problem.sequences.strategy(plan) for problem, plan in zip(both, plans, strict=True))
    return {**hero, **villain}
