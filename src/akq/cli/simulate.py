"""What happens over many hands?

Deals and plays them, and sets the result beside the exact expectation.

examples:
  akq simulate --hands 1000 --plot luck.png
  akq simulate --play "villain K call=0" "hero Q bet=1" --seed 7
  akq simulate leduc --hands 1e6 --strategy mine.json"""

from argparse import ArgumentParser, Namespace

import akq
from akq.cli import console, options


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--hands", metavar="N", help="how many to deal (default: 100000)")
    parser.add_argument("--seed", metavar="N", help="deal the same hands again")
    options.add_strategies(parser)
    options.add_output(parser, plot="winnings against expectation")
    options.add_game(parser)
    options.add_method(parser)


def run(given: Namespace) -> None:
    hands = {} if given.hands is None else {"hands": given.hands}
    simulation = akq.simulate(options.solution(given), seed=given.seed, **hands, **options.strategies(given))
    if given.plot:
        console.say(f"Wrote {simulation.plot(given.plot)}")
    options.report(simulation, given)
