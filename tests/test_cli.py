"""The command as a user meets it."""

import os
import subprocess
import sys

import pexpect
import pytest

import akq
from akq import files
from akq.cli.main import COMMANDS


def test_bare_akq_welcomes_a_newcomer(run):
    assert "akq explain" in run().words


@pytest.mark.parametrize("arguments", [["--version"], ["--help"], *([name, "--help"] for name in COMMANDS)])
def test_help_and_version(arguments, run, capsys):
    with pytest.raises(SystemExit) as stopped:
        run(*arguments)
    assert stopped.value.code == 0
    assert ("usage: akq" if "--help" in arguments else akq.__version__) in capsys.readouterr().out


def test_each_command_is_a_function():
    assert all(callable(getattr(akq, name)) for name in COMMANDS)


def test_solve_as_json(run):
    answer = run("solve", "--json").json
    assert [answer[key] for key in ("format", "exact", "value", "exploitability")] == [1, True, "1/36", "0"]
    assert answer["strategy"]["hero"]["check"]["Q"] == {"check": "2/3", "bet 1/2": "1/3"}
    assert akq.build(**answer["game"]) == akq.load()


def test_amounts_are_fractions_in_json_and_decimals_for_people(run):
    assert "check, bet 33/100" in run("solve", "--bet", "0.33", "--json").json["strategy"]["villain"]
    assert "Villain, after bet 0.33" in run("solve", "--bet", "0.33", "--line", "check, bet 0.33").words


def test_explain_grade_and_games_as_json(run):
    assert run("explain", "--bet", "1", "--json").json["freedom"]["hero"]["check"]["Q"]["bet 1"] == [
        "0",
        "1/2",
    ]
    graded = run("grade", "--play", "hero J bet=1", "hero Q call=0", "kuhn", "--json").json
    assert set(graded) >= {"value", "leak", "nash_conv", "exploitability", "counter", "decisions"}
    assert [game["name"] for game in run("games", "--json").json["games"]] == list(akq.games())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("solve --bet 0", "bet: must be positive"),
        ("solve --bet -1/2", "bet: must be positive"),
        ("solve --bet 1/0", "divides by zero"),
        ("solve --bet nan", "not a number"),
        ("solve --bet 1e999999999", "too many digits"),
        ("solve kuhm", "Did you mean 'kuhn'"),
        ("solve missing.toml", "cannot read 'missing.toml'"),
        ("solve .", "cannot read"),
        ("solve --line call", "The choices are 'start'"),
        ("solve --line call --json", "The choices are 'start'"),
        ("solve --hand J", "unknown hand 'J'"),
        ("solve --method slow", "unknown method"),
        ("solve --accuracy 0", "accuracy: must be from"),
        ("solve --bett 1", "unrecognized arguments"),
        (
            "solve kuhn --deck 100000 --bet 1 --bet 2 --bet 3 --raise 100% --method exact",
            "too large to solve exactly",
        ),
        ("slove", "Did you mean 'solve'"),
        ("export -o game.txt", ".toml or .efg"),
        ("export -o nowhere/game.toml", "cannot write"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(arguments, message, run):
    status, out, err = run(*arguments.split())
    assert (status, out) == (2, "")
    assert message in err


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"pot = 1/2", "needs straight quotes"),
        ('deck = "é K"'.encode("cp1252"), "not UTF-8"),
        (b"#" * 3_000_000, "limit"),
    ],
    ids=["unquoted", "cp1252", "huge"],
)
def test_unreadable_files(content, message, run, tmp_path):
    (tmp_path / "game.toml").write_bytes(content)
    assert message in run("solve", "game.toml").err


@pytest.mark.parametrize("name", akq.games())
@pytest.mark.parametrize("command", [["solve"], ["explain"], ["grade", "--uniform"]], ids=lambda c: c[0])
def test_output_fits_80_columns_without_colour(command, name, run):
    status, out, _ = run(*command, name)
    # Ranges are never broken, so that they can be copied.
    pasted = ("check: ", "bet ", "fold: ", "call: ", "raise to ")
    assert status == 0
    assert "\x1b" not in out
    assert [line for line in out.splitlines() if len(line) > 80 and not line.startswith(pasted)] == []


def test_colour_is_for_terminals_and_obeys_no_color(run, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "48;2;" in run("solve", "river").out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in run("solve", "river").out


def test_names_stay_text(run, tmp_path):
    (tmp_path / "game.toml").write_text('name = "\\u001b[2J<b>"\ndeck = 3\n[hero]\nbets = [1]')
    assert run("solve", "game.toml").out.startswith("\\x1b[2J<b>")
    game = akq.load(tmp_path / "game.toml")
    for result in (game, akq.solve(game), akq.explain(game, all=True), akq.grade(game)):
        assert "<table>" in result._repr_html_()
        assert "<b>" not in result._repr_html_()


def test_an_interrupted_write_leaves_the_earlier_file(tmp_path):
    def chunks():
        yield "half"
        raise KeyboardInterrupt

    (tmp_path / "kept").write_text("earlier")
    with pytest.raises(KeyboardInterrupt):
        files.write(tmp_path / "kept", chunks())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_a_closed_pipe_and_an_ascii_terminal_are_no_error():
    command = f"{sys.executable} -m akq solve --deck 1000 --combos | head -1"
    done = subprocess.run(
        command, shell=True, capture_output=True, env={**os.environ, "PYTHONIOENCODING": "ascii"}
    )
    assert (done.stdout[:12], b"Error" in done.stderr) == (b"The AKQ game", False)


def test_a_long_solve_shows_progress_and_stops_on_ctrl_c():
    arguments = ["-m", "akq", "solve", "kuhn", "--deck", "900", "--raise", "100%", "--method", "exact"]
    arguments += ["--bet", "33%", "--bet", "75%", "--bet", "150%", "--bet", "300%"]
    child = pexpect.spawn(sys.executable, arguments, encoding="utf-8", timeout=120)
    child.expect("Solving the linear program")
    child.sendintr()
    child.expect(pexpect.EOF)
    child.close()
    assert (child.exitstatus, "Traceback" in child.before, "stopped" in child.before) == (130, False, True)


def test_solving_exactly_imports_nothing_heavy():
    code = (
        "import sys, akq; akq.solve(); print({'numba', 'matplotlib', 'flint', 'jinja2'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
