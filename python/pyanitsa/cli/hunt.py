"""Search a deck too large to enumerate for its longest game, or an endless deal."""

import argparse

from ..analysis.hunt import hunt
from ..analysis.hunt_result import TARGETS, Hunt
from . import console
from .common_flags import (
    add_deck,
    add_max_battles,
    add_progress,
    add_seed,
    add_threads,
    add_unit,
    whole,
)
from .job_flags import add_checkpoint, add_scheduler, cluster, stoppable
from .output import add_json, add_plot, save_plot, show, writable
from .rule_flags import add_rules, chosen_rules

EXAMPLES = """
pyanitsa hunt --deck 36 --seconds 0.5
pyanitsa hunt --deck 4x4 --rules bataille --unit cards --steps 1e5 --seed 1
pyanitsa hunt --deck 4x4 --rules bataille --target endless --json
"""


def configure(parser: argparse.ArgumentParser) -> None:
    add_deck(parser)
    add_rules(parser)
    parser.add_argument(
        "--target", choices=TARGETS, default="longest", help="what to look for (default: longest)"
    )
    add_unit(parser)
    effort = parser.add_mutually_exclusive_group()
    effort.add_argument(
        "--seconds", type=float, default=10, metavar="S", help="how long to search (default: 10)"
    )
    effort.add_argument(
        "--steps", type=whole, metavar="N", help="how many shuffles; --seed then repeats the hunt"
    )
    parser.add_argument("--start", metavar="DEAL", help="a deal of the whole deck to improve on")
    parser.add_argument(
        "--players", type=whole, default=2, metavar="N", help="how many seats (default: 2)"
    )
    add_seed(parser)
    add_max_battles(parser)
    add_threads(parser)
    add_progress(parser)
    add_json(parser)
    parser.add_argument("--output", type=writable, metavar="FILE", help="save the result, as JSON")
    add_plot(parser)
    add_checkpoint(parser)
    add_scheduler(parser)


def run(args: argparse.Namespace) -> None:
    names = "target unit seconds steps start seed threads players max_battles progress checkpoint"
    options = {name: getattr(args, name) for name in names.split()}
    with stoppable(args, _hand_over), cluster(args.scheduler) as executor:
        result = hunt(args.deck, chosen_rules(args), **options, executor=executor)
    _hand_over(result, args)
    if result.game is not None:
        save_plot(result.game.plot, args)
    elif args.plot is not None:
        console.say("warning", "no game was found, so no picture was saved")


def _hand_over(result: Hunt, args: argparse.Namespace) -> None:
    try:
        if args.output is not None:
            result.save(args.output)
    finally:
        show(result, args)
