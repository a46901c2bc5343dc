"""A column is taken when its title and its values agree. Everyone here is invented."""

import pytest

from playtest_engine.errors import LabError
from playtest_lab.classroom.sheets.roster import read_roster, roster_layout
from tests.classroom.sheets.samples import sample

MIRA, OWEN = "Mira Holt|mholt@example.edu", "Owen Pike|opike@example.edu"
NAMES = ["Mira Holt", "Owen Pike", "Lena Voss"]


def read(data, *corrections):
    students = read_roster(data, *corrections).students
    return ["|".join(filter(None, (s.name, s.id, s.email, s.group))) for s in students]


@pytest.mark.parametrize(
    ("name", "students"),
    [
        ("roster_microsoft_forms", [f"{MIRA}|Foxes", f"{OWEN}|Owls"]),
        ("roster_microsoft_forms_open", [MIRA, OWEN]),
        ("roster_long_titles", [f"{name}|0360000{n}" for n, name in enumerate(NAMES, 1)]),
        ("roster_github_classroom", NAMES),
        ("roster_form_spanish", ["Cris Vega|cvega@example.edu|Búhos", "Ana Ruiz|aruiz@example.edu|Búhos"]),
        ("roster_repeat_with_team", [f"{MIRA}|Owls", f"{OWEN}|Owls"]),
        ("roster_team_spellings", [f"{MIRA}|Team 1", f"{OWEN}|Team 1", "Lena Voss|lvoss@example.edu|Team 1"]),
        ("gradebook_moodle_german", [MIRA, OWEN]),
    ],
)
def test_sample_files_are_read_with_no_question(name, students):
    assert read(sample(name)) == students
    assert not roster_layout(sample(name)).questions


@pytest.mark.parametrize(
    ("text", "students"),
    [
        ("Id;Startzeit;Name\n41;14.09.26 9:00;Ana Li\n57;14.09.26 9:05;Bo Wu", ["Ana Li", "Bo Wu"]),
        ("ID,Start time,Name,Student ID\n1,9/14/26 9:00,Ana Li,0077", ["Ana Li|0077"]),
        ("ID,Start,Email,Name,Name2,Email1\n1,9/14/26 9:00,anonymous,,Ana Li,a@x.edu", ["Ana Li|a@x.edu"]),
        ("ID,Start time,Name\n1,9/14/26 9:00,Ana Li\nResponses: 1", ["Ana Li"]),
        ("Respondent ID,Votre nom,Votre prénom,Quelle est votre équipe ?\n1182233,Li,Ana,A", ["Ana Li|A"]),
        ("Roll number,Name\n1,Ana Li\n2,Bo Wu", ["Ana Li|1", "Bo Wu|2"]),
        ("Student,Name\ns1234567,Ana Li\ns7654321,Bo Wu", ["Ana Li|s1234567", "Bo Wu|s7654321"]),
        ("identifier,github_id,name\na@x.edu,9000001,Ana Li", ["Ana Li|a@x.edu"]),
        ("identifier,github_id,name\n00120,9000001,Ana Li", ["Ana Li|00120"]),
        ("Name (Last),Name (First),Name of your team\nLi,Ana,Red", ["Ana Li|Red"]),
        ("Parent name,Name of student,Email (parent)\nZed Li,Ana Li,z@x.edu", ["Ana Li"]),
        ("Course name,Legal first name,Legal surname\nGame Design,Ana,Li", ["Ana Li"]),
        ("Email,Comment\na@x.edu,see you soon\nb@x.edu,thanks", ["a@x.edu|a@x.edu", "b@x.edu|b@x.edu"]),
        ("Name,ID,Email\nAna Li,00120,\nAna Li,00120,a@x.edu", ["Ana Li|00120|a@x.edu"]),
        ("Name,Points\nMax,3\nMin,4\nAverage,3.5\nMax,4\nStd dev,0.7", ["Max", "Min"]),
        ("Name,Team\nA,1.2\nB,12\nC,Team 01\nD,team-1", ["A|1.2", "B|12", "C|Team 01", "D|Team 01"]),
        (
            "Naam,Tijdstempel,Mail\nAna,1-9-2026 9:00,a@x.edu\nAna Li,2-9-2026 9:00,a@x.edu",
            ["Ana Li|a@x.edu"],
        ),
    ],
)
def test_other_files_of_those_kinds(text, students):
    assert read(text) == students


@pytest.mark.parametrize(
    ("text", "students", "asked"),
    [
        ("ID,Name\n2,Ana Li\n1,Bo Wu", ["Ana Li", "Bo Wu"], ["ID"]),
        ("Name,Email\nAna Li,yes\nBo Wu,no", ["Ana Li", "Bo Wu"], ["Email"]),
        ("Name,Kennung\nAna Li,20260031", ["Ana Li"], ["Kennung"]),
        ("Name,Preferred team for lab 2\nAna Li,Red", ["Ana Li"], ["Preferred team for lab 2"]),
        ("Name,Sähköposti\nAna Li,a@x.edu", ["Ana Li|a@x.edu"], ["Sähköposti"]),
        ("Name,Student ID\n20260031,Ana Li", ["Ana Li"], ["Student ID"]),
        ("Student ID,Opiskelija\n20260031,Ana Li", ["Ana Li|20260031"], ["Opiskelija"]),
    ],
)
def test_where_title_and_values_do_not_agree_a_person_is_asked(text, students, asked):
    layout = roster_layout(text)
    assert read(text) == students
    assert [layout.table.titles[each.column] for each in layout.questions] == asked
    assert set(layout.doubts()) <= set(read_roster(text).warnings)


def test_an_answer_ends_the_question():
    roster = read_roster("ID,Name\n2,Ana Li\n1,Bo Wu", {"id": "ID"})
    assert ([student.id for student in roster.students], roster.warnings) == (["2", "1"], [])


@pytest.mark.parametrize(
    "text",
    [
        "Identifier,Status,Grade,Maximum Grade\nParticipant 11,Submitted for grading,,100.00",
        "Identifier,Full name,Grade\nParticipant 11,Participant 11,\nParticipant 12,Participant 12,",
        "ID,Status,Bewertung,Bestwertung,Änderbar\nTeilnehmer/in11,Zur Bewertung abgegeben,,100.00,Ja",
        "Tunniste,Tila,Arviointi,Maksimi,Muutettavissa\nOsallistuja 11,Ei palautusta,,100.00,Kyllä",
        "ID,Start time,Email,Name,Was it fun?\n1,9/14/26 9:00,anonymous,,Yes\n2,9/14/26 9:05,anonymous,,No",
        "Participant 11\nParticipant 12",
        "Rounds,Winner,Finished\n12,1,TRUE\n9,2,FALSE",
        "Date,Topic,Room\n2026-09-14,Dice and luck,B12\n2026-09-21,Hidden hands,B12",
    ],
)
def test_a_file_that_names_nobody_is_refused(text):
    with pytest.raises(LabError, match="names nobody"):
        read_roster(text)


@pytest.mark.parametrize(
    "names", [("मीना शर्मा", "मोना शर्मा"), ("มานี", "มานู"), ("கலா", "கலை"), ("Lê Hùng", "Lê Hưng")]
)
def test_names_that_differ_in_one_sign_are_two_students(names):
    with pytest.raises(LabError, match="names differ"):
        read_roster("Name,Student ID\n{},20260031\n{},20260031".format(*names))


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Name,Email,Team\nAna,a@x.edu,Owls\nAna,a@x.edu,Foxes", "both “Owls” and “Foxes”"),
        ("Name,Team\nAna,The Owls\nBo,Owl", "nearly the same name"),
        ("Name,Team\nAna,Team 1\nBo,1", "nearly the same name"),
        ("Name,Team\nAna,Búhos\nBo,Buhos", "nearly the same name"),
    ],
)
def test_doubts_about_groups_are_warnings(text, warning):
    assert warning in " ".join(read_roster(text).warnings)
