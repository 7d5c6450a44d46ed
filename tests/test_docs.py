"""The manual's examples are run, and must print what they show."""

import doctest
import io
import re
import shlex
from itertools import pairwise
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


# These need a clone, a remote or a peer, or are the tests themselves. The lab's site has tests of its own.
NOT_RUN = (
    "akq page --all --lab",
    "akq page --all -o course",  # slow, and page.md runs the same
    "python -m http.server",
    "python run.py",
    "python benchmarks/run.py",
    "git ",
    "pip install",
)


def run_commands(block, run):
    """Each command must succeed, and write any file that it names."""
    for line in block.splitlines():
        if not line.startswith(NOT_RUN):
            program, *arguments = shlex.split(line, comments=True)
            assert program == "akq", line
            status, out, err = run(*arguments)
            assert status == 0, err
            assert out or err
            written = [name for flag, name in pairwise(arguments) if flag in ("-o", "--plot", "--save")]
            assert [name for name in written if not Path(name).exists()] == []


def check_transcripts(block, run):
    for example in re.split(r"^\$ akq ?", block, flags=re.MULTILINE)[1:]:
        command, _, shown = example.partition("\n")
        status, out, err = run(*shlex.split(command))
        assert status == 0, err
        assert doctest.OutputChecker().check_output(shown, out, doctest.ELLIPSIS), out


@pages
def test_examples(page, run, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())  # a player who leaves at once
    monkeypatch.setattr("uvicorn.Server.run", lambda *_: None)  # and a lab that is stopped at once
    monkeypatch.setattr("webbrowser.open", lambda _: None)
    text, names = page.read_text(encoding="utf-8"), {}
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```$", text, flags=re.DOTALL | re.MULTILINE):
        if language == "toml":  # saved under the name in its first line, for the examples after it
            (tmp_path / re.match(r"# (\S+\.toml)\n", block)[1]).write_text(block, encoding="utf-8")
        elif language == "sh":
            run_commands(block, run)
        elif language == "console":
            check_transcripts(block, run)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False).failed
            names = test.globs


def prose(page):
    return re.sub(r"^```.*?^```$", "", page.read_text(encoding="utf-8"), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    """Its headings, as GitHub spells them in an address."""
    headings = re.findall(r"^#+ (.+)$", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
