"""Between groups: publishing a version to the class, reviewing it, and branching from it with credit."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from playtest_engine.catalog import load_game
from playtest_engine.errors import LabError
from playtest_engine.forks import forked_from
from playtest_engine.options import Settings
from playtest_lab.classroom.access import Actor, Refused
from playtest_lab.classroom.journal.entries import add_entry, last_number, sent_key
from playtest_lab.classroom.journal.fields import written
from playtest_lab.classroom.journal.journals import DETAILS, start_journal
from playtest_lab.classroom.journal.rights import (
    change_version,
    class_of,
    in_class,
    is_staff,
    require_version,
    touch,
)
from playtest_lab.classroom.journal.rules import RulesVersion
from playtest_lab.classroom.journal.versions import (
    add_version,
    journal_for,
    read_version,
    versions_of,
)
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.journal import Entry, Journal, Photo, Version
from playtest_lab.classroom.schema.people import Group
from playtest_lab.classroom.store import Store


@dataclass(frozen=True)
class Published:
    """All that the class sees of a published version."""

    version: RulesVersion
    group_id: str
    group: str
    goal: str
    players: str
    materials: str
    photos: dict[str, str]
    """Captions by photo id."""
    published_at: datetime
    reviews: int
    reviewed: bool
    """Whether the reader's group has reviewed it."""
    ours: bool
    start: Settings
    """The options of the version that its line of patches began with."""


def publish(store: Store, actor: Actor, version_id: str, note: str = "") -> None:
    with store.writing() as db:
        version, journal = change_version(db, actor, version_id)
        if class_of(db, journal) is None:
            raise LabError("Join a class first; a version is published to your class.")
        version.published_at = version.published_at or now()
        version.published_note = written(note, "The note to the class")


def unpublish(store: Store, actor: Actor, version_id: str) -> None:
    """Its group or the class's staff take a version out of the gallery. Its reviews and bugs stay."""
    with store.writing() as db:
        version, journal = require_version(db, actor, version_id)
        if not is_staff(db, actor, journal):
            change_version(db, actor, version_id)
        touch(journal)
        version.published_at = None


def gallery(store: Store, actor: Actor, class_id: str | None = None) -> list[Published]:
    """A class's published versions, the newest first."""
    class_id = class_id or actor.class_id
    if class_id is None:
        return []
    if not actor.belongs_to(class_id):
        raise Refused("A gallery is only for the people in its class.")
    with store.reading() as db:
        rows = db.execute(
            select(Version, Journal, Group.name)
            .join(Journal, Journal.id == Version.journal_id)
            .join(Group, Group.id == Journal.group_id)
            .where(
                Group.class_id == class_id, Journal.deleted_at.is_(None), Version.published_at.is_not(None)
            )
            .order_by(Version.published_at.desc())
        ).all()
        reviews = db.execute(
            select(Entry.version_id, Entry.from_group_id)
            .where(Entry.version_id.in_([version.id for version, _, _ in rows]), Entry.kind == "review")
            .where(Entry.outside, Entry.deleted_at.is_(None))
        ).all()
        covers = db.scalars(
            select(Photo)
            .where(Photo.journal_id.in_({journal.id for _, journal, _ in rows}))
            .where(Photo.cover, Photo.deleted_at.is_(None))
            .order_by(Photo.created_at)
        ).all()
        lineage = db.execute(
            select(Version.id, Version.parent_id, Version.settings)
            .where(Version.journal_id.in_({journal.id for _, journal, _ in rows}))
            .order_by(Version.number)
        ).all()
        starts: dict[str | None, Settings] = {}
        for version_id, parent_id, settings in lineage:
            starts[version_id] = starts.get(parent_id, settings)
        counts = Counter(version_id for version_id, _ in reviews)
        reviewed = {version_id for version_id, group_id in reviews if group_id == actor.group_id}
        return [
            Published(
                version=read_version(version, journal),
                group_id=journal.group_id,
                group=group,
                goal=journal.goal,
                players=journal.players,
                materials=journal.materials,
                photos={photo.id: photo.caption for photo in covers if photo.journal_id == journal.id},
                published_at=version.published_at,
                reviews=counts[version.id],
                reviewed=version.id in reviewed,
                ours=journal.group_id == actor.group_id,
                start=starts[version.id],
            )
            for version, journal, group in rows
            if version.published_at
        ]


def add_review(
    store: Store, actor: Actor, version_id: str, answers: Mapping[str, str], key: str | None = None
) -> str:
    """Review another group's version. It shows in their journal and in the reviewers'."""
    with store.writing() as db:
        version, journal = require_version(db, actor, version_id)
        if journal.group_id == actor.group_id:
            raise LabError("That is your own group's game; review another group's.")
        fields = {**answers, "subject": ""}
        return add_entry(db, actor, version, "review", fields, key=sent_key(actor, version_id, key)).id


def review_other_game(
    store: Store,
    actor: Actor,
    version_id: str,
    subject: str,
    answers: Mapping[str, str],
    key: str | None = None,
) -> str:
    """Review a game that is not in the gallery. It stays in the journal that holds `version_id`."""
    if not subject.strip():
        raise LabError("Name the game that you are reviewing.")
    with store.writing() as db:
        version, _ = change_version(db, actor, version_id)
        fields = {**answers, "subject": subject}
        return add_entry(db, actor, version, "review", fields, key=sent_key(actor, version_id, key)).id


def return_reviews(db: Session, reviewed: ColumnElement[bool]) -> None:
    """Move the reviews of groups that are about to be erased into their writers' own journals.

    `reviewed` chooses rows of `groups`. The reviews name the game, but no longer whose it was.
    """
    leaving = select(Group.id).where(reviewed).correlate(None)
    found = db.execute(
        select(Entry, Journal.title, Version.number)
        .join(Journal, Journal.id == Entry.journal_id)
        .join(Version, Version.id == Entry.version_id)
        .where(Entry.kind == "review", Journal.group_id.in_(leaving), Entry.from_group_id.not_in(leaving))
        .order_by(Entry.created_at)
    )
    for review, title, number in found.all():
        assert review.from_group_id
        home = _version_for_reviews(db, review.from_group_id)
        review.number = last_number(db, home.journal_id, "review") + 1
        review.journal_id, review.version_id = home.journal_id, home.id
        review.fields = {**review.fields, "subject": f"{title} v{number}"}
        review.outside, review.from_group_id = False, None
        db.flush()


def _version_for_reviews(db: Session, group_id: str) -> Version:
    theirs = select(Journal).where(Journal.group_id == group_id, Journal.deleted_at.is_(None))
    if journal := db.scalar(theirs.order_by(Journal.changed_at.desc()).limit(1)):
        touch(journal)
        return next(each for each in versions_of(db, journal.id) if each.number == journal.current_number)
    journal = Journal(group_id=group_id, title="Reviews of other games")
    db.add(journal)
    db.flush()
    version = Version(journal_id=journal.id, number=1, rulebook="This journal only keeps reviews.")
    db.add(version)
    db.flush()
    return version


def branch_from(store: Store, actor: Actor, version_id: str) -> RulesVersion:
    """Copy a published version into the group's own journal, as a starting point that names its source."""
    with store.writing() as db:
        source, theirs = require_version(db, actor, version_id)
        if theirs.group_id == actor.group_id:
            raise LabError("That version is already in your journal; patch it there.")
        if source.published_at is None or not in_class(db, actor, theirs):
            raise Refused("Only a version that is published to your class can be branched from.")
        group = db.get_one(Group, theirs.group_id).name
        credit = f"Branched from {theirs.title}, {read_version(source, theirs).name}, by {group}."
        credit = f"{credit} {source.credit}".strip()[:1000]
        # Two groups' own games may share an id, so only an installed game, or its fork, joins a journal.
        if source.game and (not source.game.language or forked_from(source.game)):
            journal = touch(journal_for(db, actor, forked_from(source.game) or load_game(source.game)))
            if made := next((each for each in versions_of(db, journal.id) if each.credit == credit), None):
                journal.current_number = made.number
                return read_version(made, journal)
        else:
            details = {name: getattr(theirs, name) for name in DETAILS}
            journal = start_journal(db, actor, credit=credit, **details)
        made = add_version(db, actor, journal, None, source.label, read_version(source, theirs))
        made.credit = credit
        return read_version(made, journal)
