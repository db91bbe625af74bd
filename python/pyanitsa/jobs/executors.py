"""Handing a job's chunks to a `concurrent.futures.Executor`."""

import json
import os
import platform
import threading
import uuid
from collections import deque
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from functools import lru_cache
from typing import Any

from .. import _core
from ..errors import PyanitsaError
from ..question import Question
from ..tally.counts import Counts
from .chunks import Slice, one_slice, tally_sink
from .cuts import core_job
from .state import JobState

TASK_SECONDS = 2.0
MAX_IN_FLIGHT = 4096


def count_on(
    executor: Executor, state: JobState, threads: int
) -> Generator[Slice[Counts] | None, None, None]:
    """Yield the slices that the state lacks, as they finish, and `None` while there is none."""
    common = {
        "job": state.question.to_dict(),
        "cut": state.cut,
        "shard": state.shard,
        "threads": threads,
        "nonce": uuid.uuid4().hex,  # or Dask would merge these tasks with an equal run's
    }
    plan = _Plan(state)
    in_flight: dict[Future[dict[str, Any]], tuple[int, int]] = {}
    try:
        while plan.left or in_flight:
            while plan.left and len(in_flight) < plan.window:
                start, stop = span = plan.take()
                task = {**common, "start": start, "stop": stop, "seconds": 1.5 * plan.seconds}
                in_flight[executor.submit(count_chunks, json.dumps(task))] = span
            # Windows sees no Ctrl-C during a wait, so it is a short one.
            wait(in_flight, timeout=0.25, return_when=FIRST_COMPLETED)
            finished = [future for future in in_flight if future.done()]
            # Failures come last, so that the good results reach the checkpoint.
            finished.sort(key=lambda future: future.cancelled() or future.exception() is not None)
            for future in finished:
                start, stop = in_flight.pop(future)
                answer = future.result()
                counts = Counts.from_dict(answer["counts"], state.question)
                how = answer.get("method", ""), answer["kernel"], answer["seconds"]
                part = Slice(start, answer["stop"], counts, *how)
                plan.learn(part, stop, answer["worker"])
                yield part
            if not finished:
                yield None
    finally:
        for future in in_flight:
            future.cancel()


class _Plan:
    """Sizes tasks by the time that earlier ones took, and their number by the workers seen."""

    def __init__(self, state: JobState) -> None:
        self.left = deque(state.left.spans)
        self._workers: set[str] = set()
        self._largest = 1  # the most chunks that a task has done
        self._chunks = self._seconds = 0.0  # of recent tasks

    @property
    def window(self) -> int:
        """Executors do not tell their size. A task to spare for each worker finds any others."""
        return min(2 * max(len(self._workers), 1) + 1, MAX_IN_FLIGHT)

    @property
    def seconds(self) -> float:
        """A scheduler handles only so many tasks a second, so a large cluster gets longer ones."""
        return TASK_SECONDS * (1 + len(self._workers) / 500)

    def take(self) -> tuple[int, int]:
        count = 1
        if self._seconds:
            rate = self._chunks / self._seconds
            # Tasks shrink towards the end, so that the workers finish together.
            fair = sum(stop - start for start, stop in self.left) / self.window
            wanted = min(max(fair, rate * self.seconds / 20), rate * self.seconds)
            count = max(1, min(int(wanted), 16 * self._largest))
        start, stop = self.left.popleft()
        if start + count < stop:
            self.left.appendleft((start + count, stop))
        return start, min(start + count, stop)

    def learn(self, part: Slice[Counts], asked_stop: int, worker: str) -> None:
        if part.stop < asked_stop:  # the worker ran out of time
            self.left.appendleft((part.stop, asked_stop))
        if len(self._workers) < MAX_IN_FLIGHT:
            self._workers.add(worker)
        self._largest = max(self._largest, part.stop - part.start)
        self._chunks = 0.9 * self._chunks + part.stop - part.start
        self._seconds = 0.9 * self._seconds + part.seconds


def count_chunks(order: str) -> dict[str, Any]:
    """One task, on a worker. Only plain data travels, which any release can read."""
    task = json.loads(order)
    job = _worker_job(json.dumps(task["job"]), task["cut"])
    if job.cut != task["cut"]:
        raise PyanitsaError(
            f"the worker on {platform.node()!r} has pyanitsa {_core.__version__}, which cuts "
            f"chunks as {job.cut!r} and not as {task['cut']!r}: install one version everywhere"
        )
    span = task["start"], task["stop"]
    part = one_slice(job, tally_sink, tuple(task["shard"]), span, task["seconds"], task["threads"])
    return {
        "stop": part.stop,
        "counts": part.result.to_dict(),
        "method": part.method,
        "kernel": part.kernel,
        "seconds": part.seconds,
        "worker": f"{platform.node()} {os.getpid()} {threading.get_ident()}",
    }


@lru_cache(maxsize=2)
def _worker_job(question: str, cut: str) -> _core.Job:
    return core_job(Question.from_dict(json.loads(question)), [cut, *_core.CUTS])
