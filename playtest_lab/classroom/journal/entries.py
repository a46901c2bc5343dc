"""Writing bugs and notes, and what all entries share: numbers, evidence, and deletion that can be undone."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom.access import Actor, Refused
from playtest_lab.classroom.guest_room import require_guest_room
from playtest_lab.classroom.journal.evidence import with_evidence
from playtest_lab.classroom.journal.fields import EDITABLE, checked, tidied
from playtest_lab.classroom.journal.photos import Picture, store_photo
from playtest_lab.classroom.journal.rights import (
    change_journal,
    change_version,
    is_staff,
    require_journal,
    require_version,
    touch,
)
from playtest_lab.classroom.link_room import OUTSIDE, require_room_for_entry
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.journal import Entry, Journal, Photo, Version
from playtest_lab.classroom.store import Store

MAX_ENTRIES_OF_A_KIND = 5_000


@dataclass(frozen=True)
class DeletedEntry:
    id: str
    name: str
    gist: str
    deleted_at: datetime


@dataclass(frozen=True)
class EntryRights:
    edit: bool
    delete: bool


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def sent_key(actor: Actor, version_id: str, key: str | None) -> str | None:
    return digest("sent", actor.person_id, version_id, key) if key else None


def entry_with_key(db: Session, key: str | None) -> Entry | None:
    return db.scalar(select(Entry).where(Entry.key == key)) if key else None


def last_number(db: Session, journal_id: str, kind: str) -> int:
    of_kind = (Entry.journal_id == journal_id) & (Entry.kind == kind)
    return db.scalar(select(func.max(Entry.number)).where(of_kind)) or 0


def add_entry(
    db: Session,
    actor: Actor | None,
    version: Version,
    kind: str,
    fields: Mapping[str, Any],
    evidence: Iterable[Mapping[str, Any]] = (),
    key: str | None = None,
) -> Entry:
    """Store an entry, or find the one already stored under `key`. The caller has checked the right to."""
    journal = touch(db.get_one(Journal, version.journal_id))
    if stored := entry_with_key(db, key):
        return stored
    last = last_number(db, journal.id, kind)
    # A playtest has no author, and a full journal must not keep its game from ending.
    if actor and last >= MAX_ENTRIES_OF_A_KIND:
        raise LabError(
            f"A journal can hold {MAX_ENTRIES_OF_A_KIND:,} entries of a kind, and this one is full."
        )
    if actor:
        require_guest_room(db, actor)
    from_group_id = actor.group_id if actor and actor.group_id != journal.group_id else None
    entry = Entry(
        journal_id=journal.id,
        version_id=version.id,
        kind=kind,
        number=last + 1,
        fields=checked(kind, tidied(fields)),
        evidence=with_evidence(db, journal.id, [], evidence),
        author_id=actor.person_id if actor else None,
        outside=from_group_id is not None,
        from_group_id=from_group_id,
        key=key,
    )
    if actor and actor.link_id:
        require_room_for_entry(db, actor, kind)
        mark_as_visitors(entry)
    db.add(entry)
    db.flush()
    return entry


def mark_as_visitors(entry: Entry) -> None:
    """No group owns it, so it counts for no group's lab, and the journal's own group may delete it."""
    entry.outside, entry.from_group_id, entry.signed_group = True, None, OUTSIDE


def log_bug(
    store: Store,
    actor: Actor,
    version_id: str,
    happened: str,
    expected: str = "",
    kind: str = "unclear rule",
    severity: str = "major",
    evidence: Iterable[Mapping[str, Any]] = (),
    key: str | None = None,
    pictures: Sequence[Picture] = (),
    metric: str = "",
    sentence: str = "",
    line: int = 0,
) -> str:
    """Log a bug in a version. In another group's version, it goes to that group's journal."""
    said = {"happened": happened, "expected": expected, "kind": kind, "severity": severity}
    fields = {**said, "metric": metric, "sentence": sentence, "line": line}
    with store.writing() as db:
        version, _ = require_version(db, actor, version_id)
        entry = add_entry(db, actor, version, "bug", fields, evidence, sent_key(actor, version_id, key))
        if not any(link["kind"] == "photo" for link in entry.evidence):
            _attach_pictures(db, actor, entry, pictures, "")
        return entry.id


def add_note(
    store: Store, actor: Actor, version_id: str, text: str, kind: str = "note", key: str | None = None
) -> str:
    with store.writing() as db:
        version, _ = change_version(db, actor, version_id)
        fields = {"kind": kind, "text": text}
        return add_entry(db, actor, version, "note", fields, key=sent_key(actor, version_id, key)).id


def find_entry(db: Session, actor: Actor, entry_id: str) -> tuple[Entry, Journal]:
    """An entry in a journal that the actor may read, or one that the actor's group sent to another."""
    entry = db.get(Entry, entry_id)
    if entry is None:
        raise Refused("That entry is private to its group, or does not exist.")
    if entry.from_group_id == actor.group_id:
        return entry, db.get_one(Journal, entry.journal_id)
    return entry, require_journal(db, actor, entry.journal_id)


def journal_of_entry(store: Store, actor: Actor, entry_id: str) -> str:
    with store.reading() as db:
        return find_entry(db, actor, entry_id)[1].id


def attach(store: Store, actor: Actor, entry_id: str, evidence: Mapping[str, Any]) -> None:
    add_evidence(store, actor, entry_id, [evidence])


def add_evidence(
    store: Store,
    actor: Actor,
    entry_id: str,
    links: Sequence[Mapping[str, Any]] = (),
    pictures: Sequence[Picture] = (),
    caption: str = "",
) -> None:
    if not links and not pictures:
        raise LabError("Choose something to attach first.")
    with store.writing() as db:
        entry = _entry_for_evidence(db, actor, entry_id)
        entry.evidence = with_evidence(db, entry.journal_id, entry.evidence, links)
        _attach_pictures(db, actor, entry, pictures, caption)


def detach(store: Store, actor: Actor, entry_id: str, evidence: Mapping[str, Any]) -> None:
    """Remove the piece of evidence that `evidence` describes. A photo goes to the deleted things."""
    with store.writing() as db:
        entry = _entry_for_evidence(db, actor, entry_id)
        for link in [link for link in entry.evidence if link.items() <= evidence.items()]:
            if link["kind"] == "photo":
                db.get_one(Photo, link["photo_id"]).deleted_at = now()
            else:
                entry.evidence = [other for other in entry.evidence if other != link]


def _attach_pictures(
    db: Session, actor: Actor, entry: Entry, pictures: Sequence[Picture], caption: str
) -> None:
    photo_ids = [store_photo(db, actor, entry.journal_id, picture, caption) for picture in pictures]
    links = [{"kind": "photo", "photo_id": photo_id} for photo_id in photo_ids]
    entry.evidence = with_evidence(db, entry.journal_id, entry.evidence, links)


def _entry_for_evidence(db: Session, actor: Actor, entry_id: str) -> Entry:
    entry, journal = find_entry(db, actor, entry_id)
    change_journal(db, actor, journal.id)
    if entry.deleted_at:
        raise LabError("That entry has been deleted; restore it first.")
    return entry


def delete_entry(store: Store, actor: Actor, entry_id: str) -> None:
    with store.writing() as db:
        _entry_to_remove(db, actor, entry_id).deleted_at = now()


def restore_entry(store: Store, actor: Actor, entry_id: str) -> None:
    with store.writing() as db:
        _entry_to_remove(db, actor, entry_id).deleted_at = None


def _entry_to_remove(db: Session, actor: Actor, entry_id: str) -> Entry:
    entry, journal = find_entry(db, actor, entry_id)
    if not _may_remove(db, actor, entry, journal):
        raise Refused("Only those who wrote this can delete or restore it.")
    touch(journal)
    return entry


def _may_remove(db: Session, actor: Actor, entry: Entry, journal: Journal) -> bool:
    """Criticism is safe from the group that it is about; staff can take it down."""
    if entry.outside:
        return actor.group_id == (entry.from_group_id or journal.group_id) or is_staff(db, actor, journal)
    if entry.kind == "survey" and entry.author_id not in (None, actor.person_id):
        return False
    return actor.group_id == journal.group_id


def entry_rights(store: Store, actor: Actor, entry_id: str) -> EntryRights:
    """Which buttons are worth showing. Editing and deleting check for themselves."""
    with store.reading() as db:
        entry, journal = find_entry(db, actor, entry_id)
        if entry.kind == "survey":
            edit = entry.author_id == actor.person_id
        elif entry.outside and entry.kind != "bug":
            edit = entry.from_group_id == actor.group_id
        else:
            edit = actor.group_id in (journal.group_id, entry.from_group_id)
        return EntryRights(edit and entry.kind in EDITABLE, _may_remove(db, actor, entry, journal))


def deleted_entries(store: Store, actor: Actor, journal_id: str) -> list[DeletedEntry]:
    """What the actor could restore, the last deleted first, with what the group sent to others."""
    with store.reading() as db:
        journal = require_journal(db, actor, journal_id)
        ours = (Entry.journal_id == journal_id) | (Entry.from_group_id == journal.group_id)
        query = select(Entry).where(ours, Entry.deleted_at.is_not(None)).order_by(Entry.deleted_at.desc())
        return [
            DeletedEntry(
                entry.id, f"{entry.kind.capitalize()} {entry.number}", _gist(entry), entry.deleted_at
            )
            for entry in db.scalars(query)
            if entry.deleted_at and _may_remove(db, actor, entry, journal)
        ]


def _gist(entry: Entry) -> str:
    names = ("happened", "title", "text", "subject", "understood", "enjoyed", "confused", "best", "source")
    return str(next((entry.fields[name] for name in names if entry.fields.get(name)), ""))
