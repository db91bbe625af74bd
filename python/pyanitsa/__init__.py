"""The card game Pyanitsa (War, la bataille): every deal of a small deck, or millions of a full one.

>>> import pyanitsa as pn
>>> pn.census(12).wins
(15873, 15873)

The names in `__all__` are public, and keep working in later releases. The modules behind them are
private, and load when a name is first used.
"""

import sys
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from ._core import __version__

if TYPE_CHECKING:
    from . import reference, tactical
    from .analysis.card_values import CardValues, card_values
    from .analysis.hunt import hunt
    from .analysis.hunt_result import Hunt
    from .analysis.measured_values import MeasuredValues, measure_card_values
    from .analysis.odds import Odds, odds
    from .cards import JOKER
    from .cpu import kernels
    from .deal import Deal, read_deals
    from .deck import Deck
    from .errors import CheckpointError, DealError, PyanitsaError, RulesError, TooLargeError
    from .game import Battle, Cycle, Game, Laid, Outcome, play, replay
    from .game.many_battles import Battles, replay_many
    from .game.many_games import Games, all_deals, play_many, sample_deals
    from .jobs.breakdown import breakdown
    from .jobs.census import census, count_deals, simulate
    from .jobs.compare import Comparison, compare
    from .jobs.difference import difference
    from .jobs.find import count_cycles, find_deals
    from .jobs.forecast import Forecast, forecast
    from .jobs.sweep import sweep
    from .jobs.tournament import tournament
    from .rules import PRESETS, PenaltyRules, Rules
    from .rules.files import load_rules
    from .strategies.lookahead import Lookahead
    from .strategies.perfect import PerfectPlay, perfect_play
    from .tally import Estimate, Quantile, Tally, Witness
    from .tally.breakdown import Breakdown

__all__ = [
    "JOKER",
    "PRESETS",
    "Battle",
    "Battles",
    "Breakdown",
    "CardValues",
    "CheckpointError",
    "Comparison",
    "Cycle",
    "Deal",
    "DealError",
    "Deck",
    "Estimate",
    "Forecast",
    "Game",
    "Games",
    "Hunt",
    "Laid",
    "Lookahead",
    "MeasuredValues",
    "Odds",
    "Outcome",
    "PenaltyRules",
    "PerfectPlay",
    "PyanitsaError",
    "Quantile",
    "Rules",
    "RulesError",
    "Tally",
    "TooLargeError",
    "Witness",
    "__version__",
    "all_deals",
    "breakdown",
    "card_values",
    "census",
    "compare",
    "count_cycles",
    "count_deals",
    "difference",
    "find_deals",
    "forecast",
    "hunt",
    "kernels",
    "load_rules",
    "measure_card_values",
    "odds",
    "perfect_play",
    "play",
    "play_many",
    "read_deals",
    "reference",
    "replay",
    "replay_many",
    "sample_deals",
    "simulate",
    "sweep",
    "tactical",
    "tournament",
]

# Where each name lives. A `_Name` is a private class, listed because pickles refer to it.
_HOMES = {
    "analysis.card_values": "CardValues card_values",
    "analysis.hunt": "hunt",
    "analysis.hunt_result": "Hunt",
    "analysis.measured_values": "MeasuredValues measure_card_values",
    "analysis.odds": "Odds odds",
    "cards": "JOKER",
    "cpu": "kernels",
    "deal": "Deal read_deals",
    "deck": "Deck",
    "errors": "CheckpointError DealError PyanitsaError RulesError TooLargeError",
    "game": "Battle Cycle Game Laid Outcome play replay",
    "game.batch": "_Batch",
    "game.many_battles": "Battles replay_many _LaidCards",
    "game.many_games": "Games all_deals play_many sample_deals",
    "game.rows": "_Rows",
    "jobs.breakdown": "breakdown",
    "jobs.census": "census count_deals simulate",
    "jobs.compare": "Comparison compare",
    "jobs.difference": "difference _Difference",
    "jobs.find": "count_cycles find_deals",
    "jobs.forecast": "Forecast forecast",
    "jobs.sweep": "sweep",
    "jobs.tournament": "tournament",
    "public.values": "_FrozenDict",
    "question": "_Question",
    "rules": "PRESETS PenaltyRules Rules",
    "rules.files": "load_rules",
    "strategies.lookahead": "Lookahead",
    "strategies.perfect": "PerfectPlay perfect_play",
    "tactical.contest": "_Contest",
    "tally": "Estimate Quantile Tally Witness",
    "tally.breakdown": "Breakdown _Group",
    "tally.counts": "_Counts _Example _Outcomes",
    "tally.groups": "_GroupCounts _Grouping",
    "tally.runs": "_Runs",
    "tally.shards": "_Shards",
    "tally.statistics": "_Mean _Share _Survival _Tail",
}
# Pickles of 0.1.0 name the modules that held each class. These are the ones that are gone.
_OLD_PATHS = (
    "analysis.chain analysis.measurement analysis.model games hunting jobs.comparing jobs.counting "
    "jobs.finding jobs.forecasting rows rules_file tally.question"
)


def _find(name: str) -> object:
    if name in ("reference", "tactical"):
        return import_module(f".{name}", __name__)
    for home, names in _HOMES.items():
        if name in names.split():
            found = vars(import_module(f".{home}", __name__))
            return globals().setdefault(name, found.get(name) or found[name[1:]])
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # or a type checker would take any misspelt name for a lazy one
    __getattr__ = _find
    for _path in _OLD_PATHS.split():
        _old = sys.modules[f"{__name__}.{_path}"] = ModuleType(f"{__name__}.{_path}")
        _old.__getattr__ = lambda name: _find(name if name in __all__ else f"_{name.lstrip('_')}")
