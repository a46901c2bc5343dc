"""Sends released grades to the LMS's gradebook, and keeps what became of each.

A score replaces the one before it, so sending twice does no harm.
"""

import hashlib
import json
import threading
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal, cast

from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.grade import Grade
from pylti1p3.lineitem import LineItem
from sqlalchemy import select, update

from playtest_engine.errors import LabError
from playtest_lab.classroom import teaching
from playtest_lab.classroom.access import Actor, require_instructor
from playtest_lab.classroom.lms import courses
from playtest_lab.classroom.lms.connection import Connector, LmsSession, Rejected, Unreachable, plain_failures
from playtest_lab.classroom.lms.links import column_for, line_item
from playtest_lab.classroom.lms.platforms import registration
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.lms import LmsAccount, LmsColumn, LmsScore
from playtest_lab.classroom.schema.people import Person
from playtest_lab.classroom.schema.teaching import Assignment
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.teaching.assignments import AssignmentInfo

Status = Literal["sent", "not sent", "changed", "failed", "no grade", "not linked"]
TO_SEND: tuple[Status, ...] = ("not sent", "changed", "failed")

_sending: set[str] = set()
_lock = threading.Lock()


@dataclass(frozen=True)
class ScoreLine:
    person_id: str
    name: str
    subject: str
    points: float | None
    out_of: float
    feedback: str
    status: Status = "not sent"
    sent_points: float | None = None
    sent_at: datetime | None = None
    problem: str = ""

    @property
    def digest(self) -> str:
        said = [self.subject, self.points, self.out_of, self.feedback]
        return hashlib.sha256(json.dumps(said).encode()).hexdigest()


def score_lines(store: Store, actor: Actor, assignment_id: str) -> list[ScoreLine]:
    sheet = teaching.grade_sheet(store, actor, assignment_id)
    with store.reading() as db:
        accounts = select(LmsAccount).join(Person).filter_by(class_id=sheet.assignment.class_id)
        subjects = {each.person_id: each.subject for each in db.scalars(accounts)}
        sent = {
            row.person_id: row for row in db.scalars(select(LmsScore).filter_by(assignment_id=assignment_id))
        }
    lines = [
        ScoreLine(
            each.id,
            each.label,
            subjects.get(each.id, ""),
            sheet.points(each),
            sheet.assignment.lab.out_of,
            sheet.feedback(group, each),
        )
        for group in sheet.groups
        for each in group.students
    ]
    return [_with_status(line, sent.get(line.person_id)) for line in lines]


def send_grades(store: Store, actor: Actor, assignment_id: str, *, again: bool = False) -> None:
    """Send what is new, changed or failed, or with `again` every grade. It waits for the LMS."""
    info = teaching.get_assignment(store, actor, assignment_id)
    require_instructor(actor, info.class_id)
    if not info.released:
        raise LabError("Release the grades first. Students can see what is sent to the LMS.")
    with _lock:
        if assignment_id in _sending:
            raise LabError("These grades are being sent now.")
        _sending.add(assignment_id)
    try:
        lines = score_lines(store, actor, assignment_id)
        wanted = [each for each in lines if each.status in TO_SEND or (again and each.status == "sent")]
        if wanted:
            _send(store, info, wanted)
    finally:
        _sending.discard(assignment_id)


def _with_status(line: ScoreLine, row: LmsScore | None) -> ScoreLine:
    status: Status
    if line.points is None and (row is None or row.points is None):
        status = "no grade"
    elif not line.subject:
        status = "not linked"
    elif row is None:
        status = "not sent"
    else:
        status = "failed" if row.problem else "sent" if row.digest == line.digest else "changed"
    if row is None:
        return replace(line, status=status)
    return replace(line, status=status, sent_points=row.points, sent_at=row.sent_at, problem=row.problem)


def _send(store: Store, info: AssignmentInfo, lines: list[ScoreLine]) -> None:
    with store.writing() as db:
        course = courses.require_course(db, info.class_id)
        known, column = registration(db, course.platform_id), column_for(db, db.get_one(Assignment, info.id))
    if not course.grade_scopes:
        raise LabError(
            "The LMS has not offered its gradebook. Open a Playtest Lab link in your course once. "
            "If this message stays, ask the LMS administrator to allow “Assignment and Grade Services”."
        )
    with LmsSession() as session:
        offered = {"scope": course.grade_scopes, "lineitems": course.columns_url or None}
        service = AssignmentsGradesService(Connector(known, session), cast(Any, offered))
        waiting = list(lines)
        try:
            item = _find_column(store, service, info, column)
            while waiting:
                _record(store, info.id, waiting[0], _put(service, item, waiting[0]))
                waiting.pop(0)
        except LabError as error:
            for line in waiting:
                _record(store, info.id, line, str(error))


def _find_column(
    store: Store, service: AssignmentsGradesService, info: AssignmentInfo, column: LmsColumn
) -> LineItem:
    """It is looked for before it is made, so a lost answer never leaves two."""
    try:
        with plain_failures():
            if column.url and service.can_read_lineitem():
                service.get_lineitem(column.url)
        if column.url:
            return LineItem().set_id(column.url)
    except Rejected as error:
        if error.status != 404:
            raise
    with plain_failures():
        item = service.find_or_create_lineitem(line_item(info.lab, column.resource_id), "resource_id")
    with store.writing() as db:
        db.execute(update(LmsColumn).filter_by(assignment_id=info.id).values(url=item.get_id()))
        if column.url:
            # The column was deleted in the LMS, and the grades in it with it.
            db.execute(update(LmsScore).filter_by(assignment_id=info.id).values(digest=""))
    return item


def _put(service: AssignmentsGradesService, item: LineItem, line: ScoreLine) -> str:
    """What went wrong for this student, if anything. A score with no points clears the one in the LMS."""
    grade = Grade().set_user_id(line.subject).set_timestamp(now().isoformat(timespec="microseconds"))
    if line.points is None:
        grade.set_activity_progress("Initialized").set_grading_progress("NotReady")
    else:
        grade.set_activity_progress("Completed").set_grading_progress("FullyGraded")
        grade.set_score_given(line.points).set_score_maximum(line.out_of).set_comment(line.feedback)
    try:
        with plain_failures():
            service.put_grade(grade, item)
    except Unreachable:
        raise
    except LabError as error:
        return str(error)
    return ""


def _record(store: Store, assignment_id: str, line: ScoreLine, problem: str) -> None:
    with store.writing() as db:
        if db.get(Person, line.person_id) is None:
            return  # Erased meanwhile.
        row = db.merge(LmsScore(assignment_id=assignment_id, person_id=line.person_id))
        row.problem, row.tried_at = problem, now()
        if not problem:
            row.points, row.out_of, row.digest, row.sent_at = line.points, line.out_of, line.digest, now()
