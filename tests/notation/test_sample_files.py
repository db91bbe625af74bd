"""A sample file in each layout, saved again as Windows, spreadsheets and editors save it."""

import csv
import io

import pyanitsa as pn
import pytest
from paths import DATA
from pyanitsa.rules.files import load_rules

SAMPLES = DATA / "samples"
DEALS = [
    pn.Deal([[6, 10, 11], [12, 13, 14]]),
    pn.Deal([[7, 8], [9, 9]]),
    pn.Deal([[8, 14, 6], [10, 7]]),
]
TABLES = {"rows.csv": 3, "rows.tsv": 3, "games.csv": 3, "columns.csv": 1}
COUNTED = {"codeforces.txt": 1, "codingame.txt": 1}
OTHERS = [
    "lines.txt",
    "russian.txt",
    "piles.txt",
    "labels.txt",
    "blocks.txt",
    "deals.json",
    "deals.jsonl",
]
FILES = TABLES | COUNTED | dict.fromkeys(OTHERS, 3)  # how many of the deals each holds

SAVED = {
    "clean": str.encode,
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-le"),
    "UTF-16 big-endian": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Windows-1251": lambda text: f"# Пьяница\n{text}".encode("cp1251"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "CRCRLF": lambda text: text.replace("\n", "\r\r\n").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "DOS end of file": lambda text: f"{text}\x1a".encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "empty lines around": lambda text: f"\n \n{text}\n\n".encode(),
    "code fence": lambda text: f"```text\n{text}```\n".encode(),
}
EDITED = {
    "upper case": str.upper,
    "lower case": str.lower,
    "title": lambda text: f"Friday's deals\n\n{text}",
    "Russian title": lambda text: f"Расклады за 2024 год\n{text}",
    "comments": lambda text: f'# "first\n{text.replace(chr(10), "  # seen" + chr(10))}# last',
}
TABLE_EDITS = {
    "as it is": lambda table: table,
    "columns reversed": lambda table: [row[::-1] for row in table],
    "an index": lambda table: [[index or "", *row] for index, row in enumerate(table)],
    "empty columns": lambda table: [["", *row, "", ""] for row in table],
    "a padded title": lambda table: [["My deals", ""], ["", ""], *table, ["", ""]],
    "padded cells": lambda table: [[f" {cell} " for cell in row] for row in table],
}

pytestmark = pytest.mark.filterwarnings("error")


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


def check(name, data):
    layout = "counted" if name in COUNTED else None
    assert pn.read_deals(io.BytesIO(data), layout=layout) == DEALS[: FILES[name]]


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("way", SAVED)
def test_saved_another_way(name, way):
    check(name, SAVED[way](sample(name)))


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("edit", EDITED)
def test_edited(name, edit):
    check(name, EDITED[edit](sample(name)).encode())


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("edit", TABLE_EDITS)
def test_saved_by_a_spreadsheet(name, edit):
    table = list(csv.reader(sample(name).splitlines(), delimiter="\t" if "tsv" in name else ","))
    for delimiter in ",;\t":
        for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_ALL):
            text = io.StringIO()
            writer = csv.writer(text, delimiter=delimiter, quoting=quoting)
            writer.writerows(TABLE_EDITS[edit](table))
            check(name, text.getvalue().encode())


@pytest.mark.parametrize("name", ["rules.toml", "rules.json"])
@pytest.mark.parametrize("way", SAVED)
def test_rules_saved_another_way(name, way):
    assert load_rules(io.BytesIO(SAVED[way](sample(name)))) == pn.Rules(
        face_down=3, takes="weakest", first_stands=True, covered=(8, 13), score_after=1000
    )
