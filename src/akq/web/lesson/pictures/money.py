"""Pictures of chips: stacks, the pot, and what they are worth."""

from itertools import pairwise

from akq.display.report import Json
from akq.errors import InputError
from akq.model.icm import prize_equities
from akq.model.numbers import ZERO, Number, rational
from akq.model.rules import Rules, who
from akq.web.lesson.figures.quantity import Quantity
from akq.web.lesson.pictures.parts import Item, Scale, Sketch, length, paint, script

PART_KEYS = ("label", "amount", "paint")
MOST_STACKS = 4
MOST_PYRAMIDS = 3
CURVE_STEPS = 24


def stacks(sketch: Sketch) -> Json:
    def part(entry: Sketch) -> Item:
        return entry.item(label="")

    def read(stack: Sketch) -> tuple[str, list[Item]]:
        if "parts" not in stack.keys:
            item = stack.having(paint="chips").item()
            return stack.words("label"), [item._replace(look={**item.look, "label": ""})]
        if stack.keys.keys() & {"amount", "paint"}:
            raise InputError("a stack with parts has no amount or paint of its own.")
        return stack.words("label"), stack.each("parts", PART_KEYS, part)

    def drawn(label: str, parts: list[Item]) -> Json:
        whole = Quantity(_total(parts), parts[0].quantity.unit)
        chips = [each.drawn(scale.at(each.amount)) for each in parts]
        return {"label": label, "text": sketch.shown(whole), "parts": chips}

    piles = sketch.each("stacks", (*PART_KEYS, "parts"), read, MOST_STACKS)
    scale = sketch.scale(_total(parts) for _, parts in piles)
    return {"stacks": [drawn(label, parts) for label, parts in piles]}


def _total(parts: list[Item]) -> Number:
    return sum((part.amount for part in parts), ZERO)


def pie(sketch: Sketch) -> Json:
    slices = sketch.each("slices", PART_KEYS, Sketch.item)
    if not (whole := _total(slices)):
        raise InputError("they are all zero, so there is nothing to share out.", "slices")

    def drawn(item: Item) -> Json:
        share = item.amount / whole
        both = script("pie")("slice", amount=item.text, share=sketch.percent(share))
        return item.drawn(share, text=item.text if item.quantity.unit == "share" else both)

    return {"slices": list(map(drawn, slices)), "middle": sketch.words("middle", "")}


def growth(sketch: Sketch) -> Json:
    scene, said = sketch.scene, script("growth")
    rules, tree = scene.study.rules, scene.study.tree

    def read(line: Sketch) -> tuple[str, list[Number]]:
        """The pot at the start, and each time that a bet has been called."""
        end = line.node()
        called = (node.pot for node in (end, *(step.node for step in tree.path(end))) if not node.faces_bet)
        return line.words("label", ""), sorted({tree.nodes[0].pot, *called})

    def chips(amount: Number) -> str:
        return sketch.shown(Quantity(amount, "chips"))

    def step(before: Number, after: Number) -> Json:
        each = (after - before) / 2
        bet = said("step", each=chips(each), share=scene.shown(Quantity(each / before, "share"), "whole %"))
        return {
            "text": bet if each else said("start"),
            "pot": said("pot", pot=chips(after)),
            "before": scale.at(before),
            "each": scale.at(each),
        }

    plans = sketch.each("lines", ("label", "line"), read, MOST_PYRAMIDS)
    full = [] if rules.stack is None else [rational(rules.antes + 2 * rules.stack)]
    scale = sketch.scale([*full, *(pots[-1] for _, pots in plans)])
    return {
        "bet": paint("bet", said("bet")),
        "call": paint("call", said("call")),
        "pot": paint("plain", said("before")),
        "full": next(({"label": said("full", pot=chips(pot)), "at": scale.at(pot)} for pot in full), None),
        "lines": [
            {"label": label, "steps": [step(*pair) for pair in pairwise([pots[0], *pots])]}
            for label, pots in plans
        ],
    }


def prizes(sketch: Sketch) -> Json:
    rules, node = sketch.scene.study.rules, sketch.node()
    if not rules.tournament:
        raise InputError("this game has no prizes.")
    if node.kind != "decision" or not node.faces_bet:
        raise InputError("nobody faces a bet there. Name a line that ends with one.", "line")
    said, say = script("prizes", player=who(node.player)), sketch.scene.say
    starts = [rational((seat.stack or 0) + rules.antes / 2) for seat in rules.seats]
    start, both, stake = starts[node.player], sum(starts, ZERO), max(node.stakes)
    chips = {"lose": start - stake, "fold": start - node.stakes[node.player], "win": start + stake}
    worth = {name: _worth(rules, stack, both) for name, stack in chips.items()}
    along, up = Scale(0, float(both)), Scale(0, float(_worth(rules, both, both)))

    def point(stack: Number) -> list[float]:
        return [along.at(stack), up.at(_worth(rules, stack, both))]

    def price(label: str, results: dict[str, Number]) -> Json:
        risk, gain = results["fold"] - results["lose"], results["win"] - results["fold"]
        told = said(label, risk=say.decimal(risk, 3), gain=say.decimal(gain, 3))
        parts = [{**paint(name, ""), "size": length(each)} for name, each in (("fold", risk), ("call", gain))]
        return {"label": told, "items": parts}

    points = [
        {
            "label": said(name),
            "at": point(stack),
            "chips": say.amount(stack),
            "prize": say.decimal(worth[name], 3),
        }
        for name, stack in chips.items()
    ]
    stacks = {both * step / CURVE_STEPS for step in range(CURVE_STEPS + 1)}
    return {
        "curve": [point(stack) for stack in sorted(stacks)],
        "points": points,
        "axes": [said("along"), said("up")],
        "prices": [price("in_chips", chips), price("in_prizes", worth)],
    }


def _worth(rules: Rules, stack: Number, both: Number) -> Number:
    """In prizes, if the opponent has the rest of the two players' chips."""
    assert rules.tournament
    prizes, others = ([*map(rational, amounts)] for amounts in rules.tournament)
    own, *_ = prize_equities([stack, both - stack, *others], prizes)
    return own
