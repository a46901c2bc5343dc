from contextlib import closing
from datetime import timedelta

import pytest

from playtest_engine.errors import LabError
from playtest_lab.classroom import database_copy, people
from playtest_lab.classroom.data_admin import backups, daily_backups, erasure
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.store import Store


@pytest.fixture
def on_day(store, database_url, monkeypatch, no_document_worker):
    def back_up(day):
        for module in (daily_backups, database_copy):
            monkeypatch.setattr(module, "now", lambda: now() + timedelta(day))
        daily_backups.back_up_if_due(store.folder, database_url)
        return daily_backups.daily_backups(store.folder)

    return back_up


def test_there_is_one_a_day_for_as_many_days_as_are_kept(store, room, on_day, monkeypatch):
    monkeypatch.setenv(daily_backups.DAYS_VARIABLE, "3")
    other = database_copy.safety_copy_path(store.folder, "before-upgrade")
    other.touch()
    assert [len(on_day(day)) for day in (0, 0, 1, 2, 3, 30)] == [1, 1, 2, 3, 3, 1]
    monkeypatch.setenv(daily_backups.DAYS_VARIABLE, "0")
    assert (on_day(31), other.exists()) == ([], True)
    monkeypatch.setenv(daily_backups.DAYS_VARIABLE, "a week")
    with pytest.raises(LabError, match="whole number"):
        on_day(32)


def test_a_backup_that_fails_costs_no_older_one(store, room, on_day, monkeypatch):
    kept = on_day(0)

    def fail(*_):
        raise LabError("The disk is full.")

    monkeypatch.setattr(backups, "_write", fail)
    with pytest.raises(LabError, match="full"):
        on_day(30)
    assert daily_backups.daily_backups(store.folder) == kept


def test_erasure_reaches_every_daily_backup_and_each_still_restores(store, room, on_day, tmp_path):
    with store.writing() as db:
        people.identity.own_row(db, room.cy).email = "cy@example.edu"
    on_day(0)
    files = on_day(1)
    assert [b"cy@example.edu" in file.read_bytes() for file in files] == [True, True]
    assert erasure.erase_student(store, room.instructor, room.cy.person_id, "Cy").missed == []
    assert [b"cy@example.edu" in file.read_bytes() for file in files] == [False, False]
    backups.restore_from(tmp_path / "restored", None, files[0])
    with closing(Store.open(tmp_path / "restored")) as restored:
        assert people.actor_by_id(restored, room.ana.person_id) == room.ana
