"""Writing to disk: one game's page, or the whole catalogue as a linked site."""

from collections.abc import Iterable
from pathlib import Path

from akq import files, progress
from akq.errors import InputError, quoted
from akq.questions.game import GameLike, games
from akq.questions.solve.solution import Solution, solve
from akq.web import bundle
from akq.web.pages import html, listed, solved
from akq.web.words import words


def page(
    game: GameLike | Solution | None = None,
    path: files.AnyPath | None = None,
    *,
    reads: str | Iterable[str] = (),
    all: bool = False,
    lab: bool = False,
) -> Path:
    """Write a game's lesson and explorer as one file that needs no network. Pass a solution to choose the
    method or locks. With `reads`, as `exploit` takes them, the page opens on how to exploit those.

    With `all`, `path` is a folder, which gets a page for every catalogue game and an index to them.
    With `lab` as well, it gets a lab that solves in the reader's browser.
    """
    rules = listed(reads)
    if all and (game is not None or rules):
        raise InputError(
            "the whole catalogue is written as it stands. Leave out the game, or leave out all.", "all"
        )
    if lab and not all:
        raise InputError("the lab is written as part of the whole site. Add all, or leave out lab.", "lab")
    if all:
        return _site(Path("site" if path is None else path).expanduser(), lab=lab)
    target = "akq.html" if path is None else path
    files.check_not_input(target, [game])
    return files.write(target, html(solved("akq" if game is None else game), rules))


def _site(folder: Path, *, lab: bool) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {quoted(folder)}: {error.strerror}.") from None
    if not lab:
        return _write_pages(folder, lab=False)[-1]
    from akq.web.browser.writer import runtime, write_lab

    built = runtime()
    written = _write_pages(folder, lab=True)
    write_lab(folder, built, written)
    return written[-1]


def _write_pages(folder: Path, *, lab: bool) -> list[Path]:
    """Every game's page, and last the index."""
    catalogue = dict(games())
    entries = [
        {"file": f"{name}.html", "title": game.name, "about": game.about, "source": game.source}
        for name, game in catalogue.items()
    ]
    earlier, later = [None, *entries[:-1]], [*entries[1:], None]
    written = []
    for game, entry, before, after in zip(catalogue.values(), entries, earlier, later, strict=True):
        progress.report(f"Writing {entry['file']}")
        site = {"before": before, "after": after, "lab": lab}
        written.append(files.write(folder / entry["file"], html(solve(game), site=site)))
    said = words("interface")["site"]
    index = bundle.render(
        "index.html", title=said["title"], description=said["description"], games=entries, live=lab
    )
    return [*written, files.write(folder / "index.html", index)]
