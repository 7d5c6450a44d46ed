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
from akq.solvers.lp.optimise import Face, dual_optimum, maximise, maximise_in_turn, only, optimum
from akq.solvers.lp.paired import are_complementary, face_against, improved
from akq.solvers.lp.search import Search
from akq.solvers.lp.simplex import NoOptimum
from akq.solvers.lp.vertex import Vertex
from akq.solvers.nash import equilibrium_pair, face_facing
from akq.solvers.sequence_form import Problem, problems

PRUNED_ENTRIES = 25_000  # in a program from which a hint of the fast method's saves more than it costs

_Choose = Callable[[Sequence[Search]], Sequence[Search]]  # narrows each player's search


def equilibrium(tree: Tree, locks: Locks) -> Profile:
    """An exact equilibrium under the locks. A hand's frequencies are all zero where it never arrives."""
    both = problems(tree, locks)

    def by_the_book(searches: Sequence[Search]) -> list[Search]:
        progress.report("Choosing among the equilibria")
        return in_book_order([problem.sequences for problem in both], searches, locks)

    if tree.zero_sum:
        return profile_of(both, _with_a_hint(both, by_the_book) or _optimal_points(both, by_the_book))
    hero, villain = equilibrium_pair(both)
    points = _chosen(both, [face_against(hero, villain), face_against(villain, hero)], by_the_book)
    # Each plan makes an equilibrium with the other player's first one, which does not make them a pair.
    if not _are_a_pair(both, points):
        plan = points[HERO][: both[HERO].sequences.size]
        points = _chosen(both, [only(plan), face_facing(both, VILLAIN, plan)], by_the_book)
    return profile_of(both, points)


def best_points(both: Sequence[Problem], costs: Sequence[Sequence[Vector]]) -> list[Vector]:
    """A point of each of a zero-sum game's `optimal_faces`. Floats may judge all but the first costs."""

    def by_costs(searches: Sequence[Search]) -> list[Search]:
        return [search.best(*own[1:]) for search, own in zip(searches, costs, strict=True)]

    return _optimal_points(both, by_costs)


def _with_a_hint(both: tuple[Problem, Problem], choose: _Choose) -> list[Vector] | None:
    program = both[HERO].program
    if len(program.matrix.values) < PRUNED_ENTRIES or not program.suits_floats:
        return None
    from akq.solvers.pruning import pruned_faces

    searches = pruned_faces(both)
    return _checked(both, searches, choose) if searches else None


def _optimal_points(both: Sequence[Problem], choose: _Choose) -> list[Vector]:
    """The faces that HiGHS finds are trusted until the last vertices are worked out. If those are no
    equilibrium, the choice is made again from faces that are exact."""
    hero, villain = both
    guesser, signs = Guesser(hero.program), hero.program.signs
    if not (hero.program.suits_floats and (best := guesser.optimum(signs, hero.guarantee))):
        return _chosen(both, optimal_faces(both, [[each.guarantee] for each in both]), choose)
    dual = best.dual_face(hero.program, hero.guarantee, villain.program)
    searches = [
        Search.guessed(guesser, best.face(signs), hero.sequences.size),
        Search.guessed(Guesser(villain.program), dual, villain.sequences.size),
    ]
    if points := _checked(both, searches, choose):
        return points
    face = maximise(Face(Vertex(hero.program, best.basis), signs), hero.guarantee)
    return _chosen(both, [face, dual_optimum(face, hero.guarantee, villain.program)], choose)


def _checked(both: Sequence[Problem], guessed: Sequence[Search], choose: _Choose) -> list[Vector] | None:
    """The points that are chosen from what only seem to be the optimal faces, if they are an equilibrium."""
    with suppress(NoOptimum):
        points = [search.exact_point() for search in choose(guessed)]
        if _are_a_pair(both, points):
            return points
    return None


def _chosen(both: Sequence[Problem], faces: Sequence[Face], choose: _Choose) -> list[Vector]:
    searches = [Search.of(face, problem.sequences.size) for problem, face in zip(both, faces, strict=True)]
    return [search.exact_point() for search in choose(searches)]


def _are_a_pair(both: Sequence[Problem], points: Sequence[Vector]) -> bool:
    return are_complementary(both[HERO].program, points[HERO], both[VILLAIN].program, points[VILLAIN])


def optimal_faces(both: Sequence[Problem], costs: Sequence[Sequence[Vector]]) -> tuple[Face, Face]:
    """Each player's best plans by their costs, of which the first must be the guarantee.

    In a game that is not zero-sum, they are the best of the plans near one equilibrium.
    """
    if not both[HERO].sequences.tree.zero_sum:
        return improved(equilibrium_pair(both), costs)
    (guarantee, *heros), (_, *villains) = costs
    hero = optimum(both[HERO].program, guarantee)
    villain = dual_optimum(hero, guarantee, both[VILLAIN].program)
    return maximise_in_turn(hero, heros), maximise_in_turn(villain, villains)


def profile_at(both: Sequence[Problem], faces: Sequence[Face]) -> Profile:
    """Both players' frequencies at the faces' vertices."""
    return profile_of(both, [face.vertex.point for face in faces])


def profile_of(both: Sequence[Problem], plans: Sequence[Vector]) -> Profile:
    hero, villain = (problem.sequences.strategy(plan) for problem, plan in zip(both, plans, strict=True))
    return {**hero, **villain}
