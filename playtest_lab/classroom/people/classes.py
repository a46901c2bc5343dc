"""Classes and their settings."""

from dataclasses import dataclass
from functools import cache
from zoneinfo import available_timezones

from sqlalchemy import select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom.access import Actor, Refused, check_line, require_instructor, require_staff
from playtest_lab.classroom.limits import NAME_LENGTH
from playtest_lab.classroom.people import codes
from playtest_lab.classroom.schema.people import Class, Staff
from playtest_lab.classroom.store import Store


@dataclass(frozen=True)
class ClassInfo:
    id: str
    name: str
    code: str
    time_zone: str
    joining_open: bool
    roster_only: bool
    students_choose_groups: bool
    outside_links: bool


def describe(row: Class) -> ClassInfo:
    return ClassInfo(
        row.id,
        row.name,
        row.code,
        row.time_zone,
        row.joining_open,
        row.roster_only,
        row.students_choose_groups,
        row.outside_links,
    )


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def create_class(store: Store, actor: Actor, name: str, time_zone: str = "UTC") -> ClassInfo:
    """The actor becomes its instructor, so look them up again afterwards."""
    if actor.role != "instructor":
        raise Refused("Only an instructor can create a class.")
    with store.writing() as db:
        return describe(add_class(db, actor, name, time_zone))


def add_class(db: Session, actor: Actor, name: str, time_zone: str) -> Class:
    row = Class(name=_name(name), time_zone=_zone(time_zone), code=codes.unused_code(db, Class.code))
    db.add(row)
    db.flush()
    db.add(Staff(class_id=row.id, person_id=actor.person_id))
    return row


def list_classes(store: Store, actor: Actor) -> list[ClassInfo]:
    """The classes that the actor teaches, newest first."""
    with store.reading() as db:
        rows = db.scalars(select(Class).where(Class.id.in_(actor.staff_of)).order_by(Class.created_at.desc()))
        return [describe(row) for row in rows]


def get_class(store: Store, actor: Actor, class_id: str) -> ClassInfo:
    if not actor.belongs_to(class_id):
        raise Refused("You are not in that class.")
    with store.reading() as db:
        return describe(class_row(db, class_id))


def edit_class(store: Store, actor: Actor, class_id: str, name: str, time_zone: str) -> None:
    require_instructor(actor, class_id)
    with store.writing() as db:
        row = class_row(db, class_id)
        row.name, row.time_zone = _name(name), _zone(time_zone)


def set_joining(
    store: Store,
    actor: Actor,
    class_id: str,
    *,
    joining_open: bool | None = None,
    roster_only: bool | None = None,
    students_choose_groups: bool | None = None,
) -> None:
    require_staff(actor, class_id)
    with store.writing() as db:
        row = class_row(db, class_id)
        if joining_open is not None:
            row.joining_open = joining_open
        if roster_only is not None:
            row.roster_only = roster_only
        if students_choose_groups is not None:
            row.students_choose_groups = students_choose_groups


def change_class_code(store: Store, actor: Actor, class_id: str) -> None:
    """For a code that has spread too far. Those who have joined stay."""
    require_staff(actor, class_id)
    with store.writing() as db:
        class_row(db, class_id).code = codes.unused_code(db, Class.code)


def class_row(db: Session, class_id: str) -> Class:
    row = db.get(Class, class_id)
    if row is None:
        raise LabError("That class has been erased.")
    return row


def _name(name: str) -> str:
    return check_line(name, "The class's name", NAME_LENGTH)


def _zone(name: str) -> str:
    if name not in time_zones():
        raise LabError(f"There is no time zone called {name[:64]!r}; use a name such as Europe/Berlin.")
    return name
