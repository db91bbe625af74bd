"""Deals written out in each notation and layout of `docs/input.md`."""

import json

import pyanitsa as pn

PENALTY_DECK = pn.Deck([0] * 36 + [11, 12, 13, 14] * 4)
DIGIT_DECK = pn.Deck([0] * 28 + [1, 2, 3] * 4)
TITLES = ["", "Friday's deals\n", "Test data\n\n", "Расклады за 2024 год\n", "Round 3\n=====\n"]


def _names(text, **more):
    return dict(zip(range(11, 15), text.split(), strict=True)) | {
        int(k[1:]): v for k, v in more.items()
    }


def _writer(names, gap=" ", suited="{rank}", suits=("",) * 4):
    """A function from a deal to the words of its piles. No suited card comes twice."""

    def words(deal):
        left = {}
        return [
            [
                suited.format(
                    rank=names.get(card, card), suit=next(left.setdefault(card, iter(suits * 9)))
                )
                for card in pile
            ]
            for pile in deal.piles
        ]

    return words, gap


_ENGLISH = _names("J Q K A")
_TEN = _names("J Q K A", _10="T")
_REAL = [36, 52, 24]
_WORDS = "two three four five six seven eight nine ten jack queen king ace"
# By name: the decks that it suits, how it spells a deal's cards, and what parts them.
NOTATIONS = {
    "numbers": ([*_REAL, "5x4", "20x1"], *_writer({})),
    "letters": (_REAL, *_writer(_ENGLISH)),
    "commas": (_REAL, *_writer(_TEN, ", ")),
    "semicolons": (_REAL, *_writer(_TEN, ";")),
    "floats": (_REAL, *_writer({}, suited="{rank}.0")),
    "English words": (_REAL, *_writer(dict(enumerate(_WORDS.split(), 2)))),
    "Russian": (_REAL, *_writer(_names("В Д К Т"), suited="{rank}{suit}", suits=tuple("пчбт"))),
    "French": (_REAL, *_writer(_names("V D R A"))),
    "German": (_REAL, *_writer(_names("Bube Dame König Ass"))),
    "suits after": (_REAL, *_writer(_TEN, suited="{rank}{suit}", suits=tuple("shdc"))),
    "suits before": (_REAL, *_writer(_ENGLISH, suited="{suit}{rank}", suits=tuple("♠♥♦♣"))),
    "suits in words": (
        [36],
        *_writer(_ENGLISH, ", ", "{rank} of {suit}", ("spades", "hearts", "diamonds", "clubs")),
    ),
    "a character a card": (_REAL, *_writer(_TEN, "")),
    "the same in lower case": (_REAL, *_writer(_names("j q k a", _10="t"), "")),
    "the same with 10": (_REAL, *_writer(_ENGLISH, "")),
    "dashes": ([PENALTY_DECK], *_writer(_ENGLISH | {0: "-"}, "", suits=("",) * 9)),
    "spaced dashes": ([PENALTY_DECK], *_writer(_ENGLISH | {0: "-"}, suits=("",) * 9)),
    "a digit a card": ([DIGIT_DECK], *_writer({}, "", suits=("",) * 9)),
}


def _each(form, between=""):
    return lambda deals, gap: between.join(
        form(number, [gap.join(pile) for pile in deal]) for number, deal in enumerate(deals, 1)
    )


def _labelled(labels, gap):
    return _each(
        lambda _, piles: "".join(f"{a}:{gap}{b}\n" for a, b in zip(labels, piles, strict=False))
    )


def _header(deals):
    return ",".join(["game", *(f"player{seat}" for seat in range(1, len(deals[0]) + 1))]) + "\n"


def _rows(deals, gap):
    row = _each(lambda number, piles: f"{number}," + ",".join(f'"{it}"' for it in piles) + "\n")
    return _header(deals) + row(deals, gap)


def _columns(deals, _):
    lines = [
        f"{number}," + ",".join("".join(pile[at : at + 1]) for pile in deal) + "\n"
        for number, deal in enumerate(deals, 1)
        for at in range(max(map(len, deal)))
    ]
    return _header(deals) + "".join(lines)


def _object(_, piles):
    return (
        json.dumps({f"player{n}": it for n, it in enumerate(piles, 1)}, ensure_ascii=False) + "\n"
    )


_PLAYERS = [f"Player {seat}" for seat in range(1, 7)]
LAYOUTS = {
    "slashes": _each(lambda _, piles: "/".join(piles) + "\n"),
    "bars": _each(lambda _, piles: " | ".join(piles) + "\n"),
    "vs": _each(lambda _, piles: " vs ".join(piles) + "\n"),
    "named deals": _each(lambda number, piles: f"Game {number}: {' / '.join(piles)}\n"),
    "piles": _each(lambda _, piles: "\n".join(piles) + "\n", "\n"),
    "headings": _each(lambda number, piles: f"Game {number}\n" + "\n".join(piles) + "\n"),
    "players": _labelled(_PLAYERS, " "),
    "names": _labelled(["Ann", "Ben", "Cy", "Dora", "Eve", "Fay"], " "),
    "blocks": _labelled(_PLAYERS, "\n"),
    "JSON": _each(_object),
    "rows": _rows,
    "columns": _columns,
}


def written(deals, notation, layout):
    _, words, gap = NOTATIONS[notation]
    return LAYOUTS[layout]([words(deal) for deal in deals], gap)
