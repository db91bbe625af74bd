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

import lazy_loader

_public, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

# Where the private classes live that pickles know as `pyanitsa._Name`.
_PICKLED = {
    "api_support.values": "FrozenDict",
    "game.batch": "Batch",
    "game.many_battles": "LaidCards",
    "game.rows": "Rows",
    "jobs.difference": "Difference",
    "question": "Question",
    "tactical.contest": "Contest",
    "tally.breakdown": "Group",
    "tally.counts": "Counts Example Outcomes",
    "tally.groups": "GroupCounts Grouping",
    "tally.number_set": "NumberSet",
    "tally.shards": "Shards",
    "tally.statistics": "Mean Share Survival Tail",
}
_OLD_NAMES = {"_Runs": "_NumberSet"}
# Pickles of 0.1.0 name the modules that held each class. These are the ones that are gone.
_OLD_PATHS = (
    "analysis.chain analysis.measurement analysis.model games hunting jobs.comparing jobs.counting "
    "jobs.finding jobs.forecasting rows rules_file tally.question tally.runs"
)


def __getattr__(name: str) -> object:
    name = _OLD_NAMES.get(name, name)
    for home, classes in _PICKLED.items():
        if name.startswith("_") and name[1:] in classes.split():
            found = vars(import_module(f".{home}", __name__))
            return found.get(name) or found[name[1:]]
    return _public(name)


for _path in _OLD_PATHS.split():
    _old = sys.modules[f"{__name__}.{_path}"] = ModuleType(f"{__name__}.{_path}")
    _old.__getattr__ = lambda name: __getattr__(name if name in __all__ else f"_{name.lstrip('_')}")
