"""Each public name, and where it lives. `lazy_loader` reads this file, as type checkers do."""

from . import reference as reference, tactical as tactical
from ._core import __version__ as __version__
from .analysis.card_values import CardValues as CardValues, card_values as card_values
from .analysis.hunt import hunt as hunt
from .analysis.hunt_result import Hunt as Hunt
from .analysis.measured_values import (
    MeasuredValues as MeasuredValues,
    measure_card_values as measure_card_values,
)
from .analysis.odds import Odds as Odds, odds as odds
from .cards import JOKER as JOKER
from .cpu import kernels as kernels
from .deal import Deal as Deal, read_deals as read_deals
from .deck import Deck as Deck
from .errors import (
    CheckpointError as CheckpointError,
    DealError as DealError,
    PyanitsaError as PyanitsaError,
    RulesError as RulesError,
    TooLargeError as TooLargeError,
)
from .game import (
    Battle as Battle,
    Cycle as Cycle,
    Game as Game,
    Laid as Laid,
    Outcome as Outcome,
    play as play,
    replay as replay,
)
from .game.many_battles import Battles as Battles, replay_many as replay_many
from .game.many_games import (
    Games as Games,
    all_deals as all_deals,
    play_many as play_many,
    sample_deals as sample_deals,
)
from .jobs.breakdown import breakdown as breakdown
from .jobs.census import census as census, count_deals as count_deals, simulate as simulate
from .jobs.compare import Comparison as Comparison, compare as compare
from .jobs.difference import difference as difference
from .jobs.find import count_cycles as count_cycles, find_deals as find_deals
from .jobs.forecast import Forecast as Forecast, forecast as forecast
from .jobs.sweep import sweep as sweep
from .jobs.tournament import tournament as tournament
from .rules import PRESETS as PRESETS, PenaltyRules as PenaltyRules, Rules as Rules
from .rules.files import load_rules as load_rules
from .strategies.lookahead import Lookahead as Lookahead
from .strategies.perfect import PerfectPlay as PerfectPlay, perfect_play as perfect_play
from .tally import Estimate as Estimate, Quantile as Quantile, Tally as Tally, Witness as Witness
from .tally.breakdown import Breakdown as Breakdown
