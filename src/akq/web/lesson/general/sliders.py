"""The bluff and the call, each as a slider against an opponent who always makes the best reply."""

from collections.abc import Iterator

from akq.display.numbers import Numerals
from akq.display.report import Json
from akq.model.numbers import ONE, ZERO, Number
from akq.model.rules import who
from akq.web.data.figures import drawn
from akq.web.data.scales import chips_axis, even_axis, frequency_stops, places, steady_percents
from akq.web.lesson.general.dial import Dial, Zone
from akq.web.lesson.general.duel import Duel
from akq.web.lesson.general.narrator import Narrator
from akq.web.words import Script

NEAR = ONE / 10  # the slider starts at least this far from the answer, if it can
HEADROOM = ONE / 5
THIN_LINES_ROOM = 4  # times the thick line's own height, beyond which the thin lines run off the chart
FAINT = ONE / 20  # of a chart's width or height: a side of the peak that is smaller needs a close-up
LOSS_DIGITS = 2


def screens(narrator: Narrator, duel: Duel) -> list[Json]:
    return [_screen(narrator, duel, name) for name in duel.dials]


def _screen(narrator: Narrator, duel: Duel, name: str) -> Json:
    say, dial = narrator.say, duel.dials[name]
    shared = narrator.script(
        "dial",
        low=say.share(dial.safe.low),
        high=say.share(dial.safe.high),
        solved=say.share(dial.solved),
        rival=narrator.hand(dial.rival),
        opponent=who(dial.rival.player),
    )
    said = narrator.script(
        name,
        less=shared("less_than_always" if dial.safe.low == 1 else "less"),
        more=shared("more_than_never" if dial.safe.high == 0 else "more"),
    )
    needed = duel.price if dial is duel.bluff else duel.alpha
    found = said("found" if 0 < dial.solved < 1 else "found_pure")
    guarantees = dial.guarantees(dial.stops)
    settings = list(guarantees)
    one_best = dial.safe.low == dial.safe.high
    starts_at_never = dial.safe.low > NEAR or dial.safe.high == 1
    rival_tags = narrator.tags(dial.rival.decision)
    return {
        "id": name,
        "kind": "dial",
        "keys": [name],
        **said.each("name", "title", "lead", "label", "opponent", "meter"),
        "found": found if one_best else shared("span"),
        "moral": list(_moral(narrator, duel, name, said)),
        "note": "" if duel.alone else shared("others"),
        "colour": narrator.active_tag(dial.own)["colour"],
        "stops": list(_stops(say, duel, dial, guarantees, shared)),
        "mark": settings.index(dial.solved),
        "start": settings.index(ZERO if starts_at_never else ONE),
        "flag": shared("flag" if one_best else "flag_span"),
        "needed": {"at": drawn(needed), "label": shared("needs", share=say.percent(needed))},
        "mine": narrator.faces(dial.own),
        "theirs": narrator.faces(dial.rival),
        "actions": {"passive": rival_tags[dial.rival.passive], "active": rival_tags[dial.rival.active]},
        "replies": said.within("replies").each(),
        "lines": said.within("lines").each(),
        **_charts(say, dial, guarantees, shared),
    }


def _stops(
    say: Numerals, duel: Duel, dial: Dial, guarantees: dict[Number, Number], said: Script
) -> Iterator[Json]:
    evs = {frequency: dial.rival_evs(frequency) for frequency in guarantees}
    ev_places = places(duel.pot, (each.active - each.passive for each in evs.values()))
    # Two digits of what either end of the slider costs.
    result_places = places(duel.pot, ((dial.value - guarantees[end]) / 10 for end in (ZERO, ONE)))
    shares_paid = list(map(dial.rival_paid, guarantees))
    stops, paid_labels = frequency_stops(say, dial.stops), steady_percents(say, shares_paid)
    for (frequency, guarantee), paid, paid_label in zip(
        guarantees.items(), shares_paid, paid_labels, strict=True
    ):
        label, zone, earned = stops[frequency]["label"], dial.zone(frequency), dial.earns(frequency)
        yield {
            **stops[frequency],
            "zone": zone,
            "searching": said("searching", setting=label) if zone != "safe" else "",
            "verdict": said(zone, setting=label, loss=say.decimal(dial.value - guarantee, LOSS_DIGITS)),
            "heights": {
                "passive": float(earned.passive),
                "active": float(earned.active),
                "worst": float(guarantee),
            },
            "worst": said("a_hand", chips=say.reading(guarantee, result_places)),
            "evs": {action: say.reading(ev, ev_places) for action, ev in evs[frequency]._asdict().items()},
            "reply": dial.reply(frequency),
            "paid": {"at": drawn(paid), "label": paid_label},
        }


def _moral(narrator: Narrator, duel: Duel, name: str, said: Script) -> Iterator[str]:
    """What each way of straying costs, then the price that is behind it."""
    say, dial = narrator.say, duel.dials[name]
    if strays := [_straying(narrator, dial, zone, said) for zone in dial.unsafe_zones]:
        yield " ".join(strays)

    other = duel.call if dial is duel.bluff else duel.bluff
    kindest = ZERO if dial is duel.bluff else ONE  # a bluff likes no calls, and a call likes all bluffs
    if dial.solved == 0 and other.reply(kindest) != "active":
        yield said("futile", paid=say.share(other.rival_paid(kindest)))
    elif dial.reply(dial.solved) == "either":
        yield said("balanced")
    else:
        yield said("priced", paid=say.share(other.rival_paid(other.solved)))

    if dial is duel.bluff and dial.safe.low > 0:
        yield said("honest", honest=say.signed(dial.guarantee(ZERO)))


def _straying(narrator: Narrator, dial: Dial, zone: Zone, said: Script) -> str:
    if punishers := dial.punishers(zone):
        return said(zone, hands=narrator.hands(dial.rival.player, punishers))
    return said(f"{zone}_unnamed")


def _charts(say: Numerals, dial: Dial, guarantees: dict[Number, Number], said: Script) -> Json:
    """The axes of the whole chart, and of a close-up if the peak cannot be made out on that."""
    thick = list(guarantees.values())
    every_line = [*thick, *dial.earns(ZERO), *dial.earns(ONE)]
    thin_lines_fit = _extent(every_line) <= THIN_LINES_ROOM * _extent(thick) or not _extent(thick)
    shown = every_line if thin_lines_fit else thick
    whole = {
        "label": said("chart"),
        "x": even_axis(ZERO, ONE, 4, say.percent),
        "y": chips_axis(say, shown, HEADROOM),
    }
    for zone in dial.unsafe_zones:
        edge, end = dial.unsafe(zone)
        width, drop = abs(end - edge), dial.value - guarantees[end]
        if width < FAINT or drop < FAINT * _extent(shown):
            left, right = max(dial.safe.low - width, ZERO), min(dial.safe.high + width, ONE)
            losses = (dial.value - dial.guarantee(side) for side in (left, right))
            depth = min(loss for loss in losses if loss)
            close_up = {
                "label": said("close_up"),
                "x": even_axis(left, right, 2, say.percent),
                "y": chips_axis(say, [dial.value - depth, dial.value], HEADROOM),
            }
            return {"chart": whole, "closeUp": close_up}
    return {"chart": whole, "closeUp": None}


def _extent(values: list[Number]) -> Number:
    return max(values) - min(values)
