"""What checkpoints and Dask cost, how good a forecast is, and the memory that long jobs hold.

PYANITSA_BENCH_SECONDS, by default 30, is how long a job should last.
"""

import os
from functools import partial
from itertools import count

import pyanitsa as pn
import pytest
from pools import dask
from yardsticks import peak_memory

SECONDS = float(os.environ.get("PYANITSA_BENCH_SECONDS", "30"))
CORES = 2


def shard_lasting(seconds, deck, **options):
    """A shard of this census that takes one core about so long."""
    return 0, max(1, round(3600 * pn.forecast(deck, **options).core_hours / seconds))


def test_checkpoints_and_dask(measure, tmp_path):
    group = f"A shard of the 20-card census, of about {SECONDS:g} s on {CORES} cores"
    job = partial(pn.census, 20, shard=shard_lasting(CORES * SECONDS, 20), progress=False)
    paths = (tmp_path / f"{number}.checkpoint" for number in count())
    timed = partial(measure, group, unit="job", rounds=2)

    plain = timed("threads", lambda: job(threads=CORES))
    assert timed("with a checkpoint", lambda: job(threads=CORES, checkpoint=next(paths))) == plain
    with dask(CORES) as executor:
        assert timed("on Dask workers", lambda: job(executor=executor)) == plain


@pytest.mark.parametrize("players", [2, 4])
def test_forecast(measure, note, players):
    options = {"players": players, "cut": "fastest", "threads": 1, "progress": False}
    options["shard"] = shard_lasting(SECONDS / 3, 20, **options)
    forecast = pn.forecast(20, **options)
    group = f"Forecast of a shard of the 20-card census for {players}, on {forecast.kernel}"
    tally = measure(group, "real time", lambda: pn.census(20, **options), unit="job", rounds=1)
    seconds = 3600 * forecast.core_hours
    note(group, f"forecast: {seconds:.2f} s, {seconds / tally.seconds:.2f} of the real time")
    assert tally.kernel == forecast.kernel


@pytest.mark.parametrize(
    "call",
    [
        "census(8)",
        "census('5x4')",
        "census(24, shard=(0, 10**5))",
        "census('19x1', threads=2)",
        "simulate(52, games=10**6, seed=1)",
        "simulate(52, games=10**8, seed=1)",
    ],
)
def test_memory(note, call):
    """A fresh process, watched until it ends or for twice the usual time."""
    seconds, peak = peak_memory(f"str(pyanitsa.{call})", stop_after=2 * SECONDS)
    ending = f"{'done' if seconds < 2 * SECONDS else 'stopped'} after {seconds:.1f} s"
    note("Peak memory of long jobs", f"{call}: {peak / 1e6:.0f} MB, {ending}")
    assert peak < 100e6
