"""Text in the form, read for the controls that draw it, whatever is wrong with the rest of the game."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction

from akq.display.report import Json
from akq.errors import InputError
from akq.model.holdem import GRID, class_combos, combo_name
from akq.notation.holdem_ranges import is_holdem, read_holdem_range, write_holdem_range
from akq.notation.numbers import write_number
from akq.notation.overrides import varied
from akq.notation.spans import is_continuous, read_spans
from akq.notation.toy_ranges import CardNames, read_deck, read_toy_range, write_toy_range
from akq.questions.game import games
from akq.web.lab.form import RANGES, Form, overridden, streets_as_fields, write_form


def form_data(form: Form) -> Json:
    """All that the form needs before any solver has started."""
    catalogue = games()
    presets = [write_form(game) for game in catalogue.values()]
    return {
        "form": form,
        "overridden": overridden(form),
        "presets": presets,
        "catalogue": {name: game.name for name, game in catalogue.items()},
        "varied": {game.name: varied(game.name) for game in catalogue.values()},
        "readings": [readings(each) for each in (form, *presets)],
        "grid": [[cell, list(map(combo_name, class_combos()[cell]))] for row in GRID for cell in row],
    }


def readings(form: Form) -> Json:
    """By field. One that is empty, or that cannot be read, is left out."""
    found: Json = {}
    for field in RANGES:
        if text := form.get(field, "").strip():
            with suppress(InputError):
                found[field] = _range(text, form.get("deck", "").strip())
    if form.get("street"):
        with suppress(InputError):
            found["street"] = {"fields": streets_as_fields(form)}
    return found


def _range(text: str, deck: str) -> Json:
    """A board takes nothing out of a range here, so that nothing is missing when the board changes."""
    if is_continuous(deck):
        return {"spans": [list(map(write_number, (*span, weight))) for span, weight in read_spans(text)]}
    if is_holdem(deck) or not deck:
        combos = read_holdem_range(text).weights
        named = {combo_name(combo): weight for combo, weight in combos.items()}
        return {"groups": _by_weight(named), "tidy": write_holdem_range(combos, (), ", ")}
    toy = read_deck(deck, independent=True)
    places = {at: weight for at, weight in read_toy_range(text, CardNames(toy)).weights.items() if weight}
    named = {toy.cards[at]: weight for at, weight in places.items()}
    return {"groups": _by_weight(named), "tidy": write_toy_range(places, toy, " to ")}


def _by_weight(weights: Mapping[str, Fraction]) -> list[Json]:
    """The hands of each weight, which is given exactly, to be written back, and as a number, to be drawn."""
    groups = defaultdict(list)
    for hand, weight in weights.items():
        if weight:
            groups[weight].append(hand)
    return [
        {"text": write_number(weight), "share": float(weight), "hands": hands}
        for weight, hands in groups.items()
    ]
