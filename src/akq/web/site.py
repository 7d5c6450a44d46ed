"""Writing to disk: one game's page, or the course and the catalogue as a linked site."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from akq import files, progress
from akq.display.report import Json
from akq.errors import InputError, quoted
from akq.questions.game import Game, GameLike, games
from akq.questions.solve.solution import Solution, solve
from akq.web import bundle
from akq.web.data.packing import packed
from akq.web.lab.link import lab_fragment
from akq.web.lesson.course import course, lesson_about, lesson_named
from akq.web.lesson.file import Lesson, read_lesson
from akq.web.pages import html, listed, solved
from akq.web.words import words


class _Entry(NamedTuple):
    """A page of the site: a chapter, or a game that has none."""

    name: str
    title: str
    game: Game
    label: str
    chapter: Lesson | None = None

    @property
    def file(self) -> str:
        return f"{self.name}.html"

    @property
    def link(self) -> Json:
        return {"file": self.file, "title": self.title}


def page(
    game: GameLike | Solution | None = None,
    path: files.AnyPath | None = None,
    *,
    reads: str | Iterable[str] = (),
    lesson: files.AnyPath | Lesson | None = None,
    all: bool = False,
    lab: bool = False,
    url: str | None = None,
) -> Path:
    """Write a game's lesson and explorer as one file that needs no network. Pass a solution to choose the
    method or locks. With `reads`, as `exploit` takes them, the page opens on how to exploit those.

    A lesson file may stand in place of the game. Or pass it as `lesson`, to teach it with another game.

    With `all`, `path` is a folder, which gets the course, the other catalogue games and an index.
    With `lab` as well, it gets a lab that solves in the reader's browser. With `url`, the address at
    which the folder will be published, each page gets an image for the previews of links to it.
    """
    rules = listed(reads)
    if all and (game is not None or rules or lesson):
        raise InputError(
            "the whole catalogue is written as it stands. Leave out the game, or leave out all.", "all"
        )
    if lab and not all:
        raise InputError("the lab is written as part of the whole site. Add all, or leave out lab.", "lab")
    if url is not None and not all:
        raise InputError("an address is that of the whole site. Add all, or leave out url.", "url")
    if all:
        address = None if url is None else _checked(url)
        return _site(Path("site" if path is None else path).expanduser(), lab=lab, url=address)
    target = "akq.html" if path is None else path
    files.check_not_input(target, [game])
    solution, written = _with_its_lesson(game, lesson)
    if written:  # any game file that it names lies among these, as a rule
        files.check_not_input(target, [written.path, *written.path.parent.glob("*.toml")])
    return files.write(target, html(solution, rules, written=written))


def _with_its_lesson(
    game: GameLike | Solution | None, lesson: files.AnyPath | Lesson | None
) -> tuple[Solution, Lesson | None]:
    if lesson is not None:
        written = lesson if isinstance(lesson, Lesson) else read_lesson(lesson)
        return solved(written.game if game is None else game), written
    if named := lesson_named(game):
        return solved(named.game), named
    solution = solved("akq" if game is None else game)
    return solution, lesson_about(solution, game)


def _site(folder: Path, *, lab: bool, url: str | None) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {quoted(folder)}: {error.strerror}.") from None
    if not lab:
        return _write_pages(folder, lab=False, url=url)[-1]
    from akq.web.browser.writer import runtime, write_lab

    built = runtime()
    written = _write_pages(folder, lab=True, url=url)
    write_lab(folder, built, written)
    return written[-1]


def _write_pages(folder: Path, *, lab: bool, url: str | None) -> list[Path]:
    """The chapters, the other games and last the index."""
    chapters, others = _chapters(), _other_games()
    names = {game: name for name, game in games().items()}
    written = []
    for series in (chapters, others):
        for before, entry, after in zip([None, *series], series, [*series[1:], None], strict=False):
            progress.report(f"Writing {entry.file}")
            site = {
                "before": before and before.link,
                "after": after and after.link,
                "chapter": entry.chapter and entry.name,
                "label": entry.label,
                "lab": lab,
                "change": f"lab.html{lab_fragment(entry.game)}" if lab else None,
                "command": f"akq serve {names[entry.game]}",
                "preview": url and _preview(folder, url, entry.name, entry.title, entry.label),
            }
            text = html(solve(entry.game), site=site, written=entry.chapter)
            written.append(files.write(folder / entry.file, text))
    said = words("interface")["site"]
    index = bundle.render_index(
        title=said["title"],
        description=said["description"],
        preview=url and _preview(folder, url, "index", said["title"], said["course"]),
        chapters=chapters,
        games=others,
        live=lab,
        data=packed({"words": words("interface"), "site": {"lab": lab}}),
    )
    return [*written, files.write(folder / "index.html", index)]


def _chapters() -> list[_Entry]:
    said, lessons = words("interface")["site"], course()
    return [
        _Entry(each.name, each.title, each.game, said["chapter"].format(number, len(lessons)), each)
        for number, each in enumerate(lessons, 1)
    ]


def _other_games() -> list[_Entry]:
    said, taught = words("interface")["site"], {each.name for each in course()}
    return [
        _Entry(name, game.name, game, said["game"]) for name, game in games().items() if name not in taught
    ]


def _checked(url: str) -> str:
    """The site's address, ready for a file's name to be added."""
    if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", url):
        raise InputError(
            f"{quoted(url)} is not the address of a folder on the web. "
            "Give one like https://example.org/poker/.",
            "url",
        )
    return url.removesuffix("index.html").rstrip("/") + "/"


def _preview(folder: Path, url: str, name: str, title: str, label: str) -> Json:
    """Draw a page's image. A preview finds it only by its full address."""
    from akq.web.preview import draw  # Matplotlib is slow to import

    image = draw(folder / f"{name}.png", title, label)
    return {"url": url if name == "index" else f"{url}{name}.html", "image": url + image.name}
