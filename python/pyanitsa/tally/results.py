"""What a set of games came to: the question, the counts and their statistics."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..cards import Piles
from ..checks import choice, integer
from ..deck import Deck
from ..errors import PyanitsaError
from ..public.values import Part
from ..question import Question
from ..rules import AnyRules
from . import statistics
from .counts import Counts
from .shards import Shards
from .statistics import Estimate, Quantile

EVENTS = ("win", "loss", "draw", "endless", "unfinished")

_Table = Mapping[int, int]


@dataclass(frozen=True, repr=False)
class Results:
    """The part of a `Tally` that its report and its pictures read."""

    _question: Question
    _counts: Counts = field(hash=False)
    _shards: Shards | None = field(hash=False)  # None if the job is complete

    deck = Part[Deck]("_question.deck")
    rules = Part[AnyRules]("_question.rules")
    sizes = Part[tuple[int, ...]]("_question.sizes")
    given = Part[Piles]("_question.given")
    unit = Part[str]("_question.unit")
    max_battles = Part[int]("_question.max_battles")
    games = Part[int | None]("_question.games", "The size of the sample, or `None` for a census.")
    seed = Part[int | None]("_question.seed")

    deals = Part[int]("_counts.deals", "How many deals were counted.")
    wins = Part[tuple[int, ...]]("_counts.wins", "By seat, how often it was the winner.")
    losses = Part[tuple[int, ...]]("_counts.losses", "By seat, how often it was the drunkard.")
    draws = Part[int]("_counts.draws", "Games that ended without a winner.")
    endless = Part[int]("_counts.endless", "Games in which a position came back.")
    unfinished = Part[int]("_counts.unfinished", "Games that were cut off by `max_battles`.")
    places = Part[tuple[_Table, ...]]("_counts.places", "By seat, how often it took each place.")
    lengths = Part[_Table]("_counts.lengths", "How many games ended at each length, in `unit`.")
    cycle_lengths = Part[_Table]("_counts.cycle_lengths", "Endless games, by their loop's battles.")

    @property
    def exact(self) -> bool:
        """Whether this is a census, or a part of one, and not a sample."""
        return self.games is None

    @property
    def complete(self) -> bool:
        """Whether no shard is missing."""
        return self._shards is None

    @property
    def mean_length(self) -> Estimate:
        """The mean length of the games that ended, or NaN if none did."""
        return statistics.mean(self._counts.lengths, exact=self.exact)

    def quantile(self, q: float) -> Quantile:
        """The least length that at least the share `q` of the games that ended do not exceed."""
        return statistics.quantile(self._counts.lengths, q, exact=self.exact)

    def chance(self, event: str, seat: int | None = None) -> Estimate:
        """The chance of an `event`: an outcome or a `"loss"`, for one `seat` or else for any."""
        event = choice("event", event, EVENTS)
        if event in ("win", "loss"):
            by_seat = self.wins if event == "win" else self.losses
            last = len(by_seat) - 1
            count = sum(by_seat) if seat is None else by_seat[integer("seat", seat, 0, last)]
        elif seat is None:
            count = {"draw": self.draws, "endless": self.endless}.get(event, self.unfinished)
        else:
            raise PyanitsaError(f"'{event}' is the same for every seat: leave out seat={seat}")
        return statistics.share(count, self.deals, exact=self.exact)
