"""The loops' object code: compiled once for each target and precision, and then kept on disk."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.machinery import PathFinder
from importlib.util import source_hash
from pathlib import Path
from typing import NamedTuple

import llvmlite
import numpy as np

from akq import files, progress
from akq.errors import InputError

_HERE = Path(__file__).parent
_ROOT = _HERE.parents[2]  # which akq is imported from
_SOURCES = ("build", "cache", "compiling", "gate", "kernel", "lanes", "leaning", "loops", "seat")
_SEAL_BYTES = 8  # a file starts with a hash of its name and its code
_EVERY_RUN = "on every run until NUMBA_CACHE_DIR names a folder that can be written to"


class Target(NamedTuple):
    """What the code is to run on, in LLVM's words."""

    triple: str
    processor: str
    features: str


BROWSER = Target("wasm32-unknown-unknown", "generic", "+simd128,+bulk-memory")


def for_browser() -> dict[str, bytes]:
    """The WebAssembly modules, by the paths at which `wasm.py` looks for them."""
    return {
        f"akq/solvers/fast/{precision.name}.wasm": compiled(BROWSER, precision)
        for precision in map(np.dtype, ("float32", "float64"))
    }


def compiled(target: Target, precision: np.dtype) -> bytes:
    """From the first folder that has the code whole, or else that can keep it."""
    name = f"kernel-{precision.name}-{_key(target)}.o"
    for folder in _folders():
        with suppress(OSError):
            kept = (folder / name).read_bytes()
            if kept == _sealed(name, kept[_SEAL_BYTES:]):
                return kept[_SEAL_BYTES:]
        if _can_keep(folder / name):
            code = _compile(target, precision, "once")
            with suppress(InputError):  # a full disk is no reason not to solve
                files.write(folder / name, _sealed(name, code))
            return code
    return _compile(target, precision, _EVERY_RUN)


def _key(target: Target) -> str:
    """A hash of all that the code depends on. It also changes with Python's bytecode."""
    numba = PathFinder.find_spec("numba", _libraries())  # which is too slow to import just for its version
    assert numba and numba.origin
    sources = [Path(numba.origin).with_name("_version.py"), *(_HERE / f"{name}.py" for name in _SOURCES)]
    setting = repr((*target, llvmlite.__version__, np.__version__))
    return source_hash(b"".join([setting.encode(), *map(Path.read_bytes, sources)])).hex()


def _libraries() -> list[str]:
    """The folders that we import from, less the user's current one, unless that is where akq itself is."""
    kept = (folder for folder in map(Path, sys.path) if _is_current(_ROOT) or not _is_current(folder))
    return [str(folder.absolute()) for folder in kept]


def _is_current(folder: Path) -> bool:
    with suppress(OSError):
        return folder.samefile(os.curdir)
    return folder == Path()


def _sealed(name: str, code: bytes) -> bytes:
    return source_hash(name.encode() + code) + code


def _folders() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
    yield _HERE / "__pycache__"
    with suppress(RuntimeError):  # a user may have no home
        yield files.users_cache()


def _can_keep(path: Path) -> bool:
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        return os.access(path.parent, os.W_OK)
    return False


def _compile(target: Target, precision: np.dtype, how_often: str) -> bytes:
    """In a process of its own, which Ctrl-C can stop and the user's settings for Numba cannot reach."""
    import subprocess

    progress.report(f"Compiling the fast solver. This takes a few seconds, {how_often}.", notice=True)
    environment = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    environment["NUMBA_OPT"] = "0"  # the build optimises the whole, for its own target
    environment["PYTHONPATH"] = os.pathsep.join(_libraries())
    command = [sys.executable, "-P", "-m", "akq.solvers.fast.build", precision.name, *target]
    built = subprocess.run(command, cwd=_HERE, env=environment, stdin=subprocess.DEVNULL, capture_output=True)
    if built.returncode:
        raise RuntimeError(f"the fast solver could not be compiled:\n{built.stderr.decode(errors='replace')}")
    return bytes.fromhex(built.stdout.split()[-1].decode())
