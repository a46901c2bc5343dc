import pytest

from playtest_lab.classroom import journal, teaching
from playtest_lab.reports.hand_ins import hand_in_report
from tests.labs import LAB, set_lab
from tests.web.widgets import labelled, press


@pytest.fixture
def assigned(store, room):
    assigned = set_lab(store, room)
    for student in (room.ana, room.cy):
        journal.version_for(store, student, "seven-up")
        hand_in_report(store, student, assigned)
    return assigned


def grade(store, room, assigned):
    marks = {"bugs": (6, ""), "patches": (3, "")}
    teaching.save_grade(store, room.assistant, assigned, room.ana.group_id, marks, hand_in_number=1)


def hand_in_again(store, room, assigned):
    teaching.answer(store, room.ben, assigned, "why", "A second thought.")
    assert hand_in_report(store, room.ben, assigned).number == 2


def said(elements):
    return "\n".join(each.value for each in elements).replace("\\", "")


def on_tab(app, tab):
    app.session_state["grading_tab"] = tab
    return app.run()


def test_an_earlier_rubrics_marks_are_shown_as_such(run_page, store, room, assigned):
    grade(store, room, assigned)
    changed = LAB.replace("points: 6", "points: 12").replace(
        "id: patches\n    name: Patches", "id: fun\n    name: Fun"
    )
    teaching.save_lab(store, room.instructor, assigned, changed, 1)
    app = run_page("grading", room.instructor, group=room.ana.group_id)
    assert [labelled(app.number_input, name).value for name in ("Bugs", "Fun")] == [12, None]
    for text in ("Was 6 of 6, which is 12 of 12 now", "New since", "was 9 of 10", "1 on an earlier rubric"):
        assert text in said(app.markdown)
    assert "Patches was 3 of 4, and is no longer in the rubric" in said(app.warning)


def test_marks_typed_for_a_rubric_that_has_changed_are_not_saved_unseen(run_page, store, room, assigned):
    app = run_page("grading", room.instructor)
    labelled(app.number_input, "Bugs").set_value(6)
    teaching.save_lab(store, room.instructor, assigned, LAB.replace("points: 6", "points: 12"), 1)
    assert "rubric has changed" in said(press(app, "Save").error)
    assert not press(app, "Save").error and labelled(app.number_input, "Bugs").value == 6


def test_a_later_copy_is_flagged_wherever_grades_leave(run_page, store, room, assigned):
    grade(store, room, assigned)
    hand_in_again(store, room, assigned)
    app = run_page("grading", room.instructor)
    assert "1 handed in after grading" in said(app.markdown) and "for copy 1" in said(app.warning)
    for tab in ("Grades and release", "To your gradebook"):
        assert "the marks are for earlier work: Foxes" in said(on_tab(app, tab).warning)


def test_a_refusal_does_not_make_a_later_copy_count_as_read(run_page, store, room, assigned):
    app = run_page("grading", room.instructor)
    labelled(app.number_input, "Bugs").set_value(7)
    hand_in_again(store, room, assigned)
    assert "not 7" in said(press(app, "Save").error)
    labelled(app.number_input, "Bugs").set_value(6)
    assert "for copy 1" in said(press(app, "Save").warning)


def test_an_adjustment_above_the_total_is_shown_before_moving_on(run_page, store, room, assigned):
    app = run_page("grading", room.instructor)
    for label, points in (("Bugs", 6), ("Patches", 3), ("Adjustment for Ana", 2)):
        labelled(app.number_input, label).set_value(points)
    warning = "Ana: 9 adjusted by +2 makes 11, which is above the total of 10."
    assert warning in said(press(app, "Save and next").warning)
    assert labelled(press(app, "Save and next").selectbox, "Group").value == room.cy.group_id
    assert warning in said(on_tab(app, "Grades and release").warning)
