"""The services that the app calls on the LMS."""

import pytest

from playtest_engine.errors import LabError
from playtest_lab.classroom import lms, membership, teaching
from playtest_lab.classroom.data_admin import erasure
from playtest_lab.classroom.lms import connection
from tests.classroom.scenes import everything
from tests.labs import hand_in, set_lab
from tests.lms.test_launches import students


def sync(store, room):
    members = lms.fetch_roster(store, room.assistant, room.class_id)
    plan = lms.plan_roster(store, room.assistant, room.class_id, members)
    adding = [each.subject for each in plan.unplaced]
    lms.save_roster(store, room.assistant, room.class_id, members, plan.same_name, adding)
    return plan


def test_a_roster_is_read_from_every_page_and_doubles_nobody(store, room, edx, teacher, visitor):
    for subject, name in {"a": "ana", "b": "Ben", "d": "Dee", "e": "Eve", "no-name-1234": None}.items():
        edx.enroll(subject, name=name)
    assert sync(store, room).same_name == {room.ana.person_id: "a", room.ben.person_id: "b"}
    assert students(store, room) == ["Ana", "Ben", "Cy", "Dee", "Eve", "Student 1234"]
    edx.enroll("no-name-1234", name="Flo")
    del edx.users["e"]
    plan = sync(store, room)
    assert (plan.dropped, plan.unplaced, list(plan.unlinked.values())) == (["Eve"], [], ["Cy"])
    assert students(store, room) == ["Ana", "Ben", "Cy", "Dee", "Eve", "Flo"]


def test_a_synced_place_gives_way_to_the_account_that_a_student_made_by_nickname(
    store, room, edx, teacher, visitor
):
    edx.enroll("c", name="Cyrus", email="cyrus@example.edu")
    sync(store, room)
    browser = visitor()
    browser.launch("c")
    browser.answer(personal_code=membership.renew_my_code(store, room.cy))
    assert (browser.person, students(store, room)) == (room.cy, ["Ana", "Ben", "Cy"])


def test_a_roster_that_hangs_or_never_ends_is_an_error(store, room, edx, teacher, monkeypatch):
    monkeypatch.setattr(connection, "MAX_PAGES", 3)
    edx.endless_roster = True
    with pytest.raises(LabError, match="more than 3 pages"):
        sync(store, room)
    monkeypatch.setattr(connection, "TIMEOUT_SECONDS", 0.2)
    edx.hangs_on = lambda path: True
    with pytest.raises(LabError, match="did not answer"):
        sync(store, room)


@pytest.fixture
def graded(store, room, edx, teacher):
    """Ana and Ben have 8 and 7.5 of 10. Cy has 3, and is not in the LMS."""
    edx.enroll("a", name="Ana")
    edx.enroll("b", name="Ben")
    sync(store, room)
    assignment_id = set_lab(store, room)
    for who, bugs, adjustments in ((room.ana, 5, {room.ben.person_id: (-0.5, "")}), (room.cy, 0, {})):
        hand_in(store, who, assignment_id)
        marks = {"bugs": (bugs, "Sharp."), "patches": (3, "")}
        teaching.save_grade(store, room.instructor, assignment_id, who.group_id, marks, "", adjustments)
    teaching.release_grades(store, room.instructor, assignment_id)
    return assignment_id


def send(store, room, assignment_id, **options):
    lms.send_grades(store, room.instructor, assignment_id, **options)
    return statuses(store, room, assignment_id)


def statuses(store, room, assignment_id):
    return [each.status for each in lms.score_lines(store, room.assistant, assignment_id)]


def test_only_released_grades_are_sent_and_each_only_when_it_changes(store, room, edx, graded):
    teaching.release_grades(store, room.instructor, graded, False)
    with pytest.raises(LabError, match="Release"):
        send(store, room, graded)
    teaching.release_grades(store, room.instructor, graded)
    assert send(store, room, graded) == send(store, room, graded) == ["sent", "sent", "not linked"]
    assert (edx.grades(), edx.posts) == ({"a": (8, 10), "b": (7.5, 10)}, ["column", "a", "b"])
    assert all("Sharp." in each["comment"] for each in edx.scores.values())

    def regrade(patches, seen):
        marks = {"bugs": (5, ""), "patches": (patches, "")}
        teaching.save_grade(store, room.instructor, graded, room.ana.group_id, marks, seen=seen)

    regrade(4, 1)
    assert statuses(store, room, graded)[:2] == ["changed", "changed"]
    send(store, room, graded)
    assert edx.grades() == {"a": (9, 10), "b": (8.5, 10)}
    regrade(None, 2)
    assert send(store, room, graded)[:2] == ["no grade", "no grade"]
    assert edx.grades() == {"a": (None, None), "b": (None, None)}


def test_grades_go_to_the_column_of_the_link_or_to_a_new_one_if_that_is_deleted(
    store, room, edx, teacher, graded
):
    teacher.choose("ida", teaching.get_assignment(store, room.instructor, graded).lab_id)
    send(store, room, graded)
    assert edx.posts == ["column", "a", "b"]
    edx.columns.clear()
    assert send(store, room, graded, again=True)[:2] == ["sent", "sent"]
    assert (len(edx.columns), edx.grades()) == (1, {"a": (8, 10), "b": (7.5, 10)})


def test_failures_are_named_and_only_they_are_sent_again(store, room, edx, graded, monkeypatch):
    asked = []
    edx.hangs_on = lambda path: path.endswith("/scores") and not asked.append(path)
    with monkeypatch.context() as short:
        short.setattr(connection, "TIMEOUT_SECONDS", 3)
        assert send(store, room, graded)[:2] == ["failed", "failed"]
    assert len(asked) == 1, "After one wait, the others are not tried."
    edx.hangs_on, edx.unknown_users = lambda path: False, {"a"}
    assert send(store, room, graded)[:2] == ["failed", "sent"]
    assert "User not found" in lms.score_lines(store, room.instructor, graded)[0].problem
    edx.unknown_users = set()
    assert send(store, room, graded)[:2] == ["sent", "sent"]
    assert edx.posts == ["column", "b", "a"]


def test_erasure_forgets_a_students_lms_id_and_sent_grade(store, room, graded):
    send(store, room, graded)
    erasure.erase_student(store, room.instructor, room.ana.person_id, "Ana")
    rows = everything(store)
    assert sorted(row["subject"] for row in rows["lms_accounts"]) == ["b", "ida"]
    assert [row["person_id"] for row in rows["lms_scores"]] == [room.ben.person_id]
