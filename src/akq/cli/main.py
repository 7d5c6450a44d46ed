"""The `akq` command. Each subcommand is a module beside this one, with `add_options` and `run`."""

import argparse
import atexit
import errno
import gc
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from types import SimpleNamespace
from typing import Any, NoReturn

from akq import __version__
from akq.cli import console, options
from akq.display.words import printable
from akq.errors import InputError, unknown

COMMANDS = {
    "solve": "how should both play, and what is it worth?",
    "explain": "why? and which frequencies are free to vary?",
    "grade": "what does a strategy lose, where, and to what counter?",
    "exploit": "if they play the equilibrium except for this, what should I change?",
    "sizing": "how do value and strategy move with the bet size?",
    "sweep": "how does the answer depend on the pot, a range or a frequency?",
    "play": "practise against the solution",
    "simulate": "what happens over many hands?",
    "page": "write an interactive lesson as one HTML file",
    "serve": "run that page as a live lab",
    "games": "list the games that come with akq",
    "export": "write a game as .toml, or as .efg for other tools",
}
WELCOME = """\
akq solves poker toy games exactly, says why, and grades your play.

Start with the AKQ game. The deck is an ace, a king and a queen. Each player
antes 1/2 and gets one card. Villain checks, Hero may bet, Villain may call,
and the higher card wins. How often should Hero bluff, and Villain call?

  akq solve                            the answer
  akq explain                          the reasons
  akq grade --play "villain K call=1"  what always calling would cost
  akq play                             try it yourself
  akq page -o akq.html                 a lesson to send to someone
  akq games                            more games, up to a real river

Every command: akq --help"""
INTERRUPTED, BROKEN_PIPE = 130, 141
CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See {self.prog} --help.")


def script() -> int:
    """Run as a process of its own, where start-up and exit are most of a small game's time."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # no matrix here is large enough for threads
    gc.set_threshold(100_000)  # imports and solves make many objects and few cycles
    status: int | None = None

    @atexit.register  # now, so that it comes after all that libraries register
    def leave_without_tidying() -> None:
        """Freeing every object and unloading every library would only make the user wait."""
        if status is not None:
            sys.stdout.flush()
            os._exit(status)

    status = main(sys.argv[1:])
    if status == INTERRUPTED:
        os._exit(status)  # a normal exit would wait for HiGHS's thread, which can take seconds to stop
    return status


def _import_rationals() -> None:
    """gmpy2 asks `importlib.metadata` for its own version. That is slow, and no command needs it."""
    stand_in: Any = SimpleNamespace(version=lambda _: "unknown")
    sys.modules.setdefault("importlib.metadata", stand_in)
    import_module("akq.model.numbers")
    if sys.modules["importlib.metadata"] is stand_in:
        del sys.modules["importlib.metadata"]


def main(arguments: Sequence[str]) -> int:
    console.prepare()
    try:
        try:
            with console.showing_progress():
                _run(list(arguments))
        finally:
            sys.stdout.flush()  # now, even after --help, so that a failure can still be reported
    except InputError as error:
        print(f"akq: error: {printable(str(error))}", file=sys.stderr)
        return 2
    except MemoryError:
        print("akq: error: out of memory. Try a smaller game or file.", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("akq: stopped.", file=sys.stderr)
        return INTERRUPTED
    except OSError as error:  # files are dealt with where they are opened, so this is standard output's
        if error.filename is not None:
            raise
        console.discard_output()
        if error.errno in CLOSED_PIPE:
            return BROKEN_PIPE
        print(f"akq: error: cannot write the output: {error.strerror}.", file=sys.stderr)
        return 2
    return 0


def _run(arguments: list[str]) -> None:
    if not arguments:
        print(WELCOME)
        return
    name = arguments[0]
    if name not in COMMANDS:
        if not name.startswith("-") and name != "help":
            raise unknown("command", name, COMMANDS)
        _top_parser().parse_args(["--help"] if name == "help" else arguments)
        raise unknown("command", name, COMMANDS)
    _import_rationals()
    command = import_module(f"akq.cli.{name}")
    parser = Parser(
        prog=f"akq {name}",
        description=command.__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    command.add_options(parser)
    given = parser.parse_args(_with_negatives_attached(arguments[1:]))
    options.release_game(given)
    options.check_outputs(given)
    command.run(given)


def _top_parser() -> Parser:
    parser = Parser(
        prog="akq",
        description="Solve poker toy games exactly, see why, grade your play, "
        "and carry the lesson to a river.",
        epilog="Each command has its own help: akq solve --help",
    )
    parser.add_argument("--version", action="version", version=f"akq {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, question in COMMANDS.items():
        commands.add_parser(name, help=question)
    return parser


def _with_negatives_attached(arguments: list[str]) -> list[str]:
    """Turn `--bet -1/2` into `--bet=-1/2`, so that it is refused as a negative size and not as an option."""
    joined: list[str] = []
    for argument in arguments:
        if joined and re.fullmatch(r"--[a-z-]+", joined[-1]) and re.match(r"-([\d.$]|inf|nan)", argument):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined
