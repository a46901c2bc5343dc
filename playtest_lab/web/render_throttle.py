"""Pages render one at a time, so that moves at live tables stay fast.

Python runs one thread at a time and shares the CPU evenly. With forty pages rendering at once, a move
would get a fortieth of it, and no page would finish sooner.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

HEAD_START_SECONDS = 0.1

_queue = threading.Lock()
_changed = threading.Condition()
_running: dict[int, float] = {}


@contextmanager
def render_slot() -> Iterator[None]:
    """Wait for the pages that are running, but not for long: they may be waiting for something else."""
    with _queue, _changed:
        while (left := _seconds_to_wait()) > 0:
            _changed.wait(left)
        _running[threading.get_ident()] = time.monotonic()
    try:
        yield
    finally:
        release_render_slot()


def release_render_slot() -> None:
    """Let the next page start, because this one has ended or is about to wait."""
    with _changed:
        _running.pop(threading.get_ident(), None)
        _changed.notify()


def _seconds_to_wait() -> float:
    if not _running:
        return 0
    return max(_running.values()) + HEAD_START_SECONDS * len(_running) - time.monotonic()
