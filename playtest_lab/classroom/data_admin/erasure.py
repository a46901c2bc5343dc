"""Erases a student, a class or old guests for good. Foreign keys carry each deletion to every area."""

from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from sqlalchemy import ColumnElement, delete, exc, func, or_, select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom import migrations
from playtest_lab.classroom.access import Actor, Refused, require_instructor
from playtest_lab.classroom.data_admin.anonymize import remove_name
from playtest_lab.classroom.data_admin.classmates_games import return_games
from playtest_lab.classroom.database import connect, run_outside_transaction
from playtest_lab.classroom.database_copy import COPYING, safety_copies
from playtest_lab.classroom.journal.publication import return_reviews
from playtest_lab.classroom.membership import is_owner
from playtest_lab.classroom.membership.roster import text_key
from playtest_lab.classroom.ownership import Chosen, hanging_from
from playtest_lab.classroom.people.classes import class_row
from playtest_lab.classroom.people.identity import student_row
from playtest_lab.classroom.schema.base import Base, now
from playtest_lab.classroom.schema.links import Visitor
from playtest_lab.classroom.schema.people import Class, Group, Person, Staff
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.teaching.transfers import record_departure

IDLE_GUEST = timedelta(days=30)
IDS_AT_ONCE = 200
MAX_GUESTS_AT_ONCE = 30_000
"""Their ids go into one query, and SQLite takes 32,766 values."""


@dataclass(frozen=True)
class Erased:
    count: int
    missed: list[str]
    """Files in `backups/` that are damaged or too new to change, and may still hold what was erased."""


def erase_student(store: Store, actor: Actor, person_id: str, typed_name: str) -> Erased:
    """What was theirs alone goes. What they wrote in a shared journal stays, with no author."""
    with store.reading() as db:
        person = student_row(db, actor, person_id)
        require_instructor(actor, person.class_id)
        _require_typed(typed_name, person.name, "student")
        others = db.scalars(
            select(Person.id).where(Person.class_id == person.class_id, Person.id != person_id)
        ).all()
    # An older copy may hold them as a place on the roster, which had another id before they claimed it.
    same_details = [
        getattr(Person, name) == value
        for name in ("student_id", "email", "login")
        if (value := getattr(person, name))
    ]
    only_a_name = (Person.student_id + Person.email + Person.login == "") & (Person.name == person.name)
    unclaimed = Person.joined_at.is_(None) & or_(only_a_name, *same_details)
    place = (Person.class_id == person.class_id) & Person.id.not_in(others) & unclaimed
    return _erase(store, (Person.id == person_id) | place, _erase_people)


def _erase_people(db: Session, which: ColumnElement[bool]) -> None:
    for person in db.scalars(select(Person).where(which)).all():
        if person.class_id:
            remove_name(db, person)
        record_departure(db, person)
        db.flush()
        return_reviews(db, Group.founder_id == person.id)
        return_games(db, Group.founder_id == person.id)
        _delete(db, {"people": Person.id == person.id, "groups": Group.founder_id == person.id})


def erase_class(store: Store, actor: Actor, class_id: str, typed_name: str) -> Erased:
    """Its students, groups and all their work go, and so do assistants who have no other class."""
    require_instructor(actor, class_id)
    with store.reading() as db:
        _require_typed(typed_name, class_row(db, class_id).name, "class")
        students = db.scalars(select(Person.id).where(Person.class_id == class_id)).all()
    staff = select(Staff.person_id).where(Staff.class_id == class_id)

    def erase(db: Session, _: object) -> None:
        its_staff = db.scalars(staff).all()
        _delete(db, {"classes": Class.id == class_id})
        done = (
            Person.id.in_(its_staff)
            & (Person.role == "assistant")
            & Person.id.not_in(select(Staff.person_id))
        )
        # In an older copy, some of the students were still guests.
        _delete_unattached(db, done | Person.id.in_(students))

    return _erase(store, Person.id.in_(students) | Person.id.in_(staff), erase)


def erase_idle_guests(store: Store, actor: Actor) -> Erased:
    """Guests belong to no class, so erasing a class leaves their work behind."""
    if not is_owner(store, actor):
        raise Refused("Only the instructor who runs this server can erase guests.")
    idle = func.coalesce(Person.last_seen, Person.created_at) < now() - IDLE_GUEST
    with store.reading() as db:
        guests = db.scalars(
            select(Person.id).where(Person.role == "guest", idle).limit(MAX_GUESTS_AT_ONCE)
        ).all()
    return _erase(store, Person.id.in_(guests) & (Person.role == "guest"), _delete_unattached)


def _erase(
    store: Store, who: ColumnElement[bool], erase: Callable[[Session, ColumnElement[bool]], None]
) -> Erased:
    """The app's own backups come first, so that an erasure which is interrupted can be asked for again."""
    missed = []
    with COPYING:
        for file in safety_copies(store.folder):
            try:
                _erase_in_backup(file, who, erase)
            except (LabError, exc.DatabaseError):
                missed.append(file.name)
        with store.writing() as db:
            count = db.scalar(select(func.count(Person.id)).where(who)) or 0
            erase(db, who)
    _scrub(store)
    return Erased(count, missed)


def _erase_in_backup(
    file: Path, who: ColumnElement[bool], erase: Callable[[Session, ColumnElement[bool]], None]
) -> None:
    """A backup that holds none of them is left as it is, so that an older release can still open it."""
    with closing(Store(file.parent, connect(file))) as backup:
        with backup.reading() as db:
            if db.scalar(select(Person.id).where(who).limit(1)) is None:
                return
        migrations.bring_up_to_date(backup.engine, None)
        with backup.writing() as db:
            erase(db, who)
        run_outside_transaction(backup.engine, "VACUUM")
        _scrub(backup)


def _delete(db: Session, roots: Chosen) -> None:
    """A visitor's person and group hang from nothing, so they go once their link has gone."""
    _delete_rows(db, roots)
    stranded = (Person.role == "visitor") & Person.id.not_in(select(Visitor.person_id))
    groups = db.scalars(select(Person.group_id).where(stranded)).all()
    for start in range(0, len(groups), IDS_AT_ONCE):
        _delete_rows(db, {"groups": Group.id.in_(groups[start : start + IDS_AT_ONCE])})


def _delete_rows(db: Session, roots: Chosen) -> None:
    # Children first. PostgreSQL's own cascade trips over a row that it is also setting a key to NULL in.
    doomed = hanging_from(roots)
    for table in reversed(Base.metadata.sorted_tables):
        db.execute(delete(table).where(doomed[table.name]))


def _delete_unattached(db: Session, which: ColumnElement[bool]) -> None:
    """People outside any class, with the groups that hold their work."""
    groups = db.scalars(select(Person.group_id).where(which)).all()
    for start in range(0, len(groups), IDS_AT_ONCE):
        these = Group.id.in_(groups[start : start + IDS_AT_ONCE])
        return_reviews(db, these)
        return_games(db, these)
        _delete(db, {"groups": these})


def _require_typed(typed: str, name: str, what: str) -> None:
    if text_key(typed) != text_key(name):
        raise LabError(f"That is not the {what}'s name, so nothing was erased.")


def _scrub(store: Store) -> None:
    """SQLite zeroes deleted rows, but their earlier copies linger in its log until that is emptied."""
    if store.engine.dialect.name == "sqlite":
        with suppress(exc.OperationalError):
            run_outside_transaction(store.engine, "PRAGMA wal_checkpoint(TRUNCATE)")
