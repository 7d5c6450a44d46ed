"""Finding the players, actions and lines that people name."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby, takewhile
from operator import attrgetter
from typing import NamedTuple

from akq.errors import InputError, listed, quoted, unknown
from akq.model.betting import Action
from akq.model.rules import NAMES, PLAYERS, Size, who
from akq.model.tree import Node, Tree
from akq.notation.numbers import read_size, rounds_to, write_number

VERBS = r"check|bet|raise|call|fold|limp|shove|jam|all[-_ ]?in"
BETWEEN_STREETS = " / "
_STREET_MARK = r"[/|](?!\s*[0-9])"  # a slash before a digit is a fraction's
_ACTION = re.compile(rf"(deal) (\S+)|({VERBS})s?(?: to)? ?(.*)", re.IGNORECASE)


class TypedAction(NamedTuple):
    """An action as typed, perhaps without its amount."""

    kinds: tuple[str, ...]
    detail: Size | str | None  # a size or the name of a card

    def fits(self, action: Action, *, rounded: bool = False) -> bool:
        """Whether it could mean this action, perhaps with the amount `rounded` as answers print it."""
        if action.kind not in self.kinds or self.detail is None:
            return action.kind in self.kinds
        if isinstance(self.detail, str):
            return self.detail.casefold() == action.card.casefold()
        if self.detail.kind != "chips":
            return self.detail in action.sizes
        if not action.aggressive:
            return False
        return (
            rounds_to(action.amount, self.detail.amount) if rounded else self.detail.amount == action.amount
        )


def _is_forced_check(action: Action) -> bool:
    return action.forced and action.kind == "check"


def spoken(line: Sequence[Action]) -> list[list[Action]]:
    """A line as players tell it: by streets, with no forced check unless a street is checked through."""
    streets = []
    for _, on_street in groupby(line, key=attrgetter("street")):
        actions = list(on_street)
        checked_through = sum(action.kind == "check" for action in actions) == len(PLAYERS)
        if told := [action for action in actions if checked_through or not _is_forced_check(action)]:
            streets.append(told)
    return streets


def write_action(action: Action) -> str:
    """An action as it may be typed: `bet 0.33` where JSON has `bet 33/100`."""
    return action.named(write_number(action.amount)) if action.aggressive else str(action)


def write_line(node: Node) -> str:
    """A decision's line as it may be typed, with every amount in full."""
    return (
        BETWEEN_STREETS.join(", ".join(map(write_action, street)) for street in spoken(node.line)) or "start"
    )


def read_player(typed: object) -> int:
    if (name := str(typed).strip().lower()) not in NAMES:
        raise unknown("player", typed, NAMES)
    return NAMES.index(name)


def read_action(typed: str) -> TypedAction:
    match = _ACTION.fullmatch(unicodedata.normalize("NFC", " ".join(typed.split())))
    if not match:
        return TypedAction((), None)
    if match[1]:
        return TypedAction(("deal",), match[2])
    verb = match[3].lower()
    if re.search(r"\b(check|bet|raise|call|fold|deal)\b", match[4], re.IGNORECASE):
        raise InputError(f"{quoted(typed)} is more than one action. Put a comma after each.")
    if verb == "limp":
        verb = "call"
    if verb in ("check", "bet", "raise", "call", "fold"):
        return TypedAction((verb,), read_size(match[4]) if match[4] else None)
    return TypedAction(() if match[4] else ("bet", "raise"), Size("all-in"))


def fitting_actions(node: Node, typed: TypedAction) -> list[int]:
    """The actions at a node that could be meant. A rounded amount counts only if no exact one fits."""
    exact = [at for at, action in enumerate(node.actions) if typed.fits(action)]
    return exact or [at for at, action in enumerate(node.actions) if typed.fits(action, rounded=True)]


def find_action(node: Node, typed: str) -> int:
    fitting = fitting_actions(node, read_action(typed))
    if len(fitting) != 1:
        problem = "could be several actions" if fitting else "is not an action"
        choices = listed(map(write_action, node.actions))
        raise InputError(f"{quoted(typed)} {problem} at {write_line(node)!r}. The choices are {choices}.")
    return fitting[0]


def fitting_lines(tree: Tree, typed: str, player: int | None = None) -> list[Node]:
    """The decisions that a line could mean, of which there is at least one.

    It may list every action, as JSON does, or be `spoken`. If both fit, a mark between streets means spoken.
    """
    if (node := tree.by_line.get(typed)) and player in (None, node.player):
        return [node]
    decisions = tree.decisions if player is None else tree.decisions_of(player)
    lacking = "nobody has a choice" if player is None else f"{who(player)} has no choice"
    return _fitting(decisions, typed, f"{lacking} at")


def _fitting(nodes: Sequence[Node], typed: str, lacking: str) -> list[Node]:
    streets = re.split(_STREET_MARK, typed.strip())
    parts = [part for street in streets if street.strip() for part in street.strip().rstrip(",").split(",")]
    actions = [] if typed.strip().lower() == "start" else [read_action(part) for part in parts]
    for tell in (_as_spoken, _in_full) if len(streets) > 1 else (_in_full, _as_spoken):
        for rounded in (False, True):
            if fitting := [node for node in nodes if _is_line(actions, tell(node), rounded)]:
                return fitting
    nearest = sorted(nodes, key=lambda node: (-_shared_start(actions, node), len(node.line)))
    choices = f" The choices are {listed(map(write_line, nearest))}." if nearest else ""
    raise InputError(f"{lacking} the line {quoted(typed)}.{choices}")


def find_point(tree: Tree, typed: str) -> Node:
    """Where a line leads, whether to a decision, a public card or the end of the hand."""
    return _the_only(_fitting(tree.nodes, typed, "this game does not have"), typed)


def find_line(tree: Tree, typed: str, player: int | None = None) -> Node:
    return _the_only(fitting_lines(tree, typed, player), typed)


def _the_only(fitting: Sequence[Node], typed: str) -> Node:
    first, *others = fitting
    if others:
        raise InputError(
            f"{quoted(typed)} could be several lines: {listed(map(write_line, [first, *others]))}."
        )
    return first


def _in_full(node: Node) -> Sequence[Action]:
    return node.line


def _as_spoken(node: Node) -> Sequence[Action]:
    return [action for street in spoken(node.line) for action in street]


def _is_line(typed: Sequence[TypedAction], line: Sequence[Action], rounded: bool) -> bool:
    if len(typed) != len(line):
        return False
    return all(each.fits(action, rounded=rounded) for each, action in zip(typed, line, strict=True))


def _shared_start(typed: Sequence[TypedAction], node: Node) -> int:
    """How many of the typed actions lead towards a node."""
    agreements = (map(TypedAction.fits, typed, tell(node)) for tell in (_in_full, _as_spoken))
    return max(len(list(takewhile(bool, agreeing))) for agreeing in agreements)
