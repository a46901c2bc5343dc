"""Who may see and change a journal.

Members read and write, and the class's staff read. The rest of the class sees only published versions,
and can send bugs and reviews about those. A visitor sees only the version that their link shares.
"""

from datetime import timedelta

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from playtest_lab.classroom.access import Actor, Refused, may_read_group, require_member
from playtest_lab.classroom.guest_room import require_guest_room
from playtest_lab.classroom.link_room import shared_with
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.journal import Journal, Version
from playtest_lab.classroom.schema.people import Group
from playtest_lab.classroom.schema.tables import Seat, Table

_JOURNAL = select(Journal).where(Journal.id == bindparam("id"))


def require_journal(db: Session, actor: Actor, journal_id: str, write: bool = False) -> Journal:
    journal = db.scalar(_JOURNAL, {"id": journal_id})
    if journal is None or journal.deleted_at or not may_read_group(db, actor, journal.group_id):
        raise Refused("That journal is private to its group, or has been deleted.")
    if write:
        require_member(db, actor, journal.group_id)
    return journal


def change_journal(db: Session, actor: Actor, journal_id: str) -> Journal:
    journal = require_journal(db, actor, journal_id, write=True)
    require_guest_room(db, actor)
    return touch(journal)


def touch(journal: Journal) -> Journal:
    """Mark the journal as changed, which makes its open pages redraw."""
    # Some clocks give two quick changes the same time.
    journal.changed_at = max(now(), journal.changed_at + timedelta(microseconds=1))
    return journal


def require_version(db: Session, actor: Actor, version_id: str) -> tuple[Version, Journal]:
    """A version that the actor may read: their group's, a published one, or one that they sat down to."""
    version = db.get(Version, version_id)
    journal = db.get(Journal, version.journal_id) if version else None
    if version and journal and actor.link_id:
        if shared_with(db, actor)[0] == version.id:
            return version, journal
    elif version and journal and not journal.deleted_at:
        published = version.published_at is not None and in_class(db, actor, journal)
        if published or may_read_group(db, actor, journal.group_id) or _has_played(db, actor, version_id):
            return version, journal
    raise Refused("That version is private to its group, or has been deleted.")


def change_version(db: Session, actor: Actor, version_id: str) -> tuple[Version, Journal]:
    version, journal = require_own_version(db, actor, version_id)
    require_guest_room(db, actor)
    return version, touch(journal)


def require_own_version(db: Session, actor: Actor, version_id: str) -> tuple[Version, Journal]:
    version, journal = require_version(db, actor, version_id)
    if journal.group_id != actor.group_id:
        raise Refused("Only its own group can change this version; branch from it in the gallery instead.")
    return version, require_journal(db, actor, journal.id, write=True)


def class_of(db: Session, journal: Journal) -> str | None:
    return db.get_one(Group, journal.group_id).class_id


def in_class(db: Session, actor: Actor, journal: Journal) -> bool:
    return actor.belongs_to(class_of(db, journal))


def is_staff(db: Session, actor: Actor, journal: Journal) -> bool:
    return class_of(db, journal) in actor.staff_of


def _has_played(db: Session, actor: Actor, version_id: str) -> bool:
    seats = select(Seat.table_id).join(Table, Table.id == Seat.table_id)
    mine = seats.where(Table.version_id == version_id, Seat.person_id == actor.person_id)
    return db.scalar(mine.limit(1)) is not None
