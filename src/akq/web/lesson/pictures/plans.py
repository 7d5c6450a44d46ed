"""Pictures of whole ranges: how one is played at a decision, and what is left of both at a line."""

from itertools import groupby

import numpy as np

from akq.analysis.decision import Decision
from akq.display.bands import strip, thresholds_told
from akq.display.report import Json
from akq.display.words import sentence
from akq.errors import InputError, blaming, unknown
from akq.model.deck import Deck
from akq.model.numbers import Vector
from akq.model.rules import DEALER, NAMES, PLAYERS, who
from akq.model.tree import Node
from akq.notation.tables import optional
from akq.web.data.cards import Cards
from akq.web.data.line import line_data
from akq.web.data.nodes import tags
from akq.web.data.ranges import THOUSANDTHS, bands, cells
from akq.web.lesson.figures.quantity import Quantity
from akq.web.lesson.keys import items, needed, text
from akq.web.lesson.pictures.parts import Sketch, length, script
from akq.web.lesson.scene import Scene
from akq.web.words import words

MOST_ROWS = 14  # hands that are shown one by one
COLUMNS = 60  # in the outline of a larger range


def strategy(sketch: Sketch) -> Json:
    scene, node = sketch.scene, sketch.node()
    if node.kind != "decision":
        raise InputError("nobody has a choice there. Name a line that leads to one.", "line")
    decision, say, deck = scene.study.at(node), scene.say, scene.study.rules.deck
    actions = tags(node.actions, say)
    overall = [scene.shown(Quantity(share, "share"), sketch.style or "%") for share in decision.overall()]
    taken = ", ".join(f"{action['label']} {share}" for action, share in zip(actions, overall, strict=True))
    thresholds = thresholds_told(decision, say) if deck.continuous else ""
    return {
        "alt": thresholds or script("range")("alt", place=say.place(node), actions=taken),
        "actions": actions,
        "overall": overall,
        "ends": _ends(deck),
        **_view(sketch, decision),
    }


def _ends(deck: Deck) -> list[str]:
    said: dict[str, list[str]] = words("interface")["explore"]
    return said["ends_of_line" if deck.continuous else "ends_by_equity" if deck.runs_out else "ends"]


def _view(sketch: Sketch, decision: Decision) -> Json:
    """Those that suit the deck are listed with the usual one first."""
    deck = decision.study.rules.deck
    listable = deck.has_categories or (len(decision.hands) <= MOST_ROWS and not deck.continuous)
    suits = {"grid": bool(deck.grid), "hands": listable, "strip": True}
    views = ["hands"] if "rows" in sketch.keys else [name for name, is_fit in suits.items() if is_fit]
    if (view := optional(sketch.keys, "view", text, views[0])) not in views:
        raise unknown("view of this range", view, views, "view")
    if "marks" in sketch.keys and view != "grid":
        raise InputError("only a grid has marks.", "marks")
    if view == "hands":
        return {"rows": _rows(sketch, decision)}
    if view == "grid":
        with blaming("marks"):
            marks = [_cell(deck, each) for each in items(sketch.keys.get("marks", []))]
        return {"cells": cells(decision), "marks": marks}
    if not deck.continuous:
        return {"bands": bands(decision)}
    mixes = [
        _thousandths(np.array(stretch.shares)) for stretch in strip(decision, sketch.scene.say).stretches
    ]
    return {"line": {**line_data(decision, sketch.scene.say), "mixes": mixes}}


def _cell(deck: Deck, typed: object) -> str:
    names = [name for row in deck.grid for name in row]
    if typed not in names:
        raise unknown("hand", typed, names)
    return str(typed)


def _thousandths(shares: Vector) -> list[int]:
    return [round(THOUSANDTHS * float(share)) for share in shares]


def _rows(sketch: Sketch, decision: Decision) -> list[Json]:
    """The rows that are asked for, or else one for each category or hand that gets here."""
    scene, deck = sketch.scene, decision.study.rules.deck

    def row(played: Decision, hands: list[int], label: str, cards: object) -> Json:
        shares = played.overall(hands)
        texts = [scene.shown(Quantity(share, "share"), sketch.style or usual) for share in shares]
        count = sum(float(played.hands[hand].weight * played.reach[hand]) for hand in hands)
        note = script("range")("one" if count == 1 else "many", count=scene.say.decimal(count, 3))
        return {
            "label": label,
            "note": note if deck.board else "",
            "cards": cards,
            "mix": _thousandths(shares),
            "texts": texts,
        }

    def asked(entry: Sketch) -> Json:
        def find(typed: object) -> Json:
            spot = scene.spot(f"{NAMES[decision.player]} {text(typed)} after {decision.node.name}")
            if spot.actions or not spot.hands.any():
                raise InputError("name some hands of the range, and no action.")
            label = entry.words("label", "" if "card" in entry.keys else text(typed))
            return row(spot.decision, np.flatnonzero(spot.hands).tolist(), label, entry.cards())

        return needed(entry.keys, "hands", find)

    usual = "whole %" if deck.grid else ""
    if "rows" in sketch.keys:
        return sketch.each("rows", ("hands", "label", "card"), asked)
    present = np.flatnonzero(decision.arrives if decision.arrives.any() else decision.live).tolist()
    if deck.has_categories:
        return [
            row(decision, hands, name, [])
            for name, hands in deck.by_category(decision.hands, present).items()
        ]
    cards = Cards(decision.study.rules)
    return [row(decision, [hand], "", cards.held(decision.player, hand)) for hand in present]


def ranges(sketch: Sketch) -> Json:
    scene, node, said = sketch.scene, sketch.node(), script("ranges")
    cards, pot = Cards(scene.study.rules), scene.say.amount(node.pot)
    turned = [cards.face(action.card, DEALER) for action in node.line if action.kind == "deal"]
    both = [_what_is_left(scene, player, node) for player in PLAYERS]
    told = " ".join(each.pop("alt") for each in both)
    return {
        "alt": sentence(said("alt", when=scene.say.when(node.line), pot=pot, ranges=told)),
        "ranges": both,
        "ends": _ends(scene.study.rules.deck),
        "board": [*cards.board(), *turned],
        "pot": said("pot", pot=pot),
        "note": said("key"),
    }


def _what_is_left(scene: Scene, player: int, node: Node) -> Json:
    """How much of each hand the player's own actions bring to a node."""
    study, said = scene.study, script("ranges", player=who(player))
    deck, hands, matchup = study.rules.deck, study.rules.ranges[player], study.tree.matchup_at(node)
    reach, live = study.evaluation.reach(player, node), np.flatnonzero(matchup.live[player]).tolist()
    if len(hands) <= MOST_ROWS and deck.hole_cards == 1 and not deck.continuous:
        cards = Cards(study.rules)
        texts = {hand: scene.shown(Quantity(reach[hand], "share")) for hand in live}
        few = [
            {"cards": cards.held(player, hand), "size": length(reach[hand]), "text": texts[hand]}
            for hand in live
        ]
        listed = ", ".join(f"{hands[hand].name} {texts[hand]}" for hand in live)
        return {"label": who(player), "hands": few, "alt": said("few", hands=listed)}
    widths = matchup.mass(player, exact=False) / matchup.mass(player, exact=False).sum()
    left = widths * reach.astype(float)
    middles = np.floor((widths.cumsum() - widths / 2) * COLUMNS)
    runs = [list(run) for _, run in groupby(live, key=lambda hand: middles[hand])]
    columns = [
        [length(COLUMNS * widths[run].sum()), length(left[run].sum() / widths[run].sum())] for run in runs
    ]
    return {
        "label": who(player),
        "columns": columns[::-1] if deck.continuous else columns,
        "alt": said("many", share=scene.say.percent(left.sum())),
    }
