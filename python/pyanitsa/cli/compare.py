"""Set rule sets side by side, on every deal of a deck or on one sample of them.

A flag that changes the rules changes each of the sets.
"""

import argparse

from ..errors import RulesError
from ..jobs.compare import compare
from ..rules.presets import PRESETS
from .common_flags import add_deck, add_games, add_job_options, add_seed, job_options
from .output import add_json, add_plot, save_plot, show
from .rule_flags import add_rule_flags, changed, named_rules

EXAMPLES = """
pyanitsa compare --deck 12 --rules classic open_dispute war
pyanitsa compare --deck 36 --rules classic,six_high --games 1e4 --plot a.png
"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_deck(parser)
    parser.add_argument(
        "--rules",
        nargs="+",
        action="extend",
        required=True,
        metavar="NAME",
        help="presets, or TOML or JSON files; see pyanitsa rules",
    )
    add_games(parser)
    add_seed(parser)
    add_job_options(parser)
    add_json(parser)
    add_plot(parser)
    add_rule_flags(parser)


def run(args: argparse.Namespace) -> None:
    labelled = {}
    for name in filter(None, ",".join(args.rules).split(",")):
        rules = changed(named_rules(name), args)
        label = name if PRESETS.get(name, rules) == rules else f"{name}, changed"
        if label in labelled:
            raise RulesError(f"--rules has {name!r} twice; name each rule set once")
        labelled[label] = rules
    comparison = compare(args.deck, labelled, games=args.games, seed=args.seed, **job_options(args))
    show(comparison, args)
    save_plot(comparison.plot, args)
