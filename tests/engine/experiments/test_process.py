"""A worker process survives whatever the code in it does."""

import os
import sys
import time

import pytest

from playtest_engine.errors import GameFault
from playtest_engine.experiments.process import WorkerProcess


@pytest.fixture
def worker():
    process = WorkerProcess(low_priority=True)
    yield process
    process.close()


def test_each_kind_of_failure_gets_a_sentence_and_the_next_call_works(worker):
    assert worker.call(print, "noise that must not reach the pipe") is None
    with pytest.raises(GameFault, match="EOFError"):
        worker.call(input)
    with pytest.raises(GameFault, match="ZeroDivisionError"):
        worker.call(divmod, 1, 0)
    with pytest.raises(GameFault, match="may never return"):
        worker.call(time.sleep, 600, seconds=0.2)
    with pytest.raises(GameFault, match="stopped"):
        worker.call(os._exit, 1)
    assert worker.call(divmod, 7, 2) == (3, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no niceness")
def test_it_runs_at_low_priority(worker):
    assert worker.call(os.nice, 0) >= 10
