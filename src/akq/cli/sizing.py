"""How do value and strategy move with the bet size B, and which size is best?

examples:
  akq sizing
  akq sizing kuhn --player villain
  akq sizing three-streets --street 3
  akq sizing polar --stack 5 --plot sizing.png"""

from argparse import ArgumentParser, Namespace

import akq
from akq.cli import console, options


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--player", metavar="hero|villain", help="vary only this player's bets")
    parser.add_argument("--street", metavar="N", help="vary only the bets on this street, counted from 1")
    parser.add_argument("--all", action="store_true", help="every piece's formulas, however many")
    options.add_output(parser, plot="the curves")
    options.add_game(parser)
    options.add_method(parser)


def run(given: Namespace) -> None:
    sizing = akq.sizing(options.game(given), given.player, given.street, **options.method(given))
    if given.plot:
        console.say(f"Wrote {sizing.plot(given.plot)}")
    if given.json:
        console.show_json(sizing.to_json(every_piece=given.all))
    else:
        console.show(sizing.document(every_piece=given.all))
