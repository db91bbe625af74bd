"""What every game has: the seats' cards, the leader and the counters."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Sequence
from typing import TypeAlias

Position: TypeAlias = tuple[tuple[tuple[int, ...], ...], int]  # the piles and the leader


class Table(ABC):
    """A game in progress. A subclass knows how its battles are fought."""

    def __init__(self, piles: Sequence[Sequence[int]]) -> None:
        self.seats = range(len(piles))
        self.piles = [deque(pile) for pile in piles]
        self.leader = 0
        self.over = False
        self.can_repeat = True
        self.battles = self.disputes = self.cards_played = self.deepest_dispute = 0

    def held(self, seat: int) -> int:
        """How many cards a seat has yet to play."""
        return len(self.piles[seat])

    def owned(self, seat: int) -> int:
        """How many cards a seat has, with any that it will never play."""
        return self.held(seat)

    def position(self) -> Position:
        """All that the rest of the game depends on, between two battles."""
        return tuple(map(tuple, self.piles)), self.leader

    @abstractmethod
    def fight(self) -> None:
        """Play one battle, and then either choose the next leader or set `over`."""

    @abstractmethod
    def standings(self) -> list[tuple[int, int]]:
        """A score for each seat once the game is over. A greater score takes a better place."""
