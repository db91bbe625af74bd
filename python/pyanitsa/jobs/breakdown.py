"""`breakdown`: a census or a sample, with its deals in groups."""

from collections.abc import Mapping
from typing import Any

from ..api_support import call_with, hints, public
from ..checks import MAX_BATTLES, warn
from ..deal import Given, Sizes
from ..deck import DeckLike
from ..question import Question
from ..report.progress import Progress
from ..rules import PenaltyRules, RulesLike
from ..strategies import Strategies
from ..tally.breakdown import Breakdown
from ..tally.files import PathLike
from ..tally.groups import Grouping
from .cuts import PLAIN_CUTS, core_job
from .run import run


@public
def breakdown(
    deck: DeckLike,
    rules: RulesLike = "classic",
    *,
    by: str | Mapping[Any, int],
    games: int | None = None,
    seed: int | None = None,
    players: int = 2,
    sizes: Sizes = None,
    given: Given = None,
    unit: str = "battles",
    max_battles: int = MAX_BATTLES,
    threads: int | None = None,
    progress: Progress = None,
    checkpoint: PathLike | None = None,
    shard: tuple[int, int] | None = None,
    executor: "hints.Executor | None" = None,
    strategies: Strategies | None = None,
) -> Breakdown:
    """Count every deal, or with `games` a sample, in groups by a key.

    Args:
        by: `"winner"`; `"comeback"`, the fewest cards that the winner held; a game's
            `"battles"`, `"disputes"`, `"cards_played"`, `"deepest_dispute"` or `"lead_changes"`;
            or whole-number weights by rank, such as `{"A": 1}`, to be summed over seat 0's hand.
            A game without a winner has the key `None` in the first two.
    """
    grouping = Grouping.of(by)
    question = call_with(Question.ask, locals())
    if grouping.weights and dict(grouping.weights).keys().isdisjoint(question.deck.cards):
        warn(f"the deck {question.deck!r} has no rank that by= names, so every hand weighs 0")
    cut = core_job(question, _cuts(question, grouping)).cut
    return call_with(run, locals(), cut=cut, by=grouping).result(Breakdown)


def _cuts(question: Question, by: Grouping) -> list[str]:
    """The cuts in which all the deals that one game stands for have its key.

    Shards must add across releases, so a job's cut stays what this gives now.
    """
    cuts = [] if by.needs_details else ["merged-1"]
    if isinstance(question.rules, PenaltyRules):
        penalties, weights = question.rules.penalties, dict(by.weights)
        kinds = {(penalties.get(rank, 0), weights.get(rank, 0)) for rank in question.deck.cards}
        if len(kinds) == len(dict(kinds)):  # cards that play alike weigh alike
            cuts.append("classes-1")
    return [*cuts, *PLAIN_CUTS]
