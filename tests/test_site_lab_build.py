"""Building a site's lab: what is fetched and how, and what is written."""

import hashlib
import io
import os
import sys
import tarfile

import pytest

import akq
from akq.web.browser import fetch, parts, pins

MOST_BYTES = 15_000_000


def npm_package(content):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:gz") as tar:
        member = tarfile.TarInfo("package/index.js")
        member.size = len(content)
        tar.addfile(member, io.BytesIO(content))
    return archive.getvalue()


PACKAGE = npm_package(b"right")
PIN = pins.HIGHS._replace(sha256=hashlib.sha256(PACKAGE).hexdigest())


@pytest.fixture
def npm(tmp_path, monkeypatch):
    """An empty cache, and a PATH with nothing on it until this is given what a stand-in for npm should do."""
    programs = tmp_path / "bin"
    programs.mkdir()
    monkeypatch.setenv("PATH", str(programs))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    def install(deed):
        (programs / "npm").write_text(f"#!{sys.executable}\nimport pathlib, sys\n{deed}\n")
        (programs / "npm").chmod(0o755)

    return install


def packing(archive):
    return f"pathlib.Path(sys.argv[-1], 'fetched.tgz').write_bytes({archive!r})"


def test_a_package_is_fetched_once_and_again_if_its_copy_is_damaged(npm):
    npm(packing(PACKAGE))
    assert fetch.contents(PIN) == {"index.js": b"right"}
    npm("sys.exit('no network')")
    assert fetch.contents(PIN) == {"index.js": b"right"}
    [kept] = fetch.cache_folder().iterdir()
    kept.write_bytes(PACKAGE[:-1])
    with pytest.raises(akq.InputError, match=r"npm could not fetch highs@.*It said: no network"):
        fetch.contents(PIN)
    npm(packing(PACKAGE))
    assert fetch.contents(PIN) == {"index.js": b"right"}


def test_a_package_with_another_hash_is_refused_and_not_kept(npm):
    npm(packing(npm_package(b"wrong")))
    with pytest.raises(akq.InputError, match=f"not {PIN.sha256}"):
        fetch.contents(PIN)
    assert list(fetch.cache_folder().iterdir()) == []


def test_without_npm_the_command_says_so_and_writes_no_page(npm, run, tmp_path):
    status, _, err = run("page", "--all", "--lab", "-o", "site")
    assert status != 0
    assert "npm is not on PATH" in " ".join(err.split())
    assert list(tmp_path.glob("site/*")) == []


def test_without_pip_it_says_so(npm, monkeypatch):
    monkeypatch.setattr(fetch, "find_spec", lambda _: None)
    monkeypatch.setattr(sys, "base_prefix", os.devnull)
    with pytest.raises(akq.InputError, match="fetched with pip"):
        fetch.contents(pins.NUMPY)


def test_the_lab_needs_the_whole_site(run):
    assert "Add --all" in " ".join(run("page", "--lab", "-o", "site").err.split())


def test_a_second_build_runs_no_program(site_with_lab, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr("subprocess.run", None)
    built = parts.parts({pin: fetch.contents(pin) for pin in pins.PINS})
    for name, part in built.items():
        [written] = site_with_lab.glob(f"solver/{name}-*.bin")
        assert written.read_bytes() == part
    assert sum(len(part) for name, part in built.items() if name != "flint") < MOST_BYTES


def test_the_site_has_each_package_s_licence(site_with_lab):
    notices = (site_with_lab / "solver" / "licences.txt").read_text(encoding="utf-8")
    for pin in pins.PINS:
        assert f"{pin.name} {pin.version}" in notices
        assert f"\n{pin.name}: " in notices
