"""What a job asks: everything that decides its answer, and nothing else."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from types import EllipsisType
from typing import Any, Self

from .cards import Piles
from .checks import as_max_battles, as_seed, choice, integer
from .deal import Deal, Dealing, Given, Sizes
from .deck import Deck, DeckLike
from .errors import PyanitsaError, RulesError, TooLargeError
from .game import Game, play
from .public import pickled
from .public.values import plain_fields
from .rules import AnyRules, RulesLike, as_rules, rules_from_dict

UNITS = ("battles", "cards", "disputes")

# Python neither prints nor parses an integer of more than 4,300 digits.
MAX_DIGITS = 4000


@pickled
@dataclass(frozen=True)
class Question:
    """A census, or with `games` and `seed` a sample. Build it with `ask`, which validates."""

    deck: Deck
    rules: AnyRules
    sizes: tuple[int, ...]
    given: Piles
    unit: str
    max_battles: int
    games: int | None
    seed: int | None
    strategies: tuple[tuple[int, str], ...] = ()
    """Each seat that gathers by a function of the user's, with that function's name."""
    _sampler: str = field(default="simulate", compare=False, repr=False)
    """What a message offers in place of a census that cannot be taken."""
    _play_by_strategies: Callable[..., Game] | None = field(default=None, compare=False, repr=False)

    @classmethod
    def ask(
        cls,
        deck: DeckLike,
        rules: RulesLike,
        players: int = 2,
        sizes: Sizes = None,
        given: Given = None,
        unit: str = "battles",
        max_battles: int = 1_000_000,
        games: int | EllipsisType | None = ...,
        seed: int | None = None,
    ) -> Self:
        """Validate a caller's arguments. A sample without a seed draws one.

        `games` is left out by a call that has no such argument.
        """
        games, sampler = (None, "simulate") if games is ... else (games, "games= (--games)")
        dealing, rules = Dealing.of(deck, players, sizes, given), as_rules(rules)
        rules.check_seats(len(dealing.sizes))
        rules.ranks(dealing.deck.cards)
        if games is not None:
            games, seed = integer("games", games, 1), as_seed(seed)
        elif rules.has_chance:
            raise RulesError(
                "these rules have chance in them, so a deal has no one result to count: "
                f"use {sampler} for a sample, or odds for the exact chances"
            )
        elif seed is not None:
            raise PyanitsaError("a census has no use for a seed: add games= for a sample")
        unit, max_battles = choice("unit", unit, UNITS), as_max_battles(max_battles)
        return cls(dealing.deck, rules, *dealing[1:], unit, max_battles, games, seed, (), sampler)

    @property
    def dealing(self) -> Dealing:
        return Dealing(self.deck, self.sizes, self.given)

    def play(self, deal: Deal, seed: int | None) -> Game:
        """One of the job's games."""
        player = self._play_by_strategies if self.strategies else play
        if player is None:
            raise PyanitsaError(
                "this game was played with strategies, and a saved tally keeps only their names: "
                "give its deal and seed, with the functions, to pyanitsa.reference.play"
            )
        return player(deal, self.rules, deck=self.deck, seed=seed, max_battles=self.max_battles)

    def __getstate__(self) -> dict[str, Any]:
        """A user's function may not pickle."""
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def to_dict(self) -> dict[str, Any]:
        data = plain_fields(self)
        if not self.strategies:
            del data["strategies"]
        return data

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        if data["games"] is not None and data["seed"] is None:
            raise PyanitsaError("a sample has no seed")
        names = "sizes", "given", "unit", "max_battles", "games", "seed"
        deck, rules = Deck(data["deck"]), rules_from_dict(data["rules"])
        question = cls.ask(deck, rules, len(data["sizes"]), **{name: data[name] for name in names})
        strategies = tuple(
            (integer("a strategy's seat", seat, 0, len(question.sizes) - 1), str(name))
            for seat, name in data.get("strategies", ())
        )
        return replace(question, strategies=strategies)

    def difference(self, other: "Question") -> str:
        """Name what tells two jobs apart, for a message."""
        names = []
        for name in (part.name for part in fields(self) if part.compare):
            ours, theirs = getattr(self, name), getattr(other, name)
            if ours != theirs:
                values = f" ({ours!r} against {theirs!r})"
                names.append(name + (values if len(values) < 120 else ""))
        return " and ".join(names)

    def deals(self) -> int:
        """How many deals the whole job counts."""
        if self.games is not None:
            return self.games
        if self.magnitude() >= MAX_DIGITS:
            raise self.too_large()
        return self.dealing.deals()

    def magnitude(self) -> float:
        """The decimal logarithm of `deals`, which is quick to find for any deck."""
        return self.dealing.magnitude() if self.games is None else math.log10(self.games)

    def too_large(self) -> TooLargeError:
        """The refusal of a job that could never finish."""
        power = self.magnitude()
        count = (
            f"{self.deals():,}"
            if power < 70
            else f"about {10 ** (power % 1):.1f}e{math.floor(power)}"
        )
        if self.games is not None:
            return TooLargeError(f"a sample of {count} games could never finish: ask for fewer")
        return TooLargeError(
            f"a census of these {len(self.deck.cards):,} cards has {count} deals, which is too "
            f"many to count: use {self._sampler}, which answers the same questions from a sample"
        )
