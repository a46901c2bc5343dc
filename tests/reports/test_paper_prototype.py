"""A report from a stored journal, for a game that exists only on paper."""

import pytest

from playtest_lab.classroom import archives, outlines
from playtest_lab.classroom.access import Refused
from playtest_lab.reports import FORMATS, group_report, model, render
from tests.reports.samples import paper_journal


def test_a_paper_game_gets_its_charts_photo_and_gaps(store, room):
    report = group_report(store, room.assistant, paper_journal(store, room))
    assert report.tallies[2:] == [("7", "playtests"), ("1", "open bug"), ("2", "things to do")]
    gaps = {block.label for block in report.blocks() if isinstance(block, model.Gap)}
    assert gaps == {"Unpatched", "Unlisted change"}
    drawn = [(figure.chart.id, figure.chart.kind) for figure in report.figures()]
    assert drawn == [("length", "dots"), ("winners", "dots"), ("survey-dots", "dots")]
    kinds = {block.kind for block in report.blocks()}
    assert "photo" in kinds
    assert not kinds & {"command", "rerun"}
    assert [render(report, format).warnings for format in FORMATS] == [()] * 4


def test_an_archive_carries_the_groups_prose_and_choices(store, room):
    journal_id = paper_journal(store, room)
    outlines.set_shown(store, room.ana, journal_id, "rules", False)
    with pytest.raises(Refused):
        group_report(store, room.cy, journal_id)
    imported = archives.import_archive(store, room.cy, archives.export_archive(store, room.ana, journal_id))
    expected = outlines.Outline(hidden=["rules"], prose={"introduction": "We wanted a calm game."})
    assert outlines.get_outline(store, room.cy, imported) == expected
