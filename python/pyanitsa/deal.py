"""A deal, which is the piles that a game starts from; and a dealing, which says how to make one."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import accumulate, pairwise
from numbers import Number
from typing import Any, Literal, NamedTuple, Self, TypeAlias

from . import _core, notation
from .api_support import public
from .cards import (
    MAX_CARDS,
    MAX_SEATS,
    CardReader,
    CardsLike,
    Piles,
    as_cards,
    check_piles,
    check_seat_count,
    piles_text,
)
from .cards.frames import columns_of
from .cards.html import card_html, rows_html
from .checks import as_seed, at_most, boolean, choice, integer, is_frame, shown, warn
from .deck import Deck, DeckLike, arrangements, as_deck
from .errors import DealError
from .notation.reading import Reading
from .notation.textfile import Source, read_text
from .report.words import counted, listed, shortened

_Cards: TypeAlias = str | Sequence[int | str]
Sizes: TypeAlias = Sequence[int] | Literal["equal"] | None
Spelling: TypeAlias = Mapping[str, int | str] | None
Given: TypeAlias = Mapping[int, _Cards] | Sequence[_Cards] | None


@public
@dataclass(frozen=True, slots=True, init=False, repr=False)
class Deal:
    """Two or more piles, none empty.

    Attributes:
        piles: By seat, top card first. Each is given as text or as a sequence of cards.
    """

    piles: Piles

    def __init__(self, piles: Iterable[CardsLike]) -> None:
        if isinstance(piles, str):
            raise TypeError("Deal() takes a sequence of piles; for text, use Deal.parse()")
        _refuse_set(piles)
        items = at_most("a deal's piles", _piles_of(piles) if is_frame(piles) else piles, MAX_SEATS)
        if items and all(isinstance(item, Number) for item in items):
            raise TypeError(
                "this is one row of cards, not a sequence of piles; cut a row of sample_deals with "
                "Deal.from_pack(row, blocks=True), or deal a pack with Deal.from_pack(cards)"
            )
        check_seat_count(len(items))
        object.__setattr__(self, "piles", check_piles(_read(items)))

    @classmethod
    def parse(
        cls,
        text: str,
        *,
        layout: str | None = None,
        players: int | None = None,
        last_on_top: bool = False,
        spelling: Spelling = None,
        deck: DeckLike | None = None,
    ) -> Self:
        """Read one deal from `text` such as `"6 K 9 / A K 7"`, as `read_deals` reads a file.

        `layout`, `players`, `last_on_top`, `spelling` and `deck` mean the same as there.
        """
        if not isinstance(text, str):
            raise TypeError(f"Deal.parse() takes text, not {shown(text)}; for piles, use Deal()")
        reading = _reading(layout, players, last_on_top, spelling, deck)
        deals = notation.read(lambda: text, None, reading)
        if len(deals) > 1:
            raise DealError(f"the text holds {len(deals):,} deals, not one; use read_deals()")
        return cls._of(deals[0])

    @classmethod
    def from_pack(
        cls, cards: CardsLike, players: int = 2, *, blocks: bool = False, last_on_top: bool = False
    ) -> Self:
        """Deal a whole pack of `cards`, one at a time from seat 0.

        `blocks` cuts it into piles instead, as a row of `sample_deals` is cut. The first card
        that a seat gets is the top of its pile, or with `last_on_top` the bottom.
        """
        (pack,) = _read([cards])
        how = boolean("blocks", blocks), boolean("last_on_top", last_on_top)
        return cls._of(_dealt(pack, players, *how))

    @classmethod
    def random(
        cls, deck: DeckLike = 36, *, seed: int | None = None, players: int = 2, sizes: Sizes = None
    ) -> Self:
        """A shuffled deal: that of game 0 of `simulate` with this seed.

        Args:
            seed: Without one, each call gives another deal.
        """
        deck, piles, given = Dealing.of(deck, players, sizes, None)
        row = _core.shuffles(deck.cards, piles, given, as_seed(seed), 0, 1)[0].tolist()
        return cls._of(tuple(tuple(row[a:b]) for a, b in pairwise(accumulate(piles, initial=0))))

    @classmethod
    def _of(cls, piles: Piles) -> Self:
        """A deal of piles that have been checked already."""
        deal = object.__new__(cls)
        object.__setattr__(deal, "piles", piles)
        return deal

    def __str__(self) -> str:
        return piles_text(self.piles)

    def __repr__(self) -> str:
        return f"Deal({[list(pile) for pile in self.piles]})"

    def _repr_html_(self) -> str:
        piles = enumerate(pile.split() for pile in str(self).split("/"))
        rows = ((f"Seat {seat}", [*map(card_html, names)]) for seat, names in piles)
        return rows_html("A deal, top cards first", rows)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.piles,)


DealLike: TypeAlias = Deal | str | Iterable[CardsLike]


def as_deal(value: DealLike) -> Deal:
    if isinstance(value, Deal):
        return value
    return Deal.parse(value) if isinstance(value, str) else Deal(value)


@public
def read_deals(
    path: Source,
    *,
    layout: str | None = None,
    players: int | None = None,
    last_on_top: bool = False,
    spelling: Spelling = None,
    deck: DeckLike | None = None,
) -> list[Deal]:
    """The deals of a file, given by its `path` or already open.

    The layout is told from the content. Text with two readings is refused, and `layout` settles it:

        "lines"    one deal a line, with / or | between the piles
        "piles"    one pile a line, or a block of lines under each label
        "json"     JSON or JSON Lines
        "rows"     a table with one deal a row and one pile a cell
        "columns"  a table with one pile a column and one card a cell
        "counted"  the input of Codeforces 546C or CodinGame, where a count leads each pile
        "pack"     packs, parted by blank lines, each to be dealt a card at a time
        "decks"    one whole deck a line, to be cut into piles with its first cards to seat 0

    Args:
        players: How many piles each deal has. Packs and decks go to two seats unless it is given.
            Under `"piles"`, every so many piles are a deal.
        last_on_top: Of a pack or a deck, the last card that a seat gets is the top of its pile.
        spelling: The file's own names for ranks, such as `{"C": 0}`. They come ahead of ours.
        deck: Every deal must be all or part of this deck. Without it, a deal that looks like a
            usual deck with stray cards, or unlike most other deals, gives a warning.
    """
    reading = _reading(layout, players, last_on_top, spelling, deck)
    deals = notation.read(lambda: read_text(path, notation.MAX_BYTES), path, reading)
    return [Deal._of(piles) for piles in deals]


def _reading(
    layout: str | None, players: int | None, last_on_top: bool, spelling: Spelling, deck: Any
) -> Reading:
    """The state that a reader starts from, with the options checked."""
    reading = Reading(spelling)
    if layout is not None:
        reading.layout = choice("layout", layout, notation.LAYOUTS, error=DealError)
    if players is not None:
        reading.players = len(as_sizes(MAX_CARDS, players, None))
    if deck is not None:
        reading.deck = list(as_deck(deck).cards)
    if boolean("last_on_top", last_on_top) and layout not in ("pack", "decks"):
        raise DealError('last_on_top says how to deal a pack: add layout="pack"')
    seats = reading.players or 2
    reading.deal = lambda pack: _dealt(pack, seats, layout == "decks", last_on_top)
    return reading


def _dealt(pack: tuple[int, ...], players: int, blocks: bool, last_on_top: bool) -> Piles:
    sizes = as_sizes(len(pack), players, None)
    if blocks:
        piles = [pack[start:stop] for start, stop in pairwise(accumulate(sizes, initial=0))]
    else:
        piles = [pack[seat :: len(sizes)] for seat in range(len(sizes))]
    return tuple(pile[:: -1 if last_on_top else 1] for pile in piles)


def _piles_of(frame: Any) -> list[list[Any]]:
    """The columns of a frame, if their labels say that they are piles."""
    from .notation.labels import is_header, seat_number, seat_order

    names = tuple(map(str, frame.columns))
    are_letters = is_header(names) and names[0].isalpha()
    if not are_letters and any(seat_number(name) is None for name in names):
        raise DealError(
            f"a frame with the columns {shown(list(names))} may have a pile in each row or in each "
            "column; give frame.to_numpy() or frame.to_numpy().T, or keep only columns named "
            "player1, player2 and so on"
        )
    columns = columns_of(frame)
    return [columns[index] for index in seat_order(names)]


def _read(piles: Iterable[CardsLike]) -> Piles:
    reader = CardReader()
    read = []
    for pile in piles:
        _refuse_set(pile)
        read.append(reader.cards(pile))
    if repeated := reader.end_deal():
        warn(f"{repeated} appears twice; is that a typing slip?")
    return tuple(read)


def _refuse_set(values: object) -> None:
    if isinstance(values, Set):
        raise TypeError("a set has no order; give piles and their cards as lists")


class Dealing(NamedTuple):
    """How a deck is shared out: each seat's number of cards, and those that it is sure to get."""

    deck: Deck
    sizes: tuple[int, ...]
    given: Piles

    @classmethod
    def of(cls, deck: DeckLike, players: int, sizes: object, given: object) -> Self:
        deck = as_deck(deck)
        piles = as_sizes(len(deck), players, sizes)
        return cls(deck, piles, as_given(deck, piles, given))

    def deals(self) -> int:
        """How many arrangements of the deck there are, with the given cards where they belong."""
        return math.prod(map(arrangements, self._choices()))

    def magnitude(self) -> float:
        """The decimal logarithm of `deals`, which is quick to find for any deck."""
        return sum(
            math.lgamma(sum(copies) + 1) - sum(math.lgamma(count + 1) for count in copies)
            for copies in self._choices()
        ) / math.log(10)

    def in_words(self) -> str:
        sizes = self.sizes
        if len(set(sizes)) == 1:
            text = f"{len(sizes)} seats hold {counted(sizes[0], 'cards')} each."
        else:
            text = f"The piles are unequal: from seat 0, they hold {listed(sizes)} cards."
        if aside := len(self.deck.cards) - sum(sizes):
            text += f" {counted(aside, 'cards')} {'is' if aside == 1 else 'are'} set aside."
        for seat, cards in enumerate(self.given):
            if cards:
                names = piles_text([cards], self.deck.cards).split()
                text += f" Seat {seat} is given {shortened(names, 26)}."
        return text

    def _choices(self) -> list[list[int]]:
        """Multisets arranged independently: each seat's given cards and gaps, and the rest."""
        named = {card for cards in self.given for card in cards}
        rest = Counter(card for card in self.deck.cards if card not in named)
        seats = [
            [size - len(cards), *Counter(cards).values()]
            for size, cards in zip(self.sizes, self.given, strict=True)
        ]
        return [list(rest.values()), *seats]


def as_sizes(deck_size: int, players: object, sizes: object) -> tuple[int, ...]:
    """The size of each seat's pile.

    By default piles are as equal as can be, and earlier seats hold the extra cards; `"equal"` sets
    those aside. Listed sizes set the number of seats, unless `players` was changed from 2.
    """
    seats = integer("players", players, 2, error=DealError)
    check_seat_count(seats)
    if sizes is None or isinstance(sizes, str):
        each, extra = divmod(deck_size, seats)
        if sizes is not None:
            choice("sizes, unless it lists numbers,", sizes, ["equal"], error=DealError)
            extra = 0
        if each == 0:
            raise DealError(f"{seats} players need a card each, but the deck has {deck_size}")
        return tuple(each + (seat < extra) for seat in range(seats))

    items = at_most("sizes", sizes, MAX_SEATS, in_order=True)
    check_seat_count(len(items))
    piles = tuple(integer("a pile's size", size, 1, MAX_CARDS, error=DealError) for size in items)
    if len(piles) < 2:
        raise DealError(f"sizes={piles} must have a size for each of two or more seats")
    if seats not in (2, len(piles)):
        raise DealError(f"sizes={piles} is for {len(piles)} seats, but players={seats}")
    if sum(piles) > deck_size:
        raise DealError(f"sizes={piles} needs {sum(piles)} cards, but the deck has {deck_size}")
    return piles


def as_given(deck: Deck, sizes: Sequence[int], given: Any) -> Piles:
    """The cards promised to each seat, sorted, from a mapping by seat or a list of every seat's."""
    hands: dict[int, tuple[int, ...]] = {}
    for key, cards in _by_seat(given, len(sizes)).items():
        number = int(key) if isinstance(key, str) and key.isdecimal() and len(key) < 9 else key
        seat = integer("a seat in given", number, 0, len(sizes) - 1, error=DealError)
        if seat in hands:
            raise DealError(f"given names seat {seat} twice; list its cards together")
        hands[seat] = tuple(sorted(as_cards(cards)))
        if len(hands[seat]) > sizes[seat]:
            raise DealError(
                f"seat {seat} is given {len(hands[seat])} cards, but its pile has {sizes[seat]}; "
                "give fewer, or change sizes"
            )
    copies = Counter(deck.cards)
    free = [size - len(hands.get(seat, ())) for seat, size in enumerate(sizes)]
    for rank, named in Counter(card for hand in hands.values() for card in hand).items():
        name = piles_text([[rank]], copies)
        if not copies[rank]:
            raise DealError(f"given names {name}, a rank that the deck lacks")
        # A seat that is given some copies has no more, unless no other seat has room for them.
        places = [seat for seat, room in enumerate(free) if room]
        places = [seat for seat in places if rank not in hands.get(seat, ())] or places
        rest, is_all_dealt = copies[rank] - named, sum(sizes) == len(deck)
        if is_all_dealt and len(places) == 1 and 0 < rest <= free[places[0]]:
            hands[places[0]] = tuple(sorted(hands.get(places[0], ()) + (rank,) * rest))
            free[places[0]] -= rest
        elif rest:
            raise DealError(
                f"given names {named} of rank {name}, but the deck has {copies[rank]}; "
                "say which seat holds each of them, since the rest have no one pile to lie in"
            )
    return tuple(hands.get(seat, ()) for seat in range(len(sizes)))


def _by_seat(given: Any, seats: int) -> Mapping[Any, Any]:
    if given is None:
        return {}
    if isinstance(given, Mapping):
        return given
    if isinstance(given, list | tuple) and len(given) == seats:
        return dict(enumerate(given))
    raise TypeError(f"given must map seats to cards, such as {{0: 'A A A A'}}, not {shown(given)}")
