"""Time every command, Python function and server route, on small and large games.

    python benchmarks/interfaces.py

A command is the whole process, byte-compiled, with its peak memory if that is large. A function is a warm
call on a freshly built game, its solve included, up to its JSON. A route is one request to a lab on this
machine. Each figure is the best of three by the wall clock, or the only one if that took over 2 s.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import chdir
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
COMMANDS = [
    *("solve", "solve --json", "solve --plot out.png", "explain", "grade --uniform", "sizing"),
    *("play --hands 20", "simulate --hands 1000000", "page -o out.html", "export -o out.toml"),
]
FUNCTIONS = {
    "solve": lambda game: akq.solve(game).to_json(),
    "explain": lambda game: akq.explain(game).to_json(),
    "grade": lambda game: akq.grade(game, uniform=True).to_json(),
    "sizing": lambda game: akq.sizing(game).to_json(),
    "play": lambda game: akq.play(game, seed=1).spot(),
    "simulate": lambda game: akq.simulate(game, hands=10**6).to_json(),
    "page": lambda game: akq.page(game, "out.html"),
    "export": lambda game: akq.export(game, "out.toml"),
}
ROUTES = ["solve", "finish", "lesson", "game.toml", "page.html"]
ENVIRONMENT = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}


def best(job, prepare=lambda: None, runs=3):
    """The least time that a job takes, and a remark that it makes, as a cell of a table."""
    times = []
    while len(times) < runs and min(times, default=0) < 2:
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


def table(title, rows, cell):
    print(f"\n| {title} | {' | '.join(GAMES)} |\n" + "|---" * (len(GAMES) + 1) + "|")
    for row in rows:
        print(f"| `{row}` | {' | '.join(cell(row, name) for name in GAMES)} |", flush=True)


def command(row, name):
    first, *rest = row.split()
    return best(lambda _: process("-m", "akq", first, f"{name}.toml", *rest))


def function(row, name):
    return best(FUNCTIONS[row], prepare=lambda: akq.build(**GAMES[name]))


def routes():
    serving = [sys.executable, "-m", "akq", "serve", "--port", "0"]
    with subprocess.Popen(serving, stderr=subprocess.PIPE, text=True, env=ENVIRONMENT) as server:
        address = re.search(r"http://\S+", server.stderr.readline())[0]
        direct, numbers = (
            urllib.request.build_opener(urllib.request.ProxyHandler({})),
            iter(range(1000, 10**6)),
        )

        def request(row, name):
            # A new name each time, so that no answer comes from a cache.
            form = {**write_form(akq.build(**GAMES[name])), "name": f"Game {next(numbers)}"}
            return urllib.request.Request(
                address + row, json.dumps(form).encode(), {"Content-Type": "application/json"}
            )

        def route(row, name):
            return best(lambda asked: direct.open(asked).read(), prepare=lambda: request(row, name))

        try:
            time.sleep(3)  # for the workers to warm up
            table("Route", ROUTES, route)
        finally:
            server.terminate()


def main():
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for name, keys in GAMES.items():
            akq.export(akq.build(**keys), f"{name}.toml")
        process("-m", "akq", "solve", "--method", "fast")  # compile everything
        print(
            "Importing numpy and highspy alone:",
            best(lambda _: process("-c", "import numpy, highspy"), runs=9),
        )
        table("Command", COMMANDS, command)
        table("Function", FUNCTIONS, function)
        routes()


if __name__ == "__main__":
    main()
