"""The opponent in a practice session: what they were seen to do, really did, and could do to the player."""

from collections.abc import Sequence

from akq.model.evaluation import Evaluation
from akq.model.numbers import Number
from akq.model.rules import HERO, opponent
from akq.model.strategy import Profile
from akq.model.tree import Node
from akq.notation.lines import show_action, show_line
from akq.results.changes import changes
from akq.results.phrases import place, who
from akq.study.decision import Study
from akq.study.leaks import leak
from akq.study.practice.hidden_leak import Habit
from akq.study.practice.opponents import countered, in_floats
from akq.study.practice.review import sightings
from akq.study.practice.shifts import Shift, shifts
from akq.study.practice.table import Ending
from akq.text.document import Document, Table, Text
from akq.text.numbers import is_short, percent, rounded
from akq.text.words import counted

MOST_SHIFTS, MOST_SIGHTINGS = 5, 10


def share(number: Number) -> str:
    """A frequency for a narrow column: `1/3` or `41.7%`."""
    short = is_short(number, 5) and 0 < number < 1
    return str(number) if short else percent(round(float(number), 3))


def play_of(node: Node, hands: str, action: int) -> list[str]:
    """The cells that open a row about one action."""
    return [place(node), f"{hands}: {show_action(node.actions[action])}"]


def a_hand(amount: Number, pot: Number) -> str:
    return f"{rounded(amount)} a hand ({percent(amount / pot)} of the pot)"


def _row(shift: Shift) -> list[str]:
    return [*play_of(shift.node, shift.hands, shift.action), share(shift.before), share(shift.after)]


def adjustments(solution: Study, answered: Study, player: int) -> Document:
    """The changes by which a best response gains most over the equilibrium."""
    found = [shift for shift in shifts(solution, answered, player) if shift.gain > 1e-9 * solution.tree.pot]
    if not found:
        return [Text("The equilibrium collects all of that without adjusting.", joined=True)]
    rows = [[*_row(shift), rounded(shift.gain)] for shift in found[:MOST_SHIFTS]]
    rest = found[MOST_SHIFTS:]
    more = (
        f"And {counted(len(rest), 'smaller change')}, gaining {rounded(sum(shift.gain for shift in rest))}."
    )
    table = Table(["", "", "equilibrium", "counter", "gains"], rows, "llrrr")
    return [table, Text(more, "note", joined=True)] if rest else [table]


def revealed(solution: Study, habit: Habit) -> Document:
    """A hidden leak, and how to collect it."""
    node, tree = habit.node, solution.tree
    seat = opponent(node.player)
    profile = {**solution.profile, node.id: habit.mix(solution.profile[node.id])}
    leaky, answered = (
        Study(solution.rules, Evaluation(tree, profile), {}),
        countered(solution, profile, node.player),
    )
    lost = leak(leaky.evaluation, solution.evaluation.value, node.player)
    gain = (answered.evaluation.value - leaky.evaluation.value) * (1 if seat == HERO else -1)
    where = f"after {show_line(node)}" if node.line else "at the start"
    adjusting = f" Adjusting gains {rounded(gain)} a hand over the equilibrium:" * (gain > 1e-9 * tree.pot)
    return [
        Text(f"The hidden leak: {where}, {who(node.player)} {habit.name}", "heading"),
        *changes(solution, leaky, ("equilibrium", "played"), node.player),
        Text(f"It leaks {a_hand(lost, tree.pot)}.{adjusting}"),
        *adjustments(solution, answered, seat),
    ]


def adaptation(solution: Study, rival: Profile, player: int) -> Document:
    """The largest changes that an adaptive opponent has made in one seat."""
    rough, tree = in_floats(solution), solution.tree
    profile = {**rough.profile, **{node.id: rival[node.id] for node in tree.decisions_of(player)}}
    found = shifts(rough, Study(solution.rules, Evaluation(tree, profile), {}), player)
    rows = [_row(shift) for shift in sorted(found, key=lambda shift: -shift.moved)[:MOST_SHIFTS]]
    table = Table(["", "", "equilibrium", "by the end"], rows, "llrr")
    return [Text(f"How {who(player)} adapted", "heading"), table if rows else Text("Not at all.")]


def seen_so_far(solution: Study, endings: Sequence[Ending]) -> Document:
    """What the opponent has been seen to do. This gives nothing away."""
    rows = [
        [
            place(node),
            show_action(node.actions[action]),
            f"{taken} of {times} ({taken / times:.0%})",
            f"{expected:.0%}",
        ]
        for node, action, taken, times, expected in sightings(solution, endings)[:MOST_SIGHTINGS]
    ]
    if not rows:
        return [Text("Your opponent has had no decision in a finished hand.")]
    return [
        Text("Your opponent so far", "heading"),
        Table(["", "", "seen", "equilibrium"], rows, "llrr"),
        Text("The equilibrium's figures allow for the cards that you held.", "note", joined=True),
    ]
