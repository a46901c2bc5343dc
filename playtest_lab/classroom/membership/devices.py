"""Signs another device in with a one-time code. For staff, no lasting secret then crosses plain HTTP."""

from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom.access import Actor, Refused
from playtest_lab.classroom.limits import WrongGuess
from playtest_lab.classroom.membership import claims
from playtest_lab.classroom.membership.staff import owner_row, require_control
from playtest_lab.classroom.membership.transfers import bring_guest_work
from playtest_lab.classroom.people import codes, identity
from playtest_lab.classroom.people.identity import Browser
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.people import Person
from playtest_lab.classroom.store import Store

PAIRING_MINUTES = 5


def new_pairing_code(store: Store, actor: Actor, browser: Browser, person_id: str) -> str:
    """For the actor, or for someone whose staff code they could reset. It replaces that person's last one."""
    if browser.plain_http and actor.role != "student":
        raise Refused("Make the pairing code on the server's own computer.")
    with store.writing() as db:
        if actor.role == "guest" or person_id != actor.person_id:
            require_control(db, actor, person_id)
        return _give_code(db, db.get_one(Person, person_id))


def owners_pairing_code(store: Store) -> str:
    """For the instructor who runs the server. Only for the terminal."""
    with store.writing() as db:
        if (owner := owner_row(db)) is None:
            raise LabError("There is no instructor yet; start the server, and use the key that it prints.")
        return _give_code(db, owner)


def pair_device(store: Store, browser: Browser, code: str, *, bring_work: bool = False) -> Actor:
    with store.guesses.attempt(browser.token, browser.address), store.reading() as db:
        hashed = codes.hash_code(db, code)
        _holder(db, hashed)
    with store.writing() as db:
        person = _holder(db, hashed)
        person.pairing_hash = person.pairing_until = None
        claims.detach_claim(db, browser)
        if bring_work:
            bring_guest_work(db, identity.person_on(db, browser.token), person)
        identity.sign_in(db, browser.token, person)
        return identity.as_actor(db, person)


def sign_out_other_devices(store: Store, actor: Actor, browser: Browser) -> None:
    with store.writing() as db:
        identity.sign_out_everywhere(db, actor.person_id, but=browser.token)


def _give_code(db: Session, person: Person) -> str:
    code = codes.new_code(codes.PAIRING_CODE_LENGTH)
    person.pairing_hash = codes.hash_new_code(db, code)
    person.pairing_until = now() + timedelta(minutes=PAIRING_MINUTES)
    return codes.in_fours(code)


def _holder(db: Session, code_hash: str) -> Person:
    person = db.scalar(select(Person).where(Person.pairing_hash == code_hash, Person.pairing_until > now()))
    if person is None:
        raise WrongGuess(
            f"That one-time code is wrong, used, or over {PAIRING_MINUTES} minutes old; make a new one."
        )
    return person
