"""Strategies beside the reference, the strength of the lookahead, and the cost of perfect play."""

from functools import partial

import pyanitsa as pn
import pytest
from pyanitsa import reference
from yardsticks import peak_memory, timed

AT_RANDOM = pn.Rules(pickup="random")


def hoard(cards, held):
    return sorted(cards, reverse=held[0] < held[1])


def aim(cards, held, piles):
    cards.sort(reverse=True)
    meets = piles[1][held[0]] if held[0] < held[1] else None
    return cards[::-1] if meets is not None and meets >= cards[0] else cards


@pytest.mark.parametrize(("function", "games"), [(hoard, 10**6), (aim, 10**4)])
def test_a_function_beside_the_reference(side_by_side, function, games):
    options = {"seed": 1, "strategies": {0: function}}
    contestants = {
        "the reference": timed(partial(reference.simulate, 36, games=500, **options)),
        "simulate": timed(partial(pn.simulate, 36, games=games, threads=1, **options)),
    }
    side_by_side(f"36 cards under {function.__name__}", contestants, unit="game", rounds=3)
    assert contestants["the reference"].tally == pn.simulate(36, games=500, **options)


@pytest.mark.parametrize("cards", [36, 52])
@pytest.mark.parametrize("player", [pn.Lookahead(), pn.Lookahead(8, "cards")], ids=str)
def test_the_lookahead(measure, note, player, cards):
    group, games = f"Looking ahead on {cards} cards, against a random pickup", 10_000
    job = partial(pn.simulate, cards, AT_RANDOM, games=games, seed=1, strategies={0: player})
    tally = measure(group, str(player), partial(job, threads=1), per=games, unit="game", rounds=2)
    note(group, f"{player} wins {tally.chance('win', 0)}")
    assert tally.chance("win", 0) > 0.8


@pytest.mark.parametrize(("free", "neither"), [((0, 1), 525_602), ((0,), 146_482)], ids=str)
@pytest.mark.parametrize("threads", [1, 2])
def test_perfect_play(note, free, neither, threads):
    call = f"perfect_play(16, free={free}, threads={threads})"
    seconds, peak = peak_memory(f"assert pyanitsa.{call}.neither == {neither}")
    note("Perfect play", f"{call}: {seconds:.1f} s, {peak / 1e6:,.0f} MB")
