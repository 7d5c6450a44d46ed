"""Lesson files as a coach writes them, and the chapters of the course."""

import re
from functools import cache
from pathlib import Path

import pytest

import akq
from akq import catalogue, progress
from akq.web.lesson import lesson
from akq.web.lesson.course import PARTS, chapter, lesson_about
from akq.web.lesson.file import read_lesson

GAME = 'deck = "A K Q"\n[hero]\nbets = ["1/2"]\n'
LESSON = """title = "Mine"

[figures]
bluff = "frequency(hero Q bet)"

[[screen]]
kind = "ask"
title = "A guess"
text = "The bet is {bet(bet)}."
facts = ["0 < bluff < 1"]
ask = "How often?"
options = [{ label = "{bluff}", right = true, reply = "Yes." }, { label = "{1 - bluff}", reply = "No." }]

[[screen]]
kind = "frequency"
title = "Try it"
label = "Bluffs"
vary = "hero Q bet=x"
values = ["bluff"]
goal = "leak(hero) = 0"
readings = [{ label = "Result", figure = "value(hero)", style = "signed", chart = true }]
tell = "Bluff {bluff}."
"""
DOING = {"strike", "slide", "compare", "walk", "play"}
chapters = pytest.mark.parametrize("name", PARTS)


@pytest.fixture
def files(tmp_path):
    (tmp_path / "mine.toml").write_text(GAME)
    (tmp_path / "mine.lesson.toml").write_text(LESSON)
    return tmp_path


def screens_of(path):
    written = read_lesson(path)
    return lesson(akq.solve(written.game), written)


@cache
def taught(name):
    return [each for each in lesson(akq.solve(chapter(name).game), chapter(name)) if not each.get("extra")]


def test_a_lesson_is_found_by_its_file_or_beside_its_game(run, files):
    for typed in ("mine.lesson.toml", "mine.toml"):
        assert run("page", typed, "-o", "out.html").status == 0
        assert "Bluff 1/3." in Path("out.html").read_text(encoding="utf-8")
        assert akq.page(typed, "same.html").read_bytes() == Path("out.html").read_bytes()


def test_the_figures_follow_the_game_and_a_false_fact_stops_the_page(run, files):
    assert run("page", "mine.lesson.toml", "--bet", "1/3", "-o", "out.html").status == 0
    before = Path("out.html").read_text(encoding="utf-8")
    assert "Bluff 25%." in before
    refused = run("page", "mine.lesson.toml", "--bet", "2", "-o", "out.html")
    assert "screen 1 ('A guess'): facts: '0 < bluff < 1' is false" in " ".join(refused.err.split())
    assert refused.status and Path("out.html").read_text(encoding="utf-8") == before


def test_a_game_changed_by_options_gets_the_general_screens(run, files):
    assert run("page", "mine.toml", "--bet", "2", "-o", "out.html").status == 0
    assert "Should you bluff?" in Path("out.html").read_text(encoding="utf-8")


def test_a_page_is_not_written_over_its_lesson_or_its_game(run, files):
    for typed, target in (("mine.lesson.toml", "mine.toml"), ("mine.toml", "mine.lesson.toml")):
        assert "also an input" in " ".join(run("page", typed, "-o", target).err.split())
    assert [(files / name).read_text() for name in ("mine.toml", "mine.lesson.toml")] == [GAME, LESSON]


def test_other_commands_say_what_the_file_is(run, files):
    assert "this is a lesson file" in run("solve", "mine.lesson.toml").err


@pytest.mark.parametrize(
    "saved",
    [
        LESSON.replace("\n", "\r\n").encode("utf-8-sig"),
        LESSON.encode("utf-16"),
        LESSON.replace('"The bet is {bet(bet)}."', '"""\n  The bet is\n  {bet(bet)}.\n"""').encode(),
        LESSON.replace('["0 < bluff < 1"]', '"0<bluff<1"').replace("1 - bluff", "1 − bluff").encode(),
        LESSON.replace('"ask"', '"Ask"').replace("hero Q bet", "Hero q bets").encode(),
        ('game = { deck = "A K Q", hero.bets = 0.5 }\n' + LESSON).encode(),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_lesson(files, saved):
    (files / "mine.lesson.toml").with_name("clean.lesson.toml").write_text('game = "mine.toml"\n' + LESSON)
    (files / "mine.lesson.toml").write_bytes(saved)
    assert screens_of(files / "mine.lesson.toml") == screens_of(files / "clean.lesson.toml")


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('"ask"', '"asks"', "screen 1 ('A guess'): kind: unknown kind 'asks'. Did you mean 'ask'?"),
        ("tell =", "tel =", "screen 2 ('Try it'): unknown key 'tel'. Did you mean 'tell'?"),
        ('title = "Try it"', "", "screen 2: 'title' is missing"),
        ("Bluff {bluff}.", "Bluff 1/3.", "screen 2 ('Try it'): tell: the figure 1/3 is typed"),
        ("Bluff {bluff}.", "Bluff 33%.", "the figure 33% is typed"),
        ("Bluff {bluff}.", "Bluff {blufs}.", "tell: {blufs}: unknown figure 'blufs'. Did you mean 'bluff'?"),
        ("Bluff {bluff}.", "Bluff {bluff.", "a { has no partner"),
        ("Bluff {bluff}.", "Bluff {bluff:pc}.", "unknown style 'pc'"),
        ("Bluff {bluff}.", "Bluff {x}.", "x is a slider's setting"),
        ("(hero Q bet)", "(hero J bet)", "figures.bluff: frequency(hero J bet): "),
        ("(hero Q bet)", "(hero Q raise)", "Hero cannot 'raise'"),
        ("{bet(bet)}", "{bet(bet, raise)}", "does not have the line 'bet, raise'"),
        ("{1 - bluff}", "{2/3 - bluff}", "options: two of them read '1/3'"),
        ('facts = ["0 < bluff < 1"]', "", "state in 'facts' what makes it so"),
        ("0 < bluff < 1", "bluff", "is no fact"),
        ('values = ["bluff"]', "", "goal: 'leak(hero) = 0' is true at no stop"),
        ('values = ["bluff"]', "step = 0.0001", "by between 1 and 200 steps"),
        ('values = ["bluff"]', 'always = "x < 1"', "at x = 100%: always: 'x < 1' is false"),
        ("bet=x", "bet=1", "vary: 'hero Q bet=1' has no x"),
        ('label = "Bluffs"', 'label = "Bluffs"\nid = "1"', "an earlier screen has the id '1'"),
        ('label = "Bluffs"', 'label = "Bluffs"\nversion = "big"', "version: unknown version 'big'"),
        ('title = "Mine"', 'title = "Mine"\ngame = "gone.toml"', "game: cannot read"),
        ('title = "Mine"', "title = “Mine”", "straight quotes"),
        ('"Mine"', '"Mine', "Close the text with a straight quote"),
        ("[[screen]]", "[screen]", "needs double brackets"),
        ('[[screen]]\nkind = "frequency"', 'kind = "frequency"', "Is a table's header missing"),
        ('{ label = "Result",', '{ label = "Result",\n', "must stay on one line"),
        ('"Mine"', '"Mine"\ngame = "C:\\Users"', "in place of a backslash"),
        ('"Mine"', '"Mine"\ngame = "mine"', "give its whole name, such as 'mine.toml'"),
        ('"Mine"', '"Bluff {bluff}"', "title: '{bluff}' would not be filled in"),
        ("[figures]", '[figures]\nfacts = "1 > 2"', "figures: 'facts' is a key of the lesson itself"),
        ("tell =", '[screen.picture]\nkind = "range"\ntell =', "picture: 'tell' is not a key of this table"),
        ("tell =", "[[notes]]\nsay =", "In a header, write screen.notes"),
        ('kind = "ask"', 'kind = "tell"', "the kind 'tell' has no 'ask'. That is a key of 'ask', "),
        ("Bluff {bluff}.", "A 3-bet to 2.5x.", "the figure 2.5x is typed"),
        ("Bluff {bluff}.", "Bluff {2bluff}.", "cannot read '2bluff'"),
        ('"Mine"', '"Mine"\nfacts = "a.bluff > 0"\nversions.a.set = 3', "versions.a: set: must be text"),
        ("tell =", "start = 50\ntell =", "start: it lies outside the stops, 0% to 100%"),
        ("tell =", 'reply = "hero"\ntell =', "reply: unknown player to reply 'hero'"),
        ("tell =", 'notes = [{ when = "x > 50", say = "Many." }]\ntell =', "note 1: it is said at no stop"),
        ("tell =", 'notes = [{ say = "Any." }, { say = "More." }]\ntell =', "note 2: it is said at no stop"),
    ],
)
def test_an_error_names_the_screen_and_the_cause(files, right, wrong, message):
    assert right in LESSON
    (files / "mine.lesson.toml").write_text(LESSON.replace(right, wrong), encoding="utf-8")
    with pytest.raises(akq.InputError, match=re.escape(message)):
        screens_of(files / "mine.lesson.toml")


def written(files, screens, game=GAME):
    (files / "mine.toml").write_text(game)
    (files / "mine.lesson.toml").write_text(f'title = "Mine"\nscreen = [{screens}]')
    return screens_of(files / "mine.lesson.toml")


def sizes(keys):
    return f'{{ kind = "parameter", title = "Sizes", label = "Bet", {keys} }}'


@pytest.mark.parametrize(
    ("keys", "message"),
    [('vary = "bet", values = ["50%", 3]', "or all in chips"), ("values = [1, 2]", "nothing changes")],
)
def test_a_slider_that_would_mislead_is_refused(files, keys, message):
    with pytest.raises(akq.InputError, match=message):
        written(files, sizes(keys))


def test_a_long_slider_says_how_far_it_is_and_finds_a_mistake_at_its_first_stop(files):
    heard = []
    keys = 'vary = "bet", from = 1, to = 200, step = 1, readings = [{ label = "A", figure = "oops" }]'
    with (
        progress.listening(lambda status, _: heard.append(status)),
        pytest.raises(akq.InputError, match="oops"),
    ):
        written(files, sizes(keys))
    assert heard[-1].startswith("Screen 1 · stop 1 of 200")


def test_the_general_kinds_are_true_of_a_game_with_locks(files):
    game = f'locks = ["villain K call=0"]\n{GAME}'
    rules, play = written(files, '{ kind = "rules" }, { kind = "play" }', game)
    assert "villain K call=0" in rules["rules"][-1]
    assert "locks" in play["lead"] and "perfectly" not in play["lead"]
    with pytest.raises(akq.InputError, match="no locks"):
        written(files, '{ kind = "strike", line = "bet" }', game)


def test_a_walk_follows_its_line_in_another_version(files):
    walk = """[[screen]]
    kind = "walk"
    title = "Walk"
    steps = [{ label = "Start", line = "start" }, { label = "Called", line = "bet, call" }]
    readings = [{ label = "Pot", figure = "pot(here)" }, { label = "Big", figure = "big.pot(here)" }]
    """
    (files / "mine.lesson.toml").write_text(f"{LESSON}{walk}[versions]\nbig.bet = 2")
    *_, screen = screens_of(files / "mine.lesson.toml")
    assert [frame["readings"] for frame in screen["frames"]] == [["1", "1"], ["2", "5"]]


def test_a_term_keeps_its_capitals(files):
    own = 'terms = { SPR = "Stack to pot.", Pot = "Mine." }'
    screen = 'screen = [{ kind = "tell", title = "Words", text = "The ev, the SPR and the pot." }]'
    (files / "mine.lesson.toml").write_text(f'title = "Mine"\n{own}\n{screen}')
    [told] = screens_of(files / "mine.lesson.toml")
    assert [term["term"] for term in told["terms"]] == ["EV", "SPR", "Pot"]


def test_an_approximate_opponent_is_not_called_perfect(files):
    (files / "mine.lesson.toml").write_text('title = "Mine"\nscreen = [{ kind = "play" }]')
    played = read_lesson(files / "mine.lesson.toml")
    [play] = lesson(akq.solve(played.game, method="fast"), played)
    assert "all but perfectly" in play["lead"]


def test_the_rules_allow_for_a_raise(files):
    [rules] = written(files, '{ kind = "rules" }', f"villain.raises = [1]\n{GAME}")
    assert "may fold or call, and in some places raise" in " ".join(rules["rules"])


def test_a_blind_is_no_bet_to_strike_against(files):
    game = 'deck = "A K Q"\nstack = 4\nhero = { blind = "1/2", raises = ["all-in"] }\nvillain.blind = 1'
    [strike] = written(files, '{ kind = "strike", line = "start" }', game)
    assert strike["title"] == "You are Hero, and it is your turn."


def test_a_slider_has_the_known_formula_in_one_format(files):
    _, slider = screens_of(files / "mine.lesson.toml")
    for frame in slider["frames"]:
        [reading] = frame["readings"]
        assert float(reading.replace("−", "-")) == pytest.approx(
            min(frame["at"] / 12, (1 - 2 * frame["at"]) / 12), abs=6e-4
        )
        assert re.fullmatch(r"\d+\.\d%", frame["label"]) and re.fullmatch(r"[+−]?0\.\d{3}", reading)
    assert [frame["key"] for frame in slider["frames"] if frame["goal"]] == ["1/3"]


def test_every_lesson_file_is_in_the_course():
    assert {path.name for path in catalogue.path("akq").parent.glob("*.lesson.toml")} == {
        f"{name}.lesson.toml" for name in PARTS
    }


@chapters
def test_a_chapter_has_the_reader_predict_do_and_take_away_a_rule(name):
    *body, last = screens = taught(name)
    assert 4 <= len(screens) <= 8
    assert any("ask" in screen for screen in body) and DOING & {screen["kind"] for screen in body}
    assert all(screen["moral"] for screen in screens if "ask" in screen or "frames" in screen)
    assert last["rule"] and [option["right"] for option in last["options"]].count(True) == 1
    parts = [part for screen in screens for part in (screen, *screen.get("frames", []))]
    assert any(part.get("picture") or part.get("reveal") for part in parts)


@chapters
def test_a_chapter_is_given_only_with_its_own_game(name):
    written = chapter(name)
    assert lesson_about(akq.solve(akq.load(written.game, pot=7))) is None
    assert lesson_about(akq.solve(written.game)).game == written.game


@pytest.mark.parametrize(
    ("name", "change", "fact"),
    [
        ("polar", {"set": "villain.raises=100%"}, "choices(bet) = 2"),
        ("polar", {"stack": 2}, "bet = x * pot"),
        ("exploiting", {"raises": "100%"}, "choices(bet) = 2"),
        ("block-bet", {"rake": "5%"}, "value(hero) + value(villain) = 0"),
        ("traps", {"set": "villain.bets=50%"}, "bet(bet) = bet"),
        ("three-streets", {"raises": "100%"}, "choices(bet)"),
        ("draw", {"bet": "50%"}, "bet(bet) = pot(start)"),
        ("river-blockers", {"board": "Kh 9h 4c 3s 6h"}, "ranks.share(hero set) = 1"),
    ],
)
def test_a_chapter_is_refused_for_a_game_that_its_words_do_not_fit(name, change, fact):
    written = chapter(name)
    changed = akq.solve(akq.load(written.game, **change))
    with pytest.raises(akq.InputError, match=f"{re.escape(fact)}.* is false"):
        lesson(changed, written)


def test_a_chapter_follows_a_game_that_its_words_still_fit():
    written = chapter("draw")
    first, *_ = lesson(akq.solve(akq.load(written.game, pot=10)), written)
    assert "The pot is 10." in " ".join(first["rules"])


def test_the_first_chapter_explains_its_terms_and_derives_its_figures():
    first, *_ = screens = taught("akq")
    explained = {term["term"] for term in first["terms"] if term["new"]}
    assert {"hero", "villain", "ante", "pot", "check", "bet", "call", "fold", "showdown"} <= explained
    assert "range" in {term["term"] for screen in screens for term in screen["terms"] if term["new"]}
    told = " ".join(text for screen in screens for text in screen.get("moral", []))
    assert "one bet in four is a bluff, and a call wins 25%" in told
    assert "Half of 2/3 is 1/3" in told and "1/6 ÷ 6 = 1/36" in told


@pytest.mark.parametrize(
    ("name", "terms"), [("kuhn", ["position", "family"]), ("polar", ["pot odds", "minimum defence"])]
)
def test_a_chapter_names_its_idea(name, terms):
    told = " ".join(text for screen in taught(name) for text in screen.get("moral", [])).lower()
    assert [term for term in terms if term not in told] == []
