"""Piles written with one character for each card, as in `8TK4A3` or `02001/00310`.

`234` alone is a number. It is three cards only if the text has a pile that can be nothing else.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

_NO_LETTER = "-0123456789"
# Where 0 is the ordinary card, a dash has no other work than to part the piles.
_DASH_BETWEEN_DIGITS = r"(?m)^(?=.*0)(?!(?:19|20)\d\d-)([0-9]{3,}+) *+- *+([0-9]{3,}+)$"
_NO_NUMBER = r"0[0-9]{2,}|[0-9]*-[0-9]*-[-0-9]*"
_DATE = r"\d{1,4}-\d\d?-\d{1,4}|\d\d?/\d\d?/\d\d(?:\d\d)?"
_PICTURES = ("11", "12", "13", "14")
_MANY_DIGITS = 8  # two numbers as long as this are piles


class Unspaced:
    """Finds such piles in one text, and puts spaces between their cards."""

    def __init__(self, spelling: Mapping[str, int]) -> None:
        self.in_use = self._has_letters = False
        self._spelling = spelling
        self._own = "".join(name for name in spelling if len(name) == 1)
        self._pile, self._card = _patterns(self._own, 10 in spelling.values())

    def notice(self, texts: Iterable[str]) -> None:
        """Look among some lines or cells for a pile that can be nothing but run together."""
        words = [word for _, word in self._pile.findall(_parted("\n".join(texts)))]
        words = [word for word in words if word.lower() not in self._spelling]
        self._has_letters = any(
            (len(word) > 2 or not set(self._own).isdisjoint(word.lower()))
            and word.strip(_NO_LETTER)
            and self._cards(word)
            for word in words
        )
        self.in_use = (
            self._has_letters
            or any(re.fullmatch(_NO_NUMBER, it) and not re.fullmatch(_DATE, it) for it in words)
            or sum(len(word) >= _MANY_DIGITS and word.isdigit() for word in words) > 1
        )

    def spaced(self, text: str) -> str:
        """A line or a cell, with spaces between the cards of each pile."""
        if not self.in_use or (len(text) < 12 and re.fullmatch(_DATE, text)):
            return text
        return self._pile.sub(self._spaced, _parted(text))

    def is_nearly_pile(self, word: str) -> bool:
        """Whether a word is such a pile, but for one sign that is mistyped or unknown to us."""
        is_prose = len(word) < 7 and word.isalpha() and (word.islower() or word.istitle())
        is_deck = re.fullmatch("[1-9][0-9]?x[1-9]", word)
        strangers = set(word.lower()).difference(_NO_LETTER, "tjqka", self._own)
        return self.in_use and len(word) > 2 and len(strangers) <= (not (is_prose or is_deck))

    def _cards(self, word: str) -> list[str]:
        cards = self._card.findall(word)
        return cards if "".join(cards) == word else []

    def _spaced(self, match: re.Match[str]) -> str:
        before, word = match.groups()
        if word.lower() in self._spelling or (self._has_letters and word in _PICTURES):
            return match[0]
        cards = self._cards(word) if self._has_letters else []
        return str(before + " ".join(cards or ([word] if word.strip(_NO_LETTER) else word)))


@lru_cache(maxsize=16)
def _patterns(own: str, has_own_ten: bool) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """For a whole pile with what leads it, and for one card. `own` has a text's own letters."""
    letters = "TJQKAtjqka" + re.escape(own + own.upper())
    before, after = r"(?:^|[/|:=]| vs)[ \t]*+", r"[ \t]*+(?:$|[/|])| ++vs "
    # Among our letters, 1 and 0 come only as a ten.
    card = f"{'' if has_own_ten else '10|'}[-{0 if own else 2}-9{letters}]"
    return re.compile(f"(?m)({before})([-0-9{letters}]{{2,}}+)(?={after})"), re.compile(card)


def _parted(text: str) -> str:
    return re.sub(_DASH_BETWEEN_DIGITS, r"\1/\2", text) if "0" in text and "-" in text else text
