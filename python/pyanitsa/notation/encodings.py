"""Which one-byte encoding a text is in, when it is not UTF-8 and does not say."""

import re

from ..cards.spelling import SUIT_WORDS, is_card
from .labels import DEAL_WORD, SEAT_WORD

ENCODINGS = ("cp1251", "cp1252", "koi8-r", "cp866")  # among equals, the first wins

_WORD_WITH_HIGH_BYTE = re.compile(rb"(?<![0-9A-Za-z])[0-9A-Za-z]*[\x80-\xff][0-9A-Za-z\x80-\xff]*")
_KEYWORD = re.compile(f"{SEAT_WORD}|{DEAL_WORD}")
_SAMPLE = 1 << 20  # bytes, from the first that is not ASCII


def likeliest(data: bytes | bytearray) -> str:
    """The encoding under which the most words are ones that we know."""
    first = re.search(rb"[\x80-\xff]", data)
    start = max(first.start() - 100, 0) if first else 0
    words = set(_WORD_WITH_HIGH_BYTE.findall(bytes(data[start : start + _SAMPLE])))

    def known(encoding: str) -> int:
        texts = (word.decode(encoding, errors="replace").lower() for word in words)
        return sum(
            len(text)
            for text in texts
            if is_card(text) or text in SUIT_WORDS or _KEYWORD.match(text)
        )

    return max(ENCODINGS, key=known)
