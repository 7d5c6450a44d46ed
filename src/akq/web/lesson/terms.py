"""The poker terms that each screen uses, so that the page can explain them where they first appear."""

import re
from collections.abc import Iterator, Mapping

from akq.display.report import Json
from akq.web.words import words

# Every reader meets these parts of a screen, and meets the others only by some choice.
PROSE = ("lead", "more", "rules", "body", "moral")
OTHER_WORDS = ("title", "ask", "rule", "label", "reply", "say", "options", "frames")


def with_terms(screens: list[Json], own: Mapping[str, str]) -> list[Json]:
    """`own` are a lesson's terms, which add to the usual ones or replace them."""
    replaced = {name.lower() for name in own}
    usual = {name: meaning for name, meaning in words("terms").items() if name.lower() not in replaced}
    meanings = {**usual, **own}
    names = sorted(meanings, key=len, reverse=True)  # so that `pot odds` is not taken for `pot`
    pattern = re.compile("|".join(rf"(?<![\w-])({_forms(name)})(?![\w-])" for name in names), re.IGNORECASE)

    def used(screen: Json, keys: tuple[str, ...]) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for match in pattern.finditer("\n".join(_texts(screen, keys))):
            found.setdefault(names[(match.lastindex or 1) - 1], set()).add(match[0].lower())
        return found

    met: set[str] = set()
    listed = []
    for screen in screens:
        terms = [
            {"term": name, "text": meanings[name], "forms": sorted(forms), "new": name not in met}
            for name, forms in used(screen, PROSE + OTHER_WORDS).items()
        ]
        listed.append({**screen, "terms": terms})
        met.update(used(screen, PROSE))
    return listed


def _forms(name: str) -> str:
    """`value bets`, and `breaking even`."""
    return " ".join(map(_word_forms, name.split()))


def _word_forms(word: str) -> str:
    """`raise`, `raises`, `raised` and `raising`; `bet` and `betting`."""
    stem, last = re.escape(word.removesuffix("e")), re.escape(word[-1])
    return rf"(?:{re.escape(word)}(?:s|es)?|{stem}{last}?(?:ed|ing))"


def _texts(part: object, keys: tuple[str, ...]) -> Iterator[str]:
    if isinstance(part, str):
        yield part
    elif isinstance(part, list):
        for item in part:
            yield from _texts(item, keys)
    elif isinstance(part, dict):
        for key in keys:
            yield from _texts(part.get(key), keys)
