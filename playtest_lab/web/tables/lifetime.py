"""Starts the worker that runs the rules, and ends every worker with the server."""

import sys

from playtest_lab.classroom.runner.pool import close_runner, runner
from playtest_lab.classroom.store import Store

# A move takes the interpreter back a dozen times. At the usual 5 ms, one page being drawn would hold it up.
SWITCH_SECONDS = 0.001


def start(store: Store) -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    runner().start()


def stop() -> None:
    close_runner()
