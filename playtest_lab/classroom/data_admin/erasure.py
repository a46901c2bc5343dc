"""Erases a student, a class or old guests for good. Foreign keys carry each deletion to every area."""

from contextlib import suppress
from datetime import timedelta

from sqlalchemy import ColumnElement, delete, exc, func, select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom.access import Actor, Refused, require_instructor
from playtest_lab.classroom.data_admin.anonymize import remove_name
from playtest_lab.classroom.data_admin.ownership import Chosen, hanging_from
from playtest_lab.classroom.database import run_outside_transaction
from playtest_lab.classroom.journal.publication import return_reviews
from playtest_lab.classroom.membership import is_owner
from playtest_lab.classroom.membership.roster import text_key
from playtest_lab.classroom.people.classes import class_row
from playtest_lab.classroom.people.identity import student_row
from playtest_lab.classroom.schema.base import Base, now
from playtest_lab.classroom.schema.people import Class, Group, Person, Staff
from playtest_lab.classroom.store import Store

IDLE_GUEST = timedelta(days=30)
IDS_AT_ONCE = 200


def erase_student(store: Store, actor: Actor, person_id: str, typed_name: str) -> None:
    """What was theirs alone goes. What they wrote in a shared journal stays, with no author."""
    with store.writing() as db:
        person = student_row(db, actor, person_id)
        require_instructor(actor, person.class_id)
        _require_typed(typed_name, person.name, "student")
        remove_name(db, person)
        return_reviews(db, Group.founder_id == person_id)
        _delete(db, {"people": Person.id == person_id, "groups": Group.founder_id == person_id})
    _scrub(store)


def erase_class(store: Store, actor: Actor, class_id: str, typed_name: str) -> None:
    """Its students, groups and all their work go, and so do assistants who have no other class."""
    require_instructor(actor, class_id)
    with store.writing() as db:
        _require_typed(typed_name, class_row(db, class_id).name, "class")
        staff = list(db.scalars(select(Staff.person_id).where(Staff.class_id == class_id)))
        _delete(db, {"classes": Class.id == class_id})
        done = Person.id.in_(staff), Person.role == "assistant", Person.id.not_in(select(Staff.person_id))
        _delete_unattached(db, *done)
    _scrub(store)


def erase_idle_guests(store: Store, actor: Actor) -> int:
    """Guests belong to no class, so erasing a class leaves their work behind. Gives how many went."""
    if not is_owner(store, actor):
        raise Refused("Only the instructor who runs this server can erase guests.")
    idle = (Person.role == "guest") & (
        func.coalesce(Person.last_seen, Person.created_at) < now() - IDLE_GUEST
    )
    with store.writing() as db:
        count = _delete_unattached(db, idle)
    _scrub(store)
    return count


def _delete(db: Session, roots: Chosen) -> None:
    # Children first. PostgreSQL's own cascade trips over a row that it is also setting a key to NULL in.
    doomed = hanging_from(roots)
    for table in reversed(Base.metadata.sorted_tables):
        db.execute(delete(table).where(doomed[table.name]))


def _delete_unattached(db: Session, *which: ColumnElement[bool]) -> int:
    """People outside any class, with the groups that hold their work."""
    groups = db.scalars(select(Person.group_id).where(*which)).all()
    for start in range(0, len(groups), IDS_AT_ONCE):
        these = Group.id.in_(groups[start : start + IDS_AT_ONCE])
        return_reviews(db, these)
        _delete(db, {"groups": these})
    return len(groups)


def _require_typed(typed: str, name: str, what: str) -> None:
    if text_key(typed) != text_key(name):
        raise LabError(f"That is not the {what}'s name, so nothing was erased.")


def _scrub(store: Store) -> None:
    """SQLite zeroes deleted rows, but their earlier copies linger in its log until that is emptied."""
    if store.engine.dialect.name == "sqlite":
        with suppress(exc.OperationalError):
            run_outside_transaction(store.engine, "PRAGMA wal_checkpoint(TRUNCATE)")
