"""The database: where it is, and transactions that fail with a plain sentence."""

import os
import sqlite3
import tempfile
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Self

import platformdirs
from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom import migrations
from playtest_lab.classroom.limits import Guesses

DATA_VARIABLE = "PLAYTEST_LAB_DATA"
DATABASE_VARIABLE = "PLAYTEST_LAB_DATABASE"
DATABASE_FILE = "playtest-lab.sqlite"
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


def data_folder(chosen: Path | None = None) -> Path:
    """The folder chosen on the command line, or in the environment, or else the user's own."""
    named = chosen or os.environ.get(DATA_VARIABLE)
    if named:
        return Path(named).expanduser().absolute()
    return platformdirs.user_data_path("playtest-lab", appauthor=False)


def database_url() -> str | None:
    return os.environ.get(DATABASE_VARIABLE, "").strip() or None


class Store:
    def __init__(self, folder: Path, engine: Engine) -> None:
        self.folder = folder
        self.engine = engine
        self.guesses = Guesses()
        self._writer = engine.execution_options(writing=True)
        # Writers take turns on either database, so a check and the write after it are never parted.
        self._turn = threading.Lock()
        self._writing_thread: int | None = None

    @classmethod
    def open(cls, folder: Path, url: str | None = None) -> Self:
        """Open the work kept in `folder`, or at a PostgreSQL address, creating or upgrading it."""
        prepare_folder(folder)
        store = cls(folder, connect(url or folder / DATABASE_FILE))
        try:
            with plain_faults():
                migrations.bring_up_to_date(store.engine, folder)
                if store.engine.dialect.name == "sqlite":
                    run_outside_transaction(store.engine, "PRAGMA journal_mode = WAL")
        except BaseException:
            store.close()
            raise
        return store

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Session]:
        with plain_faults(), Session(self.engine, expire_on_commit=False) as db:
            yield db

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """One transaction: all of it is stored, or none. Keep it short, and never nest it."""
        if self._writing_thread == threading.get_ident():
            raise RuntimeError("store.writing() is already open in this thread; pass its session on.")
        if not self._turn.acquire(timeout=WAIT_SECONDS):
            raise StorageFault(BUSY)
        self._writing_thread = threading.get_ident()
        try:
            with plain_faults(), Session(self._writer, expire_on_commit=False) as db:
                yield db
                db.commit()
        finally:
            self._writing_thread = None
            self._turn.release()


def require_existing(folder: Path, url: str | None) -> None:
    """For commands where a mistyped folder must not pass for an empty one."""
    if not url and not os.path.isfile(folder / DATABASE_FILE):  # noqa: PTH113 (never raises)
        raise LabError(f"There is no stored work in {folder}; name its folder with --data.")


def prepare_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder):
            pass
    except OSError as error:
        cause = "a file is in the way" if isinstance(error, FileExistsError) else error.strerror
        raise LabError(
            f"The data folder {folder} cannot be written to ({cause}); choose another with --data."
        ) from error


@contextmanager
def sole_use(folder: Path, refusal: str) -> Iterator[None]:
    """Keep a second server, or a restore, out of `folder`. A crash leaves no stale lock behind."""
    prepare_folder(folder)
    with closing(sqlite3.connect(folder / "server.lock", timeout=1, check_same_thread=False)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise LabError(refusal) from error
        yield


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
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = ON")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        options = connection.get_execution_options()
        if not options.get("no_transaction"):
            # A reader that turns writer fails at once if another wrote meanwhile, so writers say so first.
            connection.exec_driver_sql("BEGIN IMMEDIATE" if options.get("writing") else "BEGIN")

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
