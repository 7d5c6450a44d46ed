"""The page's main paths in Firefox, opened from disk."""

import pytest
from firefox import ARROW_RIGHT, eventually, firefox
from lab_page import LINKS, pasted_range

import akq
from akq.web.lesson import lesson
from akq.web.lesson.course import chapter

pytestmark = pytest.mark.firefox


@pytest.fixture(scope="module")
def window(tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("profile")) as opened:
        opened.send("SetWindowRect", width=1280, height=900)
        yield opened


@pytest.fixture(scope="module")
def show(window, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    pages = {name: akq.page(name, folder / f"{name}.html").as_uri() for name in ("akq", "river", "zero-one")}
    return lambda fragment="", game="akq": window.visit(f"{pages[game]}#{fragment}")


def test_the_lesson_runs_from_start_to_finish(window, show):
    show()
    for screen in lesson(akq.solve(), chapter("akq")):
        if screen.get("extra"):
            continue
        assert window.text("main h1") == screen["title"]
        if "options" in screen:
            window.click(".choice:last-child")
        if screen["kind"] in ("strike", "slide"):
            window.click(".outro button.quiet")
        told = [screen["options"][-1]["reply"]] if "options" in screen else []
        shown = window.text("main article")
        assert [text for text in (*told, *screen.get("moral", [])) if text not in shown] == []
        assert window.evaluate("document.documentElement.scrollWidth <= innerWidth")
        window.click(".pager > a:last-child")
    assert window.text("main h1") == "Why bluff?"
    assert "guess" not in window.evaluate("location.hash")


def test_sliders_and_charts_follow_the_keyboard_and_the_mouse(window, show):
    show("step=bluff&bluff=0.32")
    window.press("#bluff", 2 * ARROW_RIGHT)
    assert (window.text("output"), window.text("#reply")) == ("33.3%", "The king is indifferent.")
    window.drag("#bluff", 300, 0)
    assert (window.text("output"), window.text("#worst")) == ("100.0%", "−0.083 a hand")
    show("step=surface")
    window.drag("svg.chart", 275, 170)
    assert (window.text("#wins-0"), window.text("#verdict")) == (
        "+0.083",
        "Villain now gains by calling more.",
    )


def test_a_link_opens_and_back_loses_nothing(window, show):
    show("size=1/4")
    assert [window.text(f"#reading-{place}") for place in range(3)] == ["20%", "60%", "+0.0250"]
    window.click(".pager > a:last-child")
    window.click(".choice")
    window.send("Back")
    eventually(lambda: window.text("main") and "guess.exploit=0" in window.evaluate("location.hash"))
    window.click(".pager > a:last-child")
    assert "wrong way" in window.text(".moral")
    show("step=bluff&bluff=7")
    assert "“7”" in window.text(".fault")


def test_the_explorer_walks_a_line(window, show):
    show("line=check,+bet+1/2&hand=K")
    assert "2/3" in window.text(".hand-table")
    show("view=explore", "river")
    window.click("[data-focus='move check, bet 75']")
    window.click("[data-focus='cell KJo']")
    assert "top pair" in window.text(".one-hand")


def test_a_hand_is_played_to_its_result(window, show):
    show("view=play&seat=villain&deal=Q+K&played=check,+bet+1/2")
    window.click(".actions button:last-child")
    assert window.text("#result") == "You win 1."


def test_the_theme_is_remembered(window, show):
    scheme = "getComputedStyle(document.documentElement).colorScheme"
    show()
    before = window.evaluate(scheme)
    window.click("#theme")
    show()
    assert {before, window.evaluate(scheme)} == {"light", "dark"}


def test_a_band_on_the_line_can_be_chosen(window, show):
    show("view=explore", "zero-one")
    window.click(".band[title='0 to 1/9']")
    assert window.text(".one-hand h2") == "0 to 1/9"


def test_the_lab_unpacks_another_browsers_link_and_paints(window, lab_address):
    hands = "document.querySelector(`[name='hero.range']`).value"
    window.visit(f"{lab_address}#{LINKS['format 2']}")
    assert window.evaluate(hands) == pasted_range(1, 60)
    window.click("[data-focus='hero.range clear']")
    window.evaluate("document.querySelector('.canvas').scrollIntoView({ block: 'center' })")
    window.drag(".canvas [title^='AKs,']", 50, 0)
    eventually(lambda: window.evaluate(hands) == "AJs+")
