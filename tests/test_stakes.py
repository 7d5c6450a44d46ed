"""Rake, prizes, blinds and barred actions: the trees that they grow, and what each ending pays."""

from fractions import Fraction as F

import oracle
import pytest
from examples import random_seats, random_stakes, varied_game

import akq
from akq.model.evaluation import Evaluation
from akq.model.icm import prize_equities
from akq.model.numbers import figure, rational
from akq.model.strategy import even_profile
from akq.questions.nested import nested


def blinds(stack=10, hero=(), villain=(), **keys):
    seats = {"hero": {"blind": "1/2", **dict(hero)}, "villain": {"blind": 1, **dict(villain)}}
    return akq.build(deck="A K Q", stack=stack, **seats, **keys)


def choices(game):
    return {(node.player, node.name): [str(each) for each in node.actions] for node in game.tree.decisions}


def test_prize_equities_of_a_known_table():
    stacks, prizes = (list(map(rational, each)) for each in ([5000, 3000, 2000], [50, 30, 20]))
    assert prize_equities(stacks, prizes) == [F(1075, 28), F(131, 4), F(202, 7)]


@pytest.mark.parametrize(("hero", "villain", "takes"), [("A", "K", 57), ("A", "A", F(57, 2))])
def test_rake_comes_out_of_the_pot_that_is_won(hero, villain, takes):
    """The figures are those of postflop-solver's tests."""
    game = akq.build(
        deck="A A K", pot=60, rake="5%", rake_cap=10, hero={"range": hero}, villain={"range": villain}
    )
    assert Evaluation(game.tree, {}).value + 30 == takes


@pytest.mark.parametrize("seed", range(60))
def test_each_player_is_paid_what_the_oracle_counts(seed):
    game = varied_game(seed, *[(random_stakes,), (random_seats,), (random_seats, random_stakes)][seed % 3])
    played = Evaluation(game.tree, even_profile(game.tree, {}, exact=True))
    strategy = nested(game, played.profile, figure)
    assert [played.value_to(player) for player in (0, 1)] == [
        oracle.value(game, strategy, each) for each in (0, 1)
    ]
    assert played.exploitability({}) == oracle.exploitability(game, strategy)
    for node in game.tree.decisions:
        assert (list(node.stakes), node.player) == oracle.chips_put_in(game, node.line)
    assert akq.build(**game.to_json()) == game


def test_a_limp_leaves_the_big_blind_an_option_and_later_streets_their_order():
    game = blinds(hero={"raises": ["3x"]}, villain={"bets": [1]}, streets=2)
    assert (
        choices(game).items()
        >= {
            (0, "start"): ["fold", "call", "raise to 3"],
            (1, "call"): ["check", "raise to 2"],
            (0, "call, raise to 2"): ["fold", "call"],
            (1, "call, check"): ["check", "bet 1"],
            (1, "raise to 3"): ["fold", "call"],
        }.items()
    )


@pytest.mark.parametrize("sizes", ["bets", "raises"])
def test_jam_or_fold(sizes):
    game = blinds(hero={sizes: ["all-in"], "never": ["limp"]}, villain={"stack": 4})
    assert choices(game) == {(0, "start"): ["fold", "raise to 4"], (1, "raise to 4"): ["fold", "call"]}


def test_a_short_stack_caps_the_big_blind():
    game = blinds(hero={"stack": "3/4", "never": ["limp"]})
    assert (choices(game), game.pot) == ({(0, "start"): ["fold", "call"]}, F(5, 4))


def test_never_checking_and_never_folding():
    game = akq.build(deck="A K Q", villain={"bets": [1], "never": ["check"]}, hero={"never": ["fold"]})
    assert choices(game) == {(1, "start"): ["fold", "bet 1"]}
    assert [node.name for node in game.tree.endings] == ["fold", "bet 1, call"]


def test_stripped_down_poker():
    """Reiley and others: bluffs 1/3, calls 2/3."""
    villain = {"range": "A, Q", "bets": [1], "never": ["check"]}
    solution = akq.solve(akq.build(deck="A K Q", pot=2, hero={"range": "K"}, villain=villain))
    assert solution.value == F(-1, 3)
    assert solution.strategy["villain"]["start"]["Q"]["bet 1"] == F(1, 3)
    assert solution.strategy["hero"]["bet 1"]["K"]["call"] == F(2, 3)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("rake=101%", "rake: must be less than 100%"),
        ("rake=5", 'rake: .* Write it like "5%"'),
        ("rake_cap=3", "rake_cap: caps a rake"),
        ("rake=5% stack=9 tournament.prizes=[2,1]", "rake: a tournament's pots are not raked"),
        ("tournament.prizes=[2,1]", "stack: a tournament needs"),
        ("stack=9 tournament.prizes=[3,2,1]", "tournament.prizes: there are 3 prizes for 2 players"),
        ("stack=9 tournament.prizes=65/35", "tournament.prizes: '65/35' could be a fraction"),
        ("stack=9 tournament.prizes=[1,2]", "tournament.prizes: a later place pays more"),
        (
            "stack=9 tournament.prizes=[4,3,2,1] tournament.others=" + str([5] * 17).replace(" ", ""),
            "too many",
        ),
        ("stack=1 hero.blind=2", "hero.blind: .* above the stack"),
        ("villain.never=check,fold", "villain.never: this leaves Villain with no action"),
        ("hero.never=bluff", "hero.never: unknown action"),
        ("hero.bts=1", "Did you mean 'bets'"),
        ("pot", "write KEY=VALUE"),
    ],
)
def test_bad_input_names_the_key(settings, message):
    with pytest.raises(akq.InputError, match=message):
        akq.load(set=settings.split())


def test_overrides(run):
    options = "--raise 100% --streets 2 --set hero.bets=75% --set independent=true --set villain.stack=9"
    game = run("solve", *options.split(), "--json").json["game"]
    assert (game["streets"], game["independent"], game["hero"]["bets"]) == (2, True, ["75%"])
    assert game["villain"] == {"range": "A, K, Q", "bets": [], "raises": ["100%"], "stack": "9"}
    assert akq.load(akq.build(**game), stack=20).stack == 20
    assert akq.load("leduc", set="street.2.hero.bets=8").to_json()["street"][1]["hero"]["bets"] == ["8"]
    assert akq.load(rake="5%", rake_cap=3).rake == (F(1, 20), 3)


def test_the_summary_names_a_bet_that_is_forced():
    game = akq.build(deck="A K Q", hero={"bets": [1], "never": ["check", "fold"]})
    assert "Hero must bet 1, and never checks or folds" in str(akq.solve(game))
