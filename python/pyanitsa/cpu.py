"""What this machine offers: kernels and cores."""

import os
from contextlib import suppress

from . import _core
from .checks import choice, integer
from .public import public

MAX_THREADS = 1024


@public
def kernels() -> list[str]:
    """The kernels that this CPU can run, fastest first. The last, `"general"`, plays any rules.

    The environment variable `PYANITSA_KERNEL` caps the choice at one of them.
    """
    return _core.kernels()


def kernel_cap() -> str | None:
    """The kernel that `PYANITSA_KERNEL` names now, if it is set."""
    name = os.environ.get("PYANITSA_KERNEL", "").strip()
    return choice("PYANITSA_KERNEL", name, _core.KERNELS) if name else None


def as_threads(threads: object) -> int:
    """A number of threads. For `None`, the cores that this process may use."""
    if threads is not None:
        return integer("threads", threads, 1, MAX_THREADS)
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    return min(cores, _container_quota())


def _container_quota() -> int:
    """A Linux container may see every core and be allowed the time of only a few."""
    from pathlib import Path

    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_bytes().split())
        return min(-(-quota // period), MAX_THREADS)
    return MAX_THREADS
