"""The labs on offer to an instructor: those that ship in labs/, and their own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom.access import Actor, Collision, Refused, require_instructor
from playtest_lab.classroom.schema.teaching import Assignment, OwnLab
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.teaching.assignments import assignment_row
from playtest_lab.classroom.teaching.lab import Lab
from playtest_lab.classroom.teaching.lab_checks import read_lab
from playtest_lab.classroom.teaching.lab_file import lab_text, parse_lab
from playtest_lab.shipped_files import shipped

MAX_LABS = 200


@dataclass(frozen=True)
class LabFile:
    id: str
    source: str
    kind: str
    """`shipped`, `own`, or `assigned` for a class's own copy, whose id is its assignment's."""
    revision: int = 1

    @property
    def lab(self) -> Lab:
        return parse_lab(self.source)


@cache
def shipped_labs() -> dict[str, LabFile]:
    files = sorted(shipped("labs").glob("[0-9]*.md"))
    return {file.stem: LabFile(file.stem, lab_text(file.read_bytes()), "shipped") for file in files}


def first_lab() -> str:
    """What a new lab starts as."""
    return Path(__file__).with_name("first_lab.md").read_text(encoding="utf-8")


def list_labs(store: Store, actor: Actor) -> list[LabFile]:
    """Their own, the newest first, and then the shipped ones."""
    _require_staff(actor)
    with store.reading() as db:
        own = select(OwnLab).where(OwnLab.owner_id == actor.person_id).order_by(OwnLab.created_at.desc())
        return [*map(_file, db.scalars(own)), *shipped_labs().values()]


def get_lab(store: Store, actor: Actor, lab_id: str) -> LabFile:
    """The whole file, notes included. An assignment's id gives the copy that its class is using."""
    _require_staff(actor)
    if lab_id in shipped_labs():
        return shipped_labs()[lab_id]
    with store.reading() as db:
        return _file(_row(db, actor, lab_id))


def add_lab(store: Store, actor: Actor, given: bytes | str) -> str:
    if actor.role != "instructor":
        raise Refused("Only an instructor can add a lab.")
    read_lab(given)
    with store.writing() as db:
        if (db.scalar(select(func.count()).where(OwnLab.owner_id == actor.person_id)) or 0) >= MAX_LABS:
            raise LabError(f"You can keep {MAX_LABS} labs; delete one first.")
        row = OwnLab(owner_id=actor.person_id, source=lab_text(given))
        db.add(row)
    return row.id


def copy_lab(store: Store, actor: Actor, lab_id: str) -> str:
    file = get_lab(store, actor, lab_id)
    # Only a title on one plain line is renamed: anything cleverer could break a file that was good.
    title = re.compile(rf"^(title: *[\"']?{re.escape(file.lab.title)})(?=[\"']? *$)", re.MULTILINE)
    renamed = title.sub(r"\1 (copy)", file.source, count=1) if len(file.lab.title) < 110 else file.source
    return add_lab(store, actor, renamed)


def save_lab(
    store: Store, actor: Actor, lab_id: str, text: str, seen: int, assignment_ids: Sequence[str] = ()
) -> None:
    """Replace revision `seen` of a lab or of an assignment's copy, and the copies in `assignment_ids`."""
    _require_staff(actor)
    if lab_id in shipped_labs():
        raise LabError("A shipped lab stays as it is; copy it, and edit the copy.")
    read_lab(text)
    with store.writing() as db:
        edited = _row(db, actor, lab_id)
        if edited.revision != seen and edited.source != lab_text(text):
            raise Collision(
                "This lab has changed since you opened it; saving again will replace that change."
            )
        for row in [edited, *(assignment_row(db, actor, each) for each in assignment_ids)]:
            if isinstance(row, Assignment):
                require_instructor(actor, row.class_id)
            if row.source != lab_text(text):
                row.source, row.revision = lab_text(text), row.revision + 1


def delete_lab(store: Store, actor: Actor, lab_id: str) -> None:
    """Its assignments have their own copies, and go on."""
    with store.writing() as db:
        row = db.get(OwnLab, lab_id)
        if row is None or row.owner_id != actor.person_id:
            raise Refused("You can delete only your own labs.")
        db.delete(row)


def _require_staff(actor: Actor) -> None:
    if not actor.is_staff:
        raise Refused("Lab files hold the instructor's notes, so only staff can open them.")


def _row(db: Session, actor: Actor, lab_id: str) -> OwnLab | Assignment:
    own, assigned = db.get(OwnLab, lab_id), db.get(Assignment, lab_id)
    if own and own.owner_id == actor.person_id:
        return own
    if assigned and assigned.class_id in actor.staff_of:
        return assigned
    raise Refused("That lab is another instructor's, or has been deleted.")


def _file(row: OwnLab | Assignment) -> LabFile:
    return LabFile(row.id, row.source, "own" if isinstance(row, OwnLab) else "assigned", row.revision)
