"""Run akq or its checks from a clone. The first run installs what is needed into `.venv`.

python run.py solve      or any other akq command
python run.py test       the tests, of which those in Chromium need Node.js; further arguments go to pytest
python run.py lint       ruff and mypy, then Biome and tsc on the page's scripts, which need Node.js
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# By the marker on its tests: the variable that may name a browser, and what it is called on PATH.
BROWSERS = {"browser": ("AKQ_CHROMIUM", ["chromium"]), "firefox": ("AKQ_FIREFOX", ["firefox", "firefox-esr"])}


def install(extra: str) -> None:
    """Install the project and an extra, unless that was done for this pyproject.toml in this folder."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extra}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {VENV}, once.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(VENV, symlinks=os.name != "nt")  # with no pip of its own, which some systems leave out
    pip = [sys.executable, "-m", "pip", "--python", str(PYTHON), "--disable-pip-version-check"]
    target = f"{ROOT}[{extra}]" if extra else str(ROOT)
    if subprocess.call([*pip, "install", "--quiet", "--editable", target], stdout=sys.stderr):
        sys.exit("The installation failed.")
    stamp.write_text(wanted)


def install_scripts() -> str:
    """Install what package.json names, unless that was done for this lock file. Returns the npm command."""
    npm = shutil.which("npm")
    if npm is None:
        sys.exit("Install Node.js and npm, which fetch the checks of the page and its scripts.")
    wanted = hashlib.sha256((ROOT / "package-lock.json").read_bytes()).hexdigest()
    stamp = ROOT / "node_modules" / ".installed"
    if not stamp.exists() or stamp.read_text() != wanted:
        if subprocess.call([npm, "ci"], cwd=ROOT, stdout=sys.stderr):
            sys.exit("The installation failed.")
        stamp.write_text(wanted)
    return npm


def module(*arguments: str, cwd: Path | None = None) -> int:
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the child's to handle
    return subprocess.call([str(PYTHON), "-m", *arguments], cwd=cwd)


def test(arguments: list[str]) -> int:
    install("test")
    left_out = []
    for marker, (variable, commands) in BROWSERS.items():
        # Naming a browser makes its tests compulsory, so that they fail if it is missing.
        if not os.environ.get(variable) and not any(map(shutil.which, commands)):
            name = commands[0]
            print(f"Leaving out the tests in {name}: install it, or name it in {variable}.", file=sys.stderr)
            left_out.append(f"not {marker}")
    if "not browser" not in left_out:
        install_scripts()  # for axe-core
    if left_out:
        arguments = ["-m", " and ".join(left_out), *arguments]
    in_parallel = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadgroup"]
    return module("pytest", "-q", *in_parallel, *arguments, cwd=ROOT)


def lint() -> int:
    install("lint")
    checks = [("ruff", "check"), ("ruff", "format", "--check"), ("mypy",)]
    statuses = [module(*check, cwd=ROOT) for check in checks]
    return max(*statuses, subprocess.call([install_scripts(), "run", "lint"], cwd=ROOT))


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["test"]:
        return test(arguments[1:])
    if arguments == ["lint"]:
        return lint()
    install("")
    return module("akq", *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
