import json
import os
from typing import NamedTuple

import pytest
from browsing import chromium, watched_tab
from hosting import built_once
from hypothesis import settings
from lab_page import DESKTOP, SMALL_PHONE, opened_lab
from playwright.sync_api import expect
from serving import serving

from akq.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
os.environ.pop("FORCE_COLOR", None)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that read the site run in one process, so that it is built once."""
    for item in items:
        if "site" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("site"))


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def words(self):
        """The output with its line breaks and padding undone."""
        assert self.status == 0, self.err
        return " ".join(self.out.split())


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder that `akq page --all` writes. It is shared, so tests only read it."""
    folder = tmp_path_factory.mktemp("shared") / "new/site"
    assert main(["page", "--all", "--url", "https://example.org/poker", "-o", str(folder)]) == 0
    return folder


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """For the pages that a module's tests write."""
    return tmp_path_factory.mktemp("pages")


@pytest.fixture
def device():
    """A module with a fixture of this name has its `tab` opened on another."""
    return DESKTOP


@pytest.fixture
def tab(browser, folder, device):
    with watched_tab(browser, folder.as_uri(), **device) as opened:
        yield opened


@pytest.fixture(scope="module")
def lab_address():
    expect.set_options(timeout=30_000)  # the first answer waits for a worker to start
    with serving() as (_, client):
        yield str(client.base_url)


@pytest.fixture
def lab(browser, lab_address):
    with opened_lab(browser, lab_address) as tab:
        yield tab


@pytest.fixture
def lab_on_a_phone(browser, lab_address):
    with opened_lab(browser, lab_address, SMALL_PHONE) as tab:
        yield tab


@pytest.fixture(scope="session")
def site_with_lab(tmp_path_factory):
    return built_once(tmp_path_factory)


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run the command in an empty folder and an 80-column terminal: `run("solve", "--bet", "1")`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")

    def command(*arguments):
        status = main([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return command
