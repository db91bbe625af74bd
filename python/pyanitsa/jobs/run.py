"""Running a job to its end: here or on an executor, with progress and a checkpoint."""

import time
from collections.abc import Generator
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import Any

from ..cpu import as_threads, kernel_cap
from ..errors import PyanitsaError
from ..public import hints
from ..question import Question
from ..report.progress import Progress, reporting
from ..strategies import from_names
from ..tally.files import PathLike
from ..tally.groups import Grouping
from ..tally.shards import as_shard
from .checkpoint import open_checkpoint
from .chunks import Slice, counting_sink, slices
from .cuts import FASTEST, asked_job, core_job
from .sigterm import exit_on_sigterm
from .state import JobState


def run(
    question: Question,
    threads: int | None,
    progress: Progress,
    checkpoint: PathLike | None = None,
    shard: tuple[int, int] | None = None,
    executor: "hints.Executor | None" = None,
    cut: str | None = None,
    any_seed: bool = False,
    by: Grouping | None = None,
) -> JobState:
    """Count a shard, in groups if there is a `by`.

    With `any_seed`, a checkpoint's seed replaces the question's.
    """
    part = as_shard(shard)
    _check_executor(executor)
    _check_strategies(question, checkpoint=checkpoint, shard=shard, executor=executor)
    # An executor runs as many tasks at once as it has cores for.
    threads = 1 if executor is not None and threads is None else as_threads(threads)
    kernel_cap()
    job = asked_job(question, cut, shard)
    with ExitStack() as stack:
        report = stack.enter_context(reporting(progress))
        file = None
        if checkpoint is not None:
            stack.enter_context(exit_on_sigterm())
            file = stack.enter_context(open_checkpoint(checkpoint))
        if saved := file and file.saved:
            if any_seed and saved.question.seed is not None:
                question = replace(question, seed=saved.question.seed)
            job = core_job(question, [saved.cut, job.cut] if cut in (None, FASTEST) else [job.cut])
        state = JobState.begin(question, job, part, by)
        if file:
            state = file.resume(state)
        parts: Generator[Slice[Any] | None, None, None]
        if executor is None:
            parts = slices(job, counting_sink(by), part, state.left, threads)
        else:
            from .executors import count_on

            parts = count_on(executor, state, threads)
        stack.enter_context(closing(parts))
        whole, began = job.deals, time.perf_counter() - state.seconds
        try:
            report(state.counts.deals, state.total(whole))
            for counted in parts:
                if counted is not None:
                    state = state.plus(counted, time.perf_counter() - began)
                    report(state.counts.deals, state.total(whole))
                if file:
                    file.save_if_due(state)
        finally:
            if file:
                file.save(state)
    return state


def check_shared_seed(shard: object, seed: object) -> None:
    if shard is not None and seed is None:
        raise PyanitsaError("a shard of a sample needs a seed: give every shard the same seed=")


def _check_strategies(question: Question, **options: object) -> None:
    """Parts of a job add only if something shows that they had the same strategies."""
    named = [name for name, value in options.items() if value is not None]
    if named and from_names(question.strategies) is None:
        raise PyanitsaError(
            f"a job with a function or a PerfectPlay takes no {named[0]}, since nothing shows that "
            f"it is the same strategy in another process: leave out {named[0]}=, or take several "
            "samples with different seeds"
        )


def _check_executor(executor: object) -> None:
    if executor is None:
        return
    from concurrent.futures import Executor

    if not isinstance(executor, Executor):
        raise TypeError(
            f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}: "
            "for Dask, pass client.get_executor()"
        )
