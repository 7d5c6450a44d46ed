"""List the games that come with akq, in teaching order."""

from argparse import ArgumentParser, Namespace

import akq
from akq.cli import options


def add_options(parser: ArgumentParser) -> None:
    options.add_output(parser)


def run(given: Namespace) -> None:
    options.report(akq.games(), given)
