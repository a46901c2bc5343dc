"""Creates the database, or upgrades one from an earlier release after backing it up."""

from functools import cache
from pathlib import Path
from typing import Any

from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, inspect

from playtest_engine.errors import LabError
from playtest_lab.classroom.database import run_outside_transaction
from playtest_lab.classroom.database_copy import copy_to_file, safety_copy_path
from playtest_lab.classroom.schema.base import Base

FOLDER = Path(__file__).parent


@cache
def scripts() -> ScriptDirectory:
    return ScriptDirectory(FOLDER)


def stored_revision(connection: Connection) -> str | None:
    """None for an empty database. It refuses one that this release cannot use, and only reads."""
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision is None and inspect(connection).get_table_names():
        raise LabError("That database was not made by Playtest Lab, so it has been left untouched.")
    if revision is not None and revision not in {each.revision for each in scripts().walk_revisions()}:
        raise LabError(
            "That database comes from a newer release of Playtest Lab, so it has been left untouched; "
            "upgrade Playtest Lab to open it."
        )
    return revision


def bring_up_to_date(engine: Engine, folder: Path | None) -> None:
    """`folder` gets a copy of the database before any upgrade. None is for what is itself a copy."""
    with engine.connect() as connection:
        revision = stored_revision(connection)
    if revision == scripts().get_current_head():
        return
    if revision is None:
        with engine.execution_options(writing=True).begin() as connection:
            create(connection)
        return
    if folder:
        back_up(engine, safety_copy_path(folder, f"before-upgrade-from-{revision}"))
    upgrade(engine)


def create(connection: Connection) -> None:
    """A new database comes straight from the models. A test holds the migrations to the same result."""
    Base.metadata.create_all(connection)
    MigrationContext.configure(connection).stamp(scripts(), "head")


def back_up(engine: Engine, file: Path) -> None:
    """Copy the database, at whichever revision it is, to a SQLite file."""
    with engine.connect() as connection:
        revision = stored_revision(connection)
    if revision is None:
        raise LabError("The database is empty, so there is nothing to back up.")
    copy_to_file(engine, file, lambda empty: upgrade(empty, revision))


def upgrade(engine: Engine, target: str = "head") -> None:
    """Every step runs in one transaction, so a failure leaves the database as it was."""

    def steps(current: Any, _: object) -> Any:
        return scripts()._upgrade_revs(target, current)

    sqlite = engine.dialect.name == "sqlite"
    if sqlite:
        # SQLite alters a table by replacing it, and dropping the old one would cascade to its children.
        engine.dispose()
        run_outside_transaction(engine, "PRAGMA foreign_keys = OFF")
    try:
        with engine.execution_options(writing=True).begin() as connection:
            context = MigrationContext.configure(connection, opts={"fn": steps, "transactional_ddl": True})
            with Operations.context(context):
                context.run_migrations()
            if sqlite and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise LabError("Upgrading would leave rows without their owners, so nothing was changed.")
    finally:
        engine.dispose()
