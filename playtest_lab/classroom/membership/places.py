"""Removes places on the roster that nobody has claimed. A student who has joined can only be erased."""

from collections.abc import Sequence

from sqlalchemy import select

from playtest_engine.errors import LabError
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.membership.transfers import drop_if_unused, is_used
from playtest_lab.classroom.people import identity
from playtest_lab.classroom.schema.people import Group
from playtest_lab.classroom.store import Store


def remove_places(store: Store, actor: Actor, person_ids: Sequence[str]) -> None:
    """All of them, or none."""
    with store.writing() as db:
        for person_id in dict.fromkeys(person_ids):
            person = identity.student_row(db, actor, person_id)
            if person.joined_at:
                raise LabError(f"{person.name} has joined, so no place was removed.")
            in_use = LabError(
                f"The place of {person.name} has a hand-in, a grade or other work, so no place was removed. "
                "An instructor can erase it on the Data page."
            )
            if is_used(db, "people", person_id):
                raise in_use
            db.delete(person)
            db.flush()
            for own in db.scalars(select(Group).where(Group.founder_id == person_id)).all():
                if not drop_if_unused(db, own):
                    raise in_use
