"""Several sections at once, and the same course again."""

# ruff: noqa: DTZ001

from dataclasses import replace
from datetime import UTC, datetime, time, timedelta

import pytest

from playtest_engine.errors import LabError
from playtest_lab.classroom import membership, people, teaching
from playtest_lab.classroom.access import Refused
from playtest_lab.classroom.schema.people import Class
from playtest_lab.classroom.schema.teaching import Assignment
from playtest_lab.classroom.teaching import Terms, clock
from tests.classroom.scenes import everything
from tests.labs import LAB, hand_in, set_lab

SHIPPED = "1-first-prototype-to-latest"
TUESDAY, THURSDAY = datetime(2040, 10, 2, 9), datetime(2040, 10, 4, 14)


@pytest.fixture
def sections(store, room):
    second = people.create_class(store, room.instructor, "Thursday", "America/New_York")
    return people.actor_by_id(store, room.instructor.person_id), room.class_id, second.id


def test_each_section_has_its_own_dates(store, sections):
    me, first, second = sections
    made = teaching.assign_to_classes(
        store, me, SHIPPED, {first: Terms(due=TUESDAY), second: Terms(due=THURSDAY)}
    )
    found = [teaching.get_assignment(store, me, each) for each in made.values()]
    assert [(each.class_id, each.due) for each in found] == [(first, TUESDAY), (second, THURSDAY)]


def test_a_fault_in_one_section_assigns_nothing(store, room, sections):
    (me, first, second), before = sections, everything(store)
    with pytest.raises(LabError, match="Thursday: The due time must come after"):
        teaching.assign_to_classes(store, me, SHIPPED, {first: Terms(), second: Terms(THURSDAY, TUESDAY)})
    with pytest.raises(Refused):
        teaching.assign_to_classes(store, me, SHIPPED, {first: Terms(), room.outsider.class_id: Terms()})
    assert everything(store) == before


def test_a_new_term_has_the_labs_and_settings_and_nothing_else(store, room):
    me = room.instructor
    people.edit_class(store, me, room.class_id, "Autumn", "America/New_York")
    with store.writing() as db:
        row = db.get_one(Class, room.class_id)
        row.joining_open, row.roster_only, row.students_choose_groups, row.outside_links = (
            False,
            True,
            False,
            False,
        )
    first = set_lab(store, room, due=TUESDAY, group_ids=[room.ana.group_id], earlier_work_counts=False)
    teaching.save_lab(store, me, first, LAB.replace("A small lab", "Edited for the class"), 1)
    teaching.extend(store, me, first, [room.ana.person_id], THURSDAY)
    hand_in(store, room.ana, first)
    teaching.release_grades(store, me, first)
    second = set_lab(store, room, opens=TUESDAY, due=THURSDAY)
    teaching.withdraw(store, me, set_lab(store, room))

    copy = teaching.copy_class(store, me, room.class_id, "Spring", 105)
    me = people.actor_by_id(store, me.person_id)
    old, new = (people.get_class(store, me, each) for each in (room.class_id, copy))
    assert (
        new == replace(old, id=copy, name="Spring", code=new.code, joining_open=True) and new.code != old.code
    )
    assert membership.class_groups(store, me, copy) == []
    assert [each.id for each in membership.list_staff(store, me, copy)] == [me.person_id]
    later, earlier = teaching.list_assignments(store, me, copy)
    assert (later.opens, later.due) == (datetime(2041, 1, 15, 9), datetime(2041, 1, 17, 14))
    # Summer time has ended in between: 9:00 was 13:00 UTC.
    assert later.opened_at == datetime(2041, 1, 15, 14, tzinfo=UTC)
    assigned_on = clock.local_time(teaching.get_assignment(store, me, first).created_at, old.time_zone)
    assert earlier.opens == datetime.combine(assigned_on, time()) + timedelta(days=105)
    assert earlier.lab.title == "Edited for the class" and not earlier.earlier_work_counts
    assert (earlier.student_ids, earlier.extensions, earlier.released) == (None, {}, False)
    with store.reading() as db:
        assert db.get_one(Assignment, later.id).seed != db.get_one(Assignment, second).seed


@pytest.mark.parametrize(
    ("name", "days", "cause"), [("", 7, "name"), ("X", 10**9, "10 years"), ("X", 3000, "2199")]
)
def test_a_refused_copy_leaves_no_class(store, room, name, days, cause):
    set_lab(store, room, due=datetime(2199, 1, 1))
    before = everything(store)
    with pytest.raises(LabError, match=cause):
        teaching.copy_class(store, room.instructor, room.class_id, name, days)
    assert everything(store) == before
