"""What the atlas holds: its jobs, what each should cost, and the published figures beside them."""

import gzip
import json
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import pyanitsa as pn
from pyanitsa.cards.deck import as_deck

ROOT = Path(__file__).resolve().parent.parent
PUBLISHED = json.loads((ROOT / "tests/data/cases/published.json").read_text(encoding="utf-8"))

SMALL_DECKS = (8, 12, 16)
FULL_DECKS = (36, 52)
HUNTED_DECKS = (24, 32, 36, 52)
DECKS_FOR_FOUR = (12, 16)
SAMPLED_SEATS = (3, 4, 5, 6)
# `classic`, and the presets that differ from it chiefly with more seats.
TABLE_RULES = ("classic", "all_dispute", "any_tie", "neighbours", "in_order", "shedding")
TWENTY_RULES = ("classic", "war", "bataille", "bataille_sorted")
# The sizes that are left out would each take more than four core-hours.
DISTINCT_CARDS = {
    "bataille": (*range(2, 20), 21),
    "codeforces": (*range(2, 18), 19, 21),
    "classic": range(2, 17),
}
LUCKY_SEATS = (2, 3, 4, 6)
SHUFFLES = ("reshuffled", "mixed")
ACES_RULES = ("classic", "war")
HABITS = ("taker_first", "taker_last", "high_first", "low_first", "random")
LOOKAHEADS = ("lookahead", "lookahead:8:cards")
RIVALS = ("random", "taker_first", "high_first")  # of a lookahead
SOLVED_DECKS = (12, 16)
FREE_SEATS = {"one": (0,), "both": (0, 1)}
# `camicia` has a deck of its own.
CAMICIA_DECK = " ".join("0" * 28 + "123" * 4)
PRESETS = [name for name in pn.PRESETS if name != "camicia"]
WITHOUT_CHANCE = [name for name in PRESETS if not pn.PRESETS[name].has_chance]

# The counts that the sources lack and `comparison_tree.cpp` has also made.
CONFIRMED = [
    *(f"distinct-bataille-{cards}" for cards in (16, 19)),
    *(f"distinct-codeforces-{cards}" for cards in (16, 17, 19)),
]

# Rough costs in microseconds on one core. They order the jobs, and size the samples and hunts.
# A deal of a census: under the presets that do not merge, and merged.
UNMERGED = {"in_order": 0.02, "three_disputes": 0.02, "shedding": 0.8, "tactical": 0.01}
MERGED = 0.0005
FOUR_SEATS = 0.012
# A whole census of so many distinct cards. Smaller ones take less than the first.
DISTINCT = {13: 1e6, 14: 4e6, 15: 4e6, 16: 1e8, 17: 3e7, 18: 2.8e10, 19: 3e8, 21: 8e9}
# A sampled game of 52 cards. Smaller decks cost less by the square of their size.
SLOW_GAMES = {
    "in_order": 30,
    "three_disputes": 20,
    "shedding": 35,
    "covered_eights": 20,
    "botva": 6,
    "codingame": 40,
}
USUAL_GAME = 0.8
LUCKY_GAME = 2
# A game of 52 cards with a lookahead, and a deal's share of `perfect_play`.
LOOKAHEAD_GAME = {"lookahead": 150, "lookahead:8:cards": 2000}
SOLVED_DEAL = 1
# A step of a hunt for a long game, for each card of the deck squared.
LONG_STEP = 0.00045
# A step of a hunt for an endless deal, on any deck.
ENDLESS_STEP = 3

# The core-seconds of each hunt for a long game. Most go where the published record is the smallest
# multiple of the mean length.
LONG_HUNTS: dict[tuple[str, str], dict[int | str, float]] = {
    ("classic", "battles"): {24: 15, 32: 15, 36: 1600, 52: 2400},
    ("bataille", "battles"): {"22x1": 600, "24x1": 1000, "32x1": 500, "48x1": 1400, "64x1": 900},
    ("bataille", "cards"): {
        "6x4": 500,
        "7x4": 800,
        "8x4": 100,
        "9x4": 2000,
        "10x4": 800,
        "11x4": 2900,
        "12x4": 2900,
        "13x4": 100,
    },
    ("bataille_sorted", "cards"): {
        "6x4": 300,
        "7x4": 300,
        "8x4": 300,
        "9x4": 550,
        "10x4": 700,
        "11x4": 1000,
        "12x4": 550,
        "13x4": 300,
    },
    ("beggar_my_neighbour", "cards"): dict.fromkeys(HUNTED_DECKS, 10),
    ("camicia", "battles"): {40: 400},
}
# The steps of each hunt for an endless deal. It stops at its first, so only a failure uses all.
BRIEF: dict[int, float] = {24: 3.5e7, 32: 2e7, 36: 1.5e7, 52: 7.4e6}
ENDLESS_HUNTS = {
    "classic": BRIEF | {32: 6e8, 52: 3.2e8},
    "war": BRIEF | {52: 4.6e8},
    "bataille": BRIEF,
    "bataille_sorted": BRIEF | {32: 3.5e8},
    "botva": {24: 5.8e5, 32: 3.3e5, 36: 2.6e5, 52: 1.2e5},
    "beggar_my_neighbour": {24: 1.7e7, 32: 9.8e6, 36: 7.7e6, 52: 3.7e8},
    "camicia": {40: 1e8},
}
# An endless deal under these rules is no finding. Under `botva` they are common, and for penalty
# games Andorno and others (arXiv 2602.23406) build them on general decks.
KNOWN_ENDLESS = ("botva", "beggar_my_neighbour", "camicia")


@dataclass(frozen=True)
class Job:
    """A call of the library, and about how many core-seconds it takes."""

    name: str
    call: str
    arguments: dict[str, Any]
    cost: float

    @property
    def deck(self) -> pn.Deck:
        return as_deck(self.arguments["deck"])

    @property
    def deck_name(self) -> str:
        return "40" if self.arguments["deck"] == CAMICIA_DECK else str(self.arguments["deck"])

    def path(self, folder: Path) -> Path:
        return folder / f"{self.name}.json.gz"

    def load(self, folder: Path) -> dict[str, Any] | None:
        """The saved `to_dict()` of the result, if there is one."""
        path = self.path(folder)
        return json.loads(gzip.decompress(path.read_bytes())) if path.exists() else None

    def command(self) -> str:
        """The same call on the command line."""
        words = ["pyanitsa", self.call.replace("_", "-")]
        for name, value in self.arguments.items():
            if name == "strategies":
                words += [f"--strategy={seat}={strategy}" for seat, strategy in value.items()]
                continue
            if name == "rules" and isinstance(value, dict):
                words += [f"--{field}={choice}" for field, choice in value.items()]
                continue
            words.append(f"--{name.replace('_', '-')}")
            if name == "given":
                words += [f"{seat}:{','.join(cards)}" for seat, cards in value.items() if cards]
            elif name == "free":
                words.append(",".join(map(str, value)))
            else:
                words.append(str(value))
        return shlex.join(words)


def _census(name: str, deck: int | str, rules: str) -> Job:
    if isinstance(deck, int):
        cost = pn.count_deals(deck) * UNMERGED.get(rules, MERGED)
    else:
        cost = DISTINCT.get(len(as_deck(deck).cards), DISTINCT[13])
    return Job(name, "census", {"deck": deck, "rules": rules}, cost / 1e6)


def _census_for_four(deck: int, rules: str) -> Job:
    arguments = {"deck": deck, "rules": rules, "players": 4}
    cost = pn.count_deals(deck) * FOUR_SEATS / 1e6
    return Job(f"four-{deck}-{rules}", "census", arguments, cost)


def _sample(name: str, deck: int, rules: str, **more: Any) -> Job:
    games = 400_000 if rules in SLOW_GAMES else 4_000_000
    arguments = {"deck": deck, "rules": rules, "games": games, "seed": 1, **more}
    each = SLOW_GAMES.get(rules, USUAL_GAME) * (deck / 52) ** 2
    return Job(name, "simulate", arguments, games * each / 1e6)


def _with_luck(deck: int, winnings: str, players: int) -> Job:
    rules, games = {"winnings": winnings}, 1_000_000
    arguments = {"deck": deck, "rules": rules, "games": games, "seed": 1, "players": players}
    each = LUCKY_GAME * (deck / 52) ** 2
    return Job(f"luck-{winnings}-{deck}-{players}", "simulate", arguments, games * each / 1e6)


def match_name(deck: int, first: str, second: str) -> str:
    kind = "habits" if first in HABITS else "ahead"
    return f"{kind}-{deck}-{first}-{second}".replace(":", "_")


def _match(deck: int, first: str, second: str) -> Job:
    """A sample under `classic`, with these strategies in seats 0 and 1."""
    games = 4_000_000 if first in HABITS else 10_000
    arguments = {"deck": deck, "games": games, "seed": 1, "strategies": {0: first, 1: second}}
    each = LOOKAHEAD_GAME.get(first, USUAL_GAME) * (deck / 52) ** 2
    return Job(match_name(deck, first, second), "simulate", arguments, games * each / 1e6)


def _long_hunt(name: str, deck: int | str, rules: str, seconds: float, **more: Any) -> Job:
    """A hunt of about so many core-seconds, in steps, so that it can be repeated."""
    deck = CAMICIA_DECK if rules == "camicia" else deck
    each = LONG_STEP * len(as_deck(deck).cards) ** 2
    steps = int(float(f"{seconds * 1e6 / each:.1e}"))
    return Job(
        name, "hunt", {"deck": deck, "rules": rules, "steps": steps, "seed": 1, **more}, seconds
    )


def _endless_hunt(deck: int, rules: str, steps: float) -> Job:
    cards = CAMICIA_DECK if rules == "camicia" else deck
    arguments = {"deck": cards, "rules": rules, "steps": int(steps), "seed": 1, "target": "endless"}
    return Job(f"endless-{rules}-{deck}", "hunt", arguments, steps * ENDLESS_STEP / 1e6)


def _published_deal(rules: str, cards_played: int) -> str:
    rows = (row for row in PUBLISHED["games"] if row["rules"] == rules)
    deal = next(row["deal"] for row in rows if row["expect"].get("cards_played") == cards_played)
    return " / ".join(deal.split("/"))


def _jobs() -> Iterator[Job]:
    deck: int | str
    for rules in WITHOUT_CHANCE:
        yield from (_census(f"small-{deck}-{rules}", deck, rules) for deck in SMALL_DECKS)
    yield from (_census(f"twenty-{rules}", 20, rules) for rules in TWENTY_RULES)
    for rules, sizes in DISTINCT_CARDS.items():
        yield from (_census(f"distinct-{rules}-{n}", f"{n}x1", rules) for n in sizes)
    for deck in DECKS_FOR_FOUR:
        yield from (_census_for_four(deck, rules) for rules in WITHOUT_CHANCE)
    yield _census_for_four(20, "classic")
    for rules in TABLE_RULES:
        yield from (_sample(f"seats-{n}-{rules}", 36, rules, players=n) for n in SAMPLED_SEATS)
    for deck in FULL_DECKS:
        yield from (_sample(f"full-{deck}-{rules}", deck, rules) for rules in PRESETS)
    for winnings in SHUFFLES:
        for deck in HUNTED_DECKS:
            yield from (_with_luck(deck, winnings, players) for players in LUCKY_SEATS)
    for rules in ACES_RULES:
        for deck in FULL_DECKS:
            for aces in range(5):
                given = {0: ["A"] * aces, 1: ["A"] * (4 - aces)}
                yield _sample(f"aces-{rules}-{deck}-{aces}", deck, rules, given=given)

    yield from (_match(36, first, second) for first in HABITS for second in HABITS)
    for deck in FULL_DECKS:
        yield from (_match(deck, first, second) for first in LOOKAHEADS for second in RIVALS)
    for deck in SOLVED_DECKS:
        cost = pn.count_deals(deck) * SOLVED_DEAL / 1e6
        for who, free in FREE_SEATS.items():
            yield Job(f"perfect-{deck}-{who}", "perfect_play", {"deck": deck, "free": free}, cost)

    for (rules, unit), decks in LONG_HUNTS.items():
        for deck, seconds in decks.items():
            yield _long_hunt(f"longest-{rules}-{deck}", deck, rules, seconds, unit=unit)
    for deck, rules, record in ("8x4", "bataille", 5204), (52, "beggar_my_neighbour", 8344):
        start = _published_deal(rules, record)
        yield _long_hunt(f"longest-{rules}-from-record", deck, rules, 60, unit="cards", start=start)
    for rules, steps in ENDLESS_HUNTS.items():
        yield from (_endless_hunt(cards, rules, steps[cards]) for cards in steps)


JOBS = {job.name: job for job in _jobs()}


def matching(patterns: Sequence[str]) -> list[Job]:
    return [job for job in JOBS.values() if any(fnmatchcase(job.name, one) for one in patterns)]


def published_census(rules: str, deck: str) -> dict[str, Any] | None:
    rows = PUBLISHED["censuses"]
    return next((row for row in rows if (row["rules"], row["deck"]) == (rules, deck)), None)


def published_longest(rules: str, deck: pn.Deck, unit: str) -> tuple[int, str] | None:
    """The longest published game under the same rules and deck, and its source."""
    counter = {"cards": "cards_played"}.get(unit, unit)
    known = [
        (row["expect"][counter], row["source"])
        for row in _published_games(rules, deck)
        if counter in row["expect"]
    ]
    grid = "{}x{}".format(*_grid(deck))
    known += [
        (row["longest_known"][grid], row["source"])
        for row in PUBLISHED["records"]
        if (row["rules"], row["unit"]) == (rules, unit) and grid in row["longest_known"]
    ]
    return max(known, default=None)


def published_endless(rules: str, deck: pn.Deck) -> str | None:
    """The source of an endless deal under the same rules and deck."""
    games = _published_games(rules, deck)
    rows = [row for row in games if row["expect"].get("outcome") == "endless"]
    grid = "{}x{}".format(*_grid(deck))
    rows += [r for r in PUBLISHED["endless"] if r["rules"] == rules and grid in r.get("known", ())]
    return rows[0]["source"] if rows else None


def _published_games(rules: str, deck: pn.Deck) -> Iterator[dict[str, Any]]:
    for row in PUBLISHED["games"]:
        if row["rules"] == rules:
            cards = pn.Deck([card for pile in pn.Deal.parse(row["deal"]).piles for card in pile])
            # Penalty games are published without the ranks of their ordinary cards.
            has_ranks = isinstance(pn.PRESETS[rules], pn.Rules)
            if _grid(cards) == _grid(deck) if has_ranks else len(cards.cards) == len(deck.cards):
                yield row


def _grid(deck: pn.Deck) -> tuple[int, int]:
    ranks = len(set(deck.cards))
    return ranks, len(deck.cards) // ranks
