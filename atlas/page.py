"""The atlas as Markdown, from the saved results alone."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import plan
import pyanitsa as pn
from pyanitsa.views.words import percent, with_error

MISSING = "*not computed*"

INTRODUCTION = """\
# Atlas

Look up a figure here before you compute it: exact counts, large samples, and the longest and
endless games found, under the [presets](rules.md). There are two seats, unless a table says more.
`python atlas/build.py` writes this page from `atlas/results/`, so change the script, not the page.

Under each table are the command that computes all its rows anew, and the `pyanitsa` command
behind one of them. `python atlas/build.py --list` gives that command for every row. Each saved
file is the command's `--json` output, gzipped. Means and longest games leave out the games that
do not end, and each ± is one standard error."""


class Page:
    def __init__(self, folder: Path) -> None:
        loaded = {name: job.load(folder) for name, job in plan.JOBS.items()}
        self.saved = {name: fields for name, fields in loaded.items() if fields is not None}

    def text(self) -> str:
        blocks = [INTRODUCTION]
        if missing := len(plan.JOBS) - len(self.saved):
            blocks.append(
                f"**{missing} of the {len(plan.JOBS)} results are missing**, "
                f"and are marked {MISSING}. `python atlas/build.py --compute` adds them."
            )
        sections = self.small, self.twenty, self.distinct, self.tactical, self.full, self.more_seats
        for section in (*sections, self.luck, self.aces, self.skill, self.longest, self.endless):
            blocks += section()
        return "\n\n".join(blocks) + "\n"

    def small(self) -> Iterator[str]:
        yield "## Every deal of a small deck"
        yield (
            "The decks are the top ranks in four suits, and lengths are in battles. Presets that "
            "differ only with more seats, or in ranks that a deck lacks, have equal rows."
        )
        for deck in plan.SMALL_DECKS:
            yield f"### {deck} cards: {pn.count_deals(deck):,} deals"
            rows = [(f"`{rules}`", f"small-{deck}-{rules}") for rules in plan.WITHOUT_CHANCE]
            yield from self._tallies(["Rules", *_COUNTED], rows, _counted, f"small-{deck}-*")

    def twenty(self) -> Iterator[str]:
        yield f"### 20 cards: {pn.count_deals(20):,} deals"
        rows = [(f"`{rules}`", f"twenty-{rules}") for rules in plan.TWENTY_RULES]
        yield from self._tallies(["Rules", *_COUNTED], rows, _counted, "twenty-*")
        yield from self._witnesses(name for _, name in rows)

    def distinct(self) -> Iterator[str]:
        yield "## Distinct cards"
        yield (
            "No two cards tie. Seat 0 holds the odd card, and lengths are in battles. The tables "
            "skip some sizes, because an [even deck costs far more]"
            "(comparison-tree.md#the-six-and-the-cost) than the odd deck above it: 18 cards take "
            "about eight core-hours."
        )
        for rules, sizes in plan.DISTINCT_CARDS.items():
            yield f"### `{rules}`"
            header = ["Cards", "Deals", "Endless", "Share", "Mean", "Longest"]
            if known := plan.published_census(rules, "2x1"):
                yield f"The published figures are from {known['source']}."
                header += ["Published endless", "Published longest"]
            rows = [(str(n), f"distinct-{rules}-{n}") for n in sizes]
            yield from self._tallies(header, rows, _distinct, f"distinct-{rules}-*")
            yield from self._witnesses(f"distinct-{rules}-{n}" for n in sizes if n > 14)

    def tactical(self) -> Iterator[str]:
        yield "## One pass, over every deal of a full deck"
        yield (
            "A game of `tactical` is its [first pass](first-pass.md), so "
            "`pyanitsa first-pass --deck 36 --rules tactical` counts it exactly."
        )
        rows = []
        for deck in plan.FULL_DECKS:
            found = pn.first_pass(deck, "tactical")
            wins = sum(deals for it, deals in found.counts.items() if it.won_0 > it.won_1)
            counts = {"Each seat wins": wins, "Draws": found.deals - 2 * wins}
            rows += [
                [str(deck), it, f"{n:,}", f"{n / found.deals:.4%}"] for it, n in counts.items()
            ]
        yield table(["Cards", "Outcome", "Deals", "Share"], rows)

    def full(self) -> Iterator[str]:
        yield "## Full decks, sampled"
        yield (
            "Every sample has seed 1, so the presets play the same deals. Lengths are in battles. "
            "A count of 0 in *n* games puts the chance below about 3 in *n*, with 95% confidence."
        )
        header = ["Rules", "Games", "Seat 0 wins", "Seat 1 wins", "Draws", "Endless", "Unfinished"]
        for deck in plan.FULL_DECKS:
            yield f"### {deck} cards"
            rows = [(f"`{rules}`", f"full-{deck}-{rules}") for rules in plan.PRESETS]
            yield from self._tallies([*header, "Mean", "Longest"], rows, _sampled, f"full-{deck}-*")

    def more_seats(self) -> Iterator[str]:
        yield "## More than two seats"
        yield "Wins are listed by seat, from seat 0 on. Lengths are in battles."
        header = ["Rules", "Wins", *_COUNTED[2:]]
        for deck in (*plan.DECKS_FOR_FOUR, 20):
            yield f"### Four seats, {deck} cards: {pn.count_deals(deck):,} deals"
            jobs = plan.matching([f"four-{deck}-*"])
            rows = [(f"`{job.arguments['rules']}`", job.name) for job in jobs]
            yield from self._tallies(header, rows, _counted_by_seat, f"four-{deck}-*")
        yield from self._witnesses(["four-20-classic"])
        yield "### 36 cards, sampled"
        yield "Five seats cannot have equal piles, so seat 0 holds the odd card."
        header = ["Rules", "Seats", "Games", "Seat 0 wins", "The last seat wins", "Draws"]
        rows = [(f"`{job.arguments['rules']}`", job.name) for job in plan.matching(["seats-*"])]
        header += ["Endless", "Unfinished", "Mean", "Longest"]
        yield from self._tallies(header, rows, _sampled_by_seats, "seats-*")

    def luck(self) -> Iterator[str]:
        yield "## The length of the game with luck"
        yield "Mean battles in a million games, under `classic` with shuffled winnings."

        def mean(name: str) -> str:
            fields = self.saved.get(name)
            return str(pn.Tally.from_dict(fields).mean_length) if fields else MISSING

        rows = [
            [f"`{it}`", str(deck), *(mean(f"luck-{it}-{deck}-{n}") for n in plan.LUCKY_SEATS)]
            for it in plan.SHUFFLES
            for deck in plan.HUNTED_DECKS
        ]
        yield table(["Winnings", "Cards", *(f"{n} seats" for n in plan.LUCKY_SEATS)], rows)
        yield _commands("luck-*")

    def aces(self) -> Iterator[str]:
        yield "## The chance of winning, by aces"
        yield (
            "Seat 0's share of wins when it is dealt so many aces. The lowest rank beats an ace "
            "under `classic`, and nothing does under `war`."
        )
        rows = [
            [f"`{rules}`", str(deck), *(self._wins(f"aces-{rules}-{deck}-{n}") for n in range(5))]
            for rules in plan.ACES_RULES
            for deck in plan.FULL_DECKS
        ]
        yield table(["Rules", "Cards", "No ace", "1 ace", "2 aces", "3 aces", "4 aces"], rows)
        yield _commands("aces-*")

    def skill(self) -> Iterator[str]:
        yield "## Skill"
        yield (
            "Seat 0's share of wins under `classic`, when each seat picks up by a "
            "[strategy](strategies.md). The row is seat 0's, and the column seat 1's."
        )

        def matches(deck: int, first: str, rivals: Sequence[str]) -> list[str]:
            return [f"`{first}`", *(self._wins(plan.match_name(deck, first, it)) for it in rivals)]

        yield "### Fixed habits, on 36 cards"
        rows = [matches(36, first, plan.HABITS) for first in plan.HABITS]
        yield table(["Seat 0", *(f"`{it}`" for it in plan.HABITS)], rows)
        yield _commands("habits-*")
        yield "### Looking ahead"
        yield (
            "`lookahead` sees the order in which the other seat picks up. `lookahead:8:cards` sees "
            "only which cards it takes, and imagines eight games."
        )
        rows = [
            [str(deck), *matches(deck, first, plan.RIVALS)]
            for first in plan.LOOKAHEADS
            for deck in plan.FULL_DECKS
        ]
        yield table(["Cards", "Seat 0", *(f"`{it}`" for it in plan.RIVALS)], rows)
        yield _commands("ahead-*")
        yield from self._perfect_play()

    def _perfect_play(self) -> Iterator[str]:
        yield "### Perfect play"
        yield (
            "The deals in which a seat can force a win, if both see every card. A seat that does "
            "not choose puts its own card first."
        )
        rows = []
        for job in plan.matching(["perfect-*"]):
            cells = [MISSING]
            if fields := self.saved.get(job.name):
                counts = *fields["wins"], fields["neither"]
                cells = [f"{n:,} ({percent(n, fields['deals'], 3)})" for n in counts]
            who = "Both seats" if len(job.arguments["free"]) == 2 else "Seat 0"
            rows.append([str(len(job.deck)), who, *cells])
        yield table(["Cards", "Who chooses", "Seat 0 wins", "Seat 1 wins", "Neither"], rows)
        yield _commands("perfect-*")

    def longest(self) -> Iterator[str]:
        yield "## The longest games found"
        yield (
            "These come from [`hunt`](hunt.md), so longer games may exist. Cards are counted for "
            "both seats together. A length is in **bold** where it passes the source's record for "
            "the same rules and deck; others may have passed that record too. A hunt *from the "
            "record* starts from the source's own deal, and plays it backwards."
        )
        rows = []
        for job, fields in self.hunts("longest-*"):
            rules, unit = job.arguments["rules"], job.arguments["unit"]
            record, source = plan.published_longest(rules, job.deck, unit) or (None, "")
            found = MISSING if fields is None else "none"
            if fields and (length := fields["length"]) is not None:
                found = f"**{length:,}**" if record and length > record else f"{length:,}"
            deck = job.deck_name + ", from the record" * ("start" in job.arguments)
            known = f"{record:,}" if record else ""
            rows.append([f"`{rules}`", deck, unit, _steps(fields), found, known, source])
        yield table(["Rules", "Deck", "Unit", "Shuffles", "Found", "Published", "Source"], rows)
        yield _commands("longest-*")
        yield from self._deals("longest-*")

    def endless(self) -> Iterator[str]:
        yield "## Endless deals"
        yield (
            "Each hunt [builds loops](loops.md) and shuffles, and stops at its first endless deal. "
            "One may exist where it met none. Andorno and others (arXiv 2602.23406) also build "
            "loops of beggar-my-neighbour for general decks."
        )
        rows, failures = [], []
        for job, fields in self.hunts("endless-*"):
            named = [f"`{job.arguments['rules']}`", job.deck_name]
            found = [MISSING if fields is None else "none", ""]
            if fields and (game := fields["game"]):
                cycle = f"{game['cycle_length']:,} battles, after {game['cycle_start']:,}"
                found = [cycle, fields["method"]]
            elif fields:
                searched = "; ".join([f"{fields['steps']:,} shuffles", *fields["searched"]])
                failures.append(f"- {named[0]}, {named[1]} cards: {searched}.")
            source = plan.published_endless(job.arguments["rules"], job.deck) or ""
            rows.append([*named, *found, source])
        yield table(["Rules", "Deck", "Cycle found", "Found by", "One is published in"], rows)
        if failures:
            yield "What was searched where none was found:"
            yield "\n".join(failures)
        yield _commands("endless-*")
        yield from self._deals("endless-*")

    def _wins(self, name: str) -> str:
        fields = self.saved.get(name)
        return _share(pn.Tally.from_dict(fields), "win", 0) if fields else MISSING

    def _tallies(
        self,
        header: Sequence[str],
        rows: Iterable[tuple[str, str]],
        cells: Callable[[pn.Tally, plan.Job], list[str]],
        pattern: str,
    ) -> Iterator[str]:
        """A table with a row for each label and job."""
        body = [
            [label, *cells(pn.Tally.from_dict(self.saved[name]), plan.JOBS[name])]
            if name in self.saved
            else [label, MISSING]
            for label, name in rows
        ]
        yield table(header, body)
        yield _commands(pattern)

    def _witnesses(self, names: Iterable[str]) -> Iterator[str]:
        lines = []
        for name in filter(self.saved.__contains__, names):
            tally = pn.Tally.from_dict(self.saved[name])
            if tally.longest:
                lines.append(f"# {name}: a longest game\n{tally.longest.deal}")
            if tally.endless_deal:
                lines.append(f"# {name}: an endless deal\n{tally.endless_deal}")
        yield from _listed(lines)

    def hunts(self, pattern: str) -> list[tuple[plan.Job, dict[str, Any] | None]]:
        return [(job, self.saved.get(job.name)) for job in plan.matching([pattern])]

    def _deals(self, pattern: str) -> Iterator[str]:
        lines = [
            f"# {job.name}\n{pn.Deal(fields['deal'])}"
            for job, fields in self.hunts(pattern)
            if fields and fields["deal"]
        ]
        yield from _listed(lines)


_COUNTED = ["Seat 0 wins", "Seat 1 wins", "Draws", "Endless", "Endless share", "Mean", "Longest"]


def _counted(tally: pn.Tally, _: plan.Job) -> list[str]:
    counts = [f"{count:,}" for count in (*tally.wins, tally.draws, tally.endless)]
    return [*counts, percent(tally.endless, tally.deals, 4), *_lengths(tally)]


def _counted_by_seat(tally: pn.Tally, job: plan.Job) -> list[str]:
    wins = [f"{count:,}" for count in tally.wins]
    cell = f"{wins[0]} each" if len(set(wins)) == 1 else "; ".join(wins)
    return [cell, *_counted(tally, job)[len(wins) :]]


def _distinct(tally: pn.Tally, job: plan.Job) -> list[str]:
    cells = [f"{tally.deals:,}", f"{tally.endless:,}", percent(tally.endless, tally.deals)]
    row = plan.published_census(job.arguments["rules"], job.arguments["deck"])
    expect = row["expect"] if row else {}
    known = [f"{expect[name]:,}" for name in ("endless", "longest") if name in expect]
    return [*cells, *_lengths(tally), *known]


def _sampled(tally: pn.Tally, _: plan.Job) -> list[str]:
    wins = [_share(tally, "win", seat) for seat in (0, len(tally.wins) - 1)]
    counts = [f"{count:,}" for count in (tally.draws, tally.endless, tally.unfinished)]
    return [f"{tally.deals:,}", *wins, *counts, *_lengths(tally)]


def _sampled_by_seats(tally: pn.Tally, job: plan.Job) -> list[str]:
    return [str(len(tally.wins)), *_sampled(tally, job)]


def _share(tally: pn.Tally, event: str, seat: int) -> str:
    chance = tally.chance(event, seat)
    if not 0 < chance < 1:
        return f"{'all' if chance else 'none'} of {tally.deals:,}"
    return with_error(100 * chance, 100 * chance.error, "%")


def _lengths(tally: pn.Tally) -> list[str]:
    if tally.longest is None:
        return ["", ""]
    mean = tally.mean_length
    return [f"{mean:,.2f}" if tally.exact else str(mean), f"{tally.longest.length:,}"]


def _listed(deals: Sequence[str]) -> Iterator[str]:
    if deals:
        yield "The deals, top card first:"
        yield "\n".join(["```text", *deals, "```"])


def _steps(fields: dict[str, Any] | None) -> str:
    return f"{fields['steps']:,}" if fields else ""


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    is_text = (
        "Rules",
        "Winnings",
        "Outcome",
        "Seat 0",
        "Who chooses",
        "Deck",
        "Unit",
        "Source",
        "One is published in",
        "Found by",
    )
    rule = ["---" if name in is_text else "--:" for name in header]
    padded = ([*row, *[""] * (len(header) - len(row))] for row in (header, rule, *rows))
    return "\n".join(f"| {' | '.join(row)} |" for row in padded)


def _commands(pattern: str) -> str:
    example = plan.matching([pattern])[0].command()
    return f"```bash\npython atlas/build.py --again --compute '{pattern}'\n{example}\n```"
