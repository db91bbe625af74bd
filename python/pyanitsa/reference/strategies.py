"""Functions of the user's that choose the order in which a seat gathers the table."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from numbers import Integral
from typing import Any, TypeAlias

from ..checks import at_most, integer, shown
from ..errors import RulesError

Strategy: TypeAlias = Callable[[list[int], tuple[int, ...]], Iterable[int]]
Strategies: TypeAlias = Mapping[int, Strategy]


def as_strategies(value: Any, seats: int) -> Strategies:
    """The argument `strategies`, checked and in order of seats."""
    if value is None:
        return {}
    if not isinstance(value, Mapping):
        raise TypeError(
            f"strategies must map seats to functions, as in {{0: function}}, not {shown(value)}"
        )
    strategies = {}
    for key, strategy in value.items():
        seat = integer("a seat in strategies", key, 0, seats - 1, error=RulesError)
        if not callable(strategy):
            raise TypeError(
                f"the strategy of seat {seat} must be a function of (cards, held), "
                f"not {shown(strategy)}"
            )
        strategies[seat] = strategy
    return dict(sorted(strategies.items()))


def names_of(strategies: Strategies) -> tuple[tuple[int, str], ...]:
    return tuple(
        (seat, str(getattr(strategy, "__name__", type(strategy).__name__)))
        for seat, strategy in strategies.items()
    )


def chosen_order(
    strategy: Strategy, seat: int, cards: list[int], held: tuple[int, ...]
) -> list[int]:
    """What a strategy makes of the table, if that is an order of the same cards."""
    answer: Any = strategy(cards.copy(), held)
    if isinstance(answer, Iterable) and not isinstance(
        answer, str | bytes | Mapping | set | frozenset
    ):
        answer = list(at_most("a strategy's answer", answer, len(cards)))
        if all(isinstance(card, Integral) for card in answer) and Counter(answer) == Counter(cards):
            return list(map(int, answer))
    raise RulesError(
        f"the strategy of seat {seat} was given {shown(cards)} and returned {shown(answer)}; "
        "it must return a list of the same cards, in the order that it chooses"
    )
