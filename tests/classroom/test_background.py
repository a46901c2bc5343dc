"""Long work in worker processes: whose turn it is, and what comes back."""

import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from playtest_engine.errors import LabError
from playtest_lab.classroom import background, journal
from playtest_lab.classroom.access import Refused
from playtest_lab.classroom.background import Background
from tests.table_window import until


def held_until_removed(file):
    file.touch()
    until(lambda: not file.exists())


def leaves_a_file():
    return os.getpid(), tempfile.mkstemp()[1]


@pytest.fixture
def pool():
    made = Background(workers=2)
    yield made
    made._close()


def test_one_groups_long_jobs_hold_one_worker_and_leave_the_other_to_the_class(pool, tmp_path):
    word, pdf = tmp_path / "word", tmp_path / "pdf"
    with ThreadPoolExecutor(2) as threads:
        threads.submit(pool.run, "Foxes", held_until_removed, word)
        until(word.exists)
        threads.submit(pool.run, "Foxes", held_until_removed, pdf)
        until(lambda: pool._waiting)
        assert pool.run("Owls", os.getpid) != os.getpid()
        with pytest.raises(LabError, match="server is busy"):
            pool.run("Foxes", os.getpid, patience=0.01)
        assert not pdf.exists()
        word.unlink()
        until(pdf.exists)
        pdf.unlink()


def test_a_class_of_short_jobs_shares_one_process(pool, monkeypatch):
    monkeypatch.setattr(background, "SLOW_SECONDS", 600)
    with ThreadPoolExecutor(30) as threads:
        assert len(set(threads.map(lambda group: pool.run(str(group), os.getpid), range(30)))) == 1


def test_a_running_worker_does_not_wait_for_one_that_starts(pool, tmp_path, monkeypatch):
    monkeypatch.setattr(background, "SLOW_SECONDS", 0.05)
    running, word, pdf = pool.run("Foxes", os.getpid), tmp_path / "word", tmp_path / "pdf"
    monkeypatch.setattr(background, "START_SECONDS", 600)
    with ThreadPoolExecutor(2) as threads:
        first = threads.submit(pool.run, "Foxes", held_until_removed, word)
        until(word.exists)
        threads.submit(pool.run, "Owls", held_until_removed, pdf)
        until(pdf.exists)
        word.unlink()
        first.result()
        try:
            assert pool.run("Hares", os.getpid, patience=5) == running
        finally:
            pdf.unlink()


def test_a_worker_that_has_grown_ends_and_leaves_no_files(pool, monkeypatch):
    monkeypatch.setattr(background, "MAX_IDLE_MEGABYTES", 1)
    (first, file), (second, _) = pool.run("Foxes", leaves_a_file), pool.run("Foxes", leaves_a_file)
    assert first != second and not Path(file).exists()


def test_a_worker_reads_the_database_with_the_askers_rights(pool, store, room):
    made = journal.version_for(store, room.ana, "seven-up").journal_id
    assert pool.read("Foxes", store, journal.get_journal, room.ben, made).id == made
    with pytest.raises(Refused):
        pool.read("Owls", store, journal.get_journal, room.cy, made)
    with pytest.raises(LabError, match="fault in Playtest Lab"):
        pool.run("Owls", divmod, 1, 0)
