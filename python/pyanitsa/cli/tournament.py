"""Play each ordered pair of strategies, on every deal of a deck or on one sample.

The report shows the main columns. --csv and --json give them all.
"""

import argparse

from ..errors import RulesError
from ..jobs.tournament import tournament_table
from .common_flags import add_deck, add_games, add_job_options, add_seed, job_options, listed
from .output import add_json
from .rule_flags import add_rules, chosen_rules
from .strategy_flags import NAMES_HELP, named_strategy
from .sweep import show_rows

EXAMPLES = """
pyanitsa tournament --deck 12 --strategies taker_first high_first low_first
pyanitsa tournament --deck 24 --strategies random lookahead:8:cards --games 50
"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_deck(parser)
    parser.add_argument(
        "--strategies", nargs="+", action="extend", required=True, metavar="NAME", help=NAMES_HELP
    )
    add_rules(parser)
    add_games(parser)
    add_seed(parser)
    add_job_options(parser)
    add_json(parser, csv=True)


def run(args: argparse.Namespace) -> None:
    names = listed(" ".join(args.strategies))
    if len(set(names)) < len(names):
        raise RulesError("--strategies has a name twice; each already plays itself")
    strategies = {name: named_strategy(name) for name in names}
    options = {"games": args.games, "seed": args.seed, **job_options(args)}
    table, origin = tournament_table(args.deck, strategies, chosen_rules(args), **options)
    show_rows(table, ["seat_0", "seat_1"], origin["seed"], args)
