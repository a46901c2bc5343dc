"""The group's side of a playtest link: making it, revoking it, and removing junk that came through it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from playtest_engine.errors import GameFault, LabError
from playtest_lab.classroom import link_room
from playtest_lab.classroom.access import Actor, Refused, require_instructor
from playtest_lab.classroom.journal.rights import (
    change_version,
    class_of,
    require_journal,
    require_own_version,
    touch,
)
from playtest_lab.classroom.limits import JOIN_FOR_MORE
from playtest_lab.classroom.people.classes import class_row
from playtest_lab.classroom.people.codes import new_code
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.journal import Entry, Journal, Version
from playtest_lab.classroom.schema.links import PlaytestLink, Visitor
from playtest_lab.classroom.schema.people import Person
from playtest_lab.classroom.schema.tables import Table
from playtest_lab.classroom.store import Store
from playtest_lab.classroom.tables import live_table
from playtest_lab.classroom.tables.model import LIVE

SECRET_LENGTH = 20
"""About 90 bits, so wrong guesses need no rate limit."""


@dataclass(frozen=True)
class VisitorInfo:
    id: str
    name: str
    games: int
    bugs: int
    surveys: int


@dataclass(frozen=True)
class LinkInfo:
    id: str
    version_id: str
    secret: str
    """Empty once the link is revoked."""
    created_at: datetime
    visitors: tuple[VisitorInfo, ...]


def why_no_link(store: Store, actor: Actor, journal_id: str) -> str:
    """Why this journal's links do not work, or nothing if they do."""
    with store.reading() as db:
        return _obstacle(db, actor, require_journal(db, actor, journal_id))


def _obstacle(db: Session, actor: Actor, journal: Journal) -> str:
    if actor.is_limited:
        # Otherwise anyone could publish any text from this server.
        return f"Guests cannot make playtest links on this server. {JOIN_FOR_MORE}"
    class_id = class_of(db, journal)
    if class_id and not class_row(db, class_id).outside_links:
        return "Your instructor has turned playtest links off for this class."
    return ""


def share_by_link(store: Store, actor: Actor, version_id: str) -> str:
    """The secret of this version's link. It is made now, unless the version has one that is not revoked."""
    with store.writing() as db:
        _, journal = require_own_version(db, actor, version_id)
        if obstacle := _obstacle(db, actor, journal):
            raise Refused(obstacle)
        if secret := db.scalar(select(PlaytestLink.secret).filter_by(version_id=version_id, revoked_at=None)):
            return secret
        made = select(func.count(PlaytestLink.id)).join(Version).where(Version.journal_id == journal.id)
        if (db.scalar(made) or 0) >= link_room.LINKS_IN_A_JOURNAL:
            raise LabError(
                f"This journal has had {link_room.LINKS_IN_A_JOURNAL} playtest links, which is the limit."
            )
        change_version(db, actor, version_id)
        link = PlaytestLink(version_id=version_id, secret=new_code(SECRET_LENGTH))
        db.add(link)
        return link.secret


def list_links(store: Store, actor: Actor, journal_id: str) -> list[LinkInfo]:
    """Newest first, revoked ones too, each with its visitors who have not been removed."""
    with store.reading() as db:
        require_journal(db, actor, journal_id)
        ours = select(PlaytestLink).join(Version).where(Version.journal_id == journal_id)
        links = db.scalars(ours.order_by(PlaytestLink.created_at.desc())).all()
        if not links:
            return []
        done: dict[str, Counter[str]] = defaultdict(Counter)
        for entry in _outside_entries(db, journal_id):
            for person_id in _makers(entry):
                done[person_id][entry.kind] += 1
        came = db.execute(
            select(Visitor.link_id, Person.id, Person.name)
            .join_from(Visitor, Person)
            .where(Visitor.link_id.in_([link.id for link in links]), Visitor.removed_at.is_(None))
            .order_by(Person.created_at)
        )
        visitors: dict[str, list[VisitorInfo]] = defaultdict(list)
        for link_id, person_id, name in came:
            counts = (done[person_id][kind] for kind in ("playtest", "bug", "survey"))
            visitors[link_id].append(VisitorInfo(person_id, name, *counts))
    return [
        LinkInfo(
            link.id,
            link.version_id,
            "" if link.revoked_at else link.secret,
            link.created_at,
            tuple(visitors[link.id]),
        )
        for link in links
    ]


def revoke_link(store: Store, actor: Actor, link_id: str) -> None:
    """For good. Its games stop, as unfinished, and what has arrived stays in the journal."""
    with store.writing() as db:
        link, _ = _link_to_change(db, actor, link_id)
        link.revoked_at = link.revoked_at or now()
    _stop_tables(store, Table.link_id == link_id)


def remove_visitors(store: Store, actor: Actor, link_id: str, person_ids: Sequence[str]) -> None:
    """Shut these visitors out, and delete their bugs, surveys and games. The entries can be restored."""
    with store.writing() as db:
        _link_to_change(db, actor, link_id)
        chosen = db.scalars(
            select(Visitor).filter_by(link_id=link_id).where(Visitor.person_id.in_(person_ids))
        )
        leaving = set()
        for visitor in chosen:
            visitor.removed_at = now()
            leaving.add(visitor.person_id)
    # Before the entries go, since a game that is stopped becomes one.
    _stop_tables(store, Table.host_id.in_(leaving))
    with store.writing() as db:
        _, journal = _link_to_change(db, actor, link_id)
        removed = select(Visitor.person_id).filter_by(link_id=link_id).where(Visitor.removed_at.is_not(None))
        gone = set(db.scalars(removed))
        for entry in _outside_entries(db, journal.id):
            # A game that someone else played too is theirs as well.
            if _makers(entry) & leaving and _makers(entry) <= gone:
                entry.deleted_at = now()


def allow_links(store: Store, actor: Actor, class_id: str, allowed: bool) -> None:
    """While they are off, no link of the class works. Turning them on again brings the same links back."""
    require_instructor(actor, class_id)
    with store.writing() as db:
        class_row(db, class_id).outside_links = allowed


def _link_to_change(db: Session, actor: Actor, link_id: str) -> tuple[PlaytestLink, Journal]:
    """For its group, and for the class's staff."""
    link = db.get(PlaytestLink, link_id)
    if link is None:
        raise Refused("That playtest link belongs to another group, or does not exist.")
    return link, touch(require_journal(db, actor, db.get_one(Version, link.version_id).journal_id))


def _outside_entries(db: Session, journal_id: str) -> Sequence[Entry]:
    return db.scalars(select(Entry).filter_by(journal_id=journal_id, outside=True, deleted_at=None)).all()


def _makers(entry: Entry) -> set[str]:
    return set(filter(None, entry.fields["player_ids"] if entry.kind == "playtest" else [entry.author_id]))


def _stop_tables(store: Store, which: ColumnElement[bool]) -> None:
    with store.reading() as db:
        table_ids = db.scalars(select(Table.id).where(which, Table.status.in_(LIVE))).all()
    for table_id in table_ids:
        table = live_table(store, table_id)
        # A fault in the rules ends their table too.
        with suppress(GameFault), table.held():
            table.end_early()
