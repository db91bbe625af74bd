"""Text that reads as cards, and as something else too.

Headers, row numbers, counts, dates and separators can all be spelt like cards. What gives them away
is their place: they stand apart from the cards, or follow a pattern that shuffled cards do not.
Such text is refused unless the user has named its layout.
"""

import re
from collections.abc import Iterator
from itertools import chain, groupby, islice, pairwise
from typing import NoReturn

from ..cards.spelling import is_one_card
from ..checks import shown
from ..errors import DealError
from . import counted
from .labels import HEADING, is_header, split_label
from .plain import PACK, has_piles, parts_of
from .reading import Reading

Block = list[tuple[int, str]]  # the numbers and texts of lines with no blank one between

_SAMPLE = 1000  # lines in which patterns are sought
_DELIMITERS = ";\t,"
_GAP = r"[\s,;]+"
_FIRST_NUMBER = re.compile(r"([0-9]{1,9})(?:\.0)?( *+[,;\t]? *+(?:- +)?)(?<=\W)(\w.*)")
_EMPTY_CELL = re.compile(r"[^\s,;/|:] *([,;\t]) *\1[ ,;\t]*[^\s,;/|]")
_DATE = re.compile(r"(?<![\d/])(?:\d\d?/){1,2}(?:19|20)\d\d(?![\d/])|\b(?:19|20)\d\d/\d\d?/\d\d?\b")
_SHORT_DATE = re.compile(r"\d\d?/\d\d?/\d\d|0\d/\d\d|\d\d/0\d")
_NAMED_PICTURE = re.compile(r"\b[JQKA]\b", re.IGNORECASE)


def check_lines(lines: list[str], reading: Reading) -> None:
    """Before text is read as a deal on each line."""
    rows = [row for block in _blocks(lines) for row in block if has_piles(row[1])]
    if not rows:
        return
    unlike_dates = any(not _SHORT_DATE.fullmatch(line) for _, line in rows)
    dated = [row for row in rows if unlike_dates and _SHORT_DATE.fullmatch(row[1])]
    years = (row for row in enumerate(lines, 1) if "/20" in row[1] or "/19" in row[1])
    for row in chain(dated, (row for row in chain(rows, years) if _DATE.search(row[1]))):
        _refuse(reading, row, "may have a date", "put # before it", "lines")
    deals = [parts_of(line) for _, line in rows]
    firsts, seconds = [deal[0].strip() for deal in deals], [_words(deal[1]) for deal in deals]
    evens_out = all(len(_words(a)) == len(b) + 1 for a, b in zip(firsts, seconds, strict=True))
    if all(map(str.isdigit, firsts)):  # the number may have a cell of its own
        is_numbered = len(rows) > 1 and _counts_up(firsts) and min(map(len, seconds)) > 1
        is_numbered = is_numbered and min(map(len, deals)) > 2
    else:
        is_numbered = _is_numbered(firsts, [line for _, line in rows], evens_out)
    if is_numbered:
        _refuse(reading, rows[0], "may start with its number", "write 1: before a deal", "lines")


def check_piles(lines: list[str], reading: Reading) -> None:
    """Before text is read as a pile on each line."""
    if counted.fits(lines):
        raise DealError(
            "the numbers fit a judge's input, where counts lead the cards; "
            'choose layout="counted" (--layout counted), or layout="piles" if they are all cards'
        )
    blocks = list(_blocks(lines))
    if not blocks or split_label(blocks[0][0][1])[0] is not None:
        return
    rows = [row for block in blocks for row in block]
    _check_separators(rows, reading)
    if len(rows) > 2 and all(is_one_card(line) for _, line in rows):
        raise DealError(
            "every line has one card, so it is unclear where a pile starts; put a label such as "
            f'"Player 1:" above each, or choose layout="piles" if each card is a pile; {PACK}'
        )
    for block in blocks:
        if len(block) > 1:
            _check_counts(block, reading)
    _check_table(blocks[0], reading)


def check_cells(raw: list[str], lines: list[str], reading: Reading) -> None:
    """Refuse an empty cell among the cards, unless its whole column is empty.

    `raw` is the same `lines`, before the padding at their ends was removed.
    """
    text = "\n".join(lines)
    for delimiter in _DELIMITERS:
        if delimiter not in text:
            continue
        is_padded = delimiter != "\t" and any(line[:1] == delimiter for line in raw)
        if not (is_padded or 2 * delimiter in text or f"{delimiter} {delimiter}" in text):
            continue
        rows = [
            (number, raw[number - 1]) for number, line in enumerate(lines, 1) if delimiter in line
        ]
        filled = [_filled_cells(line, delimiter) for _, line in rows]
        used = set().union(*filled)
        for row, cells in zip(rows, filled, strict=True):
            start = min(cells) if delimiter == "\t" else 0  # a tab may indent
            gaps = set(range(start, max(cells))) - cells
            if gaps & used or (gaps and len(rows) == 1 and _EMPTY_CELL.search(row[1])):
                layout = "lines" if has_piles(row[1]) else "piles"
                _refuse(reading, row, "has an empty cell", "a card may be missing", layout)


def check_cards(lines: list[str], layout: str, reading: Reading) -> None:
    """After text has been read: cards that a person is unlikely to have meant."""
    if reading.dash_line:
        _check_dashes(lines, layout, reading)
    if reading.deals and all(len(p) == 1 and 99 < p[0] < 65_535 for d in reading.deals for p in d):
        row = next((n, line) for n, line in enumerate(lines, 1) if re.search(r"\d{3}", line))
        doubt = "may have one card in a pile, or one in each digit"
        if (layout == "lines" and re.search(" [/|] ", row[1])) or split_label(row[1])[0]:
            reading.line = row[0]
            reading.doubt("digits", f"{shown(row[1])} {doubt}; it is read as one in a pile")
        else:
            _refuse(reading, row, doubt, "put spaces between cards", layout)


def may_have_piles(line: str) -> bool:
    """Whether some cards of a line are parted in another way than the rest."""
    return any(_cells_of_several(line, d) for d in _DELIMITERS) or _has_one_odd_gap(line)


def _refuse(reading: Reading, row: tuple[int, str], doubt: str, way: str, layout: str) -> NoReturn:
    reading.line, line = row
    raise DealError(
        f'{shown(line.strip())} {doubt}; {way}, or choose layout="{layout}" to read it as it stands'
    )


def _blocks(lines: list[str]) -> Iterator[Block]:
    filled = ((n, line) for n, line in enumerate(lines, 1) if line and not HEADING.fullmatch(line))
    for _, block in groupby(enumerate(islice(filled, _SAMPLE)), lambda it: it[1][0] - it[0]):
        yield [row for _, row in block]


def _words(text: str) -> list[str]:
    return text.replace(",", " ").replace(";", " ").split()


def _filled_cells(line: str, delimiter: str) -> set[int]:
    return {at for at, cell in enumerate(line.split(delimiter)) if cell.strip(' "')} or {0}


def _counts_up(words: list[str]) -> bool:
    """Whether these are 0, 1, 2, ... or 1, 2, 3, ..."""
    return any(words == [str(n + first) for n in range(len(words))] for first in (0, 1))


def _is_numbered(piles: list[str], lines: list[str], evens_out: bool) -> bool:
    """Whether the first card of each of these piles looks like the number of its line."""
    matches = [match for pile in piles if (match := _FIRST_NUMBER.fullmatch(pile))]
    if len(matches) < len(piles):
        return False
    numbers = [match[1] for match in matches]
    # Elsewhere in its line, cards are parted in some other way.
    own_gaps = [match[2].strip(" ") or match[2][:3] for match in matches]
    others = [
        {gap.strip(" ") or gap[:3] for gap in re.findall(rf"(?<=\w){_GAP}(?=\w)", line[m.end(2) :])}
        for m, line in zip(matches, lines, strict=True)
    ]
    gaps = set().union(*others)
    if gaps and not gaps & set(own_gaps) and " " not in own_gaps:
        return _counts_up(numbers) or "  " not in own_gaps
    if len(piles) < 2 or not _counts_up(numbers):
        return False
    # No pack has both a 1 and a J. A sorted pack, dealt round, counts up in every column.
    seconds = [(_words(match[3]) or [""])[0] for match in matches]
    is_sorted = all(a.isdecimal() and b == str(int(a[:9]) + 1) for a, b in pairwise(seconds))
    by_chance = len(piles) < 3 or is_sorted
    return evens_out or not by_chance or any(map(_NAMED_PICTURE.search, lines))


def _cells_of_several(line: str, delimiter: str) -> int:
    """How many cells hold several cards, if the delimiter parts the line at all."""
    cells = [cell.strip() for cell in line.split(delimiter)]
    several = (len(_words(cell)) > 1 and not is_one_card(cell) for cell in cells)
    return sum(several) if len(cells) > 1 else 0


def _has_one_odd_gap(line: str) -> bool:
    """Whether one wide space, dash, v or VS stands between cards."""
    gaps = re.findall(r"(?<=\S)(?: +(?:-+|v|V[Ss]) +| {3,})(?=\S)", line)
    return len(gaps) == 1 and len(line.split()) > 2 and "-" not in line.replace(gaps[0], "")


def _check_separators(rows: Block, reading: Reading) -> None:
    for number, line in rows:
        if any(_cells_of_several(line, delimiter) > 1 for delimiter in _DELIMITERS):
            reading.line = number
            raise DealError(
                f"{shown(line)} may be one pile, or a table's row with a pile in each "
                'cell; choose layout="piles" or layout="rows"'
            )
    if all(_has_one_odd_gap(line) for _, line in rows):
        _refuse(reading, rows[0], "may be two piles", "part piles with /", "piles")


def _check_counts(block: Block, reading: Reading) -> None:
    head, *rest = cells = [_words(line) for _, line in block]
    sizes = [str(len(words)) for words in rest]
    above = len(rest) > 1 and (
        (len(head) == 1 and head[0].isdigit() and min(map(len, rest)) > 1)
        or (head in (sizes, [str(len(rest)), sizes[0]]) and sizes[0] != "2")
    )
    before = all(len(words) > 2 and words[0] == str(len(words) - 1) for words in cells)
    if above or before:
        doubt = "may be a count or a number, and not cards" if above else "may start with a count"
        _refuse(reading, block[0], doubt, "remove it", "piles")


def _check_table(block: Block, reading: Reading) -> None:
    """Piles may run down the columns, under a header or beside row numbers; or rows be packs."""
    lines = [line for _, line in block]
    head, *rest = [_words(line) for line in lines]
    if not rest:
        return
    width, delimited = len(head), any(delimiter in lines[0] for delimiter in _DELIMITERS)
    is_grid = width > 1 and all(len(words) <= width + 1 for words in rest)
    is_tall = is_grid and len(block) > width == len(rest[0])
    columns = 'choose layout="columns" if each column is a pile'
    if is_grid and is_header(head):
        indexed = len(rest) > 1 and _counts_up([words[0] for words in rest])
        likely = head[0] == "0" or delimited or len(rest) > width
        if (
            (indexed and len(rest[0]) > width)
            or not head[0].isdigit()
            or (len(rest) > 1 and likely)
        ):
            _refuse(reading, block[0], "may be a table's header", columns, "piles")
    if _is_numbered(lines, lines, evens_out=False):
        _refuse(reading, block[0], "may start with its number", "remove the numbers", "piles")
    if is_tall and delimited:
        _refuse(reading, block[0], "starts more lines than it has cards", columns, "piles")
    if is_tall and len(block) > 4:
        reading.line = block[0][0]
        reading.doubt("tall", f'each line is read as a pile; {columns}, or else layout="piles"')
    alike = width >= 8 and all(sorted(words) == sorted(head) for words in rest)
    if alike and (len(block) > 4 or (len(block) > 2 and len(set(head)) < width)):
        way = "for whole decks, one a row, use play_many(numpy.loadtxt(...))"
        _refuse(reading, block[0], "has the same cards as each line below", way, "piles")


def _check_dashes(lines: list[str], layout: str, reading: Reading) -> None:
    """A dash is the ordinary card of a penalty game, where most cards are ordinary.

    A few dashes among numbers are more likely rules, bullets, separators or empty cells.
    """
    cards = [card for deal in reading.deals for pile in deal for card in pile]
    if not any(0 < card < 11 for card in cards):
        return
    row = reading.dash_line, lines[reading.dash_line - 1]
    if 2 * cards.count(0) < len(cards) or not row[1].strip("- ,;\t"):
        _refuse(reading, row, "has dashes that may be decoration", "remove them", layout)
