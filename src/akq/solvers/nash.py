"""Equilibria of a game that is not zero-sum, as complementary points of the two players' programs."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from akq.model.numbers import Indices, Vector, filled
from akq.model.rules import HERO, VILLAIN, opponent
from akq.model.strategy import Profile, even_profile
from akq.solvers.lp import lemke
from akq.solvers.lp.optimise import Face, optimum
from akq.solvers.lp.paired import Pair, are_complementary, complementary_pairs, signs_against
from akq.solvers.lp.program import FIXED, FREE
from akq.solvers.sequence_form import Problem

UNPLAYED_FINE = 30  # times that on an action which is played, so that Lemke's path keeps near what is known


def equilibrium_pair(both: Sequence[Problem]) -> Pair:
    """Hero's vertex and Villain's, by the quick method or else by the sure one."""
    hero, villain = (problem.program for problem in both)
    if pair := next(complementary_pairs(hero, villain), None):
        return pair
    start = start_near(both, even_profile(both[HERO].sequences.tree, {}, exact=False))
    for heros, villains in lemke.guessed_pairs(start, [each.bounds[np.newaxis] for each in (hero, villain)]):
        if are_complementary(hero, heros.point, villain, villains.point):
            return heros, villains
    return lemke.complementary_pair(start)


def start_near(both: Sequence[Problem], profile: Profile) -> lemke.Start:
    """Where Lemke's method sets out: each hand takes its locked actions, and the likeliest of the rest.

    The allowance is then a fine on every other action. A large one leaves each player just that strategy, and
    plans are bounded, so the method cannot fail.
    """
    columns, fines = [], []
    for sequences, program, _, locks in both:
        basic, fine = program.signs[: program.width] == FREE, np.ones(program.width, dtype=np.intp)
        basic[: sequences.hands] = True
        for node in sequences.tree.decisions_of(sequences.player):
            variables, mix = sequences.after(node), profile[node.id]
            fixed = locks[node.id].fixed if node.id in locks else np.zeros(mix.shape, dtype=bool)
            likeliest = np.where(fixed, -1, mix).argmax(axis=0)
            basic[variables[fixed]] = basic[variables[likeliest, np.arange(sequences.hands)]] = True
            fine[variables[mix == 0]] = UNPLAYED_FINE
        columns.append(basic)
        fines.append(fine)
    basis = np.concatenate([columns[HERO], ~columns[VILLAIN]])
    return lemke.Start(both[HERO].program, both[VILLAIN].program, basis, np.concatenate(fines))


def face_facing(both: Sequence[Problem], player: int, opposing: Vector) -> Face:
    """All of a player's plans that make an equilibrium with this one of the opponent's. There must be one."""
    narrowed = replace(both[player].program, signs=signs_facing(both, player, opposing))
    return optimum(narrowed, filled(len(narrowed.signs), 0, exact=True))


def signs_facing(both: Sequence[Problem], player: int, opposing: Vector) -> Indices:
    """The signs of those plans."""
    program, other = both[player].program, both[opponent(player)]
    # The opponent's program, with their plan filled in, prices the player's best replies to it.
    plan = other.program.cost(0, opposing)
    signs = other.program.signs.copy()
    signs[: len(opposing)] = FIXED
    bounds = other.program.bounds - other.program.matrix.times(plan, other.program.height)
    priced = optimum(replace(other.program, bounds=bounds, signs=signs), other.guarantee).vertex.point
    return signs_against(program, other.program, priced + plan)
