"""Options that several commands share. Each is named like the library's argument."""

import argparse
import re
from typing import Any, Literal

from ..checks import shown
from ..errors import DealError
from ..question import UNITS

_HELP = {
    "seed": "fixes all that is random; by default one is drawn and reported",
    "threads": "how many threads (default: every core)",
    "max_battles": "call a game unfinished after this many battles (default: 1e6)",
}


def whole(text: str) -> int:
    """A whole number, also as `1e7`, `2.5e6` or `10_000`, read exactly."""
    parts = re.fullmatch(
        r"([-+]?\d{1,40})(?:\.(\d{1,40}))?(?:[eE]\+?(\d\d?))?", text.replace("_", "")
    )
    if parts:
        units, decimals, exponent = parts.groups("")
        number, rest = divmod(int(units + decimals) * 10 ** int(exponent or 0), 10 ** len(decimals))
        if not rest:
            return int(number)
    raise argparse.ArgumentTypeError(f"{shown(text)} is not a whole number such as 500 or 1e7")


def add_deck(
    parser: argparse.ArgumentParser, *, required: bool = True, default: str | None = None
) -> None:
    """`--deck`. If it need not be given and has no default, the cards dealt are the deck."""
    summary = "a standard size such as 36, ranks and suits such as 5x4, or a list of cards"
    required = required and default is None
    if not required:
        summary += f" (default: {default or 'the cards dealt'})"
    parser.add_argument("--deck", required=required, default=default, help=summary)


def add_games(parser: argparse.ArgumentParser, *, required: bool = False) -> None:
    summary = "how many random deals, such as 1e7" + ("" if required else " (default: every deal)")
    parser.add_argument("--games", type=whole, required=required, metavar="N", help=summary)


def add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=whole, metavar="N", help=_HELP["seed"])


def add_threads(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--threads", type=whole, metavar="N", help=_HELP["threads"])


def add_max_battles(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--max-battles", type=whole, default=1_000_000, metavar="N", help=_HELP["max_battles"]
    )


def add_unit(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--unit", choices=UNITS, default="battles", help="what a length counts (default: battles)"
    )


def add_job_options(parser: argparse.ArgumentParser) -> None:
    """The options from `players` to `progress`, which `job_options` reads."""
    parser.add_argument(
        "--players", type=whole, default=2, metavar="N", help="how many seats (default: 2)"
    )
    parser.add_argument(
        "--sizes",
        nargs="+",
        metavar="SIZES",
        help="the size of each pile, such as 10,6; or 'equal', to set the extra cards aside",
    )
    parser.add_argument(
        "--given",
        nargs="+",
        action="extend",
        type=_hand,
        metavar="SEAT:CARDS",
        help="cards that a seat is sure to hold, such as 0:A,A,A",
    )
    add_unit(parser)
    add_max_battles(parser)
    add_threads(parser)
    add_progress(parser)


def add_progress(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--no-progress",
        dest="progress",
        action="store_const",
        const=False,
        help="show no progress bar",
    )


def job_options(args: argparse.Namespace) -> dict[str, Any]:
    """Keyword arguments for `census`, `simulate`, `compare` and `forecast`."""
    given = dict(args.given or [])
    if len(given) < len(args.given or []):
        raise DealError("--given names a seat twice; list its cards together, as in 0:A,A")
    return {
        "players": args.players,
        "sizes": pile_sizes(",".join(args.sizes)) if args.sizes else None,
        "given": given or None,
        "unit": args.unit,
        "max_battles": args.max_battles,
        "threads": args.threads,
        "progress": args.progress,
    }


def listed(text: str) -> list[str]:
    """The items of a value, parted by commas or spaces."""
    return text.replace(",", " ").split()


def pile_sizes(text: str) -> Literal["equal"] | list[int]:
    if text == "equal":
        return "equal"
    try:
        return [whole(size) for size in listed(text)]
    except argparse.ArgumentTypeError:
        raise DealError(f"--sizes takes 'equal' or sizes such as 10,6, not {shown(text)}") from None


def _hand(text: str) -> tuple[int, str]:
    if parts := re.fullmatch(r"\s*(\d{1,9})\s*[:=](.+)", text):
        return int(parts[1]), parts[2]
    raise argparse.ArgumentTypeError(f"{shown(text)} is not a seat and its cards, such as 0:A,A")
