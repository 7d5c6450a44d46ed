"""The kernel's part in putting rare lines right: seats for a forest, and its re-solves."""

from collections.abc import Callable

import numpy as np

from akq.model.numbers import Indices, Mask, Vector, ratio
from akq.model.rules import PLAYERS, opponent
from akq.model.strategy import Lock
from akq.model.tree import Tree
from akq.solvers.fast import layout, loops
from akq.solvers.fast.cfr import MOST_DUST, Seated
from akq.solvers.fast.seat import BARRED, CHUNK, DECISION, LANES, Gate, Seat
from akq.solvers.rare.arrivals import prominence
from akq.solvers.rare.deterrence import Appraisal, Deterrence, Deterrent
from akq.solvers.rare.forest import Forest, Side

ITERATIONS, MORE_ITERATIONS = 100, 4  # at the first attempt, and the factor for each one after
# In microseconds: what a forest's re-solves take to set up, and then for each node and for each block at it.
SETTING_UP, NODE_WORK, BLOCK_WORK = 4000, 10, 3

_SHOWDOWN, _FOLD, _OTHER = range(3)


class InKernel:
    """The arithmetic of rare lines, for a game that is seated already."""

    def __init__(self, tree: Tree, game: Seated, dust: float) -> None:
        self.tree, self.game, self.dust = tree, game, dust
        self.precision = game.seats[0].regret.dtype
        self._appraisers: dict[Forest, list[Callable[..., float]]] = {}
        kinds = {"showdown": _SHOWDOWN, "fold": _FOLD}
        self._kinds = np.array([kinds.get(node.kind, _OTHER) for node in tree.nodes])
        # An ending that pays 1 whatever happens is worth the chance of getting there. So a decision has one.
        self._payoffs = np.zeros((len(PLAYERS), 1 + len(tree.nodes), 3), self.precision)
        self._payoffs[:, :-1, 1] = 1
        endings = self._in_lanes(np.array([node.matchup for node in tree.nodes]), np.arange(len(tree.nodes)))
        for payoffs, seat in zip(self._payoffs, game.seats, strict=True):
            payoffs[endings] = seat.payoffs.swapaxes(1, 2)

    def work(self, forest: Forest) -> int:
        blocks = sum(len(seat.regret) for seat in self.game.seats)
        return SETTING_UP + len(forest.nodes) * (NODE_WORK + BLOCK_WORK * blocks)

    def appraise(self, forest: Forest, player: int, opposing: Vector) -> Appraisal:
        seat, other, side = self.game.seats[player], self.game.seats[opponent(player)], forest.sides[player]
        if forest not in self._appraisers:
            self._appraisers[forest] = self._appraising(forest)
        reach = np.zeros((len(opposing), len(other.weight)), self.precision)
        reach[:, : opposing.shape[1]] = opposing
        sequences, hands = len(side.actions), self.tree.hands(player)
        found = np.zeros((sequences + len(side.nodes) + 1, len(seat.weight)), self.precision)
        self._appraisers[forest][player](reach.ravel(), found.ravel())
        chances = found[:-1, :hands] * seat.weight[:hands]
        return Appraisal(chances[:sequences] * float(self.tree.pot), chances[sequences:])

    def _appraising(self, forest: Forest) -> list[Callable[..., float]]:
        """By player, the loop. It adds each decision's chance to a row after the sequences'."""
        lanes = self._in_lanes(forest.outline.matchups, forest.nodes, with_decisions=True)
        seats = [self._sweeping(forest, player, lanes) for player in PLAYERS]
        nodes, earning, arriving = lanes.ravel(), [], []
        for seat, side in zip(seats, forest.sides, strict=True):
            sequences, blocks = side.leading_to(nodes).clip(min=0), len(seat.regret)
            spare = len(side.actions) + len(side.nodes)
            rows = np.full(len(self.tree.nodes) + 1, spare)
            rows[side.nodes] = np.arange(len(side.actions), spare)
            rows = np.where((nodes >= 0) & (self._kinds[nodes] < _OTHER), sequences, rows[nodes])
            earning.append(seat._replace(sequence=(rows * blocks).astype(np.uint32)))
            arriving.append(seat._replace(sequence=(sequences * blocks).astype(np.uint32)))
        return [loops.appraise.given(earning[player], arriving[opponent(player)]) for player in PLAYERS]

    def _in_lanes(self, matchups: Indices, nodes: Indices, *, with_decisions: bool = False) -> Indices:
        """Some nodes' ids by [chunk, lane], with -1 in spare lanes. A chunk has one matchup."""
        if not with_decisions:
            nodes = nodes[self._kinds[nodes] < _OTHER]
        nodes = nodes[np.lexsort((self._kinds[nodes], matchups[nodes]))]
        counts = np.bincount(matchups[nodes])
        spare = -counts % LANES
        lanes = np.full(len(nodes) + spare.sum(), -1)
        lanes[np.arange(len(nodes)) + (spare.cumsum() - spare).repeat(counts)] = nodes
        return lanes.reshape(-1, LANES)

    def _sweeping(self, forest: Forest, player: int, lanes: Indices) -> Seat:
        """The player's seat, with these nodes for endings."""
        seat, hands, chunks = self.game.seats[player], self.tree.hands(player), np.zeros(len(lanes), CHUNK)
        chunks["start"] = forest.outline.matchups[lanes[:, 0]] * (hands + 1)
        chunks["end"], chunks["contested"] = chunks["start"] + hands, self._kinds[lanes[:, 0]] == _SHOWDOWN
        return seat._replace(
            chunks=chunks,
            payoffs=np.ascontiguousarray(self._payoffs[player][lanes].swapaxes(1, 2)),
            table=layout.aligned(self.precision, len(lanes), len(seat.weight), LANES),
        )

    def deter(self, deterrence: Deterrence, attempt: int) -> Deterrent:
        forest, defender, intruder = deterrence.forest, deterrence.defender, deterrence.intruder
        weights = [seat.weight[: self.tree.hands(player)] for player, seat in enumerate(self.game.seats)]
        # Each range is scaled to weigh as much as a whole one, so that its numbers are of the usual size.
        scales = 1 / (deterrence.defending @ weights[defender])[:, None]
        suspects = deterrence.chances > 0
        starts = {
            defender: deterrence.defending * scales,
            intruder: ratio(suspects, (suspects @ weights[intruder])[:, None]),
        }
        lanes = self._in_lanes(forest.outline.matchups, forest.nodes)
        seats = [
            self._seat(forest, player, lanes, deterrence.locks[player], starts[player]) for player in PLAYERS
        ]
        chances = deterrence.chances / weights[intruder]
        limits = deterrence.limits / weights[intruder] * scales / float(self.tree.pot)
        gate = self._gate(
            seats[intruder], deterrence.may_come, limits, ratio(chances, chances.max(axis=1, keepdims=True))
        )

        pots = [self._pots(side) for side in forest.sides] if self.game.pots else []
        lines, horizon = Seated(seats, pots), ITERATIONS * MORE_ITERATIONS**attempt
        iterate = loops.deter.given(seats[intruder], seats[defender], gate, horizon)
        while lines.iterations < horizon:
            lines.advance(iterate, horizon - lines.iterations, self.dust)
        mixes = [
            self._mixes(seats[side.player], side, deterrence.locks[side.player]) for side in forest.sides
        ]
        coming = _by_hand(gate.total, len(weights[intruder]))
        coming[prominence(coming, weights[intruder]) <= MOST_DUST] = 0
        return Deterrent(mixes, ratio(coming, coming.max(axis=1, keepdims=True)))

    def _seat(self, forest: Forest, player: int, lanes: Indices, lock: Lock, start: Vector) -> Seat:
        """Its sequences are the side's, after one for the start of the hand."""
        seat, side = self._sweeping(forest, player, lanes), forest.sides[player]
        shape = len(seat.regret), 1 + len(side.actions), LANES
        regret, mix, fixed, recent, average = layout.aligned(self.precision, 5, *shape)
        barred, frequency = lock.fixed.copy(), lock.frequency.copy()
        barred[: side.starts], frequency[: side.starts] = True, start
        _fill(regret[:, 1:], np.where(barred, BARRED, 0))
        _fill(fixed[:, 1:], frequency)
        mix[:] = regret > BARRED

        decisions = np.zeros(side.starts + len(side.nodes), DECISION)
        firsts = np.append(np.arange(side.starts), side.firsts)
        decisions["before"][side.starts :], decisions["first"] = 1 + side.before, 1 + firsts
        decisions["end"] = np.append(decisions["first"][1:], shape[1])
        decisions["locked"] = np.logical_or.reduceat(frequency.any(axis=1), firsts)
        decisions["locked"][: side.starts] = True
        return seat._replace(
            sequence=np.where(lanes < 0, 0, 1 + side.leading_to(lanes)).ravel().astype(np.uint32),
            decisions=decisions,
            regret=regret,
            mix=mix,
            fixed=fixed,
            recent=recent,
            total=layout.aligned(np.float64, *shape),
            average=average,
            scratch=layout.aligned(self.precision, *shape[1:]),
        )

    def _gate(self, intruder: Seat, may_come: Mask, limits: Vector, chances: Vector) -> Gate:
        shape = len(intruder.regret), len(limits), LANES
        regret, mix, total, gain, limit, chance = layout.aligned(self.precision, 6, *shape)
        _fill(limit, limits)
        _fill(chance, chances)
        _fill(mix, may_come)
        regret[mix == 0] = BARRED
        weight = intruder.weight.astype(self.precision).reshape(-1, LANES)
        return Gate(regret=regret, mix=mix, total=total, gain=gain, limit=limit, chance=chance, weight=weight)

    def _pots(self, side: Side) -> Vector:
        pots: Vector = self.game.pots[side.player][np.append(0, side.actions)]
        return pots

    def _mixes(self, seat: Seat, side: Side, lock: Lock) -> Vector:
        """The average strategy by sequence, in double precision and with the locks in place."""
        mixes = _by_hand(seat.average[:, 1:], lock.fixed.shape[1])
        for level in side.levels:
            free, frequency = level.of(mixes), level.of(lock.frequency)
            left = 1 - frequency.sum(axis=1, keepdims=True)
            free[:] = frequency + free * ratio(left, free.sum(axis=1, keepdims=True))
        return mixes


def _fill(blocks: Vector, by_hand: Vector) -> None:
    """Copy [row, hand] into [block, row, lane]."""
    padded = np.zeros((len(by_hand), len(blocks) * LANES), blocks.dtype)
    padded[:, : by_hand.shape[1]] = by_hand
    blocks[:] = padded.reshape(len(by_hand), -1, LANES).swapaxes(0, 1)


def _by_hand(blocks: Vector, hands: int) -> Vector:
    """The way back, in double precision."""
    return blocks.swapaxes(0, 1).reshape(blocks.shape[1], -1)[:, :hands].astype(float)
