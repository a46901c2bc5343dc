import csv
import io
import zipfile

import pytest

from playtest_engine.errors import LabError
from playtest_lab.classroom import journal, membership, teaching
from playtest_lab.classroom.access import Refused
from playtest_lab.classroom.data_admin import erasure, export
from playtest_lab.classroom.sheets.gradebook import fill_gradebook
from playtest_lab.classroom.sheets.students import Student
from playtest_lab.classroom.sheets.writer import csv_bytes
from playtest_lab.reports.hand_ins import hand_in_report, handed_in_report, reports_zip
from tests.labs import LAB, hand_in, moved

MARKS = {"bugs": (5, "Clear."), "patches": (3, "")}


def grade(store, room, assigned, marks=MARKS, **more):
    teaching.save_grade(store, room.assistant, assigned, room.ana.group_id, marks, **more)


def points(store, room, assigned):
    sheet = teaching.grade_sheet(store, room.instructor, assigned)
    return {each.student.name: each.points for each in sheet.for_gradebook()}


def test_a_hand_in_is_frozen_and_every_copy_is_kept(store, room, assigned):
    with pytest.raises(LabError, match="nothing to hand in"):
        hand_in_report(store, room.ana, assigned)
    version = journal.version_for(store, room.ana, "seven-up")
    journal.log_bug(store, room.ana, version.id, "The first bug.")
    teaching.answer(store, room.ben, assigned, "why", "Our answer.")
    teaching.reflect(store, room.ana, assigned, "A private thought.")
    first = hand_in_report(store, room.ana, assigned)
    assert hand_in_report(store, room.ben, assigned) == first
    journal.log_bug(store, room.ben, version.id, "The second bug.")
    second = hand_in_report(store, room.ben, assigned)
    assert teaching.my_receipts(store, room.ana, assigned) == [second, first] and first.code != second.code
    journal.delete_journal(store, room.ana, version.journal_id)
    then, later = (repr(handed_in_report(store, room.assistant, each.id)) for each in (first, second))
    assert "The first bug." in then and "Our answer." in then and "second bug" not in then
    assert "The second bug." in later and "private thought" not in later
    assert teaching.my_reflection(store, room.ben, assigned) is None
    ana, ben = teaching.grade_sheet(store, room.assistant, assigned).groups[0].students
    assert (ana.reflection.text, ben.reflection, ben.contributions["bugs"]) == ("A private thought.", None, 1)


def test_grades_are_hidden_until_released_and_then_private(store, room, assigned):
    hand_in(store, room.ana, assigned)
    grade(store, room, assigned, adjustments={room.ben.person_id: (-2.5, "Absent.")})
    assert teaching.my_grade(store, room.ana, assigned) is None
    teaching.release_grades(store, room.instructor, assigned)
    hers, his = (teaching.my_grade(store, each, assigned) for each in (room.ana, room.ben))
    assert (hers.points, his.points, teaching.my_grade(store, room.cy, assigned)) == (8, 5.5, None)
    assert "Absent" in his.feedback() and "Absent" not in repr(hers)
    assert points(store, room, assigned) == {"Ana": 8, "Ben": 5.5, "Cy": None}


def test_a_half_marked_rubric_is_no_grade_and_a_zero_is_one(store, room, assigned):
    teaching.release_grades(store, room.instructor, assigned)
    grade(store, room, assigned, {"bugs": (5, "")})
    assert teaching.my_grade(store, room.ana, assigned) is points(store, room, assigned)["Ana"] is None
    with pytest.raises(LabError, match="Someone else"):
        grade(store, room, assigned)
    grade(store, room, assigned, {"bugs": (0, ""), "patches": (0, "")}, seen=1)
    assert teaching.my_grade(store, room.ana, assigned).points == points(store, room, assigned)["Ana"] == 0


@pytest.mark.parametrize("mark", [-1, 6.5, float("nan")])
def test_a_mark_outside_the_rubric_is_refused(store, room, assigned, mark):
    with pytest.raises(LabError, match="from 0 to 6"):
        grade(store, room, assigned, {"bugs": (mark, "")})


def test_a_grade_follows_who_handed_in_and_not_later_moves(store, room, assigned):
    receipt = hand_in(store, room.ana, assigned)
    grade(store, room, assigned)
    teaching.release_grades(store, room.instructor, assigned)
    ben, cy = moved(store, room, room.ben, room.cy.group_id), moved(store, room, room.cy, room.ana.group_id)
    assert points(store, room, assigned) == {"Ana": 8, "Ben": 8, "Cy": None}
    assert teaching.my_grade(store, ben, assigned).points == 8 and not teaching.my_grade(store, cy, assigned)
    later = hand_in(store, room.ana, assigned, b"without Ben")
    assert teaching.my_receipts(store, ben, assigned) == [receipt]
    with pytest.raises(Refused):
        teaching.frozen_report(store, ben, later.id)


def test_staff_can_count_in_a_late_joiner(store, room, assigned):
    hand_in(store, room.ana, assigned)
    grade(store, room, assigned)
    moved(store, room, room.cy, room.ana.group_id)
    teaching.count_in(store, room.assistant, assigned, room.cy.person_id)
    assert points(store, room, assigned)["Cy"] == 8


def test_a_stragglers_hand_in_leaves_a_new_teammates_grade_alone(store, room, assigned):
    hand_in(store, room.ana, assigned)
    grade(store, room, assigned)
    moved(store, room, room.ben, room.cy.group_id)
    hand_in(store, room.cy, assigned)
    assert points(store, room, assigned) == {"Ana": 8, "Ben": 8, "Cy": None}
    assert teaching.grade_sheet(store, room.assistant, assigned).groups[1].newcomers == {
        room.ben.person_id: "Ben"
    }
    teaching.count_in(store, room.assistant, assigned, room.ben.person_id)
    assert points(store, room, assigned) == {"Ana": 8, "Ben": None, "Cy": None}


def test_a_grade_survives_a_change_of_rubric(store, room, assigned):
    grade(store, room, assigned)
    teaching.save_lab(store, room.instructor, assigned, LAB.replace("points: 4", "points: 14"), 1)
    sheet = teaching.grade_sheet(store, room.instructor, assigned)
    assert sheet.groups[0].grade.points == 8 and not sheet.groups[0].grade.fits(sheet.assignment.lab)
    assert points(store, room, assigned)["Ana"] == 16


def test_grades_reach_a_gradebook_and_typed_text_stays_text(store, room, assigned):
    membership.import_roster(store, room.instructor, room.class_id, [Student("Ana", "17", "ana@example.edu")])
    membership.rename_group(store, room.ana, room.ana.group_id, "=1+1")
    grade(store, room, assigned)
    sheet = teaching.grade_sheet(store, room.instructor, assigned)
    book = b"OrgDefinedId,Lab Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator\r\n#17,,#\r\n"
    assert b"#17,16,#" in fill_gradebook(book, sheet.for_gradebook(), out_of=10).data
    row = next(csv.DictReader(io.StringIO(csv_bytes(*sheet.table()).decode("utf-8-sig"))))
    assert (row["ID"], row["Group"], float(row["Points"]), float(row["Bugs"])) == ("17", "'=1+1", 8, 5)


def test_the_zip_has_each_last_report_and_lists_who_is_missing(store, room, assigned):
    membership.rename_group(store, room.ana, room.ana.group_id, "../Foxes")
    for text in ("Early.", "Early. Final."):
        teaching.answer(store, room.ana, assigned, "why", text)
        receipt = hand_in_report(store, room.ana, assigned)
    archive = zipfile.ZipFile(io.BytesIO(reports_zip(store, room.assistant, assigned, "html")))
    report, listing = archive.namelist()
    assert "/" not in report and b"Early. Final." in archive.read(report)
    assert receipt.code.encode() in archive.read(listing) and b"Nothing was handed in" in archive.read(
        listing
    )


def test_a_students_export_and_erasure_keep_to_what_is_theirs(store, room, assigned):
    hand_in(store, room.ana, assigned)
    for student in (room.ana, room.ben):
        teaching.reflect(store, student, assigned, f"{student.name} reflects.")
    grade(store, room, assigned, comment="Unreleased.")
    archive = zipfile.ZipFile(io.BytesIO(export.export_student(store, room.instructor, room.ana.person_id)))
    held = b"".join(archive.read(name) for name in archive.namelist())
    assert b"Ana reflects." in held
    assert not any(text in held for text in (b"Ben reflects.", b"Unreleased.", b"The secret"))
    erasure.erase_student(store, room.instructor, room.ana.person_id, "Ana")
    assert teaching.my_receipts(store, room.ben, assigned)[0].by == "a former member"
    assert points(store, room, assigned) == {"Ben": 8, "Cy": None}


def exported(store, room, assigned):
    header, rows = teaching.grade_sheet(store, room.instructor, assigned).table()
    return {row[0]: dict(zip(header, row, strict=True)) for row in rows}


def test_a_refusal_names_every_number_that_is_out_of_range(store, room, assigned):
    with pytest.raises(LabError) as refusal:
        grade(
            store,
            room,
            assigned,
            {"bugs": (7, ""), "patches": (-1, "")},
            adjustments={room.ben.person_id: (11, "")},
        )
    assert str(refusal.value) == (
        "The mark for 'Bugs' must be from 0 to 6, not 7. The mark for 'Patches' must be from 0 to 4, not -1. "
        "The adjustment for Ben must be from -10 to 10, not 11. Nothing was saved."
    )


def test_exports_say_what_was_marked_on_an_earlier_rubric(store, room, assigned):
    grade(store, room, assigned, adjustments={room.ben.person_id: (-1, "")})
    columns = ("Points", "Out of", "Bugs", "Patches", "Adjustment", "Note")
    assert [exported(store, room, assigned)["Ben"][each] for each in columns] == [7, 10, 5, 3, -1, None]
    teaching.save_lab(store, room.instructor, assigned, LAB.replace("points: 4", "points: 14"), 1)
    ben, note = (
        exported(store, room, assigned)["Ben"],
        "Graded on an earlier rubric: 7 of 10, scaled to 14 of 20.",
    )
    assert [ben[each] for each in columns] == [14, 20, "was 5 of 6", "was 3 of 4", "was -1", note]
    assert teaching.grade_sheet(store, room.instructor, assigned).for_gradebook()[1].feedback.endswith(note)


def test_exports_flag_a_copy_handed_in_after_grading_until_it_is_graded(store, room, assigned):
    hand_in(store, room.ana, assigned)
    grade(store, room, assigned, hand_in_number=1)
    hand_in(store, room.ben, assigned, b"a better report")
    ana = exported(store, room, assigned)["Ana"]
    assert ana["Note"] == "Copy 2 was handed in after grading; the marks are for copy 1."
    assert ana["Feedback"].endswith(ana["Note"])
    grade(store, room, assigned, hand_in_number=2, seen=1)
    assert exported(store, room, assigned)["Ana"]["Note"] is None


@pytest.mark.parametrize(
    ("adjustment", "given", "note"),
    [
        (2, 10, None),
        (-8, 0, None),
        (3, 11, "8 adjusted by +3 makes 11, which is above the total of 10."),
        (-9, 0, "8 adjusted by -9 makes -1, which is below zero, so the grade is 0."),
    ],
)
def test_an_adjustment_past_either_end_is_noted(store, room, assigned, adjustment, given, note):
    grade(store, room, assigned, adjustments={room.ben.person_id: (adjustment, "")})
    ben = exported(store, room, assigned)["Ben"]
    assert (ben["Points"], ben["Note"]) == (given, note)
