"""The rules of a game, as frozen values. `docs/rules.md` defines each field exactly."""

from .presets import PRESETS, RulesLike, as_rules
from .rules import AnyRules, PenaltyRules, Rules, rules_from_dict

__all__ = [
    "PRESETS",
    "AnyRules",
    "PenaltyRules",
    "Rules",
    "RulesLike",
    "as_rules",
    "rules_from_dict",
]
