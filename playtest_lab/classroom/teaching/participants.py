"""Each student's part in an assignment: the hand-in that they signed, and whose grade they have."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from playtest_lab.classroom.people import distinct_names
from playtest_lab.classroom.schema.people import Group, Person
from playtest_lab.classroom.schema.teaching import GradedStudent, HandIn, Signer
from playtest_lab.classroom.teaching.assignments import AssignmentInfo


@dataclass(frozen=True)
class Signature:
    hand_in_id: str
    group_id: str
    at: datetime
    contributions: dict[str, int]


@dataclass(frozen=True)
class Participant:
    person: Person
    label: str
    """Their name, with what tells them from a namesake."""
    has_lab: bool
    signature: Signature | None
    """The last hand-in that they were part of."""
    graded_with: str | None
    """The group whose grade they have."""

    @property
    def working_with(self) -> str:
        """Once they have handed in with a group, a move gives them no second hand-in to make."""
        return self.signature.group_id if self.signature else self.person.group_id

    @property
    def listed_with(self) -> str:
        """The group under which they are graded."""
        return self.graded_with or self.working_with


def participants(db: Session, info: AssignmentInfo) -> list[Participant]:
    """Every student of the class, by name. `info` must be as staff see it."""
    query = select(Signer.person_id, HandIn.id, HandIn.group_id, HandIn.created_at, Signer.contributions)
    query = query.join_from(Signer, HandIn).where(HandIn.assignment_id == info.id).order_by(HandIn.created_at)
    signed = {row[0]: Signature(*row[1:]) for row in db.execute(query)}
    grades = select(GradedStudent.person_id, GradedStudent.group_id).filter_by(assignment_id=info.id)
    graded = dict(db.execute(grades).all())
    people = db.scalars(
        select(Person).filter_by(class_id=info.class_id).order_by(Person.name, Person.id)
    ).all()
    labels = distinct_names(people)
    return [
        Participant(
            person,
            labels[person.id],
            info.is_for(person.id) or person.id in signed or person.id in graded,
            signed.get(person.id),
            graded.get(person.id),
        )
        for person in people
    ]


def group_names(db: Session, class_id: str, everyone: list[Participant]) -> dict[str, str]:
    """By id. A student who works alone is a group with their name, so it must tell namesakes apart too."""
    labels = {each.person.id: each.label for each in everyone}
    groups = db.execute(select(Group.id, Group.name, Group.founder_id).filter_by(class_id=class_id))
    return {group_id: labels.get(founder_id or "", name) for group_id, name, founder_id in groups}
