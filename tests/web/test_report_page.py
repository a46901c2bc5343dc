import json

import pytest

from playtest_lab.classroom import journal, outlines
from tests.reports.samples import paper_journal


@pytest.fixture
def version(store, room):
    return journal.version_for(store, room.ana, "seven-up")


def preview(page):
    return json.loads(page.get("bidi_component")[-1].proto.json)


def test_with_no_journal_the_page_says_how_to_start(run_page, room):
    assert "first play a game" in run_page("report", room.cy).info[0].value


def test_unticking_a_section_takes_it_out_for_the_whole_group(run_page, store, room, version):
    anas, bens = run_page("report", room.ana), run_page("report", room.ben)
    assert '<section id="rules">' in preview(anas)
    anas.checkbox("shown-rules").uncheck().run()
    bens.checkbox("shown-versions").uncheck().run()
    assert outlines.get_outline(store, room.ana, version.journal_id).hidden == ["rules", "versions"]
    assert not bens.checkbox("shown-rules").value
    assert '<section id="rules">' not in preview(bens)


def test_loose_ends_and_missing_glyphs_show_before_any_download(run_page, store, room, version):
    journal.log_bug(store, room.ana, version.id, "No font has \U000323ff.")
    page = run_page("report", room.ana)
    assert "323FF" in page.warning[0].value
    assert "1 thing still to do" in page.expander[0].label


def test_a_paper_games_photo_is_in_the_preview(run_page, store, room):
    page = run_page("report", room.ana, journal=paper_journal(store, room))
    assert "data:image/jpeg" in preview(page)


def test_staff_read_without_the_editor_and_others_see_nothing(run_page, room, version):
    page = run_page("report", room.instructor, journal=version.journal_id)
    assert "7 UP 7 DOWN" in preview(page)
    assert not page.checkbox
    page = run_page("report", room.cy, journal=version.journal_id)
    assert "private" in page.error[0].value
    assert not page.get("bidi_component")


def test_the_server_does_not_build_the_preview_and_still_warns_about_fonts(
    store, room, run_page, monkeypatch
):
    version = journal.version_for(store, room.ana, "seven-up")
    journal.log_bug(store, room.ana, version.id, "No font has \U0010fffd this.")
    monkeypatch.setattr("playtest_lab.reports.build.build_report", None)
    page = run_page("report", room.ana)
    assert "shows boxes" in page.warning[0].value
    assert any("No font has" in each.proto.json for each in page.get("bidi_component"))
