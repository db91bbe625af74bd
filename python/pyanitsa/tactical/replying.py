"""The best order against an opponent whose order, or whose habits, are known."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from ..cards import CardsLike, as_cards
from ..deck import DeckLike
from ..errors import TooLargeError
from ..public import public
from ..rules import RulesLike
from .contest import Contest, Mixture, Order, as_contest, as_mixture, unordered
from .results import Reply, likeliest_first

MAX_PAIRS = 10**10  # a hand's distinct orders, times the orders of a mixture


@public
def best_reply(
    hand: CardsLike,
    against: CardsLike | Mapping[Any, Any],
    rules: RulesLike = "tactical",
    *,
    objective: str = "margin",
    deck: DeckLike | None = None,
) -> Reply:
    """The best order of seat 0's `hand`, exactly.

    Args:
        hand: Seat 0's cards, in any order.
        against: Seat 1's order, top card first, or a mapping from its orders to their chances.
        deck: Says which ranks are the "six" and the "ace". By default, both hands together.
    """
    if isinstance(against, Mapping):
        mixture, written = as_mixture(against), next(iter(against))
    else:
        written = tuple(against) if isinstance(against, Iterator) else against
        mixture = {as_cards(written): 1.0}
    contest = as_contest(unordered(hand), written, rules, objective, deck)
    try:
        order, value = _best(contest, mixture)
    except OverflowError as error:
        raise TooLargeError(f"{error}; use shorter hands, or a mixture of fewer orders") from None
    return Reply(order, value, likeliest_first(mixture), contest)


def _best(contest: Contest, mixture: Mixture) -> tuple[Order, float]:
    tactician = contest.tactician(0)
    if len(mixture) == 1:
        answer = tactician.answer(next(iter(mixture)), math.inf)
        assert answer is not None
        return tuple(answer[0]), float(answer[1])
    orders = contest.count_orders(0)
    if orders * len(mixture) > MAX_PAIRS:
        raise TooLargeError(
            f"the hand has {orders:.3g} orders and the mixture {len(mixture):,}, and an exact "
            f"reply tries at most {MAX_PAIRS:.0e} pairs; use a shorter hand, or reply to one order"
        )
    replies = tactician.try_all(list(mixture.items()), None, math.inf)
    assert replies is not None
    return tuple(replies[0][0]), replies[0][1]
