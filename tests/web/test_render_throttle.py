import threading
from concurrent.futures import ThreadPoolExecutor

from playtest_lab.web import render_throttle
from playtest_lab.web.render_throttle import render_slot


def test_quick_pages_run_one_at_a_time(monkeypatch):
    monkeypatch.setattr(render_throttle, "HEAD_START_SECONDS", 600)
    inside, most = [], []

    def page(_):
        with render_slot():
            inside.append(1)
            threading.Event().wait(0.002)
            most.append(len(inside))
            inside.pop()

    with ThreadPoolExecutor(10) as threads:
        list(threads.map(page, range(30)))
    assert most == [1] * 30


def test_pages_that_are_waiting_for_something_else_block_nobody():
    together = threading.Barrier(3, timeout=120)

    def page(_):
        with render_slot():
            return together.wait()

    with ThreadPoolExecutor(3) as threads:
        assert sorted(threads.map(page, range(3))) == [0, 1, 2]
