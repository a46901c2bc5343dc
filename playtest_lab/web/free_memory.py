"""Hands freed memory back to the system.

Streamlit draws each page in a new thread. Linux's usual C library spreads threads over many heaps, and keeps
what they free, so the server would grow all through a lesson.
"""

import ctypes
import platform
import threading

M_ARENA_MAX = -8
HEAPS = 2
TRIM_SECONDS = 20.0


def keep_returning(until: threading.Event, seconds: float = TRIM_SECONDS) -> None:
    """Does nothing where the C library is not GNU's."""
    if platform.libc_ver()[0] != "glibc":
        return
    library = ctypes.CDLL(None)
    library.mallopt(M_ARENA_MAX, HEAPS)

    def trim() -> None:
        while not until.wait(seconds):
            library.malloc_trim(ctypes.c_size_t(0))

    threading.Thread(target=trim, name="free-memory", daemon=True).start()
