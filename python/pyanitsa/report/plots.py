"""What all pictures share: axes, titles, legends and styles."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from typing import Any

from ..checks import require
from ..public import hints
from .words import printable

FIGURE: dict[str, Any] = {"figsize": (7.5, 4.5), "layout": "constrained"}

_COLOURS = 10
_DASHES = ("solid", "dashed", "dotted", "dashdot")


def axes(ax: hints.Axes | None) -> hints.Axes:
    if ax is None:
        ax = require("matplotlib.pyplot", "plot").subplots(**FIGURE)[1]
    return ax


def title(ax: hints.Axes, *lines: str | None) -> None:
    text = "\n".join(textwrap.fill(line, 84) for line in lines if line)
    ax.set_title(text, fontsize="medium", parse_math=False, usetex=False)


def legend(ax: hints.Axes, entries: Sequence[tuple[Any, str]]) -> None:
    if not entries:
        return
    # Labels may be a user's. Given directly, $ would start mathematics and _ would hide an entry.
    drawn = ax.legend(
        [artist for artist, _ in entries],
        ["-"] * len(entries),
        loc="best",
        fontsize="small",
        ncols=len(entries) // 11 + 1,
    )
    for text, (_, label) in zip(drawn.get_texts(), entries, strict=True):
        text.set(text=printable(label), parse_math=False, usetex=False)


def style(index: int) -> dict[str, Any]:
    dashes = _DASHES[index // _COLOURS % len(_DASHES)]
    return {"color": f"C{index % _COLOURS}", "linestyle": dashes, "linewidth": 1.3}


def whole_ticks(axis: Any) -> None:
    axis.get_major_locator().set_params(integer=True, min_n_ticks=1)
    axis.set_major_formatter("{x:,.0f}")
