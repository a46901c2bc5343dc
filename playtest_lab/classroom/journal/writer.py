"""Stores a journal's record as a new journal of the actor's group, under new ids."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from sqlalchemy.orm import Session

from playtest_engine.game import Json
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal.card_photos import name_of
from playtest_lab.classroom.journal.fields import fixed_bugs
from playtest_lab.classroom.journal.journals import log_change, start_journal
from playtest_lab.classroom.journal.record import Authored, EntryRecord, JournalRecord
from playtest_lab.classroom.schema.base import new_id
from playtest_lab.classroom.schema.experiments import Experiment
from playtest_lab.classroom.schema.journal import DetailEdit, Draft, Entry, Journal, Photo, Revision, Version


def save_journal(
    db: Session, actor: Actor, record: JournalRecord, origin: str
) -> tuple[Journal, dict[str, str]]:
    """Everything but the entries. Returns the journal, and the new id for each of the record's ids.

    Authors' names are stored as signatures, so the work counts as nobody's on this server.
    """
    details = record.model_dump(include={"title", "goal", "players", "materials", "credit", "questions"})
    current = next(each for each in record.versions if each.id == record.current_version_id)
    journal = start_journal(db, actor, origin=origin, current_number=current.number, **details)
    ids: dict[str, str] = defaultdict(new_id)
    version_ids = {each.id: ids[each.id] for each in record.versions}

    def columns(item: Any, *names: str) -> dict[str, Any]:
        return {"id": ids[item.id], "journal_id": journal.id} | {name: getattr(item, name) for name in names}

    for version in sorted(record.versions, key=lambda each: each.number):
        values = columns(
            version,
            "number",
            "label",
            "game",
            "settings",
            "rulebook",
            "house_rules",
            "credit",
            "published_note",
        )
        db.add(
            Version(
                **values, **_signature(version, journal), parent_id=version_ids.get(version.parent_id or "")
            )
        )
        db.flush()
        if version.id in record.drafts:
            db.add(Draft(version_id=ids[version.id], text=record.drafts[version.id], revision=1))
    for photo in record.photos:
        values = columns(photo, "caption", "cover", "width", "height", "data", "deleted_at")
        # Worked out from the bytes, so that no archive can put its picture on another group's cards.
        card_name = name_of(photo.data) if photo.on_cards else None
        db.add(Photo(**values, **_signature(photo, journal), card_name=card_name))
    for number, change in enumerate(record.changes, 1):
        values = change.model_dump(include={"part", "version_number", "before", "after"})
        db.add(DetailEdit(journal_id=journal.id, number=number, **values, **_signature(change, journal)))
    for version in record.versions:
        if version.published:
            # Nothing is published until its new group chooses to.
            log_change(
                db, actor, journal.id, "published", "published", "private since import", version.number
            )
    for each in record.experiments:
        db.add(
            Experiment(
                **columns(each, "request", "summary"),
                version_ids=[version_ids[version_id] for version_id in each.version_ids],
                exhibit=each.exhibit.model_dump(mode="json"),
                status="done",
                created_at=each.created_at or journal.created_at,
            )
        )
    return journal, ids


def save_entries(
    db: Session, journal: Journal, record: JournalRecord, ids: dict[str, str], table_ids: Mapping[str, str]
) -> None:
    """Entries come last, because they link to everything else, an archive's games included."""
    entries = [*record.entries, *_as_own_reviews(record)]
    for entry in entries:
        db.add(
            Entry(
                id=ids[entry.id],
                journal_id=journal.id,
                **entry.model_dump(include={"kind", "number", "deleted_at"}),
                **_signature(entry, journal),
                version_id=ids[entry.version_id],
                fields=_relinked(entry.fields, ids, table_ids),
                evidence=[_relinked(link, ids, table_ids) for link in entry.evidence],
                revision=entry.revisions[-1].number if entry.revisions else 1,
                imported=True,
                outside=bool(entry.from_group),
                signed_group=entry.from_group,
            )
        )
    db.flush()
    for entry in entries:
        for past in entry.revisions:
            fields = _relinked(past.fields, ids, table_ids)
            db.add(
                Revision(
                    entry_id=ids[entry.id], number=past.number, fields=fields, **_signature(past, journal)
                )
            )


def _signature(item: Authored, journal: Journal) -> dict[str, Any]:
    return {"signed": item.author, "created_at": item.created_at or journal.created_at}


def _as_own_reviews(record: JournalRecord) -> list[EntryRecord]:
    """Reviews sent to other groups, stored here since those groups' journals do not come along."""
    last = max((each.number for each in record.entries if each.kind == "review"), default=0)
    return [
        review.model_copy(update={"number": number, "version_id": record.current_version_id})
        for number, review in enumerate(record.reviews_sent, last + 1)
    ]


def _relinked(fields: Json, ids: Mapping[str, str], table_ids: Mapping[str, str]) -> Json:
    relinked = dict(fields)
    for name in fields.keys() & {"experiment_id", "photo_id"}:
        relinked[name] = ids[fields[name]]
    if "bug_ids" in fields:
        relinked["bug_ids"] = [ids[bug_id] for bug_id in fields["bug_ids"]]
    if fields.get("fixed_bug_ids"):
        relinked["fixed_bug_ids"] = [ids[bug_id] for bug_id in fixed_bugs(fields)]
    if "table_id" in fields:
        relinked["table_id"] = table_ids.get(fields["table_id"], "")
    return relinked
