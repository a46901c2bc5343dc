"""Backing up and restoring. A backup is one SQLite file, whichever database it came from."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import Engine, MetaData, exc, exists, inspect, select, update

from playtest_engine.errors import LabError
from playtest_lab.classroom import migrations
from playtest_lab.classroom.access import Actor, Refused
from playtest_lab.classroom.data_admin import game_files
from playtest_lab.classroom.database import connect, plain_faults
from playtest_lab.classroom.database_copy import copy_rows, is_sound, safety_copy_path, scratch_file
from playtest_lab.classroom.membership import is_owner
from playtest_lab.classroom.schema.base import Base
from playtest_lab.classroom.schema.journal import Journal
from playtest_lab.classroom.schema.links import PlaytestLink
from playtest_lab.classroom.schema.people import Person
from playtest_lab.classroom.store import DATABASE_FILE, Store, require_existing, sole_use

SQLITE_HEADER = b"SQLite format 3\x00"
SIDE_FILES = ("-wal", "-shm", "-journal")


@contextmanager
def _opened(where: Path | str) -> Iterator[Engine]:
    engine = connect(where)
    try:
        with plain_faults():
            yield engine
    finally:
        engine.dispose()


def back_up(folder: Path, url: str | None, file: Path, *, overwrite: bool = False) -> None:
    require_existing(folder, url)
    _require_apart(folder, file)
    if file.exists() and not overwrite:
        raise LabError(f"{file} already exists; choose another name, or add --overwrite.")
    with _opened(url or folder / DATABASE_FILE) as engine, scratch_file(file) as scratch:
        _write(engine, folder, scratch)
        scratch.replace(file)


def _write(engine: Engine, folder: Path, scratch: Path) -> None:
    migrations.back_up(engine, scratch)
    try:
        game_files.pack_games(folder, scratch)
    except sqlite3.Error as error:
        raise LabError(f"The games could not be added to the backup ({error}).") from error


def backup_bytes(store: Store, actor: Actor) -> bytes:
    if not is_owner(store, actor):
        raise Refused("A backup holds every class, so only the instructor who runs this server can take one.")
    with scratch_file(store.folder / "backup") as scratch:
        _write(store.engine, store.folder, scratch)
        return scratch.read_bytes()


def restore_from(folder: Path, url: str | None, file: Path, *, overwrite: bool = False) -> Path | None:
    """Returns the backup of the replaced work, if there was any."""
    _require_backup(file)
    _require_apart(folder, file)
    database = folder / DATABASE_FILE
    running = "Playtest Lab is running on that data folder; stop it, then restore."
    with sole_use(folder, running), scratch_file(database) as scratch:
        shutil.copyfile(file, scratch)
        games = _check_and_upgrade(scratch, file)
        game_files.require_free(folder, games, overwrite)
        replaced = _back_up_present_work(folder, url, overwrite)
        if replaced:
            _keep_links_revoked(url or database, scratch)
        game_files.put_back(folder, games)
        if url:
            _replace_rows(scratch, url)
        else:
            for suffix in SIDE_FILES:
                Path(f"{database}{suffix}").unlink(missing_ok=True)
            scratch.replace(database)
    return replaced


def _require_apart(folder: Path, file: Path) -> None:
    if file.resolve() in [(folder / f"{DATABASE_FILE}{suffix}").resolve() for suffix in ("", *SIDE_FILES)]:
        raise LabError(f"{file} is the database in use; name another file.")


def _require_backup(file: Path) -> None:
    try:
        with file.open("rb") as opened:
            header = opened.read(len(SQLITE_HEADER))
    except OSError as error:
        raise LabError(f"{file} could not be read ({error.strerror}).") from error
    if header != SQLITE_HEADER:
        hint = (
            "; unpack it first, or import a journal's archive on the Journal page"
            if header[:2] == b"PK"
            else ""
        )
        raise LabError(f"{file} is not a backup of Playtest Lab{hint}.")
    if (log := Path(f"{file}-wal")).is_file() and log.stat().st_size:
        raise LabError(
            f"{file} keeps its latest work in {log.name}; run backup on its folder and restore that."
        )


def _check_and_upgrade(copy: Path, file: Path) -> dict[str, bytes]:
    """Gives the game files that it held."""
    damaged = LabError(f"{file} is damaged or incomplete, so nothing was restored.")
    if not is_sound(copy):
        raise damaged
    try:
        games = game_files.take_games(copy)
    except (sqlite3.Error, ValueError) as error:
        raise damaged from error
    try:
        with _opened(copy) as engine:
            if not inspect(engine).get_table_names():
                raise LabError(f"{file} is not a backup of Playtest Lab.")
            migrations.bring_up_to_date(engine, None)
            with engine.connect() as connection:
                for table in Base.metadata.sorted_tables:
                    connection.execute(select(table).limit(0))
    except (exc.DatabaseError, UnicodeDecodeError) as error:
        raise damaged from error
    return games


def _back_up_present_work(folder: Path, url: str | None, overwrite: bool) -> Path | None:
    database = folder / DATABASE_FILE
    if not url and not database.exists():
        return None
    with _opened(url or database) as engine:
        if not _holds_work(engine):
            return None
    if not overwrite:
        raise LabError(
            f"There is already work in {'that database' if url else folder}; add --overwrite to replace it."
        )
    backup = safety_copy_path(folder, "before-restore")
    if url:
        with _opened(url) as engine:
            migrations.back_up(engine, backup)
    else:
        # Copied byte for byte, since the reason for restoring may be that it no longer opens.
        for suffix in ("", "-wal"):
            if Path(f"{database}{suffix}").exists():
                shutil.copy(f"{database}{suffix}", f"{backup}{suffix}")
    return backup


def _keep_links_revoked(present: Path | str, copy: Path) -> None:
    """Or going back a day would open a game again to people who were shut out of it."""
    revoked = select(PlaytestLink.id, PlaytestLink.revoked_at).where(PlaytestLink.revoked_at.is_not(None))
    links = []
    # The present work may be damaged, or from a release that had no links.
    with suppress(exc.DatabaseError, LabError), _opened(present) as engine, engine.connect() as connection:
        links = list(connection.execute(revoked))
    with _opened(copy) as engine, engine.execution_options(writing=True).begin() as connection:
        for link_id, when in links:
            connection.execute(update(PlaytestLink).filter_by(id=link_id).values(revoked_at=when))


def _holds_work(engine: Engine) -> bool:
    """False only if it is certain that nobody has made anything, as after starting the app once."""
    try:
        with engine.connect() as connection:
            if not inspect(connection).get_table_names():
                return False
            made = exists().where(Person.role != "guest") | select(Journal.id).exists()
            return bool(connection.scalar(select(made)))
    except exc.DatabaseError as error:
        if engine.dialect.name == "postgresql" and isinstance(error, exc.OperationalError):
            raise
        return True


def _replace_rows(backup: Path, url: str) -> None:
    with (
        _opened(backup) as source,
        _opened(url) as target,
        source.connect() as rows,
        target.execution_options(writing=True).begin() as connection,
    ):
        present = MetaData()
        present.reflect(connection)
        present.drop_all(connection)
        migrations.create(connection)
        copy_rows(rows, connection)
