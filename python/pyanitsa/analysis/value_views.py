"""The table and the picture of card values: the model beside the measurement, or either alone."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from ..cards import piles_text
from ..deck import Deck, deck_in_words
from ..game.start import ranks_of
from ..public import hints
from ..report import plots
from ..report.blocks import Paragraphs, Report, Table
from ..report.words import counted, with_error
from ..rules import AnyRules, Rules
from ..rules.presets import rules_in_words

Model = Mapping[int, Fraction]


class Measured(NamedTuple):
    values: Mapping[int, float]
    errors: Mapping[int, float]
    games: int
    seed: int | None


def values_report(
    deck: Deck, rules: AnyRules, model: Model | None, measured: Measured | None
) -> Report:
    columns = {"Rank": piles_text([ranks_of(deck, rules)]).split()}
    notes = []
    if model is not None:
        columns["Model"] = [f"{float(value):.4f}" for value in model.values()]
        columns["Exactly"] = [str(value) for value in model.values()]
        notes.append(
            "Model: the cards that one card becomes in the long run, if it always meets a card "
            "drawn at random from the rest of the deck."
        )
    if measured is not None:
        columns["Measured"] = [
            f"{value:z.4f}" if measured.seed is None else with_error(value, measured.errors[rank])
            for rank, value in measured.values.items()
        ]
        source = (
            f"all {counted(measured.games, 'deals')}"
            if measured.seed is None
            else f"{counted(measured.games, 'games')} with seed {measured.seed}, "
            "with standard errors"
        )
        notes.append(
            "Measured: what each card dealt adds to seat 0's final share of the deck, "
            f"fitted to {source}."
        )
    if model is not None and isinstance(rules, Rules) and rules.goal == "shed":
        notes.append("The players want to shed cards, so a high value in the model is a burden.")
    return [
        Paragraphs(f"What a card is worth, in cards, in a deck of {deck_in_words(deck)}."),
        Table(list(zip(*columns.values(), strict=True)), list(columns)),
        Paragraphs(*notes, rules_in_words(rules)),
    ]


def plot_values(
    model: Model | None, measured: Measured | None, ax: "hints.Axes | None"
) -> "hints.Axes":
    ax = plots.axes(ax)
    series: list[tuple[str, Mapping[int, Any], Any]] = (
        [] if model is None else [("model", model, None)]
    )
    if measured is not None:
        errors = list(measured.errors.values()) if any(measured.errors.values()) else None
        name = "measured" if errors is None else "measured, with one standard error"
        series.append((name, measured.values, errors))
    ranks, width = list(series[0][1]), 0.8 / len(series)
    entries: list[tuple[Any, str]] = []
    for index, (name, values, errors) in enumerate(series):
        places = [place - 0.4 + width * (index + 0.5) for place in range(len(ranks))]
        heights = [float(values[rank]) for rank in ranks]
        entries.append((ax.bar(places, heights, width, yerr=errors, capsize=2), name))
    entries.append((ax.axhline(1, color="0.2", linestyle="dashed", linewidth=1), "one card"))
    ax.axhline(0, color="0.2", linewidth=0.8)
    every = len(ranks) // 20 + 1
    ax.set_xticks(range(0, len(ranks), every), piles_text([ranks]).split()[::every])
    ax.set(xlabel="Rank", ylabel="Value, in cards")
    plots.title(ax, "What a card is worth")
    plots.legend(ax, entries)
    return ax
