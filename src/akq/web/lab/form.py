"""The lab's form: a game, its locks and any reads as one piece of text a field. It names no file."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from akq import limits
from akq.display.report import Json
from akq.display.words import sentence, series
from akq.errors import InputError, blaming, quoted, unknown
from akq.model.rules import NAMES
from akq.notation.numbers import read_whole
from akq.notation.tables import Keys, parse_toml, table
from akq.notation.write_game import write_as_typed
from akq.questions.game import Game, load
from akq.web.words import words

Form = Mapping[str, str]
_SIZES = tuple(f"{name}.{sizes}" for name in NAMES for sizes in ("bets", "raises"))
_BETTING = ("max_raises", *_SIZES)  # the fields that hold for every street that does not set its own
# Such as `street.2.hero.bets` and `street.2.outcome.1.chance`.
_OF_A_STREET = re.compile(
    rf"street\.(?P<street>[1-9][0-9]?)\.(?:(?P<key>deal|{'|'.join(map(re.escape, _BETTING))})"
    r"|outcome\.(?P<outcome>[1-9][0-9]{0,4})\.(?P<part>name|chance|order))"
)
_OUTCOMES = "outcomes"  # the deal of a street that lists them
# What the controls write for nothing at all, where an empty field would mean something else.
_NO_SIZES, _NO_BOARD, _NO_HANDS = "none", "-", "all:0"
RANGES = tuple(f"{name}.range" for name in NAMES)
_USUAL = {"streets": "1", "max_raises": "1", **dict.fromkeys(RANGES, "*")}  # what an empty field means
_TICKS = {"true": True, "false": False}


def fields() -> list[str]:
    """All but those of single streets."""
    return list(words("interface")["fields"])


def write_form(game: Game, reads: Sequence[str] = ()) -> Form:
    """The fields that are not empty. Where the streets differ, the betting fields are the first street's."""
    entries = write_as_typed(game)
    streets = entries.get("street", [])
    first = streets[0] if streets else entries
    plain = [field for field in fields() if field not in ("independent", "street", "locks", "reads")]
    form = {field: _typed(_entry(first if field in _BETTING else entries, field)) for field in plain}
    form["independent"] = "true" if entries.get("independent") else ""
    form["streets"] = str(len(game.streets))
    form["locks"] = "\n".join(game.locks)
    form["reads"] = "\n".join(reads)
    for number, street in enumerate(streets, 1):
        departures = [key for key in _BETTING if _entry(street, key) != _entry(first, key)]
        form |= _street_fields(number, street, departures)
    return {key: text for key, text in form.items() if text not in ("", _USUAL.get(key))}


def _entry(entries: Keys, field: str) -> Any:
    """What a game file's table holds for a field, or None."""
    part, _, key = field.rpartition(".")
    within = entries.get(part, {}) if part else entries
    return within.get(key)


def _put(entries: dict[str, Any], field: str, entry: object) -> None:
    part, _, key = field.rpartition(".")
    within = entries.setdefault(part, {}) if part else entries
    within[key] = entry


def _typed(entry: object) -> str:
    if entry is None:
        return ""
    return ", ".join(map(str, entry)) if isinstance(entry, list) else str(entry)


def _street_fields(number: int, street: Keys, betting: Iterable[str]) -> dict[str, str]:
    """A street's deal, and these parts of its betting."""
    own = {key: _typed(_entry(street, key)) or _NO_SIZES for key in betting}
    deal = street.get("deal")
    if isinstance(deal, list):
        own["deal"] = _OUTCOMES
        for at, outcome in enumerate(deal, 1):
            own |= {f"outcome.{at}.{key}": str(entry) for key, entry in outcome.items()}
    elif deal:
        own["deal"] = deal.lower()
    return {f"street.{number}.{key}": text for key, text in own.items()}


def streets_as_fields(form: Form) -> Form:
    """The changes that put a field for each entry in place of `street`, the TOML that a link may carry."""
    count = len(read_form(form).streets)  # and once read, the tables have nothing that fields cannot hold
    changes = {"street": ""}
    for number, street in enumerate(_street_tables(form) or [], 1):
        betting = [key for key in _BETTING if _entry(street, key) is not None]
        changes |= _street_fields(number, street, betting)
    return {**changes, "streets": str(count) if count > 1 else ""}


def read_form(form: Form) -> Game:
    entries: dict[str, Any] = {}
    known = fields()
    for field, typed in form.items():
        if _OF_A_STREET.fullmatch(field):
            continue
        if field not in known:
            raise unknown("field", field, known)
        if field not in ("street", "reads") and (text := typed.strip()):
            with blaming(field):
                _put(entries, field, _read(field, text))
    try:
        return load({**entries, "street": _street_tables(form)})
    except InputError as error:
        raise _at_its_field(error, form) from None


def _street_tables(form: Form) -> Any:
    """A game file's `[[street]]` tables, or None if the streets are all alike."""
    own: dict[int, dict[re.Match[str], str]] = defaultdict(dict)
    for field, text in form.items():
        if text.strip() and (found := _OF_A_STREET.fullmatch(field)):
            own[int(found["street"])][found] = text.strip()
    if toml := form.get("street", "").strip():
        with blaming("street"):
            if own:
                raise InputError(words("interface")["lab"]["streets_twice"])
            return table(parse_toml(toml), ["street"]).get("street")
    if not own:
        return None
    with blaming("streets"):
        count = read_whole(form.get("streets", "").strip() or 1, 1, limits.STREETS)
    return [_street_table(number, own[number]) for number in range(1, max(count, *own) + 1)]


def _street_table(number: int, own: Mapping[re.Match[str], str]) -> Keys:
    street: dict[str, Any] = {}
    outcomes: dict[int, dict[str, str]] = defaultdict(dict)
    for found, text in own.items():
        if found["outcome"]:
            outcomes[int(found["outcome"])][found["part"]] = text
        else:
            _put(street, found["key"], _read(found["key"], text))
    if street.get("deal") == _OUTCOMES:
        street["deal"] = [outcomes[at] for at in sorted(outcomes)]
    elif outcomes:
        raise InputError(f"deal: {words('interface')['lab']['stray_outcomes']}", f"street {number}")
    return street


def _at_its_field(error: InputError, form: Form) -> InputError:
    """A game file's `street 2: hero.bets: ...` is the form's `street.2.hero.bets: ...`."""
    kind, _, number = (error.key or "").partition(" ")
    key, _, reason = error.reason.partition(": ")
    field = f"street.{number}.{key}"
    if kind == "street" and _OF_A_STREET.fullmatch(field) and not form.get("street", "").strip():
        return InputError(reason, field)
    return error


def typed_reads(form: Form) -> list[str]:
    """They are a question about the game, and no part of it."""
    return [line.strip() for line in form.get("reads", "").splitlines() if line.strip()]


def _read(field: str, text: str) -> Any:
    said = words("interface")["lab"]
    if (field, text) == ("board", _NO_BOARD):
        raise InputError(said["no_board"])
    if field in RANGES and text == _NO_HANDS:
        raise InputError(said["no_hands"])
    if field in _SIZES and text.lower() == _NO_SIZES:
        return []
    if field == "independent":
        if text not in _TICKS:
            raise InputError(said["not_a_tick"].format(quoted(text)))
        return _TICKS[text]
    return text


def overridden(form: Form) -> list[Json]:
    """In a form that can be read, what was typed but is overruled: by some streets, or by both seats."""
    said, found = words("interface")["lab"], []
    streets = _street_tables(form) or []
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
    if key in fields() or _OF_A_STREET.fullmatch(key):
        return {"field": key, "message": error.reason}
    return {
        "field": {"rule": "locks", "street": "street"}.get(key.partition(" ")[0], ""),
        "message": sentence(error.plain),
    }
