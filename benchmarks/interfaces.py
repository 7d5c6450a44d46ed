"""Time every command, Python function and server route, on small and large games.

    python benchmarks/interfaces.py
    python benchmarks/interfaces.py --games leduc R2 my.toml --rows explain page --tables function

A command is the whole process, byte-compiled, with its peak memory if that is large. A function is a warm
call on a freshly built game, its solve included, up to its JSON. A route is one request to a lab on this
machine: `solve` is the first answer to an edit, and the others follow it and reuse its solution. Each figure
is the best by the wall clock of up to three runs, which stop once they have taken half a second.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import chdir
from itertools import count
from pathlib import Path
from resource import RUSAGE_SELF, getrusage

import akq
from akq.web.lab.form import write_form

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from examples import R1, R2

SIZES = {"bets": ["33%", "75%", "150%"], "raises": ["100%"]}
GAMES = {
    "akq": akq.load("akq").to_json(),
    "leduc": akq.load("leduc").to_json(),
    "Kuhn, 1,000": akq.load("kuhn", deck=1000).to_json(),
    "Kuhn, 10,000": akq.load("kuhn", deck=10_000).to_json(),
    "three streets": {"deck": 13, "streets": 3, "hero": SIZES, "villain": SIZES},
    "R2": R2,
    "R1": R1,
}
READ = "villain fold=0 anywhere"
COMMANDS = [
    *("solve", "solve --json", "solve --plot out.png", "explain", "grade --uniform", "sizing"),
    *("sweep --vary pot", f"exploit --read '{READ}'", "play --hands 20", "simulate --hands 1000000"),
    *("page -o out.html", "export -o out.toml"),
]
FUNCTIONS = {
    "solve": lambda game: akq.solve(game).to_json(),
    "explain": lambda game: akq.explain(game).to_json(),
    "grade": lambda game: akq.grade(game, uniform=True).to_json(),
    "sizing": lambda game: akq.sizing(game).to_json(),
    "sweep": lambda game: akq.sweep(game, "pot").to_json(),
    "exploit": lambda game: akq.exploit(game, READ).to_json(),
    "play": lambda game: akq.play(game, seed=1).spot(),
    "simulate": lambda game: akq.simulate(game, hands=10**6).to_json(),
    "page": lambda game: akq.page(game, "out.html"),
    "export": lambda game: akq.export(game, "out.toml"),
}
ROUTES = ["solve", "decisions", "play", "reads", "lesson", "game.toml"]
REPEAT_SECONDS = 0.5
ENVIRONMENT = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}


def best(job, prepare=lambda: None, runs=3):
    """The least time that a job takes, and a remark that it makes, as a cell of a table."""
    times = []
    while len(times) < runs and sum(times) < REPEAT_SECONDS:
        given, start = prepare(), time.perf_counter()
        try:
            remark = job(given)
        except (akq.InputError, urllib.error.HTTPError):
            return "refused"
        times.append(time.perf_counter() - start)
    seconds = min(times)
    shown = f"{1000 * seconds:.{int(seconds < 0.01)}f} ms" if seconds < 1 else f"{seconds:.1f} s"
    return f"{shown}, {remark}" if isinstance(remark, str) else shown


def process(*arguments):
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    child = subprocess.Popen([sys.executable, *arguments], env=ENVIRONMENT, **quiet)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode == 2:
        raise akq.InputError("refused")
    assert child.returncode == 0, arguments
    # A child's peak starts from this process's own size, so a small one cannot be told.
    return f"{usage.ru_maxrss // 1024} MB" if usage.ru_maxrss > getrusage(RUSAGE_SELF).ru_maxrss else None


def table(title, rows, games, cell):
    print(f"\n| {title} | {' | '.join(games)} |\n" + "|---" * (len(games) + 1) + "|")
    for row in rows:
        print(f"| `{row}` | {' | '.join(cell(row, keys) for keys in games.values())} |", flush=True)


def commands(rows, games):
    def command(row, keys):
        first, *rest = shlex.split(row)
        akq.export(akq.build(**keys), "game.toml")
        return best(lambda _: process("-m", "akq", first, "game.toml", *rest))

    process("-m", "akq", "solve", "--method", "fast")  # compile everything
    print("Importing numpy and highspy alone:", best(lambda _: process("-c", "import numpy, highspy")))
    table("Command", rows, games, command)


def functions(rows, games):
    def function(row, keys):
        return best(FUNCTIONS[row], prepare=lambda: akq.build(**keys))

    akq.solve(method="fast")
    for row in rows:
        FUNCTIONS[row](akq.load())  # for its imports
    table("Function", rows, games, function)


def routes(rows, games):
    serving = [sys.executable, "-m", "akq", "serve", "--port", "0"]
    with subprocess.Popen(serving, stderr=subprocess.PIPE, text=True, env=ENVIRONMENT) as server:
        try:
            address = re.search(r"http://\S+", server.stderr.readline())[0]
            time.sleep(3)  # for the workers to warm up
            cells = {name: route_cells(address, rows, keys) for name, keys in games.items()}
        finally:
            server.terminate()
    table("Route", rows, cells, lambda row, by_row: by_row[row])


def route_cells(address, rows, keys):
    """By row, for one game."""
    direct, game = urllib.request.build_opener(urllib.request.ProxyHandler({})), akq.build(**keys)
    form = {**write_form(game), "nodes": " ".join(str(node.id) for node in game.tree.decisions)}
    names = (f"Game {number}" for number in count())

    def ask(route):
        body, headers = json.dumps(form).encode(), {"Content-Type": "application/json"}
        direct.open(urllib.request.Request(address + route, body, headers)).read()

    # A new name makes it another game, which has to be solved again.
    cells = {"solve": best(lambda _: ask("solve"), prepare=lambda: form.update(name=next(names)))}
    return cells | {row: best(ask, prepare=lambda row=row: row, runs=1) for row in rows if row != "solve"}


TABLES = {"command": (commands, COMMANDS), "function": (functions, FUNCTIONS), "route": (routes, ROUTES)}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", nargs="+", default=GAMES, help="columns, catalogue games or game files")
    parser.add_argument("--rows", nargs="+", help="by their first word")
    parser.add_argument("--tables", nargs="+", default=TABLES, choices=TABLES)
    given = parser.parse_args()
    games = {name: GAMES.get(name) or akq.load(name).to_json() for name in given.games}
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for run, every_row in map(TABLES.get, given.tables):
            if rows := [row for row in every_row if not given.rows or row.split()[0] in given.rows]:
                run(rows, games)


if __name__ == "__main__":
    main()
