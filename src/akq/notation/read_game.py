"""From a game file's table to the rules it describes."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Literal

from akq import limits
from akq.errors import InputError, blaming, listed, quoted
from akq.model.continuous import ContinuousDeck
from akq.model.deck import Deck
from akq.model.holdem import RiverDeck
from akq.model.preflop import PreflopDeck
from akq.model.rules import HERO, NAMES, PLAYERS, VILLAIN, Outcome, Rules, Seat, Size, Sizes, Street
from akq.notation.holdem_ranges import is_holdem, read_board
from akq.notation.numbers import read_chips, read_positive, read_share, read_size, read_whole, split_sizes
from akq.notation.ranges import TypedRange, range_text, read_range
from akq.notation.spans import cuts_in, is_continuous, on_fewest_spans
from akq.notation.stakes import read_never, read_rake, read_tournament
from akq.notation.tables import Keys, check_format, optional, table, truth
from akq.notation.toy_ranges import CardNames, read_card_name, read_deck, split_names

DESCRIPTION = ("name", "about", "source")
KEYS = (
    *("format", *DESCRIPTION, "pot", "deck", "independent", "board", "stack"),
    *("rake", "rake_cap", "tournament"),
    *("streets", "street", "max_raises", "locks", *NAMES),
)
_SIZE_KEYS = ("bets", "raises")
_PLAYER_KEYS = ("range", *_SIZE_KEYS, "stack", "blind", "never")
_ONE_STREET = 'the deck "holdem" has one street of betting, and then all five cards are dealt.'
_NO_CARDS = 'the deck "continuous" gives each player a number, and has no public cards.'


def read_game(entries: Keys) -> Rules:
    for key in entries.keys() & set(_PLAYER_KEYS).difference(KEYS):
        raise InputError(f"belongs to a player. Write hero.{key} or villain.{key}.", key)
    check_format(table(entries, KEYS))
    deck = _deck(entries)
    seats = _seat(entries, HERO), _seat(entries, VILLAIN)
    stack = min((seat.stack for seat in seats if seat.stack is not None), default=None)
    rake, tournament = read_rake(entries), read_tournament(entries)
    if tournament and rake:
        raise InputError("a tournament's pots are not raked. Remove the rake or the prizes.", "rake")
    if tournament and any(seat.stack is None for seat in seats):
        raise InputError(
            "a tournament needs both players' stacks.", "stack", syntax="Write stack = 10 or --stack 10."
        )

    hero, villain = (_range(entries, deck, player) for player in PLAYERS)
    streets = _streets(entries, deck, stack)
    if deck.board and (len(streets) > 1 or streets[0].deal):
        raise InputError(
            "a river is the last street: a game with a board has one street and no deal.", "streets"
        )
    if deck.runs_out and len(streets) > 1:
        key = "street" if entries.get("street") else "streets"
        raise InputError(f"{_ONE_STREET} Remove the later streets.", key)
    name, about, source = (optional(entries, key, _text, "") for key in DESCRIPTION)
    rules = Rules(
        antes=_antes(entries, seats),
        deck=deck,
        ranges=(hero.hands, villain.hands),
        streets=streets,
        seats=seats,
        rake=rake,
        tournament=tournament,
        minimum_raise=deck.hole_cards > 1,
        locks=optional(entries, "locks", _lines, ()),
        name=name,
        about=about,
        source=source,
        removed=(hero.removed, villain.removed),
        typed_ranges=(hero.text, villain.text),
        notes=(*hero.notes, *villain.notes),
    )
    return on_fewest_spans(rules) if deck.continuous else rules


def _deck(entries: Keys) -> Deck:
    board: tuple[str, ...] = optional(entries, "board", read_board, ())
    independent = optional(entries, "independent", truth, False)
    if is_holdem(entries.get("deck")):
        return _preflop_deck(board, independent)
    if is_continuous(entries.get("deck")):
        return _continuous_deck(entries)
    if board:
        for key in ("deck", "independent"):
            if entries.get(key):
                raise InputError("a game with a board uses the hold'em deck. Remove one or the other.", key)
        return RiverDeck.under(board)
    if entries.get("deck") is None:
        raise InputError(
            "a game needs a deck or a board.", "deck", syntax='Write deck = "A K Q" or deck = 13.'
        )
    with blaming("deck"):
        return read_deck(entries["deck"], independent)


def _preflop_deck(board: tuple[str, ...], independent: bool) -> Deck:
    if board:
        raise InputError(
            'the deck "holdem" is the game before the flop, and has no board. For a river, remove the deck.',
            "board",
        )
    if independent:
        raise InputError("hold'em deals both hands and the board from one deck. Remove it.", "independent")
    return PreflopDeck()


def _continuous_deck(entries: Keys) -> Deck:
    """Cut wherever a span of either range ends. Nothing is blocked, so `independent` changes nothing."""
    if entries.get("board"):
        raise InputError(f"{_NO_CARDS} Remove the board, or the deck for a river.", "board")
    cuts = set()
    for name in NAMES:
        typed = _player(entries, name, _PLAYER_KEYS).get("range")
        with blaming(f"{name}.range"):
            cuts |= cuts_in(range_text(typed))
    return ContinuousDeck.cut_at(cuts)


def _seat(entries: Keys, player: int) -> Seat:
    own, within = _player(entries, NAMES[player], _PLAYER_KEYS), f"{NAMES[player]}."
    stack = optional(own, "stack", _stack, optional(entries, "stack", _stack, None), within)
    blind = optional(own, "blind", read_chips, Fraction(0), within)
    if stack is not None and blind > stack:
        raise InputError(
            f"a blind of {blind} is above the stack of {stack}, which it comes out of.", f"{within}blind"
        )
    return Seat(stack, blind, optional(own, "never", read_never, frozenset(), within))


def _antes(entries: Keys, seats: tuple[Seat, Seat]) -> Fraction:
    if any(seat.blind for seat in seats):
        return optional(entries, "pot", read_chips, Fraction(0))
    return optional(entries, "pot", read_positive, Fraction(1))


def _range(entries: Keys, deck: Deck, player: int) -> TypedRange:
    name = NAMES[player]
    own = _player(entries, name, _PLAYER_KEYS)
    with blaming(f"{name}.range"):
        return read_range(own.get("range"), deck, player)


def _text(typed: object) -> str:
    if not isinstance(typed, str):
        raise InputError(f"must be text in quotes, not {quoted(typed)}.")
    return str(typed)


def _lines(typed: object) -> tuple[str, ...]:
    """A list of texts, or one text with an item on each line."""
    texts = map(_text, typed if isinstance(typed, (list, tuple)) else [typed])
    return tuple(line.strip() for text in texts for line in text.splitlines() if line.strip())


def _stack(typed: object) -> Fraction | None:
    return None if typed in ("unlimited", "inf") else read_positive(typed)


def _player(entries: Keys, name: str, keys: tuple[str, ...]) -> Keys:
    with blaming(name):
        own = table({} if entries.get(name) is None else entries[name])
        for key in [key for key in own if key in KEYS and key not in _PLAYER_KEYS]:
            raise InputError(f"{quoted(key)} is not a player's key. Move it above the [{name}] table.")
        return table(own, keys)


def _streets(entries: Keys, deck: Deck, stack: Fraction | None) -> tuple[Street, ...]:
    def street(own: Keys, usual: Street) -> Street:
        sizes = []
        for name, inherited in zip(NAMES, usual.sizes, strict=True):
            player = _player(own, name, _PLAYER_KEYS if own is entries else _SIZE_KEYS)
            bets = optional(
                player, "bets", lambda t: read_sizes(t, stack, raises=False), inherited.bets, f"{name}."
            )
            raises = optional(
                player, "raises", lambda t: read_sizes(t, stack, raises=True), inherited.raises, f"{name}."
            )
            sizes.append(Sizes(bets, raises))
        max_raises = optional(own, "max_raises", lambda typed: read_whole(typed, 0), usual.max_raises)
        return Street(
            (sizes[HERO], sizes[VILLAIN]), max_raises, optional(own, "deal", lambda t: _deal(t, deck), None)
        )

    usual = street(entries, Street((Sizes(), Sizes())))
    tables = entries.get("street")
    count = optional(entries, "streets", lambda typed: read_whole(typed, 1, limits.STREETS), None)
    if tables is None:
        return (usual,) * (count or 1)
    if not isinstance(tables, (list, tuple)) or not 1 <= len(tables) <= limits.STREETS:
        raise InputError(
            f"write one [[street]] table a street, up to {limits.STREETS}, or streets = 2.", "street"
        )
    if count not in (None, len(tables)):
        raise InputError(
            f"says {count}, but {len(tables)} are set out street by street. Remove it.", "streets"
        )
    streets = []
    for number, own in enumerate(tables, 1):
        with blaming(f"street {number}"):
            streets.append(street(table(own, (*NAMES, "max_raises", "deal")), usual))
    if sum(each.deal == "deck" for each in streets) > max(sum(deck.copies) - 2, 0):
        raise InputError("too few cards for two hands and the public cards. Add cards or copies.", "deck")
    return tuple(streets)


def read_sizes(typed: object, stack: Fraction | None, *, raises: bool) -> tuple[Size, ...]:
    """Sizes in a list, or in one piece of text."""
    items: list[object] = []
    for item in typed if isinstance(typed, (list, tuple)) else [typed]:
        items += split_sizes(item) if isinstance(item, str) else [item]
    if len(items) > limits.SIZES:
        raise InputError(f"{len(items):,} sizes are too many: the limit is {limits.SIZES}.")
    sizes = tuple(map(read_size, items))
    for item, size in zip(items, sizes, strict=True):
        if size.kind in ("all-in", "geo") and stack is None:
            raise InputError(
                f"{quoted(item)} needs a stack. Set one.", syntax="Write stack = 10 or --stack 10."
            )
        if size.kind == "multiple" and not raises:
            raise InputError(
                f"{quoted(item)} multiplies the bet faced, so it is for raises. Use chips or 75%."
            )
    return sizes


def _deal(typed: object, deck: Deck) -> Literal["deck"] | tuple[Outcome, ...]:
    if deck.runs_out:
        raise InputError(f"{_ONE_STREET} Remove the deal.")
    if deck.continuous:
        raise InputError(f"{_NO_CARDS} Remove the deal, or use a deck of ranks, such as 100.")
    if isinstance(typed, str) and typed.lower() == "deck":
        if deck.independent:
            raise InputError(
                "with a deck for each player, no card can be turned. List outcomes, or share one deck.",
                syntax="For that, write independent = false.",
            )
        return "deck"
    if not isinstance(typed, (list, tuple)) or not all(isinstance(item, Mapping) for item in typed):
        raise InputError(
            'must be "deck" or a list like [{name = "blank", chance = "4/5", order = "K Q"}, ...].'
        )
    names = CardNames(deck)
    outcomes = tuple(_outcome(table(item, ("name", "chance", "order")), names) for item in typed)
    if len({outcome.name.casefold() for outcome in outcomes}) < len(outcomes):
        raise InputError(f"the outcomes need different names: {listed(o.name for o in outcomes)}.")
    if (total := sum(outcome.chance for outcome in outcomes)) != 1:
        raise InputError(f"the chances add up to {total}, not 1.")
    return outcomes


def _outcome(entries: Keys, names: CardNames) -> Outcome:
    for key in ("name", "chance", "order"):
        if entries.get(key) is None:
            raise InputError(f"each outcome needs a name, a chance and an order; one has no {key}.")
    with blaming("order"):
        levels = split_names("=".join(part.strip() for part in _text(entries["order"]).split("=")))
        ranked = [
            (names.place(card), len(levels) - i) for i, tied in enumerate(levels) for card in tied.split("=")
        ]
        if sorted(place for place, _ in ranked) != list(range(len(names.cards))):
            raise InputError(
                f"must list each of {listed(names.cards)} once, best first, with = between ties."
            )
    return Outcome(
        optional(entries, "name", lambda typed: read_card_name(_text(typed)), ""),
        optional(entries, "chance", read_share, Fraction(0)),
        tuple(strength for _, strength in sorted(ranked)),
    )
