import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playtest_engine.errors import LabError
from playtest_lab.classroom.sheets.roster import read_roster, roster_layout
from tests.classroom.sheets.samples import (
    BLACKBOARD,
    BRIGHTSPACE,
    CANVAS,
    GRADEBOOKS,
    MOODLE,
    SEEDED,
    damaged,
)


def read(data, *corrections, **options):
    students = read_roster(data, *corrections, **options).students
    return ["|".join(filter(None, (s.name, s.id, s.email, s.group))) for s in students]


@pytest.mark.parametrize("text", [CANVAS, "Name,Points\nAna Li,3\nBo Wu,4\nTotal,7\n"])
def test_rows_that_are_nobody_are_skipped_wherever_the_names_stand(text):
    mirrored = io.StringIO()
    csv.writer(mirrored).writerows(row[::-1] for row in csv.reader(io.StringIO(text)))
    assert read(mirrored.getvalue()) == read(text) and len(read(text)) == 2


@pytest.mark.parametrize("text", [CANVAS, BLACKBOARD, BRIGHTSPACE])
def test_gradebooks_give_names_and_student_numbers(text):
    assert read(text) == ["Inés Núñez|00120", "Tom Vale, Jr.|00345"]


def test_moodles_identifier_is_not_a_student_number():
    assert read(MOODLE) == ["Inés Núñez|inunez@example.edu", "Tom Vale, Jr.|tvale@example.edu"]


def test_skipped_rows_are_named():
    assert [(row.row, row.text[:13]) for row in read_roster(CANVAS).skipped] == [
        (2, "Manual Postin"),
        (3, "Points Possib"),
        (6, "Student, Test"),
    ]


@pytest.mark.parametrize(
    ("text", "students"),
    [
        (
            'name,canvas_user_id,user_id,login_id,sections,group_name\n"Li, Ana",9,012,Ana@x.edu,S1,Red',
            ["Ana Li|012|ana@x.edu|Red"],
        ),
        (
            "Last Name,First Name,Email Address,Lab\nDate,,,1 May\nPoints,,,10\nLi,Ana,a@x.edu,",
            ["Ana Li|a@x.edu"],
        ),
        (
            "Timestamp,Username,What is your full name?,Which team are you in?\n"
            "1,a@x.edu,ana,Red\n2,b@x.edu,Ben,Red\n3,a@x.edu,Ana Li,Blue",
            ["Ben|b@x.edu|Red", "Ana Li|a@x.edu|Blue"],
        ),
        ("Name;Vorname;Matrikelnummer\nLi;Ana;12", ["Ana Li|12"]),
        ("Name,Role,Status\nAna,Student,\nBo,Teacher,\nCy,Student,Dropped", ["Ana"]),
        ("Name,ID\nAna,1\nName,ID\nAna,1\nTotal,1\nPrinted 1 May 2026", ["Ana|1"]),
        ("Course:,Games\nName:,Dr Who\nName,Grade\nAna,1", ["Ana"]),
        ("Name\nLi, Ana\nTom Vale, Jr.", ["Ana Li", "Tom Vale, Jr."]),
        ("Li, Ana\nVale, Tom, Jr.", ["Ana Li", "Tom Vale, Jr."]),
        ("Students:\n1. Ana Li\n2) Bo Wu\n- Cy Oh", ["Ana Li", "Bo Wu", "Cy Oh"]),
        ("Ana Li, Bo Wu, Cy Oh", ["Ana Li", "Bo Wu", "Cy Oh"]),
        ('"Li, Ana" <A@x.edu>; Bo Wu <b@x.edu>', ["Ana Li|a@x.edu", "Bo Wu|b@x.edu"]),
        ('"Li, Ana" <a@x.edu>\nBo Wu, b@x.edu\nCy', ["Ana Li|a@x.edu", "Bo Wu|b@x.edu", "Cy"]),
        ("a@x.edu, b@x.edu\nc@x.edu", [f"{c}@x.edu|{c}@x.edu" for c in "abc"]),
        ("Ana Li\t00120\ta@x.edu\tTeam 1", ["Ana Li|00120|a@x.edu|Team 1"]),
        ("Ana Li,Team 1\nBo Wu,Team 2", ["Ana Li|Team 1", "Bo Wu|Team 2"]),
        ("Nimi,Sähköposti\nAna Li,a@x.edu\nBo Wu,b@x.edu", ["Ana Li|a@x.edu", "Bo Wu|b@x.edu"]),
        ("Team 1:\nAna Li\n\nTeam 2\nBo Wu", ["Ana Li|Team 1", "Bo Wu|Team 2"]),
        ("GAME 210 autumn\nAna Li\nBo Wu", ["Ana Li", "Bo Wu"]),
        ("Ana Li 00120\nWu, Bo (00345)", ["Ana Li|00120", "Bo Wu|00345"]),
        ("1. Ana\n2.", ["Ana"]),
        ("Student 1\nStudent 2", ["Student 1", "Student 2"]),
        ("Ana,Li,a@x.edu\nBo,Wu,b@x.edu", ["Ana Li|a@x.edu", "Bo Wu|b@x.edu"]),
        ("Name,Advisor email\nAna,z@x.edu\nBo,z@x.edu", ["Ana", "Bo"]),
        ("Name,ID\nNa,1\nNull,2\nTest Student,3\nSum,4004", ["Na|1", "Null|2", "Test Student|3", "Sum|4004"]),
        ("First name,Last name\nAna,Sum\nMean,Sok", ["Ana Sum", "Mean Sok"]),
    ],
)
def test_lists_as_people_have_them(text, students):
    assert read(text) == students


def test_columns_can_be_corrected():
    assert read(BLACKBOARD, {"id": "username", "name": 1})[0] == "Inés|inunez"
    assert read("Name,Team\nAna,Red", {"group": None}) == ["Ana"]
    assert read("Wer,Was\nAna,Red", {"name": 0, "group": 1}, header_row=1) == ["Ana|Red"]


def test_the_header_is_offered_even_when_the_rows_are_refused():
    layout = roster_layout("Name,ID\nAna,1\nBo,1")
    assert (layout.columns, layout.samples(0)) == ({"name": 0, "id": 1}, ["Ana", "Bo"])


def test_among_several_groups_the_smallest_is_the_team_unless_chosen():
    text = 'Name,Groups\nA,"All, Mon, Red"\nB,"All, Mon, Blue"\nC,All'
    assert read(text) == ["A|Red", "B|Blue", "C"]
    assert read(text, teams=["Mon"]) == ["A|Mon", "B|Mon", "C"]
    assert read_roster(text).group_choices == ("All", "Blue", "Mon", "Red")


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Ana Li\nAna Li", "2 students are called Ana Li"),
        ("Name,ID\nAna,123456\nBo,731", "leading zeros"),
        ("Name,Email\nAna,ana at x\nBo,b@x.edu", "Line 2: “ana at x” is not an address"),
    ],
)
def test_doubts_are_warnings(text, warning):
    assert warning in " ".join(read_roster(text).warnings)


@pytest.mark.parametrize(
    ("text", "columns", "cause"),
    [
        ("Name,ID,Email\nA,7,a@x.edu\nA,7,b@x.edu", None, "7 is on lines 2 and 3, but the emails differ"),
        ("Name;Student ID\nA;5,5E+05\nB;5,5E+05", None, "Student ID.*5,5E.05.*export again"),
        ("Name,Email\nLi, Ana,a@x.edu", None, "Line 2 has more cells"),
        ('Name,ID\n"Ana,1\nBo",2', None, "stray quotation mark"),
        ("Name,ID\n", None, "no students"),
        ("Name\n" + "a" * 201, None, "200 characters"),
        ("First,Last\n" + "a" * 150 + "," + "b" * 150, None, "200 characters"),
        ("Name\nAna", {"id": 4}, "no column 5"),
        ("Name\nAna", {"shoe": 0}, "shoe"),
    ],
)
def test_refusals_name_the_cause(text, columns, cause):
    with pytest.raises(LabError, match=cause):
        read_roster(text, columns)


@SEEDED
@given(
    st.lists(st.text("aéñŁ雨'-", min_size=1, max_size=8).map("A{}".format), min_size=1, max_size=6),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.permutations([0, 1, 2]),
)
def test_what_is_written_is_read_back(names, delimiter, encoding, order):
    rows = [[name, f"00{n}", f"s{n}@example.edu"] for n, name in enumerate(names)]
    out = io.StringIO()
    table = [["Name", "Student ID", "Email"], *rows]
    csv.writer(out, delimiter=delimiter).writerows([row[n] for n in order] for row in table)
    assert read(out.getvalue().encode(encoding)) == ["|".join(row) for row in rows]


@SEEDED
@given(st.binary() | st.text() | st.text('a1@.,;\t"<>\n ') | damaged([text.encode() for text in GRADEBOOKS]))
def test_anything_gives_students_or_one_sentence(data):
    try:
        students = read_roster(data).students
    except LabError as error:
        assert "\n" not in str(error)
    else:
        assert students and all(0 < len(student.name) <= 200 for student in students)
