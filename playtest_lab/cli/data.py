"""`backup`, `restore`, `reset-passphrase` and `pair`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

DataOption = Annotated[
    Path | None, typer.Option("--data", metavar="DIR", help="The folder that holds the stored work.")
]


def backup(
    file: Annotated[Path, typer.Argument(help="The file to write.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace FILE if it exists.")] = False,
    data: DataOption = None,
) -> None:
    """Copy all stored work, and students' game files, into one file. The server may be running."""
    from playtest_lab.classroom.data_admin.backups import back_up
    from playtest_lab.classroom.store import data_folder, database_url

    back_up(data_folder(data), database_url(), file, overwrite=overwrite)
    print(f"Backed up to {file}. It holds students' work and grades, so keep it private.")


def restore(
    file: Annotated[Path, typer.Argument(help="A file that backup wrote.")],
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace the work and game files stored now.")
    ] = False,
    data: DataOption = None,
) -> None:
    """Bring back a backup that you trust: the server will run its game files. Stop the server first."""
    from playtest_lab.classroom.data_admin.backups import restore_from
    from playtest_lab.classroom.store import data_folder, database_url

    replaced = restore_from(data_folder(data), database_url(), file, overwrite=overwrite)
    print(f"Restored {file}." + (f" The work that it replaced is in {replaced}." if replaced else ""))


def reset_passphrase(data: DataOption = None) -> None:
    """Forget the instructor's passphrase, and print a one-time key for setting a new one."""
    from playtest_lab.classroom import membership
    from playtest_lab.classroom.store import Store, data_folder, database_url, require_existing

    require_existing(data_folder(data), database_url())
    with closing(Store.open(data_folder(data), database_url())) as store:
        print(f"Instructor key: {membership.reset_passphrase(store)}")
    print('Enter it on the page "For instructors" to set a new passphrase. Classes and work are kept.')


def pair(data: DataOption = None) -> None:
    """Print a one-time code that signs another device in as the instructor who runs this server."""
    from playtest_lab.classroom import membership
    from playtest_lab.classroom.membership.devices import PAIRING_MINUTES
    from playtest_lab.classroom.store import Store, data_folder, database_url, require_existing

    require_existing(data_folder(data), database_url())
    with closing(Store.open(data_folder(data), database_url())) as store:
        print(f"Pairing code: {membership.owners_pairing_code(store)}")
    print(f'Enter it on the page "For instructors" within {PAIRING_MINUTES} minutes. It works once.')


COMMANDS = {"backup": backup, "restore": restore, "reset-passphrase": reset_passphrase, "pair": pair}
