"""Starts the worker that runs the rules, and ends every worker with the server."""

import gc
import sys
import threading

from playtest_lab.classroom.runner.pool import close_runner, runner
from playtest_lab.classroom.store import Store
from playtest_lab.web import free_memory

# A move takes the interpreter back a dozen times. At the usual 5 ms, one page being drawn would hold it up.
SWITCH_SECONDS = 0.001
# A full collection stops every table. It is left to `free_memory`, and skips the imported libraries.
COLLECTION_THRESHOLDS = (10_000, 10, 10)

_stopped = threading.Event()


def start(store: Store) -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.set_threshold(*COLLECTION_THRESHOLDS)
    gc.freeze()
    _stopped.clear()
    free_memory.trim_periodically(until=_stopped)
    runner().start()


def stop() -> None:
    _stopped.set()
    close_runner()
