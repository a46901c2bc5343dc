"""A paper journal from release 1.0 gains pieces and sentences, and keeps its history."""

import lzma
from contextlib import closing
from pathlib import Path

from playtest_lab import reports
from playtest_lab.classroom import archives, journal, tables, teaching
from playtest_lab.classroom.store import DATABASE_FILE, Store
from tests.releases.record import person

DATABASE = Path(__file__).parent / "1.0.0" / "database.sqlite.xz"
PIECES = "Pieces:\n  A die.\n  Each player has a score, starting at 0.\n"
PLAY = (
    "On your turn:\n  Roll the die.\n  Add the die to your score.\nWhen your score is at least 9, you win.\n"
)


def test_it_goes_to_a_free_table_and_then_to_bots(tmp_path):
    (tmp_path / DATABASE_FILE).write_bytes(lzma.decompress(DATABASE.read_bytes()))
    with closing(Store.open(tmp_path)) as store:
        ada = person(store, "Ada Sample")
        (paper,) = (each for each in journal.list_journals(store, ada) if each.game_id is None)
        before = journal.snapshot(store, ada, paper.id)
        text = journal.open_rulebook_draft(store, ada, before.current.id).text
        free = journal.save_rules(store, ada, before.current.id, text + PIECES)
        assert not free.has_bots and tables.open_table(store, ada, free.id)
        whole = journal.add_patch(store, ada, free.id, {}, "It ends.", text=text + PIECES + PLAY).version
        tables.play_out(store, [ada], whole.id, 1)

        after = journal.snapshot(store, ada, paper.id)
        assert (after.versions[0], after.results) == (before.current, before.results) and after.results
        assert [each.parent_id for each in after.versions] == [None, before.current.id, free.id]
        assert whole.worded_rules == ["1. Take a stick."]
        copy = archives.import_archive(store, ada, archives.export_archive(store, ada, paper.id))
        assert [each.game for each in journal.list_versions(store, ada, copy)] == [
            None,
            free.game,
            whole.game,
        ]
        assert b"Take a stick" in reports.render(reports.group_report(store, ada, paper.id), "html").data


def test_an_assignment_keeps_the_lab_as_it_was_assigned(tmp_path):
    (tmp_path / DATABASE_FILE).write_bytes(lzma.decompress(DATABASE.read_bytes()))
    with closing(Store.open(tmp_path)) as store:
        teacher = person(store, "Sample Instructor")
        labs = [each.lab for each in teaching.list_assignments(store, teacher, *teacher.staff_of)]
    assert len(labs) == 2 and {lab.header.format for lab in labs} == {1}
    assert "Make your own game" not in [lab.title for lab in labs]
    assert "invent" not in [step.id for lab in labs for step in lab.steps]
