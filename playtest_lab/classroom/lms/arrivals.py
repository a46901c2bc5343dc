"""Which person a launch signs in. A student who joined by code is linked to their account, not doubled."""

from dataclasses import dataclass, field

from sqlalchemy import select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom.access import Actor, Refused
from playtest_lab.classroom.limits import WrongGuess
from playtest_lab.classroom.lms import courses
from playtest_lab.classroom.lms.launches import Launch
from playtest_lab.classroom.lms.roster import add_student, identify, link_account, unlinked_students
from playtest_lab.classroom.membership.transfers import bring_guest_work
from playtest_lab.classroom.people import codes, identity
from playtest_lab.classroom.people.identity import Browser
from playtest_lab.classroom.schema.journal import Journal
from playtest_lab.classroom.schema.lms import LmsCourse
from playtest_lab.classroom.schema.people import Device, Person
from playtest_lab.classroom.store import Store


@dataclass(frozen=True)
class Questions:
    """What must be asked before a launch can sign someone in."""

    connection_code: bool = False
    """Of staff who are not linked yet."""
    may_assist: bool = False
    joined_before: bool = False
    """The class has students who joined by code and are not linked, and this may be one of them."""
    signed_in_as: str = ""
    """The name of such a student, if this browser is theirs."""
    sections: dict[str, str] = field(default_factory=dict)
    guest_work: bool = False

    def __bool__(self) -> bool:
        return self.connection_code or self.joined_before or bool(self.sections) or self.guest_work


@dataclass(frozen=True)
class Answers:
    personal_code: str = ""
    is_signed_in_student: bool = False
    class_id: str = ""
    bring_work: bool = False


def questions_for(store: Store, launch: Launch, token: str = "") -> Questions:
    with store.reading() as db:
        here, course = identity.person_on(db, token), courses.find_course(db, launch)
        has_work = bool(here and here.role == "guest" and _has_journal(db, here))
        if launch.member.kind != "student":
            if staff_actor(db, launch):
                return Questions(guest_work=has_work)
            is_new = course is not None and not courses.linked_person(db, course.id, launch.member.subject)
            return Questions(True, bool(course and is_new and courses.sections(db, course.id)))
        course = _connected(db, course)
        known, classes = _known_student(db, course, launch), courses.sections(db, course.id)
        waiting = [] if known and known.joined_at else _joined_by_code(db, course)
        return Questions(
            joined_before=bool(waiting),
            signed_in_as=here.name if here and here in waiting else "",
            sections=classes if len(classes) > 1 and not known else {},
            guest_work=has_work,
        )


def sign_in(
    store: Store, launch: Launch, old: Browser, new_token: str, answers: Answers
) -> tuple[Actor, bool]:
    """Sign the person in on `new_token`, and end the old one. False means that the old one was theirs."""
    claimed = _holder_of_code(store, launch, old, answers.personal_code) if answers.personal_code else None
    with store.writing() as db:
        here, course = identity.person_on(db, old.token), _connected(db, courses.find_course(db, launch))
        courses.note_services(course, launch)
        if launch.member.kind == "student":
            said = claimed or (here.id if here and answers.is_signed_in_student else None)
            person = _student(db, course, launch, said, answers.class_id)
        elif staff := staff_actor(db, launch):
            person = db.get_one(Person, staff.person_id)
        else:
            raise Refused("Type a connection code first.")
        if person is not here:
            if answers.bring_work:
                bring_guest_work(db, here, person)
            identity.sign_in(db, new_token, person)
            if here:
                db.get_one(Device, codes.hash_token(old.token)).person_id = None
        return identity.as_actor(db, person), person is not here


def staff_actor(db: Session, launch: Launch) -> Actor | None:
    """The member of staff behind a launch, if they are linked and still teach one of the course's classes."""
    if launch.member.kind == "other":
        raise Refused("Playtest Lab is for the students and staff of this course.")
    course = courses.find_course(db, launch)
    person = courses.linked_person(db, course.id, launch.member.subject) if course else None
    if launch.member.kind != "staff" or course is None or person is None:
        return None
    actor = identity.as_actor(db, person)
    return None if actor.staff_of.isdisjoint(courses.sections(db, course.id)) else actor


def _connected(db: Session, course: LmsCourse | None) -> LmsCourse:
    if course is None or not courses.sections(db, course.id):
        raise LabError("Your instructor has not connected this course to Playtest Lab yet. Please tell them.")
    return course


def _known_student(db: Session, course: LmsCourse, launch: Launch) -> Person | None:
    person = identify(db, course.id, [launch.member]).get(launch.member.subject)
    if person and person.role != "student":
        raise Refused("The LMS says that you are a student, but your account here is a staff account.")
    return person


def _joined_by_code(db: Session, course: LmsCourse) -> list[Person]:
    return [each for each in unlinked_students(db, course.id) if each.joined_at]


def _student(db: Session, course: LmsCourse, launch: Launch, said_id: str | None, class_id: str) -> Person:
    person = _known_student(db, course, launch)
    if said_id and not (person and person.id == said_id):
        said = db.get(Person, said_id)
        if said is None or said not in unlinked_students(db, course.id):
            raise Refused("That account is in another course, or belongs to another user of the LMS.")
        if person and person.joined_at:
            raise Refused("You already have an account here. Open the link again to use it.")
        person = said
    if person is None:
        classes = courses.sections(db, course.id)
        class_id = next(iter(classes)) if len(classes) == 1 else class_id
        if class_id not in classes:
            raise LabError("Choose your section.")
        person = add_student(db, class_id, launch.member)
    link_account(db, course.id, launch.member, person)
    return person


def _holder_of_code(store: Store, launch: Launch, browser: Browser, code: str) -> str:
    with store.guesses.attempt(launch.member.subject, browser.address), store.reading() as db:
        person_id = db.scalar(select(Person.id).filter_by(code_hash=codes.hash_code(db, code)))
        if person_id is None:
            raise WrongGuess("That personal code is not known. Your instructor can give you a new one.")
        return person_id


def _has_journal(db: Session, guest: Person) -> bool:
    return db.scalar(select(Journal.id).filter_by(group_id=guest.group_id).limit(1)) is not None
