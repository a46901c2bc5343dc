"""Which labs a class has been set, for whom and until when, and who may see them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Boolean, bindparam, select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_engine.experiments import Target
from playtest_lab.classroom.access import Actor, Refused, require_staff
from playtest_lab.classroom.schema.base import Id, now
from playtest_lab.classroom.schema.people import Class, Person
from playtest_lab.classroom.schema.teaching import AssignedGroup, AssignedStudent, Assignment, Extension
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.teaching import clock
from playtest_lab.classroom.teaching.lab import Lab, MeetTargets
from playtest_lab.classroom.teaching.lab_file import parse_lab

_OF_CLASSES = (
    select(Assignment.__table__)
    .where(Assignment.class_id.in_(bindparam("classes", expanding=True)))
    .order_by(Assignment.created_at.desc())
)
_TIME_ZONE = select(Class.time_zone).where(Class.id == bindparam("class"))
# A student learns nothing of the others' terms.
_IS_STAFF, _ASSIGNMENT = bindparam("staff", type_=Boolean), bindparam("assignment", type_=Id)
_CHOSEN_GROUPS = select(AssignedGroup.group_id).where(
    AssignedGroup.assignment_id == _ASSIGNMENT, (AssignedGroup.group_id == bindparam("group")) | _IS_STAFF
)
_BY_NAME = select(AssignedStudent.person_id).where(AssignedStudent.assignment_id == _ASSIGNMENT)
CHOSEN_STUDENTS = select(Person.id).where(
    Person.id.in_(_BY_NAME)
    | Person.group_id.in_(select(AssignedGroup.group_id).where(AssignedGroup.assignment_id == _ASSIGNMENT))
)
"""Who has an assignment that is not for everyone."""
_VISIBLE_STUDENTS = CHOSEN_STUDENTS.where((Person.id == bindparam("person")) | _IS_STAFF)
_EXTENDED = select(Extension.person_id, Extension.due).where(
    Extension.assignment_id == _ASSIGNMENT, (Extension.person_id == bindparam("person")) | _IS_STAFF
)


@dataclass(frozen=True)
class AssignmentInfo:
    id: str
    class_id: str
    lab_id: str
    lab: Lab
    """Without the instructor's notes."""
    time_zone: str
    opens: datetime | None
    due: datetime | None
    """These two, and extensions, are on the class's clock."""
    group_ids: frozenset[str] | None
    """The chosen groups, or None for the whole class. Whoever joins one has the lab."""
    student_ids: frozenset[str] | None
    """All who have the lab, or None for the whole class. Whoever leaves a chosen group keeps it."""
    extensions: Mapping[str, datetime]
    """By student. Here and above, a student is given only their own."""
    earlier_work_counts: bool
    created_at: datetime
    released: bool
    withdrawn: bool

    @property
    def opened_at(self) -> datetime:
        return clock.opening(self.opens, self.time_zone) if self.opens else self.created_at

    @property
    def is_open(self) -> bool:
        return not self.withdrawn and (self.opens is None or self.opened_at <= now())

    def is_for(self, person_id: str) -> bool:
        return self.student_ids is None or person_id in self.student_ids

    def due_for(self, person_id: str) -> datetime | None:
        """An extension never brings a deadline forward, even if the class's is moved past it."""
        return self.due and max(self.due, self.extensions.get(person_id, self.due))

    def is_late(self, person_id: str, moment: datetime) -> bool:
        due = self.due_for(person_id)
        return due is not None and moment >= clock.closing(due, self.time_zone)


def describe(db: Session, actor: Actor, row: Assignment) -> AssignmentInfo:
    whose = {
        "assignment": row.id,
        "group": actor.group_id,
        "person": actor.person_id,
        "staff": row.class_id in actor.staff_of,
    }
    return AssignmentInfo(
        id=row.id,
        class_id=row.class_id,
        lab_id=row.lab_id,
        lab=parse_lab(row.source).for_students(),
        time_zone=db.connection().execute(_TIME_ZONE, {"class": row.class_id}).scalar_one(),
        opens=clock.on_the_clock(row.opens),
        due=clock.on_the_clock(row.due),
        group_ids=None if row.everyone else frozenset(db.scalars(_CHOSEN_GROUPS, whose)),
        student_ids=None if row.everyone else frozenset(db.scalars(_VISIBLE_STUDENTS, whose)),
        extensions={
            person_id: datetime.fromisoformat(due) for person_id, due in db.execute(_EXTENDED, whose)
        },
        earlier_work_counts=row.earlier_work_counts,
        created_at=row.created_at,
        released=row.released_at is not None,
        withdrawn=row.withdrawn_at is not None,
    )


def assignment_row(db: Session, actor: Actor, assignment_id: str) -> Assignment:
    row = db.get(Assignment, assignment_id)
    if row is None or not actor.belongs_to(row.class_id):
        raise Refused("That assignment is for another class, or has been removed.")
    return row


def for_staff(db: Session, actor: Actor, assignment_id: str) -> AssignmentInfo:
    row = assignment_row(db, actor, assignment_id)
    require_staff(actor, row.class_id)
    return describe(db, actor, row)


def for_student(db: Session, actor: Actor, assignment_id: str, *, working: bool = True) -> AssignmentInfo:
    """An open assignment of the actor's class. Unless `working`, it need not be set for them now."""
    row = assignment_row(db, actor, assignment_id)
    if actor.class_id != row.class_id:
        raise Refused("Only the students of a class do its labs.")
    info = describe(db, actor, row)
    if info.withdrawn:
        raise Refused("Your instructor has withdrawn this assignment; your journal is as you left it.")
    if not info.is_open:
        raise Refused(f"This assignment opens on {clock.told(info.opened_at, info.time_zone)}.")
    if working and not info.is_for(actor.person_id):
        raise Refused("This assignment is for other groups than yours.")
    return info


def get_assignment(store: Store, actor: Actor, assignment_id: str) -> AssignmentInfo:
    """For staff. Students get theirs from `my_assignments`."""
    with store.reading() as db:
        return for_staff(db, actor, assignment_id)


def list_assignments(store: Store, actor: Actor, class_id: str) -> list[AssignmentInfo]:
    """For staff, the newest first, withdrawn ones included."""
    require_staff(actor, class_id)
    with store.reading() as db:
        return class_assignments(db, actor, [class_id])


def class_assignments(db: Session, actor: Actor, class_ids: list[str]) -> list[AssignmentInfo]:
    db.flush()
    rows: Sequence[Any] = db.connection().execute(_OF_CLASSES, {"classes": class_ids}).all()
    return [describe(db, actor, row) for row in rows]


def targets_for_game(store: Store, actor: Actor, game_id: str) -> list[Target]:
    """The last targets in the newest open lab on this game that the actor studies or teaches."""
    with store.reading() as db:
        found = class_assignments(db, actor, [actor.class_id] if actor.class_id else list(actor.staff_of))
    for info in found:
        if info.is_open and info.lab.game_id == game_id and (actor.is_staff or info.is_for(actor.person_id)):
            for step in reversed(info.lab.steps):
                if isinstance(step.task, MeetTargets):
                    with suppress(LabError):
                        return step.task.ranges()
    return []
