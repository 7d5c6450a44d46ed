"""The lab's answers, which come in parts."""

import json
import subprocess
import sys

import pytest
from serving import SMALL

import akq
from akq.web.data.game import game_data
from akq.web.data.packing import to_json
from akq.web.lab import jobs
from akq.web.lab.form import write_form


def asked(job, form, **screen):
    status, body = jobs.answer(job, {**form, **screen})
    assert status == 200, body
    return json.loads(body)


def places(data, has):
    return [place for place, node in enumerate(data["nodes"]) if node.get(has)]


@pytest.mark.parametrize("name", ["one-card", "draw", "river", "zero-one"])
@pytest.mark.parametrize("locks", [(), ("villain fold=+5%",)])
def test_the_parts_add_up_to_the_page_and_the_game_is_solved_once(name, locks, monkeypatch):
    game, solves = akq.load(name), []
    if locks and len(game.tree.decisions) > 2:
        locks = ("villain fold=0 anywhere",)
    monkeypatch.setattr(jobs, "solve", lambda game: solves.append(akq.solve(game)) or solves[0])
    form = {**write_form(game.with_locks(locks)), "name": "In parts"}
    data = asked("solve", form)
    while wanted := places(data, "unfinished"):
        for place, rest in asked("decisions", form, nodes=" ".join(map(str, reversed(wanted)))).items():
            data["nodes"][int(place)].update(rest)
    data.update(asked("play", form))
    [solution] = solves
    assert data == {**json.loads(to_json(game_data(solution))), "opensOnRead": False, "overridden": []}


def test_the_first_answer_has_the_decision_on_screen_and_no_other():
    form = write_form(akq.load("kuhn"))
    for line, title in [("check", "Hero, after check"), ("no such line", "Villain to act")]:
        data = asked("solve", form, line=line)
        assert [data["nodes"][place]["title"] for place in places(data, "live")] == [title]


def test_a_batch_of_decisions_is_never_empty_and_stops_on_time(monkeypatch):
    monkeypatch.setattr(jobs, "BATCH_SECONDS", -1)
    first, second = places(asked("solve", SMALL), "spoken")
    assert list(asked("decisions", SMALL, nodes=f"{second} {first}")) == [str(second)]
    assert jobs.answer("decisions", {**SMALL, "nodes": "-1"}).status == 422


def test_the_first_answer_imports_nothing_heavy():
    script = f"import sys; from akq.web.lab.jobs import answer; answer('solve', {SMALL}); print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert not {"flint", "matplotlib", "jinja2", "starlette", "numba"} & set(imported.stdout.split())
