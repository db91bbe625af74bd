"""Play a sample of shuffled deals, and report it with standard errors."""

import argparse

from ..jobs.census import simulate
from .common_flags import add_deck, add_games, add_seed
from .job_flags import add_job, run_job

EXAMPLES = """
pyanitsa simulate --deck 36 --games 1e4 --seed 1
pyanitsa simulate --deck 52 --games 1e4 --rules war --pickup random --json
pyanitsa simulate --deck 36 --games 1e4 --given 0:A,A,A 1:A
"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_deck(parser)
    add_games(parser, required=True)
    add_seed(parser)
    add_job(parser)


def run(args: argparse.Namespace) -> None:
    run_job(simulate, args, games=args.games, seed=args.seed)
