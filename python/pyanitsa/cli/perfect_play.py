"""Solve a small deck for two seats who see every card and choose their pickups."""

import argparse

from ..strategies.perfect import perfect_play
from .common_flags import add_deck, add_progress, add_threads, listed, pile_sizes, whole
from .output import add_json, show
from .rule_flags import add_rules, chosen_rules

EXAMPLES = """
pyanitsa perfect-play --deck 12
pyanitsa perfect-play --deck 3x3 --rules bataille --free 0 --json
"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_deck(parser)
    add_rules(parser)
    parser.add_argument(
        "--free",
        nargs="+",
        type=lambda text: [whole(seat) for seat in listed(text)],
        default=[[0, 1]],
        metavar="SEAT",
        help="the seats that choose; any other follows the rules (default: 0,1)",
    )
    parser.add_argument("--sizes", metavar="SIZES", help="of the two piles, such as 7,5")
    add_threads(parser)
    add_progress(parser)
    add_json(parser, csv=True)


def run(args: argparse.Namespace) -> None:
    solved = perfect_play(
        args.deck,
        chosen_rules(args),
        free=[seat for seats in args.free for seat in seats],
        sizes=args.sizes and pile_sizes(args.sizes),
        threads=args.threads,
        progress=args.progress,
    )
    show(solved, args)
