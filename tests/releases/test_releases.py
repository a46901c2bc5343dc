"""What any release stored opens, whole. The folders beside this file are sample data, from record.py."""

import json
import lzma
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import select

from playtest_engine.experiments import run_request
from playtest_engine.experiments.request_file import read_request
from playtest_engine.game import PUBLIC
from playtest_engine.game_ref import GameRef
from playtest_engine.recording import frames
from playtest_lab.classroom import archives, experiments, journal
from playtest_lab.classroom.data_admin.backups import restore_from
from playtest_lab.classroom.journal.sentences import comparable
from playtest_lab.classroom.schema.experiments import Experiment
from playtest_lab.classroom.store import DATABASE_FILE, Store
from playtest_lab.classroom.teaching.lab_file import lab_text, parse_lab
from tests.releases.record import facts, journal_facts, person, rulebook_facts, shared_facts

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))
RULEBOOKS = sorted(Path(__file__).parent.glob("*/rulebooks/*.rules"))
REWORDED = {
    "initial": "First prototype",
    "first rules": "First rules",
    "Max turns: 300 → 3": "Stop at turn 3",
    "Max turns: 1000 → 3": "Stop at turn 3",
}
"""How the names that release 1.0 made up for versions are shown now. Names that people gave are kept."""


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def expected(release):
    recorded = json.loads((release / "expected.json").read_text(encoding="utf-8"))
    for each in recorded["journals"].values():
        each["versions"] = [[REWORDED.get(name, name), *rest] for name, *rest in each["versions"]]
    return recorded


def test_the_first_release_is_among_them():
    assert RELEASES[0].name == "1.0.0"


@pytest.mark.parametrize("as_backup", [False, True], ids=["in place", "restored"])
def test_its_database_opens_whole(release, expected, tmp_path, as_backup):
    file = tmp_path / DATABASE_FILE
    file.write_bytes(lzma.decompress((release / "database.sqlite.xz").read_bytes()))
    folder = tmp_path / "restored" if as_backup else tmp_path
    if as_backup:
        restore_from(folder, None, file)
    with closing(Store.open(folder)) as store:
        found = facts(store)
        shared = expected.get("shared", {})
        assert shared_facts(store, shared) == shared
    assert expected["rows"].items() <= found["rows"].items()
    for part in ("journals", "hand_ins", "grade"):
        assert found[part] == expected[part]


def test_its_journal_archives_import_whole(release, expected, store, room):
    for name, original in (expected.get("archives") or {"journal.zip": expected["archived"]}).items():
        journal_id = archives.import_archive(store, room.ana, (release / name).read_bytes())
        assert journal_facts(store, room.ana, journal_id) == expected["journals"][original]


@pytest.mark.parametrize("path", RULEBOOKS, ids=lambda path: f"{path.parents[1].name}-{path.stem}")
def test_its_rulebooks_play_the_same_games(path):
    expected = json.loads((path.parents[1] / "expected.json").read_text(encoding="utf-8"))
    assert rulebook_facts(path) == expected["rulebooks"][path.name]


@pytest.fixture
def opened(release, tmp_path):
    folder = tmp_path / "release"
    folder.mkdir()
    (folder / DATABASE_FILE).write_bytes(lzma.decompress((release / "database.sqlite.xz").read_bytes()))
    with closing(Store.open(folder)) as store:
        yield store
        experiments.shut_down()


def test_its_versions_hold_the_game_of_their_journal(opened, expected):
    teacher = person(opened, "Sample Instructor")
    games = {
        (version.title, version.game and version.game.id)
        for journal_id in expected["journals"]
        for version in journal.list_versions(opened, teacher, journal_id)
    }
    own = {("Pearl Divers", f"own-{journal_id[:12]}") for journal_id in expected.get("shared", ())}
    assert games == own | {
        ("7 UP 7 DOWN", "seven-up"),
        ("Five in Hand", "five-in-hand"),
        ("Color Collector", "color-collector"),
        ("Sample paper game", None),
    }


def test_its_archive_gives_each_version_the_game(release):
    versions = archives.read_archive((release / "journal.zip").read_bytes()).versions
    assert len(versions) > 1 and {each.game for each in versions} == {GameRef("seven-up")}


def test_what_a_later_release_reworded_is_no_part_of_a_patch(release):
    old = archives.read_archive((release / "journal.zip").read_bytes()).versions[0]
    text = journal.rulebook_text(old)
    assert not journal.edited_rules(old, text).differs_from(old)
    before, after = (
        each.splitlines() for each in comparable(old, journal.edited_rules(old, text, {"decks": 2}))
    )
    assert all("deck" in line for line in set(before) ^ set(after)) and before != after


def test_a_patch_that_bots_tested_says_what_happened(release):
    old = archives.read_archive((release / "journal.zip").read_bytes())
    compared = [each.version_ids for each in old.experiments]
    tested = [each for each in old.patches if [each.base_id, each.version_id] in compared]
    assert tested and all(journal.patch_outcome(old, each).happened for each in tested)


def stored_experiments(store):
    teacher = person(store, "Sample Instructor")
    with store.reading() as db:
        ids = db.scalars(select(Experiment.id).order_by(Experiment.created_at).limit(3)).all()
    assert ids
    return teacher, [experiments.get(store, teacher, each) for each in ids]


def test_its_experiments_give_the_stored_results_again(opened):
    def figures(summary):
        return [
            (each["distributions"]["length"], [seat["mean"] for seat in each["win_share"]])
            for each in summary["versions"]
        ]

    for stored in stored_experiments(opened)[1]:
        assert figures(run_request(stored.request).summary()) == figures(stored.summary)


def test_its_experiments_open_games_that_nobody_had_opened(opened):
    teacher, found = stored_experiments(opened)
    for stored in found:
        assert not stored.outdated
        for variant, played in enumerate(stored.summary["versions"]):
            length, _, index = played["distributions"]["length"][0]
            steps = experiments.simulated_game(opened, teacher, stored.id, variant, index).steps
            assert frames(steps, PUBLIC)[-1]["outcome"]["length"] == length


def test_the_first_saved_experiment_gives_the_numbers_that_its_release_did():
    summary = run_request(read_request((RELEASES[0] / "experiment.json").read_bytes())).summary()
    assert (summary["games"], summary["length"]["mean"]) == (500, 7.444)
    assert [seat["mean"] for seat in summary["win_share"]] == [0.236, 0.259, 0.247, 0.258]


def test_its_lab_reads(release):
    assert len(parse_lab(lab_text((release / "lab.md").read_bytes())).steps) > 5
