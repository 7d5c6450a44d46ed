"""What a measure is about: `PLAYER [HANDS] [ACTION] [after LINE] [against HANDS]`."""

import re
from typing import NamedTuple

import numpy as np

from akq.analysis.decision import Decision, Study
from akq.errors import InputError, listed, quoted
from akq.model.numbers import Mask, Vector, cast
from akq.model.rules import opponent, who
from akq.model.tree import Node
from akq.notation.kinds import ROLES, Chosen, read_chosen, set_apart
from akq.notation.lines import VERBS, find_point, read_player, write_line
from akq.notation.read_rules import read_rules
from akq.notation.spans import cuts_to_show
from akq.questions.reads.resolve import having

GRAMMAR = "PLAYER [HANDS] [ACTION] [after LINE] [against HANDS]"
HERE = "here"  # in place of a line, in a walk
_CLAUSE = re.compile(r" (after|at|against) ", re.IGNORECASE)
_ACTION_AT_END = re.compile(
    rf"(?:^| )(?P<action>(?:{VERBS})s?(?: to)?(?: ?[\d.]\S*| all-in| geo| pot)?)$", re.I
)


class Spot(NamedTuple):
    study: Study  # in a continuous game, cut wherever the spot names a number
    player: int
    node: Node
    hands: Mask
    actions: list[int]  # none if no action is named
    against: Mask  # of the opponent's hands

    @property
    def decision(self) -> Decision:
        return self.study.at(self.node)

    @property
    def rivals(self) -> Vector:
        """The opposing hands that count, as a reach."""
        return cast(self.against.astype(float), self.study.exact)

    @property
    def opposing(self) -> Vector:
        """How often each of the opposing hands that count comes here."""
        reach: Vector = self.study.evaluation.reach(opponent(self.player), self.node) * self.against
        return reach

    @property
    def taking(self) -> Vector:
        """By hand, how often the action is taken here: always, if none is named."""
        if not self.actions:
            return np.ones(len(self.hands), dtype=int)
        taken: Vector = self.decision.mix[self.actions].sum(axis=0)
        return taken

    @property
    def reach(self) -> Vector:
        return self.study.evaluation.reach(self.player, self.node)

    @property
    def weights(self) -> Vector:
        """For every hand of the range, the chance that it is dealt and gets here."""
        weights: Vector = self.reach * self.study.tree.matchup_at(self.node).total(self.player, self.opposing)
        return weights


def read_point(study: Study, typed: str, here: str | None) -> Node:
    """Where a line leads. No line at all is the start."""
    if typed.strip().lower() != HERE:
        return find_point(study.tree, typed) if typed.strip() else study.tree.nodes[0]
    if here is None:
        raise InputError("only a step of a walk has a line that is 'here'.")
    return read_point(study, here, None)


def read_spot(study: Study, typed: str, here: str | None = None) -> Spot:
    head, *clauses = _CLAUSE.split(" ".join(typed.split()))
    told = {word.lower(): text for word, text in zip(clauses[::2], clauses[1::2], strict=True)}
    if not head or len(told) < len(clauses) // 2 or {"after", "at"} <= told.keys():
        raise InputError(f"write {GRAMMAR}, like 'villain K call after bet'.")
    name, _, rest = head.partition(" ")
    player, line, rivals = read_player(name), told.get("after", told.get("at")), told.get("against", "")
    named = _ACTION_AT_END.search(rest)
    hands, action = (rest[: named.start()], named["action"]) if named else (rest, "")

    if study.tree.continuous:
        spans = (set_apart(text, ROLES, study.rules.deck)[1] for text in (hands, rivals))
        study = study.cut_at({cut for text in spans if text for cut in cuts_to_show(text)})
    if action:
        node, actions = _decision(study, name, action, line, here)
    else:
        node, actions = read_point(study, line or "", here), []
    own = _hands(study, player, node, hands)
    return Spot(study, player, node, own, actions, _hands(study, opponent(player), node, rivals))


def _decision(
    study: Study, player: str, action: str, line: str | None, here: str | None
) -> tuple[Node, list[int]]:
    """An action is found just as a rule's is."""
    if line is not None and line.lower() == HERE:
        line = read_point(study, line, here).name
    where = "anywhere" if line is None else f"after {line}"
    try:
        [rule] = read_rules(study.rules, study.tree, f"{player} {action}=+0 {where}")
    except InputError as error:
        raise InputError(error.reason) from None
    if len(rule.places) > 1:
        lines = listed(write_line(place.node) for place in rule.places)
        raise InputError(f"several lines fit. Add 'after' and one of {lines}.")
    [(node, actions)] = rule.places
    return node, actions


def _hands(study: Study, player: int, node: Node, typed: str) -> Mask:
    everyone = np.arange(study.tree.hands(player))
    if not typed:
        return np.ones(len(everyone), dtype=bool)
    chosen = read_chosen(study.rules, player, _as_narrow_spans(typed) if study.tree.continuous else typed)
    return np.isin(everyone, chosen.hands) | _in_role(study, player, node, chosen)


def _as_narrow_spans(typed: str) -> str:
    """A rule needs a span, but a measure may be of a single number."""
    if not re.fullmatch(r"[\d./%]+", typed):
        return typed
    low, high = sorted(cuts_to_show(typed))
    return f"{low} to {high}"


def _in_role(study: Study, player: int, node: Node, chosen: Chosen) -> Mask:
    """A role is the one that a hand has at this decision, or else had at its player's last."""
    if not chosen.roles:
        return np.zeros(study.tree.hands(player), dtype=bool)
    so_far = [node, *(branch.node for branch in study.tree.path(node))]
    latest = next((each for each in so_far if each.decided_by(player)), None)
    if latest is None:
        raise InputError(f"{who(player)} has made no choice yet, so has no {quoted(chosen.text)}.")
    return having(study.at(latest), chosen.roles)
