"""The tactical game by brute force, on the general engine, and generated contests to try it on."""

from itertools import permutations

import pyanitsa as pn
from generated import RANKS, rule_options
from pyanitsa import _core

TACTICAL = pn.PRESETS["tactical"]


def every_order(hand):
    return sorted(set(permutations(hand)))


def scorer(rules, deck, objective):
    """A function that plays two orders, and gives seat 0's score."""
    fields = rules.to_dict()

    def win(*piles):
        return {0: 1, None: 0, 1: -1}[_core.play(piles, fields, deck, 0, 100)["winner"]]

    def margin(*piles):
        *_, last = _core.Replay(piles, fields, deck, 0, 100)
        lead = last["held"][0] - last["held"][1]
        return -lead if rules.goal == "shed" else lead

    return {"win": win, "margin": margin}[objective]


def random_contest(rng, most):
    """Two hands of up to `most` cards, often unequal, with banked rules and a deck."""
    ranks = rng.sample(RANKS, rng.randint(2, 9))
    options = rule_options(rng, 2, chance=True) | {
        "winnings": ["banked"],
        "short": ["loses", "last_card", "shortens"],
        "covered": [(), ranks[:1], ranks[:2]],
        "score_after": [None, 1, 2, 3, 5],
    }
    share = rng.choice([0, 0.2, 0.5, 0.9])
    fields = {name: rng.choice(pool) for name, pool in options.items() if rng.random() < share}
    size = rng.choice([most, rng.randint(1, most)])
    sizes = size, rng.choice([size, rng.randint(1, most)])
    hand, other = (tuple(rng.choices(ranks, k=cards)) for cards in sizes)
    return hand, other, TACTICAL.replace(**fields), ranks
