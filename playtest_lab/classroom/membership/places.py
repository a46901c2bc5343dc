"""Removes places on the roster that nobody has claimed. A student who has joined can only be erased."""

from collections.abc import Sequence

from sqlalchemy import delete, exists, select

from playtest_engine.errors import LabError
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.membership.transfers import drop_if_unused, keys_to
from playtest_lab.classroom.people import identity
from playtest_lab.classroom.schema.people import Claim, Group
from playtest_lab.classroom.schema.teaching import AssignedGroup, Extension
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
            db.execute(delete(Claim).filter_by(person_id=person_id))
            if any(db.scalar(select(exists().where(key == person_id))) for key in keys_to("people")):
                raise in_use
            db.delete(person)
            db.flush()
            for own in db.scalars(select(Group).where(Group.founder_id == person_id)).all():
                for terms in (AssignedGroup, Extension):
                    db.execute(delete(terms).filter_by(group_id=own.id))
                if not drop_if_unused(db, own):
                    raise in_use
