"""The block bet: a small bet made to avoid a larger one, and the strong hands that protect it."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from akq.analysis.decision import Decision
from akq.analysis.roles import BLOCK, bet_avoided
from akq.display.voice import Voice
from akq.model.numbers import Mask, Number
from akq.questions.explain.ideas.reading import frequency, how_often, played, standing, taking, with_role
from akq.questions.explain.ideas.telling import Telling, chips, held, nothing, placed, sometimes
from akq.questions.explain.ideas.what_if import Ban, Estimate, WhatIf

MOST_TRIED = 2


class BlockBet(NamedTuple):
    decision: Decision
    bet: int
    hands: Mask
    betting: Number  # how often they make it
    avoided: Number  # the bet that a check runs into
    is_average: bool  # of several sizes
    worth: Estimate  # of the sizes smaller than that
    protectors: Mask  # the better hands that make the same bet
    worth_unprotected: Estimate | None  # of those sizes, if no better hand could use them

    @property
    def stake(self) -> float:
        return float(self.worth.chips)


def find(what_if: WhatIf) -> Iterator[BlockBet]:
    avoiding = (each for each in played(what_if.study) if bet_avoided(each) is not None)
    blocking = (each for each in avoiding if with_role(each, each.node.bets, BLOCK).any())
    for decision in islice(blocking, MOST_TRIED):
        node, checked = decision.node, what_if.study.at(decision.children[decision.node.check])
        faced = [
            checked.node.actions[bet].amount for bet in checked.node.bets if taking(checked, [bet]).any()
        ]
        is_average = len(faced) != 1
        avoided = bet_avoided(decision) if is_average else faced[0]
        assert avoided is not None, "a block bet avoids a bet"
        small = [bet for bet in node.bets if node.actions[bet].amount < avoided]
        blocks = [bet for bet in small if with_role(decision, [bet], BLOCK).any()]
        if not blocks or not (worth := what_if.gain(node.player, [Ban(node, small)])):
            continue
        bet = max(blocks, key=lambda each: how_often(decision, [each]))
        hands = with_role(decision, [bet], BLOCK)
        better = standing(decision) > standing(decision)[hands].max()
        protectors = taking(decision, [bet]) & better
        protection = what_if.gain(node.player, [Ban(node, small, better)]) if protectors.any() else None
        unprotected = worth.less(protection) if protection else None
        betting = frequency(decision, [bet], hands)
        yield BlockBet(decision, bet, hands, betting, avoided, is_average, worth, protectors, unprotected)


def tell(say: Voice, block: BlockBet) -> Telling:
    decision, node = block.decision, block.decision.node
    hands, protectors = held(decision, block.hands), held(decision, block.protectors)
    size = say.amount(node.actions[block.bet].amount)
    faced = f"{say.decimal(block.avoided)} on average" if block.is_average else say.amount(block.avoided)
    clause = (
        f"{hands.owned} {hands.do('make')} a block bet{sometimes(say, block.betting)}: {hands.it} "
        f"{hands.do('pay')} {size} rather than check and face a bet of {faced}"
    )
    numbers = {"betting": block.betting, "avoided": block.avoided, "worth": block.worth.chips}
    worth = f"is worth {chips(say, block.worth)} a hand"
    if (unprotected := block.worth_unprotected) is None:
        reason = f"Being able to bet small {worth}."
    else:
        left = f"only {chips(say, unprotected)}" if unprotected.is_gain else nothing(unprotected)
        reason = (
            f"{protectors.owned} {protectors.do('protect')} the block by betting {size} too: betting small "
            f"{worth}, but {left} if no better hand may do it."
        )
        numbers["worth_unprotected"] = unprotected.chips
    sentences, groups = [placed(say, decision, clause), reason], {"protectors": protectors}
    return Telling(
        "block bet", sentences, numbers, node.player, node, hands, block.bet, groups, topics=["size", "lead"]
    )
