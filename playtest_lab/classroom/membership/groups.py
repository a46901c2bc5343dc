"""Groups: students form them, or staff assign and shuffle them."""

import itertools
import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, bindparam, exists, func, select, union, update
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom import archives
from playtest_lab.classroom.access import Actor, Refused, check_line, require_reader, require_staff
from playtest_lab.classroom.limits import GROUP_SIZE, NAME_LENGTH, WrongGuess
from playtest_lab.classroom.membership.transfers import drop_if_unused, move_person, move_work
from playtest_lab.classroom.people import codes, identity
from playtest_lab.classroom.people.classes import class_row
from playtest_lab.classroom.schema.journal import Entry, Journal, Version
from playtest_lab.classroom.schema.people import Class, Group, Person
from playtest_lab.classroom.schema.teaching import Answer, Grade, HandIn, Signer
from playtest_lab.classroom.store import Store


@dataclass(frozen=True)
class Member:
    id: str
    name: str
    joined: bool
    """False for a place on the roster that nobody has claimed."""
    last_seen: datetime | None
    student_id: str = ""
    email: str = ""
    login: str = ""
    """These three are given to staff only."""


@dataclass(frozen=True)
class GroupInfo:
    id: str
    name: str
    code: str | None
    personal: bool
    members: tuple[Member, ...]
    journals: int
    has_answers: bool
    """Whether it has saved anything for a lab that it has not handed in."""
    on_record: bool
    """It has a hand-in or a grade, so it stays even with no members."""


@dataclass(frozen=True)
class Whereabouts:
    class_name: str
    group_name: str | None
    """None for a student who works alone."""
    may_choose_group: bool


_WHEREABOUTS = (
    select(Class.name, Group.name, Group.personal, Class.students_choose_groups)
    .join_from(Group, Class)
    .where(Group.id == bindparam("group"))
)


def whereabouts(store: Store, actor: Actor) -> Whereabouts:
    """A student's class and group, by name."""
    with store.reading() as db:
        found = db.connection().execute(_WHEREABOUTS, {"group": actor.group_id}).first()
    if found is None:
        raise Refused("You are not in a class; reload the page.")
    class_name, group_name, personal, may_choose = found
    return Whereabouts(class_name, None if personal else group_name, may_choose)


def class_groups(store: Store, actor: Actor, class_id: str) -> list[GroupInfo]:
    """Every group of a class with its members, for staff. A student with no group yet is a `personal` one."""
    require_staff(actor, class_id)
    with store.reading() as db:
        return _describe(db, Group.class_id == class_id, for_staff=True)


def my_group(store: Store, actor: Actor) -> GroupInfo:
    with store.reading() as db:
        return _describe(db, Group.id == identity.own_row(db, actor).group_id, for_staff=False)[0]


def start_group(store: Store, actor: Actor, name: str) -> None:
    with store.writing() as db:
        person = _free_student(db, actor)
        move_person(db, person, identity.add_group(db, _new_name(db, person.class_id, name), person.class_id))


def join_group(store: Store, actor: Actor, code: str) -> None:
    """By the code that a member shows them, so that nobody walks into a group's work uninvited."""
    with store.guesses.attempt(actor.person_id, f"class {actor.class_id}"), store.writing() as db:
        person = _free_student(db, actor)
        named = (Group.code == codes.tidy_code(code)) & (Group.class_id == person.class_id) & ~Group.personal
        group = db.scalar(select(Group).where(named))
        if group is None:
            raise WrongGuess('No group in your class has that code; its members find it under "My group".')
        _admit(db, person, group)


def leave_group(store: Store, actor: Actor) -> None:
    with store.writing() as db:
        person = _free_student(db, actor)
        move_person(db, person, identity.personal_group(db, person))


def rename_group(store: Store, actor: Actor, group_id: str, name: str) -> None:
    with store.writing() as db:
        require_reader(db, actor, group_id)
        group = db.get_one(Group, group_id)
        if group.personal:
            raise LabError("Someone who works alone has no group to rename.")
        group.name = _new_name(db, group.class_id, name, but=group.id)


def create_group(store: Store, actor: Actor, class_id: str, name: str, person_ids: Sequence[str] = ()) -> str:
    require_staff(actor, class_id)
    with store.writing() as db:
        group = identity.add_group(db, _new_name(db, class_row(db, class_id).id, name), class_id)
        for person_id in person_ids:
            _admit(db, identity.student_row(db, actor, person_id), group)
        return group.id


def move_students(store: Store, actor: Actor, person_ids: Sequence[str], group_id: str | None) -> None:
    """Into a group, or with None to work alone."""
    with store.writing() as db:
        for person_id in person_ids:
            person = identity.student_row(db, actor, person_id)
            if group_id is None:
                move_person(db, person, identity.personal_group(db, person))
            else:
                _admit(db, person, _staff_group(db, actor, group_id))


def shuffle_groups(store: Store, actor: Actor, class_id: str, size: int, *, everyone: bool = False) -> int:
    """Deal those who work alone, or everyone, into new groups of about `size`. Gives how many were made."""
    require_staff(actor, class_id)
    if not 2 <= size <= GROUP_SIZE:
        raise LabError(f"A group has 2 to {GROUP_SIZE} students.")
    with store.writing() as db:
        query = select(Person).join(Group).where(Person.class_id == class_id)
        students = list(db.scalars(query if everyone else query.where(Group.personal)))
        if len(students) < 2:
            raise LabError("There are not two students to put into groups.")
        random.shuffle(students)
        left = {student.group_id for student in students}
        count = max(round(len(students) / size), -(-len(students) // GROUP_SIZE))
        count = min(count, len(students) // 2)
        dealt = [identity.add_group(db, "", class_id) for _ in range(count)]
        for student, group in zip(students, itertools.cycle(dealt)):
            move_person(db, student, group)
        for group in db.scalars(select(Group).where(Group.id.in_(left))).all():
            drop_if_unused(db, group)
        taken = _names_in(db, class_id)
        names = (f"Group {number}" for number in itertools.count(1) if f"group {number}" not in taken)
        for group in dealt:
            group.name = next(names)
        return count


def give_work(store: Store, actor: Actor, source_id: str, target_id: str) -> int:
    """Hand one group's journals and lab answers to another, as when a group has been emptied.

    Authors of a journal who are now in any other group get a copy of it there. Returns how many were made.
    """
    with store.reading() as db:
        source, target = _staff_group(db, actor, source_id), _staff_group(db, actor, target_id)
        if source.class_id != target.class_id:
            raise LabError("Work moves only between groups of one class.")
        journals = db.scalars(select(Journal.id).filter_by(group_id=source_id, deleted_at=None)).all()
        owed = {each: _groups_of_authors(db, source, each) - {target_id} for each in journals}
    if source_id == target_id:
        return 0
    # The copies come first, so that a failure part of the way leaves nobody without their work.
    for journal_id, group_ids in owed.items():
        archive = archives.export_archive(store, actor, journal_id) if group_ids else b""
        for group_id in group_ids:
            copy_id = archives.import_archive(store, replace(actor, group_id=group_id), archive)
            with store.writing() as db:
                db.execute(update(Journal).filter_by(id=copy_id).values(origin="copy", author_id=None))
    with store.writing() as db:
        move_work(db, source_id, _staff_group(db, actor, target_id))
    return sum(map(len, owed.values()))


def _groups_of_authors(db: Session, group: Group, journal_id: str) -> set[str]:
    """Where those are now who wrote in the journal, handed it in, or are still in its group."""
    authors: Any = union(
        select(Entry.author_id).filter_by(journal_id=journal_id, outside=False),
        select(Version.author_id).filter_by(journal_id=journal_id),
        select(Signer.person_id).join(HandIn).where(HandIn.journal_id == journal_id),
    )
    theirs = Person.id.in_(authors) | (Person.group_id == group.id)
    return set(db.scalars(select(Person.group_id).where(Person.class_id == group.class_id, theirs)))


def remove_group(store: Store, actor: Actor, group_id: str) -> None:
    with store.writing() as db:
        if not drop_if_unused(db, _staff_group(db, actor, group_id)):
            raise LabError("That group still has members or work, so it stays.")


def _admit(db: Session, person: Person, group: Group) -> None:
    if group.class_id != person.class_id or group.personal:
        raise LabError("That is not a group of this student's class.")
    others = db.scalar(select(func.count()).where(Person.group_id == group.id, Person.id != person.id)) or 0
    if others >= GROUP_SIZE:
        raise LabError(f"That group is full: the limit is {GROUP_SIZE} students.")
    move_person(db, person, group)


def _free_student(db: Session, actor: Actor) -> Person:
    if actor.class_id is None:
        raise Refused("Groups are for the students of a class; join one first.")
    if not class_row(db, actor.class_id).students_choose_groups:
        raise Refused("Your instructor sets the groups in this class.")
    return identity.own_row(db, actor)


def _staff_group(db: Session, actor: Actor, group_id: str) -> Group:
    group = db.get(Group, group_id)
    if group is None or group.class_id not in actor.staff_of:
        raise Refused("That is not a group in a class you teach.")
    return group


def _names_in(db: Session, class_id: str | None, but: str = "") -> set[str]:
    query = select(Group.name).where(Group.class_id == class_id, ~Group.personal, Group.id != but)
    return {name.casefold() for name in db.scalars(query)}


def _new_name(db: Session, class_id: str | None, name: str, but: str = "") -> str:
    name = check_line(name, "The group's name", NAME_LENGTH)
    if name.casefold() in _names_in(db, class_id, but):
        raise LabError("Another group in this class has that name; choose a different one.")
    return name


def _describe(db: Session, which: ColumnElement[bool], *, for_staff: bool) -> list[GroupInfo]:
    members: dict[str, list[Member]] = {}
    for person in db.scalars(select(Person).join(Group).where(which).order_by(Person.name, Person.id)):
        private = (person.student_id, person.email, person.login) if for_staff else ("", "", "")
        if for_staff or person.joined_at:
            member = Member(person.id, person.name, person.joined_at is not None, person.last_seen, *private)
            members.setdefault(person.group_id, []).append(member)
    counting = select(Group.id, func.count()).join(Journal).where(which, Journal.deleted_at.is_(None))
    journals = dict(db.execute(counting.group_by(Group.id)).all())
    handed_in = exists().where(HandIn.group_id == Group.id, HandIn.assignment_id == Answer.assignment_id)
    answering = set(db.scalars(select(Group.id).join(Answer).where(which, ~handed_in).distinct()))
    recorded = exists().where(HandIn.group_id == Group.id) | exists().where(Grade.group_id == Group.id)
    on_record = set(db.scalars(select(Group.id).where(which, recorded)))
    groups = [
        GroupInfo(
            row.id,
            row.name,
            row.code,
            row.personal,
            tuple(members.get(row.id, ())),
            journals.get(row.id, 0),
            row.id in answering,
            row.id in on_record,
        )
        for row in db.scalars(select(Group).where(which))
    ]
    # Group 2 comes before Group 10.
    return sorted(
        groups,
        key=lambda group: (group.personal, re.sub(r"\d+", lambda n: n[0].zfill(6), group.name.casefold())),
    )
