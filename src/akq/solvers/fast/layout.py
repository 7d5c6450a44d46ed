"""A tree as the flat arrays that the kernel reads, and the kernel's strategy as a profile."""

from collections import defaultdict
from math import prod

import numpy as np

from akq.model.numbers import Vector
from akq.model.rules import PLAYERS, opponent
from akq.model.strategy import Locks, Profile
from akq.model.tree import Node, Tree
from akq.solvers.fast.kernel import BARRED, Endings, Hands, Plan, Seat
from akq.solvers.fast.lanes import LANES

Precision = type[np.floating]
_INDEX = np.uint32  # unsigned, which spares Numba a test for negative indices
_CACHE_LINE = 64


def seats(tree: Tree, locks: Locks, precision: Precision) -> list[Seat]:
    """By player, with nothing learnt yet. Chips are counted in pots."""
    chunks = _chunks(tree)
    seated = []
    for player in PLAYERS:
        decisions, last = _sequences(tree, player)
        hands = _hands(tree, player, precision)
        endings = _endings(tree, player, chunks, last, hands, precision)
        seated.append(Seat(hands, endings, _plan(tree, player, locks, decisions, precision)))
    return seated


def profile(tree: Tree, locks: Locks, seated: list[Seat]) -> Profile:
    """The mixes that the kernel left, in double precision and with the locks in place."""
    mixes = {}
    for player, seat in enumerate(seated):
        rows = _by_sequence(seat.plan.mix)[:, : tree.hands(player)].astype(float)
        for node, (_, first, last, fixed) in zip(
            tree.decisions_of(player), seat.plan.decisions.tolist(), strict=True
        ):
            mix = rows[first:last]
            mixes[node.id] = locks[node.id].around(mix) if fixed else mix / mix.sum(axis=0)
    return mixes


def _aligned(precision: Precision, *shape: int) -> Vector:
    """Zeros that start on a cache line, so that no row straddles two."""
    size = prod(shape)
    spare = np.zeros(size + LANES, precision)
    start = -spare.ctypes.data % _CACHE_LINE // spare.itemsize
    return spare[start : start + size].reshape(shape)


def _blocks(tree: Tree, player: int) -> int:
    return -(-tree.hands(player) // LANES)


def _by_sequence(blocked: Vector) -> Vector:
    return blocked.swapaxes(0, 1).reshape(blocked.shape[1], -1)


def _chunks(tree: Tree) -> list[list[Node]]:
    """The endings by matchup, sixteen at a time. Showdowns go first, since a chunk of folds is less work."""
    endings: dict[int, list[Node]] = defaultdict(list)
    for kind in ("showdown", "fold"):
        for node in tree.nodes:
            if node.kind == kind:
                endings[node.matchup].append(node)
    return [
        nodes[start : start + LANES] for nodes in endings.values() for start in range(0, len(nodes), LANES)
    ]


def _sequences(tree: Tree, player: int) -> tuple[Vector, list[int]]:
    """The rows of `Plan.decisions`, and by node id the player's last sequence on the way there."""
    decisions, last, count = [], [0] * len(tree.nodes), 1
    for node in tree.nodes:
        if node.kind == "decision" and node.player == player:
            decisions.append((last[node.id], count, count + len(node.children), False))
            for child in node.children:
                last[child], count = count, count + 1
        else:
            for child in node.children:
                last[child] = last[node.id]
    return np.array(decisions, _INDEX).reshape(-1, 4), last


def _plan(tree: Tree, player: int, locks: Locks, decisions: Vector, precision: Precision) -> Plan:
    blocks, hands = _blocks(tree, player), tree.hands(player)
    sequences = int(decisions[-1, 2]) if len(decisions) else 1
    regret, mix, fixed, recent, average = _aligned(precision, 5, blocks, sequences, LANES)
    held = np.zeros((sequences, blocks * LANES), bool)
    for node, decision in zip(tree.decisions_of(player), decisions, strict=True):
        if lock := locks.get(node.id):
            actions = slice(decision[1], decision[2])
            held[actions, :hands] = lock.held
            if lock.frequency[lock.held].any():
                decision[3] = True
                padded = np.pad(lock.frequency.astype(float), ((0, 0), (0, -hands % LANES)))
                fixed[:, actions] = padded.reshape(-1, blocks, LANES).swapaxes(0, 1)
    regret[held.reshape(-1, blocks, LANES).swapaxes(0, 1)] = BARRED
    total = _aligned(np.float64, blocks, sequences, LANES)
    return Plan(decisions, regret, mix, fixed, recent, total, average, _aligned(precision, sequences, LANES))


def _endings(
    tree: Tree, player: int, chunks: list[list[Node]], last: list[int], hands: Hands, precision: Precision
) -> Endings:
    payoffs = np.zeros((2, len(chunks), LANES))
    sequence = np.zeros((len(chunks), LANES), _INDEX)
    for at, nodes in enumerate(chunks):
        for lane, node in enumerate(nodes):
            payoffs[int(node.kind == "fold"), at, lane] = float(node.payoff(player) / tree.pot)
            sequence[at, lane] = last[node.id]
    showdown, fold = payoffs.astype(precision)
    cards = max(int(side.groups[:, 1:-1].max(initial=0)) for side in tree.matchups[0].sides)
    return Endings(
        np.array([nodes[0].matchup for nodes in chunks], _INDEX),
        np.array([nodes[0].kind == "showdown" for nodes in chunks]),
        showdown,
        fold,
        sequence.ravel(),
        _aligned(precision, len(chunks), _blocks(tree, player) * LANES, LANES),
        _aligned(precision, 1 + cards, LANES),
    )


def _hands(tree: Tree, player: int, precision: Precision) -> Hands:
    other, matchups = opponent(player), tree.matchups
    groups, their_groups = matchups[0].sides[player].groups, matchups[0].sides[other].groups
    mass, their_mass = (np.array([each.float_masses[side] for each in matchups]) for side in (player, other))
    shares = np.array([each.float_shares for each in matchups])
    whole, their_whole = mass[0].sum(), their_mass[0].sum()
    chance = np.array([[float(each.chance) * whole * their_whole] for each in matchups]) * (mass / mass[0])

    strength = np.array([each.sides[player].strength for each in matchups])
    order = np.argsort(strength, axis=1, kind="stable")
    ascending = np.full((len(matchups), len(groups) + 1), np.iinfo(np.int32).max, np.int32)
    ascending[:, :-1] = np.sort(strength, axis=1)

    # A hand's last group holds only the very same card or combo: at most one of the opponent's hands.
    holder = np.full(shares.shape[1], -1)
    holder[their_groups[:, -1]] = np.arange(len(their_groups))
    holder[0] = -1  # with independent decks, the last group is the whole range
    twin = holder[groups[:, -1]]
    twin_mass = their_mass[:, twin] / their_whole * shares[:, groups[:, -1]] * (twin >= 0)

    cards = groups[:, 1:-1].reshape(-1, 2)
    weight = np.zeros(_blocks(tree, player) * LANES)
    weight[: len(groups)] = mass[0] / whole
    return Hands(
        order.astype(_INDEX),
        ascending,
        (mass / whole).astype(precision),
        chance.astype(precision),
        cards.astype(_INDEX, order="C"),
        shares[0][cards].astype(precision, order="C"),
        np.maximum(twin, 0).astype(_INDEX),
        twin_mass.astype(precision, order="C"),
        weight,
    )
