"""Running a job here, in several processes or on a Dask cluster. Each gives the outcomes in the records' order."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from functools import partial

from ..api import Splitter
from .job import Job, Outcome
from .records import Record

Results = Generator[tuple[Record, Outcome]]

# A batch takes about a tenth of a second. A record's own cost is that of so many characters.
_BATCH_CHARS, _RECORD_CHARS = 50_000, 150
# Memory stays level because only this many batches for each worker are under way.
_BATCHES_AHEAD = 8
_CONNECTING_SECONDS = 10


def run_here(job: Job, records: Iterable[Record]) -> Results:
    splitter = Splitter(**job.options)
    yield from ((record, job.convert(splitter, record)) for record in records)


def run_in_processes(job: Job, records: Iterable[Record], count: int) -> Results:
    pool = ProcessPoolExecutor(count, initializer=_start_worker)
    try:
        yield from _in_order(pool, count, job, records)
    except BrokenExecutor as error:
        raise ChildProcessError("a worker was killed, perhaps for lack of memory; try fewer --jobs") from error
    finally:
        pool.shutdown(cancel_futures=True)


def run_on_cluster(job: Job, records: Iterable[Record], address: str, tell: Callable[[str], None]) -> Results:
    """Dask runs again whatever a lost worker had. Only this process reads and writes files."""
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise ImportError("--scheduler needs an extra: in the clone, run pip install '.[dask]'") from error
    # Dask logs tracebacks for what we say in one line.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    with Client(address, timeout=_CONNECTING_SECONDS, set_as_default=False) as client:
        if not (threads := sum(client.nthreads().values())):
            tell(f"{address}: waiting for a worker")
        try:
            yield from _in_order(client.get_executor(pure=False), max(threads, 2), job, records)
        except KilledWorker as error:
            raise ChildProcessError("one batch killed several workers, perhaps for lack of memory") from error
        except CancelledError as error:
            raise ConnectionError(f"{address}: the scheduler was lost") from error


def _in_order(executor: Executor, workers: int, job: Job, records: Iterable[Record]) -> Results:
    for checked in [executor.submit(job.check) for _ in range(workers)]:
        checked.result()
    pending: deque[tuple[list[Record], Future[list[Outcome]]]] = deque()

    def oldest() -> Results:
        batch, future = pending.popleft()
        yield from zip(batch, future.result(), strict=True)

    for batch in _batches(records):
        # Dask would search a plain list of arguments for tasks.
        pending.append((batch, executor.submit(partial(job.run, batch))))
        while pending and (len(pending) >= _BATCHES_AHEAD * workers or pending[0][1].done()):
            yield from oldest()
    while pending:
        yield from oldest()


def _batches(records: Iterable[Record]) -> Iterator[list[Record]]:
    batch, chars = [], 0
    for record in records:
        batch.append(record)
        if (chars := chars + len(record.content) + _RECORD_CHARS) >= _BATCH_CHARS:
            yield batch
            batch, chars = [], 0
    if batch:
        yield batch


def _start_worker() -> None:
    from threadpoolctl import threadpool_limits

    # Ctrl-C is for the parent to answer, and the libraries' own threads would only fight the other workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threadpool_limits(1)
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
