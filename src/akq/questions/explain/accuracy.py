"""What a solution can vouch for: which lines, and how small a difference."""

from akq.analysis.decision import Decision, Study, kept
from akq.model.numbers import Number

CLOSE = 0.01  # in an approximate solution, shares this near each other agree, and so do EVs, in pots


@kept
def is_reached(decision: Decision) -> bool:
    """Whether play comes here often enough for figures to rest on the two ranges."""
    return not decision.rare and bool(decision.on_path.any())


def agree(study: Study, one: Number, other: Number) -> bool:
    """Whether two shares are the same, as far as the solution can tell."""
    return bool(one == other if study.exact else abs(one - other) <= CLOSE)


@kept
def level(decision: Decision) -> float:
    """The most by which EVs at a decision may differ and be called the same."""
    study = decision.study
    return 0 if study.exact else max(study.error, CLOSE * float(study.tree.cashier.worth(decision.node.pot)))


@kept
def slack(decision: Decision) -> float:
    """The least by which one EV must lead another to be called higher: more, the rarer the line."""
    study = decision.study
    if study.exact:
        return 0
    chance, floor = float(decision.weights.sum()), CLOSE * level(decision)
    return min(level(decision), max(study.error / chance, floor)) if chance > 0 else level(decision)


def just(study: Study) -> str:
    """As in "just that"."""
    return "just" if study.exact else "about"
