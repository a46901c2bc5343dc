"""Handing in: a frozen copy of the group's report, a receipt, and each student's private reflection."""

import hashlib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom import journal
from playtest_lab.classroom.access import Actor, Refused, check_text, may_read_group
from playtest_lab.classroom.people import distinct_names
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.people import Person
from playtest_lab.classroom.schema.teaching import HandIn, Reflection, Signer
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.teaching.assignments import (
    CHOSEN_STUDENTS,
    AssignmentInfo,
    assignment_row,
    describe,
    for_student,
)
from playtest_lab.classroom.teaching.facts import gather
from playtest_lab.classroom.teaching.lab import Lab
from playtest_lab.classroom.teaching.progress import Marker
from playtest_lab.classroom.teaching.student_work import (
    MAX_ANSWER_LENGTH,
    MAX_SAVES,
    Written,
    answers_of,
    signed_with,
)
from playtest_lab.classroom.teaching.targets import Attempt, attempts_of

MAX_HAND_INS = 20
MAX_REPORT_BYTES = 60_000_000


@dataclass(frozen=True)
class Submission:
    """What goes into a hand-in's report."""

    lab: Lab
    journal_id: str | None
    answers: list[Written]
    attempts: list[Attempt]


@dataclass(frozen=True)
class Receipt:
    id: str
    group_id: str
    number: int
    code: str
    at: datetime
    by: str
    late: bool
    """For a student, whether it was past their own due time. For staff, past that of anyone in it."""
    steps_done: list[str]


@dataclass(frozen=True)
class Reflected:
    text: str
    at: datetime


def hand_in(store: Store, actor: Actor, assignment_id: str, freeze: Callable[[Submission], bytes]) -> Receipt:
    """`freeze` gives the report's bytes. Handing in an unchanged report gives the same receipt again."""
    # Taken first, so that the time spent building a report never makes it late.
    pressed_at = now()
    with store.reading() as db:
        info = for_student(db, actor, assignment_id)
        if signed_with(db, info.id, actor.person_id) not in (None, actor.group_id):
            raise LabError("You have handed this in with your earlier group.")
        facts = gather(db, info, actor.group_id)[actor.group_id]
        order = {step.id: at for at, step in enumerate(info.lab.steps)}
        answers = answers_of(db, info.id, actor.group_id).values()
        work = Submission(
            info.lab,
            facts.journal_id,
            sorted(answers, key=lambda each: order.get(each.step_id, len(order))),
            attempts_of(db, info.id, actor.group_id),
        )
    if work.journal_id is None and not work.answers:
        raise LabError("There is nothing to hand in yet: your group has no journal or answer for this lab.")
    report = freeze(work)
    if len(report) > MAX_REPORT_BYTES:
        raise LabError(f"A report can take {MAX_REPORT_BYTES // 10**6} MB; leave out some photos.")
    digest, shares = hashlib.sha256(report).hexdigest(), _contributions(store, actor, work.journal_id)
    facts.handed_in_at, facts.done_at_hand_in = pressed_at, ()
    done = [state.step.id for state in Marker(info.lab).progress(facts).steps if state.done]
    with store.writing() as db:
        ours = {"assignment_id": info.id, "group_id": actor.group_id}
        last = db.scalar(select(HandIn).filter_by(**ours).order_by(HandIn.number.desc()).limit(1))
        members = _signing(db, info, actor)
        if actor.person_id not in members:
            raise LabError("Your group has just changed, so nothing was handed in. Reload the page.")
        if not (last and last.digest == digest and members.keys() <= signers(db, last.id)):
            if last and last.number >= MAX_HAND_INS:
                raise LabError(f"A group can hand in {MAX_HAND_INS} times, and yours has.")
            row = HandIn(**ours, number=last.number + 1 if last else 1, author_id=actor.person_id)
            row.journal_id, row.steps_done, row.created_at = work.journal_id, done, pressed_at
            row.report, row.digest = report, digest
            db.add(row)
            db.flush()
            db.add_all(
                Signer(hand_in_id=row.id, person_id=each, name=name, contributions=shares.get(each, {}))
                for each, name in members.items()
            )
            db.flush()
        return receipts_of(db, actor, info, HandIn.group_id == actor.group_id)[0]


def _signing(db: Session, info: AssignmentInfo, actor: Actor) -> dict[str, str]:
    """Names by id of the group's members who have joined the class, have the lab and still owe it."""
    everyone = select(Person.id) if info.student_ids is None else CHOSEN_STUDENTS
    present = everyone.add_columns(Person.name).where(
        Person.group_id == actor.group_id, Person.joined_at.is_not(None)
    )
    # After a reshuffle, one straggler's hand-in must not replace the hand-ins of their new teammates.
    return {
        person_id: name
        for person_id, name in db.execute(present, {"assignment": info.id}).all()
        if signed_with(db, info.id, person_id) in (None, actor.group_id)
    }


def _contributions(store: Store, actor: Actor, journal_id: str | None) -> dict[str | None, dict[str, int]]:
    shares = journal.snapshot(store, actor, journal_id, light=True).contributions if journal_id else []
    return {each.person_id: each.done_here() for each in shares}


def signers(db: Session, hand_in_id: str) -> set[str]:
    return set(db.scalars(select(Signer.person_id).where(Signer.hand_in_id == hand_in_id)))


def receipts_of(
    db: Session, actor: Actor, info: AssignmentInfo, *conditions: ColumnElement[bool]
) -> list[Receipt]:
    """The newest first."""
    query = select(HandIn, Person.name).outerjoin(Person, Person.id == HandIn.author_id)
    query = query.where(HandIn.assignment_id == info.id, *conditions).order_by(HandIn.number.desc())
    signed: dict[str, list[str]] = defaultdict(list)
    labels: dict[str, str] = {}
    if actor.is_staff:
        labels = distinct_names(db.scalars(select(Person).filter_by(class_id=info.class_id)).all())
        for key, person_id in db.execute(
            select(HandIn.id, Signer.person_id)
            .join(Signer)
            .where(HandIn.assignment_id == info.id, *conditions)
        ):
            signed[key].append(person_id)
    return [
        Receipt(
            id=row.id,
            group_id=row.group_id,
            number=row.number,
            code="-".join(row.digest[at : at + 4] for at in (0, 4, 8)).upper(),
            at=row.created_at,
            by=labels.get(row.author_id or "", name) or "a former member",
            late=any(info.is_late(each, row.created_at) for each in signed[row.id] or [actor.person_id]),
            steps_done=row.steps_done,
        )
        for row, name in db.execute(query)
    ]


def my_receipts(store: Store, actor: Actor, assignment_id: str) -> list[Receipt]:
    """The hand-ins that they were part of, in whichever group they are now."""
    with store.reading() as db:
        info = for_student(db, actor, assignment_id, working=False)
        signed = select(Signer.hand_in_id).where(Signer.person_id == actor.person_id)
        return receipts_of(db, actor, info, HandIn.id.in_(signed))


def frozen_report(store: Store, actor: Actor, hand_in_id: str) -> bytes:
    with store.reading() as db:
        return _readable(db, actor, hand_in_id).report


def get_receipt(store: Store, actor: Actor, hand_in_id: str) -> Receipt:
    with store.reading() as db:
        row = _readable(db, actor, hand_in_id)
        info = describe(db, actor, assignment_row(db, actor, row.assignment_id))
        return receipts_of(db, actor, info, HandIn.id == row.id)[0]


def _readable(db: Session, actor: Actor, hand_in_id: str) -> HandIn:
    row = db.get(HandIn, hand_in_id)
    if not row or not (may_read_group(db, actor, row.group_id) or actor.person_id in signers(db, row.id)):
        raise Refused("That hand-in is private to its group.")
    assignment_row(db, actor, row.assignment_id)
    return row


def reflect(store: Store, actor: Actor, assignment_id: str, text: str) -> None:
    """Only its writer and the class's staff ever read it."""
    text = check_text(text, "The reflection", MAX_ANSWER_LENGTH, required=True)
    with store.writing() as db:
        for_student(db, actor, assignment_id, working=not signed_with(db, assignment_id, actor.person_id))
        mine = {"assignment_id": assignment_id, "person_id": actor.person_id}
        last = db.scalar(select(Reflection).filter_by(**mine).order_by(Reflection.number.desc()).limit(1))
        if last and last.number >= MAX_SAVES:
            raise LabError(f"A reflection can be saved {MAX_SAVES} times, and this one has been.")
        if last is None or last.text != text:
            db.add(Reflection(**mine, number=last.number + 1 if last else 1, text=text))


def my_reflection(store: Store, actor: Actor, assignment_id: str) -> Reflected | None:
    with store.reading() as db:
        for_student(db, actor, assignment_id, working=False)
        return reflections_of(db, assignment_id, Reflection.person_id == actor.person_id).get(actor.person_id)


def reflections_of(db: Session, assignment_id: str, *conditions: ColumnElement[bool]) -> dict[str, Reflected]:
    query = select(Reflection.person_id, Reflection.text, Reflection.created_at)
    query = query.where(Reflection.assignment_id == assignment_id, *conditions).order_by(Reflection.number)
    return {person_id: Reflected(text, at) for person_id, text, at in db.execute(query)}
