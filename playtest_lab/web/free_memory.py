"""Hands freed memory back to the system, or the server would grow all through a lesson.

Each page and table leaves reference cycles, which Python's own full collection may not reach for minutes.
Streamlit also draws each page in a new thread, and Linux's usual C library spreads threads over many heaps
and keeps what they free.
"""

import ctypes
import gc
import platform
import threading

M_ARENA_MAX = -8
HEAPS = 2
TRIM_SECONDS = 60.0


def keep_returning(until: threading.Event, seconds: float = TRIM_SECONDS) -> None:
    library = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
    if library:
        library.mallopt(M_ARENA_MAX, HEAPS)

    def trim() -> None:
        while not until.wait(seconds):
            gc.collect()
            if library:
                library.malloc_trim(ctypes.c_size_t(0))

    threading.Thread(target=trim, name="free-memory", daemon=True).start()
