"""Hands freed memory back to the system, or the server would grow all through a lesson.

Each page and table leaves reference cycles, which Python's own full collection may not reach for minutes.
Streamlit also draws each page in a new thread, and Linux's usual C library spreads threads over many heaps
and keeps what they free.
"""

import ctypes
import gc
import platform
import threading

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
HEAPS = 2
LARGE_BYTES = 64 * 1024
SPARE_BYTES = 128 * 1024
TRIM_SECONDS = 60.0


def trim_periodically(until: threading.Event, seconds: float = TRIM_SECONDS) -> None:
    library = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
    if library:
        library.mallopt(M_ARENA_MAX, HEAPS)
        # Left alone, both rise with the largest block ever freed, and a thread's heap keeps up to 64 MB.
        library.mallopt(M_MMAP_THRESHOLD, LARGE_BYTES)
        library.mallopt(M_TRIM_THRESHOLD, SPARE_BYTES)

    def trim() -> None:
        while not until.wait(seconds):
            gc.collect()
            if library:
                library.malloc_trim(ctypes.c_size_t(0))

    threading.Thread(target=trim, name="free-memory", daemon=True).start()
