"""Piles written with one character for each card, as in `8TK4A3` or `02001/00310`.

`234` alone is a number. It is three cards only if the text has a pile that can be nothing else.
"""

import re
from itertools import islice

from ..cards.spelling import is_card

_SAMPLE = 1000
_RUN = r"[-0-9TJQKAtjqka]+"
_LINE_OF_RUNS = re.compile(rf"([^:]*: *)?({_RUN}(?: *[/|] *{_RUN})*)")
# Where 0 is the ordinary card, a dash has no other work than to part the piles.
_DASH_BETWEEN_DIGITS = re.compile(r"(?=.*0)(?!(?:19|20)\d\d-)[0-9]{3,} *- *[0-9]{3,}")
_WITH_LETTERS = re.compile(r"(?:10|[-2-9TJQKA])+", re.IGNORECASE)
_WITHOUT_LETTERS = re.compile(r"0[0-9]{2,}|[0-9]*-[0-9]*-[-0-9]*")
_DATE = re.compile(r"\d{1,4}-\d\d?-\d{1,4}")
_PICTURES_ONLY = re.compile(r"[-JQKA]+", re.IGNORECASE)


def spread(lines: list[str]) -> None:
    """Put spaces between the cards of such piles, if there is one among the first lines."""
    first = filter(None, map(_runs, islice(filter(None, lines), _SAMPLE)))
    if any(sure for *_, sure in first):
        for index, line in enumerate(lines):
            if found := _runs(line):
                lines[index] = found[0] + " / ".join(map(_spaced, found[1]))


def _runs(line: str) -> tuple[str, list[str], bool] | None:
    """A line's label and piles, if they may be runs; and whether they must be."""
    if _DASH_BETWEEN_DIGITS.fullmatch(line):
        return "", line.replace(" ", "").split("-"), True
    match = _LINE_OF_RUNS.fullmatch(line)
    piles = re.split(" *[/|] *", match[2]) if match else []
    if match and any(len(pile) > 2 or not is_card(pile) for pile in piles):
        return match[1] or "", piles, any(map(_is_surely_a_run, piles))
    return None


def _is_surely_a_run(word: str) -> bool:
    if _WITHOUT_LETTERS.fullmatch(word):
        return not _DATE.fullmatch(word)
    is_signed_number = word.lstrip("-").isdigit()
    return (
        len(word) > 2
        and not is_signed_number
        and bool(_WITH_LETTERS.fullmatch(word))
        and (any(map(str.isalpha, word)))
    )


def _spaced(word: str) -> str:
    if _PICTURES_ONLY.fullmatch(word) or _DATE.fullmatch(word):
        return word
    if not any(map(str.isalpha, word)):
        return " ".join(word)
    # Among letters, 1 and 0 come only as a ten. Any other word is left to be refused.
    return " ".join(re.findall("10|.", word)) if _WITH_LETTERS.fullmatch(word) else word
