"""Moves people and work between groups. Labs, extensions and grades follow each student."""

from sqlalchemy import Column, exists, select, update
from sqlalchemy.orm import Session

from playtest_lab.classroom.journal import move_journals
from playtest_lab.classroom.schema.base import Base, now
from playtest_lab.classroom.schema.people import Group, Person
from playtest_lab.classroom.schema.tables import Table
from playtest_lab.classroom.schema.teaching import HelpRequest
from playtest_lab.classroom.teaching.transfers import move_lab_work, record_departure

_NOT_WORK = {
    "groups": ("assigned_groups", "table_seats"),
    "people": ("assigned_students", "extensions", "claims", "lms_accounts"),
}


def keys_to(table_name: str) -> list[Column[str]]:
    """Every column, in any area, that points at a row of that table."""
    return [
        key.parent
        for table in Base.metadata.sorted_tables
        for key in table.foreign_keys
        if key.column.table.name == table_name
    ]


def is_used(db: Session, table_name: str, row_id: str) -> bool:
    """Whether any work points at that row. A lab's terms and a claim on a place are not work."""
    keys = [key for key in keys_to(table_name) if key.table.name not in _NOT_WORK.get(table_name, ())]
    return any(db.scalar(select(exists().where(key == row_id))) for key in keys)


def move_work(db: Session, source_id: str, target: Group) -> None:
    """Journals, games and lab answers. Hand-ins and grades stay with the group that earned them."""
    move_journals(db, source_id, target.id)
    move_lab_work(db, source_id, target.id)
    db.execute(
        update(Table).where(Table.group_id == source_id).values(group_id=target.id, class_id=target.class_id)
    )


def move_person(db: Session, person: Person, target: Group) -> None:
    """Work done alone goes with them. Shared work stays with its group, even if that is now empty."""
    source = db.get_one(Group, person.group_id)
    if source.id == target.id:
        return
    record_departure(db, person)
    person.group_id = target.id
    db.flush()
    if source.personal:
        move_work(db, source.id, target)
        drop_if_unused(db, source)
    elif not db.scalar(select(exists().where(Person.group_id == source.id))):
        # Nobody is waiting there now, and an open call would pass to whoever is given the work.
        db.execute(update(HelpRequest).filter_by(group_id=source.id, closed_at=None).values(closed_at=now()))


def repoint(db: Session, old_id: str, new_id: str) -> None:
    """Whatever names one person names the other instead."""
    for key in keys_to("people"):
        db.execute(update(key.table).where(key == old_id).values({key.name: new_id}))


def bring_guest_work(db: Session, guest: Person | None, person: Person) -> None:
    """What someone made as a guest, before they signed in on this browser, becomes theirs."""
    if guest and guest.role == "guest":
        move_work(db, guest.group_id, db.get_one(Group, person.group_id))
        repoint(db, guest.id, person.id)


def drop_if_unused(db: Session, group: Group) -> bool:
    """Delete a group that holds nothing: no member, journal, table, hand-in or anything else."""
    if is_used(db, "groups", group.id):
        return False
    db.delete(group)
    db.flush()
    return True
