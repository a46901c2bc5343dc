import io
import json
import re
import zipfile
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from playtest_engine.errors import LabError
from playtest_lab.classroom import archives, experiments, journal, outlines, tables
from playtest_lab.classroom.archives import zip_format
from playtest_lab.classroom.journal.search import find_entries
from playtest_lab.classroom.schema.experiments import SimulatedGame
from tests.journal_scenes import HOSTILE, full_journal


@pytest.fixture
def scene(store, room):
    return full_journal(store, room, HOSTILE)


@pytest.fixture
def files(store, room, scene):
    outlines.save_passage(store, room.ana, scene.id, "reflections", "We learned.", "")
    return unzipped(archives.export_archive(store, room.ana, scene.id))


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as opened:
        for name, content in files.items():
            opened.writestr(name, content)
    return data.getvalue()


def edited(files, path, value):
    record = place = json.loads(files["journal.json"])
    for step in path[:-1]:
        place = place[step]
    place[path[-1]] = value
    return zipped(files | {"journal.json": json.dumps(record)})


def without_ids(content):
    """Each id as the order in which it first appears, so that links are still compared."""
    order = {}
    return re.sub(
        r"\b[0-9a-f]{20}\b", lambda found: str(order.setdefault(found[0], len(order))), json.dumps(content)
    )


def test_a_journal_comes_back_whole(store, room, scene, files):
    copy = archives.import_archive(store, room.outsider, zipped(files))
    again = unzipped(archives.export_archive(store, room.outsider, copy))
    before, after = (json.loads(each["journal.json"]) for each in (files, again))
    sent = next(each for each in after["entries"] if each["fields"].get("confused"))
    after["entries"].remove(sent)
    assert sent["fields"] == before["reviews_sent"][0]["fields"]
    before["versions"][1]["published"] = False
    parts = ("current_version_id", "versions", "entries", "photos", "title", "goal", "credit")
    assert without_ids([after[name] for name in parts]) == without_ids([before[name] for name in parts])
    assert again["outline.json"] == files["outline.json"]
    assert json.loads(again["tables.json"])[0]["steps"] == json.loads(files["tables.json"])[0]["steps"]

    shown, original = (
        journal.snapshot(store, room.outsider, copy),
        journal.snapshot(store, room.ana, scene.id),
    )
    assert [each.data for each in shown.photos] == [each.data for each in original.photos]
    replay = tables.recorded_games(store, room.outsider, shown.versions[0].id)[0]
    assert shown.bugs[0].evidence[0].table_id == replay.table_id != scene.table
    exhibit = shown.experiment(shown.patches[0].evidence[0].experiment_id).exhibit
    assert exhibit.charts == original.experiments[0].exhibit.charts
    assert "came from an archive" in exhibit.notes[-1]


def test_an_archive_names_people_but_cannot_credit_anyone_here(store, room, files):
    assert room.ana.person_id.encode() not in b"".join(files.values())
    copy = archives.import_archive(
        store, room.ana, edited(files, ["entries", 1, "author_id"], room.ana.person_id)
    )
    bug = journal.snapshot(store, room.ana, copy).bugs[0]
    assert (bug.author, bug.author_id) == ("Ana", None)


def test_an_archive_reads_without_a_database_even_if_its_folder_was_zipped_again(files):
    again = {f"my journal/{name}": content for name, content in files.items()}
    shown = archives.read_archive(zipped(again | {"__MACOSX/my journal/._manifest.json": b"\0"}))
    assert (shown.bugs[0].happened, shown.members) == (HOSTILE, ["Ana", "Ben"])
    assert [(each.name, each.playtests) for each in shown.contributions] == [("Ana", 3), ("Ben", 1)]


@pytest.mark.usefixtures("no_document_worker")
def test_a_damaged_oversized_or_newer_archive_is_refused_and_changes_nothing(store, room, files, monkeypatch):
    newer = json.dumps({"format": zip_format.FORMAT, "version": zip_format.FORMAT_VERSION + 1})
    photo = next(name for name in files if name.endswith(".jpg"))
    second = json.loads(files["journal.json"])["versions"][1]["id"]
    for data, cause in [
        (b"", "not a journal archive"),
        (zipped(files)[:-40], "not a journal archive"),
        (zipped({"word/document.xml": b""}), "not a journal archive"),
        (bytes(zip_format.MAX_ARCHIVE_BYTES + 1), "limit of 50 MB"),
        (zipped(files | {"manifest.json": newer}), "newer Playtest Lab"),
        (zipped(files | {"journal.json": "[" * 100_000}), "journal.json cannot be read"),
        (zipped(files | {photo: b"junk"}), "not a usable photo"),
        (zipped(files | {"tables.json": "[{}]"}), "Game 1 in the archive is damaged"),
        (zipped(files | {"outline.json": '{"paper": "a0"}'}), "damaged"),
        (edited(files, ["versions", 0, "parent_id"], second), "parent of v1"),
        (edited(files, ["entries", 1, "fields", "kind"], "ugly"), "bug 1 cannot be read"),
        (edited(files, ["experiments", 0, "exhibit", "charts", 0, "x"], ["a"]), "do not fit together"),
        (edited(files, ["experiments", 0, "request", "game"], "../trap.py"), "does not name a game"),
        (edited(files, ["versions", 0, "game"], {"id": "trap.py"}), "does not name a game"),
    ]:
        with pytest.raises(LabError, match=cause):
            archives.import_archive(store, room.guest, data)
    monkeypatch.setattr(zip_format, "MAX_UNPACKED_BYTES", 2**20)
    with pytest.raises(LabError, match="unpacks to more than"):
        archives.import_archive(store, room.guest, zipped(files | {"padding": bytes(2**21)}))
    assert journal.list_journals(store, room.guest) == []


def paths(content, path=()):
    children = (
        content.items()
        if isinstance(content, dict)
        else enumerate(content)
        if isinstance(content, list)
        else ()
    )
    return [each for key, child in children for each in [(*path, key), *paths(child, (*path, key))]]


ODD = [None, True, -1, 0, 2, 2**70, 1e308, "", "x", "\0\ud800", "0001-01-01T00:00:00+14:00", [], ["x"], {}]


@settings(derandomize=True, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_any_one_edit_gives_a_working_journal_or_a_sentence(store, room, files, data):
    path = data.draw(st.sampled_from(paths(json.loads(files["journal.json"]))))
    copy = None
    with suppress(LabError):
        copy = archives.import_archive(
            store, room.guest, edited(files, path, data.draw(st.sampled_from(ODD)))
        )
    if copy:
        shown = journal.snapshot(store, room.guest, copy)
        assert journal.next_step(shown).title
        assert find_entries(shown, "nowhere to be found") == []
        journal.delete_journal(store, room.guest, copy)


def test_a_simulated_game_that_is_evidence_keeps_its_replay(store, room, scene):
    steps = json.loads(unzipped(archives.export_archive(store, room.ana, scene.id))["tables.json"])[0][
        "steps"
    ]
    with store.writing() as db:
        kept = {"experiment_id": scene.experiment, "variant": 0, "label": "v1", "bots": ["random"] * 2}
        db.add_all(SimulatedGame(**kept, game_index=index, steps=steps) for index in (7, 8))
    link = {"kind": "simulated", "experiment_id": scene.experiment, "variant": 0, "index": 7, "move": 1}
    journal.attach(store, room.ana, scene.bug, link)
    files = unzipped(archives.export_archive(store, room.ana, scene.id))
    games = json.loads(files["simulated.json"])
    assert [each["game_index"] for each in games] == [7]

    copy = archives.import_archive(store, room.guest, zipped(files))
    evidence = journal.snapshot(store, room.guest, copy).bugs[0].evidence[-1]
    assert (
        experiments.simulated_game(store, room.guest, evidence.experiment_id, 0, evidence.index).steps
        == steps
    )
    broken = json.dumps([{**games[0], "steps": [{"changes": {}}]}])
    with pytest.raises(LabError, match="cannot be replayed"):
        archives.import_archive(store, room.guest, zipped(files | {"simulated.json": broken}))


@pytest.mark.usefixtures("no_document_worker")
def test_others_can_save_while_an_archives_games_are_checked(store, room, scene, files, monkeypatch):
    check, saved = archives.games.read_game, []

    def check_while_a_classmate_writes(*arguments):
        saved.append(journal.add_note(store, room.ben, scene.first.id, "Meanwhile"))
        return check(*arguments)

    monkeypatch.setattr(archives.games, "read_game", check_while_a_classmate_writes)
    assert archives.import_archive(store, room.guest, zipped(files)) and saved


def test_histories_deleted_photos_and_what_was_published_travel(store, room, scene):
    for actor, text in ((room.ana, "First."), (room.ben, "Second.")):
        outlines.save_passage(store, actor, scene.id, "reflections", text, "")
    journal.rename_version(store, room.ben, scene.first.id, "draft")
    original = journal.snapshot(store, room.ana, scene.id)
    journal.delete_photo(store, room.ana, original.bugs[0].evidence[1].photo_id)
    copy = archives.import_archive(store, room.outsider, archives.export_archive(store, room.ana, scene.id))

    drafts = outlines.passage_history(store, room.outsider, copy, "reflections")
    assert len(drafts) == 2 and drafts == outlines.passage_history(store, room.ana, scene.id, "reflections")
    shown = journal.snapshot(store, room.outsider, copy)
    renamed, ended = shown.changes
    assert [renamed] == original.changes and (ended.part, ended.version_number) == ("published", 2)
    assert shown.versions[1].published_note == HOSTILE and not journal.gallery(store, room.outsider)
    assert len(shown.photos) == 1
    (deleted,) = journal.deleted_photos(store, room.outsider, copy)
    journal.restore_photo(store, room.outsider, deleted)
    assert journal.snapshot(store, room.outsider, copy).bugs[0].evidence[1].photo_id == deleted


def test_an_archive_is_read_outside_the_server(store, room, scene, monkeypatch):
    data = archives.export_archive(store, room.ana, scene.id)
    monkeypatch.setattr(archives.importer, "unpack", None)
    assert journal.snapshot(store, room.guest, archives.import_archive(store, room.guest, data)).bugs
