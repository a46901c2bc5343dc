"""The visitor's side of a playtest link: what it shows, who a browser is on it, and starting a game."""

from dataclasses import dataclass

from sqlalchemy import bindparam, func, select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom import link_room, tables
from playtest_lab.classroom.access import Actor, Refused, check_line
from playtest_lab.classroom.journal import available_game, get_version
from playtest_lab.classroom.journal.fields import OwnQuestion
from playtest_lab.classroom.journal.own_questions import questions_of
from playtest_lab.classroom.people import codes, identity
from playtest_lab.classroom.schema.journal import Journal, Version
from playtest_lab.classroom.schema.links import PlaytestLink, Visitor
from playtest_lab.classroom.schema.people import Person
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.tables import Place
from playtest_lab.classroom.tables.model import LABEL_LENGTH

OWN_LINK = (
    "This browser is signed in to the group that made this game, so it can only read this page. "
    "Play and log bugs from your journal. Your playtester can use their own device, or a private window."
)
_LINK = link_room.WORKING_LINKS.where(PlaytestLink.secret == bindparam("secret"))
# Asked at every move, so it is built once.
_VISITOR = (
    select(Person.id, Person.name, Person.group_id, Visitor.link_id, Visitor.removed_at)
    .join_from(Visitor, Person)
    .where(Visitor.token_hash == bindparam("token_hash"))
)


@dataclass(frozen=True)
class Invitation:
    """All that a link shows. It leaves out the version's name and its credit, which may name people."""

    version_id: str
    title: str
    players: str
    materials: str
    rulebook: str
    seats: int
    """0 for rules that are played only on paper."""
    has_bots: bool
    questions: list[OwnQuestion]


def invitation(store: Store, secret: str) -> Invitation:
    with store.reading() as db:
        version = db.get_one(Version, _working_link(db, secret)[1])
        journal = db.get_one(Journal, version.journal_id)
    game = available_game(version.game)
    return Invitation(
        version.id,
        journal.title,
        journal.players,
        journal.materials,
        version.rulebook,
        game.seats(version.settings) if game else 0,
        bool(game and game.capabilities.has_bots),
        questions_of(journal),
    )


def visitor_on(store: Store, secret: str, token: str) -> Actor | None:
    """Who the browser with this cookie is on this link, whoever it is signed in as. None until it writes."""
    with store.reading() as db:
        _working_link(db, secret)
        return _visitor(db, secret, token)


def is_own_link(store: Store, secret: str, token: str) -> bool:
    """What the designers sent through their link would pass for an outsider's opinion."""
    with store.reading() as db:
        return _is_designer(db, _working_link(db, secret)[1], token)


def admit_visitor(store: Store, secret: str, token: str, name: str = "") -> Actor:
    """The browser's visitor, who is new on a first write. A `name` replaces their old one."""
    name = check_line(name, "Your name", LABEL_LENGTH, required=False)
    with store.writing() as db:
        link_id, version_id = _working_link(db, secret)
        if _is_designer(db, version_id, token):
            raise Refused(OWN_LINK)
        known = _visitor(db, secret, token)
        if known is None:
            link_room.require_room_for_visitor(db, link_id)
            person = identity.add_person(db, name or _unused_name(db, version_id), "visitor")
            db.add(Visitor(person_id=person.id, link_id=link_id, token_hash=_hash(secret, token)))
        else:
            person = db.get_one(Person, known.person_id)
            identity.set_name(db, person, name or person.name)
        return Actor(person.id, person.name, "visitor", None, person.group_id, link_id=link_id)


def open_visitors_table(store: Store, actor: Actor, version_id: str, people: int, one_device: bool) -> str:
    """A table for this many people, with bots in the other seats."""
    if people == 1:
        return tables.table_against_bots(store, actor, version_id)
    version = get_version(store, actor, version_id)
    seats = tables.playable(version).seats(version.settings)
    if not 1 < people <= seats:
        raise LabError(f"From 1 to {seats} people can play these rules, not {people}.")
    friends = [
        Place("person", label=f"Player {n + 1}") if one_device else Place("open") for n in range(1, people)
    ]
    return tables.open_table(
        store, actor, version_id, [Place("person"), *friends, *[Place("bot")] * (seats - people)]
    )


def _working_link(db: Session, secret: str) -> tuple[str, str]:
    """Its id and its version's. A link that never existed and one that was revoked get the same answer."""
    link = db.execute(_LINK, {"secret": codes.tidy_code(secret)}).first()
    if link is None:
        raise Refused(link_room.CLOSED)
    return link.id, link.version_id


def _is_designer(db: Session, version_id: str, token: str) -> bool:
    person = identity.person_on(db, token)
    journal = db.get_one(Journal, db.get_one(Version, version_id).journal_id)
    return person is not None and person.group_id == journal.group_id


def _visitor(db: Session, secret: str, token: str) -> Actor | None:
    row = db.execute(_VISITOR, {"token_hash": _hash(secret, token)}).first()
    if row and row.removed_at:
        raise Refused(link_room.CLOSED)
    return Actor(row.id, row.name, "visitor", None, row.group_id, link_id=row.link_id) if row else None


def _hash(secret: str, token: str) -> str:
    return codes.hash_token(f"{codes.tidy_code(secret)} {token}")


def _unused_name(db: Session, version_id: str) -> str:
    """Numbered across the journal's links, so that two visitors' entries are never signed alike."""
    journal_id = db.get_one(Version, version_id).journal_id
    came = select(func.count(Visitor.person_id)).join(PlaytestLink).join(Version)
    return f"Playtester {(db.scalar(came.where(Version.journal_id == journal_id)) or 0) + 1}"
