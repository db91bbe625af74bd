"""Which layout a text is in. Where two fit, the text is refused and the choice is the user's."""

import re
from itertools import islice

from ..cards.spelling import is_card
from ..checks import shown
from ..errors import DealError
from . import counted, json_deals, plain, table
from .labels import HEADING, is_title, seat_number, split_label, uncommented, undated
from .reading import Reading
from .textfile import MAX_LINE, long_line

_MAX_TITLES = 10
_QUOTED_CARDS = re.compile(r'"[^\s",;]+"(?:[\s,;]+"[^\s",;]+")+')


def read_lines(lines: list[str], layout: str | None, reading: Reading) -> None:
    """Read every deal. Lines that have been dealt with are blanked, so numbers stay true."""
    head = list(islice((i for i, line in enumerate(lines) if _content(line)), _MAX_TITLES + 1))
    if not head:
        return
    titles = _count_titles([_content(lines[i]) for i in head])
    first = head[titles]

    if layout == "json" or (layout is None and _content(lines[first])[0] in "[{"):
        lines[:first] = [""] * first
        json_deals.read(lines, reading)
        return
    if max(map(len, lines)) > MAX_LINE:
        reading.line = next(i for i, line in enumerate(lines, 1) if len(line) > MAX_LINE)
        raise long_line()
    if layout in (None, "rows", "columns") and (found := table.read(lines, first, layout, reading)):
        if layout is None:
            _refuse_stray_dashes(lines, found, reading)
        return

    above = [(i, line) for i, line in enumerate(lines[:first]) if line.strip()]
    lines[:] = [""] * first + [_content(line) for line in lines[first:]]
    if layout is None:
        _read_untold(lines, first, above, reading)
    else:
        readers = {"lines": plain.read_deals, "piles": plain.read_piles, "counted": counted.read}
        readers[layout](lines, reading)


def is_one_pile(lines: list[str]) -> bool:
    """Whether a text is bare cards, with nothing that any layout reads as parting piles."""
    first, *others = [content for line in lines if (content := _content(line))] or [""]
    return not (others or plain.has_piles(first) or first[:1] in "[{" or split_label(first)[0])


def _content(line: str) -> str:
    """A line without its comment, or the padding and quotes that a spreadsheet adds."""
    line = uncommented(line).replace('""', "").strip().strip(",; \t")
    if line[:1] == '"' == line[-1:] and (line.count('"') == 2 or _QUOTED_CARDS.fullmatch(line)):
        return line.replace('"', "").strip()
    return line


def _count_titles(head: list[str]) -> int:
    """How many of the first lines are above the data. The last is never counted."""
    for index, line in enumerate(head[:-1]):
        if line[0] == "{" or re.match(r'\[\s*([\[{"]|$)', line):
            return index
        if HEADING.fullmatch(line):
            continue
        if not is_title(line):
            return index
        label, rest = split_label(undated(line))
        if label and _names_a_pile(label, rest, head[index + 1 :]):
            return index
    return len(head) - 1


def _names_a_pile(label: str, rest: str, below: list[str]) -> bool:
    """Whether a line with a colon is like `Alice: 6 7`, rather than a title like `My deals:`."""
    if seat_number(label) is not None:
        return True
    labels = [split_label(line)[0] for line in below if not plain.has_piles(line)]
    named = [other for other in labels if other is not None]
    if any(seat_number(other) is not None for other in named):
        return labels[0] is None and not is_title(below[0])
    if rest.strip():
        has_cards = any(map(is_card, rest.replace(",", " ").split())) and not is_title(rest)
        return bool(named) or (has_cards and not plain.has_piles(below[0]))
    # A block may be longer than the lines in view.
    return bool(named) or (len(labels) == _MAX_TITLES and table.is_one_card(below[0]))


def _read_untold(
    lines: list[str], first: int, above: list[tuple[int, str]], reading: Reading
) -> None:
    has_piles = any(map(plain.has_piles, lines))
    if above:
        reading.line = above[-1][0] + 1
        table.refuse_unknown_header(above[-1][1], lines[first])
    reading.line = first + 1
    if has_piles:
        plain.read_deals(lines, reading)
    else:
        _refuse_other_readings(lines, first)
        plain.read_piles(lines, reading)
    _refuse_stray_dashes(lines, "lines" if has_piles else "piles", reading)


def _refuse_other_readings(lines: list[str], first: int) -> None:
    """Refuse text that could be one pile a line, and could as well be something else."""
    if counted.fits(lines):
        raise DealError(
            "the numbers fit a judge's input, where a count leads each pile; "
            'choose layout="counted" (--layout counted), or layout="piles" if they are all cards'
        )
    if split_label(lines[first])[0] is not None:
        return
    for delimiter in ",;\t":
        cells = [cell.strip() for cell in lines[first].split(delimiter)]
        if sum(" " in cell and not table.is_one_card(cell) for cell in cells) > 1:
            raise DealError(
                f"{shown(lines[first])} may be one pile, or a table's row with a pile in each "
                'cell; choose layout="piles" or layout="rows"'
            )
    filled = [line for line in lines if line]
    if len(filled) > 2 and all(map(table.is_one_card, filled)):
        raise DealError(
            "every line has one card, so it is unclear where a pile starts; put a label such as "
            '"Player 1:" above each, or choose layout="piles" if each card is a pile'
        )


def _refuse_stray_dashes(lines: list[str], layout: str, reading: Reading) -> None:
    """A dash is a penalty game's ordinary card, but among numbers it may be a rule or a bullet."""
    dashed = [(number, line) for number, line in enumerate(lines, 1) if "-" in line]
    stray = [(n, line) for n, line in dashed if len(line) > 2 and not line.strip("- ,;\t")]
    if len(dashed) > 1 and all(line[:2] == "- " and "-" not in line[2:] for _, line in dashed):
        stray = dashed
    if stray and any(0 < card < 11 for deal in reading.deals for pile in deal for card in pile):
        reading.line, line = stray[0]
        raise DealError(
            f"the dashes in {shown(line)} may be ordinary cards or only decoration; "
            f'remove them, or choose layout="{layout}" if they are cards'
        )
