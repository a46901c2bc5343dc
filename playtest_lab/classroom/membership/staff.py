"""The first instructor's key and passphrase, and the colleagues and assistants who are added later."""

import hmac
from dataclasses import dataclass

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom.access import Actor, Refused, Role, check_line, require_instructor, require_staff
from playtest_lab.classroom.limits import MAX_PASSPHRASE_LENGTH, NAME_LENGTH, SHORTEST_PASSPHRASE, WrongGuess
from playtest_lab.classroom.membership.transfers import bring_guest_work
from playtest_lab.classroom.people import codes, identity
from playtest_lab.classroom.people.classes import class_row
from playtest_lab.classroom.people.identity import Browser
from playtest_lab.classroom.schema.people import Person, SiteValue, Staff
from playtest_lab.classroom.store import Store


@dataclass(frozen=True)
class StaffMember:
    id: str
    name: str
    role: str
    is_owner: bool


def owner_row(db: Session) -> Person | None:
    """Whoever set the passphrase with the key from the terminal."""
    return db.get(Person, codes.site_value(db, "owner") or "")


def is_owner(store: Store, actor: Actor) -> bool:
    with store.reading() as db:
        return codes.site_value(db, "owner") == actor.person_id


def needs_passphrase(store: Store) -> bool:
    with store.reading() as db:
        owner = owner_row(db)
        return owner is None or owner.passphrase_hash is None


def new_instructor_key(store: Store) -> str | None:
    """A key that replaces any earlier one, or None once a passphrase is set. Only for the terminal."""
    if not needs_passphrase(store):
        return None
    key = codes.new_code(codes.STAFF_CODE_LENGTH)
    with store.writing() as db:
        codes.set_site_value(db, "instructor_key", codes.hash_new_code(db, key))
    return codes.in_fours(key)


def reset_passphrase(store: Store) -> str | None:
    """Forget the passphrase, sign its owner out, and give a new key. Only for the terminal."""
    with store.writing() as db:
        if owner := owner_row(db):
            owner.passphrase_hash = None
            identity.sign_out_everywhere(db, owner.id)
    return new_instructor_key(store)


def use_instructor_key(store: Store, browser: Browser, key: str, name: str, passphrase: str | None) -> Actor:
    """The key works once, so it may cross plain HTTP. With no passphrase, each start prints another key."""
    name = check_line(name, "Your name", NAME_LENGTH)
    if passphrase is not None:
        refuse_plain_http(browser)
        _check_passphrase(passphrase)
    with store.guesses.attempt(browser.token, browser.address), store.reading() as db:
        _require_key(db, key)
    hashed = None if passphrase is None else codes.hash_passphrase(passphrase)
    with store.writing() as db:
        _require_key(db, key)
        db.execute(delete(SiteValue).where(SiteValue.name == "instructor_key"))
        here = identity.person_on(db, browser.token)
        # Someone who tried the app as a guest first keeps what they made.
        owner = owner_row(db) or (
            here if here and here.role == "guest" else identity.add_person(db, name, "guest")
        )
        owner.role, owner.passphrase_hash = "instructor", hashed
        identity.set_name(db, owner, name)
        codes.set_site_value(db, "owner", owner.id)
        identity.sign_in(db, browser.token, owner)
        return identity.as_actor(db, owner)


def sign_in_staff(store: Store, browser: Browser, secret: str, *, bring_work: bool = False) -> Actor:
    """Sign in with the passphrase, or with a colleague's or an assistant's staff code."""
    refuse_plain_http(browser)
    with store.guesses.attempt(browser.token, browser.address):
        with store.reading() as db:
            hashed = codes.hash_code(db, secret)
            person = db.scalar(select(Person).where(Person.code_hash == hashed, Person.role != "student"))
            owner = owner_row(db)
        if person is None:
            if owner is None or not _knows_passphrase(owner, secret):
                raise WrongGuess("That is neither the passphrase nor a staff code.")
            person = owner
    with store.writing() as db:
        person = db.get_one(Person, person.id)
        if bring_work:
            bring_guest_work(db, identity.person_on(db, browser.token), person)
        identity.sign_in(db, browser.token, person)
        return identity.as_actor(db, person)


def change_passphrase(store: Store, actor: Actor, browser: Browser, old: str, new: str) -> None:
    """It also signs out every other browser."""
    refuse_plain_http(browser)
    _check_passphrase(new)
    with store.reading() as db:
        person = identity.own_row(db, actor)
    if person.passphrase_hash is None:
        raise Refused("Only the instructor who set the passphrase can change it.")
    with store.guesses.attempt(browser.token, browser.address):
        if not _knows_passphrase(person, old):
            raise WrongGuess("That is not the current passphrase.")
    hashed = codes.hash_passphrase(new)
    with store.writing() as db:
        identity.own_row(db, actor).passphrase_hash = hashed
        identity.sign_out_everywhere(db, actor.person_id, but=browser.token)


def list_staff(store: Store, actor: Actor, class_id: str) -> list[StaffMember]:
    require_staff(actor, class_id)
    return _staff_of(store, {class_id})


def list_colleagues(store: Store, actor: Actor) -> list[StaffMember]:
    """Everyone on the staff of any class that the actor teaches."""
    return _staff_of(store, set(actor.staff_of))


def add_staff(store: Store, actor: Actor, class_id: str, name: str, role: Role = "assistant") -> str:
    """Add someone new to a class's staff, and give the code that they sign in with."""
    require_instructor(actor, class_id)
    if role not in ("assistant", "instructor"):
        raise LabError("Staff are either assistants or instructors.")
    with store.writing() as db:
        person = identity.add_person(db, check_line(name, "The name", NAME_LENGTH), role)
        db.add(Staff(class_id=class_row(db, class_id).id, person_id=person.id))
        return codes.give_personal_code(db, person)


def add_colleague(store: Store, actor: Actor, class_id: str, person_id: str) -> None:
    """Bring in someone from another of the actor's classes. Their code stays the same."""
    require_instructor(actor, class_id)
    with store.writing() as db:
        if not _classes_of(db, person_id) & actor.staff_of:
            raise Refused("That person is not on the staff of a class you teach.")
        db.merge(Staff(class_id=class_row(db, class_id).id, person_id=person_id))


def remove_staff(store: Store, actor: Actor, class_id: str, person_id: str) -> None:
    require_instructor(actor, class_id)
    with store.writing() as db:
        if person_id in (actor.person_id, codes.site_value(db, "owner")):
            raise Refused("You cannot remove yourself, or the instructor who runs this server.")
        db.execute(delete(Staff).where(Staff.class_id == class_id, Staff.person_id == person_id))


def reset_staff_code(store: Store, actor: Actor, person_id: str) -> str:
    with store.writing() as db:
        require_control(db, actor, person_id)
        identity.sign_out_everywhere(db, person_id)
        return codes.give_personal_code(db, db.get_one(Person, person_id))


def require_control(db: Session, actor: Actor, person_id: str) -> None:
    """A code made for someone acts as that person, so it must open no class that is shut to the actor."""
    owner_id, classes = codes.site_value(db, "owner"), _classes_of(db, person_id)
    within_reach = actor.role == "instructor" and classes <= actor.staff_of
    if not classes or person_id in (owner_id, actor.person_id):
        raise Refused("You cannot make a code for that person.")
    if not within_reach and actor.person_id != owner_id:
        raise Refused("Only an instructor of all that person's classes can make a code for them.")


def refuse_plain_http(browser: Browser) -> None:
    if browser.plain_http:
        raise Refused(
            "Passphrases and staff codes are not accepted over this unencrypted connection. If you typed "
            "one, have it changed. Use a pairing code under For instructors."
        )


def _staff_of(store: Store, class_ids: set[str]) -> list[StaffMember]:
    with store.reading() as db:
        owner_id = codes.site_value(db, "owner")
        teaching = select(Staff.person_id).where(Staff.class_id.in_(class_ids))
        rows = db.scalars(select(Person).where(Person.id.in_(teaching)).order_by(Person.created_at))
        return [StaffMember(row.id, row.name, row.role, row.id == owner_id) for row in rows]


def _classes_of(db: Session, person_id: str) -> set[str]:
    return set(db.scalars(select(Staff.class_id).where(Staff.person_id == person_id)))


def _require_key(db: Session, key: str) -> None:
    if not hmac.compare_digest(codes.hash_code(db, key), codes.site_value(db, "instructor_key") or ""):
        raise WrongGuess("That is not the instructor key; copy the latest one from the server's terminal.")


def _knows_passphrase(person: Person, typed: str) -> bool:
    stored = person.passphrase_hash
    return stored is not None and codes.passphrase_matches(typed[: 2 * MAX_PASSPHRASE_LENGTH], stored)


def _check_passphrase(passphrase: str) -> None:
    if not SHORTEST_PASSPHRASE <= len(passphrase.strip()) <= MAX_PASSPHRASE_LENGTH:
        raise LabError(
            f"A passphrase has {SHORTEST_PASSPHRASE} to {MAX_PASSPHRASE_LENGTH} characters; try a few words."
        )
