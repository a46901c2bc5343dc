"""No grade is written on an unknown scale, or in another student's row."""

import pytest

from playtest_engine.errors import LabError
from playtest_lab.classroom.sheets.gradebook import Grade, fill_gradebook, inspect_gradebook
from playtest_lab.classroom.sheets.students import Student
from tests.classroom.sheets.samples import BLACKBOARD, CANVAS, sample

MIRA = Student("Mira Holt", "00417302", "mholt@example.edu")
GRADES = [Grade(MIRA, 18, "Good"), Grade(Student("Owen Pike", "00098215", "opike@example.edu"), 15)]
MOODLE_EXPORT = b"""\
First name,Last name,ID number,Institution,Email address,Quiz: A (Real),Quiz: A (Feedback),\
Assignment: Lab 1 (Real),Assignment: Lab 1 (Feedback),Course total (Real),Last downloaded from this course
Mira,Holt,00417302,,mholt@example.edu,3.00,,-,,3.00,1790000000
"""


def lines(data, *column, grades=GRADES, **options):
    return fill_gradebook(data, grades, *column, out_of=20, **options).data.decode().splitlines()[1:]


def test_a_worksheet_in_another_language_is_scaled_and_its_locks_hold():
    assert lines(sample("gradebook_moodle_german")) == [
        'Teilnehmer/in4411,"Mira Holt",mholt@example.edu,Abgegeben,90,"100,00",Ja,Good',
        'Teilnehmer/in4412,"Owen Pike",opike@example.edu,Abgegeben,,"100,00",Nein,',
    ]
    french = "Identifiant,Nom complet,Note,Note maximale,Modifiable\nParticipant4,Mira Holt,,10.00,Oui"
    assert lines(french.encode()) == ["Participant4,Mira Holt,9,10.00,Oui"]


@pytest.mark.parametrize(
    ("data", "options"),
    [
        (sample("gradebook_brightspace_no_maximum"), {}),
        (sample("gradebook_brightspace_no_maximum"), {"new_title": "Lab 2"}),
        (MOODLE_EXPORT, {"column": 7}),
        (b"Name,Lab\nMira Holt,", {}),
        (b"Username,Student ID,Lab [Total Pts: 0 Text] |5\nmholt,00417302,", {}),
    ],
)
def test_a_maximum_that_the_file_does_not_give_is_asked_for(data, options):
    with pytest.raises(LabError, match="does not give the maximum"):
        lines(data, **options)
    assert "90" in lines(data, **options, maximum=100)[0].split(",")


def test_moodles_feedback_column_is_that_of_the_same_item():
    assert [column.index for column in inspect_gradebook(MOODLE_EXPORT).columns] == [5, 7]
    assert lines(MOODLE_EXPORT, 7, maximum=100)[0].endswith(",3.00,,90,Good,3.00,1790000000")


@pytest.mark.parametrize("top", ["Lab (out of 10)", "Lab /10", "Lab (10 pts)", "Lab\nPoints,10"])
def test_any_sheet_may_state_its_maximum(top):
    assert lines(f"Name,{top}\nMira Holt,".encode())[-1] == "Mira Holt,9"


def test_a_column_added_by_hand_takes_grades():
    rows = lines(sample("gradebook_canvas_hand_added_column"), "Lab 1")
    assert [row.rpartition(",")[2] for row in rows] == ["10", "9", "7.5"]


def test_a_column_that_does_not_show_points_is_refused():
    with pytest.raises(LabError, match="does not show points"):
        lines(BLACKBOARD.replace("Score]", "Percentage]").encode())


def test_students_whom_canvas_marks_as_not_assigned_are_named():
    data = CANVAS.replace("EX", "N/A").encode()
    filled = fill_gradebook(data, [Grade(Student("Tom", "00345"), 9)], 5)
    assert (filled.data, filled.filled) == (data, 0)
    assert "N/A" in filled.warnings[0] and filled.warnings[0].endswith(": Tom.")


def test_a_vowel_sign_tells_two_students_apart():
    data, mina, mona = sample("gradebook_hindi_names"), Student("मीना शर्मा"), Student("मोना शर्मा")
    filled = fill_gradebook(data, [Grade(mina, 18)])
    assert (filled.data, filled.unmatched, filled.alike) == (data, [mina], [])
    both = data + '"शर्मा, मीना",503,00098216,s3,A,\n'.encode()
    assert [row[-2:] for row in lines(both, grades=[Grade(mina, 18), Grade(mona, 15)])] == ["20", "15", "18"]


@pytest.mark.parametrize(("ours", "theirs"), [("Lê Hùng", "Lê Hưng"), ("Wei Li", "Li Wei")])
def test_nearly_equal_names_match_only_once_confirmed(ours, theirs):
    data, grades = f"Name,Lab\n{theirs},".encode(), [Grade(Student(ours), 7)]
    filled = fill_gradebook(data, grades)
    assert (filled.data, filled.alike) == (data, [(Student(ours), Student(theirs))])
    assert fill_gradebook(data, grades, same=filled.alike).data == data + b"7"


def test_a_chosen_encoding_is_used_and_kept():
    data = "Name,Lab\nŠimon Zoë,".encode("cp1252")
    assert fill_gradebook(data, [Grade(Student("Šimon Zoë"), 7)], encoding="cp1252").data == data + b"7"
