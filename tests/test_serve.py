"""The live lab, as a real server on a port of its own."""

import re
import signal
import socket
import subprocess
import sys
import time
import tomllib
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path

import httpx
import pytest
from browsing import chromium, copied_link, visit, watched_tab
from examples import random_game
from playwright.sync_api import expect

import akq
from akq.web.lab.app import REQUEST_BYTES
from akq.web.lab.form import read_form, write_form

SMALL = {"deck": "A K Q", "hero.bets": "1/3"}
# Minutes of work: twenty thousand hands at each of dozens of decisions.
LONG = {"deck": "20000", "hero.bets": "33%, 100%, 300%", "villain.bets": "33%, 100%, 300%"}
LONG |= {"hero.raises": "100%", "villain.raises": "100%", "max_raises": "3"}


@contextmanager
def serving(*arguments):
    command = [sys.executable, "-m", "akq", "serve", "--port", "0", *arguments]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = next(found[0] for line in server.stderr if (found := re.search(r"http\S+", line)))
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                yield server, client
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def lab():
    with serving() as (_, client):
        yield client


def workers(server):
    return {
        int(pid)
        for each in Path(f"/proc/{server.pid}/task").glob("*/children")
        for pid in each.read_text().split()
    }


@pytest.mark.parametrize("game", [*akq.games().values(), *map(random_game, range(15))])
def test_the_form_holds_any_game(game):
    locks = ("villain K call=1", "hero Q bet=0")
    read, rules = read_form(write_form(game, locks))
    assert (read, tuple(rules)) == (game, locks)


def test_it_solves_with_and_without_locks(lab):
    assert lab.base_url.host == "127.0.0.1"
    assert lab.post("solve", json=SMALL).json()["value"] == "+1/36"
    assert lab.post("solve", json={**SMALL, "locks": "villain K call=0"}).json()["value"] == "+1/9"


@pytest.mark.parametrize(
    ("change", "field", "cause"),
    [
        ({"pot": "-1"}, "pot", "-1"),
        ({"hero.bets": "1/2, huge"}, "hero.bets", "huge"),
        ({"villain.range": "J"}, "villain.range", "J"),
        ({"deck": "", "board": "Ks Ks 2h 3h 4h"}, "board", "Ks"),
        ({"locks": "villain K call=2"}, "locks", "more than 1"),
        ({"street": "[[street]"}, "street", "TOML"),
        ({"street": "[[street]]\nhero.bets = [0]"}, "street", "positive"),
        ({"game": "kuhn"}, "", "unknown field"),
    ],
)
def test_a_bad_entry_names_its_field(lab, change, field, cause):
    response = lab.post("solve", json={**SMALL, **change})
    assert (response.status_code, response.json()["field"]) == (422, field)
    assert cause in response.json()["message"]


def test_it_opens_no_path(lab, tmp_path):
    path = str(akq.export("kuhn", tmp_path / "kuhn.toml"))
    for field in ("name", "deck", "street", "locks"):
        assert "Kuhn poker" not in lab.post("game.toml", json={**SMALL, field: path}).text
    assert lab.get(path).status_code == 404


@pytest.mark.parametrize(
    ("request_keys", "status"),
    [
        ({"json": SMALL, "headers": {"Host": "elsewhere.example"}}, 400),
        ({"json": SMALL, "headers": {"Origin": "http://elsewhere.example"}}, 403),
        ({"json": SMALL, "headers": {"Origin": "null"}}, 403),
        ({"data": SMALL}, 415),
        ({"json": {"name": "x" * REQUEST_BYTES}}, 413),
        ({"json": ["deck"]}, 400),
        ({"json": {"pot": 1}}, 400),
    ],
)
def test_requests_that_are_refused(lab, request_keys, status):
    assert lab.post("solve", **request_keys).status_code == status


def test_a_long_solve_holds_nothing_up_and_is_really_stopped():
    akq.solve(method="fast")  # compiled now, so that the second worker need not
    with serving("--seconds", "8") as (server, client), ThreadPoolExecutor() as threads:
        while client.post("solve", json=SMALL).status_code != 200:
            pass  # the workers are still starting
        before = workers(server)
        long = threads.submit(client.post, "solve", json=LONG)
        for _ in range(5):
            assert client.post("solve", json=SMALL).status_code == client.get("").status_code == 200
        assert not long.done()
        assert "limit of 8 s" in long.result().json()["message"]
        assert client.post("solve", json=SMALL).status_code == 200
        for _ in range(300):  # the kill follows the reply
            if before - workers(server):
                break
            time.sleep(0.1)
        assert len(before - workers(server)) == 1
        last = workers(server)
        server.send_signal(signal.SIGINT)
        assert (server.wait(), server.stderr.read()) == (130, "akq: stopped.\n")
        assert not any(Path(f"/proc/{pid}").exists() for pid in last)


def test_a_port_in_use_is_refused(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = run("serve", "--port", taken.getsockname()[1])
    assert (ran.status, "already in use" in ran.err) == (2, True)


@pytest.mark.browser
def test_the_lab_in_a_browser(lab, tmp_path):
    home = str(lab.base_url)
    with chromium() as browser, watched_tab(browser, home, allowed=["status of 422"]) as tab:
        expect.set_options(timeout=15_000)
        visit(tab, home)
        bets = tab.get_by_label("Hero’s bets")
        bets.fill("1/0")
        expect(tab.locator("[id='fault-hero.bets']")).to_contain_text("divides by zero")
        expect(bets).to_have_value("1/0")
        expect(bets).to_be_focused()
        bets.fill("1/4")
        expect(tab.locator("#value")).to_have_text("+1/40")
        expect(tab.locator(".fault:visible")).to_have_count(0)

        visit(tab, copied_link(tab))
        expect(tab.locator("#value")).to_have_text("+1/40")
        expect(bets).to_have_value("1/4")
        for label, name in (("Download game file", "game.toml"), ("Download as a page", "page.html")):
            with tab.expect_download() as download:
                tab.get_by_role("button", name=label).click()
            download.value.save_as(tmp_path / name)
        assert akq.solve(tmp_path / "game.toml").value == Fraction(1, 40)
        assert tomllib.loads((tmp_path / "game.toml").read_text())["name"] == "The AKQ game"
        assert "Hero may bet 1/4" in (tmp_path / "page.html").read_text(encoding="utf-8")

        tab.get_by_role("link", name="Lesson").click()
        expect(tab.locator(".numbered")).to_contain_text("or bet 1/4")
        tab.get_by_role("link", name="Lab").click()
        tab.get_by_label("Start from").select_option("Three streets")
        expect(tab.locator("#value")).to_have_text("+3/2")

        expect(tab.get_by_role("columnheader", name="May be")).to_be_visible()
        pot = tab.get_by_label("Pot", exact=True)
        pot.fill("four")
        expect(pot).to_have_attribute("aria-invalid", "true")
        pot.fill("4")
        expect(pot).to_have_attribute("aria-invalid", "false")

        visit(tab, home + "#v=1&game.deck=K+Q+J&game.pot=2&game.hero.bets=1&game.villain.bets=1&line=check")
        expect(tab.locator("#value")).to_have_text("+1/18")
        expect(tab.locator(".range h2")).to_have_text("Hero, after check")
