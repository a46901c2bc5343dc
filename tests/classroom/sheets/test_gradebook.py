import contextlib
import csv
import html
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playtest_engine.errors import LabError
from playtest_lab.classroom.sheets.gradebook import Grade, fill_gradebook, inspect_gradebook
from playtest_lab.classroom.sheets.roster import Student
from tests.classroom.sheets import samples
from tests.classroom.sheets.samples import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE, SEEDED

INES = Student("Inés Núñez", "00120", "inunez@example.edu")
TOM = Student("Tom Vale, Jr.", "00345", "tvale@example.edu")


def fill(text, grades, *column, **options):
    return fill_gradebook(text.encode(), grades, *column, **options)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("text", "system", "out_of", "before", "after"),
    [
        (CANVAS, "Canvas", 20, "inunez,A,", "inunez,A,8.5"),
        (MOODLE, "Moodle", 10, "inunez@example.edu,", "inunez@example.edu,8.5"),
        (BLACKBOARD, "Blackboard", 10, '"00120"\t""', '"00120"\t"8.5"'),
        (BRIGHTSPACE, "Brightspace", 10, "Inés,", "Inés,8.5"),
    ],
)
def test_only_the_grade_changes(text, system, out_of, before, after, encoding):
    book = inspect_gradebook(text.encode(encoding))
    assert (book.system, book.columns[0].out_of) == (system, out_of)
    filled = fill_gradebook(text.encode(encoding), [Grade(INES, 8.5)], book.columns[0].index)
    assert filled.data == text.replace(before, after).encode(encoding)
    assert (filled.filled, [s.name for s in filled.ungraded]) == (1, [TOM.name])
    assert ["encoding" in warning for warning in filled.warnings] == [True] * (encoding == "cp1252")


def test_titles_that_canvas_drops_are_warned_of():
    assert [bool(column.warning) for column in inspect_gradebook(CANVAS.encode()).columns] == [False, True]
    assert "silently drop" in fill(CANVAS, [], "Final Score essay (72)").warnings[0]
    assert "silently drop" in fill(CANVAS, [], new_title="Lab Final Grade").warnings[0]


def test_a_new_canvas_column_comes_before_the_totals_with_its_points():
    text = CANVAS.replace("Final Score essay", "Essay")
    rows = csv.reader(io.StringIO(fill(text, [Grade(INES, 7)], new_title="Lab 2", out_of=8).data.decode()))
    assert [row[7] for row in rows] == ["Lab 2", "", "8", "7", "", ""]


def test_a_new_brightspace_column_comes_before_the_end_of_line():
    lines = fill(BRIGHTSPACE, [Grade(INES, 7)], new_title="Lab 2").data.decode().splitlines()
    assert lines[0].endswith(",Lab 2 Points Grade,End-of-Line Indicator")
    assert lines[1:] == ["#00120,#inunez,Núñez,Inés,,7,#", '#00345,#tvale,"Vale, Jr.",Tom,,,#']


@pytest.mark.parametrize(("text", "column"), [(CANVAS, 5), (MOODLE, None)])
def test_excused_and_locked_grades_stay(text, column):
    filled = fill(text, [Grade(TOM, 9)], column)
    assert (filled.data, filled.filled) == (text.encode(), 0)
    assert TOM.name in filled.warnings[0]


def test_scaling_replacing_and_overflowing_are_reported():
    filled = fill(BLACKBOARD, [Grade(TOM, 110)], out_of=100)
    assert b'"00345"\t"11"' in filled.data
    assert [warning.split()[0] for warning in filled.warnings] == ["Grades", "An", "Outside"]


def test_a_semicolon_file_gets_a_decimal_comma():
    assert fill("Name;ID;Lab\nInés;120;", [Grade(INES, 8.5)]).data.decode().endswith("Inés;120;8,5")


def test_nobody_gets_a_namesakes_grade():
    text = "Name,Student ID,Lab\nAl Wu,1,\nAl Wu,2,\nBo Li,3,\nCy Oh,4,\n"
    students = [Student("Al Wu"), Student("Al Wu", "2"), Student("Bo Li", "9"), Student("CY OH")]
    filled = fill(text, [Grade(student, n) for n, student in enumerate(students, 5)])
    assert filled.data == b"Name,Student ID,Lab\nAl Wu,1,\nAl Wu,2,6\nBo Li,3,\nCy Oh,4,8\n"
    assert filled.unmatched == [students[0], students[2]]


def test_a_username_that_serves_as_the_id_is_matched():
    assert b'"00120"\t"6"' in fill(BLACKBOARD, [Grade(Student("Ines", "inunez"), 6)]).data


def test_comments_stay_text_in_the_files_own_encoding():
    filled = fill_gradebook(MOODLE.encode("cp1252"), [Grade(INES, 1, "=1+1 <b>\n雨")])
    assert b",Yes,'=1+1 &lt;b&gt;<br>&#38632;\n" in filled.data


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (CANVAS, {"column": "SIS User ID"}, "does not take grades"),
        (CANVAS, {"column": "Final Score"}, "does not take grades"),
        (CANVAS, {}, "2 grade columns"),
        (MOODLE, {"new_title": "Lab"}, "one assignment"),
        (BRIGHTSPACE, {"new_title": "Lab 1"}, "does not have yet"),
        (BRIGHTSPACE, {"out_of": 0}, "above zero"),
        ("Ana\nBo", {}, "no gradebook"),
    ],
)
def test_refusals_name_the_cause(text, options, cause):
    with pytest.raises(LabError, match=cause):
        fill(text, [Grade(INES, 1)], **options)


@SEEDED
@given(st.text('a",;\n\r<&雨').map("a{}a".format))
def test_any_comment_changes_only_its_own_cell(comment):
    before = list(csv.reader(io.StringIO(MOODLE)))
    after = list(csv.reader(io.StringIO(fill(MOODLE, [Grade(INES, 2, comment)]).data.decode())))
    assert html.unescape(after[1][6].replace("<br>", "\n")).splitlines() == comment.splitlines()
    before[1][3], before[1][6] = "2", after[1][6]
    assert after == before


@SEEDED
@given(samples.damaged([text.encode() for text in samples.GRADEBOOKS]))
def test_a_damaged_file_is_refused_or_keeps_its_students(data):
    filled = None
    with contextlib.suppress(LabError):
        columns = inspect_gradebook(data).columns
        filled = fill_gradebook(data, [Grade(INES, 2), Grade(TOM, 3)], columns[0].index if columns else None)
    # A warning means an unknown system or a guessed encoding, whose reading may change with any cell.
    if filled and not inspect_gradebook(data).warnings:
        assert inspect_gradebook(filled.data).students == inspect_gradebook(data).students


@pytest.mark.parametrize("text", samples.GRADEBOOKS)
def test_the_case_of_titles_does_not_matter(text):
    found, original = (inspect_gradebook(form.encode()).columns for form in (text.upper(), text))
    assert [(c.index, c.out_of) for c in found] == [(c.index, c.out_of) for c in original]
