"""The database: where it is, and transactions that fail with a plain sentence."""

import os
import sqlite3
import threading
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Self

import platformdirs
from sqlalchemy import Engine, Executable
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_engine.folders import require_writable
from playtest_lab.classroom import migrations
from playtest_lab.classroom.database import (
    BUSY,
    DATABASE_VARIABLE,
    WAIT_SECONDS,
    connect,
    plain_faults,
    run_outside_transaction,
)
from playtest_lab.classroom.database import StorageFault as StorageFault
from playtest_lab.classroom.limits import Guesses

DATA_VARIABLE = "PLAYTEST_LAB_DATA"
DATABASE_FILE = "playtest-lab.sqlite"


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
        self.joining_screens: dict[str, float] = {}
        """For each class, until when staff count as looking at its claims, by `time.monotonic`."""
        self.writes = 0
        """Counts this store's write transactions. Another process may write without it changing."""
        self._writer = engine.execution_options(writing=True)
        self._one_statement = engine.execution_options(writing=True, no_transaction=True)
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
        with self._turn_to_write(), plain_faults(), Session(self._writer, expire_on_commit=False) as db:
            yield db
            db.commit()

    def write_one(self, statement: Executable, values: Mapping[str, object]) -> None:
        """A transaction of one statement.

        On SQLite it is one call, where `writing` makes several. Each call lets a busy thread cut in, while
        every other writer waits.
        """
        with self._turn_to_write(), plain_faults(), self._one_statement.begin() as connection:
            connection.execute(statement, values)

    @contextmanager
    def _turn_to_write(self) -> Iterator[None]:
        if self._writing_thread == threading.get_ident():
            raise RuntimeError("store.writing() is already open in this thread; pass its session on.")
        if not self._turn.acquire(timeout=WAIT_SECONDS):
            raise StorageFault(BUSY)
        self._writing_thread = threading.get_ident()
        try:
            yield
        finally:
            self.writes += 1
            self._writing_thread = None
            self._turn.release()


def require_existing(folder: Path, url: str | None) -> None:
    """For commands where a mistyped folder must not pass for an empty one."""
    if not url and not os.path.isfile(folder / DATABASE_FILE):  # noqa: PTH113 (never raises)
        raise LabError(f"There is no stored work in {folder}; name its folder with --data.")


def prepare_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        require_writable(folder)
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
