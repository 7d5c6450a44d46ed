"""The screens that open and close the lesson."""

from collections.abc import Iterator, Sequence

from akq.display import summary
from akq.display.report import Json
from akq.display.words import sentence
from akq.model.deck import ToyDeck
from akq.model.rules import HERO, PLAYERS, VILLAIN, Rules
from akq.questions.game import Game
from akq.web.data.game import title
from akq.web.lesson.general.narrator import Narrator
from akq.web.words import Script, spelled

MOST_ENDINGS = 6  # in a tree that is drawn whole
FANNED = 5  # cards on the cover
MOST_NAMED = 9  # cards that the rules list one by one


def screens(narrator: Narrator, game: Game, *, strikes_follow: bool) -> list[Json]:
    found = [cover(narrator, game), {**play(narrator), "body": narrator.script("play")("body")}]
    if len(game.tree.endings) <= MOST_ENDINGS and len(game.tree.matchups) == 1:
        said = narrator.script("tree")
        body = said("body_before_strikes" if strikes_follow else "body")
        found.append(
            {"id": "tree", "kind": "tree", "keys": [], **said.each("name", "title", "lead"), "body": body}
        )
    return found


def play(narrator: Narrator) -> Json:
    said, study = narrator.script("play"), narrator.study
    lead = said("lead_locked" if study.locks else "lead" if study.exact else "lead_approximate")
    return {"id": "play", "kind": "play", "keys": [], **said.each("name", "title"), "lead": lead}


def cover(narrator: Narrator, game: Game) -> Json:
    said = narrator.script("cover", count=spelled(sum(game.deck.copies)))
    if narrator.duel:
        pitch = said.within("bluffing_pays" if narrator.duel.bluff.safe.low > 0 else "bluffing_gains_nothing")
        heading = {"eyebrow": title(game), **pitch.each("title", "lead")}
    else:
        heading = {"eyebrow": said("name"), "title": title(game), "lead": game.about}
    return {
        "id": "start",
        "kind": "cover",
        "keys": [],
        "name": said("name"),
        **heading,
        "rules": _rules(narrator, game, said),
        "fan": narrator.cards.board() or [narrator.cards.face(card) for card in _best_cards(game)],
    }


def is_plain(rules: Rules) -> bool:
    """What the words take for granted: a card each, antes, every action, and chips that change hands."""
    usual_seats = not any(seat.blind or seat.never for seat in rules.seats)
    return isinstance(rules.deck, ToyDeck) and usual_seats and not (rules.rake or rules.tournament)


def _best_cards(game: Game) -> Sequence[str]:
    return ("0", "1") if game.deck.continuous else game.deck.cards[:FANNED]


def _rules(narrator: Narrator, game: Game, said: Script) -> list[str]:
    if not is_plain(game):
        return [sentence(" · ".join(summary.setting(game))), *summary.play(game, game.tree)]
    return [*_dealing(narrator, game, said), *_betting(narrator, game, said), _showdown(game, said)]


def _dealing(narrator: Narrator, game: Game, said: Script) -> Iterator[str]:
    deck = game.deck
    names = [narrator.cards.called(card) for card in deck.cards]
    if len(names) <= MOST_NAMED:
        order = ", ".join(names)
    else:
        order = said("long_order", best=", ".join(names[:FANNED]), worst=names[-1])
    yield said(
        "own_decks" if deck.independent else "deal", order=order, ante=narrator.say.amount(game.pot / 2)
    )
    if max(deck.copies) > 1:
        counted = zip(deck.cards, deck.copies, strict=True)
        yield said("copies", deck=", ".join(f"{copies} × {card}" for card, copies in counted))


def _betting(narrator: Narrator, game: Game, said: Script) -> Iterator[str]:
    """The simplest game is told in a sentence. Any other gets the summary that every answer opens with."""
    duel = narrator.duel
    one_bet = duel and len(game.tree.decisions) == len(duel.dials) and duel.bluff.own.player == HERO
    if not one_bet or any(hand.weight != 1 for hands in game.ranges for hand in hands):
        has_raises = any(node.offers("raise") for node in game.tree.decisions)
        yield said("order_with_raises" if has_raises else "order")
        yield from summary.play(game, game.tree)
        return
    if any(len(hands) < len(game.deck.cards) for hands in game.ranges):
        held = [narrator.hands(player, range(game.tree.hands(player)), "or") for player in PLAYERS]
        yield said("ranges", hero=held[HERO], villain=held[VILLAIN])
    yield said("one_bet")


def _showdown(game: Game, said: Script) -> str:
    ties = (equal for matchup in game.tree.runouts(game.tree.nodes[0]) for _, equal, _ in matchup.rivals)
    return said("showdown_or_split" if any(hands.any() for hands in ties) else "showdown")


def recap(narrator: Narrator, *, after_strikes: bool) -> Json:
    said = narrator.script("recap", value=narrator.say.signed(narrator.study.evaluation.value_to(HERO)))
    if narrator.duel is None:
        points = []
    elif narrator.duel.balanced:
        points = ["paid", "worst", "balance", "leak"]
    else:
        points = ["strike", "price", "guarantee"] if after_strikes else ["price", "guarantee"]
    return {
        "id": "end",
        "kind": "recap",
        "keys": [],
        **said.each(),
        "points": [narrator.script("points").within(point).each() for point in points],
    }
