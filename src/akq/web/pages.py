"""A game as one HTML file."""

from collections.abc import Iterable, Sequence

from akq.display import terminal
from akq.display.document import Text
from akq.display.report import Json
from akq.questions.game import Game, GameLike, as_game
from akq.questions.solve.solution import Solution, solve
from akq.web import bundle, transcript
from akq.web.data.game import check_size, game_data, title
from akq.web.data.packing import packed
from akq.web.lesson import lesson
from akq.web.lesson.course import lesson_about
from akq.web.lesson.file import Lesson
from akq.web.reads import lab_reads, page_reads
from akq.web.words import words


def listed(reads: str | Iterable[str]) -> list[str]:
    return [reads] if isinstance(reads, str) else list(reads)


def solved(game: GameLike | Solution) -> Solution:
    """A game that is too large for a page is refused before any time goes on solving it."""
    if isinstance(game, Solution):
        check_size(game.game)
        return game
    loaded = as_game(game)
    check_size(loaded)
    return solve(loaded)


def html(
    solution: Solution,
    reads: Sequence[str] = (),
    *,
    site: Json | None = None,
    lab: Json | None = None,
    written: Lesson | None = None,
) -> str:
    """The page. `site` has its place among the site's pages, and `lab` makes it live."""
    game, said = solution.game, words("interface")
    written = written or lesson_about(solution)
    exploits = lab_reads(solution, reads) if lab else page_reads(solution, reads)
    screens = lesson(solution, written)
    data = {
        "words": said,
        "game": game_data(solution) | exploits,
        "lesson": screens,
        "lab": lab,
        "site": site,
    }
    views = {"lesson": screens, "exploit": exploits["reads"], "lab": lab}
    lasting = [] if lab else screens  # the lab replaces its lesson at each edit
    return bundle.render(
        "page.html",
        without=() if lab else tuple(view for view in bundle.OPTIONAL if not views[view]),
        **_heading(game, written, is_lab=lab is not None),
        preview=site and site.get("preview"),
        passages=transcript.passages(lasting),
        glossary=transcript.glossary(lasting),
        plain=terminal.render([*game.heading(), Text(solution.verdict())]),
        data=packed(data),
        site=site,
        live=lab is not None or bool(site and site["lab"]),
    )


def _heading(game: Game, written: Lesson | None, *, is_lab: bool) -> Json:
    """What the page is called, wherever a link to it is shown."""
    said = words("interface")
    if is_lab:  # whose link may carry any game
        return {"title": said["site"]["lab_title"], "description": said["site"]["lab_about"]}
    about = game.about or said["shell"]["description"]
    if written:
        return {"title": written.title, "description": written.about or about}
    return {"title": title(game), "description": about}
