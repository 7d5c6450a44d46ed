"""Pictures that count hands: a tally of cards, every deal, and the combos that some cards block."""

import math
from collections.abc import Iterator
from operator import mul
from typing import NamedTuple

import numpy as np

from akq.analysis.decision import Study
from akq.display.report import Json
from akq.errors import InputError, blaming, quoted
from akq.model.holdem import RiverDeck
from akq.model.numbers import ZERO, Number
from akq.model.rules import HERO, opponent, who
from akq.model.tree import Node
from akq.notation.lines import read_player, spoken
from akq.notation.tables import optional
from akq.web.data.cards import Cards
from akq.web.lesson.figures.quantity import Quantity
from akq.web.lesson.keys import needed, text
from akq.web.lesson.pictures.parts import Item, Sketch, length, script

MOST_CARDS = 52  # in a row of a tally
MOST_DEALS = 12
MOST_COMBOS = 60  # in a row


def tally(sketch: Sketch) -> Json:
    said, say = script("tally"), sketch.scene.say

    def count(entry: Sketch) -> Item:
        if len(entry.cards()) > 1:
            raise InputError("a tally has room for single cards. Let one stand for the hand.", "card")
        return entry.item("count", label=needed(entry.keys, "card", str))

    def row(entry: Sketch) -> Json:
        counts = entry.each("cards", ("card", "count", "label", "paint"), count)
        whole = sum((each.amount for each in counts), ZERO)
        drawn = []
        for each in counts:
            both = said("count", count=each.text, share=sketch.percent(each.amount / whole)) if whole else ""
            drawn.append(each.drawn(each.amount, text=both or each.text))
        return {"label": entry.words("label", ""), "items": drawn}

    if sketch.keys.keys() >= {"cards", "rows"}:
        raise InputError("give 'cards' or 'rows', not both.")
    rows = sketch.each("rows", ("label", "cards"), row) if "rows" in sketch.keys else [row(sketch)]
    dealt = [sum(max(math.ceil(item["size"]), 1) for item in each["items"]) for each in rows]
    if (slots := math.ceil(sketch.scale(dealt).high)) > MOST_CARDS:
        raise InputError(f"a row has room for {MOST_CARDS} cards, not {slots:,}. Divide the counts.")
    price = None
    if "price" in sketch.keys:
        share = sketch.share("price").amount
        label = sketch.words("price_label", said("price", price=say.percent(share)))
        price = {"label": label, "at": length(1 - share)}
    return {"slots": slots, "rows": rows, "price": price}


class Ending(NamedTuple):
    """One way for one deal to end."""

    node: Node
    chance: Number  # of the deal and of this
    worth: Number  # the player's result, times that


Deal = tuple[str, str]  # the player's hand and the opponent's, by name


def deals(sketch: Sketch) -> Json:
    scene, study = sketch.scene, sketch.scene.study
    player = optional(sketch.keys, "player", lambda typed: read_player(text(typed)), HERO)
    said, cards = script("deals", player=who(player), other=who(opponent(player))), Cards(study.rules)
    played = _endings(study, player)
    chances = [_chance(endings) for endings in played.values()]
    columns = {said("result"): [_result(endings) for endings in played.values()]}
    if "against" in sketch.keys:
        with blaming("against"):
            other = _endings(scene.within(text(sketch.keys["against"])).study, player)
            if other.keys() != played.keys():
                raise InputError("that version has other deals.")
        columns[said("change")] = [_result(played[deal]) - _result(other[deal]) for deal in played]

    def signed(result: Number) -> str:
        return scene.shown(Quantity(result, "chips"), sketch.style or "signed")

    def told(ending: Ending, chance: Number) -> str:
        line = scene.say.line(ending.node.line) if spoken(ending.node.line) else said("showdown")
        share = scene.shown(Quantity(ending.chance / chance, "share"))
        how = "ending" if ending.chance == chance else "sometimes"
        return said(how, line=line, chance=share, result=signed(ending.worth / ending.chance))

    figures = {name: list(map(signed, results)) for name, results in columns.items()}
    averages = [signed(sum(map(mul, chances, results), ZERO)) for results in columns.values()]
    if len(set(chances)) > 1:
        figures = {said("chance"): [scene.shown(Quantity(each, "share")) for each in chances], **figures}
        averages.insert(0, "")
    rows = [
        {
            "cards": [[cards.face(own, player)], [cards.face(rival, opponent(player))]],
            "endings": [told(ending, chance) for ending in endings],
            "figures": texts,
        }
        for ((own, rival), endings), chance, *texts in zip(
            played.items(), chances, *figures.values(), strict=True
        )
    ]
    return {"header": [said("deal"), *figures], "rows": rows, "footer": [said("average"), *averages]}


def _chance(endings: list[Ending]) -> Number:
    return sum((ending.chance for ending in endings), ZERO)


def _result(endings: list[Ending]) -> Number:
    return sum((ending.worth for ending in endings), ZERO) / _chance(endings)


def _endings(study: Study, player: int) -> dict[Deal, list[Ending]]:
    """The deals, from the player's best hand down, and how each may end."""
    own, rivals = study.rules.ranges[player], study.rules.ranges[opponent(player)]
    deck = study.rules.deck
    if deck.continuous or deck.hole_cards > 1 or max(len(own), len(rivals)) > MOST_DEALS:
        raise InputError(f"a table of deals needs a toy deck, with at most {MOST_DEALS} deals.")
    found: dict[Deal, list[Ending]] = {(hand.name, rival.name): [] for hand in own for rival in rivals}
    for node in study.tree.endings:
        for deal, ending in _ended_at(study, player, node):
            found[deal].append(ending)
    dealt = {deal: endings for deal, endings in found.items() if endings}
    if len(dealt) > MOST_DEALS:
        raise InputError(f"there is room for {MOST_DEALS} deals, and this game has {len(dealt)}.")
    return dealt


def _ended_at(study: Study, player: int, node: Node) -> Iterator[tuple[Deal, Ending]]:
    own, rivals = study.rules.ranges[player], study.rules.ranges[opponent(player)]
    matchup, reach = study.tree.matchup_at(node), study.evaluation.reach(player, node)
    opposing = study.evaluation.reach(opponent(player), node)
    one_at_a_time = opposing * np.eye(len(rivals), dtype=int)
    chances = matchup.total(player, one_at_a_time) * reach
    worths = matchup.worths(player, one_at_a_time, [node.payoffs[player]] * len(rivals)) * reach
    for rival, hand in np.argwhere(chances > 0).tolist():
        yield (own[hand].name, rivals[rival].name), Ending(node, chances[rival, hand], worths[rival, hand])


def combos(sketch: Sketch) -> Json:
    scene, said = sketch.scene, script("combos")
    rules, cards = scene.study.rules, Cards(scene.study.rules)
    if not isinstance(rules.deck, RiverDeck):
        raise InputError("combos need a game with a board.")
    holding = needed(sketch.keys, "holding", lambda _: sketch.cards("holding"))
    names = {face["name"] + face["suit"] for face in holding}
    if len(names) < len(holding) or not names <= set(rules.deck.cards) - set(rules.board):
        raise InputError(f"nobody can hold {quoted(sketch.keys['holding'])} on this board.", "holding")
    held, holders = {rules.deck.cards.index(name) for name in names}, set()

    def row(entry: Sketch) -> Json:
        spot = needed(entry.keys, "of", lambda typed: scene.spot(text(typed)))
        holders.add(opponent(spot.player))
        hands = rules.ranges[spot.player]
        counts = spot.reach * spot.taking * spot.hands * [float(hand.weight) for hand in hands]
        present = np.flatnonzero(counts > scene.study.noise).tolist()
        if len(present) > MOST_COMBOS:
            raise InputError(f"a row has room for {MOST_COMBOS} combos, not {len(present)}.", "of")
        left = [hand for hand in present if held.isdisjoint(hands[hand].cards)]
        after, before = (scene.say.decimal(float(counts[each].sum()), 3) for each in (left, present))
        tiles = [
            {"cards": cards.held(spot.player, hand), "struck": hand not in left, "text": part(counts[hand])}
            for hand in present
        ]
        return {
            "label": entry.words("label"),
            "text": said("left", left=after, before=before),
            "combos": tiles,
        }

    def part(count: Number) -> str:
        return scene.shown(Quantity(count, "share"), "whole %") if count < 1 - scene.study.noise else ""

    rows = sketch.each("rows", ("label", "of"), row)
    if len(holders) > 1:
        raise InputError("they must all be of one player's hands.", "rows")
    return {"label": said("holding", player=who(holders.pop())), "holding": holding, "rows": rows}
