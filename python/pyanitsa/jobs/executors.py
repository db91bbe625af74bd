"""Handing a job's chunks to a `concurrent.futures.Executor`."""

import json
import os
import platform
import threading
import time
import uuid
from collections import deque
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from functools import lru_cache
from typing import Any

from .. import _core
from .._core import PIECES
from ..errors import PyanitsaError
from ..question import Question
from ..tally.groups import Grouping
from . import workers
from .chunks import Backoff, Slice, counting_sink, one_slice
from .cuts import core_job
from .state import JobState, read_counts

TASK_SECONDS = 2.0
MAX_IN_FLIGHT = 4096


def count_on(
    executor: Executor, state: JobState, threads: int
) -> Generator[Slice[Any] | None, None, None]:
    """Yield the slices that the state lacks, as they finish, and `None` while there is none."""
    common = {
        "job": state.question.to_dict(),
        "cut": state.cut,
        "shard": state.shard,
        "by": state.by and state.by.to_dict(),
        "threads": threads,
        "nonce": uuid.uuid4().hex,  # or Dask would merge these tasks with an equal run's
    }
    plan = _Plan(state)
    if plan.left:
        workers.check(executor)
    in_flight: dict[Future[Any], tuple[int, int]] = {}
    heard, warned = time.monotonic(), False
    try:
        while plan.left or in_flight:
            while plan.left and len(in_flight) < plan.window:
                span, in_pieces = plan.take(), plan.backoff.in_pieces
                task = common | {"span": span, "seconds": 1.5 * plan.seconds, "pieces": in_pieces}
                in_flight[workers.submit(executor, json.dumps(task))] = span
            # Windows sees no Ctrl-C during a wait, so it is a short one.
            wait(in_flight, timeout=0.25, return_when=FIRST_COMPLETED)
            finished = [future for future in in_flight if future.done()]
            # Failures come last, so that the good results reach the checkpoint.
            finished.sort(key=workers.has_failed)
            for future in finished:
                start, stop = in_flight.pop(future)
                answer = workers.answer(future)
                counts = read_counts(answer["counts"], state.question)
                how = (answer[name] for name in ("method", "kernel", "seconds", "overran"))
                part = Slice(start, answer["stop"], counts, *how)
                plan.learn(part, stop, answer["worker"])
                yield part
                heard, warned = time.monotonic(), False
            if not finished:
                warned = warned or workers.warn_if_idle(executor, time.monotonic() - heard)
                yield None
    finally:
        for future in in_flight:
            future.cancel()


class _Plan:
    """Sizes tasks by the time that earlier ones took, and their number by the workers seen."""

    def __init__(self, state: JobState) -> None:
        self.left = deque(state.left.spans)
        self.backoff = Backoff()
        self._workers: set[str] = set()
        self._largest = PIECES  # the most pieces that a task has done
        self._pieces = self._seconds = 0.0  # of recent tasks

    @property
    def window(self) -> int:
        """Executors do not tell their size. A task to spare for each worker finds any others."""
        return min(2 * max(len(self._workers), 1) + 1, MAX_IN_FLIGHT)

    @property
    def seconds(self) -> float:
        """A scheduler handles only so many tasks a second, so a large cluster gets longer ones."""
        return TASK_SECONDS * (1 + len(self._workers) / 500)

    def take(self) -> tuple[int, int]:
        """Whole chunks, or what is left of one."""
        count = 1
        if self._seconds and not self.backoff.in_pieces:
            rate = self._pieces / self._seconds
            # Tasks shrink towards the end, so that the workers finish together.
            fair = sum(stop - start for start, stop in self.left) / self.window
            wanted = min(max(fair, rate * self.seconds / 20), rate * self.seconds)
            count = max(1, min(int(wanted), 16 * self._largest) // PIECES)
        start, stop = self.left.popleft()
        end = (start // PIECES + (1 if start % PIECES else count)) * PIECES
        if end < stop:
            self.left.appendleft((end, stop))
        return start, min(end, stop)

    def learn(self, part: Slice[Any], asked_stop: int, worker: str) -> None:
        if part.stop < asked_stop:  # the worker ran out of time
            self.left.appendleft((part.stop, asked_stop))
        if len(self._workers) < MAX_IN_FLIGHT:
            self._workers.add(worker)
        self.backoff.learn(part)
        self._largest = max(self._largest, part.stop - part.start)
        self._pieces = 0.9 * self._pieces + part.stop - part.start
        self._seconds = 0.9 * self._seconds + part.seconds


def count_pieces(order: str) -> dict[str, Any]:
    """One task, on a worker. Only plain data travels, which later releases can read too."""
    task = json.loads(order)
    job = _worker_job(json.dumps(task["job"]), task["cut"])
    if job.cut != task["cut"]:
        raise PyanitsaError(
            f"the worker on {platform.node()!r} has pyanitsa {_core.__version__}, which cuts "
            f"chunks as {job.cut!r} and not as {task['cut']!r}: install one version everywhere"
        )
    how = task["seconds"], task["threads"], task["pieces"]
    sink = counting_sink(Grouping.of(task["by"]) if task.get("by") is not None else None)
    part = one_slice(job, sink, tuple(task["shard"]), tuple(task["span"]), *how)
    return {
        "stop": part.stop,
        "counts": part.result.to_dict(),
        "method": part.method,
        "kernel": part.kernel,
        "seconds": part.seconds,
        "overran": part.overran,
        "worker": f"{platform.node()} {os.getpid()} {threading.get_ident()}",
    }


@lru_cache(maxsize=2)
def _worker_job(question: str, cut: str) -> _core.Job:
    return core_job(Question.from_dict(json.loads(question)), [cut, *_core.CUTS])
