"""Count every deal of a deck, or a sample, in groups: by hand, winner or course."""

import argparse

from ..checks import shown
from ..jobs.breakdown import breakdown
from ..tally.groups import NAMES
from .common_flags import add_deck, add_games, add_seed, listed, whole
from .job_flags import add_job, run_job

EXAMPLES = """
pyanitsa breakdown --deck 12 --by A:1
pyanitsa breakdown --deck 36 --games 1e4 --by A:4,K:3,Q:2,J:1 --plot hand.png
pyanitsa breakdown --deck 36 --games 1e4 --seed 1 --by comeback --csv
"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_deck(parser)
    parser.add_argument(
        "--by",
        required=True,
        type=_key,
        metavar="KEY",
        help=f"{', '.join(NAMES)}; or weights to sum over seat 0's hand, such as A:2,K:1",
    )
    add_games(parser)
    add_seed(parser)
    add_job(parser, has_forecast=False)


def run(args: argparse.Namespace) -> None:
    run_job(breakdown, args, by=args.by, games=args.games, seed=args.seed)


def _key(text: str) -> str | dict[str, int]:
    pairs = [item.split(":") for item in listed(text.replace("=", ":"))]
    if len(pairs) == 1 == len(pairs[0]):
        return text.replace("-", "_")
    if {len(pair) for pair in pairs} != {2} or len(dict(pairs)) < len(pairs):
        raise argparse.ArgumentTypeError(
            f"{shown(text)} does not give each rank one weight, as A:2,K:1 does"
        )
    return {rank: whole(weight) for rank, weight in pairs}
