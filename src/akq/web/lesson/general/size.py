"""The bet size as a slider: the frequencies, their formulas, and what the bet earns."""

from collections.abc import Iterator

from akq.display.formulas import closed_form, stacked
from akq.display.numbers import Numerals, rounded
from akq.display.report import Json
from akq.model.numbers import ONE, ZERO, Number
from akq.solvers.algebra.roots import Real, Root, nearly
from akq.web.data.figures import drawn, link_key
from akq.web.data.scales import chips_axis, even_axis, places, settings
from akq.web.lesson.general.curve import Curve, find_curve
from akq.web.lesson.general.duel import Duel
from akq.web.lesson.general.narrator import Narrator
from akq.web.words import Script

STEPS = 150
GUESSES = (ONE / 10, ONE * 2 / 5, ONE * 3 / 4, ONE * 3 / 2)  # in pots
FEWEST_GUESSES = 3
HEADROOM = ONE / 4
KEY_DIGITS = 6  # of an irrational size, in a link


def screens(narrator: Narrator, duel: Duel) -> list[Json]:
    curve = find_curve(duel)
    return [_screen(narrator, curve)] if curve else []


def _screen(narrator: Narrator, curve: Curve) -> Json:
    say, said, duel = narrator.say, narrator.script("size"), curve.duel
    guesses = _guesses(curve)
    exactly = [*curve.landmarks, duel.bet, *guesses]
    sizes = sorted({size for top in (curve.charted, curve.top) for size in settings(top, STEPS, exactly)})
    figures = {size: curve.at(size) for size in sizes}
    values = [each["value"] for each in figures.values()]
    digits = places(duel.pot, [(max(values) - min(values)) / 100])
    size_axis = even_axis(ZERO, curve.charted, 3, say.decimal)
    flagged = {"peak_flag": curve.peak, "end_flag": curve.end}
    return {
        "id": "size",
        "kind": "size",
        "keys": ["size", "guess.size"],
        **said.each("name", "title", "lead", "ask", "label"),
        "moral": list(_moral(say, curve, said)),
        "options": list(_options(say, curve, guesses, sizes, said)),
        "stops": [_stop(say, curve, size, figures[size], digits, said) for size in sizes],
        "pot": float(duel.pot),
        "mark": None if curve.peak is None else sizes.index(nearly(curve.peak)),
        "flags": [
            {"stop": sizes.index(nearly(size)), "label": said(key, size=_exactly(say, size))}
            for key, size in flagged.items()
            if size is not None and size != curve.top
        ],
        "valueChart": {"label": said("value_chart"), "x": size_axis, "y": chips_axis(say, values, HEADROOM)},
        "frequencyChart": {
            "label": said("frequency_chart"),
            "x": size_axis,
            "y": even_axis(ZERO, ONE, 2, say.percent),
        },
        "readings": said.within("readings").each(),
        "formulas": [{name: stacked(formula) for name, formula in each.items()} for each in curve.formulas],
        "colours": {name: narrator.active_tag(dial.own)["colour"] for name, dial in duel.dials.items()},
    }


def _guesses(curve: Curve) -> list[Number]:
    """The sizes to choose between. A short stack allows few of the usual ones, so it gets others too."""
    guesses = {min(guess * curve.duel.pot, curve.top) for guess in GUESSES}
    if len(guesses) < FEWEST_GUESSES:
        guesses |= {curve.top * part / FEWEST_GUESSES for part in range(1, FEWEST_GUESSES)}
    return sorted(guesses)


def _options(
    say: Numerals, curve: Curve, guesses: list[Number], sizes: list[Number], said: Script
) -> Iterator[Json]:
    values = {size: curve.at(size)["value"] for size in guesses}
    best = max(values, key=values.__getitem__)
    for size, value in values.items():
        share, better = say.percent(size / curve.duel.pot), say.percent(best / curve.duel.pot)
        yield {
            "key": link_key(size),
            "label": share,
            "hint": said("hint"),
            "reply": said("right" if value == values[best] else "wrong", share=share, better=better),
            "pots": drawn(size / curve.duel.pot),
            "stop": sizes.index(size),
        }


def _stop(
    say: Numerals, curve: Curve, size: Number, figures: dict[str, Number], digits: int, said: Script
) -> Json:
    key = link_key(size)
    for landmark in (curve.peak, curve.end):
        if isinstance(landmark, Root) and size == nearly(landmark):
            key = rounded(size, KEY_DIGITS)
    return {
        "key": key,
        "label": say.steady(size, places(curve.duel.pot)),
        "share": said("of_pot", share=say.percent(size / curve.duel.pot)),
        "at": float(size),
        "piece": curve.piece_at(size),
        "heights": {name: float(figure) for name, figure in figures.items()},
        "texts": {
            **{name: say.percent(figures[name]) for name in curve.duel.dials},
            "value": say.reading(figures["value"], digits),
        },
    }


def _moral(say: Numerals, curve: Curve, said: Script) -> Iterator[str]:
    def about(key: str, size: Real) -> str:
        return said(key, size=_exactly(say, size), share=say.percent(nearly(size) / curve.duel.pot))

    yield said(curve.shape) if curve.peak is None else about(curve.shape, curve.peak)
    if curve.end is not None:
        both_stop = not any(formulas[name] for formulas in curve.idle for name in curve.duel.dials)
        yield about("ends" if both_stop else "fades", curve.end)


def _exactly(say: Numerals, size: Real) -> str:
    """`√2 − 1`, or a decimal if the size has no short name or the game's chips are in decimals."""
    if not isinstance(size, Root):
        return say.amount(size)
    surd = closed_form(say, size) if say.small_chips else None
    return surd or say.decimal(float(size))
