"""All that is held on one student or one class, as a zip. It follows foreign keys, so it misses no area."""

import io
import json
import zipfile
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Table, or_, select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom import membership, people, teaching
from playtest_lab.classroom.access import Actor, require_instructor
from playtest_lab.classroom.archives import export_archive
from playtest_lab.classroom.file_names import file_name
from playtest_lab.classroom.ownership import Chosen, hanging_from
from playtest_lab.classroom.people.classes import class_row
from playtest_lab.classroom.people.identity import student_row
from playtest_lab.classroom.schema.base import Base, now
from playtest_lab.classroom.schema.journal import Journal
from playtest_lab.classroom.schema.links import Visitor
from playtest_lab.classroom.schema.people import Class, Group, Person
from playtest_lab.classroom.schema.teaching import HandIn, Signer
from playtest_lab.classroom.sheets.writer import csv_bytes
from playtest_lab.classroom.store import StorageFault, Store

_NOT_EXPORTED = ("devices", "site_values")
_SUFFIXES = {b"\xff\xd8": "jpg", b"\x89P": "png", b"%P": "pdf", b"PK": "zip", b'{"': "json"}
_GUIDE = """{subject}
Exported from Playtest Lab on {day} (UTC), format 1.

journals/      each journal as an archive; import one on the Journal page to read it or replay its games
records/       every stored record, one JSON file for each kind; times are in UTC
files/         photos and the data of handed-in reports, which the records name
students.csv   the class list, in the export of a class
grades/        each assignment's grades, in the export of a class
grades.csv     released grades, in the export of a student

Passphrases, personal codes and the hidden cards of unfinished games are never exported.
"""


@dataclass(frozen=True)
class _Scope:
    subject: str
    rows: Chosen
    withheld: tuple[str, ...]
    """Columns whose `info` has one of these marks are left out."""


def export_class(store: Store, actor: Actor, class_id: str) -> bytes:
    require_instructor(actor, class_id)
    listed = [
        (member.name, member.student_id, member.email, "" if group.personal else group.name)
        for group in membership.class_groups(store, actor, class_id)
        for member in group.members
    ]
    with store.reading() as db:
        name = class_row(db, class_id).name
    rows = hanging_from({"classes": Class.id == class_id})
    rows["people"] |= Person.id.in_(select(Visitor.person_id).where(rows["visitors"]).correlate(None))
    scope = _Scope(f"The class {name}", rows, ("secret",))
    extras = {"students.csv": csv_bytes(["Name", "ID", "Email", "Group"], listed)}
    for number, info in enumerate(teaching.list_assignments(store, actor, class_id), 1):
        name = file_name(f"{number:02}", info.lab.title, suffix=".csv")
        extras[f"grades/{name}"] = csv_bytes(*teaching.grade_sheet(store, actor, info.id).table())
    return _pack(store, actor, scope, extras)


def export_student(store: Store, actor: Actor, person_id: str) -> bytes:
    """Their own records, their group's work, and what they wrote elsewhere. Nothing private to another."""
    with store.reading() as db:
        person = student_row(db, actor, person_id)
    require_instructor(actor, person.class_id)
    their_groups = (Group.id == person.group_id) | (Group.founder_id == person.id)
    rows = hanging_from({"people": Person.id == person.id, "groups": their_groups})
    for table in Base.metadata.sorted_tables:
        for key in table.foreign_keys:
            if key.column.table.name == "people" and key.ondelete == "CASCADE":
                rows[table.name] &= key.parent.is_(None) | (key.parent == person.id)
        written = [key.parent == person.id for key in table.foreign_keys if key.column.table.name == "people"]
        rows[table.name] = or_(rows[table.name], *written)
    rows["hand_ins"] |= HandIn.id.in_(
        select(Signer.hand_in_id).where(Signer.person_id == person.id).correlate(None)
    )
    scope = _Scope(f"The student {person.name}", rows, ("secret", "staff_only"))
    return _pack(store, actor, scope, _released_grades(store, people.actor_by_id(store, person.id)))


def _released_grades(store: Store, student: Actor) -> dict[str, bytes]:
    rows = [
        (standing.assignment.lab.title, grade.points, grade.group.out_of, grade.feedback())
        for standing in teaching.my_assignments(store, student)
        if (grade := teaching.my_grade(store, student, standing.assignment.id))
    ]
    return {"grades.csv": csv_bytes(["Lab", "Points", "Out of", "Feedback"], rows)} if rows else {}


def _pack(store: Store, actor: Actor, scope: _Scope, extras: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("README.txt", _GUIDE.format(subject=scope.subject, day=f"{now():%Y-%m-%d}"))
        for name, data in extras.items():
            archive.writestr(name, data)
        with store.reading() as db:
            for table in Base.metadata.sorted_tables:
                if table.name not in _NOT_EXPORTED:
                    _pack_table(db, table, scope, archive)
            theirs = Journal.group_id.in_(select(Group.id).where(scope.rows["groups"]).correlate(None))
            named = select(Journal.id, Group.name, Journal.title).join(Group, Group.id == Journal.group_id)
            journals = db.execute(named.where(theirs, Journal.deleted_at.is_(None))).all()
        for journal_id, group, title in journals:
            name = "journals/" + file_name(group, title, suffix=f"-{journal_id[:6]}")
            try:
                archive.writestr(f"{name}.zip", export_archive(store, actor, journal_id), zipfile.ZIP_STORED)
            except StorageFault:
                raise
            except LabError as error:
                archive.writestr(f"{name}.txt", f"{error}\nIts records are in records/ all the same.\n")
    return packed.getvalue()


def _pack_table(db: Session, table: Table, scope: _Scope, archive: zipfile.ZipFile) -> None:
    columns = [column for column in table.columns if not any(map(column.info.get, scope.withheld))]
    query = select(*columns).where(scope.rows[table.name]).order_by(*table.primary_key)
    records = []
    for number, row in enumerate(db.execute(query.execution_options(yield_per=50)).mappings(), 1):
        record: dict[str, Any] = dict(row)
        for name, value in record.items():
            if isinstance(value, bytes):
                record[name] = f"files/{table.name}/{number}-{name}.{_SUFFIXES.get(value[:2], 'bin')}"
                archive.writestr(record[name], value)
            elif isinstance(value, datetime):
                record[name] = value.isoformat()
        records.append(record)
    if records:
        archive.writestr(f"records/{table.name}.json", json.dumps(records, ensure_ascii=False, indent=1))
