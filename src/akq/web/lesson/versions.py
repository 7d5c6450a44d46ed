"""Versions of a lesson's game: other rules, solved again, or other play in the same game."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from akq.analysis.decision import Study
from akq.analysis.leaks import countered
from akq.errors import InputError, blaming
from akq.model.rules import opponent
from akq.notation.lines import read_player
from akq.notation.overrides import OVERRIDES, read_overridden
from akq.notation.tables import Keys, table
from akq.notation.write_game import write_as_typed
from akq.questions.exploit.exploit import exploit
from akq.questions.game import Game
from akq.questions.solve.solution import Solution, solve
from akq.web.data.game import check_size
from akq.web.lesson.keys import lines, optional, text

RULE_KEYS = ("raise", *OVERRIDES)
KEYS = ("game", *RULE_KEYS, "locks", "play", "reply", "read", "risk")


class Version(NamedTuple):
    study: Study  # as it is played
    solved: Study  # the equilibrium, with no locks


class Versions:
    """Makes them from their tables, solving each game once."""

    def __init__(self, solution: Solution, find_game: Callable[[object], Game]) -> None:
        self._usual, self._find_game = solution, find_game
        self._solutions = {(solution.game, ()): solution}

    def make(self, keys: Keys) -> Version:
        solution = self._solution(table(keys, KEYS))
        study = self._exploited(solution, keys) if keys.keys() & {"read", "risk"} else solution.study
        if rules := optional(keys, "play", lines, []):
            with blaming("play"):
                study = self._played(solution, study, rules)
        if "reply" in keys:
            replier = optional(keys, "reply", lambda typed: read_player(text(typed)), 0)
            study = countered(solution.study.cut_at(study.cuts), study.profile, opponent(replier))
        return Version(study, (solution.unlocked or solution).study.cut_at(study.cuts))

    def _solution(self, keys: Keys) -> Solution:
        game = optional(keys, "game", self._find_game, self._usual.game)
        if changes := {key: _dotted(keys[key]) for key in RULE_KEYS if key in keys}:
            game = Game.of(read_overridden(write_as_typed(game), changes))
        if game == self._usual.game and "locks" not in keys:
            return self._usual
        locks = tuple(optional(keys, "locks", lines, []))
        if (game, locks) not in self._solutions:
            check_size(game)
            self._solutions[game, locks] = solve(game, locks=locks)
        return self._solutions[game, locks]

    @staticmethod
    def _exploited(solution: Solution, keys: Keys) -> Study:
        if "read" not in keys:
            raise InputError("a risk is that of exploiting a read. Add one.", "risk")
        return exploit(solution, optional(keys, "read", lines, []), risk=keys.get("risk")).findings.study

    @staticmethod
    def _played(solution: Solution, so_far: Study, rules: list[str]) -> Study:
        ruling = solution.ruling(rules)
        finer = ruling.equilibrium
        return finer.playing(ruling.onto(so_far.cut_at(finer.cuts).profile))


def _dotted(setting: Any) -> Any:
    """TOML reads `set = { hero.bets = 1 }` as a table within a table, which would replace all of Hero's."""
    if not isinstance(setting, Mapping):
        return setting
    flat = {}
    for key, value in setting.items():
        if isinstance(value, Mapping):
            flat.update({f"{key}.{inner}": each for inner, each in _dotted(value).items()})
        else:
            flat[key] = value
    return flat
