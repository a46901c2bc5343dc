"""The dashboard after groups have been broken up."""

from datetime import datetime, timedelta

from sqlalchemy import update

from playtest_lab.classroom import membership, teaching
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.schema.teaching import Visit
from tests.labs import hand_in, moved, set_lab

PAST = datetime.fromisoformat("2020-01-01 12:00")


def shuffle(store, room):
    membership.shuffle_groups(store, room.instructor, room.class_id, 3, everyone=True)


def lines(store, room, assigned):
    return {
        each.name: ([name for name, _ in each.members], bool(each.progress.handed_in_at), each.regrouped)
        for each in teaching.get_dashboard(store, room.instructor, assigned).groups
    }


def test_hand_ins_stay_and_only_those_who_made_none_still_owe_one(store, room, assigned):
    hand_in(store, room.ana, assigned)
    shuffle(store, room)
    assert lines(store, room, assigned) == {
        "Foxes": (["Ana", "Ben"], True, True),
        "Group 1": (["Cy"], False, False),
    }
    sheet = teaching.grade_sheet(store, room.instructor, assigned)
    assert [each.name for each in sheet.groups] == ["Foxes", "Group 1"]


def test_a_new_group_whose_members_all_handed_in_is_not_overdue(store, room):
    assigned = set_lab(store, room, due=PAST)
    for student in (room.ana, room.cy):
        hand_in(store, student, assigned)
    shuffle(store, room)
    assert list(lines(store, room, assigned)) == ["Foxes", "Owls"]
    overview = teaching.overview(store, room.instructor, assigned)
    assert (overview.groups, overview.done[-1], sum(overview.working)) == (2, 2, 0)


def test_a_hand_in_stays_when_the_lab_goes_to_other_groups(store, room, assigned):
    hand_in(store, room.ana, assigned)
    teaching.ask_for_help(store, room.ana, assigned)
    teaching.change_terms(store, room.instructor, assigned, teaching.Terms(group_ids=[room.cy.group_id]))
    assert list(lines(store, room, assigned)) == ["Foxes", "Owls"]
    assert not teaching.get_dashboard(store, room.instructor, assigned).calls


def test_a_new_group_is_not_stuck_for_the_time_before_it_was_formed(store, room, assigned):
    teaching.note_arrival(store, room.ana, assigned)
    with store.writing() as db:
        db.execute(update(Visit).values(arrived_at=now() - timedelta(hours=1)))
    shuffle(store, room)
    (group,) = teaching.get_dashboard(store, room.instructor, assigned, [room.ana.person_id]).groups
    assert group.stuck_for is None


def test_a_call_for_help_ends_with_the_last_member_and_is_not_handed_on(store, room, assigned):
    teaching.ask_for_help(store, room.ana, assigned)
    for student, calls in ((room.ana, 1), (room.ben, 0)):
        moved(store, room, student, room.cy.group_id)
        assert len(teaching.get_dashboard(store, room.instructor, assigned).calls) == calls
    membership.give_work(store, room.instructor, room.ana.group_id, room.cy.group_id)
    assert not teaching.get_dashboard(store, room.instructor, assigned).calls
