"""Reads a journal out of the database."""

from collections import defaultdict
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session, undefer

from playtest_engine.exhibits import Exhibit
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.journal.assembly import assemble
from playtest_lab.classroom.journal.editing import FORMER_MEMBER
from playtest_lab.classroom.journal.photos import MAX_PHOTOS
from playtest_lab.classroom.journal.record import (
    ChangeRecord,
    EntryRecord,
    ExperimentRecord,
    JournalRecord,
    PhotoRecord,
    RevisionRecord,
    VersionRecord,
)
from playtest_lab.classroom.journal.rights import require_journal
from playtest_lab.classroom.journal.snapshot import JournalSnapshot
from playtest_lab.classroom.journal.versions import versions_of
from playtest_lab.classroom.people import names
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.experiments import Experiment
from playtest_lab.classroom.schema.journal import Change, Entry, Journal, Photo, Revision, Version
from playtest_lab.classroom.schema.people import Class, Group, Person
from playtest_lab.classroom.store import Store

ANOTHER_GROUP = "Another group"


def snapshot(store: Store, actor: Actor, journal_id: str, light: bool = False) -> JournalSnapshot:
    """The journal as it is now. A `light` one has no photo data, and only its experiments' headlines."""
    with store.reading() as db:
        record = load_record(db, require_journal(db, actor, journal_id), light)
    return assemble(record)


def load_record(
    db: Session, journal: Journal, light: bool = False, with_deleted: bool = False
) -> JournalRecord:
    group = db.get_one(Group, journal.group_id)
    school = db.get(Class, group.class_id) if group.class_id else None
    versions = versions_of(db, journal.id)
    reader = _Reader(db, journal)
    members = select(Person.id, Person.name).where(Person.group_id == group.id).order_by(Person.name)
    # A place on the roster that nobody has claimed is no author, and its name may be the id that claims it.
    members = members.where(Person.joined_at.is_not(None))
    return JournalRecord.model_validate(
        {
            **_columns(journal, "id title game_id goal players materials credit origin"),
            "group": group.name,
            "members": {person.id: person.name for person in db.execute(members)},
            "class_name": school.name if school else "",
            "time_zone": school.time_zone if school else "UTC",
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


def _columns(row: object, spaced_names: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in spaced_names.split()}


class _Reader:
    def __init__(self, db: Session, journal: Journal) -> None:
        self.db, self.journal = db, journal
        self.names: dict[str, str] = {}

    def name(self, person_id: str | None) -> str:
        if person_id and person_id not in self.names:
            self.names[person_id] = names(self.db, [person_id]).get(person_id, "")
        return self.names.get(person_id or "", "")

    def signature(self, row: Any) -> dict[str, Any]:
        # An experiment has no signature to keep when its author is not a person here.
        author = self.name(row.author_id) or (row.signed or FORMER_MEMBER if hasattr(row, "signed") else "")
        return {"author": author, "author_id": row.author_id, "created_at": row.created_at}

    def version(self, row: Version) -> VersionRecord:
        return VersionRecord(
            **self.signature(row),
            **_columns(row, "id number label parent_id settings rulebook house_rules credit published_note"),
            published=row.published_at is not None,
        )

    def entries(self) -> list[EntryRecord]:
        ours = Entry.journal_id == self.journal.id
        revisions = self._revisions(ours)
        rows = self.db.execute(
            select(Entry.__table__, Group.name.label("group_name"))
            .outerjoin(Group, Group.id == Entry.from_group_id)
            .where(ours)
            .order_by(Entry.created_at, Entry.number)
        )
        return [
            EntryRecord(
                **({"created_at": row.created_at} if row.kind == "playtest" else self.signature(row)),
                **_columns(row, "id kind number version_id evidence deleted_at"),
                fields=self._with_players(row.fields) if row.kind == "playtest" else row.fields,
                revisions=revisions[row.id],
                from_group=(row.group_name or row.signed_group or ANOTHER_GROUP) if row.outside else "",
            )
            for row in rows.all()
            # What another group, or the staff, took back is no longer this group's to read.
            if not (row.outside and row.deleted_at)
        ]

    def _with_players(self, fields: dict[str, Any]) -> dict[str, Any]:
        players = [self.name(each) or FORMER_MEMBER for each in fields["player_ids"]]
        return {**fields, "player_names": players or fields["player_names"]}

    def _revisions(self, *of_entries: Any) -> dict[str, list[RevisionRecord]]:
        found: dict[str, list[RevisionRecord]] = defaultdict(list)
        query = select(Revision).join(Entry, Entry.id == Revision.entry_id).where(*of_entries)
        for row in self.db.scalars(query.order_by(Revision.number)).all():
            found[row.entry_id].append(
                RevisionRecord(**self.signature(row), **_columns(row, "number fields"))
            )
        return found

    def reviews_sent(self) -> list[EntryRecord]:
        sent = (
            Entry.from_group_id == self.journal.group_id,
            Entry.journal_id != self.journal.id,
            Entry.kind == "review",
            Entry.deleted_at.is_(None),
        )
        revisions = self._revisions(*sent)
        rows = self.db.execute(
            select(Entry, Journal.title, Version.number, Group.name)
            .join(Version, Version.id == Entry.version_id)
            .join(Journal, Journal.id == Entry.journal_id)
            .join(Group, Group.id == Journal.group_id)
            .where(*sent)
            .order_by(Entry.created_at)
        )
        return [
            EntryRecord(
                **self.signature(entry),
                **_columns(entry, "id kind number version_id"),
                fields={**entry.fields, "subject": f"{title} v{number}, by {group}"},
                revisions=revisions[entry.id],
            )
            for entry, title, number, group in rows.all()
        ]

    def changes(self) -> list[ChangeRecord]:
        query = select(Change).where(Change.journal_id == self.journal.id).order_by(Change.number)
        return [
            ChangeRecord(**self.signature(row), **_columns(row, "part version_number before after"))
            for row in self.db.scalars(query).all()
        ]

    def photos(self, light: bool, with_deleted: bool) -> list[PhotoRecord]:
        ours, wanted = Photo.journal_id == self.journal.id, Photo.deleted_at.is_(None)
        # Nothing bounds how many photos have been deleted, so only the last ones are read.
        gone = select(Photo.id).where(ours, ~wanted).order_by(Photo.deleted_at.desc()).limit(MAX_PHOTOS)
        query = select(Photo).where(
            ours, wanted | Photo.id.in_(gone.correlate(None)) if with_deleted else wanted
        )
        query = query if light else query.options(undefer(Photo.data))
        return [
            PhotoRecord(
                **self.signature(row),
                **_columns(row, "id caption cover width height deleted_at"),
                data=b"" if light else row.data,
            )
            for row in self.db.scalars(query.order_by(Photo.created_at)).all()
        ]

    def experiments(self) -> list[ExperimentRecord]:
        return [
            ExperimentRecord(**self.signature(row), **_columns(row, "id version_ids request summary exhibit"))
            for row in self._finished(Experiment.request, Experiment.summary, Experiment.exhibit)
        ]

    def headlines(self) -> list[ExperimentRecord]:
        words = [Experiment.exhibit[name].as_string().label(name) for name in ("title", "headline")]
        return [
            ExperimentRecord(
                **self.signature(row),
                **_columns(row, "id version_ids"),
                request={},
                exhibit=Exhibit(title=row.title, headline=row.headline),
            )
            for row in self._finished(*words)
        ]

    def _finished(self, *more: Any) -> list[Any]:
        query = select(
            Experiment.id, Experiment.author_id, Experiment.created_at, Experiment.version_ids, *more
        )
        done = query.where(Experiment.journal_id == self.journal.id, Experiment.status == "done")
        return list(
            self.db.execute(done.where(Experiment.deleted_at.is_(None)).order_by(Experiment.created_at))
        )
