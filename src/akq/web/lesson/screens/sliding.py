"""Screens with a slider: a frequency that the opponent answers, a rule of the game, or an exploit's risk."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from akq import limits, progress
from akq.display.report import Json
from akq.errors import InputError, blaming, quoted
from akq.model.numbers import ONE, ZERO, Number, rational
from akq.model.rules import NAMES, opponent, who
from akq.notation.lines import read_player
from akq.notation.tables import Keys, optional, table
from akq.web.data.figures import link_key
from akq.web.data.scales import chips_axis, round_axis, settings
from akq.web.lesson.figures.quantity import Quantity, Unit, steadily
from akq.web.lesson.keys import each_table, expression, items, lines, listing, needed, text
from akq.web.lesson.scene import SETTING, Scene, with_setting
from akq.web.lesson.screens.parts import drawn, question, several
from akq.web.lesson.screens.readings import Reading, readings
from akq.web.lesson.versions import RULE_KEYS
from akq.web.words import script

STEPS = 20  # from one end to the other, unless a screen gives its `step`
RISK_STEPS = 12
MOST_CHARTED = 3  # readings, each with a stroke of its own
HEADROOM = ONE / 10


def frequency(keys: Keys, scene: Scene) -> Json:
    """Nothing is solved again: the player holds to the frequency, and the opponent makes the best reply."""
    rules = needed(keys, "vary", _with_a_setting)
    with blaming("vary"):
        other = NAMES[opponent(read_player(rules[0].split()[0]))]
    reply = optional(keys, "reply", text, other).lower()
    answer = {} if reply == "nobody" else {"reply": reply}
    stops = _stops({"from": "0%", "to": "100%", **keys}, scene)
    return _slider(keys, scene, stops, lambda stop: {"play": _set_to(stop, rules, scene), **answer})


def parameter(keys: Keys, scene: Scene) -> Json:
    """The game is solved again at each stop. With nothing to `vary`, only the figures that use x change."""
    varied = listing(keys, "vary", lines)
    if any("=" in each for each in varied):
        needed(keys, "vary", _with_a_setting)
    return _slider(keys, scene, _stops(keys, scene), lambda stop: _changes(varied, stop, scene))


def exploit(keys: Keys, scene: Scene) -> Json:
    read = needed(keys, "read", lines)
    boldest = scene.changed({"read": read})
    player = opponent(read_player(read[0].split()[0]))
    most = boldest.figure(f"leak({NAMES[player]})").amount
    if not most:
        raise InputError("the best play against it risks nothing, so there is no risk to move.", "read")
    extra = [each.amount for each in _values(keys, scene)]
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


def _values(keys: Keys, scene: Scene) -> list[Quantity]:
    def read(typed: object) -> list[Quantity]:
        return [scene.figure(expression(each)) for each in items(typed)]

    return listing(keys, "values", read)


def _stops(keys: Keys, scene: Scene) -> list[Quantity]:
    """Even steps `from` one figure `to` another, any other `values`, or both."""

    def figure(typed: object) -> Quantity:
        return scene.figure(expression(typed))

    given = _values(keys, scene)
    amounts = {rational(each.amount) for each in given}
    if not given or keys.keys() & {"from", "to", "step"}:
        given[:0] = low, high = needed(keys, "from", figure), needed(keys, "to", figure)
        extent = rational(high.amount - low.amount)
        step = rational(optional(keys, "step", figure, Quantity(extent / STEPS, low.unit)).amount)
        if not 0 < step <= extent < step * limits.STOPS:
            raise InputError(f"'to' must be above 'from', by between 1 and {limits.STOPS - 1} steps.")
        steps = int(float(extent // step))
        above = settings(steps * step, steps, (amount - rational(low.amount) for amount in amounts))
        amounts = {rational(low.amount) + each for each in (*above, extent)}
    shared: Unit = next((each.unit for each in given if each.unit != "number"), "number")
    return [Quantity(amount, shared) for amount in sorted(amounts)]


def _as_typed(setting: Quantity) -> str:
    """A share is a percentage, so that as a bet it is a share of the pot."""
    return f"{100 * setting.amount}%" if setting.unit == "share" else str(setting.amount)


def _slider(keys: Keys, scene: Scene, stops: list[Quantity], changes: Callable[[Quantity], Keys]) -> Json:
    several(stops, "values")
    labels = steadily(stops, optional(keys, "style", text, ""), scene.say)
    goal, always = optional(keys, "goal", text, ""), listing(keys, "always", lines)
    frames, scenes = [], []
    for stop, label in zip(stops, labels, strict=True):
        progress.report(f"Working out the slider at {label}")
        with blaming(f"at {SETTING} = {label}"):
            scenes.append(own := scene.changed(changes(stop), stop))
            with blaming("always"):
                own.check(always)
            with blaming("goal"):
                is_goal = bool(goal) and own.holds(goal)
            where = {"key": link_key(stop.amount), "label": label, "at": float(stop.amount)}
            frames.append({**where, "goal": is_goal, "say": _note(keys, own), "picture": drawn(keys, own)})
    read = readings(keys, scene, scenes)
    for at, frame in enumerate(frames):
        frame["readings"] = [reading.texts[at] for reading in read]
    goals = [at for at, frame in enumerate(frames) if frame["goal"]]
    if goal and not goals:
        raise InputError(f"{goal!r} is true at no stop. Add the setting at which it is to 'values'.", "goal")
    start = optional(keys, "start", lambda typed: _nearest(stops, scene.figure(expression(typed)).amount), 0)
    if start in goals:
        raise InputError("the slider starts where its goal is already met. Give another 'start'.")
    label = needed(keys, "label", scene.words)
    return {
        "kind": "slide",
        "moral": [],
        **question(keys, scene),
        "label": label,
        "frames": frames,
        "start": start,
        "mark": min(goals, key=lambda at: abs(at - start), default=None),
        "readings": [reading.label for reading in read],
        "chart": _chart(read, stops, label, scene),
    }


def _nearest(stops: Sequence[Quantity], amount: Number) -> int:
    return min(range(len(stops)), key=lambda at: abs(stops[at].amount - amount))


def _note(keys: Keys, scene: Scene) -> str:
    """The first of the notes that applies at a stop."""

    def say(note: Keys) -> str:
        table(note, ("when", "say", "facts"))
        if not optional(note, "when", lambda typed: scene.holds(text(typed)), True):
            return ""
        with blaming("facts"):
            scene.check(lines(note.get("facts", [])))
        return needed(note, "say", scene.words)

    return next(filter(None, each_table(keys, "notes", say)), "")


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
