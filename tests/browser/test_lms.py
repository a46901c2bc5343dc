"""From an LMS on another site, in its frame: connect, link a lab, sign in, sync, and send a grade."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from playtest_lab.classroom import people, teaching
from tests.browser.loop_steps import look, photograph, press, see
from tests.labs import hand_in
from tests.open_edx import OpenEdx


def in_frame(page, edx, subject, **link):
    page.goto(f"{edx.url}/course?{urlencode({'src': edx.login_url(subject, **link)})}")
    return page.frame_locator("iframe")


def test_a_course_from_its_lms(server, new_page):
    store, room = server.store, server.room
    with OpenEdx(server.url) as edx:
        for subject, role, name in (
            ("ida", "instructor", "Ida"),
            ("a", "student", "Ana"),
            ("d", "student", "Dee"),
        ):
            edx.enroll(subject, role, name)
        desk = server.sign_in(new_page(), room.instructor)
        desk.goto(f"{server.url}/classes")
        desk.get_by_role("tab", name="LMS").click()
        desk.get_by_text("Another LMS", exact=True).click()
        expect(desk.get_by_label("Issuer")).to_have_value("")
        known = edx.registration
        for label, value in {
            "Name": known.name,
            "Issuer (Platform ID)": known.issuer,
            "Client ID": known.client_id,
            "Authentication request URL": known.login_url,
            "Access token URL": known.token_url,
            "The LMS's public keyset URL": known.keys_url,
        }.items():
            desk.get_by_label(label, exact=True).fill(value)
        look(desk, "lms-register")
        press(desk, "Save the registration")
        press(desk, "Make a connection code")
        code = desk.locator(".st-key-big-code-lms code").inner_text()

        course = desk.context.new_page()
        frame = in_frame(course, edx, "ida", choosing=True)
        frame.get_by_label("Connection code").fill(code)
        photograph(course, "lms-connect")
        frame.get_by_role("button", name="Connect").click()
        expect(frame.get_by_text("Choose a lab")).to_be_visible()
        photograph(course, "lms-choose")
        frame.get_by_role("button").first.click()
        expect(frame.get_by_text("The link is in the course.")).to_be_visible()
        (assignment,) = teaching.list_assignments(store, room.instructor, room.class_id)

        phone = new_page(width=360)
        with phone.context.expect_page() as opened:
            in_frame(phone, edx, "d", link=0).get_by_role("link", name="Open Playtest Lab").click()
        see(opened.value, "Welcome, Dee")
        photograph(opened.value, "lms-welcome")
        opened.value.get_by_role("button", name="Continue").click()
        see(opened.value, assignment.lab.title)

        desk.reload()
        desk.get_by_role("tab", name="LMS").click()
        press(desk, "Get the class list from the LMS")
        see(desk, "The LMS lists 2 students")
        look(desk, "lms-roster")
        press(desk, "Save the class list")
        see(desk, "2 of 4 students are linked")

        hand_in(store, people.actor_by_id(store, room.ana.person_id), assignment.id)
        marks = {each.id: (each.points, "") for each in assignment.lab.header.rubric}
        teaching.save_grade(store, room.instructor, assignment.id, room.ana.group_id, marks)
        teaching.release_grades(store, room.instructor, assignment.id)
        desk.goto(f"{server.url}/grading")
        desk.get_by_role("tab", name="To your gradebook").click()
        press(desk, "Send 1 grade")
        see(desk, "Nothing new to send")
        look(desk, "lms-grades")
        assert edx.grades() == {"a": (assignment.lab.out_of,) * 2}
        assert len(edx.columns) == 1
