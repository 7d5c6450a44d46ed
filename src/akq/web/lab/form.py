"""The lab's form: a game, its locks and any reads as one piece of text a field. It names no file."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from akq.display.report import Json
from akq.display.words import sentence, series
from akq.errors import InputError, blaming, quoted, unknown
from akq.model.rules import NAMES
from akq.notation.tables import Keys, parse_toml, table
from akq.notation.write_game import write_as_typed
from akq.questions.game import Game, load
from akq.web.words import words

Form = Mapping[str, str]
# The fields that hold for every street that does not set its own.
_BETTING = ("max_raises", *(f"{name}.{sizes}" for name in NAMES for sizes in ("bets", "raises")))
RANGES = tuple(f"{name}.range" for name in NAMES)
_USUAL = {"streets": "1", "max_raises": "1", **dict.fromkeys(RANGES, "*")}  # what an empty field means
_TICKS = {"true": True, "false": False}


def fields() -> list[str]:
    return list(words("interface")["fields"])


def _keys() -> list[str]:
    """The fields that hold a game file's key just as it stands."""
    return [field for field in fields() if field not in ("independent", "street", "locks", "reads")]


def write_form(game: Game, reads: Sequence[str] = ()) -> Form:
    """The fields that are not empty. Where the streets differ, the betting fields are the first street's."""
    entries = write_as_typed(game)
    streets = entries.get("street", [])
    first = streets[0] if streets else entries
    form = {field: _typed(_entry(first if field in _BETTING else entries, field)) for field in _keys()}
    form["independent"] = "true" if entries.get("independent") else ""
    form["street"] = "\n\n".join(_departures(street, first) for street in streets)
    form["locks"] = "\n".join(game.locks)
    form["reads"] = "\n".join(reads)
    return {key: text for key, text in form.items() if text not in ("", _USUAL.get(key))}


def _entry(entries: Keys, field: str) -> Any:
    """What a game file's table holds for a field, or None."""
    part, _, key = field.rpartition(".")
    within = entries.get(part, {}) if part else entries
    return within.get(key)


def _typed(entry: int | str | list[str] | None) -> str:
    if entry is None:
        return ""
    return ", ".join(entry) if isinstance(entry, list) else str(entry)


def _departures(street: Keys, first: Keys) -> str:
    """A street's table, with only its deal and the betting that is not the first street's."""
    own = {key: _entry(street, key) for key in _BETTING if _entry(street, key) != _entry(first, key)}
    if "deal" in street:
        own = {"deal": street["deal"], **own}
    return "\n".join(["[[street]]", *(f"{key} = {_inline(entry)}" for key, entry in own.items())])


def _inline(entry: object) -> str:
    """TOML on one line, which suits a small box. tomli-w gives each item of a list a line of its own."""
    if isinstance(entry, list):
        return f"[{', '.join(map(_inline, entry))}]"
    if isinstance(entry, dict):
        return "{" + ", ".join(f"{key} = {_inline(each)}" for key, each in entry.items()) + "}"
    return json.dumps(entry, ensure_ascii=False)


def read_form(form: Form) -> Game:
    entries: dict[str, Any] = {}
    for field, typed in form.items():
        if field not in fields():
            raise unknown("field", field, fields())
        if field == "reads" or not (text := typed.strip()):
            continue
        part, _, key = field.rpartition(".")
        within = entries.setdefault(part, {}) if part else entries
        with blaming(field):
            within[key] = _read(field, text)
    return load(entries)


def typed_reads(form: Form) -> list[str]:
    """They are a question about the game, and no part of it."""
    return [line.strip() for line in form.get("reads", "").splitlines() if line.strip()]


def _read(field: str, text: str) -> Any:
    if field == "street":
        return table(parse_toml(text), [field]).get(field)
    if field == "independent":
        if text not in _TICKS:
            raise InputError(words("interface")["lab"]["not_a_tick"].format(quoted(text)))
        return _TICKS[text]
    return text


def overridden(form: Form) -> list[Json]:
    """In a form that can be read, what was typed but is overruled: by some streets, or by both seats."""
    said, found = words("interface")["lab"], []
    streets = _read("street", form.get("street", "")) or []
    for field in _BETTING:
        own = [str(number) for number, each in enumerate(streets, 1) if _entry(each, field) is not None]
        if own and form.get(field, "").strip():
            unused = len(own) == len(streets)
            text = said["all_overridden" if unused else "some_overridden"].format(streets=series(own, "or"))
            found.append({"field": field, "unused": unused, "message": text})
    if all(form.get(field, "").strip() for field in ("stack", *(f"{name}.stack" for name in NAMES))):
        found.append({"field": "stack", "unused": True, "message": said["own_stacks"]})
    return found


def fault(error: InputError) -> dict[str, str]:
    """A message, and the field to show it beside, if it is about one."""
    key = error.key or ""
    if key in fields():
        return {"field": key, "message": error.reason}
    return {
        "field": {"rule": "locks", "street": "street"}.get(key.partition(" ")[0], ""),
        "message": sentence(error.plain),
    }
