"""The state that every layout's reader shares."""

from collections.abc import Iterable, Iterator

from ..cards import CardReader, Piles, check_piles

Pile = tuple[int, ...]


class Reading(CardReader):
    """The deals read so far, and the line that an error would be about."""

    def __init__(self) -> None:
        super().__init__()
        self.line = 0
        self.dash_line = 0  # the first on which a dash was read as a card
        self.deals: list[Piles] = []
        self.doubts: dict[str, tuple[int, str]] = {}  # the first warning of each kind, and its line

    def note_dash(self) -> None:
        self.dash_line = self.dash_line or self.line

    def doubt(self, kind: str, message: str) -> None:
        self.doubts.setdefault(kind, (self.line, message))

    def each(self, lines: Iterable[str]) -> Iterator[str]:
        """The lines, keeping count."""
        for self.line, text in enumerate(lines, 1):
            yield text

    def add(self, piles: Iterable[Pile], line: int | None = None) -> None:
        """Close a deal. `line` is where it began, if that is not the current line."""
        piles = tuple(piles)
        current, self.line = self.line, line or self.line
        self.deals.append(check_piles(piles))
        if card := self.end_deal():
            self.doubt("repeat", f"{card} appears twice in one deal; is that a typing slip?")
        self.line = current
