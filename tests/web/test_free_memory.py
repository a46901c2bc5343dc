import gc
import platform
import subprocess
import sys
import threading
import weakref

import pytest

from playtest_lab.web import free_memory

FRAGMENTED = """
import threading, time
from pathlib import Path
from playtest_lab.web import free_memory

def pages():
    return int(Path("/proc/self/statm").read_text().split()[1])

before = pages()
blocks = [b"x" * 50_000 for _ in range(2000)]
half_way = (before + pages()) / 2
blocks = blocks[::-20]
assert pages() > half_way, "The C library was expected to keep the gaps."
free_memory.keep_returning(threading.Event(), 0.01)
while pages() > half_way:
    time.sleep(0.01)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Only GNU's C library is trimmed.")
def test_gaps_between_live_blocks_go_back_to_the_system():
    ran = subprocess.run([sys.executable, "-c", FRAGMENTED], capture_output=True, text=True, timeout=60)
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
        free_memory.keep_returning(until=freed, seconds=0.01)
        assert freed.wait(60)
    finally:
        gc.enable()
