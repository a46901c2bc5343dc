"""An instructor assigns, regroups, extends and projects. Dialogs and scrolling need a real browser."""

from datetime import datetime

import pytest
from playwright.sync_api import expect

from playtest_lab.classroom import journal, membership, people, teaching
from playtest_lab.classroom.database_copy import safety_copy_path
from playtest_lab.classroom.schema.base import now
from playtest_lab.classroom.sheets.roster import Student
from playtest_lab.reports.hand_ins import hand_in_report
from tests.browser.loop_steps import follow, look, menu, press, see, settle
from tests.labs import LAB, hand_in, moved, set_lab


@pytest.fixture
def teacher(server, new_page):
    return server.sign_in(new_page(), server.room.instructor)


def choose(page, label, option, within=None):
    box = (within or page).get_by_role("combobox", name=label)
    # A list closes when the page scrolls, as it does while an expander is still opening.
    page.wait_for_function("document.getAnimations().every((each) => each.playState !== 'running')")
    box.scroll_into_view_if_needed()
    box.click()
    if page.get_by_role("option", name=option).count() == 0:
        box.press_sequentially(option)  # A long list draws only the options that are in sight.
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
    see(teacher, "3 students ·")
    press(teacher, "Times and groups")
    expect(dialog).to_contain_text("Also for these students")
    look(teacher, "terms")
    press(dialog, "Save")
    expect(dialog).to_have_count(0)
    students = {each.person_id for each in (room.ana, room.ben, room.cy)}
    assert teaching.get_assignment(store, room.instructor, assigned).student_ids == students

    press(teacher, "Extensions")
    choose(teacher, "Students or groups", "All of Foxes")
    dialog.get_by_text("Extensions", exact=True).click()
    dialog.get_by_role("spinbutton", name="hour, At").press("ArrowUp")
    press(dialog, "Extend")
    see(teacher, "2 students have until")
    extended = teaching.get_assignment(store, room.instructor, assigned).extensions
    assert set(extended) == {room.ana.person_id, room.ben.person_id}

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


def type_into(field, digits):
    field.click()
    field.page.keyboard.type(digits)


def test_a_time_with_no_date_and_a_date_long_past_are_questioned(server, teacher):
    def assigned():
        return teaching.list_assignments(server.store, server.room.instructor, server.room.class_id)

    dialog, before = teacher.get_by_role("dialog"), assigned()
    teacher.goto(f"{server.url}/labs")
    teacher.locator('[class*="st-key-assign-3-"] button').click()
    type_into(dialog.get_by_role("spinbutton", name="hour, At").first, "1730")
    press(dialog, "Assign")
    expect(dialog).to_contain_text("Due has a time but no date")
    type_into(dialog.get_by_role("spinbutton", name="year, Due"), f"{now().year - 1}0115")
    dialog.get_by_text("Assign a lab").click()
    press(dialog, "Assign")
    expect(dialog).to_contain_text("days ago. Correct it, or tick the box.")
    look(teacher, "past-date")
    assert assigned() == before
    dialog.get_by_text("Yes, use this date").click()
    press(dialog, "Assign")
    see(teacher, "Assigned. Show students")
    assert assigned()[0].due.isoformat() == f"{now().year - 1}-01-15T17:30:00"


def test_assigning_from_the_editor_takes_the_unsaved_edits(server, teacher):
    store, room = server.store, server.room
    teacher.goto(f"{server.url}/labs?lab={teaching.add_lab(store, room.instructor, LAB)}&edit=1")
    editor = teacher.get_by_role("textbox", name="Title", exact=True)
    editor.fill("")
    press(teacher, "Assign")
    see(teacher, "Not assigned: correct your edits first.")
    editor.fill("An edited lab")
    press(teacher, "Assign")
    expect(teacher.get_by_role("dialog")).to_contain_text("An edited lab")
    look(teacher, "assign-edited")
    press(teacher.get_by_role("dialog"), "Assign")
    see(teacher, "Assigned. Show students")
    assert teaching.list_assignments(store, room.instructor, room.class_id)[0].lab.title == "An edited lab"


def test_a_late_joiner_is_told_so_and_staff_see_who_has_no_grade(server, teacher, new_page):
    store, room = server.store, server.room
    listed = [Student("Kim Roe", f"K{n}", group="Wrens") for n in (1, 2)] + [Student("Lou", "L1")]
    membership.import_roster(store, room.instructor, room.class_id, listed)
    people.set_joining(store, room.instructor, room.class_id, roster_only=False)
    membership.note_joining_screen(store, room.instructor, room.class_id)
    kim = membership.join_class(store, people.Browser(), room.code, identifier="K1").actor
    assigned, other = set_lab(store, room), set_lab(store, room, LAB.replace("A small lab", "Another lab"))
    journal.version_for(store, kim, "seven-up")
    hand_in_report(store, kim, assigned)
    teaching.save_grade(
        store, room.instructor, assigned, kim.group_id, {"bugs": (5, ""), "patches": (3, "")}, "", {}, 1
    )
    teaching.release_grades(store, room.instructor, assigned)
    membership.note_joining_screen(store, room.instructor, room.class_id)
    lou = moved(
        store,
        room,
        membership.join_class(store, people.Browser(), room.code, identifier="L1").actor,
        kim.group_id,
    )
    teaching.ask_for_help(store, lou, other, "Where is the die?")

    phone = server.sign_in(new_page(), lou)
    phone.set_viewport_size({"width": 360, "height": 640})
    phone.goto(f"{server.url}/assignments?assignment={assigned}&step=hand-in")
    phone.get_by_text("you were not part of that copy").scroll_into_view_if_needed()
    look(phone, "left-out")
    press(phone, "Hand in a new copy")
    see(phone, "Your receipt is")
    expect(phone.get_by_text("Your grade")).to_have_count(0)

    teacher.goto(f"{server.url}/dashboard?assignment={assigned}")
    see(teacher, "on Another lab. Where is the die?")
    look(teacher, "call-on-another-lab")
    press(teacher, "Helped")
    expect(teacher.get_by_text("Where is the die?")).to_have_count(0)
    teacher.goto(f"{server.url}/grading?assignment={assigned}&group={kim.group_id}")
    see(teacher, "has not joined the class, and gets no grade.")
    teacher.get_by_text("Saving gives them this grade too.").scroll_into_view_if_needed()
    look(teacher, "grading-left-out")
    teacher.get_by_role("tab", name="Grades and release").click()
    see(teacher, "In a graded group, but with no grade: Kim Roe (K2)")
    look(teacher, "grades-left-out")


def test_giving_work_and_erasing_say_what_they_did(server, teacher):
    store, room = server.store, server.room
    pair = [membership.join_class(store, people.Browser(), room.code, name).actor for name in ("Mo", "Noor")]
    group_id = membership.create_group(store, room.instructor, room.class_id, "Larks")
    for student in pair:
        student = moved(store, room, student, group_id)
        journal.log_bug(store, student, journal.version_for(store, student, "seven-up").id, "Too long.")
        moved(store, room, student, None)
    teacher.goto(f"{server.url}/classes")
    teacher.get_by_role("tab", name="Groups").click()
    choose(teacher, "Give its work to", "Noor", teacher.locator(f".st-key-heir_{group_id}"))
    teacher.locator(f".st-key-give_{group_id} button:enabled").first.click()
    see(teacher, "Noor now has that work. Its authors in other groups got 1 copy.")
    look(teacher, "given")

    damaged = safety_copy_path(store.folder, "before-restore")
    damaged.write_bytes(b"SQLite format 3\x00 and no more")
    menu(teacher, "Data")
    choose(teacher, "Student", "Noor")
    teacher.get_by_text("Erase this student", exact=True).click()
    teacher.get_by_role("textbox", name="To confirm, type").first.fill("Noor")
    press(teacher, "Erase this student for good")
    see(teacher, "These automatic backups could not be changed")
    look(teacher, "erased")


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
    teacher.goto(f"{server.url}/classes")
    press(teacher, "Import a roster")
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
