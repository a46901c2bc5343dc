import io
import json
import zipfile
from datetime import timedelta

import pytest

from playtest_engine.errors import LabError
from playtest_lab.classroom import archives, journal, membership, outlines, people, teaching
from playtest_lab.classroom.data_admin.erasure import erase_class, erase_idle_guests, erase_student
from playtest_lab.classroom.data_admin.export import export_class, export_student
from playtest_lab.classroom.journal.fields import OwnQuestion
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.people import Person
from playtest_lab.classroom.schema.tables import Talk
from playtest_lab.reports.hand_ins import hand_in_report, handed_in_report
from tests.classroom.scenes import do_work, everything
from tests.conftest import token_for
from tests.journal_scenes import full_journal
from tests.labs import set_lab


def unpack(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    return files, b"".join(data for name, data in files.items() if name.startswith("records/")).decode()


def on_disk(store):
    return b"".join(file.read_bytes() for file in store.folder.iterdir())


def test_a_students_export_has_their_work_and_nobody_elses(store, room):
    work = do_work(store, room.ben, "The foxes' bug")
    do_work(store, room.cy, "The owls' bug")
    with store.writing() as db:
        db.add(
            Talk(
                table_id=work.table_id, number=0, n=0, seat=0, person_id=room.ben.person_id, text="Ben's own"
            )
        )
    membership.renew_my_code(store, room.ana)
    files, records = unpack(export_student(store, room.instructor, room.ana.person_id))
    assert [person["name"] for person in json.loads(files["records/people.json"])] == ["Ana"]
    assert "The foxes' bug" in records
    for private in ("The owls' bug", "Ben's own", '"seed"', "_hash"):
        assert private not in records
    assert "Ben's own" in unpack(export_student(store, room.instructor, room.ben.person_id))[1]


def test_a_students_export_has_their_grade_once_it_is_released(store, room):
    assigned = set_lab(store, room)
    do_work(store, room.ana, "A bug")
    hand_in_report(store, room.ana, assigned)
    marks = {"bugs": (5, ""), "patches": (3, "")}
    teaching.save_grade(store, room.instructor, assigned, room.ana.group_id, marks, "Well argued.", {}, 1, 0)
    assert "Well argued." not in str(unpack(export_student(store, room.instructor, room.ben.person_id)))
    teaching.release_grades(store, room.instructor, assigned)
    files, _ = unpack(export_student(store, room.instructor, room.ben.person_id))
    assert "A small lab,8,10" in files["grades.csv"].decode() and b"Well argued." in files["grades.csv"]


def test_what_a_student_wrote_in_an_earlier_group_is_exported(store, room):
    work = do_work(store, room.ana, "Ana's bug")
    membership.leave_group(store, room.ana)
    journal.log_bug(store, room.ben, work.version_id, "Ben's later bug")
    _, records = unpack(export_student(store, room.instructor, room.ana.person_id))
    assert "Ana's bug" in records and "Ben's later bug" not in records


def test_a_classs_export_holds_that_class_and_journals_that_open(store, room):
    do_work(store, room.ana, "The foxes' bug")
    do_work(store, room.outsider, "The hares' bug")
    membership.rename_student(store, room.instructor, room.cy.person_id, "=1+1")
    files, records = unpack(export_class(store, room.instructor, room.class_id))
    assert "The hares' bug" not in records and '"seed"' not in records
    assert b"'=1+1" in files["students.csv"]
    assert files[json.loads(files["records/photos.json"])[0]["data"]].startswith(b"\xff\xd8")
    (archive,) = [data for name, data in files.items() if name.startswith("journals/")]
    assert archives.read_archive(archive).bugs[0].happened == "The foxes' bug"


def test_a_classs_export_holds_its_grades_and_hand_ins(store, room):
    assigned = set_lab(store, room)
    journal.version_for(store, room.ana, "seven-up")
    receipt = hand_in_report(store, room.ana, assigned)
    files, _ = unpack(export_class(store, room.instructor, room.class_id))
    [grades] = [data for name, data in files.items() if name.startswith("grades/")]
    assert receipt.code.encode() in grades
    assert json.loads(files["files/hand_ins/1-report.json"])["title"] == "7 UP 7 DOWN"


def test_erasing_a_student_leaves_shared_work_and_no_trace_of_them(store, room):
    dee = membership.join_class(store, people.Browser(), room.code, "Deirdre Quill").actor
    membership.move_students(store, room.instructor, [dee.person_id], room.ana.group_id)
    shared = do_work(store, people.actor_by_id(store, dee.person_id), "Written together")
    membership.leave_group(store, dee)
    do_work(store, people.actor_by_id(store, dee.person_id), "Written alone")
    phone = token_for(store, dee)
    with pytest.raises(LabError, match="nothing was erased"):
        erase_student(store, room.instructor, dee.person_id, "Ana")
    erase_student(store, room.instructor, dee.person_id, "deirdre quill")
    assert people.recognise(store, phone) is None
    assert journal.snapshot(store, room.ana, shared.journal_id).bugs[0].happened == "Written together"
    for trace in ("Deirdre", "Written alone"):
        assert trace not in repr(everything(store)) and trace.encode() not in on_disk(store)


def test_erasing_a_class_takes_all_of_it_and_nothing_else(store, room):
    do_work(store, room.outsider, "The hares' bug")
    before = everything(store)
    do_work(store, room.ana, "The foxes' bug")
    erase_class(store, room.instructor, room.class_id, "Game Design 101")
    after = everything(store)
    assert sorted(person["name"] for person in after["people"]) == ["Guest", "Ida", "Otto", "Oz"]
    assert {name for name in after if after[name] != before[name]} == {"classes", "groups", "people", "staff"}
    assert b"The foxes' bug" not in on_disk(store)


def test_only_guests_long_gone_are_cleared_out(store, room):
    recent = people.arrive(store, "token")
    with store.writing() as db:
        for actor in (room.guest, room.ana):
            db.get_one(Person, actor.person_id).last_seen = now() - timedelta(days=31)
    assert erase_idle_guests(store, room.instructor).count == 1
    left = {person["id"] for person in everything(store)["people"]}
    assert room.guest.person_id not in left and {recent.person_id, room.ana.person_id} <= left


def test_reviewers_keep_their_review_of_an_erased_students_game(store, room):
    dee = membership.join_class(store, people.Browser(), room.code, "Deirdre Quill").actor
    kites = journal.start_paper_prototype(store, dee, "Kites", "Her secret rules")
    journal.publish(store, dee, kites.id)
    foxes = journal.version_for(store, room.ana, "seven-up")
    journal.review_other_game(store, room.ana, foxes.id, "Chess", {"enjoyed": "Forks"})
    review = journal.add_review(store, room.ana, kites.id, {"enjoyed": "The wind"})
    journal.edit_entry(store, room.ben, review, {"confused": "Landing"})
    journal.add_review(store, room.cy, kites.id, {"enjoyed": "The tails"})
    erase_student(store, room.instructor, dee.person_id, "Deirdre Quill")

    kept = journal.snapshot(store, room.ana, foxes.journal_id).reviews_written
    assert [(each.subject, each.enjoyed, each.confused, each.author) for each in kept] == [
        ("Chess", "Forks", "", "Ana"),
        ("Kites v1", "The wind", "Landing", "Ana"),
    ]
    assert len(journal.entry_history(store, room.ben, review)) == 2
    (made,) = journal.list_journals(store, room.cy)
    assert journal.snapshot(store, room.cy, made.id).reviews_written[0].enjoyed == "The tails"
    assert archives.read_archive(archives.export_archive(store, room.cy, made.id)).title == made.title
    for trace in ("Deirdre", "Her secret rules"):
        assert trace not in repr(everything(store))


def test_a_name_leaves_hand_ins_and_imports_but_not_typed_text_or_receipts(store, room):
    membership.rename_student(store, room.instructor, room.ana.person_id, "Deirdre Quill")
    membership.rename_student(store, room.instructor, room.ben.person_id, "Deirdre Quillon")
    assigned, scene = set_lab(store, room), full_journal(store, room)
    journal.add_note(store, room.ana, scene.first.id, "Typed: Deirdre Quill, who won.")
    journal.describe_journal(store, room.ana, scene.id, goal="Win")
    outlines.save_passage(store, room.ana, scene.id, "reflections", "We learned.", "")
    receipt = hand_in_report(store, room.ben, assigned)
    archives.import_archive(store, room.cy, archives.export_archive(store, room.ana, scene.id))
    erase_student(store, room.instructor, room.ana.person_id, "Deirdre Quill")

    assert teaching.my_receipts(store, room.ben, assigned) == [receipt]
    report = handed_in_report(store, room.instructor, receipt.id)
    assert report.authors == ["A former member", "Deirdre Quillon"]
    assert "name taken out" in report.sections[0].blocks[0].text
    assert "Typed: Deirdre Quill, who won." in repr(report)
    left = repr(everything(store)).replace("Typed: Deirdre Quill", "").replace("Deirdre Quillon", "")
    assert "Deirdre" not in left


def test_a_lone_students_name_leaves_credits_and_other_groups_hand_ins(store, room):
    assigned = set_lab(store, room)
    dee = membership.join_class(store, people.Browser(), room.code, "Deirdre Quill").actor
    hers = journal.version_for(store, dee, "seven-up")
    journal.publish(store, dee, hers.id)
    ours = journal.branch_from(store, room.ana, hers.id)
    journal.add_review(store, room.ana, hers.id, {"enjoyed": "The pace"})
    journal.publish(store, room.ana, ours.id)
    journal.add_review(store, dee, ours.id, {"enjoyed": "The credit"})
    journal.log_bug(store, dee, ours.id, "Too long")
    journal.set_own_questions(store, room.ana, ours.journal_id, [OwnQuestion(text="Why?", kind="words")])
    journal.answer_paper_survey(store, dee, ours.id, {"fun": 4}, "The end", own_answers={"Why?": "Luck"})
    hand_in_report(store, room.ana, assigned)
    hand_in_report(store, dee, assigned)
    membership.rename_student(store, room.instructor, dee.person_id, "Dee Pen")
    erase_student(store, room.instructor, dee.person_id, "Dee Pen")
    assert journal.snapshot(store, room.ana, ours.journal_id).current.credit.endswith("by A former member.")
    assert "Deirdre" not in repr(everything(store))
