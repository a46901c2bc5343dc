"""Setting a lab, changing its terms, and extensions."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom.access import Actor, Refused, require_instructor
from playtest_lab.classroom.people.classes import class_row
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.people import Group, Person
from playtest_lab.classroom.schema.teaching import AssignedGroup, AssignedStudent, Assignment, Extension
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.teaching import clock
from playtest_lab.classroom.teaching.assignments import assignment_row, for_staff
from playtest_lab.classroom.teaching.lab_checks import read_lab, require_right_units
from playtest_lab.classroom.teaching.library import get_lab

MAX_ASSIGNMENTS = 100


@dataclass(frozen=True)
class Terms:
    opens: datetime | None = None
    due: datetime | None = None
    """Both on the class's clock."""
    group_ids: Sequence[str] | None = None
    """None for the whole class, including whoever joins later."""
    earlier_work_counts: bool = True
    person_ids: Sequence[str] | None = None
    """Students who have it besides the members of those groups. None leaves them as they are."""


def assign(store: Store, actor: Actor, class_id: str, lab_id: str, terms: Terms | None = None) -> str:
    return assign_to_classes(store, actor, lab_id, {class_id: terms or Terms()})[class_id]


def assign_to_classes(
    store: Store, actor: Actor, lab_id: str, classes: Mapping[str, Terms]
) -> dict[str, str]:
    """Each class gets it on its own terms, or none gets it. Gives the assignments' ids, by class."""
    for class_id in classes:
        require_instructor(actor, class_id)
    source, made = get_lab(store, actor, lab_id).source, {}
    require_right_units(read_lab(source))
    with store.writing() as db:
        for class_id, terms in classes.items():
            name = class_row(db, class_id).name
            try:
                made[class_id] = _add(db, class_id, lab_id, source, terms)
            except LabError as error:
                if len(classes) == 1:
                    raise
                raise LabError(f"{name}: {error} No class has been given the lab.") from None
    return made


def _add(db: Session, class_id: str, lab_id: str, source: str, terms: Terms) -> str:
    if (db.scalar(select(func.count()).where(Assignment.class_id == class_id)) or 0) >= MAX_ASSIGNMENTS:
        raise LabError(f"A class can have {MAX_ASSIGNMENTS} assignments, and this one has.")
    row = Assignment(class_id=class_id, lab_id=lab_id, source=source, seed=secrets.randbits(62))
    db.add(row)
    db.flush()
    _set_terms(db, row, terms)
    return row.id


def change_terms(store: Store, actor: Actor, assignment_id: str, terms: Terms) -> None:
    with store.writing() as db:
        _set_terms(db, instructors_row(db, actor, assignment_id), terms)


def withdraw(store: Store, actor: Actor, assignment_id: str, withdrawn: bool = True) -> None:
    """Hide it from students, or bring it back. All work on it is kept."""
    with store.writing() as db:
        instructors_row(db, actor, assignment_id).withdrawn_at = now() if withdrawn else None


def extend(
    store: Store, actor: Actor, assignment_id: str, person_ids: Sequence[str], due: datetime | None
) -> None:
    """Give students a later deadline, or with None take that back. Late marks follow at once."""
    text = clock.stored(due)
    with store.writing() as db:
        info = for_staff(db, actor, assignment_id)
        require_students(db, info.class_id, person_ids)
        if due and info.due is None:
            raise LabError("This assignment has no due time, so nobody can be late.")
        if due and info.due and due <= info.due:
            usual = clock.told(info.due, info.time_zone)
            raise LabError(f"An extension must end after the class's due time, {usual}.")
        db.execute(
            delete(Extension).where(Extension.assignment_id == info.id, Extension.person_id.in_(person_ids))
        )
        if text:
            db.add_all(Extension(assignment_id=info.id, person_id=each, due=text) for each in set(person_ids))


def instructors_row(db: Session, actor: Actor, assignment_id: str) -> Assignment:
    row = assignment_row(db, actor, assignment_id)
    require_instructor(actor, row.class_id)
    return row


def require_groups(db: Session, class_id: str, group_ids: Sequence[str]) -> None:
    if not set(db.scalars(select(Group.id).where(Group.class_id == class_id))).issuperset(group_ids):
        raise Refused("That is not a group of this class.")


def require_students(db: Session, class_id: str, person_ids: Sequence[str]) -> None:
    if not set(db.scalars(select(Person.id).where(Person.class_id == class_id))).issuperset(person_ids):
        raise Refused("That is not a student of this class.")


def _set_terms(db: Session, row: Assignment, terms: Terms) -> None:
    row.opens, row.due = clock.stored(terms.opens), clock.stored(terms.due)
    if terms.opens and terms.due and terms.due <= terms.opens:
        raise LabError("The due time must come after the opening time.")
    if terms.group_ids is None or terms.person_ids is not None:
        named = set(terms.person_ids or []) if terms.group_ids is not None else set()
        require_students(db, row.class_id, list(named))
        db.execute(delete(AssignedStudent).filter_by(assignment_id=row.id))
        db.add_all(AssignedStudent(assignment_id=row.id, person_id=each) for each in named)
    by_name = db.scalar(select(AssignedStudent.person_id).filter_by(assignment_id=row.id).limit(1))
    if terms.group_ids is not None and not terms.group_ids and not by_name:
        raise LabError("Choose at least one group or student, or assign it to the whole class.")
    require_groups(db, row.class_id, terms.group_ids or [])
    row.everyone, row.earlier_work_counts = terms.group_ids is None, terms.earlier_work_counts
    db.execute(delete(AssignedGroup).where(AssignedGroup.assignment_id == row.id))
    db.add_all(AssignedGroup(assignment_id=row.id, group_id=each) for each in set(terms.group_ids or []))
