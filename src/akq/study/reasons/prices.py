"""Pot odds and minimum defence, beside what the solution really does, and why the two differ."""

import numpy as np

from akq.model.numbers import Mask, Number, Vector
from akq.model.rules import opponent
from akq.study import roles
from akq.study.decision import Decision
from akq.study.reasons.step import Step, hands_of, often, step, who
from akq.text.numbers import brief, frequency, rounded, shortest

CLOSE = 0.01  # in an approximate solution, shares this near each other agree


class Bet:
    """A bet or raise, seen from the decision that faces it."""

    def __init__(self, facing: Decision) -> None:
        self.study, self.facing, self.node = facing.study, facing, facing.node
        before = self.study.tree.parents[self.node.id]
        self.made, self.action = self.study.at(before), before.children.index(self.node.id)
        self.kind = before.actions[self.action].kind
        self.risk = self.node.pot - before.pot
        self.prize = before.pot
        self.defence = self.prize / (self.prize + self.risk)
        self.price = self.node.to_call / (self.node.pot + self.node.to_call)
        made_as = roles.roles(self.made)[self.action]
        self.value: Mask = made_as == roles.VALUE
        self.bluffs: Mask = (made_as == roles.BLUFF) | (made_as == roles.SEMI_BLUFF)
        self.weights = self.made.weights * self.made.mix[self.action]
        # Whether a call goes straight to showdown, and whether nothing but a call or a fold can follow.
        self.call_ends = not facing.children[1].children
        self.simple = self.call_ends and len(facing.children) == 2

    def agree(self, one: Number, other: Number) -> bool:
        return bool(one == other if self.study.exact else abs(one - other) <= CLOSE)

    def share_against(self, hands: Mask, doing: Vector) -> Number:
        """Of the times that these hands bet, how often the defender does something, given by hand."""
        weights = self.facing.matchup.total(
            self.node.player, self.study.evaluation.reach(self.made.player, self.node) * hands
        )
        weights = weights * self.facing.reach
        return (weights * doing).sum() / weights.sum()


def price_steps(facing: Decision) -> list[Step]:
    bet = Bet(facing)
    if not bet.weights.sum() > 0:
        return []
    return [_pot_odds(bet), *_bluff_to_value(bet), _minimum_defence(bet), *_card_removal(bet)]


def _pot_odds(bet: Bet) -> Step:
    node, facing = bet.node, bet.facing
    text = (
        f"Pot odds: {who(node.player)} calls {shortest(node.to_call)} to win {shortest(node.pot)}, which is "
        f"{rounded(node.pot / node.to_call)} to 1, so a call needs to win {frequency(bet.price)} of the time"
    )
    text += "." if bet.call_ends else " if no more chips go in."
    catchers = (roles.roles(facing) == roles.CATCHER).any(axis=0)
    mixing = catchers & facing.plays[0] & facing.plays[1]
    if not catchers.any():
        return step("pot odds", node, None, 1, text, price=bet.price)
    hands = hands_of(bet.study.rules, node.player, mixing if mixing.any() else catchers)
    wins = bet.study.equity(node.player, node, np.isin(np.arange(len(catchers)), hands.places))
    verdict = (
        "just the price"
        if bet.agree(wins, bet.price)
        else "more than that"
        if wins > bet.price
        else "less than that"
    )
    average = hands.verb("", " on average")
    text += f" {hands.owned} {hands.do('win')} {frequency(wins)}{average}: {verdict}."
    if not bet.call_ends and not bet.agree(wins, bet.price):
        text += " The hand is not over after a call, so the price alone does not decide."
    return step("pot odds", node, hands, 1, text, price=bet.price, wins=wins)


def _bluff_to_value(bet: Bet) -> list[Step]:
    value, bluffs = bet.weights[bet.value].sum(), bet.weights[bet.bluffs].sum()
    if not value > 0:
        return []
    bettor, node = who(bet.made.player), bet.node
    fair, real = node.to_call / node.pot, bluffs / value
    text = (
        f"Bluff-to-value ratio: at that price, "
        f"a bluff-catcher breaks even against 1 bluff to {rounded(1 / fair)} "
        f"value bets. "
    )
    if not bluffs > 0:
        text += f"{bettor} has no bluffs here."
    elif bet.agree(real, fair):
        text += (
            f"{bettor} has just that: bluffs are {frequency(bluffs / (bluffs + value))} of the two together."
        )
    else:
        text += f"{bettor} has 1 to {rounded(1 / real)}." + _why_other_ratio(bet, real > fair)
    hands = hands_of(bet.study.rules, bet.made.player, bet.bluffs)
    return [step("bluff-to-value", bet.made.node, hands, bet.action, text, textbook=fair, ratio=real)]


def _why_other_ratio(bet: Bet, more: bool) -> str:
    facing, bettor = bet.facing, bet.made.player
    if not bet.call_ends:
        later = (bet.study.at(n) for n in bet.study.tree.subtree(facing.children[1]) if n.kind == "decision")
        again = any(
            d.player == bettor and not d.node.to_call and (d.plays[1:] & d.on_path).any() for d in later
        )
        return " That is more, because a call may have to face another bet." if more and again else ""
    mixing = facing.on_path & facing.plays[0] & facing.plays[1]
    if not mixing.any():
        return " No hand here mixes calling and folding, so nothing holds the ratio to the textbook's."
    reach = bet.study.evaluation.reach(bettor, bet.node)
    beats_value, ties_value, _ = facing.matchup.meets(facing.player, bet.value & (reach != 0))
    _, ties_bluff, loses_to_bluff = facing.matchup.meets(facing.player, bet.bluffs & (reach != 0))
    others = facing.matchup.faces(
        facing.player, bet.made.plays[bet.action] & bet.made.on_path & ~bet.value & ~bet.bluffs
    )
    if (mixing & (beats_value | ties_value | ties_bluff | loses_to_bluff | others)).any():
        return " The hands that mix calling and folding do not simply beat every bluff and lose to the rest."
    return " The difference is card removal: the hands that call or fold block some of these bets."


def _minimum_defence(bet: Bet) -> Step:
    node, defender = bet.node, who(bet.node.player)
    continues = 1 - bet.facing.mix[0]
    overall = 1 - bet.facing.overall()[0]
    text = (
        f"Minimum defence: the {bet.kind} risks {shortest(bet.risk)} to win {shortest(bet.prize)}, "
        f"so a pure bluff "
        f"breaks even if {defender} continues {frequency(bet.defence)} of the time. "
    )
    if not bet.bluffs.any():
        text += f"{defender} continues {often(overall)}; there are no bluffs here to defend against."
        return step("minimum defence", node, None, None, text, defence=bet.defence, overall=overall)
    bluffs = hands_of(bet.study.rules, bet.made.player, bet.bluffs)
    real = bet.share_against(bet.bluffs, continues)
    text += f"Against {bluffs.owned}, {defender} continues {often(real)}" + _why_other_defence(bet, real)
    if not bet.agree(overall, real):
        text += (
            f" Against all of the {bet.kind}s it is {frequency(overall)}; the difference is card removal, as "
            f"{who(bet.made.player)}'s other hands block {'more' if overall < real else 'fewer'} "
            f"of the hands that continue."
        )
    numbers = {"defence": bet.defence, "overall": overall, "against_bluffs": real}
    return step("minimum defence", node, None, None, text, **numbers)._replace(
        opposing={"hands": bluffs.names}
    )


def _why_other_defence(bet: Bet, real: Number) -> str:
    if bet.agree(real, bet.defence):
        return ": just that."
    made, bluffs = bet.made, bet.bluffs
    giving_up = -made.node.stakes[made.player]
    slack = 0 if bet.study.exact else CLOSE * float(made.node.pot) / 10
    passive = made.evs[int(made.node.to_call > 0)]
    if real < bet.defence:
        if (passive[bluffs] > giving_up + slack).any():
            return (
                ": less, because some of those hands win chips without bluffing, "
                "and a bluff has to beat that."
            )
        if (made.mix[0, bluffs] <= bet.study.noise).all():
            return ": less, so the bluffs show a profit, and none of those hands gives up."
        return ": less than that."
    if not bet.simple:
        return ": more. The hand is not over when the bluff is met, so it is not a pure bluff."
    wins, ties, _ = bet.study.showdown(made.player, made.node, roles.continuing(made, bet.action)[0])
    if ((wins + ties)[bluffs] > 0).any():
        return ": more, because those hands sometimes win even when they are called."
    return ": more than that."


def _card_removal(bet: Bet) -> list[Step]:
    """How the defence is shared between the hands that always continue and the one that mixes."""
    facing, rules = bet.facing, bet.study.rules
    mixing = facing.on_path & facing.plays[0] & facing.plays[1:].any(axis=0)
    always = facing.on_path & ~facing.plays[0]
    if not (bet.study.exact and bet.bluffs.any() and mixing.sum() == 1 and always.any()):
        return []
    supplied, size = (
        bet.share_against(bet.bluffs, hands.astype(int).astype(object)) for hands in (always, mixing)
    )
    share = 1 - facing.mix[0, mixing.argmax()]
    if not (supplied and size and supplied + size * share == bet.defence):
        return []
    bluffs, sure, rest = (
        hands_of(rules, *each)
        for each in ((bet.made.player, bet.bluffs), (facing.player, always), (facing.player, mixing))
    )
    mass = facing.matchup.sides[facing.player].mass * facing.reach
    unseen = mass[always].sum() / mass.sum()
    text = f"So why does {rest} continue {'only ' * (share < bet.defence)}{often(share)}? "
    if unseen != supplied:
        text += (
            f"Card removal: when {who(opponent(facing.player))} bluffs with {bluffs}, {sure} "
            f"{sure.verb('is', 'are')} {brief(supplied)} of {who(facing.player)}'s range rather "
            f"than {brief(unseen)}, and "
        )
    else:
        text += f"{sure} {sure.verb('is', 'are')} {brief(supplied)} of {who(facing.player)}'s range, and "
    text += (
        f"never {sure.do('fold')}. That leaves {brief(bet.defence)} - {brief(supplied)} = "
        f"{brief(bet.defence - supplied)} "
        f"for {rest} to supply. It is {brief(size)} of the range, so it continues {brief(share)} of the time."
    )
    return [step("card removal", bet.node, rest, 1, text, supplied=supplied, size=size, frequency=share)]
