"""The games that come with akq, as ordinary game files, and the lesson files of the course."""

from pathlib import Path

# In teaching order.
NAMES = (
    *("akq", "polar", "akqj", "kuhn", "von-neumann", "one-card", "block-bet", "traps"),
    *("three-streets", "geometric", "draw", "leduc", "river", "river-blockers"),
    "rake",
    "bubble",
    "borel",
    "zero-one",
    "jam-or-fold",
)
# By part, the chapters. Each is NAME.lesson.toml, beside its game.
COURSE = {
    "One bet": ("akq", "polar", "akqj", "zero-one", "exploiting"),
    "Both players bet": ("kuhn", "block-bet", "traps"),
    "More than one street": ("three-streets", "geometric", "draw"),
    "At the table": ("rake", "bubble", "jam-or-fold", "river", "river-blockers"),
}


def path(name: str) -> Path:
    return Path(__file__).with_name(f"{name}.toml")
