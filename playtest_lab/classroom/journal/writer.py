"""Stores a journal's record as a new journal of the actor's group, under new ids."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from sqlalchemy.orm import Session

from playtest_engine.game import Json
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal.fields import validated
from playtest_lab.classroom.journal.journals import log_change, start_journal
from playtest_lab.classroom.journal.record import Authored, EntryRecord, JournalRecord
from playtest_lab.classroom.schema.base import new_id
from playtest_lab.classroom.schema.experiments import Experiment, SimulatedGame
from playtest_lab.classroom.schema.journal import DetailEdit, Entry, Photo, Revision, Version

if TYPE_CHECKING:
    from playtest_lab.classroom.tables.archive import CheckedGame


def save_record(
    db: Session,
    actor: Actor,
    record: JournalRecord,
    origin: str,
    tables: Sequence["CheckedGame"] = (),
    simulated: Sequence[Json] = (),
    outline: Json | None = None,
) -> str:
    """Its work keeps its authors' names as signatures, and so counts as nobody's here."""
    details = record.model_dump(include={"title", "game_id", "goal", "players", "materials", "credit"})
    current = next(each for each in record.versions if each.id == record.current_version_id)
    journal = start_journal(db, actor, origin=origin, current_number=current.number, **details)
    ids: dict[str, str] = defaultdict(new_id)
    version_ids = {each.id: ids[each.id] for each in record.versions}

    def signature(item: Authored) -> dict[str, Any]:
        return {"signed": item.author, "created_at": item.created_at or journal.created_at}

    def columns(item: Any, *names: str) -> dict[str, Any]:
        return {"id": ids[item.id], "journal_id": journal.id} | {name: getattr(item, name) for name in names}

    for version in sorted(record.versions, key=lambda each: each.number):
        values = columns(
            version, "number", "label", "settings", "rulebook", "house_rules", "credit", "published_note"
        )
        db.add(Version(**values, **signature(version), parent_id=version_ids.get(version.parent_id or "")))
        db.flush()
    for photo in record.photos:
        values = columns(photo, "caption", "cover", "width", "height", "data", "deleted_at")
        db.add(Photo(**values, **signature(photo)))
    for number, change in enumerate(record.changes, 1):
        values = change.model_dump(include={"part", "version_number", "before", "after"})
        db.add(DetailEdit(journal_id=journal.id, number=number, **values, **signature(change)))
    for version in record.versions:
        if version.published:
            # Showing work to a class is a choice that its new group has yet to make.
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
    table_ids = _import_tables(db, journal.id, version_ids, tables)
    entries = [*record.entries, *_as_own_reviews(record)]
    for entry in entries:
        db.add(
            Entry(
                **columns(entry, "kind", "number", "deleted_at"),
                **signature(entry),
                version_id=version_ids[entry.version_id],
                fields=_relinked(entry.fields, ids, table_ids),
                evidence=[
                    _relinked(link, ids, table_ids)
                    for link in entry.evidence
                    if link["kind"] != "moment" or link["table_id"] in table_ids
                ],
                revision=entry.revisions[-1].number if entry.revisions else 1,
                outside=bool(entry.from_group),
                signed_group=entry.from_group,
            )
        )
    db.flush()
    for entry in entries:
        for past in entry.revisions:
            fields = _relinked(past.fields, ids, table_ids)
            db.add(Revision(entry_id=ids[entry.id], number=past.number, fields=fields, **signature(past)))
    db.add_all(SimulatedGame(**_relinked(game, ids, table_ids)) for game in simulated)
    if outline:
        _import_outline(db, journal.id, outline, {each.id: ids[each.id] for each in record.experiments})
    return journal.id


def _import_tables(
    db: Session, journal_id: str, version_ids: dict[str, str], tables: Sequence["CheckedGame"]
) -> Mapping[str, str]:
    if not tables:
        return {}
    # Late, because tables write to journals.
    from playtest_lab.classroom.tables import import_tables

    return import_tables(db, journal_id, version_ids, tables)


def _import_outline(db: Session, journal_id: str, outline: Json, experiment_ids: dict[str, str]) -> None:
    # Late, because outlines belong to journals.
    from playtest_lab.classroom.outlines import ArchivedOutline, import_outline

    checked = validated(ArchivedOutline, outline, "That archive is damaged")
    import_outline(db, journal_id, checked, experiment_ids)


def _as_own_reviews(record: JournalRecord) -> list[EntryRecord]:
    """Reviews sent to other groups, values here since those groups' journals do not come along."""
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
    if "table_id" in fields:
        relinked["table_id"] = table_ids.get(fields["table_id"], "")
    return relinked
