import gc
import platform
import subprocess
import sys
import threading
import weakref

import pytest

from playtest_lab.web import free_memory

MEASURING = """
import mmap, threading, time
from pathlib import Path
from playtest_lab.web import free_memory

def pages():
    return int(Path("/proc/self/statm").read_text().split()[1])
"""

FRAGMENTED = """
before = pages()
blocks = [b"x" * 50_000 for _ in range(2000)]
half_way = (before + pages()) / 2
blocks = blocks[::-20]
assert pages() > half_way, "The C library was expected to keep the gaps."
free_memory.trim_periodically(threading.Event(), 0.01)
while pages() > half_way:
    time.sleep(0.01)
"""

AFTER_A_LARGE_BLOCK = """
def draw_page(size):
    blocks = [None] * (20_000_000 // size)
    half_way = pages() + 10_000_000 / mmap.PAGESIZE
    # Nothing else is allocated meanwhile: one small block on top would hold the heap until the next trim.
    for index in range(len(blocks)):
        blocks[index] = b"x" * size
    del blocks
    returned.append(pages() < half_way)

returned, large = [], bytearray(30_000_000)
del large
free_memory.trim_periodically(threading.Event(), 3600)
for size in (50_000, 5_000_000):
    thread = threading.Thread(target=draw_page, args=[size])
    thread.start()
    thread.join()
assert returned == [True, True], returned
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Only GNU's C library is trimmed.")
@pytest.mark.parametrize("script", [FRAGMENTED, AFTER_A_LARGE_BLOCK], ids=["gaps", "a thread's heap"])
def test_freed_memory_goes_back_to_the_system(script):
    command = [sys.executable, "-c", MEASURING + script]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert ran.returncode == 0, ran.stderr


class Page:
    pass


def test_cycles_are_freed_whatever_the_c_library(monkeypatch):
    monkeypatch.setattr(platform, "libc_ver", lambda: ("", ""))
    monkeypatch.setattr(free_memory.ctypes, "CDLL", None)
    page, freed = Page(), threading.Event()
    page.itself = page
    weakref.finalize(page, freed.set)
    gc.disable()
    try:
        del page
        free_memory.trim_periodically(until=freed, seconds=0.01)
        assert freed.wait(60)
    finally:
        gc.enable()
