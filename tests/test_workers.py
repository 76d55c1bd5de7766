"""Worker processes: their answers, and that none outlives its parent."""

import os
import signal
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
from filelock import FileLock

from lolo.workers import Cancelled, Worker, WorkerLost, parallel_map, stop_if_cancelled

ROOT = Path(__file__).parents[1]


@pytest.fixture
def worker():
    with closing(Worker()) as started:
        yield started


def hold_lock_for_ever(path):
    with FileLock(path):
        Path(f"{path}.held").touch()
        while True:
            stop_if_cancelled()


def wait_until_held(path):
    for _ in range(6000):
        if Path(f"{path}.held").exists():
            return
        time.sleep(0.01)
    pytest.fail("the job never began")


def test_results_and_errors_come_back_whatever_a_job_prints(worker):
    assert worker.submit(os.write, 1, b"noise").result(60) == 5
    assert isinstance(worker.submit(int, "x").exception(60), ValueError)
    assert worker.submit(os.getpid).result(60) != os.getpid()


def test_cancelling_stops_the_running_job_and_those_that_wait(worker, tmp_path):
    jobs = [worker.submit(hold_lock_for_ever, tmp_path / "lock"), worker.submit(abs, -1)]
    wait_until_held(tmp_path / "lock")
    worker.cancel()
    assert worker.submit(abs, -2).result(60) == 2
    assert [type(job.exception()) for job in jobs] == [Cancelled, Cancelled]


def test_a_worker_that_dies_says_so(worker):
    assert isinstance(worker.submit(os._exit, 1).exception(60), WorkerLost)
    assert isinstance(worker.submit(abs, 1).exception(60), WorkerLost)


def test_a_path_object_in_sys_path_does_no_harm(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "path", [tmp_path, *sys.path])
    with closing(Worker()) as worker:
        assert worker.submit(abs, -1).result(60) == 1


@pytest.mark.parametrize("python", [sys.executable, "/no/such/python"], ids=["workers", "none can start"])
def test_a_map_keeps_its_order(monkeypatch, python):
    monkeypatch.setattr(sys, "executable", python)
    assert list(parallel_map(abs, range(0, -500, -1), 2)) == list(range(500))


def test_an_unguarded_script_runs_once(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import os\nfrom lolo.workers import Worker\n"
        "print('ran', file=open('log', 'a'), flush=True)\n"
        "assert Worker().submit(os.getpid).result(60) != os.getpid()\n"
    )
    done = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr, (tmp_path / "log").read_text()) == (0, "", "ran\n")


@pytest.mark.skipif(os.name != "posix", reason="signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_a_busy_worker_ends_with_its_parent(tmp_path, name):
    lock = tmp_path / "lock"
    code = (
        "import sys; from lolo.workers import Worker; from tests.test_workers import hold_lock_for_ever; "
        "Worker().submit(hold_lock_for_ever, sys.argv[1]).result()"
    )
    with subprocess.Popen([sys.executable, "-c", code, lock], cwd=ROOT) as parent:
        try:
            wait_until_held(lock)
        finally:
            parent.send_signal(getattr(signal, name))
    with FileLock(lock, timeout=10):  # the system frees it when the worker ends
        pass
