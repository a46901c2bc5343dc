"""An instructor of two sections writes a lab in the form, assigns it, and copies a class into a new term."""

from datetime import timedelta

from playwright.sync_api import expect

from playtest_engine.language.files import template_ref
from playtest_lab.classroom import people, teaching
from playtest_lab.classroom.schema.base import now
from tests.browser.loop_steps import download, look, press, see, settle
from tests.labs import LAB


def box(page, label):
    return page.get_by_role("textbox", name=label, exact=True)


def type_day(page, field, day):
    field.get_by_role("spinbutton").first.click()
    page.keyboard.type(f"{day:%Y%m%d}")
    # The date is sent when its field is left.
    page.get_by_role("dialog").get_by_role("heading").first.click()


def test_a_lab_on_an_uploaded_rulebook_for_two_sections_and_next_term(server, new_page):
    store, room = server.store, server.room
    second = people.create_class(store, room.instructor, "Thursday section")
    teacher = server.sign_in(new_page(), room.instructor)
    teacher.goto(f"{server.url}/labs?class={room.class_id}")
    press(teacher, "Write a new lab")
    box(teacher, "Title").fill("Hog wild")
    with teacher.expect_file_chooser() as chooser:
        press(teacher, "Upload a .rules file")
    rules = template_ref("pig").source.replace("Game: Pig", "Game: Hog").encode("utf-16")
    chooser.value.set_files({"name": "hog.rules", "mimeType": "text/plain", "buffer": rules})
    expect(box(teacher, "Rulebook")).to_be_visible()
    look(teacher, "form-top")
    teacher.get_by_label("Add a step").select_option(label="Meet targets")
    box(teacher, "Targets").fill("more fun")
    press(teacher, "Move step 5 up")
    press(teacher, "Save")
    see(teacher, "Not saved. Step 4, Targets:")
    expect(box(teacher, "Targets")).to_be_focused()
    look(teacher, "form-fault")
    box(teacher, "Targets").fill("1 to 500 turns")
    teacher.reload()
    expect(box(teacher, "Title")).to_have_value("Hog wild")
    teacher.get_by_role("tab", name="As a student").click()
    see(teacher, "This shows your edits")
    see(teacher, "1 to 500 turns")
    look(teacher, "form-preview")
    exported = download(teacher, teacher.get_by_role("button", name="Export")).read_bytes()
    assert teaching.read_lab(exported).game.about.title == "Hog"

    press(teacher, "Assign")
    dialog, due = teacher.get_by_role("dialog").first, (now() + timedelta(days=20)).date()
    dialog.get_by_text("Also for Thursday section").click()
    for class_id, days in ((room.class_id, 0), (second.id, 2)):
        field = dialog.locator(f".st-key-terms-of-{class_id}").get_by_test_id("stDateInput").first
        settle(teacher)
        type_day(teacher, field, due + timedelta(days=days))
    look(teacher, "assign-two")
    press(dialog, "Assign to 2 classes")
    see(teacher, "Assigned to 2 classes")
    me = people.actor_by_id(store, room.instructor.person_id)
    [ours], [theirs] = (teaching.list_assignments(store, me, each) for each in (room.class_id, second.id))
    assert (ours.due.date(), theirs.due - ours.due) == (due, timedelta(days=2))
    assert [step.task.do for step in theirs.lab.steps][3:] == ["meet targets", "patch", "hand in"]

    phone = server.sign_in(new_page(360), room.ana)
    phone.goto(f"{server.url}/assignments?assignment={ours.id}&step=play")
    press(phone, "Play against bots")
    expect(phone.locator(".stage")).to_be_visible()

    teacher.goto(f"{server.url}/classes?class={second.id}")
    press(teacher, "Copy into a new term")
    box(teacher, "Name of the new class").fill("Spring")
    type_day(teacher, teacher.get_by_test_id("stDateInput").last, now() + timedelta(days=141))
    see(teacher, "Every date moves by 140 days")
    look(teacher, "next-term")
    press(teacher, "Create the new class")
    expect(teacher.get_by_role("heading", name="Spring")).to_be_visible()
    me = people.actor_by_id(store, me.person_id)
    [copy] = teaching.list_assignments(store, me, people.list_classes(store, me)[0].id)
    assert (copy.lab, copy.due) == (theirs.lab, theirs.due + timedelta(days=140))


def test_what_is_typed_on_a_phone_while_the_server_is_down_is_saved(server, new_page):
    store, me = server.store, server.room.instructor
    lab_id = teaching.add_lab(store, me, LAB)
    assigned = teaching.assign(store, me, server.room.class_id, lab_id)
    phone = server.sign_in(new_page(360, dark=True), me)
    phone.goto(f"{server.url}/labs?lab={lab_id}&edit=1")
    expect(box(phone, "Title")).to_be_visible()
    look(phone, "phone-form")
    press(phone, "6. Targets")
    box(phone, "Games in each check").fill("300")
    look(phone, "phone-step")
    press(phone, "Remove this step")
    press(phone, "Undo")
    server.kill()
    press(phone, "2. Patches")
    box(phone, "Points").fill("9")
    press(phone, "Save")
    see(phone, "No connection. Your changes are kept")
    server.start()
    see(phone, "Saved. See it under")
    look(phone, "phone-saved")
    lab = teaching.get_lab(store, me, assigned).lab
    assert (lab.out_of, lab.step("brief").task.games) == (15, 300)


def editing(server, page, lab_id):
    page.goto(f"{server.url}/labs?lab={lab_id}&edit=1")
    expect(box(page, "Title")).to_be_visible()
    return page


def save_and_type_on(page, title):
    """Both in one task, so that no answer comes between them."""
    box(page, "Title").evaluate(
        """(input, title) => {
            input.getRootNode().querySelector("#save").click();
            input.value = title;
            input.dispatchEvent(new Event("input"));
        }""",
        title,
    )


def test_the_form_says_saved_only_of_what_is_saved_and_warns_of_a_colleagues_save(server, new_page):
    store, me = server.store, server.room.instructor
    lab_id = teaching.add_lab(store, me, LAB)
    page = editing(server, server.sign_in(new_page(), me), lab_id)
    box(page, "Title").fill("First")
    save_and_type_on(page, "Second")
    expect(page.get_by_role("heading", name="First")).to_be_visible()
    expect(page.locator(".bar [role=status]")).to_have_text("Not saved yet.")

    theirs = LAB.replace("Welcome.", "A colleague's words.")
    teaching.save_lab(store, me, lab_id, theirs, teaching.get_lab(store, me, lab_id).revision)
    page.reload()
    press(page, "Discard changes")
    press(page, "Undo")
    expect(box(page, "Title")).to_have_value("Second")
    save_and_type_on(page, "Third")
    see(page, "Not saved. This lab has changed since you opened it")
    assert "A colleague's words." in teaching.get_lab(store, me, lab_id).source


def test_discarding_in_one_tab_keeps_what_was_typed_in_another(server, new_page):
    lab_id = teaching.add_lab(server.store, server.room.instructor, LAB)
    first = editing(server, server.sign_in(new_page(), server.room.instructor), lab_id)
    second = editing(server, first.context.new_page(), lab_id)
    box(first, "Title").fill("Unwanted")
    box(second, "Title").fill("Wanted")
    press(first, "Discard changes")
    second.reload()
    expect(box(second, "Title")).to_have_value("Wanted")
