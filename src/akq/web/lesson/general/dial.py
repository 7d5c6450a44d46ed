"""One hand's frequency, turned against an opposing hand with two actions, while all else plays the solution.

Everything but the best reply is linear in each of the two frequencies. So evaluations at never and always
give every figure at every setting.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from akq.analysis.decision import Decision, Study
from akq.model.evaluation import Evaluation
from akq.model.numbers import ONE, ZERO, Number, Vector
from akq.model.payoffs import value_to
from akq.model.strategy import Profile
from akq.web.data.scales import settings

PERCENT = 100
THIRDS = (ONE / 3, ONE * 2 / 3)
Reply = Literal["passive", "active", "either"]
Zone = Literal["low", "safe", "high"]


class Choice(NamedTuple):
    """One hand at a decision between putting chips in and not."""

    decision: Decision
    hand: int

    @property
    def player(self) -> int:
        return self.decision.player

    @property
    def passive(self) -> int:
        return self.decision.node.passive

    @property
    def active(self) -> int:
        [action] = self.decision.node.active
        return action

    @property
    def solved(self) -> Number:
        """How often the solution puts the chips in."""
        frequency: Number = self.decision.mix[self.active, self.hand]
        return frequency

    def turned(self, profile: Profile, frequency: Number) -> Profile:
        mix = profile[self.decision.node.id].copy()
        mix[self.active, self.hand], mix[self.passive, self.hand] = frequency, 1 - frequency
        return {**profile, self.decision.node.id: mix}


class ByReply(NamedTuple):
    """A figure for each of the rival's two actions."""

    passive: Number
    active: Number


class Span(NamedTuple):
    low: Number
    high: Number


class _Seen(NamedTuple):
    """What each hand at the rival's decision is up against. All but the last are weighted by that chance."""

    passive: Vector
    active: Vector
    paid: Vector  # a call is paid by the hands that it beats, and a bluff by the hands that fold
    chance: Vector


@dataclass(frozen=True)
class Dial:
    study: Study
    own: Choice
    rival: Choice

    @property
    def solved(self) -> Number:
        return self.own.solved

    @property
    def value(self) -> Number:
        """What the dial's holder wins at equilibrium. All results here are the holder's."""
        return self.study.evaluation.value_to(self.own.player)

    def earns(self, frequency: Number) -> ByReply:
        never, always = self._corners
        return ByReply(
            passive=never.passive + frequency * (always.passive - never.passive),
            active=never.active + frequency * (always.active - never.active),
        )

    def reply(self, frequency: Number) -> Reply:
        """The rival's best answer."""
        earned = self.earns(frequency)
        if earned.passive == earned.active:
            return "either"
        return "active" if earned.active < earned.passive else "passive"

    @property
    def tipping_point(self) -> Number | None:
        """The frequency that leaves the rival indifferent, if any does."""
        at_never, at_always = (corner.passive - corner.active for corner in self._corners)
        return at_never / (at_never - at_always) if at_never * at_always <= 0 else None

    def guarantee(self, frequency: Number) -> Number:
        """The result against the best reply with every hand."""
        evaluation = Evaluation(self.study.tree, self.own.turned(self.study.profile, frequency))
        opponent = self.rival.player
        heros = value_to(opponent, evaluation.best_value(opponent, {}))
        return value_to(self.own.player, heros)

    def guarantees(self, frequencies: list[Number]) -> dict[Number, Number]:
        """The same at many settings, in order.

        It is concave, so where it meets a chord halfway it follows the whole chord, and needs no evaluating.
        """

        def along(run: list[Number], at_first: Number, at_last: Number) -> dict[Number, Number]:
            first, middle, last = run[0], len(run) // 2, run[-1]
            slope = (at_last - at_first) / (last - first)
            chord = {frequency: at_first + slope * (frequency - first) for frequency in run}
            at_middle = self.guarantee(run[middle])
            if at_middle == chord[run[middle]]:
                return chord
            return along(run[: middle + 1], at_first, at_middle) | along(run[middle:], at_middle, at_last)

        return along(frequencies, self.guarantee(frequencies[0]), self.guarantee(frequencies[-1]))

    @cached_property
    def stops(self) -> list[Number]:
        """For a slider: percentages and thirds, the solution, the ends of its safe span, and indifference."""
        exactly = [*THIRDS, self.solved, *self.safe]
        if self.tipping_point is not None:
            exactly.append(self.tipping_point)
        return settings(ONE, PERCENT, exactly)

    @cached_property
    def safe(self) -> Span:
        """The frequencies that guarantee the game's value."""
        return Span(self._last_safe(towards=ZERO), self._last_safe(towards=ONE))

    def zone(self, frequency: Number) -> Zone:
        if frequency < self.safe.low:
            return "low"
        return "high" if frequency > self.safe.high else "safe"

    @property
    def unsafe_zones(self) -> list[Zone]:
        return [zone for zone in map(self.zone, (ZERO, ONE)) if zone != "safe"]

    def unsafe(self, zone: Zone) -> tuple[Number, Number]:
        """Where an unsafe zone begins, and the end of the dial that it runs to."""
        return (self.safe.high, ONE) if zone == "high" else (self.safe.low, ZERO)

    @property
    def balanced(self) -> bool:
        """Whether the solution mixes here, and so leaves the rival indifferent."""
        return bool(0 < self.solved < 1) and self.reply(self.solved) == "either"

    def rival_evs(self, frequency: Number) -> ByReply:
        seen, hand = self._seen_at(frequency), self.rival.hand
        return ByReply(seen.passive[hand] / seen.chance[hand], seen.active[hand] / seen.chance[hand])

    def rival_paid(self, frequency: Number) -> Number:
        """How often the rival's call wins, or the rival's bluff works."""
        seen, hand = self._seen_at(frequency), self.rival.hand
        share: Number = seen.paid[hand] / seen.chance[hand]
        return share

    def punishers(self, zone: Zone) -> list[int]:
        """The hands at the rival's decision that gain by leaving the solution, all through an unsafe zone.

        They answer more bluffs by calling, and more calls by checking; and fewer of either by the reverse.
        """
        decision = self.rival.decision
        edge, end = self.unsafe(zone)
        puts_chips_in = decision.node.faces_bet == (zone == "high")

        def gains(frequency: Number) -> Vector:
            seen = self._seen_at(frequency)
            gain: Vector = seen.active - seen.passive if puts_chips_in else seen.passive - seen.active
            return gain

        has_room = decision.plays[self.rival.passive if puts_chips_in else self.rival.active]
        hands: list[int] = np.flatnonzero(
            decision.arrives & has_room & (gains(edge) >= 0) & (gains(end) > 0)
        ).tolist()
        return hands

    def _last_safe(self, towards: Number) -> Number:
        """Where the guarantee starts to fall, on one side of the solution.

        It is concave and made of straight pieces. So the line through two points beyond that place meets the
        game's value no nearer than it, and exactly there once both points are on the nearest piece.
        """
        far, far_loss = towards, self.value - self.guarantee(towards)
        if not far_loss:
            return far
        safe = self.solved
        while not (near_loss := self.value - self.guarantee(near := (safe + far) / 2)):
            safe = near
        while near_loss:
            nearer = near - near_loss * (far - near) / (far_loss - near_loss)
            far, far_loss = near, near_loss
            near, near_loss = nearer, self.value - self.guarantee(nearer)
        return near

    @cached_property
    def _ends(self) -> tuple[Study, Study]:
        """The game with this dial at never, and at always."""
        never, always = (self.study.playing(self.own.turned(self.study.profile, end)) for end in (ZERO, ONE))
        return never, always

    @cached_property
    def _corners(self) -> list[ByReply]:
        def result(end: Study, reply: Number) -> Number:
            return Evaluation(end.tree, self.rival.turned(end.profile, reply)).value_to(self.own.player)

        return [ByReply(result(end, ZERO), result(end, ONE)) for end in self._ends]

    @cached_property
    def _seen_at_ends(self) -> list[Vector]:
        return [np.array(_seen_by(self.rival, end)) for end in self._ends]

    def _seen_at(self, frequency: Number) -> _Seen:
        never, always = self._seen_at_ends
        return _Seen(*(never + (always - never) * np.array(frequency)))


def _seen_by(rival: Choice, study: Study) -> _Seen:
    node, player, tree = rival.decision.node, rival.player, study.tree
    prospects, worths = study.evaluation.prospects[player], study.evaluation.worths[player]
    after_passive, after_active = tree.after(node, rival.passive), tree.after(node, rival.active)
    if node.faces_bet:
        wins, ties, _ = study.showdown(player, node)
        paid = wins + ties / 2
    else:
        paid = prospects.chance(tree.after(after_active, after_active.fold))
    return _Seen(worths[after_passive.id], worths[after_active.id], paid, prospects.chance(node))
