"""Writes a journal's archive, and only ever one that can be read again.

A journal can outgrow what may be uploaded. What people wrote and photographed always goes in; deleted
photos, replays and experiments make room for it, and a note in the archived journal says so.
"""

import io
import json
import math
import zipfile
from collections import Counter
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import select
from sqlalchemy.orm import Session

from playtest_engine.errors import LabError
from playtest_engine.game import Json
from playtest_engine.wording import counted
from playtest_lab.classroom.access import Actor
from playtest_lab.classroom.archives import games, zip_format
from playtest_lab.classroom.archives.checks import checked_experiment, checked_simulated
from playtest_lab.classroom.archives.omissions import omissions
from playtest_lab.classroom.journal.reader import load_record
from playtest_lab.classroom.journal.record import EntryRecord, ExperimentRecord, JournalRecord
from playtest_lab.classroom.journal.rights import require_journal
from playtest_lab.classroom.outlines import archived_outline
from playtest_lab.classroom.schema.base import new_id
from playtest_lab.classroom.schema.experiments import SimulatedGame
from playtest_lab.classroom.schema.journal import Draft
from playtest_lab.classroom.store import Store

_TRIES = 10
"""Each try at fitting leaves out another tenth of the extras."""


@dataclass(frozen=True)
class _Extra:
    """A part that an archive can do without."""

    kind: Literal["table", "simulated", "experiment", "deleted photo"]
    content: Json


def export_archive(store: Store, actor: Actor, journal_id: str) -> bytes:
    return _export(store, actor, journal_id)[0]


def archive_omissions(store: Store, actor: Actor, journal_id: str) -> list[str]:
    """A sentence for each thing that the archive leaves out. It takes as long as exporting."""
    return _export(store, actor, journal_id)[1]


def _export(store: Store, actor: Actor, journal_id: str) -> tuple[bytes, list[str]]:
    with store.reading() as db:
        journal = require_journal(db, actor, journal_id)
        record = zip_format.portable(_with_drafts(db, load_record(db, journal, with_deleted=True)))
        cited = {
            part["table_id"]
            for entry in record.entries
            for part in (entry.fields, *entry.evidence)
            if part.get("table_id")
        }
        tables = games.export_tables(db, actor, journal_id, cited)
        extras = _least_needed_first(record, tables, _simulated_games(db, record))
        omitted = omissions(db, journal, cited)
        outline = archived_outline(db, journal_id).model_dump(mode="json")
    readable = [extra for extra in extras if _is_readable(extra, record)]
    for step in range(_TRIES + 1):
        included = readable[math.ceil(len(readable) * step / _TRIES) :]
        if sum(extra.kind == "table" for extra in included) <= games.MAX_TABLES:
            left_out = _count(extras) - _count(included)
            data = _pack(record, outline, included, left_out)
            if data is not None:
                # Better a refusal today than a file that fails on the day it is needed.
                zip_format.unpack(data, with_photos=False)
                too_large = [
                    f"{counted(n, thing)} that the file cannot hold." for thing, n in left_out.items()
                ]
                return data, [*too_large, *omitted]
    raise LabError("This journal's text and photos are too large for one archive; remove some photos first.")


def _with_drafts(db: Session, record: JournalRecord) -> JournalRecord:
    of_journal = Draft.version_id.in_([version.id for version in record.versions])
    drafts = db.scalars(select(Draft).where(of_journal, Draft.text.is_not(None)))
    return record.model_copy(update={"drafts": {draft.version_id: draft.text for draft in drafts}})


def _least_needed_first(record: JournalRecord, tables: list[Json], simulated: list[Json]) -> list[_Extra]:
    """What is not evidence comes first, and of each kind the oldest."""
    links = [link for entry in record.entries for link in entry.evidence]
    cited = {link.get(key) for link in links for key in ("table_id", "experiment_id")}
    extras = [
        *(_Extra("deleted photo", {"id": photo.id}) for photo in record.photos if photo.deleted_at),
        *(_Extra("table", table) for table in tables),
        *(_Extra("simulated", game) for game in simulated),
        *(_Extra("experiment", each.model_dump(mode="json")) for each in record.experiments),
    ]
    return sorted(extras, key=lambda extra: extra.kind == "simulated" or extra.content["id"] in cited)


def _is_readable(extra: _Extra, record: JournalRecord) -> bool:
    """A student's game can record what no importer takes, such as a view nested a hundred deep."""
    try:
        # Nested as in its file, since the reader limits the depth.
        placed = {"experiments": [extra.content]} if extra.kind == "experiment" else [extra.content]
        zip_format.read_json(json.dumps(placed).encode(), type(placed))
        if extra.kind == "table":
            games.read_game(extra.content, 1)
        elif extra.kind == "simulated":
            checked_simulated([extra.content], record)
        elif extra.kind == "experiment":
            versions = {each.id for each in record.versions}
            checked_experiment(ExperimentRecord.model_validate(extra.content), versions)
    except (LabError, ValueError, RecursionError):
        return False
    return True


def _count(extras: list[_Extra]) -> Counter[str]:
    return Counter("replay" if extra.kind in ("table", "simulated") else extra.kind for extra in extras)


def _pack(
    record: JournalRecord, outline: Json, included: list[_Extra], left_out: Counter[str]
) -> bytes | None:
    """The archive, or None if it is too large to read."""

    def of_kind(kind: str) -> list[Json]:
        return [extra.content for extra in included if extra.kind == kind]

    ids = {extra.content.get("id") for extra in included}
    album = [photo for photo in record.photos if not photo.deleted_at or photo.id in ids]
    lighter = {
        "photos": album,
        "experiments": [each for each in record.experiments if each.id in ids],
        "entries": [*record.entries, *([_note_of(left_out, record)] if left_out else [])],
    }
    parts = {
        zip_format.MANIFEST: {"format": zip_format.FORMAT, "version": zip_format.FORMAT_VERSION},
        "journal.json": record.model_copy(update=lighter).model_dump(mode="json"),
        "tables.json": sorted(of_kind("table"), key=lambda table: table["created_at"]),
        "simulated.json": [game for game in of_kind("simulated") if game["experiment_id"] in ids],
        "outline.json": outline,
    }
    files = {
        name: json.dumps(content, ensure_ascii=False, indent=1 if name == "journal.json" else None).encode(
            # Half of a surrogate pair becomes the escape that JSON has for it.
            errors="backslashreplace"
        )
        for name, content in parts.items()
    }
    photos = {f"photos/{photo.id}.jpg": photo.data for photo in album}
    if sum(map(len, (files | photos).values())) > zip_format.MAX_UNPACKED_BYTES:
        return None
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as opened:
        for name, data in (files | photos).items():
            opened.writestr(name, data, zipfile.ZIP_STORED if name in photos else zipfile.ZIP_DEFLATED)
    data = packed.getvalue()
    return data if len(data) <= zip_format.MAX_ARCHIVE_BYTES else None


def _note_of(left_out: Counter[str], record: JournalRecord) -> EntryRecord:
    what = " and ".join(counted(number, thing) for thing, number in left_out.items())
    return EntryRecord(
        id=new_id(),
        kind="note",
        number=max((each.number for each in record.entries if each.kind == "note"), default=0) + 1,
        version_id=record.current_version_id,
        fields={"text": f"This journal's archive could not hold {what}. Everything written is here."},
        author="Playtest Lab",
        created_at=record.taken_at,
    )


def _simulated_games(db: Session, record: JournalRecord) -> list[Json]:
    """The replays of those simulated games that are evidence."""
    cited = {
        (link["experiment_id"], link["variant"], link["index"])
        for entry in record.entries
        for link in entry.evidence
        if link["kind"] == "simulated"
    }
    stored = select(SimulatedGame).where(
        SimulatedGame.experiment_id.in_([each.id for each in record.experiments])
    )
    return [
        {
            name: getattr(game, name)
            for name in ("experiment_id", "variant", "game_index", "label", "bots", "steps")
        }
        for game in db.scalars(stored)
        if (game.experiment_id, game.variant, game.game_index) in cited
    ]
