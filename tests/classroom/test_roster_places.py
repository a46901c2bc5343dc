"""Namesakes on a roster that is imported again, and removing places."""

import pytest

from playtest_engine.errors import LabError
from playtest_lab.classroom import membership, people, teaching
from playtest_lab.classroom.sheets.roster import Student
from tests.classroom.scenes import everything
from tests.classroom.test_enrollment import listed, members
from tests.labs import hand_in, set_lab

BARE, FIRST, SECOND = listed("Sam Lee"), listed("Sam Lee", "1"), listed("Sam Lee", "2")
LISTS = [[BARE, BARE], [BARE, FIRST], [FIRST, SECOND], [Student("Sam Lee", None, None, login="sl"), BARE]]


def save(store, room, rows, **how):
    return membership.import_roster(store, room.instructor, room.class_id, rows, **how)


def placed(store, room):
    groups = membership.class_groups(store, room.instructor, room.class_id)
    return {each.id: group.name for group in groups for each in group.members}


def unclaimed(store, room):
    return [each.id for each in members(store, room) if not each.joined]


@pytest.mark.parametrize("other", LISTS)
@pytest.mark.parametrize("bare_first", [True, False])
def test_bare_namesakes_are_not_added_twice(store, room, other, bare_first):
    first, second = ([BARE, BARE], other) if bare_first else (other, [BARE, BARE])
    assert save(store, room, first).new == ("Sam Lee", "Sam Lee")
    assert save(store, room, second).new == ()
    assert len(members(store, room)) == 5


def test_namesakes_keep_their_groups_in_whatever_order_they_are_listed(store, room):
    rows = [listed("Sam Lee", group="Foxes"), listed("Sam Lee", group="Owls")]
    save(store, room, rows)
    before = placed(store, room)
    assert save(store, room, rows[::-1]).moved == ()
    assert placed(store, room) == before


def test_a_bare_name_moves_neither_of_two_namesakes_with_ids(store, room):
    save(store, room, [FIRST, SECOND])
    before = placed(store, room)
    assert save(store, room, [listed("Sam Lee", group="Owls")]).unplaced == ("Sam Lee",)
    assert placed(store, room) == before


def test_ids_are_not_guessed_for_namesakes_who_have_joined(store, room):
    for _ in range(2):
        membership.join_class(store, people.Browser(), room.code, "Sam Lee", namesake=True)
    changes = save(store, room, [FIRST, SECOND, listed("Dee")], trial=True)
    assert (changes.new, changes.namesakes) == (("Sam Lee", "Sam Lee", "Dee"), ("Sam Lee", "Sam Lee"))


def test_removing_places_leaves_nothing_of_them_and_widens_no_assignment(store, room):
    save(store, room, [BARE, listed("Sam Lee", group="Owls")])
    alone = membership.class_groups(store, room.instructor, room.class_id)[-1]
    assigned = set_lab(store, room, group_ids=[alone.id])
    membership.remove_places(store, room.assistant, unclaimed(store, room))
    assert "Sam Lee" not in str(everything(store))
    assert not teaching.get_assignment(store, room.instructor, assigned).is_for(room.ana.person_id)


def test_no_place_goes_if_one_is_claimed_or_part_of_a_hand_in(store, room):
    save(store, room, [listed("Dee"), listed("Eve", group="Foxes")])
    assigned, ids = set_lab(store, room), {each.name: each.id for each in members(store, room)}
    hand_in(store, room.ana, assigned)
    teaching.count_in(store, room.instructor, assigned, ids["Eve"])
    before = everything(store)
    for name, why in (("Cy", "has joined"), ("Eve", "has a hand-in")):
        with pytest.raises(LabError, match=why):
            membership.remove_places(store, room.instructor, [ids["Dee"], ids[name]])
        assert everything(store) == before
