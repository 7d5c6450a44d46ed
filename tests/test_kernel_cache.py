"""The compiled kernel: how it is kept, and that a process which finds it has no need of Numba."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import akq
from akq.solvers.fast import cache, layout, loops, threads

TARGET = cache.Target("x86_64-unknown-linux-gnu", "znver4", "+avx2")
SINGLE, DOUBLE = np.dtype("float32"), np.dtype("float64")


@pytest.fixture
def compilations(tmp_path, monkeypatch):
    """What a stand-in for the compiler is asked to do, for a copy of the sources."""
    asked = []

    def pretend(target, precision, how_often):
        asked.append(how_often)
        return f"{target} {precision}".encode() * 100

    shutil.copytree(cache._HERE, tmp_path / "fast", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(cache, "_HERE", tmp_path / "fast")
    monkeypatch.setattr(cache, "_compile", pretend)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "chosen"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home"))
    return asked


@pytest.mark.parametrize(
    "damage",
    [
        lambda kept: b"",
        lambda kept: kept[:-1],
        lambda kept: bytes(len(kept)),
        lambda kept: kept[:500] + bytes([kept[500] ^ 1]) + kept[501:],
    ],
)
def test_a_damaged_kernel_is_rebuilt(compilations, tmp_path, damage):
    code = cache.compiled(TARGET, SINGLE)
    [path] = (tmp_path / "chosen").iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert cache.compiled(TARGET, SINGLE) == cache.compiled(TARGET, SINGLE) == code
    assert compilations == ["once", "once"]


def test_a_change_to_anything_it_depends_on_makes_another_kernel(compilations, tmp_path, monkeypatch):
    def is_compiled(target=TARGET, precision=SINGLE):
        compilations.clear()
        cache.compiled(target, precision)
        return bool(compilations)

    assert is_compiled()
    assert not is_compiled()
    assert is_compiled(precision=DOUBLE)
    assert all(is_compiled(TARGET._replace(**{field: "other"})) for field in TARGET._fields)
    monkeypatch.setattr(cache.llvmlite, "__version__", "99")
    assert is_compiled()
    for source in (tmp_path / "fast").glob("*.py"):
        text = source.read_text(encoding="utf-8")
        if "from numba" in text or "fast.compiling import" in text or source.stem in ("loops", "seat"):
            source.write_text(text + "\n", encoding="utf-8")
            assert is_compiled(), source.name


def test_the_first_folder_that_can_be_written_to_keeps_it(compilations, tmp_path):
    for folder in (tmp_path / "chosen", tmp_path / "fast/__pycache__", tmp_path / "home/akq"):
        cache.compiled(TARGET, SINGLE)
        assert len(list(folder.iterdir())) == 1
        # A file where a folder should be stops the cache even for root, which permissions would not.
        shutil.rmtree(folder)
        folder.touch()
    assert cache.compiled(TARGET, SINGLE)
    assert [said.startswith("on every run") for said in compilations] == [False, False, False, True]


def test_many_at_once_leave_one_whole_file(compilations, tmp_path):
    with ThreadPoolExecutor(8) as pool:
        codes = set(pool.map(lambda _: cache.compiled(TARGET, SINGLE), range(64)))
    assert len(codes) == len(list((tmp_path / "chosen").iterdir())) == 1


def test_compiled_once_for_the_plainest_processor_and_then_loaded_without_numba(tmp_path):
    code = "import sys; from akq.cli.main import main; main(['solve', 'kuhn', '--method', 'fast']);"
    code += "print({'numba', 'importlib.metadata', 'numpy.ma', 'highspy'} & set(sys.modules))"
    settings = {"NUMBA_CACHE_DIR": str(tmp_path), "NUMBA_CPU_NAME": "generic", "NUMBA_DISABLE_JIT": "1"}
    (tmp_path / "numba.py").write_text("raise ImportError('a file in the current folder was imported')")
    first, again = (
        subprocess.run(
            [sys.executable, "-c", code],
            cwd=tmp_path,
            env=os.environ | settings,
            capture_output=True,
            text=True,
        )
        for _ in range(2)
    )
    assert "a few seconds, once" in first.stderr
    assert "Compiling" not in again.stderr
    assert first.stdout == again.stdout
    assert "Hero wins 0.055" in again.stdout
    assert again.stdout.endswith("set()\n")


def test_an_array_that_the_kernel_would_misread_is_refused():
    hero, villain = layout.seats(akq.load("kuhn").tree, {}, np.float32)
    for table in (hero.table.astype(float), hero.table[:, ::2]):
        with pytest.raises(TypeError, match="contiguous array of float32"):
            loops.iterate(hero._replace(table=table), villain, 0, 1)


def test_one_thread_can_be_asked_for(monkeypatch):
    monkeypatch.setenv("NUMBA_NUM_THREADS", "1")
    assert not threads.is_allowed()
