"""The archive, a journal as one ZIP file with its replays, experiments and photos, and how it is read."""

import io
import json
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NoReturn

from playtest_engine.errors import LabError
from playtest_engine.game import Json
from playtest_lab.classroom.access import check_text
from playtest_lab.classroom.archives.checks import DAMAGED, checked_record, checked_simulated
from playtest_lab.classroom.journal.assembly import assemble
from playtest_lab.classroom.journal.photos import MAX_PHOTO_BYTES, clean_photo
from playtest_lab.classroom.journal.record import JournalRecord, PhotoRecord, without_repeated_reviews
from playtest_lab.classroom.journal.snapshot import JournalSnapshot
from playtest_lab.classroom.migrations.first_release_results import corrected

FORMAT = "playtest-lab-journal"
FORMAT_VERSION = 2
"""Readers refuse fields that they do not know, so raise this with any new field, even an optional one."""
MANIFEST = "manifest.json"
MAX_ARCHIVE_BYTES = 50 * 2**20
MAX_UNPACKED_BYTES = 150 * 2**20
MAX_FILES = 1_000
MAX_NESTING = 40
NOT_AN_ARCHIVE = "That file is not a journal archive, or is damaged; export the journal again."


@dataclass(frozen=True)
class Unpacked:
    record: JournalRecord
    tables: list[Json]
    simulated: list[Json]
    outline: Json
    """The report's chosen sections, and its prose with every earlier draft."""


def portable(record: JournalRecord) -> JournalRecord:
    """Without people's ids, which mean nothing elsewhere, or surveys that their authors took back."""

    def unlinked(item: Any) -> Any:
        update: Json = {"author_id": None}
        if hasattr(item, "revisions"):
            update["revisions"] = [unlinked(each) for each in item.revisions]
            update["fields"] = {**item.fields, **({"player_ids": []} if item.kind == "playtest" else {})}
        return item.model_copy(update=update)

    entries = [each for each in record.entries if not (each.kind == "survey" and each.deleted_at)]
    signed = ("versions", "reviews_sent", "photos", "experiments", "changes")
    lists = {name: getattr(record, name) for name in signed}
    update = {
        name: [unlinked(each) for each in items] for name, items in {**lists, "entries": entries}.items()
    }
    members = {name: name for name in record.members.values()}
    return record.model_copy(update={**update, "members": members})


def read_archive(data: bytes) -> JournalSnapshot:
    return assemble(unpack(data).record)


def unpack(data: bytes, with_photos: bool = True) -> Unpacked:
    if len(data) > MAX_ARCHIVE_BYTES:
        raise LabError(f"That archive is over the limit of {MAX_ARCHIVE_BYTES // 2**20} MB.")
    files = _Files(data)
    manifest = files.json(MANIFEST, dict)
    version = manifest.get("version")
    if manifest.get("format") != FORMAT or type(version) is not int or version < 1:
        raise LabError(NOT_AN_ARCHIVE)
    if version > FORMAT_VERSION:
        raise LabError("That archive was made by a newer Playtest Lab; update this one to open it.")
    content = files.json("journal.json", dict)
    record = portable(checked_record(_from_version_1(content) if version == 1 else content))
    record = without_repeated_reviews(record)
    if with_photos:
        record = record.model_copy(update={"photos": [files.photo(each) for each in record.photos]})
    simulated = checked_simulated(files.json("simulated.json", list), record)
    return Unpacked(record, files.json("tables.json", list), simulated, files.json("outline.json", dict))


def _from_version_1(journal: Json) -> Json:
    """Version 1 named one game for the whole journal. Damage is left for the checks to name."""
    game_id, versions = journal.pop("game_id", None), journal.get("versions")
    for version in versions if game_id and isinstance(versions, list) else []:
        if isinstance(version, dict):
            version["game"] = {"id": game_id}
    with suppress(AttributeError, LookupError, TypeError):
        worded = {version["id"]: version.get("house_rules", []) for version in journal["versions"]}
        for each in journal["experiments"]:
            each |= corrected(each, [worded[key] for key in each["version_ids"]])
    return journal


class _Files:
    """The archive's files, also if it was unzipped and its folder zipped again."""

    def __init__(self, data: bytes) -> None:
        try:
            self.zip = zipfile.ZipFile(io.BytesIO(data))
        except Exception:  # zipfile raises many kinds of error on a damaged file.
            raise LabError(NOT_AN_ARCHIVE) from None
        listed = self.zip.infolist()
        if len(listed) > MAX_FILES or sum(each.file_size for each in listed) > MAX_UNPACKED_BYTES:
            raise LabError(
                f"That archive unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB or {MAX_FILES:,} files."
            )
        self.files = {each.filename.replace("\\", "/"): each for each in listed}
        manifests = [name for name in self.files if name.rpartition("/")[2] == MANIFEST]
        if not manifests:
            raise LabError(NOT_AN_ARCHIVE)
        self.folder = min(manifests, key=len).removesuffix(MANIFEST)

    def read(self, name: str, limit: int = MAX_UNPACKED_BYTES) -> bytes:
        listed = self.files.get(self.folder + name)
        if listed is None:
            raise LabError(f"{DAMAGED}: {name} is missing.")
        if listed.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise LabError(
                "That archive was zipped again in a way that cannot be read; use the exported file."
            )
        try:
            # Reading by size keeps a file that lies about its size from filling the memory.
            with self.zip.open(listed) as file:
                return file.read(min(listed.file_size, limit) + 1)
        except Exception:
            raise LabError(f"{DAMAGED}: {name} cannot be unpacked.") from None

    def json(self, name: str, shape: type) -> Any:
        try:
            return read_json(self.read(name), shape)
        except (ValueError, RecursionError):
            raise LabError(f"{DAMAGED}: {name} cannot be read.") from None

    def photo(self, photo: PhotoRecord) -> PhotoRecord:
        name = f"photos/{photo.id}.jpg"
        data = self.read(name, MAX_PHOTO_BYTES)
        try:
            return photo.model_copy(update=vars(clean_photo(data)))
        except LabError:
            raise LabError(f"{DAMAGED}: {name} is not a usable photo.") from None


def read_json(data: bytes, shape: type) -> Any:
    """Raises ValueError or RecursionError for what is not storable JSON of that shape."""
    content = json.loads(data, parse_constant=_refuse, parse_float=_finite)
    if not isinstance(content, shape):
        _refuse("another shape")
    return _storable(content, MAX_NESTING)


def _refuse(what: str) -> NoReturn:
    raise ValueError(what)


def _finite(text: str) -> float:
    number = float(text)
    return number if abs(number) < float("inf") else _refuse(text)


def _storable(content: Any, depth: int) -> Any:
    """JSON without the characters that no database or document takes."""
    if isinstance(content, str):
        return content if content.isprintable() else check_text(content, "Text", len(content))
    if depth == 0:
        _refuse("nested too deeply")
    if isinstance(content, dict):
        kept = {_storable(key, 1): _storable(value, depth - 1) for key, value in content.items()}
        if "language" in kept and isinstance(source := content.get("source"), str):
            # A game's text keeps the blank space at its ends, or its digest and line numbers would change.
            kept["source"] = _storable(f"[{source}]", 1)[1:-1]
        return kept
    return [_storable(each, depth - 1) for each in content] if isinstance(content, list) else content
