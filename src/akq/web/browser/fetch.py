"""Fetching a pinned package through the builder's own pip or npm, once."""

import hashlib
import io
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from akq import files, progress
from akq.errors import InputError
from akq.web.browser.pins import PYTHON, Pin

Files = dict[str, bytes]  # by path

LAST_LINES = 6  # of what a program said as it failed


def cache_folder() -> Path:
    try:
        folder = files.users_cache() / "lab"
        folder.mkdir(parents=True, exist_ok=True)
    except (OSError, RuntimeError) as error:
        raise InputError(f"cannot make a cache ({error}). Name a folder for it in XDG_CACHE_HOME.") from None
    return folder


def contents(pin: Pin) -> Files:
    """A package's files. They are checked against its hash every time, and fetched again if that fails."""
    kept = cache_folder() / f"{pin.name}-{pin.version}-{pin.sha256[:12]}"
    with suppress(OSError):
        archive = kept.read_bytes()
        if hashlib.sha256(archive).hexdigest() == pin.sha256:
            return _unpacked(pin, archive)
    archive = _download(pin)
    if (found := hashlib.sha256(archive).hexdigest()) != pin.sha256:
        raise InputError(
            f"the {pin.name} {pin.version} that was fetched is not the one that akq is pinned to: "
            f"its SHA-256 hash is {found}, not {pin.sha256}. "
            "It was not kept. Check which mirror pip and npm are set to use."
        )
    files.write(kept, archive)
    return _unpacked(pin, archive)


def _download(pin: Pin) -> bytes:
    with TemporaryDirectory() as folder:
        if pin.platform is None:
            tool, wanted = "npm", f"{pin.name}@{pin.version}"
            command = [node_program("npm"), "pack", wanted, "--ignore-scripts", "--pack-destination", folder]
        else:
            tool, wanted = "pip", f"{pin.name}=={pin.version}"
            command = [*_pip(), "download", wanted, "--no-deps", "--only-binary=:all:", "--dest", folder]
            command += ["--platform", pin.platform, "--python-version", PYTHON, "--disable-pip-version-check"]
        progress.report(f"Fetching {pin.name} {pin.version} with {tool}, once.", notice=True)
        failure = f"{tool} could not fetch {wanted}"
        run(command, failure)
        for fetched in Path(folder).iterdir():
            return fetched.read_bytes()
    raise InputError(f"{failure}: it ran, but wrote no file.")


def node_program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise InputError(f"the lab is built with Node.js 18 or later and npm, and {name} is not on PATH.")


def _pip() -> list[str]:
    """This Python's or, since a virtual environment may have none, another."""
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    beside_python = Path(sys.base_prefix, "Scripts" if os.name == "nt" else "bin")
    if found := shutil.which("pip3") or shutil.which("pip") or shutil.which("pip3", path=beside_python):
        return [found]
    raise InputError(
        "the lab's Python libraries are fetched with pip, which is neither installed nor on PATH."
    )


def run(command: Sequence[str], failure: str) -> None:
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, errors="replace")
    except OSError as error:
        raise InputError(f"{failure}: {error.strerror}.") from None
    if done.returncode:
        said = (done.stderr or done.stdout).strip().splitlines()[-LAST_LINES:]
        raise InputError(f"{failure}. It said: {' '.join(line[:300] for line in said) or 'nothing.'}")


def _unpacked(pin: Pin, archive: bytes) -> Files:
    if pin.platform is not None:
        return unzipped(archive)
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        members = ((member.name, tar.extractfile(member)) for member in tar)
        return {name.removeprefix("package/"): file.read() for name, file in members if file}


def unzipped(archive: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {entry.filename: opened.read(entry) for entry in opened.infolist() if not entry.is_dir()}
