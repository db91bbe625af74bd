"""Executors on this machine, with one thread for each worker."""

from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context

from distributed import Client, LocalCluster


@contextmanager
def dask(workers):
    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=workers, **local) as cluster, Client(cluster) as client:
        yield client.get_executor()


def processes(workers):
    return ProcessPoolExecutor(workers, get_context("spawn"))
