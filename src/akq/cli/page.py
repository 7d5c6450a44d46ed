"""Write a game's lesson and explorer as one HTML file that needs no network.

examples:
  akq page -o akq.html
  akq page river --bet 50% -o river.html
  akq page --read "villain fold=+10%" -o read.html
  akq page mine.lesson.toml -o mine.html
  akq page --all -o site
  akq page --all --lab -o site"""

import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

import akq
from akq import files
from akq.cli import console, options
from akq.errors import InputError


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", metavar="FILE", required=True, help="with --all, a folder")
    parser.add_argument("--all", action="store_true", help="the course and the other games, as a linked site")
    parser.add_argument(
        "--lab",
        action="store_true",
        help="with --all, add a lab that solves in the browser (needs npm and pip)",
    )
    parser.add_argument(
        "--url",
        metavar="ADDRESS",
        help="with --all, where the site will be, so that links preview with images",
    )
    options.add_locks(parser)
    options.add_reads(parser)
    options.add_game(parser)
    options.add_method(parser)


def run(given: Namespace) -> None:
    if given.lab and not given.all:
        raise InputError(
            "--lab is written as part of the whole site. Add --all, or use akq serve for one game."
        )
    if given.url is not None and not given.all:
        raise InputError("--url is the address of the whole site. Add --all, or leave it out.")
    if given.all:
        if any(value for name, value in vars(given).items() if name not in ("all", "lab", "url", "output")):
            raise InputError("--all writes the catalogue as it stands. Leave out the game and its options.")
        written = akq.page(path=given.output, all=True, lab=given.lab, url=given.url)
    else:
        written = _one_page(given)
    if given.lab:
        serving = shlex.join(["python", "-m", "http.server", "-d", str(written.parent)])
        console.say(f"Wrote {written} and the lab. Put the folder on a web host, or try it with: {serving}")
    else:
        console.say(f"Wrote {written}. Open it in a browser.")


def _one_page(given: Namespace) -> Path:
    """A lesson that is asked for by name is kept whatever the options change, and its facts are checked."""
    from akq.web.data.game import check_size
    from akq.web.lesson.course import lesson_about, lesson_named

    files.check_writable(given.output)
    named = lesson_named(given.game)
    check_size(game := options.game(given, named.game if named else None))
    solution = options.solution(given, game)
    lesson = named or lesson_about(solution, given.game)
    return akq.page(solution, given.output, reads=given.read, lesson=lesson)
