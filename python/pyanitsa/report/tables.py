"""Tables of plain data, as a pandas frame or as CSV."""

import math
from collections.abc import Mapping, Sequence
from typing import IO, Any, TypeAlias

from ..checks import require
from ..public import hints
from .words import printable

Columns: TypeAlias = dict[str, list[Any]]


def columns_of(rows: Sequence[Mapping[str, Any]]) -> Columns:
    names = dict.fromkeys(name for row in rows for name in row)
    return {name: [row.get(name) for row in rows] for name in names}


def data_frame(columns: Columns) -> "hints.DataFrame":
    """Counts stay Python ints if a sum of them could overflow."""
    pandas = require("pandas", "frame")

    def exact(column: list[Any]) -> Any:
        total = sum(abs(cell) for cell in column if type(cell) is int)
        return column if total < 2**63 else pandas.Series(column, dtype=object)

    frame: hints.DataFrame = pandas.DataFrame({name: exact(it) for name, it in columns.items()})
    return frame


def write_csv(columns: Columns, file: IO[str]) -> None:
    import csv

    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(map(_cell, columns))
    writer.writerows(map(_cell, row) for row in zip(*columns.values(), strict=True))


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula. An apostrophe keeps it text."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, int | float):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip()[:1] in tuple("=+-@") else text
