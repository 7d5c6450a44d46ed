"""The form's controls in a real browser: pickers, the grid, spans, streets and Undo."""

from fractions import Fraction

import pytest
from browsing import copied_link, visit
from lab_page import controls, download, expect_value, field, press
from playwright.sync_api import expect

import akq

pytestmark = pytest.mark.browser

RIVER = "#game.board=Ks+9s+5d+4c+2h&game.hero.bets=1&game.villain.range=QQ&game.hero.range="


def cell(tab, name):
    return controls(tab, "hero.range").locator(f".canvas [title^='{name},']")


def middle(element):
    box = element.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def drag(tab, first, last):
    cell(tab, first).hover()
    tab.mouse.down()
    tab.mouse.move(**middle(cell(tab, last)))
    tab.mouse.up()


def show_range(tab, address, text):
    visit(tab, address + RIVER + text)
    expect(controls(tab, "hero.range").locator(".painter")).to_have_attribute("data-reading", "read")
    controls(tab, "hero.range").locator(".painter").evaluate("(painter) => { painter.open = true }")
    cell(tab, "88").evaluate("(cell) => cell.scrollIntoView({ block: 'center' })")


def saved_game(tab, folder):
    return akq.load(download(tab, "Download game file", folder / "game.toml"))


def test_kuhn_poker_is_made_without_typing(lab):
    deck = controls(lab, "deck")
    press(deck.get_by_role("group", name="Add a card"), "J")
    deck.get_by_role("group", name="Take out a card").get_by_role("button", name="A").dblclick()
    expect(field(lab, "deck")).to_have_value("K Q J")
    expect(field(lab, "hero.raises")).to_be_hidden()
    press(lab, "Pick Villain’s bets")
    press(controls(lab, "villain.bets"), "50%")
    expect_value(lab, "+1/36")  # a half of Kuhn's, with half his pot
    expect(field(lab, "hero.raises")).to_be_visible()
    expect(field(lab, "max_raises")).to_be_hidden()
    press(controls(lab, "hero.range"), "50%")
    cell(lab, "Q").click()
    cell(lab, "J").click()
    cell(lab, "J").click()
    expect(field(lab, "hero.range")).to_have_value("K, Q:0.5")


def test_a_size_is_picked_beside_those_that_were_typed(lab):
    field(lab, "hero.bets").fill("1/3, 33% 75%")
    press(lab, "Pick Hero’s bets")
    for size in ("33%", "150%"):
        press(controls(lab, "hero.bets"), size)
    expect(field(lab, "hero.bets")).to_have_value("1/3, 75%, 150%")


def test_a_board_is_picked_and_stays_a_river_while_it_is_empty(lab, lab_address):
    show_range(lab, lab_address, "AA")
    pack, board = lab.get_by_role("group", name="Pick cards"), field(lab, "board")
    expect(field(lab, "deck")).to_be_hidden()
    pack.get_by_role("button", name="A of hearts").click()
    expect(board).to_have_value("Ks 9s 5d 4c Ah")
    expect(controls(lab, "hero.range")).to_contain_text("3 of 1,081 combos")
    board.fill("")
    expect(lab.locator("#fault-board")).to_contain_text("pick the five")
    lab.reload()
    expect(field(lab, "kind")).to_have_value("river")
    board.fill("10♥ q")
    expect(pack.get_by_role("button", pressed=True)).to_have_count(1)


def test_a_stroke_changes_only_what_it_covers_and_is_one_step(lab, lab_address, tmp_path):
    pasted = "AhKh:0.123456,KK:1/3,QsJs,AsKs:0.7"  # the board blocks the last
    show_range(lab, lab_address, pasted)
    hands = field(lab, "hero.range")
    expect(cell(lab, "AKs")).to_have_attribute("aria-pressed", "mixed")
    press(controls(lab, "hero.range"), "25%")
    drag(lab, "TT", "66")
    expect(hands).to_have_value("KK:1/3, TT-66:0.25, AsKs:0.7, AhKh:0.123456, QsJs")
    weights = {hand.name: hand.weight for hand in saved_game(lab, tmp_path).ranges[0]}
    assert (weights["AhKh"], weights["8s8h"]) == (Fraction("0.123456"), Fraction(1, 4))
    cell(lab, "AKs").click()
    expect(controls(lab, "hero.range")).to_contain_text("The combos of AKs differed")
    for _ in range(2):
        lab.keyboard.press("ControlOrMeta+z")
    expect(hands).to_have_value(pasted)
    lab.keyboard.press("ControlOrMeta+Shift+z")
    expect(cell(lab, "77")).to_have_accessible_name("77, 25%")


def test_the_grid_and_single_combos_are_painted_by_keyboard(lab, lab_address):
    show_range(lab, lab_address, "22")
    cell(lab, "AA").focus()
    for key in ("Space", "ArrowRight", "ArrowRight"):
        lab.keyboard.press(key)
    lab.keyboard.down("Shift")
    for key in ("ArrowRight", "ArrowRight"):
        lab.keyboard.press(key)
    lab.keyboard.up("Shift")
    expect(field(lab, "hero.range")).to_have_value("AA, 22, AQs-ATs")
    press(controls(lab, "hero.range"), "By suit")
    cell(lab, "KQs").press("Enter")
    lab.keyboard.press("Tab")
    lab.keyboard.press("Space")
    expect(field(lab, "hero.range")).to_have_value("AA, 22, AQs-ATs, KhQh")


def test_a_finger_paints_down_a_column_on_a_small_phone(lab_on_a_phone, lab_address):
    phone = lab_on_a_phone
    show_range(phone, lab_address, "22")
    screen = phone.context.new_cdp_session(phone)
    for kind, names in (("Start", ["ATo"]), ("Move", ["A8o"]), ("Move", ["A5o"]), ("End", [])):
        points = [middle(cell(phone, name)) for name in names]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    cell(phone, "88").tap()
    expect(field(phone, "hero.range")).to_have_value("88, 22, ATo-A5o")
    expect(phone.get_by_role("button", name="Undo")).to_be_in_viewport()
    assert phone.evaluate("document.documentElement.scrollWidth") == 320


def test_a_bad_paste_is_never_painted_over(lab, lab_address):
    show_range(lab, lab_address, "AA")
    hands = field(lab, "hero.range")
    hands.fill("AA, top 15%")
    expect(controls(lab, "hero.range")).to_contain_text("until the text below is mended")
    cell(lab, "KK").click(force=True)
    expect(hands).to_have_value("AA, top 15%")
    press(controls(lab, "hero.range"), "Clear")
    expect(lab.locator("[id='fault-hero.range']")).to_contain_text("no hand yet")
    expect(hands).to_have_value("")
    field(lab, "pot").fill("wrong")
    cell(lab, "KK").click()
    expect(hands).to_have_value("KK")


def test_the_catalogues_ranges_are_painted_before_any_solver_answers(lab):
    held = []
    for job in ("readings", "solve"):
        lab.route(f"**/{job}", lambda route: held.append(route))
    lab.get_by_label("Start from").select_option("A real river")
    cell(lab, "33").click()
    cell(lab, "AA").click()
    expect(cell(lab, "33")).to_have_attribute("aria-pressed", "true")
    assert field(lab, "hero.range").input_value().startswith("AKs, A9s, AKo, KK, ")
    for route in held:
        route.abort()


def test_spans_and_their_text_stay_in_step(lab):
    field(lab, "kind").select_option("continuous")
    spans = controls(lab, "hero.range")
    field(lab, "hero.range").fill("top 25%")
    expect(spans.get_by_label("From")).to_have_value("3/4")
    press(spans, "Add a span")
    second = spans.get_by_role("group", name="Span 2")
    second.get_by_label("To").fill("")
    second.get_by_label("To").press_sequentially("1/9")
    second.get_by_label("Weight").fill("50%")
    expect(field(lab, "hero.range")).to_have_value("3/4 to 1, 0 to 1/9:50%")
    press(spans, "Remove Span 1")
    expect(spans.get_by_label("To", exact=True)).to_have_value("1/9")


def test_streets_and_outcomes_are_added_and_removed(lab, tmp_path):
    lab.get_by_text("Streets and public cards").click()
    lab.get_by_role("button", name="Add a street").click()
    lab.get_by_role("button", name="Add a street").click()
    field(lab, "street.3.deal").select_option("outcomes")
    press(lab, "Add an outcome")
    field(lab, "street.3.outcome.3.order").fill("A=K Q")
    press(lab, "Remove Outcome 1")
    lab.get_by_text("Its own betting").last.click()
    field(lab, "street.3.hero.bets").fill("none")
    field(lab, "street.3.villain.bets").fill("1")
    lab.get_by_role("button", name="Remove Street 2").dblclick()
    visit(lab, copied_link(lab))
    outcomes = [
        {"name": "card2", "chance": "1/2", "order": "Q A K"},
        {"name": "card3", "chance": "1/2", "order": "A=K Q"},
    ]
    streets = [{"hero": {"bets": ["1/2"]}}, {"deal": outcomes, "villain": {"bets": [1]}}]
    assert saved_game(lab, tmp_path).streets == akq.build(deck="A K Q", street=streets).streets
    field(lab, "street.2.outcome.1.chance").fill("1/3")
    expect(lab.locator("[id='fault-street.2.deal']")).to_contain_text("add up to 5/6")


def test_undo_takes_back_a_burst_of_typing_and_outlasts_a_reload(lab):
    hands = field(lab, "hero.range")
    lab.evaluate("performance.now = () => 0")  # however slowly the keys come
    hands.press_sequentially("A, Q")
    field(lab, "kind").select_option("holdem")
    lab.reload()
    press(lab, "Undo")
    expect(hands).to_have_value("A, Q")
    hands.press("ControlOrMeta+z")
    expect(hands).to_have_value("")
    expect(lab.locator(".lab h1")).to_have_text("The AKQ game")
    press(lab, "Redo")
    field(lab, "pot").fill("2")
    expect(lab.get_by_role("button", name="Redo")).to_be_disabled()
