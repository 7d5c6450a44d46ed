"""Questions about a game that is exact by default, though too large for exact programs of their own."""

import pytest

import akq

READ = "villain fold=+10% anywhere"


@pytest.fixture
def game(monkeypatch):
    monkeypatch.setattr("akq.questions.solve.solution.PROGRAM_CELLS", 100)
    return akq.load("kuhn", deck=40)


def test_an_exploit_starts_from_the_exact_equilibrium_and_says_that_it_is_approximate(game):
    quick, exact = akq.exploit(game, READ), akq.exploit(akq.solve(game, method="exact"), READ)
    assert (quick.solution.exact, quick.exact, exact.exact) == (True, False, True)
    assert quick.gain == pytest.approx(float(exact.gain), abs=quick.to_json()["error"])
    assert "pproximate" in str(quick)


def test_free_intervals_wait_to_be_asked_for(game):
    quick, exact = (akq.explain(akq.solve(game, method=method), hand="1") for method in (None, "exact"))
    assert (quick.freedom["hero"], "add --method exact" in str(quick)) == ({}, True)
    assert exact.freedom["hero"]["bet 1"]["1"]["fold"] == (1, 1)
