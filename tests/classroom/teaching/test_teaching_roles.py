"""Roles against operations. The assignment is for Ana's group alone, and everything acted on is theirs."""

import inspect
from contextlib import closing
from types import SimpleNamespace

import pytest

from playtest_engine.errors import LabError
from playtest_lab.classroom import journal, teaching
from playtest_lab.classroom.access import Refused
from playtest_lab.classroom.store import Store
from tests.classroom.scenes import everything
from tests.conftest import empty_database, fill_room
from tests.labs import LAB, hand_in

GROUP, INSTRUCTOR = {"ana", "ben"}, {"instructor"}
STAFF = INSTRUCTOR | {"assistant"}
ROLES = GROUP | STAFF | {"cy", "guest", "outsider", "other_instructor"}
TABLE = [
    (GROUP, "my_standing note_arrival choose_journal version_for_step mark_read answer my_answers"),
    (GROUP, "ask_for_help check_targets my_attempts hand_in reflect"),
    # These give a student only what is their own, which for Cy is nothing.
    (GROUP | {"cy"}, "my_receipts my_reflection my_grade"),
    (GROUP | {"cy"}, "help_replies mark_replies_read"),
    (STAFF, "answer_help"),
    (GROUP | STAFF, "close_help frozen_report get_receipt"),
    (STAFF, "get_assignment list_assignments extend get_dashboard overview get_lab"),
    (STAFF, "grade_sheet work_so_far save_grade count_in"),
    (STAFF | {"other_instructor"}, "list_labs"),
    (INSTRUCTOR | {"other_instructor"}, "add_lab"),
    (INSTRUCTOR, "assign change_terms release_grades copy_lab save_lab withdraw delete_lab"),
    (INSTRUCTOR, "assign_to_classes moved_labs copy_class"),
    (ROLES, "my_assignments targets_for_game"),
]
ALLOWED = {name: roles for roles, names in TABLE for name in names.split()}


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    with empty_database() as url, closing(Store.open(tmp_path_factory.mktemp("roles"), url)) as store:
        yield store, fill_room(store)


def arguments(store, room):
    own, terms = teaching.add_lab(store, room.instructor, LAB), teaching.Terms(group_ids=[room.ana.group_id])
    assigned = teaching.assign(store, room.instructor, room.class_id, own, terms)
    version = journal.version_for(store, room.ana, "seven-up")
    return SimpleNamespace(
        **dict.fromkeys(["assignment_id", "lab_id"], assigned),
        **dict.fromkeys(["text", "given"], LAB),
        own=own,
        hand_in_id=hand_in(store, room.ana, assigned).id,
        class_id=room.class_id,
        group_id=room.ana.group_id,
        person_id=room.ana.person_id,
        person_ids=[room.ana.person_id],
        journal_id=version.journal_id,
        version_id=version.id,
        game_id="seven-up",
        step_id="why",
        request_id="",
        terms=terms,
        classes={room.class_id: terms},
        name="Next term",
        days=7,
        seen=1,
        due=None,
        marks={},
        freeze=lambda work: b"report",
    )


def test_the_table_names_every_operation():
    functions = inspect.getmembers(teaching, inspect.isfunction)
    assert {name for name, each in functions if "store" in inspect.signature(each).parameters} == set(ALLOWED)


@pytest.mark.parametrize("name", ALLOWED)
def test_who_may(scene, name):
    (store, room), function = scene, getattr(teaching, name)
    given = arguments(store, room)
    given.lab_id = given.own if name == "delete_lab" else given.lab_id
    wanted = list(inspect.signature(function).parameters.values())[2:]
    values = [getattr(given, each.name) for each in wanted if each.default is each.empty]

    def refuses(role):
        try:
            function(store, getattr(room, role), *values)
        except LabError as error:
            return isinstance(error, Refused)
        return False

    before = everything(store)
    assert {role for role in ROLES - ALLOWED[name] if not refuses(role)} == set()
    assert everything(store) == before
    assert {role for role in ALLOWED[name] if refuses(role)} == set()
