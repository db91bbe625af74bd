"""Pictures of the lengths of games."""

from __future__ import annotations

import math
from collections.abc import Mapping
from itertools import accumulate, count

from ..deck import deck_in_words
from ..public import hints
from ..report import plots
from ..report.words import counted, percent
from ..rules.presets import rules_title
from .report import mean_in_words, partial_notice
from .results import Results

_MOST_BINS = 90
_UNITS = {"battles": "Battles", "cards": "Cards played", "disputes": "Disputes"}


def plot_tally(tally: Results, ax: hints.Axes | None = None) -> hints.Axes:
    """The distribution of the lengths of the games that ended, on a log scale."""
    ax = plots.axes(ax)
    notes = [
        f"{percent(games, tally.deals)} {kind}"
        for kind, games in (("endless", tally.endless), ("unfinished", tally.unfinished))
        if games
    ]
    left_out = f"; not shown: {', '.join(notes)}" if notes else ""
    plots.title(
        ax,
        f"{rules_title(tally.rules)} on {deck_in_words(tally.deck)}",
        _deals_in_words(tally) + left_out,
        partial_notice(tally),
    )
    ax.set_xlabel(f"{_UNITS[tally.unit]} in a game")
    if not tally.lengths:
        ax.text(0.5, 0.5, "No game ended", ha="center", va="center", transform=ax.transAxes)
        ax.set(xticks=[], yticks=[])
        return ax

    width, edges, counts = length_bins(tally.lengths)
    shares = [games / tally.deals for games in counts]
    ax.stairs(shares, edges, fill=True, alpha=0.85)
    mean = ax.axvline(float(tally.mean_length), color="0.2", linestyle="dashed", linewidth=1)
    plots.legend(ax, [(mean, f"mean {mean_in_words(tally)}")])
    ax.set_yscale("log")
    ax.set_ylim(min(share for share in shares if share) / 3, max(shares) * 3)
    ax.set_ylabel("Share of deals" + (f", in bins of {width:,}" if width > 1 else ""))
    plots.whole_ticks(ax.xaxis)
    return ax


def length_bins(lengths: Mapping[int, int]) -> tuple[int, list[float], list[int]]:
    """A width, the edges and the counts of bins that each hold equally many possible lengths.

    Lengths in cards may all be even, and those in battles often lean to even or odd. A bin of
    any other width than one step, or an even number of them, would draw that as a comb.
    """
    least, most = min(lengths), max(lengths)
    step = math.gcd(*(length - least for length in lengths)) or 1
    round_widths = (digit * 10**power for power in count() for digit in (1, 2, 4))
    width = step * next(n for n in round_widths if (most - least) // (step * n) < _MOST_BINS)
    counts = [0] * ((most - least) // width + 1)
    for length, games in lengths.items():
        counts[(length - least) // width] += games
    return width, [least - step / 2 + width * index for index in range(len(counts) + 1)], counts


def plot_comparison(comparison: Mapping[str, Results], ax: hints.Axes | None = None) -> hints.Axes:
    """For each rule set, the share of games that outlast each length.

    A curve levels off at the share of games that are endless or unfinished.
    """
    ax = plots.axes(ax)
    right = 1.05 * max(max(tally.lengths, default=0) for tally in comparison.values()) or 1
    entries = []
    for index, (label, tally) in enumerate(comparison.items()):
        lengths = sorted(tally.lengths)
        ended = accumulate((tally.lengths[length] for length in lengths), initial=0)
        going = [(tally.deals - games) / (tally.deals or 1) for games in ended]
        (line,) = ax.step(
            [0, *lengths, right], [*going, going[-1]], where="post", **plots.style(index)
        )
        endless = f" ({percent(tally.endless, tally.deals)} endless)" if tally.endless else ""
        name = label if len(label) <= 60 else f"{label[:57]}..."
        entries.append((line, name + endless + ("" if tally.complete else " (partial)")))
    first = next(iter(comparison.values()))
    plots.title(ax, f"Rules compared on {deck_in_words(first.deck)}", _deals_in_words(first))
    ax.set(xlabel=_UNITS[first.unit], ylabel="Share of games that last longer", yscale="log")
    ax.set_xlim(0, right)
    plots.whole_ticks(ax.xaxis)
    plots.legend(ax, entries)
    return ax


def _deals_in_words(tally: Results) -> str:
    deals = counted(tally.deals, "deals")
    if not tally.exact:
        return f"a sample of {deals}, seed {tally.seed}"
    return f"all {deals}" if tally.complete else deals
