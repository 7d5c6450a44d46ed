"""The page's figures with rake, prizes, blinds, hold'em before the flop and continuous ranges."""

import json
from collections import Counter
from fractions import Fraction

import line_oracle
import oracle
import pytest
from examples import random_preflop, random_seats, random_stakes, varied_game
from test_play_data import verdict_on
from treys import Card, Evaluator

import akq
from akq.web.data.game import game_data
from akq.web.lab.form import read_form, write_form
from akq.web.lesson import lesson

KINDS = [(random_stakes,), (random_seats,), (random_stakes, random_seats)]


def page_data(solution):
    return json.loads(json.dumps(game_data(solution), allow_nan=False))


def figure(text):
    """The first number of `+1/36`, or of `−23/420 (−0.0548)`."""
    return float(Fraction(text.split()[0].replace("−", "-")))


def shown_as(number):
    return pytest.approx(float(number), rel=1e-3, abs=1e-9)


def paid(play, node, deal, seat):
    winner = deal.get("winner")
    result = "tie" if winner is None else "win" if winner == seat else "loss"
    return play["payouts"][str(node.id)][seat][result]["chips"]


@pytest.mark.parametrize("seed", range(18))
def test_values_and_payouts_are_each_players_own(seed):
    game = varied_game(seed, *KINDS[seed % len(KINDS)])
    solution = akq.solve(game)
    data = page_data(solution)
    hero, villain = (oracle.value(game, solution.strategy, whose) for whose in (0, 1))
    others = [] if game.zero_sum else [villain, -(hero + villain)]
    shown = [data["value"], *(each["value"] for each in data["otherValues"])]
    assert list(map(figure, shown)) == list(map(shown_as, [hero, *others]))
    assert {"prize equity" in text for text in (data["valueName"], data["evNote"], data["play"]["unit"])} == {
        game.tournament is not None
    }
    for deal in data["play"]["shoe"]:
        hands = tuple(game.ranges[player][hand] for player, hand in enumerate(deal["hands"]))
        for node in game.tree.endings:
            turned = [card for _, card in oracle.public_cards(game, node.line)]
            if turned == deal["turned"][: len(turned)]:
                nets = [paid(data["play"], node, deal, seat) for seat in (0, 1)]
                assert nets == list(map(float, oracle.nets(game, hands, node.line)))


@pytest.mark.parametrize("seed", range(12))
def test_the_form_holds_any_stakes_and_deck(seed):
    for game in (
        varied_game(seed, random_stakes, random_seats),
        random_preflop(seed),
        line_oracle.random_game(seed),
    ):
        assert read_form(write_form(game)) == game


@pytest.mark.parametrize(
    ("change", "has_lesson"),
    [
        ({"hero.stack": 5, "villain.stack": 3}, True),
        ({"rake": "5%"}, False),
        ({"stack": 5, "tournament.prizes": [2, 1]}, False),
        ({"hero.blind": "1/2", "villain.blind": 1}, False),
        ({"villain.blind": "1/2", "hero.blind": "1/2"}, False),
        ({"hero.never": "check"}, False),
        ({"deck": "continuous"}, False),
        ({"deck": "holdem", "hero.range": "AA, 72o", "villain.range": "KK"}, False),
    ],
)
def test_a_lesson_is_given_only_where_its_words_hold(change, has_lesson):
    assert bool(lesson(akq.solve(akq.load(set=change)))) == has_lesson


@pytest.mark.parametrize(("stack", "label"), [(5, "limp: call 0.5"), (1, "call 0.5")])
def test_a_limp_leaves_the_big_blind_an_option(stack, label):
    game = akq.load(stack=stack, set={"hero.blind": "1/2", "villain.blind": 1})
    assert page_data(akq.solve(game))["play"]["spots"]["0"]["call"] == label


def test_a_board_is_run_out_from_the_cards_left_and_the_better_hand_wins():
    data, evaluator = page_data(akq.solve("jam-or-fold")), Evaluator()
    for deal in data["play"]["shoe"]:
        board = [face["name"] + face["suit"] for face in deal["board"]]
        holes = [[face["name"] + face["suit"] for face in held["cards"]] for held in deal["dealt"]]
        assert len({*board, *holes[0], *holes[1]}) == 9
        for player, (high, low) in enumerate(holes):
            suffix = "" if high[0] == low[0] else "s" if high[1] == low[1] else "o"
            assert data["hands"][player][deal["hands"][player]]["name"] == high[0] + low[0] + suffix
        hero, villain = (
            evaluator.evaluate(*([*map(Card.new, cards)] for cards in (hole, board))) for hole in holes
        )
        assert deal.get("winner") == (None if hero == villain else 0 if hero < villain else 1)


@pytest.mark.parametrize("seed", range(8))
def test_a_span_and_a_number_drawn_from_it_have_their_own_evs(seed):
    solution = akq.solve(line_oracle.random_game(seed, streets=(1,)))
    data, referee = page_data(solution), line_oracle.Referee(solution.game, solution.strategy)
    checked = 0
    for node in solution.game.tree.decisions:
        if not any(referee.arriving(1 - node.player, node.id).values()):
            continue  # its EVs are against a range that is assumed
        spot = data["play"]["spots"][str(node.id)]
        for deal in data["play"]["shoe"][:200:20]:
            hand, row = deal["hands"][node.player], deal["rows"][node.player]
            low, high = line_oracle.span(data["hands"][node.player][hand]["name"])
            along = (Fraction(deal["dealt"][node.player]["name"]) - low) / (high - low)
            assert 0 < along < 1
            at_the_ends = referee.evs(node, (low, high))
            evs = [bottom + along * (top - bottom) for bottom, top in at_the_ends]
            for action, (bottom, top) in enumerate(at_the_ends):
                ends = data["nodes"][node.id]["actions"][action]["evs"][hand].split(" to ")
                assert [figure(ends[0]), figure(ends[-1])] == [shown_as(bottom), shown_as(top)]
                assert figure(spot["rescored"]["evs"][action][row]) == shown_as(evs[action])
                verdict = verdict_on(spot, action, row)
                assert verdict["lost"] == shown_as(max(evs) - evs[action])
                checked += 1
    assert checked


def test_numbers_are_dealt_by_the_range_and_the_higher_wins():
    game = akq.load("zero-one", hero="0 to 1/4, 3/4 to 1:1/3")
    shoe, quarters = page_data(akq.solve(game))["play"]["shoe"], Counter()
    for deal in shoe:
        hero, villain = (float(held["name"]) for held in deal["dealt"])
        assert deal["winner"] == (0 if hero > villain else 1)
        quarters[int(4 * hero)] += deal["weight"]
    shares = {quarter: count / quarters.total() for quarter, count in quarters.items()}
    assert shares == pytest.approx({0: 3 / 4, 3: 1 / 4}, abs=0.01)
