"""Connections to SQLite and PostgreSQL, and their faults put into plain sentences."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url

from playtest_engine.errors import LabError

DATABASE_VARIABLE = "PLAYTEST_LAB_DATABASE"
WAIT_SECONDS = 10.0

BUSY = "The database is locked by other work, so nothing was saved; try again in a moment."
FULL = "The server's disk is full, so nothing was saved; try again once some space has been freed."
READ_ONLY = "The database cannot be written to, so nothing was saved; check the data folder's permissions."
DAMAGED = "The database file is damaged or is not a database; restore a backup with playtest-lab restore."
DISK_FAULT = "The server's disk is full or failing, so nothing was saved; try again once it has been checked."
UNREACHABLE = "The database cannot be reached; check that it is running and that its address is right."
# By SQLite's primary result code, or PostgreSQL's SQLSTATE.
_SENTENCES: dict[int | str, str] = {
    **{5: BUSY, 6: BUSY, 8: READ_ONLY, 10: DISK_FAULT, 11: DAMAGED, 13: FULL, 14: READ_ONLY, 26: DAMAGED},
    **{"55P03": BUSY, "40P01": BUSY, "53100": FULL, "25006": READ_ONLY, "42501": READ_ONLY},
}


class StorageFault(LabError):
    """The database could not do its job. Nothing was changed, and trying again may work."""


@contextmanager
def plain_faults() -> Iterator[None]:
    """Turn the faults of a disk or a database server into a sentence. Faults in our code pass."""
    try:
        yield
    except exc.TimeoutError as error:
        raise StorageFault(BUSY) from error
    except exc.DBAPIError as error:
        sqlite_code = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF
        sentence = _SENTENCES.get(sqlite_code or getattr(error.orig, "sqlstate", None) or "")
        if not sentence and not sqlite_code and isinstance(error, exc.OperationalError):
            sentence = UNREACHABLE
        if sentence:
            raise StorageFault(sentence) from error
        raise


def run_outside_transaction(engine: Engine, statement: str) -> None:
    """For the SQLite statements that a transaction forbids."""
    with engine.connect().execution_options(no_transaction=True) as connection:
        connection.exec_driver_sql(statement)


def connect(where: Path | str) -> Engine:
    """An engine for a SQLite file or a PostgreSQL address."""
    return _connect_sqlite(where) if isinstance(where, Path) else _connect_postgres(where)


def _connect_sqlite(file: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        connect_args={"timeout": WAIT_SECONDS, "isolation_level": None},
        pool_size=10,
        max_overflow=-1,
        pool_use_lifo=True,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = ON")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        options = connection.get_execution_options()
        if options.get("no_transaction"):
            return
        # A read transaction cannot write after another has written, so writers take the lock first.
        statement = "BEGIN IMMEDIATE" if options.get("writing") else "BEGIN"
        try:
            # Straight to the driver: through SQLAlchemy it costs as much as the query that follows.
            connection.connection.execute(statement)
        except sqlite3.Error as error:
            raise exc.DBAPIError.instance(statement, None, error, sqlite3.Error) from error

    return engine


def _connect_postgres(address: str) -> Engine:
    try:
        url = make_url(address)
    except (exc.ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgres", "postgresql"):
        raise LabError(f"{DATABASE_VARIABLE} must look like postgresql://user:password@host/database.")
    try:
        engine = create_engine(
            url.set(drivername="postgresql+psycopg"),
            connect_args={"connect_timeout": int(WAIT_SECONDS)},
            pool_size=10,
            max_overflow=30,
            pool_pre_ping=True,
            hide_parameters=True,
        )
    except ImportError as error:
        raise LabError("PostgreSQL needs its driver: install playtest-lab[postgres].") from error

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        if connection.get_execution_options().get("writing"):
            connection.exec_driver_sql(f"SET LOCAL lock_timeout = {int(WAIT_SECONDS * 1000)}")

    return engine
