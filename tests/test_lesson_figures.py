"""A lesson's figures against the oracle, and the arithmetic and words that they are used in."""

import random
from fractions import Fraction

import oracle
import pytest
from examples import random_game
from oracle import NAMES, exact

import akq
from akq.web.lesson.scene import Stage
from akq.web.lesson.versions import Versions


def scene(game="akq", figures=None, **versions):
    return Stage(Versions(akq.solve(game), akq.load), versions, figures or {}).scene("usual")


def amount(at, figure):
    return exact(at.figure(figure).amount)


def mass(dealt):
    return sum(chance for _, chance in dealt)


def holding(dealt, player, name):
    return [each for each in dealt if each[0][player].name == name]


@pytest.mark.parametrize("seed", range(30))
def test_measures_of_a_spot_agree_with_dealing_every_pair(seed):
    rng, game = random.Random(seed), random_game(seed)
    at, strategy = scene(game), akq.solve(game).strategy
    assert amount(at, "value(villain)") == oracle.value(game, strategy, 1)
    for node in rng.sample(game.tree.decisions, min(6, len(game.tree.decisions))):
        player, everyone = node.player, oracle.arrivals(game, strategy, node)
        assert amount(at, f"chance({node.name})") == mass(everyone)
        assert amount(at, f"pot({node.name})") == sum(oracle.chips_put_in(game, node.line)[0])
        if not everyone:
            continue
        hands, _ = rng.choice(everyone)
        own, rival = hands[player].name, hands[1 - player].name
        action = rng.randrange(len(node.actions))
        after = game.tree.after(node, action)
        for against, dealt in (("", everyone), (f" against {rival}", holding(everyone, 1 - player, rival))):
            where = f"after {node.name}{against}"
            spot = f"{NAMES[player]} {own} {node.actions[action]} {where}"
            mine, taken = holding(dealt, player, own), oracle.taking(game, strategy, node, action, dealt)
            whole_range = f"frequency({NAMES[player]} {node.actions[action]} {where})"
            assert amount(at, whole_range) == mass(taken) / mass(dealt)
            assert amount(at, f"chance({spot})") == mass(holding(taken, player, own))
            assert amount(at, f"share({NAMES[player]} {own} {where})") == mass(mine) / mass(dealt)
            assert amount(at, f"ev({spot})") == oracle.walk(game, strategy, after, mine, None, player) / mass(
                mine
            )
            equity = oracle.equity(game, mine, node.line, player)
            assert amount(at, f"equity({NAMES[player]} {own} {where})") == equity
            if taken:
                assert amount(at, f"share({spot})") == mass(holding(taken, player, own)) / mass(taken)


@pytest.mark.parametrize("bluff", ["0", "1/5", "1/3", "1"])
def test_a_version_plays_and_replies_as_grading_does(bluff):
    rule = f"hero Q bet={bluff}"
    at = scene(held={"play": rule}, answered={"play": rule, "reply": "villain"})
    leak = akq.grade(play=rule).leak["hero"]
    assert amount(at, "held.leak(hero)") == leak
    assert amount(at, "held.value(hero)") == Fraction(1, 36)
    assert amount(at, "answered.value(hero)") == amount(at, "held.guarantee(hero)") == Fraction(1, 36) - leak


@pytest.mark.parametrize(
    ("game", "figure", "known"),
    [
        ("akq", "read.gain(hero)", "1/120"),
        ("akq", "read.frequency(hero Q bet)", "1/2"),
        ("akq", "raked.frequency(hero Q bet)", "5/14"),
        ("akq", "raked.wins(hero after bet, call)", "9/10"),
        ("akq", "raked.loses(hero after bet, call)", "1"),
        ("akq", "other.value(hero)", "1/18"),
        ("akq", "halved.bet(bet)", "1/4"),
        ("kuhn", "highest(villain J bet) + lowest(villain Q call)", "2/3"),
        ("zero-one", "top(hero bluffs bet)", "1/9"),
        ("zero-one", "bottom(villain call)", "5/9"),
        ("zero-one", "equity(hero 7/9 after bet, call)", "1/2"),
        ("river-blockers", "combos(villain flush)", "7"),
        ("river-blockers", "combos(villain flush against AhQd)", "2"),
        ("jam-or-fold", "combos(hero AK, QQ)", "22"),
        ("bubble", "stack(hero) + choices(start)", "12"),
    ],
)
def test_known_figures(game, figure, known):
    versions = {
        "read": {"read": "villain fold=+10%", "risk": "1/36"},
        "raked": {"rake": "5%"},
        "other": {"game": "kuhn"},
        "halved": {"set": {"hero": {"bets": "{bet(bet) / 2}"}}},
    }
    assert amount(scene(game, **versions), figure) == Fraction(known)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("{b}, {b:%}, {b:whole %}, {b:odds}, {b : decimal}", "1/3, 33.3%, 33%, 2 to 1, 0.333"),
        ("{value(villain)} {value(hero):signed} {1 / b:words}", "−1/36 +1/36 three"),
        ("{bet(bet) / pot(bet, call)} is {bet(bet) ÷ pot(bet, call):fraction}", "25% is 1/4"),
        ("{300 × b} of {52}, {{b}}, A5s on a 2h", "100 of 52, {b}, A5s on a 2h"),
        ("{max(b, 1 − b)} {abs(-b)} {FREQUENCY( Hero  q  bets )}", "2/3 1/3 1/3"),
    ],
)
def test_figures_in_words(typed, shown):
    assert scene(figures={"b": "frequency(hero Q bet)"}).words(typed) == shown


@pytest.mark.parametrize(
    ("fact", "truth"),
    [
        ("0 < b = 1/3 ≤ 50%", True),
        ("b = 0.3333", False),
        ("b > 1/2 or b != 1/2 and b >= 1/3", True),
        ("b > 0 and (b = 1 or b = 2)", False),
    ],
)
def test_facts_are_exact(fact, truth):
    assert scene(figures={"b": "frequency(hero Q bet)"}).holds(fact) is truth


@pytest.mark.parametrize(
    "code",
    [
        "__import__('os').system('true')",
        "open('x', 'w')",
        "b.__class__",
        "(lambda: 1)()",
        "9 ** 9 ** 9",
        "[b for b in (1, 2)]",
        "'text' * 9",
        "b if b else b",
        "(" * 150 + "1",
        "1+" * 300 + "1",
        "loop",
        "n19",
    ],
)
def test_nothing_is_run_and_nothing_runs_away(code):
    squares = {"n0": "123456789/7", **{f"n{n + 1}": f"n{n} * n{n}" for n in range(19)}}
    with pytest.raises(akq.InputError):
        scene(figures={"b": "1", "loop": "loop + 1", **squares}).figure(code)
