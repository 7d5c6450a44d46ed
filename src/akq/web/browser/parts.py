"""The solver as a few compressed files, which `scripts/browser/worker.js` unpacks.

A part is gzip of a line of JSON, which lists each file's path and size, and then of those files. It is
compressed here because not every host does that. Its Python is bytecode, which starts three times as fast as
source. Only Pyodide's own Python can write that, so Pyodide is run under Node.js.
"""

import gzip
import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path
from tempfile import TemporaryDirectory

from akq import files, progress
from akq.solvers.fast.cache import for_browser
from akq.web.browser.fetch import Files, cache_folder, node_program, run, unzipped
from akq.web.browser.pins import FLINT, HIGHS, LIBRARIES, PYODIDE, Pin

_COMPILER = Path(__file__).with_name("compile.mjs")
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_STDLIB = "stdlib/"
# What the lab never uses, as patterns of paths.
_UNUSED_STDLIB = (
    *(
        "_pyrepl/*",
        "email/*",
        "multiprocessing/*",
        "sqlite3/*",
        "unittest/*",
        "wsgiref/*",
        "xml*",
        "zoneinfo/*",
    ),
    *("http/[cs]*", "urllib/r*", "encodings/cp[1589]*", "encodings/iso*", "encodings/mac*", "logging/[ch]*"),
    *("_pydatetime.py", "_pyio.py", "bdb.py", "configparser.py", "doctest.py", "ftplib.py", "imaplib.py"),
    *("mailbox.py", "optparse.py", "pdb.py", "pickletools.py", "plistlib.py", "pydoc.py", "smtplib.py"),
)
_UNUSED_LIBRARIES = (
    *(
        "*.dist-info/*",
        "tests/*",
        "*/test/*",
        "*/tests/*",
        "*/conftest.py",
        "*_tests.*",
        "*-linux-*",
        "*omaha*",
    ),
    *("*.pyi", "*.pxd", "*.c", "*.h", "*.a", "numpy/_pyinstaller/*", "numpy/random/_examples/*"),
    *("numpy/f2py/*", "numpy/fft/*", "numpy/polynomial/*", "numpy/testing/*", "numpy/linalg/lapack_lite*"),
)
_UNUSED_AKQ = ["*/__pycache__/*", "*/.*", "akq/cli/*", "akq/web/browser/licences/*"]


def parts(packages: Mapping[Pin, Files]) -> dict[str, bytes]:
    """By name. The latest of each is kept, under a hash of all that goes into it."""
    sources = _sources(packages)
    kept = {name: cache_folder() / f"{name}-{_key(source)}.part" for name, source in sources.items()}
    made = {name: part for name, path in kept.items() if (part := _if_whole(path))}
    if missing := {name: source for name, source in sources.items() if name not in made}:
        for name, compiled in _compiled(missing, packages[PYODIDE]).items():
            made[name] = _packed(_with_stdlib_zipped(compiled))
            for earlier in cache_folder().glob(f"{name}-*.part"):
                earlier.unlink(missing_ok=True)
            files.write(kept[name], made[name])
    return {name: made[name] for name in sources}


def _sources(packages: Mapping[Pin, Files]) -> dict[str, Files]:
    """Paths are from `site-packages`, but for those in `runtime/`, which the worker uses itself."""
    pyodide, highs = packages[PYODIDE], packages[HIGHS]
    stdlib = _without(unzipped(pyodide["python_stdlib.zip"]), _UNUSED_STDLIB)
    libraries = {path: content for pin in LIBRARIES for path, content in packages[pin].items()}
    home = Path(__file__).parents[2]
    own = {f"akq/{path.relative_to(home).as_posix()}": path for path in home.rglob("*") if path.is_file()}
    return {
        "python": {
            **{f"runtime/{name}": pyodide[name] for name in _PYODIDE_FILES},
            **{_STDLIB + path: content for path, content in stdlib.items()},
        },
        "highs": {f"runtime/{name}": highs[f"build/{name}"] for name in ("highs.mjs", "highs.wasm")},
        "libraries": _without(libraries, _UNUSED_LIBRARIES),
        "akq": {path: own[path].read_bytes() for path in own if not _matches(path, _UNUSED_AKQ)}
        | for_browser(),
        "flint": _without(packages[FLINT], _UNUSED_LIBRARIES),
    }


def _matches(path: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(path, pattern) for pattern in patterns)


def _without(source: Files, patterns: Iterable[str]) -> Files:
    return {path: content for path, content in source.items() if not _matches(path, patterns)}


def _key(source: Files) -> str:
    digest = hashlib.sha256(PYODIDE.sha256.encode() + _COMPILER.read_bytes() + Path(__file__).read_bytes())
    digest.update(_joined(source))
    return digest.hexdigest()[:16]


def _if_whole(path: Path) -> bytes | None:
    with suppress(OSError, EOFError, zlib.error):
        part = path.read_bytes()
        gzip.decompress(part)  # which checks its checksum
        return part
    return None


def _compiled(sources: Mapping[str, Files], pyodide: Files) -> dict[str, Files]:
    """The same files, with bytecode in place of Python."""
    node = node_program("node")
    progress.report("Compiling the solver for browsers")
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _write(folder / "pyodide", pyodide)
        for name, source in sources.items():
            _write(folder / "source" / name, {path: source[path] for path in source if path.endswith(".py")})
        run([node, str(_COMPILER), scratch], "Node.js, which must be 18 or later, could not run Pyodide")
        return {name: _with_bytecode(source, folder / "source" / name) for name, source in sources.items()}


def _write(folder: Path, source: Files) -> None:
    for path, content in source.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


def _with_bytecode(source: Files, folder: Path) -> Files:
    bytecode = {f"{path}c": (folder / f"{path}c").read_bytes() for path in source if path.endswith(".py")}
    return _without(source, ["*.py"]) | bytecode


def _with_stdlib_zipped(source: Files) -> Files:
    """Pyodide takes its standard library only as a zip file."""
    stdlib = sorted(path for path in source if path.startswith(_STDLIB))
    if not stdlib:
        return source
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        for path in stdlib:
            opened.writestr(zipfile.ZipInfo(path.removeprefix(_STDLIB)), source[path])
    return _without(source, [f"{_STDLIB}*"]) | {"runtime/stdlib.zip": archive.getvalue()}


def _joined(source: Files) -> bytes:
    paths = sorted(source)
    listing = json.dumps([[path, len(source[path])] for path in paths])
    return b"".join([listing.encode(), b"\n", *(source[path] for path in paths)])


def _packed(source: Files) -> bytes:
    return gzip.compress(_joined(source), compresslevel=7, mtime=0)
