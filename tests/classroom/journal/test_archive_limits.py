"""Whatever export writes, import reads."""

import io
import json
import zipfile
import zlib

import pytest

from playtest_engine.errors import LabError
from playtest_engine.experiments import Variant, make_request, read_targets, run_request
from playtest_lab.classroom import archives, journal, tables
from playtest_lab.classroom.archives import games as tables_archive
from playtest_lab.classroom.archives import zip_format
from playtest_lab.classroom.archives.checks import checked_experiment
from playtest_lab.classroom.data_admin.export import export_class
from playtest_lab.classroom.journal.record import ExperimentRecord
from playtest_lab.classroom.schema.tables import Step
from tests.journal_scenes import full_journal


@pytest.fixture
def scene(store, room):
    scene = full_journal(store, room)
    scene.later = [tables.play_out(store, [room.ana], scene.first.id, seed=seed) for seed in (2, 3)]
    return scene


def round_trip(store, room, scene):
    """The ids of the archived tables, and the journal as imported."""
    data = archives.export_archive(store, room.ana, scene.id)
    with zipfile.ZipFile(io.BytesIO(data)) as opened:
        kept = [table["id"] for table in json.loads(opened.read("tables.json"))]
    return kept, journal.snapshot(store, room.guest, archives.import_archive(store, room.guest, data))


def notes_by_the_lab(shown):
    return [note.text for note in shown.notes if note.author == "Playtest Lab"]


@pytest.mark.usefixtures("no_document_worker")
@pytest.mark.parametrize("limit", ["MAX_ARCHIVE_BYTES", "MAX_UNPACKED_BYTES", "MAX_TABLES"])
def test_past_a_limit_the_oldest_uncited_replay_makes_room_and_a_note_says_so(
    store, room, scene, monkeypatch, limit
):
    kept, whole = round_trip(store, room, scene)
    assert kept == [scene.table, *scene.later] and notes_by_the_lab(whole) == []
    data = archives.export_archive(store, room.ana, scene.id)
    with zipfile.ZipFile(io.BytesIO(data)) as opened:
        unpacked = sum(each.file_size for each in opened.infolist())
    value = {"MAX_ARCHIVE_BYTES": len(data) - 50, "MAX_UNPACKED_BYTES": unpacked - 50, "MAX_TABLES": 2}[limit]
    monkeypatch.setattr(tables_archive if limit == "MAX_TABLES" else zip_format, limit, value)

    kept, shown = round_trip(store, room, scene)
    assert kept == [scene.table, scene.later[1]]
    assert notes_by_the_lab(shown) == [
        "This journal's archive could not hold 1 replay. Everything written is here."
    ]
    assert (len(shown.playtests), len(shown.experiments), len(shown.photos)) == (3, 1, 2)
    assert [each.kind for each in shown.bugs[0].evidence] == ["moment", "photo"]


@pytest.mark.parametrize("value", [float("inf"), json.loads("[" * 50 + "]" * 50)])
def test_a_game_that_recorded_what_no_importer_takes_does_not_spoil_the_archive(store, room, scene, value):
    with store.writing() as db:
        row = db.get_one(Step, (scene.table, 1))
        step = json.loads(zlib.decompress(row.data))
        step["changes"].setdefault("0", []).append([["view", "odd"], value])
        row.data = zlib.compress(json.dumps(step).encode())
    kept, shown = round_trip(store, room, scene)
    assert kept == scene.later and "1 replay" in notes_by_the_lab(shown)[0]
    assert [(each.kind, each.table_id) for each in shown.bugs[0].evidence] == [("moment", ""), ("photo", "")]


def test_a_journal_that_cannot_fit_is_refused_but_its_class_still_exports(store, room, scene, monkeypatch):
    monkeypatch.setattr(zip_format, "MAX_ARCHIVE_BYTES", 1_000)
    with pytest.raises(LabError, match="too large for one archive"):
        archives.export_archive(store, room.ana, scene.id)
    with zipfile.ZipFile(io.BytesIO(export_class(store, room.instructor, room.class_id))) as opened:
        told = [opened.read(name) for name in opened.namelist() if name.startswith("journals/")]
        assert told and all(b"too large" in text for text in told)
        assert b"Twelve cards" in opened.read("records/entries.json")


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("simulate", {"targets": read_targets("3 to 4 rounds")}),
        ("compare", {"variants": [Variant("a"), Variant("b", {"hand_size": 5, "max_rounds": 9})]}),
        ("diagnose", {"bots": ["random"]}),
        ("sweep", {"vary": {"hand_size": [3, 4]}}),
        ("sweep", {"vary": {"hand_size": [3, 4], "players": [2, 3]}}),
        ("suggest", {"targets": read_targets("3 to 4 rounds"), "vary": {"hand_size": [2, 3]}}),
        ("skill", {"variants": [Variant("a", {"max_rounds": 2})], "games": 4}),
        ("tournament", {"bots": ["random", "high"]}),
    ],
)
def test_every_kind_of_experiment_passes_the_importers_checks(kind, fields):
    given = {"kind": kind, "game": "seven-up", "variants": [Variant("a")], "games": 20} | fields
    result = run_request(make_request(**given), workers=1)
    request = result.request.model_dump(mode="json")
    record = ExperimentRecord(id="e", request=request, summary=result.summary(), exhibit=result.exhibit())
    zip_format.read_json(record.model_dump_json().encode(), dict)
    assert checked_experiment(record, set()).exhibit.charts == result.exhibit().charts
