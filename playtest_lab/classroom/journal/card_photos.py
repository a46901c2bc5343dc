"""Photos on cards and spaces. A rulebook names one by a hash of its bytes, and each journal has a copy.

A name gives no right to its photo: that comes from a version whose rules show it.
"""

import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta

from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_engine.language.forms.looks import PHOTO_NAME
from playtest_lab.classroom.access import Actor, Refused
from playtest_lab.classroom.journal.photos import Picture, read_photo, store_photo
from playtest_lab.classroom.journal.rights import change_version, require_journal, require_version
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.journal import Draft, Photo, Version
from playtest_lab.classroom.store import Store

CARD_SIDE_PIXELS = 640
"""Sharp on a printed card, and light enough to send a whole deck to thirty phones."""
_UNUSED_FOR = timedelta(minutes=10)
"""A photo that was just added may be in an edit that has not been saved yet."""


def name_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def names_in(text: str) -> set[str]:
    return set(re.findall(rf"\b{PHOTO_NAME}\b", text))


def add_card_photo(store: Store, actor: Actor, version_id: str, data: bytes) -> str:
    """Keeps a photo in the journal of this version, and gives the name to write in its rulebook."""
    with store.reading() as db:
        version, _ = require_version(db, actor, version_id)
        require_journal(db, actor, version.journal_id, write=True)
    picture = read_photo(data, CARD_SIDE_PIXELS)
    with store.writing() as db:
        _, journal = change_version(db, actor, version_id)
        try:
            _keep(db, actor, journal.id, picture)
        except LabError:
            _drop_unused(db, journal.id)
            _keep(db, actor, journal.id, picture)
    return name_of(picture.data)


def _keep(db: Session, actor: Actor, journal_id: str, picture: Picture) -> None:
    name = name_of(picture.data)
    if not db.scalar(select(Photo.id).where(Photo.journal_id == journal_id, *_called(name))):
        db.get_one(Photo, store_photo(db, actor, journal_id, picture, "")).card_name = name


def _drop_unused(db: Session, journal_id: str) -> None:
    ours = Version.journal_id == journal_id
    versions = db.scalars(select(Version.game_source).where(ours))
    drafts = db.scalars(select(Draft.text).join(Version, Version.id == Draft.version_id).where(ours))
    used = {name for text in (*versions, *drafts) if text for name in names_in(text)}
    unused = (
        Photo.card_name.is_not(None),
        Photo.card_name.not_in(used),
        Photo.created_at < now() - _UNUSED_FOR,
    )
    db.execute(delete(Photo).where(Photo.journal_id == journal_id, *unused))


def copy_card_photos(db: Session, actor: Actor, journal_id: str, text: str) -> None:
    """Gives a journal the photos in a text that the actor may see, so that a copy outlives its source."""
    for name in sorted(names_in(text)):
        if photo := visible_photo(db, actor, name):
            with suppress(LabError):  # In a full album, the card has a plain face.
                _keep(db, actor, journal_id, Picture(photo.data, photo.width, photo.height))


def visible_photo(db: Session, actor: Actor, name: str) -> Photo | None:
    """One in a journal that the actor may read, or on a version that they may read."""
    for photo, versions in showings(db, name):
        with suppress(Refused):
            require_journal(db, actor, photo.journal_id)
            return photo
        for version_id in versions:
            with suppress(Refused):
                require_version(db, actor, version_id)
                return photo
    return None


def showings(db: Session, name: str) -> Iterator[tuple[Photo, list[str]]]:
    """Each copy of a photo, with the ids of the versions in its journal that show it."""
    for photo in db.scalars(select(Photo).where(*_called(name))).all() if names_in(name) == {name} else ():
        shows = Version.journal_id == photo.journal_id, Version.game_source.contains(name)
        yield photo, list(db.scalars(select(Version.id).where(*shows)))


def photos_of(db: Session, version: Version) -> dict[str, bytes]:
    """By name. The caller has checked that the version may be read."""
    shown = Photo.journal_id == version.journal_id, Photo.card_name.in_(names_in(version.game_source))
    return {str(name): data for name, data in db.execute(select(Photo.card_name, Photo.data).where(*shown))}


def _called(name: str) -> tuple[ColumnElement[bool], ...]:
    return Photo.card_name == name, Photo.deleted_at.is_(None)
