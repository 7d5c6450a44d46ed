"""Screens with a slider: a frequency that the opponent answers, a rule of the game, or an exploit's risk."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from akq import limits, progress
from akq.display.report import Json
from akq.errors import InputError, blaming, quoted, unknown
from akq.model.numbers import ONE, ZERO, Number, rational
from akq.model.rules import NAMES, opponent, who
from akq.notation.lines import read_player
from akq.notation.tables import Keys, optional
from akq.web.data.figures import link_key
from akq.web.data.scales import chips_axis, round_axis, settings
from akq.web.lesson.figures.quantity import Quantity, Unit, steadily
from akq.web.lesson.keys import each_table, expression, inner_table, items, lines, listing, needed, text
from akq.web.lesson.scene import SETTING, Scene, with_setting
from akq.web.lesson.screens.parts import check_facts, drawn, question, several
from akq.web.lesson.screens.readings import Reading, readings, with_readings
from akq.web.lesson.versions import RULE_KEYS
from akq.web.words import script

STEPS = 20  # from one end to the other, unless a screen gives its `step`
RISK_STEPS = 12
MOST_CHARTED = 3  # readings, each with a stroke of its own
HEADROOM = ONE / 10
_SIZE_KEY = re.compile(r"\b(bet|raise)s?$")


def frequency(keys: Keys, scene: Scene) -> Json:
    """Nothing is solved again: the player holds to the frequency, and the opponent makes the best reply."""
    rules = needed(keys, "vary", _with_a_setting)
    with blaming("vary"):
        other = NAMES[opponent(read_player(rules[0].split()[0]))]
    reply = optional(keys, "reply", text, other).lower()
    if reply not in (other, "nobody"):
        raise unknown("player to reply", reply, (other, "nobody"), "reply")
    answer = {} if reply == "nobody" else {"reply": reply}
    stops = _stops({"from": "0%", "to": "100%", **keys}, scene)
    return _slider(keys, scene, stops, lambda stop: {"play": _set_to(stop, rules, scene), **answer})


def parameter(keys: Keys, scene: Scene) -> Json:
    """The game is solved again at each stop. With nothing to `vary`, only the figures that use x change."""
    varied = listing(keys, "vary", lines)
    if any("=" in each for each in varied):
        needed(keys, "vary", _with_a_setting)
    if any(_SIZE_KEY.search(each) for each in varied):
        _check_sizes_are_alike(keys, scene)
    slider = _slider(keys, scene, _stops(keys, scene), lambda stop: _changes(varied, stop, scene))
    first, *rest = ([frame[part] for part in ("picture", "readings", "say")] for frame in slider["frames"])
    if not varied and all(shown == first for shown in rest):
        raise InputError("nothing changes as the slider moves. Say what to 'vary', such as 'bet'.")
    return slider


def _check_sizes_are_alike(keys: Keys, scene: Scene) -> None:
    """Among percentages, a bet of 3 chips would become 300% of the pot."""
    sizes = [size for key in ("from", "to", "step", "values") for size in _figures(keys, key, scene)]
    if len({size.unit == "share" for size in sizes if size.amount}) > 1:
        raise InputError("give the sizes all as percentages of the pot, or all in chips.")


def exploit(keys: Keys, scene: Scene) -> Json:
    read = needed(keys, "read", lines)
    boldest = scene.changed({"read": read})
    player = opponent(read_player(read[0].split()[0]))
    most = boldest.figure(f"leak({NAMES[player]})").amount
    if not most:
        raise InputError("the best play against it risks nothing, so there is no risk to move.", "read")
    extra = [each.amount for each in _figures(keys, "values", scene)]
    stops = [Quantity(risk, "chips") for risk in settings(rational(most), RISK_STEPS, extra)]
    said = script("risk", player=who(player), other=who(opponent(player)))
    usual = [
        {"label": said("gain"), "figure": f"gain({NAMES[player]})", "chart": True},
        {"label": said("risk"), "figure": f"leak({NAMES[player]})", "chart": True},
    ]
    filled = {"label": said("label"), "readings": usual, **keys}
    return _slider(filled, scene, stops, lambda stop: {"read": read, "risk": _as_typed(stop)})


def _with_a_setting(typed: object) -> list[str]:
    varied = lines(typed)
    if all(with_setting(each, "") == each for each in varied):
        raise InputError(f"{quoted(typed)} has no x. Write a rule such as 'hero Q bet=x'.")
    return varied


def _set_to(setting: Quantity, varied: list[str], scene: Scene) -> list[str]:
    with blaming("vary"):
        filled = replace(scene, setting=setting).filled(varied)
    return [with_setting(each, _as_typed(setting)) for each in filled]


def _changes(varied: Sequence[str], setting: Quantity, scene: Scene) -> Keys:
    """As a version's keys. What varies is `pot`, `hero.bets`, `hero.range=A:x, Q` or `villain K call=x`."""
    changes: dict[str, str | list[str]] = {each: _as_typed(setting) for each in varied if each in RULE_KEYS}
    written = [each if "=" in each else f"{each}={SETTING}" for each in varied if each not in RULE_KEYS]
    filled = _set_to(setting, written, scene)
    if locks := [each for each in filled if each.split()[0].lower() in NAMES]:
        changes["locks"] = locks
    if others := [each for each in filled if each not in locks]:
        changes["set"] = others
    return changes


def _figures(keys: Keys, key: str, scene: Scene) -> list[Quantity]:
    def read(typed: object) -> list[Quantity]:
        return [scene.figure(expression(each)) for each in items(typed)]

    return listing(keys, key, read)


def _stops(keys: Keys, scene: Scene) -> list[Quantity]:
    """Even steps `from` one figure `to` another, any other `values`, or both."""

    def figure(typed: object) -> Quantity:
        return scene.figure(expression(typed))

    given = _figures(keys, "values", scene)
    amounts = {rational(each.amount) for each in given}
    if not given or keys.keys() & {"from", "to", "step"}:
        given[:0] = low, high = needed(keys, "from", figure), needed(keys, "to", figure)
        extent = rational(high.amount - low.amount)
        step = rational(optional(keys, "step", figure, Quantity(extent / STEPS, low.unit)).amount)
        if not 0 < step <= extent < step * limits.STOPS:
            raise InputError(
                f"'to' ({_as_typed(high)}) must be above 'from' ({_as_typed(low)}), "
                f"by between 1 and {limits.STOPS - 1} steps of {_as_typed(low._replace(amount=step))}."
            )
        steps = int(float(extent // step))
        above = settings(steps * step, steps, (amount - rational(low.amount) for amount in amounts))
        amounts = {rational(low.amount) + each for each in (*above, extent)}
    shared: Unit = next((each.unit for each in given if each.unit != "number"), "number")
    return [Quantity(amount, shared) for amount in sorted(amounts)]


def _as_typed(setting: Quantity) -> str:
    """A share is a percentage, so that as a bet it is a share of the pot."""
    return f"{100 * setting.amount}%" if setting.unit == "share" else str(setting.amount)


def _slider(keys: Keys, scene: Scene, stops: list[Quantity], changes: Callable[[Quantity], Keys]) -> Json:
    # Each stop may take a solve, so whatever can be refused without one comes first.
    several(stops, "values")
    label, asked = needed(keys, "label", scene.words), question(keys, scene)
    start = optional(keys, "start", lambda typed: _nearest(stops, scene.figure(expression(typed))), 0)
    labels = steadily(stops, optional(keys, "style", text, ""), scene.say)
    frames, scenes = [], []
    for number, (stop, setting) in enumerate(zip(stops, labels, strict=True), 1):
        with blaming(f"at {SETTING} = {setting}"), progress.during(f"stop {number} of {len(stops)}"):
            scenes.append(own := scene.changed(changes(stop), stop))
            where = {"key": link_key(stop.amount), "label": setting, "at": float(stop.amount)}
            frames.append({**where, **_frame(keys, own)})
            readings(keys, scene, [own])  # so that a mistake in one is found at once
    _check_notes_are_said(keys, scenes)
    read = readings(keys, scene, scenes)
    return {
        "kind": "slide",
        "moral": [],
        **asked,
        **with_readings(frames, read),
        "label": label,
        "start": start,
        "mark": _mark(keys, frames, start),
        "chart": _chart(read, stops, label, scene),
    }


def _nearest(stops: Sequence[Quantity], wanted: Quantity) -> int:
    if not stops[0].amount <= wanted.amount <= stops[-1].amount:
        raise InputError(f"it lies outside the stops, {_as_typed(stops[0])} to {_as_typed(stops[-1])}.")
    return min(range(len(stops)), key=lambda at: abs(stops[at].amount - wanted.amount))


def _frame(keys: Keys, scene: Scene) -> Json:
    """What is shown at one stop."""

    def say(note: Keys) -> str:
        if not _applies(note, scene):
            return ""
        check_facts(note, scene)
        return needed(note, "say", scene.words)

    with blaming("always"):
        scene.check(lines(keys.get("always", [])))
    return {
        "goal": optional(keys, "goal", lambda typed: scene.holds(text(typed)), False),
        "say": next(filter(None, each_table(keys, "notes", say)), ""),
        "picture": drawn(keys, scene),
    }


def _applies(note: Keys, scene: Scene) -> bool:
    inner_table(note, ("when", "say", "facts"))
    return optional(note, "when", lambda typed: scene.holds(text(typed)), True)


def _check_notes_are_said(keys: Keys, scenes: Sequence[Scene]) -> None:
    """A note that is said at no stop would never have its words or its facts checked."""
    unsaid = list(scenes)
    for number, note in enumerate(items(keys.get("notes", [])), 1):
        with blaming(f"note {number}"):
            left = [scene for scene in unsaid if not _applies(note, scene)]
            if len(left) == len(unsaid):
                raise InputError("it is said at no stop. Only the first note whose 'when' is true is said.")
        unsaid = left


def _mark(keys: Keys, frames: Sequence[Json], start: int) -> int | None:
    """The stop nearest to the start at which the goal is met, if there is a goal."""
    if "goal" not in keys:
        return None
    goals = [at for at, frame in enumerate(frames) if frame["goal"]]
    if not goals:
        advice = "Add the setting at which it is to 'values'."
        raise InputError(f"{text(keys['goal'])!r} is true at no stop. {advice}", "goal")
    if start in goals:
        raise InputError("the slider starts where its goal is already met. Give another 'start'.")
    return min(goals, key=lambda at: abs(at - start))


def _chart(read: Sequence[Reading], stops: Sequence[Quantity], along: str, scene: Scene) -> Json | None:
    charted = {at: reading for at, reading in enumerate(read) if reading.is_charted}
    if not charted:
        return None
    heights = [quantity for reading in charted.values() for quantity in reading.quantities]
    if len(charted) > MOST_CHARTED or len({each.unit for each in heights}) > 1:
        raise InputError(f"a chart takes up to {MOST_CHARTED}, all chips or all shares.", "readings")
    return {
        "label": script("slide")(
            "chart", readings=", ".join(each.label for each in charted.values()), along=along
        ),
        "x": _axis(stops, scene, ZERO) | {"low": float(stops[0].amount)},
        "y": _axis(heights, scene, HEADROOM),
        "series": [
            {"reading": at, "heights": [float(each.amount) for each in reading.quantities]}
            for at, reading in charted.items()
        ],
    }


def _axis(quantities: Sequence[Quantity], scene: Scene, headroom: Number) -> Json:
    amounts = [rational(each.amount) for each in quantities]
    if quantities[0].unit == "share":
        return round_axis(amounts, headroom, scene.say.percent)
    return chips_axis(scene.say, amounts, headroom)
