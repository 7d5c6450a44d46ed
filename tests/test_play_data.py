"""What Python gives the page's card table: the deals, the payouts, and the terminal's own verdicts."""

import json
from collections import Counter

import numpy as np
import oracle
import pytest
from examples import R2, random_game

import akq
from akq.web.data.game import game_data
from akq.web.data.shoe import MOST_DEALS

SEATS = ("hero", "villain")


def page_data(solution):
    return json.loads(json.dumps(game_data(solution), allow_nan=False))


def verdict_on(spot, action, row):
    place, listed = spot["verdictOn"][action][row], spot["verdicts"]
    wording, figure, lost = (
        listed["wordings"][listed["wordingOf"][place]],
        listed["figures"][place],
        listed["losses"][place],
    )
    headline = wording["text"].format(lost=figure, share=listed["shares"][place])
    return {"mark": wording["mark"], "headline": headline, "lost": float(figure) if lost is None else lost}


def winnings(play, node, deal, seat):
    winner = deal.get("winner")
    return play["payouts"][str(node)][seat]["tie" if winner is None else "win" if winner == seat else "loss"]


@pytest.mark.parametrize("seed", range(25))
def test_the_shoe_holds_the_real_deals_and_each_ending_pays_what_it_should(seed):
    game = random_game(seed)
    play = page_data(akq.solve(game))["play"]
    chances = Counter()
    for deal in play["shoe"]:
        hands = tuple(game.ranges[player][hand] for player, hand in enumerate(deal["hands"]))
        chances[hands] += deal["weight"]
        for node in game.tree.endings:
            turned = [card for _, card in oracle.public_cards(game, node.line)]
            if turned != deal["turned"][: len(turned)]:
                continue
            heros = oracle.hero_nets(game, hands, node.line)
            for seat, net in enumerate((heros, -heros)):
                paid = winnings(play, node.id, deal, seat)
                assert paid["chips"] == float(net)
                assert paid["text"].startswith("You win" if net > 0 else "You lose" if net else "You split")
            if node.kind == "showdown" and heros:
                assert deal["winner"] == (0 if heros > 0 else 1)
    assert chances == pytest.approx(dict(oracle.deals(game)), abs=1e-4)


@pytest.mark.parametrize("seed", range(10))
def test_the_opponents_frequencies_play_out_to_the_value(seed):
    solution = akq.solve(random_game(seed))
    game = page_data(solution)

    def expected(at, deal, turned):
        node = game["nodes"][at]
        if not node["children"]:
            return winnings(game["play"], at, deal, 0)["chips"]
        if node["kind"] == "deal":
            card = [action["card"] for action in node["actions"]].index(turned[0])
            return expected(node["children"][card], deal, turned[1:])
        shares = [action["mix"][deal["hands"][node["player"]]] for action in node["actions"]]
        onward = [expected(child, deal, turned) for child in node["children"]]
        return np.average(onward, weights=shares)

    total = sum(deal["weight"] * expected(0, deal, deal["turned"]) for deal in game["play"]["shoe"])
    assert total == pytest.approx(float(solution.value), abs=5e-3)


def test_a_sampled_shoe_holds_only_possible_deals():
    game = page_data(akq.solve("river"))
    shoe = game["play"]["shoe"]
    assert sum(deal["weight"] for deal in shoe) == MOST_DEALS
    for deal in shoe:
        held = [game["hands"][player][hand]["cards"] for player, hand in enumerate(deal["hands"])]
        cards = Counter((card["name"], card["suit"]) for card in [*game["board"], *held[0], *held[1]])
        assert max(cards.values()) == 1


@pytest.mark.parametrize(
    "solving",
    [
        lambda: akq.solve("leduc"),
        lambda: akq.solve("three-streets"),
        lambda: akq.solve(akq.build(**R2), method="fast"),
        lambda: akq.solve("kuhn", locks="villain K fold=1 after check, bet 1"),
        lambda: akq.solve("leduc", locks="hero K bet=0 after check"),
    ],
    ids=["leduc", "three-streets", "approximate", "locked", "locked leduc"],
)
def test_the_page_and_the_terminal_give_the_same_verdicts(solving):
    solution = solving()
    data = page_data(solution)
    trainer, marks = akq.play(solution, seat="both", hands=80, seed=2), set()
    while spot := trainer.spot():
        action = spot.number // 2 % len(spot.actions)
        hand = [each["name"] for each in data["hands"][SEATS.index(spot.seat)]].index(spot.hand)
        offered = data["play"]["spots"][str(spot.node.id)]
        verdict = verdict_on(offered, action, hand)
        feedback = trainer.act(spot.actions[action])
        assert f"{verdict['mark']} {verdict['headline']}" == feedback.document()[0].text
        assert verdict["lost"] == pytest.approx(feedback.ev_lost, rel=1e-4, abs=solution.study.error)
        marks.add(verdict["mark"])
    assert marks == {"✓", "✗"}


def test_only_an_exact_equilibrium_is_called_perfect():
    def opponents(solution):
        play = page_data(solution)["play"]
        return [seat["opponent"] for seat in play["seats"]], SEATS[play["usualSeat"]]

    assert opponents(akq.solve()) == (["perfect play"] * 2, "hero")
    assert opponents(akq.solve(method="fast")) == (["approximate solution"] * 2, "hero")
    assert opponents(akq.solve(locks="villain A fold=1")) == (["locked", "exploits the locks"], "hero")
    assert opponents(akq.solve(locks="hero Q bet=1")) == (["exploits the locks", "locked"], "villain")
