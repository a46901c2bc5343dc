"""A group's journals: starting, listing, describing, deleting and moving them."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Executable, bindparam, func, select, update
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom.access import Actor, Refused, require_reader
from playtest_lab.classroom.guest_room import require_guest_room
from playtest_lab.classroom.journal.fields import both_texts, one_line, written
from playtest_lab.classroom.journal.rights import change_journal, require_journal, touch
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.journal import IS_CURRENT, DetailEdit, Entry, Journal, Version
from playtest_lab.classroom.schema.people import Group, Person
from playtest_lab.classroom.schema.tables import Table
from playtest_lab.classroom.store import Store

MAX_JOURNALS = 50
DETAILS = {
    "title": "The title",
    "goal": "The goal",
    "players": "The number of players",
    "materials": "The list of materials",
}
"""What describes a prototype, with what a refusal calls each part."""
_ONE_LINE = ("title", "players")

_JOURNALS = (
    select(
        *Journal.__table__.c["id", "group_id", "title", "origin", "changed_at"],
        Version.id.label("current_version_id"),
        Version.game_id,
        func.coalesce(Person.name, "").label("begun_by"),
    )
    .select_from(Journal)
    .join(Version, IS_CURRENT)
    .outerjoin(Person, Person.id == Journal.author_id)
    .order_by(Journal.changed_at.desc())
)
_ONE = _JOURNALS.where(Journal.id == bindparam("id"))
_NOT_DELETED = _JOURNALS.where(Journal.group_id == bindparam("id"), Journal.deleted_at.is_(None))
_DELETED = _JOURNALS.where(Journal.group_id == bindparam("id"), Journal.deleted_at.is_not(None))
_REVIEWS_SENT = (
    select(Entry.id, Entry.revision)
    .where(Entry.from_group_id == bindparam("group"), Entry.kind == "review", Entry.deleted_at.is_(None))
    .order_by(Entry.id)
)


@dataclass(frozen=True)
class JournalInfo:
    id: str
    group_id: str
    game_id: str | None
    """Of the current version."""
    title: str
    origin: str
    current_version_id: str
    changed_at: datetime
    writable: bool
    begun_by: str


def list_journals(
    store: Store, actor: Actor, group_id: str | None = None, deleted: bool = False
) -> list[JournalInfo]:
    """A group's journals, the last one changed first."""
    group_id = group_id or actor.group_id
    with store.reading() as db:
        require_reader(db, actor, group_id)
        return _infos(db, actor, _DELETED if deleted else _NOT_DELETED, group_id)


def get_journal(store: Store, actor: Actor, journal_id: str) -> JournalInfo:
    with store.reading() as db:
        require_journal(db, actor, journal_id)
        return _infos(db, actor, _ONE, journal_id)[0]


def _infos(db: Session, actor: Actor, query: Executable, wanted_id: str) -> list[JournalInfo]:
    return [
        JournalInfo(**row, writable=row["group_id"] == actor.group_id)
        for row in db.connection().execute(query, {"id": wanted_id}).mappings()
    ]


def change_mark(store: Store, actor: Actor, journal_id: str) -> str:
    """Text that changes whenever the journal does. Cheap enough for open pages to poll."""
    with store.reading() as db:
        journal = require_journal(db, actor, journal_id)
        # The reviews that its group wrote show in it too, though other journals hold them.
        reviews = db.connection().execute(_REVIEWS_SENT, {"group": journal.group_id})
        return f"{journal.changed_at.isoformat()} {journal.group_id} {[tuple(row) for row in reviews]}"


def start_journal(db: Session, actor: Actor, **columns: Any) -> Journal:
    """A journal with no version yet; the caller adds the first in the same transaction."""
    _require_room(db, actor.group_id)
    require_guest_room(db, actor)
    journal = Journal(group_id=actor.group_id, author_id=actor.person_id, **columns)
    db.add(journal)
    db.flush()
    return journal


def _require_room(db: Session, group_id: str) -> None:
    if count_journals(db, group_id) >= MAX_JOURNALS:
        raise LabError(f"A group can keep {MAX_JOURNALS} journals; delete one to make room.")


def checked_details(**given: str) -> dict[str, str]:
    if "title" in given and not given["title"].strip():
        raise LabError("Give the game a title.")
    return {
        name: (one_line if name in _ONE_LINE else written)(text, DETAILS[name])
        for name, text in given.items()
    }


def describe_journal(
    store: Store, actor: Actor, journal_id: str, seen: Mapping[str, str] | None = None, **details: str
) -> list[str]:
    """Change any of the title, goal, players and materials, which stood as `seen` when the edit began.

    Returns those that a teammate changed too, which now hold both texts.
    """
    with store.writing() as db:
        journal = change_journal(db, actor, journal_id)
        stored = {name: getattr(journal, name) for name in DETAILS}
        base = stored | dict(seen or {})
        mine = checked_details(**{name: text for name, text in details.items() if text != base[name]})
        collided = []
        for name, text in mine.items():
            if stored[name] in (base[name], text):
                setattr(journal, name, text)
            else:
                setattr(journal, name, both_texts(stored[name], text, line=name in _ONE_LINE))
                collided += [name] if stored[name] and text else []
            log_change(db, actor, journal.id, name, stored[name], getattr(journal, name))
        return collided


def log_change(
    db: Session, actor: Actor, journal_id: str, part: str, before: str, after: str, version: int | None = None
) -> None:
    """Record who edited a detail of the journal, or of the version with that number."""
    if before != after:
        last = db.scalar(select(func.max(DetailEdit.number)).where(DetailEdit.journal_id == journal_id)) or 0
        place = {"journal_id": journal_id, "number": last + 1, "version_number": version}
        db.add(DetailEdit(**place, part=part, before=before, after=after, author_id=actor.person_id))


def delete_journal(store: Store, actor: Actor, journal_id: str) -> None:
    with store.writing() as db:
        touch(require_journal(db, actor, journal_id, write=True)).deleted_at = now()


def restore_journal(store: Store, actor: Actor, journal_id: str) -> None:
    with store.writing() as db:
        journal = db.get(Journal, journal_id)
        if journal is None or journal.group_id != actor.group_id:
            raise Refused("Only its own group can restore a journal.")
        if journal.deleted_at:
            _require_room(db, journal.group_id)
        touch(journal).deleted_at = None


def count_journals(db: Session, group_id: str) -> int:
    not_deleted = (Journal.group_id == group_id) & Journal.deleted_at.is_(None)
    return db.scalar(select(func.count()).where(not_deleted)) or 0


def move_journals(db: Session, from_group_id: str, to_group_id: str) -> None:
    """Hand a group's work to another, as when a guest joins a class. The caller has checked the right to."""
    moved = select(Journal.id).where(Journal.group_id == from_group_id)
    class_id = db.get_one(Group, to_group_id).class_id
    if db.get_one(Group, from_group_id).class_id != class_id:
        versions = select(Version.id).where(Version.journal_id.in_(moved))
        db.execute(
            update(Table).where(Table.outside, Table.version_id.in_(versions)).values(class_id=class_id)
        )
        # What was published to one class has not been published to the next.
        db.execute(update(Version).where(Version.journal_id.in_(moved)).values(published_at=None))
    db.execute(update(Journal).where(Journal.group_id == from_group_id).values(group_id=to_group_id))
    db.execute(update(Entry).where(Entry.from_group_id == from_group_id).values(from_group_id=to_group_id))
