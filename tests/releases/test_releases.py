"""What any release stored opens, whole. The folders beside this file are sample data, from record.py."""

import json
import lzma
from contextlib import closing
from pathlib import Path

import pytest

from playtest_engine.experiments import run_request
from playtest_engine.experiments.request_file import read_request
from playtest_lab.classroom import archives
from playtest_lab.classroom.data_admin.backups import restore_from
from playtest_lab.classroom.store import DATABASE_FILE, Store
from playtest_lab.classroom.teaching.lab_file import lab_text, parse_lab
from tests.releases.record import facts, journal_facts

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def expected(release):
    return json.loads((release / "expected.json").read_text(encoding="utf-8"))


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
    assert expected["rows"].items() <= found["rows"].items()
    for part in ("journals", "hand_ins", "grade"):
        assert found[part] == expected[part]


def test_its_journal_archive_imports_whole(release, expected, store, room):
    journal_id = archives.import_archive(store, room.ana, (release / "journal.zip").read_bytes())
    assert journal_facts(store, room.ana, journal_id) == expected["journals"][expected["archived"]]


def test_its_saved_experiment_runs_and_its_lab_reads(release):
    assert run_request(read_request((release / "experiment.json").read_bytes())).summary()["games"] == 500
    assert len(parse_lab(lab_text((release / "lab.md").read_bytes())).steps) > 5
