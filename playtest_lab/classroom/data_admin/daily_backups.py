"""One backup a day in the data folder, kept for a number of days. Erasure reaches into each of them."""

import os
from datetime import datetime, timedelta
from pathlib import Path

from playtest_engine.errors import LabError
from playtest_lab.classroom import background
from playtest_lab.classroom.data_admin.backups import back_up
from playtest_lab.classroom.database_copy import COPYING, safety_copies, safety_copy_path
from playtest_lab.classroom.schema.base import now

DAYS_VARIABLE = "PLAYTEST_LAB_BACKUP_DAYS"
USUAL_DAYS = 7
MAX_DAYS = 365


def days_kept() -> int:
    written = os.environ.get(DAYS_VARIABLE, "").strip() or str(USUAL_DAYS)
    if not (written.isdecimal() and int(written) <= MAX_DAYS):
        raise LabError(f"{DAYS_VARIABLE} must be a whole number from 0 to {MAX_DAYS}; 0 means no backups.")
    return int(written)


def daily_backups(folder: Path) -> list[Path]:
    """The oldest first."""
    return [file for file in safety_copies(folder) if file.stem.endswith("-daily")]


def day_of(file: Path) -> datetime:
    return datetime.strptime(f"{file.name[:8]}Z", "%Y%m%d%z")


def back_up_if_due(folder: Path, url: str | None) -> None:
    """Old ones are deleted only once today's is safely written."""
    days = days_kept()
    with COPYING:
        if days and not any(day_of(file).date() == now().date() for file in daily_backups(folder)):
            background.documents.run("daily backup", _write, folder, url, safety_copy_path(folder, "daily"))
        for file in daily_backups(folder):
            if day_of(file).date() <= (now() - timedelta(days)).date():
                file.unlink()


def _write(folder: Path, url: str | None, file: Path) -> None:
    back_up(folder, url, file, overwrite=True)
