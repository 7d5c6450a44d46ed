"""A site's lab as a reader meets it: from a plain host, offline, and when things go wrong."""

import gzip
import shutil
from contextlib import contextmanager
from urllib.parse import urlencode

import pytest
from browsing import visit, watched_tab
from firefox import eventually, firefox
from hosting import STARTED, hosting
from playwright.sync_api import expect
from serving import LONG

import akq
from akq.web.browser import writer
from akq.web.lab import bounds
from akq.web.lab.link import lab_fragment

pytestmark = pytest.mark.browser

PATIENCE_MS = 90_000  # for a solver to start on a busy machine
NOT_LOADED = "Failed to load resource"  # which Chromium also logs when a job's ticket has been revoked
SMALL = {"deck": "A K Q", "hero.bets": "1/4"}
ITS_VALUE = "1/40"  # B(1-B)/(6(1+B))
# Many seconds of work, nearly all of it in Python and none in one long call.
SLOW_SWEEP = {"view": "sweep", "vary": "pot", "values": ";".join(map(str, range(1, 101)))}


def link(form, **keys):
    return "lab.html#" + urlencode({**{f"game.{field}": text for field, text in form.items()}, **keys})


@contextmanager
def reading(browser, folder, allowed=()):
    with hosting(folder) as host, watched_tab(browser, host.origin, allowed) as tab:
        tab.set_default_timeout(PATIENCE_MS)
        yield host, tab


def shows(tab, text, where=".lab-result"):
    expect(tab.locator(where)).to_contain_text(text, timeout=PATIENCE_MS)


def solves(tab, text):
    shows(tab, text, '.lab[data-state="solved"] .lab-result')


def is_kept_offline(tab):
    tab.evaluate("navigator.serviceWorker.ready.then(() => {})")


def rebuild(folder, monkeypatch):
    """Another build of the lab, whose Python has other bytes. It saves time by solving no catalogue game."""
    built = writer.runtime()
    built.parts["akq"] = gzip.compress(gzip.decompress(built.parts["akq"]), compresslevel=1)
    monkeypatch.setattr(writer, "games", dict)
    writer.write_lab(folder, built, [folder / "index.html"])


@pytest.fixture
def own_site(site_with_lab, tmp_path):
    return shutil.copytree(site_with_lab, tmp_path / "site")


def test_after_one_visit_to_the_index_everything_works_offline(browser, site_with_lab):
    with reading(browser, site_with_lab) as (host, tab):
        visit(tab, host.home)
        is_kept_offline(tab)
        host.is_down = True
        for page in ("", "kuhn.html", "leduc.html"):
            visit(tab, host.home + page)
        visit(tab, host.home + link(SMALL))
        solves(tab, ITS_VALUE)
        tab.fill("form [name=pot]", "1/2")
        solves(tab, "1/72")
        with tab.expect_download() as saved:
            tab.get_by_role("button", name="Download as a page").click()
        assert saved.value.path().read_text(encoding="utf-8").startswith("<!doctype html>")


def test_a_first_visit_fetches_each_file_once_and_starts_without_flint(browser, site_with_lab):
    with reading(browser, site_with_lab, [NOT_LOADED]) as (host, tab):
        host.missing = ("solver/flint",)
        visit(tab, host.home + "lab.html")
        solves(tab, "1/36")
        tab.wait_for_selector(STARTED, state="attached")
        tab.get_by_role("link", name="Sweep").click()
        tab.get_by_role("button", name="Hero’s bet size").click()
        shows(tab, "one more part of the solver", ".swept")
        host.missing = ()
        tab.get_by_role("button", name="Sweep").click()
        shows(tab, "B(1-B)/(6(1+B))", ".swept")
        assert sum(name.startswith("solver/python") for name in host.asked) == 1


def test_a_chapter_s_game_opens_solved_even_if_the_solver_cannot_be_fetched(browser, site_with_lab):
    with reading(browser, site_with_lab, [NOT_LOADED]) as (host, tab):
        host.missing = ("solver/python",)
        visit(tab, f"{host.home}lab.html{lab_fragment(akq.load('leduc'))}")
        solves(tab, "Exact")
        assert tab.title() == akq.load("leduc").name
        shows(tab, "The solver could not be downloaded.", "#solver")
        assert tab.locator("#solver a").get_attribute("href") == "index.html"
        visit(tab, host.home + link(SMALL))
        shows(tab, "The solver could not be downloaded.", "#fault")
        host.missing = ()
        tab.locator("#solver").get_by_role("button", name="Try again").click()
        solves(tab, ITS_VALUE)
        expect(tab.locator("#solver")).to_be_hidden()


def test_without_webassembly_or_from_disk_it_says_why_and_shows_what_is_solved(browser, site_with_lab):
    with reading(browser, site_with_lab) as (host, tab):
        tab.add_init_script("delete globalThis.WebAssembly")
        visit(tab, host.home + "lab.html")
        shows(tab, "needs WebAssembly", "#solver")
        solves(tab, "1/36")
    with watched_tab(browser, site_with_lab.as_uri()) as tab:
        visit(tab, (site_with_lab / "lab.html").as_uri())
        shows(tab, "will not run the solver from a file on disk", "#solver")
        solves(tab, "1/36")
        tab.get_by_role("link", name="already solved").click()
        tab.wait_for_url("**/index.html")


def test_a_damaged_file_is_not_kept(browser, own_site):
    [part] = own_site.glob("solver/highs-*.bin")
    whole = part.read_bytes()
    part.write_bytes(bytes(len(whole)))
    with reading(browser, own_site) as (host, tab):
        visit(tab, host.home + link(SMALL))
        shows(tab, "could not be downloaded", "#solver")
        part.write_bytes(whole)
        tab.locator("#solver").get_by_role("button", name="Try again").click()
        solves(tab, ITS_VALUE)


def test_an_edit_cancels_the_work_in_hand(browser, site_with_lab):
    with reading(browser, site_with_lab, [NOT_LOADED]) as (host, tab):
        workers = []
        tab.on("worker", lambda worker: workers.append(worker))
        visit(tab, host.home + link(SMALL, view="sweep", vary="pot", values="1"))
        shows(tab, "Best for Hero", ".swept")
        tab.goto(host.home + link({**SMALL, "deck": "300", "villain.bets": "1"}, **SLOW_SWEEP))
        shows(tab, "Sweeping", ".swept")
        tab.wait_for_timeout(300)
        tab.goto(host.home + link(SMALL))
        expect(tab.locator('.lab[data-state="solved"]')).to_contain_text(ITS_VALUE, timeout=15_000)
        assert len(workers) == 1


def test_a_link_is_stopped_at_the_limit_on_time(browser, own_site, monkeypatch):
    monkeypatch.setattr(bounds, "SECONDS", 1)
    rebuild(own_site, monkeypatch)
    with reading(browser, own_site, [NOT_LOADED]) as (host, tab):
        visit(tab, host.home + link(LONG))
        shows(tab, "Stopped at the limit of 1 s.", "#fault")


def test_past_the_limit_on_memory_a_new_worker_carries_on(browser, own_site, monkeypatch):
    monkeypatch.setattr(bounds, "BROWSER_MEGABYTES", 130)
    rebuild(own_site, monkeypatch)
    with reading(browser, own_site, [NOT_LOADED]) as (host, tab):
        visit(tab, host.home + link(LONG))
        shows(tab, "Stopped at the limit of 130 MB of memory.", "#fault")
        tab.goto(host.home + link(SMALL))
        solves(tab, ITS_VALUE)


def test_a_rebuilt_site_replaces_the_old_one_whole(browser, own_site, monkeypatch):
    kept = "caches.keys().then(([name]) => caches.open(name)).then((cache) => cache.keys())"
    kept += ".then((all) => all.map(({url}) => url).join())"
    with reading(browser, own_site) as (host, tab):
        visit(tab, host.home)
        is_kept_offline(tab)
        [old] = own_site.glob("solver/akq-*.bin")
        rebuild(own_site, monkeypatch)
        [new] = own_site.glob("solver/akq-*.bin")
        visit(tab, host.home + link(SMALL))
        solves(tab, ITS_VALUE)
        assert f"solver/{new.name}" in host.asked
        eventually(lambda: old.name not in tab.evaluate(kept))
        host.is_down = True
        visit(tab, host.home + link(SMALL))
        solves(tab, ITS_VALUE)


@pytest.mark.firefox
def test_in_firefox(site_with_lab, tmp_path):
    with hosting(site_with_lab) as host, firefox(tmp_path) as window:
        window.visit(host.home + link(SMALL, view="sweep", vary="hero.bets"))
        assert "B(1-B)/(6(1+B))" in window.text(".swept:has(.panel)")
        window.send(
            "ExecuteAsyncScript", script="navigator.serviceWorker.ready.then(() => arguments[0]())", args=[]
        )
        host.is_down = True
        window.visit(host.home + link(SMALL))
        assert ITS_VALUE in window.text('.lab[data-state="solved"] .lab-result')
