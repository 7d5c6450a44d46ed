"""What the lesson says of the rules, the bad choices, the river and the whole, checked against the oracle."""

import re
from fractions import Fraction

import oracle
import pytest
from lesson_games import lessons, taught
from lesson_referee import NAMES, OFTEN, N, as_often, cards, check, prices, seats, shows

import akq


def test_what_is_struck_out_is_never_needed_and_is_counted_rightly():
    for solution, screens in lessons("start"):
        for screen in screens.values():
            if screen["kind"] == "strike":
                check_strikes(solution, screen)


def check_strikes(solution, screen):
    game, counts = solution.game, ["One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"]
    choices = [choice for row in screen["rows"] for choice in row["choices"]]
    bad = sum(choice["bad"] for choice in choices)
    assert screen["lead"].startswith(counts[bad - 1] if bad <= len(counts) else str(bad))
    for choice in choices:
        line, hand, action = choice["key"].split(":")
        node = game.tree.by_line[line]
        played = solution.strategy[oracle.NAMES[node.player]][line][hand][action]
        evs = {str(each): oracle.ev(game, solution.strategy, node, hand, str(each)) for each in node.actions}
        assert screen["title"].startswith(f"You are {NAMES[node.player]}")
        assert ("raise to" in screen["title"]) == (bool(node.line) and node.line[-1].kind == "raise")
        assert (" never " in choice["reply"]) == choice["bad"]
        if choice["bad"]:
            assert played == 0
        if choice["bad"] and "can never be right" in screen["lead"]:
            dealt = [each for each in oracle.deals(game) if each[0][node.player].name == hand]
            shares = {
                oracle.equity(game, [each], node.line, node.player) for each in possible(game, dealt, node)
            }
            assert shares == {0} if action == "call" else action == "fold" and min(shares) >= Fraction(1, 2)
        if "is the right play" in choice["reply"]:
            assert played == 1 and (evs[action] is None or evs[action] == max(evs.values()))


def possible(game, dealt, node):
    """The deals that leave the public cards of a line in the deck."""
    turns = [node.line[: at + 1] for at, action in enumerate(node.line) if action.kind == "deal"]
    return [each for each in dealt if all(oracle.card_chance(game, each[0], line) for line in turns)]


def test_the_cover_gives_the_rules_of_this_game():
    for solution, screens in lessons("start"):
        summarised = solution.to_json()["summary"]
        rules = [rule for rule in screens["start"]["rules"] if rule not in summarised]
        check(" ".join(rules), rule_claims(solution.game))


def rule_claims(game):
    deck, first = game.deck, game.tree.nodes[0]
    held = [[hand.name for hand in hands] for hands in game.ranges]
    showdowns = [node for node in game.tree.endings if node.kind == "showdown"]
    splits = any(
        oracle.hero_nets(game, hands, node.line) == 0
        for node in showdowns
        for hands, _ in possible(game, oracle.deals(game), node)
    )
    raises = any(action.kind == "raise" for node in game.tree.endings for action in node.line)
    copies = ", ".join(f"{count} × {card}" for card, count in zip(deck.cards, deck.copies, strict=True))
    return {
        r"From best to worst, the cards are (.*?)\.": lambda order: cards(order) == list(deck.cards),
        rf"Each player puts {N} in the pot and (gets one, face down|draws one from a deck of their own)\.": (
            lambda ante, deal: shows(ante, game.pot / 2) and deal.startswith("draws") == deck.independent
        ),
        rf"The deck is {copies}\.": True,
        r"Hero always has the (.*?)\. Villain always has the (.*?)\.": lambda *said: (
            list(map(cards, said)) == held
        ),
        rf"Villain checks\. Hero may check too, or bet {N}\. Facing a bet, Villain folds or calls\.": (
            lambda bet: first.player == 0 and shows(bet, oracle.exact(first.actions[-1].amount))
        ),
        r"Villain acts first\. A player who faces a bet may fold or call\.": not raises,
        r"Villain acts first\. A player who faces a bet may fold or call, and in some places raise\.": raises,
        r"If nobody folds, the better hand takes the pot\.": not splits,
        r"If nobody folds, the better hand takes the pot, and equal hands split it\.": splits,
    }


def has_strikes(screens):
    return any(screen["kind"] == "strike" for screen in screens.values())


def test_the_recap_claims_only_what_the_game_showed():
    for solution, screens in lessons("end"):
        recap = screens["end"]
        assert shows(re.search(rf"result is {N} a hand", recap["lead"])[1], solution.value)
        assert ("plainly bad" in screens.get("tree", {}).get("body", "")) <= has_strikes(screens)
        if recap["points"]:
            both = seats(solution, screens)
            check(" ".join(point["text"] for point in recap["points"]), recap_claims(screens, **both))


def recap_claims(screens, bluff, call):
    def solved(bluffing, calling):
        return as_often(bluffing, bluff.solved) and as_often(calling, call.solved)

    even = {seat: len(set(seat.evs(seat.rival.solved))) == 1 for seat in (bluff, call)}
    return {
        r"The bluffs only break even\. They are there to give the \w+ a reason to call\.": all(even.values()),
        r"A hand that might win a showdown .*?\. The \w+ wins nothing by checking\.": (
            bluff.evs(0)[0] == -bluff.game.pot / 2
        ),
        r"Bluff until a call breaks even, and call until a bluff breaks even\.": all(even.values()),
        rf"Here: {OFTEN}, and {OFTEN}\.": solved,
        rf"Here the \w+ {OFTEN}, and the \w+ {OFTEN}\.": solved,
        r"Leave the equilibrium when you know .*?\.": not bluff.safe(0) and not bluff.safe(1),
        r"That takes no arithmetic, and leaves less to work out\.": has_strikes(screens),
        rf"A call needs to win {N} of the time, and a bluff needs to work {N} of the time\.": (
            lambda price, alpha: (
                shows(price, prices(bluff)["call"][-1]) and shows(alpha, prices(bluff)["bluff"][-1])
            )
        ),
        r"It does not mind being known\. Leave it only when .*?\.": bluff.safe(bluff.solved),
    }


def test_the_toy_strips_show_every_card_that_can_be_there():
    for solution, screens in lessons("river-bet"):
        for name, seat in seats(solution, screens).items():
            screen = screens["river-bet" if name == "bluff" else "river-call"]
            arriving = oracle.arrivals(solution.game, solution.strategy, seat.node, seat.rival.player)
            shown = {band["cards"][0]["name"] for band in screen["toy"]["bands"]}
            assert shown >= {hands[seat.player].name for hands, _ in arriving}
            assert ("unlike the toy game" in screen["moral"][-1]) == (seat.solved == 0)


def test_the_rivers_hands_do_what_is_said_of_them():
    river, (_, screens) = akq.solve("river"), taught("akq")
    made, facing = river.game.tree.decisions
    strength = {hand.name: hand.strength for hands in river.game.ranges for hand in hands}

    def often(node, option):
        return river.strategy[oracle.NAMES[node.player]][node.name][option["key"]][str(node.actions[-1])]

    def equity(node, hand):
        arriving = oracle.arrivals(river.game, river.strategy, node, unconditional=0 if node is made else 1)
        dealt = [each for each in arriving if each[0][node.player].name == hand]
        return oracle.equity(river.game, dealt, node.line, node.player)

    value, check_down, bluff = screens["river-bet"]["options"]
    assert [often(made, each) for each in (value, check_down, bluff)] == pytest.approx([1, 0, 1], abs=0.01)
    assert check_down["reply"].startswith("Yes") and equity(made, bluff["key"]) < 0.1
    assert strength[value["key"]] > strength[check_down["key"]] > strength[bluff["key"]]

    easy_call, catcher, easy_fold = screens["river-call"]["options"]
    assert [often(facing, each) for each in (easy_call, easy_fold)] == pytest.approx([1, 0], abs=0.01)
    assert catcher["reply"].startswith("Yes")
    for hand in catcher["also"]:
        assert max(map(strength.get, bluff["also"])) < strength[hand] < min(map(strength.get, value["also"]))
    assert equity(facing, catcher["key"]) == pytest.approx(oracle.exact(facing.price), abs=0.01)
