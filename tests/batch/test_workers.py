import json
import multiprocessing
import os
import select
import signal
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from importlib import import_module
from types import SimpleNamespace

import psutil
import pytest

from spacy_paraseg.batch.job import Job
from spacy_paraseg.batch.records import Record
from spacy_paraseg.batch.workers import run_in_processes

PARASEG = [sys.executable, "-m", "spacy_paraseg", "split"]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("start_method", multiprocessing.get_all_start_methods())
@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
def test_two_jobs_give_the_same_bytes_as_one(paraseg, write, listing, corpus, wall, monkeypatch, start_method):
    pool = partial(ProcessPoolExecutor, mp_context=multiprocessing.get_context(start_method))
    monkeypatch.setattr("spacy_paraseg.batch.workers.ProcessPoolExecutor", pool)
    write({"in/a.jsonl": corpus[: corpus.index("\n", 100_000)], "in/b.md": wall, "in/c.jsonl": "", "in/d.txt": wall})
    for jobs in (1, 2):
        assert paraseg("in", "--topics", "--to", "jsonl", "-o", f"out{jobs}", "--jobs", jobs) == (0, "", "")
    assert listing("out1") == listing("out2")
    assert len(listing("out2")) == 4


def test_each_line_of_a_live_pipe_is_answered_before_the_next_comes():
    command = [*PARASEG, "--from", "jsonl", "--to", "jsonl"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as run:
        for number in (1, 2):
            run.stdin.write(b'{"text": "a"}\n')
            assert select.select([run.stdout], [], [], 120)[0]
            assert json.loads(run.stdout.readline())["id"] == number


def test_stopping_does_not_wait_for_a_workers_document(tmp_path, monkeypatch):
    # The workers import this job by name.
    (tmp_path / "endless_job.py").write_text("import time\ndef run(batch): time.sleep(3600)\n")
    monkeypatch.syspath_prepend(tmp_path)
    job = SimpleNamespace(check=int, run=import_module("endless_job").run)

    def records():
        yield from [Record(None, "雨" * 100_000)] * 2
        time.sleep(0.2)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        list(run_in_processes(job, records(), 2))
    wait_until(lambda: not multiprocessing.active_children())


def test_a_mistake_in_the_settings_is_one_line_however_many_work(paraseg):
    status, _, errors = paraseg("--model", "nowhere", "--jobs", 2, stdin=b"a")
    assert (status, len(errors.splitlines())) == (1, 1)
    assert "nowhere" in errors


def test_a_worker_with_another_release_is_refused():
    with pytest.raises(ValueError, match=r"this machine has 0\.0"):
        list(run_in_processes(Job({}, "text", None, None, release="0.0"), [], 2))


def hear_sigint():
    """A shell has its background jobs ignore SIGINT, and a child would inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_run_that_is_stopped_leaves_whole_files_and_no_worker(paraseg, write, listing, corpus, tmp_path, how):
    write({"in/a.txt": "雨だ。"})
    # A pipe that is never closed keeps the second file unfinished.
    os.mkfifo(tmp_path / "in" / "b.jsonl")
    with (
        subprocess.Popen([*PARASEG, "in", "-o", "out", "--jobs", "2"], preexec_fn=hear_sigint) as run,
        (tmp_path / "in" / "b.jsonl").open("wb") as pipe,
    ):
        pipe.write(corpus.encode())
        wait_until((tmp_path / "out" / "a.txt").exists)
        workers = psutil.Process(run.pid).children(recursive=True)
        run.send_signal(how)
        assert run.wait(60) in (130, -how)
    assert len(workers) >= 2
    wait_until(lambda: not any(worker.is_running() and worker.status() != "zombie" for worker in workers))
    assert listing("out") == {"a.txt": "雨だ。\n".encode()}


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and two workers, each a process of its own."""
    from distributed import Client

    file = tmp_path / "scheduler.json"
    common = [
        "--host",
        "127.0.0.1",
        "--dashboard-address",
        "127.0.0.1:0",
        "--no-dashboard",
        "--scheduler-file",
        str(file),
    ]
    roles = [
        ["scheduler", "--port", "0"],
        *[["worker", "--no-nanny", "--nthreads", "2", "--local-directory", tmp_path]] * 2,
    ]
    with ExitStack() as stack:
        processes = []
        for role in roles:
            command = [sys.executable, "-m", "dask", *role, *common]
            processes.append(stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL)))
            stack.callback(processes[-1].kill)
        client = stack.enter_context(Client(scheduler_file=str(file), timeout=120, set_as_default=False))
        client.wait_for_workers(2, timeout=120)
        yield client, processes


def test_a_cluster_gives_the_same_bytes_though_a_worker_is_killed(paraseg, write, corpus, cluster):
    client, (_, *workers) = cluster
    write({"a.jsonl": corpus + "{\n"})
    _, wanted, complaint = paraseg("a.jsonl", "--to", "jsonl")

    def tasks_at_work(dask_scheduler):
        return {worker.pid: len(worker.processing) for worker in dask_scheduler.workers.values()}

    def loads():
        from spacy_paraseg.splitter import _load_stages

        return _load_stages.cache_info().misses

    command = [*PARASEG, "a.jsonl", "--to", "jsonl", "--scheduler", client.scheduler.address]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0) as run:
        first = run.stdout.readline()
        busy = client.run_on_scheduler(tasks_at_work)
        victim = max(workers, key=lambda worker: busy[worker.pid])
        victim.kill()
        rest, errors = run.communicate(timeout=300)
    assert busy[victim.pid] > 0
    assert (run.returncode, (first + rest).decode(), errors.decode()) == (1, wanted, complaint)
    assert list(client.run(loads).values()) == [1]


def test_a_cluster_that_loses_its_workers_and_then_its_scheduler_says_so(write, corpus, cluster, tmp_path):
    client, (scheduler, *workers) = cluster
    write({"a.jsonl": corpus * 20})
    address = client.scheduler.address
    command = [*PARASEG, tmp_path / "a.jsonl", "-o", tmp_path / "b.jsonl", "--scheduler", address]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as run:
        wait_until(lambda: any(client.processing().values()))
        client.close()
        for worker in workers:
            worker.kill()
        first = run.stderr.readline()
        scheduler.kill()
        rest = run.communicate(timeout=120)[1]
    assert first == f"paraseg: {address}: the cluster has no worker; waiting for one\n"
    assert (run.returncode, rest) == (1, f"paraseg: {address}: the scheduler was lost\n")
    assert not (tmp_path / "b.jsonl").exists()
