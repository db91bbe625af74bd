"""Join the shards of one census, sample or breakdown, and report on the whole.

It reads what --output saves and what --json prints. A shard that comes twice,
or from another job, is refused. If some are missing, the report says which.
"""

import argparse
import glob
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..errors import CheckpointError, PyanitsaError
from ..tally import Tally
from ..tally.breakdown import Breakdown
from ..tally.files import BREAKDOWN
from .console import standard_input
from .job_flags import add_tally_output, hand_over
from .output import refuse_shared_files

EXAMPLES = """
pyanitsa census --deck 12 --shard 0/2 --output part-0.json
pyanitsa census --deck 12 --shard 1/2 --json > part-1.json
pyanitsa merge part-0.json part-1.json --output whole.json
"""

_NOT_SPACE = re.compile(r"\S")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="one or more tallies; - is standard input"
    )
    add_tally_output(parser)


def run(args: argparse.Namespace) -> None:
    refuse_shared_files(args, "output", "plot")
    tallies = (found for name in _expanded(args.files) for found in _tallies(name))
    _, total = next(tallies)
    for source, tally in tallies:
        if type(tally) is not type(total):
            raise PyanitsaError(f"cannot add {source}: a tally and a breakdown do not add")
        try:
            total += tally
        except PyanitsaError as error:
            raise type(error)(f"cannot add {source}: {error}") from None
    hand_over(total, args)


def _expanded(names: list[str]) -> Iterator[str]:
    """The files that these names or patterns stand for. Windows' shells leave that to us."""
    for name in names:
        is_pattern = re.search(r"[*?\[]", name) and not os.path.lexists(name)
        found = sorted(glob.glob(name)) if is_pattern else [name]  # noqa: PTH207 - may be absolute
        if not found:
            raise PyanitsaError(f"no file matches {name!r}; have the jobs finished?")
        yield from found


def _tallies(name: str) -> Iterator[tuple[str, Any]]:
    """Each tally of a file, and where it stands. There is at least one."""
    file = "standard input" if name == "-" else repr(name)
    raw = standard_input().read() if name == "-" else Path(name).read_bytes()
    # PowerShell saves redirected output as UTF-16.
    text = raw.decode(json.detect_encoding(raw), errors="replace")
    decoder, end, count = json.JSONDecoder(), 0, 0
    while start := _NOT_SPACE.search(text, end):
        count += 1
        source = file if count == 1 else f"tally {count} of {file}"
        try:
            data, end = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            raise CheckpointError(
                f"{source} is cut short, or is not what --output or --json writes: {error}"
            ) from None
        is_breakdown = isinstance(data, dict) and data.get("format") == BREAKDOWN
        yield source, (Breakdown if is_breakdown else Tally)._read(data, source)
    if not count:
        raise CheckpointError(f"{file} is empty; did its job finish?")
