"""Where a result goes: a report, JSON or CSV on standard output, and a picture to `--plot`."""

import argparse
import io
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..checks import require, shown
from ..errors import PyanitsaError
from ..public import hints
from ..report.plots import FIGURE
from ..report.saving import save_bytes
from ..report.tables import Columns, write_csv


def add_json(parser: argparse.ArgumentParser, *, csv: bool = False) -> None:
    """`--json`, and `--csv` if the result has a `_table()`."""
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--json", action="store_true", help="print JSON, one line a result")
    parser.set_defaults(csv=False)
    if csv:
        group.add_argument("--csv", action="store_true", help="print the table as CSV")


def add_plot(parser: argparse.ArgumentParser) -> None:
    """`--plot FILE`. A file that cannot be made is refused before the work starts."""
    parser.add_argument(
        "--plot", type=_picture, metavar="FILE", help="save a picture, as .png, .svg or .pdf"
    )


def show(result: Any, args: argparse.Namespace) -> None:
    """Print a result's report, or its `to_dict()` or its table."""
    if args.json:
        print_json(result.to_dict())
    elif args.csv:
        print_csv(result._table())
    else:
        print(result)


def print_json(fields: object) -> None:
    print(json.dumps(fields))


def print_csv(columns: Columns) -> None:
    if sys.stdout is not None:
        write_csv(columns, sys.stdout)


def save_plot(draw: "Callable[[hints.Axes], object]", args: argparse.Namespace) -> None:
    """Under `--plot`, draw on fresh axes and save them. No window opens."""
    if args.plot is not None:
        figure = require("matplotlib.figure", "plot").Figure(**FIGURE)
        draw(figure.subplots())
        picture = io.BytesIO()
        figure.savefig(picture, dpi=150, format=args.plot.suffix[1:].lower())
        save_bytes(args.plot, picture.getvalue())


def refuse_shared_files(args: argparse.Namespace, *options: str) -> None:
    """Refuse two options that name one file, since the later would overwrite the earlier."""
    users: dict[str, str] = {}
    for option in options:
        if (path := getattr(args, option)) is not None:
            other = users.setdefault(os.path.realpath(path), option)
            if other != option:
                raise PyanitsaError(f"--{other} and --{option} both name {str(path)!r}; change one")


def writable(text: str) -> Path:
    """The path of a file that can be written. Nothing is touched."""
    path = Path(text)
    if path.is_dir():
        problem = "is a folder; name a file"
    elif not path.parent.is_dir():
        problem = "is in a folder that does not exist"
    elif not os.access(path if path.exists() else path.parent, os.W_OK):
        problem = "cannot be written: permission denied"
    else:
        return path
    raise argparse.ArgumentTypeError(f"{text!r} {problem}")


def _picture(text: str) -> Path:
    path = writable(text)
    canvas = require("matplotlib.backend_bases", "plot").FigureCanvasBase
    # PGF needs LaTeX, and would fail only after the work.
    if path.suffix[1:].lower() not in canvas.get_supported_filetypes().keys() - {"pgf"}:
        raise argparse.ArgumentTypeError(
            f"{shown(path.name)} names no picture format; end it in .png, .svg or .pdf"
        )
    return path
