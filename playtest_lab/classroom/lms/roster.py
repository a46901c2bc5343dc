"""The LMS's list of a course's students, and which student here each of them is. Nobody is ever removed."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, cast

from pylti1p3.names_roles import NamesRolesProvisioningService
from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom.access import Actor, require_staff
from playtest_lab.classroom.limits import CLASS_SIZE
from playtest_lab.classroom.lms import courses
from playtest_lab.classroom.lms.connection import Connector, LmsSession, plain_failures
from playtest_lab.classroom.lms.members import LmsMember, keys_of, read_member
from playtest_lab.classroom.lms.platforms import registration
from playtest_lab.classroom.membership.places import remove_if_unused
from playtest_lab.classroom.membership.roster import text_key
from playtest_lab.classroom.people import identity
from playtest_lab.classroom.schema.lms import LmsAccount, LmsClass, LmsScore
from playtest_lab.classroom.schema.people import Person
from playtest_lab.classroom.store import Store


@dataclass(frozen=True)
class RosterPlan:
    """What saving the LMS's list would do to one class."""

    known: list[LmsMember]
    """Linked already, or found by id or e-mail address."""
    unplaced: list[LmsMember]
    """In no class of this course yet."""
    unlinked: dict[str, str]
    """Names by id, of the class's students whom the list does not identify."""
    same_name: dict[str, str]
    """For some of those, the subject of the one unplaced member who has their name. Staff confirm it."""
    dropped: list[str]
    """Linked students whom the list no longer has."""


def fetch_roster(store: Store, actor: Actor, class_id: str) -> list[LmsMember]:
    """The course's active students, from every page. It waits for the LMS, and stores nothing."""
    require_staff(actor, class_id)
    with store.reading() as db:
        course = courses.require_course(db, class_id)
        known = registration(db, course.platform_id)
    if not course.roster_url:
        raise LabError(
            "The LMS has not offered its class list. Open a Playtest Lab link in your course once. "
            "If this message stays, ask the LMS administrator to allow “Names and Role Provisioning”."
        )
    with LmsSession() as session, plain_failures():
        service = NamesRolesProvisioningService(
            Connector(known, session), {"context_memberships_url": course.roster_url}
        )
        members = [
            read_member(each["user_id"], each["roles"], each, each.get("lis_person_sourcedid"))
            for each in cast(list[dict[str, Any]], service.get_members())
            if each.get("status", "Active") == "Active"
        ]
    return list({each.subject: each for each in members if each.kind == "student"}.values())


def plan_roster(store: Store, actor: Actor, class_id: str, members: Sequence[LmsMember]) -> RosterPlan:
    require_staff(actor, class_id)
    with store.reading() as db:
        found = identify(db, courses.require_course(db, class_id).id, members)
        students = db.scalars(select(Person).filter_by(class_id=class_id).order_by(Person.name)).all()
        linked = set(db.scalars(select(LmsAccount.person_id).join(Person).filter_by(class_id=class_id)))
    listed = {person.id for person in found.values()}
    unplaced = [each for each in members if each.subject not in found]
    unlinked = [each for each in students if each.id not in listed | linked]
    times = Counter(text_key(each.name) for each in unplaced)
    times.update(text_key(each.name) for each in unlinked)
    subjects = {text_key(each.name): each.subject for each in unplaced}
    return RosterPlan(
        known=[
            each for each in members if each.subject in found and found[each.subject].class_id == class_id
        ],
        unplaced=unplaced,
        unlinked=identity.distinct_names(unlinked),
        same_name={
            each.id: subjects[key]
            for each in unlinked
            if (key := text_key(each.name)) in subjects and times[key] == 2
        },
        dropped=[each.name for each in students if each.id in linked - listed],
    )


def save_roster(
    store: Store,
    actor: Actor,
    class_id: str,
    members: Sequence[LmsMember],
    same_people: Mapping[str, str],
    adding: Collection[str],
) -> None:
    """`same_people` gives a subject for a student's id. `adding` has the subjects who get a new place."""
    require_staff(actor, class_id)
    if len(set(same_people.values())) < len(same_people):
        raise LabError("Two students here cannot be the same person in the LMS. Nothing was saved.")
    with store.writing() as db:
        course_id = courses.require_course(db, class_id).id
        found = identify(db, course_id, members)
        free = {each.id: each for each in unlinked_students(db, course_id) if each not in found.values()}
        chosen = {subject: free[key] for key, subject in same_people.items() if key in free}
        for member in members:
            person = found.get(member.subject) or chosen.get(member.subject)
            if person is None and member.subject in adding:
                person = add_student(db, class_id, member)
            if person and person.class_id == class_id:
                link_account(db, course_id, member, person)


def linked_students(store: Store, actor: Actor, class_id: str) -> set[str]:
    require_staff(actor, class_id)
    with store.reading() as db:
        return set(db.scalars(select(LmsAccount.person_id).join(Person).filter_by(class_id=class_id)))


def move_lms_link(store: Store, actor: Actor, person_id: str, target_id: str) -> None:
    """For a student with two accounts: from now on the LMS signs them in to `target_id`, and grades it."""
    with store.writing() as db:
        person, target = (identity.student_row(db, actor, each) for each in (person_id, target_id))
        account = db.scalar(select(LmsAccount).filter_by(person_id=person_id))
        if account is None or target not in unlinked_students(db, account.course_id):
            raise LabError("Choose an account that is linked to the LMS, and another that is not.")
        identity.sign_out_everywhere(db, person.id)
        member = LmsMember(account.subject, "student", "", person.email, person.student_id)
        link_account(db, account.course_id, member, target)


def unlinked_students(db: Session, course_id: str) -> Sequence[Person]:
    classes = select(LmsClass.class_id).filter_by(course_id=course_id)
    linked = select(LmsAccount.person_id).filter_by(course_id=course_id)
    return db.scalars(select(Person).where(Person.class_id.in_(classes), Person.id.not_in(linked))).all()


def add_student(db: Session, class_id: str, member: LmsMember) -> Person:
    if (db.scalar(select(func.count()).where(Person.class_id == class_id)) or 0) >= CLASS_SIZE:
        raise LabError(f"This class is full: the limit is {CLASS_SIZE:,} students.")
    return identity.add_person(db, member.shown_name, "student", class_id)


def link_account(db: Session, course_id: str, member: LmsMember, person: Person) -> None:
    """Details that the class already has are kept. An unused place that the link leaves is removed."""
    before = courses.linked_person(db, course_id, member.subject)
    db.merge(LmsAccount(course_id=course_id, subject=member.subject, person_id=person.id))
    db.flush()
    if before and before is not person:
        db.execute(delete(LmsScore).filter_by(person_id=before.id))
        before.email = before.student_id = ""
        if before.joined_at is None:
            remove_if_unused(db, before)
    person.email, person.student_id = person.email or member.email, person.student_id or member.student_id
    if member.name and person.name in (member.stand_in_name, person.email, person.student_id, person.login):
        identity.set_name(db, person, member.name)


def identify(db: Session, course_id: str, members: Sequence[LmsMember]) -> dict[str, Person]:
    """By subject: who is linked already, or is the only one here with that id or e-mail address."""
    accounts = select(LmsAccount.subject, Person).join(Person).where(LmsAccount.course_id == course_id)
    linked = dict(db.execute(accounts).all())
    found = {each.subject: linked[each.subject] for each in members if each.subject in linked}
    holders: dict[str, list[Person]] = {}
    for person in unlinked_students(db, course_id):
        for key in keys_of(person.student_id, person.email, person.login):
            holders.setdefault(key, []).append(person)
    for member in members:
        same = {each for key in member.keys for each in holders.get(key, [])}
        if member.subject not in found and len(same) == 1 and same.isdisjoint(found.values()):
            found[member.subject] = same.pop()
    return found
