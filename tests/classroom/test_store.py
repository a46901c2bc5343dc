import sqlite3
import threading
from contextlib import closing
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import event, exc, func, insert, select, text

from playtest_engine.errors import LabError
from playtest_lab.classroom import database, people
from playtest_lab.classroom.access import check_line, check_text
from playtest_lab.classroom.schema.base import Base
from playtest_lab.classroom.schema.people import Class, Person, SiteValue
from playtest_lab.classroom.store import DATABASE_FILE, StorageFault, Store, data_folder, sole_use
from tests.serving import free_port


def count(store, model):
    with store.reading() as db:
        return db.scalar(select(func.count()).select_from(model))


def test_the_folder_is_the_one_chosen_then_the_environments(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYTEST_LAB_DATA", str(tmp_path / "set"))
    assert (data_folder(tmp_path), data_folder()) == (tmp_path, tmp_path / "set")


def test_work_outlives_the_store_in_an_oddly_named_folder(tmp_path):
    folder = tmp_path / "Zoë's 100% #1 class"
    with closing(Store.open(folder)) as store:
        guest = people.arrive(store, "token")
    with closing(Store.open(folder)) as store:
        assert people.recognise(store, "token") == guest


@pytest.mark.parametrize("name", ["file", "file/inside"])
def test_an_unwritable_folder_is_one_sentence(tmp_path, name):
    (tmp_path / "file").touch()
    with pytest.raises(LabError, match=r"cannot be written to \(.+\); choose another with --data\.$"):
        Store.open(tmp_path / name)


def test_a_damaged_database_is_refused_untouched(tmp_path):
    (tmp_path / DATABASE_FILE).write_bytes(b"not a database" * 100)
    with pytest.raises(StorageFault, match="damaged"):
        Store.open(tmp_path)
    assert (tmp_path / DATABASE_FILE).read_bytes() == b"not a database" * 100


@pytest.mark.parametrize("address", ["games", "mysql://localhost/games", "postgresql://localhost:port/games"])
def test_a_bad_address_says_what_is_wanted(tmp_path, address):
    with pytest.raises(LabError, match="must look like postgresql://"):
        Store.open(tmp_path, address)


def test_a_postgresql_that_is_down_is_one_sentence_without_the_password(tmp_path):
    with pytest.raises(StorageFault, match="cannot be reached") as caught:
        Store.open(tmp_path, f"postgresql://lab:hunter2@127.0.0.1:{free_port()}/lab")
    assert "hunter2" not in str(caught.value)


def test_a_transaction_is_all_or_nothing(store):
    with pytest.raises(LabError), store.writing() as db:
        db.add(Class(name="Games", code="X"))
        db.flush()
        raise LabError("No.")
    assert count(store, Class) == 0


def test_foreign_keys_hold(store):
    with pytest.raises(exc.IntegrityError), store.writing() as db:
        db.add(Person(name="Ana", role="guest", group_id="nowhere"))


def test_every_foreign_key_says_what_erasure_does_to_it():
    keys = [key for table in Base.metadata.sorted_tables for key in table.foreign_keys]
    assert [str(key.parent) for key in keys if key.ondelete not in ("CASCADE", "SET NULL")] == []


def test_a_time_comes_back_as_the_same_moment(store):
    moment = datetime(2026, 10, 25, 2, 30, 0, 5, ZoneInfo("Europe/Berlin"), fold=1)
    with store.writing() as db:
        db.add(Class(name="Games", code="X", created_at=moment))
    with store.reading() as db:
        assert db.scalar(select(Class.created_at)).isoformat() == "2026-10-25T01:30:00.000005+00:00"


def test_writers_take_turns(store):
    with store.writing() as db:
        db.add(SiteValue(name="tally", value=""))

    def add_marks():
        for _ in range(20):
            with store.writing() as db:
                db.get_one(SiteValue, "tally").value += "|"

    threads = [threading.Thread(target=add_marks) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    with store.reading() as db:
        assert len(db.get_one(SiteValue, "tally").value) == 80


def test_nested_writing_fails_instead_of_hanging(store):
    with store.writing(), pytest.raises(RuntimeError, match="already open"), store.writing():
        pass


def test_a_locked_database_says_so_and_recovers(tmp_path, database_url, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.05)
    with (
        closing(Store.open(tmp_path, database_url)) as store,
        closing(Store.open(tmp_path, database_url)) as other,
    ):
        with other.writing() as db:
            db.execute(text("LOCK TABLE people IN EXCLUSIVE MODE" if database_url else "SELECT 1"))
            with pytest.raises(StorageFault, match="locked"):
                people.arrive(store, "token")
            assert count(store, Person) == 0
        assert people.arrive(store, "token").role == "guest"


def test_a_lone_statement_is_refused_while_locked_and_stored_for_everyone_after(
    tmp_path, database_url, monkeypatch
):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.05)
    row = {"name": "lone", "value": "x"}
    with (
        closing(Store.open(tmp_path, database_url)) as store,
        closing(Store.open(tmp_path, database_url)) as other,
    ):
        before = count(other, SiteValue)
        with other.writing() as db:
            db.execute(text(f"LOCK TABLE {SiteValue.__tablename__}" if database_url else "SELECT 1"))
            with pytest.raises(StorageFault, match="locked"):
                store.write_one(insert(SiteValue), row)
        store.write_one(insert(SiteValue), row)
        assert count(other, SiteValue) == before + 1


def test_a_full_disk_says_so_and_damages_nothing(tmp_path):
    def no_more_room(connection, _):
        connection.execute("PRAGMA max_page_count = 1")

    with closing(Store.open(tmp_path)) as store:
        guest = people.arrive(store, "token")
        store.engine.dispose()
        event.listen(store.engine, "connect", no_more_room)
        with pytest.raises(StorageFault, match="disk is full"), store.writing() as db:
            db.add_all([Class(name="Games", code="X"), SiteValue(name="long", value="x" * 100_000)])
        assert (people.recognise(store, "token"), count(store, Class)) == (guest, 0)
    with closing(sqlite3.connect(tmp_path / DATABASE_FILE)) as file:
        assert file.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_one_server_has_a_folder_at_a_time(tmp_path):
    with sole_use(tmp_path, "Taken."), pytest.raises(LabError, match="Taken"), sole_use(tmp_path, "Taken."):
        pass
    with sole_use(tmp_path, "Taken."):
        pass


def test_typed_text_is_made_storable_and_limited():
    assert check_text(" a\x00\r\nb\ud800\t♥ ", "the note", 5) == "a\nb\t♥"
    assert check_line(" a \n b ", "the name", 5) == "a b"
    with pytest.raises(LabError, match=r"^The note has 1,001 characters, and the limit is 1,000\.$"):
        check_text("x" * 1001, "the note", 1000)
    with pytest.raises(LabError, match="cannot be empty"):
        check_line(" \x00 ", "the name", 5)
