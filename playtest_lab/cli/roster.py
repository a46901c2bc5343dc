"""`playtest-lab roster`: show how a class list reads, saving nothing."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from playtest_engine.errors import LabError

_FIELDS = ("name", "id", "email", "group")


def roster(
    file: Annotated[Path, typer.Argument(help="A class list: CSV, XLSX or plain text.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON only.")] = False,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="ROLE=COLUMN", help="Correct a column by title or number, as in id=Username."),
    ] = None,
    team: Annotated[
        list[str] | None, typer.Option(help="A group that is a team, where students have several.")
    ] = None,
    sheet: Annotated[str | None, typer.Option(help="The workbook's sheet to read.")] = None,
    header_row: Annotated[int | None, typer.Option(min=0, help="The header's row, or 0 for none.")] = None,
    encoding: Annotated[str | None, typer.Option(help="The file's encoding, such as cp1250.")] = None,
) -> None:
    """Show the students in a class list, as the app would import them."""
    from playtest_lab.classroom.sheets.reader import load_file
    from playtest_lab.classroom.sheets.roster import read_roster

    corrections = dict(map(_correction, column or []))
    read = read_roster(
        load_file(file), corrections, teams=team, encoding=encoding, sheet=sheet, header_row=header_row
    )
    students = [{field: getattr(student, field) for field in _FIELDS} for student in read.students]
    if as_json:
        skipped = [asdict(row) for row in read.skipped]
        answer = {"students": students, "warnings": read.warnings, "skipped": skipped}
        print(json.dumps(answer, ensure_ascii=False, indent=2))
        return

    from rich.console import Console
    from rich.table import Column, Table

    table = Table(*(Column(field, overflow="fold") for field in _FIELDS), box=None)
    for student in students:
        table.add_row(*student.values())
    Console(markup=False, emoji=False, highlight=False).print(table)
    print(f"Students: {len(students)}")
    for row in read.skipped:
        print(f"Skipped row {row.row} ({row.reason}): {row.text}")
    for warning in read.warnings:
        print(f"Warning: {warning}")


def _correction(text: str) -> tuple[str, int | str | None]:
    role, equals, choice = text.partition("=")
    if not equals:
        raise LabError("Write --column as ROLE=COLUMN, such as id=Username, or group= for no column.")
    return role, int(choice) - 1 if choice.isdecimal() and len(choice) < 5 else choice or None


COMMANDS = {"roster": roster}
