"""A card on the general engine beside a card in `plain.c`, on one thread and the deck of 36."""

import pyanitsa as pn
import pytest
from yardsticks import c_program, compiled, on_kernel

GAMES = 20_000
GROUPS = {
    "two seats": [("classic", 2), ("shedding", 2), ("covered_eights", 2)],
    "more seats": [("classic", 3), ("classic", 4), ("war", 4), ("neighbours", 4), ("classic", 6)],
    "games that stop at the first out": [("shedding", 4), ("any_tie", 4), ("all_dispute", 4)],
}


def for_a_card(contestant, cards):
    return lambda: contestant() / cards


def cards_in_a_game(tally):
    """Endless games add time and no cards, so they count against the engine."""
    return sum(cards * games for cards, games in tally.lengths.items()) / tally.deals


@pytest.mark.parametrize("group", GROUPS)
def test_a_card(side_by_side, tmp_path, group):
    # plain.c counts no cards, but its games are classic ones.
    cards = cards_in_a_game(pn.simulate(36, games=100_000, seed=1, unit="cards"))
    plain = c_program(compiled("plain", tmp_path), 9, 4, 1, 1, GAMES)
    contestants = {"plain.c": for_a_card(plain, cards)}
    for rules, seats in GROUPS[group]:
        options = {"games": GAMES, "seed": 1, "players": seats, "unit": "cards"}
        job = on_kernel("general", pn.simulate, 36, rules, **options)
        job()
        assert job.tally.method == "general"
        contestants[f"{rules}, {seats} seats"] = for_a_card(job, cards_in_a_game(job.tally))
    side_by_side(f"A card on the general engine: {group}", contestants, unit="card", rounds=7)
