"""How soon `hunt` finds known records, and whether it beats `simulate` in the same time."""

import os
import statistics
import time
from functools import partial
from itertools import permutations
from unittest import mock

import pyanitsa as pn
import pytest
from pools import dask, processes

SEEDS = range(10)
SECONDS = 2


@pytest.mark.parametrize(("deck", "cards", "allowed"), [("4x4", 384, 1), ("5x4", 1124, 60)])
def test_the_true_longest_game(note, deck, cards, allowed):
    def time_to_find(seed):
        """Hunts of doubling length, of which only the last is counted."""
        for seconds in (allowed / 2**halvings for halvings in range(10, -1, -1)):
            found = pn.hunt(deck, "bataille", unit="cards", seconds=seconds, seed=seed)
            if found.length == cards:
                return found.seconds
        return float("inf")

    times = [time_to_find(seed) for seed in SEEDS]
    note(
        "hunt",
        f"bataille on {deck}, {cards // 2} cards a player: "
        f"median {statistics.median(times):.3f} s, "
        f"slowest of {len(times)} seeds {max(times):.3f} s (target: {allowed} s)",
    )
    assert max(times) < float("inf")


@pytest.mark.parametrize("deck", [36, 52])
def test_against_simulate(note, deck):
    trial, began = 10**6, time.perf_counter()
    pn.simulate(deck, games=trial, seed=0, progress=False)
    games = round(trial * SECONDS / (time.perf_counter() - began))
    hunted, sampled = [], []
    for seed in SEEDS:
        sample = pn.simulate(deck, games=games, seed=seed, progress=False)
        found = pn.hunt(deck, seconds=sample.seconds, seed=seed)
        assert found.game.battles == found.length
        hunted.append(found.length)
        sampled.append(sample.longest.length)
    # With one seed the two begin on the same shuffles, which takes most of the luck out.
    wins = sum(ours > theirs for ours, theirs in zip(hunted, sampled, strict=True))
    others = [hunted[ours] > sampled[theirs] for ours, theirs in permutations(SEEDS, 2)]
    note(
        "hunt",
        f"classic on {deck} cards, {SECONDS} s each: longer than simulate's longest for {wins} of "
        f"{len(SEEDS)} seeds (target: 8), and in {statistics.mean(others):.0%} of the pairs of "
        f"different seeds; medians {statistics.median(hunted):,.0f} and "
        f"{statistics.median(sampled):,.0f} battles",
    )


@pytest.mark.parametrize(
    ("deck", "rules"),
    [
        (36, "classic"),
        (36, "war"),
        (32, "bataille"),
        (36, "bataille"),
        (52, "bataille"),
        (52, "bataille_sorted"),
    ],
)
def test_building_an_endless_deal(measure, deck, rules):
    def run():
        return pn.hunt(deck, rules, target="endless", seconds=300, seed=1, threads=2)

    found = measure("Building an endless deal", f"{rules} on {deck}", run, unit="deal", rounds=1)
    assert pn.reference.play(found.deal, rules).outcome == "endless"


def test_small_decks_that_have_a_loop(note):
    """With one step, the builders have about a tenth of a second."""
    presets = (
        "classic war open_dispute bataille bataille_sorted codeforces botva six_high loser_takes"
    )
    decks = [*(f"{n}x1" for n in range(5, 13)), "3x2", "4x2", "5x2", "6x2", "3x3", "4x3", 8, 12, 16]
    jobs = [(deck, rules) for rules in presets.split() for deck in decks]
    with_loops = [job for job in jobs if pn.census(*job).endless]
    methods = [pn.hunt(*job, target="endless", steps=1, seed=1).method for job in with_loops]
    built = methods.count("words") + methods.count("stacking")
    note("Building an endless deal", f"small decks with a loop: {built} of {len(methods)} built")
    assert built


@pytest.mark.parametrize("seats", [3, 4, 6])
def test_more_seats_against_the_general_engine(side_by_side, seats):
    def a_step(kernel):
        with mock.patch.dict(os.environ, PYANITSA_KERNEL=kernel):
            found = pn.hunt(36, players=seats, steps=200_000, seed=1, threads=1)
        return found.seconds / found.steps

    contestants = {kernel: partial(a_step, kernel) for kernel in ("general", pn.kernels()[0])}
    side_by_side(f"A hunt for {seats} seats", contestants, unit="step", rounds=3)


@pytest.mark.parametrize("pool", [dask, processes])
@pytest.mark.parametrize(("seats", "steps"), [(4, 4 * 10**6), (2, 10**8)])
def test_two_workers_against_one(side_by_side, pool, seats, steps):
    """A hunt for two seats ends with a backward search, whose few tasks differ widely in length."""

    def seconds(workers):
        with pool(workers) as executor:
            return pn.hunt(36, players=seats, steps=steps, seed=1, executor=executor).seconds

    contestants = {"one worker": lambda: seconds(1), "two workers": lambda: seconds(2)}
    side_by_side(f"A hunt for {seats} seats on {pool.__name__}", contestants, unit="hunt", rounds=2)
