"""The lesson's figures in games whose answers are known."""

import json
import re
from fractions import Fraction

import pytest

import akq
from akq.web.lesson import lesson


def screens(game="akq", **overrides):
    return {screen["id"]: screen for screen in lesson(akq.solve(akq.load(game, **overrides)))}


def number(text):
    return Fraction(text.replace("−", "-").removesuffix(" a hand"))


@pytest.mark.parametrize("bet", [Fraction(1, 3), Fraction(1, 2), Fraction(1), Fraction(2)])
def test_the_sliders_and_the_map_follow_the_known_formula(bet):
    def value(b, c):
        return (b * (1 - bet) + c * bet - b * c * (1 + bet)) / 6

    found = screens(bet=bet)
    for stop in found["bluff"]["stops"]:
        b = Fraction(stop["key"])
        assert number(stop["worst"]) == pytest.approx(min(value(b, 0), value(b, 1)), abs=6e-4)
        calling = (b * (bet + Fraction(1, 2)) - (bet + Fraction(1, 2))) / (1 + b)
        assert [number(ev) for ev in stop["evs"].values()] == pytest.approx([-0.5, calling], abs=6e-4)
    for stop in found["call"]["stops"]:
        c = Fraction(stop["key"])
        assert number(stop["worst"]) == pytest.approx(-max(value(0, c), value(1, c)), abs=6e-4)
    surface = found["surface"]
    for bluff, row in list(zip(found["bluff"]["stops"], surface["cells"], strict=True))[::7]:
        for call, cell in zip(found["call"]["stops"], row, strict=True):
            won, reading = value(bluff["at"], call["at"]), surface["readings"][cell]
            assert [number(reading["bluff"]), number(reading["call"])] == pytest.approx([won, -won], abs=6e-4)
    assert ("pot odds" in " ".join(found["bluff"]["moral"])) == (bet < 1)


def test_the_size_screen_has_the_known_formulas_peak_and_end():
    size = screens()["size"]
    assert size["formulas"] == [
        {"bluff": ["B", "1 + B"], "call": ["1 − B", "1 + B"], "value": ["B(1 − B)", "6(1 + B)"]},
        {"bluff": ["0"], "call": ["0"], "value": ["0"]},
    ]
    assert [flag["label"] for flag in size["flags"]] == ["best: √2 − 1", "nothing from 1"]
    assert [size["stops"][flag["stop"]]["label"] for flag in size["flags"]] == ["0.414", "1.000"]
    for stop in size["stops"]:
        bet = stop["at"]
        expected = [bet / (1 + bet), (1 - bet) / (1 + bet), bet * (1 - bet) / (6 + 6 * bet)]
        assert list(stop["heights"].values()) == pytest.approx(expected if bet < 1 else [0, 0, 0], abs=1e-4)


def test_the_exploit_and_its_risk_agree_with_locking_and_grading():
    always = screens()["exploit"]["options"][-1]["results"]
    assert number(always["unnoticed"]["label"]) == akq.solve(locks="villain K call=0").value
    leak = akq.grade(play="hero Q bet=1").leak["hero"]
    assert number(always["noticed"]["label"]) == akq.solve().value - leak


def test_the_lesson_follows_the_structure_and_not_the_names():
    renamed = screens(deck="nuts middle air", pot=60, bet="1/3")
    assert list(renamed) == list(screens())
    assert renamed["bluff"]["label"] == "You bluff with the air"
    toy_screens = [screen for name, screen in renamed.items() if not name.startswith("river")]
    assert not re.search(r"\b(ace|king|queen)\b", json.dumps(toy_screens))
    assert screens({"deck": "A K Q", "villain": {"bets": [1]}})["call"]["lead"].count("Villain") == 1
    assert "exploit" not in screens(bet=2)
    assert screens("kuhn")["bluff"]["lead"].startswith("You are Hero.")
    assert screens("leduc") == screens("river") == {}


def test_a_safe_frequency_is_safe_against_every_hand():
    """In the four-card game the king's reply alone would let the jack bluff as often as it liked."""
    found = screens("akqj")
    assert [stop["key"] for stop in found["bluff"]["stops"] if stop["zone"] == "safe"] == ["1/3"]
    assert found["surface"]["dials"]["bluff"]["leaks"]["high"] == "Villain gains by calling with the queen."


@pytest.mark.parametrize("bet", [1, 2])
def test_a_bet_too_large_to_bluff_with_is_taught_as_that(bet):
    found = screens(bet=bet)
    assert found["start"]["title"] == "Should you bluff?"
    assert found["left"]["options"][0]["reply"].startswith("Yes")
    for name in ("river-bet", "river-call"):
        assert [band["cards"][0]["name"] for band in found[name]["toy"]["bands"]] == ["A", "K", "Q"]
        assert "unlike the toy game" in found[name]["moral"][-1]


def test_a_peak_too_slight_to_see_gets_a_close_up_and_more_digits():
    assert screens()["bluff"]["closeUp"] is screens()["call"]["closeUp"] is None
    for screen in map(screens(bet="0.01").get, ("bluff", "call")):
        peak, axes = screen["stops"][screen["mark"]], screen["closeUp"]
        assert axes["x"]["low"] < peak["at"] < axes["x"]["high"] < axes["x"]["low"] + 0.05
        assert peak["worst"] not in (screen["stops"][0]["worst"], screen["stops"][-1]["worst"])
        for stop in screen["stops"]:
            assert (stop["evs"]["passive"] == stop["evs"]["active"]) == (stop["reply"] == "either")
