"""Erasing a student takes all of that student, and nothing of anyone else."""

import sqlite3
from contextlib import closing

import pytest

from playtest_engine.errors import LabError
from playtest_lab.classroom import archives, journal, membership, migrations, people, tables, teaching
from playtest_lab.classroom.data_admin.backups import restore_from
from playtest_lab.classroom.data_admin.erasure import erase_class, erase_student
from playtest_lab.classroom.database_copy import safety_copy_path
from playtest_lab.classroom.sheets.students import Student
from playtest_lab.classroom.store import Store
from playtest_lab.reports import model
from playtest_lab.reports.hand_ins import hand_in_report, handed_in_report
from tests.labs import LAB, done, set_lab

NAME, FORMER = "Deirdre Quill", "A former member"


def rename(store, room, *students):
    for each in students:
        membership.rename_student(store, room.instructor, each.person_id, NAME)


@pytest.mark.parametrize("at_own_table", [True, False])
def test_teammates_keep_the_steps_that_the_student_did(store, room, at_own_table):
    assigned = set_lab(store, room)
    version = teaching.version_for_step(store, room.ana, assigned, "play")
    theirs = teaching.version_for_step(store, room.cy, assigned, "play")
    players, played = ([room.ana], version) if at_own_table else ([room.cy, room.ana], theirs)
    tables.play_out(store, players, played.id, seed=1)
    for _ in range(2):
        journal.log_bug(store, room.ana, version.id, "Too long.", kind="pacing")
    patch = journal.add_patch(store, room.ana, version.id, {"hand_size": 5}, "Shorter.")
    journal.edit_entry(store, room.ana, patch.entry_id, {"verdict": "keep", "reason": "It is."})
    journal.publish(store, room.ana, version.id)
    journal.publish(store, room.cy, theirs.id)
    journal.add_review(store, room.ana, theirs.id, {"enjoyed": "The pace"})
    teaching.answer(store, room.ana, assigned, "why", "Because.")
    erase_student(store, room.instructor, room.ana.person_id, "Ana")
    assert done(store, room.ben, assigned) == {"play", "bugs", "patch", "review", "why"}


def test_games_that_others_played_on_a_lone_students_rules_stay_theirs(store, room, joining_screen):
    assigned = set_lab(store, room, LAB.replace("do: play", "do: play\nrules: patched"))
    dee = membership.join_class(store, people.Browser(), room.code, NAME).actor
    start = journal.version_for(store, dee, "seven-up")
    journal.add_note(store, dee, start.id, "A private thought.")
    patched = journal.add_patch(store, dee, start.id, {"hand_size": 5}, "A private guess.").version
    journal.publish(store, dee, patched.id)
    alone, shared = (
        tables.play_out(store, players, patched.id, seed=1) for players in ([dee], [dee, room.ana, room.cy])
    )
    moment = {"kind": "moment", "table_id": shared, "move": 2}
    journal.log_bug(store, room.ana, patched.id, "Too short.", evidence=[moment])
    assert done(store, room.ben, assigned) == done(store, room.cy, assigned) == {"play"}

    erase_student(store, room.instructor, dee.person_id, NAME)
    assert done(store, room.ben, assigned) == done(store, room.cy, assigned) == {"play"}
    assert teaching.my_standing(store, room.ana, assigned).progress.journal_id is None
    assert tables.table_and_rulebook(store, room.cy, shared)[1] == patched.rulebook
    with pytest.raises(LabError):
        tables.get_table(store, room.instructor, alone)
    [saved] = journal.list_journals(store, room.ana, deleted=True)
    journal.restore_journal(store, room.ana, saved.id)
    found = journal.snapshot(store, room.ana, saved.id)
    assert [bug.happened for bug in found.bugs] == ["Too short."] and len(found.playtests) == 1
    assert "private" not in repr(found) and NAME not in repr(found)
    archives.import_archive(store, room.cy, archives.export_archive(store, room.ana, saved.id))


def signatures(report):
    """Who the report says wrote each bug and note, in order."""
    found = []
    for block in report.blocks():
        if isinstance(block, model.Facts):
            found += [text.split(" · ")[1].split(",")[0] for label, text in block.rows if label == "Found in"]
        if isinstance(block, model.Paragraph) and block.text.startswith("— "):
            found.append(block.text[2:].split(",")[0])
    return found


def rows_of(report, section_id):
    [section] = [each for each in report.sections if each.id == section_id]
    return next(each for each in section.blocks if isinstance(each, model.DataTable)).rows


@pytest.mark.parametrize("erased", [0, 1])
def test_a_namesake_in_the_same_group_keeps_their_name(store, room, erased):
    pair, assigned = [room.ana, room.ben], set_lab(store, room)
    rename(store, room, *pair)
    version = journal.version_for(store, room.ana, "seven-up")
    for players in (pair, [room.ana], [room.ben]):
        tables.play_out(store, players, version.id, seed=len(players))
    for number, author in enumerate([room.ana, room.ben, room.ben]):
        journal.log_bug(store, author, version.id, f"Bug number {number}")
    for number, author in enumerate(pair):
        journal.add_note(store, author, version.id, f"Note number {number}")
    receipt = hand_in_report(store, room.ana, assigned)
    copy = archives.import_archive(
        store, room.cy, archives.export_archive(store, room.ana, version.journal_id)
    )
    erase_student(store, room.instructor, pair[erased].person_id, NAME)

    ana, ben = [FORMER, NAME] if erased == 0 else [NAME, FORMER]
    report = handed_in_report(store, room.instructor, receipt.id)
    assert sorted(report.authors) == [FORMER, NAME]
    assert signatures(report) == [ana, ben, ben, ana, ben]
    assert [sorted(row[3].split(", ")) for row in rows_of(report, "playtests")] == [
        [FORMER, NAME],
        [ana],
        [ben],
    ]
    assert {row[0]: row[1] for row in rows_of(report, "contributions")} == {ana: "1", ben: "2"}
    imported = journal.snapshot(store, room.cy, copy)
    assert [each.author for each in imported.bugs] == [ana, ben, ben]
    assert [each.players for each in imported.playtests[1:]] == [[ana], [ben]]


def test_a_namesake_in_another_group_keeps_theirs_and_the_student_still_goes(store, room):
    assigned = set_lab(store, room)
    rename(store, room, room.ana, room.cy)
    version = journal.version_for(store, room.cy, "seven-up")
    journal.publish(store, room.cy, version.id)
    for author in (room.cy, room.ana):
        journal.log_bug(store, author, version.id, "Too long.")
    receipt = hand_in_report(store, room.cy, assigned)
    erase_student(store, room.instructor, room.ana.person_id, NAME)
    report = handed_in_report(store, room.instructor, receipt.id)
    assert report.authors == [NAME] and signatures(report) == [NAME, f"{FORMER} (Foxes)"]


def test_namesakes_reviews_are_told_apart_and_one_that_both_typed_loses_the_name(store, room):
    assigned, version = set_lab(store, room), journal.version_for(store, room.ana, "seven-up")
    rename(store, room, room.ana, room.ben)
    journal.add_note(store, room.ben, version.id, "Quick")
    for author, text in [(room.ana, "Quick"), (room.ben, "Slow"), (room.ana, "Fun"), (room.ben, "Fun")]:
        journal.review_other_game(store, author, version.id, "Chess", {"enjoyed": text})
    receipt = hand_in_report(store, room.ana, assigned)
    erase_student(store, room.instructor, room.ana.person_id, NAME)
    facts = [
        each
        for each in handed_in_report(store, room.instructor, receipt.id).blocks()
        if isinstance(each, model.Facts)
    ]
    writers = [text.split(",")[0] for each in facts for label, text in each.rows if label == "Written by"]
    assert writers == [FORMER, NAME, FORMER, FORMER]


def automatic_backup(store):
    file = safety_copy_path(store.folder, "before-restore")
    migrations.back_up(store.engine, file)
    return file


def in_backups(store):
    return b"".join(file.read_bytes() for file in (store.folder / "backups").iterdir())


def test_a_student_leaves_the_automatic_backups_which_still_restore(store, room, joining_screen, tmp_path):
    untouched = automatic_backup(store)
    before = untouched.read_bytes()
    membership.import_roster(store, room.instructor, room.class_id, [Student(NAME, "S-4711", group="Foxes")])
    automatic_backup(store)
    browser = people.Browser()
    journal.start_paper_prototype(store, people.arrive(store, browser.token), "Kites", "1. Fly.")
    dee = membership.join_class(store, browser, room.code, identifier="S-4711", bring_work=True).actor
    assigned = set_lab(store, room)
    teaching.reflect(store, dee, assigned, "A private thought.")
    teaching.answer(store, dee, assigned, "why", "Because.")
    hand_in_report(store, dee, assigned)
    latest = automatic_backup(store)
    traces = [NAME.encode(), b"S-4711", b"A private thought."]
    assert all(trace in in_backups(store) for trace in traces)

    assert erase_student(store, room.instructor, dee.person_id, NAME).missed == []
    assert not any(trace in in_backups(store) for trace in traces)
    assert untouched.read_bytes() == before
    restore_from(tmp_path / "restored", None, latest)
    with closing(Store.open(tmp_path / "restored")) as restored:
        assert len(teaching.my_receipts(restored, room.ana, assigned)) == 1


def test_a_class_leaves_the_automatic_backups_and_a_damaged_one_is_named(store, room):
    rename(store, room, room.ana)
    file, damaged = automatic_backup(store), safety_copy_path(store.folder, "before-restore")
    damaged.write_bytes(b"SQLite format 3\x00 and no more")
    assert erase_class(store, room.instructor, room.class_id, "Game Design 101").missed == [damaged.name]
    assert NAME.encode() not in in_backups(store)
    with closing(sqlite3.connect(file)) as backup:
        assert backup.execute("SELECT name FROM classes").fetchall() == [("Another class",)]
