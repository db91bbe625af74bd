"""`hunt`: the longest game, or an endless deal, of a deck too large to enumerate."""

import math
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from .. import _core
from ..cards import card_name
from ..checks import MAX_COUNT, as_max_battles, as_seed, choice, integer, real, shown
from ..cpu import as_threads, kernel_cap
from ..deal import Deal, DealLike, as_deal, as_sizes
from ..deck import Deck, DeckLike, as_deck, deck_in_words
from ..errors import DealError, PyanitsaError, RulesError
from ..game import Game, play
from ..public import public
from ..public.values import plain_fields
from ..question import UNITS
from ..report.blocks import Paragraphs, Report, Reported
from ..report.words import counted, shortened
from ..rules import AnyRules, PenaltyRules, RulesLike, as_rules
from ..rules.presets import rules_in_words

TARGETS = ("longest", "endless")


@public
@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Hunt(Reported):
    """The result of `hunt`. Print it for a report.

    The `kernel`, `seconds` and `version` are left out of `==`.

    Attributes:
        game: The game found, as the general engine played it; or `None`.
        target: `"longest"` or `"endless"`.
        start: The deal that the hunt was given to improve on, if any.
        steps: How many shuffles were tried.
    """

    game: Game | None
    deck: Deck
    rules: AnyRules
    sizes: tuple[int, ...]
    target: str
    unit: str
    max_battles: int
    start: Deal | None
    seed: int
    steps: int
    kernel: str = field(compare=False)
    seconds: float = field(compare=False)
    version: str = field(compare=False, default=_core.__version__)

    @property
    def deal(self) -> Deal | None:
        """The deal that was found, if any."""
        return self.game.deal if self.game else None

    @property
    def length(self) -> int | None:
        """The length in `unit` of the longest game found. An endless game has none."""
        if self.game is None or self.target == "endless":
            return None
        counters = self.game.battles, self.game.cards_played, self.game.disputes
        return counters[UNITS.index(self.unit)]

    def to_dict(self) -> dict[str, Any]:
        """The fields, ready for JSON."""
        return plain_fields(self, "length", "deal") | plain_fields(self)

    def __repr__(self) -> str:
        if self.length is not None:
            found = counted(self.length, self.unit)
        else:
            found = "an endless deal" if self.game else "nothing found"
        return f"<Hunt: {len(self.deck.cards)} cards, {found}, {counted(self.steps, 'steps')}>"

    def _report(self) -> Report:
        wanted = "the longest game" if self.target == "longest" else "an endless deal"
        tried = f"{counted(self.steps, 'shuffles')} tried, seed {self.seed}."
        origin = f"Kernel {self.kernel}, {self.seconds:,.2f} s, pyanitsa {self.version}."
        return [
            Paragraphs(f"Hunt for {wanted} of {deck_in_words(self.deck)}", tried),
            Paragraphs(*self._findings(), indent="  "),
            Paragraphs(rules_in_words(self.rules), origin),
        ]

    def _findings(self) -> list[str]:
        game = self.game
        if game is None and self.target == "endless":
            return ["No endless deal was found. That does not prove that there is none."]
        if game is None:
            return [f"No game that was tried ended within {counted(self.max_battles, 'battles')}."]
        deal = f"Deal: {shortened(str(game.deal).split(), 240)}"
        if game.cycle is not None:
            cycle = counted(game.cycle.length, "battles")
            lead_in = counted(game.battles - game.cycle.length, "battles")
            return [f"Found an endless deal: after {lead_in} it repeats every {cycle}.", deal]
        result = "It is a draw." if game.winner is None else f"Seat {game.winner} wins."
        lines = [
            f"Longest found: {counted(game.battles, 'battles')}, "
            f"{counted(game.disputes, 'disputes')}, {counted(game.cards_played, 'cards')} played. "
            f"{result}",
            deal,
        ]
        if game.deal == self.start:
            lines.append("That is the deal that the hunt started from.")
        return [*lines, f"Games were ranked by {self.unit}. A longer one may exist."]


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
) -> Hunt:
    """Search the deals of a deck for the longest game that ends, or for an endless one.

    Args:
        rules: Rules without chance, or a preset's name.
        target: `"longest"`, or `"endless"`, which stops at the first endless deal.
        seconds: How long to search.
        steps: How many shuffles to try, in place of `seconds`. With a `seed`, that repeats the
            hunt on any machine and any number of threads.
        start: A deal of the whole deck to improve on. It also sets the sizes of the piles.
        max_battles: A game that has neither ended nor repeated by then is passed over.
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

    began = time.perf_counter()
    found, tried, kernel = _core.hunt(
        deck.cards if first is None else [card for pile in first.piles for card in pile],
        rules.to_dict(),
        sizes=sizes,
        has_start=first is not None,
        target=target,
        unit=unit,
        max_battles=max_battles,
        seed=seed,
        steps=MAX_COUNT if steps is None else integer("steps", steps, 1, MAX_COUNT),
        seconds=seconds if steps is None else None,
        threads=as_threads(threads),
        kernel=kernel_cap(),
    )
    return Hunt(
        game=None if found is None else play(found, rules, deck=deck, max_battles=max_battles),
        deck=deck,
        rules=rules,
        sizes=sizes,
        target=target,
        unit=unit,
        max_battles=max_battles,
        start=first,
        seed=seed,
        steps=tried,
        kernel=kernel,
        seconds=time.perf_counter() - began,
    )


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
