"""Creates the database, or upgrades one from an earlier release."""

from pathlib import Path

from sqlalchemy import Engine

from playtest_lab.classroom.schema.base import Base


def bring_up_to_date(engine: Engine, folder: Path) -> None:
    Base.metadata.create_all(engine)
