"""The lab's Sweep tab, under `akq serve`."""

import json

import pytest
from browsing import copied_link, visit
from lab_page import SMALL_PHONE, expect_value, field, opened_lab, press
from playwright.sync_api import expect

import akq
from akq.web.lab.form import write_form
from akq.web.lab.jobs import answer


def swept(game="akq", **asked):
    status, body = answer("sweep", {**write_form(akq.load(game)), **asked})
    return status, json.loads(body)


def test_the_curve_is_the_formula_and_its_peak_is_marked():
    curve = swept(vary="hero.bets")[1]["curve"]
    for size, value in (point for line in curve["lines"] for point in line):
        assert value == pytest.approx(max(size * (1 - size) / (6 * (1 + size)), 0))
        assert curve["x"]["low"] <= size <= curve["x"]["high"]
    assert curve["best"]["at"] == pytest.approx([2**0.5 - 1, 1 / 2 - 2**0.5 / 3])


def test_a_numerical_curve_has_only_points_that_were_solved():
    game = akq.load("akq").with_locks(["villain K call=1/2"])
    curve = swept(game, vary="pot")[1]["curve"]
    assert curve["dotted"]
    assert curve["lines"] == [list(map(list, akq.sweep(game, "pot").curve))]


def test_values_may_hold_commas_or_be_none():
    _, data = swept(vary="hero.bets", values="1/4; 1/4, 1/2; none;")
    [rows] = [block["table"]["rows"] for block in data["blocks"] if "table" in block]
    assert [row[:2] for row in rows] == [["1/4", "1/40"], ["1/4, 1/2", "1/36"], ["none", "0"]]
    assert data["command"] == "akq sweep game.toml --vary hero.bets --values 1/4 '1/4, 1/2' ''"


@pytest.mark.parametrize("vary", ["hero", " villain ", "hero.range"])
def test_a_value_never_names_a_file(tmp_path, vary):
    (tmp_path / "range.txt").write_text("A, Q")
    assert swept(vary=vary, values="A, Q")[0] == 200
    assert swept(vary=vary, values=str(tmp_path / "range.txt"))[0] == 422


@pytest.mark.browser
def test_a_sweep_follows_the_form_and_is_in_the_link(browser, lab_address):
    with opened_lab(browser, lab_address, SMALL_PHONE) as tab:
        tab.get_by_role("link", name="Sweep").click()
        press(tab, "Hero’s bet size")
        expect(tab.locator(".swept")).to_contain_text("B(1-B)/(6(1+B))", timeout=30_000)
        field(tab, "pot").fill("2")
        expect(tab.locator(".swept")).to_contain_text("B(2-B)/(6(2+B))", timeout=30_000)
        assert tab.evaluate("document.documentElement.scrollWidth") == SMALL_PHONE["viewport"]["width"]
        field(tab, "vary").fill("<b>pot")
        field(tab, "vary").press("Enter")
        expect(tab.locator(".swept .fault")).to_contain_text("'<b>pot' is not a number that can be x")
        field(tab, "vary").fill("hero.bets")
        field(tab, "values").fill("1/2; 1")
        press(tab, "Sweep")
        visit(tab, copied_link(tab))
        expect(tab.locator(".swept")).to_contain_text("Best for Hero: '1'.", timeout=30_000)
        tab.get_by_role("link", name="Lab", exact=True).click()
        expect_value(tab, "+1/20")
