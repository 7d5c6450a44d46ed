"""What rules come to, hand by hand, once the equilibrium is known."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from akq.analysis.decision import Decision, Study
from akq.analysis.roles import BLUFF, BLUFFS, roles
from akq.errors import InputError, listed
from akq.model.numbers import Mask
from akq.model.rules import who
from akq.model.strategy import Lock, Locks, Profile, no_lock
from akq.notation.collector import Collector
from akq.notation.kinds import Chosen
from akq.notation.lines import write_line
from akq.notation.read_rules import Place, Rule, blaming_rule, plain_locks, read_rules
from akq.questions.reads.room import Room, best_of, refusal
from akq.questions.reads.some_hands import SomeHands
from akq.questions.reads.whole_range import NeedsCuts, WholeRange


class Applied(NamedTuple):
    """One rule at one decision."""

    rule: Rule
    place: Place
    hands: list[int]  # that it is about
    is_met: bool  # a rule for `anywhere` goes only as far as it can


class Ruling(NamedTuple):
    equilibrium: Study  # in a continuous game, on all the spans that the rules need
    locks: Locks
    applied: list[Applied]

    def onto(self, profile: Profile) -> Profile:
        """A profile changed by the rules and in no other way."""
        return _played(self.equilibrium, self.locks, self.applied, profile)


def resolve(equilibrium: Study, typed: Iterable[str]) -> Ruling:
    """A continuous game must have been cut wherever the rules name a span."""
    texts = list(typed)
    while True:
        try:
            return resolve_read(equilibrium, read_rules(equilibrium.rules, equilibrium.tree, texts))
        except NeedsCuts as needed:
            equilibrium = equilibrium.cut_at(needed.cuts)


def resolve_read(equilibrium: Study, read: Sequence[Rule]) -> Ruling:
    """Rules for some hands come first, so that a whole range's frequency is reached around them."""
    resolver = _Resolver(equilibrium)
    plain_locks(resolver.collector, read)
    for rule in read:
        if rule.chosen:
            with blaming_rule(rule.text):
                resolver.some_hands(rule, rule.chosen)
    resolver.collector.finished()
    resolver.whole_ranges([rule for rule in read if not rule.chosen])
    applied = []
    for rule in read:
        own = [each for each in resolver.applied if each.rule is rule]
        if not any(each.is_met for each in own):
            with blaming_rule(rule.text):
                raise refusal(rule, resolver.rooms[rule.text])
        applied += own
    return Ruling(equilibrium, resolver.collector.locks, applied)


class _Resolver:
    def __init__(self, equilibrium: Study) -> None:
        self.equilibrium = equilibrium
        self.collector = Collector(equilibrium.rules, equilibrium.tree)
        self.applied: list[Applied] = []
        self.rooms: dict[str, list[Room]] = defaultdict(list)  # by rule, for a refusal to quote

    def some_hands(self, rule: Rule, chosen: Chosen) -> None:
        decisions = [self.equilibrium.at(place.node) for place in rule.places]
        _check_roles(rule, chosen.roles, decisions)
        for place, decision in zip(rule.places, decisions, strict=True):
            hands = sorted({*chosen.hands, *np.flatnonzero(having(decision, chosen.roles)).tolist()})
            if rule.is_plain:
                self.applied.append(Applied(rule, place, hands, is_met=True))
            elif decision.live[hands].any():
                some = SomeHands(decision, place, hands, together=chosen.by_kind)
                self._note(rule, hands, some.room(rule))
                for action, row in zip(place.actions, some.frequencies(rule), strict=True):
                    for hand, frequency in zip(hands, row, strict=True):
                        self.collector.hold(place.node, action, [hand], frequency)

    def whole_ranges(self, read: Sequence[Rule]) -> None:
        """In the order of play, since a rule changes the ranges that arrive at the decisions after it."""

        def depth(task: tuple[Rule, Place]) -> int:
            _, place = task
            return len(place.node.line)

        tasks = sorted(((rule, place) for rule in read for place in rule.places), key=depth)
        for _, level in groupby(tasks, key=depth):
            profile = _played(self.equilibrium, self.collector.locks, self.applied, self.equilibrium.profile)
            so_far = self.equilibrium.playing(profile)
            by_node = defaultdict(list)
            for rule, place in level:
                by_node[place.node.id].append((rule, place))
            for at, here in by_node.items():
                self._whole_range(so_far.at(so_far.tree.nodes[at]), here)

    def _whole_range(self, arriving: Decision, tasks: Sequence[tuple[Rule, Place]]) -> None:
        node, locks = arriving.node, self.collector.locks
        lock = locks.get(node.id) or no_lock(self.equilibrium.tree, node)
        whole = WholeRange(self.equilibrium.at(node), arriving, lock)
        for rule, place in tasks:
            room = whole.room(place)
            self._note(rule, list(range(len(arriving.hands))), room)
            whole.move(place, room.nearest(rule))
        # Barring an action picks no hands over others, so it leaves them free to choose among the rest.
        only_bars = all(rule.frequency == 0 and not rule.relative for rule, _ in tasks)
        held = whole.fixed if only_bars else np.ones_like(whole.fixed)
        locks[node.id] = Lock(held, np.where(held, whole.mix, 0 * whole.mix))

    def _note(self, rule: Rule, hands: list[int], room: Room) -> None:
        self.rooms[rule.text].append(room)
        self.applied.append(Applied(rule, room.place, hands, room.allows(rule)))


def having(decision: Decision, wanted: Sequence[str]) -> Mask:
    """The hands that have any of these roles. A semi-bluff is a bluff too."""
    if not wanted:
        return np.zeros(len(decision.hands), dtype=bool)
    names = [*wanted, *BLUFFS] if BLUFF in wanted else wanted
    having: Mask = np.any([roles(decision) == name for name in names], axis=(0, 1))
    return having


def _check_roles(rule: Rule, wanted: Sequence[str], decisions: Sequence[Decision]) -> None:
    for role in wanted:
        if any(having(decision, [role]).any() for decision in decisions):
            continue
        found = dict.fromkeys(f"{name}s" for each in decisions for name in roles(each).ravel() if name)
        where = "wherever that is offered" if rule.anywhere else f"at {write_line(decisions[0].node)!r}"
        choices = f"The roles there are {listed(found)}." if found else "No hand has a role there."
        raise InputError(
            f"in the equilibrium, {who(rule.player)} has no {role}s {where}. {choices} Hands can be named "
            "instead, or left out for the whole range."
        )


def _played(equilibrium: Study, locks: Locks, applied: Sequence[Applied], profile: Profile) -> Profile:
    """What a hand gives up goes to its other actions in proportion.

    If it takes none, it goes to the best of them, unless the rule lists its hands: then they share it evenly.
    """
    choosing: dict[int, set[int]] = defaultdict(set)
    for each in applied:
        if not each.rule.lists_hands:
            choosing[each.place.node.id].update(each.hands)
    played = dict(profile)
    for at, lock in locks.items():
        mix = profile[at].copy()
        if hands := sorted(choosing[at]):
            best = best_of(equilibrium.at(equilibrium.tree.nodes[at]), ~lock.fixed)
            still_taken = (mix > equilibrium.noise) & ~lock.fixed
            stranded = [hand for hand in hands if not still_taken[:, hand].any()]
            mix[:, stranded] = 0 * mix[:, stranded]
            mix[best[stranded], stranded] += 1
        played[at] = lock.around(mix)
    return played
