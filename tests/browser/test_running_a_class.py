"""An instructor assigns, regroups, extends and projects. Dialogs and scrolling need a real browser."""

from datetime import datetime

import pytest
from playwright.sync_api import expect

from playtest_lab.classroom import membership, people, teaching
from playtest_lab.classroom.sheets.roster import Student
from tests.browser.loop_steps import follow, look, menu, press, see, settle
from tests.labs import hand_in, set_lab


@pytest.fixture
def teacher(server, new_page):
    return server.sign_in(new_page(), server.room.instructor)


def choose(page, label, option):
    box = page.get_by_role("combobox", name=label)
    # A list closes when the page scrolls, as it does while an expander is still opening.
    page.wait_for_function("document.getAnimations().every((each) => each.playState !== 'running')")
    box.scroll_into_view_if_needed()
    box.click()
    page.get_by_role("option", name=option).click()


def test_breaking_up_groups_asks_first_and_loses_no_hand_in_or_terms(server, teacher):
    store, room = server.store, server.room
    foxes, dialog = room.ana.group_id, teacher.get_by_role("dialog")
    assigned = set_lab(
        store, room, due=datetime.fromisoformat("2020-01-01 12:00"), group_ids=[foxes, room.cy.group_id]
    )
    hand_in(store, room.ana, assigned)
    teaching.ask_for_help(store, room.cy, assigned, "Where is the die?")
    teacher.goto(f"{server.url}/classes")
    teacher.get_by_role("tab", name="Groups").click()
    teacher.get_by_text("Break up the present groups too").click()
    press(teacher, "Shuffle into groups")
    expect(dialog).to_contain_text("Foxes, Owls")
    look(teacher, "shuffle")
    press(dialog, "Keep the groups")
    expect(dialog).to_have_count(0)
    assert people.actor_by_id(store, room.ana.person_id).group_id == foxes
    press(teacher, "Shuffle into groups")
    press(dialog, "Break them up")
    see(teacher, "Made 1 group")

    menu(teacher, "Dashboard")
    expect(teacher.get_by_role("row", name="Foxes")).to_contain_text("late regrouped")
    expect(teacher.get_by_text("Where is the die?")).to_have_count(0)
    look(teacher, "regrouped")

    menu(teacher, "Labs")
    see(teacher, "its groups have no members now")
    press(teacher, "Times and groups")
    expect(dialog).to_contain_text("Foxes (no members now)")
    look(teacher, "terms")
    press(dialog, "Save")
    expect(dialog).to_have_count(0)
    assert teaching.get_assignment(store, room.instructor, assigned).group_ids == {foxes, room.cy.group_id}

    press(teacher, "Extensions")
    choose(teacher, "Group", "Foxes (no members now)")
    dialog.get_by_role("spinbutton", name="hour, At").press("ArrowUp")
    press(dialog, "Extend")
    see(teacher, "has until")
    assert list(teaching.get_assignment(store, room.instructor, assigned).extensions) == [foxes]

    press(teacher, "Times and groups")
    dialog.get_by_text("Give it to the whole class instead").click()
    press(dialog, "Save")
    see(teacher, "Whole class ·")


def test_assigning_brings_the_link_into_sight_and_warns_of_a_repeat(server, teacher):
    dialog = teacher.get_by_role("dialog")
    teacher.goto(f"{server.url}/labs")
    for again in (False, True):
        teacher.locator('[class*="st-key-assign-6-"] button').click()
        expect(dialog.get_by_role("button", name="Assign")).to_be_visible()
        expect(dialog.get_by_text("has this lab already")).to_have_count(int(again))
        look(teacher, "assigning")
        press(dialog, "Assign")
        expect(dialog).to_have_count(0)
        settle(teacher)
        newest = teaching.list_assignments(server.store, server.room.instructor, server.room.class_id)[0]
        card = teacher.locator(f".st-key-assigned-{newest.id}")
        expect(card.locator("img")).to_be_in_viewport(ratio=1)
        expect(card.get_by_text("/assignments?assignment=")).to_be_in_viewport(ratio=1)
        look(teacher, "assigned")


def test_chosen_groups_stay_chosen_when_someone_joins_meanwhile(server, teacher):
    store, room = server.store, server.room
    first = membership.join_class(store, people.Browser(), room.code, "Early").actor
    teacher.goto(f"{server.url}/labs")
    teacher.locator('[class*="st-key-assign-2-"] button').click()
    choose(teacher, "For", "Early")
    teacher.get_by_text("Both dates are optional").click()
    membership.join_class(store, people.Browser(), room.code, "Late")
    press(teacher.get_by_role("dialog"), "Assign")
    see(teacher, "Assigned. Show students")
    assert teaching.list_assignments(store, room.instructor, room.class_id)[0].group_ids == {first.group_id}


def test_each_copy_opens_in_the_editor(server, teacher):
    teacher.goto(f"{server.url}/labs")
    follow(teacher, "Read and preview")
    for _ in range(2):
        teacher.get_by_role("tab", name="As a student").click()
        press(teacher, "Copy and edit")
        expect(teacher.get_by_role("tab", name="Edit")).to_have_attribute("aria-selected", "true")
        look(teacher, "copy")


def test_the_preview_names_who_is_added_and_a_place_can_be_removed(server, teacher):
    store, room = server.store, server.room
    membership.import_roster(
        store, room.instructor, room.class_id, [Student("Sam Lee", n, None) for n in "12"]
    )
    teacher.goto(f"{server.url}/roster")
    teacher.get_by_role("tab", name="Paste a list").click()
    teacher.get_by_role("textbox", name="Names or e-mail").fill("Sam Lee\nSam Lee\nDee Dao")
    press(teacher, "Preview")
    see(teacher, "Saving adds 1 student: Dee Dao. 2 are in the class already.")
    press(teacher, "Save 3 students")
    see(teacher, "1 student added")
    teacher.get_by_text("Remove unclaimed places").click()
    choose(teacher, "nobody has claimed", "Dee Dao")
    teacher.keyboard.press("Escape")
    look(teacher, "places")
    press(teacher, "Remove these places")
    see(teacher, "Removed 1 place")
    assert "Dee Dao" not in str(membership.class_groups(store, room.instructor, room.class_id))


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (1280, 720), (1920, 1080)])
def test_the_way_in_fills_a_projector(server, teacher, width, height):
    room = server.room
    assigned = teaching.assign(server.store, room.instructor, room.class_id, "1-first-prototype-to-latest")
    teacher.set_viewport_size({"width": width, "height": height})
    teacher.goto(f"{server.url}/dashboard?assignment={assigned}&projector=1")
    see(teacher, "Leave the projector view")
    look(teacher, f"projector-{width}")
    qr, address = teacher.locator(".st-key-way-in img"), teacher.locator(".address > b")
    for each in (qr, address, teacher.get_by_text(room.code), teacher.locator(".projector")):
        expect(each).to_be_in_viewport(ratio=1)
    assert qr.bounding_box()["height"] >= height / 2
    assert address.evaluate("(text) => parseFloat(getComputedStyle(text).fontSize)") >= height / 25
