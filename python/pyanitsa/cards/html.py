"""Cards as a notebook shows them. The styles are inline, since a notebook may strip any others."""

from collections.abc import Iterable

MOST_SHOWN = 120  # cards in one row

_CARD = (
    "display:inline-block;min-width:1.5em;margin:1px;padding:.45em .15em;text-align:center;"
    "font:600 1em sans-serif;border:1px solid #888;border-radius:.25em;"
)
_FACES = {True: "background:#fff;color:#111", False: "background:#35538f;color:#dde6f7"}


def card_html(name: str, face_up: bool = True) -> str:
    """`name` is one of our own, so it needs no escaping."""
    note = "" if face_up else ' title="face down"'
    return f'<span style="{_CARD}{_FACES[face_up]}"{note}>{name}</span>'


def rows_html(caption: str, rows: Iterable[tuple[str, list[str]]]) -> str:
    """A table with a label and some cards in each row."""
    cell = 'style="text-align:left"'
    body = "".join(
        f'<tr><th style="white-space:nowrap">{label}</th><td {cell}>{"".join(cards[:MOST_SHOWN])}'
        f"{f' and {len(cards) - MOST_SHOWN:,} more' * (len(cards) > MOST_SHOWN)}</td></tr>"
        for label, cards in rows
    )
    return f"<table><caption {cell}>{caption}</caption>{body}</table>"
