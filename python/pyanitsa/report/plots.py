"""What all pictures share. Several results may be drawn on one pair of axes, of any width."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..checks import boolean, require, shown
from ..public import hints
from .words import printable

FIGURE: dict[str, Any] = {"figsize": (7.5, 4.5), "layout": "constrained"}

_COLOURS = 10
_DASHES = ("solid", "dashed", "dotted", "dashdot")
_MARGIN_POINTS = 55  # of the axes' share of the figure, what the labels at the left take
_LETTER_WIDTH = 0.58  # on average, in font sizes


@dataclass
class _Drawn:
    """What earlier results left on some axes."""

    series: list[Any] = field(default_factory=list)
    entries: list[tuple[Any, str]] = field(default_factory=list)
    notes: dict[str, Any] = field(default_factory=dict)
    heading: list[str] | None = None
    labels: tuple[str, str] | None = None
    bars: list[Any] = field(default_factory=list)
    places: dict[str, int] = field(default_factory=dict)  # of the bars' names


class Picture:
    """One result on its way to the axes, with the caller's `label`, `title` and `style`."""

    def __init__(
        self, ax: hints.Axes | None, label: object, title: object, style: Mapping[str, Any]
    ) -> None:
        if not isinstance(label, str | int | float | None):
            raise TypeError(f"label must be text, not {shown(label)}")
        self._label = None if label is None else str(label)
        self._title = title if isinstance(title, str) else boolean("title", title)
        self.ax: hints.Axes = ax or require("matplotlib.pyplot", "plot").subplots(**FIGURE)[1]
        from matplotlib import cbook, lines

        self._style = cbook.normalize_kwargs(dict(style), lines.Line2D)
        self._had_data = self.ax.has_data()
        self._before = self.ax.get_xlim(), self.ax.get_ylim()
        # The record is kept on the title, which `Axes.clear` replaces.
        self._drawn: _Drawn = vars(self.ax.title).setdefault("_pyanitsa", _Drawn())

    @property
    def is_first(self) -> bool:
        return self._drawn.labels is None

    def whole(self, default: str) -> str:
        """The legend's name for a result that is one series."""
        return default if self._label is None else self._label

    def part(self, name: str) -> str:
        """The legend's name for one of a result's several series."""
        return name if self._label is None else f"{self._label}: {name}"

    def style(self, **defaults: Any) -> dict[str, Any]:
        """The style of the next series."""
        index = len(self._drawn.series)
        dashes = _DASHES[index // _COLOURS % len(_DASHES)]
        own = {"color": f"C{index % _COLOURS}", "linestyle": dashes, "linewidth": 1.3}
        return own | defaults | self._style

    def add(self, artist: Any, name: str | None) -> None:
        self._drawn.series.append(artist)
        if name is not None:
            artist.set_label(printable(name).replace("$", r"\$"))  # for a legend of the caller's
            self._drawn.entries.append((artist, name))

    def note(self, artist: Any, meaning: str) -> None:
        """An entry of the legend that all results share."""
        self._drawn.notes.setdefault(meaning, artist)

    def bars(self, names: Sequence[str], heights: Sequence[float], errors: Any, name: str) -> None:
        """A bar for each name, beside those of earlier series."""
        places, series = self._drawn.places, self._drawn.bars
        own = [places.setdefault(each, len(places)) for each in names]
        bars = self.ax.bar(own, heights, **self.style(linewidth=0))
        whiskers = errors and self.ax.vlines(own, 0, 0, color="0.1", linewidth=1)
        series.append((own, bars, errors, whiskers))
        self.add(bars, name)
        width = 0.8 / len(series)
        for index, (own, bars, errors, whiskers) in enumerate(series):
            for place, bar in zip(own, bars, strict=True):
                bar.set(x=place - 0.4 + index * width, width=width)
            if errors:
                tops = [(bar.get_center()[0], bar.get_height()) for bar in bars]
                ends = [[(x, y - e), (x, y + e)] for (x, y), e in zip(tops, errors, strict=True)]
                whiskers.set_segments(ends)
                self.ax.update_datalim([point for pair in ends for point in pair])
        self.ax.margins(y=0.25)  # room for the legend
        every = len(places) * (max(map(len, places)) + 1) // (self._letters(10) + 8) + 1
        self.ax.set_xticks(range(0, len(places), every), list(places)[::every])

    def limits(self, x: tuple[float, float], y: tuple[float, float]) -> None:
        """Show these ranges, and all that was in view before."""
        if self._had_data:
            (left, right), (bottom, top) = self._before
            bottom = bottom if bottom > 0 or self.ax.get_yscale() != "log" else y[0]
            x, y = (min(x[0], left), max(x[1], right)), (min(y[0], bottom), max(y[1], top))
        self.ax.set_xlim(*x, auto=None)
        self.ax.set_ylim(*y, auto=None)

    def finish(self, heading: Iterable[str | None], xlabel: str, ylabel: str) -> hints.Axes:
        """Write the words. Beside earlier results, the title keeps only what holds for all."""
        drawn, lines = self._drawn, [line for line in heading if line]
        if drawn.heading is not None:
            lines = [line for line in drawn.heading if line in lines]
        if drawn.labels is not None:
            pairs = zip(drawn.labels, (xlabel, ylabel), strict=True)
            xlabel, ylabel = (a if b in a.split(" / ") else f"{a} / {b}" for a, b in pairs)
        ours = drawn.heading is None or self.ax.get_title() == self._wrapped(drawn.heading)
        drawn.heading, drawn.labels = lines, (xlabel, ylabel)
        if isinstance(self._title, str) or (ours and (self._title or not self.ax.get_title())):
            text = self._wrapped([self._title] if isinstance(self._title, str) else lines)
            size = "small" if self._letters(10) < 50 else "medium"
            plain: Any = {"parse_math": False, "usetex": False}
            self.ax.set_title(text if self._title else "", fontsize=size, **plain)
        self.ax.set(xlabel=xlabel, ylabel=ylabel)
        self._legend()
        return self.ax

    def _letters(self, points: float) -> int:
        """About how many letters of this size fit across the axes."""
        from matplotlib import rcParams

        figure: Any = self.ax.figure
        share = min(1, self.ax.get_position(original=True).width / 0.775)
        width = figure.bbox.width / figure.dpi * 72 * share - _MARGIN_POINTS
        return max(12, int(width / (_LETTER_WIDTH * points * rcParams["font.size"] / 10)))

    def _wrapped(self, lines: Iterable[str]) -> str:
        letters = self._letters(10) if self._letters(10) >= 50 else self._letters(8.3)
        return "\n".join(textwrap.fill(printable(line), letters) for line in lines)

    def _legend(self) -> None:
        ours = [*self._drawn.entries, *((it, text) for text, it in self._drawn.notes.items())]
        labelled = zip(*self.ax.get_legend_handles_labels(), strict=True)
        others = [entry for entry in labelled if all(entry[0] is not it for it, _ in ours)]
        if not ours:
            return
        is_narrow = self._letters(10) < 50
        # Labels may be a user's. Given directly, $ would start mathematics and _ would hide one.
        legend = self.ax.legend(
            [artist for artist, _ in (*others, *ours)],
            [text for _, text in others] + ["-"] * len(ours),
            loc="best",
            fontsize="x-small" if is_narrow else "small",
            ncols=(len(others) + len(ours)) // 11 + 1,
        )
        letters = self._letters(7 if is_narrow else 8.3) - 7
        for text, (_, name) in zip(legend.get_texts()[len(others) :], ours, strict=True):
            name = printable(name)
            name = name if len(name) <= letters else textwrap.fill(name, letters)
            text.set(text=name, parse_math=False, usetex=False)


def whole_ticks(axis: Any) -> None:
    if axis.get_scale() == "linear":
        axis.get_major_locator().set_params(integer=True, min_n_ticks=1)
        axis.set_major_formatter("{x:,.0f}")
