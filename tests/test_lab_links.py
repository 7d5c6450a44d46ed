"""The links that carry a game: old and new, long and short, whole and damaged."""

import random
import re
from urllib.parse import parse_qsl, urlencode

import pytest
from browsing import copied_link, visit
from lab_page import LINKS, expect_value, field, pasted_range
from playwright.sync_api import expect

import akq
from akq.web import bundle
from akq.web.lab.form import read_form, write_form
from akq.web.lab.link import lab_fragment
from akq.web.linker import link

pytestmark = pytest.mark.browser

SAFE_IN_A_FORUM = r"[A-Za-z0-9#&=+%/,:;.-]*[a-z]"


def form_on_screen(tab):
    boxes = "[...document.querySelectorAll('form [id^=field-]')]"
    typed = tab.evaluate(
        f"{boxes}.map((box) => [box.name, box.type === 'checkbox' ? box.checked : box.value])"
    )
    return {name: "true" if text is True else text for name, text in typed if text}


def without_solving(tab):
    tab.route("**/solve", lambda route: route.fulfill(status=422, json={"field": "", "message": "Not now."}))


@pytest.mark.parametrize(
    ("fragment", "value", "heading"),
    [
        (
            "game.deck=K+Q+J&game.pot=2&game.hero.bets=1&game.villain.bets=1&line=check",
            "+1/18",
            "Hero, after check",
        ),
        ("game.deck=A+K+Q&game.hero.bets=1/2&game.independent=false&hand=K", "+1/36", "Hero to act"),
        (
            "game.deck=A+K+Q&game.hero.bets=9&game.street=[[street]]%0Ahero.bets%3D[0.5]&line=check,+bet+1/2",
            "+1/36",
            "Villain, after bet 1/2",
        ),
    ],
)
def test_links_of_format_1_still_open(lab, lab_address, fragment, value, heading):
    visit(lab, f"{lab_address}#v=1&{fragment}")
    expect(field(lab, "street")).to_be_hidden()
    expect_value(lab, value)
    expect(lab.locator(".range h2")).to_have_text(heading)
    expect(field(lab, "independent")).not_to_be_checked()
    expect(lab.locator(".fault:visible")).to_have_count(0)


def test_released_links_open_whole_and_their_streets_become_controls(lab, lab_address):
    without_solving(lab)
    for fragment in LINKS["format 1"]:
        keys = {
            key.removeprefix("game."): text for key, text in parse_qsl(fragment) if key.startswith("game.")
        }
        visit(lab, f"{lab_address}#{fragment}")
        expect(field(lab, "street")).to_be_hidden()
        assert read_form(form_on_screen(lab)).to_json() == read_form(keys).to_json()


def test_a_packed_link_opens_as_it_did_when_it_was_made(lab, lab_address):
    visit(lab, f"{lab_address}#{LINKS['format 2']}")
    expect(field(lab, "hero.range")).to_have_value(pasted_range(1, 60))


def test_every_catalogue_game_goes_through_the_form_and_a_readable_link(lab, lab_address):
    without_solving(lab)
    for name, game in akq.games().items():
        lab.goto(lab_address + lab_fragment(game))
        expect(field(lab, "preset")).to_have_value(game.name)
        address = lab.get_by_role("link", name="Lab", exact=True).get_attribute("href")
        assert re.fullmatch(SAFE_IN_A_FORUM, address)
        assert f"&game.from={name}&" in address
        lab.goto(f"{lab_address}#game.pot=7")
        expect(field(lab, "pot")).to_have_value("7")
        lab.goto(lab_address + address)
        expect(field(lab, "preset")).to_have_value(game.name)
        assert form_on_screen(lab) == write_form(game)


def test_two_pasted_ranges_fit_a_forum_and_come_back_as_they_were_typed(lab, lab_address):
    without_solving(lab)
    form = {"board": "Ks 9s 5d 4c 2h", "pot": "100", "stack": "200", "hero.bets": "75%, all-in"}
    form |= {"hero.range": pasted_range(1, 300), "villain.range": pasted_range(2, 300)}
    form |= {"reads": "villain fold=+10%", "name": "<b>é♠</b> *"}
    visit(
        lab, f"{lab_address}#view=exploit&" + urlencode({f"game.{key}": text for key, text in form.items()})
    )
    address = copied_link(lab)
    assert len(address) < 2000
    assert re.fullmatch(SAFE_IN_A_FORUM, address.removeprefix(lab_address))
    visit(
        lab, f"{address[:900]} {address[900:]})."
    )  # a forum has broken the long word, and kept a sentence's end
    assert form_on_screen(lab) == form
    expect(lab.get_by_role("link", name="Exploit")).to_have_attribute("aria-current", "page")


@pytest.mark.parametrize(
    "fragment",
    [
        "v=2&game.deck=A+K+Q+J&game.hero.bets=1",
        LINKS["format 2"][:-40],
        LINKS["format 2"][:100] + LINKS["format 2"][101:],
        "v=2&game=&end",
        "v=2&game=%3Cb%3E%C3%A9&end",
    ],
    ids=range(5),
)
def test_a_damaged_link_says_so_until_the_reader_moves_on(lab, lab_address, fragment):
    visit(lab, f"{lab_address}#{fragment}")
    expect_value(lab, "+1/36")
    lab.reload()
    expect(lab.locator(".link-fault")).to_contain_text("cut short or damaged")
    field(lab, "pot").fill("2")
    expect_value(lab, "+1/20")
    expect(lab.locator(".link-fault")).to_have_count(0)


def test_a_links_text_stays_text_and_its_size_is_bounded(lab, lab_address):
    markup = "<img src=x onerror=alert(1)>"
    keys = {
        "deck": "A K Q",
        "hero.range": markup,
        "name": markup,
        "from": "../kuhn",
        "street.21.deal": "deck",
    }
    visit(lab, f"{lab_address}#" + urlencode({f"game.{key}": text for key, text in keys.items()}))
    expect(lab.locator("[id='fault-hero.range']")).to_contain_text("<img")
    expect(lab.locator(".link-fault")).to_have_count(2)
    expect(lab.locator("img")).to_have_count(0)
    visit(lab, f"{lab_address}#game.name={'x' * 900_000}")
    expect(lab.locator(".link-fault")).to_contain_text("more than any game needs")


def test_any_text_is_unpacked_as_it_was_and_only_up_to_a_limit(browser):
    rng = random.Random(0)
    texts = ["".join(rng.choices("ab ,:\0\né♠🂡\ufeff", k=rng.randrange(60))) for _ in range(60)]
    tab = browser.new_page()
    tab.add_script_tag(content=link(bundle.HERE / "scripts/lab/packing.js"))
    there_and_back = """([texts, most]) => {
        const { pack, unpack } = modules["packing.js"];
        return texts.map((text) => unpack(pack(text), most));
    }"""
    assert tab.evaluate(there_and_back, [texts, 1000]) == [{"text": text} for text in texts]
    assert tab.evaluate(there_and_back, [["x" * 1001], 1000]) == [{"fault": "too_long"}]
