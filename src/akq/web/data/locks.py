"""What a solution's locks hold, and what they change: for the whole game, and at one decision."""

from collections.abc import Sequence

from akq.analysis.decision import Decision, Study
from akq.display.changes import change_rows, changed_hands
from akq.display.document import Table
from akq.display.report import Json
from akq.display.voice import Voice
from akq.display.words import counted
from akq.model.numbers import Mask
from akq.model.strategy import no_lock
from akq.questions.solve.locks import lock_effects
from akq.web.data.ranges import bands, frequencies, shown_weights, table_data
from akq.web.words import words


def lock_report(locked: Study, usual: Study, moves: Sequence[str], say: Voice) -> Json:
    """What the command says under "What the locks change". `usual` is the solution without the locks."""
    said = words("interface")["locks"]
    rows, left_out = change_rows(usual, locked, say)
    header = ["", said["hand"], said["without"], said["with"]]
    return {
        "effects": [*moves, *lock_effects(locked, usual, say)],
        "changes": table_data(Table(header, rows, "llll")),
        "rest": said["rest"].format(counted(left_out, said["rarer"])) if left_out else "",
    }


def fixed_frequencies(decision: Decision) -> Mask:
    """By action and hand."""
    lock = decision.study.locks.get(decision.node.id) or no_lock(decision.study.tree, decision.node)
    return lock.fixed & decision.live


def lock_mark(decision: Decision, usual: Decision) -> str | None:
    """What a decision is marked with on the way past it. A lock comes first."""
    if fixed_frequencies(decision).any():
        return "locked"
    return "changed" if changed_hands(usual, decision).any() else None


def locks_at(decision: Decision, usual: Decision, say: Voice) -> Json | None:
    """None where no hand is locked and none plays differently."""
    fixed, changed = fixed_frequencies(decision), changed_hands(usual, decision)
    if not (fixed.any() or changed.any()):
        return None
    return {
        "fixed": fixed.tolist(),
        "changed": changed.tolist(),
        "without": frequencies(usual, say),
        "bands": bands(usual, shown_weights(decision)),  # so that each lies under the same hands
    }
