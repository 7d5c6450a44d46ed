"""Why? And which frequencies are free to vary?"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

from akq.model.numbers import Figure, figure
from akq.model.rules import NAMES
from akq.model.tree import Node
from akq.notation.lines import show_action
from akq.results.focus import Focus, focus
from akq.results.game import Game, GameLike
from akq.results.nested import Nested
from akq.results.phrases import place
from akq.results.report import Json, Report
from akq.results.solution import Solution, as_solution
from akq.study.decision import Study
from akq.study.dominance import forced_choices
from akq.study.freedom import Freedom, Interval
from akq.study.reasons import steps_at
from akq.study.reasons.forced import forced_steps, remaining_steps
from akq.study.reasons.hand import why
from akq.study.reasons.size import formula_steps, too_large_steps, worth_step
from akq.study.reasons.step import Step, hands_of, step
from akq.text.document import Document, Table, Text
from akq.text.numbers import as_json, brief, frequency
from akq.text.words import counted

MOST_DECISIONS = 8
MOST_RIVER_DECISIONS = 4
MOST_FORCED = 14  # steps shown, of each of the first two kinds
MOST_HANDS = 24  # explained one by one at a decision
MOST_FREE_ROWS = 14
FREEDOM_WORK = 2_000_000  # linear programs times their cells: about half a minute

Intervals = dict[int, dict[int, list[Interval | None]]]  # by decision id, hand and action


@dataclass(frozen=True, eq=False, repr=False)
class Explanation(Report):
    """The reasoning behind a solution, as steps in the order that a coach would give them."""

    solution: Solution
    focus: Focus
    narrowed: bool  # the user asked about a line or a hand

    def __repr__(self) -> str:
        return f"<Explanation of {self.game.name or 'a game'}: {counted(len(self.steps), 'step')}>"

    @property
    def game(self) -> Game:
        return self.solution.game

    @property
    def steps(self) -> list[Step]:
        """Forced choices, the decisions that remain, the reasons at each decision, and what it all earns."""
        steps = [
            *(self._forced if self.narrowed else self._all_forced),
            *self._remaining,
            *(s for _, at in self._by_decision for s in at),
            *self._closing,
        ]
        return [each._replace(numbers={key: figure(n) for key, n in each.numbers.items()}) for each in steps]

    @property
    def freedom(self) -> Nested[tuple[Figure, Figure] | None]:
        """Each frequency's lowest and highest value over the equilibria in which the hand reaches the line.

        None where there are no such equilibria. For a large game it has only the line or hands asked about.
        """
        named: Nested[tuple[Figure, Figure] | None] = {name: {} for name in NAMES}
        for at, hands in self._intervals.items():
            node = self.game.tree.nodes[at]
            named[NAMES[node.player]][node.name] = {
                self.game.ranges[node.player][hand].name: {
                    str(action): ends and (figure(ends[0]), figure(ends[1]))
                    for action, ends in zip(node.actions, intervals, strict=True)
                }
                for hand, intervals in hands.items()
            }
        return named

    @property
    def _study(self) -> Study:
        return self.solution.study

    def _asked(self, node: Node) -> list[int]:
        held = self._study.at(node).held
        hands = self.focus.hands[node.player] if self.focus.hands else range(len(held))
        return [hand for hand in hands if held[hand]]

    def _concerns(self, each: Step) -> bool:
        if not self.focus.hands or not each.hands:
            return True
        player = NAMES.index(each.player)
        asked = {self.game.ranges[player][hand].name for hand in self.focus.hands.get(player, [])}
        return not asked.isdisjoint(each.hands)

    @cached_property
    def _all_forced(self) -> list[Step]:
        return forced_steps(self._study)

    @cached_property
    def _forced(self) -> list[Step]:
        lines = {node.name for node in self.focus.nodes}
        return [each for each in self._all_forced if each.line in lines and self._concerns(each)]

    @cached_property
    def _remaining(self) -> list[Step]:
        if self.solution.locks:
            return []
        steps = (each for node in self.focus.nodes for each in remaining_steps(self._study, node))
        return list(filter(self._concerns, steps))

    @cached_property
    def _by_decision(self) -> list[tuple[Node, list[Step]]]:
        found = []
        for node in self.focus.nodes:
            decision, asked = self._study.at(node), self._asked(node) if self.focus.hands else None
            steps = [
                step("hand", node, hands_of(self.game, node.player, [hand]), None, why(decision, hand))
                for hand in (asked or [])[:MOST_HANDS]
            ]
            general = steps_at(decision, asked)
            found.append((node, steps + [s for s in general if not asked or s.kind == "indifference"]))
        return found

    @cached_property
    def _closing(self) -> list[Step]:
        if self.narrowed:
            return []
        return [worth_step(self._study), *formula_steps(self._study), *too_large_steps(self._study)]

    @cached_property
    def _wanted(self) -> list[tuple[Node, list[int]]]:
        """The hands whose freedom is to be found."""
        if not self.solution.exact or not (self.narrowed or Freedom.affordable(self._study)):
            return []
        return [
            (node, self._asked(node))
            for node in (self.focus.nodes if self.narrowed else self.game.tree.decisions)
        ]

    @cached_property
    def _intervals(self) -> Intervals:
        if not self._wanted:
            return {}
        freedom, found = Freedom(self._study), {}
        freedom.prepare(self._wanted)
        for node, hands in self._wanted:
            found[node.id] = {
                hand: [freedom.interval(node, action, hand) for action in range(len(node.actions))]
                for hand in hands
                if freedom.work <= FREEDOM_WORK
            }
        return found

    def to_json(self) -> Json:
        def step_json(each: Step) -> Json:
            numbers = {key: as_json(number) for key, number in each.numbers.items()}
            return {**each._asdict(), "hands": list(each.hands), "numbers": numbers}

        def ends_json(table: object) -> object:
            if isinstance(table, dict):
                return {key: ends_json(inner) for key, inner in table.items()}
            return list(map(as_json, table)) if isinstance(table, tuple) else None

        return self.game.answer(
            exact=self.solution.exact,
            value=as_json(self.solution.value),
            steps=list(map(step_json, self.steps)),
            freedom=ends_json(self.freedom),
            freedom_note=self._freedom_note(),
        )

    def document(self) -> Document:
        blocks = self.game.heading() + [Text(f"Locked: {rule}", joined=True) for rule in self.solution.locks]
        blocks += _section(
            "Forced choices, in the order that they can be ruled out", self._forced, MOST_FORCED
        )
        if self.solution.locks:
            blocks.append(Text("No choice is shown as forced, since a lock can make anything right.", "note"))
        if 0 < len(self._forced) < len(self._all_forced):
            note = "These may rest on forced choices of other hands or lines, not shown here."
            blocks.append(Text(note, "note", joined=True))
        blocks += _section("The decisions that remain", self._remaining, MOST_FORCED)
        for node, steps in self._by_decision:
            blocks += _section(place(node), steps)
        blocks += self.focus.note() + _section("What the betting is worth", self._closing)
        blocks += [Text("What is free to vary", "heading"), *self._free_table(), Text(self._freedom_note())]
        return [*blocks, Text(self.solution.verdict())]

    @cached_property
    def _free_rows(self) -> list[list[str]]:
        rows = []
        nodes = (self.game.tree.nodes[at] for at in self._intervals)
        for node in sorted(nodes, key=lambda node: -self._study.chance(node)):
            hands, decision = self._intervals[node.id], self._study.at(node)
            ruled_out = ~forced_choices(self._study).open[node.id]
            for action in range(len(node.actions) == 2, len(node.actions)):
                alike = defaultdict(list)
                for hand, intervals in hands.items():
                    if (ends := intervals[action]) and ends[0] != ends[1] and decision.valued[hand]:
                        poor = any(each and each[1] for each in compress(intervals, ruled_out[:, hand]))
                        alike[ends, decision.mix[action, hand], poor].append(hand)
                for ((low, high), here, poor), places in alike.items():
                    cells = (
                        place(node),
                        hands_of(self.game, node.player, places),
                        show_action(node.actions[action]),
                    )
                    rows.append(
                        [*map(str, cells), frequency(here), f"{brief(low)} to {brief(high)}", "*" * poor]
                    )
        return rows

    def _free_table(self) -> Document:
        rows = self._free_rows[:MOST_FREE_ROWS]
        blocks: Document = (
            [Table(["", "hand", "action", "here", "may be", ""], rows, "lllrrl")] if rows else []
        )
        if any(row[-1] for row in rows):
            note = "* Takes in a choice that can be ruled out: it costs nothing only against perfect play."
            blocks.append(Text(note, "note", joined=True))
        if more := len(self._free_rows) - len(rows):
            blocks.append(
                Text(f"And {counted(more, 'more row')}: narrow with --line, or see --json.", "note", True)
            )
        return blocks

    def _freedom_note(self) -> str:
        if not self.solution.exact:
            return "Free intervals need an exact solution: add --method exact, with --line or --hand."
        if not self._wanted and self.game.tree.decisions:
            return "In a game of this size, free intervals are found on request: add --line or --hand."
        missing = sum(len(hands) - len(self._intervals[node.id]) for node, hands in self._wanted)
        unfinished = f" {counted(missing, 'hand')} would take too long: ask about fewer with --hand." * bool(
            missing
        )
        scope = "asked about" if self.narrowed else "at a line that the hand can reach"
        if not self._free_rows:
            return f"Nothing{' so far' * bool(missing)}: every frequency {scope} is unique.{unfinished}"
        return (
            "Each frequency in these intervals is part of some equilibrium, but they cannot all be chosen "
            f"independently: moving one may pin others. Every other frequency {scope} is unique.{unfinished}"
        )


def _section(title: str, steps: list[Step], most: int | None = None) -> Document:
    if not steps:
        return []
    blocks: Document = [Text(title, "heading")]
    for each in steps[:most]:
        blocks.append(Text(each.text.removesuffix(each.equation or ""), "item", joined=True))
        blocks += [Text(each.equation, "equation", joined=True)] if each.equation else []
    if more := len(steps) - len(steps[:most]):
        blocks.append(Text(f"And {more:,} more: narrow with --line, or see --json.", "note", joined=True))
    return blocks


def explain(
    game: GameLike | Solution = "akq", *, line: str | None = None, hand: str | None = None
) -> Explanation:
    """Explain a game's equilibrium, or one `line` of it, or the play of some hands."""
    solution = as_solution(game)
    most = MOST_RIVER_DECISIONS if solution.game.board else MOST_DECISIONS
    return Explanation(
        solution, focus(solution.study, line, hand, most), line is not None or hand is not None
    )
