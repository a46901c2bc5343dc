"""Which person a browser is. Anyone unknown is a guest, with a group of their own."""

import secrets
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, cast

from sqlalchemy import bindparam, delete, select, update
from sqlalchemy.orm import Session

from playtest_lab.classroom.access import Actor, Refused, Role
from playtest_lab.classroom.database import plain_faults
from playtest_lab.classroom.people import codes
from playtest_lab.classroom.schema.base import new_id, now
from playtest_lab.classroom.schema.people import Claim, Device, Group, Person, Staff
from playtest_lab.classroom.store import Store

PRESENCE_STEP = timedelta(seconds=30)
SIGNED_OUT = "This browser was signed out; reload the page to go on."

# Asked at every move and several times for every page, so it is built once.
_DEVICE = (
    select(
        Person.id, Person.name, Person.role, Person.class_id, Person.group_id, Staff.class_id.label("teaches")
    )
    .select_from(Device)
    .outerjoin(Person, Person.id == Device.person_id)
    .outerjoin(Staff, Staff.person_id == Person.id)
    .where(Device.token_hash == bindparam("token_hash"))
)
_LAST_SEEN = select(Person.last_seen).where(Person.id == bindparam("person"))
_SEEN_NOW = update(Person).where(Person.id == bindparam("person")).values(last_seen=bindparam("moment"))


@dataclass(frozen=True)
class Browser:
    """Where a request comes from: its cookie, and its network address."""

    token: str = field(default_factory=lambda: secrets.token_urlsafe(32), repr=False)
    address: str = ""
    plain_http: bool = False
    """Its traffic crosses a network unencrypted, so it must not carry a staff member's lasting secret."""


def names(db: Session, ids: Iterable[str | None]) -> dict[str, str]:
    """Names by id. An erased person has none."""
    wanted = {person_id for person_id in ids if person_id}
    return {
        row.id: row.name for row in db.execute(select(Person.id, Person.name).where(Person.id.in_(wanted)))
    }


def distinct_names(people: Sequence[Any]) -> dict[str, str]:
    """For rows of people or members of groups: a label for each id that tells namesakes apart.

    For staff only, since it can show a student id.
    """
    times = Counter(each.name.casefold() for each in people)
    return {
        each.id: f"{each.name} ({each.student_id or each.email or each.id[:4]})"
        if times[each.name.casefold()] > 1
        else each.name
        for each in people
    }


def as_actor(db: Session, person: Person) -> Actor:
    teaches = person.role in ("assistant", "instructor")
    classes = db.scalars(select(Staff.class_id).where(Staff.person_id == person.id)) if teaches else ()
    role = cast(Role, person.role)
    return Actor(person.id, person.name, role, person.class_id, person.group_id, frozenset(classes))


def actor_by_id(store: Store, person_id: str) -> Actor:
    """The person as they are now. It checks no rights, so the id must not come from a browser."""
    with store.reading() as db:
        return as_actor(db, db.get_one(Person, person_id))


def own_row(db: Session, actor: Actor) -> Person:
    person = db.get(Person, actor.person_id)
    if person is None:
        raise Refused(SIGNED_OUT)
    return person


def student_row(db: Session, actor: Actor, person_id: str) -> Person:
    """A student in one of the actor's classes."""
    person = db.get(Person, person_id)
    if person is None or person.class_id not in actor.staff_of:
        raise Refused("That is not a student in a class you teach.")
    return person


def person_on(db: Session, token: str) -> Person | None:
    return db.scalar(select(Person).join(Device).where(Device.token_hash == codes.hash_token(token)))


def recognise(store: Store, token: str) -> Actor | None:
    rows = _look_up(store, token)
    if not rows or rows[0].id is None:
        return None
    one, classes = rows[0], frozenset(row.teaches for row in rows if row.teaches)
    return Actor(one.id, one.name, one.role, one.class_id, one.group_id, classes)


def signed_out_among(store: Store, tokens: Iterable[str]) -> list[str]:
    by_hash = {codes.hash_token(token): token for token in tokens}
    ended = select(Device.token_hash).where(Device.token_hash.in_(by_hash), Device.person_id.is_(None))
    with store.reading() as db:
        return [by_hash[each] for each in db.scalars(ended)]


def _look_up(store: Store, token: str) -> Sequence[Any]:
    with plain_faults(), store.engine.connect().execution_options(no_transaction=True) as connection:
        return connection.execute(_DEVICE, {"token_hash": codes.hash_token(token)}).all()


def arrive(store: Store, token: str) -> Actor:
    """The browser's person, who is a new guest on a first visit."""
    if known := recognise(store, token):
        return known
    with store.writing() as db:
        person = person_on(db, token)
        if person is None:
            person = add_person(db, "Guest", "guest")
            sign_in(db, token, person)
        return as_actor(db, person)


def mark_present(store: Store, actor: Actor) -> None:
    """Note that they are here. It writes at most once in PRESENCE_STEP."""
    with store.reading() as db:
        seen = db.connection().scalar(_LAST_SEEN, {"person": actor.person_id})
    if seen is None or now() - seen > PRESENCE_STEP:
        store.write_one(_SEEN_NOW, {"person": actor.person_id, "moment": now()})


def sign_out(store: Store, token: str) -> None:
    with store.writing() as db:
        device = db.merge(Device(token_hash=codes.hash_token(token), person_id=None))
        if device.link_hash:
            # The next user of this computer could open it from the browser's history.
            db.execute(update(Person).where(Person.link_hash == device.link_hash).values(link_hash=None))


def replace_token(store: Store, old: str, new: str) -> None:
    with store.writing() as db:
        person = person_on(db, old)
        if person is None:
            raise Refused(SIGNED_OUT)
        sign_in(db, new, person)
        before, after = (db.get_one(Device, codes.hash_token(each)) for each in (old, new))
        after.link_hash, before.link_hash, before.person_id = before.link_hash, None, None


def sign_in(db: Session, token: str, person: Person) -> None:
    device = db.get(Device, codes.hash_token(token))
    if device is None:
        db.add(Device(token_hash=codes.hash_token(token), person_id=person.id))
    elif device.person_id is None:
        raise Refused(SIGNED_OUT)
    else:
        device.person_id = person.id
    person.joined_at = person.joined_at or now()
    db.flush()


def sign_out_everywhere(db: Session, person_id: str, *, but: str = "") -> None:
    """It also cancels what would sign a browser in later: a pairing code, a link or an approved claim."""
    cancelled = {"pairing_hash": None, "pairing_until": None, "link_hash": None}
    db.execute(update(Person).where(Person.id == person_id).values(cancelled))
    db.execute(delete(Claim).where(Claim.person_id == person_id, Claim.status == "approved"))
    others = (Device.person_id == person_id) & (Device.token_hash != codes.hash_token(but))
    db.execute(update(Device).where(others).values(person_id=None))


def add_group(db: Session, name: str, class_id: str | None) -> Group:
    group = Group(name=name, class_id=class_id, code=codes.unused_code(db, Group.code))
    db.add(group)
    db.flush()
    return group


def personal_group(db: Session, person: Person) -> Group:
    """The group in which they work alone."""
    group = db.scalar(select(Group).where(Group.founder_id == person.id, Group.class_id == person.class_id))
    if group is None:
        group = Group(name=person.name, class_id=person.class_id, personal=True, founder_id=person.id)
        db.add(group)
        db.flush()
    return group


def add_person(
    db: Session, name: str, role: Role, class_id: str | None = None, group: Group | None = None
) -> Person:
    person = Person(id=new_id(), name=name, role=role, class_id=class_id)
    person.group_id = (group or personal_group(db, person)).id
    db.add(person)
    db.flush()
    return person


def set_name(db: Session, person: Person, name: str) -> None:
    person.name = name
    db.execute(update(Group).where(Group.founder_id == person.id).values(name=name))
