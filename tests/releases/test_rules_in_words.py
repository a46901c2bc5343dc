"""Results that release 1.0 stored for a version with a rule in words. `rules-in-words/` is sample data."""

import lzma
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import select

from playtest_engine.errors import LabError
from playtest_engine.experiments.qualifiers import MARK, SAME_RULES
from playtest_lab.classroom import archives, experiments, journal, outlines
from playtest_lab.classroom.migrations.first_release_results import corrected
from playtest_lab.classroom.schema.teaching import TargetResult
from playtest_lab.classroom.store import DATABASE_FILE, Store
from playtest_lab.reports import build_report, model
from playtest_lab.reports.evidence import EARLIER_RELEASE
from playtest_lab.reports.formats import notebook
from tests.releases.record import person

DATA = Path(__file__).with_name("rules-in-words")
SAID = "Bots played without this rule in words: “Seat 1 skips their first draw”."


@pytest.fixture
def old(tmp_path):
    folder = tmp_path / "old"
    folder.mkdir()
    (folder / DATABASE_FILE).write_bytes(lzma.decompress((DATA / "database.sqlite.xz").read_bytes()))
    with closing(Store.open(folder)) as store:
        ana = person(store, "Ana")
        yield store, ana, journal.snapshot(store, ana, journal.list_journals(store, ana)[0].id)
    experiments.shut_down()


def check(shown):
    alike, three, diagnosis, search = shown.experiments
    assert alike.exhibit.headline == f"{SAID} {SAME_RULES}"
    assert f"{MARK}” against" in alike.exhibit.title and not alike.exhibit.title.endswith(MARK)
    assert "too small to matter" not in str(alike.exhibit.grids) and "too-small" not in str(alike.summary)
    assert three.exhibit.headline.startswith(SAID) and SAME_RULES in three.exhibit.headline
    assert "Games end 5.63 rounds sooner" in three.exhibit.headline
    assert diagnosis.exhibit.headline.startswith(SAID) and diagnosis.summary["played_without"] == SAID
    assert SAID not in search.exhibit.headline and "not checked for new problems" in search.exhibit.headline


def test_the_database_is_corrected_and_its_games_still_open(old):
    store, ana, shown = old
    check(shown)
    assert experiments.simulated_replay(store, ana, shown.experiments[0].id, 1, 0).over
    with pytest.raises(LabError, match="run it again"):
        experiments.adopt_suggestion(store, ana, shown.experiments[3].id, 0, "Shorter.")
    with store.reading() as db:
        assert sorted(db.scalars(select(TargetResult.version))) == [
            "v1 initial",
            f"v3 Hand size: 12 → 5{MARK}",
        ]


def test_the_archive_is_corrected(store, room):
    journal_id = archives.import_archive(store, room.ana, (DATA / "journal.zip").read_bytes())
    check(journal.snapshot(store, room.ana, journal_id))


def test_its_report_names_the_earlier_release_and_takes_no_bots_for_people(old):
    report = build_report(old[2], outlines.Outline())
    texts = [block.text for block in report.blocks() if isinstance(block, model.Paragraph)]
    assert texts.count(EARLIER_RELEASE) == 4
    assert not any("Clopper" in text for text in texts)


def test_what_its_notebook_reruns_gives_the_reported_figures(old):
    report = build_report(old[2], outlines.Outline())
    reruns = [block for block in report.blocks() if isinstance(block, model.Rerun)]
    assert len(reruns) == 2
    cells = {}
    exec(notebook._SET_UP, cells)
    for rerun in reruns:
        cells["check"](eval(rerun.python, cells), rerun.summary)


def test_a_result_from_too_few_games_says_so():
    request = {"kind": "simulate", "games": 2, "variants": [{"label": "v1", "settings": {}}]}
    stored = {"request": request, "summary": {"games": 2}, "exhibit": {"headline": "Games last 2,245 turns."}}
    few = "Too few games to trust: this is from 2 games; play at least 20."
    mended = corrected(stored, [[]])
    assert mended["exhibit"]["headline"] == f"{few} Games last 2,245 turns."
    assert mended["summary"] == {"games": 2, "too_few_games": few}
