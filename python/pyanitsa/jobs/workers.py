"""Calling pyanitsa on an executor's workers, which may lack it or may not be there at all.

A Dask worker or scheduler that cannot unpickle a task's function dies, or fails far from the cause.
So a task names nothing of ours: it is Python's own `eval`, which runs the fixed script below.
"""

from concurrent.futures import Executor, Future
from typing import Any

from .. import _core
from ..checks import warn
from ..errors import PyanitsaError
from ..report.words import shortened

IDLE_SECONDS = 5.0  # with no workers, before a warning
SILENT_SECONDS = 60.0  # with no result, from an executor that does not tell of its workers

_SCRIPT = """
try:
    from pyanitsa.jobs.executors import count_pieces
except ImportError as error:
    import platform
    answer = {"lacking": f"{platform.node()!r} ({error})"}
else:
    answer = count_pieces(order) if order else {}
"""
_CALL = "(lambda names: exec(script, names) or names['answer'])({'order': order})"


def submit(executor: Executor, order: str) -> Future[Any]:
    return executor.submit(eval, _CALL, {"script": _SCRIPT, "order": order})


def has_failed(future: Future[Any]) -> bool:
    return future.cancelled() or future.exception() is not None or "lacking" in future.result()


def answer(future: Future[Any]) -> Any:
    found = future.result()
    _refuse_lacking([found])
    return found


def check(executor: Executor) -> None:
    """Ask each of Dask's workers now. Others, and those that join later, fail their first task."""
    if client := _dask_client(executor):
        found = client.run(eval, _CALL, {"script": _SCRIPT, "order": ""}, on_error="ignore")
        _refuse_lacking(list(found.values()))


def warn_if_idle(executor: Executor, seconds: float) -> bool:
    """Warn if a job that has had no result for so long seems to have no workers."""
    if client := _dask_client(executor):
        if seconds < IDLE_SECONDS or client.nthreads():
            return False
        warn("the cluster has no workers, so the job is waiting: start some, and it will go on")
    elif seconds < SILENT_SECONDS:
        return False
    else:
        warn(f"no task has come back for {seconds:.0f} seconds: has the executor a free worker?")
    return True


def _dask_client(executor: Executor) -> Any:
    is_dask = type(executor).__module__.startswith("distributed.")
    return getattr(executor, "_client", None) if is_dask else None


def _refuse_lacking(answers: list[Any]) -> None:
    if hosts := sorted({found["lacking"] for found in answers if "lacking" in found}):
        raise PyanitsaError(
            f"a worker cannot import this release of pyanitsa, on {shortened(hosts, 5, ', ')}: "
            f"install pyanitsa {_core.__version__} for every worker"
        )
