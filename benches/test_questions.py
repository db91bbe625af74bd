"""What a breakdown, a difference and `Games.held` cost beside the plain job, in CPU time."""

import time

import pyanitsa as pn

GAMES = 200_000


def cpu(call, per=1):
    def contestant():
        began = time.process_time()
        call()
        return (time.process_time() - began) / per

    return contestant


def test_a_breakdown_of_16_cards(side_by_side):
    weights = {"A": 4, "K": 3, "Q": 2, "J": 1}
    contestants = {
        "census": cpu(lambda: pn.census(16, threads=1)),
        "by winner": cpu(lambda: pn.breakdown(16, by="winner", threads=1)),
        "by aces": cpu(lambda: pn.breakdown(16, by={"A": 1}, threads=1)),
        "by a weighted hand": cpu(lambda: pn.breakdown(16, by=weights, threads=1)),
    }
    side_by_side("a breakdown of 16 cards", contestants, unit="job")


def test_the_course_of_the_game(side_by_side, monkeypatch):
    monkeypatch.setenv("PYANITSA_KERNEL", "general")
    options = {"games": GAMES, "seed": 1, "threads": 1}
    games = pn.play_many(pn.sample_deals(36, GAMES, seed=1), threads=1)
    battles = int(games.battles.sum())
    contestants = {"simulate": cpu(lambda: pn.simulate(36, **options), battles)}
    for by in "comeback", "deepest_dispute", "lead_changes":
        contestants[f"by {by}"] = cpu(lambda by=by: pn.breakdown(36, by=by, **options), battles)
    contestants["Games.held"] = cpu(lambda: games.held([18, 100, 10**6]), battles)
    side_by_side("36 cards on the general engine", contestants, unit="battle", rounds=3)


def test_a_difference(side_by_side):
    options = {"games": GAMES, "seed": 1, "threads": 1}
    contestants = {
        "compare": cpu(lambda: pn.compare(36, ["classic", "war"], **options), GAMES),
        "difference": cpu(lambda: pn.difference(36, "classic", "war", **options), GAMES),
    }
    side_by_side("two rule sets on 36 cards", contestants, unit="deal", rounds=3)
