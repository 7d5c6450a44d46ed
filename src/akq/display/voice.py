"""How one answer names a game's actions, lines and hands, in the same way wherever it is shown."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from akq.analysis.decision import Study, kept
from akq.display.numbers import Numerals, percent, rounded
from akq.model.betting import Action
from akq.model.continuous import line_of
from akq.model.numbers import Number, rational, terms
from akq.model.payoffs import Cashier
from akq.model.rules import HERO, Rules, who
from akq.model.tree import Node
from akq.notation.lines import BETWEEN_STREETS, spoken
from akq.notation.spans import write_cut

TYPESET_MINUS = "−"
SMALL_POT = 12  # chips
SIMPLE_DENOMINATOR = 12
DUST = 1e-9  # of the pot: the error of floating point, where a solver has none of its own


@dataclass(frozen=True, kw_only=True)
class Voice(Numerals):
    """The numerals that suit a game, and the phrases that are made with them."""

    rules: Rules = field(hash=False)  # which would take as long as the ranges are

    @cached_property
    def cashier(self) -> Cashier:
        return Cashier(self.rules)

    @property
    def pot(self) -> Number:
        """The starting pot, in the unit of values and EVs."""
        return self.cashier.worth(rational(self.rules.pot))

    @property
    def unit(self) -> str:
        """Of values and EVs."""
        return "prize equity" if self.rules.tournament else "chips"

    @property
    def third_party(self) -> str:
        """Who gets what the two players lose between them, in a game that is not zero-sum."""
        return "the other players" if self.rules.tournament else "the house"

    def action(self, action: Action) -> str:
        """`bet 1/2`."""
        return action.named(self.amount(action.amount)) if action.aggressive else str(action)

    def threshold(self, cut: Fraction) -> str:
        """A number on a continuous game's line: `7/9`, or `0.7778`."""
        return write_cut(cut, line_of(self.rules))

    def line(self, actions: Sequence[Action]) -> str:
        """`bet 1, call / bet 2`, without forced checks. `--line` takes it back."""
        streets = (", ".join(map(self.action, street)) for street in spoken(actions))
        return BETWEEN_STREETS.join(streets) or "start"

    def when(self, actions: Sequence[Action]) -> str:
        """`after bet 1/2`, or `at the start`."""
        return f"after {self.line(actions)}" if spoken(actions) else "at the start"

    def place(self, node: Node) -> str:
        """A decision, for a row: `Hero to act`, or `Villain, street 2, after bet 1, call / bet 2`."""
        if not spoken(node.line):
            return f"{who(node.player)} to act"
        street = f" street {node.street + 1}," if len(self.rules.streets) > 1 else ""
        return f"{who(node.player)},{street} {self.when(node.line)}"

    def heading(self, node: Node) -> str:
        """The same, where there is room for the public cards, the pot and the price."""
        parts = [self.place(node)]
        if turned := [action.card for action in node.line if action.kind == "deal"]:
            parts.append(f"board {' '.join(turned)}")
        parts.append(f"pot {self.amount(node.pot)}")
        if node.faces_bet:
            parts.append(f"{self.amount(node.to_call)} to call")
        return " · ".join(parts)

    def of_pot(self, chips: Number) -> str:
        """Chips beside their share of the starting pot: `1/12 (0.0833), 8.33% of the pot`."""
        return f"{self.in_full(chips)}, {percent(chips / self.pot)} of the pot" if chips else "0"

    def winner(self, value: Number) -> str:
        """Hero's value as a clause: `Hero wins 1/36 (0.0278) a hand`."""
        within = f", to within {rounded(self.error, 2)}" if self.error > DUST * self.rules.pot else ""
        if abs(value) <= self.error:
            return f"The game is even: the value is 0{within}"
        verb = "wins" if value > 0 else "loses"
        return f"{who(HERO)} {verb} {self.in_full(abs(value))} a hand{within}"


def voice(about: Study | Rules, *, typeset: bool = False) -> Voice:
    """The voice for a solution, or for a game that is not yet solved. Pages and pictures are `typeset`."""
    return _of_study(about, typeset) if isinstance(about, Study) else _voice(about, 0.0, typeset)


@kept
def _of_study(study: Study, typeset: bool) -> Voice:
    error = 0.0 if study.exact else max(study.error, DUST * float(study.rules.pot))
    return _voice(study.rules, error, typeset)


def _voice(rules: Rules, error: float, typeset: bool) -> Voice:
    fractions = _is_a_toy(rules)
    return Voice(
        rules=rules,
        fractions=fractions,
        small_chips=fractions and not rules.tournament and _has_small_chips(rules),
        error=error,
        minus=TYPESET_MINUS if typeset else "-",
    )


def _is_a_toy(rules: Rules) -> bool:
    """Whether a book would give its answers in fractions: it has no real cards, and a round pot."""
    pot = rules.pot
    return rules.deck.hole_cards == 1 and (pot.denominator == 1 or (pot < 2 and _is_simple(pot)))


def _has_small_chips(rules: Rules) -> bool:
    """Whether it is played for a few chips, in simple parts of one."""
    menus = {menu for street in rules.streets for sizes in street.sizes for menu in sizes}
    amounts = [size.amount for menu in menus for size in menu] + [rules.stack]
    typed = [each for each in amounts if isinstance(each, Fraction)]  # and not a formula in the bet size
    return rules.pot <= SMALL_POT and all(map(_is_simple, typed))


def _is_simple(amount: Number) -> bool:
    _, denominator = terms(amount)
    return denominator <= SIMPLE_DENOMINATOR
