"""Photos are redrawn from their pixels, upright and smaller, so that no location or other tag survives."""

import io
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from threading import BoundedSemaphore

from PIL import Image, ImageOps
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_lab.classroom.access import Actor, Refused
from playtest_lab.classroom.journal.fields import one_line
from playtest_lab.classroom.journal.rights import change_journal, require_journal, require_version
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.journal import Photo, Version
from playtest_lab.classroom.store import Store

MAX_PHOTO_BYTES = 15 * 2**20
MAX_PIXELS = 64_000_000
MAX_PHOTOS = 100
MAX_ALBUM_BYTES = 35 * 2**20
"""So that a journal's archive stays small enough to upload again."""
MAX_SIDE_PIXELS = 1600
PHOTO_SUFFIXES = ("jpg", "jpeg", "png", "webp")
_FORMATS = ("JPEG", "PNG", "WEBP")
_decoding = BoundedSemaphore(2)
"""A decoded photo can take a quarter of a gigabyte, and a whole class may upload at once."""


@dataclass(frozen=True)
class Picture:
    data: bytes
    width: int
    height: int


def read_photo(data: bytes, side: int = MAX_SIDE_PIXELS) -> Picture:
    if len(data) > MAX_PHOTO_BYTES:
        raise LabError(f"That photo is over the limit of {MAX_PHOTO_BYTES // 2**20} MB.")
    if data[4:8] == b"ftyp":
        raise LabError("That is a HEIC, AVIF or video file; save the photo as JPEG and add it again.")
    too_large = LabError(f"That photo is over the limit of {MAX_PIXELS // 10**6} megapixels.")
    try:
        with _decoding, warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            return _redrawn(image, side)
    except Image.DecompressionBombError:
        raise too_large from None
    except LabError:
        raise
    except Exception:  # Pillow's decoders raise many kinds of error on a damaged file.
        raise LabError("That file is damaged, or is not a JPEG, PNG or WebP photo.") from None


def _redrawn(image: Image.Image, side: int) -> Picture:
    image.draft("RGB", (side, side))
    upright = ImageOps.exif_transpose(image)
    if upright.mode.startswith("I;16"):
        upright = upright.convert("I").point(lambda level: level / 257).convert("L")
    pixels = upright.convert("RGBA" if upright.has_transparency_data else "RGB")
    pixels.thumbnail((side, side))
    blank = Image.new("RGB", pixels.size, "white")
    blank.paste(pixels, mask=pixels if pixels.mode == "RGBA" else None)
    saved = io.BytesIO()
    blank.save(saved, "JPEG", quality=82)
    return Picture(saved.getvalue(), *blank.size)


def clean_photo(data: bytes) -> Picture:
    """A photo from an archive: untouched if it is as the lab saves them, since redrawing loses quality."""
    redrawn = read_photo(data)
    with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
        segments = [name for name, _ in getattr(image, "applist", [])]
        bare = image.format == "JPEG" and image.mode == "RGB" and segments == ["APP0"]
        same_size = image.size == (redrawn.width, redrawn.height)
    if bare and same_size and data.find(b"\xff\xd9") == len(data) - 2:
        return Picture(data, redrawn.width, redrawn.height)
    return redrawn


def store_photo(
    db: Session, actor: Actor, journal_id: str, picture: Picture, caption: str, cover: bool = False
) -> str:
    _require_room(db, journal_id, len(picture.data))
    photo = Photo(
        journal_id=journal_id,
        author_id=actor.person_id,
        caption=one_line(caption, "The caption"),
        cover=cover,
        data=picture.data,
        width=picture.width,
        height=picture.height,
    )
    db.add(photo)
    db.flush()
    return photo.id


def _require_room(db: Session, journal_id: str, size: int) -> None:
    held = select(func.length(Photo.data)).where(Photo.journal_id == journal_id, Photo.deleted_at.is_(None))
    sizes = [*db.scalars(held), size]
    if len(sizes) > MAX_PHOTOS or sum(sizes) > MAX_ALBUM_BYTES:
        raise LabError(
            f"A journal can hold {MAX_PHOTOS} photos or {MAX_ALBUM_BYTES // 2**20} MB of them; "
            "remove one to make room."
        )


def add_cover_photos(
    store: Store, actor: Actor, journal_id: str, pictures: Sequence[Picture], caption: str = ""
) -> list[str]:
    """Photos of the prototype itself. The class sees these while a version is published."""
    if not pictures:
        raise LabError("Choose a photo first.")
    with store.writing() as db:
        change_journal(db, actor, journal_id)
        return [store_photo(db, actor, journal_id, picture, caption, cover=True) for picture in pictures]


def photo_data(store: Store, actor: Actor, photo_id: str) -> bytes:
    with store.reading() as db:
        photo = _find(db, photo_id)
        published = select(Version.id).where(Version.journal_id == photo.journal_id)
        shown_with = db.scalar(published.where(Version.published_at.is_not(None)).limit(1))
        if photo.cover and shown_with and not photo.deleted_at:
            require_version(db, actor, shown_with)
        else:
            require_journal(db, actor, photo.journal_id)
        return photo.data


def delete_photo(store: Store, actor: Actor, photo_id: str) -> None:
    with store.writing() as db:
        photo = _find(db, photo_id)
        change_journal(db, actor, photo.journal_id)
        photo.deleted_at = now()


def restore_photo(store: Store, actor: Actor, photo_id: str) -> None:
    with store.writing() as db:
        photo = _find(db, photo_id)
        change_journal(db, actor, photo.journal_id)
        if photo.deleted_at:
            _require_room(db, photo.journal_id, len(photo.data))
        photo.deleted_at = None


def deleted_photos(store: Store, actor: Actor, journal_id: str) -> dict[str, str]:
    """Their captions, by id."""
    with store.reading() as db:
        require_journal(db, actor, journal_id)
        gone = select(Photo).where(Photo.journal_id == journal_id, Photo.deleted_at.is_not(None))
        return {photo.id: photo.caption for photo in db.scalars(gone.order_by(Photo.deleted_at.desc()))}


def _find(db: Session, photo_id: str) -> Photo:
    photo = db.get(Photo, photo_id)
    if photo is None:
        raise Refused("That photo is private to its group, or does not exist.")
    return photo
