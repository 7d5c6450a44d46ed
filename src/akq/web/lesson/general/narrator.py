"""What the lesson calls a game's hands, figures and actions."""

from collections.abc import Iterable
from functools import cached_property

from akq.analysis.decision import Decision, Study
from akq.display.report import Json
from akq.display.voice import voice
from akq.display.words import series
from akq.model.numbers import Number
from akq.model.rules import who
from akq.web.data.cards import Cards, Face
from akq.web.data.nodes import tags
from akq.web.lesson.general.dial import Choice
from akq.web.lesson.general.duel import Duel
from akq.web.words import Script, script


def regularity(frequency: Number) -> str:
    """The key of the words for a frequency."""
    if frequency == 0:
        return "never"
    return "always" if frequency == 1 else "mixed"


class Narrator:
    def __init__(self, study: Study, duel: Duel | None = None) -> None:
        self.study, self.duel = study, duel
        self.say, self.cards = voice(study, typeset=True), Cards(study.rules)

    def script(self, screen: str, **blanks: str) -> Script:
        """A screen's words, which may also use the blanks that all screens share."""
        return script(screen, **{**self._blanks, **blanks})

    def often(self, frequency: Number, verb: str) -> str:
        """`never bluffs`, or `bluffs 1/3 of the time`."""
        return script("often")(regularity(frequency), verb=verb, share=self.say.share(frequency))

    def hand(self, choice: Choice) -> str:
        """`queen`, to follow "the"."""
        return self.cards.spoken(choice.player, choice.hand)

    def hands(self, player: int, hands: Iterable[int], conjunction: str = "and") -> str:
        return series((self.cards.spoken(player, hand) for hand in hands), conjunction)

    def faces(self, choice: Choice) -> list[Face]:
        return self.cards.held(choice.player, choice.hand)

    def tags(self, decision: Decision) -> list[Json]:
        return tags(decision.node.actions, self.say)

    def active_tag(self, choice: Choice) -> Json:
        return self.tags(choice.decision)[choice.active]

    @cached_property
    def _blanks(self) -> dict[str, str]:
        if self.duel is None:
            return {}
        say, duel, bluff, call = self.say, self.duel, self.duel.bluff, self.duel.call
        return {
            "bettor": who(bluff.own.player),
            "caller": who(call.own.player),
            "bluffer": self.hand(bluff.own),
            "catcher": self.hand(call.own),
            **{verb: self.often(bluff.solved, verb) for verb in ("bluff", "bluffs")},
            **{verb: self.often(call.solved, verb) for verb in ("call", "calls")},
            "bet": say.amount(duel.bet),
            "pot": say.amount(duel.pot),
            "reward": say.amount(duel.pot + duel.bet),
            "price": say.share(duel.price),
            "alpha": say.share(duel.alpha),
            "value": say.signed(bluff.value),
        }
