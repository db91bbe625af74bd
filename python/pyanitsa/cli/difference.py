"""Play the same deals under two sets of rules, and say what changes.

A flag that changes the rules changes only the second set.
"""

import argparse

from ..errors import RulesError
from ..jobs.difference import difference
from .common_flags import add_deck, add_games, add_job_options, add_seed, job_options
from .job_flags import add_checkpoint, stoppable
from .output import add_json, add_plot, save_plot, show
from .rule_flags import add_rule_flags, changed, named_rules

EXAMPLES = """
pyanitsa difference --deck 12 classic open_dispute
pyanitsa difference --deck 36 --games 1e4 --seed 1 --lowest-beats nothing
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="RULES", help="in place of --a and --b")
    add_deck(parser)
    parser.add_argument("--a", metavar="NAME", help="a preset or a file (default: classic)")
    parser.add_argument("--b", metavar="NAME", help="the second rules (default: the first)")
    add_games(parser)
    add_seed(parser)
    add_job_options(parser)
    add_json(parser, csv=True)
    add_plot(parser)
    add_checkpoint(parser)
    add_rule_flags(parser)


def run(args: argparse.Namespace) -> None:
    if len(args.names) > 2 or (args.names and (args.a or args.b)):
        raise RulesError("name two rule sets once, as in: --a classic --b war")
    first, second = [*args.names, None, None][:2] if args.names else (args.a, args.b)
    a = named_rules(first or "classic")
    b = changed(named_rules(second) if second else a, args)
    if a == b and not second:
        raise RulesError(
            "there is nothing to compare: give --b NAME, or a flag such as --face-down 0"
        )
    options = {"games": args.games, "seed": args.seed, "checkpoint": args.checkpoint}
    with stoppable(args):
        found = difference(args.deck, a, b, **options, **job_options(args))
    show(found, args)
    save_plot(found.plot, args)
