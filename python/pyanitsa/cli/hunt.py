"""Search a deck too large to enumerate for its longest game, or an endless deal."""

import argparse

from ..analysis.hunt import TARGETS, HuntInterrupted, hunt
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
from .output import add_json, add_plot, save_plot, show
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
    add_plot(parser)


def run(args: argparse.Namespace) -> None:
    names = "target unit seconds steps start seed threads players max_battles progress"
    options = {name: getattr(args, name) for name in names.split()}
    try:
        result = hunt(args.deck, chosen_rules(args), **options)
    except HuntInterrupted as interrupt:
        show(interrupt.hunt, args)
        raise KeyboardInterrupt from None
    show(result, args)
    if result.game is not None:
        save_plot(result.game.plot, args)
    elif args.plot is not None:
        console.say("warning", "no game was found, so no picture was saved")
