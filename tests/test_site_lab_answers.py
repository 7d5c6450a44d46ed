"""Chromium, given a site's files by a static host, must answer as native Python does."""

import json
import math

import pytest
from examples import (
    AWKWARD,
    R2,
    random_game,
    random_preflop,
    random_river,
    random_seats,
    random_stakes,
    varied_game,
)
from hosting import Worker, hosting

import akq
from akq.web.lab.bounds import REQUEST_BYTES
from akq.web.lab.form import write_form
from akq.web.lab.jobs import answer

pytestmark = pytest.mark.browser

AKQ = write_form(akq.load())
RANDOM = {
    "toy": random_game,
    "awkward": lambda seed: random_game(seed, AWKWARD),
    "stakes": lambda seed: varied_game(seed, random_stakes, random_seats),
    "river": lambda seed: random_river(10 + seed, classes=7),
    "preflop": random_preflop,
}


@pytest.fixture(scope="module")
def worker(browser, site_with_lab):
    with hosting(site_with_lab) as host, browser.new_context() as context:
        yield Worker(context.new_page(), host)


def natively(job, form):
    status, body = answer(job, form)
    return status, json.loads(body)


def assert_alike(found, expected, path="answer"):
    """Every exact figure is a text or a whole number, and is equal. A float's last digits may differ."""
    if isinstance(expected, dict):
        assert found.keys() == expected.keys(), path
        for key in expected:
            assert_alike(found[key], expected[key], f"{path}.{key}")
    elif isinstance(expected, list | tuple):
        assert len(found) == len(expected), path
        for place, (one, other) in enumerate(zip(found, expected, strict=True)):
            assert_alike(one, other, f"{path}.{place}")
    elif isinstance(expected, float):
        assert math.isclose(found, expected, rel_tol=1e-9, abs_tol=1e-12), path
    else:
        assert found == expected, path


def assert_same_answer(worker, job, form):
    status, data = worker.answer(job, form)
    assert_alike((status, data), natively(job, form))
    return data


def assert_same_solution(worker, form):
    """The value and the whole tree in outline, and every hand at the first and last decisions."""
    nodes = assert_same_answer(worker, "solve", form)["nodes"]
    last = max(place for place, node in enumerate(nodes) if node["kind"] == "decision")
    assert_same_answer(worker, "decisions", {**form, "nodes": str(last)})


@pytest.mark.parametrize("name", akq.games())
def test_the_catalogue(worker, name):
    assert_same_solution(worker, write_form(akq.load(name)))


@pytest.mark.parametrize("kind", RANDOM)
@pytest.mark.parametrize("seed", range(4))
def test_random_games(worker, kind, seed):
    assert_same_solution(worker, write_form(RANDOM[kind](seed)))


@pytest.mark.parametrize("rake", [None, "5%"])
def test_the_fast_solver_agrees_to_its_accuracy(worker, rake):
    game = akq.build(**R2, rake=rake)
    _, data = worker.answer("solve", write_form(game))
    native = akq.solve(game, method="fast")
    assert "Approximate" in data["verdict"]
    value = float(data["value"].replace("−", "-"))
    assert value == pytest.approx(native.value, abs=5 * native.accuracy * game.pot)


@pytest.mark.parametrize(
    ("job", "form"),
    [
        ("solve", {**AKQ, "locks": "villain K call=0"}),
        ("solve", {**AKQ, "pot": "minus <b>one</b>"}),
        ("reads", {**AKQ, "reads": "villain fold=+10%"}),
        ("reads", {**write_form(akq.load("river")), "reads": "villain fold=+10%"}),
        ("play", write_form(akq.load("river"))),
        ("lesson", AKQ),
        ("readings", write_form(akq.load("river"))),
        ("sweep", {**AKQ, "vary": "hero.bets"}),
        ("sweep", {**AKQ, "vary": "villain K call=x"}),
        ("sweep", {**AKQ, "vary": "rake", "values": "0; 5%"}),
    ],
)
def test_the_other_jobs(worker, job, form):
    assert_same_answer(worker, job, form)


def test_a_game_file_is_the_same(worker):
    form = write_form(akq.load("leduc"))
    assert worker.outcome("game.toml", form)["body"] == answer("game.toml", form).body.decode()


def test_a_form_is_bounded_in_size(worker):
    status, fault = worker.answer("solve", {**AKQ, "about": "x" * REQUEST_BYTES})
    assert (status, fault["message"]) == (413, "The form is larger than the limit of 256,000 bytes.")
