import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from playtest_engine.errors import LabError
from playtest_lab.reports import Report, render, rule_sheet
from playtest_lab.reports.formats import webpage
from playtest_lab.reports.render_lock import drawing_turn


def test_thirty_reports_asked_for_at_once_are_drawn_one_at_a_time(monkeypatch):
    together, alone, draw = threading.Barrier(30), threading.Lock(), webpage.render

    def watched(report):
        assert alone.acquire(blocking=False)
        threading.Event().wait(0.005)
        alone.release()
        return draw(report)

    def ask(number):
        together.wait()
        return f"Game {number}" in render(Report(title=f"Game {number}"), "html").data.decode()

    monkeypatch.setattr(webpage, "render", watched)
    with ThreadPoolExecutor(30) as threads:
        assert all(threads.map(ask, range(30)))


def test_a_long_queue_turns_a_preview_away_and_does_not_hold_up_a_rule_sheet():
    def preview():
        with drawing_turn(patience=0.01):
            return render(Report(title="Kites"), "html")

    with ThreadPoolExecutor(1) as other:
        with drawing_turn():
            with pytest.raises(LabError, match="Many reports"):
                other.submit(preview).result()
            assert other.submit(rule_sheet, "Kites", "v1", "Run.").result(120).data.startswith(b"%PDF")
        assert b"Kites" in other.submit(preview).result().data
