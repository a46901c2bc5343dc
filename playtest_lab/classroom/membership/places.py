"""Removes places on the roster that nobody has claimed. A student who has joined can only be erased."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.membership.transfers import drop_if_unused, is_used
from playtest_lab.classroom.people import identity
from playtest_lab.classroom.schema.people import Group, Person
from playtest_lab.classroom.store import Store


def remove_places(store: Store, actor: Actor, person_ids: Sequence[str]) -> None:
    """All of them, or none."""
    with store.writing() as db:
        for person_id in dict.fromkeys(person_ids):
            person = identity.student_row(db, actor, person_id)
            if person.joined_at:
                raise LabError(f"{person.name} has joined, so no place was removed.")
            if not remove_if_unused(db, person):
                raise LabError(
                    f"The place of {person.name} has a hand-in, a grade or other work, so no place was "
                    "removed. An instructor can erase it on the Data page."
                )


def remove_if_unused(db: Session, place: Person) -> bool:
    with db.begin_nested() as removal:
        if is_used(db, "people", place.id):
            return False
        db.delete(place)
        db.flush()
        own = db.scalars(select(Group).where(Group.founder_id == place.id)).all()
        if all(drop_if_unused(db, group) for group in own):
            return True
        removal.rollback()
    return False
