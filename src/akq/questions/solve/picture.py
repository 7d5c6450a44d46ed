"""A strategy across each range: bars for a toy game, bands for a continuous one, and hold'em's grid."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import Patch, StepPatch
from matplotlib.ticker import PercentFormatter

from akq import files
from akq.analysis.decision import Decision, Study
from akq.analysis.groups import FEW
from akq.analysis.roles import hand_roles
from akq.display import canvas
from akq.display.colours import colours
from akq.display.summary import summary
from akq.display.voice import voice
from akq.display.words import counted
from akq.model.numbers import Vector
from akq.model.tree import Node
from akq.questions.solve.chart import combos_taking
from akq.questions.solve.decision_view import grid, rarity
from akq.questions.solve.line_picture import draw_line
from akq.questions.solve.values import result_told

MOST_BARS = 30  # a longer range is drawn as bands
ROOM_FOR_FIGURE, ROOM_FOR_NAME = 0.07, 0.18  # the least share of a bar that can hold each
ABSENT = 0.2  # the opacity of a hand that never gets to the decision


def plot_strategy(study: Study, nodes: Sequence[Node], path: files.AnyPath) -> Path:
    """Draw how often each hand takes each action, one panel a decision."""
    title, *_ = summary(study.rules, study.tree)
    gridded, decisions = bool(study.rules.deck.grid), [study.at(node) for node in nodes]
    columns = 2 if len(nodes) in (2, 4) else min(max(len(nodes), 1), 3)
    rows = math.ceil(len(nodes) / columns)
    if gridded:
        width, height = 6.0, 6.5 if columns > 1 else 8.0
    else:
        width, height = 5.2, 3.7 if rows > 1 else 4.4
    size = max(width * columns, 8), max(height * rows, 0.5)
    draw = _grid if gridded else draw_line if study.tree.continuous else _range
    with canvas.figure(path, title, _subtitle(study, decisions), size) as figure:
        for at, decision in enumerate(decisions, 1):
            axes = figure.add_subplot(rows, columns, at)
            draw(axes, decision)
            _label(axes, decision, int(size[0] / columns * 8.5))
    return Path(path).expanduser()


def _subtitle(study: Study, decisions: Sequence[Decision]) -> str:
    result = result_told(study.evaluation, voice(study, typeset=True))
    notes = [f"{result}, with the locks." if study.locks else f"{result}."]
    if not study.exact:
        notes.append("Approximate (fast method).")
    if study.rules.deck.runs_out:
        notes.append("Shares are of combos.")
    if not decisions:
        notes.append(canvas.NO_DECISIONS)
    if not study.rules.deck.grid and any((each.live & ~each.arrives).any() for each in decisions):
        notes.append(f"{'Blank' if study.tree.continuous else 'Pale'} hands never get there.")
    if len(decisions) < len(study.tree.decisions):
        notes.append(f"Showing {len(decisions)} of {counted(len(study.tree.decisions), 'decision')}.")
    return " ".join(notes)


def _label(axes: Axes, decision: Decision, room: int) -> None:
    """The decision's name, and under it each action with its share of the range."""
    actions, say = decision.node.actions, voice(decision.study, typeset=True)
    weights = combos_taking(decision) if decision.study.rules.deck.runs_out else decision.overall()
    shares = zip(actions, colours(actions), weights / weights.sum(), strict=True)
    keys = [
        Patch(color=colour, label=f"{say.action(a)}: {say.percent(share)}") for a, colour, share in shares
    ]
    lengths = [len(str(key.get_label())) + 4 for key in keys]
    across = len(keys) if sum(lengths) <= 1.3 * room else max(int(1.3 * room) // max(lengths), 1)
    across = math.ceil(len(keys) / math.ceil(len(keys) / across))
    keys = [key for column in range(across) for key in keys[column::across]]  # a legend fills by columns
    axes.legend(
        handles=keys,
        ncols=across,
        loc="lower left",
        bbox_to_anchor=(0, 1),
        borderaxespad=0.3,
        borderpad=0,
        handlelength=1,
        handletextpad=0.4,
        columnspacing=1.1,
    )
    name = say.place(decision.node) + rarity(decision)
    axes.set_title(canvas.wrapped(name, room), pad=10 + 15 * math.ceil(len(keys) / across))


def _range(axes: Axes, decision: Decision) -> None:
    hands = np.flatnonzero(decision.live)
    hands = hands[np.argsort(-decision.matchup.standing(decision.player)[hands], kind="stable")]
    shares, present = decision.mix[:, hands].astype(float), decision.arrives[hands]
    tops = shares[::-1].cumsum(axis=0)[::-1]  # the largest bet stands on the axis, and the check is on top
    for top, share, colour in zip(tops, shares, colours(decision.node.actions), strict=True):
        for chosen, opacity in ((present, 1.0), (~present, ABSENT)):
            style: dict[str, Any] = {"color": colour, "alpha": opacity, "linewidth": 0}
            if len(hands) <= MOST_BARS:
                axes.bar(np.flatnonzero(chosen), share[chosen], 0.84, bottom=(top - share)[chosen], **style)
            else:
                _band(axes, top - share, np.where(chosen, top, top - share), style)
    names = [decision.hands[hand].name for hand in hands]
    if len(hands) <= FEW:
        _write_shares(axes, decision, hands, tops - shares / 2)
        roles = hand_roles(decision)
        axes.set_xticks(
            range(len(hands)), [canvas.cut(name, 50 // len(hands)) for name in names], size=13, weight="bold"
        )
        for at in np.flatnonzero(present).tolist():
            role = canvas.wrapped(roles[hands[at]], 56 // len(hands))
            axes.annotate(
                role,
                (at, 0),
                (0, -24),
                textcoords="offset points",
                ha="center",
                va="top",
                size=9.5,
                color=canvas.MUTED,
            )
        axes.tick_params(axis="x", length=0, pad=6)
    else:
        canvas.name_hands_along(axes.xaxis, names, 48)
        axes.set_xlabel("Hands, from best to worst")
    margin = max(3 - len(hands), 0) / 2  # so that a lone hand is a bar and not a wall
    axes.set(xlim=(-0.5 - margin, len(hands) - 0.5 + margin), ylim=(0, 1), yticks=np.linspace(0, 1, 5))
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _band(axes: Axes, bottom: Vector, top: Vector, style: dict[str, Any]) -> None:
    """One action across a long range, with a step only where the height changes."""
    steps = np.flatnonzero((np.diff(bottom, prepend=-1) != 0) | (np.diff(top, prepend=-1) != 0))
    edges = np.append(steps, len(top)) - 0.5
    # Unlike `stairs`, this does not go through every step in Python to find limits that are set anyway.
    axes.add_artist(StepPatch(top[steps], edges, **{"baseline": bottom[steps], "fill": True, **style}))


def _write_shares(axes: Axes, decision: Decision, hands: Vector, middles: Vector) -> None:
    say, node = voice(decision.study, typeset=True), decision.node
    for (action, at), share in np.ndenumerate(decision.mix[:, hands]):
        if share >= ROOM_FOR_FIGURE and decision.arrives[hands[at]]:
            taken = node.actions[action]
            name = canvas.cut(
                say.action(taken) if len(node.bets) > 1 else taken.kind, 36 // max(len(hands), 3)
            )
            if share == 1:
                text = name
            else:
                text = f"{name}\n{say.share(share)}" if share >= ROOM_FOR_NAME else say.share(share)
            axes.text(
                at, float(middles[action, at]), text, ha="center", va="center", color="white", weight="bold"
            )


def _grid(axes: Axes, decision: Decision) -> None:
    drawn, boxes, shades = grid(decision), [], []
    for y, row in enumerate(drawn.rows):
        for x, cell in enumerate(row):
            parts = list(zip(cell.shares, (colour for _, colour in drawn.legend), strict=False))
            left = x + 0.03
            # The largest bet comes first, as solvers draw it.
            for share, colour in reversed(parts or [(1.0, "#f1f3f4")]):
                right, top, bottom = left + 0.94 * share, y + 0.03, y + 0.97
                boxes.append([(left, top), (right, top), (right, bottom), (left, bottom)])
                shades.append(colour)
                left = right
            ink = "white" if parts else "#a3abb3"
            axes.text(
                x + 0.5,
                y + 0.52,
                cell.label,
                ha="center",
                va="center",
                size=9,
                color=ink,
                weight="bold" if parts else "normal",
                in_layout=False,
            )
    axes.add_collection(PolyCollection(boxes, facecolors=shades, linewidths=0))
    axes.set(xlim=(0, len(drawn.rows)), ylim=(len(drawn.rows), 0))
    axes.set_axis_off()
