"""The page of results: what the atlas holds and its sources lack."""

from collections.abc import Iterator
from pathlib import Path

import plan
import pyanitsa as pn
from page import Page, table

INTRODUCTION = """\
# Results

This page lists what pyanitsa has found that is **not in these sources**, so that you can check it
and cite it. Others may have found the same things elsewhere.

- Jean-Paul Delahaye and Philippe Mathieu's programs and records, `cristal-smac/bataille` on GitHub
- `legrosbuffle/bataille_cpp` (Courbet), `zlonka/bataille_pls567` and
  `OrygnsCode/endless-games-of-war`, on GitHub
- `matthewmayer/beggarmypython`, on GitHub, which has the deals of Casella, Nessler and Paulhus
- The sequences A400411 and A400868 of the OEIS

`python atlas/build.py` writes this page from the same saved results as the [atlas](atlas.md).

## The rules

Two players hold equal piles, or the first has one card more. Both lay their top card, and the
higher card takes the table. After equal cards, both lay some cards face down and then another
face up. Who cannot lay a card loses. The taker puts the table under the pile, in the order below.

| Name | Face down | The lowest rank beats the highest | Picking up |
|---|--:|---|---|
| `classic` | 1 | yes | Pair by pair as they were laid, the taker's card first |
| `war` | 1 | no | The same |
| `bataille` | 0 | no | Pair by pair from the last, the taker's card first |
| `bataille_sorted` | 0 | no | From the highest card to the lowest |
| `codeforces` | 0 | no | Pair by pair as they were laid, the taker's card last |

A deck of 36 cards is 6 to A in four suits, and `6x4` is six ranks in four suits. Piles are written
top card first. [Rules](rules.md) has the rest, and `beggar_my_neighbour`."""


def text(atlas: Page) -> str:
    checks: list[str] = []
    blocks = [INTRODUCTION, *_endless(atlas, checks), *_longest(atlas, checks), *_counts(atlas)]
    checker = Path(__file__).with_name("check.py").read_text(encoding="utf-8")
    blocks += [
        "## The deals, and a check that needs no library",
        "Above each deal is the command that finds it.",
        f"```python\n{checker}\n\n" + "\n".join(checks) + "```",
    ]
    return "\n\n".join(blocks) + "\n"


def _check(job: plan.Job, deal: pn.Deal, expected: str) -> str:
    rules = job.arguments["rules"]
    call = "beggar(deal)" if rules == "beggar_my_neighbour" else f'play(deal, "{rules}")'
    return f'# {job.command()}\ndeal = "{deal}"\nassert {call}{expected}\n'


def _endless(atlas: Page, checks: list[str]) -> Iterator[str]:
    rows = []
    for job, found in atlas.hunts("endless-*"):
        rules = job.arguments["rules"]
        is_built = found is not None and found["method"] in ("words", "stacking", "pieces")
        if found and is_built and rules != "botva" and not plan.published_endless(rules, job.deck):
            game, cards = found["game"], str(job.arguments["deck"])
            cycle = f"{game['cycle_start']:,}", f"{game['cycle_length']:,}"
            rows.append([f"`{rules}`", cards, *cycle])
            checks.append(_check(job, pn.Deal(found["deal"]), ' == "endless"'))
    yield "## Deals that never end"
    yield (
        "Delahaye and Mathieu have asked since 1995 whether 52 cards have an endless deal, under "
        "`bataille` and under `bataille_sorted`. The deals here were [built](loops.md), and the "
        "reference replays each. They are listed at the end of this page. The "
        "[atlas](atlas.md#endless-deals) has the searches that failed."
    )
    yield table(["Rules", "Cards", "Battles before the loop", "In the loop"], rows)


def _longest(atlas: Page, checks: list[str]) -> Iterator[str]:
    rows = []
    for job, found in atlas.hunts("longest-*"):
        rules, unit = job.arguments["rules"], job.arguments["unit"]
        record = plan.published_longest(rules, job.deck, unit)
        if found and record and (length := found["length"]) > record[0]:
            deck, lengths = str(job.arguments["deck"]), (f"{length:,}", f"{record[0]:,}")
            rows.append([f"`{rules}`", deck, unit, *lengths])
            checks.append(_check(job, pn.Deal(found["deal"]), f'["{unit}"] == {length}'))
    yield "## Games longer than the sources' records"
    yield "Cards are counted for both players together. Longer games may exist."
    yield table(["Rules", "Deck", "Unit", "Found", "The sources' best"], rows)


def _counts(atlas: Page) -> Iterator[str]:
    rows = []
    for name, second_method in plan.CONFIRMED.items():
        if name in atlas.saved:
            job, tally = plan.JOBS[name], pn.Tally.from_dict(atlas.saved[name])
            counts = [f"{count:,}" for count in (tally.deals, tally.endless, max(tally.lengths))]
            named = f"`{job.arguments['rules']}`", str(job.arguments["deck"])
            rows.append([*named, *counts, second_method])
    if not rows:
        return
    yield "## Exact counts"
    yield (
        "The sources lack the longest game, or the number of endless deals, of each of these. "
        "Lengths are in battles. The atlas has further counts, which only pyanitsa has made."
    )
    yield table(["Rules", "Deck", "Deals", "Endless", "Longest", "Confirmed by"], rows)
    yield "\n".join(["```bash", *(plan.JOBS[name].command() for name in plan.CONFIRMED), "```"])
