"""How a range plays at one decision, as the page draws it: hand by hand, in bands, and as a grid."""

import numpy as np

from akq.analysis.decision import Decision
from akq.display.document import Table
from akq.display.report import Json
from akq.display.voice import Voice
from akq.model.numbers import Indices, Vector
from akq.questions.solve import decision_view
from akq.web.data.figures import drawn

MOST_ROWS = 14  # hands that each get a row of their own
MOST_BANDS = 120  # columns in the picture of a range
THOUSANDTHS = 1000  # the unit of the frequencies that are drawn and played


def is_listed(decision: Decision) -> bool:
    """Whether the range is shown hand by hand, and so needs no bands and no table of totals."""
    return not decision.study.rules.deck.grid and len(decision.hands) <= MOST_ROWS


def frequencies(decision: Decision, say: Voice) -> list[Json]:
    """By action, how often each hand takes it."""
    found: list[Json] = [{"mix": row} for row in _thousandths(decision).tolist()]
    if decision.study.exact:
        for data, row in zip(found, decision.mix, strict=True):
            data["frequencies"] = [say.share(share) for share in row]
    return found


def _thousandths(decision: Decision) -> Indices:
    """By action and hand. An exact frequency is never rounded to nothing."""
    counts: Indices = (decision.mix.astype(float) * THOUSANDTHS).round().astype(int)
    if decision.study.exact:
        counts[decision.plays & (counts == 0)] = 1
    return counts


def table_data(table: Table) -> Json:
    colours = dict(enumerate(table.colours))  # only the first columns may have one
    columns = [
        {"label": label, "right": table.align[place] == "r", "colour": colours.get(place)}
        for place, label in enumerate(table.header)
    ]
    return {"columns": columns, "rows": table.rows}


def cells(decision: Decision) -> list[Json]:
    """The deck's grid, row by row, in percentages. A cell with no hand in it has an empty mix."""
    return [
        {"name": cell.label, "mix": [round(100 * share) for share in cell.shares]}
        for row in decision_view.grid(decision).rows
        for cell in row
    ]


def shown_weights(decision: Decision) -> Vector:
    """How much room each hand gets in a picture of the range. Off the path, all get the same."""
    return (decision.weights if decision.on_path.any() else decision.live).astype(float)


def bands(decision: Decision, weights: Vector | None = None) -> list[Json]:
    """The range from best to worst, in neighbouring hands that together are a visible share of it."""
    weights = shown_weights(decision) if weights is None else weights.astype(float)
    shares = weights / weights.sum()
    present = np.flatnonzero(shares > 0)
    middles = shares.cumsum() - shares / 2
    columns = present if len(present) <= MOST_BANDS else np.floor(middles[present] * MOST_BANDS)
    starts = np.flatnonzero(np.diff(columns, prepend=-1))
    widths = np.add.reduceat(shares[present], starts)
    mixes = np.add.reduceat(decision.mix[:, present].astype(float) * shares[present], starts, axis=1) / widths
    firsts, lasts = present[starts].tolist(), present[np.roll(starts, -1) - 1].tolist()
    percentages = (100 * mixes.T).round().astype(int).tolist()
    return [
        {"first": first, "last": last, "weight": round(drawn(100 * width), 3), "mix": mix}
        for first, last, width, mix in zip(firsts, lasts, widths.tolist(), percentages, strict=True)
    ]
