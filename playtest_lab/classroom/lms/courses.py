"""Connecting classes, and their staff, to a course in the LMS.

Staff make a code here and type it into the page that the LMS opens. That proves both accounts, and works
inside the LMS's frame, where browsers send no cookie.
"""

from dataclasses import dataclass

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom.access import Actor, Refused, require_instructor, require_staff
from playtest_lab.classroom.limits import WrongGuess
from playtest_lab.classroom.lms.launches import Launch
from playtest_lab.classroom.lms.tickets import Tickets
from playtest_lab.classroom.people import codes, identity
from playtest_lab.classroom.schema.lms import LmsAccount, LmsClass, LmsColumn, LmsCourse, LmsScore
from playtest_lab.classroom.schema.people import Class, Person, Staff
from playtest_lab.classroom.schema.teaching import Assignment
from playtest_lab.classroom.store import Store

CODE_MINUTES = 15

_codes: Tickets[tuple[str, str]] = Tickets(CODE_MINUTES * 60)


@dataclass(frozen=True)
class CourseInfo:
    id: str
    title: str
    sections: dict[str, str]
    """The names of its classes, by id."""


def connected_course(store: Store, actor: Actor, class_id: str) -> CourseInfo | None:
    require_staff(actor, class_id)
    with store.reading() as db:
        row = course_of_class(db, class_id)
        return describe(db, row) if row else None


def my_courses(store: Store, actor: Actor) -> list[CourseInfo]:
    """The connected courses that the actor teaches, and has opened from the LMS."""
    mine = select(LmsAccount.course_id).filter_by(person_id=actor.person_id)
    taught = select(LmsClass.course_id).where(LmsClass.class_id.in_(actor.staff_of))
    with store.reading() as db:
        rows = db.scalars(select(LmsCourse).where(LmsCourse.id.in_(mine), LmsCourse.id.in_(taught)))
        return [describe(db, row) for row in rows]


def new_connection_code(store: Store, actor: Actor, class_id: str) -> str:
    require_staff(actor, class_id)
    return codes.in_fours(
        _codes.issue((actor.person_id, class_id), codes.new_code(codes.STUDENT_CODE_LENGTH))
    )


def use_connection_code(store: Store, launch: Launch, code: str) -> None:
    """Link the LMS user to the code's maker. An instructor's code also connects their class."""
    _require_lms_staff(launch)
    with store.guesses.attempt(launch.member.subject, launch.platform_id):
        made = _codes.take(codes.tidy_code(code))
        if made is None:
            raise WrongGuess(f"That code is wrong, used, or over {CODE_MINUTES} minutes old. Make a new one.")
    person_id, class_id = made
    with store.writing() as db:
        person = db.get(Person, person_id)
        if person is None:
            raise Refused("The person who made that code has been removed.")
        maker, course = identity.as_actor(db, person), find_course(db, launch)
        if course is None:
            course = LmsCourse(platform_id=launch.platform_id, context_id=launch.context_id)
            db.add(course)
        note_services(course, launch)
        db.flush()
        require_staff(maker, class_id)
        if class_id not in sections(db, course.id):
            _connect(db, maker, class_id, course)
        db.merge(LmsAccount(course_id=course.id, subject=launch.member.subject, person_id=person_id))


def join_as_assistant(store: Store, launch: Launch) -> None:
    """LMS staff with no account here. They are never made instructors, who can run Python on the server."""
    _require_lms_staff(launch)
    with store.writing() as db:
        course = find_course(db, launch)
        classes = sections(db, course.id) if course else {}
        if course is None or not classes:
            raise Refused("This course is not connected to a class yet.")
        if db.get(LmsAccount, (course.id, launch.member.subject)):
            raise Refused("You already have an account here. Ask the class's instructor to add you again.")
        person = identity.add_person(db, launch.member.name or "Assistant", "assistant")
        db.add_all(Staff(class_id=each, person_id=person.id) for each in classes)
        db.add(LmsAccount(course_id=course.id, subject=launch.member.subject, person_id=person.id))


def add_section(store: Store, actor: Actor, class_id: str, course_id: str) -> None:
    """Connect one more class to a course that the actor has connected before."""
    require_instructor(actor, class_id)
    if course_id not in [each.id for each in my_courses(store, actor)]:
        raise LabError("Open Playtest Lab from that course first.")
    with store.writing() as db:
        _connect(db, actor, class_id, db.get_one(LmsCourse, course_id))


def disconnect_class(store: Store, actor: Actor, class_id: str) -> None:
    """All work stays. Students then sign in with a personal code or link."""
    require_instructor(actor, class_id)
    students = select(Person.id).filter_by(class_id=class_id)
    assignments = select(Assignment.id).filter_by(class_id=class_id)
    with store.writing() as db:
        db.execute(delete(LmsAccount).where(LmsAccount.person_id.in_(students)))
        db.execute(delete(LmsColumn).where(LmsColumn.assignment_id.in_(assignments)))
        db.execute(delete(LmsScore).where(LmsScore.assignment_id.in_(assignments)))
        db.execute(delete(LmsClass).filter_by(class_id=class_id))


def find_course(db: Session, launch: Launch) -> LmsCourse | None:
    return db.scalar(
        select(LmsCourse).filter_by(platform_id=launch.platform_id, context_id=launch.context_id)
    )


def course_of_class(db: Session, class_id: str) -> LmsCourse | None:
    return db.scalar(select(LmsCourse).join(LmsClass).where(LmsClass.class_id == class_id))


def require_course(db: Session, class_id: str) -> LmsCourse:
    course = course_of_class(db, class_id)
    if course is None:
        raise LabError("This class is not connected to a course in your LMS.")
    return course


def sections(db: Session, course_id: str) -> dict[str, str]:
    rows = db.scalars(
        select(Class).join(LmsClass).where(LmsClass.course_id == course_id).order_by(Class.name)
    )
    return {row.id: row.name for row in rows}


def linked_person(db: Session, course_id: str, subject: str) -> Person | None:
    return db.scalar(select(Person).join(LmsAccount).filter_by(course_id=course_id, subject=subject))


def note_services(course: LmsCourse, launch: Launch) -> None:
    """Some kinds of launch leave the services out, so what is known is kept."""
    course.title = launch.course_title
    course.roster_url = launch.roster_url or course.roster_url or ""
    course.columns_url = launch.columns_url or course.columns_url or ""
    course.grade_scopes = launch.grade_scopes or course.grade_scopes or []


def describe(db: Session, row: LmsCourse) -> CourseInfo:
    return CourseInfo(row.id, row.title, sections(db, row.id))


def _connect(db: Session, actor: Actor, class_id: str, course: LmsCourse) -> None:
    require_instructor(actor, class_id)
    if other := course_of_class(db, class_id):
        raise LabError(f"That class is already connected to {other.title}. Disconnect it first.")
    db.add(LmsClass(class_id=class_id, course_id=course.id))


def _require_lms_staff(launch: Launch) -> None:
    if launch.member.kind != "staff":
        raise Refused("Only the teachers and assistants of this course can do that.")
