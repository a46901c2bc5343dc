"""Lab 1 from an empty data folder to the gradebook, through the pages alone, with a restart half-way.

Ana (on a laptop) and Ben (on a phone) are the Foxes. Cy, on a phone, is the Owls.
"""

import re

from playwright.sync_api import expect

from tests.browser import loop_steps
from tests.browser.loop_steps import (
    COMPILING_MS,
    download,
    follow,
    look,
    menu,
    pdf_text,
    pick,
    press,
    see,
    write,
)
from tests.browser.table_pages import play_to_the_end, play_until, wait_for_board

GRADEBOOK = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (77)\r\n"
    "    Points Possible,,,,,20\r\n"
    '"Ruiz, Ana",501,S1,aruiz,A,{}\r\n'
    '"Okafor, Ben",502,S2,bokafor,A,{}\r\n'
    '"Lindqvist, Cy",503,S3,clind,A,{}\r\n'
)
CANVAS = {"name": "canvas.csv", "mimeType": "text/csv", "buffer": GRADEBOOK.format("", "", "").encode()}
# Streamlit closes its menu after a choice only in a browser that says it is a phone.
PHONE = {
    "width": 375,
    "reduced_motion": "reduce",
    "user_agent": "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 Chrome/130.0 Mobile Safari/537.36",
}
CRITERIA = ("Bug reports", "Patches and predictions", "Evidence and verdicts", "Answers and reflection")
FOXES_BUG = "Sorting twelve cards took longer than playing them."
OWLS_BUG = "Losing a round cost me nothing."
REVIEW = "The shorter hand made every card matter."


def fill(page, label, text):
    page.get_by_role("textbox", name=label).fill(text)


def set_up_the_class(teacher, server):
    """Gives the link for students."""
    teacher.goto(server.url)
    see(teacher, "Who made these games")
    look(teacher, "home")
    follow(teacher, "Set up a class")
    fill(teacher, "Instructor key", server.instructor_key)
    fill(teacher, "Your name", "Ida Marsh")
    fill(teacher, "New passphrase", "seven red loops")
    look(teacher, "instructor")
    press(teacher, "Set the passphrase")
    fill(teacher, "Class name", "Game Design 101")
    press(teacher, "Create the class")
    expect(teacher.locator(".st-key-big-code-class")).to_be_visible()
    look(teacher, "classes")
    press(teacher, "Import a roster")
    teacher.locator("input[type=file]").set_input_files(CANVAS)
    see(teacher, "Save 3 students")
    look(teacher, "roster")
    press(teacher, "Save 3 students")
    follow(teacher, "Assign a lab")
    see(teacher, "From first prototype to latest")
    look(teacher, "labs")
    press(teacher, "Assign")
    press(teacher.get_by_role("dialog"), "Assign")
    address = teacher.get_by_text("/assignments?assignment=").inner_text()
    look(teacher, "assigned")
    loop_steps.watch_the_room(teacher)
    return address


def join(teacher, page, address, student_id):
    page.goto(address)
    fill(page, "student id", student_id)
    look(page, "join")
    press(page, "Join")
    see(page, "needs to let you in")
    press(teacher, "Let in")
    see(page, "I have saved it")
    look(page, "personal-code")
    press(page, "I have saved it")
    see(page, "Start a group")


def start_group(page, name):
    """Gives its code."""
    fill(page, "Group name", name)
    press(page, "Start the group")
    code = page.locator(".st-key-big-code-group code").inner_text().strip()
    look(page, "group")
    return code


def go_to_the_lab(page):
    follow(page, "Lab step")
    see(page, "How it is graded")
    loop_steps.settle(page)


def open_step(page, title):
    if "/assignments" not in page.url:
        go_to_the_lab(page)
    step = page.locator("details").filter(has=page.locator("> summary", has_text=title))
    if step.get_attribute("open") is None:
        step.locator("> summary").click()
    return step


def play_together(ana, ben, teacher):
    go_to_the_lab(ana)
    look(ana, "lab")
    press(ana, "Done, next step")
    press(ana, "Open a table for your group")
    see(ana, "Who plays")
    look(ana, "open-table")
    ana.get_by_role("button", name="Open the table").click()
    see(ana, "Waiting for")
    look(ana, "waiting")
    go_to_the_lab(ben)
    see(ben, "Join your group")
    look(ben, "lab")
    press(ben, "Join your group")
    see(ana, "Ben Okafor")
    press(ana, "Start now with bots")
    for page in (ana, ben):
        wait_for_board(page)
    ana.get_by_label("Bots’ speed").select_option("instant")
    expect(teacher.locator(".room-tables")).to_contain_text("Ana Ruiz, Ben Okafor")
    play_until(lambda: int(ben.locator(".stage").get_attribute("data-move")) >= 6, ana, ben)
    loop_steps.log_bug_at_the_board(ben, FOXES_BUG)
    look(ben, "playing")


def finish_the_game(ana, ben):
    play_to_the_end(ana, ben)
    press(ben, "Rate this game")
    write(ben, "The best moment", "Winning with a two.")
    look(ben, "survey")
    press(ben, "Send answers")
    see(ben, "Your answers are in the journal")


def patch_and_test(page, option, value, prediction):
    menu(page, "Journal")
    see(page, "Next: Patch bug 1")
    look(page, "journal")
    press(page, "Patch bug 1")
    loop_steps.patch_number(page, option, value, prediction)
    loop_steps.compare_with_bots(page)
    see(page, "played by planner bots")
    loop_steps.keep_the_patch(page, "The bots agree.")


def check_the_brief(page):
    press(open_step(page, "Meet the targets"), "Check these rules")
    see(page, "is not there yet", timeout=COMPILING_MS)
    look(page, "targets")


def publish(page):
    menu(page, "Gallery")
    follow(page, "Publish")
    press(page, "Publish to the class")
    see(page, "See it in the gallery")
    look(page, "rules")


def review(page, group, change, words):
    menu(page, "Gallery")
    card = page.locator('[class*="st-key-published-"]', has_text=f"by {group}")
    expect(card).to_contain_text(re.compile(f"Changes to “First prototype”\\s*{change}"))
    look(page, "gallery")
    press(page, "Read and review")
    write(page, "What you enjoyed", words)
    look(page, "review")
    press(page, "Send the review")
    see(page, "Your group has reviewed this version")


def hand_in(page, reflection):
    step = open_step(page, "Hand in")
    press(step, "Hand in for the group")
    see(page, "Copy 1, handed in by")
    write(page, "Only you and the staff can read this", reflection)
    look(page, "hand-in")
    press(page, "Hand in my reflection")
    see(page, "Your reflection is handed in.")


def grade(teacher, group, marks):
    expect(teacher.get_by_role("combobox", name="Group")).to_have_value(f"{group} · to grade")
    loop_steps.settle(teacher)
    for criterion, points in zip(CRITERIA, marks, strict=True):
        teacher.get_by_role("spinbutton", name=criterion).fill(str(points))
    look(teacher, "grading")
    press(teacher, "Save and next")
    see(teacher, f"Saved the marks of {group}.")


def test_a_whole_lab(server, new_page):
    teacher, ana = new_page(), new_page(dark=True, reduced_motion="reduce")
    ben, cy = new_page(**PHONE), new_page(dark=True, **PHONE)
    address = set_up_the_class(teacher, server)
    for page, student_id in ((ana, "S1"), (ben, "S2"), (cy, "S3")):
        join(teacher, page, address, student_id)
    fill(ben, "Group code", start_group(ana, "Foxes"))
    press(ben, "Join the group")
    see(ana, "Ben Okafor")
    start_group(cy, "Owls")
    see(teacher, "3 of 3")

    play_together(ana, ben, teacher)
    press(open_step(cy, "Play it as it was"), "Play against bots")
    wait_for_board(cy)
    loop_steps.log_bug_at_the_board(cy, OWLS_BUG)

    server.restart()

    finish_the_game(ana, ben)
    press(cy, "Patch it")
    loop_steps.patch_number(cy, "Loser draws", 1, "Fewer shared wins.")
    loop_steps.compare_with_bots(cy)
    patch_and_test(ana, "Hand size", 7, "Games end about four rounds sooner.")
    check_the_brief(ben)
    for page in (ana, cy):
        publish(page)
    review(cy, "Foxes", "Deal 7 cards to each player", REVIEW)
    review(ana, "Owls", "Whoever plays the lowest card draws 1 card", "Losing hurts now.")
    hand_in(ben, "I expected fewer ties.")
    hand_in(cy, "I worked alone.")
    see(teacher, "2 of 2")
    look(teacher, "dashboard")

    follow(teacher, "Grade")
    see(teacher, "I expected fewer ties.")
    report = pdf_text(download(teacher, teacher.get_by_role("link", name="PDF")))
    for words in (FOXES_BUG, REVIEW, "Winning with a two.", "Games went from", "Ana Ruiz", "Ben Okafor"):
        assert words in report
    assert OWLS_BUG not in report
    grade(teacher, "Foxes", (5, 6, 4, 2))
    grade(teacher, "Owls", (4, 4, 3, 1))
    teacher.get_by_role("tab", name="Grades and release").click()
    ben.reload()
    see(ben, "Copy 1, handed in by")
    expect(ben.get_by_text("Your grade")).to_have_count(0)
    press(teacher, "Release the grades")
    see(ben, "17 of 20")
    see(cy, "12 of 20")
    look(teacher, "released")
    look(ben, "grade")

    teacher.get_by_role("tab", name="To your gradebook").click()
    teacher.locator("input[type=file]").set_input_files(CANVAS)
    pick(teacher, "The column", "Lab 1")
    filled = download(teacher, teacher.get_by_role("button", name="3 grades filled in"))
    look(teacher, "gradebook")
    assert filled.read_bytes() == GRADEBOOK.format(17, 17, 12).encode()
