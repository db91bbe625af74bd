"""Make one table over several decks, rule sets and values of their fields.

The report shows the main columns. --csv and --json give them all.
"""

import argparse
from typing import Any

from ..checks import as_seed, choice, shown
from ..errors import RulesError
from ..jobs.sweep import sweep_table
from ..public.values import plain
from ..report.blocks import Paragraphs, Table, as_text
from ..report.tables import Columns
from ..report.words import counted, number, percent, with_error
from .common_flags import add_games, add_job_options, add_seed, job_options, whole
from .compare import add_rule_sets, rule_sets
from .output import add_json, print_csv, print_json
from .rule_flags import add_rule_flags

EXAMPLES = """
pyanitsa sweep --decks 8 12 4x2 --vary face_down=0,1,3
pyanitsa sweep --decks 24 36 52 --rules classic war --games 1e4 --seed 1 --csv
"""

_ANSWERS = ("yes", "no", "true", "false")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--decks",
        "--deck",
        nargs="+",
        action="extend",
        required=True,
        metavar="DECK",
        help="sizes such as 24 36, ranks and suits such as 5x4, or quoted cards",
    )
    add_rule_sets(parser, required=False)
    parser.add_argument(
        "--vary",
        nargs="+",
        action="extend",
        metavar="FIELD=VALUES",
        help="values to try for a field of the rules, or players, such as face_down=0,1,3",
    )
    add_games(parser)
    add_seed(parser)
    add_job_options(parser)
    add_json(parser, csv=True)
    add_rule_flags(parser)


def run(args: argparse.Namespace) -> None:
    decks = [deck for text in args.decks for deck in ([text] if " " in text else text.split(","))]
    seed = args.seed if args.games is None else as_seed(args.seed)
    vary = _varied(args.vary or [])
    table, _ = sweep_table(
        decks, rule_sets(args), vary, games=args.games, seed=seed, **job_options(args)
    )
    show_rows(table, ["deck", "rules", *vary], seed, args)


def show_rows(table: Columns, names: list[str], seed: int | None, args: argparse.Namespace) -> None:
    """Print a table of tallies, whose columns `names` say what each row is."""
    if seed is not None:
        table["seed"] = [seed] * len(table["deals"])
    rows = [dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)]
    if args.csv:
        print_csv(table)
    elif args.json:
        for row in rows:
            print_json(plain(row))
    else:
        header = [*names, "deals", "seat 0 wins", "draws", "endless", f"mean {args.unit}"]
        body = [[*(row[name] for name in names), *_figures(row, seed is None)] for row in rows]
        sample = f"Each ± is one standard error. The seed is {seed}." if seed is not None else None
        cut_off = sum(table["unfinished"])
        unfinished = f"The means leave out {counted(cut_off, 'unfinished games')}." * bool(cut_off)
        print(as_text([Table(body, header), Paragraphs(sample, unfinished)]))


def _figures(row: dict[str, Any], exact: bool) -> list[str]:
    shares = [percent(row[name], row["deals"]) for name in ("wins_0", "draws", "endless")]
    mean = row["mean_length"]
    length = f"{mean:,.2f}" if exact else with_error(mean, row["mean_length_error"])
    return [number(row["deals"]), *shares, "-" if row["longest"] is None else length]


def _varied(entries: list[str]) -> dict[str, list[Any]]:
    """Each value is read as the field's own flag would read it."""
    flags = argparse.ArgumentParser(exit_on_error=False, allow_abbrev=False, add_help=False)
    add_rule_flags(flags)
    flags.add_argument("--players", type=whole)
    varied: dict[str, list[Any]] = {}
    for entry in entries:
        name, _, values = entry.replace(":", "=", "=" not in entry).partition("=")
        name, flag = name.replace("-", "_"), name.replace("_", "-")
        if not values or name in varied:
            raise RulesError(f"--vary takes each field once, as face_down=0,1; not {shown(entry)}")
        for value in values.split(","):
            words = [f"--{flag}={value}"]
            if isinstance(
                flags._option_string_actions.get(f"--{flag}"), argparse.BooleanOptionalAction
            ):
                is_set = choice(f"--vary {name}", value.lower(), _ANSWERS) in ("true", "yes")
                words = [f"--{flag}" if is_set else f"--no-{flag}"]
            try:
                found = vars(flags.parse_known_args(words)[0])
            except argparse.ArgumentError as error:
                raise RulesError(f"--vary {shown(entry)}: {error.message}") from None
            varied.setdefault(name, []).append(found.get(name, value))
    return varied
