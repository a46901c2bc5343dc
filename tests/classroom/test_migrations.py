import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect, text

from playtest_engine.errors import LabError
from playtest_lab.classroom import membership, migrations
from playtest_lab.classroom.database import connect
from playtest_lab.classroom.schema.base import Base
from playtest_lab.classroom.store import DATABASE_FILE, Store

NEXT_RELEASE = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "next", {head!r}

def upgrade():
    with op.batch_alter_table("groups") as groups:
        groups.add_column(sa.Column("colour", sa.Text()))
        groups.alter_column("name", nullable=True)
    {more}
"""


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def release(more=""):
        versions = shutil.copytree(migrations.FOLDER / "versions", tmp_path / "scripts" / "versions")
        source = NEXT_RELEASE.format(head=migrations.scripts().get_current_head(), more=more)
        (versions / "next.py").write_text(source, encoding="utf-8")
        monkeypatch.setattr(migrations, "scripts", lambda: ScriptDirectory(versions.parent))

    return release


def group_columns(store):
    store.engine.dispose()
    return [column["name"] for column in inspect(store.engine).get_columns("groups")]


def test_the_migrations_build_what_the_models_declare(tmp_path, database_url):
    engine = connect(database_url or tmp_path / DATABASE_FILE)
    migrations.upgrade(engine)
    with engine.connect() as connection:
        differences = compare_metadata(MigrationContext.configure(connection), Base.metadata)
    engine.dispose()
    assert differences == [], 'Write a migration: python -m playtest_lab.classroom.migrations "What changed"'


def test_an_upgrade_backs_up_first_and_keeps_every_row(store, room, database_url, next_release):
    head = migrations.scripts().get_current_head()
    store.close()
    next_release()
    with closing(Store.open(store.folder, database_url)) as upgraded:
        assert "colour" in group_columns(upgraded)
        assert len(membership.my_group(upgraded, room.ana).members) == 2
    (backup,) = (store.folder / "backups").iterdir()
    with closing(sqlite3.connect(backup)) as copy:
        assert copy.execute("SELECT * FROM alembic_version").fetchall() == [(head,)]
        assert copy.execute("SELECT count(*) FROM people").fetchone() == (8,)


def test_a_failed_upgrade_changes_nothing(store, room, database_url, next_release):
    store.close()
    next_release("raise ZeroDivisionError")
    with pytest.raises(ZeroDivisionError):
        Store.open(store.folder, database_url)
    assert "colour" not in group_columns(store)
    assert len(membership.my_group(store, room.ana).members) == 2


def test_a_database_from_a_newer_release_is_refused_untouched(store, room, database_url):
    with store.writing() as db:
        db.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    store.close()
    before = {file.name: file.read_bytes() for file in store.folder.iterdir()}
    with pytest.raises(LabError, match="newer release"):
        Store.open(store.folder, database_url)
    assert {file.name: file.read_bytes() for file in store.folder.iterdir()} == before


def test_another_programs_database_is_refused(tmp_path, database_url):
    engine = connect(database_url or tmp_path / DATABASE_FILE)
    with engine.begin() as connection:
        connection.execute(text("CREATE TABLE recipes (name TEXT)"))
    with pytest.raises(LabError, match="not made by Playtest Lab"):
        Store.open(tmp_path, database_url)
    assert inspect(engine).get_table_names() == ["recipes"]
    engine.dispose()
