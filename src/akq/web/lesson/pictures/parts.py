"""What every kind of picture is made of: figures, words, cards, paints and scales."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from akq.display.colours import colours
from akq.display.report import Json
from akq.errors import InputError, blaming, quoted, unknown
from akq.model import holdem
from akq.model.betting import Action
from akq.model.numbers import Number
from akq.model.rules import HERO
from akq.model.tree import Node
from akq.notation.tables import Keys, optional
from akq.web.data.cards import Cards, Face
from akq.web.lesson.figures.quantity import Quantity
from akq.web.lesson.keys import each_table, expression, inner_table, items, needed, text
from akq.web.lesson.scene import Scene
from akq.web.words import Script, words

T = TypeVar("T")
PLACES = 4  # of a length, which is more than a screen can show
MOST_ENTRIES = 12  # of one list, unless a kind has room for fewer
ITEM_KEYS = ("label", "amount", "paint", "card")
# Each is a colour and a texture. An action's are those that it has everywhere.
PAINTS = {
    "check": (*colours([Action("check", HERO, 0)]), "plain"),
    "fold": (*colours([Action("fold", HERO, 0)]), "plain"),
    "call": (*colours([Action("call", HERO, 0)]), "dotted"),
    "bet": (*colours([Action("bet", HERO, 0)]), "rising"),
    "raise": (*colours([Action("raise", HERO, 0)]), "falling"),
    "plain": ("#46605a", "plain"),
    "chips": ("#a87b22", "level"),
    "bluff": ("#8a4fa3", "crossed"),
}
USUAL_PAINTS = ("plain", "chips", "bluff", "call", "bet", "fold")  # in turn, for entries that name none


class Scale(NamedTuple):
    low: float
    high: float

    def at(self, amount: Number) -> float:
        """How far along it an amount lies, from 0 to 1."""
        extent = self.high - self.low
        return length((float(amount) - self.low) / extent) if extent else 0


class Item(NamedTuple):
    """An amount, with its name, paint and cards."""

    look: Json
    quantity: Quantity
    text: str

    @property
    def amount(self) -> Number:
        return self.quantity.amount

    def drawn(self, size: Number, **more: object) -> Json:
        return {**self.look, "text": self.text, "size": length(size), **more}


@dataclass(frozen=True)
class Sketch:
    """A picture's table in a lesson file, or a table within it."""

    keys: Keys
    scene: Scene
    style: str
    place: int = 0  # in its list

    def words(self, key: str, default: str | None = None) -> str:
        """With no default, the key must be there."""
        if default is None:
            return needed(self.keys, key, self.scene.words)
        return optional(self.keys, key, self.scene.words, default)

    def phrases(self, key: str) -> list[str]:
        return needed(self.keys, key, lambda typed: list(map(self.scene.words, items(typed))))

    def node(self) -> Node:
        return needed(self.keys, "line", lambda typed: self.scene.node(text(typed)))

    def figure(self, key: str) -> Quantity:
        return needed(self.keys, key, self.worked_out)

    def worked_out(self, typed: object) -> Quantity:
        return self.scene.figure(expression(typed))

    def size(self, typed: object) -> Quantity:
        """A figure that is drawn as so much of something."""
        quantity = self.worked_out(typed)
        if quantity.amount < 0:
            raise InputError(f"{quoted(typed)} is {self.shown(quantity)}, and cannot be drawn below zero.")
        return quantity

    def share(self, key: str) -> Quantity:
        amount = needed(self.keys, key, self.size).amount
        if round(float(amount), PLACES) > 1:
            raise InputError(f"must be between 0 and 1, not {self.scene.say.decimal(amount)}.", key)
        return Quantity(amount, "share")

    def shown(self, quantity: Quantity) -> str:
        return self.scene.shown(quantity, self.style)

    def percent(self, share: Number) -> str:
        return self.scene.shown(Quantity(share, "share"), "%")

    def cards(self, key: str = "card") -> list[Face]:
        return optional(self.keys, key, lambda typed: faces(expression(typed), self.scene), [])

    def look(self, label: str | None = None) -> Json:
        """The label, the paint and the cards. A label is needed unless there is a card, or a default."""
        usual = USUAL_PAINTS[self.place % len(USUAL_PAINTS)]
        if label is None and "card" in self.keys:
            label = ""
        label = self.words("label", label)
        with blaming("paint"):
            painted = paint(text(self.keys.get("paint", usual)), label)
        return {**painted, "cards": self.cards()}

    def item(self, key: str = "amount", *, signed: bool = False, label: str | None = None) -> Item:
        quantity = needed(self.keys, key, self.worked_out if signed else self.size)
        return Item(self.look(label), quantity, self.shown(quantity))

    def having(self, **defaults: object) -> "Sketch":
        return replace(self, keys={**defaults, **self.keys})

    def one(self, key: str, allowed: Sequence[str], read: Callable[["Sketch"], T]) -> T:
        """What is made of the table under a key."""
        return needed(self.keys, key, lambda typed: read(replace(self, keys=inner_table(typed, allowed))))

    def each(
        self, key: str, allowed: Sequence[str], read: Callable[["Sketch"], T], most: int = MOST_ENTRIES
    ) -> list[T]:
        """What is made of each table in the list under a key."""
        count = len(needed(self.keys, key, items))
        if not 0 < count <= most:
            raise InputError(f"there is room for from 1 to {most}, not {count}.", key)
        places = iter(range(count))

        def entry(keys: Keys) -> T:
            return read(replace(self, keys=inner_table(keys, allowed), place=next(places)))

        return list(each_table(self.keys, key, entry))

    def scale(self, amounts: Iterable[Number], *, from_zero: bool = True) -> Scale:
        """It reaches `low`, `high` and `most`, and goes further rather than cut an amount short."""
        fixed = [self.figure(key).amount for key in ("low", "high", "most") if key in self.keys]
        reached = [float(amount) for amount in (*amounts, *fixed)] + ([0.0] if from_zero else [])
        return Scale(min(reached), max(reached))


def length(amount: Number) -> float:
    return round(float(amount), PLACES)


def paint(name: str, label: str) -> Json:
    if name not in PAINTS:
        raise unknown("paint", name, PAINTS)
    colour, texture = PAINTS[name]
    return {"label": label, "colour": colour, "texture": texture}


def script(kind: str, **blanks: str) -> Script:
    return Script(words("pictures")[kind], blanks)


def faces(name: str, scene: Scene) -> list[Face]:
    """The cards of `K`, `draw`, `AhJd` or `A5s`."""
    rules = scene.study.rules
    if name in rules.deck.cards:
        return [Cards(rules).face(name)]
    if name in holdem.RANK_WORDS and rules.deck.hole_cards > 1:
        return [Face(name=name, suit="")]
    if combos := holdem.class_combos(rules.board).get(name):
        name = holdem.combo_name(combos[0])
    real = [name[at : at + 2] for at in range(0, len(name), 2)]
    if not set(real) <= set(holdem.CARDS):
        raise unknown("card", name, ("AhJd", "A5s") if rules.deck.hole_cards > 1 else rules.deck.cards)
    return [Face(name=card[0], suit=card[1]) for card in real]
