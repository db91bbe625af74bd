"""Plain piles from text and files, as people write them. `docs/input.md` lists the layouts."""

import sys
from collections.abc import Callable
from typing import TypeAlias

from ..cards import Piles
from ..checks import choice, warn
from ..errors import DealError, TooLargeError
from .reading import Pile, Reading
from .textfile import Source, TextError, place, read_text, split_lines

LAYOUTS = ("lines", "piles", "json", "rows", "columns", "counted", "pack")
MAX_BYTES = 2**31

Dealer: TypeAlias = Callable[[Pile], Piles] | None  # deals a pack, under that layout alone


def read_file(source: Source, layout: str | None, deal: Dealer = None) -> list[Piles]:
    return _read(lambda: read_text(source, MAX_BYTES), source, layout, deal)


def parse(text: str, layout: str | None, deal: Dealer = None) -> list[Piles]:
    return _read(lambda: text, None, layout, deal)


def is_one_pile(text: str) -> bool:
    from . import detect

    return detect.is_one_pile(split_lines(text))


def _read(
    text: Callable[[], str], source: Source | None, layout: str | None, deal: Dealer
) -> list[Piles]:
    from .detect import read_lines  # its patterns are compiled only if text is read

    if layout is not None:
        choice("layout", layout, LAYOUTS, error=DealError)
    reading = Reading()
    try:
        read_lines(split_lines(text()), layout, reading, deal)
    except TextError as error:
        raise DealError(f"{place(source, error.line)}{error}") from None
    except (DealError, TooLargeError) as error:
        raise type(error)(f"{place(source, reading.line)}{error}") from None
    if not reading.deals:
        raise DealError(f"{place(source, 0)}there are no cards; expected a deal such as 6 K / A 7")
    for line, message in reading.doubts.values():
        warn(f"{place(source, line)}{message}")
    return reading.deals


def __getattr__(name: str) -> object:
    """Pickles of 0.1.0 look here for `read_deals`."""
    if name != "read_deals":
        raise AttributeError(name)
    return getattr(sys.modules["pyanitsa"], name)
