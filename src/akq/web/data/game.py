"""Everything that the explorer and the card table need to know about a solved game."""

from akq import progress
from akq.analysis.freedom import Freedom
from akq.display.numbers import percent
from akq.display.report import Json
from akq.display.summary import play, setting
from akq.display.voice import Voice, voice
from akq.display.words import printable, sentence, series
from akq.errors import InputError
from akq.model.rules import PLAYERS, VILLAIN, who
from akq.model.tree import Node
from akq.questions.game import Game
from akq.questions.solve.solution import Solution
from akq.questions.solve.values import values_of, which_equilibrium
from akq.web.data.cards import Cards
from akq.web.data.decisions import Detail, decision_data, overall_play
from akq.web.data.locks import lock_mark, lock_report, locks_at
from akq.web.data.nodes import node_data
from akq.web.data.ranges import THOUSANDTHS
from akq.web.words import words

MOST_DECISIONS = 5_000
MOST_CHOICES = 1_000_000  # hands x decisions
MOST_REASONED_DECISIONS = 400
MOST_REASONED_CHOICES = 5_000  # each with a sentence of its own
QUICK_CELLS = 100  # hands x nodes, in a game whose free intervals take no time to speak of


def choices(game: Game) -> int:
    return sum(game.tree.hands(node.player) for node in game.tree.decisions)


def check_size(game: Game) -> None:
    """Refuse, before it is solved, a game that no page could hold."""
    counts = {
        "decisions": (len(game.tree.decisions), MOST_DECISIONS),
        "hands x decisions": (choices(game), MOST_CHOICES),
    }
    for what, (count, most) in counts.items():
        if count > most:
            raise InputError(
                f"this game is too large for a page: it has {count:,} {what}, and the limit is {most:,}. "
                "Use fewer sizes, streets or hands.",
                syntax="akq solve takes larger games.",
            )


def title(game: Game) -> str:
    return printable(game.name) or str(words("interface")["shell"]["untitled"])


class Writer:
    """A solved game's data, in parts, so that the lab can send first what is on screen."""

    def __init__(self, solution: Solution) -> None:
        self.solution, self.study, game = solution, solution.study, solution.game
        self.say, self._cards = voice(self.study, typeset=True), Cards(game)
        self._usual = solution.unlocked.study if solution.unlocked else None
        self._detail = Detail(
            reasons=len(game.tree.decisions) <= MOST_REASONED_DECISIONS,
            by_hand=choices(game) <= MOST_REASONED_CHOICES,
            freedom=bool(game.tree.decisions) and Freedom.affordable(self.study),
        )

    def outline(self) -> Json:
        """What the game is worth, and its tree, with no more of a decision than a walk past it shows."""
        solution, game, say, usual = self.solution, self.solution.game, self.say, self._usual
        said = words("interface")["explore"]
        return {
            "title": title(game),
            "about": game.about,
            "rules": [sentence(" · ".join(setting(game))), *play(game, game.tree)],
            "locks": [said["locked"].format(rule) for rule in solution.locks],
            "lockReport": lock_report(self.study, usual, solution.moves.told, say) if usual else None,
            **_values(solution, say),
            "verdict": _verdict(solution, say),
            "players": [who(player) for player in PLAYERS],
            "board": self._cards.board(),
            "hands": [self._cards.hands(player) for player in PLAYERS],
            "percentages": [] if solution.stays_exact else _percentages(say),
            "rangeEnds": said["ends_by_equity" if game.deck.runs_out else "ends"],
            "evNote": _ev_note(game),
            "freedomNote": _freedom_note(game, self._detail),
            "nodes": list(map(self._node, game.tree.nodes)),
        }

    def decision(self, node: Node, *, hurried: bool = False) -> Json:
        """The rest of it. If `hurried`, slow free intervals are left out, and it stays `unfinished`."""
        decision, detail = self.study.at(node), self._detail
        unfinished = hurried and detail.freedom and self.study.tree.cells > QUICK_CELLS
        data = decision_data(decision, detail._replace(freedom=False) if unfinished else detail, self.say)
        if self._usual:
            data["locks"] = locks_at(decision, self._usual.at(node), self.say)
        return {**data, "unfinished": unfinished}

    def _node(self, node: Node) -> Json:
        data = node_data(self.study, node, self._cards, self.say)
        if node.kind == "decision":
            data.update(actions=overall_play(self.study.at(node), self.say), unfinished=True)
            if self._usual:
                data["mark"] = lock_mark(self.study.at(node), self._usual.at(node))
        return data


def game_data(solution: Solution) -> Json:
    """All of the parts together."""
    from akq.web.data.play import play_data  # which the lab's first answer does without

    writer, decisions = Writer(solution), solution.game.tree.decisions
    data = writer.outline()
    for number, node in enumerate(decisions, 1):
        progress.report(f"Writing decision {number:,} of {len(decisions):,}")
        data["nodes"][node.id].update(writer.decision(node))
    return {**data, "play": play_data(solution, writer.say)}


def _percentages(say: Voice) -> list[str]:
    """How each number of thousandths is shown. This is far smaller than a text for every frequency."""
    return [say.percent(count / THOUSANDTHS) for count in range(THOUSANDTHS + 1)]


def _values(solution: Solution, say: Voice) -> Json:
    """Hero's and, where that does not tell them, Villain's and what goes to neither."""
    said = words("interface")["explore"]
    hero, villain = values_of(solution.study.evaluation)
    others = {} if solution.game.zero_sum else {who(VILLAIN): villain, say.third_party: -(hero + villain)}
    # Under a fraction they get both forms, so that all three can be compared.
    shown = say.in_full if say.suiting([hero]).small_chips else say.suiting([hero]).signed
    return {
        "value": say.signed(hero),
        "valueName": said["value_in_prizes" if solution.game.tournament else "value"],
        "otherValues": [{"name": sentence(name), "value": shown(share)} for name, share in others.items()],
    }


def _ev_note(game: Game) -> str:
    said: dict[str, str] = words("interface")["notes"]
    if game.tournament:
        unit = said["ev_prizes"]
    else:
        paid = [said[key] for key, is_paid in _costs(game).items() if is_paid]
        unit = said["ev"].format(series(paid))
    return f"{unit} {said['ev_spans']}" if game.deck.continuous else unit


def _costs(game: Game) -> dict[str, bool]:
    return {"ante": bool(game.antes), "blind": any(game.blinds), "rake": bool(game.rake)}


def _freedom_note(game: Game, detail: Detail) -> str:
    said: dict[str, str] = words("interface")["notes"]
    if detail.freedom:
        return said["freedom" if game.zero_sum else "freedom_alone"]
    return "" if game.deck.continuous else said["no_freedom"]


def _verdict(solution: Solution, say: Voice) -> str:
    """How far the value can be trusted, and what any locks have done to it."""
    said, pot = words("interface")["explore"], solution.game.tree.pot
    sentences = []
    in_chips = solution.game.zero_sum and not solution.game.tournament
    if in_chips and abs(float(solution.value)) > solution.study.error:
        sentences.append(said["of_pot"].format(say.percent(solution.value / pot)))
    if solution.exact:
        sentences.append(said["exact_locked" if solution.locks else "exact"])
    else:
        sentences.append(said["approximate"].format(percent(solution.exploitability / pot)))
    if not solution.game.zero_sum:
        sentences.append(which_equilibrium(solution.equilibrium, say))
    if solution.unlocked:
        sentences.append(said["unlocked"].format(say.signed(solution.unlocked.value)))
    return " ".join(sentences)
