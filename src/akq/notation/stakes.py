"""The keys for what is at stake: rake, a tournament's prizes, and what a player may never do."""

import re
from collections.abc import Callable
from fractions import Fraction

from akq import limits
from akq.errors import InputError, blaming, quoted, unknown
from akq.model.icm import placings
from akq.model.rules import BARRABLE, PLAYERS, Rake, Tournament
from akq.notation.numbers import read_chips, read_positive, read_share, split_sizes, write_number
from akq.notation.tables import Keys, table


def read_rake(entries: Keys) -> Rake | None:
    typed, cap = entries.get("rake"), entries.get("rake_cap")
    if typed is None:
        if cap is not None:
            raise InputError(
                "caps a rake, so it needs one.", "rake_cap", syntax='Write rake = "5%" or --rake 5%.'
            )
        return None
    with blaming("rake"):
        if (share := read_share(typed)) >= 1:
            raise InputError(f'must be less than 100% of the pot, not {quoted(typed)}. Write it like "5%".')
    with blaming("rake_cap"):
        most = None if cap in (None, "none") else read_chips(cap)
    return Rake(share, most) if share and most != 0 else None


def read_tournament(entries: Keys) -> Tournament | None:
    if entries.get("tournament") is None:
        return None
    with blaming("tournament"):
        keys = table(entries["tournament"], ("prizes", "others"))
    with blaming("tournament.others"):
        others = _numbers(keys.get("others"), read_positive)
    with blaming("tournament.prizes"):
        prizes = _read_prizes(keys.get("prizes"))
        _check_prizes(prizes, players=len(PLAYERS) + len(others))
    return Tournament(prizes, others)


def _numbers(typed: object, read: Callable[[object], Fraction]) -> tuple[Fraction, ...]:
    if typed is None:
        return ()
    if isinstance(typed, str):
        typed = split_sizes(typed) if typed.strip() else []
    return tuple(map(read, typed if isinstance(typed, (list, tuple)) else [typed]))


def _read_prizes(typed: object) -> tuple[Fraction, ...]:
    # Players write a payout as 65/35, which would otherwise be read as one prize of 13/7.
    if isinstance(typed, str) and "/" in typed and len(split_sizes(typed)) == 1:
        raise InputError(f"{quoted(typed)} could be a fraction. Put a comma and a space between prizes.")
    return _numbers(typed, read_share)


def _check_prizes(prizes: tuple[Fraction, ...], players: int) -> None:
    if not any(prizes):
        raise InputError("list the prizes, first place first.", syntax="Write prizes = [50, 30, 20].")
    if len(prizes) > players:
        raise InputError(
            f"there are {len(prizes)} prizes for {players} players. Leave out any that have been paid, "
            "or list the other players' stacks.",
            syntax="Those go in tournament.others.",
        )
    if list(prizes) != sorted(prizes, reverse=True):
        raise InputError("a later place pays more than an earlier one. List first place first.")
    if len(prizes) == players and len(set(prizes)) == 1:
        raise InputError(
            f"every player is paid {write_number(prizes[0])} whatever happens, so nothing is at stake."
        )
    if players > limits.PLAYERS or placings(players, len(prizes)) > limits.PLACINGS:
        raise InputError(
            f"{len(prizes)} prizes among {players:,} players are too many. The limit is 10 players if all "
            f"are paid, and more with fewer prizes: 18 with four, 46 with three, {limits.PLAYERS} with two."
        )


def read_never(typed: object) -> frozenset[str]:
    text = " ".join(map(str, typed)) if isinstance(typed, (list, tuple)) else str(typed)
    actions = re.findall(r"[^\s,;]+", text.lower())
    for action in actions:
        if action not in BARRABLE:
            raise unknown("action", action, BARRABLE)
    return frozenset(actions)
