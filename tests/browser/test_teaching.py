"""A lab from assigning to the gradebook, as an instructor and a student on a phone go through it."""

import zipfile

from playwright.sync_api import expect

from playtest_lab.classroom import teaching
from tests.browser.loop_steps import download, menu, pick, press, watch_the_room

GRADEBOOK = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (77)\r\n"
    "    Points Possible,,,,,10\r\n"
    '"Ng, Di",501,S17,ding,A,\r\n'
)


def test_from_a_roster_and_a_lab_to_the_gradebook(server, new_page):
    canvas = {"name": "canvas.csv", "mimeType": "text/csv", "buffer": GRADEBOOK.encode()}
    teacher = server.sign_in(new_page(), server.room.instructor)
    teacher.goto(f"{server.url}/classes")
    press(teacher, "Import a roster")
    teacher.locator("input[type=file]").set_input_files(canvas)
    press(teacher, "Save 1 student")
    teacher.get_by_role("link", name="Assign a lab").click()
    press(teacher, "Assign")
    press(teacher.get_by_role("dialog"), "Assign")
    address = teacher.get_by_text("/assignments?assignment=").inner_text()
    watch_the_room(teacher)

    phone = new_page(width=375, dark=True)
    phone.goto(address)
    phone.get_by_role("textbox", name="student id").fill("S17")
    press(phone, "Join")
    press(teacher, "Let in")
    press(phone, "I have saved it")
    expect(phone.get_by_role("heading", name="Join a class")).to_have_count(0)
    phone.goto(address)
    press(phone, "Done, next step")
    press(phone, "Ask for help")
    phone.get_by_role("textbox", name="What about?").fill("Where is the die?")
    press(phone, "Call the staff")
    expect(teacher.get_by_text("Where is the die?")).to_be_visible()
    expect(teacher.get_by_role("row", name="Di Ng").locator("td.done")).to_have_count(1)
    press(teacher, "Helped")
    press(phone, "Play against bots")
    expect(phone.locator(".stage")).to_be_visible()
    expect(teacher.locator(".room-tables")).to_contain_text("v1 First prototype")

    phone.goto(f"{address}&step=roads")
    phone.locator("textarea[data-draft-tracked]").first.fill("We cut the hand.")
    phone.reload()
    expect(phone.get_by_role("textbox", name="group's answer")).to_have_value("We cut the hand.")
    press(phone, "Save the answer")
    expect(phone.get_by_text("Answer saved.")).to_be_visible()
    phone.get_by_text("12. Hand in").click()
    press(phone, "Hand in for the group")
    expect(phone.get_by_text("Copy 1, handed in by Di Ng")).to_be_visible()
    phone.get_by_role("textbox", name="Only you and the staff").fill("I was wrong about ties.")
    press(phone, "Hand in my reflection")
    expect(phone.get_by_text("Your reflection is handed in.")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") <= 375

    menu(teacher, "Grading")
    expect(teacher.get_by_text("I was wrong about ties.")).to_be_visible()
    for criterion in teaching.shipped_labs()["1-first-prototype-to-latest"].lab.header.rubric:
        teacher.get_by_role("spinbutton", name=criterion.name).fill(f"{criterion.points - 1:g}")
    press(teacher, "Save and next")
    expect(teacher.get_by_text("1 handed in, 1 graded")).to_be_visible()
    teacher.get_by_role("tab", name="Grades and release").click()
    press(teacher, "Release the grades")
    expect(phone.get_by_text("16 of 20")).to_be_visible()

    teacher.get_by_role("tab", name="To your gradebook").click()
    teacher.locator("input[type=file]").set_input_files(canvas)
    pick(teacher, "The column", "Lab 1")
    filled = download(teacher, teacher.get_by_role("button", name="1 grade filled in"))
    assert filled.read_bytes() == GRADEBOOK.replace("A,", "A,8").encode()
    teacher.get_by_role("tab", name="All reports").click()
    press(teacher, "Pack 1 report")
    with zipfile.ZipFile(download(teacher, teacher.get_by_role("button", name="Download the zip"))) as packed:
        assert packed.read(packed.namelist()[0]).startswith(b"%PDF")
