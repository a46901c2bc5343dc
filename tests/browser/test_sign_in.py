"""Claims that wait for staff, "Is this you?", and pairing a staff phone."""

import pytest
from playwright.sync_api import expect

from playtest_lab.classroom import membership, people
from playtest_lab.classroom.sheets.roster import Student
from tests.browser.loop_steps import follow, look, see
from tests.browser.test_join import PASSPHRASE, big_code, fill, press
from tests.serving import Server, free_port


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    # Chromium sends this name to loopback. To the app it is another computer, behind a proxy without HTTPS.
    running = Server(
        tmp_path_factory.mktemp("server") / "data", "--url", f"http://lab.localhost:{free_port()}"
    )
    with running:
        yield running


def join(server, new_page, label, text):
    phone = new_page(360)
    phone.goto(f"{server.url}/join?code={server.room.code}")
    fill(phone, label, text)
    press(phone, "Join")
    return phone


def test_claims_wait_until_staff_look_and_a_second_device_is_asked_who_it_is(server, new_page):
    room, by_id = server.room, "Your student id or e-mail address"
    listed = [Student(name, f"S{n}", None, "Foxes") for n, name in enumerate(["Dee", "Eve", "Fay", "Gus"])]
    membership.import_roster(server.store, room.instructor, room.class_id, listed)
    people.set_joining(server.store, room.instructor, room.class_id, roster_only=False)
    dee, eve = (join(server, new_page, by_id, each) for each in ("S0", "S1"))
    check = big_code(dee, "check")
    look(dee, "claim-waiting")
    big_code(eve, "check")
    eve.goto(server.url)
    see(eve, "See your request")

    teacher = server.sign_in(new_page(), room.assistant)
    teacher.goto(server.url)
    teacher.get_by_role("link", name="2 waiting to join").click()
    see(teacher, check)
    look(teacher, "claims-waiting")
    teacher.set_viewport_size({"width": 360, "height": 740})
    expect(teacher.get_by_text(check)).to_be_in_viewport()
    teacher.set_viewport_size({"width": 1280, "height": 900})
    press(teacher, "Let in all 2 who are new")
    see(dee, "You are in, Dee")
    eve.reload()
    follow(eve, "You have been let in")
    see(eve, "You are in, Eve")
    fay = join(server, new_page, by_id, "S2")
    see(fay, "You are in, Fay")
    expect(teacher.get_by_text("Just joined:").locator("..")).to_contain_text("Fay")

    laptop = join(server, new_page, "Not on the class list? Your name", "ana")
    see(laptop, "Is this you?")
    look(laptop, "is-this-you")
    press(laptop, "Yes, that is me")
    see(teacher, "has joined before")
    look(teacher, "claims-returning")
    press(teacher, "Let in")
    see(laptop, "You are in, Ana")

    teacher.evaluate("""Object.defineProperty(document, 'hidden', { value: true });
        document.dispatchEvent(new Event('visibilitychange'))""")
    teacher.wait_for_timeout(1000 * (membership.claims.SCREEN_SECONDS + 5))
    see(join(server, new_page, by_id, "S3"), "needs to let you in")


def test_a_staff_phone_has_no_field_for_a_passphrase_and_is_paired(server, new_page):
    server.room  # noqa: B018 (fills the class)
    ida = membership.use_instructor_key(
        server.store, people.Browser(), server.instructor_key, "Ida", PASSPHRASE
    )
    phone, laptop = new_page(360), server.sign_in(new_page(), ida)
    phone.goto(f"http://lab.localhost:{server.port}/instructor")
    see(phone, "not encrypted")
    look(phone, "pair-phone")
    expect(phone.locator("input[type=password]")).to_have_count(0)

    laptop.goto(f"{server.url}/classes")
    laptop.get_by_role("tab", name="Staff").click()
    laptop.get_by_role("button", name="Pair a device").first.click()
    code = big_code(laptop, "pairing")
    look(laptop, "pair-laptop")
    phone.goto(f"http://lab.localhost:{server.port}/instructor?pair={code}")
    press(phone, "Pair this device")
    phone.get_by_role("tab", name="Staff").click()
    see(phone, "To add staff or pair a device")
    phone.get_by_role("tab", name="Settings").click()
    see(phone, "Change the class code")
    expect(phone.locator("input[type=password]")).to_have_count(0)
