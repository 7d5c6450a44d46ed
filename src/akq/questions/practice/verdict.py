"""The verdict on an action: what it loses, and the sentence that says so. The page shows the same ones."""

from typing import Literal, NamedTuple

import numpy as np

from akq.analysis.decision import Decision
from akq.display.numbers import FLOAT_DUST, percent
from akq.display.voice import Voice
from akq.model.numbers import ZERO, Mask, Number, Vector
from akq.model.tree import Node

TICK, CROSS = "✓", "✗"
NEARLY = ", to the solver's accuracy"
# What an approximate solution cannot tell from nothing, as shares of the pot:
PLAYED_DOUBT = 0.005  # for an action that it plays, since it mixes actions whose EVs are only nearly equal
UNPLAYED_DOUBT = 0.0005
OFTEN = 0.1  # an action that it takes this often is no mistake, and nor is any better one

Kind = Literal["mistake", "right", "nearly right", "mixed", "unplayed", "seldom played", "best reply"]
_HEADLINES: dict[Kind, str] = {
    "right": "Right.",
    "nearly right": "No EV lost{nearly}.",
    "mixed": "No EV lost{nearly}. This hand mixes: how often is what counts.",
    "unplayed": "No EV lost{nearly}, though the solution never does that.",
    "seldom played": "No EV lost{nearly}, though the solution hardly ever does that.",
    "best reply": "No EV lost against this opponent{nearly}.",
}


class Verdict(NamedTuple):
    kind: Kind
    lost: Number  # how far the action's EV falls short of the best one's
    better: int | None = None  # the best action, if this is a mistake
    excused: bool = False  # it does fall short, but by less than an approximate solution can tell

    @property
    def mark(self) -> str:
        return CROSS if self.kind == "mistake" else TICK

    def headline(self, node: Node, say: Voice) -> str:
        lost, share = self.figures(node, say)
        return self.wording(node, say).format(lost=lost, share=share)

    def wording(self, node: Node, say: Voice) -> str:
        """The headline, with blanks for its figures."""
        if self.better is None:
            return _HEADLINES[self.kind].format(nearly=NEARLY if self.excused else "")
        unit = " in prize equity" if say.rules.tournament else ""
        best = say.action(node.actions[self.better])
        return f"That loses {{lost}}{unit} ({{share}} of the pot). Best: {best}."

    def figures(self, node: Node, say: Voice) -> tuple[str, str]:
        """What is lost, and that as a share of the pot."""
        return say.chips(self.lost), percent(say.supported(self.lost) / say.cashier.worth(node.pot))


class Judge:
    """Of one decision. `scored` has the EVs that count: it is `solved`, or that against another opponent."""

    def __init__(self, solved: Decision, scored: Decision) -> None:
        self.solved, self.scored = solved, scored
        self._pot = float(solved.study.tree.cashier.worth(solved.node.pot))
        self._short = scored.evs.max(axis=0) - scored.evs  # of the best action's EV, by action and hand

    def verdicts(self, hand: int) -> list[Verdict]:
        """On each of the hand's actions."""
        return [verdict for [verdict] in self.table([hand])]

    def table(self, hands: list[int]) -> list[list[Verdict]]:
        """By action, on each of these hands."""
        best = self.scored.evs.argmax(axis=0)[hands].tolist()
        nothing = ZERO if self.scored.study.exact else 0.0

        def verdict(kind: Kind, short: Number, better: int) -> Verdict:
            if kind == "mistake":
                return Verdict(kind, short, better)
            return Verdict(kind, nothing, None, float(short) > FLOAT_DUST * self._pot)

        by_action = zip(self._kinds()[:, hands].tolist(), self._short[:, hands].tolist(), strict=True)
        return [list(map(verdict, kinds, shorts, best)) for kinds, shorts in by_action]

    def _kinds(self) -> Vector:
        """By action and hand. Of two that fit, the later one stands."""
        sound, played = self._sound(), self.solved.plays
        kinds = np.full(sound.shape, "best reply", dtype=object)
        if self.scored is self.solved:
            kinds[:] = "right"
            kinds[self._short.astype(float) > FLOAT_DUST * self._pot] = "nearly right"
            kinds[:, (sound & played).sum(axis=0) > 1] = "mixed"
            kinds[~played] = "seldom played"
            kinds[~played & (self.solved.mix == 0)] = "unplayed"
        kinds[~sound] = "mistake"
        return kinds

    def _sound(self) -> Mask:
        """The actions that lose nothing, as far as can be told."""
        allowed: float | Vector
        if self.scored.study.exact:
            allowed = 0
        elif self.solved.study.exact:  # only the opponent is in floating point
            allowed = FLOAT_DUST * self._pot
        else:
            doubt = np.where(self.solved.plays, PLAYED_DOUBT, UNPLAYED_DOUBT) * self._pot
            allowed = doubt.clip(min=self.solved.study.error)
            if self.scored is self.solved:
                allowed = allowed.clip(min=self._short.max(axis=0, where=self.solved.mix >= OFTEN, initial=0))
        sound: Mask = self._short <= allowed
        return sound
