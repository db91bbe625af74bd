"""What the kernels are measured against. Each contestant returns its seconds for one deal."""

import json
import os
import random
import subprocess
import sys
import time
from collections import deque
from contextlib import suppress
from math import inf
from pathlib import Path
from unittest import mock

import psutil
import pyanitsa as pn
from pyanitsa import reference


def compiled(name, folder):
    source = Path(__file__).with_name(f"{name}.c")
    subprocess.run(["cc", "-O3", "-march=native", source, "-o", folder / name], check=True)
    return folder / name


def c_program(program, *arguments):
    def contestant():
        contestant.result = json.loads(subprocess.check_output([program, *map(str, arguments)]))
        return contestant.result["ns_per_deal"] * 1e-9

    return contestant


def timed(job):
    """A contestant from a call that returns a tally."""

    def contestant():
        began = time.perf_counter()
        contestant.tally = job()
        return (time.perf_counter() - began) / contestant.tally.deals

    return contestant


def peak_memory(script, stop_after=inf):
    """The seconds and the most bytes of a fresh process that runs a script with `pyanitsa`."""
    began, peak = time.monotonic(), 0
    with subprocess.Popen([sys.executable, "-c", f"import pyanitsa\n{script}"]) as process:
        watched = psutil.Process(process.pid)
        while (status := process.poll()) is None and time.monotonic() - began < stop_after:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, watched.memory_info().rss)
            time.sleep(0.005)
        process.kill()
    assert status in (None, 0)
    return time.monotonic() - began, peak


def best_of(times, brief):
    """A contestant of a few hundredths of a second is run again, so that it is not timed cold."""

    def contestant():
        seconds = min(brief() for _ in range(times))
        contestant.tally = brief.tally
        return seconds

    return contestant


def on_kernel(kernel, job, *arguments, threads=1, **options):
    def capped():
        with mock.patch.dict(os.environ, PYANITSA_KERNEL=kernel):
            return job(*arguments, threads=threads, progress=False, **options)

    return timed(capped)


def in_reference(deck, games):
    """The reference is too slow for a whole census, so it plays random deals."""
    return timed(lambda: reference.simulate(deck, games=games, seed=1))


def in_bare_python(deck, games):
    """The classic game alone, with nothing counted and the shuffle left out."""
    cards, rng = pn.Deck.standard(deck).cards, random.Random(1)
    packs = [rng.sample(cards, deck) for _ in range(games)]

    def contestant():
        began = time.perf_counter()
        for pack in packs:
            play_bare(deque(pack[: deck // 2]), deque(pack[deck // 2 :]), cards[-1] - cards[0])
        return (time.perf_counter() - began) / games

    return contestant


def play_bare(first, second, six_to_ace):
    seen, table, hidden = set(), [], False
    while first and second:
        a, b = first.popleft(), second.popleft()
        table.append((a, b))
        if hidden or a == b:
            hidden = not hidden
            continue
        first_takes = (a > b) != (abs(a - b) == six_to_ace)
        for pair in table:
            (first if first_takes else second).extend(pair if first_takes else pair[::-1])
        table.clear()
        position = tuple(first), tuple(second)
        if position in seen:
            return
        seen.add(position)
