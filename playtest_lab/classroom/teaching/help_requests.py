"""A group asks for help, and the staff come over or answer in words."""

from dataclasses import dataclass

from sqlalchemy import select, update

from playtest_engine.errors import LabError
from playtest_lab.classroom.access import Actor, check_line, check_text
from playtest_lab.classroom.people import names
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.teaching import HelpRequest
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.teaching.assignments import for_staff, for_student

MAX_HELP_LENGTH = 500
MAX_REPLY_LENGTH = 2_000


@dataclass(frozen=True)
class HelpReply:
    question: str
    text: str
    author: str
    is_new: bool


def ask_for_help(store: Store, actor: Actor, assignment_id: str, text: str = "") -> None:
    """Asking again changes the words and keeps the group's place in the queue."""
    text = check_line(text, "The question", MAX_HELP_LENGTH, required=False)
    with store.writing() as db:
        for_student(db, actor, assignment_id)
        waiting = _waiting(assignment_id, actor.group_id)
        row = db.scalar(select(HelpRequest).filter_by(**waiting)) or HelpRequest(**waiting)
        row.text, row.author_id = text, actor.person_id
        db.add(row)


def close_help(store: Store, actor: Actor, assignment_id: str, group_id: str) -> None:
    """By the group itself, or by the staff."""
    with store.writing() as db:
        (for_student if group_id == actor.group_id else for_staff)(db, actor, assignment_id)
        db.execute(update(HelpRequest).filter_by(**_waiting(assignment_id, group_id)).values(closed_at=now()))


def answer_help(store: Store, actor: Actor, assignment_id: str, request_id: str, text: str) -> None:
    """It closes the request. If someone closed or answered it meanwhile, the group still gets these words."""
    text = check_text(text, "The answer", MAX_REPLY_LENGTH, required=True)
    with store.writing() as db:
        for_staff(db, actor, assignment_id)
        row = db.get(HelpRequest, request_id)
        if row is None or row.assignment_id != assignment_id:
            raise LabError("That request for help no longer exists.")
        if (row.reply, row.replier_id) == (text, actor.person_id):
            return
        if row.reply:
            asked = {name: getattr(row, name) for name in ("group_id", "author_id", "text")}
            db.add(row := HelpRequest(assignment_id=assignment_id, **asked))
        row.reply, row.replier_id, row.reply_is_new, row.closed_at = text, actor.person_id, True, now()


def help_replies(store: Store, actor: Actor, assignment_id: str) -> list[HelpReply]:
    """What the staff have written to the actor's group, the newest first."""
    with store.reading() as db:
        for_student(db, actor, assignment_id, working=False)
        ours = select(HelpRequest).filter_by(assignment_id=assignment_id, group_id=actor.group_id)
        rows = db.scalars(ours.where(HelpRequest.reply != "").order_by(HelpRequest.closed_at.desc())).all()
        authors = names(db, [row.replier_id for row in rows]) if rows else {}
    return [HelpReply(r.text, r.reply, authors.get(r.replier_id or "", ""), r.reply_is_new) for r in rows]


def mark_replies_read(store: Store, actor: Actor, assignment_id: str) -> None:
    with store.writing() as db:
        for_student(db, actor, assignment_id, working=False)
        ours = update(HelpRequest).filter_by(assignment_id=assignment_id, group_id=actor.group_id)
        db.execute(ours.values(reply_is_new=False))


def _waiting(assignment_id: str, group_id: str) -> dict[str, str | None]:
    return {"assignment_id": assignment_id, "group_id": group_id, "closed_at": None}
