"""Running a job in this process or in several. Both yield each record with its outcome, in the records' order."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from functools import partial
from importlib import import_module
from typing import Any

from .job import Job, Outcome
from .records import Record, in_batches

type Results = Generator[tuple[Record, Outcome]]

# Memory stays level because only this many batches for each worker are under way.
_BATCHES_AHEAD = 8


def run_here(job: Job, records: Iterable[Record]) -> Results:
    _import_spacy()
    job.check()
    for batch in in_batches(records):
        yield from zip(batch, job.run(batch), strict=True)


def run_in_processes(job: Job, records: Iterable[Record], count: int) -> Results:
    pool = ProcessPoolExecutor(count, initializer=_start_worker)
    result_pipe = pool._result_queue._writer  # type: ignore[attr-defined]
    try:
        yield from run_on_executor(pool, count, job, records)
    except BrokenExecutor as error:
        raise ChildProcessError("a worker was killed, perhaps for lack of memory; try fewer --jobs") from error
    finally:
        # Ctrl-C must not wait for a long document. Unless our end of the pipe is closed too, the pool would wait
        # for ever for the rest of a result that a killed worker was sending.
        pool.kill_workers()
        result_pipe.close()


def run_on_executor(
    executor: Executor,
    workers: int,
    job: Job,
    records: Iterable[Record],
    wait: Callable[[Future[Any]], Any] = Future.result,
) -> Results:
    """Keep so many `workers` busy with batches. `wait` returns a future's result."""
    for checked in [executor.submit(job.check) for _ in range(workers)]:
        wait(checked)
    pending: deque[tuple[list[Record], Future[list[Outcome]]]] = deque()

    def finish_oldest() -> Results:
        batch, future = pending.popleft()
        yield from zip(batch, wait(future), strict=True)

    for batch in in_batches(records):
        # Dask would search a plain list of arguments for tasks.
        pending.append((batch, executor.submit(partial(job.run, batch))))
        while pending and (len(pending) >= _BATCHES_AHEAD * workers or pending[0][1].done()):
            yield from finish_oldest()
    while pending:
        yield from finish_oldest()


def _import_spacy() -> None:
    """Modules are never garbage, and collecting them, now and again at exit, takes a tenth of a short run."""
    gc.disable()
    try:
        import_module("..api", __package__)
        gc.freeze()
    finally:
        gc.enable()


def _start_worker() -> None:
    # Ctrl-C is for the parent to answer. This module imports little, so that a new worker gets here at once.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _import_spacy()

    from threadpoolctl import threadpool_limits

    # The libraries' own threads would only compete with the other workers.
    threadpool_limits(1)
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
