"""Hold'em before the flop: the table of showdowns, the charts, and real cards."""

from fractions import Fraction as F

import numpy as np
import oracle
import pytest
import runouts
import treys
from examples import STARTING_HANDS, random_preflop, random_seats, random_stakes, varied_game

import akq
from akq.analysis.dealer import Dealer
from akq.model.holdem import CARDS, class_name
from akq.model.preflop import BOARDS, CLASSES, showdowns

LIMPS = {"hero.never": [], "villain.raises": "all-in"}


def counts(hero, villain):
    ours, theirs = CLASSES.index(hero), CLASSES.index(villain)
    _, wins, ties = showdowns()
    return [wins[ours, theirs], ties[ours, theirs], wins[theirs, ours]]


def share_of_combos(rows, action):
    return float(sum(len(runouts.combos(hand)) * row[action] for hand, row in rows.items()) / 1326)


@pytest.mark.parametrize(
    ("hero", "villain", "equity"), [("AA", "KK", 81.946), ("AKs", "QQ", 46.049), ("AKo", "22", 47.351)]
)
def test_known_equities(hero, villain, equity):
    game = akq.build(deck="holdem", pot=100, hero={"range": hero}, villain={"range": villain})
    assert round(50 + float(akq.solve(game).value), 3) == equity


@pytest.mark.parametrize("hero", STARTING_HANDS)
def test_the_table_agrees_with_dealing_every_board(hero):
    for villain in STARTING_HANDS:
        assert counts(hero, villain) == runouts.showdowns(hero, villain)


def test_the_table_counts_every_deal_and_the_blocking_groups_agree():
    deals, _, ties = showdowns()
    assert deals.sum() == 1326 * 1225
    assert (ties > 0).all()
    assert (ties < BOARDS * deals).all()
    matchup = akq.load("jam-or-fold").tree.matchups[0]
    hero, villain = matchup.sides
    shared = hero.groups[:, None, :, None] == villain.groups[None, :, None, :]
    by_groups = (shared * matchup.float_shares[hero.groups][:, None, :, None]).sum(axis=(2, 3))
    assert by_groups == pytest.approx(matchup.table.sum(axis=0) * float(matchup.unit))


@pytest.mark.parametrize(
    ("stack", "jams", "calls", "value"), [(10, 58.3, 37.4, -0.045370753), (5, 71.5, 62.1, 0.056200670)]
)
def test_known_charts(stack, jams, calls, value):
    solution, jam = akq.solve(akq.load("jam-or-fold", stack=stack)), f"raise to {stack}"
    assert (solution.exact, solution.exploitability, round(float(solution.value), 9)) == (True, 0, value)
    assert round(100 * share_of_combos(solution.strategy["hero"]["start"], jam), 1) == jams
    assert round(100 * share_of_combos(solution.strategy["villain"][jam], "call"), 1) == calls


def test_only_two_hands_mix_at_ten_blinds():
    strategy = akq.solve("jam-or-fold").strategy
    rows = [*strategy["hero"]["start"].items(), *strategy["villain"]["raise to 10"].items()]
    assert [hand for hand, row in rows if 0 < row["fold"] < 1] == ["43s", "Q6s"]


@pytest.mark.parametrize("seed", range(24))
def test_random_games_against_the_oracle(seed):
    kinds = [(), (random_stakes,), (random_seats,), (random_seats, random_stakes)][seed % 4]
    game = varied_game(seed, *kinds, base=random_preflop)
    solution = akq.solve(game)
    strategy = solution.strategy
    assert oracle.exploitability(game, strategy) == 0
    assert list(solution.values.values()) == [oracle.value(game, strategy, player) for player in (0, 1)]
    first = game.tree.decisions[0]
    for hand, evs in solution.ev[oracle.NAMES[first.player]][first.name].items():
        assert evs == {action: oracle.ev(game, strategy, first, hand, action) for action in evs}
    dealt = oracle.arrivals(game, strategy, first)
    assert solution.study.equity(1, first) == oracle.equity(game, dealt, first.line, 1)
    assert akq.build(**game.to_json()) == game


@pytest.mark.parametrize("seed", range(8))
def test_the_fast_method_is_as_close_as_it_says(seed):
    game = varied_game(seed, *[(), (random_stakes,)][seed % 2], base=random_preflop)
    solution = akq.solve(game, method="fast")
    assert solution.exploitability <= 1e-4 * game.tree.pot
    assert oracle.exploitability(game, solution.strategy) == pytest.approx(solution.exploitability, abs=1e-9)


def test_a_large_tree_takes_the_fast_method_and_a_huge_one_is_refused():
    sizes = {f"{player}.raises": "2.5x, 4x, all-in" for player in ("hero", "villain")}
    game = akq.load("jam-or-fold", stack=100, set={**sizes, "max_raises": 5})
    solution = akq.solve(game, accuracy="0.1%")
    assert solution.method == "fast"
    assert solution.exploitability <= 1e-3 * game.pot
    with pytest.raises(akq.InputError, match=r"^method: .* pairs of hands x nodes, and the limit"):
        akq.solve(game, method="exact")
    with pytest.raises(akq.InputError, match="more than 2,625 nodes"):
        akq.load(game, stack=10**6, set={"max_raises": 11})


def test_the_whole_game_with_a_limp_or_prizes_is_exact():
    jam_or_fold, limps = (akq.solve(akq.load("jam-or-fold", set=settings)) for settings in ({}, LIMPS))
    assert (limps.exact, limps.exploitability) == (True, 0)
    assert (
        limps.value > jam_or_fold.value
    )  # Villain's reply to a jam is as it was, and Hero has one more option
    bubble = {"tournament.prizes": [65, 35], "tournament.others": [10]}
    solution = akq.solve(akq.load("jam-or-fold", set=bubble))
    assert (solution.exact, solution.exploitability) == (True, 0)
    assert share_of_combos(solution.strategy["villain"]["raise to 10"], "call") < 0.3


def test_against_a_jam_locked_to_any_two_a_call_needs_its_pot_odds():
    solution = akq.solve("jam-or-fold", locks=["hero * fold=0", "villain QQ+ call=1/2"])
    deals, wins, ties = (each.sum(axis=1).tolist() for each in showdowns())
    for at, hand in enumerate(CLASSES):
        equity = F(2 * wins[at] + ties[at], 2 * BOARDS * deals[at])
        expected = F(1, 2) if hand in ("AA", "KK", "QQ") else int(equity > F(9, 20))
        assert solution.strategy["villain"]["raise to 10"][hand]["call"] == expected


def test_the_chart_counts_combos(run):
    words = run("solve", "jam-or-fold").words
    assert "Hero may fold or raise to 10 · Villain may fold or call" in words
    assert "By combos: 41.7% fold, 58.3% raise to 10. Mixed: 43s (28.9% fold, 71.1% raise to 10)." in words
    assert "By combos: 62.6% fold, 37.4% call. Other shares also allow" in words
    assert "no more bets" not in words
    assert "all five cards are dealt with no more bets" in str(akq.load("jam-or-fold", set=LIMPS))
    assert "never a bet" not in str(akq.load("jam-or-fold", set=LIMPS))  # a limp may be raised


def test_real_cards_are_dealt_and_ranked_as_treys_ranks_them():
    game, rng = akq.load("jam-or-fold", hero="AA,AKs,76s", villain="AA,AKo,77"), np.random.default_rng(1)
    dealer, evaluator = Dealer(game), treys.Evaluator()
    hands = dealer.hands(rng, 2000)
    runout = dealer.run_out(rng, hands)
    for deal, result in enumerate(runout.results()):
        holes, board = [cards[deal].tolist() for cards in runout.holes], runout.board[deal].tolist()
        assert len({*holes[0], *holes[1], *board}) == 9
        assert list(map(class_name, holes)) == [game.ranges[each][hands[each][deal]].name for each in (0, 1)]
        hero, villain = (
            evaluator.evaluate([treys.Card.new(CARDS[card]) for card in hole + board], []) for hole in holes
        )
        assert result == 1 + np.sign(hero - villain)
    aces_against_aces = np.mean((hands[0] == 0) & (hands[1] == 0))
    assert aces_against_aces == pytest.approx(float(oracle.deals(game)[0][1]), abs=0.01)


@pytest.mark.parametrize("deck", ["Texas Hold’em", "no-limit hold em", "NL holdem"])
def test_the_deck_may_have_its_full_name(deck):
    assert akq.load("jam-or-fold", deck=deck).to_json()["deck"] == "holdem"


def test_ranges_take_holdem_notation():
    game = akq.load("jam-or-fold", hero="QQ+, AK:0.5, [25]T9s[/25]", deck="Hold'em")
    weights = {hand.name: hand.weight for hand in game.ranges[0]}
    assert weights == {"AA": 1, "KK": 1, "QQ": 1, "AKs": F(1, 2), "AKo": F(1, 2), "T9s": F(1, 4)}
    assert game.to_json()["deck"] == "holdem"


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"board": "Ks 9s 5d 4c 2h"}, "^board: .* before the flop"),
        ({"streets": 2}, "^streets: .* one street"),
        ({"street": [{}, {}]}, "^street: .* one street"),
        ({"street": [{"deal": "deck"}]}, "^street 1: deal: .* Remove the deal"),
        ({"street": [{"deal": [{"name": "x", "chance": 1, "order": "A"}]}]}, "^street 1: deal: "),
        ({"independent": True}, "^independent: "),
        ({"hero": {"range": "QQ+, AhKh"}}, "^hero.range: 'AhKh' names suits.* Write AKs"),
        ({"villain": {"range": "AA, AsAh:0"}}, "^villain.range: 'AsAh' names suits"),
        ({"locks": ["hero 7h2c fold=1"], "villain": {"bets": [1]}}, "'7h2c' names suits.* Write 72o"),
    ],
)
def test_bad_input_names_the_key(keys, message):
    with pytest.raises(akq.InputError, match=message):
        akq.build(deck="holdem", **keys)


def test_practice_shows_real_cards_and_pays_the_better_hand():
    trainer, evaluator = akq.play("jam-or-fold", seat="villain", hands=40, seed=1), treys.Evaluator()
    while spot := trainer.spot():
        assert (spot.combo[:2], spot.combo[2:]) in runouts.combos(spot.hand)
        assert not spot.board
        result = trainer.act("call").result
        own, theirs = (
            evaluator.evaluate([treys.Card.new(card) for card in (combo[:2], combo[2:], *result.board)], [])
            for combo in (spot.combo, result.shown_combo)
        )
        assert result.net == 10 * np.sign(theirs - own)
        assert (
            f"shows {result.shown_combo} ({result.shown}). The board comes {' '.join(result.board)}"
            in result.told
        )
    folded = [result for result in trainer.results if not result.shown]
    assert {(result.shown_combo, result.board) for result in folded} == {(None, ())}


def test_a_grade_names_the_classes_that_would_change(run):
    words = run("grade", "jam-or-fold", "--play", "villain 22,A2o,K5o-K9o call=0").words
    assert "65o,54o: raise to 10 0% 100%" in words
