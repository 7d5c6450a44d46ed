"""The options that several commands share, and what they stand for."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import akq
from akq import files
from akq.cli import console
from akq.errors import InputError, quoted

if TYPE_CHECKING:
    from akq.display.document import Document
    from akq.display.report import Answer, Json
    from akq.display.rows import Row

RULE = '"PLAYER [HANDS] ACTION=FREQUENCY [after LINE | anywhere]"'
STANDARD_OUTPUT = "-"
_OVERRIDES = {
    "bet": ("SIZE", "replace the bet sizes: chips (1/2, 0.33), 75%% of the pot, all-in or geo; repeatable"),
    "raise": (
        "SIZE",
        "replace the raise sizes, or allow raises: chips, 100%% of the pot or 2.5x; repeatable",
    ),
    "pot": ("CHIPS", "the pot at the start, both antes together"),
    "stack": ("CHIPS", "each player's chips behind"),
    "deck": ("DECK", 'cards, best first ("A K Q J"); how many (13); holdem; or continuous'),
    "board": ("CARDS", """five cards, which make it a hold'em river ("Qs Jh 2h 8d 3c")"""),
    "hero": ("RANGE", """Hero's range ("A, Q:1/2"; on a river, "TT+, AJs+"), or @FILE to read it"""),
    "villain": ("RANGE", "Villain's range"),
    "streets": ("N", "how many rounds of betting"),
    "rake": ("SHARE", "what the house takes of each pot, such as 5%%"),
    "rake_cap": ("CHIPS", "the most that it takes"),
    "set": ("KEY=VALUE", "any key of a game file, such as hero.bets=75%%; repeatable"),
}
_REPEATABLE = ("bet", "raise", "set")


def add_game(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("the game")
    group.add_argument(
        "game",
        nargs="?",
        metavar="GAME",
        help="a name from `akq games`, a game file, or PioSOLVER's settings (default: akq)",
    )
    for name, (metavar, text) in _OVERRIDES.items():
        group.add_argument(
            f"--{name.replace('_', '-')}",
            metavar=metavar,
            help=text,
            action="append" if name in _REPEATABLE else "store",
        )


def add_method(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("the solver")
    group.add_argument("--method", metavar="exact|fast", help="default: exact, unless the game is large")
    group.add_argument(
        "--accuracy", metavar="SHARE", help="the fast method's exploitability (default: 0.01%% of the pot)"
    )


def add_reads(parser: ArgumentParser) -> None:
    text = f"how the opponent departs from the equilibrium: {RULE}; repeatable"
    parser.add_argument("--read", metavar="RULE", action="extend", nargs="+", default=[], help=text)


def add_locks(parser: ArgumentParser) -> None:
    text = f"hold a frequency and solve around it: {RULE}; repeatable"
    parser.add_argument("--lock", metavar="RULE", action="append", default=[], help=text)


def add_focus(parser: ArgumentParser) -> None:
    parser.add_argument("--line", help='one decision, such as "check, bet 1/2" or start')
    parser.add_argument("--hand", metavar="HANDS", help="only these hands, one by one")


def add_strategies(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("the strategies (the equilibrium, except as these say)")
    group.add_argument(
        "--play", metavar="RULE", action="extend", nargs="+", default=[], help=f"{RULE}; repeatable"
    )
    group.add_argument(
        "--strategy",
        metavar="FILE",
        action="append",
        default=[],
        help="JSON as solve writes it, or TOML; repeatable",
    )
    group.add_argument("--uniform", action="store_true", help="both mix evenly over every action")


def add_output(parser: ArgumentParser, *, plot: str | None = None) -> None:
    parser.add_argument("--json", action="store_true", help="print the whole answer as JSON")
    parser.add_argument(
        "--csv",
        metavar="FILE.csv",
        nargs="?",
        const=STANDARD_OUTPUT,
        help="write tidy rows to a file, or print them",
    )
    if plot:
        parser.add_argument("--plot", metavar="FILE", help=f"also draw {plot}, as .png, .svg or .pdf")


def check_outputs(options: Namespace) -> None:
    """Refuse at once a file that could not be written at the end."""
    if getattr(options, "plot", None) is not None:
        from akq.display.canvas import picture_format

        picture_format(options.plot)
    if getattr(options, "csv", None) == STANDARD_OUTPUT and options.json:
        raise InputError("--json and --csv would both print. Name a file for the rows: --csv rows.csv.")
    for name in ("plot", "csv", "save", "output"):
        path = getattr(options, name, None)
        is_printed = name == "csv" and path == STANDARD_OUTPUT
        if path is not None and not is_printed:
            files.check_not_input(path, _inputs(options))
            if name != "output":  # which may be a folder
                files.check_writable(path)


def _inputs(options: Namespace) -> list[object]:
    """Whatever on the command line may name a file to read."""
    from akq.questions.game import range_file

    ranges = (range_file(getattr(options, player, None)) for player in ("hero", "villain"))
    return [getattr(options, "game", None), *getattr(options, "strategy", []), *ranges]


def release_game(options: Namespace) -> None:
    """In `--play RULE GAME`, `--read RULE GAME` and `--csv GAME`, the option has swallowed the game."""
    path = getattr(options, "csv", None)
    if path not in (None, STANDARD_OUTPUT) and not str(path).lower().endswith(".csv"):
        if "game" not in options or options.game is not None:
            raise InputError(f"cannot write rows to {quoted(path)}: the name must end in .csv.")
        options.game, options.csv = path, STANDARD_OUTPUT
    rules = getattr(options, "play", getattr(options, "read", []))
    if len(rules) > 1 and options.game is None and "=" not in rules[-1]:
        options.game = rules.pop()


def game(options: Namespace, instead: "akq.Game | None" = None) -> "akq.Game":
    overrides = {name: getattr(options, name) for name in _OVERRIDES}
    return akq.load(instead or ("akq" if options.game is None else options.game), **overrides)


def method(options: Namespace) -> dict[str, Any]:
    chosen = {"method": options.method, "accuracy": options.accuracy}
    return {name: typed for name, typed in chosen.items() if typed is not None}


def solution(options: Namespace, loaded: "akq.Game | None" = None) -> "akq.Solution":
    return akq.solve(loaded or game(options), locks=getattr(options, "lock", ()), **method(options))


def strategies(options: Namespace) -> dict[str, Any]:
    return {"strategy": options.strategy, "play": options.play, "uniform": options.uniform}


def report(
    result: "Answer",
    options: Namespace,
    *,
    document: "Callable[[], Document] | None" = None,
    as_json: "Callable[[], Json] | None" = None,
    rows: "Callable[[], list[Row]] | None" = None,
) -> None:
    """Show a result in the forms asked for. A command passes any form that its own options change."""
    if options.csv is not None:
        from akq.display.rows import save_csv, write_csv

        table = (rows or result.to_rows)()
        if options.csv == STANDARD_OUTPUT:
            console.show_text(write_csv(table))
            return
        console.say(f"Wrote {save_csv(table, options.csv)}")
    if options.json:
        console.show_json((as_json or result.to_json)())
    else:
        console.show((document or result.document)())
