"""Every row is a best reply to the range that its EVs are measured against, as the oracle works them out."""

import pickle
import random
from fractions import Fraction

import oracle
import pytest
from examples import AWKWARD, R2, random_game, random_river
from test_fast import random_locks

import akq
from akq import progress
from akq.display.belief import belief_note
from akq.display.voice import voice
from akq.solvers.rare.finish import Finish
from akq.solvers.rare.replies import TooRough
from akq.solvers.solve import solve_tree

METHODS = ["exact", "fast"]
MOST_LOSS = 0.02  # of the pot
SIZES = {"bets": ["33%", "75%", "125%"], "raises": ["75%"]}
WIDE = {"pot": 5.5, "stack": 97.5, "max_raises": 2} | {who: R2[who] | SIZES for who in oracle.NAMES}


def wide_river(seed):
    deck = [rank + suit for rank in "AKQJT98765432" for suit in "shdc"]
    return akq.build(board=random.Random(seed).sample(deck, 5) if seed else "Ah Td 7c 7s 3h", **WIDE)


def deals_assumed(game, node, hand, weights):
    """The deals of one hand at a node, if the opponent's range there has these weights."""
    dealt = []
    for hands, chance in oracle.deals(game):
        other = hands[1 - node.player]
        if hands[node.player].name == hand and other.name in weights:
            for end in (at + 1 for at, action in enumerate(node.line) if action.kind == "deal"):
                chance = chance and chance * oracle.card_chance(game, hands, node.line[:end])
            dealt.append((hands, chance * weights[other.name] / other.weight))
    return dealt


def oracle_evs(solution, node, hand):
    """Against the range that the solution says it assumes for this hand, or else against the real one."""
    game, strategy = solution.game, solution.strategy
    for assumption in solution.assumed[oracle.NAMES[node.player]].get(node.name, ()):
        if hand in assumption["hands"]:
            dealt = deals_assumed(game, node, hand, assumption["range"])
            per_chance = 1 / sum(chance for _, chance in dealt)
            children = (game.tree.nodes[child] for child in node.children)
            return [
                oracle.walk(game, strategy, child, dealt, None, node.player) * per_chance
                for child in children
            ]
    return [oracle.ev(game, strategy, node, hand, str(action)) for action in node.actions]


def rows(solution):
    for node in solution.game.tree.decisions:
        for hand, evs in solution.ev[oracle.NAMES[node.player]][node.name].items():
            yield node, hand, evs


def assert_best_replies(solution, held=()):
    """What is not locked of a row goes to its best free actions."""
    worth = solution.game.tree.cashier.worth
    assert solution.exploitability <= (0 if solution.exact else solution.accuracy * solution.game.tree.pot)
    for node, hand, evs in rows(solution):
        who = oracle.NAMES[node.player]
        mix = solution.strategy[who][node.name][hand]
        assert float(sum(mix.values())) == pytest.approx(1)
        free = {action: ev for action, ev in evs.items() if (who, node.name, hand, action) not in held}
        if None not in free.values():
            loss = sum(mix[action] * (max(free.values()) - ev) for action, ev in free.items())
            assert loss <= (0 if solution.exact else MOST_LOSS * worth(node.pot)), (node.name, hand)


def assert_evs_are_the_oracles(solution):
    for node, hand, evs in rows(solution):
        expected = oracle_evs(solution, node, hand)
        assert list(evs.values()) == (expected if solution.exact else pytest.approx(expected, abs=1e-7))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seed", range(20))
def test_evs_are_against_the_range_that_is_given(seed, method):
    solution = akq.solve(random_game(seed, streets=1 if seed > 4 else None), method=method)
    assert_evs_are_the_oracles(solution)
    assert_best_replies(solution)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seed", range(4))
def test_evs_on_rivers_are_against_the_range_that_is_given(seed, method):
    solution = akq.solve(random_river(seed, classes=2), method=method)
    assert_evs_are_the_oracles(solution)
    assert_best_replies(solution)


@pytest.mark.parametrize("method", METHODS)
# The last few have assumed ranges that overlap, or hands that block all but the residue of a range.
@pytest.mark.parametrize("seed", [*range(20, 45), 50, 79, 92, 117, 194, 460, 478, 537, 842])
def test_every_row_of_a_toy_game_is_a_best_reply(seed, method):
    assert_best_replies(akq.solve(random_game(seed), method=method))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seed", range(15))
def test_what_locks_leave_free_is_a_best_reply(seed, method):
    game = random_game(seed)
    rules, held = random_locks(game, seed)
    assert_best_replies(akq.solve(game, method=method, locks=rules), held)


@pytest.mark.parametrize("seed", range(10))
def test_awkward_numbers_are_exact_on_rare_lines_too(seed):
    assert_best_replies(akq.solve(random_game(seed, AWKWARD), method="exact"))


@pytest.mark.parametrize("seed", range(12))
def test_every_row_of_a_wide_river_is_a_best_reply(seed):
    assert_best_replies(akq.solve(wide_river(seed)))


@pytest.mark.parametrize("accuracy", ["5%", "0.5%", "0.001%"])
def test_rows_are_best_replies_at_any_accuracy(accuracy):
    assert_best_replies(akq.solve(wide_river(0), accuracy=accuracy))


@pytest.mark.parametrize("seed", range(10))
def test_exact_play_on_the_path_is_left_alone(seed):
    game = random_game(seed)
    study, before = akq.solve(game).study, solve_tree(game.tree, {}, "exact", rare_lines=False).evaluation
    for decision in map(study.at, game.tree.decisions):
        hands = decision.on_path
        assert (decision.mix[:, hands] == before.profile[decision.node.id][:, hands]).all()


def note(solution, line):
    return belief_note(solution.study.at(solution.game.tree.by_line[line]), voice(solution.study))


def test_an_unused_size_is_taken_for_the_balanced_range_that_it_would_be():
    # A pot-sized bet offers 2 to 1. Calling 5/9 costs the ace and the queen 1/9 each, against betting 2.
    solution = akq.solve(akq.load("polar", bet=[1, 2]))
    line = "check, bet 1"
    assert solution.strategy["villain"][line]["K"]["call"] == Fraction(5, 9)
    assert solution.to_json()["assumed"]["villain"] == {
        line: [{"hands": ["K"], "range": {"A": "1", "Q": "1/2"}}]
    }
    assert note(solution, line) == (
        "Hero never takes this line. EVs assume the hands most tempted to take it: A (66.7%) and Q (33.3%)."
    )
    assert note(solution, "check, bet 2") == ""
    assert pickle.loads(pickle.dumps(solution)).ev == solution.ev


def test_a_hand_that_blocks_the_whole_range_has_one_of_its_own():
    solution = akq.solve(akq.load("akq", bet=2))
    assert (
        note(solution, "check, bet 2") == "Villain's A blocks all of Hero's range here, so its EVs assume Q."
    )


def test_a_line_that_is_reached_but_seldom_says_so():
    solution = akq.solve(akq.load("polar", hero="A:0.0001, Q"))
    assert note(solution, "check, bet 1") == (
        "This line is rare: 0.015% of Hero's range takes it. "
        "EVs are against the hands that do: A (66.7%) and Q (33.3%)."
    )


def test_a_rare_river_line_is_marked_and_names_its_range():
    solution = akq.solve(wide_river(0))
    decision = solution.study.at(solution.game.tree.by_line["bet 33/8"])
    assert decision.rare
    assert "most tempted" in note(solution, "bet 33/8")
    assert solution.off_path["hero"]["bet 33/8"]["AsQd"] == "opponent"


def test_a_changed_strategy_is_measured_against_its_own_range():
    study = akq.solve(akq.load("polar", bet=[1, 2])).study
    root, facing = study.tree.nodes[0], study.tree.by_line["check, bet 1"]
    assert study.playing(study.profile).at(facing).evs.tolist() == study.at(facing).evs.tolist()
    small_instead = study.profile[root.id][[0, 2, 1]]
    assert not study.playing({**study.profile, root.id: small_instead}).at(facing).beliefs


def test_thirty_raises_are_solved():
    sizes = {"bets": ["100%"], "raises": ["100%"]}
    game, notices = akq.build(deck=40, max_raises=30, hero=sizes, villain=sizes), []
    with progress.listening(lambda text, notice: notices.append(text) if notice else None):
        solution = akq.solve(game, method="fast")
    assert_best_replies(solution)
    assert solution.iterations < 10_000
    assert not [text for text in notices if "Compiling" not in text]
    # No equilibrium uses more than a few of the raises.
    shallow = akq.solve(akq.build(deck=40, max_raises=6, hero=sizes, villain=sizes), method="exact")
    assert abs(solution.value - shallow.value) <= 2 * solution.exploitability


def assert_best_or_says_so(solution):
    study, unsolved = solution.study, 0
    assert solution.exploitability <= (0 if solution.exact else solution.accuracy)
    for decision in map(study.at, study.tree.decisions):
        assert decision.mix.sum(axis=0).astype(float) == pytest.approx(1)
        losses = decision.evs.max(axis=0) - (decision.evs * decision.mix).sum(axis=0)
        left = [belief.hands for belief in decision.beliefs if not belief.solved]
        assert ("not solved" in belief_note(decision, voice(study))) == bool(left)
        for hands in left:
            losses[hands] = 0
        assert (losses <= (0 if solution.exact else MOST_LOSS * decision.node.pot)).all()
        unsolved += len(left)
    assert unsolved


@pytest.mark.parametrize("method", METHODS)
def test_past_the_limit_on_work_a_row_is_a_best_reply_or_says_that_it_is_not(method, monkeypatch):
    monkeypatch.setattr("akq.solvers.rare.answer.MOST_WORK", 0)
    pot_sized = {"bets": ["100%"], "raises": ["100%"]}
    solution = akq.solve(akq.build(deck=4, streets=2, hero=pot_sized, villain=pot_sized), method=method)
    assert_best_or_says_so(solution)


def test_a_row_that_overlapping_ranges_spoil_says_so():
    assert_best_or_says_so(akq.solve(random_game(1093), method="exact"))


def test_where_the_fast_method_fails_on_rare_lines_each_decision_says_so(monkeypatch):
    def fail(*_):
        raise TooRough

    monkeypatch.setattr("akq.solvers.solve.answer_rare_lines", fail)
    solution = akq.solve(wide_river(0), method="fast")
    study, marked = solution.study, 0
    assert solution.to_json()["rough"]
    for decision in map(study.at, study.tree.decisions):
        losses = decision.evs.max(axis=0) - (decision.evs * decision.mix).sum(axis=0)
        note = belief_note(decision, voice(study))
        if (losses > MOST_LOSS * float(decision.node.pot)).any():
            assert "no best reply" in note or "need not be best" in note
            marked += 1
        else:
            assert "no best reply" not in note
    assert marked


def test_lines_beyond_lines_are_all_solved_on_three_streets():
    sizes = {"bets": ["50%", "150%"], "raises": ["100%"]}
    solution = akq.solve(akq.build(deck=5, streets=3, hero=sizes, villain=sizes), method="fast")
    assert_best_replies(solution)
    assert all(belief.solved for beliefs in solution.study.beliefs.values() for belief in beliefs)


def test_rows_that_do_not_come_to_rest_leave_the_others_put_right(monkeypatch):
    def never_enough(finish, sparing, is_enough=Finish.is_enough):
        is_enough(finish, sparing=False)
        return False

    monkeypatch.setattr(Finish, "is_enough", never_enough)
    monkeypatch.setattr("akq.solvers.solve.ATTEMPTS", 3)
    solution = akq.solve(wide_river(0), method="fast")
    assert solution.to_json()["rough"]
    assert "most tempted" in note(solution, "bet 33/8")
    assert_best_replies(solution)
