"""Games under `PenaltyRules`, such as beggar-my-neighbour."""

from collections import deque
from collections.abc import Sequence
from itertools import count

from ..rules import PenaltyRules
from .strategies import Advisers
from .table import Laid, Position, Table


class PenaltyTable(Table):
    """The seats lay in turn, until one has paid for another's penalty card."""

    def __init__(
        self, piles: Sequence[Sequence[int]], rules: PenaltyRules, advisers: Advisers
    ) -> None:
        super().__init__(piles, advisers)
        self.penalties = dict(rules.penalties)
        self.answer, self.empty = rules.answer, rules.empty
        # In a position, each card is replaced by the lowest one that has the same penalty.
        self.ordinary = next(card for card in count() if card not in self.penalties)
        self.stand_ins = {
            card: min(other for other, cost in self.penalties.items() if cost == penalty)
            for card, penalty in self.penalties.items()
        }

    def position(self) -> Position:
        if self.advisers:  # a strategy can tell all ranks apart
            return super().position()
        piles = ([self.stand_ins.get(card, self.ordinary) for card in pile] for pile in self.piles)
        return tuple(map(tuple, piles)), self.leader, ()

    def fight(self) -> None:
        self.laid = []
        taker = self.taker = self.leader = self.contest()
        self.piles[taker].extend(self.as_chosen(taker, [laid.card for laid in self.laid]))
        self.battles += 1
        self.cards_played += len(self.laid)
        self.note_who_is_out()

    def contest(self) -> int:
        """Lay cards until the table is won, and return its taker."""
        turns = deque(self.holders(self.leader))  # the first is to lay
        owed = 0
        while len(turns) > 1:
            player = turns[0]
            if not self.piles[player]:
                turns.popleft()
                continue
            card = self.draw(player)
            self.laid.append(Laid(0, player, card, face_up=True))
            if self.empty == "loses" and not self.piles[player]:
                break
            if not owed or (self.answer and card in self.penalties):
                owed = self.penalties.get(card, 0)
                turns.rotate(-1)
            elif not (owed := owed - 1):
                break
        # Who is owed cards, or is left, is always the last in turn.
        return turns[-1]
