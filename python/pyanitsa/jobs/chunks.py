"""The one loop over a job's chunks. It crosses into Rust once for each *slice* of them."""

import time
from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from .. import _core
from ..cpu import kernel_cap
from ..tally.counts import Counts
from ..tally.runs import Runs
from .progress import Progress, reporting

T = TypeVar("T")

WHOLE = (0, 1)
# How long the core works between two looks at the progress bar and the checkpoint.
SLICE_SECONDS = 0.25


class Task(NamedTuple):
    """Some of a shard's chunks, and the means to count them. `_core.Job` says how it is read."""

    shard: tuple[int, int]
    start: int
    stop: int
    seconds: float | None
    threads: int
    method: str
    kernel: str


Sink: TypeAlias = Callable[
    [_core.Job, Task], tuple[int, T]
]  # gives the chunk reached, and a result


@dataclass(frozen=True)
class Slice(Generic[T]):
    """The result of a shard's chunks from `start` up to `stop`."""

    start: int
    stop: int
    result: T
    method: str
    kernel: str
    seconds: float


def tally_sink(job: _core.Job, task: Task) -> tuple[int, Counts]:
    reached, fields = job.count(task)
    return reached, Counts.of(fields)


def best_choice(job: _core.Job) -> tuple[str, str]:
    """The method and the kernel that a job gets here and now."""
    return job.choices(kernel_cap())[0]


def one_slice(
    job: _core.Job,
    sink: Sink[T],
    shard: tuple[int, int],
    span: tuple[int, int],
    seconds: float,
    threads: int,
) -> Slice[T]:
    """Count from the start of `span` for about `seconds`, and at least one chunk."""
    choice, began = best_choice(job), time.perf_counter()
    reached, result = sink(job, Task(shard, *span, seconds, threads, *choice))
    return Slice(span[0], reached, result, *choice, time.perf_counter() - began)


def slices(
    job: _core.Job, sink: Sink[T], shard: tuple[int, int], left: Runs, threads: int
) -> Generator[Slice[T], None, None]:
    """Count the chunks that are `left`. The first slice is brief, so that a result comes soon."""
    seconds = SLICE_SECONDS / 50
    for start, stop in left.spans:
        while start < stop:
            part = one_slice(job, sink, shard, (start, stop), seconds, threads)
            paused = time.perf_counter()
            yield part
            # Slices grow where much time is lost between them: while threads wait for the last
            # chunk, or while the caller deals with the result.
            waiting = part.seconds * (threads - 1) / (part.stop - start)
            lost = 100 * waiting + 20 * (time.perf_counter() - paused)
            start, seconds = part.stop, min(max(lost, SLICE_SECONDS), 8 * SLICE_SECONDS)


def results(
    job: _core.Job, sink: Sink[T], threads: int, progress: Progress
) -> Generator[T, None, None]:
    """The result of each slice of a whole job, with its progress shown."""
    chunks = job.chunks(WHOLE)
    with reporting(progress) as report:
        for part in slices(job, sink, WHOLE, Runs([(0, chunks)]), threads):
            yield part.result
            report(job.deals * part.stop // chunks, job.deals)
