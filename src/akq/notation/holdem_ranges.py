"""Hold'em boards and ranges, as players paste them from other tools and back."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, groupby

from akq import limits
from akq.errors import InputError, quoted
from akq.model.holdem import CARDS, RANKS, SUITS, Combo, class_combos, class_name, combo_name
from akq.notation.entries import EVERYTHING, entries
from akq.notation.numbers import read_share, write_weight
from akq.notation.overlaps import Entry, Weighed, weigh

HOLDEM = "holdem"
_SYMBOLS = str.maketrans("♠♥♦♣♤♡♢♧", "shdcshdc", "\ufe0e\ufe0f")
_PLACES = {card.lower(): place for place, card in enumerate(CARDS)}
_RANK = "([akqjt2-9])"
_CLASS = re.compile(f"{_RANK}{_RANK}([so]?)")
_COMBO = re.compile(f"{_RANK}([shdc]){_RANK}([shdc])")
_SUITS_LAST = re.compile(f"{_RANK}{_RANK}([shdc])([shdc])")  # AKhh
_AT_WEIGHT = r"\s*@\s*([0-9]*\.?[0-9]+)(\s*%)?"

# A class or combo: its two ranks, higher first, and its suits: "", "s", "o", or one letter for each card.
_Pattern = tuple[int, int, str]


def _plain(text: str) -> str:
    return text.translate(_SYMBOLS).lower().replace("10", "t")


def is_holdem(deck: object) -> bool:
    """Whether this is what `deck` says for the game before the flop."""
    if not isinstance(deck, str):
        return False
    letters = re.sub(r"[\s'’-]", "", deck).lower()
    return bool(re.fullmatch(f"(nl|nolimit)?(texas)?{HOLDEM}", letters))


def read_board(typed: object) -> tuple[str, ...]:
    text = " ".join(map(str, typed)) if isinstance(typed, (list, tuple)) else str(typed)
    cards: list[str] = []
    for token in re.findall(r"(?:10|[^\s,;|/\[\]-])[^\s,;|/\[\]-]?[\ufe0e\ufe0f]?", text):
        card = _plain(token).capitalize()
        if card not in CARDS:
            raise InputError(f"{quoted(token)} is not a card. Write a board like Qs Jh 2h 8d 3c.")
        if card in cards:
            raise InputError(f"{quoted(card)} is repeated: a card can be on the board only once.")
        cards.append(card)
    if len(cards) != 5:
        raise InputError(f"a river has five cards, and {quoted(text)} has {len(cards)}.")
    return tuple(cards)


def read_holdem_range(text: str) -> Weighed[Combo]:
    """The weight of each combo named, whatever the board."""
    return weigh(_entries(text))


def read_class_range(text: str) -> Weighed[Combo]:
    """The same before the flop, where no entry may name just some of a class."""
    named = _entries(text)
    for typed, combos, _ in named:
        first = min(combos)
        name = class_name(first)
        if not set(class_combos()[name]).issubset(combos):
            raise InputError(
                f"{quoted(typed)} names suits, but with no board a hand is a whole class. Write {name} in "
                f"place of {combo_name(first)}."
            )
    return weigh(named)


def _entries(text: str) -> list[Entry[Combo]]:
    _refuse_other_notations(text)
    named = []
    for hands, weight in entries(_with_colons(text), r":0,[0-9]+(?![0-9]*[-+:\w])|:[0-9]+,[0-9]+%"):
        if weight > 1:
            raise InputError(f"the weight of {quoted(hands)} is more than 1. Write it like :0.5 or :50%.")
        named.append((hands, weight))
    latest = list(dict.fromkeys(reversed(named)))[::-1]  # an entry that is repeated says nothing new
    if len(latest) > limits.RANGE_ENTRIES:
        raise InputError(f"the range has {len(latest):,} entries, and the limit is {limits.RANGE_ENTRIES:,}.")
    return [Entry(hands, _combos(hands), weight) for hands, weight in latest]


def _refuse_other_notations(text: str) -> None:
    if share := re.search(
        r"(?:^|;|(?<![0-9]),)\s*((?:top\s*)?[0-9.]+\s*%)|\b(top\s*[0-9.]+)", text, re.IGNORECASE
    ):
        raise InputError(
            f"{quoted(share[1] or share[2])} depends on a ranking of hands, and tools rank them differently. "
            "List the hands, such as 77+, A9s+, KTs+, AJo+, or paste them from your range tool."
        )
    if swapped := re.search(r"(?:^|[\s,;])([0-9.]+%?)\s*:\s*([0-9]?[AKQJT][^\s,;]*)", text, re.IGNORECASE):
        weight, hands = swapped.groups()
        unit = "" if weight.endswith("%") or weight.startswith(("0", ".")) else "%"
        raise InputError(
            f"{quoted(f'{weight}:{hands}')} has its weight first. Put it last: {hands}:{weight}{unit}."
        )


def _with_colons(text: str) -> str:
    """`AA@50` as `AA:50%`."""
    weights = re.findall(_AT_WEIGHT, text)
    if weights and all(not sign and 0 < read_share(number) <= 1 for number, sign in weights):
        number = weights[0][0]
        raise InputError(f"'@{number}' could be a percentage or a share. Write :{number}% or :{number}.")
    return re.sub(_AT_WEIGHT, r":\1%", text)


def _combos(token: str) -> Sequence[Combo]:
    text = _plain(token)
    if text in EVERYTHING:
        return list(combinations(range(len(CARDS)), 2))
    if text[:2] != text[2:] and text[:2] in _PLACES and text[2:] in _PLACES:  # as solvers write a range
        return [tuple(sorted((_PLACES[text[:2]], _PLACES[text[2:]])))]
    first, dash, last = text.removesuffix("+").partition("-")
    high, low, suits = end = start = _pattern(first, token)
    if dash and not text.endswith("+"):
        end = _pattern(last, token)
    elif text.endswith("+") and not dash:
        # Pairs and connectors climb together (T9s+ runs to AKs); otherwise the kicker climbs.
        end = (0, low - high, suits) if low - high <= 1 else (high, high + 1, suits)
    elif dash:
        raise InputError(f"{quoted(token)} has both a dash and a plus.")
    (top, top_low, _), (bottom, bottom_low, _) = sorted([start, end])
    same_gap = top_low - top == bottom_low - bottom
    if end[2] != suits or not (same_gap or top == bottom != top_low):
        raise InputError(
            f"the ends of {quoted(token)} do not match. They need the same suits, and the same high card "
            "(A9s-A2s) or the same gap (T9s-54s, TT-22)."
        )
    steps = range(bottom_low - top_low + 1)
    patterns = [(top + step if same_gap else top, top_low + step, suits) for step in steps]
    return [combo for pattern in patterns for combo in _expand(pattern)]


def _pattern(text: str, token: str) -> _Pattern:
    if match := _SUITS_LAST.fullmatch(text):
        text = match.expand(r"\1\3\2\4")
    if _COMBO.fullmatch(text):
        one, other = sorted((_PLACES[text[:2]], _PLACES[text[2:]]))
        if one == other:
            raise InputError(f"{quoted(token)} is impossible: it holds the same card twice.")
        return one // 4, other // 4, SUITS[one % 4] + SUITS[other % 4]
    if match := _CLASS.fullmatch(text):
        high, low = sorted(RANKS.index(rank.upper()) for rank in match.group(1, 2))
        if high == low and match[3] == "s":
            raise InputError(f"{quoted(token)} is impossible: a pair cannot be suited.")
        return high, low, match[3] if high != low else ""
    raise InputError(f"unknown hand {quoted(token)}. Write hands like AA, AKs, AJo+, TT-22, AhKh or random.")


@lru_cache(maxsize=4096)
def _expand(pattern: _Pattern) -> tuple[Combo, ...]:
    high, low, suits = pattern
    return tuple(
        (4 * high + i, 4 * low + j)
        for i, one in enumerate(SUITS)
        for j, other in enumerate(SUITS)
        if 4 * high + i < 4 * low + j and suits in ("", "s" if i == j else "o", one + other)
    )


def write_holdem_range(
    weights: Mapping[Combo, Fraction | float], board: Sequence[str], comma: str = ","
) -> str:
    """A range in the forms that every tool reads alike. A class stands for its combos that miss the board."""
    written = {combo: text for combo, weight in weights.items() if (text := write_weight(weight)) != ":0"}
    by_class = class_combos(tuple(board))

    def shared_weight(name: str) -> str | None:
        found = set(map(written.get, by_class.get(name, ())))
        return found.pop() if len(found) == 1 else None

    rows = [[rank + rank for rank in RANKS]]
    rows += [[high + low + suits for low in RANKS[i + 1 :]] for suits in "so" for i, high in enumerate(RANKS)]
    parts = []
    for row in rows:
        for weight, run in groupby(row, key=shared_weight):
            names = list(run)
            if weight is None:
                combos = (combo for name in names for combo in by_class.get(name, ()) if combo in written)
                parts += [combo_name(combo) + written[combo] for combo in combos]
            elif len(names) == 1:
                parts.append(names[0] + weight)
            else:
                parts.append((f"{names[-1]}+" if names[0] == row[0] else f"{names[0]}-{names[-1]}") + weight)
    return comma.join(parts)
