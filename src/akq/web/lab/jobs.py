"""What the lab can make of a form. Nothing here knows how the form came or how the answer goes back.

`solve` answers with what is on screen and no more. The jobs that follow it reuse its solution, and import
what they need themselves, so that the first answer waits for none of it.
"""

import shlex
import time
from collections.abc import Callable, Sequence
from functools import lru_cache
from http import HTTPStatus
from typing import NamedTuple

from akq.display.report import Json
from akq.display.words import printable
from akq.errors import InputError, blaming
from akq.notation.write_game import write_toml
from akq.questions.game import Game
from akq.questions.solve.solution import Solution, solve
from akq.web.data.game import Writer, check_size
from akq.web.data.packing import to_json
from akq.web.lab.form import Form, fault, overridden, read_form, typed_reads, write_form
from akq.web.lab.readings import form_data, readings

# Keys that may come with a form: the line on screen, the places of the decisions wanted, and what to sweep.
ABOUT_THE_SCREEN = ("line", "nodes", "vary", "values")
BATCH_SECONDS = 0.1  # after which `decisions` answers with those that it has, in case the form has changed


class Answer(NamedTuple):
    status: int  # as in HTTP. Unless it is OK, the body is a fault in JSON
    body: bytes


class Job(NamedTuple):
    make: Callable[[Form], bytes]
    media_type: str


def lab_data(solution: Solution, reads: Sequence[str] = ()) -> Json:
    """What makes a solution's page a lab."""
    return form_data(write_form(solution.game.with_locks(solution.locks), reads))


def _game(form: Form) -> Game:
    return read_form({key: text for key, text in form.items() if key not in ABOUT_THE_SCREEN})


def _solved(form: Form) -> Writer:
    fields = [(key, text) for key, text in form.items() if key not in (*ABOUT_THE_SCREEN, "reads")]
    return _latest(tuple(fields))


@lru_cache(maxsize=1)
def _latest(fields: tuple[tuple[str, str], ...]) -> Writer:
    game = read_form(dict(fields))
    check_size(game)
    return Writer(solve(game))


def _first_answer(form: Form) -> bytes:
    """The tree in outline, and the decision on screen. A line that the game lacks gives way to the root."""
    if reads := typed_reads(form):
        _check_reads(form, reads)
    writer = _solved(form)
    data, tree = writer.outline(), writer.study.tree
    shown = next((node for node in tree.nodes if node.name == form.get("line")), tree.nodes[0])
    if shown.kind == "decision":
        data["nodes"][shown.id].update(writer.decision(shown, hurried=True))
    return to_json({**data, "opensOnRead": bool(reads), "overridden": overridden(form)})


def _check_reads(form: Form, reads: Sequence[str]) -> None:
    """Most faults can be found before the game is solved."""
    from akq.questions.exploit.exploit import exploiter

    game = _game(form)
    check_size(game)
    with blaming("reads"):
        exploiter(game, reads)
    solution = _solved(form).solution
    with blaming("reads"):
        solution.ruling(reads)


def _decisions(form: Form) -> bytes:
    """By place, the first of those that are wanted, and as many more as there is time for."""
    writer = _solved(form)
    by_place = {str(node.id): node for node in writer.study.tree.decisions}
    written, deadline = {}, time.monotonic() + BATCH_SECONDS
    for place in form.get("nodes", "").split():
        if place not in by_place:
            raise InputError("this game has no such decision.", "nodes")
        written[place] = writer.decision(by_place[place])
        if time.monotonic() > deadline:
            break
    return to_json(written)


def _play(form: Form) -> bytes:
    from akq.web.data.play import play_data

    writer = _solved(form)
    return to_json({"play": play_data(writer.solution, writer.say)})


def _reads(form: Form) -> bytes:
    from akq.web.reads import lab_reads

    solution = _solved(form).solution
    with blaming("reads"):
        return to_json(lab_reads(solution, typed_reads(form)))


def _lesson(form: Form) -> bytes:
    from akq.web.lesson import lesson
    from akq.web.lesson.course import lesson_about

    solution = _solved(form).solution
    return to_json(lesson(solution, lesson_about(solution)))


def _sweep(form: Form) -> bytes:
    from akq.web.lab.sweep import sweep_data

    return to_json(sweep_data(_game(form), form.get("vary", ""), form.get("values", "")))


def _game_file(form: Form) -> bytes:
    """A game file holds no reads, so a comment has the command that takes them."""
    reads = [part for rule in typed_reads(form) for part in ("--read", printable(rule))]
    comment = f"# {shlex.join(['akq', 'exploit', 'game.toml', *reads])}\n" if reads else ""
    return (comment + write_toml(_game(form))).encode()


def _page(form: Form) -> bytes:
    from akq.web import pages

    return pages.html(_solved(form).solution, typed_reads(form)).encode()


JOBS = {
    "solve": Job(_first_answer, "application/json"),
    "decisions": Job(_decisions, "application/json"),
    "play": Job(_play, "application/json"),
    "reads": Job(_reads, "application/json"),
    "lesson": Job(_lesson, "application/json"),
    "readings": Job(lambda form: to_json(readings(form)), "application/json"),
    "sweep": Job(_sweep, "application/json"),
    "game.toml": Job(_game_file, "application/toml"),
    # To save, never to show.
    "page.html": Job(_page, "application/octet-stream"),
}


def answer(job: str, form: Form) -> Answer:
    try:
        return Answer(HTTPStatus.OK, JOBS[job].make(form))
    except InputError as error:
        return Answer(HTTPStatus.UNPROCESSABLE_ENTITY, to_json(fault(error)))
