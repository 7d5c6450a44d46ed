import json
import os
from typing import NamedTuple

import pytest
from browsing import chromium
from hypothesis import settings

import akq
from akq.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
os.environ.pop("FORCE_COLOR", None)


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
    return akq.page(path=tmp_path_factory.mktemp("shared") / "new/site", all=True).parent


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run the command in an empty folder and an 80-column terminal: `run("solve", "--bet", "1")`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")

    def command(*arguments):
        status = main([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return command
