from datetime import UTC, datetime

import pytest

from playtest_engine.errors import LabError
from playtest_lab.classroom import people, teaching
from playtest_lab.classroom.access import Refused
from playtest_lab.classroom.teaching import Terms
from tests.labs import LAB, done, hand_in, set_lab

PAST, FUTURE = datetime.fromisoformat("2020-01-10T23:59"), datetime.fromisoformat("2150-01-10T23:59")


def titles(store, actor):
    return [each.assignment.lab.title for each in teaching.my_assignments(store, actor)]


@pytest.mark.parametrize(
    ("due", "first_late"),
    [
        ("2027-03-13T23:59", "2027-03-14T05:00"),
        ("2027-03-14T23:59", "2027-03-15T04:00"),
        ("2027-11-07T23:59", "2027-11-08T05:00"),
        ("2027-11-07T01:30", "2027-11-07T06:31"),
        ("2027-03-14T02:30", "2027-03-14T07:31"),
    ],
)
def test_a_due_time_stays_on_the_local_clock(store, room, due, first_late):
    assigned = set_lab(store, room, due=datetime.fromisoformat(due))
    people.edit_class(store, room.instructor, room.class_id, "Moved", "America/New_York")
    info = teaching.get_assignment(store, room.instructor, assigned)
    late = datetime.fromisoformat(first_late).replace(tzinfo=UTC)
    assert info.is_late(room.ana.person_id, late)
    assert not info.is_late(room.ana.person_id, late - datetime.resolution)


def test_an_extension_clears_one_groups_late_mark(store, room):
    assigned = set_lab(store, room, due=PAST)
    assert hand_in(store, room.ana, assigned).late and hand_in(store, room.cy, assigned).late
    teaching.extend(store, room.assistant, assigned, [room.ana.person_id, room.ben.person_id], FUTURE)
    assert not teaching.my_receipts(store, room.ben, assigned)[0].late
    assert teaching.my_receipts(store, room.cy, assigned)[0].late
    assert teaching.my_standing(store, room.cy, assigned).assignment.extensions == {}
    teaching.extend(store, room.assistant, assigned, [room.ben.person_id], None)
    assert teaching.my_receipts(store, room.ben, assigned)[0].late


def test_students_get_only_what_is_open_and_for_them(store, room):
    assigned = set_lab(store, room, opens=FUTURE)
    assert titles(store, room.ana) == teaching.targets_for_game(store, room.ana, "seven-up") == []
    with pytest.raises(Refused, match="opens on Sat 10 Jan 2150"):
        teaching.my_standing(store, room.ana, assigned)
    teaching.change_terms(store, room.instructor, assigned, Terms(group_ids=[room.ana.group_id]))
    assert (titles(store, room.ana), titles(store, room.cy)) == (["A small lab"], [])
    assert list(map(str, teaching.targets_for_game(store, room.ana, "seven-up"))) == ["length 4 to 7"]
    assert "secret" not in repr(teaching.my_assignments(store, room.ana))
    with pytest.raises(Refused, match="other groups"):
        teaching.mark_read(store, room.cy, assigned, "rules")


@pytest.mark.parametrize("terms", [Terms(FUTURE, PAST), Terms(group_ids=[]), Terms(group_ids=["nobody"])])
def test_impossible_terms_assign_nothing(store, room, terms):
    with pytest.raises(LabError):
        teaching.assign(store, room.instructor, room.class_id, next(iter(teaching.shipped_labs())), terms)
    assert teaching.list_assignments(store, room.instructor, room.class_id) == []


def test_todays_lab_comes_before_one_missed_long_ago(store, room):
    for title, due in (("Missed", PAST), ("Soon", FUTURE), ("Whenever", None)):
        set_lab(store, room, LAB.replace("A small lab", title), due=due)
    assert titles(store, room.ana) == ["Soon", "Whenever", "Missed"]


def test_withdrawing_and_editing_lose_no_work(store, room, assigned):
    teaching.mark_read(store, room.ana, assigned, "rules")
    teaching.answer(store, room.ana, assigned, "why", "Because.")
    teaching.withdraw(store, room.instructor, assigned)
    assert titles(store, room.ana) == []
    teaching.withdraw(store, room.instructor, assigned, False)

    without = LAB.replace("## Why?\n\n```step\nid: why\ndo: answer\n```", "").replace("## Read", "## Skim")
    teaching.save_lab(store, room.instructor, assigned, without, seen=1)
    assert done(store, room.ben, assigned) == {"rules"}
    frozen = []
    teaching.hand_in(store, room.ana, assigned, lambda work: frozen.extend(work.answers) or b"report")
    assert [(each.question, each.text) for each in frozen] == [("Why?", "Because.")]
    with pytest.raises(LabError, match="has changed since"):
        teaching.save_lab(store, room.instructor, assigned, LAB, seen=1)
    teaching.save_lab(store, room.instructor, assigned, LAB, seen=2)
    assert done(store, room.ben, assigned) == {"rules", "why", "hand-in"}


def test_a_copy_is_edited_apart_from_its_original_and_its_assignments(store, room):
    me, shipped = room.instructor, next(iter(teaching.shipped_labs()))
    copy = teaching.copy_lab(store, me, shipped)
    assert teaching.get_lab(store, me, copy).lab.title == "From first prototype to latest (copy)"
    follows, stays = (teaching.assign(store, me, room.class_id, copy) for _ in range(2))
    with pytest.raises(LabError, match="Line 1"):
        teaching.save_lab(store, me, copy, "no lab", 1)
    with pytest.raises(LabError, match="shipped"):
        teaching.save_lab(store, me, shipped, LAB, 1)
    teaching.save_lab(store, me, copy, LAB, 1, [follows])
    teaching.delete_lab(store, me, copy)
    assert teaching.get_lab(store, me, follows).source == LAB
    assert teaching.get_lab(store, me, stays).lab.title.endswith("(copy)")
