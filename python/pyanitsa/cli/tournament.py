"""Play each ordered pair of strategies, on every deal of a deck or on one sample.

The report shows the main columns. --csv and --json give them all.
"""

import argparse

from ..errors import RulesError
from ..jobs.tournament import tournament_rows
from .common_flags import add_deck, add_games, add_job_options, add_seed, job_options, listed
from .job_flags import add_checkpoint, stoppable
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
    add_checkpoint(parser)


def run(args: argparse.Namespace) -> None:
    names = listed(" ".join(args.strategies))
    if len(set(names)) < len(names):
        raise RulesError("--strategies has a name twice; each already plays itself")
    strategies = {name: named_strategy(name) for name in names}
    options = {"games": args.games, "seed": args.seed, **job_options(args)}
    with stoppable(args, show_rows):
        rules = chosen_rules(args)
        rows = tournament_rows(args.deck, strategies, rules, **options, checkpoint=args.checkpoint)
    show_rows(rows, args)
