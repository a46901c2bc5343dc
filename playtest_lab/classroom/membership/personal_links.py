"""A student's personal link: an address to bookmark, which signs them in on any device."""

import secrets

from sqlalchemy import select
from sqlalchemy.orm import Session

from playtest_lab.classroom.access import Actor, Refused
from playtest_lab.classroom.limits import WrongGuess
from playtest_lab.classroom.membership import claims
from playtest_lab.classroom.membership.transfers import bring_guest_work
from playtest_lab.classroom.people import codes, identity
from playtest_lab.classroom.people.identity import Browser
from playtest_lab.classroom.schema.people import Device, Person
from playtest_lab.classroom.store import Store


def new_personal_link(store: Store, actor: Actor) -> str:
    """The link's key. Only its hash is kept, so each one replaces the last."""
    if actor.role != "student":
        raise Refused("Only students have a personal link.")
    key = secrets.token_urlsafe(18)
    with store.writing() as db:
        identity.own_row(db, actor).link_hash = codes.hash_token(key)
    return key


def open_personal_link(store: Store, browser: Browser, key: str) -> Actor:
    """Whose link it is. It signs nobody in, and notes that this browser's history now holds the link."""
    with store.guesses.attempt(browser.token, browser.address), store.writing() as db:
        person = _owner(db, key)
        if device := db.get(Device, codes.hash_token(browser.token)):
            device.link_hash = person.link_hash
        return identity.as_actor(db, person)


def use_personal_link(store: Store, browser: Browser, key: str, *, bring_work: bool = False) -> Actor:
    with store.guesses.attempt(browser.token, browser.address), store.writing() as db:
        person = _owner(db, key)
        claims.detach_claim(db, browser)
        if bring_work:
            bring_guest_work(db, identity.person_on(db, browser.token), person)
        identity.sign_in(db, browser.token, person)
        db.get_one(Device, codes.hash_token(browser.token)).link_hash = person.link_hash
        return identity.as_actor(db, person)


def _owner(db: Session, key: str) -> Person:
    person = db.scalar(select(Person).where(Person.link_hash == codes.hash_token(key[:100])))
    if person is None:
        raise WrongGuess(
            "This personal link no longer works. Sign in with your personal code, "
            "or ask your instructor for a new code."
        )
    return person
