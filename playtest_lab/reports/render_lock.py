"""Reports are drawn one at a time.

Drawing is Python's work, and Python shares its time evenly among threads. Thirty previews at once would leave
a move at a table a thirtieth of it, and none of them would be ready sooner.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from playtest_engine.errors import LabError

_drawing = threading.RLock()


@contextmanager
def drawing_turn(patience: float | None = None) -> Iterator[None]:
    """Wait for the others, for at most `patience` seconds. A thread may ask again during its own turn."""
    if not _drawing.acquire(timeout=-1 if patience is None else patience):
        raise LabError("Many reports are being drawn just now. Your work is saved; look again in a minute.")
    try:
        yield
    finally:
        _drawing.release()
