"""Where a result goes: the report or `--json` on standard output, and a picture to `--plot`."""

import argparse
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

from ..checks import require, shown
from ..errors import PyanitsaError
from ..public import hints
from ..report.plots import FIGURE


class Result(Protocol):
    def to_dict(self) -> dict[str, Any]: ...


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, one line a result")


def add_plot(parser: argparse.ArgumentParser) -> None:
    """`--plot FILE`. A file that cannot be made is refused before the work starts."""
    parser.add_argument(
        "--plot", type=_picture, metavar="FILE", help="save a picture, as .png, .svg or .pdf"
    )


def show(result: Result, args: argparse.Namespace) -> None:
    """Print a result's report, or under `--json` its `to_dict()`."""
    if args.json:
        print_json(result.to_dict())
    else:
        print(result)


def print_json(fields: object) -> None:
    print(json.dumps(fields))


def save_plot(draw: "Callable[[hints.Axes], object]", args: argparse.Namespace) -> None:
    """Under `--plot`, draw on fresh axes and save them. No window opens."""
    if args.plot is not None:
        figure = require("matplotlib.figure", "plot").Figure(**FIGURE)
        draw(figure.subplots())
        figure.savefig(args.plot, dpi=150)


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
