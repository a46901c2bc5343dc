"""A worker process survives whatever the code in it does."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from playtest_engine.errors import GameFault
from playtest_engine.experiments.jobs import call_in
from playtest_engine.worker_process import WorkerProcess
from tests.table_window import until


@pytest.fixture
def worker():
    process = WorkerProcess(niceness=10)
    yield process
    process.close()


def test_each_kind_of_failure_gets_a_sentence_and_the_next_call_works(worker):
    assert call_in(worker, print, "noise that must not reach the pipe") is None
    with pytest.raises(GameFault, match="EOFError"):
        call_in(worker, input)
    with pytest.raises(GameFault, match="ZeroDivisionError"):
        call_in(worker, divmod, 1, 0)
    with pytest.raises(GameFault, match="may never return"):
        call_in(worker, time.sleep, 600, seconds=0.2)
    with pytest.raises(GameFault, match="stopped"):
        call_in(worker, os._exit, 1)
    assert call_in(worker, divmod, 7, 2) == (3, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no niceness")
def test_it_runs_at_low_priority(worker):
    assert call_in(worker, os.nice, 0) >= 10


def test_a_loop_that_holds_the_global_lock_is_stopped_too(worker):
    with pytest.raises(GameFault, match="may never return"):
        call_in(worker, sum, range(10**15), seconds=0.2)


def killed_at_first(marks, times):
    with marks.open("a") as file:
        file.write("x")
    if len(marks.read_text()) <= times:
        os.kill(os.getpid(), signal.SIGKILL)
    return "answered"


@pytest.mark.skipif(sys.platform == "win32", reason="On Windows a kill looks like a crash")
def test_a_call_is_repeated_while_its_process_is_killed_but_not_for_ever(worker, tmp_path):
    assert call_in(worker, killed_at_first, tmp_path / "three", 3) == "answered"
    with pytest.raises(GameFault, match="kept stopping"):
        call_in(worker, killed_at_first, tmp_path / "always", 99)


def test_a_call_that_keeps_growing_is_stopped():
    small = WorkerProcess(megabytes=100)
    with pytest.raises(GameFault, match="MB of memory"):
        call_in(small, exec, "import time; held = b'x' * 110_000_000; time.sleep(50)", {})
    small.close()


def test_a_busy_worker_ends_with_its_parent():
    script = (
        "import os, threading, time; from playtest_engine.worker_process import WorkerProcess\n"
        "worker = WorkerProcess(); print(worker.call(os.getpid, seconds=60), flush=True)\n"
        "threading.Timer(0.5, os._exit, [0]).start(); worker.call(time.sleep, 600, seconds=600)"
    )
    pid = int(subprocess.run([sys.executable, "-c", script], stdout=subprocess.PIPE, check=True).stdout)
    until(lambda: not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE)
