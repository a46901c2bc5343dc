"""Edits to entries. Every revision is kept, and when two people edit at once neither text is lost."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom.access import Actor, Refused, require_member
from playtest_lab.classroom.journal.entries import find_entry
from playtest_lab.classroom.journal.fields import EDITABLE, PROSE, both_texts, checked, fixed_bugs, tidied
from playtest_lab.classroom.journal.patches import follow_verdict, require_bugs
from playtest_lab.classroom.journal.rights import touch
from playtest_lab.classroom.people import names
from playtest_lab.classroom.schema.journal import Entry, Journal, Revision
from playtest_lab.classroom.store import Store

FORMER_MEMBER = "A former member"
_TRIAGE = {"status", "kind", "severity", "metric"}


@dataclass(frozen=True)
class PastRevision:
    number: int
    author: str
    created_at: datetime
    fields: dict[str, Any]


def edit_entry(
    store: Store, actor: Actor, entry_id: str, changes: Mapping[str, Any], seen: int | None = None
) -> list[str]:
    """Change some fields of an entry, as it stood at revision `seen`.

    A field left as it was then keeps whatever others have written since. Returns the text fields that
    both changed, which now hold both texts.
    """
    with store.writing() as db:
        entry, journal = find_entry(db, actor, entry_id)
        touch(journal)
        if entry.deleted_at:
            raise LabError("That entry has been deleted; restore it, then save again.")
        revisions = _revisions(db, entry)
        base = next((each.fields for each in revisions if each.number == seen), entry.fields)
        mine = {name: value for name, value in changes.items() if value != base.get(name)}
        _require_editor(db, actor, entry, journal, set(mine))
        merged, collided = _merge(base, entry.fields, tidied(mine))
        fields = checked(entry.kind, merged)
        if fields != checked(entry.kind, entry.fields):
            if entry.kind == "patch":
                if fields["fixed_bug_ids"] is None:
                    fields["fixed_bug_ids"] = fixed_bugs(entry.fields)
                require_bugs(db, journal.id, fields["bug_ids"])
                follow_verdict(db, journal, entry, fields["verdict"])
            db.add_all(revisions)
            entry.fields, entry.revision = fields, entry.revision + 1
            db.add(
                Revision(entry_id=entry.id, number=entry.revision, fields=fields, author_id=actor.person_id)
            )
        return collided


def _merge(
    base: Mapping[str, Any], theirs: Mapping[str, Any], mine: Mapping[str, Any]
) -> tuple[dict[str, Any], list[str]]:
    merged, collided = dict(theirs), []
    for name, value in mine.items():
        other = theirs.get(name)
        if other in (base.get(name), value):
            merged[name] = value
        elif name == "bug_ids":
            kept = [each for each in theirs[name] if each in value or each not in base[name]]
            merged[name] = kept + [each for each in value if each not in base[name] and each not in kept]
        elif name in PROSE and other and value:
            merged[name] = both_texts(other, value, line=name in ("title", "subject"))
            collided.append(name)
        else:
            merged[name] = (value or other) if name in PROSE else value
    return merged, collided


def _require_editor(db: Session, actor: Actor, entry: Entry, journal: Journal, fields: set[str]) -> None:
    if not fields <= EDITABLE.get(entry.kind, set()):
        raise LabError(f"That part of a {entry.kind} cannot be edited.")
    if entry.kind == "survey" and entry.author_id != actor.person_id:
        raise Refused("Only the person who answered a survey can change the answers.")
    if entry.from_group_id == actor.group_id and not fields & {"status", "subject"}:
        return
    require_member(db, actor, journal.group_id)
    if entry.outside and not fields <= _TRIAGE:
        raise Refused("Someone outside your group wrote this, so its words are theirs to change.")


def _revisions(db: Session, entry: Entry) -> list[Revision]:
    """The stored revisions, or for an entry that was never edited its first, not yet stored."""
    stored = db.scalars(select(Revision).where(Revision.entry_id == entry.id).order_by(Revision.number))
    return list(stored) or [
        Revision(
            entry_id=entry.id,
            number=entry.revision,
            fields=entry.fields,
            author_id=entry.author_id,
            signed=entry.signed,
            created_at=entry.created_at,
        )
    ]


def entry_history(store: Store, actor: Actor, entry_id: str) -> list[PastRevision]:
    """Each state of an entry, from the first to the present."""
    with store.reading() as db:
        revisions = _revisions(db, find_entry(db, actor, entry_id)[0])
        known = names(db, [each.author_id for each in revisions if each.author_id])
        return [
            PastRevision(
                each.number,
                known.get(each.author_id or "") or each.signed or FORMER_MEMBER,
                each.created_at,
                each.fields,
            )
            for each in revisions
        ]
