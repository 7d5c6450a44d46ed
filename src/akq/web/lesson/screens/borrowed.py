"""The kinds of screen that are general screens, with any of their words replaced."""

from akq.display.report import Json
from akq.errors import InputError, blaming, listed, quoted
from akq.notation.lines import find_line
from akq.notation.tables import Keys
from akq.web.lesson.general import general_screens, opening, strikes
from akq.web.lesson.general.narrator import Narrator
from akq.web.lesson.keys import needed, text
from akq.web.lesson.scene import Scene
from akq.web.lesson.screens.parts import drawn, passage
from akq.web.words import script

MOST_STRUCK_HANDS = 20


def rules(keys: Keys, scene: Scene) -> Json:
    solution = scene.version.solution
    cover = opening.cover(Narrator(scene.study), solution.game)
    locks = [script("cover")("lock", rule=rule) for rule in solution.locks]
    listed_rules = passage(keys, "rules", scene) or [*cover["rules"], *locks]
    return {**cover, "eyebrow": None, "rules": listed_rules, "picture": drawn(keys, scene)}


def play(_: Keys, scene: Scene) -> Json:
    return opening.play(Narrator(scene.study))


def strike(keys: Keys, scene: Scene) -> Json:
    study = scene.study
    node = needed(keys, "line", lambda typed: find_line(study.tree, text(typed)))
    if study.locks:
        raise InputError("striking out needs a game with no locks, since a lock can make any choice right.")
    if not study.exact or study.rules.deck.continuous or study.tree.hands(node.player) > MOST_STRUCK_HANDS:
        raise InputError(f"striking out needs an exact solution, and at most {MOST_STRUCK_HANDS} hands.")
    with blaming("line"):
        return strikes.screen_at(Narrator(study), node)


def general(keys: Keys, scene: Scene) -> Json:
    wanted = needed(keys, "id", text)
    screens = {screen["id"]: screen for screen in general_screens(scene.stage.versions.usual)}
    if wanted not in screens:
        choices = f"It has {listed(screens, most=len(screens))}." if screens else "It has none."
        raise InputError(f"this game has no general screen {quoted(wanted)}. {choices}", "id")
    if "tell" in keys and "moral" not in screens[wanted]:
        raise InputError("that screen tells nothing afterwards. Put the words in 'text'.", "tell")
    return screens[wanted]
