"""Adding the lab to a site: lab.html, the solver's files, and the service worker that keeps it all offline.

Every file in `solver/` is named by a hash of its contents, and each page names those that it needs. So
whatever a browser or a host has kept of an earlier build, no page is ever given another build's files.
"""

import base64
import gzip
import hashlib
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from akq import files, progress
from akq.display.report import Json
from akq.errors import InputError, quoted
from akq.questions.game import games
from akq.questions.solve.solution import solve
from akq.web import bundle, pages
from akq.web.browser.fetch import contents
from akq.web.browser.notices import notices
from akq.web.browser.parts import parts
from akq.web.browser.pins import PINS
from akq.web.data.game import game_data
from akq.web.data.packing import to_json
from akq.web.lab import bounds
from akq.web.lab.form import overridden, read_form, write_form
from akq.web.lab.jobs import answer, lab_data
from akq.web.reads import lab_reads

ON_DEMAND = "flint"  # the part that the solver starts without, and loads only when Python imports it
_SCRIPTS = bundle.HERE / "scripts" / "browser"
_HASHED = re.compile(r".+-[0-9a-f]{16}\.(bin|js)")


class Runtime(NamedTuple):
    parts: dict[str, bytes]
    notices: str


def runtime() -> Runtime:
    """All that needs pip, npm or Node.js, so that any failure comes before the site is touched."""
    packages = {pin: contents(pin) for pin in PINS}
    return Runtime(parts(packages), notices(packages))


def write_lab(folder: Path, built: Runtime, written: Sequence[Path]) -> None:
    """`written` has the site's other files."""
    solver = _SolverFolder(folder)
    part_files = {name: solver.add(f"{name}.bin", part) for name, part in built.parts.items()}
    on_demand = part_files.pop(ON_DEMAND)
    browser = {
        "worker": solver.add("worker.js", (_SCRIPTS / "worker.js").read_bytes()),
        "parts": list(part_files.values()),
        "onDemand": {ON_DEMAND: on_demand},
        "solved": _solved_catalogue(solver),
        "seconds": bounds.SECONDS,
        "megabytes": bounds.BROWSER_MEGABYTES,
    }
    first = solve()
    site = {"before": None, "after": None, "lab": True}
    lab = files.write(
        folder / "lab.html", pages.html(first, site=site, lab={**lab_data(first), "browser": browser})
    )
    licences = files.write(solver.path / "licences.txt", built.notices)
    page_names = [path.relative_to(folder).as_posix() for path in [*written, lab, licences]]
    kept = {"pages": _hashes(folder, page_names), "files": _hashes(folder, solver.names)}
    script = (_SCRIPTS / "service.js").read_text(encoding="utf-8")
    files.write(folder / "offline.js", f"const SITE = {json.dumps(kept)};\n{script}")
    solver.clear_earlier_builds()


class _SolverFolder:
    def __init__(self, site: Path) -> None:
        self.path = site / "solver"
        self.names: list[str] = []  # from the site's folder
        try:
            self.path.mkdir(exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot make the folder {quoted(self.path)}: {error.strerror}.") from None

    def add(self, name: str, content: bytes) -> Json:
        """What `scripts/browser/download.js` needs to know of the file."""
        stem, _, suffix = name.rpartition(".")
        hashed = f"{stem}-{hashlib.sha256(content).hexdigest()[:16]}.{suffix}"
        files.write(self.path / hashed, content)
        self.names.append(f"solver/{hashed}")
        return {"url": self.names[-1], "size": len(content)}

    def clear_earlier_builds(self) -> None:
        for path in self.path.iterdir():
            if _HASHED.fullmatch(path.name) and f"solver/{path.name}" not in self.names:
                path.unlink()


def _solved_catalogue(solver: _SolverFolder) -> Json:
    """By each game's title and then by job, so that a chapter's link into the lab waits for no solver."""
    solved = {}
    for name, game in games().items():
        progress.report(f"Solving {name} for the lab")
        form = write_form(game)
        solution = solve(read_form(form))
        whole = {**game_data(solution), **lab_reads(solution, ()), "overridden": overridden(form)}
        solved[game.name] = {
            job: solver.add(f"{name}.{job}.bin", gzip.compress(body, mtime=0))
            for job, body in {"solve": to_json(whole), "lesson": answer("lesson", form).body}.items()
        }
    return solved


def _hashes(folder: Path, names: Sequence[str]) -> dict[str, str]:
    """In the form that a browser checks a download against."""
    digests = {name: hashlib.sha256((folder / name).read_bytes()).digest() for name in names}
    return {name: f"sha256-{base64.b64encode(digest).decode()}" for name, digest in digests.items()}
