import pytest

from playtest_engine.errors import LabError
from playtest_lab.classroom import journal, membership, people
from playtest_lab.classroom.access import Refused
from playtest_lab.classroom.limits import GROUP_SIZE, WrongGuess
from playtest_lab.classroom.people import Browser
from playtest_lab.classroom.sheets.roster import Student
from tests.classroom.test_enrollment import start_paper_game


def again(store, actor):
    return people.actor_by_id(store, actor.person_id)


def shape(store, room):
    groups = membership.class_groups(store, room.instructor, room.class_id)
    return {group.name: (len(group.members), group.journals) for group in groups}


def enrol(store, room, count):
    roster = [Student(f"Student {number}", str(number + 1), None, None) for number in range(count)]
    membership.import_roster(store, room.instructor, room.class_id, roster)


def test_work_done_alone_follows_into_a_group(store, room):
    dee = membership.join_class(store, Browser(), room.code, "Dee").actor
    start_paper_game(store, dee)
    membership.join_group(store, dee, membership.my_group(store, room.ana).code.lower())
    assert shape(store, room) == {"Foxes": (3, 1), "Owls": (1, 0)}


def test_an_emptied_group_keeps_its_work_until_staff_hand_it_on(store, room):
    start_paper_game(store, room.ana)
    membership.move_students(
        store, room.assistant, [room.ana.person_id, room.ben.person_id], room.cy.group_id
    )
    assert shape(store, room) == {"Foxes": (0, 1), "Owls": (3, 0)}
    with pytest.raises(LabError, match="still has"):
        membership.remove_group(store, room.assistant, room.ana.group_id)
    membership.give_work(store, room.assistant, room.ana.group_id, room.cy.group_id)
    membership.remove_group(store, room.assistant, room.ana.group_id)
    assert shape(store, room) == {"Owls": (3, 1)}


def test_leaving_shuts_the_door_and_the_code_opens_it_again(store, room):
    start_paper_game(store, room.ana)
    code = membership.my_group(store, room.ana).code
    membership.leave_group(store, room.ana)
    with pytest.raises(Refused):
        journal.list_journals(store, again(store, room.ana), room.ben.group_id)
    membership.join_group(store, again(store, room.ana), code)
    assert len(journal.list_journals(store, again(store, room.ana))) == 1


def test_a_code_opens_nothing_in_another_class(store, room):
    with pytest.raises(WrongGuess):
        membership.join_group(store, room.outsider, membership.my_group(store, room.ana).code)


def test_staff_can_take_the_choice_away(store, room):
    people.set_joining(store, room.instructor, room.class_id, students_choose_groups=False)
    with pytest.raises(Refused, match="sets the groups"):
        membership.start_group(store, room.cy, "Moles")


def test_names_and_sizes_are_checked(store, room):
    with pytest.raises(LabError, match="has that name"):
        membership.start_group(store, room.cy, "foxes")
    enrol(store, room, GROUP_SIZE)
    before = membership.class_groups(store, room.instructor, room.class_id)
    alone = [group.members[0].id for group in before if group.personal]
    with pytest.raises(LabError, match="limit is 12"):
        membership.move_students(store, room.instructor, alone, room.cy.group_id)
    assert membership.class_groups(store, room.instructor, room.class_id) == before


@pytest.mark.parametrize(
    ("count", "size", "sizes"),
    [(9, 4, [5, 4]), (11, 4, [4, 4, 3]), (3, 2, [3]), (2, 8, [2]), (13, 12, [7, 6])],
)
def test_shuffling_deals_even_groups_and_leaves_nobody_alone(store, room, count, size, sizes):
    enrol(store, room, count)
    membership.shuffle_groups(store, room.instructor, room.class_id, size)
    dealt = {f"Group {number}": (each, 0) for number, each in enumerate(sizes, 1)}
    assert shape(store, room) == {"Foxes": (2, 0), "Owls": (1, 0), **dealt}


def test_shuffling_everyone_keeps_groups_that_have_work(store, room):
    start_paper_game(store, room.ana)
    membership.shuffle_groups(store, room.instructor, room.class_id, 3, everyone=True)
    assert shape(store, room) == {"Foxes": (0, 1), "Group 1": (3, 0)}
