"""Plain text: one deal a line, one pile a line, a block of lines under each label, or packs."""

import re
from collections.abc import Callable, Iterable

from ..cards import MAX_SEATS, Piles, check_card_count, check_seat_count
from ..checks import shown
from ..errors import DealError, TooLargeError
from .labels import HEADING, NUMBERED_WORD, seat_number, seat_order, split_label, unlisted
from .reading import Pile, Reading

PACK = 'if it is a pack to be dealt, choose layout="pack" (--layout pack)'

# Not "VS", which is the French jack of spades.
_VERSUS = re.compile(r" (?:vs|(?i:vs\.|versus|против|contre|gegen)) ")


def has_piles(line: str) -> bool:
    return "/" in line or "|" in line or _VERSUS.search(line) is not None


def parts_of(line: str) -> list[str]:
    """The text of each pile of a deal on one line."""
    parted = line.replace("|", "/")
    return parted.split("/", MAX_SEATS) if "/" in parted else _VERSUS.split(line, MAX_SEATS)


def read_deals(lines: list[str], reading: Reading) -> None:
    for line in reading.each(lines):
        if line and not HEADING.fullmatch(line):
            reading.add(piles_of(line, reading))


def piles_of(line: str, reading: Reading) -> list[Pile]:
    """The piles of a deal on one line. The deal may have a label, and so may each pile."""
    parts = parts_of(line)
    check_seat_count(len(parts))
    if len(parts) == 1:
        reading.cards(line)
        raise DealError(f"{shown(line)} is one pile; expected a deal, with / between its piles")
    if ":" in line:
        labels, rests = zip(*[split_label(part.strip()) for part in parts], strict=True)
        order = range(len(parts)) if None in labels else seat_order(labels)
        parts = [rests[index] for index in order]
    if "[" in line or "(" in line:
        parts = [unlisted(part) for part in parts]
    return [reading.cards(part) for part in parts]


def read_piles(lines: list[str], reading: Reading) -> None:
    deal = _OpenDeal(reading)
    after_blank = False
    for line in reading.each(lines):
        if HEADING.fullmatch(line):
            deal.close()
        elif line:
            label, rest = split_label(line)
            if deal.ends_before(label, after_blank):
                deal.close()
            deal.take(label, rest)
        after_blank = not line
    deal.close()


def read_packs(
    lines: list[str], blank: Iterable[bool], reading: Reading, deal: Callable[[Pile], Piles]
) -> None:
    """Each pack runs up to a heading, or a line that was `blank` before it lost its comment."""
    pack: list[int] = []
    first_line = 0
    for line, is_blank in zip(reading.each([*lines, ""]), [*blank, True], strict=True):
        if line and not HEADING.fullmatch(line):
            first_line = first_line if pack else reading.line
            pack += reading.cards(unlisted(split_label(line)[1]))
            check_card_count(len(pack))
        elif pack and (line or is_blank):
            reading.line = first_line
            reading.add(deal(tuple(pack)))
            pack = []


class _OpenDeal:
    """A deal that is being read, line by line."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.piles: list[list[int]] = []
        self.labels: list[str] = []
        self.in_block = False
        self.first_line = 0

    def ends_before(self, label: str | None, after_blank: bool) -> bool:
        if label is None:
            return after_blank and not self.in_block
        if label.lower() in map(str.lower, self.labels):
            return True
        if self.labels and (number := seat_number(label)) is not None:
            return number in map(seat_number, self.labels)
        return after_blank and not self.in_block and len(self.piles) > 1

    def take(self, label: str | None, text: str) -> None:
        cards = self.reading.cards(unlisted(text) if text[-1:] in "])" else text)
        if label is None and self.in_block:
            self.piles[-1] += cards
        else:
            self._start_pile(label, text)
            self.piles.append(list(cards))
            self.in_block = not cards
        check_card_count(sum(map(len, self.piles)))

    def _start_pile(self, label: str | None, text: str) -> None:
        if not self.piles:
            self.first_line = self.reading.line
        elif (label is None) == bool(self.labels):
            raise DealError(
                f"{shown(label or text)} is in a deal where some lines have a label and some do "
                "not; label every pile, and let one that runs over start below its label"
            )
        if len(self.piles) == MAX_SEATS:
            raise TooLargeError(
                f"there are more than {MAX_SEATS} piles, the most seats in a game; put a blank "
                f"line between deals; {PACK}"
            )
        if label is not None:
            self.labels.append(label)

    def close(self) -> None:
        if not self.piles:
            return
        current, self.reading.line = self.reading.line, self.first_line
        if len(self.piles) == 1:
            raise DealError(
                "this deal has only one pile; part piles with /, or put each on its own line "
                f"with no blank line between, since a blank line ends a deal; {PACK}"
            )
        order = seat_order(tuple(self.labels)) if self.labels else range(len(self.piles))
        for label in self.labels:
            if NUMBERED_WORD.fullmatch(label.rstrip("0123456789 #№")):
                raise DealError(
                    f"{shown(label)} does not name a player; put # before its line, or / between "
                    "its piles if it is a deal"
                )
        self.reading.add(tuple(self.piles[index]) for index in order)
        self.reading.line = current
        self.piles, self.labels, self.in_block = [], [], False
