"""`census` and `simulate`: every deal of a deck, or a sample of them."""

from collections import Counter

from ..api_support import call_with, hints, public
from ..checks import MAX_BATTLES, integer
from ..deal import Given, Sizes
from ..deck import DeckLike, arrangements, as_deck
from ..question import Question, or_one_deal
from ..report.progress import Progress
from ..rules import RulesLike
from ..strategies import Strategies
from ..tally import Tally
from ..tally.files import PathLike
from .run import run


@public
def census(
    deck: DeckLike,
    rules: RulesLike = "classic",
    *,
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
    cut: str | None = None,
    strategies: Strategies | None = None,
) -> Tally:
    """Play every arrangement of the deck's ranks, and count how the games come out.

    Args:
        rules: Rules without chance, or the name of a preset.

    Raises:
        TooLargeError: The census could never finish.
        CheckpointError: The checkpoint is damaged, in use, another job's or not writable.
    """
    question = call_with(Question.ask, locals())
    return call_with(run, locals(), question=question).result(Tally)


@or_one_deal
@public
def simulate(
    deck: DeckLike,
    rules: RulesLike = "classic",
    *,
    games: int,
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
) -> Tally:
    """Play `games` shuffled deals, under any rules; or one `Deal` again and again with other luck.

    A `seed` fixes the result on any machine. Without one, it is taken from the checkpoint or else
    drawn, and kept in the tally. The shards of a sample need one, since they must share it.

    Args:
        deck: A `Deck`, a standard size such as 36, or ranks by suits such as `"5x4"`. If a deal is
            given first instead, `deck=` means what it does in `play`.
    """
    games = integer("games", games, 1)
    question = call_with(Question.ask, locals())
    return call_with(run, locals(), question=question).result(Tally)


@public
def count_deals(deck: DeckLike) -> int:
    """The number of deals in a census of the deck: the arrangements of its ranks."""
    return arrangements(Counter(as_deck(deck).cards).values())
