"""Copying a class's labs and settings into a new term."""

import secrets
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom.access import Actor, require_instructor
from playtest_lab.classroom.people.classes import add_class, class_row
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.teaching import Assignment
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.teaching import clock
from playtest_lab.classroom.teaching.assignments import AssignmentInfo, class_assignments

SETTINGS = ("roster_only", "students_choose_groups", "outside_links")
"""Besides the time zone. Joining is always open, since a new class is empty."""
MAX_DAYS = 3660


@dataclass(frozen=True)
class MovedLab:
    original: AssignmentInfo
    opens: datetime | None
    due: datetime | None
    """Both on the class's clock, so a change to or from summer time moves neither."""


def moved_labs(store: Store, actor: Actor, class_id: str, days: int) -> list[MovedLab]:
    """What `copy_class` would assign, the oldest first."""
    require_instructor(actor, class_id)
    with store.reading() as db:
        return _moved(db, actor, class_id, days)


def copy_class(store: Store, actor: Actor, class_id: str, name: str, days: int) -> str:
    """A class with nobody in it but the actor, so look them up again afterwards."""
    require_instructor(actor, class_id)
    with store.writing() as db:
        old, began = class_row(db, class_id), now()
        new = add_class(db, actor, name, old.time_zone)
        for setting in SETTINGS:
            setattr(new, setting, getattr(old, setting))
        for at, lab in enumerate(_moved(db, actor, class_id, days)):
            original = db.get_one(Assignment, lab.original.id)
            copy = Assignment(
                class_id=new.id,
                lab_id=original.lab_id,
                source=original.source,
                opens=clock.stored(lab.opens),
                due=clock.stored(lab.due),
                earlier_work_counts=original.earlier_work_counts,
                seed=secrets.randbits(62),
                # Lists go by this, and a coarse clock would give them all one time.
                created_at=began + timedelta(microseconds=at),
            )
            db.add(copy)
    return new.id


def _moved(db: Session, actor: Actor, class_id: str, days: int) -> list[MovedLab]:
    if abs(days) > MAX_DAYS:
        raise LabError("The new term must start within 10 years of the old one.")
    shift, moved = timedelta(days=days), []
    for info in reversed(class_assignments(db, actor, [class_id])):
        if not info.withdrawn:
            opens = _opening(info)
            moved.append(MovedLab(info, opens + shift if opens else None, info.due and info.due + shift))
    return moved


def _opening(info: AssignmentInfo) -> datetime | None:
    """A lab with no opening time opened on the day it was assigned, so a term's labs stay in turn."""
    assigned = datetime.combine(clock.local_time(info.created_at, info.time_zone), time())
    return info.opens or (assigned if info.due is None or assigned < info.due else None)
