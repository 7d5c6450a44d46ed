"""What Python puts in the page."""

import pytest
from examples import AWKWARD, R1, R2, random_game
from packed import unpacked

import akq

CHAPTER = ["start", "play", "strike-1", "strike-2", "bluffing", "calling", "value", "end"]
FURTHER = ["tree", "left", "bluff", "call", "surface", "size", "exploit", "river-bet", "river-call"]


def test_the_command_writes_one_small_file_and_always_the_same(run, tmp_path):
    assert run("page", "-o", "a.html").status == run("page", "-o", "b.html").status == 0
    first, second = (tmp_path / name for name in ("a.html", "b.html"))
    assert first.read_bytes() == second.read_bytes()
    assert first.stat().st_size < 500_000
    screens = unpacked(first)["lesson"]
    assert [screen["id"] for screen in screens if not screen.get("extra")] == CHAPTER
    assert [screen["id"] for screen in screens if screen.get("extra")] == FURTHER


@pytest.mark.parametrize("keys", [R1, R2], ids=["R1", "R2"])
def test_a_full_river_fits(keys, tmp_path):
    assert akq.page(akq.build(**keys), tmp_path / "river.html").stat().st_size < 500_000


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["kuhn", "--all", "-o", "site"], "Leave out the game"),
        (["--url", "https://example.org", "-o", "akq.html"], "Add --all"),
        (["--all", "--url", "example.org/poker", "-o", "site"], "not the address of a folder"),
        (["-o", "missing/akq.html"], "cannot write"),
        (["leduc", "--deck", "200", "-o", "akq.html"], "too large for a page"),
    ],
)
def test_refusals(run, tmp_path, arguments, message):
    ran = run("page", *arguments)
    assert (ran.status, message in ran.err, list(tmp_path.iterdir())) == (2, True, [])


def test_locks_are_solved_around_and_named(run, tmp_path):
    run("page", "--lock", "villain K call=0", "-o", "locked.html")
    data = unpacked(tmp_path / "locked.html")
    assert (data["game"]["value"], data["game"]["locks"]) == ("+1/12", ["Locked: villain K call=0"])
    assert data["lesson"] == []


def test_a_page_can_explain_numbers_with_exponents(tmp_path):
    assert akq.page(random_game(4, AWKWARD, streets=1), tmp_path / "page.html").exists()
