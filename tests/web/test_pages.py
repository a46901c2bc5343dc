"""The menu, and the pages for joining, groups, classes and data."""

import pytest

from playtest_lab.classroom import database, membership, people, teaching
from playtest_lab.classroom.database import StorageFault
from playtest_lab.classroom.sheets.roster import Student
from playtest_lab.shipped_files import shipped
from playtest_lab.web.navigation import MENU
from tests.classroom.scenes import do_work
from tests.labs import set_lab
from tests.web.widgets import labelled, press


def open_tab(app, name):
    app.session_state["class_tab"] = name
    return app.run()


def test_every_page_file_has_a_place():
    assert {file.stem for file in shipped("pages").glob("*.py")} == set(MENU)


@pytest.mark.parametrize("page", MENU)
def test_a_link_to_anas_work_shows_strangers_none_of_it(run_page, store, room, page):
    work = do_work(store, room.ana, "Private words")
    link = {
        "journal": work.journal_id,
        "version": work.version_id,
        "table": work.table_id,
        "class": room.class_id,
        "entry": work.bug_id,
        "group": room.ana.group_id,
        "assignment": set_lab(store, room),
    }
    teaching.answer(store, room.ana, link["assignment"], "why", "Private words")
    for actor in (room.cy, room.outsider, room.guest, room.other_instructor):
        app = run_page(page, actor, **link)
        sent = "".join(str(getattr(node, "proto", "")) for node in app.main)
        assert sent and "Private words" not in sent
        if actor != room.cy:
            assert not [word for word in ("Foxes", "Game Design 101", room.code) if word in sent]


@pytest.mark.parametrize("page", ["home", "join", "group", "instructor", "classes", "data"])
def test_a_page_draws_for_every_role(run_page, room, page):
    for actor in (room.guest, room.ana, room.assistant, room.instructor):
        assert not run_page(page, actor).error


def test_the_first_releases_address_for_rosters_leads_to_the_import(run_page, room):
    assert run_page("roster", room.instructor).get("file_uploader")


def test_home_leads_back_to_a_game_in_progress(run_page, store, room):
    work = do_work(store, room.guest, "A bug")
    assert any(
        work.table_id in each.proto.query_string for each in run_page("home", room.guest).get("page_link")
    )


def test_a_wrong_class_code_can_be_corrected_and_a_roster_place_claimed(
    run_page, store, room, joining_screen
):
    membership.import_roster(store, room.instructor, room.class_id, [Student("Dee Dao", "412", None, None)])
    app = run_page("join", room.guest, code="XXXXXX")
    assert "No class has that code" in app.error[0].value
    labelled(app.text_input, "Class code").set_value(room.code.lower())
    labelled(press(app, "Next").text_input, "Your student id").set_value("412")
    assert "Dee Dao" in press(app, "Join").success[0].value
    assert membership.come_back(store, people.Browser(), app.code[0].value).name == "Dee Dao"


def test_a_full_disk_keeps_what_was_typed(run_page, store, room, monkeypatch):
    def full():
        raise StorageFault(database.FULL)

    app = run_page("join", room.guest, code=room.code)
    labelled(app.text_input, "Your name").set_value("Dee")
    with monkeypatch.context() as patch:
        patch.setattr(store, "writing", full)
        assert "disk is full" in press(app, "Join").error[0].value
    assert "Dee" in press(app, "Join").success[0].value


def test_staff_move_a_student_and_reset_their_code(run_page, store, room):
    app = open_tab(run_page("classes", room.assistant), "Groups")
    app.multiselect[0].select(room.cy.person_id)
    labelled(app.selectbox, "To").select(room.ana.group_id)
    app.session_state["class_tab"] = "Groups"
    press(app, "Move them")
    assert len(membership.my_group(store, room.ana).members) == 3

    labelled(open_tab(app, "Students").selectbox, "Help a student").select(room.cy.person_id)
    labelled(open_tab(app, "Students").button, "Reset").click()
    assert membership.come_back(store, people.Browser(), open_tab(app, "Students").code[0].value).name == "Cy"


def test_an_instructor_adds_an_assistant(run_page, store, room):
    app = open_tab(run_page("classes", room.instructor), "Staff")
    labelled(app.text_input, "Name of someone").set_value("Tao")
    labelled(app.button, "Add to the staff").click()
    code = open_tab(app, "Staff").code[0].value
    assert membership.sign_in_staff(store, people.Browser(), code).staff_of == {room.class_id}


def test_a_second_class_becomes_the_chosen_one_and_the_first_can_be_chosen_again(run_page, room):
    app = press(run_page("classes", room.instructor), "New class")
    labelled(app.text_input, "Class name").set_value("Spring")
    # Without a browser the whole page runs again, and must open the dialog again.
    labelled(app.button, "New class").click()
    assert press(app, "Create the class").title[0].value == "Spring"
    labelled(app.selectbox, "Class").select(room.class_id).run()
    assert app.run().title[0].value == "Game Design 101"


def test_erasing_a_class_takes_its_name(run_page, store, room):
    app = press(run_page("data", room.instructor), "Erase this class")
    assert "nothing was erased" in app.error[0].value
    labelled(app.text_input, "To confirm").set_value("Game Design 101")
    assert "no class yet" in press(app, "Erase this class").info[0].value
    assert not people.actor_by_id(store, room.instructor.person_id).staff_of
