"""How a student gets into a class, and back into it from another device."""

from dataclasses import dataclass

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom.access import Actor, Refused, check_line
from playtest_lab.classroom.limits import CLASS_SIZE, IDENTIFIER_LENGTH, NAME_LENGTH, WrongGuess
from playtest_lab.classroom.membership.roster import has_only_a_name, id_key, is_nameless, text_key
from playtest_lab.classroom.membership.transfers import bring_guest_work, move_person, repoint
from playtest_lab.classroom.people import codes, identity
from playtest_lab.classroom.people.identity import Browser
from playtest_lab.classroom.schema.people import Class, Group, Person
from playtest_lab.classroom.store import Store


@dataclass(frozen=True)
class JoinInfo:
    """All that a class code tells someone who has not joined."""

    class_name: str
    has_roster: bool
    """Whether to ask for a student id or e-mail address."""
    roster_only: bool
    names_only: bool
    """The roster has no ids or addresses, so a place is claimed by its name."""
    lacks_names: bool
    """Some places have only an id or an address, which classmates must not see in place of a name."""


@dataclass(frozen=True)
class Joined:
    actor: Actor
    personal_code: str


def find_class(store: Store, browser: Browser, code: str) -> JoinInfo:
    with store.guesses.attempt(browser.token, browser.address), store.reading() as db:
        row = _open_class(db, code)
        waiting = db.scalars(
            select(Person).where(Person.class_id == row.id, Person.joined_at.is_(None))
        ).all()
        names_only = bool(waiting) and all(map(has_only_a_name, waiting))
        return JoinInfo(
            row.name,
            row.roster_only or bool(waiting),
            row.roster_only,
            names_only,
            any(map(is_nameless, waiting)),
        )


def join_class(
    store: Store,
    browser: Browser,
    code: str,
    name: str = "",
    *,
    identifier: str = "",
    bring_work: bool = False,
) -> Joined:
    """Join by name, or claim the roster place that has `identifier` as its id or e-mail address."""
    identifier = check_line(identifier, "Your id or e-mail address", IDENTIFIER_LENGTH, required=False)
    with store.guesses.attempt(browser.token, browser.address), store.writing() as db:
        row = _open_class(db, code)
        here = identity.person_on(db, browser.token)
        if here and here.role != "guest":
            raise Refused("Someone is signed in on this browser; sign out first.")
        if identifier:
            person = _roster_place(db, row, identifier)
            if is_nameless(person):
                identity.set_name(db, person, _own_name(name))
        elif row.roster_only:
            raise LabError("This class has a roster, so enter your student id or e-mail address.")
        else:
            person = _new_student(db, row, check_line(name, "Your name", NAME_LENGTH))
        if here and bring_work:
            person = _take_place(db, here, person)
        identity.sign_in(db, browser.token, person)
        return Joined(identity.as_actor(db, person), codes.give_personal_code(db, person))


def come_back(store: Store, browser: Browser, personal_code: str, *, bring_work: bool = False) -> Actor:
    with store.guesses.attempt(browser.token, browser.address), store.reading() as db:
        hashed = codes.hash_code(db, personal_code)
        if _holder(db, hashed) is None:
            raise WrongGuess("That personal code is not known; your instructor can give you a new one.")
    with store.writing() as db:
        person = _holder(db, hashed)
        if person is None:
            raise LabError("That personal code has just been replaced.")
        if bring_work:
            bring_guest_work(db, identity.person_on(db, browser.token), person)
        identity.sign_in(db, browser.token, person)
        return identity.as_actor(db, person)


def renew_my_code(store: Store, actor: Actor) -> str:
    """Only a code's hash is kept, so someone who has lost theirs gets another."""
    if actor.role != "student":
        raise Refused("Only students have a personal code.")
    with store.writing() as db:
        return codes.give_personal_code(db, identity.own_row(db, actor))


def reset_personal_code(store: Store, actor: Actor, person_id: str) -> str:
    """The old code stops working and the student's browsers are signed out."""
    with store.writing() as db:
        person = identity.student_row(db, actor, person_id)
        identity.sign_out_everywhere(db, person.id)
        return codes.give_personal_code(db, person)


def rename_student(store: Store, actor: Actor, person_id: str, name: str) -> None:
    with store.writing() as db:
        identity.set_name(
            db, identity.student_row(db, actor, person_id), check_line(name, "The name", NAME_LENGTH)
        )


def _holder(db: Session, code_hash: str) -> Person | None:
    return db.scalar(select(Person).where(Person.code_hash == code_hash))


def _open_class(db: Session, code: str) -> Class:
    row = db.scalar(select(Class).where(Class.code == codes.tidy_code(code)))
    if row is None:
        raise WrongGuess("No class has that code; check it against the one your instructor shows.")
    if not row.joining_open:
        raise Refused("Joining this class is closed; use your personal code if you have joined before.")
    return row


def _new_student(db: Session, row: Class, name: str) -> Person:
    if (db.scalar(select(func.count()).where(Person.class_id == row.id)) or 0) >= CLASS_SIZE:
        raise LabError(f"This class is full: the limit is {CLASS_SIZE:,} students.")
    return identity.add_person(db, name, "student", row.id)


def _roster_place(db: Session, row: Class, identifier: str) -> Person:
    students = db.scalars(select(Person).where(Person.class_id == row.id)).all()
    typed = text_key(identifier)
    found = (
        [each for each in students if typed in map(text_key, (each.student_id, each.email, each.login))]
        or [each for each in students if each.student_id and id_key(each.student_id) == id_key(identifier)]
        # A pasted list of names leaves nothing else to go by.
        or [each for each in students if has_only_a_name(each) and text_key(each.name) == typed]
    )
    if not found:
        raise WrongGuess(
            "The roster has no such student id or e-mail address; check it, or ask your instructor."
        )
    free = [place for place in found if place.joined_at is None and place.code_hash is None]
    if not free:
        raise WrongGuess("That place is taken; use your personal code, or ask your instructor for a new one.")
    return free[0]


def _own_name(name: str) -> str:
    if not name.strip():
        raise LabError("The class list has no name for you; enter the one that classmates should see.")
    return check_line(name, "Your name", NAME_LENGTH)


def _take_place(db: Session, guest: Person, place: Person) -> Person:
    """The guest becomes that student, so that all they wrote and played stays theirs."""
    guest.role, guest.class_id = "student", place.class_id
    guest.name, guest.student_id = place.name, place.student_id
    guest.email, guest.login = place.email, place.login
    move_person(db, guest, db.get_one(Group, place.group_id))
    repoint(db, place.id, guest.id)
    db.execute(update(Group).where(Group.founder_id == place.id).values(founder_id=guest.id))
    db.delete(place)
    db.flush()
    return guest
