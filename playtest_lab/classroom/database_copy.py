"""Copies a whole database, between SQLite and PostgreSQL in either direction."""

import errno
import os
import sqlite3
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import JSON, Column, Connection, Engine, MetaData, Table, Text, cast, func, select, update
from sqlalchemy.types import UserDefinedType

from playtest_engine.errors import LabError
from playtest_engine.folders import require_writable
from playtest_lab.classroom.database import connect, plain_faults
from playtest_lab.classroom.schema.base import now

ROWS_AT_ONCE = 200
COPYING = threading.Lock()
"""Held by a daily backup and by an erasure, so that no copy is made of what is being erased."""


class _JsonText(UserDefinedType[str]):
    """JSON written as the text it already is, so that its `null` and SQL's NULL stay different."""

    cache_ok = True


def safety_copy_path(folder: Path, reason: str) -> Path:
    (folder / "backups").mkdir(exist_ok=True)
    return folder / "backups" / f"{now():%Y%m%d-%H%M%S-%f}-{reason}.sqlite"


def safety_copies(folder: Path) -> list[Path]:
    """The backups that the app made by itself."""
    kinds = ("*-before-*.sqlite", "[0-9]" * 8 + "-*-daily.sqlite")
    return sorted(file for kind in kinds for file in (folder / "backups").glob(kind))


@contextmanager
def scratch_file(beside: Path) -> Iterator[Path]:
    """A private file on the same disk, so that `beside` can be replaced in one step or not at all."""
    try:
        require_writable(beside.parent)
        with tempfile.TemporaryDirectory(prefix=".playtest-lab-", dir=beside.parent) as folder:
            scratch = Path(folder) / "copy.sqlite"
            scratch.touch(mode=0o600)
            with plain_faults():
                yield scratch
    except OSError as error:
        cause = error.strerror or os.strerror(errno.EIO)
        raise LabError(f"{beside} could not be written ({cause}).") from error


def copy_to_file(engine: Engine, file: Path, make_tables: Callable[[Engine], None]) -> None:
    """Write the database as it is at one moment, while others go on using it."""
    with scratch_file(file) as scratch:
        if engine.dialect.name == "sqlite":
            with engine.connect().execution_options(no_transaction=True) as connection:
                connection.exec_driver_sql("VACUUM INTO ?", (str(scratch),))
        else:
            target = connect(scratch)
            try:
                make_tables(target)
                snapshot = engine.connect().execution_options(isolation_level="REPEATABLE READ")
                with snapshot as source, target.begin() as copy:
                    copy_rows(source, copy)
            finally:
                target.dispose()
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        scratch.replace(file)


def is_sound(file: Path) -> bool:
    try:
        with closing(sqlite3.connect(file)) as database:
            whole = database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            return whole and not database.execute("PRAGMA foreign_key_check").fetchone()
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return False


def copy_rows(source: Connection, target: Connection) -> None:
    """Both have the same tables, and the target's are empty."""
    theirs, ours = MetaData(), MetaData()
    theirs.reflect(source)
    ours.reflect(target)
    for table in ours.sorted_tables:
        if table.name != "alembic_version":
            _copy_table(source, theirs.tables[table.name], target, table)


def _copy_table(source: Connection, original: Table, target: Connection, table: Table) -> None:
    # A row may point at a later row of its own table, so such keys are filled in afterwards.
    later = [key.parent.name for key in table.foreign_keys if key.column.table is table]
    for column in table.columns:
        if isinstance(column.type, JSON):
            column.type = _JsonText()
    first = [_as_text_if_json(column) for column in original.columns if column.name not in later]
    rows = source.execute(select(*first).execution_options(yield_per=ROWS_AT_ONCE)).mappings()
    for batch in rows.partitions():
        target.execute(table.insert(), [dict(row) for row in batch])
    for name in later:
        pointing = select(*original.primary_key, original.c[name]).where(original.c[name].is_not(None))
        for row in source.execute(pointing).mappings().all():
            same = [column == row[column.name] for column in table.primary_key]
            target.execute(update(table).where(*same).values({name: row[name]}))
    if target.dialect.name == "postgresql" and (counter := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, counter.name)
        target.execute(select(func.setval(sequence, func.max(counter))))


def _as_text_if_json(column: Column[Any]) -> Any:
    return cast(column, Text).label(column.name) if isinstance(column.type, JSON) else column
