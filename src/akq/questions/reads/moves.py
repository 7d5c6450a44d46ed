"""The hands that each rule moved."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from akq.analysis.decision import Study
from akq.analysis.groups import Group, grouped
from akq.display.numbers import as_json
from akq.display.report import Json
from akq.display.voice import Voice, voice
from akq.display.words import counted
from akq.model.numbers import Figure, Number, Vector, figure
from akq.model.rules import NAMES
from akq.notation.ranges import name_hands
from akq.questions.frozen import frozen

if TYPE_CHECKING:  # a solve without locks has no need of it
    from akq.questions.reads.resolve import Applied, Ruling

MOST_DECISIONS = 3  # that are told of one rule
MOST_GROUPS = 4  # at one decision, unless they are categories
LONGEST_LIST = 60  # characters of combos that may follow their category
ROUNDING = 1e-9  # in floating point, a smaller move is none


class Move(NamedTuple):
    """What one rule does at one decision. Frequencies are those of the rule's action."""

    rule: str
    player: str
    line: str
    action: str  # `bet` or `raise` alone, if it is of several sizes
    before: Figure  # the whole range's, in the equilibrium
    after: Figure  # the same under the rules, with nobody adjusting
    hands: dict[str, tuple[Figure, Figure]]  # those that arrive and move, before and after


class Moves(NamedTuple):
    moved: tuple[Move, ...]
    told: tuple[str, ...]  # as sentences


NO_MOVES = Moves((), ())


def moves_json(moved: Iterable[Move]) -> list[Json]:
    def pair(before: Figure, after: Figure) -> Json:
        return {"before": as_json(before), "after": as_json(after)}

    return [
        {
            **move._asdict(),
            **pair(move.before, move.after),
            "hands": {name: pair(*both) for name, both in move.hands.items()},
        }
        for move in moved
    ]


def moves_of(ruling: "Ruling", *, tell_plain: bool = False) -> Moves:
    """A plain rule names what it moves, so it gets no sentence unless that is asked for."""
    usual = ruling.equilibrium
    ruled, say = usual.playing(ruling.onto(usual.profile)), voice(usual)
    changes = [_Change(applied, usual, ruled) for applied in ruling.applied]
    told = []
    for _, of_rule in groupby(changes, key=lambda change: change.rule.text):
        own = list(of_rule)
        if tell_plain or not own[0].rule.is_plain:
            told += _sentences(say, own)
    return Moves(tuple(change.move() for change in changes if change.hands), tuple(told))


class _Change:
    def __init__(self, applied: "Applied", usual: Study, ruled: Study) -> None:
        self.rule, (self.node, self.actions), self.is_met = applied.rule, applied.place, applied.is_met
        self.action = applied.place.named(str)
        self.old, self.new = usual.at(self.node), ruled.at(self.node)
        self.before, self.after = (each.mix[self.actions].sum(axis=0) for each in (self.old, self.new))
        moves = np.abs(self.after - self.before) > (0 if usual.exact else ROUNDING)
        self.hands = [hand for hand in applied.hands if moves[hand] and self.new.arrives[hand]]

    def overall(self) -> list[Number]:
        return [each.overall()[self.actions].sum() for each in (self.old, self.new)]

    def move(self) -> Move:
        hands = {
            self.new.hands[hand].name: (figure(self.before[hand]), figure(self.after[hand]))
            for hand in self.hands
        }
        before, after = map(figure, self.overall())
        return Move(
            self.rule.text, NAMES[self.node.player], self.node.name, self.action, before, after, frozen(hands)
        )

    def groups(self) -> list[Group]:
        """Those of the hands that move by more than a solver's noise, if any do."""
        clear = [
            hand for hand in self.hands if abs(self.after[hand] - self.before[hand]) > self.new.study.noise
        ]
        keys: dict[int, Hashable] = {
            hand: (self.before[hand], self.after[hand]) for hand in clear or self.hands
        }
        return grouped(self.new.study.rules, self.node.player, keys, MOST_GROUPS)

    def average(self, frequencies: Vector, hands: list[int]) -> Number:
        weights = self.new.as_if_reached(hands)
        average: Number = frequencies[hands] @ weights / weights.sum()
        return average


def _sentences(say: Voice, changes: Sequence[_Change]) -> list[str]:
    """For one rule, with its likeliest decisions."""
    opening = f'From the equilibrium, "{changes[0].rule.text}" moves'
    moving = [change for change in changes if change.hands]
    moving.sort(key=lambda change: -float(change.old.study.chance(change.node)))
    shown, rest = moving[:MOST_DECISIONS], moving[MOST_DECISIONS:]
    sentences = [f"{'It moves' if at else opening} {_told(say, each)}." for at, each in enumerate(shown)]
    sentences = sentences or [f"{opening} no hand that arrives."]
    if rest:
        sentences.append(f"It moves hands at {counted(len(rest), 'rarer decision')} too.")
    if short := [change for change in changes if not change.is_met]:
        places = [say.when(change.node.line) for change in short[:MOST_DECISIONS]]
        if more := len(short) - len(places):
            places.append(f"at {counted(more, 'more decision')}")
        sentences.append(f"It goes only as far as there is room {'; '.join(places)}.")
    return sentences


def _told(say: Voice, change: _Change) -> str:
    def moved(group: Group) -> str:
        before, after = (
            say.share(change.average(each, group.hands)) for each in (change.before, change.after)
        )
        return f"{_named(say, change.node.player, group)} from {before} to {after}"

    before, after = map(say.percent, change.overall())
    hands = "; ".join(map(moved, change.groups()))
    return f"the range from {before} to {after} {say.when(change.node.line)}: {hands}"


def _named(say: Voice, player: int, group: Group) -> str:
    if not group.is_category:
        return group.name
    listed = name_hands(say.rules, player, group.hands)
    if len(listed) > LONGEST_LIST:
        listed = counted(len(group.hands), say.rules.deck.noun)
    return f"{group.name} ({listed})"
