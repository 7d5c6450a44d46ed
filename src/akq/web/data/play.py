"""What the card table needs besides the explorer's tree: the trainer's verdicts and stories, and the deals.

scripts/play/play.d.ts has the shapes.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from akq.analysis.decision import Decision, Study
from akq.display.belief import belief_note
from akq.display.report import Json
from akq.display.voice import Voice
from akq.model.continuous import Span, hand_holding
from akq.model.payoffs import LOSS, TIE, WIN
from akq.model.rules import HERO, PLAYERS, VILLAIN, opponent, who
from akq.model.tree import Node
from akq.questions.practice.opponents import Opponent
from akq.questions.practice.repeats import HANDS_BETWEEN
from akq.questions.practice.setting import locked_players, usual_seat
from akq.questions.practice.story import since_last_choice, situation, story, winnings
from akq.questions.practice.teaching import ONE_IN
from akq.questions.practice.verdict import Judge, Verdict
from akq.questions.solve.solution import Solution
from akq.web.data.cards import Cards
from akq.web.data.drills import Drills
from akq.web.data.figures import drawn
from akq.web.data.pack import numbers_of, pack
from akq.web.data.shoe import Deal, shoe
from akq.web.words import words


class _ShownVerdict(NamedTuple):
    lost: float
    figure: str
    share: str
    wording: tuple[str, str]  # the mark, and the headline with blanks


class _Scoring(NamedTuple):
    """What one seat is judged by."""

    solved: Study
    scored: Study  # against the opponent as it really plays
    hands: Sequence[int]  # of those two, that get verdicts
    numbers: list[Fraction]  # in a continuous game, the one that each of these hands stands for


def play_data(solution: Solution, say: Voice) -> Json:
    """As in `akq.play`, an opponent solved around locks is one to beat, and the locks do not bind you."""
    game, tree = solution.game, solution.game.tree
    deals, cards = shoe(game, tree), Cards(game)
    rival = Opponent((solution.unlocked or solution).study, solution.study.profile)
    scorings = [_scoring(rival, seat, deals) for seat in PLAYERS]
    drills = [Drills(rival, seat, scorings[seat].numbers) for seat in PLAYERS]
    said = words("interface")["play"]
    judging = replace(say, fractions=False) if tree.continuous else say  # a drawn number is a decimal
    return {
        "seats": [{**_seat(solution, seat), "shareKept": drills[seat].share_kept} for seat in PLAYERS],
        "usualSeat": usual_seat(tree, locked_players(solution)),
        "locks": list(solution.locks),
        "unit": say.unit,
        "blinds": [said["blind"].format(say.amount(blind)) if blind else "" for blind in game.blinds],
        "shoe": [{"weight": weight, **_deal(deal, cards, scorings)} for deal, weight in deals.items()],
        "pack": pack(cards, tree, [scoring.numbers for scoring in scorings]),
        "obviousKept": 1 / ONE_IN,
        "handsBetween": HANDS_BETWEEN,
        "teaching": said["dealing"]["about_teaching"].format(one_in=ONE_IN),
        "spots": {
            node.id: {
                **_spot(scorings[node.player], node, judging),
                "drill": drills[node.player].at(node, say),
            }
            for node in tree.decisions
        },
        "payouts": {node.id: [_payout(node, seat, say) for seat in PLAYERS] for node in tree.endings},
    }


def _scoring(rival: Opponent, seat: int, deals: Iterable[Deal]) -> _Scoring:
    solved, scored = rival.solution, rival.answered(seat)
    if not solved.tree.continuous:
        return _Scoring(solved, scored, range(solved.tree.hands(seat)), [])
    # A number is judged by its own EVs, so each gets a span to itself.
    numbers = numbers_of(solved.rules, deals, seat)
    cuts = [*scored.cuts, *chain.from_iterable(map(Span.around, numbers))]
    close_up = solved.cut_at(cuts)
    hands = [hand_holding(close_up.rules, seat, number) for number in numbers]
    return _Scoring(close_up, close_up if scored is solved else scored.cut_at(cuts), hands, numbers)


def _seat(solution: Solution, seat: int) -> Json:
    """Who the reader is up against there."""
    said, other = words("interface")["play"]["opponents"], opponent(seat)
    if not solution.locks:
        kind = "exact" if solution.exact else "approximate"
    else:
        kind = "locked" if other in locked_players(solution) else "adjusted"
    return {"opponent": said[kind]["name"], "about": said[kind]["about"].format(opponent=who(other))}


def _deal(deal: Deal, cards: Cards, scorings: list[_Scoring]) -> Json:
    data: Json = {"hands": (deal.hero, deal.villain), "turned": deal.turned}
    if deal.cards:
        data["dealt"] = list(map(cards.combo, deal.cards.holes, deal.cards.made))
        data["board"] = list(map(cards.face, deal.cards.board))
    elif deal.numbers:
        data["dealt"] = [{"name": str(Span.around(number)), "cards": []} for number in deal.numbers]
        data["rows"] = [bisect_left(scorings[seat].numbers, deal.numbers[seat]) for seat in PLAYERS]
    if deal.result != TIE:
        data["winner"] = HERO if deal.result == WIN else VILLAIN
    return data


def _spot(scoring: _Scoring, node: Node, say: Voice) -> Json:
    decision = scoring.scored.at(node)
    verdicts = Judge(scoring.solved.at(node), decision).table(list(scoring.hands))
    data: Json = {
        "prompt": situation(node, since_last_choice(node.line, node.player), say),
        **_verdict_data(verdicts, node, say),
    }
    if node.offers("call"):
        said = words("interface")["play"]
        data["call"] = said["limp" if node.actions[node.call].limp else "call"].format(
            say.amount(node.to_call)
        )
    if scoring.numbers or scoring.scored is not scoring.solved:
        data["rescored"] = {"evs": _evs(decision, scoring.hands, say), "belief": belief_note(decision, say)}
    return data


def _verdict_data(by_action: list[list[Verdict]], node: Node, say: Voice) -> Json:
    """Many hands share a verdict, and neighbours in order of loss share most of their digits."""
    keys = [[(kind, say.supported(lost), *rest) for kind, lost, *rest in row] for row in by_action]
    examples = dict(zip(chain.from_iterable(keys), chain.from_iterable(by_action), strict=True))
    shown = {key: _shown(verdict, node, say) for key, verdict in examples.items()}
    places = {verdict: place for place, verdict in enumerate(sorted(set(shown.values())))}
    return {
        "verdicts": _columns(list(places)),
        "verdictOn": [[places[shown[key]] for key in row] for row in keys],
    }


def _shown(verdict: Verdict, node: Node, say: Voice) -> _ShownVerdict:
    wording = verdict.mark, verdict.wording(node, say)
    return _ShownVerdict(drawn(say.supported(verdict.lost)), *verdict.figures(node, say), wording)


def _columns(verdicts: list[_ShownVerdict]) -> Json:
    """A large river has thousands, so no wording is written twice, nor any loss that is just as shown."""
    wordings = list(dict.fromkeys(each.wording for each in verdicts))
    return {
        "wordings": [{"mark": mark, "text": text} for mark, text in wordings],
        "wordingOf": [wordings.index(each.wording) for each in verdicts],
        "figures": [each.figure for each in verdicts],
        "shares": [each.share for each in verdicts],
        "losses": [None if each.figure == f"{each.lost:g}" else each.lost for each in verdicts],
    }


def _evs(decision: Decision, hands: Sequence[int], say: Voice) -> list[tuple[str, ...]]:
    """By action, then for each of these hands."""
    none = [""] * len(decision.node.actions)
    columns = (
        say.column(decision.evs[:, hand].tolist()) if decision.valued[hand] else none for hand in hands
    )
    return list(zip(*columns, strict=True))


def _payout(ending: Node, seat: int, say: Voice) -> Json:
    def paid(result: int) -> Json:
        return {"chips": float(ending.payoffs[seat][result]), "text": winnings(ending, seat, result, say)}

    return {
        "story": " ".join(story(ending, since_last_choice(ending.line, seat), seat, say)),
        "win": paid(WIN),
        "tie": paid(TIE),
        "loss": paid(LOSS),
    }
