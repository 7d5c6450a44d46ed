"""A slow and obvious evaluator that deals every pair of hands, to check the real one against.

It takes the betting lines from the game's tree, and works out the rest itself: the chance of each deal and
public card, the chips in the pot, and who wins. Strategies come in the public shape, by line and hand name.
"""

from collections import Counter, defaultdict
from fractions import Fraction

NAMES = ("hero", "villain")


def exact(number):
    return Fraction(int(number.numerator), int(number.denominator))


def deals(game):
    """Each pair of hands that can be dealt, with its chance."""
    found = []
    for hero in game.ranges[0]:
        for villain in game.ranges[1]:
            ways, left = 1, Counter()
            for hand in (hero, villain):
                if game.deck.independent:
                    left.clear()
                for card in hand.cards:
                    ways *= game.deck.copies[card] + left[card]
                    left[card] -= 1
            if ways:
                found.append(((hero, villain), hero.weight * villain.weight * ways))
    total = sum(weight for _, weight in found)
    return [(hands, weight / total) for hands, weight in found]


def public_cards(game, line):
    rules = [street.deal for street in game.streets if street.deal]
    return list(zip(rules, (action.amount for action in line if action.kind == "deal"), strict=False))


def card_chance(game, hands, line):
    """The chance of the last public card in a line."""
    *earlier, (rule, name) = public_cards(game, line)
    if rule != "deck":
        return next(outcome.chance for outcome in rule if outcome.name == name)
    left = Counter(dict(zip(game.deck.cards, game.deck.copies, strict=True)))
    left.subtract([hand.name for hand in hands] + [card for each, card in earlier if each == "deck"])
    return Fraction(left[name], left.total())


def strength(game, hand, line):
    pairs, rank = 0, hand.strength
    for rule, name in public_cards(game, line):
        if rule == "deck":
            pairs += name == hand.name
        else:
            rank = next(outcome for outcome in rule if outcome.name == name).strengths[hand.cards[0]]
    return pairs, rank


def hero_nets(game, hands, line):
    """Replay a finished line, chip by chip."""
    totals, wagers, player = [game.pot / 2] * 2, [0, 0], 1
    for action in line:
        if action.kind == "deal":
            continue
        if action.kind == "fold":
            return totals[1] if player == 1 else -totals[0]
        wager = exact(action.amount) if action.aggressive else max(wagers)
        totals[player] += wager - wagers[player]
        wagers[player] = wager
        if action.kind == "call" or (action.kind == "check" and player == 0):
            wagers, player = [0, 0], 1
        else:
            player = 1 - player
    hero, villain = (strength(game, hand, line) for hand in hands)
    return totals[0] * ((hero > villain) - (hero < villain))


def _walk(game, strategy, node, dealt, responder):
    """Hero's chips, times their chance, over these deals. A responder holds the same hand in all of them."""
    dealt = [(hands, chance) for hands, chance in dealt if chance]
    children = [game.tree.nodes[child] for child in node.children]
    if not dealt:
        return 0
    if not children:
        return sum(chance * hero_nets(game, hands, node.line) for hands, chance in dealt)
    if node.kind == "decision" and node.player == responder:
        return (max, min)[responder](_walk(game, strategy, child, dealt, responder) for child in children)

    def chance_of(action, hands):
        if node.kind == "deal":
            return card_chance(game, hands, (*node.line, action))
        return strategy[NAMES[node.player]][node.name][hands[node.player].name][str(action)]

    return sum(
        _walk(game, strategy, child, [(hands, p * chance_of(action, hands)) for hands, p in dealt], responder)
        for action, child in zip(node.actions, children, strict=True)
    )


def value(game, strategy):
    """Hero's net chips per hand."""
    return _walk(game, strategy, game.tree.nodes[0], deals(game), None)


def value_against_best(game, strategy, responder):
    """Hero's net chips per hand when player 0 (Hero) or 1 (Villain) plays a best response."""
    by_hand = defaultdict(list)
    for hands, chance in deals(game):
        by_hand[hands[responder].name].append((hands, chance))
    return sum(_walk(game, strategy, game.tree.nodes[0], dealt, responder) for dealt in by_hand.values())


def exploitability(game, strategy):
    return (value_against_best(game, strategy, 0) - value_against_best(game, strategy, 1)) / 2
