"""What the lab can make of a form. Nothing here knows how the form came or how the answer goes back."""

import shlex
from collections.abc import Callable, Sequence
from http import HTTPStatus
from typing import NamedTuple

from akq.display.report import Json
from akq.display.words import printable
from akq.errors import InputError, blaming
from akq.notation.write_game import write_toml
from akq.questions.exploit.exploit import exploiter
from akq.questions.solve.solution import Solution, solve
from akq.web import bundle, pages
from akq.web.data.game import check_size, game_data
from akq.web.lab.form import Form, fault, overridden, read_form, typed_reads, write_form
from akq.web.lab.readings import form_data, readings
from akq.web.lesson import lesson
from akq.web.reads import lab_reads


class Answer(NamedTuple):
    status: int  # as in HTTP. Unless it is OK, the body is a fault in JSON
    body: bytes


class Job(NamedTuple):
    make: Callable[[Form], bytes]
    media_type: str


def lab_data(solution: Solution, reads: Sequence[str] = ()) -> Json:
    """What makes a solution's page a lab."""
    return form_data(write_form(solution.game.with_locks(solution.locks), reads))


def _solved(form: Form) -> Solution:
    game = read_form(form)
    check_size(game)
    if reads := typed_reads(form):
        with blaming("reads"):
            exploiter(game, reads)
    return solve(game)


def _explorer(form: Form, *, hurried: bool) -> bytes:
    solution = _solved(form)
    with blaming("reads"):
        reads = lab_reads(solution, typed_reads(form))
    return bundle.to_json({**game_data(solution, hurried=hurried), **reads, "overridden": overridden(form)})


def _game_file(form: Form) -> bytes:
    """A game file holds no reads, so a comment has the command that takes them."""
    reads = [part for rule in typed_reads(form) for part in ("--read", printable(rule))]
    comment = f"# {shlex.join(['akq', 'exploit', 'game.toml', *reads])}\n" if reads else ""
    return (comment + write_toml(read_form(form))).encode()


def _page(form: Form) -> bytes:
    return pages.html(_solved(form), typed_reads(form)).encode()


JOBS = {
    "solve": Job(lambda form: _explorer(form, hurried=True), "application/json"),
    "finish": Job(lambda form: _explorer(form, hurried=False), "application/json"),
    "lesson": Job(lambda form: bundle.to_json(lesson(_solved(form))), "application/json"),
    "readings": Job(lambda form: bundle.to_json(readings(form)), "application/json"),
    "game.toml": Job(_game_file, "application/toml"),
    # To save, never to show.
    "page.html": Job(_page, "application/octet-stream"),
}


def answer(job: str, form: Form) -> Answer:
    try:
        return Answer(HTTPStatus.OK, JOBS[job].make(form))
    except InputError as error:
        return Answer(HTTPStatus.UNPROCESSABLE_ENTITY, bundle.to_json(fault(error)))
