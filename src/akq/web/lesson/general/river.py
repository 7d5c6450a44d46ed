"""The same jobs, done by real hands on a real river."""

from functools import cache
from typing import NamedTuple

import numpy as np

from akq.analysis.decision import Decision
from akq.analysis.roles import BLUFF, VALUE, bluff_catchers, roles
from akq.display.report import Json
from akq.model.numbers import Mask
from akq.questions.solve.solution import solve
from akq.web.data.figures import drawn
from akq.web.data.ranges import bands, cells
from akq.web.lesson.general.dial import Choice
from akq.web.lesson.general.duel import Duel
from akq.web.lesson.general.narrator import Narrator
from akq.web.words import Script

RIVER = "river"  # the catalogue's, which has one bet and one reply
HALF = 0.5


class Job(NamedTuple):
    """A part of a range."""

    key: str  # of its words
    hands: Mask
    ideal: float  # how often the clearest example of it puts chips in


@cache
def _river() -> Narrator:
    return Narrator(solve(RIVER).study)


def screens(toy: Narrator, duel: Duel) -> list[Json]:
    study = _river().study
    made, facing = map(study.at, study.tree.decisions)
    return [
        _screen("river-bet", made, _betting_jobs(made), toy, duel.bluff.own),
        _screen("river-call", facing, _calling_jobs(facing), toy, duel.call.own),
    ]


def _betting_jobs(made: Decision) -> list[Job]:
    [bet] = made.node.bets
    value, bluffs = roles(made)[bet] == VALUE, roles(made)[bet] == BLUFF
    return [
        Job("top", value, ideal=1),
        Job("middle", ~value & ~bluffs, ideal=0),
        Job("bottom", bluffs, ideal=1),
    ]


def _calling_jobs(facing: Decision) -> list[Job]:
    catchers = bluff_catchers(facing)
    has_the_odds = facing.equities > facing.node.price
    return [
        Job("top", ~catchers & has_the_odds, ideal=1),
        Job("middle", catchers, ideal=HALF),
        Job("bottom", ~catchers & ~has_the_odds, ideal=0),
    ]


def _screen(name: str, decision: Decision, jobs: list[Job], toy: Narrator, toy_choice: Choice) -> Json:
    real, tree = _river(), decision.study.tree
    bet = tree.decisions[-1].to_call
    said = toy.script(name, river_pot=real.say.amount(tree.pot), river_bet=real.say.amount(bet))
    labels = toy.script("river")
    toy_decision = toy_choice.decision
    return {
        "id": name,
        "kind": "river",
        "keys": [f"guess.{name}"],
        **said.each("name", "title", "lead", "ask"),
        "moral": [said("moral")] if toy_choice.solved else [said("moral"), said("unlike")],
        "board": real.cards.board(),
        "options": [_option(decision, job, said.within(job.key)) for job in jobs],
        "toy": {
            "label": labels("toy"),
            "actions": toy.tags(toy_decision),
            # Every card gets a column, even one that the bettor's cards never leave for the caller to hold.
            "bands": [
                {**band, "cards": toy.cards.held(toy_decision.player, band["first"])}
                for band in bands(toy_decision, toy_decision.arrives)
            ],
        },
        "real": {
            "label": labels("real"),
            "actions": real.tags(decision),
            "bands": bands(decision),
            "cells": cells(decision),
        },
    }


def _option(decision: Decision, job: Job, said: Script) -> Json:
    """One hand to ask about, and the part of the range that it stands for."""
    real, deck, weights = _river(), decision.study.rules.deck, decision.weights
    example, hands = _example(decision, job), np.flatnonzero(job.hands).tolist()
    middle = weights[:example].sum() + weights[example] / 2
    return {
        "key": decision.hands[example].name,
        "also": [decision.hands[hand].name for hand in hands],  # a link may name any of them
        "cards": real.cards.held(decision.player, example),
        "hint": deck.category(decision.hands[example]),
        "reply": said("reply"),
        "at": drawn(middle / weights.sum()),
        "job": said("name"),
        "categories": ", ".join(deck.by_category(decision.hands, hands)),
        "share": real.say.percent(weights[hands].sum() / weights.sum()),
    }


def _example(decision: Decision, job: Job) -> int:
    """Of the hands that most clearly do a job, the middle one; at the bottom of the range, the worst."""
    hands = np.flatnonzero(job.hands).tolist()
    distances = {hand: abs(float(Choice(decision, hand).solved) - job.ideal) for hand in hands}
    nearest = min(distances.values())
    clearest: list[int] = [hand for hand in hands if distances[hand] == nearest]
    return clearest[-1] if job.key == "bottom" else clearest[len(clearest) // 2]
