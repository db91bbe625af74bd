"""`hunt`: the longest game, or an endless deal, of a deck too large to enumerate."""

import math
import time
from collections import Counter, defaultdict
from typing import Any

from .. import _core
from ..cards import card_name
from ..checks import MAX_COUNT, as_max_battles, as_seed, choice, integer, real, shown
from ..cpu import as_threads, kernel_cap
from ..deal import Deal, DealLike, as_deal, as_sizes
from ..deck import Deck, DeckLike, as_deck
from ..errors import DealError, PyanitsaError, RulesError
from ..game import play
from ..public import public
from ..question import UNITS
from ..report.progress import Progress, reporting
from ..report.words import counted
from ..rules import AnyRules, PenaltyRules, RulesLike, as_rules
from .hunt_result import Hunt, searched_in_words

TARGETS = ("longest", "endless")


class HuntInterrupted(KeyboardInterrupt):
    """Ctrl-C, with what the hunt had found by then."""

    def __init__(self, hunt: Hunt) -> None:
        super().__init__(hunt)
        self.hunt = hunt
        if hunt.deal is not None:
            self.add_note(f"the best deal so far is {hunt.deal}")


@public
def hunt(
    deck: DeckLike,
    rules: RulesLike = "classic",
    *,
    target: str = "longest",
    unit: str = "battles",
    seconds: float = 10,
    steps: int | None = None,
    start: DealLike | None = None,
    seed: int | None = None,
    threads: int | None = None,
    players: int = 2,
    max_battles: int = 1_000_000,
    progress: Progress = None,
) -> Hunt:
    """Search the deals of a deck for the longest game that ends, or for an endless one.

    Args:
        rules: Rules without chance, or a preset's name.
        target: `"longest"`, or `"endless"`, which builds a loop where it can, shuffles where it
            cannot, and stops at the first endless deal.
        seconds: How long to search.
        steps: How many shuffles to try, in place of `seconds`. With a `seed`, that repeats the
            hunt on any machine and any number of threads.
        start: A deal of the whole deck to improve on. It also sets the sizes of the piles.
        max_battles: A game that has neither ended nor repeated by then is passed over.
        progress: `None` for a bar if someone is watching, a bool, or a callable `(done, total)`.
            It counts `steps` if they are given, and otherwise whole seconds.
    """
    deck, rules = as_deck(deck), as_rules(rules)
    if rules.has_chance:
        raise RulesError(
            "these rules have chance in them, so a deal has no one game to hunt for: "
            "use simulate, whose tally keeps the longest game that it met"
        )
    target, unit = choice("target", target, TARGETS), choice("unit", unit, UNITS)
    seconds, seed, max_battles = _as_seconds(seconds), as_seed(seed), as_max_battles(max_battles)
    first = None if start is None else _of_deck(as_deal(start), deck, rules)
    piles = None if first is None else [len(pile) for pile in first.piles]
    sizes = as_sizes(len(deck.cards), players, piles)
    rules.check_seats(len(sizes))
    rules.ranks(deck.cards)

    total = math.ceil(seconds) if steps is None else integer("steps", steps, 1, MAX_COUNT)
    began = time.perf_counter()
    with reporting(progress, "seconds" if steps is None else "shuffles") as report:

        def show(tried: int) -> None:
            report(min(total, int(time.perf_counter() - began) if steps is None else tried), total)

        found = _core.hunt(
            deck.cards if first is None else [card for pile in first.piles for card in pile],
            rules.to_dict(),
            sizes=sizes,
            has_start=first is not None,
            target=target,
            unit=unit,
            max_battles=max_battles,
            seed=seed,
            steps=MAX_COUNT if steps is None else total,
            seconds=seconds if steps is None else None,
            threads=as_threads(threads),
            kernel=kernel_cap(),
            report=show,
        )
        if found["interrupt"] is None:
            report(total, total)
    deal = found["piles"]
    result = Hunt(
        game=None if deal is None else play(deal, rules, deck=deck, max_battles=max_battles),
        deck=deck,
        rules=rules,
        sizes=sizes,
        target=target,
        unit=unit,
        max_battles=max_battles,
        start=first,
        seed=seed,
        steps=found["steps"],
        kernel=found["kernel"],
        seconds=time.perf_counter() - began,
        method=found["method"],
        searched=searched_in_words(found) if deal is None else (),
    )
    if found["interrupt"] is not None:
        raise HuntInterrupted(result)
    return result


def _as_seconds(value: Any) -> float:
    if not (real("seconds", value) > 0 and value < math.inf):
        raise PyanitsaError(f"seconds must be above 0 and finite, not {shown(value)}")
    return float(min(value, MAX_COUNT))


def _of_deck(start: Deal, deck: Deck, rules: AnyRules) -> Deal:
    """The deal, if it holds just the deck's cards. In a penalty game any of a class will do."""
    held = Counter(card for pile in start.piles for card in pile)
    wanted = Counter(deck.cards)
    if held == wanted:
        return start
    if isinstance(rules, PenaltyRules):
        penalty = dict(rules.penalties).get
        classes = defaultdict(list)
        for card in deck.cards:
            classes[penalty(card)].append(card)
        if Counter(map(penalty, held.elements())) == Counter(map(penalty, deck.cards)):
            return Deal([[classes[penalty(card)].pop() for card in pile] for pile in start.piles])
    card = min((held - wanted) or (wanted - held))
    raise DealError(
        f"start has {counted(held[card], 'cards')} of rank {card_name(card)}, and the deck has "
        f"{wanted[card]}: give a deal of the whole deck, or the deck that it was dealt from"
    )
