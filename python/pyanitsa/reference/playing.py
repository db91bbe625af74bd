"""One game, from its deal to its result."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from ..deal import DealLike
from ..deck import DeckLike
from ..game import Battle, Game, Laid
from ..game.start import as_game_start
from ..public import public
from ..public.values import plain
from ..report.blocks import Paragraphs, Report
from ..rules import AnyRules, PenaltyRules, RulesLike
from ..rules.sentences import strategies_in_words
from .battle import WarTable
from .penalty import PenaltyTable
from .strategies import Strategies, as_strategies, names_of
from .table import Position, Table

if TYPE_CHECKING:
    from .._core import GameFields


@public
def play(
    deal: DealLike,
    rules: RulesLike = "classic",
    *,
    deck: DeckLike | None = None,
    seed: int | None = None,
    max_battles: int = 1_000_000,
    strategies: Strategies | None = None,
) -> Game:
    """Play one deal, as `pyanitsa.play` does. It keeps every position that it has seen.

    Args:
        deck: As in `pyanitsa.play`.
        strategies: By seat, a `function(cards, held)` by which it gathers the table. That gets
            the cards in the order of the rules and each seat's number of cards, and returns the
            cards in its own order. It must depend on nothing else.
    """
    start = as_game_start(deal, rules, deck, seed, max_battles)
    strategies = as_strategies(strategies, len(start.deal.piles))
    table = set_table(start.deal.piles, start.rules, start.deck.cards, start.seed, strategies)
    game = Game._from_fields(start, play_out(table, start.max_battles))
    if not strategies:
        return game
    same = {part.name: getattr(game, part.name) for part in dataclasses.fields(game)}
    return GameWithStrategies(**same, _strategies=strategies)


@dataclasses.dataclass(frozen=True, slots=True, kw_only=True)
class GameWithStrategies(Game):
    """A `Game` that only the reference can play again."""

    _strategies: Strategies = dataclasses.field(compare=False, repr=False)

    def replay(self) -> Iterator[Battle]:
        """This game's battles, one at a time."""
        table = set_table(self.deal.piles, self.rules, self.deck.cards, self.seed, self._strategies)
        while table.battles < self.battles:
            leader, disputes = table.leader, table.disputes
            table.fight()
            yield Battle(
                number=table.battles,
                leader=leader,
                laid=tuple(Laid(laid.seat, laid.card, laid.face_up) for laid in table.laid),
                disputes=table.disputes - disputes,
                taker=table.taker,
                piles=tuple(map(tuple, table.piles)),
                held=tuple(map(table.owned, table.seats)),
            )

    def to_dict(self) -> dict[str, Any]:
        """The fields and the strategies' names, ready for JSON."""
        return Game.to_dict(self) | {"strategies": plain(names_of(self._strategies))}

    def _report(self) -> Report:
        return [*Game._report(self), Paragraphs(strategies_in_words(names_of(self._strategies)))]


def set_table(
    piles: Sequence[Sequence[int]],
    rules: AnyRules,
    deck: Sequence[int],
    seed: int | None,
    strategies: Strategies,
) -> Table:
    """A game that is about to begin."""
    if isinstance(rules, PenaltyRules):
        return PenaltyTable(piles, rules, strategies)
    return WarTable(piles, rules, deck, seed or 0, strategies)


def play_out(table: Table, max_battles: int) -> GameFields:
    """Fight battles until the game ends, a position comes back, or `max_battles` have passed."""
    fewest_held = [table.held(seat) for seat in table.seats]
    ahead, lead_changes = seat_ahead(table), 0
    seen = {table.position(): 0}  # how many battles came before each position
    loop: list[Position] = []
    while not table.over and not loop and table.battles < max_battles:
        table.fight()
        for seat in table.seats:
            if 0 < (held := table.held(seat)) < fewest_held[seat]:
                fewest_held[seat] = held
        if (now_ahead := seat_ahead(table)) is not None:
            lead_changes += ahead not in (None, now_ahead)
            ahead = now_ahead
        if table.can_repeat and not table.over:
            first_seen = seen.setdefault(table.position(), table.battles)
            if first_seen < table.battles:
                loop = list(seen)[first_seen:]

    outcome = "endless" if loop else "unfinished"
    places = winner = drunkard = cycle = None
    if table.over:
        scores = [table.standing(seat) for seat in table.seats]
        places = [1 + sum(other > score for other in scores) for score in scores]
        winner, drunkard = only_seat(places, 1), only_seat(places, max(places))
        outcome = "draw" if winner is None else "win"
    if loop:
        piles, leader = min(loop)
        cycle = len(loop), [list(pile) for pile in piles], leader
    return {
        "outcome": outcome,
        "winner": winner,
        "drunkard": drunkard,
        "places": places,
        "battles": table.battles,
        "disputes": table.disputes,
        "cards_played": table.cards_played,
        "deepest_dispute": table.deepest_dispute,
        "cycle_start": table.battles - len(loop) if loop else None,
        "cycle_length": len(loop) or None,
        "piles": [list(pile) for pile in table.piles],
        "fewest_held": fewest_held,
        "lead_changes": lead_changes,
        "cycle": cycle,
    }


def seat_ahead(table: Table) -> int | None:
    """The seat that has strictly the most cards."""
    owned = [table.owned(seat) for seat in table.seats]
    return only_seat(owned, max(owned))


def only_seat(by_seat: list[int], value: int) -> int | None:
    """The seat that has this value to itself."""
    return by_seat.index(value) if by_seat.count(value) == 1 else None
