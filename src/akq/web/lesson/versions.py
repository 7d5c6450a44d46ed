"""Versions of a lesson's game: other rules, solved again, or other play in the same game."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from akq.analysis.decision import Study
from akq.analysis.leaks import countered
from akq.errors import InputError, blaming
from akq.model.rules import opponent
from akq.notation.lines import read_player
from akq.notation.overrides import OVERRIDES, read_overridden
from akq.notation.tables import Keys, optional
from akq.notation.write_game import write_as_typed
from akq.questions.exploit.exploit import exploit
from akq.questions.game import Game
from akq.questions.solve.solution import Solution, solve
from akq.web.data.game import check_size
from akq.web.lesson.keys import lines, listing, needed, text

RULE_KEYS = ("raise", *OVERRIDES)
KEYS = ("game", *RULE_KEYS, "locks", "play", "reply", "read", "risk")


class Version(NamedTuple):
    solution: Solution  # of its rules, with any locks
    study: Study  # as it is played

    @property
    def solved(self) -> Study:
        """The equilibrium, with no locks."""
        return (self.solution.unlocked or self.solution).study.cut_at(self.study.cuts)


class Versions:
    """Makes them from their tables, solving each game once."""

    def __init__(self, usual: Solution, find_game: Callable[[object], Game]) -> None:
        self.usual, self._find_game = usual, find_game
        self._solutions = {(usual.game, usual.locks): usual}

    def make(self, keys: Keys, base: Version | None = None) -> Version:
        """Changes to the lesson's game, or to a version of it. Other rules do away with a version's play."""
        solution, study = base or (self.usual, self.usual.study)
        if keys.keys() & {"game", *RULE_KEYS, "locks"}:
            solution = self._solution(keys, solution)
            study = solution.study
        if keys.keys() & {"read", "risk"}:
            study = self._exploited(solution, keys)
        if rules := listing(keys, "play", lines):
            with blaming("play"):
                study = self._played(solution, study, rules)
        if "reply" in keys:
            replier = needed(keys, "reply", lambda typed: read_player(text(typed)))
            study = countered(solution.study.cut_at(study.cuts), study.profile, opponent(replier))
        return Version(solution, study)

    def _solution(self, keys: Keys, base: Solution) -> Solution:
        game = optional(keys, "game", self._find_game, base.game.with_locks(base.locks))
        changes = {key: keys[key] for key in RULE_KEYS if key in keys}
        if "set" in keys:
            changes["set"] = needed(keys, "set", _settings)
        if changes:
            game = Game.of(read_overridden(write_as_typed(game), changes))
        locks = tuple(listing(keys, "locks", lines))
        if (game, locks) not in self._solutions:
            check_size(game)
            self._solutions[game, locks] = solve(game, locks=locks)
        return self._solutions[game, locks]

    @staticmethod
    def _exploited(solution: Solution, keys: Keys) -> Study:
        if "read" not in keys:
            raise InputError("a risk is that of exploiting a read. Add one.", "risk")
        return exploit(solution, listing(keys, "read", lines), risk=keys.get("risk")).findings.study

    @staticmethod
    def _played(solution: Solution, so_far: Study, rules: list[str]) -> Study:
        ruling = solution.ruling(rules)
        finer = ruling.equilibrium
        return finer.playing(ruling.onto(so_far.cut_at(finer.cuts).profile))


def _settings(typed: object) -> Keys | list[str]:
    """A table of keys, or texts such as `hero.bets=1`."""
    return _dotted(typed) if isinstance(typed, Mapping) else lines(typed)


def _dotted(settings: Keys) -> Keys:
    """TOML reads `set = { hero.bets = 1 }` as a table within a table, which would replace all of Hero's."""
    flat = {}
    for key, value in settings.items():
        if isinstance(value, Mapping):
            flat.update({f"{key}.{inner}": each for inner, each in _dotted(value).items()})
        else:
            flat[key] = value
    return flat
