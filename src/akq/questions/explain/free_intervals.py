"""The free intervals that an explanation reports: which to find, and how to show them."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from itertools import compress
from typing import TypeVar

from akq.analysis.dominance import forced_choices
from akq.analysis.freedom import Interval, freedom_of
from akq.display.document import Document, Table, Text
from akq.display.words import counted
from akq.model.rules import NAMES
from akq.model.tree import Node
from akq.questions.explain.decisions import knows_what_is_free
from akq.questions.explain.phrases import between, hands_of
from akq.questions.focus import Focus
from akq.questions.nested import Nested
from akq.questions.solve.solution import Solution

MOST_WORK = 2_000_000  # linear programs times their cells: about ten seconds
T = TypeVar("T")


class FreeIntervals:
    """Those of a whole game if it is small, and otherwise of the line or hands asked about."""

    def __init__(self, solution: Solution, focus: Focus) -> None:
        study, self.stays_exact = solution.study, solution.stays_exact
        self.study, self.narrowed, self.say = study, focus.narrowed, focus.say
        nodes = focus.nodes if focus.narrowed else study.tree.decisions
        affordable = (
            self.stays_exact and not study.tree.continuous and (focus.narrowed or knows_what_is_free(study))
        )
        self.wanted = [(node, focus.asked(study.at(node))) for node in nodes if affordable]

    @cached_property
    def found(self) -> dict[int, dict[int, list[Interval | None]]]:
        """By decision id, hand and action."""
        if not self.wanted:
            return {}
        freedom = freedom_of(self.study)
        freedom.prepare(self.wanted)
        return {
            node.id: {
                hand: [freedom.interval(node, action, hand) for action in range(len(node.actions))]
                for hand in hands
                if freedom.work <= MOST_WORK
            }
            for node, hands in self.wanted
        }

    def named(self, convert: Callable[[Interval], T]) -> Nested[T | None]:
        named: Nested[T | None] = {name: {} for name in NAMES}
        for node, _ in self.wanted:
            named[NAMES[node.player]][node.name] = {
                self.study.rules.ranges[node.player][hand].name: {
                    str(action): None if ends is None else convert(ends)
                    for action, ends in zip(node.actions, intervals, strict=True)
                }
                for hand, intervals in self.found[node.id].items()
            }
        return named

    def note(self) -> str:
        if self.study.tree.continuous:
            return "A continuous game has no free intervals: a threshold says where hands could swap actions."
        if not self.study.exact:
            return "Free intervals need an exact solution: add --method exact, with --line or --hand."
        if not self.stays_exact:
            return "Free intervals are slow at this size: add --method exact, with --line or --hand."
        if not self.wanted and self.study.tree.decisions:
            return "In a game of this size, free intervals are found on request: add --line or --hand."
        scope = "asked about" if self.narrowed else "at a line that the hand can reach"
        unique = f"frequency {scope} is unique."
        if missing := sum(len(hands) - len(self.found[node.id]) for node, hands in self.wanted):
            unique = (
                f"frequency found is unique, but {counted(missing, 'hand')} would take too long: use --hand."
            )
        if not self.study.tree.zero_sum:
            unique += " That is with the opponent's play held as it is: other equilibria may differ in both."
        if not self._rows:
            return f"Nothing: every {unique}"
        return (
            "Each frequency in these intervals is part of some equilibrium, but they cannot all be chosen "
            f"independently: moving one may pin others. Every other {unique}"
        )

    def document(self, most_rows: int | None) -> Document:
        blocks: Document = [Text("What is free to vary", "heading")]
        if rows := self._rows[:most_rows]:
            blocks.append(Table(["", "hand", "action", "here", "may be", ""], rows, "lllrrl"))
        if any(row[-1] for row in rows):
            note = "* Takes in a choice that can be ruled out: it costs nothing only against perfect play."
            blocks.append(Text(note, "note", joined=True))
        if more := len(self._rows) - len(rows):
            note = f"And {counted(more, 'more row')}: add --all."
            blocks.append(Text(note, "note", joined=True))
        return [*blocks, Text(self.note())]

    @cached_property
    def _rows(self) -> list[list[str]]:
        likeliest = sorted((node for node, _ in self.wanted), key=lambda node: -self.study.chance(node))
        return [row for node in likeliest for action in node.telling for row in self._rows_for(node, action)]

    def _rows_for(self, node: Node, action: int) -> list[list[str]]:
        decision, ruled_out = self.study.at(node), ~forced_choices(self.study).open[node.id]
        say, alike = self.say, defaultdict(list)
        for hand, intervals in self.found[node.id].items():
            if (ends := intervals[action]) and ends[0] != ends[1] and decision.valued[hand]:
                poor = any(each and each[1] for each in compress(intervals, ruled_out[:, hand]))
                alike[ends, decision.mix[action, hand], poor].append(hand)
        return [
            [
                say.place(node),
                str(hands_of(self.study.rules, node.player, hands)),
                say.action(node.actions[action]),
                say.share(here),
                between(say, low, high),
                "*" if poor else "",
            ]
            for ((low, high), here, poor), hands in alike.items()
        ]
