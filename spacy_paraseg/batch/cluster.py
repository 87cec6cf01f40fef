"""Running a job on a Dask cluster. Only this process reads and writes files."""

import logging
from collections.abc import Callable, Iterable
from concurrent import futures
from functools import partial
from typing import Any

from .job import Job
from .records import Record
from .workers import Results, run_on_executor

_CONNECTING_SECONDS, _POLLING_SECONDS = 10, 1


def run_on_cluster(job: Job, records: Iterable[Record], address: str, warn: Callable[[str], None]) -> Results:
    """Yield each record with its outcome, in order. Dask runs again whatever a lost worker had."""
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise ImportError("--scheduler needs an extra: in the clone, run pip install '.[dask]'") from error
    # These log tracebacks for what we say in one line.
    for library in ("distributed", "distributed.client", "tornado.application", "asyncio"):
        logging.getLogger(library).setLevel(logging.CRITICAL)
    with Client(address, timeout=_CONNECTING_SECONDS, set_as_default=False) as client:
        try:
            threads = max(sum(client.nthreads().values()), 2)
            wait = partial(_wait, client, lambda: warn(f"{address}: the cluster has no worker; waiting for one"))
            yield from run_on_executor(client.get_executor(pure=False), threads, job, records, wait)
        except KilledWorker as error:
            raise ChildProcessError("one batch killed several workers, perhaps for lack of memory") from error
        except Exception as error:  # Dask's error depends on which call met the closed connection.
            if client.status == "running" and not isinstance(error, futures.CancelledError | ConnectionError):
                raise
            raise ConnectionError(f"{address}: the scheduler was lost") from error


def _wait(client: Any, warn_of_no_worker: Callable[[], None], future: futures.Future[Any]) -> Any:
    had_workers = True
    while not futures.wait([future], _POLLING_SECONDS).done:
        if client.status != "running":
            raise ConnectionError
        has_workers = bool(client.sync(client.scheduler.ncores, callback_timeout=6 * _CONNECTING_SECONDS))
        if had_workers and not has_workers:
            warn_of_no_worker()
        had_workers = has_workers
    return future.result()
