"""Students' game files in a backup: a table that only backups have, so the database never holds code."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from playtest_engine.errors import LabError
from playtest_engine.plain.loader import MAX_FILE_BYTES
from playtest_lab.classroom.database_copy import safety_copy_path, scratch_file

TABLE = "backup_game_files"


def games_folder(folder: Path) -> Path:
    return Path(os.environ.get("PLAYTEST_LAB_GAMES") or folder / "games")


def pack_games(folder: Path, backup: Path) -> None:
    with closing(sqlite3.connect(backup)) as database, database:
        # A backup that was copied into place by hand, and not restored, still has its own.
        database.execute(f"DROP TABLE IF EXISTS {TABLE}")
        database.execute(f"CREATE TABLE {TABLE} (name BLOB PRIMARY KEY, data BLOB NOT NULL)")
        for file in sorted(games_folder(folder).glob("*.py")):
            if _is_game_name(file.name) and (data := _read(file)) is not None:
                database.execute(f"INSERT INTO {TABLE} VALUES (?, ?)", (os.fsencode(file.name), data))


def take_games(copy: Path) -> dict[str, bytes]:
    """Take the files out of a backup's copy. Raises ValueError or sqlite3.Error if they are damaged."""
    with closing(sqlite3.connect(copy)) as database, database:
        if not database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (TABLE,)).fetchone():
            return {}
        odd = "typeof(name) != 'blob' OR typeof(data) != 'blob' OR length(data) > ?"
        if database.execute(f"SELECT 1 FROM {TABLE} WHERE {odd}", (MAX_FILE_BYTES,)).fetchone():
            raise ValueError("not a game's file")
        files = {
            os.fsdecode(name): data for name, data in database.execute(f"SELECT name, data FROM {TABLE}")
        }
        if not all(map(_is_game_name, files)):
            raise ValueError("not a game's name")
        database.execute("PRAGMA secure_delete = ON")
        database.execute(f"DROP TABLE {TABLE}")
        return files


def require_free(folder: Path, files: dict[str, bytes], overwrite: bool) -> None:
    if clashes := _clashes(folder, files):
        if blocked := next((each for each in clashes if not each.is_file()), None):
            raise LabError(f"{blocked} is in the way of a game's file; move it, then restore.")
        if not overwrite:
            raise LabError(f"{clashes[0]} differs from the one in the backup; add --overwrite to replace it.")


def put_back(folder: Path, files: dict[str, bytes]) -> None:
    """A file that is replaced is first copied to `backups/`. Files that the backup lacks stay."""
    games = games_folder(folder)
    if clashes := _clashes(folder, files):
        backup = safety_copy_path(folder, "games-before-restore").with_suffix("")
        backup.mkdir()
        for file in clashes:
            shutil.copy(file, backup)
    for name, data in files.items():
        if games / name in clashes or not (games / name).exists():
            games.mkdir(parents=True, exist_ok=True)
            # Replacing, unlike writing, never follows a link out of the folder.
            with scratch_file(games / name) as scratch:
                scratch.write_bytes(data)
                scratch.replace(games / name)


def _clashes(folder: Path, files: dict[str, bytes]) -> list[Path]:
    places = {games_folder(folder) / name: data for name, data in files.items()}
    return [file for file, data in places.items() if os.path.lexists(file) and _read(file) != data]


def _is_game_name(name: str) -> bool:
    plain = Path(name).name == name and "\0" not in name and not (os.name == "nt" and ":" in name)
    return plain and name.endswith(".py") and not name.startswith(".")


def _read(file: Path) -> bytes | None:
    """None for what could not be loaded as a game."""
    try:
        return file.read_bytes() if file.is_file() and file.stat().st_size <= MAX_FILE_BYTES else None
    except OSError as error:
        raise LabError(f"{file} could not be read ({error.strerror}).") from error
