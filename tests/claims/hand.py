"""What is said of one hand, and of a line that play does not reach."""

import re

import oracle

from akq.display.belief import belief_note
from akq.display.voice import voice
from claims import roles
from claims.facts import offers
from claims.odds import call_odds, is_last, price
from claims.plays import VERB, describes, is_locked, plain_play
from claims.preflop import equity_needed
from claims.reading import IT, WHO
from claims.registry import checks


def belief(facts, said, node):
    """The note on the range assumed, which has tests of its own."""
    study = facts.solution.study
    if note := belief_note(study.at(node), voice(study)):
        said.reads(" ?{}", note)


def evs(facts, node, hand):
    """Against the range assumed. None for a hand that blocks all of it."""
    if not (dealt := facts.assumed(node, hand)):
        return None
    return {name: facts.earns(facts.after(node, name), dealt, node.player) for name in map(str, node.actions)}


def singular(clause):
    return re.sub(r"\blose to", "loses to", clause.replace("they split", "it splits").replace("they ", "it "))


@checks("hand")
def hand(facts, step, said):
    node, [name] = facts.node(step.line), step.hands
    if said.rest.endswith(" can never be dealt here."):
        said.subject(node.player, [name], r" can never be dealt here\.")
        assert facts.solution.ev[step.player][step.line][name][str(node.actions[0])] is None
        return
    purpose(facts, said, node, name)
    said.reads(" ")
    if said.may_read(r"(?:Its|Their) play here is locked\."):
        assert is_locked(facts, node, [name])
    else:
        comparison(facts, said, node, name)
    if not facts.arrives(node, name):
        said.reads(rf" (?:Its|Their) own earlier play never brings {IT} here\.")
    if not facts.is_rare(node) and not facts.deals_by_hand(node)[name]:
        belief(facts, said, node)


def average(facts):
    """What must follow a figure for one entry of a range."""
    return " on average" if facts.game.deck.continuous else ""


def reads_price(facts, said, node, dealt):
    said.reads("{}", price(facts, node))
    if not said.may_read(" if the pot is never split") and facts.game.tournament and not facts.game.zero_sum:
        assert not facts.showdowns(node, dealt, node.player).ties
    said.reads(r"\.")


def purpose(facts, said, node, name):
    dealt = facts.assumed(node, name)
    if facts.game.deck.runs_out:
        equity_needed(facts, said, node, name)
        return
    priced = (
        offers(node, "call")
        and offers(node, "fold")
        and is_last(facts, node)
        and min(call_odds(facts, node)) > 0
    )
    row, having = facts.row(node, name), roles.roles_of(facts, node, name)
    if having:
        said.subject(node.player, [name], f"{VERB} ")
        actions = sorted(having, key=lambda action: -row[action])
        kinds = sorted(dict.fromkeys(map(having.get, actions)), key=lambda kind: kind != "bluff-catcher")
        for kind in kinds:
            said.reads("" if kind == kinds[0] else f" {IT} also ")
            describes(facts, said, node, [name], kind, next(each for each in actions if having[each] == kind))
        if priced:
            said.reads(" (?:It has|They have) ")
            said.equity(facts.equity(node, dealt, node.player))
            said.reads(f"{average(facts)}, and a call needs ")
            reads_price(facts, said, node, dealt)
    elif re.match(r"[^.:]* never ", said.rest):
        said.subject(node.player, [name], " never ")
        struck = said.which_action(node, then=": ")
        said.reads(r"{}\.", singular(facts.ruled_out[node.name, name, struck]))
    else:
        plain_play(facts, said, node, [name])
        if priced:
            said.reads(" A call needs ")
            reads_price(facts, said, node, dealt)


def comparison(facts, said, node, name):
    played, level = facts.plays(node, name), facts.level(node) + facts.dust
    worth = evs(facts, node, name) or facts.solution.ev[oracle.NAMES[node.player]][node.name][name]
    same = "the same" if facts.exact else "about the same"
    if said.may_read("Yet "):
        better = said.which_action(node, ing=True, then=" wins ")
        [gap] = said.reads("{} more than ", None)
        worse = said.which_action(node, ing=True, then=r", so this solution errs here\.")
        said.figure(gap, worth[better] - worth[worse])
        assert worse in played
        assert worth[better] > worth[worse]
        return
    assert max(worth.values()) - min(map(worth.get, played)) <= level
    for action in played:
        said.reads("(?:, | and )?")
        said.action(node, action, ing=True)
    if len(played) > 1:
        said.reads(rf" are worth {same}, so {IT} can mix\.")
        return
    runner_up = max(each for action, each in worth.items() if action not in played)
    if said.may_read(f" is worth {same} as "):
        assert abs(worth[played[0]] - runner_up) <= level
    else:
        said.reads(" wins {} more than ", worth[played[0]] - runner_up)
        assert worth[played[0]] > runner_up
    rival = said.which_action(node, ing=True, then=rf"{average(facts)}\.")
    assert rival not in played
    assert facts.same(worth[rival], runner_up)


@checks("off path")
def off_path(facts, step, said):
    node = facts.node(step.line)
    assumed = facts.solution.assumed[step.player].get(step.line, ())
    with_a_belief = {hand for each in assumed for hand in each["hands"]}
    assert facts.is_rare(node) or set(facts.present(node)) <= with_a_belief
    if said.may_read(r"No deal leads here\."):
        return
    if said.may_read(rf"{WHO[node.player]}'s own earlier play never leads here\."):
        assert not any(facts.arrives(node, hand) for hand in facts.strategy[step.player][step.line])
    belief(facts, said, node)
    if not said.rest:
        return
    tempted, action = facts.tree.before(node)
    straying, level = str(tempted.actions[action]), facts.level(tempted) + facts.dust
    shortfalls = {}
    for hand in facts.present(tempted):
        worth = facts.evs(tempted, hand)
        shortfalls[hand] = (
            sum(share * worth[name] for name, share in facts.row(tempted, hand).items()) - worth[straying]
        )
    least = min(shortfalls.values())
    [shown] = said.reads(f" ?Against the reply here, {WHO[tempted.player]}'s {{}} would ", None)
    assert said.could_name(
        shown, tempted.player, {hand for hand, each in shortfalls.items() if each <= least + level}
    )
    if not said.may_read("lose {}", least):
        said.one_of({"break even": least == 0, "about break even": abs(least) <= level})
    assert least >= -level
    said.reads(" by ")
    said.action(tempted, straying, ing=True)
    said.reads(r", and no hand would do better\.")
