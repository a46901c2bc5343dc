"""What happens to lab work when a student changes group, or a group's work goes to another."""

from typing import Any

from sqlalchemy import ColumnElement, and_, delete, select, update
from sqlalchemy.orm import Session

from playtest_lab.classroom.journal.fields import COLLISION
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.people import Group, Person
from playtest_lab.classroom.schema.tables import Seat
from playtest_lab.classroom.schema.teaching import (
    Answer,
    AssignedGroup,
    AssignedStudent,
    ChosenJournal,
    HandIn,
    HelpRequest,
    TargetResult,
)


def record_departure(db: Session, person: Person) -> None:
    """Call it before they leave their group: they keep its labs, and it keeps the games that they played."""
    for assignment_id in db.scalars(
        select(AssignedGroup.assignment_id).filter_by(group_id=person.group_id)
    ).all():
        db.merge(AssignedStudent(assignment_id=assignment_id, person_id=person.id))
    if not db.get_one(Group, person.group_id).personal:
        db.execute(
            update(Seat)
            .filter_by(person_id=person.id, former_group_id=None)
            .values(former_group_id=person.group_id)
        )


def move_lab_work(db: Session, source_id: str, target_id: str) -> None:
    """Answers and checks for a lab that the group has handed in stay with that hand-in."""
    handed_in = db.scalars(select(HandIn.assignment_id).filter_by(group_id=source_id)).all()

    def movable(table: Any) -> ColumnElement[bool]:
        return and_(table.group_id == source_id, table.assignment_id.not_in(handed_in))

    answers = db.scalars(select(Answer).where(movable(Answer)).order_by(Answer.number))
    for answer in {(each.assignment_id, each.step_id): each for each in answers}.values():
        _move_answer(db, answer, target_id)
    db.execute(delete(Answer).where(movable(Answer)))
    db.execute(update(TargetResult).where(movable(TargetResult)).values(group_id=target_id))
    chosen = select(ChosenJournal.assignment_id).filter_by(group_id=target_id)
    waiting = select(HelpRequest.assignment_id).filter_by(group_id=target_id, closed_at=None)
    for table, taken in ((ChosenJournal, chosen), (HelpRequest, waiting)):
        db.execute(
            delete(table)
            .filter_by(group_id=source_id)
            .where(table.assignment_id.in_(db.scalars(taken).all()))
        )
        db.execute(update(table).filter_by(group_id=source_id).values(group_id=target_id))


def _move_answer(db: Session, answer: Answer, target_id: str) -> None:
    step = {"assignment_id": answer.assignment_id, "group_id": target_id, "step_id": answer.step_id}
    theirs = db.scalar(select(Answer).filter_by(**step).order_by(Answer.number.desc()).limit(1))
    if theirs and answer.text in theirs.text:
        return
    if theirs and theirs.text:
        answer.text = f"{theirs.text}\n\n{COLLISION}\n{answer.text}"
    if theirs:
        answer.number, answer.created_at = theirs.number + 1, now()
    answer.group_id = target_id
    db.flush()
