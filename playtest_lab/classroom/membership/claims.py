"""Claims to be a particular student, and how staff see and decide them.

A class code and a student id are no secret. So a claim succeeds at once only while staff can see it
happen on the joining screen. Any other claim waits for them, and until then the browser stays a guest.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom.access import Actor, Refused, require_staff
from playtest_lab.classroom.people import codes, identity
from playtest_lab.classroom.people.identity import Browser
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.people import Claim, Person
from playtest_lab.classroom.store import Store

SCREEN_SECONDS = 10.0
"""A joining screen counts as open for this long after it last reported."""
CLAIM_LIFETIME = timedelta(days=7)
SHOWN_FOR = timedelta(hours=12)
MAX_WAITING_FOR_A_PLACE = 5
UNDECIDED_OR_UNUSED = ("waiting", "approved")


@dataclass(frozen=True)
class ClaimInfo:
    """A claim as staff see it."""

    id: str
    name: str
    status: str
    """`waiting` for staff, `approved` but not yet used, or `joined`."""
    check_code: str
    is_return: bool
    """The student had joined before, so this is another device."""
    created_at: datetime


@dataclass(frozen=True)
class MyClaim:
    """A claim as its browser sees it, which says nothing about the student."""

    status: str
    """`waiting`, `approved` or `refused`."""
    check_code: str
    """Shown on both screens, so that staff can tell two claims on one place apart."""


def note_joining_screen(store: Store, actor: Actor, class_id: str) -> None:
    """Staff are looking at this class's claims now."""
    require_staff(actor, class_id)
    store.joining_screens[class_id] = time.monotonic() + SCREEN_SECONDS


def list_claims(store: Store, actor: Actor, class_id: str) -> list[ClaimInfo]:
    """Those that wait, and those that were let in lately. The oldest is first."""
    require_staff(actor, class_id)
    let_in = Claim.status.in_(("approved", "joined")) & (Claim.decided_at > now() - SHOWN_FOR)
    query = (
        select(Claim, Person.name)
        .join(Person, Person.id == Claim.person_id)
        .where(Person.class_id == class_id, (Claim.status == "waiting") | let_in, _is_recent())
        .order_by(Claim.created_at)
    )
    with store.reading() as db:
        return [
            ClaimInfo(row.id, _label(row, name), row.status, row.check_code, row.is_return, row.created_at)
            for row, name in db.execute(query)
        ]


def approve_claims(store: Store, actor: Actor, claim_ids: Sequence[str]) -> None:
    """Let each browser in when it next asks. Other browsers that wait for the same place are refused."""
    with store.writing() as db:
        chosen = [_claim_for_staff(db, actor, claim_id) for claim_id in dict.fromkeys(claim_ids)]
        waiting = [claim for claim in chosen if claim.status == "waiting"]
        if len({claim.person_id for claim in waiting}) < len(waiting):
            raise LabError("Two devices claim the same place. Compare their codes, and let one in.")
        for claim in waiting:
            for each in _open_claims(db, claim.person_id):
                each.status, each.decided_at = "approved" if each is claim else "refused", now()


def refuse_claim(store: Store, actor: Actor, claim_id: str) -> None:
    """If it has been used, the student is signed out everywhere, and a first claim's place is free again."""
    with store.writing() as db:
        claim = _claim_for_staff(db, actor, claim_id)
        if claim.status == "joined":
            person = db.get_one(Person, claim.person_id)
            identity.sign_out_everywhere(db, person.id)
            person.code_hash = None
            if not claim.is_return:
                person.joined_at = person.last_seen = None
            if claim.name:
                identity.set_name(db, person, person.email or person.student_id or person.login)
        claim.status, claim.decided_at = "refused", now()


def my_claim(store: Store, browser: Browser) -> MyClaim | None:
    with store.reading() as db:
        claim = claim_of(db, browser)
        return MyClaim(claim.status, claim.check_code) if claim else None


def withdraw_claim(store: Store, browser: Browser) -> None:
    with store.writing() as db:
        detach_claim(db, browser)


def claim_of(db: Session, browser: Browser) -> Claim | None:
    return db.scalar(select(Claim).where(Claim.token_hash == codes.hash_token(browser.token), _is_recent()))


def detach_claim(db: Session, browser: Browser) -> None:
    """A browser has one claim at most. A refused one stays, because it makes later claims wait."""
    for claim in db.scalars(select(Claim).where(Claim.token_hash == codes.hash_token(browser.token))).all():
        if claim.status == "refused":
            claim.token_hash = None
        else:
            db.delete(claim)
    db.flush()


def add_claim(
    store: Store, db: Session, browser: Browser, person: Person, name: str, bring_work: bool, by_id: bool
) -> Claim:
    """It is approved at once only if it is the place's first, by its id, and staff are looking."""
    detach_claim(db, browser)
    db.execute(delete(Claim).where(~_is_recent()))
    if len(_open_claims(db, person.id)) >= MAX_WAITING_FOR_A_PLACE:
        raise LabError(f"{MAX_WAITING_FOR_A_PLACE} devices already wait for that place; ask your instructor.")
    contested = db.scalar(select(Claim.id).where(Claim.person_id == person.id).limit(1)) is not None
    seen = time.monotonic() < store.joining_screens.get(person.class_id or "", 0)
    at_once = seen and by_id and not contested and person.joined_at is None and person.code_hash is None
    claim = Claim(
        person_id=person.id,
        token_hash=codes.hash_token(browser.token),
        name=name,
        bring_work=bring_work,
        is_return=person.joined_at is not None,
        check_code=codes.new_code(codes.CHECK_CODE_LENGTH),
        status="approved" if at_once else "waiting",
        decided_at=now() if at_once else None,
    )
    db.add(claim)
    db.flush()
    return claim


def _is_recent() -> ColumnElement[bool]:
    return Claim.created_at > now() - CLAIM_LIFETIME


def _open_claims(db: Session, person_id: str) -> Sequence[Claim]:
    mine = select(Claim).where(Claim.person_id == person_id, Claim.status.in_(UNDECIDED_OR_UNUSED))
    return db.scalars(mine).all()


def _claim_for_staff(db: Session, actor: Actor, claim_id: str) -> Claim:
    claim = db.get(Claim, claim_id)
    if claim is None:
        raise Refused("That request was withdrawn, or is not for a class you teach.")
    identity.student_row(db, actor, claim.person_id)
    return claim


def _label(claim: Claim, name: str) -> str:
    """A place with no name is called by its id or address, of which a projector may show only a little."""
    if not claim.name or claim.name == name:
        return name
    return f"{claim.name} ({name[:3]}…)" if "@" in name else f"{claim.name} (…{name[-3:]})"
