"""Reads a journal out of the database."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Executable, bindparam, select
from sqlalchemy.orm import Session

from playtest_engine.exhibits import Exhibit
from playtest_engine.experiments import qualifiers
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal.assembly import assemble
from playtest_lab.classroom.journal.photos import MAX_PHOTOS
from playtest_lab.classroom.journal.record import (
    DetailEditRecord,
    EntryRecord,
    ExperimentRecord,
    JournalRecord,
    PhotoRecord,
    RevisionRecord,
    VersionRecord,
    without_repeated_reviews,
)
from playtest_lab.classroom.journal.revisions import FORMER_MEMBER
from playtest_lab.classroom.journal.rights import require_journal
from playtest_lab.classroom.journal.snapshot import JournalSnapshot
from playtest_lab.classroom.journal.versions import versions_of
from playtest_lab.classroom.people import names
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.experiments import Experiment
from playtest_lab.classroom.schema.journal import DetailEdit, Entry, Journal, Photo, Revision, Version
from playtest_lab.classroom.schema.people import Class, Group, Person
from playtest_lab.classroom.store import Store

ANOTHER_GROUP = "Another group"

# Built once, and run without the ORM: a journal is read again after each of its games.
_JOURNAL, _GROUP = bindparam("journal", type_=Journal.id.type), bindparam("group", type_=Group.id.type)
_OWNER = (
    select(Group.name, Class.name.label("class_name"), Class.time_zone)
    .outerjoin(Class, Class.id == Group.class_id)
    .where(Group.id == _GROUP)
)
# A place on the roster that nobody has claimed is no author, and its name may be the id that claims it.
_MEMBERS = (
    select(Person.id, Person.name)
    .where(Person.group_id == _GROUP, Person.joined_at.is_not(None))
    .order_by(Person.name)
)
_ENTRIES = (
    select(Entry.__table__, Group.name.label("group_name"))
    .outerjoin(Group, Group.id == Entry.from_group_id)
    .where(Entry.journal_id == _JOURNAL)
    .order_by(Entry.created_at, Entry.number)
)
_SENT = (
    Entry.from_group_id == _GROUP,
    Entry.journal_id != _JOURNAL,
    Entry.kind == "review",
    Entry.deleted_at.is_(None),
)
_REVIEWS_SENT = (
    select(Entry.__table__, Journal.title, Version.number.label("version"), Group.name.label("group_name"))
    .join(Version, Version.id == Entry.version_id)
    .join(Journal, Journal.id == Entry.journal_id)
    .join(Group, Group.id == Journal.group_id)
    .where(*_SENT)
    .order_by(Entry.created_at)
)
_REVISIONS = select(Revision.__table__).join(Entry, Entry.id == Revision.entry_id).order_by(Revision.number)
_OF_ENTRIES, _OF_REVIEWS_SENT = _REVISIONS.where(Entry.journal_id == _JOURNAL), _REVISIONS.where(*_SENT)
_CHANGES = select(DetailEdit.__table__).where(DetailEdit.journal_id == _JOURNAL).order_by(DetailEdit.number)
_PHOTOS = (
    select(*(column for column in Photo.__table__.c if column.name != "data"))
    .where(Photo.journal_id == _JOURNAL)
    .order_by(Photo.created_at)
)
_PHOTOS_NOT_DELETED = _PHOTOS.where(Photo.deleted_at.is_(None))
# Nothing bounds how many photos have been deleted, so only the last ones are read.
_LAST_DELETED = (
    select(Photo.id)
    .where(Photo.journal_id == _JOURNAL, Photo.deleted_at.is_not(None))
    .order_by(Photo.deleted_at.desc())
    .limit(MAX_PHOTOS)
    .correlate(None)
)
_FINISHED = (
    select(Experiment.id, Experiment.author_id, Experiment.created_at, Experiment.version_ids)
    .where(Experiment.journal_id == _JOURNAL, Experiment.status == "done", Experiment.deleted_at.is_(None))
    .order_by(Experiment.created_at)
)
_EXPERIMENTS = _FINISHED.add_columns(Experiment.request, Experiment.summary, Experiment.exhibit)
_ANSWERED = ("answers", *qualifiers.KEYS)
"""The part of a summary that says what became of a prediction."""
_HEADLINES = _FINISHED.add_columns(
    *(Experiment.exhibit[name].as_string().label(name) for name in ("title", "headline")),
    *(Experiment.summary[name].label(name) for name in _ANSWERED),
)


def snapshot(store: Store, actor: Actor, journal_id: str, light: bool = False) -> JournalSnapshot:
    """The journal as it is now. A `light` one has no photo data, and only its experiments' headlines."""
    with store.reading() as db:
        record = load_record(db, require_journal(db, actor, journal_id), light)
    return assemble(record)


def load_record(
    db: Session, journal: Journal, light: bool = False, with_deleted: bool = False
) -> JournalRecord:
    versions = versions_of(db, journal.id)
    reader = _Reader(db, journal)
    [group] = reader.rows(_OWNER)
    members = {person.id: person.name for person in reader.rows(_MEMBERS)}
    reader.names |= members
    record = JournalRecord.model_validate(
        {
            **_columns(journal, "id title goal players materials credit questions origin"),
            "group": group.name,
            "members": members,
            "class_name": group.class_name or "",
            "time_zone": group.time_zone or "UTC",
            "taken_at": now(),
            "current_version_id": next(v.id for v in versions if v.number == journal.current_number),
            "entries": reader.entries(),
            "versions": [reader.version(version) for version in versions],
            "reviews_sent": reader.reviews_sent(),
            "photos": reader.photos(light, with_deleted),
            "changes": reader.changes(),
            "experiments": reader.headlines() if light else reader.experiments(),
        }
    )
    return without_repeated_reviews(record)


def _columns(row: object, spaced_names: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in spaced_names.split()}


class _Reader:
    def __init__(self, db: Session, journal: Journal) -> None:
        self.db, self.journal = db, journal
        self.names: dict[str, str] = {}

    def rows(self, query: Executable) -> Sequence[Any]:
        wanted = {"journal": self.journal.id, "group": self.journal.group_id}
        return self.db.connection().execute(query, wanted).all()

    def name(self, person_id: str | None) -> str:
        if person_id and person_id not in self.names:
            self.names[person_id] = names(self.db, [person_id]).get(person_id, "")
        return self.names.get(person_id or "", "")

    def signature(self, row: Any) -> dict[str, Any]:
        # Experiments have no `signed` column, so an author without a row here stays unnamed.
        author = self.name(row.author_id) or (row.signed or FORMER_MEMBER if hasattr(row, "signed") else "")
        return {"author": author, "author_id": row.author_id, "created_at": row.created_at}

    def version(self, row: Version) -> VersionRecord:
        return VersionRecord(
            **self.signature(row),
            **_columns(
                row, "id number label parent_id game settings rulebook house_rules credit published_note"
            ),
            published=row.published_at is not None,
        )

    def entries(self) -> list[EntryRecord]:
        revisions = self._revisions(_OF_ENTRIES)
        return [
            EntryRecord(
                **({"created_at": row.created_at} if row.kind == "playtest" else self.signature(row)),
                **_columns(row, "id kind number version_id evidence deleted_at"),
                fields=self._with_players(row.fields) if row.kind == "playtest" else row.fields,
                revisions=revisions[row.id],
                from_group=(row.group_name or row.signed_group or ANOTHER_GROUP) if row.outside else "",
            )
            for row in self.rows(_ENTRIES)
            # What another group, or the staff, took back is no longer this group's to read.
            if not (row.outside and row.deleted_at)
        ]

    def _with_players(self, fields: dict[str, Any]) -> dict[str, Any]:
        players = [self.name(each) or FORMER_MEMBER for each in fields["player_ids"]]
        return {**fields, "player_names": players or fields["player_names"]}

    def _revisions(self, query: Executable) -> dict[str, list[RevisionRecord]]:
        found: dict[str, list[RevisionRecord]] = defaultdict(list)
        for row in self.rows(query):
            found[row.entry_id].append(
                RevisionRecord(**self.signature(row), **_columns(row, "number fields"))
            )
        return found

    def reviews_sent(self) -> list[EntryRecord]:
        rows = self.rows(_REVIEWS_SENT)
        revisions = self._revisions(_OF_REVIEWS_SENT) if rows else {}
        return [
            EntryRecord(
                **self.signature(entry),
                **_columns(entry, "id kind number version_id"),
                fields={**entry.fields, "subject": f"{entry.title} v{entry.version}, by {entry.group_name}"},
                revisions=revisions[entry.id],
            )
            for entry in rows
        ]

    def changes(self) -> list[DetailEditRecord]:
        return [
            DetailEditRecord(**self.signature(row), **_columns(row, "part version_number before after"))
            for row in self.rows(_CHANGES)
        ]

    def photos(self, light: bool, with_deleted: bool) -> list[PhotoRecord]:
        query = _PHOTOS_NOT_DELETED
        if with_deleted:
            query = _PHOTOS.where(Photo.deleted_at.is_(None) | Photo.id.in_(_LAST_DELETED))
        return [
            PhotoRecord(
                **self.signature(row),
                **_columns(row, "id caption cover width height deleted_at"),
                on_cards=row.card_name is not None,
                data=b"" if light else row.data,
            )
            for row in self.rows(query if light else query.add_columns(Photo.data))
        ]

    def experiments(self) -> list[ExperimentRecord]:
        return [
            ExperimentRecord(**self.signature(row), **_columns(row, "id version_ids request summary exhibit"))
            for row in self.rows(_EXPERIMENTS)
        ]

    def headlines(self) -> list[ExperimentRecord]:
        return [
            ExperimentRecord(
                **self.signature(row),
                **_columns(row, "id version_ids"),
                request={},
                summary={name: value for name in _ANSWERED if (value := getattr(row, name))},
                exhibit=Exhibit(title=row.title, headline=row.headline),
            )
            for row in self.rows(_HEADLINES)
        ]
