"""Both sliders at once, on a map of what the bettor wins."""

import numpy as np

from akq.display.report import Json
from akq.model.numbers import ONE, ZERO
from akq.model.payoffs import value_to
from akq.web.data.scales import even_axis, frequency_stops, places
from akq.web.lesson.general.dial import Dial, Zone
from akq.web.lesson.general.duel import Duel
from akq.web.lesson.general.narrator import Narrator
from akq.web.words import Script


def screen(narrator: Narrator, duel: Duel) -> Json:
    said = narrator.script("surface")
    point = [said("chase"), said("level")] if duel.balanced else [said("ring")]
    never, always = duel.bluff.earns(ZERO), duel.bluff.earns(ONE)
    share_axis = even_axis(ZERO, ONE, 4, narrator.say.percent)
    return {
        "id": "surface",
        "kind": "surface",
        "keys": [f"map.{name}" for name in duel.dials],
        **said.each("name", "title", "lead", "show", "stuck"),
        "atRest": said("at_rest"),
        "moral": [*point, said("result")],
        "note": "" if duel.alone else said("others"),
        "chart": {"label": said("chart"), "x": share_axis, "y": share_axis},
        "dials": {name: _dial(narrator, dial, said.within(name)) for name, dial in duel.dials.items()},
        # What the bettor wins above the game's value, by how often the bluff is made and then the reply.
        "corners": {
            name: {reply: float(result - duel.bluff.value) for reply, result in earned._asdict().items()}
            for name, earned in (("never", never), ("always", always))
        },
        **_readings(narrator, duel),
    }


def _dial(narrator: Narrator, dial: Dial, said: Script) -> Json:
    """One player's slider and words."""

    def leak(zone: Zone) -> str:
        """Why a setting is no equilibrium, even where the rival is content."""
        others = [hand for hand in dial.punishers(zone) if hand != dial.rival.hand]
        return said(zone, hands=narrator.hands(dial.rival.player, others)) if others else said("unnamed")

    return {
        **said.each("label", "wins", "adjust", "side", "more", "less"),
        "leaks": {zone: leak(zone) for zone in dial.unsafe_zones},
        "colour": narrator.active_tag(dial.own)["colour"],
        "mark": dial.stops.index(dial.solved),
        "stops": [
            {**stop, "zone": dial.zone(frequency), "reply": dial.reply(frequency)}
            for frequency, stop in frequency_stops(narrator.say, dial.stops).items()
        ],
    }


def _readings(narrator: Narrator, duel: Duel) -> Json:
    """What each player wins at every pair of stops. Many pairs read the same, so `cells` points to a list."""
    bettor, caller, digits = duel.bluff.own.player, duel.call.own.player, places(duel.pot)
    if_folded, if_called = np.array([duel.bluff.earns(each) for each in duel.bluff.stops], float).T
    calls = np.array(duel.call.stops, float)
    results = np.outer(if_folded, 1 - calls) + np.outer(if_called, calls)
    distinct, cells = np.unique(results.round(digits), return_inverse=True)
    readings = [
        {
            "bluff": narrator.say.reading(result, digits),
            "call": narrator.say.reading(value_to(caller, value_to(bettor, result)), digits),
        }
        for result in distinct.tolist()
    ]
    return {"readings": readings, "cells": cells.reshape(results.shape).tolist()}
