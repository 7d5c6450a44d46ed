"""A link into the lab. The lab itself shortens it on arrival, so it is written here in the plainest form."""

from collections.abc import Sequence
from urllib.parse import urlencode

from akq.questions.game import Game
from akq.web.lab.form import write_form


def lab_fragment(game: Game, reads: Sequence[str] = (), view: str | None = None, **place: str) -> str:
    """The `#...` that opens a game, with its locks, in the lab. With reads, the view is `exploit` unless
    another is named. `place` has any other keys of a link, such as `line` and `hand`."""
    fields = {f"game.{field}": text for field, text in write_form(game, reads).items()}
    keys = {"v": "1", "view": view or ("exploit" if reads else "lab"), **place, **fields}
    return "#" + urlencode(keys, safe="/,:")
