"""Starts the worker that runs the rules, and ends every worker with the server."""

import gc
import sys

from playtest_lab.classroom.runner.pool import close_runner, runner
from playtest_lab.classroom.store import Store

# A move takes the interpreter back a dozen times. At the usual 5 ms, one page being drawn would hold it up.
SWITCH_SECONDS = 0.001
# A full collection stops every table. It is made rare, and kept from walking the imported libraries.
COLLECTION_THRESHOLDS = (10_000, 10, 10)


def start(store: Store) -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.set_threshold(*COLLECTION_THRESHOLDS)
    gc.freeze()
    runner().start()


def stop() -> None:
    close_runner()
