"""Comments, answers to requests for help, and a student's ways back in."""

from playwright.sync_api import expect

from tests.browser.loop_steps import follow, look, pick, press, see, write
from tests.browser.test_join import big_code
from tests.classroom.scenes import do_work
from tests.labs import set_lab

MARKUP = "Is <b>this</b> **clear**?"


def test_staff_comment_and_answer_and_a_student_sees_what_is_new_and_replies(server, new_page):
    room, work = server.room, do_work(server.store, server.room.ana, "The game is too long")
    lab = set_lab(server.store, room)
    teacher, phone = server.sign_in(new_page(), room.assistant), server.sign_in(new_page(360), room.ben)
    teacher.goto(f"{server.url}/journal?journal={work.journal_id}&entry={work.bug_id}")
    write(teacher, "Your comment", MARKUP)
    press(teacher, "Send the comment")
    see(teacher, "Comments (1)")
    look(teacher, "comment-on-a-bug")
    for page, label, topic in (
        ("report?", "section", "Introduction"),
        ("journal?part=rules&", "rule", "Deal"),
    ):
        teacher.goto(f"{server.url}/{page}journal={work.journal_id}")
        teacher.locator("summary", has_text="Comments").click()
        pick(teacher, f"Comment on a {label}", topic)
        write(teacher, "Your comment", f"About this {label}")
        press(teacher, "Send the comment")
        see(teacher, "Your reply")
        look(teacher, f"comment-on-a-{label}")

    phone.goto(server.url)
    see(phone, "3 new comments")
    look(phone, "new-comments-link")
    follow(phone, "3 new comments")
    see(phone, MARKUP)
    expect(phone.get_by_text("new", exact=True)).to_have_count(3)
    look(phone, "new-comments")
    phone.get_by_label("Your reply").last.fill("Twenty minutes")
    phone.get_by_role("button", name="Send the reply").last.click()
    see(teacher, "1 new comment")

    phone.goto(f"{server.url}/assignments?assignment={lab}")
    press(phone, "Ask for help")
    phone.get_by_role("textbox", name="What about?").fill("What is a seed?")
    press(phone, "Call the staff")
    teacher.goto(f"{server.url}/dashboard?assignment={lab}")
    press(teacher, "Answer")
    teacher.get_by_label("Your answer").press_sequentially("It fixes the shuffles.", delay=300)
    look(teacher, "answering-help")
    press(teacher, "Send the answer")
    see(phone, "It fixes the shuffles.")
    look(phone, "help-answered")
    press(phone, "We have read it")
    see(phone, "Answers from the staff (1)")


def test_a_student_signs_in_a_laptop_once_and_a_shared_computer_by_link(server, new_page):
    phone, laptop, shared = server.sign_in(new_page(360), server.room.cy), new_page(), new_page()
    phone.goto(f"{server.url}/devices")
    press(phone, "Show a one-time code")
    code = big_code(phone, "pairing")
    look(phone, "my-devices")
    laptop.goto(f"{server.url}/devices?pair={code}")
    press(laptop, "Sign in")
    see(laptop, "Cy, student")

    press(phone, "Make my personal link")
    see(phone, "Bookmark this page")
    look(phone, "personal-link")
    shared.goto(phone.url)
    press(shared, "Sign in as Cy")
    see(shared, "Cy, student")
    press(shared, "Sign out")
    press(shared, "Sign out of this browser")
    see(shared, "You are a guest")
    shared.goto(phone.url)
    see(shared, "no longer works")
