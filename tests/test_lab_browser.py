"""The lab's page in a real browser, against a real server."""

import signal
import tomllib
from fractions import Fraction

import pytest
from browsing import copied_link, visit
from lab_page import download, expect_value, field, opened_lab, press
from playwright.sync_api import expect
from serving import LONG, serving

import akq

pytestmark = pytest.mark.browser


def expect_fault_in_view(tab, text):
    """Beside its field, or else in the bar at the foot of the window."""
    expect(tab.locator("form .fault:visible")).to_contain_text(text)
    tab.wait_for_function(
        """(text) => [...document.querySelectorAll(".fault, .fault-bar")].some((each) => {
            const { top, bottom, height } = each.getBoundingClientRect();
            return each.textContent.includes(text) && height > 0 && top >= 0 && bottom <= innerHeight;
        })""",
        arg=text,
    )


def test_typing_solves_and_the_link_and_the_downloads_keep_the_game(lab, tmp_path):
    bets = lab.get_by_label("Hero’s bets")
    bets.fill("1/0")
    expect(lab.locator("[id='fault-hero.bets']")).to_contain_text("divides by zero")
    expect(bets).to_have_attribute("aria-invalid", "true")
    expect(bets).to_be_focused()
    bets.fill("1/4")
    expect_value(lab, "+1/40")
    expect(lab.locator(".fault:visible")).to_have_count(0)

    visit(lab, copied_link(lab))
    expect_value(lab, "+1/40")
    expect(bets).to_have_value("1/4")
    saved = download(lab, "Download game file", tmp_path / "game.toml")
    assert (akq.solve(saved).value, akq.load(saved).name) == (Fraction(1, 40), "The AKQ game")
    page = download(lab, "Download as a page", tmp_path / "page.html")
    assert "bet 1/4" in page.read_text(encoding="utf-8")

    lab.get_by_role("link", name="Lesson").click()
    expect(lab.locator(".numbered")).to_contain_text("or bet 1/4")
    lab.get_by_role("link", name="Lab").click()
    lab.get_by_label("Start from").select_option("Three streets")
    expect_value(lab, "+3/2")
    expect(lab.get_by_role("columnheader", name="May be")).to_be_visible()


def test_the_downloaded_file_keeps_locks_and_words(lab, tmp_path):
    field(lab, "locks").fill("villain K call=0")
    expect_value(lab, "+1/12")
    saved = download(lab, "Download game file", tmp_path / "game.toml")
    entries = tomllib.loads(saved.read_text(encoding="utf-8"))
    assert (entries["about"], entries["source"]) == (akq.load().about, akq.load().source)
    assert akq.solve(saved).value == Fraction(1, 12)


def test_an_arrow_key_on_the_presets_loses_nothing(lab):
    chooser, hands = lab.get_by_label("Start from"), field(lab, "hero.range")
    hands.fill("A, Q:0.5")
    chooser.press("ArrowDown")
    expect(hands).to_have_value("")
    chooser.press("ArrowUp")
    expect(hands).to_have_value("A, Q:0.5")
    chooser.press("ArrowDown")
    press(lab, "Undo")
    expect(hands).to_have_value("A, Q:0.5")
    chooser.select_option("Kuhn poker")
    lab.go_back()
    expect(hands).to_have_value("A, Q:0.5")


def test_typed_work_outlasts_back_new_work_and_a_reload(lab):
    hands = field(lab, "hero.range")
    lab.locator(".move", has_text="bet").click()
    hands.fill("A, Q:0.25")
    lab.go_back()  # before it has been solved, or even written to the address
    expect(hands).to_have_value("")
    expect(lab.get_by_role("button", name="Undo")).to_be_enabled()
    hands.fill("A, K")
    lab.locator(".lab[data-state=solved] .move", has_text="check").last.click()  # which ends Forward
    lab.reload()
    expect(hands).to_have_value("A, K")
    lab.get_by_label("Start from").select_option(index=0)
    expect(hands).to_have_value("A, Q:0.25")
    lab.get_by_label("Start from").select_option(label="Your own game")
    expect(hands).to_have_value("A, K")


def test_another_games_solution_is_never_shown_as_current(lab):
    held = []
    lab.route("**/solve", lambda route: held.append(route))
    lab.locator(".move", has_text="bet").click()
    with lab.expect_request("**/solve"):
        field(lab, "pot").fill("2")
    lab.go_back()
    expect_value(lab, "+1/36")
    with lab.expect_request("**/solve"):
        lab.go_forward()
    expect(field(lab, "pot")).to_have_value("2")
    expect(lab.locator(".lab[data-state=busy] #status")).to_have_text("Solving…")
    expect(lab.locator(".lab-result")).to_have_attribute("inert", "")
    held[-1].continue_()
    expect_value(lab, "+1/20")


def test_a_decision_that_is_still_to_come_says_so_and_then_fills_in(lab):
    held = []
    lab.route("**/decisions", lambda route: held.append(route))
    with lab.expect_request("**/decisions"):
        lab.get_by_label("Start from").select_option("Leduc hold'em")
    expect(lab.locator(".one-hand")).to_contain_text("Finding how far")
    lab.locator(".move", has_text="bet").click()
    expect(lab.locator(".range")).to_contain_text("Working out this decision")
    expect(lab.locator(".one-hand")).to_have_count(0)
    held.pop().continue_()
    lab.unroute("**/decisions")
    expect(lab.locator(".range h2")).to_contain_text("after bet 2")
    expect(lab.get_by_role("columnheader", name="May be")).to_be_visible()
    lab.get_by_role("link", name="Play").click()
    expect(lab.locator(".play")).to_be_visible()


def test_a_linked_game_that_cannot_be_solved_shows_no_other(lab, lab_address):
    visit(lab, f"{lab_address}#game.deck=A+K+Q&game.pot=none")
    expect_fault_in_view(lab, "none")
    expect(lab.locator("#value")).to_have_count(0)
    lab.get_by_role("link", name="Play").click()
    expect(lab.locator("main .fault")).to_contain_text("Pot: ")


def test_a_decision_can_be_drilled(lab):
    lab.get_by_role("navigation", name="Drills").get_by_role("link", name="every hand").click()
    expect(lab.locator(".drilled")).to_have_text("Drill: Hero to act")
    lab.locator(".actions button").first.press("Enter")
    expect(lab.locator(".judged")).to_have_count(1)


def test_what_is_typed_after_a_preset_with_streets_is_played_or_named(lab):
    lab.get_by_label("Start from").select_option("Leduc hold'em")
    expect(field(lab, "street.2.deal")).to_be_visible()
    field(lab, "villain.bets").fill("1")
    expect(lab.locator(".lab[data-state=solved] .move", has_text="bet 1")).to_be_visible()
    expect(lab.locator("[id='remark-villain.bets']")).to_contain_text("Not on street 2")
    lab.get_by_text("Its own betting").first.click()
    field(lab, "street.1.villain.bets").fill("3")
    expect(lab.locator("#status")).to_have_text("Solved without Villain’s bets")
    lab.get_by_text("Streets and public cards").click()
    expect(lab.locator("summary", has_text="Streets and public cards")).to_contain_text(
        "Public card on street 2", use_inner_text=True
    )
    expect(field(lab, "independent")).to_be_visible()


def test_a_presets_words_stay_only_while_they_are_true(lab):
    title, lesson = lab.locator(".lab[data-state=solved] h1"), lab.locator(".overview .lead")
    field(lab, "pot").fill("2")
    expect(lesson).to_have_count(0)
    expect(title).to_have_text("The AKQ game")
    field(lab, "pot").fill("1")
    expect(lesson).to_have_text(akq.load().about)
    field(lab, "deck").fill("A K Q J")
    expect(title).to_have_text("The AKQ game, varied")
    field(lab, "kind").select_option("river")
    for name, text in {"hero.range": "AA, 76s", "villain.range": "QQ"}.items():
        field(lab, name).fill(text)
    expect(title).to_have_text("A poker game")
    lab.get_by_text("Name and notes").click()
    field(lab, "name").fill("Mine")
    field(lab, "about").fill("My lesson")
    field(lab, "board").fill("Ks 9s 5d 4c 3h")
    expect(title).to_have_text("Mine")
    expect(lesson).to_have_text("My lesson")


@pytest.mark.parametrize(("width", "height"), [(1280, 600), (320, 568)])
def test_a_fault_is_in_view_wherever_it_belongs(lab, width, height):
    lab.set_viewport_size({"width": width, "height": height})
    field(lab, "locks").fill("villain K call=1")
    expect(lab.locator(".lock-report")).to_be_attached()
    lab.evaluate("scrollTo(0, 0)")
    field(lab, "deck").fill("A Q J")
    expect_fault_in_view(lab, "villain K call=1")
    lab.get_by_role("button", name="Show").click()
    expect(field(lab, "locks")).to_be_focused()
    expect(lab.locator(".fault-bar")).to_be_hidden()

    field(lab, "locks").fill("")
    for name in ("villain.bets", "hero.raises", "villain.raises"):
        field(lab, name).fill("10%, 20%, 30%, 40%, 50%, 60%")
    field(lab, "max_raises").fill("12")
    expect_fault_in_view(lab, "too large")
    assert lab.evaluate("document.documentElement.scrollWidth") <= width


def test_a_rivers_grid_is_above_the_fold(lab):
    lab.get_by_label("Start from").select_option("A real river")
    expect(lab.locator(".grid")).to_be_in_viewport(ratio=1)


def test_the_lab_carries_on_when_its_server_is_started_again(browser):
    with serving() as (server, client), opened_lab(browser, str(client.base_url)) as lab:
        with lab.expect_request(
            lambda request: request.post_data_json.get("max_raises") == LONG["max_raises"]
        ):
            for name, text in LONG.items():
                field(lab, name).fill(text)
        server.send_signal(signal.SIGINT)
        expect_fault_in_view(lab, "server has stopped")
        assert server.stderr.read() == "akq: stopped.\n"
        lab.get_by_label("Start from").select_option("Kuhn poker")
        expect_fault_in_view(lab, "server has stopped")
        with serving(port=client.base_url.port):
            expect_value(lab, "+1/18")
            expect(lab.locator(".fault:visible")).to_have_count(0)


def test_a_solve_that_failed_can_be_tried_again(lab):
    lab.route(
        "**/solve", lambda route: route.fulfill(status=500, json={"field": "", "message": "No."}), times=1
    )
    field(lab, "pot").fill("2")
    lab.get_by_role("button", name="Try again").click()
    expect_value(lab, "+1/20")


def test_stakes_show_only_the_fields_that_apply_and_last_in_links_and_files(lab, tmp_path):
    lab.get_by_text("Blinds, stacks, rake and prizes").click()
    expect(field(lab, "rake_cap")).to_be_hidden()
    field(lab, "rake").fill("5%")
    expect_value(lab, "−1/580")
    expect(field(lab, "tournament.prizes")).to_be_hidden()
    field(lab, "rake_cap").fill("1/20")
    expect_value(lab, "+1/1160")
    saved = akq.load(download(lab, "Download game file", tmp_path / "game.toml"))
    assert saved == akq.load(rake="5%", rake_cap="1/20")
    visit(lab, copied_link(lab))
    expect_value(lab, "+1/1160")
    field(lab, "rake").fill("")
    expect(field(lab, "rake_cap")).to_be_visible()  # since it still holds something


def test_another_kind_of_deck_keeps_the_betting_and_loses_nothing(lab):
    field(lab, "hero.range").fill("A, Q")
    field(lab, "hero.bets").fill("1")
    field(lab, "kind").select_option("continuous")
    expect_value(lab, "+1/18")
    expect(field(lab, "board")).to_be_hidden()
    expect(lab.locator(".number-line")).to_be_visible()
    press(lab, "Undo")
    expect(field(lab, "hero.range")).to_have_value("A, Q")
    expect(field(lab, "kind")).to_have_value("cards")


def test_a_typed_read_is_exploited_without_taking_the_keyboard(lab):
    field(lab, "reads").press_sequentially("villain fold=+10%")
    expect(lab.locator("[data-figure=gain]")).to_have_text("1/30")
    expect(field(lab, "reads")).to_be_focused()
    visit(lab, copied_link(lab))
    expect(lab.locator("[data-figure=gain]")).to_have_text("1/30")
    lab.get_by_role("button", name="Hero bluffs too little").click()
    expect(field(lab, "reads")).to_have_value("hero bluffs bet=-10%")
    expect(lab.locator(".lab[data-state=solved] .adjusting h3")).to_have_text("Villain, after bet 1/2")
