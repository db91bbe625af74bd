"""More seats and odd rules beside the C yardsticks, on one thread and with the dealing included."""

import pyanitsa as pn
import pytest
from yardsticks import c_program, compiled, on_kernel, peak_memory

TABLES = {
    "3 seats": ("classic", 3),
    "4 seats": ("classic", 4),
    "6 seats": ("classic", 6),
    "shedding": ("shedding", 2),
    "covered_eights": ("covered_eights", 2),
    "one upset": (pn.Rules(upsets=[(7, 13)]), 2),
}


def for_a_card(contestant, cards):
    return lambda: contestant() / cards


def cards_in_a_game(*job, **options):
    """Endless games add time and no cards, so they count against us."""
    tally = pn.simulate(*job, **options, games=100_000, seed=1, unit="cards")
    return sum(cards * games for cards, games in tally.lengths.items()) / tally.deals


def test_censuses(side_by_side, tmp_path):
    plain, jobs = c_program(compiled("plain", tmp_path), 4, 4, 1, 1), {}
    for kernel in pn.kernels()[:-2] or ["portable"]:
        jobs[f"classic, four seats, {kernel}"] = on_kernel(kernel, pn.census, 16, players=4)
        jobs[f"shedding, {kernel}"] = on_kernel(kernel, pn.census, 16, "shedding")
    contestants = {"plain.c, two seats": plain, **jobs}
    side_by_side("Census of 4x4 in the card queue", contestants, unit="deal", rounds=4)
    assert {job.tally.method for job in jobs.values()} == {"card queue"}


@pytest.mark.parametrize("kernel", pn.kernels())
def test_a_card(side_by_side, tmp_path, kernel):
    # plain.c counts no cards, but its games are classic ones.
    plain = c_program(compiled("plain", tmp_path), 9, 4, 1, 1, 100_000)
    contestants, jobs = {"plain.c": for_a_card(plain, cards_in_a_game(36))}, []
    for label, (rules, seats) in TABLES.items():
        options = {"games": 20_000 if kernel == "general" else 200_000, "seed": 1, "players": seats}
        jobs.append(on_kernel(kernel, pn.simulate, 36, rules, **options))
        contestants[label] = for_a_card(jobs[-1], cards_in_a_game(36, rules, players=seats))
    side_by_side(f"A card of 36, {kernel}", contestants, unit="card", rounds=7)
    assert {job.tally.kernel for job in jobs} == {kernel}


@pytest.mark.parametrize(
    "script", ["census(16, players=4)", "simulate(52, players=8, games=10**6)"]
)
def test_memory(note, script):
    seconds, peak = peak_memory(f"pyanitsa.{script}")
    note("Memory in the card queue", f"{script}: {peak / 1e6:.0f} MB, {seconds:.1f} s")
