"""The general screens, which need no lesson file: as many as a game's structure bears out.

`duel`, `dial` and `curve` find the facts, and `words/lesson.toml` holds the words. A screen is made by
choosing the words that the facts make true.
"""

from akq.display.report import Json
from akq.model.rules import PLAYERS
from akq.questions.solve.solution import Solution
from akq.web.lesson.general import exploit, opening, river, sliders, strikes, surface
from akq.web.lesson.general.duel import find_duel
from akq.web.lesson.general.narrator import Narrator

MOST_HANDS = 9  # in a range that the lesson goes through card by card
GENERAL_IDS = r"start|play|tree|strike-\d+|left|bluff|call|surface|size|exploit|river-bet|river-call|end"


def general_screens(solution: Solution) -> list[Json]:
    """The screens in order, each with an `id` for links and a `kind` that says how it is drawn."""
    study = solution.study
    few_cards = max(map(study.tree.hands, PLAYERS)) <= MOST_HANDS
    if study.locks or not study.exact or not few_cards or not opening.is_plain(study.rules):
        return []
    duel = find_duel(study)
    narrator = Narrator(study, duel)
    struck = strikes.screens(narrator)
    if not duel and not struck:
        return []
    screens = [*opening.screens(narrator, solution.game, strikes_follow=bool(struck)), *struck]
    if duel:
        from akq.web.lesson.general import size  # its algebra is slow to import

        screens += [
            strikes.remaining(narrator, duel),
            *sliders.screens(narrator, duel),
            surface.screen(narrator, duel),
            *size.screens(narrator, duel),
            *exploit.screens(narrator, duel),
            *river.screens(narrator, duel),
        ]
    return [*screens, opening.recap(narrator, after_strikes=bool(struck))]
