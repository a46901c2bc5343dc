"""Moves lab work to another group: a student's who began alone, or an emptied group's."""

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from playtest_lab.classroom.journal.fields import COLLISION
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.teaching import Answer, ChosenJournal, HelpRequest, TargetResult


def move_lab_work(db: Session, source_id: str, target_id: str) -> None:
    """Hand-ins, grades and extensions stay with the group that they were for."""
    for answer in _last_answers(db, source_id):
        step = {"assignment_id": answer.assignment_id, "group_id": target_id, "step_id": answer.step_id}
        theirs = db.scalar(select(Answer).filter_by(**step).order_by(Answer.number.desc()).limit(1))
        if theirs and answer.text in theirs.text:
            continue
        if theirs and theirs.text:
            answer.text = f"{theirs.text}\n\n{COLLISION}\n{answer.text}"
        if theirs:
            answer.number, answer.created_at = theirs.number + 1, now()
        answer.group_id = target_id
        db.flush()
    chosen = select(ChosenJournal.assignment_id).filter_by(group_id=target_id)
    waiting = select(HelpRequest.assignment_id).filter_by(group_id=target_id, closed_at=None)
    db.execute(delete(Answer).filter_by(group_id=source_id))
    for table, taken in ((ChosenJournal, chosen), (HelpRequest, waiting)):
        db.execute(
            delete(table)
            .filter_by(group_id=source_id)
            .where(table.assignment_id.in_(db.scalars(taken).all()))
        )
    for moved in (ChosenJournal, HelpRequest, TargetResult):
        db.execute(update(moved).filter_by(group_id=source_id).values(group_id=target_id))


def _last_answers(db: Session, group_id: str) -> list[Answer]:
    found = db.scalars(select(Answer).filter_by(group_id=group_id).order_by(Answer.number))
    return list({(each.assignment_id, each.step_id): each for each in found}.values())
