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


def _container_quota(root: str = "/") -> int:
    """A Linux process may see every core and be allowed the time of only a few.

    The limit may be set on its own control group or on any above it, in either version of cgroups.
    """
    from pathlib import Path, PurePosixPath

    groups = ["0::/"]
    with suppress(OSError, ValueError):
        groups += Path(root, "proc/self/cgroup").read_text("utf-8").splitlines()
    cores = MAX_THREADS
    for controllers, path in (line.split(":", 2)[1:] for line in groups if line.count(":") > 1):
        if controllers and "cpu" not in controllers.split(","):
            continue
        names = ["cpu.cfs_quota_us", "cpu.cfs_period_us"] if controllers else ["cpu.max"]
        own = PurePosixPath(path.lstrip("/"))
        for group in own, *own.parents:
            folder = Path(root, "sys/fs/cgroup", controllers, group)
            with suppress(OSError, ValueError):  # no such file, or a quota of "max"
                text = b" ".join((folder / name).read_bytes() for name in names)
                quota, period = map(int, text.split())
                cores = min(cores, -(-quota // period)) if min(quota, period) > 0 else cores
    return cores
