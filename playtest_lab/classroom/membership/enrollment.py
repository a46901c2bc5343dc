"""How a student gets into a class, and back into it from another device."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom.access import Actor, Refused, check_line
from playtest_lab.classroom.limits import CLASS_SIZE, IDENTIFIER_LENGTH, NAME_LENGTH, WrongGuess
from playtest_lab.classroom.membership import claims
from playtest_lab.classroom.membership.claims import MyClaim
from playtest_lab.classroom.membership.devices import pair_device
from playtest_lab.classroom.membership.roster import has_only_a_name, id_key, is_nameless, text_key
from playtest_lab.classroom.membership.staff import refuse_plain_http
from playtest_lab.classroom.membership.transfers import bring_guest_work, move_person, repoint
from playtest_lab.classroom.people import codes, identity
from playtest_lab.classroom.people.identity import Browser
from playtest_lab.classroom.schema.people import Claim, Class, Group, Person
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


@dataclass(frozen=True)
class Candidate:
    """A student whom a newcomer may be."""

    person_id: str
    joined: bool
    group: str
    """Tells namesakes apart. It is empty for someone who works alone or has not joined."""


class IsThisYou(WrongGuess):
    """It counts as a guess, so that nobody can try names until they have the roster."""

    def __init__(self, message: str, candidates: list[Candidate]) -> None:
        super().__init__(message)
        self.candidates = candidates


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
    namesake: bool = False,
) -> Joined | MyClaim:
    """Join by name, or claim the roster place that has `identifier` as its id or e-mail address.

    Raises `IsThisYou` if the place is taken, or if the class has that name and `namesake` is not set.
    """
    identifier = check_line(identifier, "Your id or e-mail address", IDENTIFIER_LENGTH, required=False)
    with store.guesses.attempt(browser.token, browser.address), store.writing() as db:
        row, here = _open_class(db, code), _guest_on(db, browser)
        if identifier:
            place = _roster_place(db, row, identifier)
            typed = _own_name(name) if is_nameless(place) else ""
            claim = claims.add_claim(store, db, browser, place, typed, bring_work, by_id=True)
            if claim.status == "approved":
                return _use_claim(db, browser, claim)
            return MyClaim(claim.status, claim.check_code)
        if row.roster_only:
            raise LabError("This class has a roster, so enter your student id or e-mail address.")
        name = check_line(name, "Your name", NAME_LENGTH)
        if not namesake and (same := _called(db, row, name)):
            raise IsThisYou(f"This class already has someone called {name}.", _candidates(db, same))
        claims.detach_claim(db, browser)
        person = _new_student(db, row, name)
        return _sign_in(db, browser, _take_place(db, here, person) if here and bring_work else person)


def ask_to_return(
    store: Store, browser: Browser, code: str, person_id: str, *, bring_work: bool = False
) -> MyClaim:
    """The answer "yes" to `IsThisYou`, without the personal code. It always waits for staff."""
    with store.guesses.attempt(browser.token, browser.address), store.writing() as db:
        row, person = _open_class(db, code), db.get(Person, person_id)
        _guest_on(db, browser)
        if person is None or person.class_id != row.id or is_nameless(person):
            raise WrongGuess("That student is not in this class any more; start again.")
        claim = claims.add_claim(store, db, browser, person, "", bring_work, by_id=False)
        return MyClaim(claim.status, claim.check_code)


def finish_claim(store: Store, browser: Browser) -> Joined:
    """Sign in a browser whose claim staff have approved."""
    with store.writing() as db:
        claim = claims.claim_of(db, browser)
        if claim is None or claim.status != "approved":
            raise Refused("Your instructor has not let this browser in.")
        return _use_claim(db, browser, claim)


def come_back(store: Store, browser: Browser, personal_code: str, *, bring_work: bool = False) -> Actor:
    """With a personal code, or with a one-time code from another device, which is shorter."""
    if len(codes.tidy_code(personal_code)) == codes.PAIRING_CODE_LENGTH:
        return pair_device(store, browser, personal_code, bring_work=bring_work)
    with store.guesses.attempt(browser.token, browser.address), store.reading() as db:
        hashed = codes.hash_code(db, personal_code)
        if _holder(db, hashed) is None:
            raise WrongGuess("That personal code is not known; your instructor can give you a new one.")
    with store.writing() as db:
        person = _holder(db, hashed)
        if person is None:
            raise LabError("That personal code has just been replaced.")
        if person.role != "student":
            refuse_plain_http(browser)
        claims.detach_claim(db, browser)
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
        raise IsThisYou("That place is taken.", _candidates(db, found))
    # A list of names can have one twice, and each of the two needs a place of their own.
    asked_for = set(db.scalars(select(Claim.person_id).where(Claim.person_id.in_([p.id for p in free]))))
    return min(free, key=lambda place: place.id in asked_for)


def _called(db: Session, row: Class, name: str) -> list[Person]:
    students = db.scalars(select(Person).where(Person.class_id == row.id).order_by(Person.created_at))
    return [each for each in students if text_key(each.name) == text_key(name) and not is_nameless(each)]


def _candidates(db: Session, students: Sequence[Person]) -> list[Candidate]:
    groups = [db.get_one(Group, each.group_id) for each in students]
    return [
        Candidate(
            each.id, each.joined_at is not None, group.name if each.joined_at and not group.personal else ""
        )
        for each, group in zip(students, groups, strict=True)
    ]


def _guest_on(db: Session, browser: Browser) -> Person | None:
    here = identity.person_on(db, browser.token)
    if here and here.role != "guest":
        raise Refused("Someone is signed in on this browser; sign out first.")
    return here


def _use_claim(db: Session, browser: Browser, claim: Claim) -> Joined:
    here, person = _guest_on(db, browser), db.get_one(Person, claim.person_id)
    claim.status, claim.token_hash, claim.is_return = "joined", None, person.joined_at is not None
    if claim.name:
        identity.set_name(db, person, claim.name)
    db.flush()
    if here and claim.bring_work and not claim.is_return:
        person = _take_place(db, here, person)
    elif claim.bring_work:
        bring_guest_work(db, here, person)
    return _sign_in(db, browser, person)


def _sign_in(db: Session, browser: Browser, person: Person) -> Joined:
    identity.sign_in(db, browser.token, person)
    return Joined(identity.as_actor(db, person), codes.give_personal_code(db, person))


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
