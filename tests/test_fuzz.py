"""Whatever is typed, our parsers give a result or a clear refusal."""

from contextlib import suppress
from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

import akq
from akq.notation.numbers import read_number, read_size, write_size
from akq.notation.read_game import KEYS

PIECES = [
    *"AKQJT2901 ,;:+-=%/[]{}.$xsohe^\n\t\0é♥²٣",
    *("10", "1/2", "0.5", "hero ", "villain ", " call", " bet", " raise to ", " after ", "check", "deal "),
    *("all-in", "geo", "random", "[50]", "[/50]", " to ", "deck", "1e9", "9" * 70),
]
typed = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
names = st.sampled_from(
    [*KEYS, "range", "bets", "raises", "deal", "chance", "order", "check", "Q", "bet", "strategy"]
)
values = st.recursive(
    typed | st.integers(-2, 5) | st.booleans() | st.floats() | st.none() | st.dates(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(names, inner, max_size=3),
    max_leaves=5,
)
KUHN = akq.solve("kuhn")
many = settings(max_examples=400)


@many
@given(typed)
def test_a_size_is_refused_or_reads_back(text):
    with suppress(akq.InputError):
        size = read_size(text)
        assert size.amount >= 0
        assert read_size(write_size(size)) == size


@given(st.decimals(allow_nan=False, allow_infinity=False, places=17, min_value=-(10**9), max_value=10**9))
def test_decimals_are_read_exactly(number):
    assert read_number(str(number)) == Fraction(number)


@many
@given(
    st.sampled_from(["akq", "one-card", "river-blockers"]), st.sampled_from(["hero", "deck", "board"]), typed
)
def test_an_override_is_refused_or_exports_as_itself(name, key, text):
    if key != "deck" or not any(map(str.isdigit, text)):  # a large count is valid, but slow
        try:
            game = akq.load(name, **{key: text})
        except akq.InputError as error:
            assert str(error)
        else:
            assert akq.build(**game.to_json()) == game


@many
@given(st.dictionaries(names, values, max_size=2))
def test_a_game_table_is_refused_or_solved(changes):
    with suppress(akq.InputError):
        assert akq.solve(akq.load({"deck": "A K Q", "hero": {"bets": [1]}, **changes})).exploitability == 0


@many
@given(st.sampled_from(["", "hero ", "villain Q ", "hero J bet=", "hero J bet=1 after "]), typed)
def test_a_rule_is_refused_or_graded(start, text):
    with suppress(akq.InputError):
        assert akq.grade(KUHN, play=start + text).nash_conv >= 0


@many
@given(values, st.integers(0, 4))
def test_a_strategy_table_is_refused_or_graded(value, depth):
    for key in reversed(["strategy", "hero", "check", "J", "bet"][: depth + 1]):
        value = {key: value}
    with suppress(akq.InputError):
        assert akq.grade(KUHN, strategy=value).nash_conv >= 0
