"""A lab, an extension and a grade are owed to a student, whatever happens to their group."""

from datetime import datetime

import pytest

from playtest_engine.errors import LabError
from playtest_lab.classroom import journal, membership, people, tables, teaching
from playtest_lab.classroom.sheets.students import Student
from tests.labs import LAB, done, hand_in, moved, set_lab

PAST, FUTURE = datetime.fromisoformat("2020-01-10T23:59"), datetime.fromisoformat("2150-01-10T23:59")
MARKS = {"bugs": (5, ""), "patches": (3, "")}


def fresh(store, actor):
    return people.actor_by_id(store, actor.person_id)


def join(store, room, name):
    return membership.join_class(store, people.Browser(), room.code, name).actor


def grade(store, room, assigned, group_id, **more):
    teaching.save_grade(store, room.instructor, assigned, group_id, MARKS, **more)
    teaching.release_grades(store, room.instructor, assigned)


def exported(store, room, assigned, column):
    header, rows = teaching.grade_sheet(store, room.instructor, assigned).table()
    return {row[0]: row[header.index(column)] for row in rows}


def gradebook(store, room, assigned):
    sheet = teaching.grade_sheet(store, room.instructor, assigned)
    return {each.student.name: each.points for each in sheet.for_gradebook()}


MOVES = {
    "moved": lambda store, room, who: moved(store, room, who, room.cy.group_id),
    "shuffled": lambda store, room, who: membership.shuffle_groups(
        store, room.instructor, room.class_id, 4, everyone=True
    ),
    "joins": lambda store, room, who: membership.join_group(
        store, who, membership.my_group(store, room.cy).code
    ),
    "starts one": lambda store, room, who: membership.start_group(store, who, "Larks"),
    "leaves": lambda store, room, who: membership.leave_group(store, who),
    "roster": lambda store, room, who: membership.import_roster(
        store, room.instructor, room.class_id, [Student(who.name, group="Owls")]
    ),
}


@pytest.mark.parametrize("alone", [False, True], ids=["in a group", "alone"])
@pytest.mark.parametrize("move", MOVES)
def test_a_lab_and_an_extension_follow_a_student(store, room, move, alone):
    student = join(store, room, "Dee") if alone else room.ana
    assigned = set_lab(store, room, due=PAST, group_ids=[student.group_id])
    teaching.extend(store, room.instructor, assigned, [student.person_id], FUTURE)
    MOVES[move](store, room, student)
    student = fresh(store, student)
    assert teaching.my_standing(store, student, assigned).assignment.due_for(student.person_id) == FUTURE
    assert not hand_in(store, student, assigned).late
    assert exported(store, room, assigned, "Late")[student.name] is None
    assert teaching.my_assignments(store, fresh(store, room.cy)) == []
    assert "Cy" not in exported(store, room, assigned, "Late")


def test_whoever_joins_a_chosen_group_has_its_lab_until_staff_take_it_away(store, room):
    assigned = set_lab(store, room, group_ids=[room.ana.group_id])
    cy, ben = moved(store, room, room.cy, room.ana.group_id), moved(store, room, room.ben, None)
    teaching.change_terms(
        store, room.instructor, assigned, teaching.Terms(due=FUTURE, group_ids=[cy.group_id])
    )
    assert teaching.my_assignments(store, cy) and teaching.my_assignments(store, ben)
    teaching.change_terms(
        store, room.instructor, assigned, teaching.Terms(group_ids=[cy.group_id], person_ids=[])
    )
    assert teaching.my_assignments(store, cy) and not teaching.my_assignments(store, ben)


def test_each_student_is_late_by_their_own_due_time_and_their_own_copy(store, room):
    assigned = set_lab(store, room, due=PAST)
    teaching.extend(store, room.instructor, assigned, [room.ana.person_id], FUTURE)
    first = hand_in(store, room.ana, assigned)
    assert not first.late and teaching.my_receipts(store, room.ben, assigned)[0].late
    assert exported(store, room, assigned, "Late") == {"Ana": None, "Ben": "late", "Cy": None}
    ben = moved(store, room, room.ben, room.cy.group_id)
    second = hand_in(store, room.ana, assigned, b"without Ben")
    assert exported(store, room, assigned, "Receipt") == {"Ana": second.code, "Ben": first.code, "Cy": None}
    with pytest.raises(LabError, match="earlier group"):
        hand_in(store, ben, assigned)


def test_joining_a_graded_group_and_handing_in_again_earns_nothing(store, room, assigned):
    hand_in(store, room.ana, assigned)
    grade(store, room, assigned, room.ana.group_id, hand_in_number=1)
    cy = moved(store, room, room.cy, room.ana.group_id)
    standing = teaching.my_standing(store, cy, assigned)
    assert standing.left_out and standing.progress.handed_in_at is None and not standing.finished
    assert teaching.my_receipts(store, cy, assigned) == []
    assert hand_in(store, cy, assigned).number == 2
    assert teaching.my_grade(store, cy, assigned) is None
    assert gradebook(store, room, assigned) == {"Ana": 8, "Ben": 8, "Cy": None}
    assert exported(store, room, assigned, "Note")["Cy"] == "Not part of the work that was graded."
    grade(store, room, assigned, cy.group_id, hand_in_number=1, seen=1)
    assert teaching.my_grade(store, cy, assigned) is None
    grade(store, room, assigned, cy.group_id, hand_in_number=2, seen=2)
    assert teaching.my_grade(store, cy, assigned).points == 8


def test_a_grade_given_with_no_hand_in_stays_with_those_who_earned_it(store, room, assigned):
    grade(store, room, assigned, room.ana.group_id)
    ben, cy = moved(store, room, room.ben, None), moved(store, room, room.cy, room.ana.group_id)
    assert gradebook(store, room, assigned) == {"Ana": 8, "Ben": 8, "Cy": None}
    assert teaching.my_grade(store, ben, assigned).points == 8 and not teaching.my_grade(store, cy, assigned)
    teaching.count_in(store, room.instructor, assigned, cy.person_id)
    assert teaching.my_grade(store, cy, assigned).points == 8


@pytest.mark.parametrize("handed_in", [True, False])
def test_an_unclaimed_place_gets_no_grade_even_once_claimed(store, room, joining_screen, assigned, handed_in):
    membership.import_roster(store, room.instructor, room.class_id, [Student("Dee", "17", group="Foxes")])
    if handed_in:
        hand_in(store, room.ana, assigned)
    grade(store, room, assigned, room.ana.group_id)
    assert gradebook(store, room, assigned) == {"Ana": 8, "Ben": 8, "Cy": None, "Dee": None}
    assert exported(store, room, assigned, "Note")["Dee"] == "Has not joined the class."
    dee = membership.join_class(store, people.Browser(), room.code, identifier="17").actor
    assert teaching.my_grade(store, dee, assigned) is None


def test_staff_can_mark_a_student_who_never_joined(store, room, assigned):
    membership.import_roster(store, room.instructor, room.class_id, [Student("Dee", "17")])
    [alone] = [
        each for each in teaching.grade_sheet(store, room.instructor, assigned).groups if each.name == "Dee"
    ]
    grade(store, room, assigned, alone.id)
    assert gradebook(store, room, assigned)["Dee"] == 8


def test_giving_work_away_leaves_the_progress_and_each_author_a_journal(store, room, assigned):
    version = journal.version_for(store, room.ana, "seven-up")
    for author in (room.ana, room.ben):
        journal.log_bug(store, author, version.id, f"Found by {author.name}", kind="pacing")
    teaching.answer(store, room.ana, assigned, "why", "Because.")
    hand_in(store, room.ana, assigned)
    foxes = room.ana.group_id
    before = teaching.work_so_far(store, room.instructor, assigned, foxes)
    ana, ben = moved(store, room, room.ana, room.cy.group_id), moved(store, room, room.ben, None)
    assert membership.give_work(store, room.instructor, foxes, room.cy.group_id) == 1

    progress, answers = teaching.work_so_far(store, room.instructor, assigned, foxes)
    assert {each.step.id for each in progress.steps if each.done} == {"bugs", "why", "hand-in"}
    assert answers == before[1]
    board = teaching.get_dashboard(store, room.instructor, assigned)
    assert {each.name: each.progress.done for each in board.groups}["Foxes"] == 3
    for author in (ana, ben):
        opened = journal.version_for(store, author, "seven-up").journal_id
        bugs = journal.snapshot(store, author, opened).bugs
        assert [(each.author, each.happened) for each in bugs] == [
            ("Ana", "Found by Ana"),
            ("Ben", "Found by Ben"),
        ]


def test_a_game_at_another_table_still_counts_for_the_group_that_its_player_left(store, room, assigned):
    version = teaching.version_for_step(store, room.cy, assigned, "play")
    tables.play_out(store, [room.cy, room.ben], version.id, seed=1)
    ben = moved(store, room, room.ben, None)
    assert "play" in done(store, room.ana, assigned) and "play" in done(store, ben, assigned)


def test_a_call_for_help_shows_whichever_open_lab_is_watched(store, room, assigned):
    other = set_lab(store, room, LAB.replace("A small lab", "Last week's"), group_ids=[room.cy.group_id])
    teaching.ask_for_help(store, room.cy, other, "Where is the die?")
    [call] = teaching.get_dashboard(store, room.instructor, assigned).calls
    assert (call.assignment_id, call.lab, call.group) == (other, "Last week's", "Owls")
    assert teaching.overview(store, room.instructor, assigned).calls == 1
    teaching.withdraw(store, room.instructor, other)
    assert teaching.get_dashboard(store, room.instructor, assigned).calls == []


def test_namesakes_are_told_apart_in_grading_and_on_the_dashboard(store, room, assigned):
    listed = [Student("Sam Lee", "17"), Student("Sam Lee", "18")]
    membership.import_roster(store, room.instructor, room.class_id, listed)
    labels = ["Sam Lee (17)", "Sam Lee (18)"]
    groups = teaching.grade_sheet(store, room.instructor, assigned).groups[2:]
    assert [each.name for each in groups] == [each.students[0].label for each in groups] == labels
    assert [each.students[0].student.name for each in groups] == ["Sam Lee", "Sam Lee"]
    assert [
        each.name for each in teaching.get_dashboard(store, room.instructor, assigned).groups[2:]
    ] == labels
