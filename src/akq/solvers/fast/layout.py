"""A tree as the flat arrays that the kernel reads, and the kernel's strategy as a profile."""

from collections import defaultdict
from math import ceil, prod

import numpy as np
from numpy.typing import DTypeLike

from akq.model.evaluation import Worths
from akq.model.matchup import Matchup
from akq.model.numbers import Indices, Vector
from akq.model.rules import PLAYERS, opponent
from akq.model.strategy import Locks, Profile
from akq.model.tabled import TabledMatchup
from akq.model.tree import Node, Tree
from akq.solvers.fast.seat import BARRED, CHUNK, DECISION, LANES, STRONGEST, Seat, hand_record

_CACHE_LINE = 64
_SPARE_CARDS = 4


def seats(tree: Tree, locks: Locks, precision: DTypeLike) -> list[Seat]:
    """By player, with nothing learnt yet. Chips are counted in pots."""
    held = np.concatenate([side.groups[:, 1:-1].ravel() for side in tree.matchups[0].sides])
    cards = np.flatnonzero(np.bincount(held))  # `np.unique` would import numpy.ma, which is slow
    hands = [_hands(tree, player, cards, precision) for player in PLAYERS]
    return _seats(tree, locks, precision, hands, len(cards) or _SPARE_CARDS)


def pots(tree: Tree, player: int) -> Vector:
    """The pot at each of a player's sequences, in the shape of a block."""
    later = (node.pot for node in tree.decisions_of(player) for _ in node.children)
    first = tree.nodes[0].pot
    return np.array([float(pot / first) for pot in (first, *later)])[:, None]


def as_table(tree: Tree, seat: Seat, worths: Worths) -> Vector:
    """A player's worths at the endings, as a sweep would leave them in their table."""
    table = aligned(seat.table.dtype, *seat.table.shape)
    for at, nodes in enumerate(_chunks(tree)):
        for lane, node in enumerate(nodes):
            hands = len(worths[node.id])
            table[at, :hands, lane] = worths[node.id] / seat.weight[:hands] / float(tree.pot)
    return table


def _seats(tree: Tree, locks: Locks, precision: DTypeLike, hands: list[Vector], cards: int) -> list[Seat]:
    chunks = _chunks(tree)
    seated = []
    for player in PLAYERS:
        count = tree.hands(player)
        decisions, last = _sequences(tree, player)
        locked, frequencies = _locked(tree, player, locks, decisions)
        regret, mix, fixed, recent, average = aligned(precision, 5, *locked.shape)
        regret[locked], mix[:], fixed[:] = BARRED, ~locked, frequencies
        mass = tree.matchups[0].float_masses[player]
        weight = np.zeros(len(locked) * LANES)
        weight[:count] = mass / mass.sum()
        payoffs, sequence = _endings(tree, player, chunks, last)
        seat = Seat(
            hands=hands[player],
            pairs=_pairs(tree.matchups[0], player).astype(precision),
            weight=weight,
            chunks=np.array([_chunk_record(nodes, count) for nodes in chunks], CHUNK),
            payoffs=payoffs.astype(precision),
            sequence=sequence,
            table=aligned(precision, len(chunks), len(weight), LANES),
            sums=aligned(precision, cards, LANES),
            decisions=decisions,
            regret=regret,
            mix=mix,
            fixed=fixed,
            recent=recent,
            total=aligned(np.float64, *locked.shape),
            average=average,
            scratch=aligned(precision, *locked.shape[1:]),
        )
        seated.append(seat)
    return seated


def with_own_scratch(seat: Seat) -> Seat:
    """The same seat, for a second thread to work on."""
    sums, scratch = (aligned(each.dtype, *each.shape) for each in (seat.sums, seat.scratch))
    return seat._replace(sums=sums, scratch=scratch)


def profile(tree: Tree, locks: Locks, seated: list[Seat]) -> Profile:
    """The average strategies, in double precision and with the locks in place."""
    mixes = {}
    for player, seat in enumerate(seated):
        rows = seat.average.swapaxes(0, 1).reshape(len(seat.scratch), -1).astype(float)
        for node, decision in zip(tree.decisions_of(player), seat.decisions, strict=True):
            mix = rows[decision["first"] : decision["end"], : tree.hands(player)]
            mixes[node.id] = locks[node.id].around(mix) if decision["locked"] else mix / mix.sum(axis=0)
    return mixes


def aligned(precision: DTypeLike, *shape: int) -> Vector:
    """Zeros that start on a cache line, so that no row straddles two."""
    size = prod(shape)
    spare = np.zeros(size + LANES, precision)
    start = -spare.ctypes.data % _CACHE_LINE // spare.itemsize
    return spare[start : start + size].reshape(shape)


def _chunks(tree: Tree) -> list[list[Node]]:
    """The endings by matchup, a chunk at a time. Showdowns go first, since a chunk of folds is less work."""
    endings: dict[int, list[Node]] = defaultdict(list)
    for kind in ("showdown", "fold"):
        for node in tree.nodes:
            if node.kind == kind:
                endings[node.matchup].append(node)
    return [
        nodes[at : at + LANES] for _, nodes in sorted(endings.items()) for at in range(0, len(nodes), LANES)
    ]


def _chunk_record(endings: list[Node], hands: int) -> tuple[int, int, bool]:
    start = endings[0].matchup * (hands + 1)  # each matchup's hands are followed by one that is STRONGEST
    return start, start + hands, endings[0].kind == "showdown"


def _sequences(tree: Tree, player: int) -> tuple[Vector, list[int]]:
    """The rows of `Seat.decisions`, and by node id the player's last sequence on the way there."""
    decisions, last, count = [], [0] * len(tree.nodes), 1
    for node in tree.nodes:
        if node.decided_by(player):
            decisions.append((last[node.id], count, count + len(node.children), False))
            for child in node.children:
                last[child], count = count, count + 1
        else:
            for child in node.children:
                last[child] = last[node.id]
    return np.array(decisions, DECISION), last


def _locked(tree: Tree, player: int, locks: Locks, decisions: Vector) -> list[Vector]:
    """What is fixed and at what frequency, [block, sequence, lane]. Marks the decisions with any above 0."""
    count = tree.hands(player)
    sequences, blocks = int(decisions["end"].max(initial=1)), ceil(count / LANES)
    shape = sequences, blocks * LANES
    locked, frequencies = np.zeros(shape, bool), np.zeros(shape)
    for node, decision in zip(tree.decisions_of(player), decisions, strict=True):
        if lock := locks.get(node.id):
            place = slice(decision["first"], decision["end"]), slice(count)
            locked[place] = lock.fixed
            if lock.frequency[lock.fixed].any():
                frequencies[place], decision["locked"] = lock.frequency, True
    return [rows.reshape(len(rows), -1, LANES).swapaxes(0, 1) for rows in (locked, frequencies)]


def _endings(tree: Tree, player: int, chunks: list[list[Node]], last: list[int]) -> tuple[Vector, Vector]:
    """`Seat.payoffs` and `Seat.sequence`. A spare lane pays nothing."""
    payoffs, sequence = np.zeros((len(chunks), 3, LANES)), np.zeros((len(chunks), LANES), np.uint32)
    pot = tree.pot
    for at, nodes in enumerate(chunks):
        for lane, node in enumerate(nodes):
            payoff = node.payoffs[player]
            swing, sure = payoff.swing, payoff.sure
            bonus = (payoff.tie - sure) / swing if swing else 0
            payoffs[at, :, lane] = float(swing / pot), float(sure / pot), float(bonus)
            sequence[at, lane] = last[node.id]
    return payoffs, sequence.ravel()


def _pairs(matchup: Matchup, player: int) -> Vector:
    """`Seat.pairs`, given the player's hand."""
    if not isinstance(matchup, TabledMatchup):
        return np.zeros((0, 0, 3))
    scale = float(matchup.chance * matchup.unit) * matchup.float_masses[player].sum()
    wins, ties, losses = matchup.table_of(player) * matchup.float_masses[opponent(player)] * scale
    return np.ascontiguousarray(np.stack([wins + ties + losses, wins - losses, ties], axis=-1))


def _hands(tree: Tree, player: int, cards: Indices, precision: DTypeLike) -> Vector:
    """`Seat.hands`. `cards` are the groups that stand for hold'em's cards, and none in a toy game."""
    other, matchups, count = opponent(player), tree.matchups, tree.hands(player)
    groups, their_groups = matchups[0].sides[player].groups, matchups[0].sides[other].groups
    mass, their_mass = (np.array([each.float_masses[side] for each in matchups]) for side in (player, other))
    shares = np.array([each.float_shares for each in matchups])
    whole, their_whole = mass[0].sum(), their_mass[0].sum()

    records = np.zeros((len(matchups), count + 1), hand_record(precision))
    records["strength"][:, count] = STRONGEST
    hands = records[:, :count]
    hands["row"] = rows = np.arange(count)
    hands["strength"] = [each.sides[player].strength for each in matchups]
    hands["mass"] = mass / whole
    hands["chance"] = mass / mass[0] * [[float(each.chance) * whole * their_whole] for each in matchups]
    for slot, card in enumerate(("high", "low"), start=1):
        if len(cards):
            hands[card] = cards.searchsorted(groups[:, slot])
            hands[f"{card}_mass"] = mass / whole * shares[:, groups[:, slot]]
        else:  # a toy hand blocks only its twin. Neighbours add their zeros to different sums, so none waits
            hands[card] = (2 * rows + slot) % _SPARE_CARDS

    # A hand's last group holds only the very same card or combo: at most one of the opponent's hands.
    holder = np.full(shares.shape[1], -1)
    holder[their_groups[:, -1]] = np.arange(len(their_groups))
    holder[0] = -1  # with independent decks, the last group is the whole range
    twin = holder[groups[:, -1]]
    hands["twin"] = np.maximum(twin, 0)
    twin_mass = their_mass[:, twin] / their_whole * shares[:, groups[:, -1]]
    hands["twin_mass"] = np.where(twin >= 0, twin_mass, 0)

    # Ranges are best first, so taking ties from the last lets the sweep go straight through memory.
    order = count - np.argsort(records["strength"][:, ::-1], axis=1, kind="stable")
    return records.take(order + (count + 1) * np.arange(len(matchups))[:, None]).ravel()
